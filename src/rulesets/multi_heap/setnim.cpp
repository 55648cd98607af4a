// Set Nim: take from the heaps of one of the listed sets.
#include "rulesets/shared/set_game.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "setnim:SETS HEAP...";

class SetNim final : public SetGame {
 public:
  explicit SetNim(const SetFamily& sets) : SetGame(setnim_spelling(sets)), sets_(maximal(sets)) {}

  SetFamily sets(std::size_t /*heaps*/) const override { return sets_; }

  std::string objection(const Heaps& heaps) const override {
    const std::string missing = missing_heap(sets_, heaps.size());
    return missing.empty() ? SetGame::objection(heaps) : missing;
  }

 private:
  SetFamily sets_;
};

}  // namespace

Description describe_setnim() {
  return {
      .name = "setnim",
      .title = "Set Nim",
      .family = "many heaps",
      .usage = std::string(usage),
      .rules =
          "Choose one of the sets and take any number from each of its heaps, at least one "
          "token in all. Heaps are numbered from 1: 1-2,2-3 stands for the sets {1,2} and "
          "{2,3}. A heap in no set is never touched.",
      .source =
          "R. Ehrenborg and E. Steingrímsson, Playing Nim on a simplicial complex, Electron. "
          "J. Combin. 3 (1996) R9; B. Kadam, M. Dufour and S. Heubach, The Invariance "
          "Reduction Process, arXiv:2604.02587.",
      .solved = {"Empty heaps can be left out, and heaps that lie in the same maximal sets act as "
                 "one heap holding their total. Both keep the value and the misère outcome.",
                 "Groups of sets with no heap in common are a sum.",
                 "If the maximal sets are all the unions of one set from each of several parts, "
                 "the position is P exactly when every part is.",
                 "What is left is recognised, however its heaps are numbered, if it is nim, moore, "
                 "auxiliary, path, or a solved circular game with or without empty heaps."},
      .open = {"Every other family of sets. The command reduce looks for invariant vectors, but a "
               "vector that has only been tested never answers a position."},
      .notes = {"The definitions of the reductions are reconstructed from the paper's abstract."},
      .examples = {"setnim:1-2,2-3 4 5 6", "setnim:1-2,3-4-5,6 10^18 2 3 4 5 6",
                   "setnim:1-4,1-5,2-4,2-5,3-4,3-5 3 5 7 10^18 9"},
      .samples =
          {"setnim:1-{2..4},2-{3..4},{1..4} {0..3} {0..3} {0..3} {0..3}",
           "setnim:1-{2..3}-{4..5},{1..2}-{3..5},{3..4}-5 {0..3} {0..2} {0..3} {0..2} {0..3}",
           "setnim:1-2,2-3,1-3,4-{5..6},{5..6} {0..2} {0..3} {0..2} {0..2} {0..2} {0..2}",
           "setnim:1-4,1-5,2-4,2-5,3-4,3-5 {0..3} {0..3} {0..3} {0..2} {0..2}",
           "setnim:1-2-3,2-3-4,3-4-5,4-5-6,1-6 {0..2} {0..2} {1..2} {0..2} {0..2} {1..2}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<SetNim>(read_sets(only_parameter(parameters, usage)));
      },
  };
}

}  // namespace bouton
