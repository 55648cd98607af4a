// Multiplicative Modular Nim. A *merged move* multiplies all heaps into one, then makes an ordinary
// move on it; the three forms differ in when that is allowed.
#include <algorithm>

#include "bouton/error.h"
#include "core/marks.h"
#include "core/scanning.h"
#include "core/text.h"
#include "rulesets/shared/one_heap.h"
#include "rulesets/shared/product_game.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "mum:M[:stranded|:plain] HEAP...";

enum class Merge : std::uint8_t { when_small, when_stranded, never };

// Empty if the product could be too long to read back.
std::optional<BigInt> merged_heap(const Heaps& heaps) {
  constexpr std::uint64_t max_bits = 3 * max_digits;
  BigInt product = 1;
  for (const BigInt& heap : heaps) {
    if (heap != 1 && (product *= heap).bit_length() > max_bits) return std::nullopt;
  }
  return product;
}

class Mum final : public ProductGame {
 public:
  Mum(std::int64_t modulus, Merge merge, std::string_view suffix)
      : ProductGame(fmt::format("mum:{}{}", modulus, suffix),
                    {.additive = merge == Merge::never, .interchangeable = true}, modulus),
        merge_(merge) {}

  void moves(View state, Sink& sink) const override {
    const Heaps heaps = to_heaps(state);
    const bool merging = merges(heaps);
    if ((!merging || merge_ == Merge::when_stranded) && !list_ordinary_moves(state, sink)) return;
    if (!merging) return;
    const std::optional<BigInt> product = merged_heap(heaps);
    const std::optional<State> merged = product ? to_state({*product}) : std::nullopt;
    if (!merged)
      throw LimitError("the merged heap reaches 2^62, which is too large to list its moves");
    list_ordinary_moves(*merged, sink);
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& to = option.leaves[0].heaps;
    if (to.size() == from.size()) return Ruleset::describe(from, option);
    const BigInt product = *merged_heap(from);
    return fmt::format("merge the heaps into {} and take {}, leaving {}", product, product - to[0],
                       to[0]);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    if (!ranked(heaps)) return std::nullopt;
    return Proved<BigInt>{units().rank(mumber(heaps)), {"the rank of the mumber"}};
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (!decides(heaps, play)) return std::nullopt;
    const bool loses = units().rank(mumber(heaps)) == losing_rank(play);
    return Proved<Outcome>{loses ? Outcome::P : Outcome::N, {"the mumber"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass || !(ranked(heaps) || target.is_zero())) return Coverage::none;
    if (target >= units().count()) return Coverage::all;
    const std::int64_t wanted = units().with_rank(target.small());
    if (!merges(heaps)) {
      return add_repairs(heaps, wanted, moves, context.budget()) ? Coverage::all : Coverage::some;
    }
    const std::optional<BigInt> product = merged_heap(heaps);
    if (!product) return Coverage::none;
    add_repairs({*product}, wanted, moves, context.budget());
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (!decides(heaps, play)) return Coverage::none;
    return moves_to_value(heaps, false, losing_rank(play), moves, context);
  }

  // Every heap that is lost but has a move can reach rank 1, which is Ferguson's condition.
  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    if (!ranked(heaps)) return std::nullopt;
    return units().rank(mumber(heaps)) <= 1;
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    if (merge_ == Merge::never) {
      working.sentences.push_back(fmt::format(
          "Without merging the heaps are separate games, so their product does not decide. Each is "
          "worth the number of residues coprime to {} that lie below its own.",
          modulus()));
      return;
    }
    explain_mumber(heaps, working);
    working.sentences.emplace_back(
        play.misere ? "In misère play the mover loses exactly when the mumber is the least coprime "
                      "residue above 1."
                    : "Every move changes the mumber, and any mumber but 1 can be made 1, so the "
                      "mover loses exactly when it is 1.");
    if (!play.misere && ranked(heaps)) {
      working.sentences.push_back(fmt::format(
          "Every smaller coprime residue is within reach, so the value is their number, {}.",
          units().rank(mumber(heaps))));
    }
    if (heaps.size() < 2 || !merges(heaps)) return;
    working.sentences.emplace_back(merge_ == Merge::when_small
                                       ? "Every heap is below the modulus, so a move starts by "
                                         "merging them into their product."
                                       : "The position is stranded: no move in one heap makes the "
                                         "mumber 1, so the heaps may merge.");
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& /*context*/) const override {
    if (play.pass || !(fixed.empty() || merge_ == Merge::when_small)) return std::nullopt;
    if (!objection(fixed).empty()) return std::nullopt;
    const auto cell = [&, others = mumber(fixed)](const BigInt& heap) -> std::int64_t {
      if (!units().contains(residue(heap))) return no_position_cell;
      const std::int64_t rank = units().rank(units().times(others, residue(heap)));
      return play.misere ? static_cast<std::int64_t>(rank != 1) : rank;
    };
    return proved_period({static_cast<std::uint64_t>(modulus()), 1, 0}, 1, "the rank of the mumber",
                         cell);
  }

 private:
  static std::int64_t losing_rank(Play play) { return play.misere ? 1 : 0; }

  bool merges(const Heaps& heaps) const {
    if (merge_ == Merge::when_stranded) return mumber(heaps) != 1 && !can_repair(heaps, 1);
    return merge_ == Merge::when_small &&
           std::all_of(heaps.begin(), heaps.end(),
                       [&](const BigInt& heap) { return heap < modulus(); });
  }

  // Whether the value is the rank of the mumber. With one heap in play the forms are all the same.
  bool ranked(const Heaps& heaps) const {
    return merge_ == Merge::when_small ||
           std::count_if(heaps.begin(), heaps.end(), [](const BigInt& heap) { return heap > 1; }) <=
               1;
  }

  bool decides(const Heaps& heaps, Play play) const {
    return merge_ != Merge::never && !play.pass && (!play.misere || ranked(heaps));
  }

  Merge merge_;
};

RulesetPtr make_mum(std::span<const Text> parameters, Catalogue& /*catalogue*/) {
  expect_parameters(parameters, 1, 2, usage);
  const std::int64_t modulus = read_modulus(parameters[0]);
  if (parameters.size() == 1) return std::make_shared<Mum>(modulus, Merge::when_small, "");
  const std::string form = lower_case(parameters[1].text);
  if (form != "stranded" && form != "plain")
    refuse(parameters[1], "the form must be stranded or plain");
  return std::make_shared<Mum>(modulus, form == "plain" ? Merge::never : Merge::when_stranded,
                               ":" + form);
}

}  // namespace

Description describe_mum() {
  return {
      .name = "mum",
      .title = "Multiplicative Modular Nim",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "Heaps are positive and coprime to M. An ordinary move takes 1 to M - 1 from one heap "
          "and keeps it so. A merged move first replaces all the heaps by their product. By "
          "default a move is merged exactly when every heap is below M. Under :stranded it may "
          "be merged when the product is not 1 modulo M and no ordinary move makes it so. Under "
          ":plain it never is.",
      .source = "S. Tyagi, Multiplicative Modular Nim (2025), arXiv 2507.08830.",
      .solved =
          {"By default the value is the number of coprime residues below the mumber, the "
           "product modulo M. A mumber of 1 loses; in misère play, the next coprime residue does.",
           "Under :stranded a position is lost exactly when its mumber is 1.",
           "Under :plain the heaps are a tame sum, each worth the number of coprime residues below "
           "its own."},
      .open = {"Under :stranded, other values and misère play are searched."},
      .notes =
          {"The :stranded form, and coprimality for a composite M, are reconstructed and "
           "unconfirmed.",
           "The published rule, that a product of 1 loses, is false without merging: mum:5:plain "
           "2 2 is lost and mum:5:plain 2 3 is won. The author's playable version does not merge "
           "the opening position, and there 2 2 2 modulo 5 is lost although its product is 3.",
           "Mumbers are not Grundy values, and do not multiply across a sum: mum:5 2 + mum:5 2 is "
           "lost, while mum:5 2 2 is won.",
           "The Chinese remainder theorem splits the test, not the game: mum:15 2 is won, while "
           "mum:3 2 + mum:5 2 is lost."},
      .examples = {"mum:5 2 2 2", "mum:15 7 11 13", "mum:5:stranded 3 3",
                   "mum:1000003 10^18 10^30"},
      .samples = {"mum:7 {1..6} {1..6}", "mum:5 {1..4} {6..9} {1..4}", "mum:10 {1..2}3 {1..2}7",
                  "mum:2 {1..9}1", "mum:7:stranded {1..6} {1..6}", "mum:5:stranded {1..4} {6..9}",
                  "mum:5:stranded 1 1{1..4}", "mum:7:plain {1..6} {8..13}",
                  "mum:10:plain {1..2}1 {1..2}9"},
      .make = make_mum,
  };
}

}  // namespace bouton
