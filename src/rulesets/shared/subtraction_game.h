// Games in which a move takes an allowed amount from one heap.
#pragma once

#include <string>

#include "bouton/ruleset.h"
#include "core/reader.h"

namespace bouton {

class SubtractionGame : public Ruleset {
 public:
  SubtractionGame(std::string spelling, SubtractionSet set);

  void moves(View state, Sink& sink) const override;
  bool finished(const Heaps& heaps) const override;
  std::optional<bool> fickle(const Heaps& heaps, Context& context) const override;
  std::optional<HeapRule> heap_rule() const override { return set_; }

 private:
  SubtractionSet set_;
  RangeSet amounts_;  // unless the set has to be listed
};

// Ferguson (1974): every subtraction game is tame, and a heap is fickle if it is worth 0 or 1.
std::optional<bool> fickle_by_ferguson(const Term& heap, Context& context);

// A set of amounts, which cannot hold 0.
RangeSet read_amounts(Text text);

}  // namespace bouton
