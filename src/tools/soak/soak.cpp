#include "tools/soak/soak.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/notation.h"
#include "tools/soak/checks.h"

namespace bouton::soak {
namespace {

// A ruleset keeps its caches for this many positions, so that both cold and warm ones are tried.
constexpr std::uint64_t longest_turn = 100;
constexpr std::uint64_t one_huge_in = 4;

using Entries = std::vector<const Description*>;

Entries entries_named(const std::vector<std::string>& names, Registry& registry) {
  Entries entries;
  for (const std::string& name : names) {
    entries.push_back(&registry.description(Text{name}));
    if (entries.back()->samples.empty()) throw InputError(quote(name) + " has no sample positions");
  }
  if (!names.empty()) return entries;
  for (const Description& entry : registry.descriptions()) {
    if (!entry.samples.empty()) entries.push_back(&entry);
  }
  return entries;
}

// Entailing games need normal play without a pass, and games for points must also stand alone.
bool has_theory(const Position& position, bool misere) {
  bool plain = !misere;
  bool entailing = false;
  bool scoring = false;
  for (const Component& component : position) {
    plain = plain && !component.pass;
    for (const Term& term : component.terms) {
      entailing |= term.rules->traits().entailing;
      scoring |= term.rules->traits().scoring;
    }
  }
  return scoring ? plain && position.size() == 1 : plain || !entailing;
}

class Soak {
 public:
  Soak(const Plan& plan, Planner& planner)
      : planner_(planner),
        entries_(entries_named(plan.rulesets, planner.registry())),
        random_(plan.seed),
        turn_(std::clamp<std::uint64_t>(plan.count / entries_.size(), 1, longest_turn)) {
    reference_.budget().start(planner.budget().limits());
  }

  std::optional<Finding> try_position(std::uint64_t index) {
    if (index % turn_ == 0) {
      planner_.forget();
      reference_.forget();
    }
    const bool huge = below(one_huge_in, random_) == 0;
    Finding trial = draw_trial(*entries_[index / turn_ % entries_.size()], huge);
    try {
      check(trial, huge);
      ++(huge ? tally.huge : tally.searched);
      return std::nullopt;
    } catch (const OutOfSteps&) {
      ++tally.skipped;
      return std::nullopt;
    } catch (const std::runtime_error& error) {
      // A refusal of what search could answer is a fault too, unless time is up.
      planner_.budget().check();
      trial.fault = error.what();
    }
    ++tally.disagreements;
    return trial;
  }

  Tally tally;

 private:
  const std::string& sample_of(const Description& entry) {
    return entry.samples[below(entry.samples.size(), random_)];
  }

  Finding draw_trial(const Description& entry, bool huge) {
    const std::string game = (huge ? draw_huge : draw)(sample_of(entry), random_);
    const std::optional<Position> alone = parsed(game);
    if (alone && is_for_points(*alone)) return {game};
    return {compose(game, huge), below(3, random_) == 0};
  }

  std::string compose(const std::string& game, bool huge) {
    const std::string heap = draw(" + nim {1..5}", random_);
    const bool takes_pass = game.find("pass") == std::string::npos;
    switch (below(huge ? 20 : 10, random_)) {
      case 0:
      case 1:
        return game + heap;
      case 2:
        return game + " + " + draw(sample_of(*entries_[below(entries_.size(), random_)]), random_);
      case 3:
        return takes_pass ? "pass " + game : game;
      case 4:
        return takes_pass ? "pass " + game + heap : game;
      case 5:
        return takes_pass ? "pass (" + game + heap + ")" : game;
      default:
        return game;
    }
  }

  std::optional<Position> parsed(const std::string& text) {
    try {
      return read_position(text, planner_.registry()).position;
    } catch (const Error&) {
      planner_.budget().check();
      return std::nullopt;
    }
  }

  void check(const Finding& trial, bool huge) {
    const std::optional<Position> read = parsed(trial.position);
    if (!read || !has_theory(*read, trial.misere)) throw OutOfSteps();
    const Position& position = *read;
    if (huge) {
      check_consistency(position, trial.misere, planner_, random_);
    } else {
      check_against_search(position, trial.misere, planner_, reference_, random_);
    }
  }

  Planner& planner_;
  Planner reference_;  // its memo holds nothing that the planner under test has put there
  Entries entries_;
  Random random_;
  std::uint64_t turn_;
};

}  // namespace

Tally run(const Plan& plan, Planner& planner, const std::function<void(const Finding&)>& report) {
  Soak soak(plan, planner);
  for (std::uint64_t index = 0; index < plan.count; ++index) {
    planner.budget().progress("soaking", index, plan.count);
    if (const std::optional<Finding> finding = soak.try_position(index)) report(*finding);
  }
  return soak.tally;
}

}  // namespace bouton::soak
