#include "tools/counts/xor_counts.h"

#include <algorithm>
#include <bit>
#include <set>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_prefixes = 1 << 20;
// The memo of counts by total is dropped at this size; a count needs few of its entries.
constexpr std::size_t max_remembered = 1 << 20;

// A node of a map of numbers, roughly.
std::uint64_t entry_bytes(const BigInt& key, const BigInt& value) {
  constexpr std::uint64_t node_bytes = 160;
  return node_bytes + (key.bit_length() + value.bit_length()) / 8;
}

// Arithmetic on long numbers takes many steps.
void charge_for(const BigInt& number, Budget& budget) { budget.step(4 + number.bit_length() / 64); }

// The Walsh-Hadamard transform, which turns XOR convolution into a product.
void transform(Buffer<BigInt>& counts, Budget& budget) {
  for (std::size_t half = 1; half < counts.size(); half *= 2) {
    budget.step(counts.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if ((i & half) != 0) continue;
      const BigInt difference = counts[i] - counts[i + half];
      counts[i] += counts[i + half];
      counts[i + half] = difference;
    }
  }
}

// Of the numbers below `end`, how many more have a 0 than a 1 at `bit`. The excess all comes from
// the numbers that agree with `end` above that bit.
BigInt excess_of_zeros(const BigInt& end, std::uint64_t bit) {
  const BigInt cycle = BigInt(2) << bit;
  const BigInt into = end & (cycle - 1);
  return std::min(into, cycle - into);
}

// The choices weighted by -1 for each 1 at `bit`, among those whose higher bits have the Nim-sum
// `target`. Only the two ends of a range leave any weight.
BigInt signed_count(const std::vector<Range>& ranges, std::uint64_t bit, const BigInt& target,
                    Budget& budget) {
  std::map<BigInt, BigInt> weights = {{0, 1}};
  for (const Range& range : ranges) {
    std::map<BigInt, BigInt> next;
    const auto add_end = [&](const BigInt& end, int sign) {
      const BigInt excess = sign * excess_of_zeros(end, bit);
      if (excess.is_zero()) return;
      for (const auto& [prefix, weight] : weights) {
        charge_for(weight, budget);
        next[prefix ^ (end >> (bit + 1))] += weight * excess;
      }
    };
    add_end(range.last + 1, 1);
    add_end(range.first, -1);
    if (next.size() > max_prefixes)
      throw LimitError("too many of the ranges differ and start above 0");
    weights = std::move(next);
    // The next range may double them.
    if (weights.empty()) break;
    const auto& [prefix, weight] = *weights.rbegin();
    budget.expect_bytes(3 * weights.size() * entry_bytes(prefix, weight), "the count");
  }
  return weights[target];
}

}  // namespace

// The sum over all characters of XOR, grouped by their lowest bit.
BigInt count_in_ranges(const std::vector<Range>& ranges, const BigInt& target, Budget& budget) {
  std::uint64_t bits = target.bit_length();
  BigInt scaled = 1;
  for (const Range& range : ranges) {
    bits = std::max(bits, range.last.bit_length());
    scaled *= range.last - range.first + 1;
    charge_for(scaled, budget);
  }
  for (std::uint64_t bit = 0; bit < bits; ++bit) {
    const BigInt term = signed_count(ranges, bit, target >> (bit + 1), budget) << (bits - bit - 1);
    scaled += target.bit(bit) ? -term : term;
  }
  return scaled >> bits;
}

BigInt count_in_histograms(const std::vector<Histogram>& games, const BigInt& target,
                           Budget& budget) {
  std::size_t size = 1;
  for (const Histogram& game : games) size = std::max(size, std::bit_ceil(game.counts.size()));
  if (target >= size) return 0;
  Buffer<BigInt> product(size, 1, budget);
  for (const Histogram& game : games) {
    Buffer<BigInt> spectrum = game.counts;
    spectrum.resize(size);
    transform(spectrum, budget);
    for (std::size_t i = 0; i < size; ++i) {
      product[i] *= game.copies == 1 ? spectrum[i] : pow(spectrum[i], game.copies);
      charge_for(product[i], budget);
    }
  }
  BigInt scaled;
  for (std::size_t i = 0; i < size; ++i) {
    const bool odd = std::popcount(i & static_cast<std::size_t>(target.small())) % 2 == 1;
    scaled += odd ? -product[i] : product[i];
  }
  return scaled / size;
}

// Burnside's lemma. A choice that a permutation fixes has one item for each cycle; an even cycle
// cancels in the Nim-sum, so its item is free, and an odd cycle counts as one heap.
BigInt count_unordered(std::size_t heaps, const BigInt& items,
                       const std::function<BigInt(std::size_t)>& ordered, Budget& budget) {
  if (heaps > max_unordered_heaps) {
    throw LimitError(fmt::format("--unordered counts at most {} heaps", max_unordered_heaps));
  }
  // weights[n][j] sums items^(even cycles) over the permutations of n with j odd cycles.
  std::vector<std::vector<BigInt>> weights = {{1}};
  BigInt permutations = 1;
  for (std::size_t n = 1; n <= heaps; ++n) {
    permutations *= n;
    // Item n is a cycle by itself, or it lies with one of the others in a cycle that is either of
    // length 2 or a shorter cycle, of the same parity, with two items put in.
    std::vector<BigInt> row(n + 1);
    for (std::size_t odd = n % 2; odd <= n; odd += 2) {
      if (odd > 0) row[odd] = weights[n - 1][odd - 1];
      if (odd + 2 <= n) row[odd] += weights[n - 2][odd] * (items + (n - 2)) * (n - 1);
      charge_for(row[odd], budget);
    }
    weights.push_back(std::move(row));
    if (n >= 2) weights[n - 2].clear();
  }
  BigInt fixed;
  for (std::size_t odd = heaps % 2; odd <= heaps; odd += 2)
    fixed += weights[heaps][odd] * ordered(odd);
  return fixed / permutations;
}

NimFractal::NimFractal(std::size_t heaps, Budget& budget)
    : heaps_(heaps), budget_(budget), binomials_{1} {
  for (std::size_t taken = 0; taken < heaps; ++taken) {
    binomials_.push_back(binomials_.back() * (heaps - taken) / (taken + 1));
    charge_for(binomials_.back(), budget);
  }
}

// An even number of heaps hold the top bit. A heap without it is forced by the others, and if
// every heap holds it, it can be dropped from them all.
BigInt NimFractal::with_max(BigInt bound) const {
  BigInt count;
  while (bound > 0) {
    const std::uint64_t top = bound.bit_length() - 1;
    const BigInt holding = bound + 1 - (BigInt(1) << top);
    BigInt choices = 1;
    for (std::size_t even = 0; even < heaps_; even += 2, choices *= holding * holding) {
      count += choose(even) * choices << top * (heaps_ - 1 - even);
      charge_for(count, budget_);
    }
    if (heaps_ % 2 == 1) return count;
    bound = holding - 1;
  }
  return count + 1;
}

// An even number of heaps are odd, and halving every heap leaves a P-position.
BigInt NimFractal::with_total(const BigInt& bound) {
  if (by_total_.size() > max_remembered) by_total_.clear();
  by_total_[0] = 1;
  const auto for_each_half = [&](const BigInt& total, const auto& visit) {
    for (std::size_t even = 0; even <= heaps_ && even <= total; even += 2)
      visit(even, (total - even) >> 1);
  };
  std::set<BigInt> needed;
  if (!by_total_.contains(bound)) needed.insert(bound);
  for (auto total = needed.rbegin(); total != needed.rend(); ++total) {
    for_each_half(BigInt(*total), [&](std::size_t /*even*/, const BigInt& half) {
      charge_for(half, budget_);
      if (!by_total_.contains(half)) needed.insert(half);
    });
    budget_.expect_bytes(needed.size() * entry_bytes(bound, 0), "the count");
  }
  for (const BigInt& total : needed) {
    BigInt count;
    for_each_half(total, [&](std::size_t even, const BigInt& half) {
      count += choose(even) * by_total_.at(half);
      charge_for(count, budget_);
    });
    by_total_[total] = count;
    budget_.expect_bytes((needed.size() + by_total_.size()) * entry_bytes(total, count) / 2,
                         "the count");
  }
  return by_total_.at(bound);
}

}  // namespace bouton
