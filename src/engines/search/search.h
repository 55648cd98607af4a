// Exhaustive search over the plain rules: always available, and the reference for everything else.
#pragma once

#include "engines/search/sums.h"

namespace bouton {

class Search {
 public:
  explicit Search(Budget& budget);

  // The one search of a solver, whose memo lasts between requests.
  static Search& of(Context& context) { return context.cache<Search>("search", context.budget()); }

  std::uint32_t value(const Position& position);
  Outcome outcome(const Position& position, bool misere);

 private:
  Parts parts_;
  Walk part_values_;
  Sums with_pass_;
  Walk pass_values_;
  Sums misere_sums_;
  Walk misere_outcomes_;
};

}  // namespace bouton
