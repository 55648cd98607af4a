#include "language/columns.h"

#include <array>
#include <utility>

#include "language/arithmetic.h"

namespace bouton::language {
namespace {

constexpr std::size_t column_size = 512;  // a few columns fit the first cache

template <Op op>
bool compute_column(const std::int64_t* a, const std::int64_t* b, std::int64_t* out,
                    std::size_t count) {
  for (std::size_t t = 0; t < count; ++t) {
    std::int64_t value = 0;
    if (!compute(op, a[t], b[t], value)) return false;
    out[t] = value;
  }
  return true;
}

template <std::size_t... ops>
constexpr auto column_functions(std::index_sequence<ops...> /*ops*/) {
  return std::array{&compute_column<static_cast<Op>(ops)>...};
}

}  // namespace

bool compute_all(Op op, const std::int64_t* a, const std::int64_t* b, std::int64_t* out,
                 std::size_t count) {
  static constexpr auto functions =
      column_functions(std::make_index_sequence<static_cast<std::size_t>(Op::number)>());
  return functions[static_cast<std::size_t>(op)](a, b, out, count);
}

bool LineEvaluator::evaluate(const Expr& expr, View first, std::size_t axis,
                             std::span<std::int64_t> out) {
  first_ = first;
  axis_ = axis;
  const std::int64_t start = expr.mentions(axis) ? first[axis] : 0;
  if (start > INT64_MAX - static_cast<std::int64_t>(out.size())) return false;
  scratch_.resize(expr.height * column_size);
  for (std::size_t done = 0; done < out.size(); done += column_size) {
    const auto column = out.subspan(done, std::min(column_size, out.size() - done));
    if (!fill(expr, start + static_cast<std::int64_t>(done), column, scratch_.data())) return false;
  }
  return true;
}

bool LineEvaluator::fill(const Expr& expr, std::int64_t start, std::span<std::int64_t> out,
                         std::int64_t* scratch) {
  if (out.size() > 1 && !expr.mentions(axis_)) {
    if (!fill(expr, start, out.first(1), scratch)) return false;
    std::fill(out.begin() + 1, out.end(), std::int64_t{out[0]});
    return true;
  }
  if (expr.op == Op::number) {
    out[0] = expr.number.small();
    return expr.number.fits();
  }
  if (expr.op == Op::variable) {
    std::iota(out.begin(), out.end(), expr.slot == axis_ ? start : first_[expr.slot]);
    return true;
  }
  if (expr.op == Op::game) return fill_game(expr, start, out, scratch);
  const bool logical = expr.op == Op::logical_and || expr.op == Op::logical_or;
  if (expr.op == Op::choose || (logical && expr[1].partial)) {
    return fill_lazily(expr, start, out, scratch);
  }
  return fill(expr[0], start, out, scratch) &&
         (unary(expr.op) || fill(expr[1], start, {scratch, out.size()}, scratch + column_size)) &&
         compute_all(expr.op, out.data(), scratch, out.data(), out.size());
}

// A branch is evaluated only on the runs of points that take it.
bool LineEvaluator::fill_lazily(const Expr& expr, std::int64_t start, std::span<std::int64_t> out,
                                std::int64_t* scratch) {
  if (!fill(expr[0], start, out, scratch)) return false;
  for (std::size_t from = 0, to = 0; from < out.size(); from = to) {
    const bool truth = out[from] != 0;
    while (to < out.size() && (out[to] != 0) == truth) ++to;
    if (expr.op != Op::choose && truth != (expr.op == Op::logical_and)) continue;
    const Expr& branch = expr[expr.op == Op::choose && !truth ? 2 : 1];
    const auto run = out.subspan(from, to - from);
    if (!fill(branch, start + static_cast<std::int64_t>(from), run, scratch)) return false;
  }
  if (expr.op != Op::choose) {
    for (std::int64_t& value : out) value = value != 0;
  }
  return true;
}

bool LineEvaluator::fill_game(const Expr& expr, std::int64_t start, std::span<std::int64_t> out,
                              std::int64_t* scratch) {
  const std::size_t arity = expr.operands.size();
  State arguments(arity * out.size());
  for (std::size_t index = 0; index < arity; ++index) {
    if (!fill(expr[index], start, out, scratch)) return false;
    for (std::size_t t = 0; t < out.size(); ++t) arguments[t * arity + index] = out[t];
  }
  for (std::size_t t = 0; t < out.size(); ++t) {
    if (!expr.game->compute(View(arguments).subspan(t * arity, arity), out[t])) return false;
  }
  return true;
}

}  // namespace bouton::language
