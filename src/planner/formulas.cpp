#include "planner/formulas.h"

#include "bouton/error.h"
#include "core/reader.h"
#include "core/text.h"

namespace bouton {

std::vector<std::string> range_names(std::size_t ranges) {
  constexpr std::size_t letters = 26;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < ranges; ++index) {
    names.emplace_back(1, static_cast<char>('a' + index % letters));
    if (index >= letters) names.back() += std::to_string(index / letters);
  }
  return names;
}

Games games_of(Planner& planner) {
  return [&planner](std::string_view name) -> GameValue {
    const std::vector<Text> parts = words({name});
    const bool pass = parts.size() > 1;
    RulesetPtr rules = planner.ruleset(parts.back().text);
    return [&planner, rules, pass](const Heaps& arguments) {
      Term term = rules->term(rules->traits().plain_heaps ? arguments
                                                          : rules->read({join(arguments, " ")}));
      const std::string objection = rules->objection(term.heaps);
      if (!objection.empty()) {
        throw InputError(fmt::format("{} {} is no position: {}", rules->spelling(),
                                     join(arguments, " "), objection));
      }
      return planner.value_of(position_of(std::move(term), pass)).value;
    };
  };
}

Formula read_formula(Planner& planner, std::string_view text, std::size_t ranges,
                     std::string_view origin) {
  return {text, range_names(ranges), games_of(planner), origin, &planner.budget()};
}

}  // namespace bouton
