// Auxiliary Nim: a Nim move, a move in the auxiliary heap, or both at once. The Grundy value lies
// between X0 plus the Nim-sum of the other heaps and X0 plus their total.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "maths/nimbers.h"
#include "rulesets/shared/set_game.h"

namespace bouton {
namespace {

// A Grundy value, and the sentence that says why.
struct Reasoned {
  BigInt value;
  std::string reason;
  const char* theorem = "the bounds of Auxiliary Nim";
};

// The non-empty heaps after the auxiliary one, ascending.
Heaps others_in(const Heaps& heaps) {
  Heaps others(heaps.begin() + 1, heaps.end());
  std::erase(others, BigInt());
  std::sort(others.begin(), others.end());
  return others;
}

BigInt nim_sum_of_others(const Heaps& heaps) { return nim_sum(heaps) ^ heaps[0]; }

bool far_apart(const BigInt& odd, const BigInt& large) {
  const BigInt power = BigInt(1) << (odd.bit_length() - 1);
  return odd.odd() && large >= power * power * 2 - power * 4 - 1;
}

// The cases in which the value meets one of its bounds.
std::optional<Reasoned> value_at_a_bound(const Heaps& heaps) {
  const Heaps others = others_in(heaps);
  const BigInt total = total_of(heaps);
  if (heaps[0].is_zero()) return Reasoned{nim_sum(others), "X0 is empty, which leaves Nim"};
  if (heaps[0] + nim_sum(others) == total) {
    return Reasoned{total, "no two of the other heaps share a binary digit, so the bounds meet"};
  }
  BigInt threshold;
  for (std::size_t i = 0; i < others.size(); ++i) threshold += others[i] * (others.size() - 1 - i);
  if (heaps[0] >= threshold) {
    return Reasoned{total, fmt::format("X0 is at least {}, from which size on every smaller total "
                                       "is the value of some option",
                                       brief(threshold))};
  }
  if (heaps[0] == 1 && others.size() == 2 && far_apart(others[0], others[1])) {
    return Reasoned{total, "X0 is 1, and the smaller heap is odd and far below the larger",
                    "Beideman, Bowen and Muyesser (2020)"};
  }
  return std::nullopt;
}

// The position with only the last `bits` digits of each heap but X0. If the digits dropped have
// Nim-sum 0, a move that changes them leaves a value of 2^bits or more, by the lower bound. So the
// two positions agree on every value below that.
Heaps low_digits(Heaps heaps, std::uint64_t bits) {
  const BigInt mask = (BigInt(1) << bits) - 1;
  for (std::size_t i = 1; i < heaps.size(); ++i) heaps[i] &= mask;
  return heaps;
}

std::optional<Reasoned> known_value(const Heaps& heaps, Budget& budget) {
  budget.step(50 * heaps.size());
  if (std::optional<Reasoned> found = value_at_a_bound(heaps)) return found;
  // No case above gives more than four times the lower bound.
  const std::uint64_t fewest = (heaps[0] + nim_sum_of_others(heaps)).bit_length();
  for (std::uint64_t bits = fewest; bits <= fewest + 2; ++bits) {
    const Heaps low = low_digits(heaps, bits);
    std::optional<Reasoned> found = value_at_a_bound(low);
    if (!found || found->value.bit_length() > bits) continue;
    found->reason =
        fmt::format("the higher binary digits cancel, leaving auxiliary {}, in which {}",
                    brief_heaps(low), found->reason);
    return found;
  }
  return std::nullopt;
}

// Empties X0 and leaves the other heaps a given Nim-sum, or in misère play a lost Nim position.
bool add_nim_moves(const Heaps& heaps, const BigInt& target, bool misere, DistinctMoves& moves) {
  const BigInt change = nim_sum_of_others(heaps) ^ target;
  Heaps to = heaps;
  to[0] = 0;
  const std::size_t large = count_above_one(to);
  for (std::size_t i = 1; i < heaps.size(); ++i) {
    const bool ending = misere && large == (heaps[i] > 1 ? 1U : 0U);
    to[i] = heaps[i] ^ change ^ (ending ? 1 : 0);
    if (to[i] <= heaps[i] && !moves.add(to)) return false;
    to[i] = heaps[i];
  }
  return true;
}

// After the reductions X0 and at least two other heaps have tokens.
class Auxiliary final : public SetGame {
 public:
  Auxiliary() : SetGame("auxiliary") {}

  SetFamily sets(std::size_t heaps) const override {
    SetFamily sets;
    for (std::size_t place = 1; place < heaps; ++place) sets.push_back({0, place});
    return heaps == 1 ? SetFamily{{0}} : sets;
  }

  std::string objection(const Heaps& /*heaps*/) const override { return {}; }

  void canonicalize(State& state) const override { std::sort(state.begin() + 1, state.end()); }

  std::optional<Reduction> reduction(const Heaps& heaps, Keep /*keep*/,
                                     Context& context) const override {
    const HeapSet places = non_empty(heaps);
    if (places.empty()) return no_moves(context);
    if (heaps[0].is_zero()) return same_as(context.ruleset("nim"), heaps, one_each(places));
    if (places.size() <= 2) return same_as(context.ruleset("nim"), heaps, {places});
    return std::nullopt;
  }

 private:
  std::optional<Proved<BigInt>> own_value(const Heaps& heaps, Context& context) const override {
    const std::optional<Reasoned> found = known_value(heaps, context.budget());
    if (!found) return std::nullopt;
    return Proved<BigInt>{found->value, {found->theorem}};
  }

  std::optional<Proved<Outcome>> own_outcome(const Heaps& /*heaps*/, bool /*misere*/,
                                             Context& /*context*/) const override {
    return verdict(false, Reasoned().theorem);
  }

  // Besides Nim moves, tries those that leave `target` tokens among the digits that matter: taken
  // from X0 alone, or from one heap and then, if that is not enough, from X0.
  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const override {
    if (target >= total_of(heaps)) return Coverage::all;
    if (!add_nim_moves(heaps, target, false, moves) || target.is_zero()) return Coverage::all;
    const Heaps low = low_digits(heaps, target.bit_length());
    const BigInt surplus = total_of(low) - target;
    for (std::size_t i = 0; i < heaps.size() && surplus > 0; ++i) {
      Heaps to = heaps;
      const BigInt from_heap = std::min(surplus, low[i]);
      to[i] -= from_heap;
      to[0] -= surplus - from_heap;
      if (to[0] < 0) continue;
      const std::optional<Reasoned> left = known_value(to, context.budget());
      if (left && left->value == target && !moves.add(to)) break;
    }
    return moves.coverage(false);
  }

  Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                            Context& /*context*/) const override {
    return moves.coverage(add_nim_moves(heaps, 0, true, moves));
  }

  // The fickle positions are those of Nim, and whatever can reach one kind can reach the other.
  std::optional<bool> own_fickle(const Heaps& /*heaps*/, Context& /*context*/) const override {
    return false;
  }

  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& context) const override {
    working.sentences.push_back(fmt::format(
        "The auxiliary heap X0 has tokens, so the player to move wins: empty it, and if the other "
        "heaps are not already lost in {}, make a winning move there as well.",
        misere ? "misère Nim" : "Nim"));
    if (misere) return;
    const BigInt others = nim_sum_of_others(heaps);
    working.sentences.push_back(fmt::format(
        "The other heaps have Nim-sum {}. The Grundy value is at least X0 plus that, {}, and at "
        "most the number of tokens, {}.",
        brief(others), brief(heaps[0] + others), brief(total_of(heaps))));
    if (const std::optional<Reasoned> found = known_value(heaps, context.budget())) {
      working.sentences.push_back(fmt::format("It is {}: {}.", brief(found->value), found->reason));
    }
  }
};

}  // namespace

Description describe_auxiliary() {
  constexpr std::string_view usage = "auxiliary X0 HEAP...";
  return {
      .name = "auxiliary",
      .title = "Auxiliary Nim",
      .family = "many heaps",
      .usage = std::string(usage),
      .rules =
          "Take from the auxiliary heap X0, or from one other heap, or from X0 and one other "
          "heap together.",
      .source =
          "C. Beideman, M. Bowen and N. A. Müyesser, The Sprague-Grundy function for some "
          "selective compound games, Integers 20 (2020) G4, arXiv:1802.08700.",
      .solved = {"A position is P exactly when X0 is empty and the rest is lost in Nim. In misère "
                 "play the rest must be lost in misère Nim, and a lone token in X0 loses too.",
                 "The value is the number of tokens if no two other heaps share a binary digit, or "
                 "if X0 is at least the sum of the running totals of the other heaps, sorted, "
                 "without the largest. With two other heaps that is the smaller of them.",
                 "auxiliary 1 B C is worth 1 + B + C for odd B once C >= 2L^2 - 4L - 1, where L is "
                 "the greatest power of two up to B.",
                 "Binary digits from 2^t up whose Nim-sum is 0 can be dropped from the other "
                 "heaps, if what is left is worth less than 2^t."},
      .open = {"The other Grundy values, which look chaotic for small X0.",
               "Only observed: that the value is the number of tokens once X0 reaches the total of "
               "all the other heaps but the largest."},
      .notes = {"The paper's further results for X0 = 1 could not be read."},
      .examples = {"auxiliary 1 5 14", "auxiliary 7 7 10^18", "auxiliary 0 3 5 6"},
      .samples = {"auxiliary {0..5}", "auxiliary {0..5} {0..9} {0..9}",
                  "auxiliary 1 {1..7} {0..20}", "auxiliary {0..8} {0..3} {0..3} {0..5}",
                  "auxiliary {0..2} {0..1} {0..1} {0..1} {0..2}"},
      .make = [usage](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<Auxiliary>();
      },
  };
}

}  // namespace bouton
