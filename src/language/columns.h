// An operator applied to whole columns of numbers, so that choosing it is paid for once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bouton/ruleset.h"
#include "language/expression.h"

namespace bouton::language {

// out[t] = a[t] op b[t]; `out` may be `a` or `b`. False if compute() declines anywhere.
bool compute_all(Op op, const std::int64_t* a, const std::int64_t* b, std::int64_t* out,
                 std::size_t count);

// Evaluates an expression at consecutive points along one axis.
class LineEvaluator {
 public:
  // As Formula::values_along.
  bool evaluate(const Expr& expr, View first, std::size_t axis, std::span<std::int64_t> out);

 private:
  // The points from `start` on. `scratch` has a column for each level of the tree.
  bool fill(const Expr& expr, std::int64_t start, std::span<std::int64_t> out,
            std::int64_t* scratch);
  bool fill_lazily(const Expr& expr, std::int64_t start, std::span<std::int64_t> out,
                   std::int64_t* scratch);
  bool fill_game(const Expr& expr, std::int64_t start, std::span<std::int64_t> out,
                 std::int64_t* scratch);

  View first_;
  std::size_t axis_ = 0;
  std::vector<std::int64_t> scratch_;
};

}  // namespace bouton::language
