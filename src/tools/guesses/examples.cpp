#include "tools/guesses/examples.h"

#include "bouton/error.h"
#include "core/text.h"
#include "language/program.h"

namespace bouton {

Examples::Examples(const Domain& domain, Quantity quantity, Planner& planner)
    : quantity_(quantity),
      axes_(domain.family.axes.size()),
      points_(planner.budget()),
      targets_(planner.budget()) {
  const Box box(domain.family);
  if (box.cells > max_examples) {
    throw LimitError(fmt::format(
        "a formula is fitted to at most {} positions, not {}; give a smaller family, and the "
        "larger one to --test",
        max_examples, box.cells));
  }
  const State origin = box.origin();
  scan(domain, quantity, planner, [&](const Run& run) {
    for (std::size_t cell = 0; cell < run.cells.size(); ++cell) {
      if (run.cells[cell] == no_position_cell) continue;
      const State steps = run.steps_at(cell);
      if (run.cells[cell] < 0) {
        throw InputError(to_string(position_at(domain.family, steps)) +
                         " has no Grundy value that a formula could fit; try --of outcome");
      }
      for (std::size_t axis = 0; axis < axes_; ++axis)
        points_.push_back(origin[axis] + steps[axis]);
      targets_.push_back(run.cells[cell]);
    }
  });
  if (targets_.empty()) throw InputError("the family holds no position to fit a formula to");
}

std::vector<std::size_t> Examples::errors(const language::Expr& formula, Budget& budget) const {
  const language::Program program(formula, axes_);
  State frame(program.frame_size());
  std::vector<std::size_t> wrong;
  for (std::size_t index = 0; index < size(); ++index) {
    budget.step(2);
    std::copy_n(point(index).begin(), axes_, frame.begin());
    std::int64_t value = 0;
    const bool defined = program.run(frame.data(), value);
    if (quantity_ == Quantity::outcome) value = value == 0;
    if (!defined || value != target(index)) wrong.push_back(index);
  }
  return wrong;
}

}  // namespace bouton
