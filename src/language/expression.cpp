#include "language/expression.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"
#include "language/arithmetic.h"

namespace bouton::language {
namespace {

bool may_lack_value(const Expr& expr) {
  switch (expr.op) {
    case Op::divide:
    case Op::modulo:
      return !expr[1].constant() || expr[1].is(0);
    case Op::power:
    case Op::shift_right:
      return !expr[1].constant() || expr[1].number < 0;
    case Op::isqrt:
    case Op::popcount:
    case Op::v2:
    case Op::game:
      return true;
    default:
      return false;
  }
}

// The operand that is the whole value, as in x + 0.
std::optional<std::size_t> deciding_operand(Op op, const std::vector<Expr>& operands) {
  const Expr& left = operands.front();
  const Expr& right = operands.back();
  if (op == Op::choose && left.constant()) return left.is(0) ? 2 : 1;
  if ((op == Op::add || op == Op::subtract) && right.is(0)) return 0;
  if ((op == Op::multiply || op == Op::divide || op == Op::power) && right.is(1)) return 0;
  if ((op == Op::add && left.is(0)) || (op == Op::multiply && left.is(1))) return 1;
  if (op == Op::multiply && right.is(0) && !left.partial) return 1;
  if (op == Op::multiply && left.is(0) && !right.partial) return 0;
  return std::nullopt;
}

Level level_of(const Expr& expr) {
  if (expr.op == Op::choose) return Level::choice;
  if (expr.constant() && expr.number < 0) return Level::sign;
  return expr.op < Op::number ? spelling(expr.op).level : Level::atom;
}

bool needs_brackets(const Expr& parent, std::size_t operand) {
  const Level outer = level_of(parent);
  const Level inner = level_of(parent[operand]);
  if (inner == Level::atom) return false;
  if (inner == outer) {
    return operand > 0 || outer == Level::comparison || outer == Level::power || unary(parent.op);
  }
  return inner < outer || inner == Level::nim_sum || inner == Level::sign ||
         outer == Level::nim_sum || outer == Level::negation || outer == Level::sign ||
         (outer == Level::disjunction && inner == Level::conjunction);
}

}  // namespace

Expr number(BigInt value) { return {.op = Op::number, .number = std::move(value)}; }

Expr variable(std::size_t slot) {
  if (slot >= max_slots) {
    throw InputError(fmt::format("an expression can use at most {} variables", max_slots));
  }
  return {.op = Op::variable, .slot = slot, .slots = std::uint64_t{1} << slot};
}

Expr tree(Op op, std::vector<Expr> operands, std::shared_ptr<GameCall> game) {
  Expr expr{.op = op, .game = std::move(game), .operands = std::move(operands)};
  expr.partial = may_lack_value(expr);
  expr.asks_games = op == Op::game;
  for (const Expr& operand : expr.operands) {
    expr.slots |= operand.slots;
    expr.nodes += operand.nodes;
    expr.height = std::max(expr.height, operand.height + 1);
    expr.partial |= operand.partial;
    expr.asks_games |= operand.asks_games;
  }
  if (expr.height > max_height || expr.nodes > max_nodes) {
    throw InputError(fmt::format(
        "the expression is too large: the limits are {} operations in a chain and {} in all",
        max_height, max_nodes));
  }
  return expr;
}

Expr folded(Op op, std::vector<Expr> operands, std::shared_ptr<GameCall> game) {
  if (op == Op::game) return tree(op, std::move(operands), std::move(game));
  if (const auto kept = deciding_operand(op, operands)) return std::move(operands[*kept]);
  if (op != Op::choose && operands.front().constant() && operands.back().constant()) {
    try {
      return number(compute_exactly(op, operands.front().number, operands.back().number));
    } catch (const Undefined&) {
      // Left standing: it is an error only if it is ever evaluated.
    }
  }
  return tree(op, std::move(operands));
}

Expr substitute(const Expr& expr, const Substitution& values) {
  if (expr.op == Op::variable && expr.slot < values.size() && values[expr.slot]) {
    return *values[expr.slot];
  }
  if (expr.operands.empty()) return expr;
  std::vector<Expr> operands;
  operands.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) operands.push_back(substitute(operand, values));
  return folded(expr.op, std::move(operands), expr.game);
}

Expr substitute(const Expr& expr, std::size_t slot, const Expr& value) {
  Substitution values(slot + 1);
  values[slot] = value;
  return substitute(expr, values);
}

const std::vector<Spelling>& spellings() {
  // The first spelling of an operator is the one that is printed.
  static const std::vector<Spelling> all = {
      {Op::logical_or, "or", Level::disjunction},
      {Op::logical_and, "and", Level::conjunction},
      {Op::logical_not, "not", Level::negation},
      {Op::equal, "==", Level::comparison},
      {Op::unequal, "!=", Level::comparison},
      {Op::unequal, "≠", Level::comparison},
      {Op::less, "<", Level::comparison},
      {Op::at_most, "<=", Level::comparison},
      {Op::at_most, "≤", Level::comparison},
      {Op::greater, ">", Level::comparison},
      {Op::at_least, ">=", Level::comparison},
      {Op::at_least, "≥", Level::comparison},
      {Op::bit_xor, "xor", Level::nim_sum},
      {Op::bit_xor, "⊕", Level::nim_sum},
      {Op::add, "+", Level::sum},
      {Op::subtract, "-", Level::sum},
      {Op::subtract, "−", Level::sum},
      {Op::subtract, "–", Level::sum},
      {Op::multiply, "*", Level::product},
      {Op::multiply, "×", Level::product},
      {Op::divide, "/", Level::product},
      {Op::divide, "//", Level::product},
      {Op::modulo, "%", Level::product},
      {Op::negate, "-", Level::sign},
      {Op::power, "**", Level::power},
      {Op::power, "^", Level::power},
      {Op::abs, "abs"},
      {Op::dist, "dist"},
      {Op::min, "min"},
      {Op::max, "max"},
      {Op::gcd, "gcd"},
      {Op::isqrt, "isqrt"},
      {Op::prime, "prime"},
      {Op::popcount, "popcount"},
      {Op::v2, "v2"},
      {Op::bit_and, "bitand"},
      {Op::bit_or, "bitor"},
      {Op::bit_not, "bitnot"},
      {Op::shift_right, "shr"},
  };
  return all;
}

const Spelling& spelling(Op op) {
  return *std::find_if(spellings().begin(), spellings().end(),
                       [op](const Spelling& entry) { return entry.op == op; });
}

std::string print(const Expr& expr, const std::vector<std::string>& names) {
  if (expr.op == Op::number) return expr.number.str();
  if (expr.op == Op::variable) return names[expr.slot];

  const Level level = level_of(expr);
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < expr.operands.size(); ++index) {
    const Expr& operand = expr[index];
    const bool brackets = expr.op == Op::game ? !operand.operands.empty()
                                              : level != Level::atom && level != Level::choice &&
                                                    needs_brackets(expr, index);
    parts.push_back(brackets ? "(" + print(operand, names) + ")" : print(operand, names));
  }
  if (expr.op == Op::game) return fmt::format("grundy({} {})", expr.game->name(), join(parts, " "));
  if (expr.op == Op::choose) {
    return fmt::format("if {} then {} else {}", parts[0], parts[1], parts[2]);
  }
  const std::string_view symbol = spelling(expr.op).text;
  if (level == Level::atom) return fmt::format("{}({})", symbol, join(parts, ","));
  const std::string_view gap = level < Level::sum ? " " : "";
  if (unary(expr.op)) return fmt::format("{}{}{}", symbol, gap, parts[0]);
  return fmt::format("{}{}{}{}{}", parts[0], gap, symbol, gap, parts[1]);
}

}  // namespace bouton::language
