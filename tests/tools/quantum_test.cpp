#include <cmath>
#include <complex>
#include <numeric>
#include <sstream>

#include "core/text.h"
#include "support/support.h"
#include "tools/quantum/solver.h"

namespace bouton::test {
namespace {

using namespace quantum;
using Amplitudes = std::vector<std::complex<double>>;

Json report(const std::string& arguments) {
  const Result result = run("quantum --json " + arguments);
  EXPECT_EQ(result.status, 0) << result.error;
  return result.json();
}

// The chance of a marked entry, from the whole state vector.
double chance_by_state(Search search, std::uint32_t iterations, double phase) {
  const std::complex<double> turn = std::polar(1.0, phase);
  Amplitudes state(search.size, 1 / std::sqrt(search.size));
  for (std::uint32_t done = 0; done < iterations; ++done) {
    for (std::uint32_t i = 0; i < search.marked; ++i) state[i] *= turn;
    const auto mean =
        std::accumulate(state.begin(), state.end(), std::complex<double>()) / (1.0 * search.size);
    for (auto& amplitude : state) amplitude += (turn - 1.0) * mean;
  }
  return search.marked * std::norm(state[0]);
}

void apply_one_qubit_gate(char gate, std::size_t bit, Amplitudes& state) {
  for (std::size_t i = 0; i < state.size(); ++i) {
    if ((i & bit) != 0) continue;
    const auto zero = state[i];
    const auto one = state[i | bit];
    state[i] = gate == 'x' ? one : (zero + one) / std::sqrt(2.0);
    state[i | bit] = gate == 'x' ? zero : (zero - one) / std::sqrt(2.0);
  }
}

// Runs the text of a circuit gate by gate.
double chance_by_gates(const Json& circuit) {
  Amplitudes state(std::size_t{1} << circuit["qubits"].as_int());
  state[0] = 1;
  std::istringstream program(circuit["qasm"].as_string());
  for (std::string line; std::getline(program, line);) {
    if (line.starts_with("ctrl(")) line.erase(0, line.find("@ ") + 2);
    if (line.starts_with("z ")) state.back() *= -1;
    if (line.starts_with("p(")) state.back() *= std::polar(1.0, std::stod(line.substr(2)));
    if (!line.starts_with("h q") && !line.starts_with("x q")) continue;
    for (int qubit = 0; qubit < circuit["qubits"].as_int(); ++qubit) {
      if (line[3] == ';' || std::stoi(line.substr(4)) == qubit) {
        apply_one_qubit_gate(line[0], std::size_t{1} << qubit, state);
      }
    }
  }
  double chance = 0;
  for (const Json& place : circuit["marked"].items()) chance += std::norm(state[place.as_int()]);
  return chance;
}

TEST(Grover, FormulasMatchTheStateVector) {
  for (std::uint32_t size = 1; size <= 40; ++size) {
    for (std::uint32_t marked = 0; marked <= size; ++marked) {
      double total = 0;
      for (std::uint32_t iterations = 0; iterations < iteration_choices(size); ++iterations) {
        const double chance = chance_by_state({size, marked}, iterations, M_PI);
        ASSERT_NEAR(chance_after({size, marked}, iterations), chance, 1e-12);
        total += chance;
      }
      ASSERT_NEAR(chance_of_try({size, marked}), total / iteration_choices(size), 1e-12);
    }
  }
}

TEST(Grover, ATrySucceedsMoreThanAThirdOfTheTime) {
  double least = 1;
  for (std::uint32_t size = 1; size <= 1024; ++size) {
    for (std::uint32_t marked = 1; marked <= size; ++marked) {
      least = std::min(least, chance_of_try({size, marked}));
    }
  }
  EXPECT_NEAR(least, 10.0 / 27, 1e-12);
}

TEST(Grover, MatchedPhasesFindOneEntryForCertain) {
  for (std::uint32_t size = 1; size <= 512; ++size) {
    ASSERT_NEAR(chance_by_state({size, 1}, exact_iterations(size), matched_phase(size)), 1, 1e-10);
  }
}

TEST(Quantum, CountsTheQueriesOfTheLadder) {
  const struct {
    std::int64_t n, tries, whole, classical;
    double quantum;
    const char* error;
  } table[] = {{64, 22, 2080, 800, 1997.8, "2.8e-07"},
               {256, 26, 32896, 12416, 16011.0, "1.9e-08"},
               {1024, 29, 524800, 197120, 130214.4, "3.2e-09"},
               {4096, 32, 8390656, 3147776, 1091998.0, "6.6e-10"},
               {65536, 39, 2147516416, 805339136, 81430567.9, "1.7e-11"}};
  for (const auto& row : table) {
    const Json json = report(fmt::format("ladder --to {} --runs 10", row.n));
    const Json& queries = json["queries"];
    EXPECT_EQ(json["tries"].as_int(), row.tries);
    EXPECT_EQ(queries["whole_matrix"].as_int(), row.whole);
    EXPECT_EQ(queries["classical"].as_int(), row.classical);
    EXPECT_NEAR(queries["quantum_expected"].as_real(), row.quantum, 0.051);
    EXPECT_NEAR(queries["quantum_measured"].as_real(), row.quantum, row.quantum / 50);
    EXPECT_EQ(fmt::format("{:.1e}", json["error_rate"]["exact"].as_real()), row.error);
    EXPECT_EQ(json["simulated"]["p_heaps"].dump(), json["exact"]["p_heaps"].dump());
  }
}

TEST(Quantum, FindsTheCrossover) {
  EXPECT_EQ(report("ladder --to 2500 --runs 1")["crossover"].dump(), "427");
  EXPECT_EQ(report("ladder --to 2500 --runs 1 --eps 1/3")["crossover"].dump(), "183");
  EXPECT_EQ(report("ladder --to 426 --runs 1")["crossover"].dump(), "null");
  EXPECT_EQ(report("random --to 1024 --runs 1")["crossover"].dump(), "null");
}

TEST(Quantum, MeasuresTheErrorThatItPredicts) {
  for (const auto& [tries, error] : {std::pair{4, 0.9576}, {8, 0.0755}, {12, 0.0021}}) {
    const Json rate = report(fmt::format("ladder --tries {} --runs 4000", tries))["error_rate"];
    EXPECT_NEAR(rate["exact"].as_real(), error, 0.00005);
    EXPECT_NEAR(rate["measured"].as_real(), error, 4 * std::sqrt(error * (1 - error) / 4000));
  }
  const Json rate = report("subtraction:1,3,4 60 --players 4 --tries 6 --runs 2000")["error_rate"];
  EXPECT_NEAR(rate["measured"].as_real(), rate["exact"].as_real(), 0.045);
}

TEST(Quantum, CarriesAMissedRowForward) {
  // Only a wrong list can make a P heap look like N.
  const Json json = report("subtraction:1 200 --tries 1 --runs 1");
  const auto& heaps = json["simulated"]["p_heaps"].items();
  const auto even = [](const Json& heap) { return heap.as_int() % 2 == 0; };
  EXPECT_LT(std::count_if(heaps.begin(), heaps.end(), even), 101);
}

TEST(Quantum, AgreesWithSearchOnRulesets) {
  for (const std::string game :
       {"subtraction:squares", "subtraction:2,5,7", "octal:0.123", "nim"}) {
    std::vector<int> heaps;
    for (int heap = 0; heap <= 60; ++heap) {
      const Solution solution = solve(fmt::format("{} {}", game, heap), {.search_only = true});
      if (solution.outcome == Outcome::P) heaps.push_back(heap);
    }
    EXPECT_EQ(report(game + " --to 60")["exact"]["p_heaps"].dump(), Json(heaps).dump()) << game;
  }
  EXPECT_EQ(report("subtraction:squares 4096 --runs 1")["queries"]["classical"].as_int(), 281796);
}

TEST(Quantum, PaysThreePlayers) {
  const Json json = report("subtraction:1,2 --players 3 --to 9");
  EXPECT_EQ(json["exact"]["payoffs"].dump(), "[0,2,2,1,1,0,2,2,1,1]");
  EXPECT_EQ(json["simulated"]["payoffs"].dump(), "[0,2,2,1,1,0,2,2,1,1]");
}

TEST(Quantum, SearchesExactlyWhereRowsHaveOneMove) {
  const Json json = report("ladder --to 1024 --exact");
  EXPECT_EQ(json["queries"]["quantum_expected"].as_real(), 13162);
  EXPECT_EQ(json["simulated"]["queries"].as_int(), 13162);
  EXPECT_EQ(json["error_rate"]["exact"].as_real(), 0);
}

TEST(Quantum, WritesCircuitsThatSucceedAsStated) {
  const std::pair<std::string, double> cases[] = {{"ladder 7", 1},
                                                  {"ladder 15 --iterations 1", 0.78125},
                                                  {"ladder 15", 0.9453125},
                                                  {"ladder 31", 0.9613190},
                                                  {"ladder 3", 0.5},
                                                  {"ladder 16", 0},
                                                  {"ladder 3 --exact", 1},
                                                  {"ladder 101 --exact", 1},
                                                  {"subtraction:1,3 15 --iterations 1", 1}};
  for (const auto& [arguments, chance] : cases) {
    const Json circuit = report(arguments + " --qasm");
    EXPECT_NEAR(circuit["chance"].as_real(), chance, 1e-7) << arguments;
    EXPECT_NEAR(chance_by_gates(circuit), chance, 1e-7) << arguments;
  }
}

TEST(Quantum, ReadsSquaresAndTriangles) {
  Budget budget;
  for (const char* text : {"0 0 0 0\n1 0 0 0\n0 0 0 0\n1 0 1 0\n", "# moves\n1\n00\n\n101",
                           "1,,\n0,0,\n1,0,1\n,,\n", "1.0e+00\n0.0 0.0\n1. 0. 1."}) {
    const Matrix matrix = read_matrix("", text, budget);
    ASSERT_EQ(matrix.last_heap, 3U);
    EXPECT_EQ(matrix.options(1), Options{0});
    EXPECT_EQ(matrix.options(3), (Options{0, 2}));
  }
  for (const char* text : {"", "01\n10", "1\n101", "00\n20", "0.5", "000\n100"}) {
    EXPECT_THROW(read_matrix("", text, budget), InputError) << text;
  }
}

TEST(Quantum, RefusesWhatItCannotSimulate) {
  for (const std::string arguments :
       {"kayles", "wythoff", "nim --exact", "ladder --eps 0", "ladder --eps nan", "ladder --to 0",
        "ladder --misere", "ladder --players 1", "ladder 5 --to 6", "ladder --iterations 2"}) {
    EXPECT_EQ(run("quantum " + arguments).status, 2) << arguments;
  }
  EXPECT_EQ(run("quantum ladder --to 10^12").status, 3);
  EXPECT_EQ(run("quantum ladder 15 --qasm --iterations 10^6").status, 3);
}

}  // namespace
}  // namespace bouton::test
