// Shell completion, written from the descriptions of the commands and rulesets. One function, in
// the language that bash and zsh share, finds the choices; each shell then offers them its own way.
#include <algorithm>

#include "api/flags.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::string_view choose =
    R"(# Given the words after `bouton`, the unfinished one last, sets `choices` or `files`.
_bouton_choose() {{
  local commands='{commands}'
  local rulesets='pass misere {rulesets}'
  local command='' previous='' word
  while [ $# -gt 1 ]; do
    previous=$1
    if [ -z "$command" ] && [[ " $commands " == *" $1 "* ]]; then command=$1; fi
    shift
  done
  word=$1
  case "${{command:-solve}} $previous" in
{values}  esac
  case "${{command:-solve}} $word" in
{flags}    "help "*) choices=$commands ;;
{arguments}    *) choices=$rulesets; [ -n "$command" ] || choices="$commands $rulesets" ;;
  esac
}}
)";

constexpr std::string_view bash_offer = R"(
_bouton() {
  local choices='' files='' choice
  _bouton_choose "${COMP_WORDS[@]:1:COMP_CWORD}"
  COMPREPLY=()
  for choice in $choices; do
    if [[ $choice == "${COMP_WORDS[COMP_CWORD]}"* ]]; then COMPREPLY+=("$choice"); fi
  done
  [ -z "$files" ] || compopt -o default
}
complete -F _bouton bouton
)";

constexpr std::string_view zsh_offer = R"(
_bouton() {
  local choices='' files=''
  _bouton_choose "${(@)words[2,CURRENT-1]}" "$PREFIX"
  if [ -n "$files" ]; then _files; else compadd -- ${=choices}; fi
}
# Loaded from $fpath at the first completion, or else sourced.
if [ "$funcstack[1]" = _bouton ]; then _bouton "$@"; else compdef _bouton bouton; fi
)";

// The shell statement that offers what a usage such as "FILE" or "text|csv" stands for, if any.
std::string offer(std::string usage) {
  if (usage.starts_with("FILE") || usage.starts_with("JOBS")) return "files=yes";
  const bool words =
      usage.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-|") == std::string::npos;
  if (usage.empty() || !words) return {};
  std::replace(usage.begin(), usage.end(), '|', ' ');
  return "choices='" + usage + "'";
}

std::string value_case(const Command& command, const Flag& flag) {
  std::string pattern = fmt::format(R"("{} --{}")", command.name, flag.name);
  if (flag.letter != 0) pattern += fmt::format(R"( | "{} -{}")", command.name, flag.letter);
  const std::string action = offer(flag.value);
  return fmt::format("    {}) {}return ;;\n", pattern, action.empty() ? "" : action + "; ");
}

std::string choose_function(const Registry& registry) {
  std::vector<std::string> names;
  std::string values;
  std::string flags;
  std::string arguments;
  for (const Command& command : commands()) {
    names.push_back(command.name);
    std::vector<std::string> spellings;
    for (const Flag& flag : flags_of(command)) {
      spellings.push_back("--" + flag.name);
      if (!flag.value.empty()) values += value_case(command, flag);
    }
    flags += fmt::format("    \"{} -\"*) choices='{}' ;;\n", command.name, join(spellings, " "));
    if (const std::string action = offer(command.usage); !action.empty()) {
      arguments += fmt::format("    \"{} \"*) {} ;;\n", command.name, action);
    }
  }
  std::vector<std::string> rulesets;
  for (const Description& ruleset : registry.descriptions()) rulesets.push_back(ruleset.name);
  return fmt::format(choose, fmt::arg("commands", join(names, " ")),
                     fmt::arg("rulesets", join(rulesets, " ")), fmt::arg("values", values),
                     fmt::arg("flags", flags), fmt::arg("arguments", arguments));
}

int run(const Call& call) {
  const bool zsh = call.input() == "zsh";
  if (!zsh && call.input() != "bash") {
    throw InputError("completion takes bash or zsh, not " + quote(call.input()));
  }
  const std::string script =
      fmt::format("{}{}{}", zsh ? "#compdef bouton\n" : "", choose_function(call.registry()),
                  zsh ? zsh_offer : bash_offer);
  call.json() ? call.write_json(Json().set("script", script)) : call.write(script);
  return 0;
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .group = Group::run,
          .usage = "bash|zsh",
          .summary = "A script that lets the shell complete commands, flags and rulesets",
          .details =
              "Load it with `source <(bouton completion bash)`. Add --rules FILE to complete your "
              "own rulesets too.",
          .examples = {"completion bash", "completion zsh"},
          .run = run};
}

}  // namespace bouton
