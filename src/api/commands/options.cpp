#include <map>

#include "api/flags.h"
#include "api/render.h"
#include "core/text.h"
#include "planner/answer.h"
#include "planner/notation.h"
#include "planner/optional_work.h"

namespace bouton {
namespace {

constexpr std::size_t max_nodes = 2000;

struct Judged {
  Move move;
  std::optional<Solution> left;  // empty if not asked for, or beyond the effort
};

std::optional<std::string> value_text(const Judged& option) {
  if (option.left && option.left->moon) return "moon";
  if (option.left && option.left->grundy) return option.left->grundy->str();
  return std::nullopt;
}

Json option_json(const Judged& option) {
  Json json;
  json.set("to", to_string(option.move.to)).set("text", option.move.text);
  json.set("grundy", value_text(option));
  json.set("outcome", option.left ? Json(option.left->outcome == Outcome::P ? "P" : "N") : Json());
  if (option.move.turn != Turn::ends)
    json.set(option.move.turn == Turn::again ? "again" : "forces", true);
  return json;
}

std::string option_text(const Judged& option) {
  std::string text = fmt::format("  {}  ->  {}", option.move.text, to_string(option.move.to));
  if (const auto value = value_text(option)) text += "  value " + *value;
  const bool again = option.move.turn == Turn::again;
  if (again) text += "  (move again)";
  if (option.left && (option.left->outcome == Outcome::N) == again) text += "  wins";
  return text + '\n';
}

void list_options(const Call& call, const Position& position, const SolveOptions& options) {
  Budget& budget = call.budget();
  const std::size_t limit = move_limit(position, options, 100, budget);
  std::vector<Judged> listed;
  const bool complete = for_each_move(position, true, budget, [&](const Move& move) {
    if (listed.size() == limit) return false;
    listed.push_back({move});
    return true;
  });
  if (!call.has("no-values")) {
    const Allowance allowance(budget, steps_for(options.effort));
    for (Judged& option : listed) {
      attempt(budget, [&] {
        option.left = call.planner().solve(
            option.move.to,
            {.misere = options.misere, .brief = true, .effort = options.effort, .max_moves = 0});
        option.left->position.clear();
      });
    }
  }

  if (call.json()) {
    Json list = Json::array();
    for (const Judged& option : listed) list.push(option_json(option));
    call.write_json(Json()
                        .set("position", to_string(position))
                        .set("convention", options.misere ? "misere" : "normal")
                        .set("options", std::move(list))
                        .set("options_complete", complete));
    return;
  }
  call.write(fmt::format("{}  ({})\n{}{}\n", to_string(position),
                         convention_in_words(position, options.misere),
                         counted(listed.size(), "move"),
                         !complete        ? " (the list is cut short; see --max-moves):"
                         : listed.empty() ? ": the game is over."
                                          : ":"));
  for (const Judged& option : listed) call.write(option_text(option));
}

std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte;
  }
  return quoted + '"';
}

// One node for each position up to symmetry, named as it is first reached.
void draw_graph(const Call& call, const Position& root, bool misere) {
  std::vector<Position> nodes{root};
  std::map<std::string, std::size_t> numbers{{canonical_key(root), 0}};
  std::string edges;
  for (std::size_t from = 0; from < nodes.size(); ++from) {
    const Position position = nodes[from];
    std::map<std::size_t, Turn> targets;
    for_each_move(position, false, call.budget(), [&](const Move& move) {
      const auto [entry, is_new] = numbers.try_emplace(canonical_key(move.to), nodes.size());
      if (is_new) nodes.push_back(move.to);
      if (nodes.size() > max_nodes) {
        throw LimitError(fmt::format(
            "the game graph has more than {} positions, the limit for a drawing", max_nodes));
      }
      targets.emplace(entry->second, move.turn);
      return true;
    });
    for (const auto& [to, turn] : targets) {
      edges += fmt::format("  {} -> {}{};\n", dot_string(to_string(position)),
                           dot_string(to_string(nodes[to])),
                           turn == Turn::ends ? "" : " [style=dashed]");
    }
  }
  std::string text = "digraph game {\n  node [shape=ellipse];\n";
  for (const Position& node : nodes) {
    const bool lost = call.planner().outcome_of(node, misere).value == Outcome::P;
    text += fmt::format("  {}{};\n", dot_string(to_string(node)),
                        lost ? R"( [shape=box, style=filled, fillcolor="#f0c674"])" : "");
  }
  text += edges + "}\n";
  if (call.json()) {
    call.write_json(Json().set("position", to_string(root)).set("dot", text));
  } else {
    call.write(text);
  }
}

int run(const Call& call) {
  const Reading reading = read_position(call.input(), call.registry());
  for (const std::string& note : reading.notes) call.output().note(note);
  SolveOptions options = solve_options_of(call);
  options.misere = options.misere || reading.misere;
  if (call.choice("format", {"text", "dot"}) == "dot") {
    draw_graph(call, reading.position, options.misere);
  } else {
    list_options(call, reading.position, options);
  }
  return 0;
}

}  // namespace

Command options_command() {
  return {.name = "options",
          .group = Group::play,
          .usage = "POSITION",
          .summary = "Every move, with the value that it leaves",
          .flags = {{"format", "text|dot",
                     "With `dot`, the whole game graph for Graphviz; P-positions are boxes."},
                    {"no-values", "", "List the moves without solving them."},
                    effort_flag()},
          .examples = {"options 1 2 3", "options 2 2 --format dot"},
          .run = run};
}

}  // namespace bouton
