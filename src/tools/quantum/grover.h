// Grover search in closed form. The state stays in the plane of the marked and the unmarked
// entries, and each iteration turns it by 2 theta, where sin^2 theta = marked / size. So a formula
// can stand in for the state vector.
#pragma once

#include <cstdint>

namespace bouton::quantum {

struct Search {
  std::uint32_t size = 0;  // of the list; at least 1
  std::uint32_t marked = 0;
};

// The chance of measuring a marked entry after this many iterations.
double chance_after(Search search, std::uint32_t iterations);

// A *try* draws its number of iterations uniformly from below this, ceil(sqrt(size)), measures, and
// spends one more query on testing what it measured. It never needs to know `marked`.
std::uint32_t iteration_choices(std::uint32_t size);
double mean_queries_of_try(std::uint32_t size);
// More than 1/3 if anything is marked.
double chance_of_try(Search search);
// The tries to allow each search, so that all of `rows` rows are right with chance 1 - eps or more.
std::uint32_t tries_for(std::uint32_t rows, double eps);

// With at most one entry marked, this many iterations find it for certain, provided that both
// reflections turn the phase by matched_phase instead of by pi.
std::uint32_t exact_iterations(std::uint32_t size);
double matched_phase(std::uint32_t size);

}  // namespace bouton::quantum
