// Recognising a set game, given by its maximal sets on heaps 0 to n - 1, under another numbering.
#pragma once

#include <optional>

#include "bouton/context.h"
#include "maths/set_family.h"

namespace bouton {

struct KnownGame {
  std::string spelling;
  // For each heap of that game, the one of ours that it is; none where it has to be empty.
  SetFamily origins;
  // Its proved invariant vectors, each as the set of our heaps at which it is 1.
  SetFamily invariants;
};

// Nim, Moore's Nim, Auxiliary Nim or Path Nim.
std::optional<KnownGame> known_family(const SetFamily& sets, std::size_t n);
// The smallest solved circular game that becomes this one when some of its heaps, or none, are
// empty. With `misere`, only those solved in misère play count.
std::optional<KnownGame> known_circle(const SetFamily& sets, std::size_t n, bool misere,
                                      Context& context);

}  // namespace bouton
