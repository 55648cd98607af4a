// Heaps in a circle, a move taking from K of them that are one of the steps apart.
#pragma once

#include "rulesets/shared/set_game.h"

namespace bouton {

struct SolvedCircle;

class CircleGame : public SetGame {
 public:
  CircleGame(std::string spelling, std::vector<std::size_t> steps, std::size_t width)
      : SetGame(std::move(spelling)), steps_(std::move(steps)), width_(width) {}

  SetFamily sets(std::size_t heaps) const override;
  std::string objection(const Heaps& heaps) const override;
  void canonicalize(State& state) const override;
  std::optional<Reduction> reduction(const Heaps& heaps, Keep keep,
                                     Context& context) const override;

 private:
  std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                             Context& context) const override;
  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const override;
  Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                            Context& context) const override;
  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& context) const override;

  // The steps that differ on so many heaps, each at most half way round.
  std::vector<std::size_t> steps_on(std::size_t heaps) const;
  const SolvedCircle* solved(std::size_t heaps, bool misere) const;

  std::vector<std::size_t> steps_;
  std::size_t width_;
};

}  // namespace bouton
