// Values that depend only on the values of a game's options.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/folds/forms.h"

namespace bouton {

// Outcomes are 0 for P and 1 for N.
enum class Fold : std::uint8_t { outcome, misere, grundy, birthday, remoteness, misere_value };

class Folds {
 public:
  explicit Folds(Budget& budget) : forms(budget) {}

  static Folds& of(Context& context) { return context.cache<Folds>("folds", context.budget()); }

  std::uint32_t value(Fold fold, Form form);
  // As in Winning Ways: the Grundy value, then the misère values with 0, 1, 2... Nim heaps of 2
  // added, of which the last two repeat. `2^20`, or `16^(16,18)`.
  std::string genus(Form form);
  // The simplest game that can stand for this one in every misère sum (Grundy and Smith, 1956).
  Form misere_simplest(Form form);
  // Definitions that build a game from Nim heaps, the game itself last: "G1 = {*0, *2}".
  std::vector<std::string> definitions(Form form) const;

  Forms forms;

 private:
  Form simplify(std::vector<Form> options);

  std::array<std::vector<std::uint32_t>, 6> values_;
  std::vector<std::vector<std::uint32_t>> exponents_;
  std::map<Form, Form> simplest_;
};

}  // namespace bouton
