// Dawson's Chess, the octal game 0.137.
#include "rulesets/shared/take_and_break.h"

namespace bouton {

Description describe_dawson_chess() {
  return {
      .name = "dawson-chess",
      .title = "Dawson's Chess",
      .family = "one heap",
      .usage = "dawson-chess HEAP...",
      .rules =
          "Take one object from a row, together with whichever neighbours it has; what remains may "
          "be two rows. This is octal:0.137.",
      .source = "Guy and Smith, The G-values of various games (1956); Winning Ways, chapter 4.",
      .solved = {"The values have period 34 from heap 52."},
      .open = {"Misère play is not tame."},
      .examples = {"dawson-chess 8", "dawson-chess 10^18 100"},
      .samples = {"dawson-chess {0..22}", "dawson-chess {0..9} {0..9}"},
      .make = named_code("dawson-chess", {{0, 1, 3, 7}}),
  };
}

}  // namespace bouton
