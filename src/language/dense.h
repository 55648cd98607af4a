// Grundy values in an array indexed by the heaps, filled from below. Where play reaches most
// smaller positions this is many times faster than search, which hashes every option.
#pragma once

#include <cstdint>
#include <optional>

#include "bouton/ruleset.h"

namespace bouton::language {

class DenseTable final : private Sink {
 public:
  explicit DenseTable(Budget& budget) : budget_(budget), values_(budget), seen_at_(1, 0, budget) {}

  // Empty if the box below the position is too large, if play seems to reach little of it, or if
  // some move in it does not lead downwards.
  std::optional<std::uint32_t> value(const Ruleset& rules, State position);
  // The values of the single heaps below `count`, however much of them play reaches.
  std::optional<Buffer<std::int64_t>> sequence(const Ruleset& rules, std::uint64_t count);

 private:
  static constexpr std::uint32_t unknown = UINT32_MAX;

  bool option(std::span<const Piece> pieces, Turn turn) override;
  std::uint32_t known(View position) const;
  bool make_room(View position);
  void fill(const Ruleset& rules, View corner);
  void solve(const Ruleset& rules, View position, std::uint32_t& value);

  Budget& budget_;
  State sides_;
  Buffer<std::uint32_t> values_;   // in row-major order
  Buffer<std::uint64_t> seen_at_;  // for each value, the last `stamp_` with an option worth it
  std::uint64_t stamp_ = 0;
  std::int64_t first_open_ = 0;  // of a single heap: every smaller one is known
  bool sorted_ = false;          // only ascending positions are stored
  bool failed_ = false;
  State scratch_;
};

}  // namespace bouton::language
