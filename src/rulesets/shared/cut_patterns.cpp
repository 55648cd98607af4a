#include "rulesets/shared/cut_patterns.h"

#include <algorithm>

#include "core/text.h"
#include "maths/nim_pairs.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

// The proof of the periodicity test finds a model for every move within this many periods.
constexpr std::int64_t model_periods = 4;
// A larger model needs a table that is worth its cost only to find a first move.
constexpr std::size_t cheap_model = 2'500;

// 1 and even numbers from 2c >= 4 on: six blocks of 2c heaps, each alternating two values.
std::int64_t even_class_base(std::int64_t block_size, std::int64_t r) {
  constexpr std::int64_t pairs[6][2] = {{0, 1}, {2, 3}, {5, 4}, {3, 2}, {4, 5}, {6, 7}};
  return r - 1 == 2 * block_size ? 1 : pairs[(r - 1) / block_size][(r - 1) % 2];
}

}  // namespace

BigInt CutPattern::value(const BigInt& heap) const {
  if (heap.is_zero()) return 0;
  return base(((heap - 1) % period).small() + 1) + (heap - 1) / period * saltus;
}

std::optional<CutPattern> solved_class(const RangeSet& cuts) {
  const Method paper{"Dailly, Duchêne, Larsson and Paris (2020)"};
  const auto zero = [](std::int64_t /*r*/) { return 0; };
  const auto alternating = [](std::int64_t r) { return (r - 1) % 2; };
  const auto others_have_parity = [&](std::uint64_t parity) {
    return cuts[0].second == 1 && std::all_of(cuts.begin() + 1, cuts.end(), [&](const auto& range) {
             return range.first == range.second && range.first % 2 == parity;
           });
  };
  const auto largest = static_cast<std::int64_t>(cuts.back().second);
  if (cuts[0].first > 1)
    return CutPattern{static_cast<std::int64_t>(cuts[0].first), 1, zero, paper};
  if (cuts[0].second >= 3) return CutPattern{1, 1, zero, paper};
  if (others_have_parity(1)) return CutPattern{2, 0, alternating, paper};
  const std::uint64_t last = cuts.back().second;
  if (last % 2 == 0 &&
      (cuts == RangeSet{{1, 1}, {3, 3}, {last, last}} || cuts == RangeSet{{1, 1}, {3, 4}})) {
    return CutPattern{largest, 2, alternating, paper};
  }
  if (!others_have_parity(0)) return std::nullopt;
  const auto block = static_cast<std::int64_t>(cuts[1].first);
  return CutPattern{6 * block,
                    8,
                    [block](std::int64_t r) { return even_class_base(block, r); },
                    {"Ellis and Thanatipanonda (2022)"}};
}

std::optional<CutPattern> proved_pattern(const PartitionValues& table) {
  const std::optional<Repetition> found = table.arithmetic_period();
  if (!found) return std::nullopt;
  const auto period = static_cast<std::int64_t>(found->period);
  const State values(table.values().begin(), table.values().begin() + period + 1);
  return CutPattern{period,
                    found->saltus,
                    [values](std::int64_t r) { return values[static_cast<std::size_t>(r)]; },
                    {fmt::format("period {} with saltus {} from heap 1", period, found->saltus),
                     MethodKind::period}};
}

CutLifter::CutLifter(const Ruleset& rules, const CutPattern& pattern, const BigInt& heap,
                     const BigInt& target, MoveList& moves, Budget& budget)
    : rules_(rules),
      pattern_(pattern),
      moves_(moves),
      budget_(budget),
      residue_(((heap - 1) % pattern.period).small() + 1),
      quotient_((heap - 1) / pattern.period),
      low_target_((target % pattern.saltus).small()),
      high_target_(target / pattern.saltus),
      spare_(quotient_ - high_target_) {}

void CutLifter::add_halves() {
  const std::int64_t period = pattern_.period;
  for (std::int64_t r = 1; r <= period && !moves_.cut_short(); ++r) {
    budget_.step(2);
    const bool borrows = r >= residue_;
    const std::int64_t s = residue_ - r + (borrows ? period : 0);
    if ((pattern_.base(r) ^ pattern_.base(s)) != low_target_) continue;
    budget_.step(quotient_.bit_length() / 64);
    for_each_nim_pair(quotient_ - (borrows ? 1 : 0), high_target_,
                      [&](const BigInt& u, const BigInt& v) {
                        budget_.step(10 + quotient_.bit_length() / 64);
                        return (u == v && r < s) ||
                               moves_.add(break_into(rules_, {r + u * period, s + v * period}));
                      });
  }
}

// The residues add up to the heap's own plus `periods` periods. One part takes the target's
// quotient, and two share the rest equally, which cancels in the Nim-sum.
bool CutLifter::lift(std::span<const std::int64_t> residues, std::int64_t periods) {
  budget_.step(10 * residues.size() + quotient_.bit_length() / 64);
  Heaps parts = to_heaps(residues);
  const BigInt share = (spare_ - periods) / 2 * pattern_.period;
  const std::size_t last = parts.size() - 1;
  parts[last] += high_target_ * pattern_.period;
  parts[last - 1] += share;
  parts[last - 2] += share;
  return moves_.add(break_into(rules_, std::move(parts)));
}

Coverage CutLifter::add_lifted(PartitionValues& table) {
  bool found = false;
  std::int64_t periods = spare_.odd() ? 1 : 0;
  for (; periods <= model_periods && periods <= spare_ && !moves_.cut_short(); periods += 2) {
    const auto model = static_cast<std::size_t>(residue_ + periods * pattern_.period);
    if (model > cheap_model && !moves_.options().empty()) break;
    table.extend(model);
    table.for_each_option(model, static_cast<std::uint64_t>(low_target_), 3, [&](View parts) {
      // A part above the period means that a smaller model, tried already, had the same residues.
      if (parts.back() > pattern_.period) return false;
      found = true;
      return lift(parts, periods);
    });
  }
  return found || periods <= spare_ ? Coverage::some : Coverage::all;
}

Coverage CutLifter::add_fewest_cuts() {
  if (spare_.is_zero()) return Coverage::all;
  const std::int64_t period = pattern_.period;
  const std::int64_t periods = spare_.odd() ? 1 : 2;
  State residues(static_cast<std::size_t>(period) + 1, 1);
  std::int64_t unplaced = residue_ + (periods - 1) * period - 1;
  for (std::size_t i = 0; unplaced > 0; ++i) {
    const std::int64_t added = std::min(unplaced, period - 1);
    residues[i] += added;
    unplaced -= added;
  }
  lift(residues, periods);
  return Coverage::some;
}

}  // namespace bouton
