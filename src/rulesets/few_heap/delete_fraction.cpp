// The game that has Half-delete Nim and All-but-one-delete Nim as its two ends.
#include "core/reader.h"
#include "rulesets/shared/delete_games.h"

namespace bouton {

Description describe_delete_fraction() {
  static constexpr const char* usage = "delete-fraction:K HEAP...";
  return describe_delete_form({
      .name = "delete-fraction",
      .title = "Fractional-delete Nim",
      .usage = usage,
      .rules =
          "Of n heaps, where K >= 2 divides n, keep n/K and split each into K; discard the rest.",
      .solved =
          {"Take the least power of K that exceeds more than n - n/K heaps. A position is lost "
           "exactly when every heap below it has a remainder modulo K(K - 1) from 1 to K - 1."},
      .examples = {"delete-fraction:3 14 9 16", "delete-fraction:3 7 8 13 14 10^12+3 10^18"},
      .samples = {"delete-fraction:2 {1..6} {1..6} {1..6} {1..6}",
                  "delete-fraction:3 {1..9} {1..9} {1..14}",
                  "delete-fraction:3 {1..2} {1..2} {1..3} {1..4} {1..9} {1..10}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, usage);
        const std::int64_t parts =
            read_int(parameters[0], "the number of parts", 2, DeleteGame::max_heaps);
        return std::make_shared<DeleteFraction>("delete-fraction:" + std::to_string(parts),
                                                static_cast<std::size_t>(parts));
      },
  });
}

}  // namespace bouton
