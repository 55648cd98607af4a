// What `grow` was asked, and its answer as shapes or as a figure.
#pragma once

#include <string>

#include "bouton/json.h"
#include "formats/pictures/figure.h"
#include "tools/growth/patterns.h"

namespace bouton {

struct Growth {
  const growth::Pattern& pattern;
  Range stages;
  std::string method;
};

// Adds the fields from which the page draws a pattern: `shape`, `cumulative` and `stages`.
void add_shapes(const Growth& asked, Budget& budget, Json& answer);

// Throws LimitError, naming the last stage that can be drawn, if this one cannot.
void expect_drawable(const Growth& asked, const Budget& budget);
// The pattern at the last stage, coloured by stage.
picture::Figure pattern_figure(const Growth& asked, std::int64_t pixels, Budget& budget);
// The totals of the stages against n; or, as a `ratio`, divided by n^2 and against log2 n.
picture::Figure totals_figure(const Growth& asked, bool ratio, std::int64_t pixels, Budget& budget);

}  // namespace bouton
