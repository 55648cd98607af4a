// A position restated as positions of other rulesets, which the solver answers; their moves are
// then lifted back to the heaps as they were typed.
#pragma once

#include "maths/level_sets.h"
#include "rulesets/shared/set_moves.h"

namespace bouton {

// What a reduction has to keep.
enum class Keep : std::uint8_t {
  outcome,  // in normal play
  value,
  misere,
  game_tree,  // as under a pass
};

struct Part {
  Term term;
  // For each of its heaps, the original heaps that it is the total of; none for an added empty one.
  SetFamily origins;
};

// The ruleset's position with these origins.
Part make_part(const RulesetPtr& rules, const Heaps& heaps, SetFamily origins);
// Origins that merge nothing.
SetFamily one_each(const std::vector<std::size_t>& places);
// The heaps that a move leaves, each in its place.
Heaps heaps_after(const Term& term, const Option& option);
// What a move of the part, which leaves it the heaps `to`, takes from the original heaps.
std::vector<Levy> levies_of(const Part& part, const Heaps& to);
// "1, 2+3, -, 4": the origins, counting from 1.
std::string print_origins(const SetFamily& origins);

struct Reduction {
  enum class Kind : std::uint8_t {
    same,  // one part
    sum,   // a move is made in one of the parts
    join,  // a move is made in any number of them at once
  };
  Kind kind = Kind::same;
  std::vector<Part> parts;

  // As Ruleset's theorems. `heaps` is the original position.
  std::optional<Proved<BigInt>> value(bool pass, Context& context) const;
  std::optional<Proved<Outcome>> outcome(Play play, Context& context) const;
  std::optional<bool> fickle(Context& context) const;
  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, DistinctMoves& moves,
                          Context& context) const;
  Coverage winning_moves(const Heaps& heaps, Play play, DistinctMoves& moves,
                         Context& context) const;
  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const;
};

}  // namespace bouton
