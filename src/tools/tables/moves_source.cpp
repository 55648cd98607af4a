// Cells from the plain moves, remembered in a dense array over the box from the origin. An option
// then costs an index rather than a hash. The route is given up as soon as a move leaves that box.
#include <algorithm>

#include "tools/tables/family.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

// The box from the origin may be this many times larger than the family's, or this large.
constexpr double max_overshoot = 64;
constexpr double cheap_cells = 1 << 22;

// What the memo holds besides values.
constexpr std::int32_t unknown_value = -1;
constexpr std::int32_t open_cell = -2;

// Under a pass the memo has two halves, and the second holds the values with the pass. In misère
// play it holds misère Grundy values. With `outcomes` every value above 0 is just 1.
class DenseMemo final : private Sink {
 public:
  DenseMemo(const Ruleset& rules, State sides, Play play, bool outcomes, Budget& budget)
      : rules_(rules),
        sides_(std::move(sides)),
        strides_(row_major_strides(sides_)),
        cells_(strides_[0] * sides_[0]),
        play_(play),
        outcomes_(outcomes),
        budget_(budget),
        values_(cells_ * (play.pass ? 2 : 1), unknown_value, budget),
        stack_(budget),
        seen_(budget) {}

  // Empty if the game does not stay in the box.
  std::optional<std::int64_t> value(View heaps) {
    const std::int64_t goal = dot(heaps, strides_) + (play_.pass ? cells_ : 0);
    stack_.push_back(goal);
    while (!stack_.empty() && !escaped_) {
      const std::int64_t cell = stack_.back();
      if (values_[cell] >= 0) {
        stack_.pop_back();
      } else {
        evaluate(cell);
      }
    }
    return escaped_ ? std::nullopt : std::optional<std::int64_t>(values_[goal]);
  }

 private:
  // Finds a cell's value, or stacks the options that it waits for.
  void evaluate(std::int64_t cell) {
    values_[cell] = open_cell;
    half_ = cell < cells_ ? 0 : cells_;
    state_.resize(sides_.size());
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      state_[axis] = (cell - half_) / strides_[axis] % sides_[axis];
    }
    const std::size_t depth = stack_.size();
    waiting_ = won_ = false;
    if (const std::optional<std::int64_t> twin = canonical_twin(cell)) {
      if (const std::int32_t value = known(*twin); value >= 0) values_[cell] = value;
      return;
    }
    ++round_;
    options_ = 0;
    rules_.moves(state_, *this);
    budget_.step(1 + options_ / 2);
    if (options_ == 0 && play_.misere) see(0);
    if (options_ > 0 && half_ > 0) see(known(cell - half_));
    if (waiting_ && !won_) return;
    stack_.resize(depth);
    std::size_t least = 0;
    while (least < seen_.size() && seen_[least] == round_) ++least;
    values_[cell] = static_cast<std::int32_t>(outcomes_ && least > 0 ? 1 : least);
  }

  std::optional<std::int64_t> canonical_twin(std::int64_t cell) {
    canonical_ = state_;
    rules_.canonicalize(canonical_);
    const std::optional<std::int64_t> twin = cell_of(canonical_);
    return twin && *twin != cell && values_[*twin] != open_cell ? twin : std::nullopt;
  }

  std::optional<std::int64_t> cell_of(View state) const {
    if (state.size() != sides_.size()) return std::nullopt;
    std::int64_t cell = half_;
    for (std::size_t axis = 0; axis < state.size(); ++axis) {
      if (state[axis] < 0 || state[axis] >= sides_[axis]) return std::nullopt;
      cell += state[axis] * strides_[axis];
    }
    return cell;
  }

  // A cell's value; negative, with the cell stacked, if it has none yet.
  std::int32_t known(std::int64_t cell) {
    const std::int32_t value = values_[cell];
    if (value >= 0) return value;
    // An open cell means a cycle, which search will report.
    if (value == open_cell) escaped_ = true;
    waiting_ = true;
    stack_.push_back(cell);
    return value;
  }

  void see(std::int32_t value) {
    if (value < 0) return;
    if (static_cast<std::size_t>(value) >= seen_.size())
      seen_.resize(2 * static_cast<std::size_t>(value) + 2);
    seen_[value] = round_;
    won_ = won_ || (outcomes_ && value == 0);
  }

  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    constexpr std::uint64_t options_per_poll = 1 << 20;
    if (++options_ % options_per_poll == 0) budget_.check();
    if (pieces.size() > 1 && (outcomes_ || !play_.plain())) escaped_ = true;
    std::int32_t sum = pieces.empty() && play_.misere ? 1 : 0;
    for (const Piece& piece : pieces) {
      const bool own = piece.rules == nullptr || piece.rules == &rules_;
      const std::optional<std::int64_t> cell = own ? cell_of(piece.state) : std::nullopt;
      if (!cell) escaped_ = true;
      if (escaped_) return false;
      const std::int32_t value = known(*cell);
      sum = (sum | value) < 0 ? unknown_value : sum ^ value;
    }
    see(sum);
    return !won_;
  }

  const Ruleset& rules_;
  State sides_;
  State strides_;
  std::int64_t cells_;
  Play play_;
  bool outcomes_;
  Budget& budget_;
  Buffer<std::int32_t> values_;
  Buffer<std::int64_t> stack_;
  bool escaped_ = false;

  // About the cell being evaluated.
  State state_;
  State canonical_;
  std::int64_t half_ = 0;
  std::uint64_t options_ = 0;
  bool waiting_ = false;
  bool won_ = false;
  std::uint64_t round_ = 0;
  Buffer<std::uint64_t> seen_;  // round_, at the values of its options
};

class MovesSource final : public StoredSource {
 public:
  MovesSource(const Family& family, const Demand& demand, Planner& planner)
      : StoredSource(family, demand,
                     {"table of the positions that play can reach", MethodKind::table}, planner) {}

  // False if the game does not stay in the box.
  bool fill(const State& extents) {
    const Term& term = *only_term(family_);
    const Play play = play_of(family_);
    // The parts of a split heap need their values.
    const bool splits = term.rules->traits().additive && play.plain();
    DenseMemo memo(*term.rules, extents, play, demand_.quantity == Quantity::outcome && !splits,
                   budget());
    Heaps heaps = term.heaps;
    State state = *to_state(heaps);
    const State origin = box_.origin();
    State steps(origin.size());
    std::uint64_t cell = 0;
    do {
      if (cell % max_run == 0) budget().progress("solving the table", cell, box_.cells);
      for (std::size_t axis = 0; axis < steps.size(); ++axis) {
        const std::size_t heap = family_.axes[axis].heap;
        heaps[heap] = state[heap] = origin[axis] + steps[axis];
      }
      const std::optional<std::int64_t> value =
          term.rules->objection(heaps).empty() ? memo.value(state) : no_position_cell;
      if (!value) return false;
      cells_.set(cell++, as_demanded(*value));
    } while (next_cell(steps, box_.sides));
    return true;
  }
};

}  // namespace

SourcePtr moves_source(const Family& family, const Demand& demand, Planner& planner) {
  const Term* term = only_term(family);
  if (term == nullptr) return nullptr;
  const Traits& traits = term->rules->traits();
  if (traits.entailing || traits.scoring || (traits.additive && term->heaps.size() > 1))
    return nullptr;
  const std::optional<State> extents = FlatFamily(family).extents();
  if (!extents) return nullptr;
  const double cells = cost_per_cell(family, {1, 0}).bytes;
  const double memo_cells = volume(*extents) * (play_of(family).pass ? 2 : 1);
  if (memo_cells > std::max(cheap_cells, max_overshoot * cells)) return nullptr;
  if (!Cost{(memo_cells + cells) * sizeof(std::int32_t)}.fits_memory(planner.budget()))
    return nullptr;
  auto source = std::make_unique<MovesSource>(family, demand, planner);
  return source->fill(*extents) ? std::move(source) : nullptr;
}

}  // namespace bouton
