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

// Clears the bits of `missing` that probes find set, a round at a time until few are left. Shifts
// stay within 64-bit words, so a probe may overlook a heap but never invents one.
void probe(std::span<const Round> rounds, const std::uint8_t* bitmaps, ChunkBits& missing);

// Whether a[i] ^ b[i] is `value` for some i below `count`. It looks from the end backwards.
bool has_xor(const std::uint16_t* a, const std::uint16_t* b, std::size_t count,
             std::uint16_t value);

}  // namespace bouton::sparse
