#include "tools/folds/folds.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

using Values = std::vector<std::uint32_t>;

std::uint32_t mex(Values values) {
  std::sort(values.begin(), values.end());
  std::uint32_t least = 0;
  for (const std::uint32_t value : values) least += value == least ? 1 : 0;
  return least;
}

std::uint32_t fold_options(Fold fold, const Values& options) {
  if (options.empty()) return fold == Fold::misere || fold == Fold::misere_value ? 1 : 0;
  const std::uint32_t greatest = *std::max_element(options.begin(), options.end());
  switch (fold) {
    case Fold::outcome:
    case Fold::misere:
      return mex(options) > 0 ? 1 : 0;
    case Fold::grundy:
    case Fold::misere_value:
      return mex(options);
    case Fold::birthday:
      return greatest + 1;
    case Fold::remoteness:
      break;
  }
  // The winner hurries and the loser delays.
  std::uint32_t best = greatest;
  for (const std::uint32_t value : options) best = value % 2 == 0 ? std::min(best, value) : best;
  return best + 1;
}

std::uint32_t exponent_at(const Values& exponents, std::size_t index) {
  const std::size_t size = exponents.size();
  return exponents[index < size ? index : size - 2 + (index - size) % 2];
}

bool has(std::span<const Form> options, Form form) {
  return std::binary_search(options.begin(), options.end(), form);
}

}  // namespace

std::uint32_t Folds::value(Fold fold, Form form) {
  Values& values = values_[static_cast<std::size_t>(fold)];
  while (values.size() <= form) {
    Values seen;
    for (const Form option : forms.options(static_cast<Form>(values.size())))
      seen.push_back(values[option]);
    forms.budget().step(5 + seen.size());
    values.push_back(fold_options(fold, seen));
  }
  return values[form];
}

std::string Folds::genus(Form form) {
  while (exponents_.size() <= form) {
    const auto next = static_cast<Form>(exponents_.size());
    Values own{value(Fold::misere_value, next)};
    std::size_t settled = 2;
    for (const Form option : forms.options(next))
      settled = std::max(settled, exponents_[option].size());
    const auto repeats = [&] { return own.size() > 2 && own.back() == own[own.size() - 3]; };
    while (own.size() <= settled || !repeats()) {
      // A move in the added heap leaves none of it, or a heap of 1.
      Values seen{own.back(), own.back() ^ 1};
      for (const Form option : forms.options(next))
        seen.push_back(exponent_at(exponents_[option], own.size()));
      forms.budget().step(5 + seen.size());
      own.push_back(mex(seen));
    }
    while (repeats()) own.pop_back();
    exponents_.push_back(std::move(own));
  }
  const Heaps exponents(exponents_[form].begin(), exponents_[form].end());
  const bool digits = *std::max_element(exponents.begin(), exponents.end()) < 10;
  return fmt::format("{}^{}", value(Fold::grundy, form),
                     digits ? join(exponents, "") : "(" + join(exponents, ",") + ")");
}

// A game equals one of its options' options H if its extra moves can all be reversed to H.
Form Folds::simplify(std::vector<Form> options) {
  const Form game = forms.make(std::move(options));
  const std::span<const Form> own = forms.options(game);
  if (own.empty()) return game;
  const auto replaces = [&](Form simpler) {
    const std::span<const Form> kept = forms.options(simpler);
    forms.budget().step(own.size());
    return std::includes(own.begin(), own.end(), kept.begin(), kept.end()) &&
           std::all_of(own.begin(), own.end(),
                       [&](Form option) {
                         return has(kept, option) || has(forms.options(option), simpler);
                       }) &&
           (simpler != 0 || value(Fold::misere, game) == 1);
  };
  // The last option is an extra one, since H's options all come before H.
  for (const Form simpler : forms.options(own.back())) {
    if (replaces(simpler)) return simpler;
  }
  return game;
}

Form Folds::misere_simplest(Form form) {
  const auto options = forms.options(form);
  const bool ready = std::all_of(options.begin(), options.end(),
                                 [&](Form option) { return simplest_.contains(option); });
  for (const Form follower : ready ? std::vector<Form>{form} : forms.followers(form)) {
    if (simplest_.contains(follower)) continue;
    std::vector<Form> simplified;
    for (const Form option : forms.options(follower)) simplified.push_back(simplest_.at(option));
    simplest_.emplace(follower, simplify(std::move(simplified)));
  }
  return simplest_.at(form);
}

std::vector<std::string> Folds::definitions(Form form) const {
  std::map<Form, std::string> names;
  std::vector<Form> nim_heaps;
  std::vector<std::string> lines;
  for (const Form follower : forms.followers(form)) {
    const std::span<const Form> options = forms.options(follower);
    if (std::equal(options.begin(), options.end(), nim_heaps.begin(), nim_heaps.end())) {
      names[follower] = fmt::format("*{}", nim_heaps.size());
      nim_heaps.push_back(follower);
      continue;
    }
    std::vector<std::string> members;
    for (const Form option : options) members.push_back(names[option]);
    names[follower] = fmt::format("G{}", lines.size() + 1);
    lines.push_back(fmt::format("{} = {{{}}}", names[follower], join(members, ", ")));
  }
  return lines.empty() ? std::vector<std::string>{names[form]} : lines;
}

}  // namespace bouton
