#include "api/guesses.h"

#include "core/text.h"
#include "planner/formulas.h"

namespace bouton {

std::vector<Flag> with_domain_flags(std::vector<Flag> own) {
  own.push_back({"where", "EXPR", "Only the positions where EXPR holds."});
  own.push_back({"unordered", "", "Only the positions with a <= b <= c..."});
  own.push_back({"distinct", "", "Only the first of the positions that differ by a symmetry."});
  return own;
}

Domain read_domain(const Call& call, Family family) {
  Domain domain{std::move(family)};
  domain.family.misere |= call.misere();
  if (const auto where = call.text("where")) {
    domain.where = read_formula(call.planner(), *where, domain.family.axes.size(), "--where");
  }
  if (call.has("unordered") && call.has("distinct")) {
    throw InputError("give --unordered or --distinct, not both");
  }
  if (call.has("unordered")) domain.symmetry = Symmetry::unordered;
  if (call.has("distinct")) domain.symmetry = Symmetry::distinct;
  return domain;
}

Quantity read_quantity(const Call& call, bool outcomes) {
  if (call.has("of")) outcomes = call.choice("of", {"grundy", "outcome"}) == "outcome";
  return outcomes ? Quantity::outcome : Quantity::grundy;
}

std::string to_string(const Domain& domain) {
  Family family = domain.family;
  family.misere = false;
  std::string text = to_string(family);
  if (domain.symmetry == Symmetry::unordered) {
    text += " with " + join(range_names(family.axes.size()), " <= ");
  }
  if (domain.symmetry == Symmetry::distinct) text += ", the first of each symmetry class";
  if (domain.where) text += ", where " + domain.where->text();
  return domain.family.misere ? text + ", in misère play" : text;
}

Json to_json(const Counterexample& counterexample) {
  return Json()
      .set("position", to_string(counterexample.position))
      .set("actual", counterexample.actual)
      .set("guess", counterexample.guess);
}

std::string to_text(const Counterexample& counterexample, Quantity quantity,
                    std::string_view guess) {
  return fmt::format("{} is {}{}, but {} gives {}", to_string(counterexample.position),
                     quantity == Quantity::grundy ? "worth " : "", counterexample.actual, guess,
                     counterexample.guess);
}

}  // namespace bouton
