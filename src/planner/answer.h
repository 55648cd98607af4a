// A solution while it is being put together.
#pragma once

#include <functional>

#include "planner/planner.h"
#include "planner/units.h"

namespace bouton {

// The size of a move list when the user names none, kept down for very long positions.
std::size_t move_limit(const Position& position, const SolveOptions& options, std::size_t usual,
                       const Budget& budget);

class Answer {
 public:
  Answer(const Position& position, const SolveOptions& options, Planner& planner);

  void set_verdict(Proved<Outcome> verdict);
  // Runs work that the verdict can do without, within the user's effort. False if it did not fit.
  bool optionally(const std::function<void()>& work);

  bool wins_by_moving() const { return solution.outcome == Outcome::N && !solution.over; }
  bool explains() const { return !options.brief && !solution.over; }
  bool full() const { return full_; }
  std::size_t room() const { return limit_ - solution.winning_moves.size(); }
  bool add(Move move);
  // Adds the moves that `find` puts in a list; `sites` says where each summand stands.
  void add_found(const std::vector<Site>& sites, const std::function<Coverage(MoveList&)>& find);
  // Lists every move in a component, and keeps those after which `is_lost` holds.
  void add_by_listing(std::size_t component, const std::function<bool(const Position&)>& is_lost);
  void add_pass(std::size_t component);

  const Position& position;
  const SolveOptions& options;
  Planner& planner;
  Solution solution;

 private:
  std::size_t limit_;
  bool full_ = false;
  std::uint64_t first_step_;
  std::uint64_t last_step_ = 0;  // where optional work must stop
};

// The parts of Planner::solve, value_of and outcome_of.
Solution solve_nim(const Position& position, const SolveOptions& options, Budget& budget);
void solve_normal(Answer& answer);
void solve_misere(Answer& answer);
void solve_by_search(Answer& answer);
Proved<BigInt> normal_value(const Position& position, Planner& planner);
Proved<Outcome> normal_outcome(const Position& position, Planner& planner);
Proved<Outcome> misere_outcome(const Position& position, Planner& planner);

}  // namespace bouton
