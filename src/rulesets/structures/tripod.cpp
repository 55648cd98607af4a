// Tripod Nim: Tree Nim on a centre with three leaves. Any two leaves have exactly one completion,
// the third leaf that makes a P-position, and the completions of a centre form a mex array.
#include <algorithm>

#include "core/reader.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "maths/periodic_rows.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/nim_like.h"
#include "rulesets/shared/tree_values.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "tripod CENTRE A B C";
const Method by_theorem{"Hennessey (2024)"};

// Row 0 and column 0 count upwards, but with 0 and the centre exchanged.
template <typename Int>
Int border(const Int& centre, const Int& leaf) {
  return leaf == 0 ? centre : leaf == centre ? 0 : leaf;
}

RowCache& array_of(std::int64_t centre, Context& context) {
  const auto rule = [centre](std::int64_t rows) {
    const auto given = [centre](std::int64_t row, std::int64_t column) {
      return row > 0 && column > 0 ? std::nullopt : std::optional(border(centre, row + column));
    };
    return RowRule{.reach = rows + centre + 1, .given = given, .regular_from = centre + 1};
  };
  return context.cache<RowCache>(fmt::format("tripod {}", centre), rule, context.budget());
}

// For low <= high. Before the centre's row and column, the array is the XOR table.
std::optional<BigInt> completion_by_formula(const BigInt& centre, const BigInt& low,
                                            const BigInt& high) {
  if (low == 0) return border(centre, high);
  if (high < centre) return low ^ high;
  if ((centre & (centre + 1)) != 0) return std::nullopt;
  return low == centre && high == centre ? centre : low ^ high;
}

// Rows below 2^k repeat the XOR table in blocks of 2^k columns until the centre's column disturbs
// them, so all but the first of those blocks can be cut out, and the centre may have any size.
struct Window {
  Window(const BigInt& centre, const BigInt& low, const BigInt& high, Context& context) {
    const BigInt block = BigInt(1) << low.bit_length();
    cut = std::max(BigInt(0), centre / block - 1) * block;
    if (centre - cut > PeriodicRows::max_reach) return;
    column = high - cut;
    rows = array_of((centre - cut).small(), context).covering(low, column);
  }
  BigInt entry(std::int64_t row) const { return rows->entry(row, column) + cut; }

  BigInt cut;
  BigInt column;
  const PeriodicRows* rows = nullptr;  // null if out of reach
};

std::optional<Proved<BigInt>> completion(const BigInt& centre, const BigInt& low,
                                         const BigInt& high, Context& context) {
  if (const auto known = completion_by_formula(centre, low, high)) {
    return Proved<BigInt>{*known, by_theorem};
  }
  const Window window(centre, low, high, context);
  if (window.rows == nullptr) return std::nullopt;
  return Proved<BigInt>{window.entry(low.small()), window.rows->method(window.column)};
}

// The size below `low` that completes the two larger leaves, or `low` if there is none.
std::optional<BigInt> smaller_completion(const BigInt& centre, const BigInt& low,
                                         const BigInt& middle, const BigInt& high,
                                         Context& context) {
  if (const auto known = completion_by_formula(centre, middle, high)) return *known;
  if (low == 0 || border(centre, middle) == high) return 0;
  if (middle < centre) return middle ^ high;  // the array is symmetric in all three leaves
  const Window window(centre, low, middle, context);
  if (window.rows == nullptr) return std::nullopt;
  context.budget().step(static_cast<std::uint64_t>(low.small()));
  std::int64_t row = 1;
  while (row < low && window.entry(row) != high) ++row;
  return row;
}

// A position with its leaves in ascending order. Misère play differs only in row 0 of the array,
// and there only by exchanging the centres 0 and 1.
struct Sorted {
  Sorted(const Heaps& heaps, Play play)
      : centre(play.misere && heaps[0] <= 1 ? 1 - heaps[0] : heaps[0]) {
    std::sort(place.begin(), place.end(),
              [&](std::size_t a, std::size_t b) { return heaps[a] < heaps[b]; });
    for (const std::size_t index : place) leaf.push_back(heaps[index]);
  }

  BigInt centre;
  std::array<std::size_t, 3> place{1, 2, 3};
  Heaps leaf;
};

bool is_nim(const Heaps& heaps) {
  return heaps[0] == 0 || std::count(heaps.begin() + 1, heaps.end(), 0) >= 2;
}

class Tripod final : public Ruleset, public SearchHints {
 public:
  Tripod() : Ruleset("tripod", {}) {}

  void moves(View state, Sink& sink) const override {
    State next(state.begin(), state.end());
    const bool centre_exposed = std::count(state.begin() + 1, state.end(), 0) >= 2;
    for (std::size_t vertex = centre_exposed ? 0 : 1; vertex < next.size(); ++vertex) {
      for (next[vertex] = 0; next[vertex] < state[vertex]; ++next[vertex]) {
        if (!sink.leave(next)) return;
      }
    }
  }
  std::string objection(const Heaps& heaps) const override {
    return heaps.size() == 4 ? "" : "it takes a centre and three leaves";
  }
  void canonicalize(State& state) const override { std::sort(state.begin() + 1, state.end()); }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    if (is_nim(heaps)) return Proved<BigInt>{nim_sum(heaps), {"Bouton (1901)"}};
    const auto known = outcome(heaps, {}, context);
    if (known && known->value == Outcome::P) return Proved<BigInt>{0, known->method};
    return tabulated_tree_value(*this, {{1, 2, 3}, {0}, {0}, {0}}, heaps, false, context);
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass || !is_nim(heaps)) return Coverage::none;
    for_each_nim_move(heaps, target, [&](std::size_t vertex, const BigInt& size) {
      return moves.add(*this, with_heap(heaps, vertex, size));
    });
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return is_nim(heaps) ? std::optional(nim_is_fickle(heaps)) : std::nullopt;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.pass || is_nim(heaps)) return std::nullopt;
    const Sorted at(heaps, play);
    // A completion lies within the smallest leaf and the centre of the middle leaf.
    if (at.leaf[2] > at.leaf[1] + at.leaf[0] + at.centre)
      return Proved<Outcome>{Outcome::N, by_theorem};
    const auto third = completion(at.centre, at.leaf[0], at.leaf[1], context);
    if (!third) return std::nullopt;
    return Proved<Outcome>{third->value == at.leaf[2] ? Outcome::P : Outcome::N, third->method};
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (play.pass || is_nim(heaps)) return Coverage::none;
    const Sorted at(heaps, play);
    const auto lower = [&](std::size_t leaf, const BigInt& size) {
      if (size < at.leaf[leaf]) moves.add(*this, with_heap(heaps, at.place[leaf], size));
    };
    const auto high = completion(at.centre, at.leaf[0], at.leaf[1], context);
    if (!high) return Coverage::none;
    lower(2, high->value);
    if (at.leaf[2] > at.leaf[1] + at.leaf[0] + at.centre) return Coverage::all;
    const auto middle = completion(at.centre, at.leaf[0], at.leaf[2], context);
    if (middle) lower(1, middle->value);
    const auto low = smaller_completion(at.centre, at.leaf[0], at.leaf[1], at.leaf[2], context);
    if (low) lower(0, *low);
    return middle && low ? Coverage::all : Coverage::some;
  }

  // `period tripod CENTRE A` is row A of the array.
  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                    Context& context) const override {
    if (fixed.size() != 2 || !play.plain() || fixed[0] > PeriodicRows::max_reach) return {};
    Periodicity row = array_of(fixed[0].small(), context).periodicity(fixed[1], limit);
    row.test += "; the values are completions: the third leaves that make P-positions";
    return row;
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    if (is_nim(heaps)) {
      working.sentences.emplace_back("Every stack that is left can be played, so this is Nim.");
      return;
    }
    const Sorted at(heaps, play);
    working.sentences.emplace_back(
        "Any two leaves have exactly one completion, the third leaf that makes a lost position. "
        "It is the least size that completes no smaller pair, and at most the other stacks' "
        "total.");
    if (const auto third = completion(at.centre, at.leaf[0], at.leaf[1], context)) {
      working.sentences.push_back(fmt::format(
          "Around a centre of {}, the leaves {} and {} are completed by {}; the third leaf is {}.",
          brief(heaps[0]), brief(at.leaf[0]), brief(at.leaf[1]), brief(third->value),
          brief(at.leaf[2])));
    }
  }

  // A third of the smaller triples are in order, and each has an option for every token.
  std::uint64_t estimate(View state) const override {
    std::uint64_t steps = static_cast<std::uint64_t>(state[1]) + state[2] + state[3];
    for (const std::int64_t leaf : state.subspan(1)) steps = saturating_product(steps, leaf + 1);
    return std::max(steps / 2, saturating_product(state[0], state[0]));
  }
};

}  // namespace

Description describe_tripod() {
  return {
      .name = "tripod",
      .title = "Tripod Nim",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Take any number from one of the three leaves. The centre can be played once at "
          "most one leaf is left.",
      .source = "A. Hennessey, Tree and Tripod Nim, arXiv:2401.07943.",
      .solved = {"Any two leaves have exactly one completion to a P-position, and the completions "
                 "form an array in which each entry is the mex of its row and column.",
                 "If the centre is 2^k - 1, or exceeds two leaves, the array is the XOR table but "
                 "for the rows and columns 0 and CENTRE.",
                 "Each row of the array is additively periodic. A certified period decides any "
                 "tripod with one small leaf; `period tripod CENTRE A` shows it.",
                 "Misère play has the same P-positions, with the centres 0 and 1 exchanged."},
      .open = {"Centres 2 and 5 are observed to agree when all leaves are at least 8.",
               "Grundy values other than 0 need a table of all smaller leaves."},
      .notes = {"The rule is reconstructed from the paper's abstract.",
                "The paper's Conjecture 2, on the periods of its system D(3,n), is false as it is "
                "usually quoted: D(3,10) has an orbit of period 264."},
      .examples = {"tripod 2 2 5 5", "tripod 2 6 10^18+7 10^18+5"},
      .samples = {"tripod {0..9} {0..7} {0..9} {0..9}", "tripod {0..2} {0..2} {0..2} {0..2}",
                  "tripod {4..12} {1..3} {8..14} {8..14}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<Tripod>();
      },
  };
}

}  // namespace bouton
