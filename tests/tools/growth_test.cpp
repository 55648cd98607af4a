#include <algorithm>
#include <bit>
#include <map>

#include "core/text.h"
#include "support/support.h"
#include "tools/growth/formulas.h"
#include "tools/growth/patterns.h"
#include "tools/tabulate.h"

namespace bouton::test {
namespace {

using namespace growth;

Heaps totals_to(const Pattern& pattern, std::int64_t last, const std::string& method) {
  Budget budget;
  return totals(pattern, {0, last}, method, budget).value;
}

// The published entries about a pattern whose description starts like this.
std::vector<std::pair<const Pattern*, Json>> published_figures(const std::string& what) {
  std::vector<std::pair<const Pattern*, Json>> figures;
  const Json entries = published("patterns-and-methods");
  for (const Json& entry : entries.items()) {
    for (const Pattern& pattern : patterns()) {
      if (entry["ruleset"].as_string() == pattern.name &&
          entry["what"].as_string().starts_with(what))
        figures.emplace_back(&pattern, entry["data"]);
    }
  }
  return figures;
}

TEST(Growth, EveryMethodGivesThePublishedTerms) {
  const auto figures = published_figures("count at n");
  ASSERT_EQ(figures.size(), 8U);
  for (const auto& [pattern, data] : figures) {
    Heaps terms;
    for (const Json& term : data["terms"].items()) terms.push_back(term.as_big());
    for (const std::string& method : pattern->methods())
      EXPECT_EQ(totals_to(*pattern, std::ssize(terms) - 1, method), terms)
          << pattern->name << method;
  }
}

TEST(Growth, FormulasGiveThePublishedLargeTotal) {
  const auto figures = published_figures("count at one large n");
  ASSERT_FALSE(figures.empty());
  for (const auto& [pattern, data] : figures) {
    const Result result = run(fmt::format("grow {} {} --json", pattern->name, data["n"].as_big()));
    EXPECT_EQ(result.json()["total"].as_big(), data["value"].as_big());
  }
}

TEST(Growth, IsThinnestAtThePublishedStages) {
  const auto figures = published_figures("the n in");
  ASSERT_EQ(figures.size(), 2U);
  for (const auto& [pattern, data] : figures) {
    const Heaps total = totals_to(*pattern, std::int64_t{1} << data.items().size(), "formula");
    for (std::size_t k = 0; k < data.items().size(); ++k) {
      std::size_t best = std::size_t{1} << k;
      for (std::size_t n = best; n < std::size_t{2} << k; ++n) {
        if (total[n] * best * best < total[best] * n * n) best = n;
      }
      EXPECT_EQ(BigInt(best), data.at(k).as_big()) << pattern->name;
    }
  }
}

void expect_methods_agree(std::int64_t stages, std::int64_t side) {
  for (const Pattern& pattern : patterns()) {
    const std::int64_t last = pattern.automaton ? stages : side;
    const std::vector<std::string> methods = pattern.methods();
    for (std::size_t other = 1; other < methods.size(); ++other) {
      EXPECT_EQ(totals_to(pattern, last, methods[other]), totals_to(pattern, last, methods[0]))
          << pattern.name << ' ' << methods[other];
    }
  }
}

TEST(Growth, FormulasAgreeWithSimulation) { expect_methods_agree(520, 70); }
TEST(SlowGrowth, FormulasAgreeWithSimulation) { expect_methods_agree(4100, 260); }

TEST(Growth, LiesOnWarburtonsQuadraticsAndUnderTheSharpBound) {
  Budget budget;
  const Heaps total = totals_to(pattern_named("ulam-warburton"), 520, "simulation");
  for (std::size_t n = 1; n < total.size(); ++n) {
    const Quadratic quadratic = quadratic_through(n, budget);
    EXPECT_EQ((3 * total[n] + 1) * quadratic.denominator, 3 * quadratic.numerator * n * n);
    EXPECT_EQ(gcd(quadratic.numerator, quadratic.denominator), 1);
    EXPECT_LE(total[n], sharp_bound(n));
    EXPECT_EQ(3 * total[n] + 1 == 4 * n * n, std::has_single_bit(n));
  }
}

TEST(Growth, EveryChocolateBarAgreesWithTheSolver) {
  Planner planner;
  for (std::int64_t side = 1; side <= 34; ++side) {
    const Family family =
        read_family(fmt::format("chocolate {0} {0} 1..{0} 1..{0}", side), planner.registry());
    const Table outcomes = tabulate(family, Quantity::outcome, planner);
    for (const char* method : {"recursion", "automaton", "section"}) {
      const Bar bar = build_bar(side, construction_of(method), planner.budget());
      for (std::int64_t cell = 0; cell < side * side; ++cell)
        ASSERT_EQ(bar.lost(cell / side + 1, cell % side + 1), outcomes.cells[cell] == 0)
            << method << side;
    }
  }
}

TEST(Growth, CountsHugeChocolateBars) {
  EXPECT_EQ(run("grow chocolate 2^200 --json").json()["total"].as_big(), BigInt(1) << 400);
  BigInt sum;
  for (const BigInt& count : totals_to(pattern_named("chocolate"), 1024, "formula")) sum += count;
  EXPECT_EQ(sum, (pow(BigInt(4), 10) + pow(BigInt(6), 10)) / 2);
}

TEST(Growth, NimPositionsFillTheAutomatonBesideTheirParents) {
  constexpr std::int32_t stage_count = 32;
  Budget budget;
  std::map<std::pair<int, int>, std::int64_t> born;
  simulate(*pattern_named("nim").automaton, stage_count, budget, [&](auto stage, auto pieces) {
    for (const Placed& piece : pieces) born[{piece.at.x, piece.at.y}] = stage;
  });
  for (std::int32_t a = 0; a < stage_count; ++a) {
    for (std::int32_t b = 0; b < stage_count; ++b) {
      std::array<std::int32_t, 3> heaps{a, b, a ^ b};
      const Site site = site_of_nim(heaps);
      const auto cell = born.extract({site.x, site.y});
      ASSERT_FALSE(cell.empty());
      EXPECT_EQ(cell.mapped(), (a + b + (a ^ b)) / 2 + 1);
      const std::int32_t lowest = (a | b) & -(a | b);
      for (std::int32_t& heap : heaps) heap -= (heap & lowest) != 0 ? 1 : 0;
      const Site parent = site_of_nim(heaps);
      EXPECT_EQ(std::abs(site.x - parent.x) + std::abs(site.y - parent.y), lowest != 0 ? 1 : 0);
    }
  }
  EXPECT_TRUE(born.empty());
}

TEST(Growth, WritesSequencesAndShapes) {
  EXPECT_EQ(run("grow toothpick 3 --format bfile").out, "0 0\n1 1\n2 3\n3 7\n");
  EXPECT_EQ(run("grow toothpick 2..3 --offset 7 --new").out, "7 2\n8 4\n");
  EXPECT_EQ(run("grow y-toothpick 2..3 --format csv").out, "n,total,new\n2,4,3\n3,7,3\n");
  EXPECT_EQ(run("grow toothpick 1 --json --shapes").json()["stages"].dump(),
            "[[0,0,0,1,0,0,0,-1]]");
  EXPECT_EQ(run("grow --list --json").json()["patterns"].items().size(), patterns().size());
}

TEST(Growth, RefusesWithTheLargestThatFits) {
  for (const auto& [line, largest] : {std::pair{"y-toothpick 10^9", "16384"},
                                      {"y-toothpick 4000 --memory-limit 1M", "504"},
                                      {"toothpick 5000 --format svg", "4096"},
                                      {"chocolate 2000 --method automaton", "1024"},
                                      {"toothpick 0..10^9", "1000000"},
                                      {"toothpick 10^5000", "2^4096-1"}}) {
    const Result result = run(std::string("grow ") + line);
    EXPECT_EQ(result.status, 3) << line;
    EXPECT_TRUE(result.error.ends_with(largest)) << result.error;
  }
  for (const char* line :
       {"", "toothpik 3", "toothpick", "toothpick -1", "toothpick 3 --quadratics",
        "y-toothpick 3 --method formula", "toothpick 3 --chart ratio"})
    EXPECT_EQ(run(std::string("grow ") + line).status, 2) << line;
}

}  // namespace
}  // namespace bouton::test
