#include "core/first_move.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {

State listable_state(const Ruleset& rules, const Heaps& summand) {
  std::optional<State> state = to_state(summand);
  if (!state) {
    throw LimitError(
        fmt::format("the moves of {} cannot be listed or searched: the limit for that "
                    "is heaps below 2^62",
                    quote(rules.print(summand))));
  }
  return std::move(*state);
}

bool has_move(const Ruleset& rules, View state) {
  struct First final : Sink {
    bool found = false;
    bool option(std::span<const Piece> /*pieces*/, Turn /*turn*/) override {
      found = true;
      return false;
    }
  } first;
  rules.moves(state, first);
  return first.found;
}

bool has_move_by_small_heaps(const Ruleset& rules, const Heaps& summand) {
  const BigInt large = BigInt(1) << 40;
  State state;
  state.reserve(summand.size());
  for (const BigInt& heap : summand) state.push_back(std::min(heap, large).small());
  return has_move(rules, state);
}

}  // namespace bouton
