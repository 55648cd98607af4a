// Cram on one connected region that fits a machine word: the form in which search plays Cram.
// A state is the word of a cram::Region.
#pragma once

#include <cstdint>
#include <memory>

#include "bouton/ruleset.h"
#include "core/search_hints.h"
#include "core/value_tester.h"

namespace bouton {

class CramRegion final : public Ruleset, public SearchHints, public HasValueTester {
 public:
  CramRegion() : Ruleset("cram-region", {.plain_heaps = false}) {}

  // Each option comes already parted into its regions.
  void moves(View state, Sink& sink) const override;
  void canonicalize(State& state) const override;
  std::uint64_t steps_per_option(View /*state*/) const override { return 12; }
  std::int64_t weight(View state) const override;
  bool small_values() const override { return true; }
  std::unique_ptr<ValueTester> value_tester(Budget& budget) const override;
};

}  // namespace bouton
