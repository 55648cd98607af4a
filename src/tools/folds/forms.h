// Games as hereditarily finite sets: a game is the set of its options, and nothing else. Every
// value of a game is a fold of this form (Hora, Games as recursive coalgebras).
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

// Forms are numbered so that options come before their game; 0 is the game without moves.
using Form = std::uint32_t;

enum class SumKind : std::uint8_t {
  conway,       // move in exactly one part
  selective,    // in one part or both
  conjunctive,  // in both
};

class Forms {
 public:
  explicit Forms(Budget& budget);
  ~Forms();
  Forms(const Forms&) = delete;
  Forms& operator=(const Forms&) = delete;

  Form make(std::vector<Form> options);
  // Sorted. Stays valid as more forms are made.
  std::span<const Form> options(Form form) const { return *options_[form]; }
  std::size_t size() const { return options_.size(); }
  Budget& budget() const { return budget_; }

  Form sum(SumKind kind, Form a, Form b);
  Form of(const Position& position);
  // All the games born by a day: 1, 2, 4, 16 and 65536 of them by days 0 to 4.
  std::vector<Form> born_by(int day);
  // A game and all that it can lead to, in ascending order.
  std::vector<Form> followers(Form form) const;

 private:
  using Summand = std::pair<const Ruleset*, State>;

  Form with_pass(Form form);
  Form of_summand(const Summand& summand);
  Summand summand_of(const Term& term);
  void charge(std::size_t bytes);

  Budget& budget_;
  std::uint64_t charged_ = 0;
  std::map<std::vector<Form>, Form> numbers_;
  std::vector<const std::vector<Form>*> options_;
  std::map<std::tuple<SumKind, Form, Form>, Form> sums_;
  std::map<Form, Form> passes_;
  std::map<std::string, RulesetPtr> rulesets_;
  std::map<Summand, Form> summands_;
};

}  // namespace bouton
