#include "rulesets/shared/star_pairs.h"

#include <bit>
#include <deque>
#include <map>

#include "core/text.h"
#include "maths/periodic_rows.h"
#include "maths/periods.h"

namespace bouton {
namespace {

constexpr std::int64_t largest_paired_value = 60;  // a pair of value g is at most g + 1 apart
constexpr std::uint64_t longest_layer = 1 << 22;
constexpr std::int64_t near_row = 512;  // up to here the table is quicker than a period of pairs

// The pairs of one value. Going up the squares, each one that has no partner yet takes the nearest
// free square that does not already make a pair of smaller value with it.
struct Layer {
  static constexpr std::int8_t already_paired = -1;

  std::size_t index(const BigInt& square) const {
    const BigInt like = square < start ? square : (square - start) % period + start;
    return static_cast<std::size_t>(like.small());
  }
  std::int8_t distance(const BigInt& square) const { return distances[index(square)]; }

  Buffer<std::int8_t> distances;  // up to the partner, for the squares before start + period
  std::uint64_t start = 1;        // this layer and all those below it repeat from here
  std::uint64_t period = 1;
};

class Layers {
 public:
  // Square 0 cannot pair with itself.
  explicit Layers(Budget& budget) : budget_(budget), taken_({1, 0}, budget) {}

  const Layer* layer(const BigInt& value) {
    if (value > largest_paired_value) return nullptr;
    while (value >= layers_.size() && !stuck_) add_layer();
    return value < layers_.size() ? &layers_[static_cast<std::size_t>(value.small())] : nullptr;
  }

 private:
  // All that a layer remembers is which of the next squares are paired. If that is the same twice
  // at the same phase of the layers below, everything repeats.
  void add_layer() {
    const std::uint64_t start = layers_.empty() ? 1 : layers_.back().start;
    Layer next{Buffer<std::int8_t>(budget_)};
    Buffer<std::uint64_t> taken(budget_);
    std::map<std::uint64_t, std::uint64_t> seen;
    std::uint64_t paired = 0;
    for (std::size_t square = 0, below = 0; square < longest_layer; ++square) {
      budget_.step();
      if (below == start && !seen.emplace(paired, square).second) {
        next.start = seen[paired];
        next.period = square - next.start;
        layers_.push_back(std::move(next));
        taken_ = std::move(taken);
        return;
      }
      const int distance = std::countr_one(paired | taken_[below]);
      const std::uint64_t partner = (paired & 1) != 0 ? 0 : std::uint64_t{1} << distance;
      next.distances.push_back(partner == 0 ? Layer::already_paired
                                            : static_cast<std::int8_t>(distance));
      taken.push_back(taken_[below] | partner);
      paired = (paired | partner) >> 1;
      if (++below == taken_.size()) below = static_cast<std::size_t>(start);
    }
    stuck_ = true;
  }

  Budget& budget_;
  std::deque<Layer> layers_;
  Buffer<std::uint64_t> taken_;  // for each square, the distances that the layers so far have used
  bool stuck_ = false;
};

const Layer* layer_of(const BigInt& value, Context& context) {
  return context.cache<Layers>("star-nim pairs", context.budget()).layer(value);
}

Method method_of(const Layer& layer, const BigInt& value) {
  return {fmt::format("the pairs worth at most {} repeat every {} from square {}", value,
                      layer.period, layer.start),
          MethodKind::period};
}

BigInt partner(const Layer& layer, const BigInt& square) {
  if (const int up = layer.distance(square); up != Layer::already_paired) return square + up;
  int down = 1;
  while (layer.distance(square - down) != down) ++down;
  return square - down;
}

// With one token on the hub the other is a Nim heap. The corner is no position, and is never read.
RowRule row_rule(std::int64_t rows) {
  return {.reach = rows + 1,
          .given = [](std::int64_t row, std::int64_t column) -> std::optional<std::int64_t> {
            if (row > 0 && column > 0) return std::nullopt;
            return std::max<std::int64_t>(row + column - 1, 0);
          },
          .regular_from = 2};
}

RowCache& rows_of(Context& context) {
  return context.cache<RowCache>("star-nim rows", row_rule, context.budget());
}

std::optional<Proved<BigInt>> value_by_pairs(const BigInt& low, const BigInt& high,
                                             Context& context) {
  for (BigInt value = std::max(BigInt(0), high - low - 1);; ++value) {
    const Layer* layer = layer_of(value, context);
    if (layer == nullptr) return std::nullopt;
    if (layer->distance(low) == high - low) return Proved<BigInt>{value, method_of(*layer, value)};
  }
}

std::vector<StarMove> moves_by_rows(const PeriodicRows& rows, const BigInt& a, const BigInt& b,
                                    const BigInt& target, Budget& budget) {
  const std::size_t lower = a <= b ? 0 : 1;
  const auto [low, high] = std::minmax(a, b);
  std::vector<StarMove> moves;
  budget.step(static_cast<std::uint64_t>(low.small()));
  for (std::int64_t row = 0; row < low; ++row) {
    if (rows.entry(row, high) == target) moves.push_back({lower, row});
  }
  for (BigInt& column : rows.columns_with(low.small(), target, high)) {
    if (column > 0 || low > 0) moves.push_back({1 - lower, std::move(column)});
  }
  return moves;
}

}  // namespace

std::optional<Proved<BigInt>> star_value(const BigInt& a, const BigInt& b, Context& context) {
  const auto [low, high] = std::minmax(a, b);
  if (low > near_row) {
    if (auto value = value_by_pairs(low, high, context)) return value;
  }
  const PeriodicRows* rows = rows_of(context).covering(low, high);
  if (rows == nullptr) return std::nullopt;
  return Proved<BigInt>{rows->entry(low.small(), high), rows->method(high)};
}

std::optional<Proved<bool>> star_has_value(const BigInt& a, const BigInt& b, const BigInt& value,
                                           Context& context) {
  if (value < abs(a - b) - 1 || value >= a + b) return Proved<bool>{false, {"Farr and Ho (2017)"}};
  if (const Layer* layer = layer_of(value, context)) {
    return Proved<bool>{partner(*layer, a) == b, method_of(*layer, value)};
  }
  const auto known = star_value(a, b, context);
  if (!known) return std::nullopt;
  return Proved<bool>{known->value == value, known->method};
}

std::optional<std::vector<StarMove>> star_moves(const BigInt& a, const BigInt& b,
                                                const BigInt& target, Context& context) {
  std::vector<StarMove> moves;
  if (target >= a + b) return moves;
  const auto [low, high] = std::minmax(a, b);
  const Layer* layer = high > near_row ? layer_of(target, context) : nullptr;
  if (layer == nullptr) {
    const PeriodicRows* rows = rows_of(context).covering(low, high);
    if (rows == nullptr) return std::nullopt;
    return moves_by_rows(*rows, a, b, target, context.budget());
  }
  if (BigInt square = partner(*layer, b); square < a) moves.push_back({0, std::move(square)});
  if (BigInt square = partner(*layer, a); square < b) moves.push_back({1, std::move(square)});
  return moves;
}

Periodicity star_row_period(const BigInt& row, std::uint64_t limit, Context& context) {
  return rows_of(context).periodicity(row, limit);
}

std::optional<Periodicity> star_pair_period(const BigInt& value, Context& context) {
  const Layer* layer = layer_of(value, context);
  if (layer == nullptr) return std::nullopt;
  const Repetition least = least_repetition(layer->distances, {layer->period, layer->start});
  return Periodicity{
      .status = Periodicity::Status::proved, .period = least.period, .preperiod = least.preperiod};
}

}  // namespace bouton
