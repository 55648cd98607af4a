#include <deque>

#include "api/command.h"
#include "planner/moves.h"
#include "support/support.h"
#include "tools/play/legal_moves.h"
#include "tools/play/opponent.h"

namespace bouton::play {
namespace {

using test::draw;
using test::position;
using test::run;

// A player at the terminal, whose lines are known in advance.
class Typist final : public Output {
 public:
  explicit Typist(std::deque<std::string> lines) : lines_(std::move(lines)) {}

  void write(std::string_view bytes) override { screen.append(bytes); }
  std::optional<std::string> read_line() override {
    if (lines_.empty()) return std::nullopt;
    std::string line = std::move(lines_.front());
    lines_.pop_front();
    return line;
  }

  std::string screen;

 private:
  std::deque<std::string> lines_;
};

// Expects the screen to show these texts, in this order.
void expect_dialogue(Request request, std::deque<std::string> lines,
                     const std::vector<std::string>& shown) {
  Planner planner;
  Typist typist(std::move(lines));
  request.command = "play";
  EXPECT_EQ(execute(request, planner, typist), 0);
  std::size_t place = 0;
  for (const std::string& text : shown) {
    place = typist.screen.find(text, place);
    ASSERT_NE(place, std::string::npos) << text << " is missing from\n" << typist.screen;
    place += text.size();
  }
}

// Plays to the end, checking that each step is legal and survives being spelled and read.
void play_out(Match& match, const Opponent& zero, const Opponent& one) {
  while (!match.winner()) {
    const Move move = (match.to_move() == 0 ? zero : one).choose(match);
    const std::string leaves = to_string(move.to);
    const auto differs = [&](const Move& legal) { return to_string(legal.to) != leaves; };
    ASSERT_FALSE(for_each_move(match.position(), false, match.planner().budget(), differs))
        << leaves << " is no option of " << to_string(match.position());
    match.play(spell(match.position(), move));
    ASSERT_EQ(to_string(match.position()), leaves);
  }
}

TEST(Play, ThePerfectOpponentWinsEveryWonGameOfEveryRuleset) {
  Planner planner;
  std::mt19937_64 random(1901);
  for (const Description& entry : planner.registry().descriptions()) {
    for (const std::string& sample : entry.samples) {
      const std::string text = draw(sample, random);
      const Position start = position(planner, text);
      const Traits& traits = start[0].terms[0].rules->traits();
      const bool misere = random() % 2 == 0 && !traits.entailing && !traits.scoring;
      SCOPED_TRACE(text + (misere ? " in misère play" : ""));
      Match match(planner, start, misere, 0);
      match.let_start(match.mover_wins() ? 0 : 1);
      play_out(match, {Level::perfect}, {Level::easy, random()});
      EXPECT_EQ(match.winner(), 0);
      EXPECT_FALSE(match.decisive_mistake());
    }
  }
}

TEST(Play, TheReviewNamesTheLastMistakeOfTheLoser) {
  Planner planner;
  Match match(planner, position(planner, "nim 1 4"), false, 0);
  // Both players throw away a win, and then the first does so again.
  for (const char* move : {"2 1", "2 1", "2 2", "1 1"}) match.play(move);
  ASSERT_EQ(match.winner(), 1);
  const Mistake mistake = match.decisive_mistake().value();
  EXPECT_EQ(mistake.step, 2U);
  EXPECT_EQ(to_string(mistake.better.to), "nim 1 1");
}

TEST(Play, TheEasyOpponentSometimesLosesAWonGame) {
  Planner planner;
  int lost = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Match match(planner, position(planner, "nim 3 5 7"), false, 0);
    play_out(match, {Level::easy, 100 * seed}, {Level::perfect});
    lost += match.winner().value();
  }
  EXPECT_GE(lost, 10);
}

TEST(Play, ReadsMovesAsPeopleTypeThem) {
  Planner planner;
  for (const char* text :
       {"2 3", "2,3", "take 3 from heap 2", "Heap 2: take 3", "3 from 2", "nim 4 2"}) {
    const Move move = read_move(text, position(planner, "nim 4 5"), false, planner);
    EXPECT_EQ(to_string(move.to), "nim 4 2") << text;
  }
}

TEST(Play, AsksAgainAfterAnIllegalMove) {
  expect_dialogue({.input = "1 2 0"}, {"4 1", "1 2", "3 1", "2 0", "1", "nim 0 0 0", "2 1", "2 1"},
                  {"there is no heap 4", "heap 1 has only 1", "heap 3 is empty", "at least one",
                   "the heap and then the amount", "no move leaves", "You win."});
  expect_dialogue({.input = "nim-21"}, {"4", "3"},
                  {"last move loses", "does not allow taking 4", "take 1, leaving 17",
                   "unfinished at subtraction:1,2,3 17"});
}

TEST(Play, HintsUndoesAndReviews) {
  expect_dialogue(
      {.input = "2 3"}, {"undo", "1 1", "hint", "undo", "first?", "hint", "1 2"},
      {"no move to take back", "No move wins", "nim 2 3", "Go first", "(type `2 1`)",
       "The computer wins.", "You lost the game at move 1, in nim 2 3", "Winning: heap 2: take 1"});
}

TEST(Play, ChoosesWhoStarts) {
  expect_dialogue({.input = "marienbad", .flags = {{"first", "best"}}}, {"quit"},
                  {"The computer: ", "Your move>"});
  expect_dialogue({.input = "1 1"}, {"first?", "swap", "swap", "1"},
                  {"Go second", "The computer: ", "already started", "You win."});
  expect_dialogue({.input = "1 1", .flags = {{"opponent", "human"}, {"misere", ""}}}, {"1 1", "1"},
                  {"Player 1>", "Player 2>", "Player 1 wins."});
}

TEST(Play, RepliesInJsonOnHeapsOfAnySize) {
  const Json state = run("play 10^30 5 --move '2 1' --reply --hint --json").json();
  EXPECT_EQ(state["position"].as_string(), "nim 4 4");
  EXPECT_EQ(state["steps"].at(1)["move"].as_string(), "1 999999999999999999999999999996");
  EXPECT_EQ(state["undo"].as_int(), 0);
  EXPECT_TRUE(state.has("hint") && state["hint"].is_null());
  EXPECT_EQ(run("play 1 --move '1 1' --move '1 1' --json").status, 2);
}

TEST(Play, ThePassIsAMove) {
  const Json state = run("play pass nim 1 2 --move pass --json").json();
  EXPECT_EQ(state["position"].as_string(), "nim 1 2");
  EXPECT_EQ(run("play 1 2 --move pass --json").status, 2);
}

TEST(Play, ATurnGoesOnAfterACapture) {
  expect_dialogue({.input = "nimstring 0-1"}, {"1"}, {"(the turn goes on)", "The computer wins."});
}

}  // namespace
}  // namespace bouton::play
