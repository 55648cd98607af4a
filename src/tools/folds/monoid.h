// The Bouton monoid of a sum and a fold: what must be known of the parts to fold the whole. Games
// are told apart only by the sums that are tried, so the number of classes is a lower bound.
#pragma once

#include <optional>
#include <vector>

#include "tools/folds/folds.h"

namespace bouton {

struct MonoidQuestion {
  SumKind sum = SumKind::conway;
  Fold fold = Fold::outcome;
  int parts = 2;     // the games classified are sums of up to this many members
  int contexts = 2;  // and are tried beside sums of up to this many
};

struct Monoid {
  struct Class {
    std::vector<std::size_t> members;  // the first sum in it, as indices of members
    std::uint32_t value = 0;
    std::optional<std::uint32_t> grundy;  // if all its games share one
  };
  std::vector<Class> classes;
  std::vector<std::vector<std::optional<std::size_t>>> table;  // empty where a sum is in no class
  bool is_xor = false;
};

Monoid bouton_monoid(const std::vector<Form>& members, const MonoidQuestion& question,
                     Folds& folds);

}  // namespace bouton
