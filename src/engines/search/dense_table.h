// The values of a position and all its followers, by rank. Where a ruleset can rank them this
// takes a byte for each and about a nanosecond for each option, a fiftieth of a hashed search.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/search_hints.h"

namespace bouton {

class DenseTable {
 public:
  // The table is filled here. In misère play it holds outcomes: 0 for P, 1 for N.
  DenseTable(std::unique_ptr<Ranking> ranking, bool misere, Budget& budget);

  static std::uint64_t bytes_for(const Ranking& ranking);
  std::uint32_t size() const { return ranking_->size(); }
  // Empty for a position outside the table.
  std::optional<std::uint32_t> find(View state) const;

 private:
  std::unique_ptr<Ranking> ranking_;
  // One of these is used: bytes, unless a position has so many options that a value might not fit.
  Buffer<std::uint8_t> narrow_;
  Buffer<std::uint32_t> wide_;
};

}  // namespace bouton
