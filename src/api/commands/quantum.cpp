#include <cstdlib>

#include "api/command.h"
#include "api/family_flags.h"
#include "core/files.h"
#include "core/text.h"
#include "core/text_file.h"
#include "tools/quantum/circuit.h"
#include "tools/quantum/solver.h"

namespace bouton {
namespace {

using namespace quantum;

constexpr std::uint32_t usual_last_heap = 256;
constexpr std::int64_t usual_runs = 100;
constexpr std::int64_t max_runs = 1'000'000'000;
constexpr std::int64_t max_tries = 10'000;
constexpr std::size_t heaps_shown = 20;
constexpr std::string_view caveat =
    "This is a classical simulation, slower than solving the game directly. It counts queries to "
    "the matrix of moves, not gates; a solver that knows the rule needs no queries.";

std::optional<std::uint32_t> small_number(const Call& call, std::string_view flag,
                                          std::int64_t least, std::int64_t most) {
  const std::optional<std::int64_t> value = call.number(flag, least, most);
  return value ? std::optional(static_cast<std::uint32_t>(*value)) : std::nullopt;
}

// A decimal or a fraction.
double read_eps(const std::string& text) {
  char* end = nullptr;
  double eps = std::strtod(text.c_str(), &end);
  if (*end == '/') eps /= std::strtod(end + 1, &end);
  if (*end == '\0' && eps > 0 && eps < 1) return eps;
  throw InputError("--eps takes a chance between 0 and 1, such as 0.01 or 1/3, not " + quote(text));
}

void refuse_mixed_flags(const Call& call) {
  constexpr std::pair<std::string_view, std::string_view> clashes[] = {
      {"eps", "tries"}, {"exact", "eps"},  {"exact", "tries"},  {"exact", "iterations"},
      {"qasm", "eps"},  {"qasm", "tries"}, {"qasm", "players"}, {"qasm", "runs"}};
  for (const auto& [one, other] : clashes) {
    if (call.has(one) && call.has(other)) {
      throw InputError(fmt::format("--{} and --{} do not go together", one, other));
    }
  }
  if (call.has("iterations") && !call.has("qasm")) throw InputError("--iterations needs --qasm");
  if (call.misere()) throw InputError("the quantum solver is for normal play, not --misere");
}

Schedule read_schedule(const Call& call) {
  Schedule schedule{.players = small_number(call, "players", 2, max_players).value_or(2),
                    .tries = small_number(call, "tries", 1, max_tries),
                    .exact = call.has("exact")};
  if (const auto eps = call.text("eps")) schedule.eps = read_eps(*eps);
  return schedule;
}

std::uint32_t checked_heap(const BigInt& heap) {
  if (heap < 1) throw InputError("the last heap must be at least 1");
  if (heap > max_heap) {
    throw LimitError(
        fmt::format("the simulation reaches heap {} at most, not {}", max_heap, brief(heap)));
  }
  return static_cast<std::uint32_t>(heap.small());
}

Matrix matrix_in_file(const Call& call, std::optional<std::uint32_t> last_heap) {
  if (!call.input().empty()) throw InputError("give a game or --matrix, not both");
  const std::string path = *call.text("matrix");
  Matrix matrix = read_matrix(path, decode_text(read_file(path)), call.budget());
  if (last_heap > matrix.last_heap) {
    throw InputError(fmt::format("--to: the matrix ends at heap {}", matrix.last_heap));
  }
  matrix.last_heap = last_heap.value_or(matrix.last_heap);
  return matrix;
}

Matrix read_game(const Call& call, std::uint64_t seed) {
  // The last heap may follow the game, as it does in a position.
  const std::vector<Text> parts = words({call.input()});
  std::optional<BigInt> given = number_flag(call, "to");
  if (parts.size() > (given ? 1U : 2U)) {
    throw InputError("quantum takes one game and one last heap, as in `quantum ladder --to 1024`");
  }
  if (parts.size() == 2) given = read_number(parts[1]);
  const auto last = given ? std::optional(checked_heap(*given)) : std::nullopt;
  if (call.has("matrix")) return matrix_in_file(call, last);

  const std::uint32_t last_heap = last.value_or(usual_last_heap);
  if (parts.empty() || parts[0].text == "ladder") return ladder_matrix(last_heap);
  if (parts[0].text == "random") return random_matrix(last_heap, seed, call.budget());
  return ruleset_matrix(call.registry().ruleset(parts[0]), last_heap, call.budget());
}

struct Report {
  const Matrix& matrix;
  const Schedule& schedule;
  const Analysis& exact;
  std::uint64_t runs = 0;
  std::uint64_t seed = 0;
  Simulation simulated;

  std::uint64_t entries() const {
    return std::uint64_t{matrix.last_heap} * (matrix.last_heap + 1) / 2;
  }
  std::uint32_t tries() const { return schedule.tries_at(matrix.last_heap); }
  bool bounded() const { return !schedule.exact && !schedule.tries; }
  double measured_error() const {
    return static_cast<double>(simulated.wrong_runs) / static_cast<double>(runs);
  }
};

std::vector<std::int64_t> p_heaps(const Payoffs& payoffs) {
  std::vector<std::int64_t> heaps;
  for (std::size_t heap = 0; heap < payoffs.size(); ++heap) {
    if (payoffs[heap] == 0) heaps.push_back(static_cast<std::int64_t>(heap));
  }
  return heaps;
}

std::string abridged(std::vector<std::int64_t> numbers) {
  const bool cut = numbers.size() > heaps_shown;
  if (cut) numbers.resize(heaps_shown);
  return join(numbers, " ") + (cut ? " ..." : "");
}

std::string answer_text(const Payoffs& payoffs, std::uint32_t players) {
  const std::size_t last = payoffs.size() - 1;
  if (players > 2) {
    return fmt::format("heap {} pays {}; from heap 0: {}", last, int{payoffs.back()},
                       abridged({payoffs.begin(), payoffs.end()}));
  }
  const std::vector<std::int64_t> heaps = p_heaps(payoffs);
  return fmt::format("heap {} is {}; {}: {}", last, payoffs.back() == 0 ? 'P' : 'N',
                     counted(heaps.size(), "P heap"), abridged(heaps));
}

std::string search_text(const Report& report) {
  if (report.schedule.exact) return "one phase-matched search a list, which cannot fail";
  return fmt::format(
      "at most {} {} a list{}", report.tries(), report.tries() == 1 ? "try" : "tries",
      report.bounded() ? fmt::format(", for an error of at most {:.4g}", report.schedule.eps) : "");
}

std::string to_text(const Report& report) {
  const Analysis& exact = report.exact;
  const Simulation& simulated = report.simulated;
  const std::uint32_t players = report.schedule.players;
  std::string text = fmt::format("{}, heaps 0 to {}, {} players: {}\n", report.matrix.name,
                                 report.matrix.last_heap, players, search_text(report));
  text += fmt::format("Exact:     {}\nSimulated: {}\n", answer_text(exact.payoffs, players),
                      answer_text(simulated.first_run, players));
  text += fmt::format("That run, the first of {} from seed {}, has {}.\n", report.runs, report.seed,
                      counted(simulated.wrong_rows, "wrong row"));
  const auto row = [&](std::string_view label, const std::string& figure) {
    text += fmt::format("  {:<22}{:>16}\n", label, figure);
  };
  text += "\nQueries\n";
  row("whole matrix", std::to_string(report.entries()));
  row("classical scan", std::to_string(exact.classical_queries));
  row("quantum, expected", fmt::format("{:.1f}", exact.quantum_queries));
  row("quantum, measured", fmt::format("{:.1f}", simulated.mean_queries));
  text += "Chance of any wrong row\n";
  row("exact", fmt::format("{:.4g}", exact.error));
  row("measured", fmt::format("{} of {}", simulated.wrong_runs, report.runs));
  text += exact.crossover
              ? fmt::format(
                    "\nQuantum search expects fewer queries for every last heap from {} to {}.\n",
                    *exact.crossover, report.matrix.last_heap)
              : "\nQuantum search has no advantage at this size.\n";
  return text + wrap(caveat);
}

Json answer_json(const Payoffs& payoffs, std::uint32_t players) {
  if (players > 2) return Json().set("payoff", payoffs.back()).set("payoffs", payoffs);
  return Json().set("outcome", payoffs.back() == 0 ? "P" : "N").set("p_heaps", p_heaps(payoffs));
}

// Two lists, each copied as it joins the answer.
void expect_room_for_json(const Payoffs& payoffs, std::uint32_t players, const Budget& budget) {
  const std::uint64_t listed = players > 2 ? payoffs.size() : p_heaps(payoffs).size();
  budget.expect_bytes(4 * listed * sizeof(Json), "the lists of heaps in JSON");
}

Json to_json(const Report& report) {
  const Schedule& schedule = report.schedule;
  const Simulation& simulated = report.simulated;
  Json json;
  json.set("game", report.matrix.name).set("n", report.matrix.last_heap);
  json.set("players", schedule.players).set("search", schedule.exact ? "exact" : "bounded-error");
  json.set("eps", report.bounded() ? Json(schedule.eps) : Json()).set("tries", report.tries());
  json.set("runs", report.runs).set("seed", BigInt(report.seed));
  json.set("exact", answer_json(report.exact.payoffs, schedule.players));
  json.set("simulated", answer_json(simulated.first_run, schedule.players)
                            .set("wrong_rows", simulated.wrong_rows)
                            .set("queries", simulated.first_queries));
  json.set("queries", Json()
                          .set("whole_matrix", report.entries())
                          .set("classical", report.exact.classical_queries)
                          .set("quantum_expected", report.exact.quantum_queries)
                          .set("quantum_measured", simulated.mean_queries));
  // Not "error", which is how a failure is told from an answer.
  json.set("error_rate", Json()
                             .set("exact", report.exact.error)
                             .set("measured", report.measured_error())
                             .set("wrong_runs", simulated.wrong_runs)
                             .set("wrong_answers", simulated.wrong_answers));
  return json.set("crossover", report.exact.crossover).set("note", caveat);
}

std::string circuit_output(const Call& call, const Matrix& matrix, const Analysis& analysis) {
  const Circuit circuit = circuit_for(matrix, analysis.payoffs, call.has("exact"),
                                      small_number(call, "iterations", 0, max_gates));
  std::string program = to_qasm(circuit);
  if (!call.json() || call.has("output")) return program;
  Json json;
  json.set("game", matrix.name).set("n", circuit.heap).set("qubits", circuit.qubits);
  json.set("iterations", circuit.iterations).set("list", circuit.list);
  json.set("marked", circuit.marked).set("chance", circuit.chance).set("qasm", std::move(program));
  return json.dump() + '\n';
}

int run(const Call& call) {
  refuse_mixed_flags(call);
  const Schedule schedule = read_schedule(call);
  const auto runs =
      static_cast<std::uint64_t>(call.number("runs", 1, max_runs).value_or(usual_runs));
  const auto seed = static_cast<std::uint64_t>(call.number("seed", 0, INT64_MAX).value_or(1));
  const Matrix matrix = read_game(call, seed);
  deliver(call, [&](Writer& out) {
    const Analysis exact = analyse(matrix, schedule, call.budget());
    if (call.has("qasm")) {
      out << circuit_output(call, matrix, exact);
      return;
    }
    if (call.json()) expect_room_for_json(exact.payoffs, schedule.players, call.budget());
    const Report report{matrix, schedule,
                        exact,  runs,
                        seed,   simulate(matrix, schedule, exact, runs, seed, call.budget())};
    out << (call.json() ? to_json(report).dump() + '\n' : to_text(report));
  });
  return 0;
}

}  // namespace

Command quantum_command() {
  return {
      .name = "quantum",
      .group = Group::theory,
      .usage = "[ladder|random|RULESET]",
      .summary = "Simulate the Grover solver for subtraction games",
      .details =
          "Solves a one-heap game exactly, then as a quantum computer would, by one Grover search "
          "for each heap, and compares their queries to the matrix of moves. This is a classical "
          "simulation: its answers can be wrong, with a chance that is stated, and no other "
          "command uses them. The game is `ladder` unless told.",
      .flags = {{"to", "N", "The last heap (256 unless told)."},
                {"matrix", "FILE", "Read the game as a lower-triangular matrix of 0s and 1s."},
                {"eps", "E", "Bound the chance of any wrong row (0.01 unless told)."},
                {"tries", "R",
                 "Allow each search this many tries instead, to make errors visible."},
                {"runs", "N", "Measure over this many runs (100 unless told)."},
                {"seed", "N", "Start the random numbers here (1 unless told)."},
                {"players", "K", "The payoffs of a game for K players."},
                {"exact", "", "Search without error, if each heap has at most one move."},
                {"qasm", "", "Write the search for the last heap in OpenQASM 3."},
                {"iterations", "N", "The Grover iterations of that circuit."},
                {"output", "FILE", "Write to this file.", 'o'}},
      .examples = {"quantum ladder --to 1024", "quantum subtraction:squares --to 500 --tries 4",
                   "quantum subtraction:1,2 --players 3 --to 20", "quantum ladder --to 15 --qasm"},
      .run = run};
}

}  // namespace bouton
