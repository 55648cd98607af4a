// Step 2 of the sparse-space method for 2,048 guessed heaps at once.
//
// For each rare value w, three sieves of rising cost find the heaps that have a witness:
//  1. Each frequent value v has a bitmap of the recent heaps that hold it. Shifted by a small part
//     of value w ^ v, that bitmap serves every heap at once. That is a *probe*.
//  2. Probes tend to fail together, so after a few hundred the heaps left go to code_sieve.h.
//  3. The last few heaps have their splits scanned, to the very end if need be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engines/sequence/sparse/code_sieve.h"
#include "engines/sequence/sparse/kernels.h"
#include "engines/sequence/sparse/sliding_rows.h"
#include "engines/sequence/sparse/space.h"
#include "engines/sequence/sparse/witness.h"

namespace bouton::sparse {

class Prover {
 public:
  struct Verdict {
    std::optional<std::size_t> rare_heap;  // the first heap whose guess is wrong
    std::size_t depth = 0;                 // as for a witness search
    Value largest = 0;                     // of the guesses before that heap
  };

  // A bound on the small parts in the first two sieves, once there are this many heaps.
  static std::size_t depth(std::size_t heaps);

  // Valid for as long as the space keeps its mask.
  Prover(const Space& space, const WitnessSearch& witnesses, std::span<const Value> values,
         Budget& budget);

  // Takes in a batch of guesses: the heaps from `first` to before `end`.
  void record(const Value* values, std::size_t first, std::size_t end);
  void discard_from(std::size_t heap);
  // Checks the guesses of the batch that lie in one chunk, given that all before them are right.
  // Chunks start at multiples of chunk_heaps. Safe on several threads at once.
  Verdict check(const Value* values, std::size_t first, std::size_t end) const;

 private:
  struct Frequent {
    std::size_t value;
    std::uint64_t count;
  };
  using Parts = std::vector<std::vector<std::uint32_t>>;

  std::size_t bitmap_count() const;
  static std::vector<Frequent> frequent_values(const Space& space, std::span<const Value> values);
  std::vector<Round> plan_probes(std::size_t rare_value, const Parts& parts_of_value) const;
  CodeSieve make_code_sieve(std::span<const Value> values, Budget& budget) const;

  const Space& space_;
  const WitnessSearch& witnesses_;
  std::vector<Frequent> frequent_;
  // Row 0 stays blank, for idle probes. Row i + 1 is frequent_[i]; the last takes the other values.
  SlidingRows<8> bitmaps_;
  std::vector<std::uint32_t> row_offset_;
  std::vector<std::vector<Round>> probes_;
  CodeSieve code_sieve_;
};

}  // namespace bouton::sparse
