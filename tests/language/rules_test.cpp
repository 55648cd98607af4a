#include "core/text.h"
#include "planner/moves.h"
#include "planner/user_rules.h"
#include "support/support.h"

namespace bouton {
namespace {

using test::run;

std::string with_examples(const std::string& line) {
  return line + " --json --rules '" + test::data_path("../../examples/games.rules") + "'";
}

Json ask(const std::string& line) {
  const test::Result result = run(with_examples(line));
  EXPECT_EQ(result.status, 0) << line << ": " << result.error;
  return result.json();
}

std::vector<std::string> winning_moves(const std::string& position) {
  std::vector<std::string> moves;
  const Json solution = ask("solve " + position);
  for (const Json& move : solution["winning_moves"].items())
    moves.push_back(move["to"].as_string());
  std::sort(moves.begin(), moves.end());
  return moves;
}

TEST(Rules, GiveKnownAnswers) {
  EXPECT_EQ(winning_moves("one-or-two 7"), std::vector<std::string>{"one-or-two 6"});
  EXPECT_EQ(ask("solve one-or-two 10 --misere")["outcome"].as_string(), "P");
  EXPECT_EQ(ask("solve squares 25")["grundy"].as_big(), 3);
  EXPECT_EQ(ask("solve squares 10000")["grundy"].as_big(), 13);
  EXPECT_EQ(ask("solve divisor 96")["grundy"].as_big(), 5);
  EXPECT_EQ(ask("solve unequal 7")["outcome"].as_string(), "P");
  EXPECT_EQ(ask("solve no-twins 0 1 2")["outcome"].as_string(), "P");
  EXPECT_EQ(winning_moves("doubling 17 16"),
            (std::vector<std::string>{"doubling 13 8", "doubling 16 2"}));
}

TEST(Rules, WorkInSumsUnderAPassAndInMiserePlay) {
  Planner planner;
  define_rules(planner,
               "sq: n -> n-i^2\npaint: n -> i-1 & n-i-1\nhalf: n -> n-i if 2*i<=n\n"
               "w(r): x,y -> x-i,y | x,y-i | x-i,y-j if abs(i-j)<r\n"
               "apart: {x,y,z} -> x-i,y,z if x-i!=y and x-i!=z\n"
               "slab: x,y -> i,y & x-i,y if i<x | x,y-1");
  std::mt19937_64 random(3);
  for (int round = 0; round < 10; ++round) {
    for (const char* sample :
         {"sq {0..30} {0..9} + nim 2", "pass paint {0..12}", "paint {0..9} {0..9}",
          "w:{1..3} {0..9} {0..9}", "pass w:2 {0..6} {0..6}", "half {0..90}",
          "apart {0..20} {0..20} {0..20}", "half {0..20} + slab {1..3} {0..2}",
          "pass (sq {0..9} + half 5)"}) {
      test::expect_agrees_with_search(planner, test::draw(sample, random), round % 2 == 1);
    }
  }
}

TEST(Rules, SayWhichEngineTheyGet) {
  const std::pair<const char*, const char*> cases[] = {
      {"n -> n-1 | n-3 | n-4", "finite subtraction set 1,3,4"},
      {"n -> n-t for t in 1..10^9", "finite subtraction set 1-1000000000"},
      {"n -> n-i^2 if i<4", "finite subtraction set 1,4,9"},
      {"n -> n-i if i!=2", "every amount but 2"},
      {"n -> n-i*(i+1)/2", "a subtraction set"},
      {"n -> n-2^(i-1)", "a subtraction set"},
      {"n -> n-i if prime(i)", "a subtraction set"},
      {"n -> n-(i+1)/2", "search"},
      {"n -> i-1 & n-i-1", "code 0.07"},
      {"n -> i & n-i if 2*i<n", "code 4., with unequal parts"},
      {"n -> n-i | i & n-i if i<n", "code 4.3[3]"},
      {"{x,y} -> x-i,y | x-i,y-i", "3 cones"},
      {"x,y -> x-i,y | x,y-i | x-i,y-j if abs(i-j)<2", "5 cones"},
      {"x,y -> x-i,y if i<y", "search"},
  };
  for (const auto& [rule, engine] : cases) {
    Planner planner;
    define_rules(planner, std::string("g: ") + rule);
    const std::string said = planner.registry().find("g")->solved[0];
    EXPECT_NE(said.find(engine), std::string::npos) << rule << ": " << said;
  }
}

TEST(Rules, AreRefusedWithTheCause) {
  struct Case {
    const char* rule;
    int status;
    const char* cause;
  };
  const Case cases[] = {
      {"g: n -> n/2", 2, "g 0"},
      {"g: n -> n*n", 2, "overflow"},
      {"g: n -> n-1 if 6/(n-3)", 2, "at g 3: division by zero"},
      {"g: n -> n+1", 3, "--memory-limit"},
      {"g: n -> n-m", 2, "column 11: unknown name"},
      {"n -> n-1", 2, "':' after the rule's name"},
      {"g: n -> n-1,n", 2, "the pattern has 1 heap"},
      {"g: n,n -> n,n", 2, "already in use"},
      {"g: x,y -> x-1,y", 2, "2 heaps"},
      {"g(r): n -> n-r", 2, "g:R"},
      {"g: n -> if n then 0 else 1", 2, "brackets"},
      {"nim: n -> n-1", 2, "choose another name"},
      {"table: n -> n-1", 2, "choose another name"},
      {"Pass: n -> n-1", 2, "choose another name"},
      {"version 2\ng: n -> n-1", 2, "version 1"},
      {"g: n -> n-1\n\ng: n -> n-2", 2, "line 3, column 1"},
  };
  for (const Case& each : cases) {
    const auto result = run(fmt::format("solve g 5 --memory-limit 20M --rule '{}'", each.rule));
    EXPECT_EQ(result.status, each.status) << each.rule;
    EXPECT_NE(result.error.find(each.cause), std::string::npos) << result.error;
  }
}

TEST(Rules, IgnoreAnUndefinedPartOfWhatIsNoMove) {
  EXPECT_EQ(run("solve g 3 2 --rule 'g: x,y -> x-i,y if y%(x-i+1)==0'").status, 0);
  EXPECT_EQ(run("solve g 200 --rule 'g: n -> n-2^i if n>0'").status, 0);
}

TEST(Rules, NeverTakeAHugeHeapForAFinishedGame) {
  const auto over = [](const std::string& rule, const std::string& text) {
    Planner planner;
    define_rules(planner, rule);
    return is_over(test::position(planner, text));
  };
  EXPECT_FALSE(over("g: n -> n-10^12", "g 2^63"));
  EXPECT_FALSE(over("g: n -> i & n-i if 2*i<n", "g 2^63"));
  EXPECT_FALSE(over("g: x,y -> x-i,y-2*i", "g 2^63 2"));
  EXPECT_TRUE(over("g: x,y -> x-i,y-2*i", "g 2^63 1"));
  EXPECT_THROW(over("g: n -> n-1 if n%3==2", "g 2^63"), LimitError);
}

TEST(Rules, AreReadAsASpreadsheetSavesThem) {
  Planner planner;
  define_rules(planner,
               "```\n\"# two, of mine\"\n\"w: x,y -> x-i,y | x,y-i\",,\r\n,,\ng: n -> n-1\n```");
  EXPECT_EQ(planner.value_of(test::position(planner, "w 3 5 + g 1")).value, 7);
}

TEST(Rules, MayAskAboutEarlierRules) {
  const auto result =
      run("check g 0..30 --grundy 'grundy(f a)' --rule 'h: n -> n-i if 2*i<=n' "
          "--rule 'g: n -> n-i if grundy(h i)==0 and n>0' --rule 'f: n -> n-2^i+1'");
  EXPECT_EQ(result.status, 0) << result.out << result.error;
}

TEST(Rules, KeepCachesUntilOneChanges) {
  Planner planner;
  const auto value = [&] { return planner.value_of(test::position(planner, "g 7")).value; };
  define_rules(planner, "g: n -> n-1 | n-2");
  const RulesetPtr first = planner.ruleset("g");
  EXPECT_EQ(value(), 1);
  define_rules(planner, "# again\r\ng: n -> n-1  # one\r\n  | n-2\r\n");
  EXPECT_EQ(planner.ruleset("g"), first);
  define_rules(planner, "g: n -> n-1 | n-2 | n-3");
  EXPECT_EQ(value(), 3);
}

}  // namespace
}  // namespace bouton
