// What Yama Nim and Triangular Nim share: take from one of two heaps and give fewer to the other.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "bouton/ruleset.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {

struct GiveBackRule {
  std::string spelling;
  // Exactly `give`, as in Yama Nim; otherwise at least that, and less than was taken.
  bool gives_exactly = false;
  std::int64_t take = 2;  // at least
  std::int64_t give = 1;
  // The Wythoff twist: also take i, j >= 1 from the heaps if max(i, j) <= ratio * min(i, j) + diff.
  bool twist = false;
  std::int64_t ratio = 1;
  std::int64_t diff = 0;

  bool usual_amounts() const { return take == 2 && give == 1; }
  bool plain() const { return usual_amounts() && !twist; }
  // The two kinds of move. The first returns false if the sink stopped it.
  bool give_moves(View state, Sink& sink) const;
  void twist_moves(View state, Sink& sink) const;
};

GiveBackRule read_give_back(const std::string& name, bool gives_exactly,
                            std::span<const Text> parameters);
// The fields of a Description that the two games have in common, with `rules` continued.
Description describe_give_back(const std::string& name, const std::string& rules);

class GiveBackGame : public Ruleset {
 public:
  explicit GiveBackGame(GiveBackRule rule);

  void moves(View state, Sink& sink) const override;
  bool finished(const Heaps& heaps) const override;
  std::string objection(const Heaps& heaps) const override;
  std::string describe(const Heaps& from, const Option& option) const override;

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override;
  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override;
  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override;
  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override;
  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override;

 protected:
  // A position with its heaps in order, which collects the pairs that a theorem proposes to move
  // to.
  class Mover {
   public:
    Mover(const GiveBackGame& game, const Heaps& heaps, MoveList& moves, Budget& budget);
    // Adds the pair, in whichever order is a legal move. False once the list is full.
    bool offer(const BigInt& p, const BigInt& q);

    const BigInt& x;  // the smaller heap
    const BigInt& y;
    Budget& budget;

   private:
    const GiveBackGame& game_;
    const Heaps& heaps_;
    DistinctMoves moves_;
  };

  const GiveBackRule& rule() const { return rule_; }

  // The game without parameters, for heaps x <= y that differ by 2 or more, and targets above 0.
  virtual BigInt plain_value(const BigInt& x, const BigInt& y) const = 0;
  virtual void offer_plain_value(Mover& mover, const BigInt& target) const = 0;
  virtual std::string plain_value_in_words(const BigInt& x, const BigInt& y) const = 0;

  // Misère play or the twist, with the usual amounts. Only if solves() are the others called.
  virtual bool solves(bool misere) const = 0;
  virtual bool is_lost(const BigInt& x, const BigInt& y, bool misere, Budget& budget) const = 0;
  virtual void offer_lost(Mover& mover, bool misere) const = 0;
  virtual std::string lost_in_words(const BigInt& x, bool misere, Budget& budget) const = 0;

 private:
  bool is_move(const Heaps& from, const Heaps& to) const;
  std::optional<Proved<BigInt>> tabled(const Heaps& heaps, bool misere, Context& context) const;
  bool by_squares(Play play) const { return play.plain() && !rule_.twist; }
  bool by_variant(Play play) const;
  // The first size that wins beside a smaller heap x, without the twist.
  BigInt square_end(const BigInt& x) const;
  void offer_squares(Mover& mover) const;

  GiveBackRule rule_;
};

}  // namespace bouton
