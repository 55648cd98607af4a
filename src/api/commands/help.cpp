#include "api/help.h"

#include "core/text.h"

namespace bouton {
namespace {

int run(const Call& call) {
  const Command* command = find_command(call.input());
  if (command == nullptr && !call.input().empty()) {
    throw InputError(
        fmt::format("there is no command {}; for a game, see `bouton rules`", quote(call.input())));
  }
  call.write(command != nullptr ? help_text(*command) : overview_text());
  return 0;
}

}  // namespace

Command help_command() {
  return {.name = "help",
          .group = Group::run,
          .usage = "[COMMAND]",
          .summary = "The commands, or one command's flags and examples",
          .examples = {"help solve"},
          .run = run};
}

}  // namespace bouton
