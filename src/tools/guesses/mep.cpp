#include "tools/guesses/mep.h"

#include <algorithm>
#include <map>

#include "bouton/error.h"
#include "core/text.h"
#include "language/arithmetic.h"
#include "planner/moves.h"

namespace bouton {
namespace {

using language::Expr;
using language::Op;

constexpr Op functions[] = {Op::add,     Op::subtract, Op::multiply, Op::divide, Op::modulo,
                            Op::bit_and, Op::bit_or,   Op::bit_xor,  Op::bit_not};
constexpr std::size_t crossover_percent = 90;
constexpr int mutations = 2;

// A heap (Op::variable), the number of heaps (Op::number), or a function of earlier genes.
struct Gene {
  Op op = Op::number;
  std::size_t left = 0;
  std::size_t right = 0;
};

struct Chromosome {
  std::vector<Gene> genes;
  std::uint64_t fitness = 0;
  std::size_t expressed = 0;  // the gene that has that fitness
};

class Evolution {
 public:
  Evolution(const MoveGraph& graph, const MepSettings& settings, std::mt19937_64& random,
            Budget& budget)
      : graph_(graph),
        settings_(settings),
        random_(random),
        budget_(budget),
        heaps_(graph.nodes[0].point.size()),
        values_(settings.genes * graph.nodes.size(), 0, budget) {
    for (const MoveGraph::Node& node : graph.nodes) cost_ += 1 + node.options.size();
  }

  // Steady state: each step breeds two children, and the better may replace the worst of all.
  std::optional<Chromosome> run() {
    std::vector<Chromosome> population(settings_.population);
    for (Chromosome& member : population) {
      for (std::size_t at = 0; at < settings_.genes; ++at) member.genes.push_back(random_gene(at));
      if (score(member) == 0) return member;
    }
    for (std::size_t step = settings_.generations * (settings_.population / 2); step > 0; --step) {
      Chromosome children[2] = {tournament(population), tournament(population)};
      if (below(100) < crossover_percent) {
        const auto cut = static_cast<std::ptrdiff_t>(1 + below(settings_.genes - 1));
        std::swap_ranges(children[0].genes.begin() + cut, children[0].genes.end(),
                         children[1].genes.begin() + cut);
      }
      for (Chromosome& child : children) {
        for (int count = 0; count < mutations; ++count) {
          const std::size_t at = below(settings_.genes);
          child.genes[at] = random_gene(at);
        }
        if (score(child) == 0) return child;
      }
      Chromosome& better = children[fitter(children[1], children[0]) ? 1 : 0];
      Chromosome& worst = *std::max_element(population.begin(), population.end(), fitter);
      if (fitter(better, worst)) worst = std::move(better);
    }
    return std::nullopt;
  }

 private:
  static bool fitter(const Chromosome& a, const Chromosome& b) { return a.fitness < b.fitness; }
  std::size_t below(std::size_t bound) { return random_below(bound, random_); }

  const Chromosome& tournament(const std::vector<Chromosome>& population) {
    const Chromosome& first = population[below(population.size())];
    const Chromosome& second = population[below(population.size())];
    return fitter(second, first) ? second : first;
  }

  Gene random_gene(std::size_t at) {
    if (at > 0 && below(2) == 0) {
      return {functions[below(std::size(functions))], below(at), below(at)};
    }
    const std::size_t terminal = below(heaps_ + 1);
    return {terminal == heaps_ ? Op::number : Op::variable, terminal};
  }

  std::span<std::int32_t> values_of(std::size_t gene) {
    return std::span(values_).subspan(gene * graph_.nodes.size(), graph_.nodes.size());
  }

  void express(const Gene& gene, std::span<std::int32_t> out) {
    const bool terminal = gene.op >= Op::number;
    const auto left = values_of(terminal ? 0 : gene.left);
    const auto right = values_of(gene.right);
    for (std::size_t n = 0; n < out.size(); ++n) {
      auto value = static_cast<std::int64_t>(heaps_);
      if (gene.op == Op::variable) value = graph_.nodes[n].point[gene.left];
      if (!terminal && !language::compute(gene.op, left[n], right[n], value)) value = 0;
      out[n] = static_cast<std::int32_t>(value);
    }
  }

  std::uint64_t score(Chromosome& member) {
    budget_.step(1 + settings_.genes * cost_ / 16);
    // Only the genes that the last one reads matter, when it alone is scored.
    std::vector<bool> used(settings_.genes, !settings_.last_gene);
    used.back() = true;
    for (std::size_t at = settings_.genes; at-- > 0;) {
      const Gene& gene = member.genes[at];
      if (used[at] && gene.op < Op::number) used[gene.left] = used[gene.right] = true;
    }
    member.fitness = UINT64_MAX;
    for (std::size_t at = 0; at < settings_.genes; ++at) {
      if (!used[at]) continue;
      express(member.genes[at], values_of(at));
      if (settings_.last_gene && at + 1 < settings_.genes) continue;
      const std::uint64_t fitness = violations(graph_, values_of(at));
      if (fitness < member.fitness) {
        member.fitness = fitness;
        member.expressed = at;
      }
    }
    return member.fitness;
  }

  const MoveGraph& graph_;
  const MepSettings& settings_;
  std::mt19937_64& random_;
  Budget& budget_;
  std::size_t heaps_;
  std::size_t cost_ = 0;
  Buffer<std::int32_t> values_;  // gene by gene
};

// With `guarded`, a division by 0 gives 0, as it did in evolution.
Expr expression_of(const std::vector<Gene>& genes, std::size_t at, bool guarded) {
  const Gene& gene = genes[at];
  if (gene.op == Op::variable) return language::variable(gene.left);
  if (gene.op == Op::number) return language::number(gene.left);
  const Expr left = expression_of(genes, gene.left, guarded);
  if (unary(gene.op)) return language::folded(gene.op, {left});
  const Expr right = expression_of(genes, gene.right, guarded);
  Expr plain = language::folded(gene.op, {left, right});
  if (!guarded || (gene.op != Op::divide && gene.op != Op::modulo)) return plain;
  return language::folded(Op::choose, {right, plain, language::number(0)});
}

}  // namespace

MoveGraph move_graph(const Examples& examples, const Family& family, Planner& planner) {
  if (examples.size() > max_mep_positions) {
    throw LimitError(fmt::format("--method mep takes at most {} positions, not {}",
                                 max_mep_positions, examples.size()));
  }
  MoveGraph graph;
  std::map<std::string, std::uint32_t> numbers;
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const View point = examples.point(index);
    numbers.emplace(canonical_key(member(family, point)), static_cast<std::uint32_t>(index));
    graph.nodes.push_back({State(point.begin(), point.end())});
  }
  for (MoveGraph::Node& node : graph.nodes) {
    const Position position = member(family, node.point);
    node.wins_anyway = family.misere && is_over(position);
    for_each_move(position, false, planner.budget(), [&](const Move& move) {
      if (move.turn != Turn::ends) throw InputError("--method mep needs moves that end the turn");
      if (const auto found = numbers.find(canonical_key(move.to)); found != numbers.end()) {
        node.options.push_back(found->second);
      } else {
        node.wins_anyway |= planner.outcome_of(move.to, family.misere).value == Outcome::P;
      }
      return true;
    });
    std::sort(node.options.begin(), node.options.end());
    node.options.erase(std::unique(node.options.begin(), node.options.end()), node.options.end());
  }
  return graph;
}

std::uint64_t violations(const MoveGraph& graph, std::span<const std::int32_t> values) {
  std::uint64_t count = 0;
  for (std::size_t n = 0; n < values.size(); ++n) {
    std::uint64_t to_losing = graph.nodes[n].wins_anyway;
    for (const std::uint32_t option : graph.nodes[n].options) to_losing += values[option] == 0;
    count += values[n] == 0 ? to_losing : to_losing == 0;
  }
  return count;
}

std::optional<std::vector<Expr>> evolve(const MoveGraph& graph, const MepSettings& settings,
                                        std::mt19937_64& random, Budget& budget) {
  const auto winner = Evolution(graph, settings, random, budget).run();
  if (!winner) return std::nullopt;
  std::vector<Expr> spellings;
  try {
    for (const bool guarded : {false, true}) {
      const Expr value = expression_of(winner->genes, winner->expressed, guarded);
      spellings.push_back(language::tree(Op::equal, {value, language::number(0)}));
    }
  } catch (const InputError&) {
    // Genes share their operands, so written out they can be too long to be a formula.
  }
  return spellings;
}

}  // namespace bouton
