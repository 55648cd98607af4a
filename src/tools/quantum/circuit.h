// One search of the quantum solver as an OpenQASM 3 program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/quantum/solver.h"

namespace bouton::quantum {

inline constexpr std::uint64_t max_gates = 1'000'000;

struct Circuit {
  std::uint32_t heap = 0;
  Options list;    // the P heaps below it; unmarked entries pad them to a power of two
  Options marked;  // the places in the list of the heap's options
  std::uint32_t qubits = 1;
  std::uint32_t iterations = 0;
  std::optional<double> phase;  // of an exact search
  double chance = 0;            // of measuring a marked place
};

// The search that decides the last heap of a two-player game. Unless told, it makes the number of
// iterations that suits one marked entry.
Circuit circuit_for(const Matrix& matrix, const Payoffs& payoffs, bool exact,
                    std::optional<std::uint32_t> iterations);

// Throws LimitError beyond max_gates.
std::string to_qasm(const Circuit& circuit);

}  // namespace bouton::quantum
