// Normal play: values of independent games add by XOR.
#include <algorithm>
#include <set>

#include "core/text.h"
#include "planner/answer.h"
#include "planner/by_search.h"
#include "planner/explain.h"
#include "planner/strategy.h"

namespace bouton {
namespace {

constexpr std::size_t most_parts_explained = 4;
constexpr int small_heap = 100'000;

Proved<BigInt> value_of_unit(const Unit& unit, const Position& position, Planner& planner) {
  if (!unit.term.rules) return searched_value({position[unit.component]}, planner);
  // Search never declines, so only an allowance can leave a value unknown.
  std::optional<Proved<BigInt>> value = planner.value(unit.term, unit.pass);
  if (!value) throw OutOfSteps();
  return std::move(*value);
}

class NormalSum {
 public:
  NormalSum(const Position& position, Planner& planner)
      : position_(position),
        planner_(planner),
        units_(independent_units(position)),
        values_(units_.size()) {}

  // One game may be known by its outcome alone, if the rest add up to 0.
  Proved<Outcome> outcome() {
    std::vector<std::size_t> open;
    const std::unique_ptr<Strategy> theorems = by_theorem();
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const Unit& unit = units_[index];
      auto value = units_.size() > 1 && unit.term.rules && !unit.term.heaps.empty()
                       ? theorems->value(unit.term, unit.pass, planner_)
                       : std::nullopt;
      if (value) {
        learn(index, std::move(*value));
      } else {
        open.push_back(index);
      }
    }
    if (total_.is_zero() && in_equal_pairs(open)) {
      mirrored_ = true;
      note({"the mirror strategy"});
      return {Outcome::P, combined(methods_)};
    }
    if (open.size() == 1 && total_.is_zero() && units_[open[0]].term.rules) {
      const Unit& unit = units_[open[0]];
      auto known = planner_.outcome(unit.term, {.pass = unit.pass});
      if (!known) throw OutOfSteps();
      note(std::move(known->method));
      if (known->value == Outcome::N) unvalued_ = open[0];
      return {known->value, combined(methods_)};
    }
    if (open.size() == 1 && units_[open[0]].term.rules) {
      if (const auto method = move_by_theorem(units_[open[0]], *theorems)) {
        note(*method);
        unvalued_ = open[0];
        return {Outcome::N, combined(methods_)};
      }
    }
    if (open.size() == 1 && units_[open[0]].term.rules && !units_[open[0]].pass) {
      if (auto cancels = searched_has_value(units_[open[0]].term, total_, planner_)) {
        note(cancels->method);
        if (cancels->value) {
          learn(open[0], {total_, std::move(cancels->method)});
        } else {
          unvalued_ = open[0];
        }
        return {cancels->value ? Outcome::P : Outcome::N, combined(methods_)};
      }
    }
    for (const std::size_t index : open)
      learn(index, value_of_unit(units_[index], position_, planner_));
    return {total_.is_zero() ? Outcome::P : Outcome::N, combined(methods_)};
  }

  void complete(Answer& answer) {
    // Moves come before the value, which may use up the effort and still not be found.
    const std::optional<std::size_t> done = unvalued_;
    if (done) {
      add_moves(units_[*done], total_, answer);
      answer.optionally([&] {
        Proved<BigInt> value = value_of_unit(units_[*done], position_, planner_);
        if (value.method.kind > answer.solution.method.kind) {
          answer.solution.method.name += "; the value by " + value.method.name;
        }
        learn(*done, std::move(value));
        unvalued_.reset();
      });
    }
    if (!unvalued_) answer.solution.grundy = total_;
    if (answer.solution.outcome == Outcome::P) return;
    for (std::size_t index = 0; index < units_.size() && !answer.full(); ++index) {
      if (index == done) continue;
      if (!unvalued_) {
        add_moves(units_[index], values_[index] ^ total_, answer);
      } else if (!is_over(units_[index].term)) {
        answer.solution.moves_complete = false;
      }
    }
  }

  void explain(Working& working) const {
    if (mirrored_) {
      working.sentences.emplace_back(
          "The parts come in equal pairs, and any others have a Nim-sum of 0. The second player "
          "answers a move in one of a pair with the same move in the other.");
      return;
    }
    if (units_.size() > 1 && !unvalued_) {
      explain_sum(total_, working);
      working.grids.push_back(table_of_values(values_, [&](std::size_t index) {
        const Unit& unit = units_[index];
        return to_string(unit.pass ? Position{position_[unit.component]} : position_of(unit.term));
      }));
    }
    std::size_t explained = 0;
    for (const Unit& unit : units_) {
      if (!unit.term.rules) {
        explain_search(false, working);
      } else if (unit.pass || !unit.term.rules->traits().nim_heaps) {
        planner_.explain(unit.term, {.pass = unit.pass}, working);
      } else {
        continue;
      }
      if (++explained == most_parts_explained) break;
    }
    if (unvalued_) {
      working.sentences.emplace_back(
          "The outcome is proved, but the value would take more work than --effort allows.");
    }
  }

 private:
  // A game of unknown value is N beside the rest if a theorem moves it to their total.
  std::optional<Method> move_by_theorem(const Unit& unit, Strategy& theorems) const {
    const auto known = theorems.outcome(unit.term, {.pass = unit.pass}, planner_);
    MoveList first(1);
    if (known) theorems.moves_to_value(unit.term, unit.pass, total_, first, planner_);
    return first.options().empty() ? std::nullopt : std::optional(known->method);
  }

  // Two copies of a game cancel, whatever its value. Small ones are left to show their values.
  bool in_equal_pairs(const std::vector<std::size_t>& open) const {
    std::set<std::string> unpaired;
    bool large = false;
    for (const std::size_t index : open) {
      const Unit& unit = units_[index];
      if (!unit.term.rules || open.size() % 2 != 0) return false;
      large = large || std::any_of(unit.term.heaps.begin(), unit.term.heaps.end(),
                                   [](const BigInt& heap) { return heap > small_heap; });
      const std::string name = to_string(position_of(unit.term, unit.pass));
      if (!unpaired.insert(name).second) unpaired.erase(name);
    }
    return large && unpaired.empty();
  }

  void note(Method method) {
    if (methods_.empty() || methods_.back().name != method.name)
      methods_.push_back(std::move(method));
  }

  void learn(std::size_t index, Proved<BigInt> value) {
    values_[index] = value.value;
    total_ ^= value.value;
    note(std::move(value.method));
  }

  void add_moves(const Unit& unit, const BigInt& target, Answer& answer) {
    if (!unit.term.rules) {
      answer.add_by_listing(unit.component, [&](const Position& to) {
        return planner_.value_of(to).value.is_zero();
      });
      return;
    }
    answer.add_found(unit.sites, [&](MoveList& moves) {
      return planner_.moves_to_value(unit.term, unit.pass, target, moves);
    });
    if (!unit.pass || is_over(unit.term)) return;
    std::optional<bool> wins;
    answer.optionally([&] {
      if (target.is_zero()) {
        if (const auto left = planner_.outcome(unit.term, {})) wins = left->value == Outcome::P;
      } else if (const auto left = planner_.value(unit.term, false)) {
        wins = left->value == target;
      }
    });
    if (!wins) answer.solution.moves_complete = false;
    if (wins == true) answer.add_pass(unit.component);
  }

  const Position& position_;
  Planner& planner_;
  std::vector<Unit> units_;
  Heaps values_;
  BigInt total_;
  std::vector<Method> methods_;
  bool mirrored_ = false;
  std::optional<std::size_t> unvalued_;  // the game known only not to cancel the others
};

}  // namespace

Proved<BigInt> normal_value(const Position& position, Planner& planner) {
  BigInt total;
  std::vector<Method> methods;
  for (const Unit& unit : independent_units(position)) {
    Proved<BigInt> value = value_of_unit(unit, position, planner);
    total ^= value.value;
    methods.push_back(std::move(value.method));
  }
  return {total, combined(methods)};
}

Proved<Outcome> normal_outcome(const Position& position, Planner& planner) {
  return NormalSum(position, planner).outcome();
}

void solve_normal(Answer& answer) {
  NormalSum sum(answer.position, answer.planner);
  answer.set_verdict(sum.outcome());
  sum.complete(answer);
  if (answer.explains()) answer.optionally([&] { sum.explain(answer.solution.working); });
}

}  // namespace bouton
