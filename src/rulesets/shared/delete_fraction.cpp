// Keep one heap in every K and split each into K parts. Call h K-odd if h mod K(K - 1) is from 1 to
// K - 1: a sum of K such numbers is never one, and every other number from K on is such a sum.
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/delete_games.h"

namespace bouton {
namespace {

bool is_k_odd(const BigInt& heap, const BigInt& k) { return (heap - 1) % (k * (k - 1)) < k - 1; }

// K parts of a heap that is not K-odd, each K-odd and below `power`.
Heaps k_odd_parts(const BigInt& heap, std::size_t parts, const BigInt& power) {
  const BigInt k = parts;
  const BigInt block = k * (k - 1);
  BigInt units = (heap - k) % block;
  BigInt blocks = heap - k - units;
  Heaps result;
  for (std::size_t part = 0; part < parts; ++part) {
    const BigInt my_units = std::min(units, k - 2);
    const BigInt my_blocks = std::min(blocks, power - k);
    result.push_back(1 + my_units + my_blocks);
    units -= my_units;
    blocks -= my_blocks;
  }
  return result;
}

}  // namespace

DeleteGame::Splits DeleteFraction::splits(std::size_t heaps) const {
  const std::size_t parts = parts_ == 0 ? heaps : parts_;
  return {parts, heaps / parts, heaps / parts};
}

std::string DeleteFraction::objection(const Heaps& heaps) const {
  if (parts_ == 0 || heaps.size() % parts_ == 0) return DeleteGame::objection(heaps);
  return fmt::format("the number of heaps must be a multiple of {}, not {}", parts_, heaps.size());
}

BigInt DeleteFraction::deciding_power(const Heaps& heaps, Budget& budget) const {
  const Splits shape = splits(heaps.size());
  const BigInt smallest_kept = ascending(heaps)[heaps.size() - shape.most];
  BigInt power = shape.parts;
  for (; power <= smallest_kept; power *= shape.parts) budget.step(1 + power.bit_length() / 512);
  return power;
}

std::optional<Proved<Outcome>> DeleteFraction::many_heap_outcome(const Heaps& heaps,
                                                                 Budget& budget) const {
  const BigInt power = deciding_power(heaps, budget);
  const BigInt k = splits(heaps.size()).parts;
  const auto harmless = [&](const BigInt& heap) { return heap >= power || is_k_odd(heap, k); };
  return Proved<Outcome>{lost_if(std::all_of(heaps.begin(), heaps.end(), harmless)),
                         {delete_extensions}};
}

// For some power Q, split the small heaps into K-odd parts below Q, and chip ones off big heaps.
void DeleteFraction::add_winning(const Heaps& heaps, DistinctMoves& moves, Budget& budget) const {
  const Splits shape = splits(heaps.size());
  const BigInt k = shape.parts;
  std::optional<BigInt> smallest;
  for (const BigInt& heap : heaps) {
    if (!is_k_odd(heap, k) && (!smallest || heap < *smallest)) smallest = heap;
  }
  // A larger power never has more heaps to keep, so the least with a small heap will do.
  BigInt power = k;
  for (; *smallest > k * (power - 1); power *= k) budget.step(1 + power.bit_length() / 256);

  std::vector<Heaps> parts(heaps.size());
  std::size_t to_keep = shape.most;
  for (std::size_t heap = 0; heap < heaps.size() && to_keep > 0; ++heap) {
    if (is_k_odd(heaps[heap], k) || heaps[heap] > k * (power - 1)) continue;
    parts[heap] = k_odd_parts(heaps[heap], shape.parts, power);
    --to_keep;
  }
  for (std::size_t heap = 0; heap < heaps.size() && to_keep > 0; ++heap) {
    if (!parts[heap].empty() || heaps[heap] < power + k - 1) continue;
    parts[heap].assign(shape.parts - 1, 1);
    parts[heap].push_back(heaps[heap] - k + 1);
    --to_keep;
  }
  moves.add_unordered(joined(parts));
}

void DeleteFraction::explain_many(const Heaps& heaps, Working& working, Budget& budget) const {
  const Splits shape = splits(heaps.size());
  const BigInt k = shape.parts;
  const std::string odd = k == 2 ? "odd" : fmt::format("{}-odd", k);
  auto& say = working.sentences;
  if (k > 2) {
    say.push_back(
        fmt::format("Call a heap {} if its remainder modulo {} is from 1 to {}. Such a heap never "
                    "splits into {} of its kind, and any other heap does.",
                    odd, k * (k - 1), k - 1, k));
  }
  const BigInt power = deciding_power(heaps, budget);
  say.push_back(shape.most == 1
                    ? fmt::format("The position is lost exactly when every heap is {}.", odd)
                    : fmt::format("The least power of {} that exceeds more than {} heaps is {}. "
                                  "The position is lost exactly when every heap below it is {}.",
                                  k, heaps.size() - shape.most, brief(power), odd));
  const auto culprit = std::find_if(heaps.begin(), heaps.end(), [&](const BigInt& heap) {
    return heap < power && !is_k_odd(heap, k);
  });
  say.push_back(culprit == heaps.end() ? "Here they all are."
                                       : fmt::format("The heap of {} is not.", brief(*culprit)));
}

}  // namespace bouton
