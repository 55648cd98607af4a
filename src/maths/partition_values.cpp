#include "maths/partition_values.h"

#include <algorithm>
#include <bit>

namespace bouton {
namespace {

// Moves bit i of a word to place i ^ shift, for a shift below 64.
std::uint64_t xor_places(std::uint64_t word, std::uint64_t shift) {
  constexpr std::uint64_t lower_halves[] = {0x5555555555555555, 0x3333333333333333,
                                            0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                            0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
  for (unsigned level = 0; level < 6; ++level) {
    const std::uint64_t distance = shift & (1U << level);
    word = (word & lower_halves[level]) << distance | (word & ~lower_halves[level]) >> distance;
  }
  return word;
}

// The least value from `start` on that the set lacks.
std::uint64_t next_missing(std::span<const std::uint64_t> set, std::uint64_t start) {
  auto word = static_cast<std::size_t>(start / 64);
  while (word < set.size() && set[word] == UINT64_MAX) ++word;
  return 64 * std::uint64_t{word} +
         (word < set.size() ? static_cast<unsigned>(std::countr_one(set[word])) : 0);
}

}  // namespace

PartitionValues::PartitionValues(std::vector<std::size_t> part_counts, Budget& budget)
    : part_counts_(std::move(part_counts)), budget_(budget), values_(1, 0, budget), sets_(budget) {
  sets_.push_back({1, Buffer<std::uint64_t>(budget)});
}

void PartitionValues::extend(std::size_t heap) {
  if (heap <= reach()) return;
  // Each number of parts k costs about heap^2 / 2k steps.
  const std::uint64_t harmonic = std::bit_width(std::min(heap, part_counts_.back())) * 2 / 3;
  budget_.expect_steps((std::uint64_t{heap} * heap - std::uint64_t{reach()} * reach()) / 2 *
                       harmonic);
  // Room first, so that a heap's value and its sets are added together or not at all.
  values_.reserve(std::max(heap + 1, values_.capacity()));
  sets_.reserve(values_.capacity());
  while (reach() < heap) {
    budget_.progress("values of partitions", reach(), heap);
    add_heap();
  }
}

// `parts` is below the largest number of parts.
bool PartitionValues::reaches(std::size_t heap, std::size_t parts, std::uint64_t target) const {
  if (parts == 1) return value(heap) == target;
  const Sets& sets = sets_[heap];
  if (parts > heap || target / 64 >= sets.width) return false;
  return (sets.words[(parts - 2) * sets.width + static_cast<std::size_t>(target / 64)] >>
              (target % 64) &
          1) != 0;
}

// Adds the values of the partitions of `heap` that have a part of size `smallest`.
void PartitionValues::add_partitions(Words set, std::size_t heap, std::size_t parts,
                                     std::size_t smallest) const {
  const std::uint64_t shift = value(smallest);
  if (parts == 2) {
    const std::uint64_t sum = shift ^ value(heap - smallest);
    set[static_cast<std::size_t>(sum / 64)] |= std::uint64_t{1} << (sum % 64);
    return;
  }
  const Sets& rest = sets_[heap - smallest];
  const std::uint64_t* words = &rest.words[(parts - 3) * rest.width];
  for (std::size_t i = 0; i < rest.width; ++i) {
    if (words[i] != 0)
      set[i ^ static_cast<std::size_t>(shift / 64)] |= xor_places(words[i], shift % 64);
  }
}

void PartitionValues::add_heap() {
  const std::size_t heap = values_.size();
  const std::size_t most_kept = std::min(heap, part_counts_.back() - 1);
  Sets sets{width_, Buffer<std::uint64_t>((most_kept - 1) * width_, 0, budget_)};
  std::vector<std::uint64_t> options(width_);
  for (std::size_t parts = 2; parts <= most_kept; ++parts) {
    budget_.step(1 + heap / parts * (parts == 2 ? 1 : width_ + 3) / 4);
    const Words set = Words(sets.words).subspan((parts - 2) * width_, width_);
    for (std::size_t smallest = 1; smallest <= heap / parts; ++smallest) {
      add_partitions(set, heap, parts, smallest);
    }
    if (!std::binary_search(part_counts_.begin(), part_counts_.end(), parts)) continue;
    for (std::size_t i = 0; i < width_; ++i) options[i] |= set[i];
  }
  const std::uint64_t mex = least_missing(options, heap);
  sets_.push_back(std::move(sets));
  values_.push_back(static_cast<std::int64_t>(mex));
  if (mex / 64 >= width_) width_ *= 2;
}

// Brings in the partitions with the most parts only as far as they fill the lowest gap.
std::uint64_t PartitionValues::least_missing(Words options, std::size_t heap) const {
  const std::size_t parts = part_counts_.back();
  for (std::uint64_t gap = next_missing(options, 0);; gap = next_missing(options, gap)) {
    std::size_t smallest = 1;
    while (smallest <= heap / parts && !reaches(heap - smallest, parts - 1, gap ^ value(smallest)))
      ++smallest;
    budget_.step(1 + (smallest + width_) / 2);
    if (smallest > heap / parts) return gap;
    add_partitions(options, heap, parts, smallest);
  }
}

bool PartitionValues::for_each_option(std::size_t heap, std::uint64_t value, std::size_t fewest,
                                      const Visitor& visit) const {
  for (const std::size_t count : part_counts_) {
    if (count > heap) break;
    if (count >= fewest && !for_each_partition(heap, count, value, visit)) return false;
  }
  return true;
}

// Backtracks over the parts in ascending order, entering only those that the sets can complete.
bool PartitionValues::for_each_partition(std::size_t heap, std::size_t count, std::uint64_t target,
                                         const Visitor& visit) const {
  std::vector<std::int64_t> parts;
  const auto drop_last = [&] {
    const auto part = static_cast<std::size_t>(parts.back());
    parts.pop_back();
    heap += part;
    target ^= value(part);
    return part;
  };
  for (std::size_t part = 1;;) {
    budget_.step();
    const std::size_t left = count - parts.size();
    if (left == 1) {
      parts.push_back(static_cast<std::int64_t>(heap));
      if (!visit(parts)) return false;
      parts.pop_back();
    }
    if (left == 1 || part > heap / left) {
      if (parts.empty()) return true;
      part = drop_last() + 1;
    } else if (reaches(heap - part, left - 1, target ^ value(part))) {
      parts.push_back(static_cast<std::int64_t>(part));
      heap -= part;
      target ^= value(part);
    } else {
      ++part;
    }
  }
}

std::optional<Repetition> PartitionValues::arithmetic_period() const {
  std::uint64_t largest = 0;
  for (std::size_t period = 1; 5 * period <= reach(); ++period) {
    largest = std::max(largest, value(period));
    const std::uint64_t saltus = value(period + 1);  // heap 1 is worth 0
    if (!std::has_single_bit(saltus) || largest >= saltus) continue;
    std::size_t heap = 1;
    while (heap <= 4 * period && value(heap + period) == value(heap) + saltus) ++heap;
    if (heap > 4 * period) return Repetition{period, 1, static_cast<std::int64_t>(saltus)};
  }
  return std::nullopt;
}

}  // namespace bouton
