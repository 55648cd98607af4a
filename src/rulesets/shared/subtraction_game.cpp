#include "rulesets/shared/subtraction_game.h"

#include <algorithm>

#include "maths/heap_rules.h"

namespace bouton {

SubtractionGame::SubtractionGame(std::string spelling, SubtractionSet set)
    : Ruleset(std::move(spelling), {.additive = true, .interchangeable = true}),
      set_(std::move(set)) {
  if (!set_.members) amounts_ = amounts_up_to(set_, UINT64_MAX);
}

void SubtractionGame::moves(View state, Sink& sink) const {
  const auto heap = static_cast<std::uint64_t>(state[0]);
  const auto take = [&](std::uint64_t amount) {
    return sink.leave({static_cast<std::int64_t>(heap - amount)});
  };
  for (const auto& [least, most] : amounts_) {
    for (std::uint64_t amount = least; amount <= std::min(most, heap); ++amount) {
      if (!take(amount)) return;
    }
  }
  // An infinite set is listed in growing stages, since the sink may want only the first few moves.
  for (std::uint64_t done = 0; set_.members && done < heap;) {
    const std::uint64_t bound = std::min(heap, 2 * done + 1024);
    for (const std::uint64_t amount : set_.members(bound)) {
      if (amount > done && !take(amount)) return;
    }
    done = bound;
  }
}

bool SubtractionGame::finished(const Heaps& heaps) const {
  if (!set_.members) return amounts_.empty() || heaps[0] < amounts_[0].first;
  return Ruleset::finished(heaps);  // every named set has a small member
}

std::optional<bool> SubtractionGame::fickle(const Heaps& heaps, Context& context) const {
  return fickle_by_ferguson(term(heaps), context);
}

std::optional<bool> fickle_by_ferguson(const Term& heap, Context& context) {
  const auto value = context.value(heap, false);
  return value ? std::optional(value->value <= 1) : std::nullopt;
}

RangeSet read_amounts(Text text) {
  RangeSet amounts = read_set(text);
  if (amounts[0].first == 0)
    refuse(text, "0 is no amount: taking nothing would never end the game");
  return amounts;
}

}  // namespace bouton
