// Tables, lists and counts of families, against search on each position.
#include "tools/tabulate.h"

#include <unistd.h>

#include <cstdio>

#include "core/files.h"
#include "core/text.h"
#include "support/support.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

using test::run;
using Values = std::vector<std::int64_t>;

Values searched(const Family& family, Quantity quantity, Planner& planner) {
  const Box box(family);
  Values values;
  for (std::uint64_t cell = 0; cell < box.cells; ++cell) {
    const Position position = position_at(family, box.steps_of(cell));
    if (!objection_to(position).empty()) {
      values.push_back(no_position_cell);
      continue;
    }
    const Solution solution = planner.solve(
        position, {.misere = family.misere, .search_only = true, .brief = true, .max_moves = 0});
    values.push_back(quantity == Quantity::outcome ? solution.outcome == Outcome::N
                     : solution.moon               ? moon_cell
                                                   : solution.grundy.value().small());
  }
  return values;
}

void expect_routes_agree(const Family& family, Quantity quantity, Planner& planner) {
  SCOPED_TRACE(to_string(family) + (family.misere ? " --misere" : "") +
               (quantity == Quantity::outcome ? " --of outcome" : ""));
  const Table table = tabulate(family, quantity, planner);
  const Values expected = searched(family, quantity, planner);
  Values cells(table.cells.size());
  table.cells.read(0, cells);
  ASSERT_EQ(cells, expected);

  cells.clear();
  visit_cells(family, quantity, planner, [&](View steps, View run) {
    EXPECT_EQ(State(steps.begin(), steps.end()), table.box.steps_of(cells.size()));
    cells.insert(cells.end(), run.begin(), run.end());
    return true;
  });
  ASSERT_EQ(cells, expected);

  const std::int64_t value = quantity == Quantity::outcome ? 0 : 2;
  std::vector<State> matches;
  std::vector<State> wanted;
  visit_matches(family, value == 0 ? std::optional<BigInt>() : value, planner, [&](View steps) {
    matches.emplace_back(steps.begin(), steps.end());
    return true;
  });
  for (std::size_t cell = 0; cell < expected.size(); ++cell) {
    if (expected[cell] == value) wanted.push_back(table.box.steps_of(cell));
  }
  ASSERT_EQ(matches, wanted);
}

void expect_all_agree(Family family, Planner& planner, bool misere_too = true) {
  expect_routes_agree(family, Quantity::grundy, planner);
  expect_routes_agree(family, Quantity::outcome, planner);
  family.misere = true;
  if (misere_too) expect_routes_agree(family, Quantity::outcome, planner);
}

TEST(Tabulate, EveryRouteAgreesWithSearch) {
  for (const char* text : {"nim 0..20",
                           "nim 3 5",
                           "nim 2..6 3 0..5",
                           "pass nim 0..9",
                           "pass nim 3 0..6 2..7",
                           "pass nim 0..6 4",
                           "wythoff 0..12 0..12",
                           "wythoff 3..9 5..30",
                           "wythoff 4 0..25",
                           "wythoff 0..25 4",
                           "pass wythoff 0..7 1..8",
                           "circular:2 4x0..3",
                           "circular:2 1..3 2 0..3 1 0..2",
                           "exact:2 4x0..3",
                           "octal:0.77 0..18",
                           "octal:0.77 0..7 3..8",
                           "pass subtraction:1,3,4 0..40",
                           "subtraction:2,5 30..50",
                           "grundy 1..14",
                           "wythoff 0..4 0..5 + nim 0..3",
                           "nim 0..3 + wythoff 0..4 0..5",
                           "wythoff 0..6 0..6 + nim 3",
                           "pass (nim 0..4 + wythoff 0..3 2)",
                           "pass nim 0..3 1..3 + nim 0..2",
                           "pnim 2,1 + nim 0..4"}) {
    Planner planner;
    expect_all_agree(read_family(text, planner.registry()), planner);
  }
}

// Each sample of each ruleset, with its last heaps turned into short ranges.
TEST(Tabulate, EveryRulesetAgreesWithSearch) {
  std::mt19937_64 random(1);
  Planner planner;
  for (const Description& description : planner.registry().descriptions()) {
    for (const std::string& sample : description.samples) {
      Family family{test::position(planner, test::draw(sample, random))};
      const Term term = family.corner[0].terms[0];
      const Traits& traits = term.rules->traits();
      if (!traits.plain_heaps || traits.scoring || term.heaps.empty()) continue;
      for (std::size_t heap = term.heaps.size() - std::min<std::size_t>(2, term.heaps.size());
           heap < term.heaps.size(); ++heap) {
        const Range range{std::max<BigInt>(0, term.heaps[heap] - 3), term.heaps[heap]};
        family.axes.push_back({range, 0, 0, heap});
        heap_at(family.corner, family.axes.back()) = range.first;
      }
      expect_all_agree(family, planner, !traits.entailing);
      planner.forget();
    }
  }
}

TEST(Tabulate, TypedRulesAreFilledFromTheirMoves) {
  const std::string rule = "--rule 'w: x,y -> x-i,y | x,y-i | x-i,y-j if i*j == j*j' ";
  for (const char* flags : {"", " --misere", " --of outcome"}) {
    for (const char* pass : {"", "pass "}) {
      const Json typed =
          run(fmt::format("table {}{}w 0..9 2..11 --json{}", rule, pass, flags)).json();
      const Json built_in =
          run(fmt::format("table {}wythoff 0..9 2..11 --json{}", pass, flags)).json();
      EXPECT_EQ(typed["values"].dump(), built_in["values"].dump());
    }
  }
}

TEST(Tabulate, StreamsValuesThatWouldNotFit) {
  const auto stream = [](std::uint64_t bytes) {
    Planner planner;
    planner.budget().start({.bytes = bytes});
    Values cells;
    visit_cells(read_family("pass slow-exact:2 3..2000 0..9 2 1..9", planner.registry()),
                Quantity::grundy, planner, [&](View /*steps*/, View run) {
                  cells.insert(cells.end(), run.begin(), run.end());
                  return true;
                });
    return cells;
  };
  EXPECT_TRUE(stream(100'000) == stream(100'000'000));
}

TEST(Tabulate, ReachesHugeHeapsByTheorem) {
  EXPECT_EQ(run("table nim 10^30..10^30+2 1 --format terms").out,
            "1000000000000000000000000000001, 1000000000000000000000000000000, "
            "1000000000000000000000000000003\n");
  EXPECT_EQ(run("find wythoff 10^18 618033988749894840..618033988749894850").out,
            "wythoff 1000000000000000000 618033988749894848\n");
}

TEST(Tabulate, NamesTheMethodOfEveryGame) {
  const auto method = [](const std::string& line) {
    return run(line + " --json").json()["method"];
  };
  EXPECT_EQ(method("plot nim 10^18..10^18+40 0..5")["name"].as_string(), "Bouton (1901)");
  for (const std::string command : {"table", "count", "plot"}) {
    const std::string name = method(command + " kayles 10^18..10^18+40 0..5")["name"].as_string();
    EXPECT_NE(name.find("period"), std::string::npos) << name;
  }
  EXPECT_EQ(method("plot nim 2x0..9 --against 'wythoff 2x0..9'")["kind"].as_string(), "table");
}

TEST(Find, StopsEarlyInARangeOfAnyLength) {
  EXPECT_EQ(run("find subtraction:1,3,4 0..10^30 --limit 900").out,
            run("find subtraction:1,3,4 0..3145").out);
}

TEST(Tabulate, RefusesWhatCannotFitAndNamesWhatCan) {
  const test::Result refused = run("table nim 2x0..10^6 --memory-limit 1M");
  EXPECT_EQ(refused.status, 3);
  EXPECT_TRUE(refused.error.ends_with("nim 0..1023 0..1023")) << refused.error;
  for (const char* line :
       {"table wythoff 2x0..10^6", "count circular:2 6x0..10^4", "find exact:2 5x0..10^30"}) {
    EXPECT_NE(run(line).error.find("The largest that may fit"), std::string::npos) << line;
  }
}

TEST(Tabulate, RefusesBadRequests) {
  for (const char* line :
       {"table wythoff 0..5", "table nim", "table pnim", "table nim 0..3 --misere --of grundy",
        "table nim 0..3 --size 3", "table nim --size 3", "table nim 0..3 --json --format csv",
        "table nim 0..3 --offset 1 --format csv", "table nim 0..3 --order triangle",
        "table nim 10^30 0..3 --format npy", "find nim 0..3 0..4 --unordered",
        "find circular:2 5x0..2 --unordered", "find nim 2x0..3 --format terms",
        "count nim 0..3 --value 1 --misere", "count nim 0..3 --value x", "count nim 0..3 --exactly",
        "count nim 3 --by max", "count nim 0..3 --where b", "count nim 0..3 --format bfile"}) {
    EXPECT_EQ(run(line).status, 2) << line;
  }
}

TEST(Formats, WriteWhatTheirReadersExpect) {
  EXPECT_EQ(run("table nim 1..2 0..1 --format csv").out,
            "a,b,grundy\n1,0,1\n1,1,0\n2,0,2\n2,1,3\n");
  EXPECT_EQ(run("table nim 0..2 --misere --format csv").out, "a,outcome\n0,N\n1,P\n2,N\n");
  EXPECT_EQ(run("table nim 0..2 --misere --format terms").out, "1, 0, 1\n");
  EXPECT_EQ(run("table nim 4..5 --format bfile").out, "4 4\n5 5\n");
  EXPECT_EQ(run("table nim 4..5 --offset 1").out, "1 4\n2 5\n");
  EXPECT_EQ(run("table wythoff 0..2 0..3 --format terms").out, "0, 1, 1, 2, 2, 2\n");
  EXPECT_EQ(run("table wythoff 0..2 0..3 --format terms --order triangle").out,
            "0, 1, 2, 2, 0, 1\n");
  EXPECT_EQ(run("table pnim --size 2 --format csv").out.find("position,grundy\n"), 0U);
  EXPECT_NE(run("table pnim --size 2 --format csv").out.find("\"pnim 1,1\","), std::string::npos);
  EXPECT_EQ(run("table nim 0..1 0..1 --of outcome --format latex").out,
            "\\begin{tabular}{r|rr}\n\\multicolumn{3}{l}{Outcomes of nim 0..1 0..1} \\\\\n"
            "a\\textbackslash{}b & 0 & 1 \\\\\n\\hline\n"
            "0 & $\\mathcal{P}$ & $\\mathcal{N}$ \\\\\n1 & $\\mathcal{N}$ & $\\mathcal{P}$ "
            "\\\\\n\\end{tabular}\n");

  const Json json = run("table nim 5..6 0..2 --json").json();
  EXPECT_EQ(json["shape"].dump(), "[2,3]");
  EXPECT_EQ(json["axes"].at(0)["first"].as_string(), "5");
  EXPECT_EQ(json["values"].dump(), R"(["5","4","7","6","7","4"])");
}

TEST(Formats, NpyTakesTheNarrowestType) {
  const std::string narrow = run("table nim 254..255 --format npy").out;
  EXPECT_TRUE(narrow.starts_with(std::string("\x93NUMPY\x01\x00\x76\x00", 10) +
                                 "{'descr': '|u1', 'fortran_order': False, 'shape': (2,), } "));
  EXPECT_EQ(narrow.substr(127), "\n\xFE\xFF");
  const std::string wide = run("table nim 255..256 --format npy").out;
  EXPECT_NE(wide.find("'<u2'"), std::string::npos);
  EXPECT_EQ(wide.substr(128), std::string("\xFF\x00\x00\x01", 4));
}

TEST(Formats, AFailureLeavesTheFileAsItWas) {
  const std::string path = testing::TempDir() + fmt::format("bouton-table-{}.csv", getpid());
  EXPECT_EQ(run("table nim 0..1 -o " + path).status, 0);
  EXPECT_EQ(run("table nim 10^30 0..1 --format npy -o " + path).status, 2);
  EXPECT_EQ(read_file(path), "a,grundy\n0,0\n1,1\n");
  EXPECT_EQ(run("table nim 0..1 -o " + path + "/below-a-file").status, 4);
  std::remove(path.c_str());
}

// The count, or the counts of the rows.
std::string counts(const std::string& arguments) {
  const test::Result result = run("count --json " + arguments);
  if (result.status != 0) return result.error;
  const Json answer = result.json();
  if (answer.has("count")) return answer["count"].as_string();
  std::string text;
  for (const Json& row : answer["rows"].items())
    text += row["n"].as_string() + ":" + row["count"].as_string() + " ";
  return text;
}

TEST(Count, MatchesKnownFigures) {
  const std::string squares = "--rule 'sq: n -> n-i^2' ";
  EXPECT_EQ(counts("nim 3x0..15"), "256");
  EXPECT_EQ(counts("nim 3x0..15 --unordered"), "51");
  EXPECT_EQ(counts("nim 3x0..15 --distinct"), "51");
  EXPECT_EQ(counts("nim 3x1..15 --unordered"), "35");
  EXPECT_EQ(counts("nim 3x0..10^18"), "870463481964374947445042546459803651");
  EXPECT_EQ(counts("nim 3x0..10^18 --by total --at 10^18 --exactly"),
            "1000000000000000000:282429536481 ");
  EXPECT_EQ(counts("circular:2 6x0..14"), "40395");
  EXPECT_EQ(counts("circular:2 6x0..29"), "635960");
  EXPECT_EQ(counts("exact:2 5x0..49"), "546492");
  EXPECT_EQ(counts(squares + "sq 3x0..29 --unordered"), "1160");
  // The P-positions are the heaps that leave 0 or 2 on division by 7, and 10^18 leaves 1.
  EXPECT_EQ(counts("subtraction:1,3,4 0..10^18"), "285714285714285715");
  const std::string wythoff = "--rule 'w: {x,y,z} -> x-i,y,z | x-i,y-i,z | x-i,y-i,z-i' ";
  EXPECT_EQ(run("count --json --unordered --sum a+b+c " + wythoff + "w 3x0..100")
                .json()["sum"]
                .as_string(),
            "173895");
}

TEST(Count, MatchesThePublishedNimFractals) {
  int sequences = 0;
  const Json entries = test::published("patterns-and-methods");
  for (const Json& entry : entries.items()) {
    const std::vector<Text> name = split(Text{entry["ruleset"].as_string()}, ':');
    if (name[0].text != "nim-count") continue;
    ++sequences;
    const std::vector<Json>& terms = entry["data"]["terms"].items();
    const std::size_t step = entry["data"]["step"].as_int();
    const Json answer = run(fmt::format("count nim {}x0..{} --by {} --json{}", name[1].text,
                                        terms.size(), name[2].text,
                                        fmt::format(" --at 0..{}{}", step * terms.size(),
                                                    name[3].text == "exactly" ? " --exactly" : "")))
                            .json();
    for (std::size_t n = 0; n < terms.size(); ++n) {
      EXPECT_EQ(answer["rows"].at(n * step)["count"].as_big(), terms[n].as_big())
          << entry["source"].as_string();
    }
  }
  EXPECT_EQ(sequences, 11);
}

// `--where 1` keeps everything, but makes the count visit each position.
TEST(Count, FormulasAndHistogramsAgreeWithListing) {
  std::mt19937_64 random(2);
  const std::vector<std::string> plays = {"", " --value {0..9}", " --misere"};
  const std::vector<std::string> bounds = {"", " --by max", " --by total --exactly",
                                           " --by total --at 0..{0..9}",
                                           " --by max --exactly --at {0..5}..{5..20}"};
  for (const std::string sample :
       {"nim {1..5}x0..{0..7}", "nim {0..3} {1..3}x0..{0..6}",
        "nim {0..2}..{2..20} {0..9} {0..9}..{9..12} + nim {0..1}..3",
        "nim {1..5}x{0..2}..{2..7} --unordered", "nim {0..2} {2..4}x0..{0..6} --unordered",
        "subtraction:1,3,4 {2..3}x{0..3}..{3..9} {0..5}",
        "subtraction:2,3 {2..4}x{0..2}..{2..7} --unordered",
        "wythoff 2x0..{1..4} + nim 0..{1..5} + octal:0.77 {0..4}..5"}) {
    for (int round = 0; round < 45; ++round) {
      const std::string line = test::draw(sample + plays[round % 3] + bounds[round % 5], random);
      ASSERT_EQ(counts(line), counts(line + " --where 1")) << line;
    }
  }
  for (const char* line : {"subtraction:1,3,4 3x2..70 --by max",
                           "subtraction:1,2 3x0..70 --by max --at 30..80 --unordered --exactly",
                           "octal:0.77 5000000..5000100 4999000..5000050 --by max"}) {
    EXPECT_EQ(counts(line), counts(line + std::string(" --where 1"))) << line;
  }
}

TEST(Count, GoesBySize) {
  EXPECT_EQ(counts("pnim --size 0..3 --by size --exactly --value 1"),
            counts("pnim --size 0..3 --by max --exactly --value 1 --where 'a < 9'"));
  const std::string listed = run("find pnim --size 0..9").out;
  EXPECT_EQ(counts("pnim --size 0..9"),
            std::to_string(std::count(listed.begin(), listed.end(), '\n')));
  EXPECT_EQ(
      test::solve(listed.substr(listed.rfind("pnim"), listed.size() - 1 - listed.rfind("pnim")))
          .outcome,
      Outcome::P);
}

TEST(ByTable, StreamsABoxTooLargeToKeep) {
  Planner kept;
  Planner streamed;
  streamed.budget().start({.bytes = 1'200'000});
  for (const char* text :
       {"exact:2 30 28 25 19 27", "pass exact:2 40 9 33 35 21", "pass wythoff 4500 3900"}) {
    for (const bool misere : {false, true}) {
      const auto solve = [&](Planner& planner) {
        const Solution solution = planner.solve(test::position(planner, text),
                                                {.misere = misere, .effort = Effort::quick});
        EXPECT_TRUE(solution.moves_complete);
        std::string moves;
        for (const Move& move : solution.winning_moves) moves += to_string(move.to) + "; ";
        return std::pair(solution.outcome, moves);
      };
      EXPECT_EQ(solve(streamed), solve(kept)) << text;
    }
  }
}

}  // namespace
}  // namespace bouton
