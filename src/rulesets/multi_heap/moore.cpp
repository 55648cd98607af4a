// Moore's Nim: take from up to K heaps. Count the ones in each binary column modulo K + 1: these
// are the digits of Moore's number M, which is 0 or 1 exactly when the Grundy value is.
#include <algorithm>

#include "core/text.h"
#include "maths/nimbers.h"
#include "maths/packing.h"
#include "rulesets/shared/height_game.h"
#include "rulesets/shared/multi_heap_game.h"

namespace bouton {
namespace {

std::uint64_t count_columns(const Heaps& heaps) {
  return std::max_element(heaps.begin(), heaps.end())->bit_length();
}

// M, if it is 0 or 1.
std::optional<std::size_t> small_moore_number(const Heaps& heaps, std::size_t k, Budget& budget) {
  std::size_t digit = 0;
  for (std::uint64_t column = count_columns(heaps); column-- > 0;) {
    if (digit != 0) return std::nullopt;
    budget.step(heaps.size());
    for (const BigInt& heap : heaps) digit += heap.bit(column) ? 1 : 0;
    digit %= k + 1;
  }
  return digit <= 1 ? std::optional(digit) : std::nullopt;
}

// Lists the moves to M = 0 or M = 1, from the top column down. A heap is lowered by clearing one of
// its ones, after which its lower digits are free. Moore's proof shows that however the upper
// columns were put right the next one can be too, so the listing never has to give up a branch.
class ColumnMoves {
 public:
  ColumnMoves(const Heaps& heaps, std::size_t k, std::size_t target, Budget& budget)
      : heaps_(heaps), k_(k), target_(target), budget_(budget), count_(count_columns(heaps)) {}

  Coverage list(DistinctMoves& moves) {
    budget_.expect_bytes(count_ * (2 * sizeof(Column) + heaps_.size() * sizeof(std::size_t)),
                         "listing the moves");
    do {
      while (columns_.size() < count_ && open_column()) {
      }
      if (columns_.size() == count_ && !moves.add(option())) return Coverage::some;
      while (!columns_.empty() && !advance(columns_.back())) columns_.pop_back();
    } while (!columns_.empty());
    return Coverage::all;
  }

 private:
  struct Column {
    std::size_t digit = 0;  // what the count of ones must come to
    HeapSet free;           // the heaps lowered in a column above
    HeapSet holders;        // the others that have a one here
    HeapSet cleared;        // which of `holders` are lowered now
    HeapSet filled;         // which of `free` get a one
  };

  static HeapSet lowered_after(const Column& column) {
    HeapSet lowered = column.free;
    for (const std::size_t i : column.cleared) lowered.push_back(column.holders[i]);
    std::sort(lowered.begin(), lowered.end());
    return lowered;
  }

  bool open_column() {
    budget_.step(2 * heaps_.size());
    const std::uint64_t bit = count_ - 1 - columns_.size();
    Column column{bit == 0 ? target_ : 0};
    if (!columns_.empty()) column.free = lowered_after(columns_.back());
    for (std::size_t place = 0; place < heaps_.size(); ++place) {
      const bool free = std::binary_search(column.free.begin(), column.free.end(), place);
      if (!free && heaps_[place].bit(bit)) column.holders.push_back(place);
    }
    if (!clear_at_least(0, column)) return false;
    columns_.push_back(std::move(column));
    return true;
  }

  // Each number of ones cleared calls for one number of ones filled in.
  bool clear_at_least(std::size_t count, Column& column) const {
    for (; count <= std::min(column.holders.size(), k_ - column.free.size()); ++count) {
      const std::size_t kept = (column.holders.size() - count) % (k_ + 1);
      const std::size_t needed = (column.digit + k_ + 1 - kept) % (k_ + 1);
      if (needed > column.free.size()) continue;
      column.cleared = first_places(count);
      column.filled = first_places(needed);
      return true;
    }
    return false;
  }

  bool advance(Column& column) const {
    if (next_subset(column.filled, column.free.size())) return true;
    column.filled = first_places(column.filled.size());
    return next_subset(column.cleared, column.holders.size()) ||
           clear_at_least(column.cleared.size() + 1, column);
  }

  Heaps option() const {
    budget_.step(heaps_.size() + k_ * count_);
    std::vector<std::string> low_digits(heaps_.size());  // from the cleared one down
    for (const Column& column : columns_) {
      for (const std::size_t place : column.free) low_digits[place] += '0';
      for (const std::size_t i : column.filled) low_digits[column.free[i]].back() = '1';
      for (const std::size_t i : column.cleared) low_digits[column.holders[i]] += '0';
    }
    Heaps to = heaps_;
    for (std::size_t place = 0; place < to.size(); ++place) {
      const std::string& digits = low_digits[place];
      if (digits.empty()) continue;
      to[place] = (to[place] >> digits.size() << digits.size()) + BigInt::parse(digits, 2);
    }
    return to;
  }

  const Heaps& heaps_;
  std::size_t k_;
  std::size_t target_;
  Budget& budget_;
  std::uint64_t count_;
  std::vector<Column> columns_;
};

// After the reductions K is at least 2, and there are more than K heaps, none of them empty.
class Moore final : public ChoiceGame {
 public:
  explicit Moore(std::size_t k) : ChoiceGame("moore", 1, k, Take::some_from_each) {}

 private:
  bool follows_jm(const Heaps& heaps) const { return heaps.size() == k() + 1; }

  HeightGame jm_game(const Heaps& heaps, Context& context) const {
    return {true, uniform_height(1, context.budget()), any_k_heaps(heaps, k()), Take::any_in_all};
  }

  std::optional<Proved<BigInt>> own_value(const Heaps& heaps, Context& context) const override {
    const std::optional<std::size_t> number = small_moore_number(heaps, k(), context.budget());
    if (number == 0U) return Proved<BigInt>{0, {"Moore (1910)"}};
    if (!number && !follows_jm(heaps)) return std::nullopt;
    return Proved<BigInt>{number ? BigInt(1) : jm_game(heaps, context).value(heaps),
                          {"Jenkyns and Mayberry (1980)"}};
  }

  std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                             Context& context) const override {
    const std::size_t lost = misere && count_above_one(heaps) == 0 ? 1 : 0;
    return verdict(small_moore_number(heaps, k(), context.budget()) == lost, "Moore (1910)");
  }

  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const override {
    if (target <= 1)
      return ColumnMoves(heaps, k(), target.odd() ? 1 : 0, context.budget()).list(moves);
    if (follows_jm(heaps)) return jm_game(heaps, context).moves_to_value(heaps, target, moves);
    return target >= total_of(heaps) ? Coverage::all : Coverage::none;
  }

  // With at most K heaps above 1, the upper columns can only be put right by emptying them.
  Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                            Context& context) const override {
    return own_moves(heaps, count_above_one(heaps) <= k() ? 1 : 0, moves, context);
  }

  // A position that can move to one kind of fickle position can move to the other, so all are tame.
  std::optional<bool> own_fickle(const Heaps& heaps, Context& /*context*/) const override {
    return count_above_one(heaps) == 0 && heaps.size() % (k() + 1) <= 1;
  }

  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& context) const override {
    if (misere && count_above_one(heaps) == 0) {
      working.sentences.push_back(fmt::format(
          "Every heap is a single token. In misère play such a position is lost exactly when their "
          "number is 1 modulo {}; here it is {}, which leaves {}.",
          k() + 1, heaps.size(), heaps.size() % (k() + 1)));
      return;
    }
    if (misere) {
      working.sentences.push_back(fmt::format(
          "Some heap exceeds 1, so misère play has the normal outcome. Play changes only when a "
          "move would leave nothing but single tokens: their number must then be 1 modulo {}.",
          k() + 1));
    }
    const bool lost = small_moore_number(heaps, k(), context.budget()) == 0U;
    working.sentences.push_back(fmt::format(
        "Write the heaps in binary and count the ones in each column. A position is lost exactly "
        "when every count is a multiple of {}. {}",
        k() + 1,
        lost ? fmt::format("They all are, and a move on at most {} heaps must spoil one.", k())
             : "Some count is not, and a winning move puts every column right, from the left."));
    std::vector<std::string> labels;
    for (std::size_t place = 0; place < heaps.size(); ++place) {
      labels.push_back(heaps_in_words({place}));
    }
    working.grids.push_back(binary_table(labels, heaps, k() + 1));
    if (!misere && !lost && follows_jm(heaps))
      jm_game(heaps, context).explain(heaps, false, working);
  }
};

}  // namespace

Description describe_moore() {
  const std::string usage = "moore:K HEAP...";
  return {
      .name = "moore",
      .title = "Moore's Nim",
      .family = "many heaps",
      .usage = usage,
      .rules = "Take any positive numbers of tokens from at least one and at most K heaps.",
      .source =
          "E. H. Moore, A generalization of the game called Nim, Ann. of Math. 11 (1910); "
          "T. A. Jenkyns and J. P. Mayberry (1980); E. Boros, V. Gurvich, N. B. Ho, "
          "K. Makino and P. Mursic, arXiv:1508.04484.",
      .solved = {"A position is P exactly when every binary column holds a multiple of K + 1 ones. "
                 "Its value is 1 exactly when only the last column has one too many.",
                 "With at most K non-empty heaps the value is the number of tokens, and with K + 1 "
                 "it is given by the formula of Jenkyns and Mayberry.",
                 "Misère play has the normal outcome as long as some heap exceeds 1. After that, "
                 "a number of tokens that is 1 modulo K + 1 loses. The game is tame."},
      .open = {"Grundy values above 1 on K + 2 or more heaps. Moore's number is not the value: "
               "moore:2 2 3 3 has number 2 and value 8."},
      .examples = {"moore:2 2 3 3", "moore:3 3 5 6 7 9 12", "moore:2 10^18 10^17 12345 678"},
      .samples = {"moore:{1..3} {0..7} {0..7} {0..7}", "moore:{2..4} {0..4} {0..4} {0..4} {0..4}",
                  "moore:{2..4} {0..1} {0..1} {0..2} {0..3} {0..3} {0..1}"},
      .make = make_with_width<Moore>(usage),
  };
}

}  // namespace bouton
