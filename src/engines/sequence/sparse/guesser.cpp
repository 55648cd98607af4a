#include "engines/sequence/sparse/guesser.h"

#include <algorithm>
#include <bit>

#include "core/parallel.h"
#include "engines/sequence/sparse/one_heap.h"

namespace bouton::sparse {
namespace {

constexpr std::size_t plane_bytes_limit = std::size_t{8} << 20;
constexpr std::size_t sampled_heaps = 8192;
// A tile ends once it has enough rare heaps to pay for its swaps, and its slices of the planes fill
// the first-level cache.
constexpr std::size_t tile_heaps = 200;
constexpr std::size_t tile_bytes = 20000;

// Rank rises with the value only within a class, so the largest value need not have the top rank.
std::size_t planes_for_every_value(const Space& space) {
  std::size_t top = 0;
  for (std::size_t value = 0; value <= space.largest(); ++value) {
    top = std::max(top, space.rank(value));
  }
  return top / 8 + 1;
}

template <std::size_t Words>
using RankSet = std::array<std::uint64_t, Words>;

template <std::size_t Words>
void unite(RankSet<Words>& set, const std::uint64_t* other) {
#pragma GCC unroll 4
  for (std::size_t word = 0; word < Words; ++word) set[word] |= other[word];
}

// Written without branches: which word holds the answer is unpredictable.
template <std::size_t Words>
std::size_t least_absent(const RankSet<Words>& set) {
  std::size_t rank = 0;
#pragma GCC unroll 4
  for (std::size_t i = 1; i <= Words; ++i) {
    const std::size_t word = Words - i;
    const auto full = static_cast<std::size_t>(set[word] == UINT64_MAX);
    const auto ones = static_cast<std::size_t>(std::countr_zero(~set[word] | 1ULL << 63));
    rank = ones + ((rank + 1) & (0 - full));
  }
  return rank;
}

}  // namespace

Guesser::Guesser(const Space& space, std::span<const Value> values, Budget& budget)
    : space_(space),
      bound_(space.bound()),
      source_planes_(planes_for_every_value(space)),
      output_planes_(useful_planes(values)),
      words_((output_planes_ + 7) / 8),
      planes_(source_planes_,
              std::min(2 * space.last_rare() + block_heaps, plane_bytes_limit / source_planes_),
              budget) {
  build_tables();
}

// Weighs the cost of each plane against that of the recent heaps it would save from plain step 1.
std::size_t Guesser::useful_planes(std::span<const Value> values) const {
  const std::span<const Value> recent = values.last(std::min(values.size() / 2, sampled_heaps));
  std::vector<std::uint64_t> heaps_in(source_planes_);
  for (const Value value : recent) ++heaps_in[space_.rank(value) / 8];
  const std::uint64_t rare = space_.rare().size();
  const std::uint64_t plane_cycles = rare / 28 + 2;
  const std::uint64_t plain_cycles = rare * space_.code().leaving_two.size() * 3 + 300;

  std::size_t best = 1;
  std::uint64_t least = UINT64_MAX;
  std::uint64_t beyond = recent.size();
  for (std::size_t planes = 1; planes <= std::min(source_planes_, most_planes); ++planes) {
    beyond -= heaps_in[planes - 1];
    const std::uint64_t cycles = planes * plane_cycles * recent.size() + beyond * plain_cycles;
    if (cycles < least) {
      least = cycles;
      best = planes;
    }
  }
  return best;
}

void Guesser::build_tables() {
  const std::size_t ranks = 8 * output_planes_;
  singletons_.resize(2 * bound_ * words_);
  marks_.resize(2 * bound_);
  value_of_rank_.resize(2 * ranks);
  for (std::size_t parity = 0; parity < 2; ++parity) {
    for (std::size_t value = 0; value < std::max(bound_, 4 * ranks); ++value) {
      if (!space_.common(value, parity)) continue;
      const std::size_t rank = space_.rank(value);
      if (rank < ranks) value_of_rank_[parity * ranks + rank] = static_cast<Value>(value);
      if (value >= bound_) continue;
      const std::size_t entry = parity * bound_ + value;
      if (rank < ranks) singletons_[entry * words_ + rank / 64] = std::uint64_t{1} << rank % 64;
      if (holds(value)) {
        marks_[entry] = {static_cast<std::uint32_t>(rank / 8 * planes_.stride()),
                         static_cast<std::uint8_t>(1U << rank % 8)};
      }
    }
  }
}

void Guesser::sort_rare_heaps() {
  far_.clear();
  ahead_.clear();
  one_by_one_.clear();
  std::vector<Partner> middle;
  std::vector<Partner> far;
  std::size_t tiled = 0;
  const auto end_tile = [&] {
    // The work ahead is kept to what the guessing thread has left.
    const bool ahead =
        far[0].distance >= 2 * stretch_heaps && 5 * tiled >= 2 * space_.rare().size();
    (ahead ? ahead_ : far_).push_back(make_tile(far));
    tiled += far.size();
    far.clear();
  };
  for (const RareHeap& rare : space_.rare()) {
    const Partner partner{rare.heap + space_.code().leaving_two[0], rare.value};
    if (partner.distance < strip_heaps || partner.distance > planes_.reach()) {
      one_by_one_.push_back(partner);
    } else if (partner.distance < block_heaps) {
      middle.push_back(partner);
    } else {
      if (far.size() >= tile_heaps &&
          (partner.distance - far[0].distance) * source_planes_ > tile_bytes) {
        end_tile();
      }
      far.push_back(partner);
    }
  }
  if (!far.empty()) end_tile();
  middle_ = make_tile(middle);
  // The heap just before is the last to be known, so it is read last.
  std::reverse(one_by_one_.begin(), one_by_one_.end());
  rare_sorted_ = space_.rare().size();
}

Tile Guesser::make_tile(std::span<const Partner> partners) const {
  std::array<std::vector<Partner>, gray_order.size()> groups;
  for (const Partner& partner : partners) groups[space_.rank(partner.value) % 8].push_back(partner);
  Tile tile;
  tile.offsets.reserve(partners.size() * output_planes_);
  for (std::size_t plane = 0; plane < output_planes_; ++plane) {
    for (const unsigned group : gray_order) {
      for (const Partner& partner : groups[group]) {
        const std::size_t source = plane ^ space_.rank(partner.value) / 8;
        if (source >= source_planes_) continue;
        tile.offsets.push_back(static_cast<std::int32_t>(source * planes_.stride()) -
                               static_cast<std::int32_t>(partner.distance));
      }
      tile.group_ends.push_back(static_cast<std::uint32_t>(tile.offsets.size()));
    }
  }
  return tile;
}

void Guesser::recall_splits(const Value* values, std::size_t first) {
  const std::vector<std::size_t>& splits = space_.code().leaving_two;
  for (std::size_t heap = first - (splits.back() - splits[0]); heap < first; ++heap) {
    RankSet<most_words>& set = splits_[heap % code_limit];
    set = {};
    for (const RareHeap& rare : space_.rare()) {
      const std::size_t entry =
          heap % 2 * bound_ + (rare.value ^ values[heap - splits[0] - rare.heap]);
      for (std::size_t word = 0; word < words_; ++word) {
        set[word] |= singletons_[entry * words_ + word];
      }
    }
  }
}

template <std::size_t Words>
std::size_t Guesser::guess_strip(Value* values, std::size_t first, std::size_t end) {
  // Local copies, since a store to a plane could otherwise alias any member.
  const std::span<const Partner> partners = one_by_one_;
  const std::span<const std::size_t> splits = space_.code().leaving_two;
  const std::span<const std::size_t> takes = space_.code().leaving_one;
  const std::size_t ranks = 8 * output_planes_;
  const std::size_t bound = bound_;
  std::uint8_t* const planes = planes_.at(first);

  for (std::size_t heap = first; heap < end; ++heap) {
    const std::size_t lane = heap - first;
    const std::size_t parity = heap % 2;
    const std::uint64_t* const singletons = &singletons_[parity * bound * Words];
    RankSet<Words> set;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < Words; ++word) {
      set[word] = strip_[2 * word * strip_heaps + lane] |
                  std::uint64_t{strip_[(2 * word + 1) * strip_heaps + lane]} << 32;
    }
#pragma GCC unroll 4
    for (const Partner& partner : partners) {
      unite(set, singletons + (values[heap - partner.distance] ^ partner.value) * Words);
    }
    if (splits.size() > 1) {
      std::copy_n(set.begin(), Words, splits_[heap % code_limit].begin());
      for (const std::size_t taken : splits.subspan(1)) {
        unite(set, splits_[(heap + splits[0] - taken) % code_limit].data());
      }
    }
    for (const std::size_t taken : takes) unite(set, singletons + values[heap - taken] * Words);

    const std::size_t rank = least_absent(set);
    const std::size_t value = rank < ranks ? value_of_rank_[parity * ranks + rank]
                                           : candidate(space_, values, heap, scratch_);
    if (value >= bound) return heap;
    const Mark mark = marks_[parity * bound + value];
    if (mark.bit == 0) return heap;
    values[heap] = static_cast<Value>(value);
    planes[mark.offset + lane] = mark.bit;
  }
  return end;
}

// Starts the blocks of a stretch. It reads nothing of the stretch before it.
void Guesser::sweep_ahead(std::size_t first, std::size_t end, Stretch& blocks) const {
  const std::size_t count = (std::min(end - first, stretch_heaps) + block_heaps - 1) / block_heaps;
  for (Block& block : std::span(blocks).first(count)) {
    std::fill_n(block.planes.begin(), output_planes_ * block_heaps, 0);
  }
  for (const Tile& tile : ahead_) {
    for (std::size_t i = 0; i < count; ++i) {
      sweep_block(tile, planes_.at(first + i * block_heaps), blocks[i].planes.data());
    }
  }
}

std::size_t Guesser::guess_stretch(Value* values, std::size_t first, std::size_t end,
                                   Stretch& blocks) {
  constexpr std::array by_words = {&Guesser::guess_strip<1>, &Guesser::guess_strip<2>,
                                   &Guesser::guess_strip<3>, &Guesser::guess_strip<most_words>};
  for (std::size_t strip = first; strip < end; strip += strip_heaps) {
    std::uint8_t* const block = blocks[(strip - first) / block_heaps].planes.data();
    const std::size_t column = (strip - first) % block_heaps;
    if (column == 0) {
      for (const Tile& tile : far_) sweep_block(tile, planes_.at(strip), block);
    }
    sweep_strip(middle_, planes_.at(strip), block + column, strip_.data());
    const std::size_t strip_end = std::min(end, strip + strip_heaps);
    const std::size_t reached = (this->*by_words[words_ - 1])(values, strip, strip_end);
    if (reached < strip_end) return reached;
  }
  return end;
}

std::size_t Guesser::guess(Value* values, std::size_t first, std::size_t end, unsigned threads) {
  if (first == end) return end;
  if (rare_sorted_ != space_.rare().size()) sort_rare_heaps();
  for (std::size_t heap = planes_.open(first, end); heap < first; ++heap) {
    const Mark mark = marks_[heap % 2 * bound_ + values[heap]];
    planes_.at(heap)[mark.offset] = mark.bit;
  }
  recall_splits(values, first);

  sweep_ahead(first, end, stretches_[0]);
  for (std::size_t turn = 0; first < end; first += stretch_heaps, turn ^= 1) {
    const std::size_t next = std::min(end, first + stretch_heaps);
    std::size_t reached = 0;
    parallel_for(2, ahead_.empty() ? 1 : threads, [&](std::size_t task) {
      if (task == 0) reached = guess_stretch(values, first, next, stretches_[turn]);
      if (task == 1) sweep_ahead(next, end, stretches_[turn ^ 1]);
    });
    if (reached < next) {
      planes_.discard_from(reached);
      return reached;
    }
  }
  return end;
}

}  // namespace bouton::sparse
