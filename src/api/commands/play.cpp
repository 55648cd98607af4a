// `play`: a game against the computer, or between two people.
#include <random>

#include "api/play/front_ends.h"
#include "planner/notation.h"

namespace bouton {
namespace play {
namespace {

constexpr std::string_view default_opening = "3-5-7";
constexpr std::int64_t default_menu = 100;
constexpr std::int64_t max_menu = 100'000;

std::uint64_t read_seed(const Call& call) {
  const std::optional<std::int64_t> given = call.number("seed", 0, INT64_MAX);
  return given ? *given : std::random_device()();
}

void list_presets(const Call& call, std::uint64_t seed) {
  Json all = Json::array();
  for (const Preset& preset : presets(seed)) {
    all.push(Json()
                 .set("name", preset.name)
                 .set("title", preset.title)
                 .set("position", preset.position)
                 .set("misere", preset.misere));
    if (call.json()) continue;
    call.write(preset.name + ": " + preset.position + (preset.misere ? ", misère\n" : "\n"));
  }
  if (call.json()) call.write_json(Json().set("presets", std::move(all)));
}

Reading read_opening(const Call& call, std::uint64_t seed) {
  const std::string_view text = call.input().empty() ? default_opening : call.input();
  for (const Preset& preset : presets(seed)) {
    if (preset.name != text) continue;
    Reading opening = read_position(preset.position, call.registry());
    opening.misere = preset.misere;
    return opening;
  }
  return read_position(text, call.registry());
}

Sitting sit_down(const Call& call, std::uint64_t seed) {
  if (call.misere() && call.has("normal")) throw InputError("give --misere or --normal, not both");
  const Reading opening = read_opening(call, seed);
  const bool misere = (opening.misere || call.misere()) && !call.has("normal");
  Sitting sitting{Match(call.planner(), opening.position, misere, user_side)};

  const std::string level = call.choice("opponent", {"perfect", "medium", "easy", "human"});
  if (level == "perfect") sitting.opponent = {Level::perfect, seed};
  if (level == "medium") sitting.opponent = {Level::medium, seed};
  if (level == "easy") sitting.opponent = {Level::easy, seed};

  const std::string first = call.choice("first", {"you", "opponent", "computer", "best"});
  const bool user_starts = first == "you" || (first == "best" && sitting.match.mover_wins());
  sitting.match.let_start(user_starts ? user_side : computer_side);

  for (const auto& [flag, value] : call.request().flags) {
    if (flag == "move") sitting.match.play(value);
  }
  return sitting;
}

int run(const Call& call) {
  const std::uint64_t seed = read_seed(call);
  if (call.has("presets")) {
    list_presets(call, seed);
    return 0;
  }
  Sitting sitting = sit_down(call, seed);
  if (!call.json()) {
    play_in_terminal(sitting, call);
    return 0;
  }
  while (call.has("reply") && sitting.computer_to_move()) {
    sitting.match.play(sitting.opponent->choose(sitting.match));
  }
  const std::int64_t max_moves = call.number("max-moves", 1, max_menu).value_or(default_menu);
  call.write_json(sitting_json(sitting, call.has("hint"), max_moves));
  return 0;
}

}  // namespace
}  // namespace play

Command play_command() {
  return {
      .name = "play",
      .group = Group::play,
      .usage = "[POSITION]",
      .summary = "Play a game against the perfect opponent",
      .details =
          "Plays any position, or a preset: marienbad, 3-4-5, 3-5-7, nim-21 or random. In "
          "Nim and subtraction games type a heap and an amount; in other games, a move's "
          "number or the position that it leaves. You may also type hint, first?, swap, "
          "undo, moves or quit. At the end it names the move at which the game was lost.\n"
          "With --json it reads nothing, and prints the state of the game after the moves "
          "given by --move.",
      .flags = {{"opponent", "perfect|medium|easy|human", "Who plays the other side."},
                {"first", "you|opponent|best", "Who starts; best gives you the winning side."},
                {"normal", "", "The last move wins, even in a preset that is played misère."},
                {"seed", "N", "Repeats the random preset and an easier opponent's choices."},
                {"move", "MOVE", "A move already made, as it would be typed; may be repeated."},
                {"reply", "", "With --json: let the computer take its turn."},
                {"hint", "", "With --json: add a winning move, or null if there is none."},
                {"presets", "", "List the presets."}},
      .examples = {"play marienbad --first best", "play nim-21 --opponent easy",
                   "play wythoff 7 10", "play 3 5 7 --move '1 2' --reply --json"},
      .run = play::run,
  };
}

}  // namespace bouton
