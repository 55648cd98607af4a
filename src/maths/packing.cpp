// The integer program is solved by Gomory's fractional cuts over the lexicographic dual simplex
// method, which always ends. Entries are integers over one common denominator, so nothing rounds.
#include "maths/packing.h"

#include <algorithm>

namespace bouton {
namespace {

// Each row stands for (row[0] - sum(row[j] * unknown j)) / denominator, with the unknowns at zero.
// The rows are: the number of plays, the plays of each edge, and the tokens left in each heap.
class Tableau {
 public:
  Tableau(const SetFamily& edges, const Heaps& heaps, Budget& budget)
      : width_(edges.size() + 1), rows_(width_ + heaps.size(), Heaps(width_)), budget_(budget) {
    Heaps ceiling(width_, 1);  // no more plays than tokens
    ceiling[0] = 0;
    for (std::size_t i = 0; i < heaps.size(); ++i) ceiling[0] += rows_[width_ + i][0] = heaps[i];
    for (std::size_t j = 1; j < width_; ++j) {
      rows_[0][j] = rows_[j][j] = -1;
      for (const std::size_t place : edges[j - 1]) rows_[width_ + place][j] = 1;
    }
    // Playing the first edge up to the ceiling makes every column lexicographically positive.
    pivot(ceiling, 1);
  }

  BigInt maximum() {
    while (const std::optional<Heaps> row = violated_row()) pivot(*row, entering_column(*row));
    return rows_[0][0] / denominator_;
  }

 private:
  // The most negative row, or else a cut that removes the first fraction.
  std::optional<Heaps> violated_row() const {
    const Heaps& worst = *std::min_element(
        rows_.begin(), rows_.end(), [](const Heaps& a, const Heaps& b) { return a[0] < b[0]; });
    if (worst[0] < 0) return worst;
    for (const Heaps& row : rows_) {
      if (row[0] % denominator_ == 0) continue;
      Heaps cut;
      for (const BigInt& entry : row) cut.push_back(-(entry % denominator_));
      return cut;
    }
    return std::nullopt;
  }

  // There is one, since playing nothing is always a solution.
  std::size_t entering_column(const Heaps& violated) const {
    const auto cheaper = [&](std::size_t a, std::size_t b) {
      for (const Heaps& row : rows_) {
        const auto order = row[a] * violated[b] <=> row[b] * violated[a];
        if (order != 0) return order > 0;
      }
      return false;
    };
    std::size_t best = 0;
    for (std::size_t j = 1; j < width_; ++j) {
      if (violated[j] < 0 && (best == 0 || cheaper(j, best))) best = j;
    }
    return best;
  }

  void pivot(const Heaps& leaving, std::size_t column) {
    const BigInt denominator = abs(leaving[column]);
    for (Heaps& row : rows_) {
      budget_.step();
      if (row[column].is_zero() && denominator == denominator_) continue;
      budget_.step(2 * width_ + row[0].bit_length() / 64);
      const BigInt factor = leaving[column] > 0 ? -row[column] : row[column];
      for (std::size_t j = 0; j < width_; ++j) {
        row[j] = (row[j] * denominator + factor * leaving[j]) / denominator_;
      }
      row[column] = factor;
    }
    denominator_ = denominator;
  }

  std::size_t width_;
  std::vector<Heaps> rows_;
  BigInt denominator_ = 1;
  Budget& budget_;
};

}  // namespace

Gauge packing_height(SetFamily edges, Budget& budget) {
  return [edges = minimal(std::move(edges)), &budget](const Heaps& heaps) {
    return edges.empty() ? BigInt() : Tableau(edges, heaps, budget).maximum();
  };
}

// Even if the j largest heaps join in every play, the others must supply k - j tokens to each.
BigInt uniform_height(Heaps heaps, std::size_t k) {
  if (heaps.size() < k) return 0;
  if (k > 1) std::sort(heaps.begin(), heaps.end());
  const std::size_t spare = heaps.size() - k;
  BigInt total;
  for (std::size_t i = 0; i <= spare; ++i) total += heaps[i];
  BigInt height = total;
  for (std::size_t share = 2; share <= k; ++share) {
    total += heaps[spare + share - 1];
    height = std::min(height, total / share);
  }
  return height;
}

Gauge uniform_height(std::size_t k, Budget& budget) {
  return [k, &budget](const Heaps& heaps) {
    budget.step(10 * heaps.size());
    return uniform_height(heaps, k);
  };
}

}  // namespace bouton
