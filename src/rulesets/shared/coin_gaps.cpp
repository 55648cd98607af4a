#include "rulesets/shared/coin_gaps.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "maths/nimbers.h"

namespace bouton {

void CoinGaps::add_strip(std::span<const std::size_t> coins, const BigInt& floor) {
  std::size_t next = coins.size() % 2;
  if (next == 1) {
    pairs_.push_back({std::nullopt, coins[0], 0});
    sizes_.push_back(squares_[coins[0]] - floor);
  }
  for (; next < coins.size(); next += 2) {
    const BigInt& inner = squares_[coins[next]];
    const BigInt lowest = next == 0 ? floor : squares_[coins[next - 1]] + 1;
    pairs_.push_back({coins[next], coins[next + 1], inner - lowest});
    sizes_.push_back(squares_[coins[next + 1]] - inner - 1);
  }
}

void CoinGaps::moves_to(const BigInt& target, const Slide& slide) const {
  const BigInt change = nim_sum(sizes_) ^ target;
  if (change == 0) return;
  for (std::size_t gap = 0; gap < pairs_.size(); ++gap) {
    const Pair& pair = pairs_[gap];
    const BigInt growth = (sizes_[gap] ^ change) - sizes_[gap];
    if (growth > pair.room) continue;
    const std::size_t coin = growth < 0 ? pair.outer : *pair.inner;
    if (!slide(coin, squares_[coin] - abs(growth))) return;
  }
}

Grid CoinGaps::table() const {
  std::vector<std::string> labels;
  for (const Pair& pair : pairs_) {
    const std::string outer = brief(squares_[pair.outer]);
    labels.push_back(pair.inner ? fmt::format("gap {} to {}", brief(squares_[*pair.inner]), outer)
                                : "gap below " + outer);
  }
  return binary_table(labels, sizes_);
}

std::vector<std::size_t> from_the_inside(const Heaps& squares, std::size_t first,
                                         std::size_t count) {
  std::vector<std::size_t> coins(count);
  std::iota(coins.begin(), coins.end(), first);
  std::sort(coins.begin(), coins.end(),
            [&](std::size_t a, std::size_t b) { return squares[a] < squares[b]; });
  return coins;
}

std::string shared_square(Heaps squares) {
  std::sort(squares.begin(), squares.end());
  const auto repeated = std::adjacent_find(squares.begin(), squares.end());
  return repeated == squares.end() ? "" : "two coins stand on square " + brief(*repeated);
}

bool slide_coins(State& state, std::size_t first, std::size_t last, std::int64_t floor,
                 Sink& sink) {
  State sorted(state.begin() + static_cast<std::ptrdiff_t>(first),
               state.begin() + static_cast<std::ptrdiff_t>(last));
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t coin = first; coin < last; ++coin) {
    const std::int64_t square = state[coin];
    const auto place = std::lower_bound(sorted.begin(), sorted.end(), square);
    for (state[coin] = place == sorted.begin() ? floor : place[-1] + 1; state[coin] < square;
         ++state[coin]) {
      if (!sink.leave(state)) return false;
    }
    state[coin] = square;
  }
  return true;
}

std::string describe_slide(const Heaps& from, const Heaps& to) {
  const auto [before, after] = std::mismatch(from.begin(), from.end(), to.begin());
  return fmt::format("slide the coin on {} to {}", *before, *after);
}

}  // namespace bouton
