// The theorems of the games on a few heaps, against search.
#include <algorithm>
#include <set>

#include "core/text.h"
#include "planner/by_search.h"
#include "planner/moves.h"
#include "rulesets/few_heap/boxes.h"
#include "support/support.h"
#include "tools/soak/checks.h"

namespace bouton::test {
namespace {

constexpr Play normal_play{};
constexpr Play misere_play{.misere = true};
constexpr Play pass_play{.pass = true};
constexpr Play misere_pass{.misere = true, .pass = true};

std::optional<Proved<BigInt>> stated_value(const Term& term, Play play, Planner& planner) {
  if (play.misere) return std::nullopt;
  return play.pass ? term.rules->value_with_pass(term.heaps, planner)
                   : term.rules->value(term.heaps, planner);
}

// The ruleset itself must answer every position of the box, and as search does.
void expect_solved(const Box& box) {
  Planner planner;
  for_each_term(box, planner, [&](const Term& term) {
    const Position asked = position_of(term, box.play.pass);
    const auto value = stated_value(term, box.play, planner);
    const auto outcome = term.rules->outcome(term.heaps, box.play, planner);
    if (!value && !outcome) {
      ASSERT_TRUE(box.play.misere && term.rules->fickle(term.heaps, planner)) << to_string(asked);
    }
    if (value) {
      EXPECT_EQ(value->value.str(), searched_value(asked, planner).value.str()) << to_string(asked);
    }
    if (outcome) {
      EXPECT_EQ(outcome->value, searched_outcome(asked, box.play.misere, planner).value)
          << to_string(asked);
    }
  });
}

// The moves that the ruleset gives must be right, and all of them if it says so.
// Where it gives none the planner lists the options instead.
void expect_moves(const Box& box, int target = 0) {
  Planner planner;
  for_each_term(box, planner, [&](const Term& term) {
    const auto left_by = [&](const Option& option) {
      return Position{{after(term, option), box.play.pass}};
    };
    std::set<std::string> right;
    for_each_option(term, planner.budget(), [&](const Option& option) {
      const Position left = left_by(option);
      if (box.play.misere ? searched_outcome(left, true, planner).value == Outcome::P
                          : searched_value(left, planner).value == target) {
        right.insert(canonical_key(left));
      }
      return true;
    });
    MoveList moves(100000);
    const Coverage coverage =
        box.play.misere
            ? term.rules->winning_moves(term.heaps, box.play, moves, planner)
            : term.rules->moves_to_value(term.heaps, box.play.pass, target, moves, planner);
    std::set<std::string> given;
    for (const Option& option : moves.options()) given.insert(canonical_key(left_by(option)));
    SCOPED_TRACE(to_string(term) + " to value " + std::to_string(target));
    if (coverage == Coverage::all) {
      EXPECT_EQ(given, right);
    } else if (coverage == Coverage::some) {
      EXPECT_FALSE(given.empty());
      EXPECT_TRUE(std::includes(right.begin(), right.end(), given.begin(), given.end()));
    }
  });
}

struct Case {
  Box box;
  std::int64_t most_for_moves;
};

std::vector<Case> twist_cases() {
  std::vector<Case> cases;
  for (int ratio = 1; ratio <= 4; ++ratio) {
    for (int diff = -2; diff <= 3; ++diff) {
      const std::string twist = fmt::format(":ratio={}:diff={}", ratio, diff);
      if (ratio + diff >= 1) cases.push_back({{"yama" + twist, 2, 24, normal_play}, 10});
      if (ratio + diff >= 1 || ratio == 2)
        cases.push_back({{"triangular" + twist, 2, 24, normal_play}, 10});
      if (diff >= 0 || (diff == -1 && ratio >= 3))
        cases.push_back({{"triangular" + twist, 2, 24, misere_play}, 10});
    }
  }
  return cases;
}

std::vector<Case> all_cases() {
  std::vector<Case> cases = twist_cases();
  for (const Play play : {normal_play, misere_play}) {
    cases.insert(cases.end(),
                 {{{"wythoff", 2, 80, play}, 20},
                  {{"wythoff-altered:P0-1,P2-0,N3-5", 2, 40, play}, 12},
                  {{"wythoff-altered:N0-0,P1-1,P1-9,N2-2,P7-3,P12-4", 2, 40, play}, 14},
                  {{"yama", 2, 50, play}, 16},
                  {{"triangular", 2, 30, play}, 12},
                  {{"sharing", 3, 40, play}, 14},
                  {{"delete", 2, 70, play}, 24},
                  {{"delete-half", 2, 30, play}, 16},
                  {{"delete-single", 3, 16, play}, 3},
                  {{"delete-single", 5, 7, play}, 3},
                  {{"yama:take=4:give=1:diff=1", 2, 16, play}, 3},
                  {{"triangular:take=6:give=2", 2, 20, play}, 3},
                  {{"triangular:take=3:give=0:ratio=2:diff=-3", 2, 16, play}, 3},
                  {{"building:7", 3, 6, play}, 4},
                  {{"building:8", 2, 12, play}, 8},
                  {{"building:9", 2, 12, play}, 8},
                  {{"building:3", 1, 6, play}, 6},
                  {{"building:4", 5, 2, play}, 2},
                  {{"building:1", 4, 3, play}, 3},
                  {{"modular:2", 3, 8, play}, 5},
                  {{"modular:4", 3, 12, play}, 7},
                  {{"modular:6", 4, 5, play}, 3},
                  {{"modular:5", 3, 12, play}, 8},
                  {{"modular:3", 5, 3, play}, 3},
                  {{"modular:8", 2, 30, play}, 22},
                  {{"modular:12", 2, 30, play}, 26}});
  }
  cases.insert(cases.end(), {{{"nim", 2, 60, pass_play}, 16},
                             {{"nim", 3, 16, pass_play}, 8},
                             {{"nim", 4, 6, pass_play}, 4},
                             {{"nim", 3, 16, misere_pass}, 8},
                             {{"chocolate", 4, 7, normal_play}, 5},
                             {{"yama:take=5:give=2", 2, 30, normal_play}, 16},
                             {{"yama:take=3:give=0", 2, 30, normal_play}, 12},
                             {{"triangular:take=7:give=4", 2, 30, normal_play}, 18},
                             {{"triangular:take=4:give=0", 2, 24, normal_play}, 12},
                             {{"triangular:take=4:give=3", 2, 24, normal_play}, 12},
                             {{"delete-single", 3, 24, normal_play}, 10},
                             {{"delete-single", 4, 14, normal_play}, 8},
                             {{"delete-no-more-than-half", 4, 9, normal_play}, 6},
                             {{"delete-no-more-than-half", 5, 7, normal_play}, 5},
                             {{"delete-all-but-one", 3, 20, normal_play}, 14},
                             {{"delete-all-but-one", 4, 10, normal_play}, 8},
                             {{"delete-half", 4, 14, normal_play}, 9},
                             {{"delete-half", 6, 6, normal_play}, 5},
                             {{"delete-fraction:3", 6, 6, normal_play}, 5}});
  return cases;
}

TEST(FewHeap, OutcomesAndValuesAgreeWithSearch) {
  for (const Case& each : all_cases()) expect_solved(each.box);
}

TEST(SlowFewHeap, OutcomesAndValuesAgreeWithSearchInLargeBoxes) {
  for (Case each : all_cases()) {
    each.box.most += each.box.most * 2 / static_cast<std::int64_t>(each.box.heaps + 1);
    expect_solved(each.box);
  }
}

TEST(FewHeap, WinningMovesAgreeWithSearch) {
  for (Case each : all_cases()) {
    each.box.most = each.most_for_moves;
    expect_moves(each.box);
  }
}

TEST(FewHeap, MovesToOtherValuesAgreeWithSearch) {
  for (const int target : {1, 2, 3, 4, 7}) {
    for (const char* rules :
         {"wythoff", "wythoff-altered:P1-1,N2-5", "yama", "triangular", "delete"}) {
      expect_moves({rules, 2, 12, normal_play}, target);
    }
    expect_moves({"sharing", 3, 13, normal_play}, target);
    expect_moves({"nim", 2, 10, pass_play}, target);
    expect_moves({"building:2", 3, 4, normal_play}, target);
  }
}

TEST(FewHeap, BuildingFromEmptyHeaps) {
  for (int tokens = 0; tokens <= 32; ++tokens) {
    for (const std::size_t heaps : {1, 2, 3, 5}) {
      expect_solved({"building:" + std::to_string(tokens), heaps, 0, normal_play});
    }
  }
}

TEST(FewHeap, BuildingOutlastsWhatTheCatalogueForgets) {
  Planner planner;
  const Position small = position(planner, "pass building:3 0 0 1");
  const BigInt value = planner.value_of(small).value;
  planner.forget();
  // Redefining a name makes the catalogue drop every ruleset that it has made.
  for (int twice = 0; twice < 2; ++twice) planner.registry().add({.name = "unused"});
  for (int tokens = 100; tokens < 110; ++tokens)
    planner.ruleset(fmt::format("building:{}", tokens));
  EXPECT_EQ(planner.value_of(small).value, value);
}

TEST(FewHeap, RowPeriodsAreLeastAndHoldFarOut) {
  Planner planner;
  const std::vector<std::uint64_t> wythoff{1, 3, 3, 6, 12, 24, 12, 24, 24, 24, 24};
  const std::vector<std::uint64_t> pass_nim{2, 1, 4, 4, 8, 8, 8, 4, 8, 10, 160};
  for (int row = 0; row <= 10; ++row) {
    for (const bool pass : {false, true}) {
      const RulesetPtr rules = planner.ruleset(pass ? "nim" : "wythoff");
      const Periodicity found = *rules->period({row}, {.pass = pass}, 1 << 20, planner);
      ASSERT_EQ(found.status, Periodicity::Status::proved);
      EXPECT_EQ(found.period, (pass ? pass_nim : wythoff)[row]) << row;
      const BigInt far = pow(10, 30) * found.period;
      for (int heap = 300; heap < 310; ++heap) {
        const BigInt near =
            searched_value(position_of(rules->term({row, heap}), pass), planner).value;
        EXPECT_EQ((planner.value(rules->term({row, far + heap}), pass)->value - far).str(),
                  near.str());
      }
    }
  }
}

TEST(FewHeap, CandyScoresFollowTheDefinition) {
  Planner planner;
  for (const Box& box : {Box{"candy", 3, 17}, Box{"candy", 5, 7}}) {
    for_each_term(box, planner, [&](const Term& term) {
      EXPECT_EQ(term.rules->score(term.heaps, 0, planner)->score.small(),
                soak::plain_score(position_of(term), planner).score->small())
          << to_string(term);
    });
  }
}

TEST(FewHeap, HugePairsOfCandiesLeaveTheScore) {
  EXPECT_EQ(solve("candy 10^18+1 10^18+1 7 8 15").score, solve("candy 7 8 15").score);
}

TEST(FewHeap, HopelessTablesAreRefusedUnseen) {
  for (const std::string text : {"candy 2^18 2^19 786432", "modular:2000 10^18 10^18 10^18"}) {
    const Result result = run("solve --time-limit 20 " + text);
    EXPECT_EQ(result.status, 3) << text;
    EXPECT_NE(result.error.find("would take about"), std::string::npos) << result.error;
  }
}

TEST(FewHeap, HugePositionsGetAMoveToALostPosition) {
  for (const char* text :
       {"wythoff 10^100 10^99", "sharing 5 10^40 10^80", "modular:2^200 2^203+1 2^204+2",
        "modular:10^30+1 10^40 10^41+7 10^42+99 5", "triangular:diff=2 10^60 10^61",
        "triangular:ratio=5:diff=-2 10^60 10^61", "yama:ratio=3 10^30 10^31", "delete 10^50+1 8",
        "delete-single 10^30 2^70 12345 999", "delete-fraction:3 1 2 10^20+2 10^21+2 3^60 3^61",
        "delete-no-more-than-half 10^30 2^70 12", "pass nim 3 10^30 10^31", "building:10^30 0 0 0",
        "chocolate 10^30 10^31 77 10^20", "building:10^30 1 3", "yama:take=10^18 2^64 0"}) {
    const Solution solution = solve(text, {.effort = Effort::quick, .max_moves = 5});
    ASSERT_FALSE(solution.winning_moves.empty()) << text;
    for (const Move& move : solution.winning_moves) {
      EXPECT_EQ(solve(to_string(move.to), {.effort = Effort::quick}).outcome, Outcome::P) << text;
    }
  }
}

TEST(FewHeap, HugeSharingHeapsAreOverOnlyWhenLevel) {
  EXPECT_TRUE(solve("sharing 10^30 10^30+1 10^30").over);
  EXPECT_FALSE(solve("sharing 10^30 10^30 10^31").over);
}

TEST(FewHeap, RefusesImpossibleParametersAndPositions) {
  for (const char* text : {"modular:0 1 2",
                           "modular 1 2",
                           "wythoff 1 2 3",
                           "sharing 1 2",
                           "wythoff-altered:P1 2 3",
                           "wythoff-altered:P1-2,N1-2 2 3",
                           "wythoff-altered:Q1-2 2 3",
                           "yama:take=1 2 3",
                           "yama:give=1:take=3 2 3",
                           "triangular:ratio=0 2 3",
                           "delete 1 2 3",
                           "delete-single 0 4",
                           "delete-half 1 2 3",
                           "delete-fraction:1 2 2",
                           "delete-all-but-one 5",
                           "building 1 2",
                           "chocolate 3 3 4 1",
                           "chocolate 3 3 0 1",
                           "candy 1 2 + nim 3",
                           "pass candy 1 2"}) {
    EXPECT_THROW(solve(text), InputError) << text;
  }
}

}  // namespace
}  // namespace bouton::test
