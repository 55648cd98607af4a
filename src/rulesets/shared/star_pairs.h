// Star Nim with two tokens. Its values have no formula, but two parts of their table are provably
// periodic: each row, and the pairs of each given value.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bouton/context.h"

namespace bouton {

// Each of these is empty where neither period is within reach. The tokens are not both on 0.
std::optional<Proved<BigInt>> star_value(const BigInt& a, const BigInt& b, Context& context);
std::optional<Proved<bool>> star_has_value(const BigInt& a, const BigInt& b, const BigInt& value,
                                           Context& context);

struct StarMove {
  std::size_t token;  // 0 for a, 1 for b
  BigInt square;
};
std::optional<std::vector<StarMove>> star_moves(const BigInt& a, const BigInt& b,
                                                const BigInt& target, Context& context);

Periodicity star_row_period(const BigInt& row, std::uint64_t limit, Context& context);
// The least period of the pairs of one value, counted by their smaller token.
std::optional<Periodicity> star_pair_period(const BigInt& value, Context& context);

}  // namespace bouton
