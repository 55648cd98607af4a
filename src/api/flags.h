// The flags that every command takes, and those that several share.
#pragma once

#include <string>
#include <vector>

#include "api/command.h"

namespace bouton {

// A command's own flags, then the common ones that it does not redefine.
std::vector<Flag> flags_of(const Command& command);
// Refuses a flag that the command does not take, suggesting the nearest.
void expect_flag(const Command& command, const std::string& name);

Limits limits_of(const Call& call);

Flag effort_flag();
// From --misere, --effort, --max-moves, --brief and --method.
SolveOptions solve_options_of(const Call& call);

}  // namespace bouton
