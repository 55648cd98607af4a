// What `grow` was asked, and its answer as shapes.
#pragma once

#include <string>

#include "api/command.h"
#include "tools/growth/patterns.h"

namespace bouton {

struct Growth {
  const growth::Pattern& pattern;
  Range stages;
  std::string method;
};

// Adds the fields from which the page draws a pattern: `shape`, `cumulative` and `stages`.
void add_shapes(const Growth& asked, Budget& budget, Json& answer);

}  // namespace bouton
