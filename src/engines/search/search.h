// Exhaustive search over the plain rules: always available, and the reference for everything else.
//
// A position falls into parts (parts.h). A part's value comes from a dense table if its ruleset can
// rank positions, else from the full evaluation of walk.h; an outcome, or a small value, from the
// tests of prover.h, or the ruleset's own (core/value_tester.h). Misère play and the pass search
// whole sums (sums.h).
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engines/search/dense_table.h"
#include "engines/search/prover.h"
#include "engines/search/sums.h"

namespace bouton {

class Search {
 public:
  explicit Search(Budget& budget);

  // The one search of a solver, whose memo lasts between requests.
  static Search& of(Context& context) { return context.cache<Search>("search", context.budget()); }

  std::uint32_t value(const Position& position);
  // Often far quicker than value().
  bool has_value(const Position& position, std::uint32_t value);
  Outcome outcome(const Position& position, bool misere);

  // Fills the dense table of a term before its options are asked about. False if it has none.
  bool prepare(const Term& term, bool misere);
  // Whether the outcome is in the memo already, and what it is. This searches nothing.
  std::optional<Outcome> recall(const Position& position, bool misere);

 private:
  std::optional<std::uint32_t> from_table(Id part, bool misere);
  std::uint32_t value_of(Id part);
  // Appends the parts of the components without a pass, and returns the value of the others.
  std::uint32_t take_apart(const Position& position, std::vector<Id>& parts);

  Budget& budget_;
  Parts parts_;
  Walk part_values_;
  Prover prover_;
  Sums with_pass_;
  Memo pass_memo_;
  Walk pass_values_;
  Sums misere_sums_;
  Memo misere_memo_;
  Walk misere_outcomes_;
  // The latest table of each ruleset, in each convention.
  std::map<std::pair<const Ruleset*, bool>, std::unique_ptr<DenseTable>> tables_;
};

}  // namespace bouton
