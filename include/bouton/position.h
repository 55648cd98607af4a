// Positions and moves, on integers of any size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bouton/bigint.h"

namespace bouton {

class Ruleset;
using RulesetPtr = std::shared_ptr<const Ruleset>;

// A position within a ruleset: heap sizes, or whatever the ruleset encodes as a list of integers.
using Heaps = std::vector<BigInt>;

// `wythoff 3 5`, or `kayles 4 7 9`: one ruleset with its arguments.
struct Term {
  RulesetPtr rules;
  Heaps heaps;
};

// One term, or the terms that share a one-time pass: `pass (A + B)`.
struct Component {
  std::vector<Term> terms;
  bool pass = false;
};

// A disjunctive sum.
using Position = std::vector<Component>;

// P: the previous player wins. N: the next player, the one to move, wins.
enum class Outcome : std::uint8_t { P, N };

// The variant of a term that a question is about.
struct Play {
  bool misere = false;
  bool pass = false;
  bool plain() const { return !misere && !pass; }
};

// What a move does to the turn.
enum class Turn : std::uint8_t {
  ends,
  again,   // the same player moves again
  forces,  // the opponent must reply in the first piece that the move leaves
};

// A move in a term: the summand it is made in, and the summands that take its place.
struct Option {
  std::vector<Term> leaves;
  std::size_t summand = 0;
  Turn turn = Turn::ends;
};

// The printed forms, which parse back.
std::string to_string(const Term& term);
std::string to_string(const Position& position);

inline Position position_of(Term term, bool pass = false) {
  Position position(1);
  position[0].terms.push_back(std::move(term));
  position[0].pass = pass;
  return position;
}

}  // namespace bouton
