#include "tools/guesses/terms.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"
#include "core/text_lines.h"
#include "core/unicode.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

struct Line {
  std::size_t number = 0;
  std::string_view text;
  std::vector<std::string_view> fields;
};

// Brackets and quotes only wrap terms, so they part them as spaces do.
std::vector<std::string_view> fields_of(std::string_view rest) {
  constexpr std::string_view separators = " \t\r\v\f,;|\"'[]{}()";
  std::vector<std::string_view> fields;
  while (!rest.empty()) {
    const std::string_view field = rest.substr(0, rest.find_first_of(separators));
    if (!field.empty()) fields.push_back(field);
    rest.remove_prefix(std::max<std::size_t>(field.size(), 1));
  }
  return fields;
}

bool numeric(std::string_view field) { return is_digit(peek(field, field[0] == '-' ? 1 : 0)); }

// A value that is missing, which must not pass for a heading: the later terms would all shift.
bool is_missing_value(std::string_view field) {
  const std::string word = lower_case(field);
  return is_failed_cell(field) || word == "nan" || word == "inf" || word == "na" || word == "n/a";
}

class TermReader {
 public:
  explicit TermReader(std::string_view origin) : origin_(origin) {}

  Terms read(std::string_view text) {
    std::size_t number = 0;
    for (const Text& line : split({text}, '\n')) add(++number, line.text);
    if (lines_.empty()) throw InputError(fmt::format("{} holds no terms", origin_));
    // Two numbers a line are an index and a term, unless a comma carries the list on.
    const Line& first = lines_[0];
    const bool continued =
        first.text.ends_with(',') && lines_.size() > 1 && !lines_.back().text.ends_with(',');
    const bool alone = lines_.size() == 1 && contains(first.text, ",");
    if (first.fields.size() == 2 && !continued && !alone) {
      for (const Line& line : lines_) read_indexed(line);
    } else {
      for (const Line& line : lines_) read_listed(line);
    }
    return std::move(terms_);
  }

 private:
  [[noreturn]] void fail(const Line& line, const std::string& reason) const {
    throw InputError(fmt::format("{}, line {}: {}", origin_, line.number, reason));
  }

  void add(std::size_t number, std::string_view text) {
    if (is_blank_or_comment(text)) return;
    const std::size_t comment = text.find('#');
    const bool commented =
        comment != std::string_view::npos && !is_failed_cell(text.substr(comment));
    Line line{number, trim({commented ? text.substr(0, comment) : text}).text};
    line.fields = fields_of(line.text);
    if (!line.fields.empty() && line.fields.back() == "...") line.fields.pop_back();
    if (line.fields.empty()) return;
    if (lines_.empty() && !numeric(line.fields[0]) && !is_missing_value(line.fields[0])) {
      terms_.notes.push_back(
          fmt::format("{}, line {}: skipped the heading {}", origin_, number, quote(line.text)));
      return;
    }
    lines_.push_back(std::move(line));
  }

  BigInt number_in(const Line& line, std::string_view field) const {
    const bool negative = field[0] == '-';
    try {
      const BigInt size = read_number({field.substr(negative ? 1 : 0)});
      return negative ? -size : size;
    } catch (const InputError& error) {
      fail(line, error.what());
    }
  }

  void read_indexed(const Line& line) {
    if (line.fields.size() != 2) {
      fail(line, fmt::format("expected an index and a term, as on line {}, but found {}",
                             lines_[0].number, quote(line.text)));
    }
    const BigInt index = number_in(line, line.fields[0]);
    if (!terms_.first_index) terms_.first_index = index;
    const BigInt expected = *terms_.first_index + terms_.values.size();
    if (index != expected) {
      fail(line,
           fmt::format("the index is {}, but {} should come next", brief(index), brief(expected)));
    }
    terms_.values.push_back(number_in(line, line.fields[1]));
  }

  void read_listed(const Line& line) {
    // Equal rows are the columns of a table, and a list of all their cells would mean nothing.
    const bool table = lines_.size() > 2 && line.fields.size() > 1 && line.fields.size() <= 4 &&
                       line.fields.size() == lines_.back().fields.size() &&
                       line.fields.size() == lines_[1].fields.size() && &line == lines_.data() &&
                       !line.text.ends_with(',');
    if (table || (line.fields.size() > 1 && lines_[0].fields.size() == 1 && lines_.size() > 2)) {
      fail(line, fmt::format("found {}; give a list of terms, or an index and a term on each line",
                             counted(line.fields.size(), "column")));
    }
    for (const std::string_view field : line.fields) {
      terms_.values.push_back(number_in(line, field));
    }
  }

  std::string_view origin_;
  std::vector<Line> lines_;
  Terms terms_;
};

}  // namespace

Terms read_terms(std::string_view text, std::string_view origin) {
  return TermReader(origin).read(normalize(text));
}

TermAt along_range(const Terms& terms, const std::optional<BigInt>& offset, Family& family) {
  const BigInt count = terms.values.size();
  if (family.axes.empty()) {
    const BigInt start = offset ? 0 : std::max<BigInt>(terms.first_index.value_or(0), 0);
    Component& last = family.corner.back();
    Term& term = last.terms.back();
    if (!term.rules->traits().plain_heaps) throw InputError("terms need a family with a range");
    family.axes.push_back({{start, start + count - 1},
                           family.corner.size() - 1,
                           last.terms.size() - 1,
                           term.heaps.size()});
    term.heaps.push_back(start);
  }
  const Range range = family.axes[0].range;
  BigInt first = terms.first_index.value_or(range.first);  // the heap of the first term
  if (offset && terms.first_index) first += range.first - *offset;
  const Range both{std::max(range.first, first), std::min(range.last, first + count - 1)};
  if (both.first > both.last) {
    throw InputError(fmt::format("the terms are about {}..{}, outside the range; see --offset",
                                 brief(first), brief(first + count - 1)));
  }
  family = with_range(family, 0, both);
  return [&terms, skipped = (both.first - first).small()](View steps) {
    return &terms.values[static_cast<std::size_t>(skipped + steps[0])];
  };
}

}  // namespace bouton
