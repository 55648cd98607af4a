#include <algorithm>

#include "api/family_flags.h"
#include "api/pictures/growth.h"
#include "api/pictures/picture_flags.h"
#include "api/render.h"
#include "core/text.h"
#include "formats/fields.h"
#include "tools/growth/formulas.h"

namespace bouton {
namespace {

using namespace growth;

constexpr std::int64_t max_quadratics = 100'000;
// Reducing a fraction takes time quadratic in its length.
constexpr std::uint64_t max_quadratic_bits = 1 << 16;

std::vector<std::string> formats() {
  return {"text", "json", "csv", "bfile", "terms", "svg", "png"};
}

void list_patterns(const Call& call) {
  Json list = Json::array();
  std::string text;
  for (const Pattern& pattern : patterns()) {
    list.push(Json()
                  .set("name", pattern.name)
                  .set("title", pattern.title)
                  .set("rule", pattern.rule)
                  .set("source", pattern.source)
                  .set("methods", pattern.methods())
                  .set("cumulative", pattern.automaton.has_value()));
    text += fmt::format("{}: {}\n{}{}", pattern.name, pattern.title, wrap(pattern.rule, 2),
                        wrap(pattern.source, 2));
  }
  call.json() ? call.write_json(Json().set("patterns", list)) : call.write(text);
}

Growth read_growth(const Call& call) {
  const std::vector<Text> given = words({call.input()});
  if (given.empty())
    throw InputError(
        "name a pattern and a stage, as in `grow toothpick 32`; --list shows them all");
  const Pattern& pattern = pattern_named(given[0].text);
  if (given.size() != 2) {
    throw InputError(fmt::format(
        "give one stage or a range of stages: `grow {0} 32`, `grow {0} 0..32`", pattern.name));
  }
  return {pattern, read_range(given[1]), call.choice("method", pattern.methods())};
}

std::optional<Quadratic> quadratic_of(const Growth& asked, Budget& budget) {
  const BigInt& stage = asked.stages.last;
  if (!asked.pattern.has_quadratics() || stage.is_zero() || stage.bit_length() > max_quadratic_bits)
    return std::nullopt;
  return quadratic_through(stage, budget);
}

std::string coefficient_of(const Quadratic& quadratic) {
  return fmt::format("{}/{}", quadratic.numerator, quadratic.denominator);
}

Json to_json(const Quadratic& quadratic) {
  return Json()
      .set("m", quadratic.m)
      .set("a", quadratic.a)
      .set("coefficient", coefficient_of(quadratic));
}

void list_quadratics(const Call& call, const Growth& asked) {
  if (!asked.pattern.has_quadratics()) throw InputError("--quadratics belong to ulam-warburton");
  if (asked.stages.last > max_quadratics)
    throw LimitError(fmt::format("--quadratics lists m up to {}", max_quadratics));
  const std::string format = read_format(call, formats());
  if (format != "text" && format != "json" && format != "csv")
    throw InputError("--quadratics are listed as text, json or csv; --chart totals draws them");
  deliver(call, [&](Writer& out) {
    const char gap = format == "csv" ? ',' : ' ';
    if (format == "text")
      out << "At every stage n = m 2^k there are coefficient n^2 - 1/3 cells.\n";
    if (format != "json") out << fmt::format("m{0}a{0}coefficient\n", gap);
    Json list = Json::array();
    for (BigInt m = 1; m <= asked.stages.last; m += 2) {
      const Quadratic quadratic = quadratic_through(m, call.budget());
      if (format == "json") {
        list.push(to_json(quadratic));
      } else {
        out << fmt::format("{1}{0}{2}{0}{3}\n", gap, m, quadratic.a, coefficient_of(quadratic));
      }
    }
    if (format == "json") out << Json().set("quadratics", list).dump() << '\n';
  });
}

// The totals of a run of stages, and what each stage added.
class Tally {
 public:
  Tally(const Growth& asked, Budget& budget)
      : first_(asked.stages.first),
        totals_(totals(asked.pattern, {first_.is_zero() ? 0 : first_ - 1, asked.stages.last},
                       asked.method, budget)) {
    if (first_.is_zero()) totals_.value.insert(totals_.value.begin(), BigInt());
  }

  const Method& method() const { return totals_.method; }
  std::size_t size() const { return totals_.value.size() - 1; }
  BigInt stage(std::size_t row) const { return first_ + row; }
  const BigInt& total(std::size_t row) const { return totals_.value[row + 1]; }
  BigInt added(std::size_t row) const { return total(row) - totals_.value[row]; }

 private:
  BigInt first_;
  Proved<Heaps> totals_;  // from the stage before the first
};

void write_rows(const Tally& tally, char gap, Writer& out) {
  out << fmt::format("n{0}total{0}new\n", gap);
  for (std::size_t row = 0; row < tally.size(); ++row)
    out << fmt::format("{1}{0}{2}{0}{3}\n", gap, tally.stage(row), tally.total(row),
                       tally.added(row));
}

void write_stage(const Growth& asked, const Tally& tally, Budget& budget, Writer& out) {
  const BigInt& stage = asked.stages.last;
  const BigInt& total = tally.total(0);
  out << fmt::format("Stage {}: {} {}{}", stage, total, asked.pattern.unit, total == 1 ? "" : "s");
  out << (asked.pattern.automaton ? fmt::format(", {} of them new.\n", tally.added(0)) : ".\n");
  const std::optional<Quadratic> quadratic = quadratic_of(asked, budget);
  if (!quadratic) return;
  out << fmt::format("Warburton's quadratic for n = {} * 2^k: ({}) n^2 - 1/3.\n", quadratic->m,
                     coefficient_of(*quadratic));
  out << fmt::format("The sharp bound (4 n^2 - 1)/3 allows {}, and is met only at powers of 2.\n",
                     sharp_bound(stage));
}

void write_text(const Growth& asked, const Tally& tally, Budget& budget, Writer& out) {
  out << asked.pattern.title << " (" << asked.pattern.source << ")\n";
  tally.size() == 1 ? write_stage(asked, tally, budget, out) : write_rows(tally, ' ', out);
  out << method_line(tally.method()) << '\n';
}

Json summary_of(const Growth& asked, const Tally& tally, Budget& budget) {
  const std::size_t last = tally.size() - 1;
  Json answer;
  answer.set("pattern", asked.pattern.name)
      .set("stage", asked.stages.last)
      .set("total", tally.total(last))
      .set("new", tally.added(last))
      .set("method", to_json(tally.method()));
  if (const std::optional<Quadratic> quadratic = quadratic_of(asked, budget))
    answer.set("quadratic", to_json(*quadratic)).set("bound", sharp_bound(asked.stages.last));
  return answer;
}

void write_json(const Call& call, const Growth& asked, const Tally& tally, Writer& out) {
  Json answer = summary_of(asked, tally, call.budget());
  if (call.has("shapes")) add_shapes(asked, call.budget(), answer);
  if (tally.size() == 1) {
    out << answer.dump() << '\n';
    return;
  }
  write_json_with_list(answer, "rows", tally.size(), out, [&](std::size_t row, std::string& text) {
    text += Json()
                .set("n", tally.stage(row))
                .set("total", tally.total(row))
                .set("new", tally.added(row))
                .dump();
  });
}

void write_terms(const Call& call, const Tally& tally, bool bfile, Writer& out) {
  TermWriter terms(out,
                   bfile ? read_offset(call).value_or(tally.stage(0)) : std::optional<BigInt>());
  const bool added = call.has("new");
  for (std::size_t row = 0; row < tally.size(); ++row)
    terms.add((added ? tally.added(row) : tally.total(row)).str());
  terms.finish();
}

// The stages from 0, unless a range was given.
Growth as_sequence(const Call& call, Growth asked) {
  if (call.input().find("..") == std::string::npos) asked.stages.first = 0;
  return asked;
}

void draw(const Call& call, const Growth& asked, const std::string& format) {
  const PictureOptions options(call, format);
  const bool ratio = call.choice("chart", {"totals", "ratio"}) == "ratio";
  Budget& budget = call.budget();
  if (!call.has("chart")) expect_drawable(asked, budget);
  Json summary;
  const auto write = [&](Writer& out) {
    picture::Figure figure =
        call.has("chart") ? totals_figure(as_sequence(call, asked), ratio, options.pixels, budget)
                          : pattern_figure(asked, options.pixels, budget);
    const BigInt& last = asked.stages.last;
    const Tally tally({asked.pattern, {last, last}, asked.method}, budget);
    figure.title = asked.pattern.title;
    figure.subtitle =
        fmt::format("Stage {}: {}", last, counted(tally.total(0), asked.pattern.unit));
    options.write(std::move(figure), out, budget);
    summary = summary_of(asked, tally, budget);
  };
  deliver(call, write, summary);
}

void grow(const Call& call, const Growth& given) {
  expect_known_picture_name(call);
  const std::string format = read_format(call, formats());
  const bool terms = format == "bfile" || format == "terms";
  if (call.has("shapes") && format != "json") throw InputError("--shapes goes with --json");
  if (call.has("new") && !terms) throw InputError("--new goes with --format bfile or terms");
  if (format == "svg" || format == "png") return draw(call, given, format);
  for (const char* flag : {"chart", "pixels", "title"}) {
    if (call.has(flag))
      throw InputError(fmt::format("--{} is for a picture; add -o FILE.png or --format svg", flag));
  }
  const Growth asked = terms || format == "csv" ? as_sequence(call, given) : given;
  Json summary;
  const auto write = [&](Writer& out) {
    const Tally tally(asked, call.budget());
    if (call.json()) summary = summary_of(asked, tally, call.budget());
    if (format == "text") return write_text(asked, tally, call.budget(), out);
    if (format == "csv") return write_rows(tally, ',', out);
    if (format == "json") return write_json(call, asked, tally, out);
    write_terms(call, tally, format == "bfile", out);
  };
  deliver(call, write, summary);
}

int run(const Call& call) {
  if (call.misere()) throw InputError("a growth pattern has no misère form");
  if (call.has("list")) {
    list_patterns(call);
  } else if (call.has("quadratics")) {
    list_quadratics(call, read_growth(call));
  } else {
    grow(call, read_growth(call));
  }
  return 0;
}

}  // namespace

Command grow_command() {
  std::vector<std::string> names;
  for (const Pattern& pattern : patterns()) names.push_back(pattern.name);
  std::vector<Flag> flags = {
      {"list", "", "The patterns, with their rules and sources"},
      {"method", "NAME",
       "formula or simulation; for chocolate also recursion, automaton or section"},
      {"new", "", "As a sequence, what each stage adds rather than the totals"},
      {"quadratics", "", "Warburton's quadratics for ulam-warburton, for every odd m up to N"},
      {"shapes", "", "With --json: the cells or segments of each stage"}};
  flags.push_back(
      {"chart", "totals|ratio", "Draw the totals against n, or over n^2 against log2 n"});
  for (Flag& flag : picture_flags()) flags.push_back(std::move(flag));
  for (Flag& flag : family_flags(formats())) {
    if (flag.name != "size") flags.push_back(std::move(flag));
  }
  return {
      .name = "grow",
      .usage = "PATTERN N [-o FILE]",
      .summary = "Toothpicks, Ulam-Warburton cells and other growth patterns",
      .details = fmt::format(
          "The patterns are {}. A total comes from a formula where one is proved, for N of any "
          "size, and otherwise from a simulation. A..B in place of N gives those stages; a "
          "sequence for N alone starts at stage 0. A file named .png or .svg gets a picture, "
          "coloured by stage.",
          in_words(names)),
      .flags = flags,
      .examples = {"grow toothpick 10^10", "grow ulam-warburton 1000",
                   "grow y-toothpick 20 --format terms", "grow ulam-warburton 15 --quadratics",
                   "grow chocolate 11 --method section"},
      .run = run,
  };
}

}  // namespace bouton
