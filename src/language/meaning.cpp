#include "language/meaning.h"

#include "bouton/error.h"
#include "core/reader.h"
#include "core/text.h"
#include "language/arithmetic.h"

namespace bouton::language {
namespace {

const Spelling* find_spelling(std::string_view text) {
  for (const Spelling& entry : spellings()) {
    if (entry.text == text) return &entry;
  }
  return nullptr;
}

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

// Braces would copy the operands, and a long chain is built by wrapping it again and again.
Expr binary(Op op, Expr left, Expr right) {
  std::vector<Expr> operands(2);
  operands[0] = std::move(left);
  operands[1] = std::move(right);
  return tree(op, std::move(operands));
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  const std::string near = word.size() > 2 ? nearest(word, known) : "";
  if (!near.empty()) return fmt::format("did you mean {}?", quote(near));
  return known.empty() ? "there are none here" : "those known here are " + in_words(known);
}

}  // namespace

void Scope::bind(std::string name, Expr meaning) {
  names_.emplace_back(std::move(name), std::move(meaning));
}

const Expr* Scope::find(std::string_view name) const {
  for (const auto& entry : names_) {
    if (entry.first == name) return &entry.second;
  }
  return nullptr;
}

Expr Scope::read(const Node& node) {
  Row children = node.children;
  switch (node.shape) {
    case Shape::number:
      return read_literal(node);
    case Shape::word:
      return read_name(node);
    case Shape::call:
      return read_call(node);
    case Shape::game:
      return read_game(node);
    case Shape::choice:
      return tree(Op::choose, read_all(children));
    default:
      return read_row(children, Level::choice, 0);
  }
}

std::vector<Expr> Scope::read_all(Row nodes) {
  std::vector<Expr> all;
  for (const Node& node : nodes) all.push_back(read(node));
  return all;
}

// Precedence climbing: reads for as long as the operators bind at least as tightly as `least`.
Expr Scope::read_row(Row& row, Level least, std::size_t depth) {
  if (depth > max_nesting) {
    source_.fail(row[0].text, fmt::format("operators nest at most {} deep", max_nesting));
  }
  Expr left = read_operand(row, depth);
  std::optional<Expr> compared;  // the b of a < b, for a following < c
  while (!row.empty()) {
    const Node& symbol = row[0];
    const Spelling& infix = *find_spelling(symbol.text);
    if (infix.level < least) break;
    row = row.subspan(1);
    Expr right =
        read_row(row, infix.op == Op::power ? Level::power : tighter(infix.level), depth + 1);

    if (symbol.text == "^") {
      // Many people mean xor by it, so it is a power only where nothing else is plausible.
      const auto plausible = [](const Node& side, const Expr& value) {
        return side.shape != Shape::word && value.constant() && value.number >= 2;
      };
      if (!plausible((&symbol)[-1], left) && !plausible((&symbol)[1], right)) {
        source_.fail(symbol.text,
                     "'^' is a power, and one side must be a number of at least 2; write "
                     "'a xor b' for the Nim-sum or 'a**b' for a power");
      }
    }
    if (infix.level != Level::comparison) {
      left = binary(infix.op, std::move(left), std::move(right));
      continue;
    }
    left = compared ? binary(Op::logical_and, std::move(left), binary(infix.op, *compared, right))
                    : binary(infix.op, std::move(left), right);
    compared = std::move(right);
  }
  return left;
}

Expr Scope::read_operand(Row& row, std::size_t depth) {
  const Node& first = row[0];
  row = row.subspan(1);
  if (first.shape != Shape::prefix) return read(first);
  const Spelling& prefix = spelling(first.text == "not" ? Op::logical_not : Op::negate);
  return tree(prefix.op, {read_row(row, prefix.level, depth + 1)});
}

Expr Scope::read_name(const Node& node) const {
  if (const Expr* meaning = find(node.text)) return *meaning;
  if (find_spelling(node.text) != nullptr || node.text == "grundy") {
    source_.fail(node.text, fmt::format("{0} is a function: write {0}(...)", node.text));
  }
  std::vector<std::string> known;
  for (const auto& entry : names_) known.push_back(entry.first);
  source_.fail(node.text,
               fmt::format("unknown name {}; {}", quote(node.text), suggest(node.text, known)));
}

Expr Scope::read_literal(const Node& node) const {
  const std::size_t digits = node.text.find_first_not_of("0123456789");
  try {
    return number(read_number({node.text}));
  } catch (const InputError&) {
    const bool product = digits != std::string_view::npos && node.text.size() == digits + 1;
    source_.fail(node.text, product ? fmt::format("a product needs '*': write {}*{}",
                                                  node.text.substr(0, digits), node.text.back())
                                    : fmt::format("cannot read {} as a number", quote(node.text)));
  }
}

Expr Scope::read_call(const Node& node) {
  const std::string_view name = node.children[0].text;
  const Spelling* function = find_spelling(name);
  if (function == nullptr) {
    if (binds(name)) source_.fail(name, fmt::format("a product needs '*': write {}*(...)", name));
    std::vector<std::string> known = {"grundy"};
    for (const Spelling& entry : spellings()) {
      if (entry.level == Level::atom) known.emplace_back(entry.text);
    }
    source_.fail(name, fmt::format("unknown function {}; {}", quote(name), suggest(name, known)));
  }
  const Op op = function->op;
  std::vector<Expr> arguments = read_all(Row(node.children).subspan(1));
  if (commutative(op) && arguments.size() > 2) {
    Expr all = std::move(arguments[0]);
    for (std::size_t index = 1; index < arguments.size(); ++index) {
      all = binary(op, std::move(all), std::move(arguments[index]));
    }
    return all;
  }
  if (arguments.size() != (unary(op) ? 1U : 2U)) {
    source_.fail(name, fmt::format("{} takes {}{}", name, commutative(op) ? "at least " : "",
                                   counted(unary(op) ? 1 : 2, "argument")));
  }
  return tree(op, std::move(arguments));
}

Expr Scope::read_game(const Node& node) {
  const std::string_view name = node.children[0].text;
  if (++game_calls_ > max_game_calls) {
    source_.fail(node.text,
                 fmt::format("grundy(...) may be used at most {} times", max_game_calls));
  }
  std::vector<Expr> arguments = read_all(Row(node.children).subspan(1));
  GameValue value;
  try {
    value = games_(name);
  } catch (const InputError& error) {
    source_.fail(name, error.what());
  }
  return tree(Op::game, std::move(arguments),
              std::make_shared<GameCall>(std::string(name), std::move(value)));
}

}  // namespace bouton::language
