// Chomp: eat a square of a bar with all those beyond it, but never the corner. A state is a
// partition, in runs.
#include <algorithm>
#include <array>

#include "core/reader.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "rulesets/shared/partition.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "chomp ROWS";
constexpr std::int64_t largest_ranked_box = 1 << 22;  // rows times columns

// Ranks the shapes inside a bar in lexicographic order of their rows. A shape's rank is a sum of
// one term for each row, so each option's rank is one subtraction from the last.
class ShapeRanking final : public Ranking {
 public:
  explicit ShapeRanking(View runs) : stride_(static_cast<std::size_t>(runs[0]) + 2) {
    for (std::size_t at = 0; at < runs.size(); at += 2) {
      bar_.insert(bar_.end(), static_cast<std::size_t>(runs[at + 1]),
                  static_cast<std::size_t>(runs[at]));
    }
    shape_.assign(bar_.size(), 0);
    shape_[0] = 1;
    count_shapes();
  }

  bool overflows() const { return shorter(0, stride_ - 1) == UINT32_MAX; }
  // The empty shape is left out.
  std::uint32_t size() const override { return shorter(0, stride_ - 1) - 1; }
  std::size_t most_options() const override { return bar_.size() * bar_[0]; }

  std::optional<std::uint32_t> rank(View runs) const override {
    if (const auto found = rank_upright(runs)) return found;
    State columns;
    append_conjugate(runs, columns);
    return rank_upright(columns);
  }

  std::size_t next_options(std::uint32_t* ranks) override {
    std::uint32_t* out = ranks;
    // `bitten[column]` is the rank after eating that column from the present row on.
    std::uint32_t* const bitten = bitten_.data();
    for (std::size_t column = 0; column < shape_[0]; column += group) {
      std::fill_n(bitten + column, group, rank_);
    }
    for (std::size_t row = height_; row-- > 0;) {
      const std::uint32_t* terms = &shorter_[row * stride_];
      const auto length = static_cast<std::int32_t>(shape_[row]);
      const std::uint32_t whole = terms[length];
      const std::int32_t first = row == 0 ? 1 : 0;
      for (std::int32_t column = first; column < length; column += group) {
        std::array<std::uint32_t, group> ranks_left = {};
        for (std::int32_t i = 0; i < group; ++i) {
          const std::uint32_t in_row = i < length - column ? UINT32_MAX : 0;
          ranks_left[i] = (bitten + column)[i] - ((whole - (terms + column)[i]) & in_row);
        }
        std::copy_n(ranks_left.begin(), group, bitten + column);
        std::copy_n(ranks_left.begin(), group, out + (column - first));
      }
      out += length - first;
    }
    advance();
    return static_cast<std::size_t>(out - ranks);
  }

 private:
  // Columns are taken this many at a time, which the compiler turns into vectors.
  static constexpr std::int32_t group = 4;
  static_assert(group <= slack);

  // The ways to fill the rows from `row` on, if that row is shorter than `length`.
  std::uint32_t shorter(std::size_t row, std::size_t length) const {
    return shorter_[row * stride_ + length];
  }

  void count_shapes() {
    shorter_.assign(bar_.size() * stride_ + group, 0);
    bitten_.resize(stride_ + group);
    for (std::size_t row = bar_.size(); row-- > 0;) {
      std::uint64_t count = 0;
      for (std::size_t length = 0; length + 1 < stride_; ++length) {
        if (length <= bar_[row]) count += row + 1 < bar_.size() ? shorter(row + 1, length + 1) : 1;
        shorter_[row * stride_ + length + 1] =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX));
      }
    }
  }

  std::optional<std::uint32_t> rank_upright(View runs) const {
    std::uint32_t sum = 0;
    std::size_t row = 0;
    for (std::size_t at = 0; at < runs.size(); at += 2) {
      for (std::int64_t repeat = 0; repeat < runs[at + 1]; ++repeat, ++row) {
        if (row == bar_.size() || runs[at] > static_cast<std::int64_t>(bar_[row])) return {};
        sum += shorter(row, static_cast<std::size_t>(runs[at]));
      }
    }
    return sum - 1;
  }

  // Lengthens the last row that can grow, and clears those after it.
  void advance() {
    ++rank_;
    std::size_t row = std::min(height_, bar_.size() - 1);
    for (; row > 0 && shape_[row] == std::min(shape_[row - 1], bar_[row]); --row) shape_[row] = 0;
    ++shape_[row];
    height_ = row + 1;
  }

  std::size_t stride_;
  std::vector<std::size_t> bar_;
  std::vector<std::uint32_t> shorter_;
  std::vector<std::uint32_t> bitten_;
  std::vector<std::size_t> shape_;
  std::size_t height_ = 1;
  std::uint32_t rank_ = 0;
};

// Keeps `rows` rows whole, and cuts the others to `columns`.
template <typename Runs, typename Int>
void bite(const Runs& runs, Int rows, const Int& columns, std::vector<Int>& left) {
  left.clear();
  for (std::size_t at = 0; at < runs.size(); at += 2) {
    const Int whole = std::min(rows, runs[at + 1]);
    append_parts(left, runs[at], whole);
    append_parts<Int>(left, std::min(columns, runs[at]), runs[at + 1] - whole);
    rows -= whole;
  }
}

bool is_hook(const Heaps& runs) {
  return runs[0] == 1 || (runs[1] == 1 && (runs.size() == 2 || runs[2] == 1));
}

// The lengths of the two rows, or of the two columns.
std::optional<std::pair<BigInt, BigInt>> two_lines(const Heaps& runs) {
  if (row_count(runs) == 2) return std::pair(runs[0], runs[runs.size() - 2]);
  if (runs[0] == 2) return std::pair(row_count(runs), runs[1]);
  return std::nullopt;
}

class Chomp final : public Ruleset, public SearchHints {
 public:
  Chomp() : Ruleset("chomp", {.plain_heaps = false}) {}

  void moves(View state, Sink& sink) const override {
    State left;
    std::int64_t row = 0;
    for (std::size_t at = 0; at < state.size(); at += 2) {
      for (std::int64_t repeat = 0; repeat < state[at + 1]; ++repeat, ++row) {
        for (std::int64_t column = row == 0 ? 1 : 0; column < state[at]; ++column) {
          bite(state, row, column, left);
          if (!sink.leave(left)) return;
        }
      }
    }
  }

  void canonicalize(State& state) const override { orient_partition(state, 0); }

  Heaps read(Text arguments) const override {
    for (const Text row : bouton::split(arguments, ',')) {
      if (words(row).size() != 1) refuse(arguments, "chomp takes one bar, such as 5,5,3 or 12x12");
    }
    Heaps runs = read_partition(arguments);
    if (runs.empty())
      refuse(arguments, "the corner is never eaten, so a bar has a square at least");
    return runs;
  }
  std::string objection(const Heaps& heaps) const override {
    return heaps.empty() ? "it takes one bar, such as 5,5,3 or 12x12" : "";
  }
  std::string print(const Heaps& heaps) const override {
    return heaps.empty() ? spelling() : "chomp " + print_partition(heaps);
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& left = option.leaves[0].heaps;
    BigInt row = 0;
    std::size_t at = 0;
    for (; at < left.size() && left[at] == from[at]; at += 2) {
      row += left[at + 1] < from[at + 1] ? left[at + 1] : from[at + 1];
      if (left[at + 1] != from[at + 1]) {
        at += 2;
        break;
      }
    }
    return fmt::format("eat from row {}, column {}", row + 1,
                       at < left.size() ? left[at] + 1 : BigInt(1));
  }

  bool positions_of_size(std::int64_t size,
                         const std::function<bool(const Heaps&)>& visit) const override {
    if (size > 0) for_each_partition(size, visit);
    return true;
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    if (!is_hook(heaps)) return std::nullopt;
    return Proved<BigInt>{(heaps[0] - 1) ^ (row_count(heaps) - 1), {"two-heap Nim"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass || !is_hook(heaps)) return Coverage::none;
    const BigInt arm = heaps[0] - 1;
    const BigInt leg = row_count(heaps) - 1;
    if ((leg ^ target) < arm) add_bite(heaps, 0, (leg ^ target) + 1, moves);
    if ((arm ^ target) < leg) add_bite(heaps, (arm ^ target) + 1, 0, moves);
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    if (!is_hook(heaps)) return std::nullopt;
    return heaps[0] <= 2 && row_count(heaps) <= 2;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (!play.plain() || is_hook(heaps)) return std::nullopt;
    if (const auto lines = two_lines(heaps)) {
      return Proved<Outcome>{lines->first == lines->second + 1 ? Outcome::P : Outcome::N,
                             {"Gale (1974)"}};
    }
    if (heaps.size() > 2 && heaps[0] != row_count(heaps)) return std::nullopt;
    return Proved<Outcome>{Outcome::N, {"Gale (1974)"}};
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& /*context*/) const override {
    if (!play.plain() || is_hook(heaps)) return Coverage::none;
    if (const auto lines = two_lines(heaps)) {
      const auto& [longer, shorter] = *lines;
      if (longer == shorter + 1) return Coverage::all;
      const Heaps rows =
          longer == shorter ? Heaps{longer, 1, longer - 1, 1} : Heaps{shorter + 1, 1, shorter, 1};
      moves.add(*this, row_count(heaps) == 2 ? rows : conjugate(rows));
      return Coverage::all;
    }
    if (heaps[0] != row_count(heaps)) return Coverage::none;
    add_bite(heaps, 1, 1, moves);
    // In a square, any other bite leaves a move to a hook with equal arms.
    return heaps.size() == 2 ? Coverage::all : Coverage::some;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    if (is_hook(heaps)) {
      working.sentences.push_back(
          fmt::format("Only the first row and column are left. They are Nim heaps of {} and {}.",
                      brief(heaps[0] - 1), brief(row_count(heaps) - 1)));
    } else if (two_lines(heaps)) {
      working.sentences.emplace_back(
          "Two rows, or two columns, lose exactly when one is a single square longer: every bite "
          "spoils that, and the next can restore it.");
    } else if (heaps[0] == row_count(heaps)) {
      working.sentences.emplace_back(
          "The first row and column are equally long. Eat all the rest, then copy each bite in "
          "one of them in the other.");
    } else {
      working.sentences.emplace_back(
          "A full bar wins by strategy stealing: if eating the far corner loses to some reply, "
          "that reply could have been played first. The argument names no move.");
    }
  }

  // The shapes inside the widest rectangle of each run are a lower bound.
  std::uint64_t estimate(View state) const override {
    std::uint64_t most = 0;
    std::uint64_t rows = 0;
    for (std::size_t at = 0; at < state.size(); at += 2) {
      rows += static_cast<std::uint64_t>(state[at + 1]);
      const auto columns = static_cast<std::uint64_t>(state[at]);
      std::uint64_t shapes = 1;
      for (std::uint64_t k = 1; k <= std::min(rows, columns) && shapes < UINT32_MAX; ++k) {
        shapes = saturating_product(shapes, std::max(rows, columns) + k) / k;
      }
      most = std::max(most, saturating_product(shapes, saturating_product(rows, columns)) / 16);
    }
    return most;
  }
  std::int64_t weight(View state) const override {
    std::uint64_t squares = 0;
    for (std::size_t at = 0; at < state.size(); at += 2) {
      squares += static_cast<std::uint64_t>(state[at]) * static_cast<std::uint64_t>(state[at + 1]);
    }
    return static_cast<std::int64_t>(squares);
  }

  std::unique_ptr<Ranking> ranking(View state) const override {
    if (state[0] > largest_ranked_box / row_count(state)) return nullptr;
    auto shapes = std::make_unique<ShapeRanking>(state);
    if (shapes->overflows()) return nullptr;
    return shapes;
  }

 private:
  void add_bite(const Heaps& from, const BigInt& rows, const BigInt& columns,
                MoveList& moves) const {
    Heaps left;
    bite(from, rows, columns, left);
    moves.add(*this, std::move(left));
  }
};

}  // namespace

Description describe_chomp() {
  return {
      .name = "chomp",
      .title = "Chomp",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "The argument gives the rows of a bar: 5,5,3, or 7x4 for four rows of 7. Eat a "
          "square, with every square in a row and a column at least as far from the corner. "
          "The corner itself cannot be eaten, so `chomp 1` is over.",
      .source = "D. Gale, A curious Nim-type game, American Mathematical Monthly 81 (1974).",
      .solved = {"A single row and column are two Nim heaps.",
                 "Two rows lose exactly when the first is one square longer.",
                 "Every full bar but 1x1 is a win, and so is any shape beyond a hook whose first "
                 "row and column are equally long."},
      .open = {"No rule is known for the winning bite in a bar. Values come from a table of all "
               "the shapes inside it."},
      .examples = {"chomp 5,5,3", "chomp 7x4", "chomp 10^18x10^18"},
      .samples = {"chomp {1..5},{0..5},{0..4},{0..3}", "chomp {1..5}x{1..4}", "chomp {1..9},{0..9}",
                  "chomp {1..6},1x{0..5}", "chomp 2x{1..5},1x{0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<Chomp>();
      },
  };
}

}  // namespace bouton
