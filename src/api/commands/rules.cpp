#include "api/command.h"
#include "core/text.h"

namespace bouton {
namespace {

using Entries = std::vector<const Description*>;

Json entry_json(const Description& entry) {
  return Json()
      .set("name", entry.name)
      .set("title", entry.title)
      .set("family", entry.family)
      .set("usage", entry.usage)
      .set("rules", entry.rules)
      .set("source", entry.source)
      .set("solved", entry.solved)
      .set("open", entry.open)
      .set("notes", entry.notes)
      .set("examples", entry.examples);
}

// A position as a shell reads it back.
std::string shell_words(const std::string& position) {
  const bool plain = position.find_first_of("(){}[]*;&|<>") == std::string::npos;
  return plain ? position : "'" + position + "'";
}

// An entry reads the same in a terminal and in the reference, but for its markup.
std::string entry_text(const Description& entry, bool markdown) {
  const auto prose = [&](const std::string& text) {
    std::string escaped;
    bool in_code = false;
    for (const char byte : text) {
      in_code = in_code != (byte == '`');
      if (markdown && !in_code && (byte == '*' || byte == '<' || byte == '_')) escaped += '\\';
      escaped += byte;
    }
    return escaped;
  };
  std::string text =
      markdown ? fmt::format("### {}\n\n{}: `{}`\n\n", entry.name, prose(entry.title), entry.usage)
               : fmt::format("{}: {}\n\n", entry.title, entry.usage);
  text += wrap(prose(entry.rules));
  const auto section = [&](std::string_view title, const std::vector<std::string>& items) {
    if (!items.empty()) text += fmt::format("\n{}:\n", title);
    for (const std::string& item : items) text += wrap(prose(item), 2).replace(0, 1, "-");
  };
  section("Solved", entry.solved);
  section("Open, or only observed", entry.open);
  section("Notes", entry.notes);
  if (!entry.source.empty()) text += '\n' + wrap("Source: " + prose(entry.source));
  if (!entry.examples.empty()) text += markdown ? "\n" : "\nExamples:\n";
  for (const std::string& example : entry.examples)
    text += "    bouton " + shell_words(example) + '\n';
  return text;
}

std::string catalogue_text(const Entries& entries, bool markdown) {
  std::string text = markdown ? "# Rulesets\n\nWritten by `bouton rules --format markdown`; edit "
                                "the rulesets, not this page.\n"
                              : "";
  std::string family;
  for (const Description* entry : entries) {
    if (entry->family != family) {
      family = entry->family;
      text +=
          fmt::format("{}{}Games: {}\n", text.empty() ? "" : "\n", markdown ? "## " : "", family);
    }
    text += markdown ? '\n' + entry_text(*entry, true)
                     : fmt::format("  {:<26} {}\n", entry->name, entry->title);
  }
  return markdown ? text
                  : text + "\n`bouton rules NAME` gives a game's rules, theorems and source.\n";
}

int run(const Call& call) {
  const bool markdown = call.choice("format", {"text", "markdown"}) == "markdown";
  std::string_view name = call.input();
  if (name.starts_with("pass ")) name.remove_prefix(5);
  Entries entries;
  if (name.empty()) {
    for (const Description& entry : call.registry().descriptions()) entries.push_back(&entry);
  } else {
    entries.push_back(&call.registry().description({name.substr(0, name.find_first_of(": "))}));
  }
  if (call.json()) {
    Json list = Json::array();
    for (const Description* entry : entries) list.push(entry_json(*entry));
    call.write_json(Json().set("rulesets", std::move(list)));
  } else {
    call.write(name.empty() ? catalogue_text(entries, markdown)
                            : entry_text(*entries[0], markdown));
  }
  return 0;
}

}  // namespace

Command rules_command() {
  return {
      .name = "rules",
      .group = Group::play,
      .usage = "[NAME]",
      .summary = "The catalogue of games, or one game's rules, theorems and source",
      .flags = {{"format", "text|markdown", "With `markdown`, the reference page of the manual."}},
      .examples = {"rules", "rules nim"},
      .run = run};
}

}  // namespace bouton
