#include "rulesets/shared/reduction.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

using Kind = Reduction::Kind;

// The moves that the solver found in one part, each as what it takes from the original heaps.
struct Lifted {
  std::vector<std::vector<Levy>> moves;
  Coverage coverage = Coverage::none;
};

Lifted lift(const Part& part, const DistinctMoves& moves,
            const std::function<Coverage(MoveList&)>& find) {
  MoveList found(moves.wanted());
  Lifted lifted{{}, find(found)};
  if (found.cut_short()) lifted.coverage = Coverage::some;
  for (const Option& option : found.options()) {
    lifted.moves.push_back(levies_of(part, heaps_after(part.term, option)));
  }
  return lifted;
}

Lifted lift_winning(const Part& part, Play play, const DistinctMoves& moves, Context& context) {
  return lift(part, moves,
              [&](MoveList& found) { return context.winning_moves(part.term, play, found); });
}

Lifted lift_to_value(const Part& part, bool pass, const BigInt& target, const DistinctMoves& moves,
                     Context& context) {
  return lift(part, moves, [&](MoveList& found) {
    return context.moves_to_value(part.term, pass, target, found);
  });
}

// Returns whether that was every such move.
bool add_lifted(const Heaps& heaps, const Lifted& lifted, DistinctMoves& moves) {
  for (const std::vector<Levy>& levies : lifted.moves) {
    if (!for_each_sharing(heaps, levies, moves.adder())) return false;
  }
  return lifted.coverage == Coverage::all;
}

// An answer is known only as well as the part that needed the heaviest engine.
Method combined(std::string_view rule, const std::vector<Method>& methods) {
  MethodKind kind = MethodKind::theorem;
  std::vector<std::string> names;
  for (const Method& method : methods) {
    kind = std::max(kind, method.kind);
    if (std::count(names.begin(), names.end(), method.name) == 0) names.push_back(method.name);
  }
  return {fmt::format("{}: {}", rule, join(names, "; ")), kind};
}

constexpr std::string_view sum_rule = "sum of independent parts";

struct PartValues {
  Heaps values;
  BigInt nim_sum;
  std::vector<Method> methods;
};

std::optional<PartValues> values_of(const std::vector<Part>& parts, Context& context) {
  PartValues all;
  for (const Part& part : parts) {
    const std::optional<Proved<BigInt>> value = context.value(part.term, false);
    if (!value) return std::nullopt;
    all.values.push_back(value->value);
    all.nim_sum ^= value->value;
    all.methods.push_back(value->method);
  }
  return all;
}

// The parts that are N-positions, stopping once there are `enough`.
struct Winnable {
  std::vector<const Part*> parts;
  std::vector<Method> methods;
};

std::optional<Winnable> winnable_parts(const std::vector<Part>& parts, std::size_t enough,
                                       Context& context) {
  Winnable found;
  for (const Part& part : parts) {
    const std::optional<Proved<Outcome>> outcome = context.outcome(part.term, {});
    if (!outcome) return std::nullopt;
    found.methods.push_back(outcome->method);
    if (outcome->value == Outcome::N) found.parts.push_back(&part);
    if (found.parts.size() == enough) break;
  }
  return found;
}

// A winning move in every N part at once. Any move in a P part would spoil it.
Coverage win_join(const Heaps& heaps, const std::vector<const Part*>& winnable,
                  DistinctMoves& moves, Context& context) {
  std::vector<Lifted> lists;
  Coverage coverage = Coverage::all;
  for (const Part* part : winnable) {
    lists.push_back(lift_winning(*part, {}, moves, context));
    if (lists.back().moves.empty()) return Coverage::none;
    coverage = std::min(coverage, lists.back().coverage);
  }
  for (std::vector<std::size_t> choice(lists.size());;) {
    std::vector<Levy> levies;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const std::vector<Levy>& move = lists[i].moves[choice[i]];
      levies.insert(levies.end(), move.begin(), move.end());
    }
    if (!for_each_sharing(heaps, levies, moves.adder())) return Coverage::some;
    std::size_t i = 0;
    while (i < lists.size() && ++choice[i] == lists[i].moves.size()) choice[i++] = 0;
    if (i == lists.size()) return coverage;
  }
}

std::string brief_term(const Term& term) {
  constexpr std::size_t longest_spelling = 120;
  const std::string& spelling = term.rules->spelling();
  return spelling.substr(0, longest_spelling) +
         (spelling.size() > longest_spelling ? "... " : " ") + brief_heaps(term.heaps);
}

void explain_heaps(const std::vector<Part>& parts, const Heaps& heaps, Working& working) {
  constexpr std::size_t most_merges = 6;
  std::vector<bool> used(heaps.size());
  std::vector<std::string> merges;
  for (const Part& part : parts) {
    for (const HeapSet& group : part.origins) {
      for (const std::size_t place : group) used[place] = true;
      if (group.size() > 1 && merges.size() < most_merges) merges.push_back(heaps_in_words(group));
    }
  }
  HeapSet dropped = first_places(heaps.size());
  std::erase_if(dropped, [&](std::size_t place) { return used[place]; });
  if (!dropped.empty()) {
    working.sentences.push_back(
        fmt::format("No move can take from {}, which may be left out.", heaps_in_words(dropped)));
  }
  for (const std::string& merge : merges) {
    working.sentences.push_back(fmt::format(
        "A move that may take from one of {} may take from them all, so only their total matters.",
        merge));
  }
}

void explain_parts(const Reduction& reduction, Working& working, Context& context) {
  const bool sum = reduction.kind == Kind::sum;
  working.sentences.emplace_back(
      sum ? "The heaps fall into parts that no move connects. Lost parts change nothing, and the "
            "Grundy value is the Nim-sum of the parts' values."
          : "The game is a join: one move may combine a move in each of its parts. It is lost "
            "exactly when every part is, and a winning move repairs all the other parts at once.");
  const auto winnable = winnable_parts(reduction.parts, reduction.parts.size(), context);
  if (!winnable) return;
  const auto values =
      sum && winnable->parts.size() > 1 ? values_of(reduction.parts, context) : std::nullopt;
  Grid grid{"The parts", {"heaps", "position", values ? "value" : "outcome"}};
  for (std::size_t i = 0; i < reduction.parts.size(); ++i) {
    const Part& part = reduction.parts[i];
    const bool won = std::count(winnable->parts.begin(), winnable->parts.end(), &part) > 0;
    const std::string outcome = won ? "N" : "P";
    grid.rows.push_back({print_origins(part.origins), brief_term(part.term),
                         values ? brief(values->values[i]) : outcome});
  }
  if (values) grid.footer.push_back({"Nim-sum", "", brief(values->nim_sum)});
  working.grids.push_back(std::move(grid));
}

}  // namespace

Part make_part(const RulesetPtr& rules, const Heaps& heaps, SetFamily origins) {
  Heaps totals;
  for (const HeapSet& group : origins) totals.push_back(total_of(heaps_at(heaps, group)));
  return {rules->term(std::move(totals)), std::move(origins)};
}

SetFamily one_each(const std::vector<std::size_t>& places) {
  SetFamily origins;
  for (const std::size_t place : places) origins.push_back({place});
  return origins;
}

Heaps heaps_after(const Term& term, const Option& option) {
  if (!term.rules->traits().additive) return option.leaves[0].heaps;
  Heaps to = term.heaps;
  to[option.summand] = option.leaves.empty() ? 0 : option.leaves[0].heaps[0];
  return to;
}

std::vector<Levy> levies_of(const Part& part, const Heaps& to) {
  std::vector<Levy> levies;
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (to[i] != part.term.heaps[i])
      levies.push_back({part.origins[i], part.term.heaps[i] - to[i]});
  }
  return levies;
}

std::string print_origins(const SetFamily& origins) {
  std::vector<std::string> groups;
  for (const HeapSet& group : origins) {
    groups.push_back(print_family({group}));
    std::replace(groups.back().begin(), groups.back().end(), '-', '+');
    if (group.empty()) groups.back() = "-";
  }
  return join(groups, ", ");
}

std::optional<Proved<BigInt>> Reduction::value(bool pass, Context& context) const {
  if (kind == Kind::same) return context.value(parts[0].term, pass);
  const std::optional<PartValues> all = values_of(parts, context);
  if (!all) return std::nullopt;
  return Proved<BigInt>{all->nim_sum, combined(sum_rule, all->methods)};
}

std::optional<Proved<Outcome>> Reduction::outcome(Play play, Context& context) const {
  if (kind == Kind::same) return context.outcome(parts[0].term, play);
  const std::optional<Winnable> winnable =
      winnable_parts(parts, kind == Kind::sum ? 2 : 1, context);
  if (!winnable) return std::nullopt;
  if (winnable->parts.size() < 2) {
    return Proved<Outcome>{
        winnable->parts.empty() ? Outcome::P : Outcome::N,
        combined(kind == Kind::sum ? sum_rule : "join of parts", winnable->methods)};
  }
  const std::optional<Proved<BigInt>> total = value(false, context);
  if (!total) return std::nullopt;
  return Proved<Outcome>{total->value.is_zero() ? Outcome::P : Outcome::N, total->method};
}

// A sum of tame games is tame, and fickle exactly when they all are.
std::optional<bool> Reduction::fickle(Context& context) const {
  bool all_fickle = true;
  for (const Part& part : parts) {
    for (const Heaps& summand : part.term.rules->summands(part.term.heaps)) {
      const std::optional<bool> is_fickle = part.term.rules->fickle(summand, context);
      if (!is_fickle) return std::nullopt;
      all_fickle = all_fickle && *is_fickle;
    }
  }
  return all_fickle;
}

Coverage Reduction::moves_to_value(const Heaps& heaps, bool pass, const BigInt& target,
                                   DistinctMoves& moves, Context& context) const {
  if (kind == Kind::same) {
    return moves.coverage(
        add_lifted(heaps, lift_to_value(parts[0], pass, target, moves, context), moves));
  }
  const std::optional<PartValues> all = values_of(parts, context);
  if (!all) return Coverage::none;
  bool complete = true;
  // Moves that lower a part's value come first: they are sure to exist, and cheaper to find.
  for (const bool lowering : {true, false}) {
    for (std::size_t i = 0; i < parts.size() && !moves.full(); ++i) {
      const BigInt wanted = all->values[i] ^ all->nim_sum ^ target;
      if (wanted == all->values[i] || (wanted < all->values[i]) != lowering) continue;
      complete &= add_lifted(heaps, lift_to_value(parts[i], false, wanted, moves, context), moves);
    }
  }
  return moves.coverage(complete);
}

Coverage Reduction::winning_moves(const Heaps& heaps, Play play, DistinctMoves& moves,
                                  Context& context) const {
  if (kind == Kind::same) {
    return moves.coverage(add_lifted(heaps, lift_winning(parts[0], play, moves, context), moves));
  }
  const std::optional<Winnable> winnable = winnable_parts(parts, parts.size(), context);
  if (!winnable) return Coverage::none;
  if (winnable->parts.empty()) return Coverage::all;
  if (kind == Kind::join) return win_join(heaps, winnable->parts, moves, context);
  // The only N part can be won without its value, but a P part might rise to that value too.
  const Part& first = *winnable->parts[0];
  if (winnable->parts.size() == 1 && !first.term.rules->value(first.term.heaps, context)) {
    add_lifted(heaps, lift_winning(first, {}, moves, context), moves);
    return moves.coverage(false);
  }
  return moves_to_value(heaps, false, 0, moves, context);
}

void Reduction::explain(const Heaps& heaps, Play play, Working& working, Context& context) const {
  if (support(parts[0].origins).empty()) {
    working.sentences.emplace_back("No move is left.");
    return;
  }
  explain_heaps(parts, heaps, working);
  if (kind != Kind::same) return explain_parts(*this, working, context);
  const Part& part = parts[0];
  const bool padded = std::count(part.origins.begin(), part.origins.end(), HeapSet()) > 0;
  const bool reordered = padded || !std::is_sorted(part.origins.begin(), part.origins.end());
  working.sentences.push_back(
      reordered && part.origins.size() > 1
          ? fmt::format("With the heaps in the order {}{}, the position is {}.",
                        print_origins(part.origins), padded ? " (- is an added empty heap)" : "",
                        brief_term(part.term))
          : fmt::format("The position is the same game as {}.", brief_term(part.term)));
  context.explain(part.term, play, working);
}

}  // namespace bouton
