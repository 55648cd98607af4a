// Looks for a formula that fits one box, and tests it on a larger one that the search never saw.
// What comes out is a conjecture, and never answers a position.
#pragma once

#include <optional>
#include <string>

#include "tools/guesses/check.h"
#include "tools/guesses/mep.h"

namespace bouton {

struct DiscoverOptions {
  Quantity quantity = Quantity::grundy;
  std::optional<MepSettings> mep;  // otherwise by enumeration
  std::optional<Family> test;      // otherwise a larger box is chosen
  std::uint64_t seed = 1;
};

struct Candidate {
  std::string formula;
  std::size_t size = 0;
  Domain fitted;
  std::uint64_t fitted_positions = 0;
  Domain tested;       // its symmetry says what the formula assumes
  CheckReport report;  // on `tested`
};

// Empty if nothing fits. The candidate may have failed its test: see its report.
std::optional<Candidate> discover(const Domain& domain, const DiscoverOptions& options,
                                  Planner& planner);

struct MepBenchmark {
  std::size_t positions = 0;
  std::size_t moves = 0;
  std::uint64_t successes = 0;  // runs that reached fitness 0
  std::uint64_t survivors = 0;  // those whose formula also holds on the larger box
  std::optional<Candidate> shortest;
};

MepBenchmark benchmark_mep(const Domain& domain, const DiscoverOptions& options, std::uint64_t runs,
                           Planner& planner);

// A position without ranges stands for the box below it: `nim 4 4` for `nim 0..4 0..4`.
Family with_ranges(Family family);

}  // namespace bouton
