// Single-delete Nim: discard one heap and split another in two.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/delete_games.h"
#include "rulesets/shared/single_delete_table.h"

namespace bouton {
namespace {

constexpr std::size_t most_solved_heaps = 4;
constexpr std::size_t most_tabled_heaps = 8;

// With each heap less 1 in binary: the lowest column of fewer than three ones, and who has them.
struct ThinColumn {
  std::uint64_t place = 0;
  std::vector<std::size_t> ones;
};

ThinColumn thin_column(Heaps heaps) {
  for (BigInt& heap : heaps) --heap;
  for (ThinColumn column;; ++column.place) {
    column.ones.clear();
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      if (heaps[heap].bit(column.place)) column.ones.push_back(heap);
    }
    if (column.ones.size() < 3) return column;
  }
}

class DeleteSingle final : public DeleteGame {
 public:
  DeleteSingle() : DeleteGame("delete-single", 1) {}

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    if (heaps.size() == 2) return DeleteGame::value(heaps, context);
    const auto known = many_heap_outcome(heaps, context.budget());
    if (known && known->value == Outcome::P) return Proved<BigInt>{0, known->method};
    return tabled(heaps, false, context);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    auto known = DeleteGame::outcome(heaps, play, context);
    return known || play.pass ? known : outcome_by_value(tabled(heaps, play.misere, context));
  }

 private:
  static std::optional<Proved<BigInt>> tabled(const Heaps& heaps, bool misere, Context& context) {
    const auto state = to_state(ascending(heaps));
    if (!state || heaps.size() > most_tabled_heaps) return std::nullopt;
    auto& table =
        context.cache<SingleDeleteTable>(fmt::format("delete-single {} {}", heaps.size(), misere),
                                         heaps.size(), misere, context.budget());
    const auto value = table.value(*state);
    if (!value) return std::nullopt;
    return Proved<BigInt>{*value, {"a table of all smaller positions", MethodKind::table}};
  }

  std::optional<Proved<Outcome>> many_heap_outcome(const Heaps& heaps,
                                                   Budget& /*budget*/) const override {
    if (heaps.size() > most_solved_heaps) return std::nullopt;
    return Proved<Outcome>{lost_if(thin_column(heaps).ones.empty()),
                           {heaps.size() == 3 ? delete_extensions : "Shinoda (2024)"}};
  }

  // Splitting off the column's weight empties the column and puts a one in every column below.
  void add_winning(const Heaps& heaps, DistinctMoves& moves, Budget& /*budget*/) const override {
    const ThinColumn column = thin_column(heaps);
    const BigInt weight = BigInt(1) << column.place;
    for (const std::size_t split : column.ones) {
      for (std::size_t discarded = 0; discarded < heaps.size(); ++discarded) {
        if (discarded == split) continue;
        std::vector<Heaps> parts = unmoved(heaps);
        parts[split] = {weight, heaps[split] - weight};
        parts[discarded].clear();
        if (thin_column(joined(parts)).ones.empty()) moves.add_unordered(joined(parts));
      }
    }
  }

  void explain_many(const Heaps& heaps, Working& working, Budget& /*budget*/) const override {
    const ThinColumn column = thin_column(heaps);
    working.sentences.push_back(
        fmt::format("Write each heap less 1 in binary, and find the lowest column with fewer than "
                    "three ones. The position is lost exactly when that column has none. Here it "
                    "is the column of 2^{}, with a one in {}.",
                    column.place, counted(column.ones.size(), "heap")));
    if (column.ones.empty()) return;
    working.sentences.push_back(
        fmt::format("To win, split {} off a heap with a one there, and discard the other such heap "
                    "if there is one.",
                    brief(BigInt(1) << column.place)));
  }
};

}  // namespace

Description describe_delete_single() {
  static constexpr const char* usage = "delete-single HEAP...";
  return describe_delete_form({
      .name = "delete-single",
      .title = "Single-delete Nim",
      .usage = usage,
      .rules = "Discard one heap and split another in two.",
      .source = "Shinoda, Single-delete Nim, arXiv:2411.19453; ",
      .solved = {"With up to four heaps, write each less 1 in binary. A position is lost exactly "
                 "when the lowest column with fewer than three ones has none."},
      .open = {"Five or more heaps are unsolved."},
      .notes = {"The one binary condition stands in for Shinoda's five cases, and is checked by "
                "exhaustive search."},
      .examples = {"delete-single 5 10 3", "delete-single 10^18 2^40 12345 999"},
      .samples = {"delete-single {1..20} {1..20}", "delete-single {1..12} {1..12} {1..12}",
                  "delete-single {1..8} {1..8} {1..8} {1..8}",
                  "delete-single {1..3} {1..3} {1..4} {1..4} {1..5}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<DeleteSingle>();
      },
  });
}

}  // namespace bouton
