#include "tools/quantum/solver.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::quantum {
namespace {

using Counts = std::vector<std::uint32_t>;  // one for each payoff

// The payoff that an option must have to give the mover `gain`.
std::uint32_t list_for(std::uint32_t gain, std::uint32_t players) { return (gain + 1) % players; }

void count_by_payoff(const Options& options, const Payoffs& payoffs, Counts& counts) {
  for (const std::uint32_t option : options) ++counts[payoffs[option]];
}

double queries_of_try(std::uint32_t size, const Schedule& schedule) {
  return schedule.exact ? exact_iterations(size) + 1 : mean_queries_of_try(size);
}

// The chance that every try fails, though something is marked.
double chance_of_miss(Search search, std::uint32_t tries, const Schedule& schedule) {
  if (search.marked == 0 || schedule.exact) return 0;
  return std::pow(1 - chance_of_try(search), tries);
}

double mean_queries(const Analysis::Row& row, std::uint32_t tries, const Schedule& schedule) {
  const double vain = tries * row.vain_queries;
  if (row.hit.marked == 0) return vain;
  const double tries_used =
      schedule.exact ? 1 : (1 - chance_of_miss(row.hit, tries, schedule)) / chance_of_try(row.hit);
  return vain + tries_used * queries_of_try(row.hit.size, schedule);
}

void solve_rows(const Matrix& matrix, const Schedule& schedule, Analysis& out, Budget& budget) {
  Counts sizes(schedule.players);
  Counts marked(schedule.players);
  Buffer<std::uint32_t> ranks(budget);  // each heap's place in its list, from 1
  for (std::uint32_t heap = 0; heap <= matrix.last_heap; ++heap) {
    if (heap % 256 == 0) budget.progress("solving exactly", heap, matrix.last_heap);
    const Options options = matrix.options(heap);
    if (schedule.exact && options.size() > 1) {
      throw InputError(fmt::format("--exact needs at most one 1 in each row, but heap {} has {}",
                                   heap, counted(options.size(), "option")));
    }
    std::fill(marked.begin(), marked.end(), 0);
    count_by_payoff(options, out.payoffs, marked);
    Analysis::Row row;
    std::uint32_t gain = schedule.players - 1;
    for (; gain > 0; --gain) {
      const std::uint32_t list = list_for(gain, schedule.players);
      if (marked[list] > 0) {
        const auto listed = [&](std::uint32_t option) { return out.payoffs[option] == list; };
        row.hit = {sizes[list], marked[list]};
        row.scanned += ranks[*std::find_if(options.begin(), options.end(), listed)];
        break;
      }
      row.scanned += sizes[list];
      if (sizes[list] > 0) row.vain_queries += queries_of_try(sizes[list], schedule);
    }
    out.rows.push_back(row);
    out.payoffs.push_back(static_cast<std::uint8_t>(gain));
    ranks.push_back(++sizes[gain]);
  }
}

// Totals the rows for every last heap in turn. The number of tries grows only with its logarithm,
// so the quantum total seldom has to be started again.
void total_queries(const Schedule& schedule, Analysis& out, Budget& budget) {
  std::uint32_t tries = 0;
  std::uint32_t summed = 0;
  for (std::uint32_t last = 1; last < out.rows.size(); ++last) {
    if (schedule.tries_at(last) != tries) {
      tries = schedule.tries_at(last);
      summed = 0;
      out.quantum_queries = 0;
    }
    for (; summed <= last; ++summed) {
      budget.step(10);
      out.quantum_queries += mean_queries(out.rows[summed], tries, schedule);
    }
    out.classical_queries += out.rows[last].scanned;
    const bool cheaper = out.quantum_queries < static_cast<double>(out.classical_queries);
    if (!cheaper) out.crossover.reset();
    if (cheaper && !out.crossover) out.crossover = last;
  }
}

class Simulator {
 public:
  Simulator(const Matrix& matrix, const Schedule& schedule, const Analysis& analysis,
            std::uint64_t seed, Budget& budget)
      : believed(budget),
        matrix_(matrix),
        schedule_(schedule),
        analysis_(analysis),
        budget_(budget),
        tries_(schedule.tries_at(matrix.last_heap)),
        random_(seed) {}

  // A missed row corrupts later ones, so the lists are those that this run believes in.
  void run() {
    believed.clear();
    queries = 0;
    wrong_rows = 0;
    Counts sizes(schedule_.players);
    for (std::uint32_t heap = 0; heap <= matrix_.last_heap; ++heap) {
      budget_.step(schedule_.players);
      mark_options(heap);
      std::uint32_t gain = schedule_.players - 1;
      for (; gain > 0; --gain) {
        const std::uint32_t list = list_for(gain, schedule_.players);
        if (sizes[list] > 0 && finds({sizes[list], marked_[list]})) break;
      }
      believed.push_back(static_cast<std::uint8_t>(gain));
      ++sizes[gain];
      if (gain != analysis_.payoffs[heap]) ++wrong_rows;
    }
  }

  Payoffs believed;
  std::uint64_t queries = 0;
  std::uint32_t wrong_rows = 0;

 private:
  // The simulator's own look at the row, which is not counted and only sets the odds.
  void mark_options(std::uint32_t heap) {
    marked_.assign(schedule_.players, 0);
    // While the run is right, the analysis knows the only count that two players need.
    if (wrong_rows == 0 && schedule_.players == 2) {
      marked_[0] = analysis_.rows[heap].hit.marked;
    } else {
      count_by_payoff(matrix_.options(heap), believed, marked_);
    }
  }

  // Draws by hand, because the standard distributions differ from one library to the next.
  bool finds(Search search) {
    if (schedule_.exact) {
      queries += exact_iterations(search.size) + 1;
      return search.marked > 0;
    }
    budget_.step(tries_);
    const std::uint64_t choices = iteration_choices(search.size);
    for (std::uint32_t attempt = 0; attempt < tries_; ++attempt) {
      const std::uint64_t bits = random_();
      const auto iterations = static_cast<std::uint32_t>((bits >> 32) * choices >> 32);
      queries += iterations + 1;
      if (search.marked == 0) continue;
      const double measurement = static_cast<double>(random_() >> 11) * 0x1p-53;
      if (measurement < chance_after(search, iterations)) return true;
    }
    return false;
  }

  const Matrix& matrix_;
  const Schedule& schedule_;
  const Analysis& analysis_;
  Budget& budget_;
  std::uint32_t tries_;
  std::mt19937_64 random_;
  Counts marked_;
};

}  // namespace

Analysis analyse(const Matrix& matrix, const Schedule& schedule, Budget& budget) {
  Analysis analysis{.payoffs = Payoffs(budget), .rows = Buffer<Analysis::Row>(budget)};
  solve_rows(matrix, schedule, analysis, budget);
  total_queries(schedule, analysis, budget);
  // By logarithms, because the chance may be far below the precision of a number near 1.
  const std::uint32_t tries = schedule.tries_at(matrix.last_heap);
  double log_all_right = 0;
  for (const Analysis::Row& row : analysis.rows) {
    log_all_right += std::log1p(-chance_of_miss(row.hit, tries, schedule));
  }
  analysis.error = std::abs(std::expm1(log_all_right));
  return analysis;
}

Simulation simulate(const Matrix& matrix, const Schedule& schedule, const Analysis& analysis,
                    std::uint64_t runs, std::uint64_t seed, Budget& budget) {
  Simulator simulator(matrix, schedule, analysis, seed, budget);
  Simulation result{.first_run = Payoffs(budget)};
  for (std::uint64_t run = 0; run < runs; ++run) {
    budget.progress("simulating", run, runs);
    simulator.run();
    if (run == 0) {
      result.first_run = simulator.believed;
      result.wrong_rows = simulator.wrong_rows;
      result.first_queries = simulator.queries;
    }
    result.mean_queries += static_cast<double>(simulator.queries);
    if (simulator.wrong_rows > 0) ++result.wrong_runs;
    if (simulator.believed.back() != analysis.payoffs.back()) ++result.wrong_answers;
  }
  result.mean_queries /= static_cast<double>(runs);
  return result;
}

}  // namespace bouton::quantum
