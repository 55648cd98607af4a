#include "rulesets/shared/set_moves.h"

#include <algorithm>

#include "core/reader.h"
#include "core/text.h"

namespace bouton {
namespace {

State indicator(std::size_t heaps, const HeapSet& set) {
  State vector(heaps);
  for (const std::size_t place : set) vector[place] = 1;
  return vector;
}

Cone cone_over(std::size_t heaps, const HeapSet& offset, const HeapSet& generators) {
  Cone cone{indicator(heaps, offset), {}};
  for (const std::size_t place : generators) cone.generators.push_back(indicator(heaps, {place}));
  return cone;
}

// Sorts moves by the first heap that they touch: the rest of them lies in a tail of some set.
std::vector<Cone> any_in_all_cones(std::size_t heaps, const SetFamily& sets) {
  std::vector<SetFamily> tails(heaps);
  for (const HeapSet& set : sets) {
    for (auto first = set.begin(); first != set.end(); ++first) {
      tails[*first].emplace_back(first, set.end());
    }
  }
  std::vector<Cone> cones;
  for (std::size_t first = 0; first < heaps; ++first) {
    for (const HeapSet& tail : maximal(tails[first])) {
      cones.push_back(cone_over(heaps, {first}, tail));
    }
  }
  return cones;
}

}  // namespace

bool list_moves(View state, const HeapSet& set, Take take, Sink& sink) {
  const std::int64_t least = take == Take::any_in_all ? 0 : 1;
  State option(state.begin(), state.end());
  for (const std::size_t place : set) {
    if ((option[place] -= least) < 0) return true;
  }
  if (least > 0 && !sink.leave(option)) return false;
  if (take == Take::one_from_each) return true;
  for (;;) {
    auto place = set.begin();
    for (; place != set.end() && option[*place] == 0; ++place) {
      option[*place] = state[*place] - least;
    }
    if (place == set.end()) return true;
    --option[*place];
    if (!sink.leave(option)) return false;
  }
}

std::optional<std::vector<Cone>> set_cones(std::size_t heaps, const SetFamily& sets, Take take) {
  if (sets.size() > max_cone_sets || !missing_heap(sets, heaps).empty()) return std::nullopt;
  if (take == Take::any_in_all) return any_in_all_cones(heaps, sets);
  std::vector<Cone> cones;
  for (const HeapSet& set : distinct(sets)) {
    cones.push_back(cone_over(heaps, set, take == Take::some_from_each ? set : HeapSet()));
  }
  return cones;
}

Text only_parameter(std::span<const Text> parameters, std::string_view usage) {
  expect_parameters(parameters, 1, 1, usage);
  return parameters[0];
}

std::size_t read_width(Text text) {
  constexpr std::int64_t max_width = 1'000'000'000;
  return static_cast<std::size_t>(read_int(text, "K, the number of heaps in a move", 1, max_width));
}

SetFamily read_sets(Text text) {
  SetFamily sets;
  for (const Text written : split(text, ',')) {
    if (sets.size() == max_sets) refuse(written, fmt::format("at most {} sets are read", max_sets));
    HeapSet set;
    for (const Text number : split(written, '-')) {
      if (trim(number).text.empty()) {
        refuse(text, "a heap number is missing; write the sets like 1-2,2-3");
      }
      const auto place =
          static_cast<std::size_t>(read_int(trim(number), "a heap number", 1, max_set_heaps) - 1);
      if (std::find(set.begin(), set.end(), place) != set.end()) {
        refuse(written, fmt::format("heap {} is named twice in one set", place + 1));
      }
      set.push_back(place);
    }
    std::sort(set.begin(), set.end());
    sets.push_back(std::move(set));
  }
  return sets;
}

std::string missing_heap(const SetFamily& sets, std::size_t heaps) {
  for (const HeapSet& set : sets) {
    if (!set.empty() && set.back() >= heaps) {
      return fmt::format("the set {} names heap {}, but the position has {}", print_family({set}),
                         set.back() + 1, counted(heaps, "heap"));
    }
  }
  return {};
}

Heaps heaps_at(const Heaps& heaps, const std::vector<std::size_t>& places) {
  Heaps chosen;
  for (const std::size_t place : places) chosen.push_back(heaps[place]);
  return chosen;
}

std::size_t count_above_one(const Heaps& heaps) {
  return static_cast<std::size_t>(
      std::count_if(heaps.begin(), heaps.end(), [](const BigInt& heap) { return heap > 1; }));
}

std::string brief_heaps(const Heaps& heaps) {
  constexpr std::size_t most_shown = 24;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(heaps.size(), most_shown); ++i) {
    shown.push_back(brief(heaps[i]));
  }
  if (heaps.size() > most_shown) shown.push_back(fmt::format("... ({} heaps)", heaps.size()));
  return join(shown, " ");
}

}  // namespace bouton
