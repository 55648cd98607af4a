#include "planner/units.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

// Joins the unfinished terms at these places into one.
std::optional<Unit> merge(const Position& position, std::vector<Place> places) {
  const auto term_at = [&](Place place) -> const Term& {
    return position[place.component].terms[place.term];
  };
  if (places.size() > 1) {
    const Place first = places[0];
    std::erase_if(places, [&](Place place) { return is_over(term_at(place)); });
    if (places.empty()) places.push_back(first);
  }
  const std::size_t component = places[0].component;
  Unit unit{{term_at(places[0]).rules, {}}, position[component].pass, component};
  const Ruleset& rules = *unit.term.rules;
  if (places.size() > 1 && !rules.traits().additive) return std::nullopt;
  for (const Place place : places) {
    const Term& term = term_at(place);
    const bool own_pass = unit.pass || position[place.component].pass;
    if (term.rules->spelling() != rules.spelling() || (own_pass && place.component != component)) {
      return std::nullopt;
    }
    unit.term.heaps.insert(unit.term.heaps.end(), term.heaps.begin(), term.heaps.end());
    const std::size_t count = rules.summands(term.heaps).size();
    for (std::size_t summand = 0; summand < count; ++summand)
      unit.sites.push_back({place, summand});
  }
  return unit;
}

void add_places(const Position& position, std::size_t component, std::vector<Place>& places) {
  for (std::size_t term = 0; term < position[component].terms.size(); ++term) {
    places.push_back({component, term});
  }
}

}  // namespace

std::vector<Unit> independent_units(const Position& position) {
  std::vector<Unit> units;
  units.reserve(position.size());
  std::vector<Place> places;
  for (std::size_t component = 0; component < position.size(); ++component) {
    places.clear();
    add_places(position, component, places);
    if (position[component].pass) {
      units.push_back(merge(position, places).value_or(Unit{{}, true, component}));
      continue;
    }
    for (const Place place : places) {
      const Term& term = position[component].terms[place.term];
      std::size_t index = 0;
      for (Heaps& summand : term.rules->summands(term.heaps)) {
        units.push_back({{term.rules, std::move(summand)}, false, component, {{place, index++}}});
      }
    }
  }
  return units;
}

std::optional<Unit> as_one_unit(const Position& position) {
  std::vector<Place> places;
  for (std::size_t component = 0; component < position.size(); ++component) {
    add_places(position, component, places);
  }
  return places.empty() ? std::nullopt : merge(position, places);
}

Method combined(const std::vector<Method>& methods) {
  constexpr std::size_t most_names = 5;
  Method method;
  std::vector<std::string> names;
  for (const Method& each : methods) {
    method.kind = std::max(method.kind, each.kind);
    if (names.size() > most_names || std::count(names.begin(), names.end(), each.name) > 0)
      continue;
    names.push_back(names.size() < most_names ? each.name : "and others");
  }
  method.name = names.empty() ? "no move is left" : join(names, "; ");
  return method;
}

}  // namespace bouton
