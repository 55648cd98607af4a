#include <algorithm>

#include "api/render.h"
#include "bouton/ruleset.h"
#include "core/text.h"

namespace bouton {
namespace {

// Beyond this, repeating the position after each move would bury the moves.
constexpr std::size_t max_echo = 2000;

constexpr std::size_t max_spaced_columns = 17;

using Row = std::vector<std::string>;

std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(),
                       [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::string line_of(const Row& row, const std::vector<std::size_t>& widths, std::size_t gap) {
  std::string line = "  ";
  for (std::size_t column = 0; column < row.size(); ++column) {
    const std::string padding(widths[column] - width_of(row[column]), ' ');
    line +=
        column == 0 ? row[column] + padding + "  " : padding + row[column] + std::string(gap, ' ');
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string verdict(const Solution& solution) {
  if (solution.outcome == Outcome::N) {
    return solution.over ? "The game is over, and the player to move has won (N-position)."
                         : "The player to move wins (N-position).";
  }
  return solution.over ? "The game is over, and the player to move has lost (P-position)."
                       : "The player to move loses against best play (P-position).";
}

std::string moves_text(const Solution& solution) {
  const std::vector<Move>& moves = solution.score ? solution.best_moves : solution.winning_moves;
  if (moves.empty()) {
    if (solution.moves_complete) return solution.over ? "" : "\nThere is no winning move.\n";
    return "\nNo winning move is listed, though there is one; see --effort and --max-moves.\n";
  }
  std::string text = "\n" + counted(moves.size(), solution.score ? "best move" : "winning move");
  text +=
      solution.moves_complete ? ":\n" : " (the list is cut short; see --max-moves and --effort):\n";
  const bool echo = moves[0].text.empty() || to_string(solution.position).size() <= max_echo;
  for (const Move& move : moves) {
    text += "  " + move.text;
    if (echo) text += (move.text.empty() ? "" : "  ->  ") + to_string(move.to);
    text += move.turn == Turn::again ? "  (and move again)\n" : "\n";
  }
  return text;
}

}  // namespace

std::string convention_in_words(const Position& position, bool misere) {
  const bool objects =
      std::all_of(position.begin(), position.end(), [](const Component& component) {
        const Traits& traits = component.terms[0].rules->traits();
        return component.terms.size() == 1 && (traits.nim_heaps || traits.scoring);
      });
  return fmt::format("{} play: {} {}", misere ? "misère" : "normal",
                     objects ? "taking the last object" : "making the last move",
                     misere ? "loses" : "wins");
}

std::string to_text(const Grid& grid) {
  Row marks(grid.marked_columns.empty() ? 0 : grid.header.size());
  for (const std::size_t column : grid.marked_columns) {
    marks.resize(std::max(marks.size(), column + 1));
    marks[column] = "^";
  }
  if (!marks.empty() && marks[0].empty()) marks[0] = grid.mark;

  std::vector<std::size_t> widths;
  const auto measure = [&](const Row& row) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  };
  measure(marks);
  std::for_each(grid.rows.begin(), grid.rows.end(), measure);
  std::for_each(grid.footer.begin(), grid.footer.end(), measure);
  // Many columns of single digits read better as numerals, without their headings.
  const bool numerals = widths.size() > max_spaced_columns && grid.header.size() == widths.size() &&
                        !grid.footer.empty() &&
                        *std::max_element(widths.begin() + 1, widths.end()) == 1;
  const std::size_t gap = numerals ? 0 : 2;
  if (!numerals) measure(grid.header);

  std::string text = grid.title;
  if (numerals) text += fmt::format(", places {} to {}", grid.header[1], grid.header.back());
  if (!text.empty()) text += ":\n";
  if (!numerals && !grid.header.empty()) text += line_of(grid.header, widths, gap);
  for (const Row& row : grid.rows) text += line_of(row, widths, gap);
  if (!grid.footer.empty()) {
    std::size_t total = 2;
    for (const std::size_t width : widths) total += width + gap;
    text += "  " + std::string(total - 2 * gap, '-') + '\n';
  }
  for (const Row& row : grid.footer) text += line_of(row, widths, gap);
  return marks.empty() ? text : text + line_of(marks, widths, gap);
}

std::string to_text(const Solution& solution) {
  std::string text =
      fmt::format("{}  ({})\n{}\n", to_string(solution.position),
                  convention_in_words(solution.position, solution.misere), verdict(solution));
  if (solution.grundy) text += fmt::format("Grundy value: {}\n", *solution.grundy);
  if (solution.moon) text += "Grundy value: the moon (loony)\n";
  if (solution.score) text += fmt::format("Score: {}\n", *solution.score);
  text += fmt::format("Known by {}: {}\n", kind_name(solution.method.kind), solution.method.name);
  text += moves_text(solution);
  for (const Grid& grid : solution.working.grids) text += '\n' + to_text(grid);
  if (!solution.working.sentences.empty()) text += '\n';
  for (const std::string& sentence : solution.working.sentences) text += wrap(sentence);
  return text;
}

}  // namespace bouton
