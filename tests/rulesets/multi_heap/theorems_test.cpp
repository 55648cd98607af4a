// The theorems of the multi-heap games against tables built from their plain rules.
#include <algorithm>
#include <bit>
#include <set>

#include "core/text.h"
#include "planner/moves.h"
#include "rulesets/multi_heap/cases.h"
#include "support/support.h"
#include "tools/cube.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

using namespace multi_heap_cases;

// Normal and misère values of a cube, all below 64, by the mex rule over listed moves.
class Reference final : Sink {
 public:
  Reference(const Ruleset& rules, const Cube& cube, Budget& budget)
      : heaps_(cube.heaps()), side_(cube.bound() + 1) {
    cube.for_each(budget, [&](std::uint64_t /*cell*/, const State& point) {
      seen_ = seen_in_misere_ = 0;
      rules.moves(point, *this);
      normal.push_back(std::countr_one(seen_));
      misere.push_back(seen_ == 0 ? 1 : std::countr_one(seen_in_misere_));
    });
  }

  std::set<Heaps> options_worth(const Term& term, const std::vector<int>& table, int value,
                                Budget& budget) const {
    std::set<Heaps> found;
    for_each_option(term, budget, [&](const Option& option) {
      const Heaps& to = option.leaves[0].heaps;
      if (table[cell_of(to_state(to)->data())] == value) found.insert(to);
      return true;
    });
    return found;
  }

  std::vector<int> normal;
  std::vector<int> misere;

 private:
  std::size_t cell_of(const std::int64_t* point) const {
    std::int64_t cell = 0;
    for (std::size_t i = 0; i < heaps_; ++i) cell = cell * side_ + point[i];
    return static_cast<std::size_t>(cell);
  }
  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    const std::size_t cell = cell_of(pieces[0].state.data());
    seen_ |= std::uint64_t{1} << normal[cell];
    seen_in_misere_ |= std::uint64_t{1} << misere[cell];
    return true;
  }

  std::size_t heaps_;
  std::int64_t side_;
  std::uint64_t seen_ = 0;
  std::uint64_t seen_in_misere_ = 0;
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
    expect_moves(truth.options_worth(term, table, 0, planner.budget()), moves, coverage);
  }
  for (int target = 1; target <= value + 2 && (one.claims & values) != 0; ++target) {
    MoveList moves(SIZE_MAX);
    const Coverage coverage = rules.moves_to_value(term.heaps, false, target, moves, planner);
    expect_moves(truth.options_worth(term, truth.normal, target, planner.budget()), moves,
                 coverage);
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
      while (bound < 150 && pow(BigInt(bound + 2), one.heaps) <= (symmetric ? 1'000'000 : 30'000))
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

TEST(MultiHeapTheorems, AuxiliaryValuesBesideOneToken) {
  Planner planner;
  const Family family = read_family("auxiliary 1 0..33 0..2000", planner.registry());
  const Table table = cone_source(family, {}, planner)->table();
  for (std::uint64_t cell = 0; cell < table.box.cells; ++cell) {
    const Term term = position_at(family, table.box.steps_of(cell))[0].terms[0];
    const auto value = term.rules->value(term.heaps, planner);
    ASSERT_TRUE(value || !term.heaps[1].odd() || term.heaps[2] < 1919);
    ASSERT_TRUE(!value || value->value == table.cells[cell]) << to_string(term);
  }
}

}  // namespace
}  // namespace bouton
