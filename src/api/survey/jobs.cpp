#include "api/survey/jobs.h"

#include <algorithm>

#include "api/command.h"
#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"
#include "core/text_lines.h"
#include "core/unicode.h"

namespace bouton::survey {
namespace {

// Follows the quotes through a line, a byte at a time.
struct Quoting {
  // Returns whether the byte opens or closes a quote.
  bool feed(char byte) {
    if (open != 0 ? byte != open : !is_one_of(byte, "'\"")) return false;
    open = open != 0 ? '\0' : byte;
    return true;
  }

  char open = 0;
};

// Boards may be drawn with #, so within a line a comment needs a space on both sides of its mark.
bool starts_comment(std::string_view rest) {
  return rest.starts_with('#') && (rest.size() == 1 || is_space(rest[1]));
}

// Quotes around a position keep its braces from expanding; around a command they are a
// spreadsheet's.
std::string without_cell_quotes(std::string line) {
  const std::optional<std::string> cell = quoted_cell(line);
  if (!cell) return line;
  const std::string_view word = first_word({*cell}).text;
  return word == "bouton" || find_command(word) != nullptr || contains(*cell, " --") ? *cell : line;
}

std::size_t padded_width(std::string_view number) {
  const bool plain = std::all_of(number.begin(), number.end(), is_digit);
  return plain && number.starts_with('0') ? number.size() : 0;
}

// A heap may not have leading zeros, but the digits of an octal code may.
BigInt read_end(std::string_view number) {
  const std::size_t width = padded_width(number);
  if (width > 0) number.remove_prefix(std::min(number.find_first_not_of('0'), width - 1));
  return read_number({number});
}

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  Quoting quoting;
  for (const char byte : line) {
    const bool between_words = quoting.open == 0 && is_space(byte);
    if (!between_words && !in_word) words.emplace_back();
    in_word = !between_words;
    if (in_word && !quoting.feed(byte)) words.back() += byte;
  }
  if (quoting.open != 0) {
    throw InputError(fmt::format("a {} is never closed in {}", quoting.open, quote(line)));
  }
  return words;
}

std::string as_word(std::string_view word) {
  const auto plain = [](char c) { return is_letter(c) || is_digit(c) || is_one_of(c, "-_./,:^"); };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return std::string(word);
  std::string text = "'";
  for (const char byte : word) text += byte == '\'' ? std::string(R"('"'"')") : std::string{byte};
  return text + '\'';
}

JobList::JobList(std::string_view text) {
  std::size_t number = 0;
  for (const Text raw : split({text}, '\n')) {
    ++number;
    const std::string tidy = without_cell_quotes(normalize(raw.text));
    if (is_blank_or_comment(tidy)) continue;
    Text command = trim({tidy});
    if (skip(command, "bouton ")) skip_spaces(command);
    Line line = read_line(command.text);
    BigInt count = 1;
    for (const Span& span : line.spans) count = std::min(count * span.size(), BigInt(max_jobs + 1));
    line.first_job = size_;
    size_ += static_cast<std::uint64_t>(count.small());
    if (size_ > max_jobs) {
      throw LimitError(fmt::format("line {} takes the survey beyond its limit of {} jobs: {}",
                                   number, max_jobs, quote(command.text)));
    }
    lines_.push_back(std::move(line));
  }
}

// A job is known by its text, so spaces and comments are dropped: tidying a file reruns nothing.
JobList::Line JobList::read_line(std::string_view text) {
  Line line;
  Quoting quoting;
  while (!text.empty()) {
    if (quoting.open == 0 && take_span(text, line)) continue;
    std::string& literal = line.spans.empty() ? line.start : line.spans.back().after;
    if (quoting.open == 0 && is_space(text[0])) {
      while (is_space(peek(text))) text.remove_prefix(1);
      if (starts_comment(text)) break;
      literal += ' ';
    } else {
      quoting.feed(text[0]);
      literal += text[0];
      text.remove_prefix(1);
    }
  }
  return line;
}

// Other braces, such as those of the set {4,1..3}, are left to the command.
bool JobList::take_span(std::string_view& rest, Line& line) {
  if (!rest.starts_with('{')) return false;
  const std::size_t close = rest.find_first_of("{}, \t'\"", 1);
  if (peek(rest, close) != '}') return false;
  const std::string_view inside = rest.substr(1, close - 1);
  const std::size_t dots = inside.find("..");
  if (dots == std::string_view::npos) return false;
  const std::string_view first = inside.substr(0, dots);
  const std::string_view last = inside.substr(dots + 2);
  try {
    line.spans.push_back({.first = read_end(first),
                          .last = read_end(last),
                          .width = std::max(padded_width(first), padded_width(last))});
  } catch (const Error&) {
    return false;
  }
  rest.remove_prefix(close + 1);
  return true;
}

std::string JobList::operator[](std::uint64_t index) const {
  const Line& line = *std::prev(std::partition_point(
      lines_.begin(), lines_.end(), [&](const Line& each) { return each.first_job <= index; }));
  std::uint64_t rank = index - line.first_job;
  std::vector<std::string> pieces;
  for (auto span = line.spans.rbegin(); span != line.spans.rend(); ++span) {
    const auto size = static_cast<std::uint64_t>(span->size().small());
    const BigInt step(rank % size);
    const BigInt value = span->first < span->last ? span->first + step : span->first - step;
    pieces.push_back(fmt::format("{:0>{}}{}", value.str(), span->width, span->after));
    rank /= size;
  }
  std::reverse(pieces.begin(), pieces.end());
  return line.start + join(pieces, "");
}

}  // namespace bouton::survey
