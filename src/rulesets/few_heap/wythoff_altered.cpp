// Wythoff's Nim with finitely many cells declared P or N. No closed form survives, but the
// P-positions can be swept out a column at a time, in linear time.
#include <algorithm>

#include "bouton/error.h"
#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/queen.h"
#include "rulesets/shared/queen_sweep.h"

namespace bouton {
namespace {

using queen::Cell;
using queen::Labels;
using queen::Sweep;

constexpr std::size_t max_cells = 10'000;

// The labels as a sweep needs them. Misère play swaps them, and makes the bare corner N.
Labels seen_from(const Labels& labels, bool transposed, bool misere) {
  Labels result;
  for (const auto& [cell, label] : labels) {
    result[transposed ? Cell{cell.second, cell.first} : cell] =
        lost_if((label == Outcome::P) != misere);
  }
  if (misere) result.emplace(Cell{0, 0}, Outcome::N);
  return result;
}

std::string spell(const Labels& labels) {
  std::vector<std::string> cells;
  for (const auto& [cell, label] : labels) {
    cells.push_back(
        fmt::format("{}{}-{}", label == Outcome::P ? 'P' : 'N', cell.first, cell.second));
  }
  return "wythoff-altered:" + join(cells, ",");
}

class WythoffAltered final : public QueenGame {
 public:
  WythoffAltered(Labels labels, RulesetPtr nim)
      : QueenGame(spell(labels), {}), labels_(std::move(labels)), nim_(std::move(nim)) {}

  void moves(View state, Sink& sink) const override {
    const auto listed = labels_.find({state[0], state[1]});
    if (listed == labels_.end()) return QueenGame::moves(state, sink);
    if (listed->second == Outcome::P) return;
    const State empty{0};
    const Piece piece{empty, nim_.get()};
    sink.option({&piece, 1}, Turn::ends);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.pass) return std::nullopt;
    const Sweep* sweep = sweep_to(heaps, play.misere, context);
    if (sweep == nullptr) return std::nullopt;
    const auto [x, y] = std::minmax(heaps[0], heaps[1]);
    return Proved<Outcome>{lost_if(sweep->is_lost(x.small(), y)),
                           {"a sweep of the P-positions, a column at a time", MethodKind::table}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (label_of(heaps)) return Coverage::none;
    if (target == 0) return winning_moves(heaps, {.pass = pass}, moves, context);
    return QueenGame::moves_to_value(heaps, pass, target, moves, context);
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (play.pass || label_of(heaps)) return Coverage::none;
    const Sweep* sweep = sweep_to(heaps, play.misere, context);
    if (sweep == nullptr) return Coverage::none;
    const auto [x, y] = std::minmax(heaps[0], heaps[1]);
    for (const auto& [a, b] : sweep->targets(x.small(), y)) {
      if (!moves.add(*this, heaps[1] < heaps[0] ? Heaps{b, a} : Heaps{a, b})) break;
    }
    return Coverage::all;
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    if (play.pass) return;
    if (const auto label = label_of(heaps)) {
      working.sentences.emplace_back(*label == Outcome::P
                                         ? "This cell is declared P, so it has no move."
                                         : "This cell is declared N: its one move ends the game.");
      return;
    }
    working.sentences.push_back(fmt::format(
        "An unlisted cell is lost exactly when no earlier lost cell shares its row, column or "
        "diagonal. The alterations spoil the golden-ratio formula, so the lost cells were found "
        "in order, for smaller heaps up to {}.",
        brief(std::min(heaps[0], heaps[1]))));
  }

 private:
  std::optional<Outcome> label_of(const Heaps& heaps) const {
    if (!heaps[0].fits() || !heaps[1].fits()) return std::nullopt;
    const auto listed = labels_.find({heaps[0].small(), heaps[1].small()});
    return listed == labels_.end() ? std::nullopt : std::optional(listed->second);
  }

  // The sweep runs along the smaller heap.
  const Sweep* sweep_to(const Heaps& heaps, bool misere, Context& context) const {
    const bool transposed = heaps[1] < heaps[0];
    if (heaps[transposed] > queen::max_column) return nullptr;
    auto& sweep = context.cache<std::optional<Sweep>>(
        fmt::format("{} sweep {} {}", spelling(), transposed, misere));
    if (!sweep) sweep.emplace(seen_from(labels_, transposed, misere), context.budget());
    sweep->extend(heaps[transposed].small());
    return &*sweep;
  }

  RowRule row_rule(std::int64_t rows, bool transposed) const override {
    RowRule rule = QueenGame::row_rule(rows, transposed);
    Labels labels = seen_from(labels_, transposed, false);
    std::erase_if(labels, [&](const auto& listed) { return listed.first.first >= rows; });
    for (const auto& listed : labels) {
      rule.regular_from = std::max(rule.regular_from, listed.first.second + 1);
    }
    // A listed cell can hold back a value in its row, its column and its diagonal.
    rule.reach += rule.regular_from + 3 * static_cast<std::int64_t>(labels.size());
    rule.given = [labels](std::int64_t row, std::int64_t column) -> std::optional<std::int64_t> {
      const auto listed = labels.find({row, column});
      if (listed == labels.end()) return std::nullopt;
      return listed->second == Outcome::P ? 0 : 1;
    };
    return rule;
  }

  Labels labels_;
  RulesetPtr nim_;
};

Labels read_labels(Text list) {
  Labels labels;
  for (const Text item : split(list, ',')) {
    const bool lettered = item.text.starts_with('P') || item.text.starts_with('N');
    const auto ends =
        lettered ? split({item.text.substr(1), item.column + 1}, '-') : std::vector<Text>();
    if (ends.size() != 2) refuse(item, "a cell is P or N and two heap sizes, such as P2-3");
    const Cell cell{read_int(ends[0], "a cell's first heap", 0, queen::max_coordinate),
                    read_int(ends[1], "a cell's second heap", 0, queen::max_coordinate)};
    if (!labels.emplace(cell, lost_if(item.text[0] == 'P')).second) {
      refuse(item, "this cell is listed twice");
    }
    if (labels.size() > max_cells) {
      throw LimitError(fmt::format("wythoff-altered takes at most {} cells", max_cells));
    }
  }
  return labels;
}

}  // namespace

Description describe_wythoff_altered() {
  static constexpr const char* usage = "wythoff-altered:CELLS A B";
  return {
      .name = "wythoff-altered",
      .title = "Wythoff's Nim with finite alterations",
      .family = "few heaps",
      .usage = usage,
      .rules =
          "Wythoff's Nim, except on the listed cells, such as P0-1,N3-5. A P cell has no move, and "
          "an N cell has one, to `nim 0`. The heaps are ordered, and a move may pass over a listed "
          "cell.",
      .source = "Hu, Sleator and Tsin, Wythoff's Nim with Finite Alterations, arXiv:2408.02851.",
      .solved = {"Outcomes and winning moves, in either convention, take time proportional to the "
                 "smaller heap.",
                 "Rows of values are additively periodic, as in Wythoff's Nim."},
      .open = {"The paper proves that almost all P-positions are Wythoff's, shifted. That decides "
               "no single position, and exceptions keep appearing near Fibonacci numbers."},
      .notes = {"The paper defines outcomes only. The moves of listed cells are this program's "
                "convention, under which misère play swaps the labels."},
      .examples = {"wythoff-altered:P0-1,P2-0,N3-5 10 17", "wythoff-altered:N1-2 832040 514229"},
      .samples = {"wythoff-altered:N{0..3}-{0..3} {0..9} {0..9}",
                  "wythoff-altered:P0-{0..5},P{1..2}-{0..5},N{3..4}-{0..6} {0..8} {0..8}"},
      .make = [](std::span<const Text> parameters, Catalogue& catalogue) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, usage);
        return std::make_shared<WythoffAltered>(read_labels(parameters[0]),
                                                catalogue.ruleset("nim"));
      },
  };
}

}  // namespace bouton
