// Help, made from the commands' own descriptions.
#pragma once

#include <string>
#include <vector>

#include "api/command.h"

namespace bouton {

// By group, with `solve` and `play` first.
std::vector<const Command*> commands_in_order();
std::string overview_text();
std::string help_text(const Command& command);

}  // namespace bouton
