#include "rulesets/shared/single_delete_table.h"

#include <algorithm>

namespace bouton {
namespace {

constexpr std::int64_t max_heap = 1024;
constexpr std::uint64_t max_positions = std::uint64_t{1} << 28;
constexpr std::uint64_t few_positions = std::uint64_t{1} << 18;

}  // namespace

SingleDeleteTable::SingleDeleteTable(std::size_t heaps, bool misere, Budget& budget)
    : misere_(misere),
      budget_(budget),
      before_(heaps, std::vector<std::uint64_t>(max_heap + 2)),
      values_(budget),
      splits_(budget),
      next_(heaps, 1) {
  for (std::size_t place = 0; place < heaps; ++place) {
    for (std::size_t size = 2; size < before_[place].size(); ++size) {
      const std::uint64_t ending_below = place == 0 ? 1 : before_[place - 1][size];
      before_[place][size] = std::min(before_[place][size - 1] + ending_below, max_positions);
    }
  }
}

// Positions are ordered by their largest heap, then the next, so options always come earlier.
std::uint64_t SingleDeleteTable::rank(View sorted) const {
  std::uint64_t rank = 0;
  for (std::size_t place = 0; place < sorted.size(); ++place) rank += before_[place][sorted[place]];
  return rank;
}

std::optional<int> SingleDeleteTable::value(const State& sorted) {
  if (sorted.back() > max_heap) return std::nullopt;
  const std::uint64_t wanted = rank(sorted);
  if (wanted >= values_.size()) {
    // One heap far above the rest reaches only a sliver of the positions before it.
    const bool lopsided = sorted.back() > 8 * sorted[sorted.size() - 2];
    if (wanted >= (lopsided ? few_positions : max_positions)) return std::nullopt;
    budget_.expect_steps((wanted - values_.size()) * sorted.size() * sorted.size());
    const std::size_t kept = sorted.size() - 1;
    splits_.resize(static_cast<std::size_t>(before_[kept - 1][sorted.back() + 1]) * kept);
  }
  while (values_.size() <= wanted) {
    if (!add_position()) return std::nullopt;
  }
  return values_[static_cast<std::size_t>(wanted)];
}

const SingleDeleteTable::Values& SingleDeleteTable::splits_of(std::size_t heap) {
  Values& values = splits_[static_cast<std::size_t>(rank(rest_)) * rest_.size() + heap];
  // The last bit marks a set as gathered.
  if (values[value_count - 1]) return values;
  for (std::int64_t part = 1; 2 * part <= rest_[heap]; ++part) {
    option_ = rest_;
    option_[heap] -= part;
    option_.push_back(part);
    std::sort(option_.begin(), option_.end());
    values[values_[static_cast<std::size_t>(rank(option_))]] = true;
  }
  return values.set(value_count - 1);
}

bool SingleDeleteTable::add_position() {
  budget_.step(next_.size() * next_.size());
  Values reached;
  rest_.assign(next_.begin() + 1, next_.end());
  for (std::size_t discarded = 0; discarded < next_.size(); ++discarded) {
    if (discarded > 0) rest_[discarded - 1] = next_[discarded - 1];
    for (std::size_t heap = 0; heap < rest_.size(); ++heap) reached |= splits_of(heap);
  }
  std::size_t value = 0;
  while (value < value_count && reached[value]) ++value;
  if (value == value_count) return false;
  values_.push_back(static_cast<std::uint16_t>(misere_ && next_.back() == 1 ? 1 : value));

  std::size_t place = 0;
  for (; place + 1 < next_.size() && next_[place] == next_[place + 1]; ++place) next_[place] = 1;
  ++next_[place];
  return true;
}

}  // namespace bouton
