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

// A game for points has no answer by plain search to be compared with.
bool can_soak(const Description& entry, Registry& registry) {
  if (entry.samples.empty() || entry.examples.empty()) return false;
  return !read_position(entry.examples[0], registry).position[0].terms[0].rules->traits().scoring;
}

Entries entries_named(const std::vector<std::string>& names, Registry& registry) {
  Entries entries;
  for (const std::string& name : names) {
    entries.push_back(&registry.description(Text{name}));
    if (!can_soak(*entries.back(), registry)) {
      throw InputError(quote(name) + " has no sample positions that search can answer");
    }
  }
  if (!names.empty()) return entries;
  for (const Description& entry : registry.descriptions()) {
    if (can_soak(entry, registry)) entries.push_back(&entry);
  }
  return entries;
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
    Finding trial{compose(*entries_[index / turn_ % entries_.size()], huge),
                  below(3, random_) == 0};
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

  std::string compose(const Description& entry, bool huge) {
    std::string game = (huge ? draw_huge : draw)(sample_of(entry), random_);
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

  // Throws OutOfSteps for what is no position, or has no theory.
  Position read(const Finding& trial) {
    try {
      Position position = read_position(trial.position, planner_.registry()).position;
      bool plain = !trial.misere;
      bool entailing = false;
      for (const Component& component : position) {
        plain = plain && !component.pass;
        for (const Term& term : component.terms) entailing |= term.rules->traits().entailing;
      }
      if (plain || !entailing) return position;
    } catch (const Error&) {
      planner_.budget().check();
    }
    throw OutOfSteps();
  }

  void check(const Finding& trial, bool huge) {
    const Position position = read(trial);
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
