// The tables of search: what they return, and what they cost.
#include <map>

#include "engines/search/search.h"
#include "support/support.h"

namespace bouton::test {
namespace {

constexpr std::uint64_t bytes_per_entry = 32;
constexpr std::uint64_t fixed_bytes = 100'000;  // first pages, and the stack of a shallow search

State random_key(std::mt19937_64& random) {
  const State edges{0,         126,      127, 128, -1, -2, (1LL << 56) - 2, (1LL << 56) - 1,
                    INT64_MAX, INT64_MIN};
  State key(random() % 4 == 0 ? random() % 30 : random() % 4);
  for (std::int64_t& entry : key) {
    const auto any = static_cast<std::int64_t>(random() >> random() % 64);
    entry = random() % 2 == 0 ? edges[random() % edges.size()] : any;
  }
  return key;
}

TEST(KeyTable, NumbersKeysOfAnyLengthInOrder) {
  Budget budget;
  KeyTable table(budget);
  std::mt19937_64 random(9);
  std::map<std::pair<std::uint32_t, State>, Id> numbers;
  for (int batch = 0; batch < 5'000; ++batch) {
    std::vector<Id> expected;
    for (int index = 0; index < batch % 9; ++index) {
      const auto key =
          std::pair(static_cast<std::uint32_t>(random() % 2 * 200), random_key(random));
      table.stage(key.first, key.second);
      expected.push_back(numbers.emplace(key, static_cast<Id>(numbers.size())).first->second);
    }
    std::vector<Id> ids;
    table.intern_staged(ids);
    ASSERT_EQ(ids, expected);
  }
  State rest;
  for (const auto& [key, id] : numbers) {
    ASSERT_EQ(table.intern(key.first, key.second), id);
    ASSERT_EQ(table.read(id, rest), key.first);
    ASSERT_EQ(rest, key.second);
  }
}

// With its head, this packs to 16 bytes.
State sixteen_bytes(std::int64_t number) {
  State key(15);
  for (std::size_t at = 0; number > 0; number /= 3) key[at++] = number % 3;
  return key;
}

// The limit rises with each entry, so it bounds the peak as well, while the index is rebuilt.
TEST(KeyTable, KeysOf16BytesAndTheirValuesNeverTakeMoreThan32) {
  Budget budget;
  KeyTable table(budget);
  Memo memo(budget);
  for (std::int64_t count = 0; count < 220'000; ++count) {
    budget.start({.bytes = fixed_bytes + bytes_per_entry * static_cast<std::uint64_t>(count)});
    ASSERT_NO_THROW(memo.set(table.intern(0, sixteen_bytes(count)), 1)) << count;
  }
  EXPECT_GT(budget.limits().bytes - budget.bytes_free(), 20 * table.size());
}

TEST(KeyTable, GoesOnAfterTheMemoryLimit) {
  Budget budget;
  KeyTable table(budget);
  std::uint64_t limit = 0;
  for (Id count = 0; count < 20'000;) {
    try {
      budget.start({.bytes = limit});
      ASSERT_EQ(table.intern(0, sixteen_bytes(count)), count);
      ASSERT_EQ(table.intern(0, sixteen_bytes(count / 2)), count / 2);
      ++count;
    } catch (const LimitError&) {
      limit += 3'000;
    }
  }
}

TEST(Search, SmallPositionsTakeAtMost32Bytes) {
  constexpr std::uint64_t positions = 24'310;  // of nine heaps up to 8, in any order
  for (const bool misere : {false, true}) {
    Planner planner;
    const Position start =
        position(planner, std::string(misere ? "nim" : "slow-moore:1") + " 8 8 8 8 8 8 8 8 8");
    Budget budget;
    budget.start({.bytes = fixed_bytes + bytes_per_entry * positions});
    Search search(budget);
    EXPECT_NO_THROW(misere ? void(search.outcome(start, true)) : void(search.value(start)));
    EXPECT_GT(budget.limits().bytes - budget.bytes_free(), 10 * positions);
  }
}

}  // namespace
}  // namespace bouton::test
