// Lists the moves of a rule. Each loop runs only over the values that its linear conditions allow,
// stops at a condition that can only get worse, and tests the rest as early as it can.
#pragma once

#include <optional>
#include <vector>

#include "bouton/ruleset.h"
#include "language/clause.h"
#include "language/program.h"

namespace bouton::language {

class Mover {
 public:
  explicit Mover(const Rule& rule);

  // Throws Undefined if a move, which nothing else rules out, has no value or overflows.
  void moves(View state, Sink& sink, Budget& budget) const;

 private:
  struct Condition {
    Program program;
    bool floor = false;  // it holds when at least 0, rather than when not 0
    bool final = false;  // once false, it is false for the rest of its loop
  };
  struct Stage {
    std::size_t slot;
    Program first;
    Program last;
    std::optional<Program> multiple;  // the variable must divide this
    std::vector<Condition> conditions;
  };
  struct Plan {
    std::vector<Condition> conditions;  // on the position alone
    std::vector<Stage> stages;
    std::vector<Program> results;
    // What each result gains in a turn of the innermost loop; empty unless that is constant.
    State strides;
  };
  class Run;

  Program compile(Expr expr);
  Plan plan(const Clause& clause, Bounds bounds);

  std::size_t heaps_;
  std::size_t slots_;
  std::size_t frame_size_;
  std::size_t most_results_ = 0;
  std::vector<Plan> plans_;
};

}  // namespace bouton::language
