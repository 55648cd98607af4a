// Dawson's Kayles, the octal game 0.07.
#include "rulesets/shared/take_and_break.h"

namespace bouton {

Description describe_dawson_kayles() {
  return {
      .name = "dawson-kayles",
      .title = "Dawson's Kayles",
      .family = "one heap",
      .usage = "dawson-kayles HEAP...",
      .rules =
          "Take two neighbouring objects from a row; what remains may be two rows. This is "
          "octal:0.07.",
      .source = "Guy and Smith, The G-values of various games (1956); Winning Ways, chapter 4.",
      .solved = {"The values have period 34 from heap 53: heap n+1 is worth what heap n is in "
                 "Dawson's Chess."},
      .open = {"Misère play is not tame."},
      .examples = {"dawson-kayles 10", "dawson-kayles 10^18 100"},
      .samples = {"dawson-kayles {0..22}", "dawson-kayles {0..9} {0..9}"},
      .make = named_code("dawson-kayles", {{0, 0, 7}}),
  };
}

}  // namespace bouton
