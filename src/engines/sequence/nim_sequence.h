// The values of the single heaps of one game, computed on demand and tested for a period on the
// way. Once a period is proved it answers every heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "bouton/evidence.h"
#include "core/checkpoint.h"
#include "engines/sequence/recurrence.h"

namespace bouton {

class NimSequence {
 public:
  // Heaps are numbered in 32 bits.
  static constexpr std::uint64_t most_heaps = sizeof(void*) == 4 ? 1U << 28 : UINT32_MAX - 65535;

  // Null if the values of single heaps do not determine one another in this play. In misère play
  // they are misère Grundy values. `name` is for messages.
  static std::unique_ptr<NimSequence> make(HeapRule rule, Play play, std::string name,
                                           Budget& budget);

  // As given, except that a code of 0s and 3s has become its subtraction set.
  const HeapRule& rule() const { return rule_; }
  SequenceView values() const { return recurrence_->values(); }
  std::size_t size() const;
  // With the least period and preperiod.
  const std::optional<PeriodProof>& proof() const { return proof_; }
  std::size_t proof_size() const { return proof_size_; }  // how many values the proof took
  bool has_period_test() const { return recurrence_->has_period_test(); }
  std::optional<RareHeaps> rare_heaps() const { return recurrence_->rare_heaps(); }

  // Takes up Budget::checkpoint, if there is one: loads it, and saves to it from now on.
  void use_checkpoint();

  // Makes at() valid for this heap and all below. If it is too far for a table, and a fixed search
  // finds no period, throws LimitError.
  void reach(const BigInt& heap);
  // Makes values() hold at least this many heaps.
  void tabulate(std::uint64_t count);
  // Computes until a period is proved, or there are `count` values, or, without a count, until a
  // fixed amount of work is done.
  void seek_period(std::optional<std::uint64_t> count);

  // For a heap within the table, or any heap once there is a proof.
  BigInt at(const BigInt& heap) const;
  std::uint64_t at(std::uint64_t heap) const;

 private:
  NimSequence(HeapRule rule, Play play, std::string name, Budget& budget);

  void start_afresh();
  void compute(std::uint64_t count);
  void fixed_search(std::uint64_t count);
  void reserve(std::uint64_t count);
  void expect_table(std::uint64_t count) const;
  std::string obstacle(std::uint64_t count) const;
  std::uint64_t steps_to(std::uint64_t count) const;
  void advance(std::uint64_t count, std::uint64_t work_limit);
  void add_slice(std::uint64_t count, std::uint64_t goal);
  void test_period(bool thorough);
  void save();

  HeapRule rule_;
  Play play_;
  std::string name_;
  Budget& budget_;
  std::unique_ptr<Recurrence> recurrence_;
  std::size_t reserved_ = 0;
  std::uint64_t work_ = 0;  // the estimated steps so far
  std::optional<PeriodProof> proof_;
  std::size_t proof_size_ = 0;

  std::optional<Checkpoint> checkpoint_;
  std::string checkpoint_path_;
  std::size_t saved_ = 0;
};

}  // namespace bouton
