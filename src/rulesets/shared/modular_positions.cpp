#include "rulesets/shared/modular_positions.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "maths/nimbers.h"

namespace bouton {
namespace {

// Listing balanced positions recurses once for each bit of each heap.
constexpr std::uint64_t max_listed_bits = 1024;
constexpr std::size_t max_listed_heaps = 64;
constexpr std::uint64_t max_listing_nodes = 200'000;

// Chooses an even number of ones in each binary column, from the top down.
class BalancedListing {
 public:
  BalancedListing(const Heaps& caps, DistinctMoves& moves)
      : caps_(caps), chosen_(caps.size()), moves_(moves) {}

  // False if it gave up.
  bool run(const BigInt& total) {
    const std::uint64_t bits = total.bit_length();
    if (caps_.size() > max_listed_heaps || bits * caps_.size() > max_listed_bits) return false;
    std::uint64_t tight = 0;
    for (std::size_t heap = 0; heap < caps_.size(); ++heap) {
      if (caps_[heap].bit_length() <= bits) tight |= std::uint64_t{1} << heap;
    }
    fill_columns(bits, tight, total);
    return nodes_ <= max_listing_nodes;
  }

 private:
  // `tight` marks the heaps that so far equal their caps. Both return whether a position was found.
  bool fill_columns(std::uint64_t columns, std::uint64_t tight, const BigInt& rest) {
    if (rest > ((BigInt(1) << columns) - 1) * caps_.size()) return false;
    if (columns == 0) {
      full_ = !moves_.add(chosen_);
      return true;
    }
    const auto state = std::make_tuple(columns, tight, rest);
    if (barren_.contains(state)) return false;
    const bool found = fill_cell(columns - 1, 0, false, tight, rest);
    if (!found) barren_.insert(state);
    return found;
  }

  bool fill_cell(std::uint64_t column, std::size_t heap, bool odd, std::uint64_t tight,
                 const BigInt& rest) {
    if (full_ || ++nodes_ > max_listing_nodes) return false;
    if (heap == caps_.size()) return !odd && fill_columns(column, tight, rest);
    const std::uint64_t mask = std::uint64_t{1} << heap;
    const BigInt weight = BigInt(1) << column;
    const bool cap_has_one = caps_[heap].bit(column);
    bool found = false;
    if (weight <= rest && (cap_has_one || (tight & mask) == 0)) {
      chosen_[heap] += weight;
      found = fill_cell(column, heap + 1, !odd, tight, rest - weight);
      chosen_[heap] -= weight;
    }
    return fill_cell(column, heap + 1, odd, cap_has_one ? tight & ~mask : tight, rest) || found;
  }

  const Heaps& caps_;
  Heaps chosen_;
  DistinctMoves& moves_;
  std::set<std::tuple<std::uint64_t, std::uint64_t, BigInt>> barren_;
  std::uint64_t nodes_ = 0;
  bool full_ = false;
};

State without(State heaps, std::size_t index) {
  heaps.erase(heaps.begin() + static_cast<std::ptrdiff_t>(index));
  return heaps;
}

}  // namespace

// Unrolling the paper's recursion on M / 2 gives levels d = 0 to v2(M). Level d starts at heap
// d M / 2, and pairs the heaps within each block of 2^d from the outside in.
std::optional<BigInt> modular_partner(const BigInt& modulus, const BigInt& heap) {
  const std::int64_t level = std::min(2 * heap / modulus, BigInt(modulus.trailing_zeros())).small();
  const BigInt start = modulus * level / 2;
  if (heap - start >= modulus) return std::nullopt;
  return start + ((heap - start) ^ ((BigInt(1) << static_cast<std::uint64_t>(level)) - 1));
}

LosingPairs modular_pairs(const BigInt& modulus, const BigInt& total) {
  const BigInt residue = total % modulus;
  const std::uint64_t level = std::min(modulus.trailing_zeros(), (residue + 1).trailing_zeros());
  const BigInt rest = residue >> level;
  const BigInt block = (rest.odd() ? rest + (modulus >> level) : rest) / 2;
  const BigInt first = modulus * level / 2 + (block << level);
  return {first, first + (BigInt(1) << level) - 1};
}

// Bouton's move, then equal cuts from pairs of heaps that share their lowest bit.
Heaps balanced_position(Heaps heaps, const BigInt& total, Budget& budget) {
  const BigInt sum = nim_sum(heaps);
  const auto mover = std::find_if(heaps.begin(), heaps.end(),
                                  [&](const BigInt& heap) { return (heap ^ sum) < heap; });
  if (mover != heaps.end()) *mover ^= sum;
  BigInt excess = (total_of(heaps) - total) / 2;
  for (std::uint64_t bit = 0; excess > 0; ++bit) {
    budget.step(heaps.size() * (1 + excess.bit_length() / 256));
    BigInt* waiting = nullptr;
    for (BigInt& heap : heaps) {
      if (!heap.bit(bit) || excess == 0) continue;
      if (waiting == nullptr) {
        waiting = &heap;
        continue;
      }
      const BigInt cut = std::min(BigInt(1) << bit, excess);
      heap -= cut;
      *waiting -= cut;
      excess -= cut;
      waiting = nullptr;
    }
  }
  return heaps;
}

Coverage add_balanced_positions(const Heaps& heaps, const BigInt& total, DistinctMoves& moves) {
  return BalancedListing(heaps, moves).run(total) ? Coverage::all : Coverage::some;
}

ModularList::ModularList(std::int64_t modulus, State caps, bool misere, Budget& budget)
    : modulus_(modulus), misere_(misere), budget_(budget), by_residue_(budget) {
  const std::int64_t total = std::accumulate(caps.begin(), caps.end(), std::int64_t{0});
  by_residue_.resize(static_cast<std::size_t>(std::min(modulus, total + 1)));
  // Ascending positions in lexicographic order, which puts each after all its options.
  State heaps(caps.size());
  while (true) {
    fill_last_heap(heaps, caps.back());
    std::size_t place = heaps.size() - 1;
    while (place > 0 && heaps[place - 1] == caps[place - 1]) --place;
    if (place == 0) break;
    std::fill(heaps.begin() + static_cast<std::ptrdiff_t>(place) - 1, heaps.end(),
              heaps[place - 1] + 1);
  }
}

// Raises the last heap until the position is P, or can never be.
void ModularList::fill_last_heap(State& heaps, std::int64_t cap) {
  budget_.step(heaps.size() + 8);
  if (lines_.contains(without(heaps, heaps.size() - 1))) return;
  std::int64_t residue = std::accumulate(heaps.begin(), heaps.end(), std::int64_t{0}) % modulus_;
  // A modular move stays open as the heap grows by M, so M in a row settle all the rest.
  for (std::int64_t run = 0; heaps.back() <= cap && run < modulus_; ++heaps.back()) {
    if (has_modular_move(heaps, residue)) {
      ++run;
    } else if (has_nim_move(heaps) || (misere_ && heaps.back() == 0)) {
      run = 0;
    } else {
      return record(heaps, residue);
    }
    if (++residue == modulus_) residue = 0;
  }
}

bool ModularList::has_modular_move(const State& heaps, std::int64_t residue) const {
  const auto& candidates = by_residue_[static_cast<std::size_t>(residue)];
  budget_.step(1 + candidates.size() / 4);
  return std::any_of(candidates.begin(), candidates.end(), [&](const State* lost) {
    return std::equal(lost->rbegin(), lost->rend(), heaps.rbegin(), std::less_equal<>());
  });
}

bool ModularList::has_nim_move(const State& heaps) const {
  for (std::size_t heap = 0; heap + 1 < heaps.size(); ++heap) {
    budget_.step(heaps.size() + 8);
    if (lines_.contains(without(heaps, heap))) return true;
  }
  return false;
}

void ModularList::record(const State& heaps, std::int64_t residue) {
  constexpr std::uint64_t node_bytes = 80;
  const std::uint64_t bytes_each = (heaps.size() + 1) * (node_bytes + 8 * heaps.size());
  budget_.expect_bytes((positions_.size() + 1) * bytes_each, "the list of P-positions");
  by_residue_[static_cast<std::size_t>(residue)].push_back(&*positions_.insert(heaps).first);
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) lines_.insert(without(heaps, heap));
  largest_heap_ = std::max(largest_heap_, heaps.back());
}

}  // namespace bouton
