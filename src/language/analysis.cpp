#include "language/analysis.h"

#include <algorithm>
#include <bit>

namespace bouton::language {
namespace {

using End = std::optional<BigInt>;

// Bounds beyond these are given up, which keeps the analysis cheap.
constexpr std::uint64_t max_bound_bits = 256;
constexpr int max_degree = 16;

End plus(const End& a, const End& b) { return a && b ? End(*a + *b) : End(); }
End minus(const End& a) { return a ? End(-*a) : End(); }
End times(const End& a, const End& b) {
  return a && b && a->bit_length() + b->bit_length() <= max_bound_bits ? End(*a * *b) : End();
}
End raised(const End& base, const End& exponent) {
  if (!base || !exponent || *exponent * (base->bit_length() + 1) > max_bound_bits) return {};
  return pow(*base, static_cast<std::uint64_t>(exponent->small()));
}
// The lesser of two upper ends, and of two lower ends.
End least_high(const End& a, const End& b) { return a && b ? std::min(a, b) : a ? a : b; }
End least_low(const End& a, const End& b) { return std::min(a, b); }

Interval negated(const Interval& a) { return {minus(a.high), minus(a.low)}; }
Interval minimum(const Interval& a, const Interval& b) {
  return {least_low(a.low, b.low), least_high(a.high, b.high)};
}
Interval maximum(const Interval& a, const Interval& b) {
  return negated(minimum(negated(a), negated(b)));
}

// The operators that are simple only where both operands are at least 0.
Interval of_naturals(Op op, const Interval& a, const Interval& b) {
  if (!a.at_least(0) || !b.at_least(0) || a.size() == 0 || b.size() == 0) return {};
  if (op == Op::multiply) return {times(a.low, b.low).value_or(0), times(a.high, b.high)};
  if (op == Op::power && a.at_least(1)) {
    return {raised(a.low, b.low).value_or(1), raised(a.high, b.high)};
  }
  if (op == Op::power && b.at_least(1)) return {0, raised(a.high, b.high)};
  if (op == Op::divide && b.at_least(1)) {
    return {b.high ? *a.low / *b.high : 0, a.high ? End(*a.high / *b.low) : End()};
  }
  return {0, {}};
}

enum class Trend : std::uint8_t { level, rising, falling, unknown };

Trend opposite(Trend a) {
  return a == Trend::rising ? Trend::falling : a == Trend::falling ? Trend::rising : a;
}
Trend common(Trend a, Trend b) {
  return a == Trend::level ? b : b == Trend::level || a == b ? a : Trend::unknown;
}

Trend trend(const Expr& expr, std::size_t slot, const Bounds& bounds) {
  if (!expr.mentions(slot)) return Trend::level;
  if (expr.op == Op::variable) return Trend::rising;
  const Trend left = trend(expr[0], slot, bounds);
  if (expr.op == Op::negate) return opposite(left);
  if (expr.op == Op::isqrt) return left;
  if (unary(expr.op) || expr.op > Op::number) return Trend::unknown;

  const Trend right = trend(expr[1], slot, bounds);
  const auto at_least = [&](std::size_t operand, int n) {
    return interval(expr[operand], bounds).at_least(n);
  };
  const auto provided = [](bool condition, Trend known) {
    return condition ? known : Trend::unknown;
  };
  switch (expr.op) {
    case Op::add:
    case Op::min:
    case Op::max:
      return common(left, right);
    case Op::subtract:
      return common(left, opposite(right));
    case Op::multiply:
      return provided(
          (left == Trend::level || at_least(1, 0)) && (right == Trend::level || at_least(0, 0)),
          common(left, right));
    case Op::divide:
      return provided(at_least(1, 1) && (right == Trend::level || at_least(0, 0)),
                      common(left, opposite(right)));
    case Op::power:
      return provided(at_least(0, right == Trend::level ? 0 : 1), common(left, right));
    default:
      return Trend::unknown;
  }
}

// Proves inequalities in one variable v. Polynomials are written in u = v - (its least value), so
// that one without a negative coefficient is never negative.
class Prover {
 public:
  using Polynomial = std::vector<BigInt>;  // the constant first

  Prover(std::size_t slot, const Bounds& bounds) : slot_(slot), bounds_(bounds) {}

  std::optional<Polynomial> polynomial(const Expr& expr) const {
    if (expr.constant()) return Polynomial{expr.number};
    if (expr.op == Op::variable) {
      if (expr.slot != slot_ || !bounds_[slot_].low) return std::nullopt;
      return Polynomial{*bounds_[slot_].low, 1};
    }
    if (unary(expr.op) && expr.op != Op::negate) return std::nullopt;
    const auto a = polynomial(expr[0]);
    if (a && expr.op == Op::negate) return sum({}, *a, -1);
    const auto b = a && expr.op < Op::number ? polynomial(expr[1]) : std::nullopt;
    if (!b) return std::nullopt;
    if (expr.op == Op::add || expr.op == Op::subtract) {
      return sum(*a, *b, expr.op == Op::add ? 1 : -1);
    }
    if (expr.op == Op::multiply && a->size() + b->size() <= max_degree) return product(*a, *b);
    if (expr.op != Op::power || !expr[1].constant() || expr[1].number < 0 ||
        expr[1].number * a->size() > max_degree) {
      return std::nullopt;
    }
    Polynomial power = {1};
    for (int n = 0; n < expr[1].number; ++n) power = product(power, *a);
    return power;
  }

  bool proves(const Expr& expr, const Polynomial& floor) const {
    if (const auto exact = polynomial(expr)) return dominates(*exact, floor);
    const End low = interval(expr, bounds_).low;
    if (low && dominates({*low}, floor)) return true;
    switch (expr.op) {
      case Op::add:
        return proves_sum(expr[0], expr[1], floor) || proves_sum(expr[1], expr[0], floor);
      case Op::subtract: {
        const auto taken = polynomial(expr[1]);
        return taken && proves(expr[0], sum(floor, *taken, 1));
      }
      case Op::multiply:
        return dominates(floor, {}) &&
               (proves_product(expr[0], expr[1], floor) || proves_product(expr[1], expr[0], floor));
      case Op::divide:
        return expr[1].constant() && expr[1].number > 0 &&
               proves(expr[0], sum({}, floor, expr[1].number));
      case Op::power:
        return proves_power(expr[0], expr[1], floor);
      default:
        return false;
    }
  }

 private:
  static Polynomial sum(Polynomial a, const Polynomial& b, const BigInt& factor) {
    a.resize(std::max(a.size(), b.size()));
    for (std::size_t n = 0; n < b.size(); ++n) a[n] += b[n] * factor;
    return a;
  }
  static Polynomial product(const Polynomial& a, const Polynomial& b) {
    Polynomial result(a.size() + b.size() - 1);
    for (std::size_t m = 0; m < a.size(); ++m) {
      for (std::size_t n = 0; n < b.size(); ++n) result[m + n] += a[m] * b[n];
    }
    return result;
  }
  static bool dominates(const Polynomial& a, const Polynomial& b) {
    const Polynomial gap = sum(a, b, -1);
    return std::all_of(gap.begin(), gap.end(), [](const BigInt& n) { return n >= 0; });
  }

  bool proves_sum(const Expr& a, const Expr& b, const Polynomial& floor) const {
    if (const auto exact = polynomial(b)) return proves(a, sum(floor, *exact, -1));
    const End low = interval(b, bounds_).low;
    return low && proves(a, sum(floor, {*low}, -1));
  }
  bool proves_product(const Expr& a, const Expr& b, const Polynomial& floor) const {
    return interval(b, bounds_).at_least(1) && proves(a, floor);
  }
  // Bernoulli: b^(e + d) >= b^e (1 + (b - 1) d).
  bool proves_power(const Expr& base, const Expr& exponent, const Polynomial& floor) const {
    const Interval bases = interval(base, bounds_);
    const auto growth = polynomial(exponent);
    if (!bases.at_least(1) || !growth || !dominates(*growth, {})) return false;
    const End first = raised(bases.low, growth->front());
    if (!first) return false;
    Polynomial below = sum({}, *growth, *first * (*bases.low - 1));
    below[0] = *first;
    return dominates(below, floor);
  }

  std::size_t slot_;
  const Bounds& bounds_;
};

}  // namespace

std::optional<BigInt> Interval::size() const {
  if (!low || !high) return std::nullopt;
  return std::max<BigInt>(*high - *low + 1, 0);
}

Interval interval(const Expr& expr, const Bounds& bounds) {
  if (expr.op == Op::number) return {expr.number, expr.number};
  if (expr.op == Op::variable) return bounds[expr.slot];
  if (expr.op == Op::logical_not || expr.op == Op::prime ||
      (expr.op >= Op::equal && expr.op <= Op::logical_or)) {
    return {0, 1};
  }
  if (expr.op == Op::negate) return negated(interval(expr[0], bounds));
  if (expr.op == Op::bit_not) return {};
  if (unary(expr.op) || expr.op == Op::game || expr.op == Op::dist || expr.op == Op::gcd) {
    return {0, {}};
  }

  const Interval a = interval(expr[expr.operands.size() - 2], bounds);
  const Interval b = interval(expr.operands.back(), bounds);
  switch (expr.op) {
    case Op::add:
      return {plus(a.low, b.low), plus(a.high, b.high)};
    case Op::subtract:
      return {plus(a.low, minus(b.high)), plus(a.high, minus(b.low))};
    case Op::min:
      return minimum(a, b);
    case Op::max:
      return maximum(a, b);
    case Op::choose:
      return {minimum(a, b).low, maximum(a, b).high};
    case Op::modulo:
      return b.at_least(0) ? Interval{0, plus(b.high, -1)} : Interval{};
    default:
      return of_naturals(expr.op, a, b);
  }
}

bool total(const Expr& expr, const Bounds& bounds) {
  if (!expr.partial) return true;
  if (expr.op == Op::game) return false;
  for (const Expr& operand : expr.operands) {
    if (!total(operand, bounds)) return false;
  }
  const Interval last = interval(expr.operands.back(), bounds);
  switch (expr.op) {
    case Op::divide:
    case Op::modulo:
    case Op::v2:
      return last.at_least(1) || last.at_most(-1);
    case Op::power:
    case Op::shift_right:
    case Op::isqrt:
    case Op::popcount:
      return last.at_least(0);
    default:
      return true;
  }
}

bool falling(const Expr& expr, std::size_t slot, const Bounds& bounds) {
  return total(expr, bounds) && trend(expr, slot, bounds) == Trend::falling;
}

std::optional<BigInt> coefficient(const Expr& expr, std::size_t slot) {
  if (!expr.mentions(slot)) return BigInt(0);
  switch (expr.op) {
    case Op::variable:
      return BigInt(1);
    case Op::negate:
      return minus(coefficient(expr[0], slot));
    case Op::add:
      return plus(coefficient(expr[0], slot), coefficient(expr[1], slot));
    case Op::subtract:
      return plus(coefficient(expr[0], slot), minus(coefficient(expr[1], slot)));
    case Op::multiply:
      if (expr[0].constant()) return times(expr[0].number, coefficient(expr[1], slot));
      if (expr[1].constant()) return times(expr[1].number, coefficient(expr[0], slot));
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

bool never_below(const Expr& expr, const Expr& floor, const Bounds& bounds) {
  const Prover prover(floor.slots == 0 ? 0 : std::countr_zero(floor.slots), bounds);
  const auto polynomial = prover.polynomial(floor);
  return polynomial && prover.proves(expr, *polynomial);
}

std::optional<Affine> Affine::of(const Expr& expr, std::size_t slots) {
  Affine affine;
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const auto factor = coefficient(expr, slot);
    if (!factor) return std::nullopt;
    affine.coefficients.push_back(*factor);
  }
  const Expr rest = substitute(expr, Substitution(slots, number(0)));
  if (!rest.constant()) return std::nullopt;
  affine.constant = rest.number;
  return affine;
}

Affine Affine::unit(std::size_t slot, std::size_t slots) {
  Affine affine{std::vector<BigInt>(slots)};
  affine.coefficients[slot] = 1;
  return affine;
}

void Affine::add(const Affine& other, const BigInt& times) {
  for (std::size_t slot = 0; slot < coefficients.size(); ++slot) {
    coefficients[slot] += other.coefficients[slot] * times;
  }
  constant += other.constant * times;
}

void Affine::eliminate(std::size_t slot, const Affine& zero) {
  add(zero, -coefficients[slot] * zero.coefficients[slot]);
}

std::vector<std::size_t> Affine::variables() const {
  std::vector<std::size_t> slots;
  for (std::size_t slot = 0; slot < coefficients.size(); ++slot) {
    if (coefficients[slot] != 0) slots.push_back(slot);
  }
  return slots;
}

bool Affine::never_negative() const {
  return constant >= 0 && std::all_of(coefficients.begin(), coefficients.end(),
                                      [](const BigInt& factor) { return factor >= 0; });
}

}  // namespace bouton::language
