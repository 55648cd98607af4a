#include "engines/sequence/sparse/kernels.h"

#include <algorithm>

// The kernels keep arrays of vectors, which scalable vectors cannot form.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sequence/sparse/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::sparse::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Bits are handled in 64-bit lanes, so that the scalar target too takes eight bytes at a time.
using Wide = hn::CappedTag<std::uint64_t, 8>;
using Narrow = hn::CappedTag<std::uint64_t, strip_heaps / 8>;
template <typename Tag>
constexpr std::size_t vector_bytes = 8 * hn::MaxLanes(Tag());
constexpr std::size_t accumulators = std::min<std::size_t>(8, block_heaps / vector_bytes<Wide>);

// A round of probes costs about as much as comparing the splits of this many heaps.
constexpr std::size_t few_heaps = 20;

template <typename Tag>
HWY_INLINE hn::Vec<Tag> load(Tag tag, const std::uint8_t* bytes, std::size_t index) {
  return hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(bytes + index * vector_bytes<Tag>));
}

template <typename Tag>
HWY_INLINE void store(hn::Vec<Tag> bits, Tag tag, std::uint8_t* bytes, std::size_t index) {
  hn::StoreU(bits, tag, reinterpret_cast<std::uint64_t*>(bytes + index * vector_bytes<Tag>));
}

// Calls body(0), body(1)... unrolled, which keeps an array of vectors in registers.
template <std::size_t Count, typename Body>
HWY_INLINE void unrolled(const Body& body) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) body(i);
}

// Moves bit i of every byte to bit i ^ distance, for a distance of 1, 2 or 4.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> swap_bits(Tag tag, hn::Vec<Tag> bits, unsigned distance) {
  const auto low = hn::Set(tag, distance == 1   ? 0x5555555555555555
                                : distance == 2 ? 0x3333333333333333
                                                : 0x0F0F0F0F0F0F0F0F);
  const auto shift = static_cast<int>(distance);
  return hn::Or(hn::ShiftLeftSame(hn::And(bits, low), shift),
                hn::And(hn::ShiftRightSame(bits, shift), low));
}

template <std::size_t Vectors, typename Tag>
HWY_INLINE void sweep(Tag tag, const Tile& tile, const std::uint8_t* source, std::uint8_t* planes) {
  const std::int32_t* const offsets = tile.offsets.data();
  const std::uint32_t* ends = tile.group_ends.data();
  const std::uint32_t* const last = ends + tile.group_ends.size();
  for (std::size_t next = 0; ends != last; ends += gray_order.size(), planes += block_heaps) {
    hn::Vec<Tag> sum[Vectors];
    unrolled<Vectors>([&](std::size_t i) { sum[i] = hn::Zero(tag); });
#pragma GCC unroll 8
    for (std::size_t group = 0; group < gray_order.size(); ++group) {
      for (; next < ends[group]; ++next) {
        const std::uint8_t* const bytes = source + offsets[next];
        unrolled<Vectors>([&](std::size_t i) { sum[i] = hn::Or(sum[i], load(tag, bytes, i)); });
      }
      if (group + 1 == gray_order.size()) break;
      const unsigned distance = gray_order[group] ^ gray_order[group + 1];
      unrolled<Vectors>([&](std::size_t i) { sum[i] = swap_bits(tag, sum[i], distance); });
    }
    unrolled<Vectors>(
        [&](std::size_t i) { store(hn::Or(sum[i], load(tag, planes, i)), tag, planes, i); });
  }
}

void sweep_block(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes) {
  for (std::size_t heap = 0; heap < block_heaps; heap += accumulators * vector_bytes<Wide>) {
    sweep<accumulators>(Wide(), tile, source + heap, planes + heap);
  }
}

void sweep_strip(const Tile& tile, const std::uint8_t* source, std::uint8_t* planes,
                 std::uint32_t* words) {
  sweep<strip_heaps / vector_bytes<Narrow>>(Narrow(), tile, source, planes);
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
  const Wide wide;
  int shift = least_shift;
  for (const auto& offsets : round) {
    hn::Vec<Wide> found[accumulators];
    unrolled<accumulators>([&](std::size_t i) { found[i] = hn::Zero(wide); });
    for (const std::int32_t offset : offsets) {
      const std::uint8_t* const bytes = bitmaps + offset;
      unrolled<accumulators>(
          [&](std::size_t i) { found[i] = hn::Or(found[i], load(wide, bytes, i)); });
    }
    unrolled<accumulators>([&](std::size_t i) {
      const auto aligned =
          shift < 0 ? hn::ShiftLeftSame(found[i], -shift) : hn::ShiftRightSame(found[i], shift);
      store(hn::AndNot(aligned, load(wide, missing, i)), wide, missing, i);
    });
    ++shift;
  }
}

void probe(std::span<const Round> rounds, const std::uint8_t* bitmaps, ChunkBits& missing) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(missing.data());
  std::size_t before = SIZE_MAX;
  for (const Round& round : rounds) {
    std::size_t left = 0;
    for (const std::uint64_t word : missing) left += hwy::PopCount(word);
    if (std::min(left, before - left) < few_heaps) return;
    before = left;
    for (std::size_t at = 0; at < sizeof missing; at += accumulators * vector_bytes<Wide>) {
      probe_round(round, bitmaps + at, bytes + at);
    }
  }
}

// Keeps the items for which no lane of difference(item, 0), difference(item, 1)... is zero.
template <std::size_t Vectors, typename Tag, typename Difference>
HWY_INLINE std::span<std::uint16_t> keep_unmatched(Tag tag, std::span<std::uint16_t> items,
                                                   const Difference& difference) {
  std::size_t kept = 0;
  for (const std::uint16_t item : items) {
    auto least = difference(item, 0);
    unrolled<Vectors - 1>([&](std::size_t i) { least = hn::Min(least, difference(item, i + 1)); });
    items[kept] = item;
    kept += static_cast<std::size_t>(hn::AllFalse(tag, hn::Eq(least, hn::Zero(tag))));
  }
  return items.first(kept);
}

std::size_t sift_lanes(const std::uint8_t* wanted, const std::uint8_t* codes, std::size_t count,
                       std::span<std::uint16_t> lanes) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  constexpr std::size_t width = hn::MaxLanes(tag);
  constexpr std::size_t vectors = std::min<std::size_t>(8, run_splits / width);
  while (count > 0 && !lanes.empty()) {
    count -= vectors * width;
    hn::Vec<decltype(tag)> run[vectors];
    unrolled<vectors>([&](std::size_t i) { run[i] = hn::LoadU(tag, wanted + count + i * width); });
    lanes = keep_unmatched<vectors>(tag, lanes, [&](std::size_t lane, std::size_t i) {
      return hn::Xor(run[i], hn::LoadU(tag, codes + count + lane + i * width));
    });
  }
  return lanes.size();
}

std::size_t sift_values(const std::uint16_t* a, const std::uint16_t* b, std::size_t count,
                        std::span<std::uint16_t> values) {
  const hn::CappedTag<std::uint16_t, 32> tag;
  constexpr std::size_t width = hn::MaxLanes(tag);
  constexpr std::size_t vectors = 8;
  const auto xors = [&](std::size_t at) {
    return hn::Xor(hn::LoadU(tag, a + at), hn::LoadU(tag, b + at));
  };
  while (count >= vectors * width && !values.empty()) {
    count -= vectors * width;
    hn::Vec<decltype(tag)> run[vectors];
    unrolled<vectors>([&](std::size_t i) { run[i] = xors(count + i * width); });
    values = keep_unmatched<vectors>(tag, values, [&](std::uint16_t value, std::size_t i) {
      return hn::Xor(run[i], hn::Set(tag, value));
    });
  }
  while (count >= width && !values.empty()) {
    count -= width;
    values = keep_unmatched<1>(tag, values, [&](std::uint16_t value, std::size_t /*i*/) {
      return hn::Xor(xors(count), hn::Set(tag, value));
    });
  }
  while (count-- > 0 && !values.empty()) {
    const auto end = std::remove(values.begin(), values.end(), a[count] ^ b[count]);
    values = values.first(static_cast<std::size_t>(end - values.begin()));
  }
  return values.size();
}

}  // namespace
}  // namespace bouton::sparse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton::sparse {

HWY_EXPORT(sweep_block);
HWY_EXPORT(sweep_strip);
HWY_EXPORT(probe);
HWY_EXPORT(sift_lanes);
HWY_EXPORT(sift_values);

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

std::size_t sift_lanes(const std::uint8_t* wanted, const std::uint8_t* codes, std::size_t count,
                       std::span<std::uint16_t> lanes) {
  return HWY_DYNAMIC_DISPATCH(sift_lanes)(wanted, codes, count, lanes);
}

std::size_t sift_values(const std::uint16_t* a, const std::uint16_t* b, std::size_t count,
                        std::span<std::uint16_t> values) {
  return HWY_DYNAMIC_DISPATCH(sift_values)(a, b, count, values);
}

}  // namespace bouton::sparse
#endif
