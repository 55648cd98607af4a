#include "rulesets/shared/string_values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

__extension__ using Strings = unsigned __int128;  // a bit for each

constexpr int moon_value = 255;

Strings bit(std::size_t index) { return Strings{1} << index; }
bool is_single(Strings set) { return set != 0 && (set & (set - 1)) == 0; }

std::size_t first_of(Strings set) {
  const auto low = static_cast<std::uint64_t>(set);
  return static_cast<std::size_t>(
      low != 0 ? std::countr_zero(low)
               : 64 + std::countr_zero(static_cast<std::uint64_t>(set >> 64)));
}

// Two words rather than one wide integer, whose alignment would waste a third of each entry.
using Key = std::pair<std::uint64_t, std::uint64_t>;
Key key_of(Strings set) {
  return {static_cast<std::uint64_t>(set), static_cast<std::uint64_t>(set >> 64)};
}

// The ground does not connect strings. `strings` have from <= to.
std::vector<std::vector<Edge>> connected_parts(const std::vector<Edge>& strings) {
  std::map<std::int64_t, std::int64_t> parent;
  const auto root = [&](std::int64_t coin) {
    parent.emplace(coin, coin);
    while (parent[coin] != coin) coin = parent[coin] = parent[parent[coin]];
    return coin;
  };
  for (const Edge string : strings) {
    if (string.from == 0) continue;
    const std::int64_t joined = root(string.from);
    parent[root(string.to)] = joined;
  }
  std::map<std::int64_t, std::size_t> numbers;
  std::vector<std::vector<Edge>> parts;
  for (const Edge string : strings) {
    const std::size_t number = numbers.emplace(root(string.to), parts.size()).first->second;
    if (number == parts.size()) parts.emplace_back();
    parts[number].push_back(string);
  }
  return parts;
}

}  // namespace

// The subsets of one sorted list of strings.
class StringValues::Web {
 public:
  Web(const std::vector<Edge>& strings, Budget& budget)
      : strings_(strings), budget_(budget), memo_(budget) {
    std::map<std::int64_t, std::size_t> numbers{{0, ground_node}};
    const auto number = [&](std::int64_t coin) {
      return numbers.emplace(coin, numbers.size()).first->second;
    };
    for (const Edge string : strings) ends_.push_back({number(string.from), number(string.to)});
    tied_.resize(numbers.size());
    for (std::size_t string = 0; string < ends_.size(); ++string) {
      for (const std::size_t coin : ends_[string]) {
        if (coin != ground_node) tied_[coin] |= bit(string);
      }
      if (string > 0 && ends_[string] == ends_[string - 1]) repeats_ |= bit(string);
    }
  }

  // A sorted list as a subset, using the first of any parallel strings; 0 if it is none.
  Strings subset(const std::vector<Edge>& strings) const {
    Strings set = 0;
    auto at = strings_.begin();
    for (const Edge string : strings) {
      at = std::lower_bound(at, strings_.end(), string);
      if (at == strings_.end() || *at != string) return 0;
      set |= bit(static_cast<std::size_t>(at++ - strings_.begin()));
    }
    return set;
  }

  int value(Strings set) {
    for (std::size_t coin = 1; coin < tied_.size(); ++coin) {
      if (!capture(set, coin)) return moon_value;
    }
    return settled_value(set);
  }

 private:
  static constexpr std::size_t ground_node = 0;

  std::size_t across(Strings string, std::size_t coin) const {
    const auto& ends = ends_[first_of(string)];
    return ends[0] ^ ends[1] ^ coin;
  }

  // The shortcut of Winning Ways. Frees `coin` if it hangs by one string, and any that then do,
  // which keeps the value. False if the player could also decline the last two, which is loony.
  bool capture(Strings& set, std::size_t coin) const {
    while (is_single(set & tied_[coin])) {
      const Strings string = set & tied_[coin];
      coin = across(string, coin);
      set ^= string;
      const Strings onward = set & tied_[coin];
      if (is_single(onward) && !is_single(set & tied_[across(onward, coin)])) return false;
    }
    return true;
  }

  Strings part_with_first(Strings set) const {
    Strings part = set & -set;
    for (Strings fresh = part; fresh != 0 && part != set;) {
      const auto& ends = ends_[first_of(fresh)];
      const Strings added = (tied_[ends[0]] | tied_[ends[1]]) & set & ~part;
      fresh = (fresh & (fresh - 1)) | added;
      part |= added;
    }
    return part;
  }

  // For a set in which no coin can be freed. The recursion is no deeper than the set is large.
  int settled_value(Strings set) {
    if (set == 0) return 0;
    if (const auto known = memo_.find(key_of(set)); known != memo_.end()) return known->second;
    const Strings part = part_with_first(set);
    if (part != set) return settled_value(part) ^ settled_value(set ^ part);

    Strings seen = 0;
    // Of parallel strings, only the last is cut.
    for (Strings cuts = set & ~((set & repeats_) >> 1); cuts != 0; cuts &= cuts - 1) {
      budget_.step(6);
      const std::size_t string = first_of(cuts);
      Strings left = set ^ bit(string);
      if (capture(left, ends_[string][0]) && capture(left, ends_[string][1])) {
        seen |= bit(static_cast<std::size_t>(settled_value(left)));
      }
    }
    const auto mex = static_cast<std::uint8_t>(first_of(~seen));
    memo_.emplace(key_of(set), mex);
    return mex;
  }

  std::vector<Edge> strings_;
  Budget& budget_;
  std::vector<std::array<std::size_t, 2>> ends_;
  std::vector<Strings> tied_;  // for each coin; none for the ground
  Strings repeats_ = 0;        // the strings parallel to the one before
  boost::unordered_flat_map<Key, std::uint8_t, boost::hash<Key>, std::equal_to<>,
                            Counted<std::pair<const Key, std::uint8_t>>>
      memo_;
};

Affine StringValues::connected_value(const std::vector<Edge>& strings) {
  if (strings.size() > most_connected_strings) {
    throw LimitError(fmt::format("nimstring is searched for up to {} connected strings, not {}",
                                 most_connected_strings, strings.size()));
  }
  std::shared_ptr<Web> web = webs_[strings[0]];
  if (!web || web->subset(strings) == 0) {
    web = std::make_shared<Web>(strings, budget_);
    for (const Edge string : strings) webs_[string] = web;
  }
  const int value = web->value(web->subset(strings));
  return value == moon_value ? Affine{0, true} : Affine{value};
}

Affine StringValues::value(std::vector<Edge> strings) {
  budget_.step(40 * strings.size());
  for (Edge& string : strings) {
    if (string.from > string.to) std::swap(string.from, string.to);
  }
  std::sort(strings.begin(), strings.end());
  std::vector<std::vector<Edge>> parts = connected_parts(strings);
  // A small part may be the moon, and spare the search of a large one.
  std::stable_sort(parts.begin(), parts.end(),
                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
  Affine total;
  for (const std::vector<Edge>& part : parts) {
    if (!total.moon) total = total ^ connected_value(part);
  }
  return total;
}

}  // namespace bouton
