// A match as a dialogue. A line that is no legal move is explained, and the question is put again.
#include "api/play/front_ends.h"
#include "core/reader.h"
#include "core/text.h"
#include "tools/play/legal_moves.h"

namespace bouton::play {
namespace {

constexpr std::size_t max_drawn_heaps = 30;
constexpr int max_drawn_objects = 35;
constexpr std::size_t short_menu = 20;
constexpr std::size_t long_menu = 1000;

constexpr std::string_view other_words =
    "  hint    show a winning move, if there is one\n"
    "  first?  say whether it is better to go first\n"
    "  swap    let the other side start, before any move is made\n"
    "  undo    take back your last move\n"
    "  moves   list the moves\n"
    "  quit    leave the game\n";

class Dialogue {
 public:
  Dialogue(Sitting& sitting, const Call& call)
      : sitting_(sitting), match_(sitting.match), call_(call) {}

  void run() {
    say("{}: whoever makes the last move {}.", to_string(match_.position()),
        match_.misere() ? "loses" : "wins");
    say("{} Also: hint, first?, swap, undo, moves, help, quit.", how_to_move());
    while (!match_.winner()) {
      if (sitting_.computer_to_move()) {
        play(sitting_.opponent->choose(match_));
      } else if (!ask()) {
        say("The game was left unfinished at {}.", to_string(match_.position()));
        return;
      }
    }
    review();
  }

 private:
  template <typename... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) const {
    call_.write(fmt::format(format, std::forward<Args>(args)...) + "\n");
  }

  bool is_user(int player) const { return sitting_.opponent && player == user_side; }

  std::string name(int player) const {
    if (!sitting_.opponent) return fmt::format("Player {}", player + 1);
    return player == user_side ? "You" : "The computer";
  }

  std::string how_to_move() const {
    const Term* term = take_game(match_.position());
    if (term == nullptr) return "Type a move's number, or the position that it leaves.";
    if (term->heaps.size() == 1) return "Type how many to take.";
    return "Type a heap and an amount: `2 1` takes 1 from heap 2.";
  }

  void list_moves(std::size_t most, bool numbered) const {
    const Menu listed = menu(match_.position(), most, call_.budget());
    for (std::size_t index = 0; index < listed.moves.size(); ++index) {
      const Move& move = listed.moves[index];
      say("{:>6}  {}  ->  {}",
          numbered ? std::to_string(index + 1) : spell(match_.position(), move), move.text,
          to_string(move.to));
    }
    if (!listed.complete) say("  These are the first {} moves; there are more.", most);
  }

  void draw() const {
    const Term* term = take_game(match_.position());
    say("\n{}", to_string(match_.position()));
    if (term == nullptr) return list_moves(short_menu, true);
    if (term->heaps.size() > max_drawn_heaps) return;
    for (std::size_t heap = 0; heap < term->heaps.size(); ++heap) {
      const BigInt& size = term->heaps[heap];
      std::string objects;
      for (int drawn = 0; size <= max_drawn_objects && drawn < size; ++drawn) objects += "o ";
      say("  heap {}: {}({})", heap + 1, objects, brief(size));
    }
  }

  void play(Move move) {
    say("{}: {}{}", name(match_.to_move()), move.text,
        move.turn == Turn::again ? " (the turn goes on)" : "");
    match_.play(std::move(move));
  }

  // Reads lines until one changes the match. Returns false if the user leaves.
  bool ask() {
    draw();
    while (true) {
      call_.write(is_user(match_.to_move()) ? "Your move> " : name(match_.to_move()) + "> ");
      const std::optional<std::string> line = call_.output().read_line();
      if (!line) {
        call_.write("\n");
        return false;
      }
      // The time limit is on the computer's thinking, not the player's.
      call_.budget().start(Limits(call_.budget().limits()));
      const std::string_view text = trim(Text{*line}).text;
      if (text == "quit" || text == "q" || text == "exit") return false;
      try {
        if (!text.empty() && obey(text)) return true;
      } catch (const InputError& error) {
        say("Try again: {}", error.what());
      } catch (const Cancelled&) {
        throw;
      } catch (const LimitError& error) {
        say("No answer: {}", error.what());
      }
    }
  }

  // Returns whether the match changed.
  bool obey(std::string_view text) {
    if (text == "hint" || text == "h") {
      hint();
    } else if (text == "first?" || text == "first") {
      advise_on_starting();
    } else if (text == "moves") {
      list_moves(long_menu, take_game(match_.position()) == nullptr);
    } else if (text == "help" || text == "?") {
      call_.write(how_to_move() + "\n" + std::string(other_words));
    } else {
      change(text);
      return true;
    }
    return false;
  }

  void change(std::string_view text) {
    if (text == "undo" || text == "u") {
      const std::optional<std::size_t> point = sitting_.undo_point();
      if (!point) throw InputError("there is no move to take back");
      match_.rewind(*point);
    } else if (text == "swap") {
      if (!match_.steps().empty()) throw InputError("the game has already started");
      match_.let_start(1 - match_.to_move());
    } else {
      play(read_move(text, match_.position(), match_.misere(), call_.planner()));
    }
  }

  void hint() const {
    if (const std::optional<Move> move = match_.winning_move()) {
      say("A winning move is {} (type `{}`).", move->text, spell(match_.position(), *move));
    } else {
      say("No move wins against perfect play. Play on, and watch for a mistake.");
    }
  }

  void advise_on_starting() const {
    const Match fresh(call_.planner(), match_.position_after(0), match_.misere(), user_side);
    if (fresh.mover_wins()) return say("Go first: whoever starts this game can force a win.");
    say("Go second: whoever starts this game loses against perfect play.");
  }

  void review() const {
    const int winner = match_.winner().value();
    say("\n{} {}.", name(winner), is_user(winner) ? "win" : "wins");
    if (match_.steps().empty()) return;
    const std::optional<Mistake> mistake = match_.decisive_mistake();
    if (!mistake) return say("{} never had a winning move.", name(1 - winner));
    say("{} lost the game at move {}, in {}.", name(1 - winner), mistake->step + 1,
        to_string(match_.position_after(mistake->step)));
    say("  Played:  {}", match_.steps()[mistake->step].move.text);
    say("  Winning: {}", mistake->better.text);
  }

  Sitting& sitting_;
  Match& match_;
  const Call& call_;
};

}  // namespace

void play_in_terminal(Sitting& sitting, const Call& call) { Dialogue(sitting, call).run(); }

}  // namespace bouton::play
