// The members of a family, and its printed form.
#include "core/text.h"
#include "planner/notation.h"

namespace bouton {
namespace {

// Runs of equal ranges this long print as `6x0..31`.
constexpr std::size_t shortest_repeat = 4;

std::string print_with_ranges(const Term& term, std::span<const Axis> axes) {
  if (axes.empty()) return term.heaps.empty() ? term.rules->spelling() : to_string(term);
  std::vector<std::string> items;
  for (const BigInt& heap : term.heaps) items.push_back(heap.str());
  for (const Axis& axis : axes) items[axis.heap] += ".." + axis.range.last.str();

  std::string text = term.rules->spelling();
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && items[end] == items[first]) ++end;
    if (end - first >= shortest_repeat && items[first].find('.') != std::string::npos) {
      text += fmt::format(" {}x{}", end - first, items[first]);
    } else {
      for (std::size_t i = first; i < end; ++i) text += " " + items[i];
    }
  }
  return text;
}

}  // namespace

std::string to_string(const Family& family) {
  std::vector<std::string> components;
  std::span<const Axis> axes = family.axes;  // in the order of their heaps
  for (const Component& component : family.corner) {
    std::vector<std::string> terms;
    for (const Term& term : component.terms) {
      std::size_t own = 0;
      while (own < axes.size() && axes[own].component == components.size() &&
             axes[own].term == terms.size()) {
        ++own;
      }
      terms.push_back(print_with_ranges(term, axes.first(own)));
      axes = axes.subspan(own);
    }
    const std::string sum = join(terms, " + ");
    components.push_back(!component.pass     ? sum
                         : terms.size() == 1 ? "pass " + sum
                                             : fmt::format("pass ({})", sum));
  }
  return join(components, " + ");
}

Position member(const Family& family, View coordinates) {
  Position position = family.corner;
  for (std::size_t i = 0; i < family.axes.size(); ++i) {
    const Axis& axis = family.axes[i];
    position[axis.component].terms[axis.term].heaps[axis.heap] = coordinates[i];
  }
  return position;
}

}  // namespace bouton
