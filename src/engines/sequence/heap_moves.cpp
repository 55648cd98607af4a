#include "engines/sequence/heap_moves.h"

#include <algorithm>

#include "maths/heap_rules.h"

namespace bouton {
namespace {

using Visit = std::function<bool(const Heaps&)>;

// The splits of `total` into a <= b with a given XOR. Past the preperiod, a split with small part
// a stands for those with a + p, a + 2p... as well, so one period of small parts shows them all.
class Splits {
 public:
  Splits(const NimSequence& sequence, const BigInt& total, bool unequal, Budget& budget)
      : sequence_(sequence),
        budget_(budget),
        total_(total),
        largest_part_((total - (unequal ? 1 : 0)) / 2) {}

  // Calls visit(a) for each such split with a >= least, ascending, until it returns false.
  template <typename VisitPart>
  bool for_each(std::uint64_t least, std::uint64_t target, const VisitPart& visit) const {
    Buffer<std::uint64_t> recurring(budget_);
    const bool went_on = scan(least, target, [&](std::uint64_t part, bool recurs) {
      if (recurs) recurring.push_back(part);
      return visit(part);
    });
    if (!went_on) return false;
    for (std::uint64_t shift = 0; !recurring.empty();) {
      shift += period();
      for (const std::uint64_t part : recurring) {
        budget_.step();
        if (part + shift > largest_part_) return true;
        if (!visit(part + shift)) return false;
      }
    }
    return true;
  }

  BigInt count(std::uint64_t target) const {
    BigInt count;
    scan(1, target, [&](std::uint64_t part, bool recurs) {
      count += recurs ? (largest_part_ - part) / period() + 1 : 1;
      return true;
    });
    return count;
  }

 private:
  std::uint64_t period() const { return sequence_.proof()->repetition.period; }

  // Visits the splits up to the end of one period, saying which of them recur.
  template <typename VisitPart>
  bool scan(std::uint64_t least, std::uint64_t target, const VisitPart& visit) const {
    if (largest_part_ < least) return true;
    std::uint64_t periodic = UINT64_MAX;  // the first small part that recurs
    BigInt last = largest_part_;
    BigInt model = total_;  // a total in machine integers whose large parts have the same values
    if (const auto& proof = sequence_.proof()) {
      periodic = std::max(least, proof->repetition.preperiod);
      last = std::min(last, BigInt(periodic + period() - 1));
      const BigInt enough = 2 * (periodic + period());
      if (model > enough) model = enough + (model - enough) % period();
    }
    const std::uint64_t total = *model.to_uint64();
    for (std::uint64_t part = least, end = *last.to_uint64() + 1; part < end; ++part) {
      if (part % 4 == 0) budget_.step();
      if ((sequence_.at(part) ^ sequence_.at(total - part)) != target) continue;
      if (!visit(part, part >= periodic)) return false;
    }
    return true;
  }

  const NimSequence& sequence_;
  Budget& budget_;
  BigInt total_;
  BigInt largest_part_;
};

// A split whose smallest part is past the preperiod has a twin with that part one period smaller,
// so a whole period of smallest parts without a split ends the search.
bool splits_in_three(const NimSequence& sequence, const BigInt& total, std::uint64_t target,
                     Budget& budget, const Visit& visit) {
  const auto& proof = sequence.proof();
  std::uint64_t barren_from = proof ? std::max<std::uint64_t>(proof->repetition.preperiod, 1) : 0;
  for (std::uint64_t first = 1; 3 * first <= total; ++first) {
    if (proof && first >= barren_from + proof->repetition.period) break;
    const Splits rest(sequence, total - first, false, budget);
    const bool went_on = rest.for_each(first, target ^ sequence.at(first), [&](std::uint64_t part) {
      barren_from = std::max(barren_from, first + 1);
      return visit({first, part, total - first - part});
    });
    if (!went_on) return false;
  }
  return true;
}

// What a digit leaves unsplit, if that has the target value.
std::optional<Heaps> unsplit(const NimSequence& sequence, unsigned digit, const BigInt& left,
                             std::uint64_t target) {
  if (left.is_zero()) {
    return (digit & leaves_none) != 0 && target == 0 ? std::optional(Heaps()) : std::nullopt;
  }
  return (digit & leaves_one) != 0 && sequence.at(left) == target ? std::optional(Heaps{left})
                                                                  : std::nullopt;
}

void breaking_moves(const NimSequence& sequence, const TakeAndBreak& code, const BigInt& heap,
                    std::uint64_t target, Budget& budget, const Visit& visit) {
  for (std::uint64_t taken = 0;
       taken <= heap && (code.repeating != 0 || taken < code.digits.size()); ++taken) {
    budget.step();
    const unsigned digit = digit_for(code, taken);
    const BigInt left = heap - taken;
    if (const auto leaves = unsplit(sequence, digit, left, target); leaves && !visit(*leaves)) {
      return;
    }
    const auto in_two = [&](std::uint64_t part) { return visit({part, left - part}); };
    if ((digit & leaves_two) != 0 &&
        !Splits(sequence, left, code.unequal, budget).for_each(1, target, in_two)) {
      return;
    }
    if ((digit & leaves_three) != 0 && !splits_in_three(sequence, left, target, budget, visit)) {
      return;
    }
  }
}

bool visit_heap(const BigInt& left, const Visit& visit) {
  return visit(left.is_zero() ? Heaps() : Heaps{left});
}

// With a saltus, each heap of one period leads to at most one heap of the target value.
Heaps holders(const NimSequence& sequence, const BigInt& target, Budget& budget) {
  const auto [period, preperiod, saltus] = sequence.proof()->repetition;
  Heaps heaps;
  for (std::uint64_t heap = 0; heap < preperiod + period; ++heap) {
    budget.step();
    const BigInt rise = target - sequence.at(heap);
    if (heap < preperiod ? rise.is_zero() : rise.sign() >= 0 && (rise % saltus).is_zero()) {
      heaps.push_back(heap + rise / saltus * period);
    }
  }
  std::sort(heaps.rbegin(), heaps.rend());
  return heaps;
}

void moves_with_saltus(const NimSequence& sequence, const SubtractionSet& set, const BigInt& heap,
                       const BigInt& target, Budget& budget, const Visit& visit) {
  for (const BigInt& left : holders(sequence, target, budget)) {
    const BigInt taken = heap - left;
    const bool barred = std::any_of(set.ranges.begin(), set.ranges.end(), [&](const auto& range) {
      return range.first <= taken && taken <= range.second;
    });
    if (taken.sign() > 0 && !barred && !visit_heap(left, visit)) return;
  }
}

// A proof takes more values than the largest amount, so this costs no more than the table did.
void subtraction_moves(const NimSequence& sequence, const SubtractionSet& set, const BigInt& heap,
                       std::uint64_t target, Budget& budget, const Visit& visit) {
  BigInt model = heap;
  if (heap >= 2 * std::uint64_t{sequence.size()}) {
    const BigInt enough = 2 * std::uint64_t{sequence.size()};
    model = enough + (heap - enough) % sequence.proof()->repetition.period;
  }
  const std::uint64_t from = *model.to_uint64();
  for (const auto& [least, most] : amounts_up_to(set, from)) {
    for (std::uint64_t taken = least; taken <= most; ++taken) {
      budget.step();
      if (sequence.at(from - taken) == target && !visit_heap(heap - taken, visit)) return;
    }
  }
}

}  // namespace

void for_each_move_to(const NimSequence& sequence, const BigInt& heap, const BigInt& target,
                      Budget& budget, const Visit& visit) {
  const auto* set = std::get_if<SubtractionSet>(&sequence.rule());
  if (set != nullptr && set->complement && sequence.proof()) {
    return moves_with_saltus(sequence, *set, heap, target, budget, visit);
  }
  const std::optional<std::uint64_t> value = target.to_uint64();
  if (!value) return;
  if (set != nullptr) return subtraction_moves(sequence, *set, heap, *value, budget, visit);
  breaking_moves(sequence, std::get<TakeAndBreak>(sequence.rule()), heap, *value, budget, visit);
}

std::optional<BigInt> count_moves_to(const NimSequence& sequence, const BigInt& heap,
                                     std::uint64_t target, Budget& budget) {
  const auto* code = std::get_if<TakeAndBreak>(&sequence.rule());
  if (code == nullptr || code->repeating != 0 || allows(*code, leaves_three)) return std::nullopt;
  BigInt count;
  for (std::size_t taken = 0; taken < code->digits.size() && taken <= heap; ++taken) {
    const unsigned digit = code->digits[taken];
    if (unsplit(sequence, digit, heap - taken, target)) ++count;
    if ((digit & leaves_two) != 0) {
      count += Splits(sequence, heap - taken, code->unequal, budget).count(target);
    }
  }
  return count;
}

}  // namespace bouton
