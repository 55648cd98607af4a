// The theorems of the multi-heap games against tables built from their plain rules, and their moves
// on heaps far beyond any table.
#include <algorithm>
#include <set>

#include "core/text.h"
#include "planner/moves.h"
#include "rulesets/shared/multi_heap_game.h"
#include "support/support.h"
#include "tools/cube.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

// What theorems are expected to settle at every position.
enum Claims : unsigned { nothing = 0, outcomes = 1, misere = 2, values = 4, everything = 7 };

struct Case {
  std::string spelling;
  std::size_t heaps;
  std::int64_t bound;
  unsigned claims;
};

// Normal and misère values of a cube, by the mex rule over listed moves.
class Reference final : Sink {
 public:
  Reference(const Ruleset& rules, const Cube& cube, Budget& budget) : rules_(rules), cube_(cube) {
    cube.for_each(budget, [&](std::uint64_t /*cell*/, const State& point) {
      list(point);
      normal.push_back(mex(normal));
      misere.push_back(options_.empty() ? 1 : mex(misere));
    });
  }

  std::set<Heaps> options_worth(const State& point, const std::vector<int>& table, int value) {
    list(point);
    std::set<Heaps> found;
    for (const std::uint64_t cell : options_) {
      if (table[cell] == value) found.insert(to_heaps(cube_.point(cell)));
    }
    return found;
  }

  std::vector<int> normal;
  std::vector<int> misere;

 private:
  void list(const State& point) {
    options_.clear();
    rules_.moves(point, *this);
  }
  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    std::int64_t cell = 0;
    for (const std::int64_t heap : pieces[0].state) cell = cell * (cube_.bound() + 1) + heap;
    options_.push_back(static_cast<std::uint64_t>(cell));
    return true;
  }
  int mex(const std::vector<int>& table) const {
    std::vector<bool> seen(cube_.heaps() * static_cast<std::size_t>(cube_.bound()) + 3);
    for (const std::uint64_t cell : options_) seen[static_cast<std::size_t>(table[cell])] = true;
    return static_cast<int>(std::find(seen.begin(), seen.end(), false) - seen.begin());
  }

  const Ruleset& rules_;
  Cube cube_;
  std::vector<std::uint64_t> options_;
};

void expect_moves(const std::set<Heaps>& truth, const MoveList& moves, Coverage coverage) {
  std::set<Heaps> found;
  for (const Option& option : moves.options()) found.insert(option.leaves[0].heaps);
  EXPECT_EQ(found.size(), moves.options().size());
  EXPECT_TRUE(std::includes(truth.begin(), truth.end(), found.begin(), found.end()));
  EXPECT_TRUE(coverage != Coverage::all || found == truth);
}

void check_answers(const Case& one, const Term& term, int value, int misere_value,
                   Planner& planner) {
  for (const bool misere_play : {false, true}) {
    if ((one.claims & (misere_play ? misere : outcomes)) == 0) continue;
    const auto outcome = planner.outcome(term, {.misere = misere_play});
    ASSERT_EQ(outcome->value == Outcome::P, (misere_play ? misere_value : value) == 0)
        << to_string(term) << (misere_play ? " --misere" : "");
    ASSERT_TRUE(outcome->method.kind == MethodKind::theorem ||
                (misere_play && count_above_one(term.heaps) == 0))
        << to_string(term);
  }
  if ((one.claims & values) == 0) return;
  const auto known = term.rules->value(term.heaps, planner);
  ASSERT_TRUE(known && known->method.kind == MethodKind::theorem) << to_string(term);
  ASSERT_EQ(known->value.small(), value) << to_string(term);
}

// Whatever else the ruleset is willing to say must be true too.
void check_in_depth(const Case& one, const Term& term, std::uint64_t cell, Reference& truth,
                    Planner& planner) {
  SCOPED_TRACE(to_string(term));
  const Ruleset& rules = *term.rules;
  const State point = *to_state(term.heaps);
  const int value = truth.normal[cell];
  const auto known = rules.value(term.heaps, planner);
  EXPECT_TRUE(!known || known->value == value);
  if (const std::optional<bool> fickle = rules.fickle(term.heaps, planner)) {
    EXPECT_EQ(truth.misere[cell], *fickle ? 1 - value : value);
  }
  for (const bool misere_play : {false, true}) {
    const std::vector<int>& table = misere_play ? truth.misere : truth.normal;
    const auto outcome = rules.outcome(term.heaps, {.misere = misere_play}, planner);
    EXPECT_TRUE(!outcome || (outcome->value == Outcome::P) == (table[cell] == 0));
    MoveList moves(SIZE_MAX);
    const Coverage coverage =
        rules.winning_moves(term.heaps, {.misere = misere_play}, moves, planner);
    expect_moves(truth.options_worth(point, table, 0), moves, coverage);
  }
  for (int target = 1; target <= value + 2 && (one.claims & values) != 0; ++target) {
    MoveList moves(SIZE_MAX);
    const Coverage coverage = rules.moves_to_value(term.heaps, false, target, moves, planner);
    expect_moves(truth.options_worth(point, truth.normal, target), moves, coverage);
    EXPECT_TRUE(target >= value || !moves.options().empty()) << "to value " << target;
  }
}

void check(const std::vector<Case>& cases, std::uint64_t deep_checks = 25) {
  constexpr std::uint64_t most_checked = 2000;
  std::mt19937_64 random(1);
  for (const Case& one : cases) {
    Planner planner;
    const RulesetPtr rules = planner.ruleset(one.spelling);
    const Cube cube(one.heaps, one.bound);
    Reference truth(*rules, cube, planner.budget());
    cube.for_each(planner.budget(), [&](std::uint64_t cell, const State& point) {
      if (testing::Test::HasFailure()) return;
      const Term term = rules->term(to_heaps(point));
      if (random() % cube.cells() < most_checked)
        check_answers(one, term, truth.normal[cell], truth.misere[cell], planner);
      if (random() % cube.cells() < deep_checks) check_in_depth(one, term, cell, truth, planner);
    });
  }
}

const std::vector<Case> circles = {
    {"circular:1", 3, 5, everything},
    {"circular:3", 4, 5, everything},
    {"circular:9", 3, 4, everything},
    {"circular:2", 4, 7, outcomes | misere},
    {"circular:2", 5, 5, outcomes | misere},
    {"circular:3", 5, 5, outcomes | misere},
    {"circular:3", 6, 3, outcomes | misere},
    {"circular:4", 6, 3, outcomes},
    {"circular:3", 7, 2, outcomes},
    {"circular:4", 7, 2, outcomes | misere},
    {"circular:3", 8, 2, outcomes},
    {"circular:6", 8, 2, outcomes},
    {"circular:2", 6, 2, nothing},
    {"circular:3", 10, 1, nothing},
    {"extended-circular:2:2", 5, 3, outcomes | misere},
    {"extended-circular:2:2", 6, 3, everything},
    {"extended-circular:1,2:2", 5, 3, outcomes | misere},
    {"extended-circular:1,2:2", 6, 3, outcomes},
    {"extended-circular:1,2:3", 6, 3, outcomes | misere},
    {"extended-circular:1,3:2", 6, 3, outcomes},
    {"extended-circular:1,3:4", 6, 3, outcomes},
    {"extended-circular:2,3:3", 6, 3, outcomes},
    {"extended-circular:2,3:5", 6, 2, outcomes},
    {"extended-circular:1,2:4", 7, 2, outcomes},
    {"extended-circular:2,3:4", 7, 2, outcomes},
    {"extended-circular:1,2:5", 7, 2, outcomes | misere},
    {"extended-circular:1,2,3:5", 7, 2, outcomes | misere},
    {"extended-circular:1,3:2", 8, 2, outcomes},
    {"extended-circular:1,3:4", 8, 2, outcomes | misere},
    {"extended-circular:1,3,4:6", 8, 2, outcomes | misere},
    {"extended-circular:3,4:6", 8, 1, outcomes},
    {"extended-circular:1,2,3:6", 8, 2, outcomes | misere},
};

const std::vector<Case> set_games = {
    {"path:2", 3, 9, outcomes | misere},
    {"path:2", 4, 6, outcomes},
    {"path:3", 5, 4, outcomes},
    {"path:3", 6, 3, outcomes},
    {"path:4", 8, 2, outcomes},
    {"path:2", 5, 3, nothing},
    {"setnim:1-2,3-4-5,6", 7, 2, everything},
    {"setnim:1-2,2-3,1-3,4-5", 5, 4, everything},
    {"setnim:1-4,1-5,2-4,2-5,3-4,3-5", 5, 3, outcomes},
    {"setnim:1-2-3,2-3-4,3-4-5,4-5-6,1-6", 6, 3, outcomes},
    {"setnim:2-4,1-4-5,1-3-5", 5, 3, outcomes},
    {"setnim:1-2,2-3,4-5,5-6", 6, 2, nothing},
    {"auxiliary", 1, 5, everything},
    {"auxiliary", 3, 17, outcomes | misere},
    {"auxiliary", 4, 7, outcomes | misere},
};

const std::vector<Case> choice_games = {
    {"moore:1", 3, 7, everything},        {"moore:2", 3, 15, everything},
    {"moore:3", 4, 6, everything},        {"moore:2", 4, 7, outcomes | misere},
    {"moore:3", 6, 3, outcomes | misere}, {"exact:2", 3, 12, everything},
    {"exact:2", 4, 9, everything},        {"exact:3", 5, 4, everything},
    {"exact:3", 6, 4, everything},        {"exact:2", 5, 3, nothing},
    {"slow-moore:1", 3, 5, everything},   {"slow-moore:2", 3, 15, everything},
    {"slow-moore:3", 4, 7, outcomes},     {"slow-moore:2", 5, 5, outcomes},
    {"slow-moore:3", 6, 4, outcomes},     {"slow-moore:5", 7, 3, outcomes},
    {"slow-moore:6", 7, 2, outcomes},     {"slow-moore:2", 7, 2, nothing},
    {"slow-exact:1", 2, 5, everything},   {"slow-exact:3", 3, 5, everything},
    {"slow-exact:2", 3, 20, everything},  {"slow-exact:2", 4, 10, everything},
    {"slow-exact:3", 4, 10, outcomes},    {"slow-exact:4", 5, 6, outcomes},
};

const std::vector<Case> hypergraphs = {
    {"hypergraph:1-2,2-3,3-4", 4, 5, everything},
    {"hypergraph:1-2,3-4", 5, 3, everything},
    {"hypergraph:1,2,3,1-2,1-3,2-3", 3, 6, everything},
    {"hypergraph:1,2,1-2-3,3-4", 4, 4, nothing},
    {"hypergraph:1-2-3,1-4-5,2-4-6,3-5-6", 6, 2, everything},
    {"hypergraph:1-2,2-3,3-4,1-4", 4, 7, outcomes | values},
    {"hypergraph:1-2,2-3,3-4,4-5,1-5", 5, 4, outcomes | values},
    {"hypergraph:1-2,1-3,2-3,2-4,3-4,1-5", 5, 4, outcomes | values},
    {"hypergraph:1-2,1-3,2-3,1-4,3-4,1-5,2-5", 5, 4, outcomes | values},
    {"hypergraph:1-2,1-3,2-3,1-4,2-5,3-6", 6, 3, outcomes | values},
    {hypergraph_spelling([] {
       SetFamily edges = subsets(6, 2, 2);
       for (const HeapSet& edge : subsets(6, 4, 4)) edges.push_back(edge);
       return edges;
     }()),
     6, 2, outcomes | values},
};

TEST(MultiHeapTheorems, Circles) { check(circles); }
TEST(MultiHeapTheorems, SetGames) { check(set_games); }
TEST(MultiHeapTheorems, ChoiceGames) { check(choice_games); }
TEST(MultiHeapTheorems, Hypergraphs) { check(hypergraphs); }

// Puts the theorems to one position of each symmetry class in a cube that the cones have solved.
void check_against_cones(const Case& one, const Cube& cube, bool misere_play, Quantity quantity) {
  Planner planner;
  const RulesetPtr rules = planner.ruleset(one.spelling);
  Family family = cube.family(*rules);
  family.misere = misere_play;
  const Table table = cone_source(family, {Demand::Form::table, quantity}, planner)->table();
  State canonical;
  cube.for_each(planner.budget(), [&](std::uint64_t cell, const State& point) {
    canonical = point;
    rules->canonicalize(canonical);
    if (canonical != point || testing::Test::HasFailure()) return;
    const Term term = rules->term(to_heaps(point));
    const std::int64_t answer =
        quantity == Quantity::grundy ? planner.value(term, false)->value.small()
        : planner.outcome(term, {.misere = misere_play})->value == Outcome::N ? 1
                                                                              : 0;
    ASSERT_EQ(answer, table.cells[cell]) << to_string(term) << (misere_play ? " --misere" : "");
  });
}

TEST(SlowMultiHeapTheorems, LargeCubes) {
  for (const auto* cases : {&circles, &set_games, &choice_games, &hypergraphs}) {
    for (const Case& one : *cases) {
      if (one.claims == nothing) continue;
      // Symmetry leaves few cells to ask about, but a game given by its sets declares none.
      const bool symmetric = !one.spelling.starts_with("setnim") && cases != &hypergraphs;
      std::int64_t bound = one.bound;
      while (bound < 150 && pow(BigInt(bound + 2), one.heaps) <= (symmetric ? 2'000'000 : 50'000))
        ++bound;
      const Cube cube(one.heaps, bound);
      check_against_cones(one, cube, false,
                          (one.claims & values) != 0 ? Quantity::grundy : Quantity::outcome);
      if ((one.claims & misere) != 0) check_against_cones(one, cube, true, Quantity::outcome);
    }
  }
}

SetFamily random_family(std::size_t n, std::mt19937_64& random) {
  SetFamily sets(2 + random() % 5);
  const std::uint64_t rarity = 2 + random() % 2;
  for (HeapSet& set : sets) {
    set = first_places(n);
    const std::size_t sure = random() % n;
    std::erase_if(set, [&](std::size_t place) { return place != sure && random() % rarity != 0; });
  }
  return sets;
}

TEST(MultiHeapTheorems, RandomFamilies) {
  std::mt19937_64 random(2);
  std::vector<Case> cases;
  for (std::size_t i = 0; i < 120; ++i) {
    const std::size_t n = 4 + i % 3;
    const SetFamily sets = random_family(n, random);
    cases.push_back({i % 2 == 0 ? setnim_spelling(sets) : hypergraph_spelling(sets), n,
                     n == 4 ? 3 : 2, nothing});
  }
  check(cases, 15);
}

TEST(MultiHeapTheorems, AuxiliaryValues) {
  Planner planner;
  const RulesetPtr rules = planner.ruleset("auxiliary");
  const Cube cube(3, 36);
  const Table table =
      tabulate(cube.family(*planner.ruleset("setnim:1-2,1-3")), Quantity::grundy, planner);
  ASSERT_EQ(table.method.kind, MethodKind::table);
  cube.for_each(planner.budget(), [&](std::uint64_t cell, const State& point) {
    const auto value = rules->value(to_heaps(point), planner);
    ASSERT_TRUE(value || point[0] < std::min(point[1], point[2]));
    ASSERT_TRUE(!value || value->value == table.cells[cell]) << join(View(point), " ");
  });
}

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
      for (int trial = 0; trial < 10 && one.claims != nothing && !HasFailure(); ++trial) {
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
