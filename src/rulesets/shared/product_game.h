// Games decided by the product of their heaps modulo M, the *mumber*. Heaps are coprime to M, and
// an *ordinary move* takes 1 to M - 1 from one heap and keeps it so.
#pragma once

#include <functional>
#include <string>

#include "bouton/ruleset.h"
#include "maths/residues.h"

namespace bouton {

class ProductGame : public Ruleset {
 public:
  ProductGame(std::string spelling, Traits traits, std::int64_t modulus)
      : Ruleset(std::move(spelling), traits), units_(modulus) {}

  std::string objection(const Heaps& heaps) const override;
  bool finished(const Heaps& heaps) const override;

 protected:
  // Receives a heap's place and what is left of it, and returns false to stop.
  using RepairVisitor = std::function<bool(std::size_t place, const BigInt& left)>;

  const Units& units() const { return units_; }
  std::int64_t modulus() const { return units_.modulus(); }
  std::int64_t residue(const BigInt& heap) const { return (heap % modulus()).small(); }
  std::int64_t mumber(const Heaps& heaps) const;

  // False if the sink stopped.
  bool list_ordinary_moves(View state, Sink& sink) const;
  // Visits the ordinary moves that make the mumber `target`; there is at most one for each heap.
  // Returns whether it saw them all.
  bool for_each_repair(const Heaps& heaps, std::int64_t target, const RepairVisitor& visit) const;
  bool can_repair(const Heaps& heaps, std::int64_t target) const;
  // Adds those moves, and returns whether it added them all.
  bool add_repairs(const Heaps& heaps, std::int64_t target, MoveList& moves, Budget& budget) const;

  // Shows the mumber, and its split by the Chinese remainder theorem if M has several primes.
  void explain_mumber(const Heaps& heaps, Working& working) const;

 private:
  Units units_;
};

std::int64_t read_modulus(Text text);

}  // namespace bouton
