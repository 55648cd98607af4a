// The multi-heap games that the tests go through, and what their theorems claim.
#pragma once

#include "rulesets/shared/set_moves.h"

namespace bouton::multi_heap_cases {

// What theorems are expected to settle at every position.
enum Claims : unsigned { nothing = 0, outcomes = 1, misere = 2, values = 4, everything = 7 };

struct Case {
  std::string spelling;
  std::size_t heaps;
  std::int64_t bound;
  unsigned claims;
};

inline const std::vector<Case> circles = {
    {"circular:1", 3, 5, everything},
    {"circular:3", 4, 5, everything},
    {"circular:9", 3, 4, everything},
    {"circular:2", 4, 7, outcomes | misere},
    {"circular:2", 5, 5, outcomes | misere},
    {"circular:3", 5, 5, outcomes | misere},
    {"circular:3", 6, 3, outcomes | misere},
    {"circular:4", 6, 3, outcomes},
    {"circular:3", 7, 2, outcomes},
    {"circular:4", 7, 2, outcomes | misere},
    {"circular:3", 8, 2, outcomes},
    {"circular:6", 8, 2, outcomes},
    {"circular:2", 6, 2, nothing},
    {"circular:3", 10, 1, nothing},
    {"extended-circular:2:2", 5, 3, outcomes | misere},
    {"extended-circular:2:2", 6, 3, everything},
    {"extended-circular:1,2:2", 5, 3, outcomes | misere},
    {"extended-circular:1,2:2", 6, 3, outcomes},
    {"extended-circular:1,2:3", 6, 3, outcomes | misere},
    {"extended-circular:1,3:2", 6, 3, outcomes},
    {"extended-circular:1,3:4", 6, 3, outcomes},
    {"extended-circular:2,3:3", 6, 3, outcomes},
    {"extended-circular:2,3:5", 6, 2, outcomes},
    {"extended-circular:1,2:4", 7, 2, outcomes},
    {"extended-circular:2,3:4", 7, 2, outcomes},
    {"extended-circular:1,2:5", 7, 2, outcomes | misere},
    {"extended-circular:1,2,3:5", 7, 2, outcomes | misere},
    {"extended-circular:1,3:2", 8, 2, outcomes},
    {"extended-circular:1,3:4", 8, 2, outcomes | misere},
    {"extended-circular:1,3,4:6", 8, 2, outcomes | misere},
    {"extended-circular:3,4:6", 8, 1, outcomes},
    {"extended-circular:1,2,3:6", 8, 2, outcomes | misere},
};

inline const std::vector<Case> set_games = {
    {"path:2", 3, 9, outcomes | misere},
    {"path:2", 4, 6, outcomes},
    {"path:3", 5, 4, outcomes},
    {"path:3", 6, 3, outcomes},
    {"path:4", 8, 2, outcomes},
    {"path:2", 5, 3, nothing},
    {"setnim:1-2,3-4-5,6", 7, 2, everything},
    {"setnim:1-2,2-3,1-3,4-5", 5, 4, everything},
    {"setnim:1-4,1-5,2-4,2-5,3-4,3-5", 5, 3, outcomes},
    {"setnim:1-2-3,2-3-4,3-4-5,4-5-6,1-6", 6, 3, outcomes},
    {"setnim:2-4,1-4-5,1-3-5", 5, 3, outcomes},
    {"setnim:1-2,2-3,4-5,5-6", 6, 2, nothing},
    {"auxiliary", 1, 5, everything},
    {"auxiliary", 3, 17, outcomes | misere},
    {"auxiliary", 4, 7, outcomes | misere},
};

inline const std::vector<Case> choice_games = {
    {"moore:1", 3, 7, everything},        {"moore:2", 3, 15, everything},
    {"moore:3", 4, 6, everything},        {"moore:2", 4, 7, outcomes | misere},
    {"moore:3", 6, 3, outcomes | misere}, {"exact:2", 3, 12, everything},
    {"exact:2", 4, 9, everything},        {"exact:3", 5, 4, everything},
    {"exact:3", 6, 4, everything},        {"exact:2", 5, 3, nothing},
    {"slow-moore:1", 3, 5, everything},   {"slow-moore:2", 3, 15, everything},
    {"slow-moore:3", 4, 7, outcomes},     {"slow-moore:2", 5, 5, outcomes},
    {"slow-moore:3", 6, 4, outcomes},     {"slow-moore:5", 7, 3, outcomes},
    {"slow-moore:6", 7, 2, outcomes},     {"slow-moore:2", 7, 2, nothing},
    {"slow-exact:1", 2, 5, everything},   {"slow-exact:3", 3, 5, everything},
    {"slow-exact:2", 3, 20, everything},  {"slow-exact:2", 4, 10, everything},
    {"slow-exact:3", 4, 10, outcomes},    {"slow-exact:4", 5, 6, outcomes},
};

inline const std::vector<Case> hypergraphs = {
    {"hypergraph:1-2,2-3,3-4", 4, 5, everything},
    {"hypergraph:1-2,3-4", 5, 3, everything},
    {"hypergraph:1,2,3,1-2,1-3,2-3", 3, 6, everything},
    {"hypergraph:1,2,1-2-3,3-4", 4, 4, nothing},
    {"hypergraph:1-2-3,1-4-5,2-4-6,3-5-6", 6, 2, everything},
    {"hypergraph:1-2,2-3,3-4,1-4", 4, 7, outcomes | values},
    {"hypergraph:1-2,2-3,3-4,4-5,1-5", 5, 4, outcomes | values},
    {"hypergraph:1-2,1-3,2-3,2-4,3-4,1-5", 5, 4, outcomes | values},
    {"hypergraph:1-2,1-3,2-3,1-4,3-4,1-5,2-5", 5, 4, outcomes | values},
    {"hypergraph:1-2,1-3,2-3,1-4,2-5,3-6", 6, 3, outcomes | values},
    {hypergraph_spelling([] {
       SetFamily edges = subsets(6, 2, 2);
       for (const HeapSet& edge : subsets(6, 4, 4)) edges.push_back(edge);
       return edges;
     }()),
     6, 2, outcomes | values},
};

}  // namespace bouton::multi_heap_cases
