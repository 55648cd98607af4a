#include "tools/guesses/enumerate.h"

#include <algorithm>
#include <numeric>

#include "bouton/error.h"
#include "tools/guesses/fit.h"

namespace bouton {
namespace {

constexpr std::size_t first_value_samples = 32;
constexpr std::size_t first_outcome_samples = 24;  // of each outcome
constexpr std::size_t random_errors_added = 3;
constexpr std::uint64_t max_steps = 600'000'000;

using Indices = std::vector<std::size_t>;

// Moves up to `count` random members of `from` to `to`.
void draw(Indices& from, std::size_t count, std::mt19937_64& random, Indices& to) {
  for (; count > 0 && !from.empty(); --count) {
    std::swap(from[random_below(from.size(), random)], from.back());
    to.push_back(from.back());
    from.pop_back();
  }
}

Indices first_samples(const Examples& examples, std::mt19937_64& random) {
  const bool outcomes = examples.quantity() == Quantity::outcome;
  Indices kinds[2];
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const View point = examples.point(index);
    if (std::max(examples.target(index), *std::max_element(point.begin(), point.end())) >=
        1 << 29) {
      throw LimitError("a formula is fitted to heaps and values below 2^29");
    }
    kinds[outcomes ? examples.target(index) : 0].push_back(index);
  }
  Indices samples;
  for (Indices& kind : kinds) {
    draw(kind, outcomes ? first_outcome_samples : first_value_samples, random, samples);
  }
  return samples;
}

std::optional<language::Expr> fit(const Examples& examples, Indices& samples,
                                  const State& constants, Budget& budget) {
  std::stable_partition(samples.begin(), samples.end(),
                        [&](std::size_t index) { return examples.target(index) == 0; });
  std::vector<View> points;
  std::vector<std::int32_t> targets;
  for (const std::size_t index : samples) {
    points.push_back(examples.point(index));
    targets.push_back(static_cast<std::int32_t>(examples.target(index)));
  }
  TermBank bank(points, constants, budget);
  do {
    auto formula = examples.quantity() == Quantity::outcome ? fit_outcomes(bank, targets, budget)
                                                            : fit_values(bank, targets, budget);
    if (formula) return formula;
  } while (bank.grow());
  return std::nullopt;
}

}  // namespace

std::optional<language::Expr> enumerate_formula(const Examples& examples, const State& constants,
                                                std::mt19937_64& random, Budget& budget) {
  const auto size = [&](std::size_t index) {
    return std::accumulate(examples.point(index).begin(), examples.point(index).end(),
                           std::int64_t{0});
  };
  const std::uint64_t start = budget.steps();
  Indices samples = first_samples(examples, random);
  while (samples.size() <= max_samples && budget.steps() - start < max_steps) {
    auto formula = fit(examples, samples, constants, budget);
    if (!formula) break;
    Indices errors = examples.errors(*formula, budget);
    if (errors.empty()) return formula;
    const auto smallest = std::min_element(errors.begin(), errors.end(),
                                           [&](auto a, auto b) { return size(a) < size(b); });
    samples.push_back(*smallest);
    errors.erase(smallest);
    draw(errors, random_errors_added, random, samples);
  }
  return std::nullopt;
}

}  // namespace bouton
