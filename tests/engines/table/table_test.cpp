// The table engine against its plain twin, on seeded random cones.
#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <string>

#include "engines/table/lines.h"
#include "engines/table/sweep.h"
#include "engines/table/values.h"

namespace bouton {
namespace {

using Values = std::vector<std::int64_t>;

struct Problem {
  std::vector<Cone> cones;
  State sides;
  Play play;

  ConeGame game() const {
    std::vector<std::size_t> order(sides.size());
    std::iota(order.begin(), order.end(), 0);
    return {cones, sides, order, play};
  }
};

// Every vector of the cones that fits the box.
std::set<State> moves_of(const Problem& problem) {
  std::set<State> moves;
  for (const Cone& cone : problem.cones) {
    std::set<State> members;
    for (std::vector<State> open{cone.offset}; !open.empty();) {
      const State move = open.back();
      open.pop_back();
      if (!std::equal(move.begin(), move.end(), problem.sides.begin(), std::less<>())) continue;
      if (!members.insert(move).second) continue;
      for (State next : cone.generators) {
        std::transform(next.begin(), next.end(), move.begin(), next.begin(), std::plus<>());
        open.push_back(next);
      }
    }
    moves.merge(members);
  }
  return moves;
}

struct PlainMove {
  std::int64_t distance;  // in cells
  std::uint64_t packed;
};

// Coordinates side by side in one word, each below a spare bit, so that one subtraction compares
// them all. Tests are built without optimisation, and this is their inner loop.
std::uint64_t pack(View vector, View sides, bool spare) {
  std::uint64_t packed = 0;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    packed = (packed << 1 | spare) << std::bit_width<std::uint64_t>(sides[axis]) | vector[axis];
  }
  return packed;
}

// The plain twin: a mex over the listed options of each cell. In misère play these are the misère
// Grundy values, whose zeros are the P-positions.
Values plain_values(const Problem& problem) {
  const State strides = row_major_strides(problem.sides);
  std::vector<PlainMove> moves;
  for (const State& move : moves_of(problem))
    moves.push_back({dot(move, strides), pack(move, problem.sides, false)});
  State cell(problem.sides.size());
  const std::uint64_t spares = pack(cell, problem.sides, true);
  Values values;
  for (int round = problem.play.pass ? 2 : 1; round > 0; --round) {
    const Values without_pass = std::exchange(values, Values(strides[0] * problem.sides[0]));
    Values seen_at(moves.size() + 3, -1);
    std::int64_t* const seen = seen_at.data();
    std::int64_t* const value = values.data();
    std::int64_t index = 0;
    do {
      const std::uint64_t here = pack(cell, problem.sides, true);
      bool terminal = true;
      for (const PlainMove *move = moves.data(), *end = move + moves.size(); move < end; ++move) {
        if (((here - move->packed) & spares) != spares) continue;
        seen[value[index - move->distance]] = index;
        terminal = false;
      }
      if (terminal && problem.play.misere) seen[0] = index;
      if (!terminal && !without_pass.empty()) seen[without_pass[index]] = index;
      while (seen[value[index]] == index) ++value[index];
      ++index;
    } while (next_cell(cell, problem.sides));
  }
  return values;
}

Values read(const Cells& cells) {
  Values values(cells.size());
  cells.read(0, values);
  return values;
}

// 0 for P and 1 for N. With `resume`, each slab is solved by a new sweep, from the saved state.
Values swept_outcomes(const ConeGame& game, Budget& budget, bool resume = false) {
  const State strides = row_major_strides(game.sides);
  Values outcomes(strides[0] * game.sides[0], 1);
  std::optional<Sweep> sweep(std::in_place, game, 0, budget);
  while (!sweep->finished()) {
    sweep->advance_some([&](std::int64_t /*value*/, const Word* cells, std::uint64_t count) {
      State cell(game.sides.size(), sweep->slab());
      sweep->layout().for_each_cell(cells, cell, [&] {
        outcomes[dot(cell, strides)] = 0;
        --count;
        return true;
      });
      EXPECT_EQ(count, 0U);
    });
    if (!resume) continue;
    Snapshot snapshot;
    sweep->save(snapshot);
    std::string saved;
    for (const std::string_view part : snapshot.parts()) saved += part;
    std::string_view state = saved;
    sweep.emplace(game, 0, budget).restore(state);
  }
  return outcomes;
}

Values as_outcomes(Values values) {
  for (std::int64_t& value : values) value = value == 0 ? 0 : 1;
  return values;
}

Problem random_problem(std::mt19937_64& random, const State& largest, int most_generators) {
  const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random() % end); };
  Problem problem{.play = {.misere = below(3) == 0, .pass = below(3) == 0}};
  for (const std::int64_t side : largest) problem.sides.push_back(side - below(side / 2 + 1));
  const auto vector = [&] {
    State entries(largest.size());
    for (std::int64_t touched = 1 + below(2) * below(3); touched > 0; --touched) {
      entries[below(std::ssize(largest))] = below(2) == 0 ? 1 : 1 + below(below(9) == 0 ? 70 : 4);
    }
    return entries;
  };
  for (std::int64_t cones = 1 + below(5); cones > 0; --cones) {
    Cone& cone = problem.cones.emplace_back(Cone{vector(), {}});
    for (std::int64_t count = below(most_generators + 1); count > 0; --count) {
      cone.generators.push_back(below(3) == 0 ? cone.offset : vector());
    }
  }
  return problem;
}

void expect_engines_agree(const Problem& problem) {
  Budget budget;
  const ConeGame game = problem.game();
  const Values expected = plain_values(problem);
  ASSERT_EQ(swept_outcomes(game, budget, game.sides[0] % 4 == 0), as_outcomes(expected));
  if (problem.play.misere) return;
  ASSERT_EQ(read(values_by_layers(game, budget)), expected);
  if (cost_by_lines(game)) {
    ASSERT_EQ(read(values_by_lines(game, budget)), expected);
  }
}

void expect_random_problems_agree(int rounds, std::uint64_t seed) {
  // Between them these give blocks of one to several axes, below one to several outer axes.
  const std::vector<State> shapes = {{300},
                                     {20, 20},
                                     {40, 3},
                                     {4, 330},
                                     {9, 9, 9},
                                     {3, 20, 300},
                                     {4, 4, 4, 4, 4},
                                     {3, 4, 3, 900},
                                     {3, 3, 12, 12, 12},
                                     {2, 2, 3, 2, 2, 3, 2, 2, 3, 2, 2, 3, 2}};
  std::mt19937_64 random(seed);
  for (int round = 0; round < rounds; ++round) {
    for (const State& shape : shapes) {
      SCOPED_TRACE(testing::Message()
                   << "round " << round << ", " << testing::PrintToString(shape));
      expect_engines_agree(random_problem(random, shape, 1 + round % 3));
    }
  }
}

TEST(TableEngine, AgreesWithThePlainTwinOnRandomCones) { expect_random_problems_agree(30, 1); }

// Splitting treats the axes differently, so these cones have offsets that need none.
Problem symmetric_problem(std::mt19937_64& random, std::int64_t side) {
  Problem problem = random_problem(random, {side, side}, 1);
  problem.sides[1] = problem.sides[0];
  problem.play.misere = false;
  for (Cone cone : std::exchange(problem.cones, {})) {
    for (const State& generator : cone.generators) {
      for (const std::size_t axis : {0, 1}) cone.offset[axis] += generator[axis];
    }
    problem.cones.push_back(cone);
    std::swap(cone.offset[0], cone.offset[1]);
    for (State& generator : cone.generators) std::swap(generator[0], generator[1]);
    problem.cones.push_back(cone);
  }
  return problem;
}

TEST(TableEngine, MirrorsSymmetricGames) {
  std::mt19937_64 random(6);
  Budget budget;
  for (int round = 0; round < 40; ++round) {
    const ConeGame game = symmetric_problem(random, 300).game();
    ASSERT_TRUE(read(values_by_lines(game, budget)) == read(values_by_layers(game, budget)))
        << round;
  }
}

TEST(SlowTableEngine, AgreesWithThePlainTwinOnManyMore) { expect_random_problems_agree(600, 2); }

TEST(TableEngine, EveryInstructionSetAgrees) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    expect_random_problems_agree(3, 3);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(TableEngine, ListsExactlyTheOptionsOfACell) {
  std::mt19937_64 random(4);
  Budget budget;
  for (int round = 0; round < 300; ++round) {
    const Problem problem = random_problem(random, {9, 9, 9}, 3);
    const ConeGame game = problem.game();
    State corner = problem.sides;
    for (std::int64_t& entry : corner) --entry;
    std::set<State> moves;
    for (std::int64_t slab = 0; slab <= corner[0]; ++slab) {
      game.for_each_option(corner, slab, budget, [&](View option) {
        EXPECT_EQ(option[0], slab);
        moves.insert({corner[0] - option[0], corner[1] - option[1], corner[2] - option[2]});
      });
    }
    ASSERT_EQ(moves, moves_of(problem));
  }
}

// A digest of the cells of each value, which is the same in whatever order the axes are taken.
Values swept_digest(const ConeGame& game, std::int64_t last_value, unsigned threads) {
  Budget budget;
  budget.start({.threads = threads});
  const State weights = game.cell_of(row_major_strides(game.heaps_of(game.sides)));
  Values digest(last_value + 1);
  for (Sweep sweep(game, last_value, budget); !sweep.finished();) {
    sweep.advance_some([&](std::int64_t value, const Word* cells, std::uint64_t count) {
      State cell(game.sides.size(), sweep.slab());
      digest[value] += static_cast<std::int64_t>(count);
      sweep.layout().for_each_cell(cells, cell, [&] {
        const std::int64_t index = dot(cell, weights);
        digest[value] += index * index % 1'000'003;
        return true;
      });
    });
  }
  return digest;
}

// Slabs of several pieces, and wavefronts, are too large for the twin. With the axes reversed the
// slabs are small and the plan is another.
void expect_reversed_boxes_agree(int rounds, std::uint64_t seed) {
  const std::vector<State> shapes = {
      {4, 60, 50, 150}, {4, 1200, 600}, {4, 12, 14, 40, 150}, {3, 4, 3, 14, 40, 150}};
  std::mt19937_64 random(seed);
  for (int round = 0; round < rounds; ++round) {
    Problem problem = random_problem(random, shapes[round % shapes.size()], 3);
    const std::size_t heaps = problem.sides.size();
    // Moves on the last heap keep the P-positions few, and the test short.
    State last(heaps);
    last.back() = 1;
    if (round % 5 != 0) problem.cones.push_back({last, {last}});
    const std::int64_t last_value = problem.play.misere || round % 3 != 0 ? 0 : 2;
    std::vector<std::size_t> order(heaps);
    std::iota(order.rbegin(), order.rend(), 0);
    ASSERT_EQ(swept_digest(problem.game(), last_value, 4),
              swept_digest({problem.cones, problem.sides, order, problem.play}, last_value, 1))
        << round;
  }
}

TEST(TableEngine, PiecesAndWavefrontsAgreeWithReversedAxes) { expect_reversed_boxes_agree(20, 7); }

TEST(SlowTableEngine, ManyMoreAgreeWithReversedAxes) { expect_reversed_boxes_agree(200, 8); }

// Each run saves its first wave or slab, and is then cut short unless it is allowed enough steps.
Values values_in_stages(const ConeGame& game, Cells (*solve)(const ConeGame&, Budget&, Keeper*),
                        int& stages) {
  const std::string path = testing::TempDir() + "bouton-stages-" + std::to_string(getpid());
  for (std::uint64_t steps = 20'000;; steps += steps / 2, ++stages) {
    Budget budget;
    budget.checkpoint = path;
    budget.start({.seconds = 1e-9});
    Keeper keeper(budget, "a test", game.cones, 0);
    budget.start({.threads = 1U + stages % 2});
    const Allowance allowance(budget, steps);
    try {
      Values values = read(solve(game, budget, &keeper));
      std::remove(path.c_str());
      return values;
    } catch (const OutOfSteps&) {
      continue;
    }
  }
}

TEST(TableEngine, ResumesWholeTables) {
  std::mt19937_64 random(9);
  Budget budget;
  int stages = 0;
  for (int round = 0; round < 9; ++round) {
    Problem problem = round == 8       ? symmetric_problem(random, 2100)
                      : round % 2 == 0 ? symmetric_problem(random, 300)
                                       : random_problem(random, {5, 200, 60}, 1);
    problem.play = {.pass = round % 3 == 0};
    const ConeGame game = problem.game();
    const Values expected = read(values_by_lines(game, budget));
    EXPECT_TRUE(values_in_stages(game, values_by_lines, stages) == expected) << round;
    if (round == 8) continue;
    EXPECT_TRUE(values_in_stages(game, values_by_layers, stages) == expected) << round;
  }
  EXPECT_GT(stages, 20);
}

// Boxes large enough to be shared out are too large for the twin, so the engines check each other.
TEST(SlowTableEngine, ThreadsGiveTheSameCells) {
  std::mt19937_64 random(5);
  Budget one;
  Budget many;
  one.start({.threads = 1});
  many.start({.threads = 4});
  for (int round = 0; round < 4; ++round) {
    const ConeGame slabs = random_problem(random, {4, 120, 120, 1000}, 2).game();
    EXPECT_TRUE(swept_outcomes(slabs, one) == swept_outcomes(slabs, many));
  }
  for (int round = 0; round < 16; ++round) {
    Problem problem =
        round % 2 == 0 ? random_problem(random, {600, 2100}, 1) : symmetric_problem(random, 2100);
    problem.play.misere = false;
    const Values values = read(values_by_lines(problem.game(), many));
    EXPECT_TRUE(values == read(values_by_lines(problem.game(), one)));
    EXPECT_TRUE(as_outcomes(values) == swept_outcomes(problem.game(), one));
  }
}

TEST(TableEngine, SumsWythoffsValuesAsAScanDoes) {
  const Problem wythoff{{{{1, 0}, {{1, 0}}}, {{0, 1}, {{0, 1}}}, {{1, 1}, {{1, 1}}}}, {2000, 2000}};
  Budget budget;
  const Values values = read(grundy_values(wythoff.game(), budget));
  EXPECT_EQ(std::accumulate(values.begin(), values.end(), std::int64_t{0}), 4997683660);
}

TEST(Cells, WidenWithoutLosingAnything) {
  Budget budget;
  Cells cells(5, 1, budget);
  const Values values = {-2, 127, 128, -40000, INT64_MAX};
  const std::vector<unsigned> widths = {1, 1, 2, 4, 8};
  for (std::size_t i = 0; i < values.size(); ++i) {
    cells.set(i, values[i]);
    EXPECT_EQ(cells.width(), widths[i]);
  }
  EXPECT_EQ(read(cells), values);
  EXPECT_EQ(cells.bounds(), std::pair(std::int64_t{-40000}, INT64_MAX));
}

}  // namespace
}  // namespace bouton
