// m-Modular Nim: make a Nim move, or take a multiple of M in all from any heaps.
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/reader.h"
#include "core/text.h"
#include "maths/nimbers.h"
#include "rulesets/shared/estimate.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/modular_positions.h"

namespace bouton {
namespace {

constexpr std::size_t max_generators = 64;
// The list of P-positions is sought only among this many ascending positions, with heaps this big.
constexpr std::int64_t max_listed_positions = 100'000'000'000;
constexpr std::int64_t max_listed_heap = std::int64_t{1} << 24;
constexpr std::size_t max_listed_heaps = 256;

constexpr const char* source_paper = "Khovanova and Sarkar (2015)";

// Visits each way to spread `total` over heaps of these sizes, until `visit` returns false.
// Returns whether there were some and it saw them all.
template <typename Visit>
bool for_each_spread(View sizes, std::int64_t total, Visit visit) {
  State take(sizes.size());
  for (std::int64_t loose = total;; --loose) {
    for (std::size_t heap = 0; heap < take.size() && loose > 0; ++heap) {
      take[heap] = std::min(sizes[heap], loose);
      loose -= take[heap];
    }
    if (loose > 0 || !visit(take)) return false;
    // Like an odometer: carry one token to the first heap with room, and repack the heaps before.
    std::size_t heap = 0;
    for (; heap < take.size() && (loose == 0 || take[heap] == sizes[heap]); ++heap) {
      loose += std::exchange(take[heap], 0);
    }
    if (heap == take.size()) return true;
    ++take[heap];
  }
}

// Adds each way to lay the ascending `sizes` under the heaps, which `order` lists ascending.
// A size that fits one heap fits every later one, so no choice is a dead end.
bool add_layouts(const Heaps& heaps, std::span<const std::size_t> order, const State& sizes,
                 Heaps& layout, DistinctMoves& moves) {
  if (order.empty()) return moves.add(layout);
  for (std::size_t pick = 0; pick < sizes.size() && sizes[pick] <= heaps[order[0]]; ++pick) {
    if (pick > 0 && sizes[pick] == sizes[pick - 1]) continue;
    layout[order[0]] = sizes[pick];
    State rest = sizes;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(pick));
    if (!add_layouts(heaps, order.subspan(1), rest, layout, moves)) return false;
  }
  return true;
}

// The places of the non-empty heaps, smallest heap first.
std::vector<std::size_t> occupied_places(const Heaps& heaps) {
  std::vector<std::size_t> order(heaps.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t place) { return heaps[place] == 0; });
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return heaps[a] < heaps[b]; });
  return order;
}

class Modular final : public Ruleset {
 public:
  Modular(const BigInt& modulus, RulesetPtr nim)
      : Ruleset("modular:" + modulus.str(), {.interchangeable = true}),
        modulus_(modulus),
        nim_(std::move(nim)) {}

  void moves(View state, Sink& sink) const override {
    State left(state.begin(), state.end());
    for (std::size_t heap = 0; heap < left.size(); ++heap) {
      for (left[heap] = 0; left[heap] < state[heap]; ++left[heap]) {
        if (!sink.leave(left)) return;
      }
    }
    const auto leave = [&](const State& take) {
      std::transform(state.begin(), state.end(), take.begin(), left.begin(), std::minus<>());
      return sink.leave(left);
    };
    BigInt total = modulus_;
    while (total.fits() && for_each_spread(state, total.small(), leave)) total += modulus_;
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& to = option.leaves[0].heaps;
    const auto changed = std::inner_product(from.begin(), from.end(), to.begin(), 0, std::plus<>(),
                                            std::not_equal_to<>());
    if (changed == 1) return Ruleset::describe(from, option);
    return fmt::format("{} ({} in all)", Ruleset::describe(from, option),
                       brief(total_of(from) - total_of(to)));
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    if (!is_nim(heaps)) return std::nullopt;
    return Proved<BigInt>{nim_sum(heaps), {"Bouton (1901)"}};
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    if (!is_nim(heaps)) return std::nullopt;
    return *std::max_element(heaps.begin(), heaps.end()) <= 1;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.pass || is_nim(heaps)) return std::nullopt;
    const Heaps sorted = occupied(heaps);
    if (!play.misere && modulus_.odd()) {
      return Proved<Outcome>{lost_if(nim_sum(sorted) == 0 && total_of(sorted) < 2 * modulus_),
                             {source_paper}};
    }
    if (!play.misere && sorted.size() == 2) {
      return Proved<Outcome>{lost_if(modular_partner(modulus_, sorted[0]) == sorted[1]),
                             {source_paper}};
    }
    const ModularList* list = list_for(sorted, play.misere, context);
    if (list == nullptr) return std::nullopt;
    const auto state = to_state(sorted);
    return Proved<Outcome>{lost_if(state && list->positions().contains(*state)),
                           {"the finite list of P-positions", MethodKind::table}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (!is_nim(heaps)) {
      return target == 0 ? winning_moves(heaps, {}, moves, context) : Coverage::none;
    }
    for (Heaps& left : nim_moves_to(heaps, target, wanted(moves)))
      moves.add(*this, std::move(left));
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (play.pass || is_nim(heaps)) return Coverage::none;
    DistinctMoves distinct(*this, moves);
    const std::vector<std::size_t> order = occupied_places(heaps);
    if (!play.misere && order.size() == 2) return two_heap_moves(heaps, order, distinct);
    if (!play.misere && modulus_.odd()) return odd_moves(heaps, distinct, context.budget());
    const ModularList* list = list_for(occupied(heaps), play.misere, context);
    return list == nullptr ? Coverage::none : listed_moves(heaps, order, *list, distinct);
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    if (play.pass) return;
    const Heaps sorted = occupied(heaps);
    auto& say = working.sentences;
    if (is_nim(heaps)) {
      say.push_back(fmt::format("No multiple of {} can be spread over two heaps, so this is Nim.",
                                brief(modulus_)));
      context.explain(nim_->term(heaps), play, working);
    } else if (!play.misere && modulus_.odd()) {
      say.push_back(fmt::format(
          "With an odd modulus M, a position is lost exactly when its Nim-sum is 0 and its total "
          "is below 2M = {}. Here the Nim-sum is {} and the total is {}.",
          brief(2 * modulus_), brief(nim_sum(heaps)), brief(total_of(heaps))));
    } else if (!play.misere && sorted.size() == 2) {
      const auto partner = modular_partner(modulus_, sorted[0]);
      say.push_back(fmt::format(
          "With two heaps, each size below {} loses beside exactly one other, and larger sizes "
          "never lose. A heap of {} goes with {}.",
          brief(modulus_ + modulus_ * modulus_.trailing_zeros() / 2), brief(sorted[0]),
          partner ? brief(*partner) : "none"));
    } else {
      say.emplace_back(
          "Two lost positions with congruent totals never lie one below the other, so there are "
          "finitely many. They were listed in a box that either holds this position or has none "
          "within M of its far sides, which proves that none lies beyond.");
    }
  }

  // Every modular move is a sum of moves that take exactly M.
  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override {
    BigInt count = 1;
    for (std::size_t n = 1; n < heaps && count <= max_generators; ++n) {
      count = count * (modulus_ + n) / n;
    }
    if (count > max_generators || !modulus_.fits()) return std::nullopt;
    std::vector<Cone> cones = *nim_->cones(heaps);
    std::vector<State> generators;
    for_each_spread(State(heaps, modulus_.small()), modulus_.small(), [&](const State& take) {
      generators.push_back(take);
      cones.push_back({take, generators});
      return true;
    });
    return cones;
  }

 private:
  bool is_nim(const Heaps& heaps) const {
    const auto empty = std::count(heaps.begin(), heaps.end(), BigInt(0));
    return static_cast<std::size_t>(empty) + 1 >= heaps.size() || total_of(heaps) < modulus_;
  }

  Coverage two_heap_moves(const Heaps& heaps, const std::vector<std::size_t>& order,
                          DistinctMoves& moves) const {
    const BigInt& a = heaps[order[0]];
    const BigInt& b = heaps[order[1]];
    const auto add = [&](const BigInt& first, const BigInt& second) {
      return moves.add(with_heap(with_heap(heaps, order[0], first), order[1], second));
    };
    if (const auto left = modular_partner(modulus_, b); left && *left < a) add(*left, b);
    if (const auto left = modular_partner(modulus_, a); left && *left < b) add(a, *left);
    const LosingPairs pairs = modular_pairs(modulus_, a + b);
    const BigInt total = pairs.first + pairs.last;
    if (total >= a + b) return Coverage::all;
    BigInt first = std::max(pairs.first, total - b);
    while (first <= std::min(pairs.last, a) && add(first, total - first)) ++first;
    return Coverage::all;
  }

  Coverage odd_moves(const Heaps& heaps, DistinctMoves& moves, Budget& budget) const {
    const BigInt sum = nim_sum(heaps);
    const BigInt total = total_of(heaps);
    BigInt balanced = total;  // the total after the first of Bouton's moves
    for (std::size_t heap = heaps.size(); heap-- > 0;) {
      const BigInt left = heaps[heap] ^ sum;
      if (left >= heaps[heap]) continue;
      balanced = total - heaps[heap] + left;
      if (balanced < 2 * modulus_ && !moves.add(with_heap(heaps, heap, left))) return Coverage::all;
    }
    const BigInt residue = total % modulus_;
    const BigInt goal = residue.odd() ? residue + modulus_ : residue;
    if (goal >= total) return Coverage::all;
    if (goal <= balanced) moves.add(balanced_position(heaps, goal, budget));
    return add_balanced_positions(heaps, goal, moves);
  }

  Coverage listed_moves(const Heaps& heaps, const std::vector<std::size_t>& order,
                        const ModularList& list, DistinctMoves& moves) const {
    const Heaps sorted = occupied(heaps);
    const BigInt total = total_of(heaps);
    for (const State& lost : list.positions()) {
      const Heaps sizes = to_heaps(lost);
      if (sizes == sorted ||
          !std::equal(sizes.begin(), sizes.end(), sorted.begin(), std::less_equal<>())) {
        continue;
      }
      const BigInt taken = total - total_of(sizes);
      Heaps layout = heaps;
      if (taken % modulus_ == 0 && !add_layouts(heaps, order, lost, layout, moves)) break;
      for (const std::size_t heap : order) {
        if (heaps[heap] < taken) continue;
        const Heaps left = with_heap(heaps, heap, heaps[heap] - taken);
        if (occupied(left) == occupied(sizes)) moves.add(left);
      }
    }
    return Coverage::all;
  }

  // A list that holds every P-position below these ascending heaps. If none in a box has a heap
  // within M of the bound, there is none outside: lower an outside position by multiples of M into
  // that margin, and the winning move from there is also one from the original.
  const ModularList* list_for(const Heaps& sorted, bool misere, Context& context) const {
    if (sorted.size() > max_listed_heaps || modulus_ > max_listed_heap) return nullptr;
    for (std::int64_t bound = 2 * modulus_.small();; bound *= 2) {
      State caps;
      BigInt positions = 1;
      for (const BigInt& heap : sorted) {
        // Rounded up, so that neighbouring positions share a list.
        caps.push_back(std::min((BigInt(1) << heap.bit_length()) - 1, BigInt(bound)).small());
        positions = positions * (caps.back() + 1);
      }
      for (std::size_t n = 2; n <= caps.size(); ++n) positions /= n;
      if (positions > max_listed_positions || caps.back() > max_listed_heap) return nullptr;
      auto& list = context.cache<std::optional<ModularList>>(
          fmt::format("{} {} {}", spelling(), misere, join(caps, " ")));
      if (!list) {
        // The last heap may stop after M sizes.
        expect_work(positions * std::min(modulus_, BigInt(caps.back())) / caps.back() * caps.size(),
                    "the list of P-positions", context.budget());
        list.emplace(modulus_.small(), caps, misere, context.budget());
      }
      if (sorted.back() <= bound || list->largest_heap() <= bound - modulus_) return &*list;
    }
  }

  BigInt modulus_;
  RulesetPtr nim_;
};

}  // namespace

Description describe_modular() {
  static constexpr const char* usage = "modular:M HEAP...";
  return {
      .name = "modular",
      .title = "m-Modular Nim",
      .family = "few heaps",
      .usage = usage,
      .rules =
          "Make a Nim move, or take a positive multiple of M objects in all, spread over the heaps "
          "in any way.",
      .source = "Khovanova and Sarkar, P-positions in Modular Extensions to Nim, arXiv:1508.07054.",
      .solved =
          {"For odd M, a position is lost exactly when its Nim-sum is 0 and its total is below 2M.",
           "For two heaps and any M, the losing pairs have a closed form.",
           "Otherwise, and in misère play, the P-positions are finitely many. A computed list that "
           "is proved complete answers heaps of any size."},
      .open = {"No formula is known for the Grundy values."},
      .notes =
          {"The paper's theorems are restated from its abstract and checked by exhaustive search.",
           "Kotzig's game, also called Modular Nim, is unrelated."},
      .examples = {"modular:4 5 6", "modular:3 1 2 3", "modular:4 10^18 2 1"},
      .samples = {"modular:{1..12} {0..15} {0..15}", "modular:{1..7} {0..5} {0..5} {0..6}",
                  "modular:{1..4} {0..2} {0..3} {0..2} {0..3}", "modular:{1..3} {0..9}"},
      .make = [](std::span<const Text> parameters, Catalogue& catalogue) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, usage);
        const BigInt modulus = read_number(parameters[0]);
        if (modulus == 0) refuse(parameters[0], "the modulus must be at least 1");
        return std::make_shared<Modular>(modulus, catalogue.ruleset("nim"));
      },
  };
}

}  // namespace bouton
