// Circular Nim: take from K neighbouring heaps of a circle.
#include "rulesets/shared/circle_game.h"

namespace bouton {
namespace {

class Circular final : public CircleGame {
 public:
  explicit Circular(std::size_t k) : CircleGame("circular:" + std::to_string(k), {1}, k) {}
};

}  // namespace

Description describe_circular() {
  const std::string usage = "circular:K HEAP...";
  return {
      .name = "circular",
      .title = "Circular Nim",
      .family = "many heaps",
      .usage = usage,
      .rules =
          "The n heaps stand in a circle. Choose K neighbours and take any number from each, "
          "at least one token in all. An empty heap keeps its place. The game is written "
          "CN(n,K).",
      .source =
          "M. Dufour and S. Heubach, Circular Nim Games, arXiv:1211.0091; with A. Vo, "
          "Circular Nim CN(7,4), arXiv:2103.09920; with B. Kadam, The Invariance Reduction "
          "Process, arXiv:2604.02587.",
      .solved = {"K = 1 is Nim, K = n - 1 is Moore's Nim, and from K = n on the Grundy value is "
                 "the number of tokens.",
                 "The P-positions of CN(4,2), CN(5,2), CN(5,3), CN(6,3), CN(6,4), CN(7,3), "
                 "CN(7,4), CN(8,3) and CN(8,6).",
                 "In misère play CN(4,2), CN(5,2), CN(5,3), CN(6,3) and CN(7,4) keep their normal "
                 "outcome as long as some heap exceeds 1.",
                 "Any position whose empty heaps reduce it to a solved game, as under setnim."},
      .open = {"CN(6,2), CN(7,2), CN(7,5), CN(8,2), CN(8,4), CN(8,5), and 1 < K < n - 1 on nine or "
               "more heaps.",
               "The Grundy values of N-positions when 1 < K < n - 1.",
               "The misère rule has only been observed for CN(6,4). It is false for CN(7,3), "
               "CN(8,3) and CN(8,6)."},
      .notes =
          {"The conditions are reconstructed and checked against search, not copied from the "
           "papers; those for CN(7,3) and CN(8,3) may be worded differently there.",
           "This is not Shrinking Circular Nim, in which the circle closes over an empty heap."},
      .examples = {"circular:4 1 0 2 5 3 3 1", "circular:3 5 9 7 7 8 8 6 10",
                   "circular:2 10^18 5 10^17 7 11"},
      .samples = {"circular:{1..3} {0..5} {0..5}", "circular:{1..5} {0..4} {0..4} {0..4} {0..4}",
                  "circular:{2..4} {0..3} {0..3} {0..3} {0..3} {0..3}",
                  "circular:{2..4} {0..2} {0..2} {0..2} {0..3} {0..2} {0..2}",
                  "circular:{2..5} {0..2} {0..2} {0..2} {0..1} {0..2} {0..1} {0..2}",
                  "circular:{2..6} {0..2} {0..1} {0..2} {0..1} {0..1} {0..2} {0..1} {0..1}"},
      .make = make_with_width<Circular>(usage),
  };
}

}  // namespace bouton
