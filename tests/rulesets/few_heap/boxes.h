// Boxes of small positions, for the tests of the games on a few heaps.
#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "support/support.h"

namespace bouton::test {

// Every legal position of `heaps` heaps up to `most`; ascending ones where order is immaterial.
struct Box {
  std::string rules;
  std::size_t heaps;
  std::int64_t most;
  Play play;
};

inline void for_each_term(const Box& box, Planner& planner,
                          const std::function<void(const Term&)>& visit) {
  const RulesetPtr rules = planner.ruleset(box.rules);
  State heaps(box.heaps);
  while (!testing::Test::HasFailure()) {
    if (rules->objection(to_heaps(heaps)).empty()) visit(rules->term(to_heaps(heaps)));
    auto place =
        std::find_if(heaps.rbegin(), heaps.rend(), [&](auto heap) { return heap < box.most; });
    if (place == heaps.rend()) return;
    ++*place;
    std::fill(heaps.rbegin(), place, rules->traits().interchangeable ? *place : 0);
  }
}

}  // namespace bouton::test
