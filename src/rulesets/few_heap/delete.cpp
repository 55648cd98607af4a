// Delete Nim: discard one of two heaps, then remove a token from the other and split it.
#include "core/reader.h"
#include "rulesets/shared/delete_games.h"

namespace bouton {

Description describe_delete() {
  return {
      .name = "delete",
      .title = "Delete Nim",
      .family = "few heaps",
      .usage = "delete A B",
      .rules =
          "Choose a non-empty heap and discard the other. Remove one token from the chosen heap "
          "and split the rest into two heaps, which may be empty.",
      .source = "Abuku and Suetsugu, Delete Nim.",
      .solved = {"The value is the lowest binary place where both heaps have a 0, so two even "
                 "heaps lose.",
                 "Misère play is lost when each heap is empty or one more than a multiple of 3, "
                 "unless both are empty."},
      .notes = {"The rule is reconstructed. With a token added to each heap it is the two-heap "
                "`delete-single`, whose rule is Shinoda's."},
      .examples = {"delete 5 23", "delete 10^18-1 12345"},
      .samples = {"delete {0..31} {0..31}", "delete {0..3} {0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "delete A B");
        return std::make_shared<DeleteGame>("delete", 0);
      },
  };
}

}  // namespace bouton
