// `bouton check`: tests a formula, or a list of terms, against the true answers.
#include <algorithm>

#include "api/family_flags.h"
#include "api/guesses.h"
#include "api/render.h"
#include "core/files.h"
#include "core/text.h"
#include "core/text_file.h"
#include "planner/formulas.h"
#include "tools/guesses/terms.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

constexpr std::int64_t default_shown = 10;
constexpr std::int64_t max_shown = 1'000'000;

struct Checked {
  Domain domain;
  Quantity quantity = Quantity::grundy;
  std::string claim;  // what was tested
  std::string guess;  // where it came from
  CheckReport report;
};

Checked check_expression(const Call& call, const std::string& flag, Domain domain,
                         std::size_t shown) {
  const Formula formula =
      read_formula(call.planner(), *call.text(flag), domain.family.axes.size(), "--" + flag);
  const bool values = flag == "grundy";
  Checked checked{std::move(domain), values ? Quantity::grundy : Quantity::outcome,
                  (values ? "the value is " : "P exactly when ") + formula.text(), "the formula"};
  checked.report =
      check_formula(checked.domain, checked.quantity, formula, shown, Gaps::refuse, call.planner());
  return checked;
}

// Like along_range, over two ranges. The first term is that of the corner.
TermAt over_table(const Terms& terms, Flattening order, Family& family) {
  const std::int64_t count = std::ssize(terms.values);
  const std::int64_t width = size_of(family.axes[1].range).to_int64();
  const BigInt reach = order == Flattening::rows ? count : isqrt(2 * count);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Range range = family.axes[axis].range;
    family = with_range(family, axis, {range.first, std::min(range.last, range.first + reach)});
  }
  return [&terms, order, count, width = std::min(width, count)](View steps) -> const BigInt* {
    const std::int64_t down = steps[0];
    const std::int64_t across = steps[1];
    std::int64_t index = down * width + across;
    if (order == Flattening::antidiagonals)
      index = (down + across) * (down + across + 1) / 2 + down;
    if (order == Flattening::triangle)
      index = across > down ? count : down * (down + 1) / 2 + across;
    return index < count ? &terms.values[static_cast<std::size_t>(index)] : nullptr;
  };
}

TermAt place_terms(const Call& call, const Terms& terms, Family& family) {
  if (family.axes.size() > 2) throw InputError("terms are compared with one range, or two");
  if (family.axes.size() == 2) return over_table(terms, read_order(call, 2), family);
  return along_range(terms, read_offset(call), family);
}

Checked check_list(const Call& call, const std::string& flag, Domain domain, std::size_t shown) {
  const std::string given = *call.text(flag);
  const Terms terms = flag == "bfile" ? read_terms(decode_text(read_file(given)), given)
                                      : read_terms(given, "--terms");
  for (const std::string& note : terms.notes) call.output().note(note);
  const TermAt term_at = place_terms(call, terms, domain.family);

  const Quantity quantity = read_quantity(call, domain.family.misere);
  Checked checked{std::move(domain), quantity,
                  quantity == Quantity::outcome ? "the terms are the outcomes (0 = P, 1 = N)"
                                                : "the terms are the Grundy values",
                  "the list"};
  checked.report = check_terms(checked.domain, quantity, term_at, shown, call.planner());
  if (checked.report.checked < terms.values.size()) {
    call.output().note(fmt::format("only {} of the {} terms belong to positions of the family",
                                   checked.report.checked, terms.values.size()));
  }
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
          {"order", "antidiagonals|triangle|rows", "How the terms run through two ranges."},
          {"show", "N", "How many counterexamples to list (10)."},
      }),
      .examples = {"check nim 3x0..31 --losing 'a xor b xor c == 0'",
                   "check subtraction:1,2,3 0..1000 --grundy 'a % 4'",
                   "check octal:0.77 --terms 0,1,2,3,1,4,3,2,1,4,2,6"},
      .run = run,
  };
}

}  // namespace bouton
