#include "tools/tabulate.h"

#include "bouton/error.h"
#include "core/text.h"
#include "tools/tables/family.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

constexpr std::uint64_t max_box_bits = 62;

// Only solve() knows of the moon and of scores.
bool needs_solving(const Position& position) {
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      if (term.rules->traits().entailing || term.rules->traits().scoring) return true;
    }
  }
  return false;
}

Entry entry_of(Outcome outcome) { return {outcome == Outcome::P ? 0 : 1}; }

// A lone game in plain play goes straight to its theorems, which takes a third of the time.
std::optional<Proved<Entry>> by_own_theorem(const Position& position, Quantity quantity,
                                            Planner& planner) {
  if (position.size() != 1 || position[0].pass) return std::nullopt;
  const Term& term = position[0].terms[0];
  const Traits& traits = term.rules->traits();
  if (traits.additive && !(traits.plain_heaps && term.heaps.size() == 1)) return std::nullopt;
  planner.budget().step(term.heaps.size());
  if (quantity == Quantity::outcome) {
    if (auto outcome = term.rules->outcome(term.heaps, {}, planner))
      return Proved<Entry>{entry_of(outcome->value), std::move(outcome->method)};
  }
  auto value = term.rules->value(term.heaps, planner);
  if (!value) return std::nullopt;
  if (quantity == Quantity::outcome && !value->value.is_zero()) value->value = 1;
  return Proved<Entry>{{std::move(value->value)}, std::move(value->method)};
}

Entry value_in(const Solution& solution) {
  if (solution.moon) return {moon_cell};
  if (solution.grundy) return {*solution.grundy};
  const std::string position = quote(to_string(solution.position));
  if (solution.score)
    throw InputError(position + " is played for points, so it has no Grundy value");
  throw LimitError("the Grundy value of " + position + " is out of reach");
}

}  // namespace

Box::Box(const Family& family) {
  BigInt count = 1;
  for (const Axis& axis : family.axes) {
    count *= size_of(axis.range);
    if (count.bit_length() > max_box_bits) {
      throw LimitError(fmt::format("{} has 2^{} positions or more, too many to visit",
                                   quote(to_string(family)), max_box_bits));
    }
    corner.push_back(axis.range.first);
    sides.push_back(size_of(axis.range).small());
  }
  cells = count.small();
}

State Box::origin() const {
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    if ((corner[axis] + (sides[axis] - 1)).bit_length() > max_box_bits) {
      throw LimitError(fmt::format("here the ranges must stay below 2^{}", max_box_bits));
    }
  }
  return *to_state(corner);
}

State Box::steps_of(std::uint64_t cell) const {
  State steps(sides.size());
  for (std::size_t axis = sides.size(); axis-- > 0; cell /= sides[axis]) {
    steps[axis] = static_cast<std::int64_t>(cell % sides[axis]);
  }
  return steps;
}

Position position_at(const Family& family, View steps) {
  Position position = family.corner;
  for (std::size_t axis = 0; axis < steps.size(); ++axis)
    heap_at(position, family.axes[axis]) += steps[axis];
  return position;
}

Measure measure_of(Quantity quantity, bool misere, Planner& planner) {
  if (misere && quantity == Quantity::grundy) {
    throw InputError("Grundy values belong to normal play; in misère play ask for outcomes");
  }
  return [quantity, misere, &planner](const Position& position) -> Proved<Entry> {
    if (needs_solving(position)) {
      const Solution solution =
          planner.solve(position, {.misere = misere, .brief = true, .max_moves = 0});
      return {quantity == Quantity::outcome ? entry_of(solution.outcome) : value_in(solution),
              solution.method};
    }
    if (!misere) {
      if (auto entry = by_own_theorem(position, quantity, planner)) return std::move(*entry);
    }
    if (quantity == Quantity::outcome) {
      Proved<Outcome> outcome = planner.outcome_of(position, misere);
      return {entry_of(outcome.value), std::move(outcome.method)};
    }
    Proved<BigInt> value = planner.value_of(position);
    return {{std::move(value.value)}, std::move(value.method)};
  };
}

Table tabulate(const Family& family, Quantity quantity, Planner& planner) {
  return source_for(family, {Demand::Form::table, quantity}, planner)->table();
}

Table tabulate(const Family& family, const Measure& measure, Planner& planner) {
  expect_affordable(family, planner.budget(),
                    [](const Family& part) { return cost_per_cell(part, {1, 1}); });
  return cell_source(family, {}, measure, planner)->table();
}

Method visit_cells(const Family& family, Quantity quantity, Planner& planner,
                   const RunVisitor& visit) {
  return source_for(family, {Demand::Form::cells, quantity}, planner)->visit_cells(visit);
}

Method visit_matches(const Family& family, const std::optional<BigInt>& value, Planner& planner,
                     const std::function<bool(View steps)>& visit) {
  return source_for(family, Demand::matching(value), planner)->visit_matches({visit});
}

}  // namespace bouton
