// Which formulas for the Grundy value a hypergraph obeys: by theorem, or within a cube.
#pragma once

#include "maths/set_family.h"
#include "tools/cube.h"

namespace bouton {

// Every function here takes edges that between them hold the heaps from 0 up.

// Two games on separate heaps, of which a move is made in both, or in either or both.
enum class Compound : std::uint8_t { conjunctive, selective };
SetFamily compound_of(Compound kind, const SetFamily& first, const SetFamily& second);

struct FormulaCheck {
  enum class Status : std::uint8_t { proved, observed, refuted };
  struct Failure {
    State position;
    std::int64_t grundy = 0;
    std::int64_t formula = 0;
  };
  Status status = Status::observed;
  std::string reason;              // the theorem that proves or rules it out, if any does
  std::optional<Failure> failure;  // the smallest in the cube: by tokens, then heap by heap
};

struct HypergraphReport {
  bool connected = false;
  std::optional<HeapSet> transversal;  // an edge that meets every edge
  // A smallest set of heaps whose edges have no transversal among them.
  std::optional<HeapSet> transversal_free;
  bool minimal_transversal_free = false;
  FormulaCheck tetris;  // G = T
  FormulaCheck jm;
  std::optional<FormulaCheck> summed_jm;  // JM with m, y and T summed over two parts
};

// `split` is the number of heaps in the first part of a selective compound.
HypergraphReport classify(const SetFamily& edges, const Cube& cube,
                          std::optional<std::size_t> split, Planner& planner);

}  // namespace bouton
