// `bouton discover`: looks for a formula, and presents it as the conjecture that it is.
#include "tools/guesses/discover.h"

#include "api/guesses.h"
#include "core/text.h"

namespace bouton {
namespace {

std::optional<MepSettings> read_mep(const Call& call) {
  if (call.choice("method", {"enumerate", "mep"}) != "mep") {
    for (const char* flag : {"runs", "population", "generations", "genes", "score"}) {
      if (call.has(flag)) throw InputError(fmt::format("--{} goes with --method mep", flag));
    }
    return std::nullopt;
  }
  MepSettings settings;
  const auto read = [&](const char* flag, std::size_t& setting, int least, int most) {
    if (const auto given = call.number(flag, least, most))
      setting = static_cast<std::size_t>(*given);
  };
  read("population", settings.population, 2, 10'000);
  read("generations", settings.generations, 0, 100'000);
  read("genes", settings.genes, 2, 200);
  settings.last_gene =
      call.has("score") ? call.choice("score", {"best", "last"}) == "last" : call.has("runs");
  return settings;
}

DiscoverOptions read_options(const Call& call, const Family& family) {
  DiscoverOptions options{.mep = read_mep(call)};
  options.quantity = read_quantity(call, options.mep || family.misere);
  if (options.quantity == Quantity::grundy && (options.mep || family.misere)) {
    throw InputError(fmt::format("{} gives outcomes, not Grundy values: use --of outcome",
                                 options.mep ? "--method mep" : "misère play"));
  }
  options.seed = call.number("seed", 0, INT64_MAX).value_or(1);
  if (const auto test = call.text("test")) {
    options.test = with_ranges(read_family(*test, call.registry()));
    options.test->misere = family.misere;
  }
  return options;
}

std::string for_shell(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

// The command that repeats the test.
std::string check_line(const Call& call, const Candidate& candidate, Quantity quantity) {
  Family family = candidate.tested.family;
  const bool misere = std::exchange(family.misere, false);
  std::string line = "bouton check " + for_shell(to_string(family));
  for (const auto& [name, value] : call.request().flags) {
    if (name == "rule" || name == "rules" || name == "where") {
      line += fmt::format(" --{} {}", name, for_shell(value));
    }
  }
  if (misere) line += " --misere";
  if (candidate.tested.symmetry == Symmetry::unordered) line += " --unordered";
  if (candidate.tested.symmetry == Symmetry::distinct) line += " --distinct";
  return fmt::format("{} --{} {}", line, quantity == Quantity::grundy ? "grundy" : "losing",
                     for_shell(candidate.formula));
}

std::string to_text(const Call& call, const std::optional<Candidate>& candidate,
                    Quantity quantity) {
  if (!candidate) return "Formula: none within the budget.\n";
  const std::string fitted = fmt::format("{} ({})", to_string(candidate->fitted),
                                         counted(candidate->fitted_positions, "position"));
  if (candidate->report.failures > 0) {
    return fmt::format(
        "Formula: none within the budget.\nThe best attempt, {}, fits {} and fails beyond:\n  {}\n",
        candidate->formula, fitted,
        to_text(candidate->report.counterexamples[0], quantity, "the formula"));
  }
  return fmt::format(
      "CONJECTURE: {} {}\nSize {}, fitted to {}.\nIt also holds for {} ({}), which the search "
      "never "
      "saw. It is not proved.\nTo test it further:\n  {}\n",
      quantity == Quantity::grundy ? "the value is" : "P exactly when", candidate->formula,
      candidate->size, fitted, to_string(candidate->tested),
      counted(candidate->report.checked, "position"), check_line(call, *candidate, quantity));
}

Json to_json(const Call& call, const std::optional<Candidate>& candidate, Quantity quantity) {
  const bool holds = candidate && candidate->report.failures == 0;
  Json json;
  json.set("of", quantity == Quantity::grundy ? "grundy" : "outcome")
      .set("formula", holds ? Json(candidate->formula) : Json())
      .set("status", holds ? "conjecture" : "none");
  if (!candidate) return json;
  const Symmetry symmetry = candidate->tested.symmetry;
  json.set("size", candidate->size)
      .set("assumes", symmetry == Symmetry::none        ? Json()
                      : symmetry == Symmetry::unordered ? Json("unordered")
                                                        : Json("distinct"))
      .set("fitted", to_string(candidate->fitted.family))
      .set("tested", to_string(candidate->tested.family))
      .set("checked", BigInt(candidate->report.checked));
  if (holds) return json.set("check", check_line(call, *candidate, quantity));
  return json.set("refuted", candidate->formula)
      .set("counterexample", to_json(candidate->report.counterexamples[0]));
}

void benchmark(const Call& call, const Domain& domain, const DiscoverOptions& options,
               std::int64_t runs) {
  const MepBenchmark result = benchmark_mep(domain, options, runs, call.planner());
  const MepSettings& settings = *options.mep;
  if (call.json()) {
    call.write_json(to_json(call, result.shortest, options.quantity)
                        .set("runs", runs)
                        .set("successes", result.successes)
                        .set("survivors", result.survivors)
                        .set("positions", result.positions)
                        .set("moves", result.moves)
                        .set("score", settings.last_gene ? "last" : "best"));
    return;
  }
  call.write(fmt::format(
      "{} and {}; population {}, {}, {}, scored by the {} gene.\n"
      "{} of {} succeeded ({}%), and {} of their formulas also held on the larger box.\n{}",
      counted(result.positions, "position"), counted(result.moves, "move"), settings.population,
      counted(settings.generations, "generation"), counted(settings.genes, "gene"),
      settings.last_gene ? "last" : "best", result.successes, counted(runs, "run"),
      (200 * result.successes / runs + 1) / 2, result.survivors,
      to_text(call, result.shortest, options.quantity)));
}

int run(const Call& call) {
  const Domain domain = read_domain(call, with_ranges(read_family(call.input(), call.registry())));
  const DiscoverOptions options = read_options(call, domain.family);
  if (const auto runs = call.number("runs", 1, 1'000'000)) {
    benchmark(call, domain, options, *runs);
    return 0;
  }
  const std::optional<Candidate> candidate = discover(domain, options, call.planner());
  if (call.json()) {
    call.write_json(to_json(call, candidate, options.quantity));
  } else {
    call.write(to_string(domain) + "\n" + to_text(call, candidate, options.quantity));
  }
  return 0;
}

}  // namespace

Command discover_command() {
  return {
      .name = "discover",
      .usage = "FAMILY",
      .summary = "Look for a formula for the values or the P-positions",
      .details =
          "Fits a short formula in a, b, c... to the family, then tests it on a larger one. The "
          "result is a conjecture, ready for `bouton check`. If nothing fits, it tries again with "
          "one position from each symmetry class, and says so. --method mep evolves a condition "
          "for P as in Oltean's paper; with --runs it counts how often that succeeds.",
      .flags = with_domain_flags({
          {"of", "grundy|outcome",
           "What the formula gives (the Grundy value, where there is one)."},
          {"method", "enumerate|mep", "By size, or by Multi Expression Programming."},
          {"test", "FAMILY", "The larger family to test on."},
          {"seed", "N", "For the random choices (1)."},
          {"runs", "N", "For mep, count the successes of N runs."},
          {"population", "N", "For mep, chromosomes (100)."},
          {"generations", "N", "For mep, generations (100)."},
          {"genes", "N", "For mep, genes in a chromosome (15)."},
          {"score", "best|last",
           "For mep, the gene that counts (best; with --runs last, as published)."},
      }),
      .examples = {"discover nim 3x0..7", "discover nim 3x0..9 --misere",
                   "discover nim 4 4 4 4 --method mep"},
      .run = run,
  };
}

}  // namespace bouton
