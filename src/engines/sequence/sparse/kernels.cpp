#include "engines/sequence/sparse/kernels.h"

// The kernels keep arrays of vectors of at most 32 bytes: scalable vectors cannot form arrays, and
// wider ones would add nothing.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sequence/sparse/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::sparse::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Bits are handled in 64-bit lanes, so that the scalar target too takes eight bytes at a time.
constexpr hn::CappedTag<std::uint64_t, 4> wide;
using Bits = hn::Vec<decltype(wide)>;
constexpr std::size_t vector_bytes = 8 * hn::MaxLanes(wide);
constexpr std::size_t accumulators = 8;

// With fewer heaps left than this, scanning each one's splits beats another round of probes.
constexpr std::size_t few_heaps = 24;

HWY_INLINE Bits load(const std::uint8_t* bytes) {
  return hn::LoadU(wide, reinterpret_cast<const std::uint64_t*>(bytes));
}

HWY_INLINE void store(Bits bits, std::uint8_t* bytes) {
  hn::StoreU(bits, wide, reinterpret_cast<std::uint64_t*>(bytes));
}

// Calls body(0), body(1)... unrolled, which keeps an array of vectors in registers.
template <std::size_t Count, typename Body>
HWY_INLINE void unrolled(const Body& body) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) body(i);
}

// Moves bit i of every byte to bit i ^ distance, for a distance of 1, 2 or 4.
HWY_INLINE Bits swap_bits(Bits bits, unsigned distance) {
  const Bits low = hn::Set(wide, distance == 1   ? 0x5555555555555555
                                 : distance == 2 ? 0x3333333333333333
                                                 : 0x0F0F0F0F0F0F0F0F);
  const auto shift = static_cast<int>(distance);
  return hn::Or(hn::ShiftLeftSame(hn::And(bits, low), shift),
                hn::And(hn::ShiftRightSame(bits, shift), low));
}

template <std::size_t Vectors>
HWY_INLINE void sweep(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes) {
  const std::int32_t* const offsets = tile.offsets.data();
  const std::uint32_t* ends = tile.group_ends.data();
  const std::uint32_t* const last = ends + tile.group_ends.size();
  for (std::size_t next = 0; ends != last; ends += gray_order.size(), planes += block_heaps) {
    Bits sum[Vectors];
    unrolled<Vectors>([&](std::size_t i) { sum[i] = hn::Zero(wide); });
#pragma GCC unroll 8
    for (std::size_t group = 0; group < gray_order.size(); ++group) {
      for (; next < ends[group]; ++next) {
        const std::uint8_t* const bytes = source + offsets[next];
        unrolled<Vectors>(
            [&](std::size_t i) { sum[i] = hn::Or(sum[i], load(bytes + i * vector_bytes)); });
      }
      if (group + 1 == gray_order.size()) break;
      const unsigned distance = gray_order[group] ^ gray_order[group + 1];
      unrolled<Vectors>([&](std::size_t i) { sum[i] = swap_bits(sum[i], distance); });
    }
    unrolled<Vectors>([&](std::size_t i) {
      store(hn::Or(sum[i], load(planes + i * vector_bytes)), planes + i * vector_bytes);
    });
  }
}

void sweep_block(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes) {
  for (std::size_t heap = 0; heap < block_heaps; heap += accumulators * vector_bytes) {
    sweep<accumulators>(tile, source + heap, planes + heap);
  }
}

void sweep_strip(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes,
                 std::uint32_t* words) {
  sweep<strip_heaps / vector_bytes>(tile, source, planes);
  const hn::CappedTag<std::uint8_t, strip_heaps> bytes;
  const std::size_t plane_count = tile.group_ends.size() / gray_order.size();
  for (std::size_t plane = 0; plane < plane_count; plane += 4, words += strip_heaps) {
    for (std::size_t heap = 0; heap < strip_heaps; heap += hn::Lanes(bytes)) {
      const std::uint8_t* const from = planes + plane * block_heaps + heap;
      hn::StoreInterleaved4(hn::LoadU(bytes, from), hn::LoadU(bytes, from + block_heaps),
                            hn::LoadU(bytes, from + 2 * block_heaps),
                            hn::LoadU(bytes, from + 3 * block_heaps), bytes,
                            reinterpret_cast<std::uint8_t*>(words + heap));
    }
  }
}

HWY_INLINE void probe_round(const Round& round, const std::uint8_t* bitmaps,
                            std::uint8_t* missing) {
  int shift = least_shift;
  for (const auto& offsets : round) {
    Bits found[accumulators];
    unrolled<accumulators>([&](std::size_t i) { found[i] = hn::Zero(wide); });
    for (const std::int32_t offset : offsets) {
      const std::uint8_t* const bytes = bitmaps + offset;
      unrolled<accumulators>(
          [&](std::size_t i) { found[i] = hn::Or(found[i], load(bytes + i * vector_bytes)); });
    }
    unrolled<accumulators>([&](std::size_t i) {
      const Bits aligned =
          shift < 0 ? hn::ShiftLeftSame(found[i], -shift) : hn::ShiftRightSame(found[i], shift);
      store(hn::AndNot(aligned, load(missing + i * vector_bytes)), missing + i * vector_bytes);
    });
    ++shift;
  }
}

void probe(std::span<const Round> rounds, const std::uint8_t* bitmaps, ChunkBits& missing) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(missing.data());
  for (const Round& round : rounds) {
    std::size_t left = 0;
    for (const std::uint64_t word : missing) left += hwy::PopCount(word);
    if (left < few_heaps) return;
    for (std::size_t at = 0; at < sizeof missing; at += accumulators * vector_bytes) {
      probe_round(round, bitmaps + at, bytes + at);
    }
  }
}

bool has_xor(const std::uint16_t* a, const std::uint16_t* b, std::size_t count,
             std::uint16_t value) {
  const hn::CappedTag<std::uint16_t, 16> lanes;
  constexpr std::size_t width = hn::MaxLanes(lanes);
  const auto wanted = hn::Set(lanes, value);
  const auto matches = [&](std::size_t i) {
    return hn::Eq(hn::Xor(hn::LoadU(lanes, a + i), wanted), hn::LoadU(lanes, b + i));
  };
  for (; count >= accumulators * width; count -= accumulators * width) {
    auto any = matches(count - width);
    unrolled<accumulators - 1>(
        [&](std::size_t i) { any = hn::Or(any, matches(count - (i + 2) * width)); });
    if (!hn::AllFalse(lanes, any)) return true;
  }
  for (; count >= width; count -= width) {
    if (!hn::AllFalse(lanes, matches(count - width))) return true;
  }
  while (count-- > 0) {
    if ((a[count] ^ b[count]) == value) return true;
  }
  return false;
}

}  // namespace
}  // namespace bouton::sparse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton::sparse {

HWY_EXPORT(sweep_block);
HWY_EXPORT(sweep_strip);
HWY_EXPORT(probe);
HWY_EXPORT(has_xor);

void sweep_block(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes) {
  HWY_DYNAMIC_DISPATCH(sweep_block)(tile, source, planes);
}

void sweep_strip(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes,
                 std::uint32_t* words) {
  HWY_DYNAMIC_DISPATCH(sweep_strip)(tile, source, planes, words);
}

void probe(std::span<const Round> rounds, const std::uint8_t* bitmaps, ChunkBits& missing) {
  HWY_DYNAMIC_DISPATCH(probe)(rounds, bitmaps, missing);
}

bool has_xor(const std::uint16_t* a, const std::uint16_t* b, std::size_t count,
             std::uint16_t value) {
  return HWY_DYNAMIC_DISPATCH(has_xor)(a, b, count, value);
}

}  // namespace bouton::sparse
#endif
