#include "rulesets/shared/pass_nim.h"

#include <algorithm>

#include "core/text.h"
#include "maths/nimbers.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {
namespace {

constexpr const char* by_induction = "Nim with a pass, by induction";

// Heaps 2k - 1 and 2k trade values.
BigInt value_of_one(const BigInt& heap) {
  if (heap == 0) return 0;
  return heap.odd() ? heap + 1 : heap - 1;
}

// G of two heaps a <= b, where a formula gives it.
std::optional<BigInt> value_of_two(const BigInt& a, const BigInt& b) {
  if (a == 0) return value_of_one(b);
  if (b == value_of_one(a)) return 0;
  if (a == b) return a == 2 ? 2 : 1;
  if (a == 1) return b;
  return std::nullopt;
}

Heaps padded(Heaps sorted, std::size_t count) {
  sorted.insert(sorted.begin(), count - sorted.size(), 0);
  return sorted;
}

// For at most three non-empty heaps, ascending: whether misère play is an exception here.
bool is_endgame(const Heaps& sorted) { return sorted.empty() || sorted.back() <= 2; }

bool is_lost_misere_endgame(const Heaps& sorted) {
  return sorted == Heaps{2} || sorted == Heaps{1, 1} || sorted == Heaps{1, 2, 2};
}

Heaps lowered(Heaps sorted, const BigInt& from, const BigInt& to) {
  *std::find(sorted.begin(), sorted.end(), from) = to;
  return occupied(sorted);
}

}  // namespace

RowCache& PassNim::rows() {
  const auto rule = [](std::int64_t rows) {
    const auto given = [](std::int64_t row, std::int64_t /*column*/) {
      return row == 0 ? std::optional<std::int64_t>(0) : std::nullopt;  // no pass once all is empty
    };
    return RowRule{.reach = rows + 1, .nim_sum = true, .given = given, .regular_from = 1};
  };
  return context_.cache<RowCache>("pass nim rows", rule, context_.budget());
}

std::optional<Proved<BigInt>> PassNim::value(const Heaps& heaps) {
  const Heaps sorted = occupied(heaps);
  if (sorted.size() > 2) return std::nullopt;
  const Heaps pair = padded(sorted, 2);
  if (const auto known = value_of_two(pair[0], pair[1])) {
    return Proved<BigInt>{*known, {by_induction}};
  }
  const PeriodicRows* table = rows().covering(pair[0], pair[1]);
  if (table == nullptr) return std::nullopt;
  return Proved<BigInt>{table->entry(pair[0].small(), pair[1]), table->method(pair[1])};
}

std::optional<Proved<BigInt>> PassNim::completion(const Heaps& sorted) {
  const Heaps others(sorted.begin(), sorted.end() - 1);
  return others.size() <= 2 ? value(others) : context_.value(nim_.term(others), true);
}

std::optional<Proved<Outcome>> PassNim::outcome(const Heaps& heaps, bool misere) {
  const Heaps sorted = occupied(heaps);
  if (misere && sorted.size() > 3) return std::nullopt;
  if (misere && is_endgame(sorted)) {
    return Proved<Outcome>{lost_if(is_lost_misere_endgame(sorted)), {by_induction}};
  }
  if (sorted.empty()) return Proved<Outcome>{Outcome::P, {by_induction}};
  if (nim_sum(sorted) == 0) return Proved<Outcome>{Outcome::N, {"Bouton (1901), after the pass"}};
  // A value is at most the number of options.
  if (2 * sorted.back() > total_of(sorted) + 1) return Proved<Outcome>{Outcome::N, {by_induction}};
  const auto losing = completion(sorted);
  if (!losing) return std::nullopt;
  return Proved<Outcome>{lost_if(losing->value == sorted.back()), losing->method};
}

std::optional<PassNim::Lowerings> PassNim::winning_lowerings_of_three(const Heaps& sorted) {
  const BigInt& a = sorted[0];
  const BigInt& b = sorted[1];
  const BigInt& c = sorted[2];
  Lowerings found;
  const auto offer = [&](const BigInt& from, const BigInt& to) {
    if (to < from) found.push_back({from, to});
  };
  const auto for_a = value_of_two(b, c);
  const auto for_b = value_of_two(a, c);
  const auto for_c = value_of_two(a, b);
  if ((for_a || a == 0) && for_b && for_c) {
    offer(a, for_a.value_or(0));
    offer(b, *for_b);
    offer(c, *for_c);
    return found;
  }
  // G(a, b) = c is symmetric in the three heaps, so the corner up to (a, b) holds every answer.
  const PeriodicRows* table = rows().covering(a, b);
  if (table == nullptr) return std::nullopt;
  for (std::int64_t row = 0; row < a.small(); ++row) {
    if (table->entry(row, b) == c) offer(a, row);
  }
  for (const BigInt& column : table->columns_with(a.small(), c, b)) offer(b, column);
  offer(c, table->entry(a.small(), b));
  return found;
}

std::optional<PassNim::Lowerings> PassNim::winning_lowerings(const Heaps& sorted) {
  if (sorted.size() <= 3) return winning_lowerings_of_three(padded(sorted, 3));
  const auto losing = completion(sorted);
  if (!losing) return std::nullopt;
  Lowerings found;
  if (losing->value < sorted.back()) found.push_back({sorted.back(), losing->value});
  // Any other winning move gives the smaller heaps the value of the largest.
  Heaps others(sorted.begin(), sorted.end() - 1);
  if (sorted.back() > total_of(others)) return found;
  for (BigInt& heap : others) {
    const BigInt size = heap;
    for (heap = 0; heap < size; ++heap) {
      context_.budget().step(others.size());
      const auto reached = context_.value(nim_.term(others), true);
      if (!reached) return std::nullopt;
      if (reached->value == sorted.back()) found.push_back({size, heap});
    }
  }
  return found;
}

void PassNim::add_each(const Heaps& heaps, const Lowerings& lowerings, MoveList& moves) const {
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
    std::set<BigInt> sizes;
    for (const Lowering& lowering : lowerings) {
      if (lowering.from == heaps[heap]) sizes.insert(lowering.to);
    }
    for (const BigInt& size : sizes) moves.add(nim_, {size}, heap);
  }
}

Coverage PassNim::moves_to_value(const Heaps& heaps, const BigInt& target, MoveList& moves) {
  Heaps sorted = occupied(heaps);
  if (target != 0 && sorted.size() > 2) return Coverage::none;
  // These are the winning moves of the position with `target` as one more heap, made elsewhere.
  sorted.push_back(target);
  const auto lowerings = winning_lowerings(occupied(sorted));
  if (!lowerings) return Coverage::none;
  add_each(heaps, *lowerings, moves);
  return Coverage::all;
}

Coverage PassNim::winning_moves(const Heaps& heaps, bool misere, MoveList& moves) {
  if (!misere) return moves_to_value(heaps, 0, moves);
  const Heaps sorted = occupied(heaps);
  auto lowerings = sorted.size() <= 3 ? winning_lowerings(sorted) : std::nullopt;
  if (!lowerings) return Coverage::none;
  std::erase_if(*lowerings, [&](const Lowering& lowering) {
    return is_endgame(lowered(sorted, lowering.from, lowering.to));
  });
  for (const BigInt& heap : sorted) {
    for (int size = 0; size <= 2 && size < heap; ++size) {
      if (is_lost_misere_endgame(lowered(sorted, heap, size))) lowerings->push_back({heap, size});
    }
  }
  add_each(heaps, *lowerings, moves);
  return Coverage::all;
}

std::optional<Periodicity> PassNim::period(const Heaps& fixed, std::uint64_t limit) {
  const Heaps sorted = occupied(fixed);
  if (sorted.size() > 1) return std::nullopt;
  return rows().periodicity(total_of(sorted), limit);
}

void PassNim::explain(const Heaps& heaps, bool misere, Working& working) {
  const Heaps sorted = occupied(heaps);
  auto& say = working.sentences;
  if (sorted.empty() || (misere && sorted.size() > 3)) return;
  if (misere) {
    say.emplace_back(
        "With a pass and at most three heaps, misère play has the normal outcome unless no heap "
        "exceeds 2. There the losing positions are 2, 1 1 and 1 2 2.");
    if (is_endgame(sorted)) return;
  }
  if (sorted.size() == 1) {
    say.emplace_back(
        "With a pass in hand, heaps 2k - 1 and 2k trade values, so no single heap is worth 0.");
  } else if (sorted.size() == 2) {
    say.push_back(fmt::format(
        "With a pass in hand, two heaps lose only when they are 2k - 1 and 2k: {} goes with {}.",
        brief(sorted[0]), brief(value_of_one(sorted[0]))));
  } else {
    say.emplace_back(
        "With a pass in hand, a position is lost exactly when its largest heap equals the value "
        "of the other heaps with the pass, which is at most their total plus 1.");
    if (const auto losing = value({sorted.begin(), sorted.end() - 1})) {
      say.push_back(fmt::format("Heaps {} and {} are worth {}, and the largest heap is {}.",
                                brief(sorted[0]), brief(sorted[1]), brief(losing->value),
                                brief(sorted[2])));
    }
  }
  if (nim_sum(sorted) == 0) {
    say.emplace_back("The Nim-sum is 0, so passing leaves the opponent a lost game of Nim.");
  }
}

}  // namespace bouton
