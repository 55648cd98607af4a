#include "rulesets/shared/queen.h"

#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {

void QueenGame::moves(View state, Sink& sink) const {
  const std::int64_t a = state[0];
  const std::int64_t b = state[1];
  for (std::int64_t take = 1; take <= std::max(a, b); ++take) {
    if (take <= a && !sink.leave({a - take, b})) return;
    if (take <= b && !sink.leave({a, b - take})) return;
    if (take <= std::min(a, b) && !sink.leave({a - take, b - take})) return;
  }
}

std::string QueenGame::objection(const Heaps& heaps) const { return unless_heaps(heaps, 2); }

std::string QueenGame::describe(const Heaps& from, const Option& option) const {
  const Heaps& to = option.leaves[0].heaps;
  if (to.size() != 2) return "end the game";
  if (to[0] == from[0] || to[1] == from[1]) return Ruleset::describe(from, option);
  return fmt::format("take {} from both heaps, leaving {} and {}", brief(from[0] - to[0]),
                     brief(to[0]), brief(to[1]));
}

RowRule QueenGame::row_rule(std::int64_t rows, bool /*transposed*/) const {
  return {.reach = 2 * rows, .diagonals = true};
}

RowCache& QueenGame::row_cache(bool transposed, Context& context) const {
  transposed = transposed && !traits().interchangeable;
  // The cache may outlive every other hold on this ruleset.
  const auto self = std::static_pointer_cast<const QueenGame>(shared_from_this());
  const auto rule = [self, transposed](std::int64_t rows) {
    return self->row_rule(rows, transposed);
  };
  return context.cache<RowCache>(spelling() + (transposed ? " columns" : " rows"), rule,
                                 context.budget());
}

std::optional<Proved<BigInt>> QueenGame::value(const Heaps& heaps, Context& context) const {
  const auto [row, column] = std::minmax(heaps[0], heaps[1]);
  const PeriodicRows* table = row_cache(heaps[1] < heaps[0], context).covering(row, column);
  if (table == nullptr) return std::nullopt;
  return Proved<BigInt>{table->entry(row.small(), column), table->method(column)};
}

Coverage QueenGame::moves_to_value(const Heaps& heaps, bool pass, const BigInt& target,
                                   MoveList& moves, Context& context) const {
  if (pass) return Coverage::none;
  const bool transposed = heaps[1] < heaps[0];
  const BigInt& column = heaps[transposed ? 0 : 1];
  const PeriodicRows* table = row_cache(transposed, context).covering(heaps[transposed], column);
  if (table == nullptr) return Coverage::none;
  const std::int64_t row = heaps[transposed].small();
  const auto add = [&](const BigInt& a, const BigInt& b) {
    moves.add(*this, transposed ? Heaps{b, a} : Heaps{a, b});
  };
  for (const BigInt& left : table->columns_with(row, target, column)) add(row, left);
  for (std::int64_t take = 1; take <= row; ++take) {
    if (table->entry(row - take, column) == target) add(row - take, column);
    if (table->entry(row - take, column - take) == target) add(row - take, column - take);
  }
  return Coverage::all;
}

std::optional<Periodicity> QueenGame::period(const Heaps& fixed, Play play, std::uint64_t limit,
                                             Context& context) const {
  if (fixed.size() != 1 || !play.plain()) return std::nullopt;
  return row_cache(false, context).periodicity(fixed[0], limit);
}

}  // namespace bouton
