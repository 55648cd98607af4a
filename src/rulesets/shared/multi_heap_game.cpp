#include "rulesets/shared/multi_heap_game.h"

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

Keep needed_for(Play play) {
  return play.pass ? Keep::game_tree : play.misere ? Keep::misere : Keep::outcome;
}

}  // namespace

void MultiHeapGame::moves(View state, Sink& sink) const {
  for (const HeapSet& set : sets(state.size())) {
    if (!list_moves(state, set, take_, sink)) return;
  }
}

bool MultiHeapGame::finished(const Heaps& heaps) const {
  return !has_move_by_small_heaps(*this, heaps);
}

std::optional<std::vector<Cone>> MultiHeapGame::cones(std::size_t heaps) const {
  if (heaps > max_heaps_with_cones) return std::nullopt;
  return set_cones(heaps, sets(heaps), take_);
}

std::optional<Proved<BigInt>> MultiHeapGame::value(const Heaps& heaps, Context& context) const {
  const std::optional<Reduction> reduced = reduction(heaps, Keep::value, context);
  return reduced ? reduced->value(false, context) : own_value(heaps, context);
}

std::optional<Proved<BigInt>> MultiHeapGame::value_with_pass(const Heaps& heaps,
                                                             Context& context) const {
  const std::optional<Reduction> reduced = reduction(heaps, Keep::game_tree, context);
  return reduced ? reduced->value(true, context) : std::nullopt;
}

std::optional<Proved<Outcome>> MultiHeapGame::outcome(const Heaps& heaps, Play play,
                                                      Context& context) const {
  if (const auto reduced = reduction(heaps, needed_for(play), context)) {
    return reduced->outcome(play, context);
  }
  return play.pass ? std::nullopt : own_outcome(heaps, play.misere, context);
}

Coverage MultiHeapGame::moves_to_value(const Heaps& heaps, bool pass, const BigInt& target,
                                       MoveList& moves, Context& context) const {
  if (target.is_zero()) return winning_moves(heaps, {.pass = pass}, moves, context);
  DistinctMoves distinct(*this, heaps, moves);
  if (const auto reduced = reduction(heaps, pass ? Keep::game_tree : Keep::value, context)) {
    return reduced->moves_to_value(heaps, pass, target, distinct, context);
  }
  return pass ? Coverage::none : own_moves(heaps, target, distinct, context);
}

Coverage MultiHeapGame::winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                                      Context& context) const {
  DistinctMoves distinct(*this, heaps, moves);
  if (const auto reduced = reduction(heaps, needed_for(play), context)) {
    return reduced->winning_moves(heaps, play, distinct, context);
  }
  if (play.pass) return Coverage::none;
  return play.misere ? own_misere_moves(heaps, distinct, context)
                     : own_moves(heaps, 0, distinct, context);
}

std::optional<bool> MultiHeapGame::fickle(const Heaps& heaps, Context& context) const {
  const std::optional<Reduction> reduced = reduction(heaps, Keep::value, context);
  return reduced ? reduced->fickle(context) : own_fickle(heaps, context);
}

void MultiHeapGame::explain(const Heaps& heaps, Play play, Working& working,
                            Context& context) const {
  if (const auto reduced = reduction(heaps, needed_for(play), context)) {
    reduced->explain(heaps, play, working, context);
  } else if (!play.pass) {
    own_explanation(heaps, play.misere, working, context);
  }
}

std::optional<Proved<BigInt>> MultiHeapGame::own_value(const Heaps& /*heaps*/,
                                                       Context& /*context*/) const {
  return std::nullopt;
}

std::optional<Proved<Outcome>> MultiHeapGame::own_outcome(const Heaps& /*heaps*/, bool /*misere*/,
                                                          Context& /*context*/) const {
  return std::nullopt;
}

Coverage MultiHeapGame::own_moves(const Heaps& /*heaps*/, const BigInt& /*target*/,
                                  DistinctMoves& /*moves*/, Context& /*context*/) const {
  return Coverage::none;
}

Coverage MultiHeapGame::own_misere_moves(const Heaps& /*heaps*/, DistinctMoves& /*moves*/,
                                         Context& /*context*/) const {
  return Coverage::none;
}

std::optional<bool> MultiHeapGame::own_fickle(const Heaps& /*heaps*/, Context& /*context*/) const {
  return std::nullopt;
}

void MultiHeapGame::own_explanation(const Heaps& /*heaps*/, bool /*misere*/, Working& /*working*/,
                                    Context& /*context*/) const {}

ChoiceGame::ChoiceGame(std::string_view name, std::size_t least, std::size_t most, Take take)
    : MultiHeapGame(fmt::format("{}:{}", name, most), take, {.interchangeable = true}),
      least_(least),
      most_(most) {}

std::uint64_t ChoiceGame::count_sets(std::size_t heaps) const {
  std::uint64_t count = 0;
  for (std::size_t size = least_; size <= std::min(most_, heaps); ++size) {
    count += capped_binomial(heaps, size);
  }
  return count;
}

SetFamily ChoiceGame::sets(std::size_t heaps) const {
  if (heaps > max_set_heaps || count_sets(heaps) > max_sets) {
    throw LimitError(
        fmt::format("{} on {} heaps is too large to write out: the limits are {} "
                    "heaps and {} sets",
                    spelling(), heaps, max_set_heaps, max_sets));
  }
  return subsets(heaps, least_, most_);
}

std::optional<Reduction> ChoiceGame::reduction(const Heaps& heaps, Keep /*keep*/,
                                               Context& context) const {
  context.budget().step(heaps.size());
  const HeapSet places = non_empty(heaps);
  if (places.size() < least_) return no_moves(context);
  if (take() == Take::some_from_each) {
    if (most_ == 1) return same_as(context.ruleset("nim"), heaps, one_each(places));
    if (least_ == 1 && most_ >= places.size()) {
      return same_as(context.ruleset("nim"), heaps, {places});
    }
  }
  if (places.size() == heaps.size()) return std::nullopt;
  return same_as(shared_from_this(), heaps, one_each(places));
}

void ChoiceGame::moves(View state, Sink& sink) const {
  for_each_subset(non_empty(state), least_, most_,
                  [&](const HeapSet& set) { return list_moves(state, set, take(), sink); });
}

std::optional<std::vector<Cone>> ChoiceGame::cones(std::size_t heaps) const {
  if (heaps > max_heaps_with_cones) return std::nullopt;
  // Where a move may spare any of its heaps, the largest sets describe it in fewer cones.
  if (take() == Take::some_from_each && least_ == 1) {
    const std::size_t size = std::min(most_, heaps);
    if (capped_binomial(heaps, size) > max_cone_sets) return std::nullopt;
    return set_cones(heaps, subsets(heaps, size, size), Take::any_in_all);
  }
  return count_sets(heaps) > max_cone_sets ? std::nullopt : MultiHeapGame::cones(heaps);
}

Reduction same_as(const RulesetPtr& rules, const Heaps& heaps, SetFamily origins) {
  return {Reduction::Kind::same, {make_part(rules, heaps, std::move(origins))}};
}

Reduction no_moves(Context& context) { return same_as(context.ruleset("nim"), {}, SetFamily(1)); }

}  // namespace bouton
