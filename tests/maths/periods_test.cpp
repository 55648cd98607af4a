#include "maths/periods.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace bouton {
namespace {

std::optional<std::size_t> plain_recurrence(const std::vector<int>& list, std::size_t window,
                                            std::size_t most) {
  for (std::size_t shift = 1; shift <= most && shift + window <= list.size(); ++shift) {
    const int* const start = list.data() + (list.size() - window);
    if (std::equal(start, start + window, start - shift)) return shift;
  }
  return std::nullopt;
}

// A short cycle with a few exceptions, the whole of which then repeats.
std::vector<int> nearly_periodic(std::mt19937_64& random) {
  std::vector<int> list(1 + random() % 700);
  const std::size_t cycle = 1 + random() % 5;
  for (std::size_t i = 0; i < list.size(); ++i) list[i] = static_cast<int>(i % cycle);
  for (std::size_t count = random() % 12; count > 0; --count) list[random() % list.size()] = 7;
  for (std::size_t i = 0, more = random() % 900; i < more; ++i) list.push_back(int{list[i]});
  return list;
}

TEST(Recurrence, IsTheLeastShiftThatRepeatsTheWindow) {
  std::mt19937_64 random(1);
  int found = 0;
  constexpr int trials = 4000;
  for (int trial = 0; trial < trials; ++trial) {
    const std::vector<int> list = nearly_periodic(random);
    const std::size_t window = random() % std::min<std::size_t>(list.size(), 300);
    const std::size_t most = random() % 1000;
    const auto item = [&](std::size_t index) { return list.at(index); };
    const auto expected = plain_recurrence(list, window, most);
    ASSERT_EQ(least_recurrence(item, list.size(), window, most), expected) << trial;
    ASSERT_EQ(recurrence_by_hash(item, list.size(), window, most), expected) << trial;
    found += static_cast<int>(expected.has_value());
  }
  EXPECT_GT(found, trials / 10);
  EXPECT_LT(found, trials * 9 / 10);
}

}  // namespace
}  // namespace bouton
