// Hypergraph Nim: take at least one token from every heap of an edge.
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/height_game.h"
#include "rulesets/shared/multi_heap_game.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "hypergraph:EDGES HEAP...";
constexpr const char* theorem = "Boros, Gurvich, Ho, Makino and Mursic (2017, 2018)";

// The ruleset with the most theorems among those that play these edges on n heaps.
std::string best_spelling(const SetFamily& edges, std::size_t n) {
  const std::vector<std::size_t> sizes = symmetric_sizes(edges, n);
  if (sizes.size() == 1) return sizes[0] == 1 ? "nim" : fmt::format("exact:{}", sizes[0]);
  return closed_downwards(edges) ? setnim_spelling(maximal(edges)) : hypergraph_spelling(edges);
}

// What is known of a hypergraph, worked out once.
struct Theory {
  Theory(const SetFamily& edges, std::size_t n, Budget& budget) : law(law_of(edges, n, budget)) {
    if (law.formula == HypergraphLaw::Formula::unknown) return;
    game.jenkyns_mayberry = law.formula == HypergraphLaw::Formula::jenkyns_mayberry;
    game.height = height_on(edges, n, budget);
    game.edges = [edges](const SetVisitor& visit) {
      return std::all_of(edges.begin(), edges.end(), visit);
    };
  }

  HypergraphLaw law;
  HeightGame game;
};

class Hypergraph final : public MultiHeapGame {
 public:
  explicit Hypergraph(const SetFamily& edges)
      : MultiHeapGame(hypergraph_spelling(edges), Take::some_from_each), edges_(distinct(edges)) {}

  SetFamily sets(std::size_t /*heaps*/) const override { return edges_; }

  std::string objection(const Heaps& heaps) const override {
    return missing_heap(edges_, heaps.size());
  }

  // Drops the edges with an empty heap, and then the heaps in no edge.
  std::optional<Reduction> reduction(const Heaps& heaps, Keep keep,
                                     Context& context) const override {
    context.budget().step(100 * edges_.size() + heaps.size());
    SetFamily live = edges_;
    std::erase_if(live, [&](const HeapSet& edge) {
      return std::any_of(edge.begin(), edge.end(),
                         [&](std::size_t i) { return heaps[i].is_zero(); });
    });
    if (live.empty()) return no_moves(context);
    const bool adds = keep == Keep::outcome || keep == Keep::value;
    const SetFamily islands = adds ? components(live) : SetFamily{support(live)};
    Reduction reduced{islands.size() > 1 ? Reduction::Kind::sum : Reduction::Kind::same, {}};
    for (const HeapSet& places : islands) {
      const std::string best = best_spelling(induced(live, places), places.size());
      if (places.size() == heaps.size() && best.starts_with("hypergraph")) return std::nullopt;
      reduced.parts.push_back(make_part(context.ruleset(best), heaps, one_each(places)));
    }
    return reduced;
  }

 private:
  // Null unless the value is known and, for misère play, is the height.
  const Theory* theory(const Heaps& heaps, bool misere, Context& context) const {
    const Theory& known =
        context.cache<Theory>("law of " + spelling(), edges_, heaps.size(), context.budget());
    return known.game.height && !(misere && known.game.jenkyns_mayberry) ? &known : nullptr;
  }

  std::optional<Proved<BigInt>> own_value(const Heaps& heaps, Context& context) const override {
    const Theory* known = theory(heaps, false, context);
    if (known == nullptr) return std::nullopt;
    return Proved<BigInt>{known->game.value(heaps), {theorem}};
  }

  std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                             Context& context) const override {
    const Theory* known = theory(heaps, misere, context);
    if (known == nullptr) return std::nullopt;
    return verdict(known->game.value(heaps) == (misere ? 1 : 0), theorem);
  }

  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const override {
    const Theory* known = theory(heaps, false, context);
    return known == nullptr ? Coverage::none : known->game.moves_to_value(heaps, target, moves);
  }

  Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                            Context& context) const override {
    const Theory* known = theory(heaps, true, context);
    return known == nullptr ? Coverage::none : known->game.moves_to_height(heaps, 1, moves);
  }

  std::optional<bool> own_fickle(const Heaps& heaps, Context& context) const override {
    const Theory* known = theory(heaps, true, context);
    return known == nullptr ? std::nullopt : std::optional(known->game.height(heaps) <= 1);
  }

  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& context) const override {
    const Theory* known = theory(heaps, misere, context);
    if (known == nullptr) return;
    working.sentences.push_back(fmt::format("This is a {} hypergraph, because {}.",
                                            known->game.jenkyns_mayberry ? "JM" : "Tetris",
                                            known->law.reason));
    known->game.explain(heaps, misere, working);
  }

  SetFamily edges_;
};

}  // namespace

Description describe_hypergraph() {
  return {
      .name = "hypergraph",
      .title = "Hypergraph Nim",
      .family = "many heaps",
      .usage = std::string(usage),
      .rules =
          "Choose an edge and take at least one token from each of its heaps; an edge with an "
          "empty heap cannot be played. Heaps are numbered from 1: 1-2,2-3 stands for the "
          "edges {1,2} and {2,3}.",
      .source =
          "E. Boros, V. Gurvich, N. B. Ho, K. Makino and P. Mursic, arXiv:1701.02819, "
          "arXiv:1804.01859 and arXiv:1804.03692; E. Boros, V. Gurvich, L. Kitrossky and "
          "K. Makino, On the Sprague-Grundy function of compound games, arXiv:1903.08138.",
      .solved = {"Dead edges drop out, and the connected components are a sum.",
                 "The value is the height, the length of the longest play, if every two edges "
                 "meet; or if no edge has more than three heaps and among the edges within any set "
                 "of heaps one meets all the others. In misère play height 1 then loses.",
                 "The formula of Jenkyns and Mayberry gives the value on six graphs, and when the "
                 "edges are all the sets of certain sizes, the least and the greatest adding up to "
                 "the number of heaps with no gap between sizes above the least.",
                 "Edges that make exact, moore or setnim are answered by those games' theorems."},
      .open = {"Every other hypergraph. The command classify tests both formulas in a box.",
               "Only observed: that misère play of a JM game is lost exactly when the height is 1, "
               "or y = 0 and m >= 2; and the formulas for compounds of two JM games."},
      .notes = {"The theorems are reconstructed from the papers' abstracts and checked against "
                "search. Those on self-dual matroids and on compounds could not be read, and are "
                "not used."},
      .examples = {"hypergraph:1-2,2-3,1-3 4 5 6", "hypergraph:1-2,2-3,3-4,1-4 10^18 7 10^17 12",
                   "hypergraph:1-2,3-4 1 1 3 3"},
      .samples =
          {"hypergraph:1-{2..4},2-{3..4},{1..3}-4 {0..4} {0..4} {0..4} {0..4}",
           "hypergraph:{1..3},{1..3},1-{2..3},2-3,1-2-{3..4} {0..4} {0..4} {0..4} {0..2}",
           "hypergraph:1-2,2-3,3-4,1-4 {1..5} {1..5} {1..5} {0..5}",
           "hypergraph:1-2,2-3,3-4,4-5,1-5 {1..3} {1..3} {1..3} {1..3} {0..3}",
           "hypergraph:1-2-{3..5},{1..2}-3-{4..5},{2..4}-5 {1..3} {1..3} {0..3} {1..3} {1..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<Hypergraph>(read_sets(only_parameter(parameters, usage)));
      },
  };
}

}  // namespace bouton
