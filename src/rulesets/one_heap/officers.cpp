// Officers, the octal game 0.6.
#include "rulesets/shared/take_and_break.h"

namespace bouton {

Description describe_officers() {
  return {
      .name = "officers",
      .title = "Officers",
      .family = "one heap",
      .usage = "officers HEAP...",
      .rules =
          "Take one object from a heap of two or more, and leave the rest as one heap or two. This "
          "is octal:0.6.",
      .source = "Guy and Smith, The G-values of various games (1956); Winning Ways, chapter 4.",
      .open = {"No period is known, so only tables answer.", "Misère play is not tame."},
      .examples = {"officers 10 5", "officers 5000"},
      .samples = {"officers {0..15}", "officers {0..8} {0..7}"},
      .make = named_code("officers", {{0, 6}}),
  };
}

}  // namespace bouton
