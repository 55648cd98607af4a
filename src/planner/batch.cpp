// A row becomes a position by blanking its quotation marks and cell separators, which keeps the
// columns of refusals true. A first row is skipped only if it cannot be a mistyped position.
#include "planner/batch.h"

#include <algorithm>
#include <utility>

#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"
#include "core/text_lines.h"
#include "core/unicode.h"
#include "planner/term_extent.h"

namespace bouton {
namespace {

constexpr std::size_t max_titles = 2;
constexpr std::size_t max_heading_bytes = 100'000;

bool is_padding(char c) { return is_space(c) || c == ',' || c == ';'; }

// The first mark that parts cells outside quotation marks. A comma comes last, being the only one
// that a position may hold itself.
char guess_separator(std::string_view line) {
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == ';' || c == '\t')) return c;
  }
  return ',';
}

// The cells of a row, without their quotation marks or the empty cells that pad its end.
std::vector<Text> cells_of(std::string_view line, char separator) {
  std::vector<Text> cells;
  Text rest{line};
  do {
    bool quoted = false;
    Text cell = trim(take_while(rest, [&](char c) {
      if (c == '"') quoted = !quoted;
      return quoted || c != separator;
    }));
    if (cell.text.size() >= 2 && cell.text.starts_with('"') && cell.text.ends_with('"')) {
      take(cell, 1);
      cell.text.remove_suffix(1);
    }
    cells.push_back(trim(cell));
  } while (skip(rest, {&separator, 1}));
  while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
  return cells;
}

// The cells in their places, with spaces for everything between them.
std::string without_separators(std::string_view line, const std::vector<Text>& cells) {
  std::string text;
  for (const Text cell : cells) {
    if (cell.text.empty()) refuse(cell, "this cell is empty, but a later one is not");
    text.resize(static_cast<std::size_t>(cell.text.data() - line.data()), ' ');
    text += cell.text;
  }
  return text;
}

// `1,200` and `1 200`, which a spreadsheet may write for one number, and `3,5`.
bool may_be_one_number(std::string_view cell) {
  const std::string plain = normalize(cell);
  if (plain.find_first_not_of("0123456789,") == std::string::npos) return contains(plain, ",");
  const std::vector<Text> groups = split({plain}, ' ');
  return groups.size() > 1 && std::all_of(groups.begin(), groups.end(), [&](const Text& group) {
           return std::all_of(group.text.begin(), group.text.end(), is_digit) &&
                  (&group == groups.data() ? group.text.size() <= 3 : group.text.size() == 3);
         });
}

// Where heaps have a cell each, a cell that reads as several heaps was probably meant as one.
void refuse_doubtful_cells(const std::vector<Text>& cells, const Position& position) {
  const auto holds_number = [](Text cell) { return is_digit(cell.text[0]); };
  if (std::count_if(cells.begin(), cells.end(), holds_number) < 2) return;
  if (!position[0].terms[0].rules->traits().plain_heaps) return;
  for (const Text cell : cells) {
    if (!may_be_one_number(cell.text)) continue;
    refuse(cell,
           "a comma or a space inside a cell may mark thousands or decimals; write the number "
           "without it, or give each heap a cell");
  }
}

// A number rather than a name: `7`, `7x` and `(3`, but not `heap1` or `1st`.
bool is_numeric(std::string_view word) {
  const auto first =
      std::find_if(word.begin(), word.end(), [](char c) { return is_digit(c) || is_letter(c); });
  if (first == word.end() || !is_digit(*first)) return false;
  return !word.ends_with("st") && !word.ends_with("nd") && !word.ends_with("rd") &&
         !word.ends_with("th");
}

// Whether these words start as a term does: with something like a ruleset's name, and then
// parameters, a number soon after, arguments that need not be numbers, or nothing.
bool starts_like_term(std::span<const Text> words, const Registry& registry) {
  while (words.size() > 1 && (words[0].text == "pass" || words[0].text == "misere")) {
    words = words.subspan(1);
  }
  const std::string_view word = words[0].text;
  const std::string_view name = word.substr(0, name_extent(word));
  if (name == "nan" || name == "inf" || name == "pass" || name == "misere") return true;
  if (is_one_of(peek(word, name.size()), ":([{") && word.size() > name.size() + 1) return true;
  std::vector<std::string> names;
  for (const Description& description : registry.descriptions()) names.push_back(description.name);
  const Description* near = registry.find(name);
  if (near == nullptr && name.size() >= 3) near = registry.find(nearest(name, names));
  if (near == nullptr) return false;
  for (std::size_t i = 1; i < std::min<std::size_t>(words.size(), 3); ++i) {
    if (is_numeric(words[i].text)) return true;
  }
  if (words.size() == 1) return true;
  const auto takes_words = [&](const std::string& example) {
    return example.starts_with(near->name + " ") && is_letter(peek(example, near->name.size() + 1));
  };
  return std::any_of(near->examples.begin(), near->examples.end(), takes_words);
}

bool is_header(const std::vector<Text>& cells, const Registry& registry) {
  const auto numeric = [](Text cell) { return is_numeric(first_word(cell).text); };
  if (std::any_of(cells.begin(), cells.end(), numeric)) return false;
  const std::vector<Text> first = words(cells[0]);
  return first.size() < 2 || !is_numeric(first[1].text) || !starts_like_term(first, registry);
}

// Prose: words, among which numbers are a minority.
bool is_title(Text cell, const Registry& registry) {
  const std::vector<Text> all = words(cell);
  const auto numbers = static_cast<std::size_t>(
      std::count_if(all.begin(), all.end(), [](Text word) { return is_numeric(word.text); }));
  const auto lettered = [](char c) { return is_letter(c) || !is_ascii({&c, 1}); };
  return std::any_of(cell.text.begin(), cell.text.end(), lettered) && !contains(cell.text, " + ") &&
         2 * numbers < all.size() && !is_numeric(all[0].text) && !starts_like_term(all, registry);
}

}  // namespace

bool BatchReader::next(BatchLine& line) {
  while (!rest_.empty()) {
    line = {++number_, rest_.substr(0, rest_.find('\n'))};
    rest_.remove_prefix(std::min(rest_.size(), line.text.size() + 1));
    if (is_blank_or_comment(line.text)) continue;
    if (in_preamble_ && skip_as_preamble(line)) continue;
    in_preamble_ = false;
    found_ = true;
    return true;
  }
  if (!std::exchange(found_, true)) notes_.emplace_back("the file holds no positions");
  return false;
}

Reading BatchReader::read(const BatchLine& line) const {
  std::string_view text = line.text;
  if (text.find('#') != std::string_view::npos) text = text.substr(0, text.find(" # "));
  while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
  const bool declared = separator_ != '\0' && separator_ != ',';
  // Numbers between commas or semicolons are already a list. Two tabs may hide an empty cell.
  const bool has_cells = declared || row_labels_ || contains(text, "\"") ||
                         (is_letter(peek(text)) ? contains(text, ";") : contains(text, "\t\t"));
  if (!has_cells) return read_position(text, registry_);
  const char separator = separator_ != '\0' ? separator_ : guess_separator(text);
  std::vector<Text> cells = cells_of(text, separator);
  if (row_labels_ && !cells.empty()) cells.erase(cells.begin());
  Reading reading = read_position(without_separators(text, cells), registry_);
  refuse_doubtful_cells(cells, reading.position);
  return reading;
}

bool BatchReader::parses(const BatchLine& line) const {
  try {
    read(line);
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool BatchReader::skip_as_preamble(const BatchLine& line) {
  if (line.text.size() > max_heading_bytes) return false;
  const std::string row = lower_case(normalize(line.text));
  const auto skipped = [&](std::string_view what) {
    notes_.push_back(fmt::format("line {}: skipped {} as {}", line.number, quote(line.text), what));
    return true;
  };
  if (const std::size_t at = row.starts_with('"') ? 1 : 0; row.compare(at, 4, "sep=") == 0) {
    separator_ = peek(row, at + 4);
    return skipped("a spreadsheet's choice of separator");
  }
  const std::vector<Text> cells =
      cells_of(row, separator_ != '\0' ? separator_ : guess_separator(row));
  if (cells.size() > 1 && is_header(cells, registry_) && !parses(line)) {
    in_preamble_ = false;
    row_labels_ = cells[0].text.empty();
    return skipped(row_labels_ ? "column names, and the unnamed first column as row labels"
                               : "column names; all the cells of each row make up its position");
  }
  if (cells.size() == 1 && titles_ < max_titles && is_title(cells[0], registry_) && !parses(line)) {
    ++titles_;
    return skipped("a heading");
  }
  return false;
}

}  // namespace bouton
