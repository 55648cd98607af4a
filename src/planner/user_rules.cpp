#include "planner/user_rules.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/text.h"
#include "core/text_lines.h"
#include "language/read_rule.h"
#include "language/user_ruleset.h"
#include "planner/formulas.h"

namespace bouton {
namespace {

// Each rule that asks about the one before it nests one more search on the stack.
constexpr std::size_t max_asking_rules = 32;

bool asks_games(std::string_view rule) { return rule.find("grundy") != std::string_view::npos; }

// Without a spreadsheet's quotes and empty rows, or Markdown fences. Lines keep their numbers.
std::string as_typed(std::string_view text) {
  std::string typed;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (!is_blank_or_comment(line)) typed += quoted_cell(line).value_or(std::string(line));
    if (line.size() < text.size()) typed += text[line.size()];
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return typed;
}

// A rule's grundy(...) is asked in the middle of a search, which cannot be entered twice. So a
// planner of the rule's own answers it, which knows the rules that were defined before.
Games games_for_rule(Planner& planner, const std::string& name) {
  const auto inner = std::make_shared<Planner>();
  std::size_t asking = 0;
  for (const Description& entry : planner.registry().descriptions()) {
    if (entry.name == name || inner->registry().find(entry.name) != nullptr) continue;
    if (asks_games(entry.rules) && ++asking == max_asking_rules) {
      throw InputError(fmt::format("at most {} rules may use grundy(...)", max_asking_rules));
    }
    inner->registry().add(entry);
  }
  Budget& budget = planner.budget();
  inner->budget().on_progress = [&budget](const Progress& now) {
    budget.progress(now.task, now.done, now.total);
  };
  return [inner, &budget](std::string_view game) -> GameValue {
    return [inner, &budget, value = games_of(*inner)(game)](const Heaps& arguments) {
      inner->budget().start(budget.limits());
      const std::uint64_t before = inner->budget().steps();
      BigInt result = value(arguments);
      // Otherwise many short questions, each with a fresh clock, would outlast the time limit.
      budget.step(inner->budget().steps() - before);
      return result;
    };
  };
}

}  // namespace

void define_rules(Planner& planner, std::string_view text, std::string_view origin) {
  const auto source = std::make_shared<const language::Source>(
      language::Source{as_typed(text), origin.empty() ? "--rule" : std::string(origin)});
  const std::vector<language::Node> rules = parse_rules(*source);
  if (rules.empty() && origin.empty()) source->fail(source->text, "a rule reads 'mine: n -> n-1'");

  std::set<std::string> names;
  for (const language::Node& rule : rules) {
    planner.budget().check();
    const std::string name = language::Heading(rule).name;
    if (!names.insert(name).second) source->fail(rule.text, quote(name) + " is defined twice");
    if (name == "pass" || name == "misere") {
      source->fail(rule.text, quote(name) + " is a word of the notation; choose another name");
    }
    // The page sends its rules with every request. What a rule asks about may have changed, though.
    const Description* earlier = planner.registry().find(name);
    const bool asks = asks_games(rule.text);
    if (earlier != nullptr && earlier->rules == rule_text(rule) && !asks) continue;

    Description description = describe_rule(
        rule, source, asks ? games_for_rule(planner, name) : Games(), planner.budget());
    try {
      if (planner.registry().add(std::move(description))) planner.forget();
    } catch (const InputError& error) {
      source->fail(rule.text, error.what());
    }
  }
}

}  // namespace bouton
