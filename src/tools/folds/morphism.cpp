#include "tools/folds/morphism.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/formulas.h"
#include "planner/moves.h"
#include "tools/tabulate.h"

namespace bouton {
namespace {

// The words of a text, where spaces inside brackets do not count.
std::vector<std::string> bracketed_words(std::string_view text) {
  std::vector<std::string> found(1);
  int depth = 0;
  for (const char byte : text) {
    depth += byte == '(' ? 1 : byte == ')' ? -1 : 0;
    if (byte != ' ' || depth > 0) {
      found.back() += byte;
    } else {
      found.emplace_back();
    }
  }
  std::erase(found, "");
  return found;
}

std::string name_of(Term term) {
  if (term.rules->traits().interchangeable) std::sort(term.heaps.begin(), term.heaps.end());
  return to_string(term);
}

// Where each move leads. A heap that is taken whole counts as 0.
template <typename Name>
std::set<std::string> options_of(const Term& term, Budget& budget, Name name) {
  std::set<std::string> names;
  for_each_option(term, budget, [&](Option option) {
    budget.step(100);
    budget.expect_bytes(names.size() * 100, "the options of one position");
    if (option.leaves.empty() && term.rules->traits().additive)
      option.leaves.push_back(term.rules->term({0}));
    const std::vector<Term> left = after(term, option);
    if (left.size() != 1 || left[0].heaps.size() != term.heaps.size() ||
        left[0].rules->spelling() != term.rules->spelling()) {
      throw InputError(fmt::format(
          "a map by formulas needs moves that keep the number of heaps, but {} can become {}",
          to_string(term), to_string(Position{{left}})));
    }
    names.insert(name(left[0]));
    return true;
  });
  return names;
}

class Map {
 public:
  Map(std::string_view target, std::size_t heaps, Planner& planner) {
    const std::vector<std::string> parts = bracketed_words(target);
    if (parts.size() < 2)
      throw InputError("--to takes a ruleset and a formula for each heap, as in --to 'nim a%3'");
    rules_ = planner.ruleset(parts[0]);
    if (!rules_->traits().plain_heaps)
      throw InputError(rules_->spelling() + " is not played on plain heaps");
    for (std::size_t index = 1; index < parts.size(); ++index) {
      formulas_.push_back(read_formula(planner, parts[index], heaps, "--to"));
    }
  }

  Term operator()(const Term& term) const {
    Term image{rules_, {}};
    for (const Formula& formula : formulas_) image.heaps.push_back(formula.value(term.heaps));
    const bool negative = *std::min_element(image.heaps.begin(), image.heaps.end()) < 0;
    const std::string objection = negative ? "a heap is negative" : rules_->objection(image.heaps);
    if (!objection.empty()) {
      throw InputError(fmt::format("{} maps to {}, which is no position: {}", to_string(term),
                                   to_string(image), objection));
    }
    return image;
  }

 private:
  RulesetPtr rules_;
  std::vector<Formula> formulas_;
};

}  // namespace

MorphismCheck check_morphism(const Family& family, std::string_view target, Planner& planner) {
  const Term& corner = family.corner[0].terms[0];
  if (family.corner.size() > 1 || family.corner[0].pass || !corner.rules->traits().plain_heaps ||
      corner.heaps.empty()) {
    throw InputError(
        "morphism takes one game on plain heaps, as in `morphism subtraction:2 0..50 --to "
        "'subtraction:1 a/2'`");
  }
  const Map map(target, corner.heaps.size(), planner);
  const Box box(family);
  Budget& budget = planner.budget();
  MorphismCheck result;
  for (std::uint64_t cell = 0; cell < box.cells; ++cell) {
    budget.progress("checking the map", cell, box.cells);
    const Term term = position_at(family, box.steps_of(cell))[0].terms[0];
    if (!term.rules->objection(term.heaps).empty()) continue;
    ++result.checked;
    const auto mapped =
        options_of(term, budget, [&](const Term& option) { return name_of(map(option)); });
    const auto moved = options_of(map(term), budget, name_of);
    if (mapped == moved) continue;
    result.failure = {to_string(term),
                      to_string(map(term)),
                      {mapped.begin(), mapped.end()},
                      {moved.begin(), moved.end()}};
    break;
  }
  return result;
}

}  // namespace bouton
