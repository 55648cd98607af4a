#include "planner/by_search.h"

#include <algorithm>

#include "core/first_move.h"
#include "engines/search/search.h"
#include "planner/strategy.h"

namespace bouton {
namespace {

const Method search_method{"exhaustive search", MethodKind::search};

// A low estimate of the work, so that optional searches with no hope are skipped at once.
void expect_search(const Term& term, Budget& budget) {
  if (!budget.rationed()) return;
  const Traits& traits = term.rules->traits();
  double positions = 1;
  // A rule that may cycle is one of unknown shape, and may leap past most smaller positions.
  if (traits.plain_heaps && !traits.may_cycle) {
    double heaps = 0;
    for (const BigInt& heap : term.heaps) {
      if (heap.is_zero()) continue;
      positions *= heap.fits() ? static_cast<double>(heap.small()) + 1 : 1e19;
      if (traits.interchangeable) positions /= ++heaps;
    }
  }
  const auto steps = [](double count) { return static_cast<std::uint64_t>(std::min(count, 1e19)); };
  budget.expect_steps(steps(positions));
  const auto options = static_cast<double>(expect_options(term, 10'000, budget));
  budget.expect_steps(steps(std::max(positions, options) * options * 2));
}

class BySearch final : public Strategy {
 public:
  std::optional<Proved<BigInt>> value(const Term& term, bool pass, Context& context) override {
    expect_search(term, context.budget());
    return searched_value(position_of(term, pass), context);
  }

  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    expect_search(term, context.budget());
    return searched_outcome(position_of(term, play.pass), play.misere, context);
  }

  void explain(const Term& /*term*/, Play play, Working& working, Context& /*context*/) override {
    explain_search(play.misere, working);
  }
};

}  // namespace

Proved<BigInt> searched_value(const Position& position, Context& context) {
  return {Search::of(context).value(position), search_method};
}

Proved<Outcome> searched_outcome(const Position& position, bool misere, Context& context) {
  return {Search::of(context).outcome(position, misere), search_method};
}

void explain_search(bool misere, Working& working) {
  working.sentences.emplace_back(
      misere
          ? "This was searched from the rules alone: a position is won if no move is left or "
            "some move leads to a lost position, and lost otherwise."
          : "This was searched from the rules alone: the value of a position is the least number "
            "that is not the value of one of its options, and it is lost exactly when that is 0.");
}

std::uint64_t expect_options(const Term& term, std::uint64_t steps_each, Budget& budget) {
  struct Counter final : Sink {
    Counter(std::uint64_t cost, Budget& limit) : each(cost), budget(limit) {}
    bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
      budget.step(pieces.empty() ? 1 : 1 + pieces[0].state.size() / 8);
      budget.expect_steps(++count * each);
      return true;
    }
    std::uint64_t each;
    Budget& budget;
    std::uint64_t count = 0;
  } counter(steps_each, budget);
  for (const Heaps& summand : term.rules->summands(term.heaps)) {
    term.rules->moves(listable_state(*term.rules, summand), counter);
  }
  return counter.count;
}

std::unique_ptr<Strategy> by_search() { return std::make_unique<BySearch>(); }

}  // namespace bouton
