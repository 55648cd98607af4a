// The base of the games in which a move picks a set of heaps and takes from them.
//
// Each question first goes to reduction(). A position that does not reduce goes to the ruleset's
// own theorems, which therefore need not think about the cases that do.
#pragma once

#include "rulesets/shared/reduction.h"

namespace bouton {

class MultiHeapGame : public Ruleset {
 public:
  MultiHeapGame(std::string spelling, Take take, Traits traits = {})
      : Ruleset(std::move(spelling), traits), take_(take) {}

  Take take() const { return take_; }
  // The sets that a move may pick among this many heaps. Throws LimitError if they are too many.
  virtual SetFamily sets(std::size_t heaps) const = 0;
  // The position as others that are simpler, or belong to a ruleset with more theorems.
  virtual std::optional<Reduction> reduction(const Heaps& heaps, Keep keep,
                                             Context& context) const = 0;

  void moves(View state, Sink& sink) const override;
  bool finished(const Heaps& heaps) const override;
  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override;

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const final;
  std::optional<Proved<BigInt>> value_with_pass(const Heaps& heaps, Context& context) const final;
  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const final;
  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const final;
  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const final;
  std::optional<bool> fickle(const Heaps& heaps, Context& context) const final;
  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const final;

 protected:
  // The theorems of the ruleset itself, none of them about the pass. Each declines by default.
  virtual std::optional<Proved<BigInt>> own_value(const Heaps& heaps, Context& context) const;
  virtual std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                                     Context& context) const;
  // A target of 0 asks for the winning moves of normal play.
  virtual Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                             Context& context) const;
  virtual Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                                    Context& context) const;
  virtual std::optional<bool> own_fickle(const Heaps& heaps, Context& context) const;
  virtual void own_explanation(const Heaps& heaps, bool misere, Working& working,
                               Context& context) const;

 private:
  Take take_;
};

// A move picks any `least` to `most` of the non-empty heaps, so empty ones reduce away.
class ChoiceGame : public MultiHeapGame {
 public:
  ChoiceGame(std::string_view name, std::size_t least, std::size_t most, Take take);

  SetFamily sets(std::size_t heaps) const override;
  std::optional<Reduction> reduction(const Heaps& heaps, Keep keep,
                                     Context& context) const override;
  void moves(View state, Sink& sink) const override;
  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override;

 protected:
  std::size_t least() const { return least_; }
  std::size_t k() const { return most_; }

 private:
  std::uint64_t count_sets(std::size_t heaps) const;

  std::size_t least_;
  std::size_t most_;
};

// The position as one of `rules`, with these origins.
Reduction same_as(const RulesetPtr& rules, const Heaps& heaps, SetFamily origins);
// A position without moves, as an empty Nim heap.
Reduction no_moves(Context& context);

inline Proved<Outcome> verdict(bool lost, std::string theorem) {
  return {lost ? Outcome::P : Outcome::N, {std::move(theorem)}};
}

// Description::make for a ruleset whose one parameter is K.
template <typename Game>
auto make_with_width(std::string usage) {
  return [usage](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
    return std::make_shared<Game>(read_width(only_parameter(parameters, usage)));
  };
}

}  // namespace bouton
