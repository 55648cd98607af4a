// A move that leaves k heaps has k unknowns: the heap and k - 1 variables. If they correspond one
// to one with the heaps left, the move's conditions can be rewritten in terms of those, and it is
// a digit of a code if the conditions say no more than which heaps may be empty.
#include <algorithm>
#include <span>

#include "language/recognise.h"

namespace bouton::language {
namespace {

constexpr std::size_t max_parts = 3;
constexpr int max_taken = 4096;

// The moves that take `taken` and leave a number of non-empty heaps that is in `counts`.
struct Digit {
  std::size_t taken = 0;
  unsigned counts = 0;  // bit k for k heaps
  bool unequal = false;
};

// A clause in terms of the heaps that it leaves, which take the slots from `first_part` on.
struct Breaking {
  std::size_t first_part = 0;
  std::size_t parts = 0;
  Affine heap;
  std::vector<Affine> floors;
  std::vector<Affine> differences;  // each must not be 0
};

std::optional<Breaking> in_terms_of_parts(const Clause& clause, std::size_t slots) {
  const std::size_t parts = clause.results.size();
  if (parts > max_parts || clause.loops.size() + 1 != parts) return std::nullopt;
  const std::size_t width = slots + parts;
  std::vector<Expr> sides;
  for (const Expr& test : clause.tests) {
    if (test.op != Op::unequal) return std::nullopt;
    sides.push_back(test[0] - test[1]);
  }
  auto equations = as_affine(clause.results, width);
  const auto floors = as_affine(inequalities(clause), width);
  const auto differences = as_affine(sides, width);
  if (!equations || !floors || !differences) return std::nullopt;

  Breaking breaking{slots, parts, Affine::unit(0, width), *floors, *differences};
  for (std::size_t part = 0; part < parts; ++part) {
    (*equations)[part].add(Affine::unit(slots + part, width), -1);
  }
  while (!equations->empty()) {
    const Affine zero = equations->front();
    equations->erase(equations->begin());
    std::size_t pivot = 0;
    while (pivot < slots && abs(zero.coefficients[pivot]) != 1) ++pivot;
    if (pivot == slots) return std::nullopt;
    breaking.heap.eliminate(pivot, zero);
    for (auto* list : {&*equations, &breaking.floors, &breaking.differences}) {
      for (Affine& form : *list) form.eliminate(pivot, zero);
    }
  }
  return breaking;
}

// Whether the form is one of two heaps less the other, plus a constant.
bool compares_parts(const Affine& form, const Breaking& breaking) {
  const BigInt& first = form.coefficients[breaking.first_part];
  return breaking.parts == 2 && abs(first) == 1 && form.coefficients.back() == -first;
}

std::optional<Digit> digit_of(Breaking breaking) {
  const BigInt taken = breaking.heap.constant;
  const auto factors = std::span(breaking.heap.coefficients).subspan(breaking.first_part);
  if (taken < 0 || taken > max_taken ||
      std::any_of(factors.begin(), factors.end(), [](const BigInt& n) { return n != 1; })) {
    return std::nullopt;
  }
  Digit digit{.taken = static_cast<std::size_t>(taken.small())};
  for (const Affine& difference : breaking.differences) {
    if (!compares_parts(difference, breaking) || difference.constant != 0) return std::nullopt;
    digit.unequal = true;
  }

  // The order of two heaps is immaterial, so p <= q rules nothing out, and p < q only p == q.
  std::vector<int> least(breaking.heap.coefficients.size());
  const auto order = std::find_if(breaking.floors.begin(), breaking.floors.end(), [&](auto& floor) {
    return compares_parts(floor, breaking) && (floor.constant == 0 || floor.constant == -1);
  });
  for (const Affine& floor : breaking.floors) {
    const std::vector<std::size_t> slots = floor.variables();
    if (slots.size() == 1 && floor.constant < 0 &&
        floor.coefficients[slots[0]] >= -floor.constant) {
      least[slots[0]] = 1;
    }
  }
  if (order != breaking.floors.end()) {
    const std::size_t larger = breaking.first_part + (order->coefficients.back() > 0 ? 1 : 0);
    digit.unequal |= order->constant == -1;
    if (order->constant == -1 || least[2 * breaking.first_part + 1 - larger] == 1)
      least[larger] = 1;
    breaking.floors.erase(order);
  }
  for (Affine floor : breaking.floors) {
    for (const std::size_t slot : floor.variables()) {
      floor.constant += floor.coefficients[slot] * least[slot];
    }
    if (!floor.never_negative()) return std::nullopt;
  }

  const auto not_empty = static_cast<std::size_t>(std::count(least.begin(), least.end(), 1));
  for (std::size_t count = not_empty; count <= breaking.parts; ++count) digit.counts |= 1U << count;
  if (digit.unequal) digit.counts &= ~1U;  // two empty heaps are equal
  return digit;
}

class Code {
 public:
  bool add(const Clause& clause, const Rule& rule, Budget& budget) {
    if (clause.loops.empty() && clause.results.size() == 1 && clause.results[0].is(0)) {
      return add_whole_heaps(clause, rule);
    }
    const auto breaking = in_terms_of_parts(clause, rule.slots);
    if (const auto digit = breaking ? digit_of(*breaking) : std::nullopt) {
      if ((digit->counts & 0b1100) != 0) (digit->unequal ? unequal_ : equal_) = true;
      allow(digit->taken, digit->taken, digit->counts);
      return true;
    }
    Rule alone = rule.without_clauses();
    alone.add(clause);
    const auto set = as_subtraction_set(alone, budget);
    return set && add(*set);
  }

  std::optional<TakeAndBreak> finished() {
    if (code_.digits.empty()) code_.digits = {0};
    const bool returns = (code_.digits[0] & 0b11) != 0;
    if (returns || (unequal_ && equal_)) return std::nullopt;
    code_.unequal = unequal_;
    return code_;
  }

 private:
  void allow(std::size_t first, std::size_t last, unsigned counts) {
    if (last >= code_.digits.size()) code_.digits.resize(last + 1, code_.repeating);
    for (std::size_t taken = first; taken <= last; ++taken) code_.digits[taken] |= counts;
  }

  // `0 if n == 3`, and the like.
  bool add_whole_heaps(const Clause& clause, const Rule& rule) {
    if (!clause.tests.empty()) return false;
    Bounds bounds = rule.bounds();
    const Clause sizes = narrowed({{{0, number(0), number(max_taken + 1)}}, clause.floors}, bounds);
    if (!sizes.floors.empty() || !bounds[0].at_most(max_taken)) return false;
    if (bounds[0].size() != 0) allow(bounds[0].low->small(), bounds[0].high->small(), 0b1);
    return true;
  }

  bool add(const SubtractionSet& set) {
    constexpr unsigned leave_one_or_none = 0b11;
    if (set.members || (!set.ranges.empty() && set.ranges.back().second > max_taken)) return false;
    std::size_t next = 1;
    for (const auto& range : set.ranges) {
      allow(set.complement ? next : range.first, set.complement ? range.first - 1 : range.second,
            leave_one_or_none);
      next = range.second + 1;
    }
    if (set.complement) {
      allow(next, std::max(next, code_.digits.size()), leave_one_or_none);
      code_.repeating = leave_one_or_none;
    }
    return true;
  }

  TakeAndBreak code_;
  // Whether some split needs unequal heaps, and whether some other does not: no code says both.
  bool unequal_ = false;
  bool equal_ = false;
};

}  // namespace

std::optional<TakeAndBreak> as_take_and_break(const Rule& rule, Budget& budget) {
  const auto plain = rule.heaps == 1 ? unrolled(rule) : std::nullopt;
  if (!plain) return std::nullopt;
  Code code;
  for (const Clause& clause : plain->clauses) {
    if (!code.add(clause, rule, budget)) return std::nullopt;
  }
  return code.finished();
}

}  // namespace bouton::language
