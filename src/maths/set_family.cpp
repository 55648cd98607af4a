#include "maths/set_family.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>
#include <unordered_set>

#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t absent = SIZE_MAX;

std::size_t span_of(const SetFamily& family) {
  std::size_t span = 0;
  for (const HeapSet& set : family) {
    if (!set.empty()) span = std::max(span, set.back() + 1);
  }
  return span;
}

// Keeps the sets that no other set beats. Only a set of another size can.
template <typename Beats>
SetFamily unbeaten(const SetFamily& family, Beats beats) {
  std::map<std::size_t, std::vector<const HeapSet*>> by_size;
  for (const HeapSet& set : family) by_size[set.size()].push_back(&set);
  SetFamily kept;
  for (const HeapSet& set : family) {
    const bool beaten = std::any_of(by_size.begin(), by_size.end(), [&](const auto& group) {
      return group.first != set.size() &&
             std::any_of(group.second.begin(), group.second.end(),
                         [&](const HeapSet* other) { return beats(*other, set); });
    });
    if (!beaten) kept.push_back(set);
  }
  return kept;
}

SetFamily renumbered(const SetFamily& family, const std::vector<std::size_t>& places,
                     bool whole_sets_only) {
  std::vector<std::size_t> number(span_of(family), absent);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] < number.size()) number[places[i]] = i;
  }
  SetFamily result;
  for (const HeapSet& set : family) {
    HeapSet kept;
    for (const std::size_t place : set) {
      if (number[place] != absent) kept.push_back(number[place]);
    }
    if (whole_sets_only && kept.size() < set.size()) continue;
    std::sort(kept.begin(), kept.end());
    result.push_back(std::move(kept));
  }
  return result;
}

// Groups the support by equal keys.
template <typename Key>
SetFamily classes_by(const SetFamily& family, Key key) {
  std::map<std::decay_t<decltype(key(0))>, std::size_t> index;
  SetFamily classes;
  for (const std::size_t place : support(family)) {
    const auto entry = index.emplace(key(place), classes.size());
    if (entry.second) classes.emplace_back();
    classes[entry.first->second].push_back(place);
  }
  return classes;
}

using WideMask = std::bitset<max_join_heaps>;

// How many different sets remain when each is cut down to the places in `within`.
std::uint64_t count_traces(const std::vector<WideMask>& masks, const WideMask& within) {
  std::unordered_set<WideMask> traces;
  for (const WideMask& mask : masks) traces.insert(mask & within);
  return traces.size();
}

std::vector<std::string> numerals(const std::vector<std::size_t>& places) {
  std::vector<std::string> words;
  for (const std::size_t place : places) words.push_back(std::to_string(place + 1));
  return words;
}

}  // namespace

HeapSet first_places(std::size_t count) {
  HeapSet places(count);
  std::iota(places.begin(), places.end(), std::size_t{0});
  return places;
}

std::uint64_t capped_binomial(std::size_t n, std::size_t k) {
  constexpr std::uint64_t cap = std::uint64_t{1} << 32;
  if (k > n) return 0;
  std::uint64_t count = 1;
  for (std::size_t i = 0; i < std::min(k, n - k) && count < cap; ++i) {
    count = count * (n - i) / (i + 1);
  }
  return std::min(count, cap);
}

bool next_subset(HeapSet& subset, std::size_t n) {
  const std::size_t size = subset.size();
  for (std::size_t i = size; i-- > 0;) {
    if (subset[i] + size - i < n) {
      std::iota(subset.begin() + static_cast<std::ptrdiff_t>(i), subset.end(), subset[i] + 1);
      return true;
    }
  }
  return false;
}

bool for_each_subset(const HeapSet& places, std::size_t least, std::size_t most,
                     const SetVisitor& visit) {
  for (std::size_t size = least; size <= std::min(most, places.size()); ++size) {
    HeapSet chosen = first_places(size);
    HeapSet subset(size);
    do {
      for (std::size_t i = 0; i < size; ++i) subset[i] = places[chosen[i]];
      if (!visit(subset)) return false;
    } while (next_subset(chosen, places.size()));
  }
  return true;
}

SetFamily subsets(std::size_t n, std::size_t least, std::size_t most) {
  SetFamily family;
  for_each_subset(first_places(n), least, most, [&](const HeapSet& subset) {
    family.push_back(subset);
    return true;
  });
  return family;
}

SetFamily row_windows(std::size_t n, std::size_t width) {
  width = std::min(width, n);
  SetFamily family(n - width + 1, HeapSet(width));
  for (std::size_t start = 0; start < family.size(); ++start) {
    std::iota(family[start].begin(), family[start].end(), start);
  }
  return family;
}

SetFamily circle_windows(std::size_t n, const std::vector<std::size_t>& steps, std::size_t width) {
  SetFamily family;
  for (const std::size_t step : steps) {
    const std::size_t size = std::min(width, n / std::gcd(step, n));
    for (std::size_t start = 0; start < n; ++start) {
      HeapSet window(size);
      for (std::size_t i = 0; i < size; ++i) window[i] = (start + i * (step % n)) % n;
      std::sort(window.begin(), window.end());
      family.push_back(std::move(window));
    }
  }
  return distinct(std::move(family));
}

std::uint64_t mask_of(const HeapSet& set) {
  std::uint64_t mask = 0;
  for (const std::size_t place : set) mask |= std::uint64_t{1} << place;
  return mask;
}

bool contains(const HeapSet& set, const HeapSet& subset) {
  return subset.size() <= set.size() &&
         std::includes(set.begin(), set.end(), subset.begin(), subset.end());
}

bool meet(const HeapSet& a, const HeapSet& b) {
  return std::any_of(a.begin(), a.end(), [&](std::size_t place) {
    return std::binary_search(b.begin(), b.end(), place);
  });
}

SetFamily distinct(SetFamily family) {
  std::erase(family, HeapSet());
  std::sort(family.begin(), family.end());
  family.erase(std::unique(family.begin(), family.end()), family.end());
  return family;
}

SetFamily maximal(SetFamily family) { return unbeaten(distinct(std::move(family)), contains); }

SetFamily minimal(SetFamily family) {
  return unbeaten(distinct(std::move(family)),
                  [](const HeapSet& other, const HeapSet& set) { return contains(set, other); });
}

HeapSet support(const SetFamily& family) {
  std::vector<bool> used(span_of(family));
  for (const HeapSet& set : family) {
    for (const std::size_t place : set) used[place] = true;
  }
  HeapSet places = first_places(used.size());
  std::erase_if(places, [&](std::size_t place) { return !used[place]; });
  return places;
}

SetFamily trace(const SetFamily& family, const std::vector<std::size_t>& places) {
  return maximal(renumbered(family, places, false));
}

SetFamily induced(const SetFamily& family, const std::vector<std::size_t>& places) {
  return distinct(renumbered(family, places, true));
}

SetFamily components(const SetFamily& family) {
  HeapSet parent = first_places(span_of(family));
  const auto root = [&](std::size_t place) {
    while (parent[place] != place) place = parent[place] = parent[parent[place]];
    return place;
  };
  for (const HeapSet& set : family) {
    for (const std::size_t place : set) {
      const std::size_t joined = root(set.front());
      parent[root(place)] = joined;
    }
  }
  return classes_by(family, root);
}

SetFamily twin_classes(const SetFamily& family) {
  SetFamily holders(span_of(family));
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (const std::size_t place : family[i]) holders[place].push_back(i);
  }
  return classes_by(family, [&](std::size_t place) { return holders[place]; });
}

// Factors the traces on ever more places. A factor either survives the next place or joins it.
SetFamily join_factors(const SetFamily& family) {
  if (span_of(family) > max_join_heaps) return {support(family)};
  std::vector<WideMask> masks(family.size());
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (const std::size_t place : family[i]) masks[i].set(place);
  }
  std::vector<WideMask> factors;
  WideMask seen;
  for (const std::size_t place : support(family)) {
    WideMask joined = WideMask().set(place);
    seen |= joined;
    const std::uint64_t whole = count_traces(masks, seen);
    std::erase_if(factors, [&](const WideMask& factor) {
      if (count_traces(masks, factor) * count_traces(masks, seen & ~factor) == whole) return false;
      joined |= factor;
      return true;
    });
    factors.push_back(joined);
  }
  return classes_by(family, [&](std::size_t place) {
    return std::find_if(factors.begin(), factors.end(),
                        [&](const WideMask& factor) { return factor[place]; });
  });
}

std::string print_family(const SetFamily& family) {
  std::vector<std::string> sets;
  for (const HeapSet& set : family) sets.push_back(join(numerals(set), "-"));
  return join(sets, ",");
}

std::string heaps_in_words(const std::vector<std::size_t>& places) {
  constexpr std::size_t most_named = 12;
  if (places.size() > most_named) return fmt::format("{} heaps", places.size());
  return (places.size() == 1 ? "heap " : "heaps ") + in_words(numerals(places));
}

}  // namespace bouton
