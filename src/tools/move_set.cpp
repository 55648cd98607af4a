#include "tools/move_set.h"

#include <algorithm>
#include <numeric>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::int64_t max_positions = 1'000'000;

// Positions, and the amounts that a move takes, share one numbering, in which an option's number
// is that of its position less that of the move.
class Box final : public Sink {
 public:
  Box(const Family& family, Budget& budget)
      : rules_(*family.corner[0].terms[0].rules), budget_(budget) {
    for (const Axis& axis : family.axes) {
      if (!axis.range.first.is_zero()) throw InputError("every range must start at 0");
      if ((axis.range.last + 1) * size_ > max_positions) {
        throw LimitError(fmt::format("move-set looks at no more than {} positions", max_positions));
      }
      sides_.push_back(axis.range.last.small() + 1);
      size_ *= static_cast<std::size_t>(sides_.back());
    }
  }

  std::size_t size() const { return size_; }

  State state(std::size_t number) const {
    State heaps(sides_.size());
    for (std::size_t i = heaps.size(); i-- > 0; number /= static_cast<std::size_t>(sides_[i])) {
      heaps[i] = static_cast<std::int64_t>(number) % sides_[i];
    }
    return heaps;
  }

  std::size_t number(View heaps) const {
    std::int64_t number = 0;
    for (std::size_t i = 0; i < heaps.size(); ++i) number = number * sides_[i] + heaps[i];
    return static_cast<std::size_t>(number);
  }

  // Valid until the next call.
  const std::vector<std::size_t>& moves_from(std::size_t position) {
    from_ = state(position);
    moves_.clear();
    if (const std::string objection = rules_.objection(to_heaps(from_)); !objection.empty()) {
      throw InputError(fmt::format("{}: {}", rules_.print(to_heaps(from_)), objection));
    }
    if (rules_.traits().additive) {
      for (place_ = 0; place_ < from_.size(); ++place_)
        rules_.moves(View(from_).subspan(place_, 1), *this);
    } else {
      rules_.moves(from_, *this);
    }
    for (std::size_t& move : moves_) move = position - move;
    return moves_;
  }

 private:
  bool option(std::span<const Piece> pieces, Turn turn) override {
    budget_.step(10);
    const std::size_t width = rules_.traits().additive ? 1 : from_.size();
    to_ = from_;
    const bool alike =
        pieces.size() == 1 && pieces[0].rules == nullptr && pieces[0].state.size() == width;
    if (alike) std::copy_n(pieces[0].state.begin(), width, &to_[place_]);
    if (!alike || turn != Turn::ends || to_ == from_ ||
        !std::equal(to_.begin(), to_.end(), from_.begin(), std::less_equal())) {
      throw InputError(fmt::format("move-set needs moves that only lower heaps, and {} has others",
                                   rules_.spelling()));
    }
    moves_.push_back(number(to_));
    return true;
  }

  const Ruleset& rules_;
  Budget& budget_;
  State sides_;
  std::size_t size_ = 1;
  State from_;
  State to_;
  std::size_t place_ = 0;  // the heap that is moving, in an additive game
  std::vector<std::size_t> moves_;
};

void check(const Family& family, bool symmetric) {
  const Component& only = family.corner[0];
  if (family.corner.size() > 1 || only.pass || family.misere || family.axes.empty() ||
      family.axes.size() != only.terms[0].heaps.size()) {
    throw InputError(
        "move-set takes one game in normal play with a range for every heap, such as "
        "mixed-radix:3,2:max 0..17 0..17");
  }
  const auto like_first = [&](const Axis& axis) {
    return axis.range.last == family.axes[0].range.last;
  };
  if (symmetric && !(only.terms[0].rules->traits().interchangeable &&
                     std::all_of(family.axes.begin(), family.axes.end(), like_first))) {
    throw InputError("--symmetric needs interchangeable heaps with equal ranges");
  }
}

class Analysis {
 public:
  Analysis(const Family& family, bool symmetric, Budget& budget)
      : box_(family, budget), necessary_(box_.size()) {
    for (std::size_t move = 0; move < box_.size(); ++move) {
      State amounts = box_.state(move);
      if (symmetric) std::sort(amounts.begin(), amounts.end());
      kinds_.push_back(box_.number(amounts));
    }
  }

  MoveSetReport run() {
    for (std::size_t position = 0; position < box_.size(); ++position) evaluate(position);
    MoveSetReport report;
    for (std::size_t position = 0; position < box_.size(); ++position) {
      if (necessary_[kinds_[position]]) report.necessary.push_back(box_.state(position));
      if (report.gap && objects(report.gap->position) <= objects(box_.state(position))) continue;
      if (auto gap = gap_at(position)) report.gap = std::move(gap);
    }
    return report;
  }

 private:
  static std::int64_t objects(const State& heaps) {
    return std::accumulate(heaps.begin(), heaps.end(), std::int64_t{0});
  }

  // Finds the position's value, and marks the moves that it cannot do without.
  void evaluate(std::size_t position) {
    constexpr std::size_t none = 0;  // taking nothing is no move
    constexpr std::size_t several = SIZE_MAX;
    const std::vector<std::size_t>& moves = box_.moves_from(position);
    std::vector<std::size_t> way_to(moves.size() + 1, none);
    for (const std::size_t move : moves) {
      const std::size_t value = values_[position - move];
      if (value >= way_to.size()) continue;
      way_to[value] =
          way_to[value] == none || way_to[value] == kinds_[move] ? kinds_[move] : several;
    }
    std::size_t mex = 0;
    for (; way_to[mex] != none; ++mex) {
      if (way_to[mex] != several) necessary_[way_to[mex]] = true;
    }
    values_.push_back(mex);
  }

  std::optional<MoveSetReport::Gap> gap_at(std::size_t position) {
    const std::vector<std::size_t>& moves = box_.moves_from(position);
    std::vector<bool> reached(values_[position]);
    for (const std::size_t move : moves) {
      const std::size_t value = values_[position - move];
      if (value < reached.size() && necessary_[kinds_[move]]) reached[value] = true;
    }
    const auto missed = static_cast<std::size_t>(std::find(reached.begin(), reached.end(), false) -
                                                 reached.begin());
    if (missed == reached.size()) return std::nullopt;
    MoveSetReport::Gap gap{box_.state(position), static_cast<std::int64_t>(missed), {}};
    for (const std::size_t move : moves) {
      if (values_[position - move] == missed) gap.moves.push_back(box_.state(move));
    }
    return gap;
  }

  Box box_;
  std::vector<std::size_t> kinds_;  // for each move, the one that stands for all that go with it
  std::vector<bool> necessary_;     // by kind
  std::vector<std::size_t> values_;
};

}  // namespace

MoveSetReport necessary_moves(const Family& family, bool symmetric, Budget& budget) {
  check(family, symmetric);
  return Analysis(family, symmetric, budget).run();
}

}  // namespace bouton
