#include "rulesets/shared/building_table.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <numeric>

#include "bouton/ruleset.h"
#include "rulesets/shared/estimate.h"

namespace bouton {
namespace {

// A position is what has been added to each of the ascending heaps, packed with the largest heap
// highest. The heaps stay ascending, since a token goes to the last of equal heaps.
using Key = __uint128_t;
constexpr std::uint64_t key_bits = 128;
constexpr std::int64_t max_positions = 20'000'000'000;

// The positions with one number of tokens placed, in the order of their keys.
struct Layer {
  Buffer<Key> keys;
  Buffer<std::uint8_t> values;
};

class BuildingTable {
 public:
  BuildingTable(const Heaps& sorted, std::int64_t tokens, bool misere, Budget& budget)
      : sorted_(sorted),
        tokens_(tokens),
        misere_(misere),
        budget_(budget),
        bits_(static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(tokens)))),
        base_(sorted.size()),
        added_(sorted.size()),
        cursors_(sorted.size()),
        later_{Buffer<Key>(budget), Buffer<std::uint8_t>(budget)},
        layer_(later_) {
    // A gap that the tokens cannot close is as good as any wider one.
    for (std::size_t heap = 1; heap < sorted.size(); ++heap) {
      const BigInt gap = std::min(sorted[heap] - sorted[heap - 1], BigInt(tokens + 1));
      base_[heap] = base_[heap - 1] + gap.small();
    }
  }

  std::vector<int> option_values() {
    for (placed_ = tokens_; placed_ >= 1; --placed_) {
      std::fill(cursors_.begin(), cursors_.end(), 0);
      fill(base_.size() - 1, placed_, 0);
      std::swap(layer_, later_);
      layer_.keys.clear();
      layer_.values.clear();
    }
    std::fill(cursors_.begin(), cursors_.end(), 0);
    std::fill(added_.begin(), added_.end(), 0);
    std::vector<int> values(base_.size());
    for (std::size_t heap = values.size(); heap-- > 0;) {
      values[heap] = is_last_of_its_size(heap) ? value_after(0, heap) : values[heap + 1];
    }
    return values;
  }

 private:
  Key unit(std::size_t heap) const { return Key{1} << (bits_ * heap); }
  std::int64_t height(std::size_t heap) const { return base_[heap] + added_[heap]; }
  bool is_last_of_its_size(std::size_t heap) const {
    return heap + 1 == base_.size() || height(heap) < height(heap + 1);
  }

  // Shares `tokens` among heaps 0 to `heap`. The bounds leave no dead ends.
  void fill(std::size_t heap, std::int64_t tokens, Key key) {
    const auto count = static_cast<std::int64_t>(heap + 1);
    const std::int64_t total = std::accumulate(base_.begin(), base_.begin() + count, tokens);
    const std::int64_t least = std::max<std::int64_t>(0, (total + count - 1) / count - base_[heap]);
    const std::int64_t most =
        heap + 1 == base_.size() ? tokens : std::min(tokens, height(heap + 1) - base_[heap]);
    for (std::int64_t add = least; add <= most; ++add) {
      added_[heap] = add;
      const Key extended = key + unit(heap) * static_cast<Key>(add);
      heap == 0 ? record(extended) : fill(heap - 1, tokens - add, extended);
    }
  }

  void record(Key key) {
    budget_.step(base_.size());
    layer_.keys.push_back(key);
    layer_.values.push_back(static_cast<std::uint8_t>(placed_ == tokens_ ? nim_value() : mex(key)));
  }

  std::int64_t nim_value() const {
    BigInt sum = 0;
    for (std::size_t heap = 0; heap < base_.size(); ++heap) sum ^= sorted_[heap] + added_[heap];
    if (misere_ && sorted_.back() + added_.back() <= 1) sum ^= 1;
    return std::min(sum, BigInt(base_.size() + 1)).small();
  }

  std::int64_t mex(Key key) {
    std::bitset<key_bits + 2> seen;
    for (std::size_t heap = 0; heap < base_.size(); ++heap) {
      if (is_last_of_its_size(heap)) seen[value_after(key, heap)] = true;
    }
    std::size_t value = 0;
    while (seen[value]) ++value;
    return static_cast<std::int64_t>(value);
  }

  // Keys are visited in order, so each heap's cursor only moves forward through the later layer.
  std::uint8_t value_after(Key key, std::size_t heap) {
    std::size_t& cursor = cursors_[heap];
    while (later_.keys[cursor] < key + unit(heap)) ++cursor;
    return later_.values[cursor];
  }

  const Heaps& sorted_;
  std::int64_t tokens_;
  bool misere_;
  Budget& budget_;
  std::size_t bits_;
  State base_;
  State added_;
  std::vector<std::size_t> cursors_;
  std::int64_t placed_ = 0;
  Layer later_;
  Layer layer_;
};

}  // namespace

std::optional<std::vector<int>> building_option_values(const Heaps& sorted, const BigInt& tokens,
                                                       bool misere, Budget& budget) {
  if (tokens.bit_length() * sorted.size() > key_bits) return std::nullopt;
  // A lower bound: the ways to place the tokens, divided by the orders of the heaps.
  BigInt positions = 1;
  BigInt orders = 1;
  for (std::size_t n = 1; n <= sorted.size(); ++n) {
    positions = positions * (tokens + n) / n;
    orders *= n;
  }
  positions /= orders;
  // Search may still find the outcome, since it stops at the first winning move.
  const BigInt steps = positions * sorted.size();
  if (positions > max_positions || !fits_time(steps, budget)) return std::nullopt;
  budget.expect_steps(*steps.to_uint64());
  return BuildingTable(sorted, tokens.small(), misere, budget).option_values();
}

}  // namespace bouton
