// The tuned tester and the canonical forms of Cram, against the mex rule on bare boards.
#include <bit>
#include <map>

#include "engines/search/search.h"
#include "rulesets/shared/cram_cells.h"
#include "rulesets/shared/cram_tester.h"
#include "support/support.h"

namespace bouton::test {
namespace {

using cram::Cells;

// With no symmetry, no splitting and no dropping of cells.
class PlainCram {
 public:
  explicit PlainCram(int stride) : stride_(stride) {}

  std::uint32_t value(Cells cells) {
    if (const auto known = memo_.find(cells); known != memo_.end()) return known->second;
    std::uint32_t seen = 0;
    for (Cells rest = cells; rest != 0; rest &= rest - 1) {
      for (const int reach : {1, stride_}) {
        const Cells other = cram::lowest(rest) << reach & cells;
        if (other != 0) seen |= 1U << value(cells ^ cram::lowest(rest) ^ other);
      }
    }
    return memo_[cells] = static_cast<std::uint32_t>(std::countr_one(seen));
  }

 private:
  int stride_;
  std::map<Cells, std::uint32_t> memo_;
};

Cells random_region(int rows, int columns, int size, std::mt19937_64& random) {
  const auto any_cell = [&] {
    const auto row = random() % rows;
    return Cells{1} << (row * (columns + 1) + random() % columns);
  };
  Cells cells = any_cell();
  while (std::popcount(cells) < size) cells |= any_cell() & cram::neighbours(cells, columns + 1);
  return cells;
}

TEST(CramTester, AgreesWithTheMexRule) {
  std::mt19937_64 random(57);
  Budget budget;
  const auto shared = cram::make_tester(budget);
  for (const auto& [rows, columns] : std::vector<std::pair<int, int>>{
           {7, 7}, {4, 5}, {5, 10}, {3, 18}, {2, 27}, {1, 56}, {14, 3}, {19, 2}}) {
    for (int trial = 0; trial < 24; ++trial) {
      ASSERT_TRUE(cram::Region::fits(rows, columns));
      const Cells cells = random_region(rows, columns, 2 + trial % 18, random);
      const State part{cram::canonical({cells, columns + 1}).word()};
      const std::uint32_t value = PlainCram(columns + 1).value(cells);
      for (std::uint32_t tested = 8; tested-- > 0;) {
        ASSERT_EQ(cram::make_tester(budget)->has_value(part, tested), tested == value) << cells;
        ASSERT_EQ(shared->has_value(part, tested), tested == value) << cells;
      }
    }
  }
}

TEST(CramTester, ServesBoardsBeyondAWord) {
  Planner planner;
  for (const int length : {55, 56, 57, 58, 70}) {
    const std::string cells = std::to_string(length);
    EXPECT_EQ(BigInt(Search(planner.budget()).value(position(planner, "cram 1x" + cells))),
              planner.value_of(position(planner, "octal:0.07 " + cells)).value);
  }
}

}  // namespace
}  // namespace bouton::test
