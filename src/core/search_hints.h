// What a ruleset may tell the search engine besides its moves. A ruleset opts in by deriving from
// SearchHints as well. Hints change how fast an answer comes, never the answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "bouton/ruleset.h"

namespace bouton {

// Numbers a position and all its followers from 0, so that options precede their position. Search
// then fills a dense table, with no keys and no hashing.
class Ranking {
 public:
  // How far past its options next_options may write, so that it can work in whole vectors.
  static constexpr std::size_t slack = 16;

  virtual ~Ranking() = default;

  virtual std::uint32_t size() const = 0;
  virtual std::size_t most_options() const = 0;
  // Empty for a position that this ranking leaves out.
  virtual std::optional<std::uint32_t> rank(View state) const = 0;
  // Writes the ranks of the options of the next position, starting with rank 0, and counts them.
  virtual std::size_t next_options(std::uint32_t* ranks) = 0;
};

class SearchHints {
 public:
  virtual ~SearchHints() = default;

  // Roughly the steps needed for the Grundy value, so that hopeless optional work is not begun.
  virtual std::uint64_t estimate(View /*state*/) const { return 0; }
  // The steps that making and canonicalizing one option of this position take.
  virtual std::uint64_t steps_per_option(View state) const { return 3 + state.size(); }
  // How hard a canonical position is, in any unit. Lighter options are tried first.
  virtual std::int64_t weight(View state) const {
    std::uint64_t total = 0;  // only an order, so it may wrap
    for (const std::int64_t entry : state) total += static_cast<std::uint64_t>(entry);
    return static_cast<std::int64_t>(total);
  }
  // Whether values are mostly so small that testing for 0, 1, 2... in turn, which prunes, beats
  // evaluating every follower.
  virtual bool small_values() const { return false; }
  // Null if the followers cannot be ranked, or number 2^32 or more.
  virtual std::unique_ptr<Ranking> ranking(View /*state*/) const { return nullptr; }
};

// The product, or the largest count if that overflows.
inline std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

}  // namespace bouton
