// The way into the library. Text is read as on the command line, and failures are thrown as Error.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/budget.h"
#include "bouton/request.h"
#include "bouton/ruleset.h"
#include "bouton/solution.h"
#include "bouton/value_table.h"

namespace bouton {

class Planner;

// The release, such as "0.1.0".
std::string_view version();

// Owns the rulesets, the limits and what earlier calls have computed, so a second question about
// one game is cheap. It takes one call at a time; separate solvers share nothing. A Position
// belongs to the solver whose rulesets it holds.
class Solver {
 public:
  Solver();
  Solver(Solver&&) noexcept = default;
  Solver& operator=(Solver&&) noexcept = default;

  // ---- Questions: each has an exact answer, or throws LimitError ----

  // Refuses the word `misere`, which a Position cannot hold; solve(text) accepts it.
  Position parse(std::string_view text);
  Solution solve(std::string_view text, SolveOptions options = {});
  Solution solve(const Position& position, const SolveOptions& options = {});
  // The Grundy value or the outcome alone, which spares the search for moves.
  Proved<BigInt> value(std::string_view text) { return value(parse(text)); }
  Proved<BigInt> value(const Position& position);
  Proved<Outcome> outcome(const Position& position, bool misere = false);

  // "wythoff 0..99 0..99". `of` is a choice of `table --of`: unless told, Grundy values, or
  // outcomes for a family that starts with `misere`.
  ValueTable table(std::string_view family, std::string_view of = {});
  // The same with the flags of, size, misere, time-limit, memory-limit and threads.
  ValueTable table(const Request& request);
  // "kayles", "wythoff 5" or "misere pass subtraction:1,4": the heap left out grows, as far as `to`
  // or else for a few seconds' work. See that the status is `proved` before relying on it.
  Periodicity period(std::string_view game, std::optional<std::uint64_t> to = std::nullopt);

  // Any command. Returns 0, or 1 for a counterexample, or the status of a batch's first bad line.
  // The request's own flags override limits().
  int run(const Request& request, Output& output);

  // ---- Rulesets: one of the user's replaces an earlier one of that name ----

  void add(Description description);
  // Rules in the rule language, one a line: "squares: n -> n-i^2". Errors name `origin`,
  // such as the file that the text came from.
  void define(std::string_view rules, std::string_view origin = {});
  // The ruleset spelled `nim` or `circular:4`, to build a Position without text.
  RulesetPtr ruleset(std::string_view spelling);
  std::vector<Description> rulesets() const;

  // ---- Control ----

  // For each later call.
  Limits& limits() { return limits_; }
  // Makes the running call throw Cancelled. Safe on another thread and in a signal handler.
  void cancel() noexcept;
  // Called a few times a second on the calling thread. What it throws ends the call.
  void on_progress(std::function<void(const Progress&)> callback);
  // For a ruleset whose moves are slow to list, which should call step() or check().
  Budget& budget();
  // Frees what earlier calls have computed.
  void forget();

 private:
  std::shared_ptr<Planner> planner_;  // shared with the tables, whose allocator refers to it
  Limits limits_;
};

}  // namespace bouton
