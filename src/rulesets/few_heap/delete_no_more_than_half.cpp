// No-more-than-half-delete Nim: discard any number of heaps and split as many others in two.
#include <algorithm>
#include <numeric>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/delete_games.h"

namespace bouton {
namespace {

// The number of trailing binary zeros that every heap has in the P-position to aim for.
std::uint64_t level_of(const Heaps& heaps) {
  if (heaps.size() % 2 == 0) return 0;
  return std::accumulate(heaps.begin(), heaps.end(), BigInt(0), std::bit_or<>()).trailing_zeros();
}

std::size_t count_above(const Heaps& heaps, std::uint64_t level) {
  const auto above = [&](const BigInt& heap) { return !heap.bit(level); };
  return static_cast<std::size_t>(std::count_if(heaps.begin(), heaps.end(), above));
}

class DeleteNoMoreThanHalf final : public DeleteGame {
 public:
  DeleteNoMoreThanHalf() : DeleteGame("delete-no-more-than-half", 1) {}

 private:
  Splits splits(std::size_t heaps) const override { return {.most = heaps / 2}; }

  std::optional<Proved<Outcome>> many_heap_outcome(const Heaps& heaps,
                                                   Budget& /*budget*/) const override {
    return Proved<Outcome>{lost_if(count_above(heaps, level_of(heaps)) == 0), {delete_extensions}};
  }

  void add_winning(const Heaps& heaps, DistinctMoves& moves, Budget& /*budget*/) const override {
    const std::uint64_t level = level_of(heaps);
    const BigInt weight = BigInt(1) << level;
    std::vector<std::size_t> order(heaps.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t heap) { return !heaps[heap].bit(level); });
    const std::size_t count = std::min(count_above(heaps, level), heaps.size() / 2);
    std::vector<Heaps> parts = unmoved(heaps);
    for (std::size_t rank = 0; rank < count; ++rank) {
      parts[order[rank]] = {weight, heaps[order[rank]] - weight};
      parts[order[count + rank]].clear();
    }
    moves.add_unordered(joined(parts));
  }

  void explain_many(const Heaps& heaps, Working& working, Budget& /*budget*/) const override {
    const std::uint64_t level = level_of(heaps);
    const std::size_t above = count_above(heaps, level);
    auto& say = working.sentences;
    say.emplace_back(
        heaps.size() % 2 == 0
            ? "With an even number of heaps, a position is lost exactly when every heap is odd."
            : "With an odd number of heaps, a position is lost exactly when all heaps end in "
              "equally many binary zeros.");
    say.push_back(above == 0 ? fmt::format("Here every heap ends in {}.", counted(level, "zero"))
                             : fmt::format("Here {} of the {} end in more than {}. To win, split "
                                           "{} off each of them, or discard it.",
                                           above, heaps.size(), counted(level, "binary zero"),
                                           brief(BigInt(1) << level)));
  }
};

}  // namespace

Description describe_delete_no_more_than_half() {
  static constexpr const char* usage = "delete-no-more-than-half HEAP...";
  return describe_delete_form({
      .name = "delete-no-more-than-half",
      .title = "No-more-than-half-delete Nim",
      .usage = usage,
      .rules = "Discard one or more heaps, and split as many of the others in two each.",
      .solved = {"An even number of heaps loses exactly when all are odd; an odd number, when all "
                 "end in equally many binary zeros."},
      .examples = {"delete-no-more-than-half 3 5 2 4", "delete-no-more-than-half 10^18 2^30 12"},
      .samples = {"delete-no-more-than-half {1..20} {1..20}",
                  "delete-no-more-than-half {1..10} {1..10} {1..10}",
                  "delete-no-more-than-half {1..5} {1..5} {1..6} {1..7}",
                  "delete-no-more-than-half {1..2} {1..2} {2..4} {2..4} {2..6}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<DeleteNoMoreThanHalf>();
      },
  });
}

}  // namespace bouton
