// All-but subtraction games: take any amount that is not in a finite set.
#include "rulesets/shared/subtraction_game.h"

namespace bouton {

Description describe_all_but() {
  constexpr std::string_view usage = "all-but:SET HEAP...";
  return {
      .name = "all-but",
      .title = "All-but subtraction games",
      .family = "one heap",
      .usage = std::string(usage),
      .rules = "Take from one heap any positive amount that is not in SET.",
      .source =
          "Angela Siegel's thesis on finite excluded subtraction sets; Sleator and Slusky "
          "(arXiv 1201.3299).",
      .solved = {"The values repeat with a saltus: each period is the one before plus a constant. "
                 "The period is proved when the rises between values recur for three times the "
                 "largest member of SET.",
                 "Misère play is tame (Ferguson, 1974)."},
      .open = {"Under a pass, periods are only observed, so only tables answer."},
      .examples = {"all-but:2,3,7 20", "all-but:2,3,6,8 10^18 12345"},
      .samples = {"all-but:{1..3},{2..6},{4..9} {0..120}", "all-but:{1..4}-{4..6} {0..12} {0..12}",
                  "all-but:2,3,6,8 {0..150}", "all-but:{1..3} {0..5} {0..5} {0..5}"},
      .make = [usage](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, usage);
        const RangeSet barred = read_amounts(parameters[0]);
        return std::make_shared<SubtractionGame>("all-but:" + print_set(barred),
                                                 SubtractionSet{barred, true});
      },
  };
}

}  // namespace bouton
