// The arithmetic-periodic patterns of the partition games.
#pragma once

#include <functional>
#include <optional>

#include "core/reader.h"
#include "maths/partition_values.h"

namespace bouton {

// Heap r + q * period, for r from 1 to the period, is worth base(r) + q * saltus. A saltus that is
// not 0 is a power of two above every base value, so a Nim-sum acts on r and q separately.
struct CutPattern {
  std::int64_t period = 1;
  std::int64_t saltus = 0;
  std::function<std::int64_t(std::int64_t r)> base;
  Method method;

  BigInt value(const BigInt& heap) const;
};

// The pattern of a set of cuts that belongs to a solved class.
std::optional<CutPattern> solved_class(const RangeSet& cuts);
// The pattern that a table proves, if it does.
std::optional<CutPattern> proved_pattern(const PartitionValues& table);

// Lists moves from a heap of any size, for a pattern whose saltus is not 0.
class CutLifter {
 public:
  CutLifter(const Ruleset& rules, const CutPattern& pattern, const BigInt& heap,
            const BigInt& target, MoveList& moves, Budget& budget);

  // The quotients of the parts add up to that of the heap at most, and so does their Nim-sum.
  bool out_of_reach() const { return spare_.sign() < 0; }
  // Every cut into two.
  void add_halves();
  // Some cuts into three or more, modelled on options of small heaps.
  Coverage add_lifted(PartitionValues& table);
  // One cut into period + 1 parts, where the period is the least number of cuts and is above 1.
  Coverage add_fewest_cuts();

 private:
  bool lift(std::span<const std::int64_t> residues, std::int64_t periods);

  const Ruleset& rules_;
  const CutPattern& pattern_;
  MoveList& moves_;
  Budget& budget_;
  std::int64_t residue_;     // r of the heap
  BigInt quotient_;          // q of the heap
  std::int64_t low_target_;  // the target modulo the saltus
  BigInt high_target_;       // and divided by it
  BigInt spare_;             // quotient_ - high_target_
};

}  // namespace bouton
