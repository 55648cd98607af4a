// Checks that a map f between two games is a morphism: f(options of x) = options of f(x), as sets.
// A morphism keeps every fold.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/notation.h"
#include "planner/planner.h"

namespace bouton {

struct MorphismCheck {
  struct Failure {
    std::string position;
    std::string image;
    std::vector<std::string> images_of_options;
    std::vector<std::string> options_of_image;
  };
  std::uint64_t checked = 0;
  std::optional<Failure> failure;  // the first
};

// `target` is a term whose arguments are formulas in the heaps a, b, c...: "nim a%3".
MorphismCheck check_morphism(const Family& family, std::string_view target, Planner& planner);

}  // namespace bouton
