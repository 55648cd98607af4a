// The manual page, written from the descriptions of the commands and rulesets.
#include "api/help.h"
#include "core/text.h"

namespace bouton {
namespace {

// One line of roff that prints `text` as it stands, so that examples can be pasted into a shell.
std::string line(std::string_view text) {
  std::string escaped = "\\&";
  for (const char byte : text) {
    switch (byte) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      case '^':
        escaped += "\\(ha";
        break;
      case '\n':
        escaped += "\n\\&";
        break;
      default:
        escaped += byte;
    }
  }
  return escaped + '\n';
}

std::string entry(std::string_view term, std::string_view meaning) {
  return ".TP\n.B\n" + line(term) + line(meaning);
}

std::string flag_entries(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags) {
    const std::string letter = flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "";
    text += entry(fmt::format("{}--{} {}", letter, flag.name, flag.value), flag.help);
  }
  return text;
}

std::string command_section(const Command& command) {
  std::string text = ".SS\n" + line(fmt::format("bouton {} {}", command.name, command.usage));
  text += line(command.summary + '.');
  if (!command.details.empty()) text += line(command.details);
  text += flag_entries(command.flags) + ".PP\nExamples:\n.RS\n.EX\n";
  for (const std::string& example : command.examples) text += line("bouton " + example);
  return text + ".EE\n.RE\n";
}

int run(const Call& call) {
  if (!call.input().empty()) throw InputError("manual takes no argument; see `bouton help`");
  std::string page = R"(.\" -*- coding: UTF-8 -*-
.TH BOUTON 1 "" "bouton )" BOUTON_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
bouton \- an exact solver and workbench for Nim and its relatives
.SH SYNOPSIS
\fBbouton\fP \fIPOSITION\fP [\fIFLAGS\fP]
.br
\fBbouton\fP \fICOMMAND\fP ... [\fIFLAGS\fP]
.SH DESCRIPTION
\fBbouton\fP says who wins an impartial game, with which moves, and why.
Every answer is exact and says how it is known: by a theorem, a proved period, a table or exhaustive
search. Out of time or memory, there is no answer.
.SH COMMANDS
)";
  for (const Command* command : commands_in_order()) page += command_section(*command);
  page += ".SH COMMON FLAGS\n" + flag_entries(common_flags());
  page += ".SH RULESETS\n\\fBbouton rules\\fP \\fINAME\\fP gives a game's rules and theorems.\n";
  for (const Description& ruleset : call.registry().descriptions()) {
    page += entry(ruleset.usage, ruleset.title);
  }
  page += ".SH EXIT STATUS\n" + entry("0", "Answered.") +
          entry("1", "A check found a counterexample.") + entry("2", "Bad input.") +
          entry("3", "A limit was reached.") + entry("4", "A file could not be read or written.");
  call.json() ? call.write_json(Json().set("roff", page)) : call.write(page);
  return 0;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .group = Group::run,
          .summary = "The manual page, in roff",
          .details = "Read it with `bouton manual | man -l -`.",
          .examples = {"manual"},
          .run = run};
}

}  // namespace bouton
