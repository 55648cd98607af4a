#include "tools/invariance.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/text.h"
#include "rulesets/shared/known_games.h"
#include "rulesets/shared/set_game.h"

namespace bouton {
namespace {

// A vector of a game on groups of heaps holds whichever heap of each group gets the token.
void add_ungrouped(const HeapSet& vector, const SetFamily& origins, SetFamily& all) {
  for (std::vector<std::size_t> choice(vector.size()); all.size() < max_proved_vectors;) {
    HeapSet& ones = all.emplace_back();
    for (std::size_t i = 0; i < vector.size(); ++i) ones.push_back(origins[vector[i]][choice[i]]);
    std::sort(ones.begin(), ones.end());
    std::size_t i = 0;
    while (i < vector.size() && ++choice[i] == origins[vector[i]].size()) choice[i++] = 0;
    if (i == vector.size()) return;
  }
}

void add_known(const Regrouped& game, Context& context, SetFamily& all) {
  const std::size_t n = game.origins.size();
  for (const auto& known :
       {known_family(game.sets, n), known_circle(game.sets, n, false, context)}) {
    if (!known) continue;
    for (const HeapSet& vector : known->invariants) add_ungrouped(vector, game.origins, all);
  }
}

}  // namespace

SetFamily proved_invariants(const SetFamily& sets, std::size_t n, Context& context) {
  SetFamily all;
  const HeapSet played = support(sets);
  for (std::size_t place = 0; place < n; ++place) {
    if (!contains(played, {place})) all.push_back({place});
  }
  const Regrouped game = merged({trace(sets, played), one_each(played)});
  add_known(game, context, all);
  // A join is P exactly when all its parts are, so it inherits their vectors.
  const SetFamily factors = join_factors(game.sets);
  if (factors.size() > 1) {
    for (const HeapSet& factor : factors) add_known(restricted(game, factor), context, all);
  }
  return distinct(all);
}

VectorTests::VectorTests(const Ruleset& rules, const Cube& cube, Planner& planner)
    : cube_(cube),
      budget_(planner.budget()),
      outcomes_(tabulate(cube.family(rules), Quantity::outcome, planner)),
      lost_(budget_) {
  cube_.for_each(budget_, [&](std::uint64_t cell, const State& point) {
    if (outcomes_.cells[cell] != 0) return;
    Lost lost{0, static_cast<std::uint32_t>(cell), 0, 0};
    for (std::size_t place = 0; place < point.size(); ++place) {
      lost.tokens += static_cast<std::uint32_t>(point[place]);
      if (point[place] == 0) lost.empty |= 1U << place;
      if (point[place] == cube_.bound()) lost.full |= 1U << place;
    }
    lost_.push_back(lost);
  });
  std::sort(lost_.begin(), lost_.end(),
            [](const Lost& a, const Lost& b) { return a.tokens < b.tokens; });
}

// One end of a failing pair is a P-position, and those are few.
std::optional<VectorFailure> VectorTests::failure(const HeapSet& vector) const {
  const std::uint64_t mask = mask_of(vector);
  const std::uint64_t offset = cube_.offset(vector);
  constexpr std::uint64_t none = UINT32_MAX;
  std::pair<std::uint64_t, std::uint64_t> least{none, 0};  // its tokens and its cell
  for (const Lost& lost : lost_) {
    budget_.step();
    if (lost.tokens > least.first + vector.size()) break;
    if ((lost.full & mask) == 0 && outcomes_.cells[lost.cell + offset] != 0) {
      least = std::min(least, {lost.tokens, lost.cell});
    }
    if ((lost.empty & mask) == 0 && outcomes_.cells[lost.cell - offset] != 0) {
      least = std::min(least, {lost.tokens - vector.size(), lost.cell - offset});
    }
  }
  if (least.first == none) return std::nullopt;
  return VectorFailure{vector, cube_.point(least.second),
                       outcomes_.cells[least.second] == 0 ? Outcome::P : Outcome::N};
}

VectorTests::Survey VectorTests::survey() const {
  Survey survey;
  std::set<std::uint64_t> passed;
  for (const HeapSet& vector : subsets(cube_.heaps(), 1, cube_.heaps())) {
    if (outcomes_.cells[cube_.offset(vector)] != 0) continue;
    if (std::optional<VectorFailure> failed = failure(vector)) {
      survey.failures.push_back(std::move(*failed));
      continue;
    }
    const std::uint64_t mask = mask_of(vector);
    const auto splits = [&](std::uint64_t part) {
      return (part & ~mask) == 0 && passed.contains(mask ^ part);
    };
    if (std::none_of(passed.begin(), passed.end(), splits)) survey.survivors.push_back(vector);
    passed.insert(mask);
  }
  return survey;
}

std::string print_vector(const HeapSet& vector, std::size_t n) {
  std::string digits(n, '0');
  for (const std::size_t place : vector) digits[place] = '1';
  return digits;
}

HeapSet read_vector(std::string_view text, std::size_t n) {
  HeapSet vector = first_places(text.size());
  std::erase_if(vector, [&](std::size_t place) { return text[place] != '1'; });
  if (text.size() != n || vector.empty() || print_vector(vector, n) != text) {
    throw InputError(fmt::format("--vector {}: write a 0 or a 1 for each of the {}, not all 0",
                                 quote(text), counted(n, "heap")));
  }
  return vector;
}

}  // namespace bouton
