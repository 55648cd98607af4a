// Joins the rule language to the registry.
#pragma once

#include <string_view>

#include "planner/planner.h"

namespace bouton {

// Adds the rulesets of one rule, or of a rule file's text. `origin` names the file in errors.
void define_rules(Planner& planner, std::string_view text, std::string_view origin = {});

}  // namespace bouton
