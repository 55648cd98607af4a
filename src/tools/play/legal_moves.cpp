#include "tools/play/legal_moves.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/moves.h"
#include "planner/notation.h"

namespace bouton::play {
namespace {

// How far the list of moves is followed to check one that a player named.
constexpr std::size_t max_checked_moves = 200'000;
// An infinite set is listed up to the amount in question.
constexpr std::uint64_t max_listed_amount = 1U << 24;

std::optional<SubtractionSet> subtraction_set(const Ruleset& rules) {
  const std::optional<HeapRule> rule = rules.heap_rule();
  if (!rule || !std::holds_alternative<SubtractionSet>(*rule)) return std::nullopt;
  return std::get<SubtractionSet>(*rule);
}

bool in_ranges(const SubtractionSet& set, const BigInt& amount) {
  return std::any_of(set.ranges.begin(), set.ranges.end(), [&](const auto& range) {
    return amount >= range.first && amount <= range.second;
  });
}

// The numbers in "2 3", "heap 2: take 3" or "take 3 from heap 2", the heap first. Empty if the text
// has any other word.
std::vector<BigInt> numbers_in(std::string text) {
  constexpr std::array<std::string_view, 5> fillers = {"take", "from", "heap", "pile", "row"};
  for (char& letter : text) {
    if (letter == ',' || letter == ':') letter = ' ';
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  const std::vector<Text> all = words(Text{text});
  std::vector<BigInt> numbers;
  for (const Text word : all) {
    if (std::find(fillers.begin(), fillers.end(), word.text) != fillers.end()) continue;
    if (std::isalpha(static_cast<unsigned char>(word.text[0])) != 0) return {};
    numbers.push_back(read_number(word));
  }
  const bool amount_first =
      !all.empty() && (all[0].text == "take" || (all.size() > 1 && all[1].text == "from"));
  if (amount_first) std::reverse(numbers.begin(), numbers.end());
  return numbers;
}

std::size_t only_heap_left(const Heaps& heaps) {
  const auto occupied = [](const BigInt& heap) { return !heap.is_zero(); };
  if (std::count_if(heaps.begin(), heaps.end(), occupied) != 1) {
    throw InputError("give the heap and then the amount: `2 1` takes 1 from heap 2");
  }
  return std::find_if(heaps.begin(), heaps.end(), occupied) - heaps.begin();
}

Move read_take(const std::vector<BigInt>& numbers, const Position& position, const Term& term) {
  if (numbers.size() > 2) throw InputError("a move is two numbers: the heap, then the amount");
  const BigInt place = numbers.size() == 2 ? numbers[0] : BigInt(only_heap_left(term.heaps) + 1);
  if (place < 1 || place > term.heaps.size()) {
    throw InputError(fmt::format("there is no heap {}: the position has {}", brief(place),
                                 counted(term.heaps.size(), "heap")));
  }
  const auto heap = static_cast<std::size_t>(place.small() - 1);
  const BigInt& amount = numbers.back();
  if (amount.is_zero()) throw InputError("a move must take at least one object");
  if (term.heaps[heap].is_zero()) throw InputError(fmt::format("heap {} is empty", place));
  if (amount > term.heaps[heap]) {
    throw InputError(fmt::format("heap {} has only {}", place, brief(term.heaps[heap])));
  }
  if (!may_take(*term.rules, amount)) {
    throw InputError(
        fmt::format("{} does not allow taking {}", term.rules->spelling(), brief(amount)));
  }
  return take(position, heap, amount);
}

Move read_choice(const std::vector<BigInt>& numbers, const Position& position, Budget& budget) {
  if (numbers.size() > 1 || numbers[0] < 1 || numbers[0] > max_checked_moves) {
    throw InputError("give the number of a move in the list, or the position that it leaves");
  }
  const auto choice = static_cast<std::size_t>(numbers[0].small());
  Menu listed = menu(position, choice, budget);
  if (listed.moves.size() < choice) {
    throw InputError(fmt::format("there is no move {}: the list has {}", choice,
                                 counted(listed.moves.size(), "move")));
  }
  return std::move(listed.moves.back());
}

Move read_pass(const Position& position) {
  for (std::size_t component = 0; component < position.size(); ++component) {
    if (position[component].pass && !is_over(Position{position[component]})) {
      return make_pass(position, component, true);
    }
  }
  throw InputError("there is no pass to use");
}

Move read_destination(std::string_view text, const Position& position, bool misere,
                      Planner& planner) {
  const std::string wanted = to_string(read_position(text, planner.registry()).position);
  std::optional<Move> found;
  std::size_t seen = 0;
  const bool saw_all = for_each_move(position, true, planner.budget(), [&](const Move& move) {
    if (to_string(move.to) == wanted) found = move;
    return !found && ++seen < max_checked_moves;
  });
  if (found) return *found;
  if (saw_all) throw InputError(fmt::format("no move leaves {}", quote(wanted)));

  // The opponent finds its moves by theorem, wherever they stand in the list.
  for (Move& move : planner.solve(position, {.misere = misere}).winning_moves) {
    if (to_string(move.to) == wanted) return std::move(move);
  }
  throw InputError(fmt::format("none of the first {} moves leaves {}, and no more are checked",
                               max_checked_moves, quote(wanted)));
}

}  // namespace

const Term* take_game(const Position& position) {
  if (position.size() != 1 || position[0].terms.size() != 1) return nullptr;
  const Term& term = position[0].terms[0];
  return term.rules->traits().nim_heaps || subtraction_set(*term.rules) ? &term : nullptr;
}

bool may_take(const Ruleset& rules, const BigInt& amount) {
  if (rules.traits().nim_heaps) return true;
  const SubtractionSet set = subtraction_set(rules).value();
  if (!set.members) return in_ranges(set, amount) != set.complement;
  if (amount > max_listed_amount) {
    throw InputError(fmt::format("amounts in {} are checked only up to {}", rules.spelling(),
                                 max_listed_amount));
  }
  const std::vector<std::uint64_t> members = set.members(amount.small());
  return (!members.empty() && amount == members.back()) != set.complement;
}

Move take(const Position& position, std::size_t heap, const BigInt& amount) {
  const Term& term = position[0].terms[0];
  const Option option{{term.rules->term({term.heaps[heap] - amount})}, heap};
  return make_move(position, {}, option, true);
}

Menu menu(const Position& position, std::size_t most, Budget& budget) {
  Menu listed;
  listed.complete = for_each_move(position, true, budget, [&](const Move& move) {
    if (listed.moves.size() == most) return false;
    listed.moves.push_back(move);
    return true;
  });
  return listed;
}

Move read_move(std::string_view text, const Position& position, bool misere, Planner& planner) {
  if (is_over(position)) throw InputError("the game is over");
  if (trim(Text{text}).text == "pass") return read_pass(position);
  const std::vector<BigInt> numbers = numbers_in(std::string(text));
  if (numbers.empty()) return read_destination(text, position, misere, planner);
  if (const Term* term = take_game(position)) return read_take(numbers, position, *term);
  return read_choice(numbers, position, planner.budget());
}

std::string spell(const Position& from, const Move& move) {
  const Term* before = take_game(from);
  const Term* after = take_game(move.to);
  if (before != nullptr && after != nullptr && before->heaps.size() == after->heaps.size()) {
    for (std::size_t heap = 0; heap < before->heaps.size(); ++heap) {
      const BigInt amount = before->heaps[heap] - after->heaps[heap];
      if (!amount.is_zero()) return fmt::format("{} {}", heap + 1, amount);
    }
  }
  return to_string(move.to);
}

}  // namespace bouton::play
