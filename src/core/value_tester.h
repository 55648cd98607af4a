// A ruleset's own tuned version of the test that search makes most: whether a part has one given
// value in normal play. A ruleset opts in by deriving from HasValueTester as well.
#pragma once

#include <cstdint>
#include <memory>

#include "bouton/ruleset.h"

namespace bouton {

class ValueTester {
 public:
  virtual ~ValueTester() = default;
  // `part` is in canonical form. What is learnt is kept for later calls, even after a limit.
  virtual bool has_value(View part, std::uint32_t value) = 0;
};

class HasValueTester {
 public:
  virtual ~HasValueTester() = default;
  virtual std::unique_ptr<ValueTester> value_tester(Budget& budget) const = 0;
};

}  // namespace bouton
