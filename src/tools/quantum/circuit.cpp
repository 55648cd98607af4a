#include "tools/quantum/circuit.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::quantum {
namespace {

// Turns the phase of the state whose qubits are all 1.
std::string phase_gate(const Circuit& circuit) {
  std::vector<std::string> qubits;
  for (std::uint32_t bit = 0; bit < circuit.qubits; ++bit) {
    qubits.push_back(fmt::format("q[{}]", bit));
  }
  return fmt::format(
      "{}{} {};\n", circuit.qubits > 1 ? fmt::format("ctrl({}) @ ", circuit.qubits - 1) : "",
      circuit.phase ? fmt::format("p({})", *circuit.phase) : "z", join(qubits, ", "));
}

std::string oracle(const Circuit& circuit) {
  const std::string turn = phase_gate(circuit);
  std::string text;
  for (const std::uint32_t place : circuit.marked) {
    std::string flips;
    for (std::uint32_t bit = 0; bit < circuit.qubits; ++bit) {
      if ((place >> bit & 1) == 0) flips += fmt::format("x q[{}];\n", bit);
    }
    text += fmt::format("// mark entry {}: heap {}\n{}{}{}", place, circuit.list[place], flips,
                        turn, flips);
  }
  return text;
}

}  // namespace

Circuit circuit_for(const Matrix& matrix, const Payoffs& payoffs, bool exact,
                    std::optional<std::uint32_t> iterations) {
  Circuit circuit{.heap = matrix.last_heap};
  const Options options = matrix.options(circuit.heap);
  for (std::uint32_t heap = 0; heap < circuit.heap; ++heap) {
    if (payoffs[heap] != 0) continue;
    if (std::binary_search(options.begin(), options.end(), heap)) {
      circuit.marked.push_back(static_cast<std::uint32_t>(circuit.list.size()));
    }
    circuit.list.push_back(heap);
  }
  while ((std::size_t{1} << circuit.qubits) < circuit.list.size()) ++circuit.qubits;
  const Search search{1U << circuit.qubits, static_cast<std::uint32_t>(circuit.marked.size())};
  const std::uint32_t enough = exact_iterations(search.size);
  if (exact) {
    circuit.iterations = enough;
    circuit.phase = matched_phase(search.size);
    circuit.chance = search.marked;
    return circuit;
  }
  // Plain iterations overshoot at `enough`, so one fewer may come nearer.
  const bool fewer =
      chance_after({search.size, 1}, enough - 1) > chance_after({search.size, 1}, enough) + 1e-9;
  circuit.iterations = iterations.value_or(fewer ? enough - 1 : enough);
  circuit.chance = chance_after(search, circuit.iterations);
  return circuit;
}

std::string to_qasm(const Circuit& circuit) {
  const std::uint64_t gates =
      std::uint64_t{circuit.iterations} * (circuit.marked.size() + 2) * (2 * circuit.qubits + 1);
  if (gates > max_gates) {
    throw LimitError(fmt::format(
        "the circuit could have {} gates, beyond the limit of {}; lower --to or --iterations",
        gates, max_gates));
  }
  std::string text = fmt::format(
      "// One Grover search for heap {}, over the {} below it; {} of them can be moved to.\n"
      "// The row is written into the circuit, so it shows the search but saves no work.\n"
      "// The result, with q[0] as its low bit, is a marked entry with chance {:.7f}.\n"
      "OPENQASM 3.0;\ninclude \"stdgates.inc\";\nqubit[{}] q;\nbit[{}] entry;\nh q;\n",
      circuit.heap, counted(circuit.list.size(), "P heap"), circuit.marked.size(), circuit.chance,
      circuit.qubits, circuit.qubits);
  const std::string iteration =
      circuit.iterations == 0
          ? ""
          : fmt::format("{}// reflect about the mean\nh q;\nx q;\n{}x q;\nh q;\n", oracle(circuit),
                        phase_gate(circuit));
  for (std::uint32_t done = 0; done < circuit.iterations; ++done) text += iteration;
  return text + "entry = measure q;\n";
}

}  // namespace bouton::quantum
