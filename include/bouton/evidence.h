// Answers together with how they are known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bouton/position.h"

namespace bouton {

enum class MethodKind : std::uint8_t { theorem, period, table, search };

struct Method {
  std::string name;  // "Bouton (1901)", "period 12 from heap 71"
  MethodKind kind = MethodKind::theorem;
};

// A fact and its proof: return Proved<BigInt>{value, {"Lasker (1931)"}};
template <typename T>
struct Proved {
  T value;
  Method method;
};

// How much of a list of moves is known. `all` with an empty list says that there is no such move.
enum class Coverage : std::uint8_t { none, some, all };

// Collects moves. Add each move once, and stop as soon as add() returns false.
class MoveList {
 public:
  explicit MoveList(std::size_t limit) : limit_(limit) {}

  // False means that the list was already full; it then counts as cut short, whatever the Coverage.
  bool add(Option option);
  // The common case: one summand becomes `heaps`, under the same rules.
  bool add(const Ruleset& rules, Heaps heaps, std::size_t summand = 0);

  const std::vector<Option>& options() const { return options_; }
  bool cut_short() const { return cut_short_; }
  std::size_t room() const { return limit_ - options_.size(); }

 private:
  std::size_t limit_;
  bool cut_short_ = false;
  std::vector<Option> options_;
};

// A table for the front ends to draw. The first cell of each row is its label.
struct Grid {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::vector<std::string>> footer;
  std::vector<std::size_t> marked_columns;
  std::string mark;  // what a marked column means, such as "odd"
};

// Why an answer holds: whole sentences, and tables that show the arithmetic.
struct Working {
  std::vector<std::string> sentences;
  std::vector<Grid> grids;
};

// That g(n + period) = g(n) + saltus for every n >= preperiod, with the least such period.
struct Periodicity {
  enum class Status : std::uint8_t { none, observed, proved };
  Status status = Status::none;
  std::uint64_t period = 0;
  std::uint64_t preperiod = 0;
  std::int64_t saltus = 0;
  std::uint64_t computed = 0;  // how many values were computed, from heap `first`
  std::uint64_t first = 0;     // the smallest legal heap
  std::string test;            // what proves it
  // The values from heap `first` on, for display; may stop early. Misère outcomes are 0 = P, 1 = N.
  std::vector<std::int64_t> values;
};

// The answer for a scoring game.
struct Score {
  BigInt score;
  Outcome outcome = Outcome::P;
  std::vector<Option> best_moves;
  Method method;
  Working working;
};

}  // namespace bouton
