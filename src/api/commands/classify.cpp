// classify: whether a hypergraph, or a compound of two, is Tetris, minimal transversal-free or JM.
#include "api/command.h"
#include "core/text.h"
#include "maths/hypergraphs.h"
#include "rulesets/shared/multi_heap_game.h"
#include "tools/hypergraph_report.h"

namespace bouton {
namespace {

using Status = FormulaCheck::Status;

constexpr std::uint64_t default_cells = 300'000;

// Reads `1-2,2-3`, `hypergraph:1-2,2-3` or `exact:2`, leaving out the heaps in no edge.
SetFamily read_hypergraph(const Call& call, std::string_view written) {
  const std::vector<Text> pieces = words({written});
  if (pieces.empty()) throw InputError("give a hypergraph, such as 1-2,2-3,1-3");
  const bool bare = pieces[0].text[0] >= '0' && pieces[0].text[0] <= '9';
  const std::string text = (bare ? "hypergraph:" : "") + std::string(written);
  const Position position = read_family(text, call.registry()).corner;
  const Term& term = position[0].terms[0];
  const auto* game = dynamic_cast<const MultiHeapGame*>(term.rules.get());
  if (position.size() > 1 || position[0].pass || game == nullptr ||
      game->take() != Take::some_from_each) {
    throw InputError(
        quote(written) +
        " is no hypergraph: give its edges, like 1-2,2-3, or exact:K or moore:K with --heaps");
  }
  const auto heaps = call.number("heaps", 1, max_transversal_heaps);
  const SetFamily edges = game->sets(
      term.heaps.empty() ? static_cast<std::size_t>(heaps.value_or(0)) : term.heaps.size());
  if (edges.empty())
    throw InputError(quote(written) + " has no edges: give enough heaps with --heaps");
  return induced(edges, support(edges));
}

Json check_json(const FormulaCheck& check, const std::string& spelling) {
  Json failure;
  if (check.failure) {
    failure.set("position", spelling + " " + join(View(check.failure->position), " "))
        .set("grundy", BigInt(check.failure->grundy))
        .set("formula", BigInt(check.failure->formula));
  }
  return Json()
      .set("status", check.status == Status::proved    ? "proved"
                     : check.status == Status::refuted ? "false"
                                                       : "observed")
      .set("reason", check.reason.empty() ? Json() : Json(check.reason))
      .set("counterexample", failure);
}

Json report_json(const HypergraphReport& report, const std::string& spelling, const Cube& cube) {
  const auto set = [](const std::optional<HeapSet>& heaps) {
    return heaps ? Json(print_family({*heaps})) : Json();
  };
  return Json()
      .set("hypergraph", spelling)
      .set("heaps", cube.heaps())
      .set("box", cube.bound())
      .set("connected", report.connected)
      .set("transversal", set(report.transversal))
      .set("smallest_transversal_free", set(report.transversal_free))
      .set("minimal_transversal_free", report.minimal_transversal_free)
      .set("tetris", check_json(report.tetris, spelling))
      .set("jm", check_json(report.jm, spelling))
      .set("summed_jm", report.summed_jm ? check_json(*report.summed_jm, spelling) : Json());
}

std::string check_text(std::string_view title, const FormulaCheck& check, const Cube& cube) {
  if (check.status == Status::observed) {
    return fmt::format("{}: holds on heaps up to {}, which is no proof\n", title, cube.bound());
  }
  std::string text =
      wrap(fmt::format("{}: {}{}{}", title, check.status == Status::proved ? "yes" : "no",
                       check.reason.empty() ? "" : ", because ", check.reason));
  if (check.failure) {
    text += fmt::format("  smallest failure: {} has Grundy value {}, where the formula gives {}\n",
                        join(View(check.failure->position), " "), check.failure->grundy,
                        check.failure->formula);
  } else if (check.status == Status::refuted) {
    text += fmt::format("  no failure has heaps up to {}; try a larger --box\n", cube.bound());
  }
  return text;
}

std::string report_text(const HypergraphReport& report, const std::string& spelling,
                        const Cube& cube) {
  const std::string minimality = report.minimal_transversal_free ? "yes"
                                 : report.transversal
                                     ? fmt::format("no, because the edge {} meets every edge",
                                                   print_family({*report.transversal}))
                                     : fmt::format("no, because {} are already transversal-free",
                                                   heaps_in_words(*report.transversal_free));
  return fmt::format("{} on {}, tested up to {}\n\nConnected: {}\nMinimal transversal-free: {}\n",
                     spelling, counted(cube.heaps(), "heap"), cube.bound(),
                     report.connected ? "yes" : "no", minimality) +
         check_text("Tetris (the value is the height)", report.tetris, cube) +
         check_text("JM (the formula of Jenkyns and Mayberry)", report.jm, cube) +
         (report.summed_jm
              ? check_text("JM with m, y and T summed over the parts", *report.summed_jm, cube)
              : "");
}

int run(const Call& call) {
  if (call.misere()) throw InputError("classify is about Grundy values, so it has no misère form");
  if (call.has("conjunctive") && call.has("selective")) {
    throw InputError("give either --conjunctive or --selective, not both");
  }
  SetFamily edges = read_hypergraph(call, call.input());
  std::optional<std::size_t> split;
  if (const auto other = call.text("conjunctive")) {
    edges = compound_of(Compound::conjunctive, edges, read_hypergraph(call, *other));
  }
  if (const auto other = call.text("selective")) {
    split = support(edges).size();
    edges = compound_of(Compound::selective, edges, read_hypergraph(call, *other));
  }
  const std::size_t n = support(edges).size();
  if (n > max_transversal_heaps) {
    throw LimitError(
        fmt::format("classify takes at most {} heaps, not {}", max_transversal_heaps, n));
  }
  const std::optional<std::int64_t> box = call.number("box", 1, 1'000'000);
  const Cube cube = box ? Cube(n, *box) : Cube::of_about(n, default_cells);
  const HypergraphReport report = classify(edges, cube, split, call.planner());
  if (call.json()) {
    call.write_json(report_json(report, hypergraph_spelling(edges), cube));
  } else {
    call.write(report_text(report, hypergraph_spelling(edges), cube));
  }
  return 0;
}

}  // namespace

Command classify_command() {
  return {
      .name = "classify",
      .group = Group::theory,
      .usage = "HYPERGRAPH",
      .summary = "Whether a hypergraph is Tetris, minimal transversal-free or JM",
      .details =
          "Nim on a Tetris hypergraph is worth its height, the length of the longest play. On a JM "
          "hypergraph it follows the formula of Jenkyns and Mayberry. Each formula is reported as "
          "proved, as holding in the box that was tested, or as false, with the smallest position "
          "at which it fails. Write the edges as for the ruleset hypergraph, or give exact:K or "
          "moore:K with --heaps. Heaps in no edge are left out, and those of the second game of a "
          "compound follow those of the first.",
      .flags = {{"box", "N", "test heaps up to N (default: about 300,000 positions)"},
                {"heaps", "N", "the number of heaps of exact:K or moore:K"},
                {"conjunctive", "HYPERGRAPH",
                 "classify the compound in which a move is made in both games"},
                {"selective", "HYPERGRAPH", "the same, with a move in either game or in both"}},
      .examples = {"classify 1-2,3-4", "classify exact:2 --heaps 4",
                   "classify moore:2 --selective moore:2 --heaps 3 --box 4"},
      .run = run,
  };
}

}  // namespace bouton
