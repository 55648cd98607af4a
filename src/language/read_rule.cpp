#include "language/read_rule.h"

#include <algorithm>

#include "core/scanning.h"
#include "core/text.h"
#include "language/meaning.h"

namespace bouton::language {
namespace {

bool binds(const Node& move, std::string_view name) {
  return std::any_of(move.children.begin(), move.children.end(), [&](const Node& part) {
    return part.shape == Shape::loop && part.children[0].text == name;
  });
}

bool uses(const Node& node, std::string_view name) {
  if (node.shape == Shape::word) return node.text == name;
  return std::any_of(node.children.begin(), node.children.end(),
                     [&](const Node& child) { return uses(child, name); });
}

class RuleReader {
 public:
  RuleReader(const Source& source, const Games& games) : source_(source), scope_(source, games) {}

  Rule read(const Heading& heading, const Heaps& parameters) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      declare(heading.parameters[index], number(parameters[index]));
    }
    rule_.unordered = heading.pattern->shape == Shape::unordered;
    for (const Node& name : heading.pattern->children) {
      if (rule_.heaps == max_heaps) {
        source_.fail(name.text, fmt::format("a pattern has at most {} names", max_heaps));
      }
      declare(name, variable(rule_.heaps));
      sum_ = sum_ + variable(rule_.heaps++);
    }
    rule_.slots = rule_.heaps;
    const std::size_t shared_names = scope_.size();
    for (const Node& move : heading.moves) {
      read_move(move);
      scope_.truncate(shared_names);
    }
    return std::move(rule_);
  }

 private:
  // A variable that runs through a list of expressions.
  struct Listed {
    std::size_t slot;
    std::vector<Expr> values;
  };

  void declare(const Node& name, Expr meaning) {
    if (scope_.binds(name.text)) source_.fail(name.text, quote(name.text) + " is already in use");
    scope_.bind(std::string(name.text), std::move(meaning));
  }

  // Inside a move, `if` starts the guard.
  Expr read_expression(const Node& node) {
    for (const Node& part : node.children) {
      if (part.shape == Shape::choice) {
        source_.fail(part.text, "inside a move, write (if C then A else B) in brackets");
      }
    }
    return simplify(scope_.read(node));
  }

  void read_move(const Node& move) {
    Clause clause;
    std::vector<Listed> lists;
    std::size_t slot = rule_.heaps;
    for (const char* name : {"i", "j", "k"}) {
      if (scope_.binds(name) || binds(move, name) || !uses(move, name)) continue;
      scope_.bind(name, variable(slot));
      clause.loops.push_back({slot++, number(1), sum_, true});
    }
    for (const Node& loop : move.children) {
      if (loop.shape != Shape::loop) continue;
      if (slot == rule_.heaps + max_loops) {
        source_.fail(loop.text, fmt::format("a move has at most {} variables", max_loops));
      }
      std::vector<Expr> values;
      for (const Node& end : loop.children[1].children) values.push_back(read_expression(end));
      if (loop.children[1].shape == Shape::span) {
        clause.loops.push_back({slot, values[0], values[1]});
      } else {
        lists.push_back({slot, std::move(values)});
      }
      declare(loop.children[0], variable(slot++));
    }
    rule_.slots = std::max(rule_.slots, slot);

    for (const Node& piece : move.children) {
      if (piece.shape == Shape::piece) read_piece(piece, clause);
    }
    const Node& last = move.children.back();
    clause.tests = {last.shape == Shape::guard ? read_expression(last.children[0]) : number(1)};
    add(clause, lists);
  }

  void read_piece(const Node& piece, Clause& clause) {
    if (piece.children.size() != rule_.heaps) {
      source_.fail(piece.text, fmt::format("the pattern has {}, but this result has {}{}",
                                           counted(rule_.heaps, "heap"), piece.children.size(),
                                           rule_.heaps == 1 ? "; '&' leaves several games" : ""));
    }
    for (const Node& result : piece.children) clause.results.push_back(read_expression(result));
  }

  // The clause's one test is its whole guard. The last list goes first: it may mention the others.
  void add(Clause clause, std::span<const Listed> lists) {
    if (!lists.empty()) {
      for (const Expr& value : lists.back().values) {
        add(with_value(clause, lists.back().slot, value), lists.first(lists.size() - 1));
      }
      return;
    }
    if (++written_out_ > max_clauses) refuse_rule_size();
    const Expr guard = std::move(clause.tests[0]);
    clause.tests.clear();
    Bounds bounds = rule_.bounds();
    narrowed(clause, bounds);
    for (const Clause& each : guarded(std::move(clause), guard, bounds)) {
      for (Clause& ordered : rule_.unordered ? in_any_order(each, rule_) : std::vector{each}) {
        rule_.add(std::move(ordered));
      }
    }
  }

  const Source& source_;
  Scope scope_;
  Rule rule_;
  Expr sum_ = number(0);
  std::size_t written_out_ = 0;
};

}  // namespace

Heading::Heading(const Node& rule) : name(lower_case(rule.children[0].text)) {
  std::span<const Node> rest = std::span(rule.children).subspan(1);
  if (rest[0].shape == Shape::parameters) {
    parameters = rest[0].children;
    rest = rest.subspan(1);
  }
  pattern = rest.data();
  moves = rest.subspan(1);
}

Rule read_rule(const Heading& heading, const Heaps& parameters, const Source& source,
               const Games& games) {
  return RuleReader(source, games).read(heading, parameters);
}

}  // namespace bouton::language
