#include <array>
#include <fstream>

#include "core/text.h"
#include "support/support.h"

namespace bouton::test {
namespace {

using Texts = std::vector<std::string>;

Texts moves_of(const std::string& line) {
  Texts texts;
  const Json answer = run("--json " + line).json();
  for (const Json& move : answer["winning_moves"].items())
    texts.push_back(move["text"].as_string());
  return texts;
}

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST(Calculator, ListsEveryWinningMove) {
  EXPECT_EQ(moves_of("1 3 5 7"), Texts{});
  EXPECT_EQ(moves_of("1 3 5"), Texts{"heap 3: take 3, leaving 2"});
  EXPECT_EQ(moves_of("3 5 7").size(), 3U);
  EXPECT_EQ(moves_of("1 1 1 3"), Texts{"heap 4: take 2, leaving 1"});
  EXPECT_EQ(moves_of("1 1 1 3 --misere"), Texts{"heap 4: take 3, leaving 0"});
  EXPECT_EQ(moves_of("7 0 3"), Texts{"heap 1: take 4, leaving 3"});
}

TEST(Calculator, NamesTheMisereRuleWhenItMatters) {
  EXPECT_TRUE(mentions(run("1 1 1 3 --misere").out, "misère rule"));
  EXPECT_TRUE(mentions(run("misere 1 1").out, "misère rule"));
  EXPECT_FALSE(mentions(run("3 5 7 --misere").out, "misère rule"));
  EXPECT_TRUE(mentions(run("0 --misere").out, "has won"));
}

TEST(Calculator, TakesHugeHeapsAndVeryManyOfThem) {
  EXPECT_EQ(run("--json 10^100 1").json()["grundy"].as_big(), pow(BigInt(10), 100) + 1);
  const Json many =
      run("--json --brief --max-moves 3 '" + join(Heaps(100'001, 5), " ") + "'").json();
  EXPECT_EQ(many["winning_moves"].items().size(), 3U);
  EXPECT_FALSE(many["moves_complete"].as_bool());
  EXPECT_EQ(moves_of(join(Heaps(999, 1), " ")).size(), 999U);
}

TEST(Solve, FindsMovesThatRaiseATermsValue) {
  // Kayles 4 is worth 1, but can move to a value of 3.
  EXPECT_EQ(moves_of("kayles 4 + nim 3").size(), 3U);
}

TEST(Solve, SharesAPassAcrossASum) {
  std::mt19937_64 random(1);
  Planner planner;
  for (int trial = 0; trial < 40; ++trial) {
    for (const std::string sample :
         {"pass (nim {0..4} + wythoff {0..3} {0..3}) + nim {0..9}",
          "pass (nim {0..4} + nim {0..5} {0..2})", "pass nim {0..3} + pass kayles {0..4}"}) {
      expect_agrees_with_search(planner, draw(sample, random), trial % 2 == 0);
    }
  }
  EXPECT_EQ(run("--json pass nim 2").json()["grundy"].as_string(), "1");
}

TEST(Solve, GivesTheOutcomeAloneWhenTheValueIsOutOfReach) {
  const Json answer = run("--json wythoff 10^18 10^17").json();
  EXPECT_EQ(answer["outcome"].as_string(), "N");
  EXPECT_TRUE(answer["grundy"].is_null());
  EXPECT_FALSE(answer["winning_moves"].items().empty());
}

TEST(Solve, CancelsEqualGamesOfUnknownValue) {
  EXPECT_EQ(run("--json officers 10^18 10^18 + 3 3").json()["outcome"].as_string(), "P");
  EXPECT_EQ(run("wythoff 10^18 10^17 + pass wythoff 10^18 10^17").status, 3);
}

TEST(Solve, NotesAHexadecimalCode) {
  EXPECT_TRUE(mentions(run("--brief octal:0.3F 5").out, "hexadecimal"));
  EXPECT_FALSE(mentions(run("--brief subtraction:8,9 5").out, "hexadecimal"));
}

TEST(Solve, KnowsThatAGameOfHugeUnequalHeapsIsNotOver) {
  EXPECT_FALSE(run("--json sharing 10^30 10^30 10^31").json()["over"].as_bool());
}

TEST(Solve, GivesNoVerdictAtALimit) {
  const Result memory = run("solve --method search --memory-limit 1M 200 300 400 --misere");
  EXPECT_EQ(memory.status, 3);
  EXPECT_TRUE(memory.out.empty());
  EXPECT_TRUE(mentions(memory.error, "--memory-limit"));
  EXPECT_TRUE(mentions(run("solve --method search --time-limit 0.01 200 300 400 --misere").error,
                       "--time-limit"));
}

TEST(Solve, SearchesGamesAMillionMovesLong) {
  EXPECT_EQ(run("--json --method search subtraction:1 1000001").json()["grundy"].as_string(), "1");
}

TEST(Batch, KeepsRowsAlignedAroundABadLine) {
  const std::string path = testing::TempDir() + "bouton-batch.txt";
  std::ofstream(path) << "1 2 3\r\n\r\n# a comment\r\n1 x\r\n4";
  const Result result = run("solve --json --brief --batch " + path);
  EXPECT_EQ(result.status, 2);
  const std::vector<Text> lines = split({result.out}, '\n');
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(Json::parse(lines[0].text)["outcome"].as_string(), "P");
  EXPECT_EQ(Json::parse(lines[1].text)["error"]["line"].as_int(), 4);
  EXPECT_EQ(Json::parse(lines[2].text)["grundy"].as_string(), "4");
  EXPECT_EQ(run("solve --batch " + path + ".missing").status, 4);
}

TEST(Batch, WritesBriefNimLinesAsItWritesAnyOther) {
  const std::string path = testing::TempDir() + "bouton-nim-batch.txt";
  std::mt19937_64 random(9);
  std::ofstream file(path);
  file << "0\n1,234\nmisere 1 1 1\npass 1 2\n1 + 2\nkayles 3\n2^63 5\n";
  for (int line = 0; line < 2000; ++line) {
    const std::uint64_t shift = std::array{1, 40, 61, 62, 63}[random() % 5];
    for (std::uint64_t heaps = 1 + random() % 18; heaps > 0; --heaps) {
      file << (random() >> shift) << (heaps > 1 ? " " : "\n");
    }
  }
  file.close();
  for (const std::string convention : {"", " --misere"}) {
    const std::string command = "solve --json --brief --batch " + path + convention;
    // Naming a number of moves sends every line through the planner.
    const Result planned = run(command + " --max-moves 1000");
    EXPECT_EQ(split({planned.out}, '\n').size(), 2008U);
    EXPECT_EQ(run(command).out, planned.out);
  }
}

TEST(Batch, RefusesACellThatMayBeOneNumber) {
  const std::string path = testing::TempDir() + "bouton-cells.csv";
  const auto status_of = [&](const std::string& row) {
    std::ofstream(path) << row;
    return run("solve --batch " + path).status;
  };
  for (const std::string row : {R"(nim,"1,200",7)", "nim;1 200;7", R"("1 200",7)", "nim;3,5;7"}) {
    EXPECT_EQ(status_of(row), 2) << row;
  }
  for (const std::string row : {R"(wythoff,"3,5")", R"(pnim,"4,2,1","3,1")", R"("3 5",7)"}) {
    EXPECT_EQ(status_of(row), 0) << row;
  }
}

TEST(Options, ListsValuesAndDrawsTheGraph) {
  EXPECT_EQ(run("options --json pass nim 2").json()["options"].at(2)["grundy"].as_string(), "2");
  EXPECT_FALSE(run("options --json 10^18").json()["options_complete"].as_bool());
  EXPECT_TRUE(mentions(run("options 1 1 --format dot").out, R"("nim 1 1" [shape=box)"));
  EXPECT_EQ(run("options 50 60 70 --format dot").status, 3);
}

TEST(CommandLine, SuggestsTheNearestName) {
  EXPECT_TRUE(mentions(run("whythoff 1 2").error, "wythoff"));
  EXPECT_TRUE(mentions(run("tabel nim 0..3").error, "bouton table"));
  EXPECT_TRUE(mentions(run("1 2 --miser").error, "--misere"));
  for (const std::string bad :
       {"1 --threads 0", "1 --time-limit x", "1 --memory-limit 3Q", "1 --max-moves", "3 -5"}) {
    EXPECT_EQ(run(bad).status, 2) << bad;
  }
}

}  // namespace
}  // namespace bouton::test
