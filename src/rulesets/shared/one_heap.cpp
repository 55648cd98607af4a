#include "rulesets/shared/one_heap.h"

#include <algorithm>

namespace bouton {

Option break_into(const Ruleset& rules, Heaps parts) {
  std::sort(parts.begin(), parts.end());
  Option option;
  for (BigInt& part : parts) option.leaves.push_back(rules.term({std::move(part)}));
  return option;
}

bool add_whole_position(const Ruleset& rules, Heaps heaps, MoveList& moves, Budget& budget) {
  constexpr std::uint64_t max_listed_heaps = 10'000'000;
  const std::uint64_t size = heaps.size();
  budget.step(10 + size);
  return moves.add(rules, std::move(heaps)) && size * moves.options().size() < max_listed_heaps;
}

Periodicity proved_period(Repetition repetition, std::uint64_t first, std::string proof,
                          const std::function<BigInt(const BigInt& heap)>& value) {
  constexpr std::uint64_t fewest_shown = 12;
  constexpr std::uint64_t most_shown = 10'000;
  Periodicity result{.status = Periodicity::Status::proved,
                     .period = repetition.period,
                     .preperiod = repetition.preperiod,
                     .saltus = repetition.saltus,
                     .first = first,
                     .test = std::move(proof)};
  const std::uint64_t wanted =
      repetition.preperiod - first + 3 * std::min(repetition.period, most_shown);
  for (std::uint64_t i = 0; i < std::clamp(wanted, fewest_shown, most_shown); ++i) {
    result.values.push_back(value(first + i).to_int64());
  }
  return result;
}

std::optional<Periodicity> period_of_nim_heap(const Heaps& fixed, Play play) {
  if (!fixed.empty() || play.pass) return std::nullopt;
  if (!play.misere)
    return proved_period({1, 0, 1}, 0, "one heap alone is Nim",
                         [](const BigInt& heap) { return heap; });
  return proved_period({1, 2, 0}, 0, "any heap above 1 can be cut down to 1",
                       [](const BigInt& heap) { return heap == 1 ? 0 : 1; });
}

}  // namespace bouton
