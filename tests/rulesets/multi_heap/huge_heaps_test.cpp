// Moves of the multi-heap games on heaps far beyond any table: each must be legal, and reach what
// the theorems say it does.
#include <algorithm>

#include "planner/moves.h"
#include "rulesets/multi_heap/cases.h"
#include "rulesets/shared/multi_heap_game.h"
#include "support/support.h"

namespace bouton {
namespace {

using namespace multi_heap_cases;

// Heaps near 2^60, often related, so that degenerate cases turn up.
Heaps huge_heaps(std::size_t n, std::mt19937_64& random) {
  Heaps heaps;
  const BigInt base = random() >> 4;
  const std::uint64_t spread = random() % 2 == 0 ? 4 : 4 + random() % 60;
  for (std::size_t i = 0; i < n; ++i)
    heaps.push_back((random() % 8 == 0 ? 1 : base) + (random() >> spread));
  return heaps;
}

bool is_move(const Term& from, const Heaps& to) {
  const auto& game = dynamic_cast<const MultiHeapGame&>(*from.rules);
  HeapSet lowered;
  for (std::size_t i = 0; i < to.size(); ++i) {
    const BigInt taken = from.heaps[i] - to[i];
    if (to[i] < 0 || taken < 0 || (game.take() == Take::one_from_each && taken > 1)) return false;
    if (taken > 0) lowered.push_back(i);
  }
  const SetFamily sets = game.sets(to.size());
  return !lowered.empty() && std::any_of(sets.begin(), sets.end(), [&](const HeapSet& set) {
    return game.take() == Take::any_in_all ? contains(set, lowered) : set == lowered;
  });
}

// Both sides play on for a while, the loser by taking single tokens, which keeps play close to the
// P-positions.
void play_out(Term term, Play play, Planner& planner, std::mt19937_64& random) {
  const auto& game = dynamic_cast<const MultiHeapGame&>(*term.rules);
  const SetFamily sets = game.sets(term.heaps.size());
  for (int turn = 0; turn < 4; ++turn) {
    SCOPED_TRACE(to_string(term));
    const auto outcome = planner.outcome(term, play);
    if (is_over(term)) return;
    if (outcome->value == Outcome::N) {
      MoveList moves(2);
      planner.winning_moves(term, play, moves);
      ASSERT_FALSE(moves.options().empty());
      const Term next = moves.options().back().leaves[0];
      ASSERT_TRUE(is_move(term, next.heaps));
      ASSERT_EQ(planner.outcome(next, play)->value, Outcome::P);
      term = next;
    }
    Heaps reply = term.heaps;
    for (const std::size_t place : sets[random() % sets.size()])
      reply[place] -= reply[place] > 0 ? 1 : 0;
    if (!is_move(term, reply) || count_above_one(reply) < 2) return;
    term.heaps = reply;
    ASSERT_EQ(planner.outcome(term, play)->value, Outcome::N);
  }
}

void expect_move_to_lower_value(const Term& term, Planner& planner, std::mt19937_64& random) {
  const BigInt value = planner.value(term, false)->value;
  if (value.is_zero()) return;
  const BigInt gap = BigInt(random() >> (random() % 64)) % value;
  const BigInt target = random() % 2 == 0 ? gap : value - 1 - gap;
  SCOPED_TRACE(to_string(term) + " to " + target.str());
  MoveList moves(1);
  term.rules->moves_to_value(term.heaps, false, target, moves, planner);
  ASSERT_FALSE(moves.options().empty());
  const Term& next = moves.options()[0].leaves[0];
  EXPECT_TRUE(is_move(term, next.heaps));
  EXPECT_EQ(planner.value(next, false)->value, target);
}

TEST(MultiHeapTheorems, MovesOnHugeHeaps) {
  std::mt19937_64 random(3);
  Planner planner;
  for (const auto* cases : {&circles, &set_games, &choice_games, &hypergraphs}) {
    for (const Case& one : *cases) {
      for (int trial = 0; trial < 5 && one.claims != nothing && !HasFailure(); ++trial) {
        const Term term = planner.ruleset(one.spelling)->term(huge_heaps(one.heaps, random));
        play_out(term, {}, planner, random);
        if ((one.claims & misere) != 0) play_out(term, {.misere = true}, planner, random);
        for (int i = 0; i < 5 && (one.claims & values) != 0; ++i)
          expect_move_to_lower_value(term, planner, random);
      }
    }
  }
}

TEST(MultiHeapTheorems, MovesToValuesInAuxiliaryNimOnTwoHeaps) {
  std::mt19937_64 random(4);
  Planner planner;
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    Heaps heaps = huge_heaps(3, random);
    heaps[0] = std::max(heaps[0], std::min(heaps[1], heaps[2]));
    expect_move_to_lower_value(planner.ruleset("auxiliary")->term(heaps), planner, random);
  }
}

TEST(MultiHeapTheorems, MovesInExactNimWithTooManyEdgesToTry) {
  std::mt19937_64 random(5);
  Planner planner;
  for (int trial = 0; trial < 100 && !HasFailure(); ++trial) {
    const Term term = planner.ruleset("exact:9")->term(huge_heaps(18, random));
    const BigInt value = planner.value(term, false)->value;
    if (value.is_zero()) continue;
    const BigInt target = BigInt(random() >> (random() % 64)) % value;
    MoveList moves(1);
    term.rules->moves_to_value(term.heaps, false, target, moves, planner);
    ASSERT_FALSE(moves.options().empty()) << to_string(term) << " to " << target.str();
    EXPECT_EQ(planner.value(moves.options()[0].leaves[0], false)->value, target);
  }
}

}  // namespace
}  // namespace bouton
