// Three-pile Sharing Nim: move tokens from a heap to a smaller one without overtaking.
// Only differences matter, so a position is read as (0, b, c) with b <= c.
#include <algorithm>
#include <array>
#include <bit>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {
namespace {

constexpr std::int64_t max_spread = 30'000;  // keeps every value below 2^16
constexpr const char* source_paper = "Ho (2015)";

struct Shape {
  BigInt b;
  BigInt c;
};

Shape shape_of(const Heaps& heaps) {
  const Heaps sorted = ascending(heaps);
  return {sorted[1] - sorted[0], sorted[2] - sorted[0]};
}

// The value, if it is 0 or 1.
std::optional<int> small_value(const Heaps& heaps) {
  const Shape shape = shape_of(heaps);
  const BigInt& c = shape.c;
  const BigInt b = std::min(shape.b, c - shape.b);
  if (c == 0 || (b == 0 && c.trailing_zeros() % 2 == 0)) return 0;
  if (c == 2 || (b == 0 && c % 4 == 2) || (b == 2 && c % 4 == 1)) return 1;
  return std::nullopt;
}

// Values by spread c, which every move lowers. A move between two heaps keeps their sum less twice
// the third heap, and reaches every earlier position on that line, so each line keeps a set of
// values. Negating the heaps is a symmetry: it halves both the lines and the columns.
class SharingTable {
 public:
  SharingTable(std::int64_t capacity, bool misere, Budget& budget)
      : capacity_(capacity),
        misere_(misere),
        budget_(budget),
        words_(static_cast<std::size_t>(capacity / 64 + 2)),
        lines_(static_cast<std::size_t>(2 * capacity + 1) * words_, 0, budget),
        values_(index(0, capacity + 1), 0, budget) {}

  std::int64_t capacity() const { return capacity_; }

  int value(std::int64_t b, std::int64_t c) {
    while (columns_ <= c) add_column();
    return values_[index(std::min(b, c - b), c)];
  }

  static std::uint64_t steps_to(std::int64_t c) {
    return static_cast<std::uint64_t>(c * c / 4 * (1 + c / 2048));
  }

 private:
  static std::size_t index(std::int64_t b, std::int64_t c) {
    return static_cast<std::size_t>((c + 1) * (c + 1) / 4 + b);
  }

  std::uint64_t* line(std::int64_t number) {
    return &lines_[static_cast<std::size_t>(number) * words_];
  }

  void add_column() {
    const std::int64_t c = columns_;
    budget_.step(steps_to(c + 1) - steps_to(c));
    for (std::int64_t b = 0; 2 * b <= c; ++b) {
      const std::array<std::uint64_t*, 3> sets{line(b + c), line(c - 2 * b), line(2 * c - b)};
      std::size_t word = 0;
      const auto taken = [&] { return sets[0][word] | sets[1][word] | sets[2][word]; };
      while (~taken() == 0) ++word;
      const int bit = misere_ && c <= 1 ? 1 : std::countr_one(taken());
      for (std::uint64_t* set : sets) set[word] |= std::uint64_t{1} << bit;
      values_[index(b, c)] = static_cast<std::uint16_t>(64 * word + static_cast<std::size_t>(bit));
    }
    ++columns_;
  }

  std::int64_t capacity_;
  bool misere_;
  Budget& budget_;
  std::size_t words_;
  Buffer<std::uint64_t> lines_;
  Buffer<std::uint16_t> values_;
  std::int64_t columns_ = 0;
};

// The Grundy value, or the misère one.
std::optional<int> tabled_value(const Heaps& heaps, bool misere, Context& context) {
  const Shape shape = shape_of(heaps);
  if (shape.c > max_spread) return std::nullopt;
  const std::int64_t c = shape.c.small();
  auto& table = context.cache<std::optional<SharingTable>>(misere ? "sharing misere" : "sharing");
  if (!table || table->capacity() < c) {
    context.budget().expect_steps(SharingTable::steps_to(c));
    const std::int64_t capacity = std::clamp(table ? 2 * table->capacity() : 0, c, max_spread);
    table.emplace(capacity, misere, context.budget());
  }
  return table->value(shape.b.small(), c);
}

Method by_table() { return {"a table of values by the heaps' differences", MethodKind::table}; }

struct Transfer {
  std::size_t giver;
  std::size_t receiver;
  std::size_t third() const { return 3 - giver - receiver; }
  BigInt most(const Heaps& heaps) const { return (heaps[giver] - heaps[receiver]) / 2; }
  Heaps apply(Heaps heaps, const BigInt& amount) const {
    heaps[giver] -= amount;
    heaps[receiver] += amount;
    return heaps;
  }
};
constexpr std::array<Transfer, 6> all_transfers{{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}};

class Sharing final : public Ruleset {
 public:
  Sharing() : Ruleset("sharing", {.interchangeable = true}) {}

  void moves(View state, Sink& sink) const override {
    for (const Transfer& transfer : all_transfers) {
      State left(state.begin(), state.end());
      while (--left[transfer.giver] >= ++left[transfer.receiver]) {
        if (!sink.leave(left)) return;
      }
    }
  }

  bool finished(const Heaps& heaps) const override {
    const auto [least, most] = std::minmax_element(heaps.begin(), heaps.end());
    return *most - *least < 2;
  }

  std::string objection(const Heaps& heaps) const override { return unless_heaps(heaps, 3); }

  void canonicalize(State& state) const override {
    std::sort(state.begin(), state.end());
    state = {0, state[1] - state[0], state[2] - state[0]};
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& to = option.leaves[0].heaps;
    Transfer transfer{};
    for (std::size_t heap = 0; heap < 3; ++heap) {
      if (to[heap] < from[heap]) transfer.giver = heap;
      if (to[heap] > from[heap]) transfer.receiver = heap;
    }
    return fmt::format("move {} from heap {} to heap {}",
                       brief(from[transfer.giver] - to[transfer.giver]), transfer.giver + 1,
                       transfer.receiver + 1);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    if (const auto known = small_value(heaps)) return Proved<BigInt>{*known, {source_paper}};
    const auto tabled = tabled_value(heaps, false, context);
    if (!tabled) return std::nullopt;
    return Proved<BigInt>{*tabled, by_table()};
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.pass) return std::nullopt;
    if (!play.misere) return Proved<Outcome>{lost_if(small_value(heaps) == 0), {source_paper}};
    const auto tabled = tabled_value(heaps, true, context);
    if (!tabled) return std::nullopt;
    return Proved<Outcome>{lost_if(*tabled == 0), by_table()};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (target > 1) return tabled_moves(heaps, false, target, moves, context);
    // Values 0 and 1 need two heaps within 2 of each other, which leaves few amounts to try.
    DistinctMoves distinct(*this, moves);
    for (const Transfer& transfer : all_transfers) {
      const BigInt& third = heaps[transfer.third()];
      for (const BigInt& levelling : {heaps[transfer.giver] - third,
                                      third - heaps[transfer.receiver], transfer.most(heaps)}) {
        for (BigInt amount = levelling - 2; amount <= levelling + 2; ++amount) {
          if (amount < 1 || amount > transfer.most(heaps)) continue;
          const Heaps left = transfer.apply(heaps, amount);
          if (small_value(left) == target.small()) distinct.add(left);
        }
      }
    }
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (!play.misere || play.pass) return moves_to_value(heaps, play.pass, 0, moves, context);
    return tabled_moves(heaps, true, 0, moves, context);
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    const Shape shape = shape_of(heaps);
    auto& say = working.sentences;
    say.push_back(fmt::format("Only differences matter, so this plays like heaps of 0, {} and {}.",
                              brief(shape.b), brief(shape.c)));
    if (!play.plain()) return;
    say.emplace_back(
        "A position is lost exactly when all heaps are equal, or two are equal and their distance "
        "from the third ends in an even number of binary zeros.");
    if (shape.c == 0) return;
    if (shape.b != 0 && shape.b != shape.c) {
      say.emplace_back("No two heaps are equal here, so the player to move wins.");
      return;
    }
    say.push_back(fmt::format("The distance {} ends in {}, so the position is {}.", brief(shape.c),
                              counted(shape.c.trailing_zeros(), "binary zero"),
                              verdict(small_value(heaps) == 0)));
  }

 private:
  Coverage tabled_moves(const Heaps& heaps, bool misere, const BigInt& target, MoveList& moves,
                        Context& context) const {
    if (!tabled_value(heaps, misere, context)) return Coverage::none;
    for (const Transfer& transfer : all_transfers) {
      for (BigInt amount = 1; amount <= transfer.most(heaps); ++amount) {
        context.budget().step(16);
        const Heaps left = transfer.apply(heaps, amount);
        if (*tabled_value(left, misere, context) == target) moves.add(*this, left);
      }
    }
    return Coverage::all;
  }
};

}  // namespace

Description describe_sharing() {
  return {
      .name = "sharing",
      .title = "Three-pile Sharing Nim",
      .family = "few heaps",
      .usage = "sharing A B C",
      .rules =
          "Move one or more tokens from one heap to another, which must not end larger than the "
          "first. Play ends when the heaps are within 1 of each other.",
      .source =
          "Ho, Three-pile Sharing Nim and the quadratic time winning strategy, arXiv:1506.06961.",
      .solved = {"A position is lost exactly when all heaps are equal, or two are equal and their "
                 "distance from the third ends in an even number of binary zeros.",
                 "The positions of value 1 have a similar form.",
                 "Other values and misère outcomes depend only on the heaps' differences, and come "
                 "from a table of those."},
      .open = {"Whether the values of `sharing 0 0 n` are bounded. For n up to 1000 the largest is "
               "12, at n = 24."},
      .notes =
          {"The paper's theorems are restated from its abstract and checked by exhaustive search."},
      .examples = {"sharing 0 0 24", "sharing 3 8 13", "sharing 10^6 10^12 10^18"},
      .samples = {"sharing {0..20} {0..20} {0..20}", "sharing 0 {0..2} {0..30}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "sharing A B C");
        return std::make_shared<Sharing>();
      },
  };
}

}  // namespace bouton
