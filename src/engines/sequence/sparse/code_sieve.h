// Finds witnesses for scattered heaps of a chunk by comparing bytes.
//
// Each frequent value has a one-byte *code*, and the codes of the recent heaps are kept in a row.
// For a rare value w, another row holds the code that each small part needs in its partner for the
// split to have value w. A heap has a witness if the two rows, suitably shifted, agree anywhere.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/sequence/sparse/kernels.h"
#include "engines/sequence/sparse/sliding_rows.h"
#include "engines/sequence/sparse/space.h"

namespace bouton::sparse {

class CodeSieve {
 public:
  static constexpr std::size_t most_codes = 254;
  static constexpr std::size_t lanes_at_once = 4;
  using Lanes = std::array<std::uint16_t, chunk_heaps + lanes_at_once>;

  // `parts` holds the values of heaps 1, 2, 3...
  CodeSieve(const Space& space, std::span<const Value> frequent, std::span<const Value> parts,
            Budget& budget);

  // These are as for the prover.
  void record(const Value* values, std::size_t first, std::size_t end);
  void discard_from(std::size_t heap) { codes_.discard_from(heap); }

  // The lanes of `missing` for which it finds no witness, ascending. They are written to `lanes`.
  std::span<const std::uint16_t> sift(std::size_t chunk, Value value, const ChunkBits& missing,
                                      Lanes& lanes) const;

 private:
  const Code& rule_;
  std::vector<std::uint8_t> code_of_;  // 0 for a value that is not frequent
  SlidingRows<1> codes_;
  std::vector<std::vector<std::uint8_t>> wanted_;  // for each rare value, the largest part first
};

}  // namespace bouton::sparse
