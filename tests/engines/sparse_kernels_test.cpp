// A sieve that dropped too much would invent a witness, so each is compared with a plain loop.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "engines/sequence/sparse/kernels.h"

namespace bouton::sparse {
namespace {

using Items = std::vector<std::uint16_t>;

template <typename Entry>
std::vector<Entry> drawn(std::size_t count, unsigned bound, std::mt19937_64& random) {
  std::vector<Entry> list(count);
  for (Entry& entry : list) entry = static_cast<Entry>(random() % bound);
  return list;
}

// `sift` must keep just the items that are not `matched`, of which there are some.
template <typename Sift, typename Matched>
void expect_sifts(const Sift& sift, const Matched& matched) {
  Items all(chunk_heaps);
  std::iota(all.begin(), all.end(), 0);
  Items expected = all;
  std::erase_if(expected, matched);
  ASSERT_FALSE(expected.empty());
  ASSERT_NE(expected, all);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Items items = all;
    items.resize(sift(items));
    EXPECT_EQ(items, expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SparseKernels, SiftLanesAsAPlainLoopDoes) {
  std::mt19937_64 random(1);
  for (const std::size_t count : {run_splits, 3 * run_splits}) {
    const auto wanted = drawn<std::uint8_t>(count, 256, random);
    const auto codes = drawn<std::uint8_t>(count + chunk_heaps - 1, 256, random);
    expect_sifts(
        [&](Items& lanes) { return sift_lanes(wanted.data(), codes.data(), count, lanes); },
        [&](std::size_t lane) {
          return !std::equal(wanted.begin(), wanted.end(), &codes[lane], std::not_equal_to());
        });
  }
}

TEST(SparseKernels, SiftValuesAsAPlainLoopDoes) {
  std::mt19937_64 random(2);
  for (const std::size_t count : {5, 32, 255, 256, 1001, 4099}) {
    const Items a = drawn<std::uint16_t>(count, 2048, random);
    const Items b = drawn<std::uint16_t>(count, 2048, random);
    expect_sifts([&](Items& values) { return sift_values(a.data(), b.data(), count, values); },
                 [&](std::uint16_t value) {
                   return !std::equal(a.begin(), a.end(), b.begin(),
                                      [&](unsigned x, unsigned y) { return (x ^ y) != value; });
                 });
  }
}

}  // namespace
}  // namespace bouton::sparse
