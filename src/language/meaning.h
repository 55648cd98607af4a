// From syntax to meaning: precedence is applied, and names are looked up.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "language/expression.h"
#include "language/formula.h"
#include "language/syntax.h"

namespace bouton::language {

constexpr std::size_t max_game_calls = 64;  // in one rule or formula

class Scope {
 public:
  Scope(const Source& source, const Games& games) : source_(source), games_(games) {}

  void bind(std::string name, Expr meaning);
  bool binds(std::string_view name) const { return find(name) != nullptr; }
  std::size_t size() const { return names_.size(); }
  // Forgets the latest names, keeping this many.
  void truncate(std::size_t size) { names_.resize(size); }

  // Throws InputError, pointing at the column.
  Expr read(const Node& node);

 private:
  // What remains of a row of operands and operators.
  using Row = std::span<const Node>;

  const Expr* find(std::string_view name) const;
  Expr read_row(Row& row, Level least, std::size_t depth);
  Expr read_operand(Row& row, std::size_t depth);
  Expr read_name(const Node& node) const;
  Expr read_literal(const Node& node) const;
  Expr read_call(const Node& node);
  Expr read_game(const Node& node);
  std::vector<Expr> read_all(Row nodes);

  const Source& source_;
  const Games& games_;
  std::vector<std::pair<std::string, Expr>> names_;
  std::size_t game_calls_ = 0;
};

}  // namespace bouton::language
