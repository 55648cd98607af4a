// Cram: cover two adjacent free cells. A state is the rows, the columns, and the covered cells in
// ascending order, numbered row by row. Search goes on in the regions of cram_region.h.
#include <algorithm>

#include "core/reader.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "rulesets/shared/cram_cells.h"
#include "rulesets/shared/cram_region.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "cram ROWSxCOLUMNS [ROW.COLUMN,...] | cram PICTURE";
constexpr std::int64_t most_cells = 4'000'000'000'000'000'000;
constexpr std::int64_t largest_picture = 2'500;  // larger boards print their covered cells
constexpr std::int64_t largest_split = 1 << 16;

struct Board {
  explicit Board(View state)
      : rows(state[0]), columns(state[1]), covered(state.begin() + 2, state.end()) {}
  explicit Board(const Heaps& heaps) : Board(View(*to_state(heaps))) {}

  std::int64_t cells() const { return rows * columns; }
  bool strip() const { return rows == 1 || columns == 1; }
  bool free(std::int64_t cell) const {
    return !std::binary_search(covered.begin(), covered.end(), cell);
  }
  bool surrounded(std::int64_t cell) const {
    return cell % columns > 0 && (cell + 1) % columns > 0 && cell >= columns &&
           cell + columns < cells() && free(cell - 1) && free(cell + 1) && free(cell - columns) &&
           free(cell + columns);
  }
  // The cell that a half turn of the board takes this one to.
  std::int64_t opposite(std::int64_t cell) const { return cells() - 1 - cell; }
  bool symmetric() const {
    return std::equal(covered.begin(), covered.end(), covered.rbegin(),
                      [&](std::int64_t a, std::int64_t b) { return a == opposite(b); });
  }
  // The centre, or the first of the cells around it.
  std::int64_t middle() const { return (rows - 1) / 2 * columns + (columns - 1) / 2; }

  State with_domino(std::int64_t first, std::int64_t second) const {
    State state{rows, columns};
    const State domino{first, second};
    std::merge(covered.begin(), covered.end(), domino.begin(), domino.end(),
               std::back_inserter(state));
    return state;
  }
  std::string name(std::int64_t cell) const {
    return fmt::format("{}.{}", cell / columns + 1, cell % columns + 1);
  }

  std::int64_t rows;
  std::int64_t columns;
  State covered;
};

// Whether every domino can be answered by its image under a half turn.
bool mirror_wins(const Board& board) {
  const bool even = board.rows % 2 == 0 && board.columns % 2 == 0;
  return board.symmetric() && (even || !board.free(board.middle()));
}

bool central_domino_wins(const Board& board) {
  return board.symmetric() && (board.rows + board.columns) % 2 == 1 && board.free(board.middle());
}

// The lengths of the free stretches of a strip. Each starts just after a covered cell, or at 0.
Heaps stretches(const Board& strip) {
  Heaps lengths;
  std::int64_t start = 0;
  for (const std::int64_t cell : strip.covered) {
    lengths.emplace_back(cell - start);
    start = cell + 1;
  }
  lengths.emplace_back(strip.cells() - start);
  return lengths;
}

Term as_dawsons_kayles(Heaps lengths, Context& context) {
  return context.ruleset("octal:0.07")->term(std::move(lengths));
}

State read_picture(Text picture) {
  const std::vector<Text> lines = split(picture, '/');
  const std::size_t width = lines[0].text.size();
  State state{static_cast<std::int64_t>(lines.size()), static_cast<std::int64_t>(width)};
  std::int64_t cell = 0;
  for (const Text line : lines) {
    if (line.text.empty() || line.text.size() != width) {
      refuse(line.text.empty() ? picture : line, "the rows of a picture must be equally long");
    }
    for (const char mark : line.text) {
      if (mark != '.' && mark != 'x' && mark != 'X') {
        refuse(line, "in a picture . is a free cell and x a covered one");
      }
      if (mark != '.') state.push_back(cell);
      ++cell;
    }
  }
  return state;
}

State read_rectangle(const std::vector<Text>& typed) {
  const std::vector<Text> sides = split(typed[0], 'x');
  if (sides.size() != 2) refuse(typed[0], "write a board as 5x7, or as a picture like ..x/.../x..");
  const std::int64_t rows = read_int(sides[0], "the number of rows", 1, most_cells);
  const std::int64_t columns = read_int(sides[1], "the number of columns", 1, most_cells / rows);
  State state{rows, columns};
  if (typed.size() == 1) return state;
  for (const Text cell : split(typed[1], ',')) {
    const std::vector<Text> place = split(cell, '.');
    if (place.size() != 2) refuse(cell, "write a covered cell as ROW.COLUMN, counting from 1");
    const std::int64_t row = read_int(place[0], "the row", 1, rows);
    state.push_back((row - 1) * columns + read_int(place[1], "the column", 1, columns) - 1);
  }
  std::sort(state.begin() + 2, state.end());
  state.erase(std::unique(state.begin() + 2, state.end()), state.end());
  return state;
}

// Takes the connected free cells around `seed` out of `free`.
State take_region(const Board& board, std::int64_t seed, std::vector<bool>& free) {
  State region;
  const auto reach = [&](bool on_board, std::int64_t cell) {
    if (!on_board || !free[static_cast<std::size_t>(cell)]) return;
    free[static_cast<std::size_t>(cell)] = false;
    region.push_back(cell);
  };
  reach(true, seed);
  for (std::size_t next = 0; next < region.size(); ++next) {
    const std::int64_t cell = region[next];
    reach(cell % board.columns > 0, cell - 1);
    reach((cell + 1) % board.columns > 0, cell + 1);
    reach(cell >= board.columns, cell - board.columns);
    reach(cell + board.columns < board.cells(), cell + board.columns);
  }
  return region;
}

// The connected sets of free cells in which a domino fits.
std::vector<State> regions_of(const Board& board) {
  std::vector<bool> free(static_cast<std::size_t>(board.cells()), true);
  for (const std::int64_t cell : board.covered) free[static_cast<std::size_t>(cell)] = false;
  std::vector<State> regions;
  for (std::int64_t seed = 0; seed < board.cells(); ++seed) {
    State region = take_region(board, seed, free);
    if (region.size() >= 2) regions.push_back(std::move(region));
  }
  return regions;
}

// A region in its own bounding box, laid with the longer side across.
struct Cropped {
  Cropped(const Board& board, const State& region) {
    std::int64_t left = board.columns;
    std::int64_t right = 0;
    for (const std::int64_t cell : region) {
      left = std::min(left, cell % board.columns);
      right = std::max(right, cell % board.columns);
    }
    const std::int64_t top = region[0] / board.columns;
    height = *std::max_element(region.begin(), region.end()) / board.columns - top + 1;
    width = right - left + 1;
    const bool turned = height > width;
    if (turned) std::swap(height, width);
    for (const std::int64_t cell : region) {
      const std::int64_t row = cell / board.columns - top;
      const std::int64_t column = cell % board.columns - left;
      cells.push_back(turned ? column * width + row : row * width + column);
    }
    std::sort(cells.begin(), cells.end());
  }

  State as_word() const {
    cram::Cells bits = 0;
    for (const std::int64_t cell : cells) bits |= cram::Cells{1} << (cell + cell / width);
    return {cram::Region(bits, static_cast<int>(width) + 1).word()};
  }
  State as_board() const {
    State state{height, width};
    for (std::int64_t cell = 0; cell < height * width; ++cell) {
      if (!std::binary_search(cells.begin(), cells.end(), cell)) state.push_back(cell);
    }
    return state;
  }

  std::int64_t height;
  std::int64_t width;
  State cells;
};

class Cram final : public Ruleset, public SearchHints {
 public:
  Cram() : Ruleset("cram", {.plain_heaps = false}) {}

  void moves(View state, Sink& sink) const override {
    const Board board(state);
    const auto place = [&](std::int64_t cell, std::int64_t other) {
      return !board.free(other) || sink.leave(board.with_domino(cell, other));
    };
    for (std::int64_t cell = 0; cell < board.cells(); ++cell) {
      if (!board.free(cell)) continue;
      if ((cell + 1) % board.columns > 0 && !place(cell, cell + 1)) return;
      if (cell + board.columns < board.cells() && !place(cell, cell + board.columns)) return;
    }
  }

  bool split(View state, Sink& parts) const override {
    const Board board(state);
    if (board.cells() > largest_split) return false;
    std::vector<State> states;
    std::vector<Piece> pieces;
    for (const State& region : regions_of(board)) {
      const Cropped box(board, region);
      const bool small = cram::Region::fits(box.height, box.width);
      states.push_back(small ? box.as_word() : box.as_board());
      if (!small && std::equal(state.begin(), state.end(), states[0].begin(), states[0].end())) {
        return false;
      }
      pieces.push_back({states.back(), small ? region_.get() : nullptr});
    }
    parts.option(pieces, Turn::ends);
    return true;
  }

  Heaps read(Text arguments) const override {
    const std::vector<Text> typed = words(arguments);
    const bool picture = !typed.empty() && (typed[0].text[0] < '0' || typed[0].text[0] > '9');
    if (typed.empty() || typed.size() > (picture ? 1U : 2U)) {
      refuse(arguments, "cram takes one board, such as 5x7 or ..x/.../x..");
    }
    return to_heaps(picture ? read_picture(typed[0]) : read_rectangle(typed));
  }
  std::string objection(const Heaps& heaps) const override {
    return heaps.empty() ? "it takes one board, such as 5x7 or ..x/.../x.." : "";
  }

  std::string print(const Heaps& heaps) const override {
    if (heaps.empty()) return spelling();
    const Board board(heaps);
    std::string text = "cram ";
    if (board.covered.empty() || board.cells() > largest_picture) {
      text += fmt::format("{}x{}", board.rows, board.columns);
      for (const std::int64_t cell : board.covered) {
        text += (cell == board.covered[0] ? " " : ",") + board.name(cell);
      }
      return text;
    }
    for (std::int64_t cell = 0; cell < board.cells(); ++cell) {
      if (cell > 0 && cell % board.columns == 0) text += '/';
      text += board.free(cell) ? '.' : 'x';
    }
    return text;
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Board before(from);
    std::vector<std::string> cells;
    for (const std::int64_t cell : Board(option.leaves[0].heaps).covered) {
      if (before.free(cell)) cells.push_back(before.name(cell));
    }
    return "cover cells " + in_words(cells);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    const Board board(heaps);
    if (mirror_wins(board)) return Proved<BigInt>{0, {"mirror strategy"}};
    if (!board.strip()) return std::nullopt;
    Proved<BigInt> total;
    for (const BigInt& length : stretches(board)) {
      const auto known = context.value(as_dawsons_kayles({length}, context), false);
      if (!known) return std::nullopt;
      total.value ^= known->value;
      if (length > 1 || total.method.name.empty()) total.method = known->method;
    }
    return total;
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    const Board board(heaps);
    const auto total = pass || !board.strip() ? std::nullopt : value(heaps, context);
    if (!total) return Coverage::none;
    std::int64_t start = 0;
    for (const BigInt& length : stretches(board)) {
      const Term row = as_dawsons_kayles({length}, context);
      const auto own = context.value(row, false);
      if (!own) return Coverage::some;
      MoveList splits(moves.room() + 1);
      const Coverage coverage =
          context.moves_to_value(row, false, total->value ^ own->value ^ target, splits);
      for (const Option& option : splits.options()) {
        const std::int64_t offset = option.leaves.empty() ? 0 : option.leaves[0].heaps[0].small();
        const std::int64_t mirrored = length.small() - 2 - offset;
        add_domino(board, start + offset, start + offset + 1, moves);
        if (mirrored != offset) add_domino(board, start + mirrored, start + mirrored + 1, moves);
      }
      if (coverage != Coverage::all) return Coverage::some;
      start += length.small() + 1;
    }
    return Coverage::all;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    const Board board(heaps);
    if (board.strip()) return context.outcome(as_dawsons_kayles(stretches(board), context), play);
    if (!play.plain() || !central_domino_wins(board)) return std::nullopt;
    return Proved<Outcome>{Outcome::N, {"mirror strategy"}};
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& /*context*/) const override {
    const Board board(heaps);
    if (!play.plain() || board.strip() || !central_domino_wins(board)) return Coverage::none;
    add_domino(board, board.middle(), board.opposite(board.middle()), moves);
    return Coverage::some;
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    const Board board(heaps);
    if (play.plain() && mirror_wins(board)) {
      working.sentences.emplace_back(
          "The board looks the same after a half turn, and no domino can meet its own image. The "
          "second player answers each domino with that image, and so moves last.");
    } else if (board.strip()) {
      working.sentences.emplace_back(
          "A domino takes two neighbours out of a row, so each free stretch of a strip is a heap "
          "of Dawson's Kayles, octal:0.07.");
    } else {
      working.sentences.emplace_back(
          "The board looks the same after a half turn. Cover the two central cells, then answer "
          "each domino with its image.");
    }
  }

  // Each cell of a region that has four free neighbours about doubles its search.
  std::uint64_t estimate(View state) const override {
    const Board board(state);
    if (board.cells() > largest_split) return UINT64_MAX;
    std::ptrdiff_t most = 0;
    for (const State& region : regions_of(board)) {
      most = std::max(most, std::count_if(region.begin(), region.end(), [&](std::int64_t cell) {
                        return board.surrounded(cell);
                      }));
    }
    return std::uint64_t{1} << std::min<std::ptrdiff_t>(10 + most, 63);
  }
  std::uint64_t steps_per_option(View state) const override {
    return 4 * static_cast<std::uint64_t>(std::min(state[0] * state[1], largest_split));
  }
  std::int64_t weight(View state) const override { return largest_split + state[0] * state[1]; }
  bool small_values() const override { return true; }

 private:
  void add_domino(const Board& board, std::int64_t first, std::int64_t second,
                  MoveList& moves) const {
    moves.add(*this, to_heaps(board.with_domino(first, second)));
  }

  RulesetPtr region_ = std::make_shared<CramRegion>();
};

}  // namespace

Description describe_cram() {
  return {
      .name = "cram",
      .title = "Cram",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Place a domino on two adjacent free cells. A board is 5x7, perhaps with a list of "
          "covered cells such as 1.1,1.2, or a picture such as ..x/.../x.. in which x is "
          "covered and / ends a row.",
      .source = "Berlekamp, Conway and Guy, Winning Ways.",
      .solved = {"A board that a half turn maps to itself, with no domino meeting its image, is "
                 "worth 0. So even-by-even boards lose, and even-by-odd boards win.",
                 "A strip is Dawson's Kayles."},
      .open = {"Odd-by-odd boards are searched."},
      .examples = {"cram 5x5", "cram ..x/.../x..", "cram 1x1000000", "cram 1000x1000"},
      .samples = {"cram {1..3}x{1..4}", "cram 1x{1..12} 1.1", "cram {6..12}x1 {1..6}.1",
                  "cram 3x4 {1..3}.{1..4},{1..3}.{1..4}", "cram 3x3 2.2", "cram x.../..../...x"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<Cram>();
      },
  };
}

}  // namespace bouton
