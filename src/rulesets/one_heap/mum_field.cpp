// Multiplicative Nim in a finite field: each heap is a non-zero element, and their product decides.
#include <algorithm>

#include "core/scanning.h"
#include "core/text.h"
#include "maths/finite_field.h"
#include "maths/residues.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

constexpr std::string_view usage =
    "mum-field:P:POLY[:plain] HEAP..., or mum-field:aes[:plain] HEAP...";
constexpr std::int64_t max_polynomial = (std::int64_t{1} << 62) - 1;
constexpr std::int64_t aes_polynomial = 283;
constexpr std::size_t max_shown_heaps = 20;

class MumField final : public Ruleset {
 public:
  MumField(const std::string& field_name, FiniteField field, bool plain)
      : Ruleset("mum-field:" + field_name + (plain ? ":plain" : ""),
                {.additive = plain, .interchangeable = true}),
        field_(field),
        plain_(plain) {}

  std::string objection(const Heaps& heaps) const override {
    for (const BigInt& heap : heaps) {
      if (heap >= 1 && heap < field_.size()) continue;
      return fmt::format(
          "every heap must be a non-zero element of the field, from 1 to {}, but one is {}",
          field_.size() - 1, brief(heap));
    }
    return {};
  }

  void moves(View state, Sink& sink) const override {
    State next(state.begin(), state.end());
    for (std::size_t place = 0; place < state.size(); ++place) {
      while (--next[place] >= 1) {
        if (!sink.leave(next)) return;
      }
      next[place] = state[place];
    }
    if (!stranded(state)) return;
    for (std::int64_t left = product(state) - 1; left >= 1; --left) {
      if (!sink.leave({left})) return;
    }
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& to = option.leaves[0].heaps;
    if (to.size() == from.size()) return Ruleset::describe(from, option);
    return fmt::format("merge the heaps into their product {} and lower it to {}",
                       product(*to_state(from)), to[0]);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    if (heaps.size() != 1) return std::nullopt;
    return Proved<BigInt>{heaps[0] - 1, {"Nim on one less than each heap"}};
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (!play.plain()) return std::nullopt;
    return Proved<Outcome>{product(*to_state(heaps)) == 1 ? Outcome::P : Outcome::N,
                           {"the product in the field"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (heaps.size() > 1)
      return target.is_zero() ? add_repairs(heaps, moves, context.budget()) : Coverage::none;
    if (target + 1 < heaps[0]) moves.add(*this, {target + 1});
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    return play.plain() ? moves_to_value(heaps, false, 0, moves, context) : Coverage::none;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return heaps.size() == 1 ? std::optional(heaps[0] <= 2) : std::nullopt;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    if (plain_ || heaps.size() == 1) {
      working.sentences.emplace_back(
          "With nothing to merge the field plays no part: a heap of h can be "
          "lowered as far as 1, so it is a Nim heap of h - 1.");
      return;
    }
    const State state = *to_state(heaps);
    const std::int64_t all = product(state);
    working.sentences.push_back(
        fmt::format("In the field of {} elements the heaps multiply to {}. Every move changes the "
                    "product, and any "
                    "product but 1 can be made 1, so the mover loses exactly when it is 1.",
                    field_.size(), all));
    if (all != 1) {
      working.sentences.emplace_back(
          stranded(state)
              ? "The position is stranded: dividing any heap by the product gives a larger "
                "number. So the heaps may merge, and be lowered to 1."
              : "To make it 1, divide by it a heap for which that gives a smaller number.");
    }
    if (state.size() > max_shown_heaps) return;
    Grid grid{.title = "The heaps in the field",
              .header = {"heap", "polynomial", "divided by the product"},
              .footer = {{fmt::format("product {}", all), field_.print(all), "1"}}};
    for (const std::int64_t heap : state) {
      grid.rows.push_back({std::to_string(heap), field_.print(heap),
                           std::to_string(field_.times(heap, field_.inverse(all)))});
    }
    working.grids.push_back(std::move(grid));
  }

 private:
  std::int64_t product(View state) const {
    std::int64_t all = 1;
    for (const std::int64_t heap : state) all = field_.times(all, heap);
    return all;
  }

  // A single heap never is, as it can be lowered to 1.
  bool stranded(View state) const {
    const std::int64_t inverse = field_.inverse(product(state));
    const auto repairs = [&](std::int64_t heap) { return field_.times(heap, inverse) < heap; };
    return inverse != 1 && std::none_of(state.begin(), state.end(), repairs);
  }

  Coverage add_repairs(const Heaps& heaps, MoveList& moves, Budget& budget) const {
    const State state = *to_state(heaps);
    if (stranded(state)) moves.add(*this, {1});
    const std::int64_t inverse = field_.inverse(product(state));
    for (std::size_t place = 0; place < state.size(); ++place) {
      budget.step(10);
      const std::int64_t left = field_.times(state[place], inverse);
      if (left >= state[place]) continue;
      Heaps next = heaps;
      next[place] = left;
      if (!add_whole_position(*this, std::move(next), moves, budget)) return Coverage::some;
    }
    return Coverage::all;
  }

  FiniteField field_;
  bool plain_;
};

RulesetPtr make_mum_field(std::span<const Text> parameters, Catalogue& /*catalogue*/) {
  const bool aes = !parameters.empty() && lower_case(parameters[0].text) == "aes";
  const std::size_t needed = aes ? 1 : 2;
  expect_parameters(parameters, needed, needed + 1, usage);
  const bool plain = parameters.size() > needed;
  if (plain && lower_case(parameters.back().text) != "plain")
    refuse(parameters.back(), "only :plain may follow the field");
  if (aes) return std::make_shared<MumField>("aes", FiniteField(2, aes_polynomial), plain);

  const std::int64_t prime = read_int(parameters[0], "the characteristic", 2, max_polynomial);
  if (!is_prime(prime)) refuse(parameters[0], "the characteristic must be prime");
  const std::int64_t polynomial = read_int(parameters[1], "the polynomial", prime, max_polynomial);
  const FiniteField field(prime, polynomial);
  if (!field.monic() || !field.irreducible()) {
    refuse(parameters[1],
           fmt::format("in base {} this is {}, which {}", prime, field.print(polynomial),
                       field.monic() ? "is not irreducible, so it gives no field"
                                     : "is not monic: its first digit must be 1"));
  }
  return std::make_shared<MumField>(fmt::format("{}:{}", prime, polynomial), field, plain);
}

}  // namespace

Description describe_mum_field() {
  return {
      .name = "mum-field",
      .title = "Multiplicative Nim in a finite field",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "A number's base-P digits are the coefficients of a polynomial. POLY, monic and "
          "irreducible, defines a field (aes is 2:283), and each heap is a non-zero element. Lower "
          "one heap to any smaller positive number. If the product F is not 1 and no such move "
          "makes it 1, you may instead replace all the heaps by one below F; :plain forbids that.",
      .source = "S. Tyagi, Multiplicative Modular Nim (2025), arXiv 2507.08830.",
      .solved = {"A position is lost exactly when the product of its heaps in the field is 1.",
                 "Under :plain, or with one heap, the game is Nim on one less than each heap."},
      .open = {"Other values, and misère play, are searched. The value need not be F - 1: "
               "mum-field:2:11 2 6 has product 7 and value 4."},
      .notes =
          {"The rule is reconstructed so that the published outcome holds, and is unconfirmed.",
           "Without merging the published outcome is false: mum-field:2:11:plain 2 2 is lost with "
           "product 4."},
      .examples = {"mum-field:aes 83 202", "mum-field:2:11 2 2", "mum-field:3:10 4 7 8"},
      .samples = {"mum-field:2:11 {1..7} {1..7}", "mum-field:2:7 {1..3} {1..3} {1..3}",
                  "mum-field:3:10 {1..8} {1..8}", "mum-field:7:7 {1..6} {1..6}",
                  "mum-field:aes {1..20}", "mum-field:2:13:plain {1..7} {1..7}"},
      .make = make_mum_field,
  };
}

}  // namespace bouton
