// Grundy values of the partition games, in which a move cuts one heap into several.
//
// Partitions are far too many to list, so each heap keeps instead, for each number of parts, the
// set of values that its partitions have. A smallest part a and a set of heap n - a give the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "bouton/budget.h"
#include "maths/periods.h"

namespace bouton {

class PartitionValues {
 public:
  using Visitor = std::function<bool(std::span<const std::int64_t> parts)>;

  // `part_counts` are the numbers of parts that a move may make, ascending and each at least 2.
  PartitionValues(std::vector<std::size_t> part_counts, Budget& budget);

  // The largest heap whose value is known.
  std::size_t reach() const { return values_.size() - 1; }
  void extend(std::size_t heap);
  // By heap, from the empty one.
  const Buffer<std::int64_t>& values() const { return values_; }

  // Visits the options of a known heap that have a value and at least `fewest` parts, in ascending
  // order within each. Returns false if `visit` did.
  bool for_each_option(std::size_t heap, std::uint64_t value, std::size_t fewest,
                       const Visitor& visit) const;

  // A period from heap 1 whose saltus is a power of two above its values, if the table proves one.
  // Four repetitions do (a variant of the test of Dailly, Duchêne, Larsson and Paris).
  std::optional<Repetition> arithmetic_period() const;

 private:
  using Words = std::span<std::uint64_t>;

  // The sets of one heap, for 2 parts and up, each of `width` words. The largest number of parts
  // has none: no other set is made from it, and only its least missing value matters.
  struct Sets {
    std::size_t width;
    Buffer<std::uint64_t> words;
  };

  std::uint64_t value(std::size_t heap) const { return static_cast<std::uint64_t>(values_[heap]); }
  bool reaches(std::size_t heap, std::size_t parts, std::uint64_t target) const;
  void add_partitions(Words set, std::size_t heap, std::size_t parts, std::size_t smallest) const;
  void add_heap();
  std::uint64_t least_missing(Words options, std::size_t heap) const;
  bool for_each_partition(std::size_t heap, std::size_t count, std::uint64_t target,
                          const Visitor& visit) const;

  std::vector<std::size_t> part_counts_;
  Budget& budget_;
  Buffer<std::int64_t> values_;
  Buffer<Sets> sets_;
  std::size_t width_ = 1;  // a power of two, with a bit for every value so far
};

}  // namespace bouton
