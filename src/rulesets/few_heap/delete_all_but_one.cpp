// All-but-one-delete Nim: keep one heap and split it into as many as there were.
#include "core/reader.h"
#include "rulesets/shared/delete_games.h"

namespace bouton {

Description describe_delete_all_but_one() {
  static constexpr const char* usage = "delete-all-but-one HEAP...";
  return describe_delete_form({
      .name = "delete-all-but-one",
      .title = "All-but-one-delete Nim",
      .usage = usage,
      .rules = "Of n heaps, discard all but one and split it into n.",
      .solved = {"A position is lost exactly when every heap's remainder modulo n(n - 1) is from 1 "
                 "to n - 1."},
      .examples = {"delete-all-but-one 3 7 12", "delete-all-but-one 10^18 10^12+4 1000003"},
      .samples = {"delete-all-but-one {1..20} {1..20}", "delete-all-but-one {1..9} {1..9} {1..15}",
                  "delete-all-but-one {1..4} {1..3} {1..3} {1..16}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<DeleteFraction>("delete-all-but-one", 0);
      },
  });
}

}  // namespace bouton
