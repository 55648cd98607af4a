// Octal and hexadecimal games: any take-and-break game, by its code.
#include "maths/heap_rules.h"
#include "rulesets/shared/take_and_break.h"

namespace bouton {

Description describe_octal() {
  constexpr std::string_view usage = "octal:CODE HEAP...";
  return {
      .name = "octal",
      .title = "Octal and hexadecimal games",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "Digit k after the point of CODE says what may be left when k objects are taken "
          "from one heap. It is a sum of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 "
          "(three heaps, which makes the game hexadecimal). The digit before the point allows "
          "splits that take nothing. A last digit in brackets repeats for ever: 0.[3] is Nim.",
      .source =
          "R. K. Guy and C. A. B. Smith, The G-values of various games (1956); Winning Ways, "
          "chapter 4.",
      .solved = {"A period p from heap e >= 1 goes on for ever once it holds in 2(e+p)+t values, "
                 "where t is the place of the last digit; with three-way splits, in 3(e+p)+t.",
                 "When few heaps have rare values, little more than e+p values prove it.",
                 "A code of 0s and 3s is a subtraction game, and is solved as one."},
      .open = {"Whether every finite octal game is periodic is open.",
               "A saltus is only observed, as is any period of a code with a repeating digit "
               "other than 3: such games are answered by tables alone.",
               "Misère play is not tame in general."},
      .notes = {"OEIS A071436 gives 326637 as the last exception of 0.56; it is 326639."},
      .examples = {"octal:0.77 12 5", "octal:0.156 10^18", "octal:0.3F 100", "octal:4.07 30"},
      .samples = {"octal:0.{0..7}{0..7} {0..14}", "octal:4.{0..7}{0..7}{0..7} {0..7} {0..5}",
                  "octal:0.{0..7}{0..7}{0..7} {0..7} {0..6}", "octal:0.{0..9}F {0..12}",
                  "octal:8.{0..9} {0..11}", "octal:C.{0..7}B {0..6} {0..5}",
                  "octal:0.{0..7}[{0..9}] {0..11}", "octal:0.303 {0..90}",
                  "octal:0.0[3] {0..9} {0..9}"},
      .make = [usage](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, usage);
        const TakeAndBreak code = read_code(parameters[0]);
        return std::make_shared<TakeAndBreakGame>("octal:" + print_code(code), code);
      },
  };
}

}  // namespace bouton
