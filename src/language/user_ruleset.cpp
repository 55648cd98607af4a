#include "language/user_ruleset.h"

#include <algorithm>
#include <functional>

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/reader.h"
#include "core/text.h"
#include "language/arithmetic.h"
#include "language/dense.h"
#include "language/mover.h"
#include "language/read_rule.h"
#include "language/recognise.h"

namespace bouton::language {
namespace {

// A rule with parameters is checked, and its engine described, with this value for each.
constexpr int sample_parameter = 2;
constexpr std::int64_t largest_listable = (std::int64_t{1} << 62) - 1;

struct Structure {
  std::optional<HeapRule> heap_rule;
  std::optional<std::vector<Cone>> cones;
};

Structure structure_of(const Rule& rule, Budget& budget) {
  Structure structure{.cones = as_cones(rule)};
  if (auto set = as_subtraction_set(rule, budget)) {
    structure.heap_rule = std::move(*set);
  } else if (auto code = as_take_and_break(rule, budget)) {
    structure.heap_rule = std::move(*code);
  }
  return structure;
}

bool splits(const Rule& rule) {
  return std::any_of(rule.clauses.begin(), rule.clauses.end(),
                     [&](const Clause& clause) { return clause.results.size() > rule.heaps; });
}

// Passes on the non-empty heaps of each move.
class WithoutEmptyHeaps final : public Sink {
 public:
  explicit WithoutEmptyHeaps(Sink& sink) : sink_(sink) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    const auto empty = [](const Piece& piece) { return piece.state[0] == 0; };
    if (std::none_of(pieces.begin(), pieces.end(), empty)) return sink_.option(pieces, turn);
    kept_.assign(pieces.begin(), pieces.end());
    std::erase_if(kept_, empty);
    return sink_.option(kept_, turn);
  }

 private:
  Sink& sink_;
  std::vector<Piece> kept_;
};

bool zero_has_moves(const Mover& mover, Budget& budget) {
  struct First final : Sink {
    bool option(std::span<const Piece> /*pieces*/, Turn /*turn*/) override {
      return !(seen = true);
    }
    bool seen = false;
  } first;
  try {
    mover.moves(State{0}, first, budget);
  } catch (const Undefined&) {
    return true;
  }
  return first.seen;
}

class UserRuleset final : public Ruleset {
 public:
  static RulesetPtr make(std::string spelling, const Rule& rule, Budget& budget) {
    Mover mover(rule);
    Structure structure = structure_of(rule, budget);
    const Traits traits{
        .additive = rule.heaps == 1,
        .interchangeable = rule.heaps == 1 || rule.unordered,
        .may_be_empty = rule.heaps == 1 && splits(rule) && !zero_has_moves(mover, budget),
        .may_cycle = !structure.heap_rule && !structure.cones,
    };
    return std::make_shared<UserRuleset>(std::move(spelling), traits, rule.heaps, std::move(mover),
                                         std::move(structure), budget);
  }

  UserRuleset(std::string spelling, Traits traits, std::size_t heaps, Mover mover,
              Structure structure, Budget& budget)
      : Ruleset(std::move(spelling), traits),
        heaps_(heaps),
        mover_(std::move(mover)),
        structure_(std::move(structure)),
        budget_(budget) {}

  void moves(View state, Sink& sink) const override {
    try {
      WithoutEmptyHeaps without_empty_heaps(sink);
      mover_.moves(state, traits().may_be_empty ? without_empty_heaps : sink, budget_);
    } catch (const Undefined& undefined) {
      throw InputError(
          fmt::format("the rule fails at {}: {}", print(to_heaps(state)), undefined.reason));
    }
  }

  // Beyond machine integers only the structure can tell, since a guard may ask anything of a heap.
  bool finished(const Heaps& summand) const override {
    if (const std::optional<State> state = to_state(summand)) return !has_move(*this, *state);
    if (structure_.cones) {
      return std::none_of(structure_.cones->begin(), structure_.cones->end(),
                          [&](const Cone& cone) {
                            return std::equal(summand.begin(), summand.end(), cone.offset.begin(),
                                              std::greater_equal<>());
                          });
    }
    // A subtraction or a break that is open to so large a heap is open to all larger ones.
    if (structure_.heap_rule && has_move(*this, State{largest_listable})) return false;
    return !has_move(*this, listable_state(*this, summand));
  }

  std::string objection(const Heaps& heaps) const override {
    return heaps_ == 1 || heaps.size() == heaps_ ? "" : "it takes " + counted(heaps_, "heap");
  }

  std::optional<HeapRule> heap_rule() const override { return structure_.heap_rule; }

  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override {
    if (heaps == heaps_ || !structure_.cones) return structure_.cones;
    if (heaps_ != 1) return std::nullopt;
    std::vector<Cone> all;
    for (std::size_t heap = 0; heap < heaps; ++heap) {
      const auto placed = [&](const State& amount) {
        State vector(heaps);
        vector[heap] = amount[0];
        return vector;
      };
      for (const Cone& cone : *structure_.cones) {
        all.push_back({placed(cone.offset)});
        for (const State& step : cone.generators) all.back().generators.push_back(placed(step));
      }
    }
    return all;
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    const auto state = structure_.heap_rule || structure_.cones ? std::nullopt : to_state(heaps);
    const auto value = state ? dense(context).value(*this, *state) : std::nullopt;
    if (!value) return std::nullopt;
    return Proved<BigInt>{*value, {"table of every smaller position", MethodKind::table}};
  }

  void explain(const Heaps& /*heaps*/, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    working.sentences.emplace_back(
        "The values were tabulated from the rule, the smallest positions first: each is the least "
        "number that is not the value of an option.");
  }

  std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count,
                                               Context& context) const override {
    if (heaps_ != 1 || structure_.heap_rule) return std::nullopt;
    return dense(context).sequence(*this, count);
  }

 private:
  DenseTable& dense(Context& context) const {
    return context.cache<DenseTable>("dense " + spelling(), context.budget());
  }

  std::size_t heaps_;
  Mover mover_;
  Structure structure_;
  Budget& budget_;
};

std::string in_words(const SubtractionSet& set) {
  if (set.members) return "a subtraction set, listed as far as it is needed";
  if (!set.complement) return "the finite subtraction set " + print_set(set.ranges);
  return set.ranges.empty() ? "a subtraction set of every amount"
                            : "a subtraction set of every amount but " + print_set(set.ranges);
}

std::string in_words(const TakeAndBreak& code) {
  std::string digits;
  for (const int digit : code.digits) digits += fmt::format("{:X}", digit);
  digits.insert(1, ".");
  if (code.repeating != 0) digits += fmt::format("[{:X}]", code.repeating);
  return fmt::format("the take-and-break code {}{}", digits,
                     code.unequal ? ", with unequal parts" : "");
}

std::string engine_in_words(const Structure& structure) {
  if (structure.heap_rule) {
    return "the sequence engine, which reads the moves as " +
           std::visit([](const auto& rule) { return in_words(rule); }, *structure.heap_rule);
  }
  if (structure.cones) {
    return "the table engine, which reads the moves as " + counted(structure.cones->size(), "cone");
  }
  return "a dense table or search, over a compiled program: the moves are not recognised as a "
         "subtraction set, a take-and-break code or cones";
}

std::string usage_of(const Heading& heading) {
  const auto upper = [](std::string_view name) {
    std::string text(name);
    for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
    return text;
  };
  std::string usage = heading.name;
  for (const Node& parameter : heading.parameters) usage += ":" + upper(parameter.text);
  for (const Node& heap : heading.pattern->children) usage += " " + upper(heap.text);
  return heading.pattern->children.size() == 1 ? usage + "..." : usage;
}

std::string spelling_of(const Heading& heading, const Heaps& parameters) {
  return parameters.empty() ? heading.name : heading.name + ":" + join(parameters, ":");
}

Heaps read_parameters(std::span<const Text> words, const Heading& heading) {
  std::vector<Text> parameters;
  for (const Text& word : words) {
    for (const Text& parameter : split(word, ',')) parameters.push_back(parameter);
  }
  const std::size_t count = heading.parameters.size();
  expect_parameters(parameters, count, count, usage_of(heading));
  Heaps values;
  for (const Text& parameter : parameters) values.push_back(read_number(parameter));
  return values;
}

}  // namespace

std::string rule_text(const Node& rule) {
  std::vector<std::string> lines;
  for (const Text& line : split({rule.text}, '\n')) {
    const Text code = trim({line.text.substr(0, line.text.find_first_of("#\r"))});
    if (!code.text.empty()) lines.emplace_back(code.text);
  }
  return join(lines, " ");
}

Description describe_rule(const Node& rule, std::shared_ptr<const Source> source, Games games,
                          Budget& budget) {
  const Heading heading(rule);
  const Heaps samples(heading.parameters.size(), sample_parameter);
  const std::string sample = spelling_of(heading, samples);
  const Structure structure = structure_of(read_rule(heading, samples, *source, games), budget);
  std::string example = sample;
  for (std::size_t heap = 0; heap < heading.pattern->children.size(); ++heap) {
    example += heading.pattern->children.size() > 4 ? " 1" : fmt::format(" {}", 5 + heap);
  }
  return {
      .name = heading.name,
      .title = "Your rule " + heading.name,
      .family = "your rules",
      .usage = usage_of(heading),
      .rules = rule_text(rule),
      .source = source->origin,
      .solved = {fmt::format("{} goes to {}.", sample, engine_in_words(structure))},
      .examples = {example},
      .make =
          [rule, source, games = std::move(games), &budget](std::span<const Text> words,
                                                            Catalogue& /*catalogue*/) {
            const Heading heading(rule);
            const Heaps parameters = read_parameters(words, heading);
            return UserRuleset::make(spelling_of(heading, parameters),
                                     read_rule(heading, parameters, *source, games), budget);
          },
  };
}

}  // namespace bouton::language
