// `bouton check`: tests a formula, or a list of terms, against the true answers.
#include <algorithm>

#include "api/guesses.h"
#include "api/render.h"
#include "core/files.h"
#include "core/text.h"
#include "core/text_file.h"
#include "planner/formulas.h"
#include "tools/guesses/terms.h"

namespace bouton {
namespace {

constexpr std::int64_t default_shown = 10;
constexpr std::int64_t max_shown = 1'000'000;

struct Checked {
  Domain domain;
  Quantity quantity = Quantity::grundy;
  std::string claim;  // what was tested, to start a sentence
  std::string guess;  // its source, within one
  CheckReport report;
};

Checked check_expression(const Call& call, const std::string& flag, Domain domain,
                         std::size_t shown) {
  const Formula formula =
      read_formula(call.planner(), *call.text(flag), domain.family.axes.size(), "--" + flag);
  const bool values = flag == "grundy";
  Checked checked{std::move(domain), values ? Quantity::grundy : Quantity::outcome,
                  (values ? "The value is " : "P exactly when ") + formula.text(), "the formula"};
  checked.report =
      check_formula(checked.domain, checked.quantity, formula, shown, Gaps::refuse, call.planner());
  return checked;
}

// Gives the family its one range, if it has none: the heap left out is the one that grows.
void expect_one_range(Family& family, const Range& numbered) {
  if (family.axes.empty() && family.corner.back().terms.back().rules->traits().plain_heaps) {
    Component& last = family.corner.back();
    Heaps& heaps = last.terms.back().heaps;
    family.axes.push_back(
        {numbered, family.corner.size() - 1, last.terms.size() - 1, heaps.size()});
    heaps.push_back(numbered.first);
  }
  if (family.axes.size() != 1) throw InputError("terms are compared with a family of one range");
}

Checked check_list(const Call& call, const std::string& flag, Domain domain, std::size_t shown) {
  if (domain.where || domain.symmetry != Symmetry::none) {
    throw InputError("--where, --unordered and --distinct go with --losing or --grundy");
  }
  const std::string given = *call.text(flag);
  const Terms terms = flag == "bfile" ? read_terms(decode_text(read_file(given)), given)
                                      : read_terms(given, "--terms");
  for (const std::string& note : terms.notes) call.output().note(note);

  Family& family = domain.family;
  const std::optional<std::int64_t> offset = call.number("offset", -INT32_MAX, INT32_MAX);
  const bool whole = family.axes.empty();
  const BigInt start = whole && !offset ? std::max<BigInt>(terms.first_index.value_or(0), 0) : 0;
  expect_one_range(family, {start, start + terms.values.size() - 1});
  Axis& axis = family.axes[0];
  // The heap that the first term is about.
  BigInt first = terms.first_index.value_or(axis.range.first);
  if (offset && terms.first_index) first += axis.range.first - *offset;
  const BigInt last = first + terms.values.size() - 1;
  const Range both{std::max(axis.range.first, first), std::min(axis.range.last, last)};
  if (both.first > both.last) {
    throw InputError(
        fmt::format("the terms are about {}..{}, which is outside the range; see --offset",
                    brief(first), brief(last)));
  }
  const BigInt count = both.last - both.first + 1;
  if (count < terms.values.size() || both.last < axis.range.last || both.first > axis.range.first) {
    call.output().note(fmt::format("the terms are about {}..{}, so only {}..{} is compared",
                                   brief(first), brief(last), brief(both.first), brief(both.last)));
  }
  axis.range = both;
  family.corner[axis.component].terms[axis.term].heaps[axis.heap] = both.first;

  const bool outcomes =
      call.has("of") ? call.choice("of", {"grundy", "outcome"}) == "outcome" : family.misere;
  Checked checked{
      domain, outcomes ? Quantity::outcome : Quantity::grundy,
      outcomes ? "The terms are the outcomes (0 = P, 1 = N)" : "The terms are the Grundy values",
      "the list"};
  const auto compared =
      std::span(terms.values).subspan((both.first - first).small(), count.small());
  checked.report = check_terms(family, checked.quantity, compared, shown, call.planner());
  return checked;
}

void write_text(const Call& call, const Checked& checked) {
  const CheckReport& report = checked.report;
  call.write(fmt::format("{}\nGuess: {}.\n", to_string(checked.domain), checked.claim));
  if (report.failures == 0) {
    call.write(fmt::format("It holds for {}. That is evidence, not a proof.\n",
                           report.checked == 1 ? std::string("this 1 position")
                                               : "these " + counted(report.checked, "position")));
    return;
  }
  call.write(fmt::format("It fails at {} of {}.{}\n", report.failures,
                         counted(report.checked, "position"),
                         report.counterexamples.empty() ? "" : " The smallest:"));
  for (const Counterexample& counterexample : report.counterexamples) {
    call.write("  " + to_text(counterexample, checked.quantity, checked.guess) + "\n");
  }
}

void write_json(const Call& call, const Checked& checked) {
  Json counterexamples = Json::array();
  for (const Counterexample& each : checked.report.counterexamples) {
    counterexamples.push(to_json(each));
  }
  call.write_json(Json()
                      .set("family", to_string(checked.domain.family))
                      .set("convention", checked.domain.family.misere ? "misere" : "normal")
                      .set("claim", checked.claim)
                      .set("holds", checked.report.failures == 0)
                      .set("checked", BigInt(checked.report.checked))
                      .set("failures", BigInt(checked.report.failures))
                      .set("counterexamples", std::move(counterexamples))
                      .set("method", to_json(checked.report.method)));
}

int run(const Call& call) {
  std::vector<std::string> given = {"losing", "grundy", "bfile", "terms"};
  std::erase_if(given, [&](const std::string& flag) { return !call.has(flag); });
  if (given.size() != 1) {
    throw InputError(
        "check needs one of --losing EXPR, --grundy EXPR, --bfile FILE or --terms LIST");
  }
  const auto shown =
      static_cast<std::size_t>(call.number("show", 0, max_shown).value_or(default_shown));
  Domain domain = read_domain(call, read_family(call.input(), call.registry()));
  const Checked checked = given[0] == "losing" || given[0] == "grundy"
                              ? check_expression(call, given[0], std::move(domain), shown)
                              : check_list(call, given[0], std::move(domain), shown);
  if (checked.report.checked == 0) {
    throw InputError(to_string(checked.domain) + " holds no position to check");
  }
  call.json() ? write_json(call, checked) : write_text(call, checked);
  return checked.report.failures == 0 ? 0 : 1;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .usage = "FAMILY",
      .summary = "Test a guess on every position of a family",
      .details =
          "The guess is a formula in a, b, c..., which stand for the ranges in order, or a list of "
          "terms. A formula may ask about another game, as in grundy(octal:0.07 a). The smallest "
          "counterexamples come first, and make the exit status 1. A guess that holds is still "
          "not proved.",
      .flags = with_domain_flags({
          {"losing", "EXPR", "The guess: a position is P exactly when EXPR holds."},
          {"grundy", "EXPR", "The guess: the Grundy value is EXPR."},
          {"bfile", "FILE", "The guess: the terms of a b-file, or of a list in a file."},
          {"terms", "LIST", "The guess: terms such as 0,1,0,1,2, from the start of the range."},
          {"of", "grundy|outcome", "What the terms are (outcomes are 0 = P and 1 = N)."},
          {"offset", "N", "The b-file's index for the start of the range, if it is not the heap."},
          {"show", "N", "How many counterexamples to list (10)."},
      }),
      .examples = {"check nim 3x0..31 --losing 'a xor b xor c == 0'",
                   "check subtraction:1,2,3 0..1000 --grundy 'a % 4'",
                   "check octal:0.77 --terms 0,1,2,3,1,4,3,2,1,4,2,6"},
      .run = run,
  };
}

}  // namespace bouton
