// Exact Slow Nim: take one token from each of exactly K heaps.
#include <algorithm>

#include "core/text.h"
#include "maths/packing.h"
#include "rulesets/shared/slow_game.h"

namespace bouton {
namespace {

int parity(const BigInt& number) { return number.odd() ? 1 : 0; }

// The two functions below are for K = 2 and a <= b <= c.
int value_of_three(const BigInt& a, const BigInt& b, const BigInt& c) {
  const BigInt overlap = std::max(a + b - c, BigInt());
  return overlap.odd() ? parity(b - a + (overlap + 1) / 2) : 2 * parity(a) + parity(b - a);
}

int misere_value_of_three(const BigInt& a, const BigInt& b, const BigInt& c) {
  if (a >= 2) return value_of_three(a - 2, b - 2, c - 2);
  return (a.is_zero() || b == c ? 1 : 3) - parity(b);
}

// Four sorted heaps play as the largest three, less the smallest.
Heaps as_three(const Heaps& sorted) {
  if (sorted.size() == 3) return sorted;
  return {sorted[1] - sorted[0], sorted[2] - sorted[0], sorted[3] - sorted[0]};
}

// For K + 1 heaps, after each is cut down to the number of moves that can still be made.
struct Census {
  Census(const Heaps& sorted, std::size_t width) : k(width), height(uniform_height(sorted, k)) {
    BigInt total;
    for (const BigInt& heap : sorted) {
      total += std::min(heap, height);
      odd += std::min(heap, height).odd() ? 1 : 0;
    }
    residue = static_cast<std::size_t>((total % (2 * k)).small());
  }
  bool lost(std::size_t s, std::size_t o) const {
    return s == k - 1 || (o <= s && o + s <= 2 * k - 2);
  }
  bool lost() const { return lost(residue, odd); }

  // The outcome at each (s, o), which must have the same parity, with this position bracketed.
  Grid grid() const {
    Grid cells{"Outcomes by s and o", {"o \\ s"}};
    for (std::size_t s = 0; s < 2 * k; ++s) cells.header.push_back(std::to_string(s));
    for (std::size_t o = 0; o <= k + 1; ++o) {
      cells.rows.push_back({std::to_string(o)});
      for (std::size_t s = 0; s < 2 * k; ++s) {
        const std::string cell = (s + o) % 2 == 1 ? "" : lost(s, o) ? "P" : "N";
        cells.rows.back().push_back(s == residue && o == odd ? "[" + cell + "]" : cell);
      }
    }
    return cells;
  }

  std::size_t k;
  BigInt height;
  std::size_t residue = 0;  // of the tokens, modulo 2K
  std::size_t odd = 0;      // how many heaps are
};

class SlowExact final : public SlowGame {
 public:
  explicit SlowExact(std::size_t k) : SlowGame("slow-exact", k, k) {}

 private:
  // The number of moves left, if play cannot change it.
  std::optional<BigInt> fixed_length(const Heaps& sorted) const {
    if (k() == 1) return total_of(sorted);
    return k() == sorted.size() ? std::optional(sorted[0]) : std::nullopt;
  }
  bool in_pairs(const Heaps& sorted) const { return k() == 2 && sorted.size() <= 4; }

  SlowFacts facts(const Heaps& sorted) const override {
    if (const std::optional<BigInt> length = fixed_length(sorted)) return of_fixed_length(*length);
    if (in_pairs(sorted)) {
      const Heaps three = as_three(sorted);
      const int value = value_of_three(three[0], three[1], three[2]);
      return {
          sorted.size() == 3 ? "Gurvich and Ho (2015)" : "Gurvich, Heubach, Ho and Chikin (2020)",
          value == 0, value, misere_value_of_three(three[0], three[1], three[2])};
    }
    if (sorted.size() == k() + 1) return {"Dufour and Heubach (2024)", Census(sorted, k()).lost()};
    return {};
  }

  void teach(const Heaps& sorted, bool misere, Working& working) const override {
    std::vector<std::string>& say = working.sentences;
    if (const std::optional<BigInt> length = fixed_length(sorted)) {
      say.push_back(fmt::format("Whatever is played, exactly {} moves are left.", brief(*length)));
    } else if (in_pairs(sorted)) {
      teach_pairs(sorted, misere, say);
    } else {
      const Census census(sorted, k());
      say.push_back(fmt::format(
          "At most {} moves can be made, so cut every heap down to that. The tokens then number "
          "s = {} modulo {}, and o = {} of the heaps are odd.",
          brief(census.height), census.residue, 2 * k(), census.odd));
      say.push_back(fmt::format(
          "A position is lost exactly when s = {}, or o is at most both s and {} - s. Otherwise "
          "sparing the smallest even heap wins, or a largest heap if all are odd.",
          k() - 1, 2 * k() - 2));
      constexpr std::size_t widest_grid = 8;
      if (k() <= widest_grid) working.grids.push_back(census.grid());
    }
  }

  void teach_pairs(const Heaps& sorted, bool misere, std::vector<std::string>& say) const {
    say.push_back(fmt::format(
        "{} the heaps are a, b, c = {}.",
        sorted.size() == 3 ? "Sorted," : "Sorted, and with the smallest taken from all four,",
        brief_heaps(as_three(sorted))));
    say.emplace_back(
        "Let t = max(0, a + b - c). The Grundy value is 2(a mod 2) + (b - a) mod 2 for even t, and "
        "(b - a + (t + 1)/2) mod 2 for odd t.");
    if (!misere) return;
    say.emplace_back(
        "Misère play is lost where a - 2, b - 2, c - 2 has value 0; or, with b odd, where a = 0, "
        "or a = 1 and b = c.");
  }
};

}  // namespace

Description describe_slow_exact() {
  const std::string usage = "slow-exact:K HEAP...";
  return {
      .name = "slow-exact",
      .title = "Exact Slow Nim",
      .family = "many heaps",
      .usage = usage,
      .rules =
          "Take exactly one token from each of exactly K heaps. The game is over once fewer "
          "than K heaps have tokens.",
      .source =
          "V. Gurvich and N. B. Ho, Slow k-Nim, arXiv:1508.05777; V. Gurvich, S. Heubach, "
          "N. B. Ho and N. Chikin, Integers 20 (2020); M. Dufour and S. Heubach, "
          "arXiv:2404.06608; V. Gurvich, D. Martynov, V. Maximchuk and M. Vyalyi, "
          "arXiv:2304.06498.",
      .solved = {"For K = 1, and on K heaps, the length of the game is fixed.",
                 "The normal and misère values for K = 2 on three or four heaps.",
                 "The normal outcome on K + 1 heaps, from the number of tokens modulo 2K and the "
                 "number of odd heaps, once each heap is cut down to the longest play."},
      .open = {"The other cases, and values and misère play on K + 1 heaps for K >= 3."},
      .notes = {"The formulas for K = 2 are a compact restatement of the published ones.",
                "The P-positions for K = 2 on five and six heaps are published, but the formulas "
                "could not be read, so those games are answered by table."},
      .examples = {"slow-exact:2 3 5 5", "slow-exact:4 10^18 10^18 10^18+7 10^17 12345"},
      .samples = {"slow-exact:{1..4} {0..9} {0..9} {0..9}",
                  "slow-exact:{2..4} {0..7} {1..7} {1..7} {1..7}",
                  "slow-exact:{2..5} {0..4} {1..4} {1..5} {1..5} {1..5}"},
      .make = make_with_width<SlowExact>(usage),
  };
}

}  // namespace bouton
