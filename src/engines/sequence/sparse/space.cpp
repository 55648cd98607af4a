#include "engines/sequence/sparse/space.h"

#include <algorithm>

namespace bouton::sparse {
namespace {

// Afterwards counts[m] is the sum over i of counts[i], negated where i & m has an odd number of
// ones: it scores every mask at once.
void walsh_hadamard(std::vector<std::int64_t>& counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if ((i & bit) != 0) continue;
      const std::int64_t other = counts[i | bit];
      counts[i | bit] = counts[i] - other;
      counts[i] += other;
    }
  }
}

}  // namespace

Code::Code(const TakeAndBreak& rule) : unequal(rule.unequal) {
  for (std::size_t taken = 0; taken < rule.digits.size(); ++taken) {
    const unsigned digit = rule.digits[taken];
    if ((digit & 1) != 0 && taken > 0) leaving_none.push_back(taken);
    if ((digit & 2) != 0 && taken > 0) leaving_one.push_back(taken);
    if ((digit & 4) != 0) leaving_two.push_back(taken);
    if (digit != 0) longest = taken;
  }
}

Space::Space(const TakeAndBreak& rule, Budget& budget) : code_(rule), rare_(budget) {
  if (!code_.leaving_two.empty()) first_split_ = code_.leaving_two[0];
}

void Space::admit(Value value) {
  largest_ = std::max(largest_, value);
  while (value >= bound()) {
    for (std::size_t low = 0, size = bound(); low < size; ++low) {
      odd_ones_.push_back(static_cast<std::uint8_t>(odd_ones_[low] ^ 1));
    }
  }
}

void Space::add(std::size_t heap, Value value) {
  admit(value);
  if (heap > 0 && !common(value, heap)) rare_.push_back({static_cast<std::uint32_t>(heap), value});
}

bool Space::choose_mask(std::span<const Value> values) {
  const bool first_choice = histogram_.empty();
  histogram_.resize(2 * bound());
  for (; counted_ < values.size(); ++counted_) {
    ++histogram_[2 * values[counted_] + ((counted_ + first_split_) & 1)];
  }
  std::vector<std::int64_t> rare_minus_common = histogram_;
  walsh_hadamard(rare_minus_common);

  const bool may_flip = std::all_of(code_.leaving_two.begin(), code_.leaving_two.end(),
                                    [&](std::size_t k) { return (k - first_split_) % 2 == 0; });
  const std::size_t present = 2 * mask_ + flip_;
  std::size_t best = present;
  for (std::size_t choice = 2; choice < rare_minus_common.size(); choice += may_flip ? 1 : 2) {
    if (rare_minus_common[choice] < rare_minus_common[best]) best = choice;
  }
  if (best == present && !first_choice) return false;
  mask_ = best / 2;
  flip_ = best % 2;
  rare_.clear();
  for (std::size_t heap = 1; heap < values.size(); ++heap) add(heap, values[heap]);
  return true;
}

}  // namespace bouton::sparse
