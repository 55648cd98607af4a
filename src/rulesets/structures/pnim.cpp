// PNim: delete any rows, or any columns, of a Young diagram. A summand is one group of runs.
#include <algorithm>

#include "core/reader.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "rulesets/shared/groups.h"
#include "rulesets/shared/partition.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "pnim PARTITION...";
const Method by_theorem{"Gottlieb, Krnc and Muršič (2025)"};

enum class Shape : std::uint8_t { rectangle, hook, two_rows, staircase, value_one, other };

// Whether the diagram lies between [r, r, r-1, ..., 2] and the square of side r.
bool has_value_one(const Heaps& runs) {
  const BigInt side = row_count(runs);
  if (runs.empty() || runs[0] != side) return false;
  BigInt above = 0;
  for (std::size_t at = 0; at < runs.size(); at += 2) {
    if (at > 0 && runs[at] + above <= side) return false;
    above += runs[at + 1];
  }
  return true;
}

// Rows that shorten by one cell at a time.
bool is_staircase(const Heaps& runs) {
  const BigInt steps = runs.size() / 2;
  return row_count(runs) == steps && runs[0] - runs[runs.size() - 2] == steps - 1;
}

Shape shape_of(const Heaps& runs) {
  if (runs.size() == 2) return Shape::rectangle;
  if (runs.size() == 4 && runs[1] == 1 && runs[2] == 1) return Shape::hook;
  if (row_count(runs) == 2) return Shape::two_rows;
  if (is_staircase(runs) || is_staircase(conjugate(runs))) return Shape::staircase;
  return has_value_one(runs) ? Shape::value_one : Shape::other;
}

// The theorems are stated for diagrams at least as wide as they are tall; a Diagram turns the
// others, and turns their moves back.
class Diagram {
 public:
  explicit Diagram(const Heaps& typed) : turned_(row_count(typed) > typed[0]) {
    runs = turned_ ? conjugate(typed) : typed;
    rows = row_count(runs);
    columns = runs[0];
    shape = shape_of(runs);
  }

  std::optional<BigInt> value() const {
    if (shape == Shape::other) return std::nullopt;
    if (shape == Shape::value_one) return 1;
    if (shape == Shape::rectangle) return ((rows - 1) ^ (columns - 1)) + 1;
    return rows + columns - 1;
  }
  Heaps as_typed(const Heaps& option) const { return turned_ ? conjugate(option) : option; }

  Heaps runs;
  BigInt rows;
  BigInt columns;
  Shape shape;

 private:
  bool turned_;
};

// Receives the (part, count) pairs of an option, and returns whether more are wanted.
using Leave = std::function<bool(const Heaps&)>;

void rectangle_moves(const Diagram& from, const BigInt& target, const Leave& leave) {
  const BigInt rows = ((target - 1) ^ (from.columns - 1)) + 1;
  const BigInt columns = ((target - 1) ^ (from.rows - 1)) + 1;
  if (rows < from.rows) leave({from.columns, rows});
  if (columns < from.columns) leave({columns, from.rows});
}

void hook_moves(const Diagram& from, const BigInt& target, const Leave& leave) {
  if (target >= from.rows + from.columns - 1) return;
  if (target >= from.columns) leave({from.columns, 1, 1, target - from.columns});
  if (target >= from.rows) leave({target - from.rows + 1, 1, 1, from.rows - 1});
  if (target < from.columns) leave({target, 1});
  if (target < from.rows && target > 1) leave({1, target});
}

void two_row_moves(const Diagram& from, const BigInt& target, const Leave& leave) {
  const BigInt& tall = from.runs[2];
  const BigInt overhang = from.columns - tall;
  if (target > from.columns) return;
  if (target == from.columns || target == tall || target <= overhang) leave({target, 1});
  if (const BigInt width = ((target - 1) ^ 1) + 1; width <= tall) leave({width, 2});
  // Unequal rows are worth the longer plus one.
  const BigInt last = std::min(tall, target - 2);
  for (BigInt lower = std::max(BigInt(1), target - 1 - overhang); lower <= last; ++lower) {
    if (!leave({target - 1, 1, lower, 1})) return;
  }
}

Heaps staircase(const BigInt& top, const BigInt& steps) {
  Heaps runs;
  for (BigInt step = 0; step < steps; ++step) append_parts(runs, top - step, BigInt(1));
  return runs;
}

// Some smaller staircase has each smaller value.
Heaps staircase_move(const Diagram& from, const BigInt& target) {
  if (target >= from.columns) return staircase(from.columns, target - from.columns + 1);
  if (target >= 2 * from.rows - 1) return staircase(target - from.rows + 1, from.rows);
  const BigInt height = std::min(target, from.rows);
  return conjugate(staircase(height, target - height + 1));
}

// An option of value 1 that keeps only some rows. Given its first row, the longest rows that may
// follow are the best choice, so if none is found there is none.
std::optional<Heaps> rows_of_value_one(const Heaps& runs, Budget& budget) {
  for (std::size_t first = 0; first < runs.size(); first += 2) {
    budget.step(runs.size());
    Heaps kept;
    BigInt wanted = runs[first];
    for (std::size_t at = first; at < runs.size() && wanted > 0; at += 2) {
      append_parts(kept, runs[at], std::min(wanted, runs[at + 1]));
      wanted -= runs[at + 1];
    }
    if (kept != runs && has_value_one(kept)) return kept;
  }
  return std::nullopt;
}

Coverage move_to_value_one(const Diagram& from, const Leave& leave, Budget& budget) {
  if (const auto rows = rows_of_value_one(from.runs, budget)) {
    leave(*rows);
  } else if (const auto columns = rows_of_value_one(conjugate(from.runs), budget)) {
    leave(conjugate(*columns));
  } else {
    return Coverage::all;
  }
  return Coverage::some;
}

// Lists the options that keep a proper, non-empty part of the rows of `runs`.
bool delete_rows(View runs, bool turn_back, Sink& sink) {
  State counts(runs.size() / 2);
  State kept;
  State option;
  while (true) {
    std::size_t digit = 0;
    for (; counts[digit] == runs[2 * digit + 1]; ++digit) counts[digit] = 0;
    ++counts[digit];
    kept.clear();
    for (std::size_t run = 0; run < counts.size(); ++run) {
      append_parts(kept, runs[2 * run], counts[run]);
    }
    if (std::equal(kept.begin(), kept.end(), runs.begin(), runs.end())) return true;
    option.assign(1, static_cast<std::int64_t>(kept.size()));
    if (turn_back) {
      append_conjugate(kept, option);
    } else {
      option.insert(option.end(), kept.begin(), kept.end());
    }
    if (!sink.leave(option)) return false;
  }
}

std::uint64_t row_subsets(View runs) {
  std::uint64_t subsets = 1;
  for (std::size_t at = 1; at < runs.size(); at += 2) {
    subsets = saturating_product(subsets, static_cast<std::uint64_t>(runs[at]) + 1);
  }
  return subsets;
}

std::string reason(const Diagram& diagram) {
  const std::string heavy =
      fmt::format("is heavy: it is worth its longest play, rows + columns - 1 = {}.",
                  brief(diagram.rows + diagram.columns - 1));
  switch (diagram.shape) {
    case Shape::rectangle:
      return fmt::format(
          "A rectangle plays as Nim on its two sides less one, with a further move to 0 from "
          "everywhere: ({} XOR {}) + 1 = {}.",
          brief(diagram.rows - 1), brief(diagram.columns - 1), brief(*diagram.value()));
    case Shape::hook:
      return "A hook " + heavy;
    case Shape::two_rows:
      return "A diagram of two unequal rows, or columns, " + heavy;
    case Shape::staircase:
      return "A staircase " + heavy;
    case Shape::value_one:
      return "A diagram is worth 1 exactly when it fits a square of some side r and contains "
             "r, r, r-1, ..., 2. This one does.";
    case Shape::other:
      break;
  }
  return "Deleting everything is a move, so no diagram is worth 0. Nor is this one worth 1: that "
         "needs it to fit a square of some side r and to contain r, r, r-1, ..., 2.";
}

class PNim final : public Ruleset, public SearchHints {
 public:
  PNim() : Ruleset("pnim", {.plain_heaps = false, .additive = true, .may_be_empty = true}) {}

  void moves(View state, Sink& sink) const override {
    if (state.empty() || !sink.option({}, Turn::ends)) return;
    State columns;
    append_conjugate(state.subspan(1), columns);
    if (delete_rows(state.subspan(1), false, sink)) delete_rows(columns, true, sink);
  }

  void canonicalize(State& state) const override {
    if (!state.empty()) orient_partition(state, 1);
  }

  Heaps read(Text arguments) const override {
    std::vector<Heaps> partitions;
    for (const Text word : words(arguments)) {
      if (Heaps runs = read_partition(word); !runs.empty()) partitions.push_back(std::move(runs));
    }
    return pack_groups(partitions);
  }
  std::string print(const Heaps& heaps) const override {
    return print_groups(spelling(), heaps, print_partition);
  }
  std::vector<Heaps> summands(const Heaps& heaps) const override {
    return groups_as_summands(heaps);
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    if (option.leaves.empty()) return "delete the whole diagram";
    const Heaps before = only_group(from);
    const Heaps after = only_group(option.leaves[0].heaps);
    std::size_t matched = 0;
    for (std::size_t at = 0; at < before.size() && matched < after.size(); at += 2) {
      if (before[at] == after[matched] && before[at + 1] >= after[matched + 1]) matched += 2;
    }
    return fmt::format("delete {}, leaving {}",
                       matched == after.size()
                           ? counted(row_count(before) - row_count(after), "row")
                           : counted(before[0] - after[0], "column"),
                       print_partition(after));
  }

  bool positions_of_size(std::int64_t size,
                         const std::function<bool(const Heaps&)>& visit) const override {
    for_each_partition(
        size, [&](const Heaps& runs) { return visit(runs.empty() ? runs : pack_groups({runs})); });
    return true;
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    const auto known = heaps.empty() ? BigInt(0) : Diagram(only_group(heaps)).value();
    if (!known) return std::nullopt;
    return Proved<BigInt>{*known, by_theorem};
  }

  // Sums are tame, so with at most one diagram worth more than 1 its exact value does not matter.
  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (play.pass || heaps.empty()) return std::nullopt;
    if (!play.misere) return Proved<Outcome>{Outcome::N, by_theorem};
    const std::vector<Heaps> diagrams = unpack_groups(heaps);
    const auto ones = std::count_if(diagrams.begin(), diagrams.end(), has_value_one);
    const std::size_t others = diagrams.size() - static_cast<std::size_t>(ones);
    if (others > 1) return std::nullopt;
    return Proved<Outcome>{others == 0 && ones % 2 == 1 ? Outcome::P : Outcome::N, by_theorem};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (heaps.empty()) return Coverage::all;
    if (target == 0) {
      moves.add(Option{});
      return Coverage::all;
    }
    const Diagram from(only_group(heaps));
    const Leave leave = [&](const Heaps& pairs) {
      context.budget().step(pairs.size());
      return moves.add(*this, pack_groups({from.as_typed(partition_of(pairs))}));
    };
    // No option is worth as much as the longest play.
    if (target >= from.rows + from.columns - 1 || target == from.value()) return Coverage::all;
    switch (from.shape) {
      case Shape::rectangle:
        rectangle_moves(from, target, leave);
        return Coverage::all;
      case Shape::hook:
        hook_moves(from, target, leave);
        return Coverage::all;
      case Shape::two_rows:
        two_row_moves(from, target, leave);
        return Coverage::all;
      case Shape::staircase:
        leave(staircase_move(from, target));
        return Coverage::some;
      default:
        return target == 1 ? move_to_value_one(from, leave, context.budget()) : Coverage::none;
    }
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (play.pass || unpack_groups(heaps).size() != 1) return Coverage::none;
    return moves_to_value(heaps, false, play.misere ? 1 : 0, moves, context);
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return heaps.empty() || has_value_one(only_group(heaps));
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    const std::vector<Heaps> diagrams = unpack_groups(heaps);
    if (diagrams.size() == 1) working.sentences.push_back(reason(Diagram(diagrams[0])));
    if (play.misere) {
      working.sentences.emplace_back(
          "In misère play a diagram behaves as a Nim heap of its value, so diagrams worth 1 lose "
          "when odd in number, and one larger diagram beside them always wins.");
    }
  }

  // Every option is itself searched, and has about as many options.
  std::uint64_t estimate(View state) const override {
    if (state.empty()) return 0;
    State columns;
    append_conjugate(state.subspan(1), columns);
    return saturating_product(row_subsets(state.subspan(1)), row_subsets(columns));
  }
  std::int64_t weight(View state) const override {
    return state.empty() ? 0 : state[1] / 2 + row_count(state.subspan(1)) / 2;
  }
};

}  // namespace

Description describe_pnim() {
  return {
      .name = "pnim",
      .title = "Nim on partitions",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Each argument is a Young diagram, given by its rows: 4,2,1, or 5x3 for three rows "
          "of 5. Delete any rows, or any columns, of one diagram; the rest closes up.",
      .source =
          "E. Gottlieb, M. Krnc and P. Muršič, Nim on Integer Partitions and "
          "Hyperrectangles, arXiv:2506.04991.",
      .solved = {"A rectangle with r rows and c columns is worth ((r-1) XOR (c-1)) + 1.",
                 "Hooks, staircases and two unequal rows are heavy: they are worth r + c - 1.",
                 "A diagram is worth 1 exactly when it lies between r,r,r-1,...,2 and the square.",
                 "Sums are tame: in misère play, Nim's rule applies to the values."},
      .open = {"Other diagrams are searched. The paper conjectures that rows in arithmetic "
               "progression are heavy."},
      .notes = {"The paper's Conjecture 2, on diagrams between a heavy rectangle and a staircase, "
                "is false: 11,11,11,8,8 is worth 10, not 15."},
      .examples = {"pnim 4,2,1 3,3", "pnim 11,11,11,8,8", "pnim 10^18x999 7,1x5"},
      .samples = {"pnim {0..6},{0..5},{0..4},{0..3}", "pnim {1..6}x{1..5} {0..7}",
                  "pnim {1..6},1x{1..4} {0..8}", "pnim {1..8},{1..8} {0..8}",
                  "pnim 2x{1..4},1x{0..3} {0..6}", "pnim {4..5},4,3,{2..3} {0..7}",
                  "pnim 3,3,{2..3} {0..2},{0..2} {0..1}", "pnim 3x{1..3},2,1 {0..7}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<PNim>();
      },
  };
}

}  // namespace bouton
