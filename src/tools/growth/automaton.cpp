#include "tools/growth/automaton.h"

#include <algorithm>
#include <bit>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::growth {
namespace {

constexpr std::int64_t outer_margin = 8;

// How many arms touch each point: 0, 1 or "more". Growth runs along rows, columns and diagonals
// alike, so a cache line holds a square tile of 8 by 8 points rather than part of a row.
class Touches {
 public:
  Touches(std::int64_t stages, Budget& budget)
      : reach_(static_cast<std::size_t>(stages + outer_margin / 2)),
        tiles_(reach_ / 4 + 1),
        counts_(tiles_ * tiles_ * 64, 0, budget) {}

  std::uint8_t& operator[](Site site) {
    const std::size_t x = reach_ + site.x;
    const std::size_t y = reach_ + site.y;
    return counts_[(y / 8 * tiles_ + x / 8) * 64 + y % 8 * 8 + x % 8];
  }

 private:
  std::size_t reach_;
  std::size_t tiles_;
  Buffer<std::uint8_t> counts_;
};

Direction first_of(unsigned arms) { return static_cast<Direction>(std::countr_zero(arms)); }

Site step(Site from, Direction to) {
  return {from.x + unit_steps[to].x, from.y + unit_steps[to].y};
}

struct Tip {
  Site at;
  Direction direction;
};

void find_new_tips(std::span<const Placed> pieces, Touches& touches, std::vector<Tip>& tips) {
  tips.clear();
  for (const Placed& piece : pieces) {
    for (unsigned left = piece.arms; left != 0; left &= left - 1) {
      const Direction direction = first_of(left);
      const Site tip = step(piece.at, direction);
      std::uint8_t& count = touches[tip];
      if (count == 0) tips.push_back({tip, direction});
      count = count == 0 ? 1 : 2;
    }
  }
}

}  // namespace

std::vector<Site> tips_of(const Placed& piece) {
  std::vector<Site> tips;
  for (unsigned left = piece.arms; left != 0; left &= left - 1)
    tips.push_back(step(piece.at, first_of(left)));
  return tips;
}

std::int64_t expect_simulable(const BigInt& stage, const Budget& budget) {
  const BigInt fitting = std::max(BigInt(0), isqrt(budget.bytes_free()) / 2 - outer_margin);
  if (stage <= std::min(fitting, BigInt(max_simulated_stage))) return stage.small();
  if (fitting >= max_simulated_stage) {
    throw LimitError(fmt::format("stage {} is too far to simulate; the largest is {}", brief(stage),
                                 max_simulated_stage));
  }
  throw LimitError(fmt::format(
      "stage {} would not fit the memory limit of {}; raise it with --memory-limit. The largest "
      "that fits is {}",
      brief(stage), bytes_in_words(budget.limits().bytes), fitting));
}

void simulate(const Automaton& automaton, std::int64_t stages, Budget& budget,
              const StageVisitor& visit) {
  Touches touches(expect_simulable(stages, budget), budget);
  std::vector<Placed> pieces{{{}, automaton.seed}};
  std::vector<Tip> tips;
  touches[{}] = 2;
  for (std::int64_t stage = automaton.seed_counts ? 1 : 0; stage <= stages; ++stage) {
    if (stage > 0) visit(stage, pieces);
    budget.step(1 + 2 * pieces.size());
    budget.progress("growing", stage, stages);
    // Every arm is laid before any tip is judged, because two tips that meet kill each other.
    find_new_tips(pieces, touches, tips);
    pieces.clear();
    for (const Tip& tip : tips) {
      if (touches[tip.at] != 1) continue;
      if (const Arms grown = automaton.sprout(tip.at, tip.direction))
        pieces.push_back({tip.at, grown});
    }
  }
}

}  // namespace bouton::growth
