// Games given by a code: take some objects from a heap and leave the rest in up to three heaps.
#pragma once

#include <string>
#include <string_view>

#include "bouton/ruleset.h"

namespace bouton {

class TakeAndBreakGame : public Ruleset {
 public:
  TakeAndBreakGame(std::string spelling, TakeAndBreak code);

  void moves(View state, Sink& sink) const override;
  bool finished(const Heaps& heaps) const override;
  std::optional<bool> fickle(const Heaps& heaps, Context& context) const override;
  std::optional<HeapRule> heap_rule() const override { return code_; }

 private:
  TakeAndBreak code_;
  bool is_subtraction_;
};

// Reads `0.77`, `.137`, `4.[3]`. Throws InputError.
TakeAndBreak read_code(Text text);

// For Description::make, when the ruleset has no parameters.
decltype(Description::make) named_code(std::string name, TakeAndBreak code);

}  // namespace bouton
