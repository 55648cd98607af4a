#include "rulesets/shared/take_and_break.h"

#include <algorithm>

#include "core/first_move.h"
#include "core/reader.h"
#include "core/text.h"
#include "maths/heap_rules.h"
#include "rulesets/shared/subtraction_game.h"

namespace bouton {
namespace {

constexpr std::size_t most_digits = 1000;
constexpr std::string_view hexadecimal = "0123456789ABCDEFabcdef";

bool splits_in_three(std::int64_t left, Sink& sink) {
  for (std::int64_t a = 1; 3 * a <= left; ++a) {
    for (std::int64_t b = a; a + 2 * b <= left; ++b) {
      if (!sink.leave_heaps({a, b, left - a - b})) return false;
    }
  }
  return true;
}

bool leave(unsigned digit, std::int64_t left, bool unequal, Sink& sink) {
  if (left == 0) return (digit & leaves_none) == 0 || sink.leave_heaps(View());
  if ((digit & leaves_one) != 0 && !sink.leave({left})) return false;
  if ((digit & leaves_two) != 0) {
    for (std::int64_t part = 1; 2 * part + (unequal ? 1 : 0) <= left; ++part) {
      if (!sink.leave_heaps({part, left - part})) return false;
    }
  }
  return (digit & leaves_three) == 0 || splits_in_three(left, sink);
}

bool all_digits(std::string_view text) {
  return text.find_first_not_of(hexadecimal) == std::string_view::npos;
}

std::uint8_t digit_value(char digit) {
  const std::size_t index = hexadecimal.find(digit);
  return static_cast<std::uint8_t>(index < 16 ? index : index - 6);
}

// Takes `[3]` or `(3)` off the end of the digits after the point.
std::uint8_t take_repeating_digit(std::string_view& digits, Text whole) {
  const std::size_t open = digits.find_first_of("[(");
  if (open == std::string_view::npos) return 0;
  const std::string_view group = digits.substr(open + 1, digits.size() - open - 2);
  if (digits.back() != (digits[open] == '[' ? ']' : ')') || group.empty() || !all_digits(group)) {
    refuse(whole, "a repeating digit goes in brackets at the end, as in 0.[3]");
  }
  if (group.find_first_not_of(group[0]) != std::string_view::npos) {
    refuse(whole, "only a single digit may repeat, as in 0.0[3]");
  }
  digits = digits.substr(0, open);
  return digit_value(group[0]);
}

void refuse_shorthand(Text text) {
  const auto has = [&](std::string_view part) {
    return text.text.find(part) != std::string_view::npos;
  };
  if (has("..") || has("…")) {
    refuse(text,
           "dots are not a code: write every digit (0.333), or one that repeats for ever in "
           "brackets (0.[3])");
  }
  if (has("^") || std::any_of(text.text.begin(), text.text.end(),
                              [](unsigned char byte) { return byte > 127; })) {
    refuse(text, "write every digit of the code, as in 0.0007 for three zeros and a 7");
  }
  if (!has(".") && !has(",") && !text.text.empty() && all_digits(text.text)) {
    const bool has_zero = text.text.size() > 1 && text.text[0] == '0';
    refuse(text,
           fmt::format("a code needs its point: did you mean {}0.{}?",
                       has_zero ? fmt::format("0.{} or ", text.text.substr(1)) : "", text.text));
  }
}

}  // namespace

TakeAndBreakGame::TakeAndBreakGame(std::string spelling, TakeAndBreak code)
    : Ruleset(std::move(spelling),
              {.additive = true, .interchangeable = true, .may_be_empty = true}),
      code_(std::move(code)),
      is_subtraction_(as_subtraction(code_).has_value()) {}

void TakeAndBreakGame::moves(View state, Sink& sink) const {
  const std::int64_t heap = state[0];
  const auto listed = static_cast<std::int64_t>(code_.digits.size());
  for (std::int64_t taken = 0; taken <= heap && (taken < listed || code_.repeating != 0); ++taken) {
    // Such a digit applies once, to the whole heap.
    if (taken >= listed && code_.repeating == leaves_none) taken = heap;
    const unsigned digit = digit_for(code_, static_cast<std::uint64_t>(taken));
    if (!leave(digit, heap - taken, code_.unequal, sink)) return;
  }
}

bool TakeAndBreakGame::finished(const Heaps& heaps) const {
  return !has_move_by_small_heaps(*this, heaps);
}

std::optional<bool> TakeAndBreakGame::fickle(const Heaps& heaps, Context& context) const {
  return is_subtraction_ ? fickle_by_ferguson(term(heaps), context) : std::nullopt;
}

TakeAndBreak read_code(Text text) {
  text = trim(text);
  refuse_shorthand(text);
  const std::size_t point = text.text.find_first_of(".,");
  if (point == std::string_view::npos) refuse(text, "a code is written like 0.77 or 4.07");
  const std::string_view before = text.text.substr(0, point);
  std::string_view after = text.text.substr(point + 1);
  if (before.size() > 1 || before.find_first_not_of("048Cc") != std::string_view::npos) {
    refuse(text,
           "only 0, 4, 8 or C may stand before the point: a move that takes nothing must "
           "split the heap");
  }
  if (before.empty() && after.empty()) refuse(text, "a code is written like 0.77 or 4.07");

  TakeAndBreak code{{before.empty() ? std::uint8_t{0} : digit_value(before[0])}};
  code.repeating = take_repeating_digit(after, text);
  if (!all_digits(after)) refuse(text, "the digits of a code are 0 to 9 and A to F");
  for (const char digit : after) code.digits.push_back(digit_value(digit));
  while (code.digits.size() > 1 && code.digits.back() == code.repeating) code.digits.pop_back();
  if (code.digits.size() > most_digits + 1) {
    refuse(text, fmt::format("a code has at most {} digits after the point", most_digits));
  }
  return code;
}

decltype(Description::make) named_code(std::string name, TakeAndBreak code) {
  return [name = std::move(name), code = std::move(code)](std::span<const Text> parameters,
                                                          Catalogue& /*catalogue*/) -> RulesetPtr {
    expect_parameters(parameters, 0, 0, name + " HEAP...");
    return std::make_shared<TakeAndBreakGame>(name, code);
  };
}

}  // namespace bouton
