// What Wythoff's Nim shares with its altered form: a queen moving towards the corner of a board.
#pragma once

#include <optional>
#include <string>

#include "bouton/ruleset.h"
#include "maths/periodic_rows.h"

namespace bouton {

class QueenGame : public Ruleset {
 public:
  using Ruleset::Ruleset;

  void moves(View state, Sink& sink) const override;
  std::string objection(const Heaps& heaps) const override;
  std::string describe(const Heaps& from, const Option& option) const override;

  // These three read the table of values, by rows of the smaller heap.
  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override;
  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override;
  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                    Context& context) const override;

 protected:
  // The rule of the table whose rows are the first heap or, if `transposed`, the second.
  virtual RowRule row_rule(std::int64_t rows, bool transposed) const;

 private:
  RowCache& row_cache(bool transposed, Context& context) const;
};

}  // namespace bouton
