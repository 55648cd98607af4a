// Reads a command line. CLI11 only sorts the words: every value stays text for our own parsers,
// because CLI11 would read 010 as 8 and split [1,2] in two.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

#include "api/flags.h"
#include "core/text.h"

namespace bouton {
namespace {

bool looks_like_flag(const std::string& word) {
  const std::size_t name = word.find_first_not_of('-');
  return (name == 1 || name == 2) && std::isalpha(static_cast<unsigned char>(word[name])) != 0;
}

// The first word that is neither a common flag nor its value.
std::size_t first_plain_word(const std::vector<std::string>& words) {
  std::size_t index = 0;
  while (index < words.size() && looks_like_flag(words[index])) {
    const auto takes_value = [&](const Flag& flag) {
      return !flag.value.empty() && "--" + flag.name == words[index];
    };
    index += std::any_of(common_flags().begin(), common_flags().end(), takes_value) ? 2 : 1;
  }
  return index;
}

// Moves the flags into the request, and returns the other words.
std::vector<std::string> take_flags(std::vector<std::string> words, Request& request) {
  const Command& command = *find_command(request.command);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::map<const CLI::Option*, Flag> flags;
  for (const Flag& flag : flags_of(command)) {
    const std::string names =
        flag.letter != 0 ? fmt::format("-{},--{}", flag.letter, flag.name) : "--" + flag.name;
    CLI::Option* option =
        flag.value.empty() ? app.add_flag(names)->disable_flag_override() : app.add_option(names);
    flags[option->take_all()] = flag;
  }
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see `bouton {} --help`", error.what(), command.name));
  }
  std::map<const CLI::Option*, std::size_t> used;
  for (const CLI::Option* option : app.parse_order()) {
    const Flag& flag = flags[option];
    const std::string& value = option->results().at(used[option]++);
    if (flag.value.empty() && value != "true" && !value.empty()) {
      throw InputError(fmt::format("--{} takes no value", flag.name));
    }
    request.flags.emplace_back(flag.name, flag.value.empty() ? "" : value);
  }
  std::vector<std::string> rest = app.remaining();
  std::erase(rest, "--");
  for (const std::string& word : rest) {
    if (!looks_like_flag(word)) continue;
    const std::string name = word.substr(word.find_first_not_of('-'));
    expect_flag(command, name.substr(0, name.find('=')));
    throw InputError(fmt::format("write {} with two dashes", quote(word)));
  }
  return rest;
}

}  // namespace

Request Request::from_words(const std::vector<std::string>& words) {
  Request request;
  std::vector<std::string> rest = words;
  std::replace(rest.begin(), rest.end(), std::string("--misère"), std::string("--misere"));
  const std::size_t first = first_plain_word(rest);
  if (first < rest.size() && find_command(rest[first]) != nullptr) {
    request.command = rest[first];
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first));
  } else if (rest.empty() || rest == std::vector<std::string>{"--help"} ||
             rest == std::vector<std::string>{"-h"}) {
    request.command = "help";
  }
  if (std::any_of(rest.begin(), rest.end(), looks_like_flag))
    rest = take_flags(std::move(rest), request);
  request.input = join(rest, " ");
  return request;
}

}  // namespace bouton
