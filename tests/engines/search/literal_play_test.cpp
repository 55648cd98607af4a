// Search, the affine theory and the Geography encodings, against play on whole positions that uses
// no values, no symmetry and no splitting.
#include <map>
#include <set>

#include "core/text.h"
#include "engines/search/search.h"
#include "planner/moves.h"
#include "support/support.h"

namespace bouton::test {
namespace {

class LiteralPlay : public testing::Test {
 protected:
  bool wins(const Position& from, bool misere = false) {
    const auto key = std::pair(to_string(from), misere);
    if (const auto known = memo.find(key); known != memo.end()) return known->second;
    bool moved = false;
    const bool won = !for_each_move(from, false, planner.budget(), [&](const Move& move) {
      moved = true;
      return !is_winning(move, misere);
    });
    return memo[key] = won || (misere && !moved);
  }
  bool is_winning(const Move& move, bool misere = false) {
    return wins(move.to, misere) == (move.turn == Turn::again);
  }

  void expect_solution(const std::string& text) {
    SCOPED_TRACE(text);
    const Position start = position(planner, text);
    std::set<std::string> expected;
    for_each_move(start, false, planner.budget(), [&](const Move& move) {
      if (is_winning(move)) expected.insert(to_string(move.to));
      return true;
    });
    for (const bool search_only : {false, true}) {
      const Solution solution = planner.solve(start, {.search_only = search_only});
      std::set<std::string> listed;
      for (const Move& move : solution.winning_moves) listed.insert(to_string(move.to));
      EXPECT_EQ(solution.outcome == Outcome::N, !expected.empty());
      EXPECT_EQ(listed, expected);
    }
  }

  Planner planner;
  std::mt19937_64 random{1996};
  std::map<std::pair<std::string, bool>, bool> memo;
};

TEST_F(LiteralPlay, ConfirmsTheAffineTheory) {
  for (const char* sample :
       {"top-entails {0..10} + nim {0..4}", "top-entails:{0..6} {0..4} {0..3} + nim {0..2}",
        "nimstring 0-{1..4},{0..1}-2,{0..2}-3,{0..3}-4,{0..2}-{3..4},0-{1..4} + nim {0..3}",
        "nimstring {0..1}-2,{0..2}-3,0-{1..3} + top-entails {0..5} + nim {0..2}",
        "top-entails:{0..4} + nimstring {0..1}-2,{0..2}-3,0-1 + nimstring 0-1,{0..1}-2"}) {
    for (int i = 0; i < 40 && !HasFailure(); ++i) expect_solution(draw(sample, random));
  }
}

TEST_F(LiteralPlay, ConfirmsTheShortcutOfNimstring) {
  for (int i = 0; i < 60; ++i) {
    std::string text = "nimstring 0-1";
    for (int string = 0; string < 10; ++string) {
      const auto coin = 1 + random() % 7;
      text += fmt::format(",{}-{}", random() % coin, coin);
    }
    expect_agrees_with_search(planner, text, false);
  }
}

// Each question goes to a fresh search, so that none is answered from another's memo.
TEST_F(LiteralPlay, ConfirmsEachKindOfSearch) {
  for (const char* sample :
       {"cram 3x4 {1..3}.{1..4},{1..3}.{1..4}", "cram 5x3 {1..5}.2,{1..5}.{1..3},{1..5}.{1..3}",
        "tree:1-2,2-3,3-4 {0..3} {0..2} {0..2} {0..3}", "kayles {0..7} {0..3}",
        "geography:1-2,1-3,2-{1..6},3-{1..6},4-{1..6},5-{1..6},6-{1..6},{1..6}-4,2-5,4-6 1"}) {
    for (int i = 0; i < 12; ++i) {
      const std::string text = draw(sample, random);
      SCOPED_TRACE(text);
      const Position start = position(planner, text);
      for (std::uint32_t heap = 0; heap < 5; ++heap) {
        const bool lost = !wins(position(planner, fmt::format("{} + nim {}", text, heap)));
        EXPECT_EQ(Search(planner.budget()).has_value(start, heap), lost) << heap;
        EXPECT_EQ(Search(planner.budget()).value(start) == heap, lost) << heap;
      }
      EXPECT_EQ(Search(planner.budget()).outcome(start, true) == Outcome::N, wins(start, true));
    }
  }
}

TEST_F(LiteralPlay, ConfirmsDenseTables) {
  for (const bool misere : {false, true}) {
    Search search(planner.budget());
    ASSERT_TRUE(search.prepare(position(planner, "chomp 9,9,7,7,4,4,1")[0].terms[0], misere));
    for (int i = 0; i < 60; ++i) {
      const Position shape =
          position(planner, draw("chomp {1..7},{0..7},{0..6},{0..4},{0..4},{0..1}", random));
      EXPECT_EQ(search.outcome(shape, misere) == Outcome::N, wins(shape, misere));
    }
  }
}

TEST_F(LiteralPlay, SearchGoesOnAfterALimit) {
  const Position board = position(planner, "cram 4x5 + tripod 3 9 9 12");
  Search interrupted(planner.budget());
  std::optional<std::uint32_t> value;
  int attempts = 0;
  for (; !value; ++attempts) {
    try {
      const Allowance allowance(planner.budget(), 20'000);
      value = interrupted.value(board);
    } catch (const OutOfSteps&) {
      ASSERT_LT(attempts, 1000);
    }
  }
  EXPECT_GT(attempts, 1);
  EXPECT_EQ(*value, Search(planner.budget()).value(board));
}

class Encode : public LiteralPlay {
 protected:
  Json expect_same_nimber(const std::string& text, const std::string& flags = "") {
    const Result result = run("encode --json " + text + flags);
    EXPECT_EQ(result.status, 0) << result.error;
    EXPECT_EQ(planner.value_of(position(planner, result.json()["position"].as_string())).value,
              planner.value_of(position(planner, text)).value)
        << text << flags;
    return result.json();
  }
};

TEST_F(Encode, KeepsTheNimberOfAnyPosition) {
  for (const char* sample : {"wythoff {0..4} {0..4}", "pnim {0..3},{0..2} + pass nim {0..2} {0..2}",
                             "nim {0..3} {0..3} + strnim a{0..2}ba{0..1}"}) {
    for (int i = 0; i < 8; ++i) {
      const std::string text = draw(sample, random);
      for (const char* construction : {"graph", "tests", "sum"}) {
        expect_same_nimber(text, fmt::format(" --construction {}", construction));
      }
    }
  }
  const Json heap = expect_same_nimber("nim 3");
  EXPECT_EQ(heap["vertices"].as_int(), 21);
  EXPECT_EQ(heap["arcs"].as_int(), 42);
}

TEST_F(Encode, MergesGamesOfGeography) {
  const Json sum = expect_same_nimber("geography:1-2,2-3,3-2,1-3 1 + geography:1-2,1-3,3-2 1");
  EXPECT_EQ(sum["construction"].as_string(), "geography");
  EXPECT_EQ(sum["vertices"].as_int(), 1022);
  EXPECT_EQ(sum["arcs"].as_int(), 3248);
  for (int i = 0; i < 20; ++i) {
    expect_same_nimber(
        draw("geography:1-2,{1..3}-3,{2..3}-{1..3} 1 + "
             "undirected-geography:{1..2}-{2..3},2-{1..3} {1..2}",
             random));
  }
}

TEST_F(Encode, RefusesWhatHasNoNimberOrIsTooLarge) {
  EXPECT_EQ(run("encode top-entails 4").status, 2);
  EXPECT_EQ(run("encode --misere nim 3").status, 2);
  EXPECT_EQ(run("encode nim 3 --construction geography").status, 2);
  EXPECT_EQ(run("encode nim 10^18").status, 3);
}

}  // namespace
}  // namespace bouton::test
