// Building Nim: the players first place tokens on the heaps, one at a time, and then play Nim.
#include <algorithm>
#include <memory>

#include "bouton/error.h"
#include "core/reader.h"
#include "core/text.h"
#include "maths/nimbers.h"
#include "rulesets/shared/building_table.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {
namespace {

// Each number of tokens is a ruleset of its own, which the memory limit does not see.
constexpr int max_searched_tokens = 50'000;
constexpr const char* source_paper = "Duchêne, Dufour, Heubach and Larsson (2015)";

struct Known {
  BigInt value;
  const char* reason;
  const char* theorem = source_paper;
};

bool in_equal_pairs(const Heaps& sorted) {
  for (std::size_t heap = 0; heap < sorted.size(); heap += 2) {
    if (heap + 1 == sorted.size() || sorted[heap] != sorted[heap + 1]) return false;
  }
  return true;
}

// One heap or two, whose finished total is even. Every finished value is then even too, so with
// one token left only a move to equal heaps counts; induction on the gap does the rest.
Known value_of_few(const BigInt& tokens, const Heaps& heaps) {
  constexpr const char* theorem = "Building Nim on one or two heaps, by induction";
  if (heaps.size() == 1) {
    return {tokens.odd() ? 0 : 1,
            "A single heap is never worth 0, so whoever places the last token loses.", theorem};
  }
  const BigInt gap = abs(heaps[0] - heaps[1]);
  return {gap <= 2 ? gap : BigInt(tokens.odd() ? 0 : 1),
          "Whoever places the last token needs the two heaps equal, and the opponent can keep a "
          "wide gap open. A gap of up to 2 is worth its size; a wider one is worth 0 to the player "
          "who places the last token, and 1 to the other.",
          theorem};
}

std::optional<Known> known_value(const BigInt& tokens, const Heaps& heaps) {
  if (tokens == 0) {
    return Known{nim_sum(heaps), "No token is left to place, so this is Nim.", "Bouton (1901)"};
  }
  if ((tokens + total_of(heaps)).odd()) {
    return Known{tokens.odd() ? 0 : 1,
                 "The finished heaps will have an odd total, so their Nim-sum cannot be 0: whoever "
                 "places the last token loses, whatever is played."};
  }
  if (heaps.size() <= 2) return value_of_few(tokens, heaps);
  if (tokens.odd()) {
    const auto start =
        total_of(heaps) == 1 ? known_value(tokens + 1, Heaps(heaps.size())) : std::nullopt;
    if (!start || start->value == 0) return std::nullopt;
    return Known{0,
                 "This is the only option of the empty heaps with one more token, which are won."};
  }
  const Heaps sorted = ascending(heaps);
  if (in_equal_pairs(sorted)) {
    return Known{0,
                 "The heaps fall into equal pairs and an even number of tokens is left, so the "
                 "second player copies every move."};
  }
  if (sorted.back() == 0 && heaps.size() == 3) {
    return Known{(tokens + 2).popcount() == 1 ? 0 : 1,
                 "On three empty heaps, an even number T of tokens loses exactly when T + 2 is a "
                 "power of two."};
  }
  if (sorted.back() == 0 && heaps.size() == 5) {
    return Known{
        tokens <= 8 ? 0 : 1,
        "On five empty heaps, an even number of tokens loses exactly when it is at most 8."};
  }
  return std::nullopt;
}

class Building final : public Ruleset {
 public:
  Building(const BigInt& tokens, Catalogue& catalogue)
      : Ruleset("building:" + tokens.str(), {.interchangeable = true}),
        tokens_(tokens),
        catalogue_(catalogue),
        nim_(catalogue.ruleset("nim")) {}

  void moves(View state, Sink& sink) const override {
    State left(state.begin(), state.end());
    const RulesetPtr rules = next();
    const Piece piece{left, rules.get()};
    for (std::size_t heap = 0; heap < left.size(); ++heap) {
      const std::int64_t last = tokens_ == 0 ? state[heap] - 1 : state[heap] + 1;
      for (left[heap] = tokens_ == 0 ? 0 : last; left[heap] <= last; ++left[heap]) {
        if (!sink.option({&piece, 1}, Turn::ends)) return;
      }
      left[heap] = state[heap];
    }
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& to = option.leaves[0].heaps;
    std::size_t heap = 0;
    while (to[heap] == from[heap]) ++heap;
    if (tokens_ > 0)
      return fmt::format("add a token to heap {}, making {}", heap + 1, brief(to[heap]));
    return fmt::format("heap {}: take {}, leaving {}", heap + 1, brief(from[heap] - to[heap]),
                       brief(to[heap]));
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    return value_in(heaps, false, context);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.pass || tokens_ == 0) return std::nullopt;
    return outcome_by_value(value_in(heaps, differs(heaps, play), context));
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    if (tokens_ > 0) return std::nullopt;
    return ascending(heaps).back() <= 1;
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (tokens_ > 0) return placements(heaps, false, target, moves, context);
    for (const Heaps& left : nim_moves_to(heaps, target, wanted(moves))) moves.add(*next(), left);
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (play.pass || tokens_ == 0) return Coverage::none;
    return placements(heaps, differs(heaps, play), 0, moves, context);
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    if (play.pass) return;
    auto& say = working.sentences;
    if (play.misere && tokens_ > 0 && !differs(heaps, play)) {
      say.emplace_back("Some finished heap will exceed 1, so misère play has the normal outcome.");
    }
    const auto known =
        tokens_ > 0 && differs(heaps, play) ? std::nullopt : known_value(tokens_, heaps);
    say.emplace_back(known ? known->reason
                           : "Every way to place the tokens was valued, working back from the "
                             "Nim-sums of the finished heaps.");
    if (tokens_ == 0) context.explain(nim_->term(heaps), play, working);
  }

 private:
  // The rules after a move. The link is weak, since a chain of owners could be very long, and the
  // catalogue may forget them.
  RulesetPtr next() const {
    if (tokens_ <= 1) return nim_;
    if (RulesetPtr known = next_.lock()) return known;
    if (depth_ >= max_searched_tokens) {
      depth_ = 0;  // a later request may start here
      throw LimitError(fmt::format(
          "no theorem covers this position of building, and search places at most {} tokens",
          max_searched_tokens));
    }
    RulesetPtr made = catalogue_.ruleset("building:" + (tokens_ - 1).str());
    static_cast<const Building&>(*made).depth_ = depth_ + 1;
    next_ = made;
    return made;
  }

  // Misère Nim differs from Nim only when no heap exceeds 1.
  bool differs(const Heaps& heaps, Play play) const {
    return play.misere && ascending(heaps).back() <= 1 && tokens_ + total_of(heaps) <= heaps.size();
  }

  const std::optional<std::vector<int>>& option_values(const Heaps& sorted, bool misere,
                                                       Context& context) const {
    auto& values = context.cache<std::optional<std::vector<int>>>(
        fmt::format("{} {} {}", spelling(), misere, join(sorted, " ")));
    if (!values) values = building_option_values(sorted, tokens_, misere, context.budget());
    return values;
  }

  std::optional<Proved<BigInt>> value_in(const Heaps& heaps, bool misere, Context& context) const {
    if (const auto known = misere ? std::nullopt : known_value(tokens_, heaps)) {
      return Proved<BigInt>{known->value, {known->theorem}};
    }
    const auto& values = option_values(ascending(heaps), misere, context);
    if (!values) return std::nullopt;
    int mex = 0;
    while (std::find(values->begin(), values->end(), mex) != values->end()) ++mex;
    return Proved<BigInt>{mex, {"a table of the ways to place the tokens", MethodKind::table}};
  }

  // The value after placing a token on this heap.
  std::optional<BigInt> value_after(const Heaps& heaps, std::size_t heap, bool misere,
                                    Context& context) const {
    const Heaps sorted = ascending(heaps);
    const Heaps left = with_heap(heaps, heap, heaps[heap] + 1);
    if (const auto known = misere ? std::nullopt : known_value(tokens_ - 1, left))
      return known->value;
    const auto& values = option_values(sorted, misere, context);
    if (!values) return std::nullopt;
    return (*values)[std::lower_bound(sorted.begin(), sorted.end(), heaps[heap]) - sorted.begin()];
  }

  Coverage placements(const Heaps& heaps, bool misere, const BigInt& target, MoveList& moves,
                      Context& context) const {
    bool complete = true;
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      context.budget().step(16 * heaps.size());
      const auto value = value_after(heaps, heap, misere, context);
      complete = complete && value;
      if (value == target && !moves.add(*next(), with_heap(heaps, heap, heaps[heap] + 1))) break;
    }
    if (complete) return Coverage::all;
    return moves.options().empty() ? Coverage::none : Coverage::some;
  }

  BigInt tokens_;
  Catalogue& catalogue_;
  RulesetPtr nim_;
  mutable std::weak_ptr<const Ruleset> next_;
  mutable int depth_ = 0;  // the moves made to get here
};

}  // namespace

Description describe_building() {
  static constexpr const char* usage = "building:TOKENS HEAP...";
  return {
      .name = "building",
      .title = "Building Nim",
      .family = "few heaps",
      .usage = usage,
      .rules =
          "Add one of the remaining tokens to any heap, empty ones included. Once the last is "
          "placed, the players go on in turn with Nim on those heaps.",
      .source = "Duchêne, Dufour, Heubach and Larsson, Building Nim, arXiv:1502.04068.",
      .solved =
          {"If the finished heaps will have an odd total, whoever places the last token loses.",
           "With an even number of tokens, heaps in equal pairs lose.",
           "Two heaps with an even finished total are worth their gap if that is at most 2, and "
           "otherwise 0 for an odd number of tokens and 1 for an even number.",
           "With an even number T of tokens, three empty heaps lose exactly when T + 2 is a power "
           "of two, and five when T <= 8.",
           "Misère outcomes are the normal ones once some finished heap must exceed 1."},
      .open = {"The paper conjectures that an odd number n >= 5 of empty heaps, with an even T, "
               "loses exactly when T <= n + 3.",
               "No value above 2 has been seen while tokens remain."},
      .notes = {"The conjecture's wording is reconstructed."},
      .examples = {"building:14 0 0 0", "building:50 0 1 2 4 9", "building:10^18 0 0 0 0 0"},
      .samples = {"building:{0..8} {0..3} {0..3} {0..3}", "building:{0..10} 0 0 0",
                  "building:{1..10} 0 0 0 0 0", "building:{0..4} {0..1} {0..1} {0..1} 0",
                  "building:{0..5} {0..3}", "building:{0..9} {0..7} {0..7}"},
      .make = [](std::span<const Text> parameters, Catalogue& catalogue) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, usage);
        return std::make_shared<Building>(read_number(parameters[0]), catalogue);
      },
  };
}

}  // namespace bouton
