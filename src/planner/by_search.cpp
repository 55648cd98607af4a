#include "planner/by_search.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"
#include "engines/search/search.h"
#include "planner/moves.h"
#include "planner/strategy.h"

namespace bouton {
namespace {

const Method search_method{"exhaustive search", MethodKind::search};

// Whether search has decided this term, which shows better than any estimate that it is in reach.
bool was_searched(const Term& term, Play play, Context& context) {
  const auto listable = [](const BigInt& heap) { return heap.bit_length() <= 62; };
  return !play.pass && std::all_of(term.heaps.begin(), term.heaps.end(), listable) &&
         Search::of(context).recall(position_of(term), play.misere).has_value();
}

std::uint64_t to_steps(double count) { return static_cast<std::uint64_t>(std::min(count, 1e19)); }

// The positions with no heap larger than in this one, counting only the heaps that `counts`.
double smaller_positions(const Term& term, const std::function<bool(std::size_t)>& counts) {
  double positions = 1;
  double heaps = 0;
  for (std::size_t index = 0; index < term.heaps.size(); ++index) {
    const BigInt& heap = term.heaps[index];
    if (heap.is_zero() || !counts(index)) continue;
    positions *= heap.fits() ? static_cast<double>(heap.small()) + 1 : 1e19;
    if (term.rules->traits().interchangeable) positions /= ++heaps;
  }
  return positions;
}

// The ruleset's own estimate of the steps, if it makes one.
std::optional<std::uint64_t> own_estimate(const Term& term) {
  const auto* hints = dynamic_cast<const SearchHints*>(term.rules.get());
  if (hints == nullptr) return std::nullopt;
  std::uint64_t most = 0;
  for (const Heaps& summand : term.rules->summands(term.heaps)) {
    most = std::max(most, hints->estimate(listable_state(*term.rules, summand)));
  }
  return most;
}

// Whether the heaps that moves can lower by any amount make more positions than memory has bytes.
bool outgrows_memory(const Term& term, Budget& budget) {
  const auto bytes = static_cast<double>(budget.bytes_free());
  if (smaller_positions(term, [](std::size_t) { return true; }) <= bytes) return false;
  const auto cones = term.rules->cones(term.heaps.size());
  const auto runs_down = [&](std::size_t heap) {
    return std::any_of(cones->begin(), cones->end(), [&](const Cone& cone) {
      return std::any_of(cone.generators.begin(), cone.generators.end(),
                         [&](const State& generator) { return generator[heap] == 1; });
    });
  };
  return cones && smaller_positions(term, runs_down) > bytes;
}

// Refuses at once what no search could finish.
void refuse_hopeless(const Term& term, Budget& budget) {
  constexpr std::uint64_t hopeless_steps = std::uint64_t{1} << 60;
  const std::optional<std::uint64_t> estimate = own_estimate(term);
  if (estimate ? *estimate < hopeless_steps : !outgrows_memory(term, budget)) return;
  throw LimitError(fmt::format(
      "no theorem covers {}, and it has too many positions for a table or a search within {} "
      "(--memory-limit)",
      quote(to_string(term)), bytes_in_words(budget.limits().bytes)));
}

// A low estimate of the work, so that optional searches with no hope are skipped at once.
void expect_search(const Term& term, Play play, Context& context) {
  Budget& budget = context.budget();
  if (!budget.rationed()) return refuse_hopeless(term, budget);
  if (was_searched(term, play, context)) return;
  if (const std::optional<std::uint64_t> estimate = own_estimate(term)) {
    budget.expect_steps(*estimate);
    expect_options(term, 2'000, budget);
    return;
  }
  // A rule that may cycle is one of unknown shape, and may leap past most smaller positions.
  const Traits& traits = term.rules->traits();
  const bool dense = traits.plain_heaps && !traits.may_cycle;
  const double positions = smaller_positions(term, [&](std::size_t) { return dense; });
  budget.expect_steps(to_steps(positions));
  const auto options = static_cast<double>(expect_options(term, 10'000, budget));
  budget.expect_steps(to_steps(std::max(positions, options) * options * 2));
}

// Adds the options that `wanted` accepts.
void sift(const Term& term, MoveList& moves, Budget& budget,
          const std::function<bool(const Position&)>& wanted) {
  std::set<std::string> kept;
  for_each_option(term, budget, [&](const Option& option) {
    budget.step(30 + term.heaps.size());
    return !wanted({{after(term, option)}}) || !kept.insert(option_key(option)).second ||
           moves.add(option);
  });
}

// The moves of a term that search has decided. Other terms are left to the planner, which may know
// their options by theorems; a dense table, though, must be filled for the term and not for each.
Coverage searched_moves(const Term& term, Play play, const BigInt& target, MoveList& moves,
                        Context& context) {
  if (play.pass || target > UINT32_MAX) return Coverage::none;
  Search& search = Search::of(context);
  if (!was_searched(term, play, context) && !search.prepare(term, play.misere)) {
    return Coverage::none;
  }
  // The move that decided the term comes first, in case the allowance ends before the others.
  MoveList all(moves.room());
  if (target.is_zero()) {
    sift(term, moves, context.budget(),
         [&](const Position& left) { return search.recall(left, play.misere) == Outcome::P; });
  }
  sift(term, all, context.budget(), [&](const Position& left) {
    return play.misere ? search.outcome(left, true) == Outcome::P
                       : search.has_value(left, static_cast<std::uint32_t>(target.small()));
  });
  moves = std::move(all);
  return Coverage::all;
}

class BySearch final : public Strategy {
 public:
  std::optional<Proved<BigInt>> value(const Term& term, bool pass, Context& context) override {
    expect_search(term, {.pass = pass}, context);
    return searched_value(position_of(term, pass), context);
  }

  Coverage moves_to_value(const Term& term, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) override {
    return searched_moves(term, {.pass = pass}, target, moves, context);
  }

  Coverage winning_moves(const Term& term, Play play, MoveList& moves, Context& context) override {
    return searched_moves(term, play, 0, moves, context);
  }

  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    expect_search(term, play, context);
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

std::optional<Proved<bool>> searched_has_value(const Term& term, const BigInt& value,
                                               Context& context) {
  const auto* hints = dynamic_cast<const SearchHints*>(term.rules.get());
  if (hints == nullptr || !hints->small_values() || value >= Memo::tracked_values)
    return std::nullopt;
  expect_search(term, {}, context);
  const auto tested = static_cast<std::uint32_t>(value.small());
  return Proved<bool>{Search::of(context).has_value(position_of(term), tested), search_method};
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
      budget.step(pieces.empty() ? 1 : 1 + pieces.size() / 4 + pieces[0].state.size() / 8);
      count += 1 + pieces.size() / 8;
      budget.expect_steps(count * each);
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
