// Help, made from the commands' own descriptions.
#pragma once

#include <string>

#include "api/command.h"

namespace bouton {

std::string overview_text();
std::string help_text(const Command& command);

}  // namespace bouton
