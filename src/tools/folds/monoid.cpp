#include "tools/folds/monoid.h"

#include <set>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_sums = 2000;

struct Sum {
  Form form;
  std::vector<std::size_t> members;
};

// The distinct games among the sums of 1 to `most` members, fewest members first.
std::vector<Sum> sums_of(const std::vector<Form>& members, int most, SumKind kind, Forms& forms) {
  std::vector<Sum> sums;
  std::set<Form> seen;
  const auto add = [&](Form form, std::vector<std::size_t> parts, std::size_t member) {
    parts.push_back(member);
    if (seen.insert(form).second) sums.push_back({form, std::move(parts)});
    if (sums.size() > max_sums) {
      throw LimitError(fmt::format(
          "there are more than {} different sums, the limit; take fewer members or parts",
          max_sums));
    }
  };
  for (std::size_t member = 0; member < members.size(); ++member) add(members[member], {}, member);
  for (std::size_t index = 0; index < sums.size() && std::ssize(sums[index].members) < most;
       ++index) {
    for (std::size_t member = 0; member < members.size(); ++member) {
      add(forms.sum(kind, sums[index].form, members[member]), sums[index].members, member);
    }
  }
  return sums;
}

bool adds_by_xor(const Monoid& monoid) {
  std::set<std::uint32_t> values;
  for (const Monoid::Class& each : monoid.classes) {
    if (!each.grundy || !values.insert(*each.grundy).second) return false;
  }
  for (std::size_t a = 0; a < monoid.classes.size(); ++a) {
    for (std::size_t b = 0; b < monoid.classes.size(); ++b) {
      const std::uint32_t total = *monoid.classes[a].grundy ^ *monoid.classes[b].grundy;
      const std::optional<std::size_t> product = monoid.table[a][b];
      if (product ? monoid.classes[*product].grundy != total : values.contains(total)) return false;
    }
  }
  return true;
}

}  // namespace

Monoid bouton_monoid(const std::vector<Form>& members, const MonoidQuestion& question,
                     Folds& folds) {
  Forms& forms = folds.forms;
  const std::vector<Sum> contexts = sums_of(members, question.contexts, question.sum, forms);
  const auto signature = [&](Form form) {
    std::vector<std::uint32_t> values{folds.value(question.fold, form)};
    for (const Sum& context : contexts) {
      forms.budget().step(20);
      values.push_back(folds.value(question.fold, forms.sum(question.sum, form, context.form)));
    }
    return values;
  };

  Monoid monoid;
  std::map<std::vector<std::uint32_t>, std::size_t> numbers;
  std::vector<Form> representatives;
  for (const Sum& sum : sums_of(members, question.parts, question.sum, forms)) {
    const auto [entry, is_new] = numbers.try_emplace(signature(sum.form), numbers.size());
    const std::uint32_t grundy = folds.value(Fold::grundy, sum.form);
    if (is_new) {
      monoid.classes.push_back({sum.members, entry->first[0], grundy});
      representatives.push_back(sum.form);
    }
    if (monoid.classes[entry->second].grundy != grundy)
      monoid.classes[entry->second].grundy.reset();
  }
  for (const Form a : representatives) {
    auto& row = monoid.table.emplace_back();
    for (const Form b : representatives) {
      const auto found = numbers.find(signature(forms.sum(question.sum, a, b)));
      row.push_back(found == numbers.end() ? std::nullopt : std::optional(found->second));
    }
  }
  monoid.is_xor = adds_by_xor(monoid);
  return monoid;
}

}  // namespace bouton
