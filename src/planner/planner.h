// Picks an engine for each term and combines the terms. Sums, misère play and the pass are written
// here, once, and not in rulesets.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bouton/solution.h"
#include "planner/registry.h"

namespace bouton {

class Strategy;

class Planner final : public Context {
 public:
  Planner();
  ~Planner() override;

  Registry& registry() { return registry_; }
  Budget& budget() override { return budget_; }
  RulesetPtr ruleset(std::string_view spelling) override { return registry_.ruleset(spelling); }
  // Drops every cached answer.
  void forget() { caches_.clear(); }

  // Whole positions. Each throws LimitError rather than return without a verdict.
  Solution solve(const Position& position, const SolveOptions& options);
  Proved<BigInt> value_of(const Position& position);
  Proved<Outcome> outcome_of(const Position& position, bool misere);

  // Terms, as Context describes. Moves are those within the term: the pass itself is not listed.
  std::optional<Proved<BigInt>> value(const Term& term, bool pass) override;
  std::optional<Proved<Outcome>> outcome(const Term& term, Play play) override;
  Coverage moves_to_value(const Term& term, bool pass, const BigInt& target,
                          MoveList& moves) override;
  Coverage winning_moves(const Term& term, Play play, MoveList& moves) override;
  void explain(const Term& term, Play play, Working& working) override;

 private:
  std::shared_ptr<void>& cache_slot(const std::string& key) override { return caches_[key]; }

  Budget budget_;  // first, so that it outlives the buffers that count against it
  Registry registry_;
  std::vector<std::unique_ptr<Strategy>> strategies_;
  std::map<std::string, std::shared_ptr<void>> caches_;
};

}  // namespace bouton
