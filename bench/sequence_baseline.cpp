// The scalar sparse-space method, as the public solvers have it.
//   sequence_baseline CODE|grundy LAST FILE    writes the values of heaps 0 to LAST as 16-bit words
//
// Under a bit mask, a heap is common if its value has odd parity, and rare otherwise. A split has a
// common value only if one part is rare, so the rare heaps alone give every common option. The rare
// values below the first common gap are then looked for among all splits, which soon finds them.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using Value = std::uint16_t;

class Sequence {
 public:
  Sequence(const std::string& code, int last) : values_(last + 1), unequal_(code == "grundy") {
    const std::string digits = unequal_ ? "4" : code.substr(0, 1) + code.substr(2);
    for (int taken = 0; taken < static_cast<int>(digits.size()); ++taken) {
      const int digit = digits[taken] - '0';
      if ((digit & 1) != 0) empties_.push_back(taken);
      if ((digit & 2) != 0) shrinks_.push_back(taken);
      if ((digit & 4) != 0) splits_.push_back(taken);
    }
    for (int heap = 1; heap <= last; ++heap) {
      if (heap >= 64 && std::has_single_bit(static_cast<unsigned>(heap))) choose_mask(heap);
      record(heap, value_of(heap));
    }
  }

  const std::vector<Value>& values() const { return values_; }

 private:
  struct Rare {
    std::uint32_t heap;
    std::uint32_t value;
  };

  // With `by_parity_`, the parity of the heap flips its class.
  bool common(int heap, int value) const {
    return (odd_[value] ^ (by_parity_ & (heap + splits_[0]))) != 0;
  }

  int last_split(int rest) const { return (unequal_ ? rest - 1 : rest) / 2; }

  void mark_easy_options(int heap, std::uint8_t* seen) const {
    const Value* values = values_.data();
    for (const int taken : splits_) {
      const long rest = heap - taken;
      const Rare* end = rare_.data() + rare_.size();
      while (end != rare_.data() && end[-1].heap >= rest) --end;
#pragma GCC unroll 4
      for (const Rare* rare = rare_.data(); rare != end; ++rare) {
        seen[rare->value ^ values[rest - rare->heap]] = 1;
      }
    }
    if (unequal_) seen[0] = 0;  // it may have come from two equal parts
    for (const int taken : empties_) seen[0] |= static_cast<int>(heap == taken);
    for (const int taken : shrinks_) {
      if (heap > taken) seen[values[heap - taken]] = 1;
    }
  }

  int value_of(int heap) {
    std::uint8_t* seen = seen_.data();
    const Value* values = values_.data();
    // Copied to locals, which a store to `seen` cannot be thought to change.
    const std::uint8_t* odd = odd_.data();
    const int bound = bound_;
    const int flip = by_parity_ & (heap + splits_[0]);
    std::fill_n(seen, bound + 1, 0);
    mark_easy_options(heap, seen);
    int gap = 0;
    int missing = 0;
    for (; gap < bound && (seen[gap] != 0 || odd[gap] == flip); ++gap) missing += 1 - seen[gap];
    std::fill(seen + gap, seen + bound + 1, 1);
    for (const int taken : splits_) {
      const long rest = heap - taken;
      const long last = last_split(heap - taken);
      for (long part = 1; missing != 0 && part <= last; ++part) {
        const int value = values[part] ^ values[rest - part];
        missing -= static_cast<int>(seen[value] == 0);
        seen[value] = 1;
      }
    }
    return missing == 0 ? gap : static_cast<int>(std::find(seen, seen + gap, 0) - seen);
  }

  void add_rare(int heap) { rare_.push_back({static_cast<std::uint32_t>(heap), values_[heap]}); }

  void record(int heap, int value) {
    values_[heap] = static_cast<Value>(value);
    ++histogram_[2 * value + heap % 2];
    while (value >= bound_) bound_ *= 2;
    if (!common(heap, value)) add_rare(heap);
  }

  // A Walsh-Hadamard transform of the histogram gives, for every mask, rare heaps less common ones.
  void choose_mask(int count) {
    const int parity = splits_[0] % 2;
    const bool same =
        std::all_of(splits_.begin(), splits_.end(), [&](int taken) { return taken % 2 == parity; });
    long least = count;
    unsigned mask = 0;
    for (int flip = 0; flip <= static_cast<int>(same); ++flip) {
      std::vector<long> excess(bound_);
      for (int value = 0; value < bound_; ++value) {
        excess[value] =
            histogram_[2 * value + parity] + (1 - 2 * flip) * histogram_[2 * value + 1 - parity];
      }
      for (int bit = 1; bit < bound_; bit *= 2) {
        for (int low = 0; low < bound_; low = (low + bit + 1) & ~bit) {
          const long high = excess[low + bit];
          excess[low + bit] = excess[low] - high;
          excess[low] += high;
        }
      }
      const auto best = std::min_element(excess.begin() + 1, excess.end());
      if (*best >= least) continue;
      least = *best;
      mask = static_cast<unsigned>(best - excess.begin());
      by_parity_ = flip;
    }
    for (unsigned value = 0; value < odd_.size(); ++value)
      odd_[value] = std::popcount(value & mask) % 2;
    rare_.clear();
    for (int heap = 1; heap < count; ++heap) {
      if (!common(heap, values_[heap])) add_rare(heap);
    }
  }

  std::vector<Value> values_;
  bool unequal_;
  std::vector<int> empties_;  // the amounts that may be taken leaving no heap
  std::vector<int> shrinks_;  // one heap
  std::vector<int> splits_;   // two heaps
  int bound_ = 2;             // a power of two above every value so far
  int by_parity_ = 0;
  std::vector<Rare> rare_;
  std::vector<std::uint8_t> odd_ = std::vector<std::uint8_t>(65537);
  std::vector<std::uint8_t> seen_ = std::vector<std::uint8_t>(65537);
  std::vector<long> histogram_ = std::vector<long>(2 * 65536UL);
};

}  // namespace

int main(int argc, char** argv) {
  std::FILE* file = argc == 4 ? std::fopen(argv[3], "wb") : nullptr;
  if (file == nullptr) return 2;
  const Sequence sequence(argv[1], std::stoi(argv[2]));
  std::fwrite(sequence.values().data(), sizeof(Value), sequence.values().size(), file);
  return std::fclose(file);
}
