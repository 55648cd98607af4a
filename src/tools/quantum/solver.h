// The solver of Khadiev and Kravchenko (arXiv:1808.03494), simulated: each row is decided by a
// Grover search of the P heaps so far for one that is an option. Cost is counted in matrix queries.
//
// With k players a mover's payoff is the best of (payoff - 1) mod k over the options, or 0 with no
// move. Heaps are then listed by payoff, and a row searches up to k - 1 lists, the best first. For
// two players, payoff 0 is P and payoff 1 is N.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/quantum/grover.h"
#include "tools/quantum/matrix.h"

namespace bouton::quantum {

inline constexpr std::uint32_t max_players = 100;

using Payoffs = Buffer<std::uint8_t>;

struct Schedule {
  std::uint32_t players = 2;
  double eps = 0.01;                   // the bound on the chance of any wrong row
  std::optional<std::uint32_t> tries;  // for each search, in place of what eps calls for
  bool exact = false;                  // phase-matched search, for rows with at most one 1

  std::uint32_t tries_at(std::uint32_t last_heap) const {
    return exact ? 1 : tries ? *tries : tries_for(last_heap, eps);
  }
};

// What is known without drawing a random number.
struct Analysis {
  // How a row goes while every earlier one is right.
  struct Row {
    Search hit;                 // the search that has something to find; nothing marked if none has
    double vain_queries = 0;    // of one try at each list before that, on average
    std::uint32_t scanned = 0;  // by the classical solver: each list upward, to the first hit
  };

  Payoffs payoffs;
  Buffer<Row> rows;
  std::uint64_t classical_queries = 0;
  double quantum_queries = 0;  // the mean, summed over rows whose predecessors are right
  double error = 0;            // the chance of any wrong row
  // The least n such that the quantum mean is the lower for every last heap from n to this one.
  std::optional<std::uint32_t> crossover;
};

// Throws InputError if the schedule is exact and a row has several ones.
Analysis analyse(const Matrix& matrix, const Schedule& schedule, Budget& budget);

struct Simulation {
  Payoffs first_run;
  std::uint32_t wrong_rows = 0;     // in the first run
  std::uint64_t first_queries = 0;  // likewise
  double mean_queries = 0;
  std::uint64_t wrong_runs = 0;     // with any wrong row
  std::uint64_t wrong_answers = 0;  // with the last row wrong
};

Simulation simulate(const Matrix& matrix, const Schedule& schedule, const Analysis& analysis,
                    std::uint64_t runs, std::uint64_t seed, Budget& budget);

}  // namespace bouton::quantum
