// Treblecross, the octal game 0.007.
#include "rulesets/shared/take_and_break.h"

namespace bouton {

Description describe_treblecross() {
  return {
      .name = "treblecross",
      .title = "Treblecross",
      .family = "one heap",
      .usage = "treblecross HEAP...",
      .rules =
          "Take three neighbouring objects from a row; what remains may be two rows. This is "
          "octal:0.007.",
      .source = "Guy and Smith, The G-values of various games (1956); Winning Ways, chapter 4.",
      .open = {"No period is known, so only tables answer.", "Misère play is not tame."},
      .notes = {"Heaps are those of the octal game: in the game of crosses on a strip, an empty "
                "strip of n cells is the heap n+2."},
      .examples = {"treblecross 13", "treblecross 1000 2000"},
      .samples = {"treblecross {0..26}", "treblecross {0..12} {0..12}"},
      .make = named_code("treblecross", {{0, 0, 0, 7}}),
  };
}

}  // namespace bouton
