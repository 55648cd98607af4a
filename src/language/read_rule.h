// From the syntax of a rule to its clauses.
#pragma once

#include <string>
#include <vector>

#include "language/clause.h"
#include "language/formula.h"
#include "language/syntax.h"

namespace bouton::language {

constexpr std::size_t max_heaps = 32;  // in a pattern
constexpr std::size_t max_loops = 16;  // in a move

// The parts of a node of Shape::rule.
struct Heading {
  explicit Heading(const Node& rule);

  std::string name;  // in lower case, as positions are read
  std::span<const Node> parameters;
  const Node* pattern = nullptr;
  std::span<const Node> moves;
};

// The rule with these values for its parameters. Throws InputError, pointing at the column.
Rule read_rule(const Heading& heading, const Heaps& parameters, const Source& source,
               const Games& games);

}  // namespace bouton::language
