// The question and the answer of `solve`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bouton/evidence.h"
#include "bouton/json.h"

namespace bouton {

// How much optional work may complete what a theorem leaves open: about a twentieth of a second,
// about five seconds, or the whole budget.
enum class Effort : std::uint8_t { quick, standard, full };

struct SolveOptions {
  bool misere = false;
  bool search_only = false;  // ignore theorems and fast engines
  bool brief = false;        // no explanation, working or move texts
  Effort effort = Effort::standard;
  std::optional<std::size_t> max_moves;  // 100 unless told; 1,000 for Nim
};

struct Move {
  Position to;
  std::string text;
  Turn turn = Turn::ends;
};

struct Solution {
  Position position;
  bool misere = false;
  Outcome outcome = Outcome::P;
  bool over = false;             // no move is left
  std::optional<BigInt> grundy;  // empty if unknown, loony, or in misère play
  bool moon = false;
  std::vector<Move> winning_moves;
  bool moves_complete = true;
  Method method;
  Working working;
  std::optional<BigInt> score;  // scoring games only
  std::vector<Move> best_moves;
};

Json to_json(const Solution& solution, bool brief = false);
std::string to_text(const Solution& solution);

}  // namespace bouton
