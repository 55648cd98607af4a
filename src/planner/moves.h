// The moves of whole positions, straight from the plain rules.
#pragma once

#include <functional>
#include <string>

#include "bouton/ruleset.h"
#include "bouton/solution.h"

namespace bouton {

// Visits the moves of a term until `visit` returns false, and returns whether it saw them all.
// A move may come twice. Throws LimitError if a heap is too large to list its moves.
bool for_each_option(const Term& term, Budget& budget,
                     const std::function<bool(const Option&)>& visit);

// The terms that stand in a term's place after a move in it.
std::vector<Term> after(const Term& term, const Option& option);

// Where a term stands in a position.
struct Place {
  std::size_t component = 0;
  std::size_t term = 0;
};

Move make_move(const Position& position, Place place, const Option& option, bool with_text);
Move make_pass(const Position& position, std::size_t component, bool with_text);

// Visits each move of a position once, passes included, until `visit` returns false.
// Returns whether it saw them all.
bool for_each_move(const Position& position, bool with_text, Budget& budget,
                   const std::function<bool(const Move&)>& visit);

// The same for the moves in one component.
bool for_each_move_in(const Position& position, std::size_t component, bool with_text,
                      Budget& budget, const std::function<bool(const Move&)>& visit);

// Equal for two options of one term that are the same move.
std::string option_key(const Option& option);

bool is_over(const Term& term);
bool is_over(const Position& position);

// Equal for positions that differ only by symmetry, finished games and the order of their terms.
std::string canonical_key(const Position& position);

}  // namespace bouton
