#include "tools/reduction_process.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"
#include "maths/hypergraphs.h"
#include "planner/optional_work.h"
#include "rulesets/shared/known_games.h"
#include "rulesets/shared/set_game.h"
#include "tools/invariance.h"

namespace bouton {
namespace {

class Reducer {
 public:
  Reducer(const Term& term, bool misere, Planner& planner)
      : start_(term), sets_(sets_of(term)), play_{.misere = misere}, planner_(planner) {}

  ReductionProcess run() {
    for (bool changed = true; changed;) {
      const std::size_t before = process_.steps.size();
      if (!play_.misere) subtract_vectors();
      if (!drop_and_merge()) break;
      changed = process_.steps.size() > before && !solved();
    }
    recognise();
    const Allowance allowance(planner_.budget(), steps_for(Effort::standard));
    attempt(planner_.budget(), [&] { answer(); });
    return std::move(process_);
  }

 private:
  const Term& before(std::size_t step) const {
    return step == 0 ? start_ : process_.steps[step - 1].result.term;
  }
  const Term& current() const { return before(process_.steps.size()); }

  void subtract_vectors() {
    Heaps heaps = current().heaps;
    std::vector<std::string> taken;
    for (const HeapSet& vector : proved_invariants(sets_, heaps.size(), planner_)) {
      const Heaps under = heaps_at(heaps, vector);
      const BigInt times = *std::min_element(under.begin(), under.end());
      if (times.is_zero()) continue;
      for (const std::size_t place : vector) heaps[place] -= times;
      taken.push_back(fmt::format("{} x {}", brief(times), print_vector(vector, heaps.size())));
    }
    if (taken.empty()) return;
    process_.steps.push_back(
        {"invariance", "subtract " + in_words(taken),
         make_part(current().rules, heaps, one_each(first_places(heaps.size())))});
  }

  // False if no token is left in play.
  bool drop_and_merge() {
    const Regrouped kept = zero_reduced(sets_, current().heaps);
    if (kept.origins.empty()) return false;
    const HeapSet places = support(kept.origins);
    HeapSet dropped = first_places(current().heaps.size());
    std::erase_if(dropped, [&](std::size_t place) { return contains(places, {place}); });
    if (!dropped.empty()) regroup("zero", "leave out " + heaps_in_words(dropped), kept);

    const Regrouped joined = merged({sets_, one_each(first_places(places.size()))});
    std::vector<std::string> merges;
    for (const HeapSet& group : joined.origins) {
      if (group.size() > 1) merges.push_back(heaps_in_words(group));
    }
    if (!merges.empty()) regroup("merge", "merge " + join(merges, "; "), joined);
    return true;
  }

  void regroup(std::string kind, std::string text, const Regrouped& game) {
    Part result =
        make_part(planner_.ruleset(setnim_spelling(game.sets)), current().heaps, game.origins);
    process_.steps.push_back({std::move(kind), std::move(text), std::move(result)});
    sets_ = game.sets;
  }

  // Whether the game has a name of its own, and is not merely part of a larger solved one.
  bool solved() const {
    const std::size_t n = current().heaps.size();
    const std::optional<KnownGame> circle = known_circle(sets_, n, play_.misere, planner_);
    return known_family(sets_, n) || (circle && circle->origins.size() == n);
  }

  void recognise() {
    const auto& game = dynamic_cast<const MultiHeapGame&>(*current().rules);
    const std::optional<Reduction> known =
        game.reduction(current().heaps, play_.misere ? Keep::misere : Keep::outcome, planner_);
    if (!known || known->kind != Reduction::Kind::same) return;
    const Part& part = known->parts[0];
    if (support(part.origins).empty()) return;
    // Leaving out empty heaps is no progress if only putting them back gives a solved game.
    if (to_string(part.term) == to_string(start_)) return process_.steps.clear();
    process_.steps.push_back(
        {"recognition",
         part.origins == one_each(first_places(current().heaps.size()))
             ? "recognise the game"
             : "recognise the game, reading the heaps as " + print_origins(part.origins),
         part});
  }

  void answer() {
    const Term& last = current();
    process_.outcome = planner_.outcome(last, play_);
    if (!process_.outcome) return;
    planner_.explain(last, play_, process_.working);
    if (process_.outcome->value == Outcome::P) return;
    MoveList moves(1);
    planner_.winning_moves(last, play_, moves);
    if (moves.options().empty()) return;
    const Heaps to = heaps_after(last, moves.options()[0]);
    process_.reduced_move = last.rules->term(to);
    process_.winning_move = start_.rules->term(lifted(to));
  }

  // One step at a time, so that no heap gives up tokens that a vector has already claimed.
  Heaps lifted(Heaps to) const {
    for (std::size_t step = process_.steps.size(); step-- > 0;) {
      for_each_sharing(before(step).heaps, levies_of(process_.steps[step].result, to),
                       [&](const Heaps& first) {
                         to = first;
                         return false;
                       });
    }
    return to;
  }

  const Term& start_;
  SetFamily sets_;  // of the current position
  Play play_;
  Planner& planner_;
  ReductionProcess process_;
};

}  // namespace

SetFamily sets_of(const Term& term) {
  const auto* game = dynamic_cast<const MultiHeapGame*>(term.rules.get());
  if (game != nullptr && term.heaps.size() > max_set_heaps) {
    throw LimitError(fmt::format("reduce takes at most {} heaps", max_set_heaps));
  }
  if (game != nullptr && game->take() != Take::one_from_each) {
    const SetFamily sets = game->sets(term.heaps.size());
    if (!sets.empty() && (game->take() == Take::any_in_all || closed_downwards(sets)))
      return maximal(sets);
  }
  throw InputError(fmt::format(
      "{} is no set game. Reductions apply where a move may take any number from each heap of a "
      "set: setnim, circular, extended-circular, path, moore and auxiliary",
      quote(term.rules->spelling())));
}

ReductionProcess run_reductions(const Term& term, bool misere, Planner& planner) {
  return Reducer(term, misere, planner).run();
}

}  // namespace bouton
