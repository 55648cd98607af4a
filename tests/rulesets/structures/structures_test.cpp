// Published figures, the theorems on wider ranges than the samples reach, and notation.
#include <cstdio>
#include <set>

#include "core/files.h"
#include "core/text.h"
#include "planner/moves.h"
#include "rulesets/shared/groups.h"
#include "rulesets/shared/lost_strings.h"
#include "rulesets/shared/partition.h"
#include "rulesets/shared/star_pairs.h"
#include "support/support.h"

namespace bouton::test {
namespace {

class Structures : public testing::Test {
 protected:
  static Json figure(const std::string& ruleset, const std::string& what) {
    const Json entries = published("structures");
    for (const Json& entry : entries.items()) {
      if (entry["ruleset"].as_string() == ruleset && entry.has("what") &&
          entry["what"].as_string().starts_with(what)) {
        return entry["data"];
      }
    }
    throw std::out_of_range(what);
  }

  BigInt value(const std::string& text) { return planner.value_of(position(planner, text)).value; }
  Solution searched(const std::string& text) {
    return planner.solve(position(planner, text),
                         {.search_only = true, .brief = true, .max_moves = 0});
  }
  void expect_random_agreement(const std::string& sample, int count, bool misere = false) {
    for (int i = 0; i < count && !HasFailure(); ++i) {
      expect_agrees_with_search(planner, draw(sample, random), misere);
    }
  }

  // The canonical keys of the partitions of at most `cells` cells that `wanted` accepts.
  std::set<std::string> partitions(int cells, const std::function<bool(const Term&)>& wanted) {
    const RulesetPtr pnim = planner.ruleset("pnim");
    std::set<std::string> keys;
    for (int size = 1; size <= cells; ++size) {
      pnim->positions_of_size(size, [&](const Heaps& heaps) {
        if (wanted(pnim->term(heaps))) keys.insert(canonical_key(position_of(pnim->term(heaps))));
        return true;
      });
    }
    return keys;
  }
  std::set<std::string> partitions(const Json& lists) {
    std::set<std::string> keys;
    for (const Json& parts : lists.items()) {
      const std::string list = parts.dump();
      keys.insert(canonical_key(position(planner, "pnim " + list.substr(1, list.size() - 2))));
    }
    return keys;
  }

  Planner planner;
  std::mt19937_64 random{1901};
};
using SlowStructures = Structures;

TEST_F(Structures, PublishedValues) {
  const Json entries = published("structures");
  for (const Json& entry : entries.items()) {
    if (!entry.has("position")) continue;
    EXPECT_EQ(value(entry["position"].as_string()), entry["grundy"].as_big());
  }
  const Json rows = figure("star-nim", "Grundy values");
  for (const std::string& a : rows.keys()) {
    int b = std::stoi(a);
    for (const Json& entry : rows[a].items()) {
      EXPECT_EQ(value(fmt::format("star-nim {} {}", a, b++)), entry.as_big());
    }
  }
}

TEST_F(Structures, PublishedOptionsOfAString) {
  std::set<std::string> options;
  for_each_move(position(planner, "strnim abbbacc"), false, planner.budget(),
                [&](const Move& move) { return options.insert(to_string(move.to)).second; });
  std::set<std::string> expected;
  const Json strings = figure("strnim", "all options");
  for (const Json& string : strings.items()) expected.insert("strnim " + string.as_string());
  EXPECT_EQ(options, expected);
}

TEST_F(Structures, PublishedPartitions) {
  const auto worth = [&](const Term& term) { return planner.value(term, false)->value; };
  EXPECT_EQ(partitions(26, [&](const Term& term) { return worth(term) == 2; }),
            partitions(figure("pnim", "every partition")));
  const auto heavy = [&](const Term& term) {
    const Heaps runs = only_group(term.heaps);
    return worth(term) == runs[0] + row_count(runs) - 1;
  };
  EXPECT_EQ(partitions(8, heavy), partitions(figure("pnim", "every heavy")));
}

TEST_F(Structures, PublishedLoonyHeaps) {
  const auto values = planner.ruleset("top-entails")->sequence(40'001, planner);
  Json loony = Json::array();
  for (std::size_t heap = 0; heap < values->size(); ++heap) {
    if ((*values)[heap] < 0) loony.push(heap);
  }
  EXPECT_EQ(loony.dump(), figure("top-entails", "all loony").dump());
}

// The ruleset's notes say that this orbit refutes a conjecture. Bit 0 is the leftmost column.
TEST_F(Structures, PublishedOrbitOfHennesseysSystem) {
  constexpr int n = 10;
  const Json orbit = figure("tripod", "a periodic orbit");
  State rows;
  for (const Json& row : orbit["state"].items()) rows.push_back(row.as_int());
  for (int step = 1; step <= orbit["period"].as_int(); ++step) {
    std::int64_t barred = (1 << n) - 1;
    for (std::int64_t& row : rows) {
      const bool sets = row % 2 == 0;
      row >>= 1;
      const std::int64_t bit = sets ? ~(row | barred) & ((row | barred) + 1) : 0;
      row |= bit;
      barred |= bit;
    }
    const Json& after = orbit["after"][std::to_string(step)];
    EXPECT_TRUE(after.is_null() || after.dump() == Json(rows).dump()) << step;
    EXPECT_EQ(Json(rows).dump() == orbit["state"].dump(), step == orbit["period"].as_int());
  }
}

TEST_F(Structures, ClassicBoards) {
  EXPECT_EQ(value("chomp 10x10"), 19);
  EXPECT_EQ(value("cram 5x5"), 0);
  EXPECT_EQ(value("cram 5x6"), 2);
  EXPECT_EQ(value("nimstring:3x3"), 2);
}

TEST_F(SlowStructures, ClassicBoards) {
  EXPECT_EQ(value("chomp 12x12"), 41);
  EXPECT_EQ(value("cram 5x7"), 1);
}

TEST_F(Structures, TripodRowsHaveTheirPeriods) {
  const std::vector<std::pair<int, int>> rows{{2, 3},   {4, 3},  {2, 6},  {12, 7},  {12, 15},
                                              {12, 24}, {8, 24}, {8, 35}, {10, 35}, {60, 40}};
  int row = 0;
  for (const auto& [period, start] : rows) {
    const auto found = planner.ruleset("tripod")->period({2, ++row}, {}, 100'000, planner);
    EXPECT_EQ(found->status, Periodicity::Status::proved);
    EXPECT_EQ(std::pair(found->period, found->preperiod),
              std::pair(std::uint64_t(period), std::uint64_t(start)));
  }
}

TEST_F(Structures, StarPairsHaveTheirPeriods) {
  const State periods{1, 2, 2, 4, 4, 6, 24, 8, 72, 144, 144, 12, 12, 14, 112, 112, 1008};
  for (std::size_t worth = 0; worth < periods.size(); ++worth) {
    EXPECT_EQ(BigInt(star_pair_period(worth, planner)->period), periods[worth]) << worth;
  }
}

// Beyond square 512 values near the diagonal come from periods, which the mex rule must confirm.
TEST_F(Structures, StarPairsAgreeWithTheMexRule) {
  constexpr int table_side = 560;
  std::vector<std::vector<bool>> in_line(table_side, std::vector<bool>(2 * table_side));
  for (int a = 0; a < table_side; ++a) {
    for (int b = std::max(a, 1); b < table_side; ++b) {
      int worth = std::max(b - a - 1, 0);
      while (a > 0 && (in_line[a][worth] || in_line[b][worth])) ++worth;
      in_line[a][worth] = in_line[b][worth] = true;
      if (b - a > 20 || a < 500) continue;
      for (int guess = 0; guess <= 18; ++guess) {
        ASSERT_EQ(star_has_value(b, a, guess, planner)->value, guess == worth) << a << ' ' << b;
      }
      ASSERT_EQ(star_value(a, b, planner)->value, worth);
    }
  }
}

TEST_F(Structures, LostStringsAreLost) {
  for (int i = 0; i < 20'000; ++i) {
    Runs runs;
    std::string text = "strnim ";
    const int letters = 2 + i % 2;
    for (int run = 0, letter = 0; run < 2 + i % 7; ++run) {
      letter = (letter + 1 + static_cast<int>(random() % (letters - 1))) % letters;
      runs.push_back({letter, 1 + random() % (2 + i % 3 % 2)});
      text += fmt::format("{}{}", static_cast<char>('a' + letter), runs.back().length);
    }
    ASSERT_TRUE(!lost_family(runs) || searched(text).outcome == Outcome::P) << text;
  }
}

TEST_F(Structures, CountsOfLostStringsOnTwoLetters) {
  const RulesetPtr strnim = planner.ruleset("strnim");
  State counts(13);
  for (std::size_t length = 0; length < counts.size(); ++length) {
    strnim->positions_of_size(static_cast<std::int64_t>(length), [&](const Heaps& heaps) {
      counts[length] += planner.outcome(strnim->term(heaps), {})->value == Outcome::P ? 1 : 0;
      return true;
    });
  }
  EXPECT_EQ(counts, (State{1, 0, 2, 0, 6, 2, 20, 8, 60, 40, 220, 198, 794}));
}

TEST_F(Structures, TheoremsAgreeWithSearchOnWiderRanges) {
  for (const bool misere : {false, true}) {
    for (const char* centre : {"1", "7", "18", "21"}) {
      expect_random_agreement(fmt::format("tripod {} {{1..5}} {{12..26}} {{12..26}}", centre), 60,
                              misere);
    }
    expect_random_agreement("star-nim {1..70} {1..6} {1..70}", 10, misere);
    expect_random_agreement("tree:1-2,2-3,3-4,3-5 {0..70} {1..9} {1..70} {0..4} {0..3}", 10,
                            misere);
    expect_random_agreement("tripod 6 {0..12} {0..12} {0..12}", 200, misere);
    expect_random_agreement("pnim {1..9},{0..9} + nim {0..10}", 200, misere);
    expect_random_agreement("pnim {4..6},{3..6},{2..5},{1..4},{0..3} + nim {0..2}", 100, misere);
    expect_random_agreement("silver-dollar {0..2} {3..5} {6..8} {9..11} + nim {0..3}", 100, misere);
    expect_random_agreement("chomp {1..6},{1..6},{0..6},{0..6},{0..3},{0..2}", 100, misere);
  }
  expect_random_agreement("strnim a{1..14}b{1..14}a{1..14}", 200);
  expect_random_agreement("star-nim {0..25} {1..25} + nim {0..30}", 200);
  expect_random_agreement("tree:1-2,2-3,3-4 {0..30} {1..3} {1..3} {0..4} + nim {0..9}", 200);
  expect_random_agreement("star-silver-dollar {0..3},{4..6},{7..9} {1..4},{5..8} + nim {0..7}",
                          100);
}

TEST_F(Structures, HugePositionsKeepTheirMoves) {
  for (const char* text :
       {"tripod 10^30+4 5 10^31 10^31+2", "strnim a10^18b3a10^18", "chomp 10^30,10^20",
        "star-nim 10^18 10^18+100 + nim 3", "pnim 10^40x10^30,7,3", "cram 1000000x1000001",
        "cram 1x1000001", "tree:1-2,2-3,3-4 10^18 3 4 5 + nim 2", "top-entails 1 10^30 3"}) {
    SCOPED_TRACE(text);
    const Solution solution = planner.solve(position(planner, text), {.effort = Effort::quick});
    ASSERT_EQ(solution.outcome, Outcome::N);
    ASSERT_FALSE(solution.winning_moves.empty());
    const Position left = position(planner, to_string(solution.winning_moves[0].to));
    EXPECT_EQ(planner.outcome_of(left, false).value, Outcome::P);
  }
}

TEST_F(Structures, GraphsComeFromGraph6AndFiles) {
  const auto read = [&](const std::string& text) { return to_string(position(planner, text)); };
  EXPECT_EQ(read("undirected-geography:DQc 1"), "undirected-geography:1-3,2-4,1-5,4-5 1");
  const auto from_file = [&](const std::string& contents) {
    const std::string path = testing::TempDir() + "bouton-graph-" + std::to_string(random());
    AtomicFile file(path);
    file.write(contents);
    file.commit();
    const Result result = run("options --no-values --json geography:@" + path + " 1");
    std::remove(path.c_str());
    return result.status == 0 ? result.json()["position"].as_string() : result.error;
  };
  EXPECT_EQ(from_file("\xEF\xBB\xBFsource,target\r\n1,2\r\n# note\r\n2,3"), "geography:1-2,2-3 1");
  EXPECT_EQ(from_file("1 2 {}\n2\t3\n3 -> 1;\n"), "geography:1-2,2-3,3-1 1");
  EXPECT_EQ(from_file(">>graph6<<A_\n"), "geography:1-2,2-1 1");
  EXPECT_EQ(from_file("```\nsep=;\nMy graph\nfrom;to\n1;2\n;\n２;３\n```\n"),
            "geography:1-2,2-3 1");
  EXPECT_NE(from_file("1,2\n#N/A,2\n").find("line 2"), std::string::npos);
  EXPECT_NE(from_file("source,target\n").find("no edges"), std::string::npos);
  EXPECT_NE(from_file("1 2\n3\n").find("line 2"), std::string::npos);
  EXPECT_NE(from_file("A_\nA_\n").find("second"), std::string::npos);
  EXPECT_NE(from_file(":Fa@x^\n").find("sparse6"), std::string::npos);
}

TEST_F(Structures, BadPositionsAreRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"tree:1-2,2-3,3-1 1 1 1", "cycle"},
      {"tree:1-4 1 2", "4 vertices"},
      {"tripod 1 2 3", "three leaves"},
      {"silver-dollar 2 2", "two coins"},
      {"star-nim 0 0 3", "one token"},
      {"star-silver-dollar 0,1 0", "one coin"},
      {"strnim a-b", "'-'"},
      {"pnim 3,,2", "4,2,1"},
      {"chomp 0", "corner"},
      {"cram ../.", "equally long"},
      {"nimstring 1-1", "same two ends"},
      {"nimstring:1x1 h2.0", "no such line"},
      {"geography:1-2 0", "vertex"},
      {"undirected-geography:DQ 1", "wrong length"},
      {"pass top-entails 4", "pass"},
      {"top-entails:2 + top-entails:3", "only one"}};
  for (const auto& [text, cause] : refusals) {
    const Result result = run("solve " + text);
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_NE(result.error.find(cause), std::string::npos) << result.error;
  }
}

}  // namespace
}  // namespace bouton::test
