#include "language/formula.h"

#include "bouton/error.h"
#include "core/text.h"
#include "language/arithmetic.h"
#include "language/columns.h"
#include "language/meaning.h"
#include "language/program.h"

namespace bouton {

struct Formula::Compiled {
  std::vector<std::string> names;
  std::string origin;
  language::Expr as_typed;
  language::Program program;
  State frame;
  const Budget* budget;
  language::LineEvaluator lines;
};

Formula::Formula(std::string_view text, std::vector<std::string> variables, const Games& games,
                 std::string_view origin, const Budget* budget) {
  const language::Source source{std::string(text), std::string(origin)};
  language::Scope scope(source, games);
  for (std::size_t slot = 0; slot < std::min(variables.size(), language::max_slots); ++slot) {
    scope.bind(variables[slot], language::variable(slot));
  }
  language::Expr expr = scope.read(parse_expression(source));
  language::Program program(simplify(expr), variables.size());
  State frame(program.frame_size());
  compiled_ =
      std::make_unique<Compiled>(Compiled{std::move(variables), source.origin, std::move(expr),
                                          std::move(program), std::move(frame), budget});
}

Formula::Formula(const Formula& other) : compiled_(std::make_unique<Compiled>(*other.compiled_)) {}
Formula::Formula(Formula&& other) noexcept = default;
Formula::~Formula() = default;

Formula& Formula::operator=(Formula other) noexcept {
  compiled_ = std::move(other.compiled_);
  return *this;
}

BigInt Formula::value(View variables) const {
  std::int64_t* frame = compiled_->frame.data();
  for (std::size_t slot = 0; slot < compiled_->names.size(); ++slot) frame[slot] = variables[slot];
  std::int64_t result = 0;
  if (compiled_->program.run(frame, result)) return result;
  return value(to_heaps(variables));
}

BigInt Formula::value(const Heaps& variables) const {
  if (compiled_->budget != nullptr) compiled_->budget->check();
  try {
    return evaluate(compiled_->program.expr(), variables);
  } catch (const language::Undefined& undefined) {
    std::vector<std::string> values;
    for (std::size_t slot = 0; slot < compiled_->names.size(); ++slot) {
      values.push_back(fmt::format("{} = {}", compiled_->names[slot], brief(variables[slot])));
    }
    throw InputError(fmt::format("{} has no value{}{}: {}", compiled_->origin,
                                 values.empty() ? "" : " at ", join(values, ", "),
                                 undefined.reason));
  }
}

bool Formula::values_along(View first, std::size_t axis, std::span<std::int64_t> out) const {
  return compiled_->lines.evaluate(compiled_->program.expr(), first, axis, out);
}

bool Formula::mentions(std::size_t variable) const {
  return compiled_->program.expr().mentions(variable);
}

bool Formula::asks_games() const { return compiled_->program.expr().asks_games; }

std::string Formula::text() const { return print(compiled_->as_typed, compiled_->names); }

}  // namespace bouton
