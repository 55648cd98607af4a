// A list is items parted by spaces, commas, semicolons or dashes, perhaps in brackets. The
// separators are checked as a whole, since `1-3,5` and `3,5;7` each have a second reading.
#include "core/list_reader.h"

#include <algorithm>
#include <array>

#include "core/scanning.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_notes = 4;
constexpr std::size_t inline_digits = 18;  // any number this short fits 63 bits

// Three short numbers with one mark between them, as a spreadsheet writes a date. Dashes also
// part heaps, so with them the numbers must be a possible year, month and day.
bool looks_like_date(std::string_view word) {
  const std::size_t mark = word.find_first_of("-/");
  if (word.size() > 10 || mark == std::string_view::npos) return false;
  const std::vector<Text> fields = split({word}, word[mark]);
  if (fields.size() != 3) return false;
  std::array<int, 3> numbers{};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::string_view field = fields[i].text;
    if (field.empty() || !std::all_of(field.begin(), field.end(), is_digit)) return false;
    numbers[i] = std::stoi(std::string(field));
  }
  if (word[mark] == '/') return true;
  const int middle = numbers[1];
  std::sort(numbers.begin(), numbers.end());
  return numbers[0] >= 1 && numbers[0] <= 12 && numbers[1] <= 31 && numbers[2] >= 1900 &&
         numbers[2] < 2100 && middle != numbers[2];
}

bool is_group_of_thousands(std::string_view item) {
  return item.size() == 3 && std::all_of(item.begin(), item.end(), is_digit);
}

bool may_lead_thousands(std::string_view item) {
  return item.size() <= 3 && is_digit(item[0]) && item != "0";
}

bool starts_with_group(std::string_view text) {
  return is_group_of_thousands(text.substr(0, 3)) && !is_digit(peek(text, 3));
}

// Cuts a list into its items, and refuses separators that leave a doubt.
class Items {
 public:
  Items(Text list, bool family, ListReader& reader)
      : list_(list), rest_(list), family_(family), reader_(reader) {}

  bool next(Text& item) {
    if (!previous_.text.empty()) skip_separator();
    if (rest_.text.empty()) return false;
    if (is_one_of(rest_.text[0], ",;")) refuse(take(rest_, 1), "a heap is missing before this");
    if (rest_.text[0] == '-') refuse(first_word(rest_), "a heap cannot be negative");
    item = previous_ = take_item();
    return true;
  }

 private:
  Text take_item() {
    if (is_one_of(rest_.text[0], "\"'")) return take_quoted();
    const auto ends = [](char c) { return is_space(c) || c == ',' || c == ';'; };
    Text ahead = rest_;
    const Text head = take_while(ahead, [&](char c) { return !ends(c) && c != '-'; });
    if (peek(ahead.text) != '-' || !takes_offset(head.text)) return take(rest_, head.text.size());
    const Text item = take_while(rest_, [&](char c) { return !ends(c); });
    if (tight_dashes_)
      refuse(item, "this dash may part two heaps or subtract; part heaps by spaces");
    return item;
  }

  Text take_quoted() {
    const std::size_t end = rest_.text.find(rest_.text[0], 1);
    if (end == std::string_view::npos) refuse(first_word(rest_), "this quotation is never closed");
    take(rest_, 1);
    const Text item = take(rest_, end - 1);
    take(rest_, 1);
    if (item.text.empty()) refuse(item, "a heap is missing between the quotation marks");
    return item;
  }

  void skip_separator() {
    const std::string_view gap = take_while(rest_, is_space).text;
    const bool space_before = !gap.empty();
    if (rest_.text.find_first_not_of(",; \t") == std::string_view::npos) {
      take(rest_, rest_.text.size());  // trailing separators are padding
      return;
    }
    const char mark = rest_.text[0];
    if (mark == '-') {
      skip_dash(space_before);
    } else if (mark == ',' || mark == ';') {
      take(rest_, 1);
      const bool tight = !skip_spaces(rest_) && !space_before;
      (mark == ';' ? semicolons_ : tight ? tight_commas_ : spaces_) = true;
      if (mark == ',' && tight) watch_for_thousands();
    } else if (space_before) {
      spaces_ = true;
      tabs_ = tabs_ || contains(gap, "\t");
      spaced_thousands_ = spaced_thousands_ || (gap == " " && may_lead_thousands(previous_.text) &&
                                                starts_with_group(rest_.text));
    } else {
      refuse(first_word(rest_), "a space or a comma is missing before this");
    }
    refuse_mixed_separators();
  }

  void skip_dash(bool space_before) {
    const Text from_dash = rest_;
    take(rest_, 1);
    if (skip_spaces(rest_) != space_before || rest_.text.empty()) {
      refuse(first_word(from_dash),
             "a heap cannot be negative, and a dash parts heaps only with "
             "the same spacing on both sides");
    }
    if (family_) {
      const std::string range = fmt::format("{}..{}", previous_.text, first_word(rest_).text);
      refuse(first_word(from_dash), fmt::format("a range is written with two dots, as in {}, and "
                                                "heaps are parted by spaces",
                                                quote(range)));
    }
    if (takes_offset(previous_.text)) {
      reader_.note("A dash between spaces parts two heaps. One number is written as in 2^64-1.");
    }
    dashes_ = true;
    tight_dashes_ = tight_dashes_ || !space_before;
  }

  void refuse_mixed_separators() const {
    if (dashes_ && (spaces_ || tight_commas_ || semicolons_)) {
      refuse(list_,
             "among other separators a dash may mean a range; write every heap out, with "
             "spaces between them");
    }
    if (spaced_thousands_ && (semicolons_ || tabs_)) {
      refuse(list_,
             "among semicolons or tabs a space may mark thousands; write one number without it, as "
             "in 1200, or part all the heaps alike");
    }
    if (tight_commas_ && semicolons_) {
      refuse(list_,
             "among semicolons a comma may be a decimal mark; part the heaps by one or the "
             "other");
    }
  }

  // Called after a comma without spaces. Only the first of a run can start a grouped number.
  void watch_for_thousands() {
    const auto offset = static_cast<std::size_t>(previous_.text.data() - list_.text.data());
    if (!may_lead_thousands(previous_.text)) return;
    if (offset > 0 && list_.text[offset - 1] == ',') return;
    const std::string_view run = first_word({list_.text.substr(offset, 40)}).text;
    std::string joined(previous_.text);
    std::string underscored(previous_.text);
    for (std::string_view rest = run.substr(joined.size()); !rest.empty(); rest.remove_prefix(4)) {
      if (rest[0] != ',' || !is_group_of_thousands(rest.substr(1, 3))) return;
      joined += rest.substr(1, 3);
      underscored.append("_").append(rest.substr(1, 3));
    }
    reader_.note(fmt::format("{} was read as {} heaps. One number is written {} or {}.", run,
                             run.size() - joined.size() + 1, joined, underscored));
  }

  Text list_;
  Text rest_;
  Text previous_;
  bool family_;
  ListReader& reader_;
  bool spaces_ = false;
  bool tight_commas_ = false;
  bool semicolons_ = false;
  bool tabs_ = false;
  bool spaced_thousands_ = false;
  bool dashes_ = false;
  bool tight_dashes_ = false;
};

// Where the x of `6x0..31` stands, if the item has one. That of 0x1F is no such thing.
std::size_t repeat_mark(std::string_view item) {
  const std::size_t mark = item.find_first_not_of("0123456789");
  const bool repeats = mark != 0 && item[0] != '0' && is_one_of(peek(item, mark), "xX");
  return repeats && mark + 1 < item.size() ? mark : std::string_view::npos;
}

// Explains the commonest things that stand where a number should.
void refuse_if_no_number(Text item) {
  const std::string_view text = item.text;
  if (text[0] == '^') {
    refuse(item, "a power has no spaces, as in 3^5; for a Nim-sum write the heaps alone: 3 5");
  }
  if (is_one_of(text[0], ")]}") || (is_one_of(text.back(), ")]}") && !contains(text, "^"))) {
    refuse(item, "this closing bracket matches no opening one");
  }
}

BigInt read_heap(Text item) {
  if (contains(item.text, "..") || repeat_mark(item.text) != std::string_view::npos) {
    refuse(item, "write the heaps out; ranges and repeats belong to table, find and count");
  }
  return read_number(item);
}

}  // namespace

Heaps read_plain_heaps(std::string_view text) {
  if (text.empty() || !is_digit(text[0]) || text.size() > 2 * max_heaps) return {};
  std::size_t separators = 0;
  for (const char c : text) {
    if (is_digit(c)) continue;
    if (c != ' ' && c != ',') return {};
    ++separators;
  }
  Heaps heaps;
  heaps.reserve(std::min(separators, text.size() / 2) + 1);
  bool after_comma = false;
  bool grouped = false;  // the numbers since the last space could be one, in groups of thousands
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    std::uint64_t value = 0;
    for (; at < text.size() && is_digit(text[at]); ++at) {
      value = 10 * value + static_cast<std::uint64_t>(text[at] - '0');
    }
    const std::size_t length = at - start;
    if (length == 0 || length > inline_digits || (length > 1 && text[start] == '0')) return {};
    heaps.emplace_back(value);
    grouped = after_comma ? grouped && length == 3 : length <= 3;
    const bool comma_follows = peek(text, at) == ',' && is_digit(peek(text, at + 1));
    if (grouped && after_comma && !comma_follows) return {};
    after_comma = comma_follows;
    if (peek(text, at) == ',') ++at;
    while (peek(text, at) == ' ') ++at;
  }
  return heaps;
}

Heaps ListReader::read(Text text, std::vector<RangeAt>* ranges) {
  const Text list = without_brackets(text);
  Heaps heaps = read_plain_heaps(list.text);
  for (const BigInt& heap : heaps) count(heap, list);
  if (!heaps.empty()) return heaps;

  if (const Text word = first_word(list); looks_like_date(word.text)) {
    refuse(word, "it looks like a date; if these are heaps, part them by spaces");
  }
  Items items(list, ranges != nullptr, *this);
  for (Text item; items.next(item);) {
    refuse_if_no_number(item);
    if (ranges != nullptr) {
      read_family_item(item, heaps, *ranges);
    } else {
      heaps.push_back(read_heap(item));
      count(heaps.back(), item);
    }
  }
  return heaps;
}

void ListReader::read_family_item(Text item, Heaps& heaps, std::vector<RangeAt>& ranges) {
  Text rest = item;
  BigInt copies = 1;
  if (const std::size_t mark = repeat_mark(item.text); mark != std::string_view::npos) {
    copies = read_number(take(rest, mark));
    take(rest, 1);
  }
  const Range range = read_range(rest);
  const bool varies = contains(rest.text, "..");
  if (copies > max_ranges ||
      (varies && (ranges_ += static_cast<std::size_t>(copies.small())) > max_ranges)) {
    refuse_size(item, fmt::format("a family may have at most {} ranges or copies", max_ranges));
  }
  for (std::int64_t copy = 0; copy < copies.small(); ++copy) {
    count(range.last, item);
    if (varies) ranges.push_back({range, heaps.size()});
    heaps.push_back(range.first);
  }
}

void ListReader::count(const BigInt& number, Text where) {
  if (++heaps_ > max_heaps) {
    refuse_size(where, fmt::format("a position may have at most {} heaps", max_heaps));
  }
  if (number.fits()) return;
  const std::uint64_t digits = number.bit_length() * 30'102 / 100'000;  // a little under the truth
  if ((digits_ += digits) > max_total_digits) {
    refuse_size(where,
                fmt::format("a position may have at most {} digits in all", max_total_digits));
  }
  if (digits > long_digits && ++long_numbers_ > max_long_numbers) {
    refuse_size(where, fmt::format("a position may have at most {} numbers of more than {} digits",
                                   max_long_numbers, long_digits));
  }
}

void ListReader::note(std::string remark) {
  if (notes_ == nullptr || notes_->size() >= max_notes) return;
  if (std::find(notes_->begin(), notes_->end(), remark) != notes_->end()) return;
  notes_->push_back(std::move(remark));
}

Heaps read_heaps(Text text, std::vector<std::string>* notes) {
  return ListReader(notes).read(text);
}

}  // namespace bouton
