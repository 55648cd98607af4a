#include "maths/mixed_radix.h"

#include <algorithm>
#include <set>

namespace bouton {
namespace {

using Digits = MixedRadix::Digits;

std::int64_t digit_at(const Digits& digits, std::size_t place) {
  return place < digits.size() ? digits[place] : 0;
}

// Whether one more base still leaves a product of bases within a machine word. Conversions work a
// word at a time, since each operation on a long number costs its whole length.
bool fits_word(std::int64_t product, std::int64_t base) { return product <= INT64_MAX / base; }

// Chooses new digits one cell at a time: the places from the top, and in each the heaps in order.
// A heap that is already lower may take any digit, which completes every later place, so only the
// path that lowers nothing can be a dead end.
class Lowering {
 public:
  Lowering(const MixedRadix& radix, const Heaps& heaps, const Digits& target, Budget& budget)
      : radix_(radix),
        heaps_(heaps),
        target_(target),
        budget_(budget),
        cells_(budget),
        lowered_at_(heaps.size(), never) {
    budget.expect_steps(std::uint64_t{heaps.size()} * target.size());
    budget.expect_bytes(std::uint64_t{heaps.size()} * target.size() * sizeof(Cell),
                        "the digits of the heaps");
    cells_.resize(heaps.size() * target.size());
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      const Digits digits = radix.digits(heaps[heap]);
      budget.step(digits.size() + 1);
      for (std::size_t place = 0; place < digits.size(); ++place) {
        cells_[index(place, heap)].old_digit = cells_[index(place, heap)].digit = digits[place];
      }
    }
  }

  bool run(std::size_t lowest, const std::function<bool(const Heaps&)>& visit) {
    const std::size_t end = (target_.size() - lowest) * heaps_.size();
    std::size_t at = 0;
    for (bool forward = true;;) {
      budget_.step();
      if (at == end && !visit(position())) return false;
      forward = at < end && (forward ? enter(at) : choose(at, cells_[at].digit - 1));
      if (!forward && at == 0) return true;
      at = forward ? at + 1 : at - 1;
    }
  }

 private:
  struct Cell {
    std::int64_t old_digit = 0;
    std::int64_t digit = 0;
    std::int64_t owed = 0;   // what this digit and the later ones of its place must add up to
    std::int64_t later = 0;  // the most that the later ones can add, up to the base
  };
  static constexpr std::size_t never = SIZE_MAX;

  std::size_t index(std::size_t place, std::size_t heap) const {
    return (target_.size() - 1 - place) * heaps_.size() + heap;
  }
  std::size_t place_of(std::size_t at) const { return target_.size() - 1 - at / heaps_.size(); }
  std::int64_t base_of(std::size_t at) const { return radix_.base(place_of(at)); }
  std::int64_t largest_digit(std::size_t at) const {
    return lowered_at_[at % heaps_.size()] < at ? base_of(at) - 1 : cells_[at].old_digit;
  }

  bool enter(std::size_t at) {
    const std::int64_t base = base_of(at);
    if (at % heaps_.size() == 0) {
      cells_[at].owed = target_[place_of(at)];
      for (std::size_t next = at + heaps_.size() - 1; next > at; --next) {
        cells_[next - 1].later = std::min(base, cells_[next].later + largest_digit(next));
      }
    } else {
      cells_[at].owed = (cells_[at - 1].owed - cells_[at - 1].digit + base) % base;
    }
    return choose(at, largest_digit(at));
  }

  // Takes the largest digit up to `digit` that the later heaps can complete, if there is one.
  bool choose(std::size_t at, std::int64_t digit) {
    Cell& cell = cells_[at];
    const std::int64_t base = base_of(at);
    const std::int64_t rest = (cell.owed - digit + base) % base;
    cell.digit = rest > cell.later ? digit - (base - rest) : digit;
    std::size_t& lowered_at = lowered_at_[at % heaps_.size()];
    if (lowered_at >= at) lowered_at = cell.digit >= 0 && cell.digit < cell.old_digit ? at : never;
    return cell.digit >= 0;
  }

  Heaps position() const {
    Heaps heaps = heaps_;
    Digits digits(target_.size());
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      if (lowered_at_[heap] == never) continue;
      for (std::size_t place = 0; place < digits.size(); ++place)
        digits[place] = cells_[index(place, heap)].digit;
      heaps[heap] = radix_.number(digits);
      const std::uint64_t words = heaps[heap].bit_length() / 64;
      budget_.step(digits.size() + words * words / 8);
    }
    return heaps;
  }

  const MixedRadix& radix_;
  const Heaps& heaps_;
  const Digits& target_;
  Budget& budget_;
  Buffer<Cell> cells_;
  std::vector<std::size_t> lowered_at_;  // for each heap, the first cell in which it is lower
};

}  // namespace

Digits MixedRadix::digits(BigInt number) const {
  Digits digits;
  while (!number.fits()) {
    std::size_t end = digits.size();
    std::int64_t product = 1;
    while (fits_word(product, base(end))) product *= base(end++);
    const BigInt quotient = number / product;
    for (std::int64_t word = (number - quotient * product).small(); digits.size() < end;) {
      digits.push_back(word % base(digits.size()));
      word /= base(digits.size() - 1);
    }
    number = quotient;
  }
  for (std::int64_t word = number.small(); word > 0; word /= base(digits.size() - 1)) {
    digits.push_back(word % base(digits.size()));
  }
  return digits;
}

BigInt MixedRadix::number(std::span<const std::int64_t> digits) const {
  BigInt number = 0;
  for (std::size_t place = digits.size(); place > 0;) {
    std::int64_t product = 1;
    std::int64_t word = 0;
    for (; place > 0 && fits_word(product, base(place - 1)); --place) {
      product *= base(place - 1);
      word = word * base(place - 1) + digits[place - 1];
    }
    number = number * product + word;
  }
  return number;
}

Digits MixedRadix::nim_sum(const Heaps& heaps, Budget& budget) const {
  Digits sum;
  for (const BigInt& heap : heaps) {
    const std::uint64_t words = heap.bit_length() / 64;
    const Digits added = digits(heap);
    budget.step(1 + added.size() + words * words / 2);
    if (added.size() > sum.size()) sum.resize(added.size());
    for (std::size_t place = 0; place < added.size(); ++place) {
      sum[place] += added[place];
      if (sum[place] >= base(place)) sum[place] -= base(place);
    }
  }
  return sum;
}

bool MixedRadix::sum_keeps_order(std::span<const std::int64_t> amounts) const {
  if (std::all_of(amounts.begin(), amounts.end(), [](std::int64_t amount) { return amount == 0; }))
    return false;
  std::int64_t unit = 1;
  for (std::size_t place = 0;; unit *= base(place++)) {
    std::int64_t column = 0;
    bool occupied = false;
    for (const std::int64_t amount : amounts) {
      const std::int64_t digit = amount / unit % base(place);
      column = (column + digit) % base(place);
      occupied = occupied || digit != 0;
    }
    if (occupied) return column != 0;
  }
}

// The Nim-sum stays if, in every place, the amounts' digits and the carries add up to a multiple of
// the base. The position decides which heaps carry, except that a digit and carry that make 0 never
// do, and those that make the base always do. So follow every set of carries, as a bit mask.
bool MixedRadix::can_keep_nim_sum(const std::vector<Digits>& amounts) const {
  std::size_t places = 0;
  for (const Digits& amount : amounts) places = std::max(places, amount.size());
  std::set<std::uint64_t> carry_sets = {0};
  for (std::size_t place = 0; place <= places && !carry_sets.empty(); ++place) {
    std::set<std::uint64_t> next;
    for (const std::uint64_t carries : carry_sets) {
      std::int64_t column = 0;
      std::uint64_t forced = 0;
      std::uint64_t free = 0;
      for (std::size_t i = 0; i < amounts.size(); ++i) {
        const std::int64_t added =
            digit_at(amounts[i], place) + static_cast<std::int64_t>(carries >> i & 1);
        column = (column + added) % base(place);
        if (added != 0) (added == base(place) ? forced : free) |= std::uint64_t{1} << i;
      }
      if (column != 0) continue;
      std::uint64_t chosen = 0;
      do {
        next.insert(forced | chosen);
        chosen = (chosen - free) & free;
      } while (chosen != 0);
    }
    carry_sets = std::move(next);
  }
  return !carry_sets.empty();
}

bool MixedRadix::for_each_lowering(const Heaps& heaps, const Digits& target, std::size_t lowest,
                                   Budget& budget,
                                   const std::function<bool(const Heaps&)>& visit) const {
  return Lowering(*this, heaps, target, budget).run(lowest, visit);
}

}  // namespace bouton
