// The solved positions that a formula is fitted to.
#pragma once

#include <random>
#include <vector>

#include "language/expression.h"
#include "tools/guesses/scan.h"

namespace bouton {

constexpr std::uint64_t max_examples = 1 << 22;

class Examples {
 public:
  Examples(const Domain& domain, Quantity quantity, Planner& planner);

  Quantity quantity() const { return quantity_; }
  std::size_t axes() const { return axes_; }
  std::size_t size() const { return targets_.size(); }
  View point(std::size_t index) const { return View(points_).subspan(index * axes_, axes_); }
  // The Grundy value, or 0 = P and 1 = N.
  std::int64_t target(std::size_t index) const { return targets_[index]; }
  const Buffer<std::int64_t>& targets() const { return targets_; }

  // Where a formula is wrong or has no value. For outcomes it says which positions are P.
  std::vector<std::size_t> errors(const language::Expr& formula, Budget& budget) const;

 private:
  Quantity quantity_;
  std::size_t axes_;
  Buffer<std::int64_t> points_;
  Buffer<std::int64_t> targets_;
};

// The standard distributions differ between libraries, and a seed must mean the same everywhere.
inline std::size_t random_below(std::size_t bound, std::mt19937_64& random) {
  return static_cast<std::size_t>(random() % bound);
}

}  // namespace bouton
