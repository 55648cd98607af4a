// The further values that `solve --of` gives.
#pragma once

#include <string>
#include <vector>

#include "api/command.h"

namespace bouton {

Flag folds_flag();
// The names given with --of, checked.
std::vector<std::string> folds_asked(const Call& call);

// An object with a key for each name, in which dashes become underscores.
Json folds_json(const Position& position, const std::vector<std::string>& names, Planner& planner);
std::string folds_text(const Json& folds);

}  // namespace bouton
