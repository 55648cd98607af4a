#include "rulesets/shared/cram_tester.h"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>
#include <vector>

#include "rulesets/shared/cram_cells.h"

namespace bouton::cram {
namespace {

constexpr std::uint64_t steps_per_option = 9;
constexpr int weight_of_a_value = 3;

// A bit for each value that a region may still have. A region has room for 28 dominoes at most,
// which bounds its value, and also the depth of the recursion here.
using Values = std::uint32_t;
constexpr Values any_value = UINT32_MAX;
constexpr unsigned value_limit = 32;

Values only(unsigned value) { return Values{1} << value; }
bool is_settled(Values values) { return (values & (values - 1)) == 0; }
unsigned least(Values values) { return static_cast<unsigned>(std::countr_zero(values)); }

// At most 32 bytes an entry: 13 for a slot, with little held twice, as the shards grow one by one.
class Table {
 public:
  explicit Table(Budget& budget) : shards_(1U << shard_bits, Shard(budget)) {}

  Values operator[](Region region) const {
    const Shard& shard = shards_[shard_of(region)];
    const auto found = shard.find(key_of(region));
    return found == shard.end() ? any_value : found->second;
  }
  void set(Region region, Values values) { shards_[shard_of(region)][key_of(region)] = values; }

 private:
  static constexpr int shard_bits = 6;

  // Two halves, since a whole word would pad each entry to 16 bytes.
  using Key = std::array<std::uint32_t, 2>;
  struct Hash {
    std::size_t operator()(Key key) const {
      const std::uint64_t word = std::uint64_t{key[1]} << 32 | key[0];
      return static_cast<std::size_t>(word ^ word >> 29);  // for a 32-bit size_t
    }
  };
  struct Equal {
    bool operator()(Key a, Key b) const { return ((a[0] ^ b[0]) | (a[1] ^ b[1])) == 0; }
  };
  using Shard =
      boost::unordered_flat_map<Key, Values, Hash, Equal, Counted<std::pair<const Key, Values>>>;

  static Key key_of(Region region) {
    return {static_cast<std::uint32_t>(region.word()),
            static_cast<std::uint32_t>(region.word() >> 32)};
  }
  static std::size_t shard_of(Region region) {
    return static_cast<std::size_t>(
        static_cast<std::uint64_t>(region.word()) * 0xBF58476D1CE4E5B9 >> (64 - shard_bits));
  }

  std::vector<Shard> shards_;
};

class Tester final : public ValueTester {
 public:
  explicit Tester(Budget& budget) : budget_(budget), table_(budget) {}

  bool has_value(View part, std::uint32_t value) override {
    open_.clear();  // a limit may have ended the last test half-way
    return value < value_limit && test(Region(part[0]), value);
  }

 private:
  // What a move leaves: one region of unknown value at most, beside others worth `rest`.
  struct Option {
    Region region;
    Values values = only(0);
    unsigned rest = 0;
    int cost = 0;
  };

  // A region is worth n exactly when no option is, and it is worth nothing less.
  bool test(Region region, unsigned value) {
    Values values = table_[region];
    if (is_settled(values) || (values & only(value)) == 0) return values == only(value);
    if (++tests_ % 4096 == 0) budget_.progress("searching positions", tests_, 0);

    const std::size_t first = open_.size();
    const bool refuted = !list_options(region, value, values) || some_option_has(value, first);
    open_.resize(first);
    table_.set(region, refuted ? values & ~only(value) : values);
    if (refuted) return false;
    for (; least(values) < value; values = table_[region]) {
      if (test(region, least(values))) return false;
    }
    table_.set(region, only(value));
    return true;
  }

  unsigned value_of(Region region) {
    while (!is_settled(table_[region])) test(region, least(table_[region]));
    return least(table_[region]);
  }

  // Rules out the value of each known option, and keeps the others that may have `value`. Stops,
  // with false, at one that has it: four tests in five end so.
  bool list_options(Region region, unsigned value, Values& values) {
    return for_each_move(region, [&](Cells left) {
      budget_.step(steps_per_option);
      const Option option = look_up(left, region.stride());
      if (is_settled(option.values)) {
        values &= ~only(option.rest);
        return option.rest != value;
      }
      if ((option.values & only(option.rest ^ value)) != 0) open_.push_back(option);
      return true;
    });
  }

  Option look_up(Cells cells, int stride) {
    // Lone dominoes are the commonest regions by far, and each is worth 1.
    const Cells ends = cells & ~Crowding(cells, stride).two;
    const Cells lone = ends & (ends >> 1 | ends >> stride);
    Option option{.rest = static_cast<unsigned>(__builtin_parityll(lone))};
    for (cells &= ~(lone | neighbours(lone, stride)); cells != 0;) {
      Region region = canonical(take_region(cells, stride));
      Values values = table_[region];
      if (is_settled(values)) {
        option.rest ^= least(values);
      } else if (is_settled(option.values)) {
        option = {region, values, option.rest};
      } else {
        if (weight(region) > weight(option.region)) {
          std::swap(region, option.region);
          option.values = values;
        }
        option.rest ^= value_of(region);
      }
    }
    return option;
  }

  // Tests the options from open_[first] on, the cheapest first. A test is harder for each smaller
  // value still to rule out, and likelier to succeed for each value that has been.
  bool some_option_has(unsigned value, std::size_t first) {
    const auto options = open_.begin() + static_cast<std::ptrdiff_t>(first);
    for (auto option = options; option != open_.end(); ++option) {
      const int handicap = std::popcount(option->values & (only(option->rest ^ value) - 1)) -
                           std::popcount(~option->values);
      option->cost = weight(option->region) + weight_of_a_value * handicap;
    }
    std::sort(options, open_.end(), [](const Option& a, const Option& b) {
      return std::pair(a.cost, a.region.word()) < std::pair(b.cost, b.region.word());
    });
    for (std::size_t at = first; at < open_.size(); ++at) {
      if (test(open_[at].region, open_[at].rest ^ value)) return true;
    }
    return false;
  }

  Budget& budget_;
  Table table_;
  std::vector<Option> open_;  // of all the tests under way
  std::uint64_t tests_ = 0;
};

}  // namespace

std::unique_ptr<ValueTester> make_tester(Budget& budget) {
  return std::make_unique<Tester>(budget);
}

}  // namespace bouton::cram
