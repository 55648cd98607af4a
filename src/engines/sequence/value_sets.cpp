// The values of any take-and-break game, from sets of values and never from lists of partitions.
//
// For each size there is the set of values of its splits in two. A split in three is its smallest
// part with a split in two of the rest. A repeating digit adds to one running set.
// This is also the plain twin of the sparse-space method.
#include <algorithm>
#include <array>
#include <bit>

#include "engines/sequence/recurrence.h"
#include "maths/heap_rules.h"

namespace bouton {
namespace {

using ValueSet = std::vector<std::uint64_t>;

void insert(ValueSet& set, std::size_t value) { set[value / 64] |= std::uint64_t{1} << value % 64; }

void unite(ValueSet& set, const ValueSet& other) {
  set.resize(std::max(set.size(), other.size()));
  for (std::size_t word = 0; word < other.size(); ++word) set[word] |= other[word];
}

std::uint32_t mex(const ValueSet& set) {
  std::size_t word = 0;
  while (word < set.size() && set[word] == UINT64_MAX) ++word;
  return static_cast<std::uint32_t>(64 * word +
                                    (word < set.size() ? std::countr_one(set[word]) : 0));
}

// Eight bytes of 0 or 1 as eight bits: the product adds each byte into the top one, at its own
// place.
std::uint64_t pack_bits(const std::uint8_t* bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word * 0x0102040810204080 >> 56;
}

// Moves bit i to bit i ^ low.
std::uint64_t xor_within_word(std::uint64_t bits, unsigned low) {
  constexpr std::array<std::uint64_t, 6> halves = {0x5555555555555555, 0x3333333333333333,
                                                   0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                                   0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
  for (; low != 0; low &= low - 1) {
    const int level = std::countr_zero(low);
    bits = (bits & halves[level]) << (1 << level) | (bits >> (1 << level) & halves[level]);
  }
  return bits;
}

class ValueSets final : public StoredRecurrence<std::uint32_t> {
 public:
  ValueSets(const TakeAndBreak& code, Budget& budget)
      : StoredRecurrence(budget),
        budget_(budget),
        code_(code),
        splits_(allows(code, leaves_two | leaves_three)),
        three_way_(allows(code, leaves_three)),
        recent_(code.digits.size() + 1),
        pair_words_(budget),
        pair_starts_(1, 0, budget) {}

  void extend(std::size_t count) override {
    for (std::size_t heap = values_.size(); heap < count; ++heap) {
      split(heap);
      ValueSet options = repeated_;
      options.resize(words_);
      for (std::size_t taken = 0; taken < code_.digits.size() && taken <= heap; ++taken) {
        add_leaves(options, code_.digits[taken], heap - taken);
      }
      values_.push_back(mex(options));
      widen(values_.back());
    }
  }

  std::uint64_t steps_per_heap(std::uint64_t heap) const override {
    // Values that have kept pace with the heaps are taken to go on doing so.
    const bool growing = 1024 * words_ > values_.size() && words_ > 2;
    const std::uint64_t words = growing ? words_ * (heap / values_.size() + 1) : words_;
    return 10 + code_.digits.size() * words / 16 + (splits_ ? heap / 24 + 2 * words : 0) +
           (three_way_ ? heap / 70 * (words + 3) : 0);
  }

  bool has_period_test() const override { return code_.repeating == 0 && !code_.unequal; }

  std::optional<PeriodProof> prove_period(bool /*thorough*/) const override {
    return guy_smith(code_.digits.size() - 1, three_way_ ? 3 : 2);
  }

  bool restore(std::string_view bytes, std::uint64_t summary) override {
    StoredRecurrence::restore(bytes, summary);
    // Only the last few splits in three are used again, unless a repeating digit gathers them.
    const bool gathered = (code_.repeating & leaves_three) != 0;
    for (std::size_t heap = 0; heap < values_.size(); ++heap) {
      if (heap % 64 == 0) budget_.check();
      split(heap, gathered || heap + recent_.size() >= values_.size());
      widen(values_[heap]);
    }
    return true;
  }

 private:
  struct Splits {
    ValueSet in_two;
    ValueSet in_three;
  };

  void widen(std::size_t value) {
    while (value >= 64 * words_) words_ *= 2;
  }

  void add_leaves(ValueSet& options, unsigned digit, std::size_t left) const {
    const Splits& splits = recent_[left % recent_.size()];
    if ((digit & leaves_none) != 0 && left == 0) insert(options, 0);
    if ((digit & leaves_one) != 0 && left > 0) insert(options, values_[left]);
    if ((digit & leaves_two) != 0) unite(options, splits.in_two);
    if ((digit & leaves_three) != 0) unite(options, splits.in_three);
  }

  // Finds what the splits of this size leave, and what the repeating digit now reaches.
  void split(std::size_t size, bool in_three = true) {
    Splits& splits = recent_[size % recent_.size()];
    if (splits_) splits.in_two = splits_in_two(size);
    if (three_way_ && in_three) splits.in_three = splits_in_three(size);
    repeated_.resize(words_);
    if (size >= code_.digits.size()) {
      add_leaves(repeated_, code_.repeating, size - code_.digits.size());
    }
  }

  ValueSet splits_in_two(std::size_t size) {
    seen_.assign(64 * words_, 0);
    std::uint8_t* const seen = seen_.data();
    const std::uint32_t* const values = values_.data();
#pragma GCC unroll 8
    for (std::size_t part = 1; part < (size + 1) / 2; ++part) {
      seen[values[part] ^ values[size - part]] = 1;
    }
    ValueSet set(words_);
    for (std::size_t value = 0; value < seen_.size(); value += 8) {
      set[value / 64] |= pack_bits(seen + value) << value % 64;
    }
    const std::uint64_t equal_halves = size > 0 && size % 2 == 0 ? 1 : 0;
    if (three_way_) {
      pair_words_.insert(pair_words_.end(), set.begin(), set.end());
      pair_words_[pair_starts_.back()] |= equal_halves;
      pair_starts_.push_back(pair_words_.size());
    }
    if (!code_.unequal) set[0] |= equal_halves;
    return set;
  }

  // XOR with a value permutes whole words by its high bits, and the bits of each word by its low
  // six. Parts are gathered by those six, so that the costly second step is done 64 times only.
  ValueSet splits_in_three(std::size_t size) const {
    const std::size_t words = words_;
    ValueSet gathered(64 * words);
    for (std::size_t part = 1; 3 * part <= size; ++part) {
      std::uint64_t* const into = &gathered[values_[part] % 64 * words];
      const std::size_t high = values_[part] / 64;
      const std::uint64_t* const rest = &pair_words_[pair_starts_[size - part]];
      const std::size_t length = pair_starts_[size - part + 1] - pair_starts_[size - part];
      for (std::size_t word = 0; word < length; ++word) into[word ^ high] |= rest[word];
    }
    ValueSet set(words);
    for (unsigned low = 0; low < 64; ++low) {
      for (std::size_t word = 0; word < words; ++word) {
        set[word] |= xor_within_word(gathered[low * words + word], low);
      }
    }
    return set;
  }

  Budget& budget_;
  TakeAndBreak code_;
  bool splits_;
  bool three_way_;
  std::size_t words_ = 1;       // a power of two, enough for every value so far
  std::vector<Splits> recent_;  // a ring, by size
  ValueSet repeated_;
  std::vector<std::uint8_t> seen_;
  // The splits in two of every size, equal halves included, end to end.
  Buffer<std::uint64_t> pair_words_;
  Buffer<std::size_t> pair_starts_;
};

}  // namespace

std::unique_ptr<Recurrence> value_set_recurrence(const TakeAndBreak& rule, Budget& budget) {
  return std::make_unique<ValueSets>(rule, budget);
}

}  // namespace bouton
