#include "tools/guesses/discover.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"
#include "maths/periods.h"
#include "planner/formulas.h"
#include "tools/guesses/enumerate.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

using language::Expr;
using language::Op;

constexpr std::size_t max_axes = 16;
constexpr std::size_t max_constants = 16;
constexpr std::uint64_t mep_attempts = 20;
constexpr std::uint64_t max_test_cells = 50'000'000;
constexpr std::uint64_t max_test_steps = 300'000'000;

// Small numbers, those in the family's own spelling, and a period of its values.
State constants_for(const Family& family, const Examples& examples) {
  State constants = {0, 1, 2, 3, 4, 5, 7};
  const auto add = [&](const BigInt& number) {
    if (number <= INT16_MAX && constants.size() < max_constants &&
        std::find(constants.begin(), constants.end(), number.small()) == constants.end()) {
      constants.push_back(number.small());
    }
  };
  if (examples.axes() == 1) {
    if (const auto repetition = observe_repetition(examples.targets())) add(repetition->period);
  }
  for (const Component& component : family.corner) {
    for (const Term& term : component.terms) {
      const std::string text = to_string(term);
      for (Text rest{text}; !rest.text.empty();) {
        take_while(rest, [](char c) { return !is_digit(c); });
        const Text digits = take_while(rest, is_digit);
        if (!digits.text.empty()) add(BigInt::parse(digits.text));
      }
    }
  }
  return constants;
}

void gather(const Expr& expr, Op op, std::vector<Expr>& operands);

// The same formula with each chain of a commutative operator in order: a xor b xor c.
Expr tidied(const Expr& expr) {
  if (expr.operands.empty()) return expr;
  std::vector<Expr> operands;
  if (!commutative(expr.op) && (expr.op != Op::logical_and || expr.partial)) {
    for (const Expr& operand : expr.operands) operands.push_back(tidied(operand));
    return tree(expr.op, std::move(operands));
  }
  gather(expr, expr.op, operands);
  std::stable_sort(operands.begin(), operands.end(), [](const Expr& a, const Expr& b) {
    return std::countr_zero(a.slots) < std::countr_zero(b.slots);
  });
  return std::accumulate(operands.begin() + 1, operands.end(), operands[0],
                         [&](const Expr& a, const Expr& b) { return tree(expr.op, {a, b}); });
}

void gather(const Expr& expr, Op op, std::vector<Expr>& operands) {
  if (expr.op != op) return operands.push_back(tidied(expr));
  for (const Expr& operand : expr.operands) gather(operand, op, operands);
}

// Each side grows by `percent`, and by at least 1.
Family enlarged(Family family, int percent) {
  for (Axis& axis : family.axes) {
    axis.range.last +=
        std::max<BigInt>((axis.range.last - axis.range.first + 1) * percent / 100, 1);
  }
  return family;
}

// Solves as much larger a box as a few seconds allow; the planner keeps what it learns.
Family test_family(const Domain& domain, Quantity quantity, Planner& planner) {
  static constexpr int percents[] = {1900, 300, 150, 100, 50};  // by the number of axes
  const std::size_t axes = std::min(domain.family.axes.size(), std::size(percents));
  for (int percent = percents[axes - 1]; percent >= 10; percent /= 3) {
    Family larger = enlarged(domain.family, percent);
    if (Box(larger).cells > max_test_cells) continue;
    try {
      const Allowance allowance(planner.budget(), max_test_steps);
      visit_cells(larger, quantity, planner, [](View /*steps*/, View /*cells*/) { return true; });
      return larger;
    } catch (const OutOfSteps&) {
      // Try a smaller one.
    } catch (const LimitError&) {
      planner.budget().check();  // only running out of time is final
    }
  }
  return enlarged(domain.family, 0);
}

// The symmetry, if any, of which a short formula might need one representative.
Symmetry symmetry_of(const Family& family) {
  const Term* term = only_term(family);
  if (term == nullptr || family.axes.size() < 2) return Symmetry::none;
  const Range& first = family.axes[0].range;
  const bool cube = std::all_of(family.axes.begin(), family.axes.end(), [&](const Axis& axis) {
    return axis.range.first == first.first && axis.range.last == first.last;
  });
  if (!cube) return Symmetry::none;
  return term->rules->traits().interchangeable ? Symmetry::unordered : Symmetry::distinct;
}

Domain with_symmetry(Domain domain, Symmetry symmetry) {
  domain.symmetry = symmetry;
  return domain;
}

bool holds(const std::optional<Candidate>& candidate) {
  return candidate && candidate->report.failures == 0;
}

// Tests formulas that were fitted to one box on a larger one.
class Trial {
 public:
  Trial(const Domain& domain, const DiscoverOptions& options, Planner& planner)
      : domain_(domain), quantity_(options.quantity), larger_(options.test), planner_(planner) {
    const std::size_t axes = domain.family.axes.size();
    if (axes > max_axes) throw LimitError(fmt::format("discover takes up to {} ranges", max_axes));
    if (larger_ && larger_->axes.size() != axes) {
      throw InputError(fmt::format("--test needs a family with {}", counted(axes, "range")));
    }
  }

  // The symmetry that the fit assumed is dropped if the formula holds without it.
  Candidate test(const Expr& formula, Symmetry assumed, const Examples& examples) {
    if (!larger_) larger_ = test_family(domain_, quantity_, planner_);
    Candidate candidate{print(tidied(formula), range_names(examples.axes())), formula.nodes,
                        with_symmetry(domain_, assumed), examples.size(), domain_};
    candidate.tested.family = *larger_;
    check(candidate);
    if (candidate.report.failures > 0 && assumed != domain_.symmetry) {
      candidate.tested.symmetry = assumed;
      check(candidate);
    }
    return candidate;
  }

 private:
  // The printed text is what is tested, since that is what the user will paste.
  void check(Candidate& candidate) {
    const Formula printed =
        read_formula(planner_, candidate.formula, domain_.family.axes.size(), "the formula");
    candidate.report =
        check_formula(candidate.tested, quantity_, printed, 1, Gaps::count_as_failures, planner_);
  }

  const Domain& domain_;
  Quantity quantity_;
  std::optional<Family> larger_;
  Planner& planner_;
};

std::optional<Candidate> by_enumeration(const Domain& domain, const DiscoverOptions& options,
                                        Planner& planner) {
  Trial trial(domain, options, planner);
  std::vector<Symmetry> symmetries = {domain.symmetry};
  if (domain.symmetry == Symmetry::none) symmetries.push_back(symmetry_of(domain.family));
  std::optional<Candidate> candidate;
  std::size_t positions = 0;
  for (const Symmetry symmetry : symmetries) {
    if (holds(candidate) || (positions > 0 && symmetry == Symmetry::none)) break;
    const Examples examples(with_symmetry(domain, symmetry), options.quantity, planner);
    if (std::exchange(positions, examples.size()) == examples.size()) break;
    std::mt19937_64 random(options.seed);
    const State constants = constants_for(domain.family, examples);
    if (const auto formula = enumerate_formula(examples, constants, random, planner.budget())) {
      candidate = trial.test(*formula, symmetry, examples);
    }
  }
  return candidate;
}

MepBenchmark run_mep(const Domain& domain, const DiscoverOptions& options, std::uint64_t runs,
                     bool stop_at_first, Planner& planner) {
  Trial trial(domain, options, planner);
  const Symmetry symmetry =
      domain.symmetry == Symmetry::none ? symmetry_of(domain.family) : domain.symmetry;
  const Examples examples(with_symmetry(domain, symmetry), Quantity::outcome, planner);
  const MoveGraph graph = move_graph(examples, domain.family, planner);
  MepBenchmark result{.positions = graph.nodes.size()};
  for (const MoveGraph::Node& node : graph.nodes) result.moves += node.options.size();

  std::mt19937_64 random(options.seed);
  for (std::uint64_t run = 0; run < runs && !(stop_at_first && result.survivors > 0); ++run) {
    planner.budget().progress("runs", run, runs);
    const auto spellings = evolve(graph, *options.mep, random, planner.budget());
    if (!spellings) continue;
    ++result.successes;
    for (const Expr& formula : *spellings) {
      if (!examples.errors(formula, planner.budget()).empty()) continue;
      std::optional<Candidate> candidate = trial.test(formula, symmetry, examples);
      const bool survives = holds(candidate);
      if (!holds(result.shortest) || (survives && candidate->size < result.shortest->size)) {
        result.shortest = std::move(candidate);
      }
      if (!survives) continue;
      ++result.survivors;
      break;
    }
  }
  return result;
}

}  // namespace

std::optional<Candidate> discover(const Domain& domain, const DiscoverOptions& options,
                                  Planner& planner) {
  if (options.mep) return run_mep(domain, options, mep_attempts, true, planner).shortest;
  std::optional<Candidate> candidate = by_enumeration(domain, options, planner);
  if (!candidate || holds(candidate) || options.test ||
      Box(candidate->tested.family).cells > max_examples) {
    return candidate;
  }
  // The box was too small to tell: fit the larger one, and test on one larger still.
  Domain larger = domain;
  larger.family = candidate->tested.family;
  std::optional<Candidate> second = by_enumeration(larger, options, planner);
  return second ? second : candidate;
}

MepBenchmark benchmark_mep(const Domain& domain, const DiscoverOptions& options, std::uint64_t runs,
                           Planner& planner) {
  return run_mep(domain, options, runs, false, planner);
}

Family with_ranges(Family family) {
  if (!family.axes.empty()) return family;
  for (std::size_t component = 0; component < family.corner.size(); ++component) {
    std::vector<Term>& terms = family.corner[component].terms;
    for (std::size_t term = 0; term < terms.size(); ++term) {
      if (!terms[term].rules->traits().plain_heaps) continue;
      for (std::size_t heap = 0; heap < terms[term].heaps.size(); ++heap) {
        family.axes.push_back(
            {{0, std::exchange(terms[term].heaps[heap], 0)}, component, term, heap});
      }
    }
  }
  if (family.axes.empty()) throw InputError("discover needs ranges, as in nim 0..7 0..7");
  return family;
}

}  // namespace bouton
