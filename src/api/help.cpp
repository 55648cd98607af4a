#include "api/help.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/text.h"

namespace bouton {
namespace {

std::string flags_text(const std::vector<Flag>& flags) {
  constexpr std::size_t indent = 26;
  std::string text;
  for (const Flag& flag : flags) {
    std::string head =
        flag.letter != 0 ? fmt::format("  -{}, --{}", flag.letter, flag.name) : "  --" + flag.name;
    if (!flag.value.empty()) head += ' ' + flag.value;
    std::string entry = wrap(flag.help, indent);
    text += head.size() + 2 > indent ? head + '\n' + entry : entry.replace(0, head.size(), head);
  }
  return text;
}

}  // namespace

std::vector<const Command*> commands_in_order() {
  std::vector<const Command*> sorted;
  for (const Command& command : commands()) sorted.push_back(&command);
  const auto rank = [](const Command* command) {
    return std::tuple(command->group, command->name != "solve", command->name != "play");
  };
  std::stable_sort(sorted.begin(), sorted.end(),
                   [&](auto* a, auto* b) { return rank(a) < rank(b); });
  return sorted;
}

std::string overview_text() {
  constexpr std::array<std::string_view, 4> titles = {
      "Solve and play", "Explore a family of positions", "Theory", "More"};
  std::string text =
      "bouton: an exact solver and workbench for Nim and its relatives\n\n"
      "Usage: bouton POSITION\n       bouton COMMAND ... [FLAGS]\n";
  const std::vector<const Command*> sorted = commands_in_order();
  for (std::size_t index = 0; index < sorted.size(); ++index) {
    const Command& command = *sorted[index];
    if (index == 0 || sorted[index - 1]->group != command.group) {
      text += fmt::format("\n{}:\n", titles[static_cast<std::size_t>(command.group)]);
    }
    text += fmt::format("  {:<11} {}\n", command.name, command.summary);
  }
  return text +
         "\nExamples:\n"
         "  bouton 1 3 5\n"
         "  bouton play 1 3 5 7 --misere\n"
         "  bouton pass nim 2 3 5 + wythoff 4 7\n"
         "  bouton table --rule 'sq: n -> n-i^2' sq 0..30\n"
         "\n`bouton COMMAND --help` shows a command's flags; `bouton rules` lists the games.\n";
}

std::string help_text(const Command& command) {
  std::string text = fmt::format("Usage: bouton {} {} [FLAGS]\n\n{}", command.name, command.usage,
                                 wrap(command.summary));
  if (!command.details.empty()) text += '\n' + wrap(command.details);
  if (!command.flags.empty()) text += "\nFlags:\n" + flags_text(command.flags);
  text += "\nCommon flags:\n" + flags_text(common_flags()) + "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  bouton " + example + '\n';
  return text;
}

}  // namespace bouton
