#include "tools/period.h"

#include <algorithm>

#include "api/command.h"
#include "api/render.h"
#include "core/text.h"
#include "formats/fields.h"
#include "planner/notation.h"

namespace bouton {
namespace {

using Status = Periodicity::Status;

constexpr std::uint64_t longest_row = 40;   // a longer period is folded...
constexpr std::uint64_t folded_row = 20;    // ...into rows of this length
constexpr std::uint64_t shortest_row = 10;  // and a shorter one is repeated
constexpr std::uint64_t rows_at_each_end = 8;
constexpr std::uint64_t longest_latex_row = 200;
constexpr std::size_t most_json_values = 1000;
constexpr std::uint64_t largest_json_number = std::uint64_t{1} << 53;

struct Report {
  std::string game;
  bool misere = false;
  Periodicity found;
  std::optional<SequenceFacts> facts;
  std::optional<ReverseMex> reverse_mex;

  bool periodic() const { return found.status != Status::none; }
  std::uint64_t last_computed() const {
    return found.first + std::max<std::uint64_t>(found.computed, 1) - 1;
  }
  std::optional<std::uint64_t> last_exception() const {
    if (!periodic() || found.preperiod <= found.first) return std::nullopt;
    return found.preperiod - 1;
  }
  std::string cell(std::uint64_t heap) const {
    const std::int64_t value = found.values[static_cast<std::size_t>(heap - found.first)];
    if (value < 0) return value == moon_cell ? "moon" : ".";
    return !misere ? std::to_string(value) : value == 0 ? "P" : "N";
  }
  bool marked(std::uint64_t heap) const { return is_exception(found, heap).value_or(false); }
};

// The values in rows, through the first whole period. The middle of a long table is left out.
struct Wrapping {
  Wrapping(const Report& report, std::uint64_t longest) : first(report.found.first) {
    const Periodicity& found = report.found;
    by_period = report.periodic() && found.period <= longest;
    if (by_period) length = (shortest_row + found.period - 1) / found.period * found.period;
    const std::uint64_t wanted = report.periodic() ? found.preperiod + found.period : UINT64_MAX;
    const std::uint64_t held = first + found.values.size();
    whole = wanted <= held;
    const std::uint64_t rows =
        whole ? (std::max(wanted, first + 1) - first - 1) / length + 1 : rows_at_each_end;
    end = std::min(held, first + rows * length);
    for (std::uint64_t row = 0; row < rows && first + row * length < end; ++row) {
      if (row == rows_at_each_end && rows > 2 * rows_at_each_end) row = rows - rows_at_each_end;
      starts.push_back(first + row * length);
    }
  }

  bool follows_gap(std::size_t row) const {
    return row > 0 && starts[row] != starts[row - 1] + length;
  }

  std::uint64_t first;
  std::uint64_t length = folded_row;
  std::uint64_t end = 0;
  bool by_period = false;
  bool whole = false;
  std::vector<std::uint64_t> starts;
};

std::string verdict(const Report& report) {
  const Periodicity& found = report.found;
  if (!report.periodic()) {
    return fmt::format("No period found up to heap {}; --to looks further.\n",
                       report.last_computed());
  }
  const auto exception = report.last_exception();
  const std::string pattern = fmt::format(
      "Period {} from heap {}, {}, saltus {}.\n", found.period, found.preperiod,
      exception ? fmt::format("last exception {}", *exception) : "no exception", found.saltus);
  if (found.status == Status::observed) {
    return pattern +
           fmt::format("Only observed up to {}: this proves nothing about larger heaps.\n",
                       report.last_computed());
  }
  const std::string extent =
      found.computed == 0 ? "" : fmt::format(" from the heaps up to {}", report.last_computed());
  return pattern + wrap(fmt::format("This is proved{}: {}.", extent, found.test));
}

std::string facts_text(const SequenceFacts& facts) {
  std::string text = fmt::format("The largest value there is {}, first at heap {}.", facts.largest,
                                 facts.largest_at);
  if (facts.rare) {
    text += fmt::format(" Rare heaps: {}, the last being {}.", facts.rare->count, facts.rare->last);
  }
  return text + '\n';
}

std::string table_text(const Report& report) {
  const Wrapping rows(report, longest_row);
  if (rows.starts.empty()) return {};
  std::size_t width = std::to_string(rows.length - 1).size();
  bool any_marked = false;
  for (const std::uint64_t start : rows.starts) {
    for (std::uint64_t heap = start; heap < std::min(start + rows.length, rows.end); ++heap) {
      width = std::max(width, report.cell(heap).size());
      any_marked = any_marked || report.marked(heap);
    }
  }
  const std::size_t margin = std::max<std::size_t>(4, std::to_string(rows.starts.back()).size());
  std::string text = "\n";
  const auto end_line = [&] { text.erase(text.find_last_not_of(' ') + 1).push_back('\n'); };
  text += fmt::format("{:>{}} |", "heap", margin);
  for (std::uint64_t column = 0; column < rows.length; ++column) {
    text += fmt::format(" {:>{}}{}", column, width, any_marked ? " " : "");
  }
  end_line();
  for (std::size_t row = 0; row < rows.starts.size(); ++row) {
    if (rows.follows_gap(row)) text += fmt::format("{:>{}} |\n", ":", margin);
    const std::uint64_t start = rows.starts[row];
    text += fmt::format("{:>{}} |", start, margin);
    for (std::uint64_t heap = start; heap < std::min(start + rows.length, rows.end); ++heap) {
      text += fmt::format(" {:>{}}{}", report.cell(heap), width,
                          report.marked(heap) ? "*"
                          : any_marked        ? " "
                                              : "");
    }
    end_line();
  }
  if (!rows.whole) text += fmt::format("{:>{}} |\n", ":", margin);
  return any_marked ? text + "* marks an exception to the period.\n" : text;
}

std::string table_latex(const Report& report) {
  const Wrapping rows(report, longest_latex_row);
  std::string text = fmt::format("\\begin{{tabular}}{{r|{}}}\n",
                                 std::string(static_cast<std::size_t>(rows.length), 'r'));
  const std::string summary = verdict(report);
  const std::string caption =
      fmt::format("{}{}: {}{}", report.misere ? "misere " : "", report.game,
                  summary.substr(0, summary.find('\n')),
                  report.found.status == Status::observed
                      ? fmt::format(" Observed up to {}.", report.last_computed())
                      : "");
  text +=
      fmt::format("\\multicolumn{{{}}}{{l}}{{{}}} \\\\\n", rows.length + 1, latex_text(caption));
  for (std::uint64_t column = 0; column < rows.length; ++column) {
    text += fmt::format(" & {}", column);
  }
  text += " \\\\\n\\hline\n";
  for (std::size_t row = 0; row < rows.starts.size(); ++row) {
    if (rows.follows_gap(row)) text += "$\\vdots$ \\\\\n";
    text += std::to_string(rows.starts[row]);
    for (std::uint64_t heap = rows.starts[row]; heap < rows.starts[row] + rows.length; ++heap) {
      std::string cell = heap < rows.end ? report.cell(heap) : "";
      if (cell == "P" || cell == "N") cell = fmt::format("$\\mathcal{{{}}}$", cell);
      text += heap < rows.end && report.marked(heap) ? fmt::format(" & \\underline{{{}}}", cell)
                                                     : " & " + cell;
    }
    text += " \\\\\n";
  }
  return text + "\\end{tabular}\n";
}

std::string reverse_mex_text(const ReverseMex& check) {
  std::vector<std::string> heaps;
  for (const std::uint64_t heap : check.failures) heaps.push_back(std::to_string(heap));
  if (check.count > heaps.size())
    heaps.push_back(fmt::format("{} more", check.count - heaps.size()));
  std::string text = "Reverse-mex (a heap's value is the mex of the heaps that can move to it) ";
  if (check.count == 0) {
    text += check.settled ? "holds at every heap."
                          : fmt::format("holds at every heap below {}.", check.checked);
  } else if (check.holds_from) {
    text += fmt::format("fails at {}: {}. It holds from heap {} on.", counted(check.count, "heap"),
                        in_words(heaps), *check.holds_from);
  } else {
    text +=
        fmt::format("fails at {} below {}: {}.{}", counted(check.count, "heap"), check.checked,
                    in_words(heaps), check.settled ? " It fails in every later period too." : "");
  }
  return '\n' + wrap(text);
}

// Only a formula for an enormous parameter gives a number that JSON cannot hold.
Json json_number(std::uint64_t number) {
  return number <= largest_json_number ? Json(number) : Json(BigInt(number));
}

Json to_json(const Report& report) {
  const Periodicity& found = report.found;
  const auto if_periodic = [&](Json value) { return report.periodic() ? value : Json(); };
  Json json;
  json.set("ruleset", report.game).set("convention", report.misere ? "misere" : "normal");
  json.set("status", !report.periodic()               ? "none"
                     : found.status == Status::proved ? "proved"
                                                      : "observed");
  json.set("period", if_periodic(json_number(found.period)));
  json.set("preperiod", if_periodic(json_number(found.preperiod)));
  json.set("saltus", if_periodic(found.saltus));
  json.set("last_exception", report.last_exception());
  json.set("test", found.status == Status::proved ? Json(found.test) : Json());
  json.set("computed_to", found.computed > 0 ? Json(report.last_computed()) : Json());
  if (const auto& facts = report.facts) {
    json.set("largest", facts->largest).set("largest_at", facts->largest_at);
    if (facts->rare) json.set("rare_heaps", facts->rare->count).set("last_rare", facts->rare->last);
  }

  Json values = Json::array();
  Json exceptions = Json::array();
  for (std::size_t i = 0; i < std::min(found.values.size(), most_json_values); ++i) {
    values.push(report.cell(found.first + i));
    if (report.marked(found.first + i)) exceptions.push(found.first + i);
  }
  json.set("first_heap", found.first).set("values", std::move(values));
  json.set("exceptions", std::move(exceptions));
  if (const auto& check = report.reverse_mex) {
    json.set("reverse_mex", Json()
                                .set("failures", check->failures)
                                .set("count", check->count)
                                .set("checked_below", check->checked)
                                .set("holds_from", check->holds_from));
  }
  return json;
}

int run(const Call& call) {
  const Family family = read_family(call.input(), call.registry());
  const Term& fixed = growing_term(family);
  const Play play{family.misere || call.misere(), family.corner[0].pass};
  const bool latex = call.choice("format", {"text", "latex"}) == "latex";
  std::optional<std::uint64_t> limit;
  if (const auto to = call.number("to", 0, std::int64_t{1} << 53)) limit = *to;

  Report report{to_string(family), play.misere, find_period(fixed, play, limit, call.planner())};
  report.facts = sequence_facts(fixed, play, report.found, call.planner());
  if (call.has("reverse-mex")) {
    report.reverse_mex = check_reverse_mex(fixed, play, report.found, call.planner());
  }
  if (call.json()) {
    Json json = to_json(report);
    call.write_json(latex ? json.set("latex", table_latex(report)) : json);
  } else if (latex) {
    call.write(table_latex(report));
  } else {
    call.write(fmt::format("{}  ({})\n{}{}{}{}", report.game,
                           convention_in_words(family.corner, play.misere), verdict(report),
                           report.facts ? facts_text(*report.facts) : "", table_text(report),
                           report.reverse_mex ? reverse_mex_text(*report.reverse_mex) : ""));
  }
  return 0;
}

}  // namespace

Command period_command() {
  return {
      .name = "period",
      .group = Group::explore,
      .usage = "RULESET [HEAP...]",
      .summary = "The least period, preperiod and saltus as one heap grows",
      .details =
          "The heap left out is the one that grows. The period is proved where a test "
          "applies, and is otherwise only observed; an observed period never answers a "
          "position. In misère play it is the period of the outcomes.",
      .flags = {{"to", "N", "Look as far as heap N, instead of for a few seconds' work."},
                {"reverse-mex", "",
                 "List the heaps whose value is not the mex of the heaps that can move to them."},
                {"format", "text|latex", "With `latex`, a tabular in rows one period long."}},
      .examples = {"period kayles", "period octal:0.16", "period wythoff 5",
                   "period pass subtraction:2,12,14 --reverse-mex"},
      .run = run};
}

}  // namespace bouton
