// The vector loops of the sparse-space method. Each is compiled for several instruction sets, one
// of them plain scalar code, and chosen at run time; all give the same results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bouton::sparse {

// ---- Sets of ranks, for guessing ----

constexpr std::size_t block_heaps = 256;
constexpr std::size_t strip_heaps = 32;

// XOR with a rank permutes the eight bits of a plane's byte by the rank's low three bits. Taking
// those in this Gray-code order, one swap of bits between groups does all the permuting.
constexpr std::array<unsigned, 8> gray_order = {4, 5, 7, 6, 2, 3, 1, 0};

// The loads that some rare heaps call for: for each output plane, a group for each of gray_order.
struct Tile {
  std::vector<std::int32_t> offsets;  // from the first heap's byte in plane 0
  std::vector<std::uint32_t> group_ends;
};

// ORs a tile into `planes`, which has block_heaps bytes for each output plane.
void sweep_block(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes);
// The same for one strip of the block. Then turns the planes, four at a time, into a 32-bit word
// for each heap: word q of heap i goes to words[q * strip_heaps + i].
void sweep_strip(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes,
                 std::uint32_t* words);

// ---- Witnesses, for proving ----

constexpr std::size_t chunk_heaps = 2048;
using ChunkBits = std::array<std::uint64_t, chunk_heaps / 64>;

// A probe reads a bitmap from some bit on: that is a byte offset, and a shift of -3 to 4 bits.
// A round has the same number of probes for each shift.
constexpr int least_shift = -3;
constexpr std::size_t probes_per_shift = 8;
using Round = std::array<std::array<std::int32_t, probes_per_shift>, 8>;

// Clears the bits of `missing` that probes find set, a round at a time while that pays. Shifts
// stay within 64-bit words, so a probe may overlook a heap but never invents one.
void probe(std::span<const Round> rounds, const std::uint8_t* bitmaps, ChunkBits& missing);

// Splits are compared this many at a time, without a branch.
constexpr std::size_t run_splits = 256;

// Drops each lane for which wanted[i] is codes[lane + i] for some i below `count`, a multiple of
// run_splits. Returns how many are left, in order, at the front.
std::size_t sift_lanes(const std::uint8_t* wanted, const std::uint8_t* codes, std::size_t count,
                       std::span<std::uint16_t> lanes);

// Drops each value that is a[i] ^ b[i] for some i below `count`. Returns how many are left, in
// order, at the front.
std::size_t sift_values(const std::uint16_t* a, const std::uint16_t* b, std::size_t count,
                        std::span<std::uint16_t> values);

}  // namespace bouton::sparse
