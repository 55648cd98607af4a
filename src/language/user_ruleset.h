// A user's rule as an ordinary ruleset.
#pragma once

#include <memory>

#include "bouton/ruleset.h"
#include "language/formula.h"
#include "language/syntax.h"

namespace bouton::language {

// The catalogue entry of one of parse_rules(*source). It says which engine the rule gets. Throws
// InputError, pointing at the column. Listing moves counts against `budget`, which must last.
Description describe_rule(const Node& rule, std::shared_ptr<const Source> source, Games games,
                          Budget& budget);

// The rule on one line, without its comments.
std::string rule_text(const Node& rule);

}  // namespace bouton::language
