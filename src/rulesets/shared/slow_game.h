// Games that take one token from each chosen heap. Where they are solved the options that matter
// are few, so moves are found by putting the theorem to each of them.
#pragma once

#include "rulesets/shared/multi_heap_game.h"

namespace bouton {

// What the theorems say of a position.
struct SlowFacts {
  std::string theorem;
  std::optional<bool> lost;
  std::optional<int> value;
  std::optional<int> misere_value;  // by the mex rule, with 1 for a finished game
  bool tame = false;
  bool fixed_length = false;  // so every option is as good as any other
};

// A game whose length is fixed: it has these many moves left, whatever is played.
SlowFacts of_fixed_length(const BigInt& moves);

class SlowGame : public ChoiceGame {
 public:
  SlowGame(std::string_view name, std::size_t least, std::size_t most)
      : ChoiceGame(name, least, most, Take::one_from_each) {}

 protected:
  // `sorted` ascends, has no empty heap, and has a move.
  virtual SlowFacts facts(const Heaps& sorted) const = 0;
  virtual void teach(const Heaps& sorted, bool misere, Working& working) const = 0;
  // Visits sets of heaps to take from, among them every winning one; false if stopped.
  virtual bool for_each_candidate(const Heaps& heaps, const SetVisitor& visit) const;

 private:
  std::optional<Proved<BigInt>> own_value(const Heaps& heaps, Context& context) const final;
  std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                             Context& context) const final;
  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const final;
  Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves, Context& context) const final;
  std::optional<bool> own_fickle(const Heaps& heaps, Context& context) const final;
  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& context) const final;

  SlowFacts facts_of(Heaps heaps, Context& context) const;
  // Adds the options that pass a test, which gives nothing where the facts do not settle it.
  Coverage moves_where(const Heaps& heaps,
                       const std::function<std::optional<bool>(const SlowFacts&)>& test,
                       DistinctMoves& moves, Context& context) const;
};

// "eoo": whether each heap is even or odd.
std::string parities(const Heaps& heaps);

}  // namespace bouton
