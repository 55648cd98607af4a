// reduce: the invariant vectors of a set game, and a position reduced step by step.
#include <algorithm>

#include "api/command.h"
#include "api/render.h"
#include "core/text.h"
#include "planner/notation.h"
#include "tools/invariance.h"
#include "tools/reduction_process.h"

namespace bouton {
namespace {

constexpr std::uint64_t default_cells = 5'000'000;
constexpr std::size_t failures_shown = 4;

struct Vectors {
  std::size_t heaps = 0;
  SetFamily proved;
  std::optional<std::int64_t> box;  // empty if nothing was tested
  SetFamily candidates;
  std::vector<VectorFailure> failures;
};

Term read_term(const Call& call, bool& misere) {
  const Reading reading = read_position(call.input(), call.registry());
  for (const std::string& note : reading.notes) call.output().note(note);
  const Position& position = reading.position;
  if (position.size() != 1 || position[0].terms.size() != 1 || position[0].pass) {
    throw InputError("reduce takes a position of one game, without a sum or a pass");
  }
  misere = reading.misere || call.misere();
  const Term& term = position[0].terms[0];
  return term.rules->traits().nim_heaps ? call.registry().ruleset("moore:1")->term(term.heaps)
                                        : term;
}

Vectors find_vectors(const Call& call, const Term& term) {
  const std::size_t n = term.heaps.size();
  Vectors found{n, proved_invariants(sets_of(term), n, call.planner())};
  const std::optional<std::int64_t> box = call.number("box", 1, 1'000'000);
  const std::optional<std::string> asked = call.text("vector");
  const std::optional<HeapSet> vector =
      asked ? std::optional(read_vector(*asked, n)) : std::nullopt;
  if (n > max_tested_heaps) {
    if (!box && !asked) return found;
    throw LimitError(fmt::format("vectors are tested on at most {} heaps", max_tested_heaps));
  }
  const Cube cube = box ? Cube(n, *box) : Cube::of_about(n, default_cells);
  found.box = cube.bound();
  const VectorTests tests(*term.rules, cube, call.planner());
  if (!vector) {
    VectorTests::Survey survey = tests.survey();
    found.candidates = std::move(survey.survivors);
    found.failures = std::move(survey.failures);
  } else if (const std::optional<VectorFailure> failure = tests.failure(*vector)) {
    found.failures = {*failure};
  } else {
    found.candidates = {*vector};
  }
  std::erase_if(found.candidates, [&](const HeapSet& candidate) {
    return std::binary_search(found.proved.begin(), found.proved.end(), candidate);
  });
  return found;
}

const char* letter(Outcome outcome) { return outcome == Outcome::P ? "P" : "N"; }

std::vector<std::string> printed(const SetFamily& vectors, std::size_t n) {
  std::vector<std::string> all;
  for (const HeapSet& vector : vectors) all.push_back(print_vector(vector, n));
  return all;
}

State shifted(const VectorFailure& failure) {
  State point = failure.position;
  for (const std::size_t place : failure.vector) ++point[place];
  return point;
}

Json vectors_json(const Vectors& vectors, const Ruleset& rules) {
  Json failures = Json::array();
  for (const VectorFailure& failure : vectors.failures) {
    failures.push(Json()
                      .set("vector", print_vector(failure.vector, vectors.heaps))
                      .set("position", rules.print(to_heaps(failure.position)))
                      .set("outcome", letter(failure.outcome))
                      .set("shifted", rules.print(to_heaps(shifted(failure)))));
  }
  return Json()
      .set("proved", printed(vectors.proved, vectors.heaps))
      .set("box", vectors.box)
      .set("candidates", printed(vectors.candidates, vectors.heaps))
      .set("failures", failures);
}

std::string vectors_text(const Vectors& vectors) {
  const auto listed = [&](const SetFamily& all) {
    return all.empty() ? "none" : join(printed(all, vectors.heaps), " ");
  };
  std::string text = "\nInvariant vectors\n" + wrap("Proved: " + listed(vectors.proved), 2);
  if (!vectors.box) {
    return text + fmt::format("  Others are tested only on up to {} heaps.\n", max_tested_heaps);
  }
  text += wrap(fmt::format("Candidates, tested on heaps up to {} and never used: {}", *vectors.box,
                           listed(vectors.candidates)),
               2);
  for (std::size_t i = 0; i < std::min(vectors.failures.size(), failures_shown); ++i) {
    const VectorFailure& failure = vectors.failures[i];
    text += fmt::format(
        "  {} fails: {} is {}, but {} is {}\n", print_vector(failure.vector, vectors.heaps),
        join(View(failure.position), " "), letter(failure.outcome),
        join(View(shifted(failure)), " "), failure.outcome == Outcome::P ? "N" : "P");
  }
  if (vectors.failures.size() > failures_shown) {
    text += fmt::format("  and {} more, which --json lists\n",
                        vectors.failures.size() - failures_shown);
  }
  return text;
}

Json process_json(const Term& term, bool misere, const ReductionProcess& process) {
  Json steps = Json::array();
  for (const ReductionStep& step : process.steps) {
    steps.push(Json()
                   .set("kind", step.kind)
                   .set("text", step.text)
                   .set("position", to_string(step.result.term)));
  }
  const auto position = [](const std::optional<Term>& to) {
    return to ? Json(to_string(*to)) : Json();
  };
  return Json()
      .set("position", to_string(term))
      .set("convention", misere ? "misere" : "normal")
      .set("steps", steps)
      .set("outcome", process.outcome ? Json(letter(process.outcome->value)) : Json())
      .set("method", process.outcome ? to_json(process.outcome->method) : Json())
      .set("reduced_move", position(process.reduced_move))
      .set("winning_move", position(process.winning_move))
      .set("explanation", process.working.sentences);
}

std::string process_text(const ReductionProcess& process) {
  std::string text = process.steps.empty() ? "\nNo reduction applies.\n" : "\nReduction\n";
  for (std::size_t i = 0; i < process.steps.size(); ++i) {
    const ReductionStep& step = process.steps[i];
    text += fmt::format("  {}. {}\n     {}\n", i + 1, step.text, to_string(step.result.term));
  }
  if (!process.outcome) {
    return text +
           "\nWhat is left is unsolved and too large for a quick table; solve would try for "
           "longer.\n";
  }
  text += fmt::format("\nThe player to move {} ({}), by {}.\n",
                      process.outcome->value == Outcome::P ? "loses" : "wins",
                      letter(process.outcome->value), process.outcome->method.name);
  for (const std::string& sentence : process.working.sentences) text += wrap(sentence, 2);
  for (const Grid& grid : process.working.grids) text += "\n" + to_text(grid);
  if (!process.winning_move) return text;
  if (process.steps.empty())
    return text + "\nA winning move: " + to_string(*process.winning_move) + "\n";
  return text + fmt::format("\nA winning move there:   {}\nTaking the same tokens: {}\n",
                            to_string(*process.reduced_move), to_string(*process.winning_move));
}

int run(const Call& call) {
  bool misere = false;
  const Term term = read_term(call, misere);
  if (misere && (call.has("box") || call.has("vector"))) {
    throw InputError(
        "invariant vectors belong to normal play, so --box and --vector do not apply in misère "
        "play");
  }
  const std::optional<Vectors> vectors =
      misere ? std::nullopt : std::optional(find_vectors(call, term));
  const ReductionProcess process = run_reductions(term, misere, call.planner());
  if (call.json()) {
    call.write_json(process_json(term, misere, process)
                        .set("vectors", vectors ? vectors_json(*vectors, *term.rules) : Json()));
  } else {
    call.write(fmt::format("{}  ({})\n{}{}", to_string(term),
                           convention_in_words(position_of(term), misere),
                           vectors ? vectors_text(*vectors) : "", process_text(process)));
  }
  return 0;
}

}  // namespace

Command reduce_command() {
  return {
      .name = "reduce",
      .group = Group::theory,
      .usage = "POSITION",
      .summary = "Invariant vectors of a set game, and a position reduced step by step",
      .details =
          "An invariant vector is a list of 0s and 1s that can be added to any position without "
          "changing its outcome. Each is shown as proved, as a candidate that passed in a box, or "
          "with the smallest position at which it fails; a vector that is itself an N-position "
          "fails at once and is not listed. The position is then reduced by subtracting the proved "
          "vectors, leaving out empty heaps and merging heaps that lie in the same sets, and a "
          "winning move is lifted back. It applies to setnim, circular, extended-circular, path, "
          "moore and auxiliary.",
      .flags = {{"box", "N", "test vectors on heaps up to N (default: about 5 million positions)"},
                {"vector", "DIGITS", "test only this vector, such as 101010"}},
      .examples = {"reduce circular:3 5 9 7 7 8 8 6 10",
                   "reduce circular:2 1 2 3 1 2 3 --vector 111111 --box 7"},
      .run = run,
  };
}

}  // namespace bouton
