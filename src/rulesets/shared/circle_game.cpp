#include "rulesets/shared/circle_game.h"

#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/solved_circles.h"

namespace bouton {
namespace {

// A way of reading the circle, and the case that it then meets.
struct Match {
  std::vector<std::size_t> reading;
  const CircleCase* met = nullptr;
};

std::optional<Match> find_match(const SolvedCircle& circle, const Heaps& heaps, Budget& budget) {
  budget.step(40 * heaps.size() * circle.cases.size());
  for (const std::vector<std::size_t>& reading : circle_readings(circle.heaps)) {
    const Heaps read = heaps_at(heaps, reading);
    for (const CircleCase& one : circle.cases) {
      if (satisfies(read, one.system)) return Match{reading, &one};
    }
  }
  return std::nullopt;
}

// The same condition on the heaps in their own order.
LinearSystem under_reading(LinearSystem system, const std::vector<std::size_t>& reading) {
  for (Constraint& constraint : system) {
    const std::vector<int> read = constraint.coefficients;
    for (std::size_t i = 0; i < read.size(); ++i) constraint.coefficients[reading[i]] = read[i];
  }
  return system;
}

// Visits the normal P-positions within one move, some of them more than once.
bool for_each_lost_option(const SolvedCircle& circle, const Heaps& heaps, Budget& budget,
                          const HeapsVisitor& visit) {
  const SetFamily sets = circle.sets();
  for (const std::vector<std::size_t>& reading : circle_readings(circle.heaps)) {
    for (const CircleCase& one : circle.cases) {
      const LinearSystem system = under_reading(one.system, reading);
      for (const HeapSet& set : sets) {
        if (!for_each_solution(system, heaps, set, budget, visit)) return false;
      }
    }
  }
  return true;
}

// The misère P-positions in which no heap exceeds 1, found by search over their 2^n bit masks.
class MisereEndings {
 public:
  explicit MisereEndings(const SolvedCircle& circle) : n_(circle.heaps) {
    for (const HeapSet& set : circle.sets()) sets_.push_back(mask_of(set));
    for (std::uint64_t ones = 1; ones < 1U << n_; ++ones) {
      const auto within_reach = [&](std::uint64_t to) {
        return (to & ~ones) == 0 && one_set(ones ^ to);
      };
      if (std::none_of(lost_.begin(), lost_.end(), within_reach)) lost_.push_back(ones);
    }
  }

  static const MisereEndings& of(const SolvedCircle& circle, Context& context) {
    return context.cache<MisereEndings>(
        fmt::format("misere endings of {} on {}", circle.spelling(), circle.heaps), circle);
  }

  bool lost(const Heaps& heaps) const {
    return std::binary_search(lost_.begin(), lost_.end(), mask_of(non_empty(heaps)));
  }

  bool add_moves(const Heaps& heaps, DistinctMoves& moves) const {
    return std::all_of(lost_.begin(), lost_.end(), [&](std::uint64_t ones) {
      Heaps to;
      std::uint64_t lowered = 0;
      for (std::size_t i = 0; i < n_; ++i) {
        to.emplace_back(ones >> i & 1);
        if (to[i] > heaps[i]) return true;
        if (to[i] < heaps[i]) lowered |= 1U << i;
      }
      return !one_set(lowered) || moves.add(to);
    });
  }

 private:
  bool one_set(std::uint64_t mask) const {
    return std::any_of(sets_.begin(), sets_.end(),
                       [&](std::uint64_t set) { return (mask & ~set) == 0; });
  }

  std::size_t n_;
  std::vector<std::uint64_t> sets_;
  std::vector<std::uint64_t> lost_;  // ascending
};

void explain_match(const Match& match, const Heaps& heaps, std::string_view subject,
                   Working& working) {
  const std::size_t n = heaps.size();
  const bool forwards = match.reading[1] == (match.reading[0] + 1) % n;
  working.sentences.push_back(fmt::format("{}, read {} from heap {}, meets the condition {}.",
                                          subject, forwards ? "forwards" : "backwards",
                                          match.reading[0] + 1, match.met->condition));
  if (!match.met->remark.empty()) working.sentences.push_back(match.met->remark + ".");
  Grid grid{std::string(subject), {""}, {{"heap"}, {"size"}}};
  for (std::size_t i = 0; i < n; ++i) {
    grid.header.emplace_back(1, static_cast<char>('a' + i));
    grid.rows[0].push_back(std::to_string(match.reading[i] + 1));
    grid.rows[1].push_back(brief(heaps[match.reading[i]]));
  }
  working.grids.push_back(std::move(grid));
}

void explain_conditions(const SolvedCircle& circle, Working& working) {
  std::vector<std::string> conditions;
  for (const CircleCase& one : circle.cases) conditions.push_back(one.condition);
  const bool short_enough = join(conditions, "").size() < 300;
  working.sentences.push_back(fmt::format(
      "Name the heaps a, b, c and so on, starting anywhere and going either way round. A position "
      "is lost exactly when some such reading meets {}.",
      conditions.size() == 1 ? "the condition " + conditions[0]
      : short_enough         ? "one of these conditions: " + join(conditions, "; or ")
                             : fmt::format("one of {} conditions", conditions.size())));
}

}  // namespace

std::vector<std::size_t> CircleGame::steps_on(std::size_t heaps) const {
  std::vector<std::size_t> steps;
  for (const std::size_t step : steps_)
    steps.push_back(std::min(step % heaps, heaps - step % heaps));
  std::sort(steps.begin(), steps.end());
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

SetFamily CircleGame::sets(std::size_t heaps) const {
  return heaps == 0 ? SetFamily() : circle_windows(heaps, steps_on(heaps), width_);
}

std::string CircleGame::objection(const Heaps& heaps) const {
  const std::size_t n = heaps.size();
  if (n == 0 || n > max_set_heaps || n * steps_on(n).size() <= max_sets) {
    return SetGame::objection(heaps);
  }
  return fmt::format("the number of heaps times the number of steps may be at most {}", max_sets);
}

// The least of the rotations and reflections.
void CircleGame::canonicalize(State& state) const {
  const std::size_t n = state.size();
  if (n == 0) return;
  State twice(2 * n);
  std::copy(state.begin(), state.end(), std::copy(state.begin(), state.end(), twice.begin()));
  const auto length = static_cast<std::ptrdiff_t>(n);
  const auto consider = [&](auto start) {
    if (std::lexicographical_compare(start, start + length, state.begin(), state.end())) {
      std::copy_n(start, n, state.begin());
    }
  };
  for (std::ptrdiff_t i = 0; i < length; ++i) {
    consider(twice.begin() + i);
    consider(twice.rbegin() + i);
  }
}

const SolvedCircle* CircleGame::solved(std::size_t heaps, bool misere) const {
  for (const SolvedCircle& circle : solved_circles()) {
    if (circle.heaps == heaps && circle.width == width_ && circle.steps == steps_on(heaps)) {
      return circle.misere || !misere ? &circle : nullptr;
    }
  }
  return nullptr;
}

std::optional<Reduction> CircleGame::reduction(const Heaps& heaps, Keep keep,
                                               Context& context) const {
  const bool about_outcome = keep == Keep::outcome || keep == Keep::misere;
  if (about_outcome && solved(heaps.size(), keep == Keep::misere) != nullptr) return std::nullopt;
  return SetGame::reduction(heaps, keep, context);
}

std::optional<Proved<Outcome>> CircleGame::own_outcome(const Heaps& heaps, bool misere,
                                                       Context& context) const {
  const SolvedCircle* circle = solved(heaps.size(), misere);
  if (circle == nullptr) return std::nullopt;
  if (misere && count_above_one(heaps) == 0) {
    return Proved<Outcome>{
        MisereEndings::of(*circle, context).lost(heaps) ? Outcome::P : Outcome::N,
        {"search of the positions with no heap above 1", MethodKind::search}};
  }
  return verdict(find_match(*circle, heaps, context.budget()).has_value(),
                 circle->theorem + (misere ? ", extended to misère play" : ""));
}

Coverage CircleGame::own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                               Context& context) const {
  const SolvedCircle* circle = solved(heaps.size(), false);
  if (circle == nullptr || !target.is_zero()) return Coverage::none;
  return moves.coverage(for_each_lost_option(*circle, heaps, context.budget(), moves.adder()));
}

Coverage CircleGame::own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                                      Context& context) const {
  const SolvedCircle* circle = solved(heaps.size(), true);
  if (circle == nullptr) return Coverage::none;
  const auto add_if_firm = [&](const Heaps& to) {
    return count_above_one(to) == 0 || moves.add(to);
  };
  return moves.coverage(MisereEndings::of(*circle, context).add_moves(heaps, moves) &&
                        for_each_lost_option(*circle, heaps, context.budget(), add_if_firm));
}

void CircleGame::own_explanation(const Heaps& heaps, bool misere, Working& working,
                                 Context& context) const {
  const SolvedCircle* circle = solved(heaps.size(), misere);
  if (circle == nullptr) return;
  if (misere) {
    const bool ending = count_above_one(heaps) == 0;
    working.sentences.emplace_back(
        ending ? "No heap exceeds 1. The few such positions were searched, in misère play."
               : "As long as some heap exceeds 1, misère play has the outcome of normal play.");
    if (ending) return;
  }
  explain_conditions(*circle, working);
  if (const std::optional<Match> match = find_match(*circle, heaps, context.budget())) {
    return explain_match(*match, heaps, "The position", working);
  }
  working.sentences.push_back(fmt::format("None of the {} readings does.", 2 * heaps.size()));
  for_each_lost_option(*circle, heaps, context.budget(), [&](const Heaps& to) {
    if (misere && count_above_one(to) == 0) return true;
    working.sentences.push_back(fmt::format("One winning move leaves {}.", brief_heaps(to)));
    explain_match(*find_match(*circle, to, context.budget()), to, "The position left", working);
    return false;
  });
}

}  // namespace bouton
