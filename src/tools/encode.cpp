#include "tools/encode.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/units.h"
#include "rulesets/shared/geography_rules.h"

namespace bouton {
namespace {

using Vertex = std::int64_t;
using Tests = std::vector<Vertex>;  // tests[i] is lost exactly when the game is worth i

void expect_arcs(std::uint64_t count) {
  if (count > most_encoded_arcs) {
    throw LimitError(
        fmt::format("the encoding would pass the limit of {} arcs", most_encoded_arcs));
  }
}

class Builder {
 public:
  explicit Builder(Budget& budget) : budget_(budget) {}

  // The first of `count` new vertices.
  Vertex add(std::int64_t count = 1) {
    graph.vertices += count;
    return graph.vertices - count + 1;
  }
  void arc(Vertex from, Vertex to) {
    budget_.step();
    graph.arcs.push_back({from, to});
    expect_arcs(graph.arcs.size());
  }
  // A vertex that is lost exactly when `vertex` is won.
  Vertex negation(Vertex vertex) {
    arc(add(), vertex);
    return graph.vertices;
  }
  // A Nim heap of each size below `count`; returns the heap of 0.
  Vertex nim_heaps(std::int64_t count) {
    const Vertex first = add(count);
    for (std::int64_t size = 1; size < count; ++size) {
      for (std::int64_t left = 0; left < size; ++left) arc(first + size, first + left);
    }
    return first;
  }

  Encoding graph;

 private:
  Budget& budget_;
};

// The positions of a game up to symmetry, numbered from the start, with the options of each.
using GameGraph = std::vector<std::set<std::int64_t>>;

GameGraph game_graph(const Position& start, Budget& budget) {
  std::deque<Position> waiting{start};
  std::map<std::string, std::int64_t> numbers{{canonical_key(start), 0}};
  GameGraph options;
  std::uint64_t arcs = 0;
  std::uint64_t bytes = 0;
  for (; !waiting.empty(); waiting.pop_front()) {
    std::set<std::int64_t>& found = options.emplace_back();
    for_each_move(waiting.front(), false, budget, [&](const Move& move) {
      const auto [entry, is_new] =
          numbers.try_emplace(canonical_key(move.to), static_cast<std::int64_t>(numbers.size()));
      if (is_new) {
        budget.expect_bytes(bytes += 300 + 8 * entry->first.size(), "the positions of the game");
        waiting.push_back(move.to);
      }
      if (found.insert(entry->second).second) expect_arcs(++arcs);
      // Tests for so many candidate values could never fit, and the game is as wide as that.
      expect_arcs(std::uint64_t{found.size()} * found.size() / 128);
      return true;
    });
  }
  return options;
}

// Copies the game once for each Nim heap below `count`, as the sum with that heap.
Tests tests_of(const GameGraph& game, std::int64_t count, Builder& builder) {
  const Vertex first = builder.add(std::ssize(game) * count);
  for (std::int64_t node = 0; node < std::ssize(game); ++node) {
    for (std::int64_t heap = 0; heap < count; ++heap) {
      const Vertex here = first + node * count + heap;
      for (const std::int64_t option : game[static_cast<std::size_t>(node)]) {
        builder.arc(here, first + option * count + heap);
      }
      for (std::int64_t taken = 1; taken <= heap; ++taken) builder.arc(here, here - taken);
    }
  }
  Tests tests;
  for (std::int64_t heap = 0; heap < count; ++heap) tests.push_back(first + heap);
  return tests;
}

// A sum is worth k when, for some i, one game is worth i and the other i XOR k. Each list must
// test every value that its game can have.
Tests tests_of_sum(Tests left, Tests right, Builder& builder) {
  for (Tests* tests : {&left, &right}) {
    for (Vertex& test : *tests) test = builder.negation(test);
  }
  Tests tests;
  for (std::size_t value = 0; value + 1 < left.size() + right.size(); ++value) {
    const Vertex any = builder.add();
    for (std::size_t part = 0; part < left.size(); ++part) {
      if ((part ^ value) >= right.size()) continue;
      const Vertex both = builder.add();
      builder.arc(any, both);
      builder.arc(both, left[part]);
      builder.arc(both, right[part ^ value]);
    }
    tests.push_back(builder.negation(any));
  }
  return tests;
}

// Gives `start` an option for each test i, worth i unless that test is lost. Then it is worth 0
// instead (1 if i is 0), which leaves i as the mex. If no test is lost the mex is their number.
void add_selector(Vertex start, const Tests& tests, Builder& builder) {
  const Vertex heaps = builder.nim_heaps(std::ssize(tests));
  for (std::int64_t value = 0; value < std::ssize(tests); ++value) {
    const Vertex negated = builder.negation(tests[static_cast<std::size_t>(value)]);
    builder.arc(start, value == 0 ? negated : builder.negation(negated));
    for (std::int64_t size = 1; size < value; ++size) {
      builder.arc(builder.graph.vertices, heaps + size);
    }
  }
}

// Several games of Geography side by side, without loops or arcs into a token's start.
struct Union {
  void add(const std::vector<Edge>& more, Vertex start) {
    std::map<Vertex, Vertex> numbers;
    const auto number = [&](Vertex vertex) {
      return numbers.try_emplace(vertex, vertices + std::ssize(numbers)).first->second;
    };
    starts.insert(number(start));
    for (const Edge arc : more) arcs.push_back({number(arc.from), number(arc.to)});
    vertices += std::ssize(numbers);
  }

  void add_nim_heap(std::int64_t size) {
    std::vector<Edge> down;
    for (Vertex from = size; from > 0; --from) {
      for (Vertex to = 0; to < from; ++to) down.push_back({from, to});
    }
    add(down, size);
  }

  // Each move enters a new vertex.
  std::int64_t longest_play() const { return vertices - std::ssize(starts); }

  std::vector<Edge> arcs;
  std::set<Vertex> starts;
  std::int64_t vertices = 0;
};

// One token that plays out a Union. Each turn the mover passes through a vertex that records an
// arc, and the opponent may challenge it. A recording vertex is a trap once its turn is over: if
// it is unvisited, whoever enters it wins, so a challenge succeeds exactly against an illegal move.
class Transcript {
 public:
  Transcript(const Union& games, Builder& builder)
      : games_(games), builder_(builder), width_(std::ssize(games.arcs)) {
    const std::int64_t turns = games.longest_play();
    expect_arcs(static_cast<std::uint64_t>(turns * width_));
    first_turn_ = builder.add(turns + 1);
    records_ = builder.add(turns * width_);
    probes_ = builder.add(turns * width_);
    for (std::int64_t turn = 0; turn < turns; ++turn) add_turn(turn);
  }

  Vertex start() const { return first_turn_; }

 private:
  // A turn's challenges are listed before the next turn's moves, so search tries them first.
  void add_turn(std::int64_t turn) {
    const Vertex here = first_turn_ + turn;
    const Vertex join = builder_.negation(here + 1);
    std::map<Vertex, Vertex> never_reached;
    for (std::int64_t index = 0; index < width_; ++index) {
      const Edge arc = games_.arcs[static_cast<std::size_t>(index)];
      const Vertex record = records_ + turn * width_ + index;
      builder_.arc(here, record);
      builder_.arc(record, join);
      builder_.arc(probes_ + turn * width_ + index, record);

      const Vertex challenge = builder_.negation(record);
      const Vertex objections = builder_.add();
      builder_.arc(here + 1, challenge);
      builder_.arc(challenge, objections);
      add_probes(objections, turn, [&](Edge e) { return e.from == arc.from || e.to == arc.to; });
      if (games_.starts.contains(arc.from)) continue;
      if (!never_reached.contains(arc.from)) {
        never_reached[arc.from] = builder_.add();
        add_probes(never_reached[arc.from], turn, [&](Edge e) { return e.to == arc.from; });
      }
      builder_.arc(objections, never_reached[arc.from]);
    }
  }

  // Lets the player at `from` win by naming an earlier move along one of these arcs.
  template <typename Matches>
  void add_probes(Vertex from, std::int64_t turn, const Matches& matches) {
    for (std::int64_t index = 0; index < width_ && turn > 0; ++index) {
      if (!matches(games_.arcs[static_cast<std::size_t>(index)])) continue;
      for (std::int64_t earlier = 0; earlier < turn; ++earlier) {
        builder_.arc(from, probes_ + earlier * width_ + index);
      }
    }
  }

  const Union& games_;
  Builder& builder_;
  std::int64_t width_;
  Vertex first_turn_ = 0;
  Vertex records_ = 0;
  Vertex probes_ = 0;  // each leads to its record alone
};

const Geography* as_geography(const Unit& unit) {
  return unit.pass ? nullptr : dynamic_cast<const Geography*>(unit.term.rules.get());
}

Tests tests_of_geography(const Position& position, Builder& builder) {
  Union games;
  for (const Unit& unit : independent_units(position)) {
    const Geography* rules = as_geography(unit);
    if (rules == nullptr) throw InputError("this construction takes only Geography positions");
    const State state = *to_state(unit.term.heaps);
    games.add(rules->live_arcs(state), state[0]);
  }
  const auto options = std::count_if(games.arcs.begin(), games.arcs.end(),
                                     [&](Edge arc) { return games.starts.contains(arc.from); });
  Tests tests;
  for (std::int64_t heap = 0; heap < options; ++heap) {
    Union with_heap = games;
    with_heap.add_nim_heap(heap);
    tests.push_back(Transcript(with_heap, builder).start());
  }
  return tests;
}

// A value is at most the number of options, and the selector needs no test for that last one.
Tests tests_of_summands(const Position& position, Builder& builder, Budget& budget) {
  Tests tests;
  for (const Unit& unit : independent_units(position)) {
    const GameGraph game =
        game_graph(unit.pass ? Position{position[unit.component]} : position_of(unit.term), budget);
    const Tests own = tests_of(game, std::ssize(game[0]) + 1, builder);
    tests = tests.empty() ? own : tests_of_sum(tests, own, builder);
  }
  if (!tests.empty()) tests.pop_back();
  return tests;
}

void expect_nimber(const Position& position) {
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      const Traits& traits = term.rules->traits();
      if (!traits.entailing && !traits.scoring) continue;
      throw InputError(fmt::format("{} is no ordinary impartial game, so it cannot be encoded",
                                   quote(term.rules->spelling())));
    }
  }
}

}  // namespace

Construction usual_construction(const Position& position) {
  const std::vector<Unit> units = independent_units(position);
  if (!units.empty() && std::all_of(units.begin(), units.end(), as_geography)) {
    return Construction::geography;
  }
  return units.size() > 1 ? Construction::sum : Construction::tests;
}

Encoding encode(const Position& position, Construction construction, Budget& budget) {
  expect_nimber(position);
  Builder builder(budget);
  if (construction == Construction::graph) {
    tests_of(game_graph(position, budget), 1, builder);
    return std::move(builder.graph);
  }
  const Vertex start = builder.add();
  Tests tests;
  if (construction == Construction::tests) {
    const GameGraph game = game_graph(position, budget);
    tests = tests_of(game, std::ssize(game[0]), builder);
  } else if (construction == Construction::sum) {
    tests = tests_of_summands(position, builder, budget);
  } else {
    tests = tests_of_geography(position, builder);
  }
  add_selector(start, tests, builder);
  return std::move(builder.graph);
}

std::string to_notation(const Encoding& encoding) {
  return spell_graph("geography", encoding.arcs) + " 1";
}

std::string to_dot(const Encoding& encoding) {
  std::string text = fmt::format("// {} vertices, {} arcs\ndigraph geography {{\n",
                                 encoding.vertices, encoding.arcs.size());
  text += "  \"1\" [shape=doublecircle];\n";
  for (const Edge arc : encoding.arcs)
    text += fmt::format("  \"{}\" -> \"{}\";\n", arc.from, arc.to);
  return text + "}\n";
}

}  // namespace bouton
