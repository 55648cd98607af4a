#include "language/program.h"

#include "language/arithmetic.h"

namespace bouton::language {

Program::Program(Expr expr, std::size_t variables)
    : expr_(std::move(expr)), variables_(variables), frame_size_(variables) {
  result_ = compile(expr_, static_cast<std::uint32_t>(variables));
}

BigInt Program::exact(const std::int64_t* frame) const {
  return evaluate(expr_, to_heaps(View(frame, variables_)));
}

std::uint32_t Program::compile(const Expr& expr, std::uint32_t free) {
  if (expr.op == Op::variable) return static_cast<std::uint32_t>(expr.slot);
  frame_size_ = std::max<std::size_t>(frame_size_, free + 1);

  if (expr.constant()) {
    code_.push_back({.kind = expr.number.fits() ? Kind::copy : Kind::decline,
                     .immediate = true,
                     .out = free,
                     .literal = expr.number.small()});
  } else if (expr.op == Op::choose) {
    compile_choice(expr[0], expr[1], expr[2], free);
  } else if (expr.op == Op::game) {
    std::uint32_t count = 0;
    for (const Expr& argument : expr.operands) compile_into(argument, free + count++);
    code_.push_back({.kind = Kind::call,
                     .out = free,
                     .left = count,
                     .literal = static_cast<std::int64_t>(calls_.size())});
    calls_.push_back(expr.game.get());
  } else if ((expr.op == Op::logical_and || expr.op == Op::logical_or) && expr[1].partial) {
    const bool both = expr.op == Op::logical_and;
    const Expr settled = number(both ? 0 : 1);
    compile_choice(expr[0], both ? expr[1] : settled, both ? settled : expr[1], free);
    code_.push_back({.op = Op::unequal, .immediate = true, .out = free, .left = free});
  } else {
    Instruction step{.op = expr.op, .out = free, .left = compile(expr[0], free)};
    const Expr& right = expr.operands.back();
    step.immediate = unary(expr.op) || (right.constant() && right.number.fits());
    if (step.immediate) {
      step.literal = right.number.small();
    } else {
      step.right = compile(right, free + 1);
    }
    code_.push_back(step);
  }
  return free;
}

void Program::compile_into(const Expr& expr, std::uint32_t free) {
  frame_size_ = std::max<std::size_t>(frame_size_, free + 1);
  const std::uint32_t result = compile(expr, free);
  if (result != free) code_.push_back({.kind = Kind::copy, .out = free, .right = result});
}

void Program::compile_choice(const Expr& condition, const Expr& yes, const Expr& no,
                             std::uint32_t free) {
  code_.push_back({.kind = Kind::jump_if_zero, .left = compile(condition, free)});
  const std::size_t to_no = code_.size() - 1;
  compile_into(yes, free);
  code_.push_back({.kind = Kind::jump});
  const std::size_t to_end = code_.size() - 1;
  code_[to_no].literal = static_cast<std::int64_t>(code_.size());
  compile_into(no, free);
  code_[to_end].literal = static_cast<std::int64_t>(code_.size());
}

bool Program::execute(std::int64_t* frame) const {
  const Instruction* const end = code_.data() + code_.size();
  for (const Instruction* next = code_.data(); next != end;) {
    const Instruction& step = *next++;
    const std::int64_t right = step.immediate ? step.literal : frame[step.right];
    std::int64_t& out = frame[step.out];
    if (step.kind == Kind::compute) {
      if (!compute(step.op, frame[step.left], right, out)) return false;
    } else if (step.kind == Kind::copy) {
      out = right;
    } else if (step.kind == Kind::call) {
      GameCall& call = *calls_[static_cast<std::size_t>(step.literal)];
      if (!call.compute(View(&out, step.left), out)) return false;
    } else if (step.kind == Kind::decline) {
      return false;
    } else if (step.kind == Kind::jump || frame[step.left] == 0) {
      next = code_.data() + step.literal;
    }
  }
  return true;
}

}  // namespace bouton::language
