// Subtraction games: take from one heap an amount that is in a set. Two kinds of set have closed
// formulas, and a set with a common factor plays like a smaller one. The rest is the sequence
// engine's work.
#include <cctype>
#include <numeric>
#include <utility>

#include "core/scanning.h"
#include "core/text.h"
#include "rulesets/shared/solved_subtraction.h"
#include "rulesets/shared/subtraction_game.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "subtraction:SET HEAP...";

// Amounts with a common factor take whole bundles, and the objects left over never matter.
class Bundled final : public SubtractionGame {
 public:
  Bundled(const RangeSet& set, std::uint64_t bundle, RulesetPtr reduced)
      : SubtractionGame("subtraction:" + print_set(set), {set}),
        bundle_(bundle),
        reduced_(std::move(reduced)) {}

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    return context.value(in_bundles(heaps), false);
  }

  std::optional<Proved<BigInt>> value_with_pass(const Heaps& heaps,
                                                Context& context) const override {
    return heaps.size() == 1 ? context.value(in_bundles(heaps), true) : std::nullopt;
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (heaps.size() != 1) return Coverage::none;
    MoveList found(moves.room() + 1);
    const Coverage coverage = context.moves_to_value(in_bundles(heaps), pass, target, found);
    for (const Option& option : found.options()) {
      moves.add(*this, {option.leaves[0].heaps[0] * bundle_ + heaps[0] % bundle_});
    }
    return coverage;
  }

  // Only a formula gives a period here; the sequence engine finds the others directly.
  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                    Context& context) const override {
    std::optional<Periodicity> result = reduced_->period(fixed, play, limit, context);
    const auto length = result ? (bundle_ * result->period).to_uint64() : std::nullopt;
    if (!length) return std::nullopt;
    result->period = *length;
    const std::vector<std::int64_t> values = result->values;
    for (std::size_t heap = 0; heap < values.size(); ++heap) {
      result->values[heap] = values[static_cast<std::size_t>((heap / bundle_).small())];
    }
    return result;
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    const Term reduced = in_bundles(heaps);
    working.sentences.push_back(fmt::format(
        "Every amount is a multiple of {}, so count in bundles of that size: this is {} {}.",
        bundle_, reduced_->spelling(), brief(reduced.heaps[0])));
    context.explain(reduced, play, working);
  }

 private:
  Term in_bundles(const Heaps& heaps) const { return reduced_->term({heaps[0] / bundle_}); }

  BigInt bundle_;
  RulesetPtr reduced_;
};

std::vector<std::uint64_t> squares(std::uint64_t bound) {
  std::vector<std::uint64_t> members;
  for (std::uint64_t root = 1; root * root <= bound; ++root) members.push_back(root * root);
  return members;
}

std::vector<std::uint64_t> primes(std::uint64_t bound) {
  std::vector<std::uint64_t> members;
  std::vector<bool> composite(static_cast<std::size_t>(bound) + 1);
  for (std::uint64_t n = 2; n <= bound; ++n) {
    if (composite[static_cast<std::size_t>(n)]) continue;
    members.push_back(n);
    for (std::uint64_t multiple = n * n; multiple <= bound; multiple += n) {
      composite[static_cast<std::size_t>(multiple)] = true;
    }
  }
  return members;
}

std::vector<std::uint64_t> fibonacci(std::uint64_t bound) {
  std::vector<std::uint64_t> members;
  for (std::uint64_t n = 1, before = 1; n <= bound; before = std::exchange(n, n + before)) {
    members.push_back(n);
  }
  return members;
}

RulesetPtr named_set(Text name) {
  const std::string lower = lower_case(name.text);
  const auto members = lower == "squares"     ? squares
                       : lower == "primes"    ? primes
                       : lower == "fibonacci" ? fibonacci
                                              : nullptr;
  if (members == nullptr) {
    refuse(name, "the named sets are squares, primes and fibonacci; list any other, as in 1,3,4");
  }
  return std::make_shared<SubtractionGame>("subtraction:" + lower,
                                           SubtractionSet{.members = members});
}

RulesetPtr make_subtraction(std::span<const Text> parameters, Catalogue& catalogue) {
  expect_parameters(parameters, 1, 1, usage);
  const Text text = trim(parameters[0]);
  if (!text.text.empty() && std::isalpha(static_cast<unsigned char>(text.text[0])) != 0) {
    return named_set(text);
  }
  const RangeSet set = read_amounts(text);
  if (RulesetPtr solved = solved_subtraction(set)) return solved;

  std::uint64_t factor = 0;
  for (const auto& [least, most] : set) factor = least == most ? std::gcd(factor, least) : 1;
  if (factor == 1) {
    return std::make_shared<SubtractionGame>("subtraction:" + print_set(set), SubtractionSet{set});
  }
  std::vector<std::string> reduced;
  for (const auto& range : set) reduced.push_back(std::to_string(range.first / factor));
  return std::make_shared<Bundled>(set, factor,
                                   catalogue.ruleset("subtraction:" + join(reduced, ",")));
}

}  // namespace

Description describe_subtraction() {
  return {
      .name = "subtraction",
      .title = "Subtraction games",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "Take from one heap an amount that is in SET: a list such as 1,3,4 or 1-3,10, or "
          "one of squares, primes and fibonacci.",
      .source =
          "S. W. Golomb, A mathematical investigation of games of take-away (1966); Winning "
          "Ways, chapter 4; Larsson and Manabe, Additive Subtraction Games (arXiv "
          "2603.10414); Larsson, Manabe and Miyadera, A Subtraction Nim with a Pass (arXiv "
          "2605.14321).",
      .solved = {"A finite set is periodic, with or without a pass. Its period is proved as soon "
                 "as a window of values as long as the largest amount occurs twice.",
                 "With the amounts a-b, heap n is worth floor((n mod (a+b)) / a).",
                 "For {a, b, a+b} with d = b-a coprime to a and a < d < 2a, the lost heaps are "
                 "k + a*floor(k/a) + b*floor(k/d), and the other values lie on shifts of them.",
                 "Multiplying the amounts by c repeats each value c times.",
                 "Misère play is tame (Ferguson, 1974): it differs only when every heap is worth "
                 "0 or 1."},
      .open =
          {"No formula or period is known for squares, primes or fibonacci: only tables answer.",
           "Several heaps under one pass need search."},
      .notes = {"The formula for {a, b, a+b} is reconstructed from the paper's abstract, and "
                "tested against the window test.",
                "For {2, 4n, 4n+2} with a pass, the reverse-mex property holds from heap 12n+10 "
                "on, but not at every heap: `period --reverse-mex` lists the eight exceptions."},
      .examples = {"subtraction:1-3 21", "subtraction:1,3,4 100", "subtraction:2,5,7 10^18",
                   "subtraction:squares 1000", "pass subtraction:2,12,14 40"},
      .samples = {"subtraction:{1..4}-{4..9} {0..40}", "subtraction:{1..3},{2..6},{5..9} {0..150}",
                  "subtraction:{1..3},{3..7} {0..12} {0..12} {0..12}",
                  "subtraction:2,5,7 {0..60} {0..9}", "subtraction:3,7,10 {0..120}",
                  "subtraction:4,10,14 {0..99}", "subtraction:2,12,14 {0..200}",
                  "subtraction:3,6 {0..20} {0..20}", "subtraction:{1..2},{5..9}-30 {0..150}",
                  "subtraction:squares {0..150}", "subtraction:primes {0..30} {0..12}",
                  "subtraction:fibonacci {0..150}"},
      .make = make_subtraction,
  };
}

}  // namespace bouton
