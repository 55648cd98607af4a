#include "rulesets/shared/set_game.h"

#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/known_games.h"

namespace bouton {
namespace {

// The original heaps behind each of some groups of the game's heaps.
SetFamily origins_of(const Regrouped& game, const SetFamily& groups) {
  SetFamily origins;
  for (const HeapSet& group : groups) {
    HeapSet& all = origins.emplace_back();
    for (const std::size_t place : group) {
      all.insert(all.end(), game.origins[place].begin(), game.origins[place].end());
    }
    std::sort(all.begin(), all.end());
  }
  return origins;
}

Part known_part(const Regrouped& game, const KnownGame& known, const Heaps& heaps,
                Context& context) {
  return make_part(context.ruleset(known.spelling), heaps, origins_of(game, known.origins));
}

Part part_for(const Regrouped& game, const Heaps& heaps, Context& context) {
  const std::optional<KnownGame> known = known_family(game.sets, game.origins.size());
  if (known) return known_part(game, *known, heaps, context);
  return make_part(context.ruleset(setnim_spelling(game.sets)), heaps, game.origins);
}

// The smaller parts come first, as the likelier to be solved.
Reduction divided(Reduction::Kind kind, const Regrouped& game, SetFamily divisions,
                  const Heaps& heaps, Context& context) {
  std::stable_sort(divisions.begin(), divisions.end(),
                   [](const HeapSet& a, const HeapSet& b) { return a.size() < b.size(); });
  Reduction reduction{kind, {}};
  for (const HeapSet& places : divisions) {
    reduction.parts.push_back(part_for(restricted(game, places), heaps, context));
  }
  return reduction;
}

Reduction whole(Part part) { return {Reduction::Kind::same, {std::move(part)}}; }

// The game as a solved one or in parts, as far as that keeps what it has to.
std::optional<Reduction> recognised(const Regrouped& game, const Heaps& heaps, Keep keep,
                                    Context& context) {
  const std::size_t n = game.origins.size();
  const std::optional<KnownGame> family = known_family(game.sets, n);
  const bool open_path = family && family->spelling.starts_with("path") &&
                         (keep != Keep::outcome || n > 2 * game.sets[0].size());
  if (family && !open_path) return whole(known_part(game, *family, heaps, context));

  if (keep == Keep::outcome || keep == Keep::misere) {
    const auto circle = known_circle(game.sets, n, keep == Keep::misere, context);
    if (keep == Keep::outcome && (!circle || circle->origins.size() > n)) {
      const SetFamily factors = join_factors(game.sets);
      if (factors.size() > 1) return divided(Reduction::Kind::join, game, factors, heaps, context);
    }
    if (circle) return whole(known_part(game, *circle, heaps, context));
  }
  if (keep == Keep::outcome || keep == Keep::value) {
    const SetFamily islands = components(game.sets);
    if (islands.size() > 1) return divided(Reduction::Kind::sum, game, islands, heaps, context);
  }
  return std::nullopt;
}

}  // namespace

std::string SetGame::objection(const Heaps& heaps) const {
  if (heaps.size() <= max_set_heaps) return {};
  return fmt::format("it takes at most {} heaps", max_set_heaps);
}

bool SetGame::split(View state, Sink& parts) const {
  // Outside this range, looking for parts at every option costs more than it saves.
  constexpr std::size_t fewest_heaps = 9;
  constexpr std::size_t most_heaps = 100;
  if (state.size() < fewest_heaps || state.size() > most_heaps) return false;
  if (std::find(state.begin(), state.end(), 0) == state.end()) return false;
  SetFamily live = sets(state.size());
  for (HeapSet& set : live)
    std::erase_if(set, [&](std::size_t place) { return state[place] == 0; });
  const SetFamily islands = components(live);
  if (islands.size() < 2) return false;
  std::vector<State> states(islands.size(), State(state.size()));
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < islands.size(); ++i) {
    for (const std::size_t place : islands[i]) states[i][place] = state[place];
    pieces.push_back({states[i]});
  }
  parts.option(pieces, Turn::ends);
  return true;
}

std::optional<Reduction> SetGame::reduction(const Heaps& heaps, Keep keep, Context& context) const {
  const SetFamily all = sets(heaps.size());
  context.budget().step(all.size() * (heaps.size() + 10) * 10);
  const Regrouped game = merged(zero_reduced(all, heaps));
  if (game.origins.empty()) return no_moves(context);
  std::optional<Reduction> reduced = recognised(game, heaps, keep, context);
  // Empty heaps cost the engines nothing, but fewer non-empty ones make a smaller table.
  if (!reduced && game.origins.size() < non_empty(heaps).size()) {
    reduced = whole(part_for(game, heaps, context));
  }
  if (!reduced) return std::nullopt;
  const Term& first = reduced->parts[0].term;
  const bool itself = first.rules->spelling() == spelling() && first.heaps.size() == heaps.size();
  return itself ? std::nullopt : reduced;
}

Regrouped zero_reduced(const SetFamily& sets, const Heaps& heaps) {
  HeapSet places = support(sets);
  std::erase_if(places, [&](std::size_t place) { return heaps[place].is_zero(); });
  return {trace(sets, places), one_each(places)};
}

Regrouped merged(const Regrouped& game) {
  const SetFamily twins = twin_classes(game.sets);
  if (twins.size() == game.origins.size()) return game;
  HeapSet firsts;
  for (const HeapSet& group : twins) firsts.push_back(group[0]);
  return {trace(game.sets, firsts), origins_of(game, twins)};
}

Regrouped restricted(const Regrouped& game, const HeapSet& places) {
  return {trace(game.sets, places), origins_of(game, one_each(places))};
}

}  // namespace bouton
