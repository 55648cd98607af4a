// Path Nim: take from K neighbouring heaps of a row. When K is at least half the row, a position is
// lost exactly when a gap of K - 1 empty heaps has the same number of tokens on either side.
#include <algorithm>
#include <array>

#include "core/text.h"
#include "rulesets/shared/set_game.h"

namespace bouton {
namespace {

// The tokens in any run of heaps.
class RunningTotals {
 public:
  explicit RunningTotals(const Heaps& heaps) : before_(1) {
    for (const BigInt& heap : heaps) before_.push_back(before_.back() + heap);
  }
  BigInt operator()(std::size_t first, std::size_t end) const {
    return first < end ? before_[end] - before_[first] : BigInt();
  }

 private:
  Heaps before_;
};

HeapSet run(std::size_t first, std::size_t end) {
  HeapSet places;
  while (first < end) places.push_back(first++);
  return places;
}

class Path final : public SetGame {
 public:
  explicit Path(std::size_t k) : SetGame("path:" + std::to_string(k)), k_(k) {}

  SetFamily sets(std::size_t heaps) const override { return row_windows(heaps, k_); }

  void canonicalize(State& state) const override {
    if (std::lexicographical_compare(state.rbegin(), state.rend(), state.begin(), state.end())) {
      std::reverse(state.begin(), state.end());
    }
  }

  std::optional<Reduction> reduction(const Heaps& heaps, Keep keep,
                                     Context& context) const override {
    if (solved(heaps, keep != Keep::outcome)) return std::nullopt;
    return SetGame::reduction(heaps, keep, context);
  }

 private:
  bool solved(const Heaps& heaps, bool beyond_normal_outcome) const {
    return !beyond_normal_outcome && 1 < k_ && k_ < heaps.size() && heaps.size() <= 2 * k_;
  }

  // The first heap of a gap with equal sides.
  std::optional<std::size_t> balanced_gap(const Heaps& heaps) const {
    const RunningTotals total(heaps);
    for (std::size_t gap = 1, end = k_; end < heaps.size(); ++gap, ++end) {
      if (total(gap, end).is_zero() && total(0, gap) == total(end, heaps.size())) return gap;
    }
    return std::nullopt;
  }

  std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                             Context& /*context*/) const override {
    if (!solved(heaps, misere)) return std::nullopt;
    return verdict(balanced_gap(heaps).has_value(), "Kadam, Dufour and Heubach (2026)");
  }

  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const override {
    if (!solved(heaps, !target.is_zero())) return Coverage::none;
    const RunningTotals total(heaps);
    for (std::size_t gap = 1; gap + k_ <= heaps.size(); ++gap) {
      for (std::size_t window = 0; window + k_ <= heaps.size(); ++window) {
        if (!add_balancing_moves(heaps, total, gap, window, moves, context)) return Coverage::some;
      }
    }
    return Coverage::all;
  }

  // The moves within one window that empty one gap and level its sides.
  bool add_balancing_moves(const Heaps& heaps, const RunningTotals& total, std::size_t gap,
                           std::size_t window, DistinctMoves& moves, Context& context) const {
    const std::array<std::size_t, 4> cuts{0, gap, gap + k_ - 1, heaps.size()};
    const auto clip = [&](std::size_t cut) { return std::clamp(cuts[cut], window, window + k_); };
    const auto all = [&](std::size_t part) { return total(cuts[part], cuts[part + 1]); };
    const auto fixed = [&](std::size_t part) {
      return all(part) - total(clip(part), clip(part + 1));
    };
    const auto leave = [&](std::size_t part, const BigInt& left) {
      return Levy{run(clip(part), clip(part + 1)), all(part) - left};
    };
    const auto offer = [&](const Heaps& to) {
      context.budget().step(to.size());
      return moves.add(to);
    };
    context.budget().step(10);
    if (!fixed(1).is_zero()) return true;
    for (BigInt side = std::min(all(0), all(2)); side >= std::max(fixed(0), fixed(2)); --side) {
      if (!for_each_sharing(heaps, {leave(0, side), leave(1, 0), leave(2, side)}, offer))
        return false;
    }
    return true;
  }

  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& /*context*/) const override {
    if (!solved(heaps, misere)) return;
    working.sentences.push_back(fmt::format(
        "A move can reach at least half the row, so a position is lost exactly when it has a gap "
        "of {}, not at an end, with the same number of tokens on each side.",
        counted(k_ - 1, "empty heap")));
    const std::optional<std::size_t> gap = balanced_gap(heaps);
    working.sentences.push_back(
        gap ? fmt::format("Here the gap is {}, and each side holds {}.",
                          heaps_in_words(run(*gap, *gap + k_ - 1)),
                          brief(RunningTotals(heaps)(0, *gap)))
            : "There is no such gap here. A winning move empties one and levels its two sides.");
  }

  std::size_t k_;
};

}  // namespace

Description describe_path() {
  const std::string usage = "path:K HEAP...";
  return {
      .name = "path",
      .title = "Path Nim",
      .family = "many heaps",
      .usage = usage,
      .rules =
          "The n heaps stand in a row. Choose K neighbours and take any number from each, at "
          "least one token in all. An empty heap keeps its place.",
      .source =
          "B. Kadam, M. Dufour and S. Heubach, The Invariance Reduction Process, "
          "arXiv:2604.02587.",
      .solved = {"For n/2 <= K < n a position is P exactly when K - 1 empty neighbours, not at an "
                 "end of the row, have the same number of tokens on each side.",
                 "K = 1 is Nim, K = n - 1 is auxiliary with the inner heaps as one, and from K = n "
                 "on the Grundy value is the number of tokens.",
                 "Any position whose empty heaps reduce it to a solved game, as under setnim."},
      .open = {"1 < K < n/2, where the condition fails: path:2 2 0 1 0 1 is N.",
               "Grundy values and misère play, in general."},
      .notes = {"The rule and the theorem are reconstructed from the paper's abstract, and checked "
                "against search."},
      .examples = {"path:3 2 5 0 0 3 4", "path:4 10^18 3 10^17 8 2 6 5"},
      .samples = {"path:{1..4} {0..5} {0..5} {0..5}", "path:{1..4} {0..4} {0..3} {0..3} {0..4}",
                  "path:{2..4} {0..3} {0..2} {0..2} {0..2} {0..3}",
                  "path:{2..5} {0..2} {0..2} {0..1} {0..2} {0..1} {0..2} {0..2}"},
      .make = make_with_width<Path>(usage),
  };
}

}  // namespace bouton
