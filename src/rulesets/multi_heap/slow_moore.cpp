// Slow Moore's Nim: take one token from each of up to K heaps. In the solved cases only the
// parities of the sorted heaps matter.
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/slow_game.h"

namespace bouton {
namespace {

constexpr const char* theorem = "Gurvich and Ho (2015)";

// The parities of the P-positions of n sorted heaps; none where they do not decide.
std::vector<std::string> lost_patterns(std::size_t n, std::size_t k) {
  const std::string even(n, 'e');
  if (n <= k) return {even};
  if (n == k + 1) return {even, std::string(n, 'o')};
  if (n == k + 2) return {even, 'e' + std::string(n - 1, 'o')};
  if (n == 5 && k == 2) return {even, "eeooo", "ooeeo", "ooooe"};
  if (n == 6 && k == 3) return {even, "eeoooo", "ooeeoo", "ooooee"};
  return {};
}

// Two or three sorted heaps, at most two to a move. Two heaps act as three with an empty one.
SlowFacts two_at_a_time(const Heaps& sorted) {
  const std::size_t n = sorted.size();
  const BigInt low_gap = n == 3 ? sorted[1] - sorted[0] : sorted[0];
  const BigInt high_gap = sorted[n - 1] - sorted[n - 2];
  const int value = (low_gap.odd() ? 2 : 0) + (high_gap.odd() ? 1 : 0);
  return {theorem, value == 0, value, low_gap.is_zero() ? 1 - value : value, true};
}

HeapSet places_where(const Heaps& heaps, bool odd) {
  HeapSet places = first_places(heaps.size());
  std::erase_if(places, [&](std::size_t place) { return heaps[place].odd() != odd; });
  return places;
}

class SlowMoore final : public SlowGame {
 public:
  explicit SlowMoore(std::size_t k) : SlowGame("slow-moore", 1, k) {}

 private:
  std::size_t reach(const Heaps& heaps) const { return std::min(k(), heaps.size()); }

  SlowFacts facts(const Heaps& sorted) const override {
    if (reach(sorted) == 1) return of_fixed_length(total_of(sorted));
    if (reach(sorted) == 2 && sorted.size() <= 3) return two_at_a_time(sorted);
    const std::vector<std::string> lost = lost_patterns(sorted.size(), k());
    if (!lost.empty()) return {theorem, std::count(lost.begin(), lost.end(), parities(sorted)) > 0};
    const std::size_t odd = places_where(sorted, true).size();
    return odd <= k() ? SlowFacts{"copying the opponent's move", odd == 0} : SlowFacts{};
  }

  // On many heaps a known P-position has every heap even, or at most one: a smallest. The parities
  // wanted determine the move.
  bool for_each_candidate(const Heaps& heaps, const SetVisitor& visit) const override {
    constexpr std::size_t few_heaps = 6;
    if (k() == 1 || heaps.size() <= few_heaps) return SlowGame::for_each_candidate(heaps, visit);
    const auto offer = [&](const HeapSet& set) {
      return set.empty() || set.size() > k() || visit(set);
    };
    if (!offer(places_where(heaps, true)) || heaps.size() > k() + 2) return false;
    const HeapSet even = places_where(heaps, false);
    if (!offer(even)) return false;
    const BigInt nearly_least = *std::min_element(heaps.begin(), heaps.end()) + 1;
    for (std::size_t place = 0; place < heaps.size(); ++place) {
      if (heaps[place] > nearly_least) continue;
      HeapSet set = even;
      if (std::erase(set, place) == 0)
        set.insert(std::lower_bound(set.begin(), set.end(), place), place);
      if (!offer(set)) return false;
    }
    return true;
  }

  void teach(const Heaps& sorted, bool misere, Working& working) const override {
    std::vector<std::string>& say = working.sentences;
    if (reach(sorted) == 1) {
      say.push_back(fmt::format("Every move takes one token, so exactly {} moves are left.",
                                brief(total_of(sorted))));
      return;
    }
    const std::vector<std::string> lost = lost_patterns(sorted.size(), k());
    if (lost.empty()) {
      say.push_back(fmt::format(
          "A position with every heap even is lost, because the opponent can copy each move. Here "
          "the number of odd heaps is {}, and one move can take from {}.",
          places_where(sorted, true).size(), k()));
      return;
    }
    say.push_back(fmt::format("Sorted, the heaps are {}; with e for even and o for odd, {}.",
                              brief_heaps(sorted), parities(sorted)));
    say.push_back(fmt::format("With {} heaps and K = {}, normal play is lost exactly at {}.",
                              sorted.size(), k(), in_words(lost)));
    if (misere) {
      say.emplace_back(
          "Misère play is the same, except that the values 0 and 1 trade places when the two "
          "smallest of three heaps are equal, or only one heap is left.");
    }
  }
};

}  // namespace

Description describe_slow_moore() {
  const std::string usage = "slow-moore:K HEAP...";
  return {
      .name = "slow-moore",
      .title = "Slow Moore's Nim",
      .family = "many heaps",
      .usage = usage,
      .rules = "Take exactly one token from each of at least one and at most K heaps.",
      .source = "V. Gurvich and N. B. Ho, Slow k-Nim, arXiv:1508.05777.",
      .solved = {"For K = 1 the parity of the number of tokens decides.",
                 "The parities of the sorted heaps give the outcome on at most K + 2 heaps, on "
                 "five heaps for K = 2, and on six for K = 3.",
                 "For K = 2 on up to three heaps they give the value too, and misère play is tame.",
                 "A position with every heap even is P, so one with at most K odd heaps is N."},
      .open = {"The other cases. For K = 2 on six heaps, and K = 4 on seven, parities no longer "
               "decide the outcome.",
               "The misère rule for K > 2 on K or K + 1 heaps has only been observed."},
      .examples = {"slow-moore:2 3 4 8", "slow-moore:3 10^18 10^17+1 5 7 9 11"},
      .samples = {"slow-moore:{1..3} {0..9} {0..9}", "slow-moore:{1..3} {0..8} {0..8} {0..8}",
                  "slow-moore:{2..5} {0..4} {1..4} {1..4} {1..4} {0..4}",
                  "slow-moore:{2..4} {1..3} {1..3} {1..3} {1..3} {1..3} {1..3}",
                  "slow-moore:{4..7} {1..2} {1..2} {1..2} {1..2} {1..2} {1..3} {1..3}"},
      .make = make_with_width<SlowMoore>(usage),
  };
}

}  // namespace bouton
