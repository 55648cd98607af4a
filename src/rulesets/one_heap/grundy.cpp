// Grundy's game: split a heap into two unequal heaps.
#include "rulesets/shared/take_and_break.h"

namespace bouton {

Description describe_grundy() {
  return {
      .name = "grundy",
      .title = "Grundy's game",
      .family = "one heap",
      .usage = "grundy HEAP...",
      .rules = "Split one heap into two non-empty heaps of different sizes.",
      .source = "P. M. Grundy, Mathematics and games (1939); OEIS A002188 and A036685.",
      .open = {"No period is known, so only tables answer.",
               "That 1222 is the last lost heap is a conjecture.", "Misère play is not tame."},
      .examples = {"grundy 7", "grundy 1222 5000"},
      .samples = {"grundy {0..16}", "grundy {0..9} {0..8}"},
      .make = named_code("grundy", {.digits = {4}, .unequal = true}),
  };
}

}  // namespace bouton
