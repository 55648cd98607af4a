// Half-delete Nim: discard half of the heaps and split each of the others in two.
#include "core/reader.h"
#include "rulesets/shared/delete_games.h"

namespace bouton {

Description describe_delete_half() {
  static constexpr const char* usage = "delete-half HEAP...";
  return describe_delete_form({
      .name = "delete-half",
      .title = "Half-delete Nim",
      .usage = usage,
      .rules = "Of an even number of heaps, discard half and split each of the others in two.",
      .solved = {"Take the least power of 2 that exceeds more than half of the heaps. A position "
                 "is lost exactly when every heap below it is odd."},
      .examples = {"delete-half 4 7 3 5", "delete-half 1000001 10^9+7 2^39+1 2^40-2"},
      .samples = {"delete-half {1..20} {1..20}", "delete-half {1..4} {1..7} {1..7} {1..9}",
                  "delete-half {1..3} {1..3} {1..3} {1..4} {1..4} {1..5}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<DeleteFraction>("delete-half", 2);
      },
  });
}

}  // namespace bouton
