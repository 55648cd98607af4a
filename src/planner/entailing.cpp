#include "planner/entailing.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/entailing_rules.h"
#include "core/text.h"
#include "engines/search/affine_search.h"
#include "planner/answer.h"
#include "planner/by_search.h"
#include "planner/explain.h"
#include "planner/optional_work.h"

namespace bouton {
namespace {

constexpr std::size_t most_parts_shown = 12;
const Method by_plain_search{"exhaustive search", MethodKind::search};

// Answers about single summands: by their theorems, or by search alone if the user asked for that.
class Oracle {
 public:
  explicit Oracle(const Answer& answer)
      : planner_(answer.planner), search_only_(answer.options.search_only) {}

  Proved<Affine> value(const Term& summand) const {
    if (const EntailingRules* rules = entailing_rules(*summand.rules)) {
      if (search_only_) return {search().value(summand), by_plain_search};
      return rules->affine_value(summand.heaps, planner_);
    }
    const Position alone = position_of(summand);
    auto known = search_only_ ? searched_value(alone, planner_) : planner_.value_of(alone);
    return {{known.value}, std::move(known.method)};
  }

  Proved<bool> wins_forced(const Term& summand, const Affine& rest) const {
    if (search_only_) return {search().wins_forced(summand, rest), by_plain_search};
    return entailing_rules(*summand.rules)->wins_forced(summand.heaps, rest, planner_);
  }

  bool wins(const Option& option, Affine rest) const {
    const bool forces = option.turn == Turn::forces;
    for (const Term& piece : std::span(option.leaves).subspan(forces ? 1 : 0)) {
      if (!rest.moon) rest = rest ^ value(piece).value;
    }
    if (forces) return !wins_forced(option.leaves[0], rest).value;
    return rest.lost() == (option.turn == Turn::ends);
  }

 private:
  AffineSearch& search() const {
    return planner_.cache<AffineSearch>("affine search", planner_.budget());
  }

  Planner& planner_;
  bool search_only_;
};

class AffineSum {
 public:
  explicit AffineSum(Answer& answer)
      : answer_(answer),
        oracle_(answer),
        units_(independent_units(answer.position)),
        values_(units_.size()) {
    for (std::size_t index = 0; index < units_.size(); ++index) {
      if (is_forced(*units_[index].term.rules, units_[index].term.heaps)) forced_ = index;
    }
  }

  // One moon decides the sum, even beside games that are out of reach.
  void decide() {
    for (std::size_t index = 0; index < units_.size() && moons_ == 0; ++index) {
      if (!units_[index].term.rules->traits().entailing) continue;
      attempt(answer_.planner.budget(), [&] { learn(index); });
    }
    for (std::size_t index = 0; index < units_.size() && moons_ == 0; ++index) learn(index);
    bool wins = !total().lost();
    if (forced_) {
      auto known = oracle_.wins_forced(units_[*forced_].term, total());
      wins = known.value;
      methods_.push_back(std::move(known.method));
    } else if (moons_ == 0) {
      answer_.solution.grundy = nimbers_;
    }
    answer_.solution.moon = !forced_ && moons_ > 0;
    answer_.set_verdict({wins ? Outcome::N : Outcome::P, combined(methods_)});
  }

  void find_moves() {
    if (forced_) return add_moves(units_[*forced_], total());
    bool all_known = true;
    for (std::size_t index = 0; index < units_.size(); ++index) {
      if (!values_[index] && !answer_.optionally([&] { learn(index); })) all_known = false;
    }
    for (std::size_t index = 0; index < units_.size() && !answer_.full(); ++index) {
      const Affine own = values_[index].value_or(Affine{});
      if (moons_ > (own.moon ? 1U : 0U)) {
        if (units_[index].term.rules->traits().entailing) add_moves(units_[index], {0, true});
      } else if (all_known) {
        add_moves(units_[index], {nimbers_ ^ own.nimber});
      } else {
        answer_.solution.moves_complete = false;
      }
    }
  }

  void explain(Working& working) const {
    std::set<const Ruleset*> explained;
    Grid table{.title = "Values", .header = {"game", "value"}};
    for (std::size_t index = 0; index < std::min(units_.size(), most_parts_shown); ++index) {
      const Term& term = units_[index].term;
      if (term.rules->traits().entailing && explained.insert(term.rules.get()).second) {
        term.rules->explain(term.heaps, {}, working, answer_.planner);
      }
      if (values_[index]) table.rows.push_back({quote(to_string(term)), text(*values_[index])});
    }
    if (units_.size() > 1 && !table.rows.empty()) {
      table.footer = {{forced_ ? "the rest" : "the sum", text(total())}};
      working.grids.push_back(std::move(table));
    }
    working.sentences.push_back(conclusion());
  }

 private:
  static std::string text(const Affine& value) {
    return value.moon ? "the moon" : brief(value.nimber);
  }
  Affine total() const { return moons_ > 0 ? Affine{0, true} : Affine{nimbers_}; }

  void learn(std::size_t index) {
    if (index == forced_ || values_[index]) return;
    Proved<Affine> known = oracle_.value(units_[index].term);
    moons_ += known.value.moon ? 1 : 0;
    nimbers_ ^= known.value.nimber;
    values_[index] = known.value;
    if (methods_.empty() || methods_.back().name != known.method.name) {
      methods_.push_back(std::move(known.method));
    }
  }

  void add_moves(const Unit& unit, const Affine& rest) {
    answer_.add_found(unit.sites, [&](MoveList& moves) {
      Planner& planner = answer_.planner;
      if (!unit.term.rules->traits().entailing && !answer_.options.search_only) {
        return planner.moves_to_value(unit.term, false, rest.nimber, moves);
      }
      std::set<std::string> kept;
      for_each_option(unit.term, planner.budget(), [&](const Option& option) {
        return !oracle_.wins(option, rest) || !kept.insert(option_key(option)).second ||
               moves.add(option);
      });
      return Coverage::all;
    });
  }

  std::string conclusion() const {
    if (forced_) {
      return fmt::format(
          "The player to move is forced into one game, so the position has no value. With the "
          "rest worth {}, {} move there wins.",
          text(total()), answer_.solution.outcome == Outcome::N ? "some" : "no");
    }
    if (moons_ > 0) {
      return "A loony game, one worth the moon, lets the player to move choose who plays next in "
             "the rest. So that player wins, whatever the rest may be.";
    }
    return fmt::format(
        "No game here is loony, so values add by XOR as usual. The total is {}, and a position "
        "is lost exactly when that is 0.",
        brief(nimbers_));
  }

  Answer& answer_;
  Oracle oracle_;
  std::vector<Unit> units_;
  std::vector<std::optional<Affine>> values_;
  std::optional<std::size_t> forced_;
  BigInt nimbers_;  // the Nim-sum of the values known
  std::size_t moons_ = 0;
  std::vector<Method> methods_;
};

}  // namespace

Solution solve_entailing(const Position& position, const SolveOptions& options, Planner& planner) {
  const bool pass = std::any_of(position.begin(), position.end(),
                                [](const Component& component) { return component.pass; });
  if (options.misere || pass) {
    throw InputError(fmt::format("the theory of entailing moves does not cover {}",
                                 pass ? "a position with a pass" : "misère play"));
  }
  Answer answer(position, options, planner);
  AffineSum sum(answer);
  sum.decide();
  if (answer.wins_by_moving()) sum.find_moves();
  if (answer.explains()) sum.explain(answer.solution.working);
  if (answer.solution.over && !options.brief) explain_finished(false, answer.solution.working);
  return std::move(answer.solution);
}

}  // namespace bouton
