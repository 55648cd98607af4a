#include "rulesets/shared/slow_game.h"

#include <algorithm>

namespace bouton {
namespace {

std::optional<bool> equals(std::optional<int> value, const BigInt& target) {
  return value ? std::optional(target == *value) : std::nullopt;
}

}  // namespace

SlowFacts of_fixed_length(const BigInt& moves) {
  const int parity = moves.odd() ? 1 : 0;
  return {"the parity of the number of moves left", parity == 0, parity, 1 - parity, true, true};
}

bool SlowGame::for_each_candidate(const Heaps& heaps, const SetVisitor& visit) const {
  return for_each_subset(first_places(heaps.size()), least(), k(), visit);
}

SlowFacts SlowGame::facts_of(Heaps heaps, Context& context) const {
  context.budget().step(10 * heaps.size());
  std::erase(heaps, BigInt());
  if (heaps.size() < least()) return of_fixed_length(0);
  std::sort(heaps.begin(), heaps.end());
  return facts(heaps);
}

std::optional<Proved<BigInt>> SlowGame::own_value(const Heaps& heaps, Context& context) const {
  const SlowFacts known = facts_of(heaps, context);
  if (!known.value && known.lost != true) return std::nullopt;
  return Proved<BigInt>{known.value.value_or(0), {known.theorem}};
}

std::optional<Proved<Outcome>> SlowGame::own_outcome(const Heaps& heaps, bool misere,
                                                     Context& context) const {
  const SlowFacts known = facts_of(heaps, context);
  const std::optional<bool> lost = misere ? equals(known.misere_value, 0) : known.lost;
  return lost ? std::optional(verdict(*lost, known.theorem)) : std::nullopt;
}

Coverage SlowGame::moves_where(const Heaps& heaps,
                               const std::function<std::optional<bool>(const SlowFacts&)>& test,
                               DistinctMoves& moves, Context& context) const {
  const SlowFacts here = facts_of(heaps, context);
  if (!test(here).has_value()) return Coverage::none;
  if (here.fixed_length && test(of_fixed_length(*here.value + 1)) == false) return Coverage::all;
  bool settled = true;
  const bool finished = for_each_candidate(heaps, [&](const HeapSet& chosen) {
    Heaps to = heaps;
    for (const std::size_t place : chosen) --to[place];
    const std::optional<bool> passes = test(facts_of(to, context));
    settled = settled && passes.has_value();
    return passes != true || moves.add(to);
  });
  return moves.coverage(finished && settled);
}

Coverage SlowGame::own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                             Context& context) const {
  const auto test = [&](const SlowFacts& known) {
    return target.is_zero() ? known.lost : equals(known.value, target);
  };
  return moves_where(heaps, test, moves, context);
}

Coverage SlowGame::own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                                    Context& context) const {
  const auto test = [](const SlowFacts& known) { return equals(known.misere_value, 0); };
  return moves_where(heaps, test, moves, context);
}

std::optional<bool> SlowGame::own_fickle(const Heaps& heaps, Context& context) const {
  const SlowFacts known = facts_of(heaps, context);
  return known.tame ? std::optional(known.value != known.misere_value) : std::nullopt;
}

void SlowGame::own_explanation(const Heaps& heaps, bool misere, Working& working,
                               Context& context) const {
  if (!own_outcome(heaps, misere, context)) return;
  Heaps sorted = heaps;
  std::sort(sorted.begin(), sorted.end());
  teach(sorted, misere, working);
}

std::string parities(const Heaps& heaps) {
  std::string letters;
  for (const BigInt& heap : heaps) letters += heap.odd() ? 'o' : 'e';
  return letters;
}

}  // namespace bouton
