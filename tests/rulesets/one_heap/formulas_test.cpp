// Lasker's Nim, partition games, restricted Nim, mixed-radix Nim and the product games: their
// formulas against the plain rules further out than search reaches, and on huge heaps.
#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "maths/finite_field.h"
#include "maths/partition_values.h"
#include "maths/residues.h"
#include "planner/moves.h"
#include "rulesets/shared/cut_patterns.h"
#include "support/support.h"

namespace bouton {
namespace {

using Texts = std::vector<std::string>;

const Texts restricted = {"half", "under-half", "sqrt", "pow2", "1",   "7",
                          "1/1",  "1/3",        "2/3",  "3/7",  "1/20"};

class OneHeap : public testing::Test {
 protected:
  BigInt value(const std::string& text) {
    return planner.value_of(test::position(planner, text)).value;
  }
  bool loses(const std::string& text) {
    return planner.outcome_of(test::position(planner, text), false).value == Outcome::P;
  }
  BigInt value(const Ruleset& rules, const Heaps& heaps) {
    return rules.value(heaps, planner)->value;
  }

  // The theorem's moves to a value, each as its parts. They must differ, and have that value.
  std::set<Heaps> moves_to(const Ruleset& rules, const Heaps& heaps, const BigInt& target,
                           std::size_t limit) {
    MoveList moves(limit);
    const Coverage coverage = rules.moves_to_value(heaps, false, target, moves, planner);
    complete = coverage == Coverage::all && !moves.cut_short();
    std::set<Heaps> found;
    for (const Option& option : moves.options()) {
      Heaps parts;
      BigInt sum = 0;
      for (const Term& part : option.leaves) {
        parts.insert(parts.end(), part.heaps.begin(), part.heaps.end());
        sum ^= value(rules, part.heaps);
      }
      EXPECT_EQ(sum, target) << rules.print(heaps) << " to " << join(parts, " ");
      EXPECT_TRUE(found.insert(parts).second)
          << rules.print(heaps) << " twice to " << join(parts, " ");
    }
    return found;
  }

  // The plain options of a summand, by the value that the theorem gives them.
  std::map<BigInt, std::set<Heaps>> options(const Ruleset& rules, const State& state) {
    struct Collector : Sink {
      std::vector<std::vector<Heaps>> all;
      bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
        all.emplace_back();
        for (const Piece& piece : pieces) all.back().push_back(to_heaps(piece.state));
        return true;
      }
    } collector;
    rules.moves(state, collector);
    std::map<BigInt, std::set<Heaps>> by_value;
    for (const std::vector<Heaps>& pieces : collector.all) {
      Heaps parts;
      BigInt sum = 0;
      for (const Heaps& piece : pieces) {
        parts.insert(parts.end(), piece.begin(), piece.end());
        sum ^= value(rules, piece);
      }
      by_value[sum].insert(parts);
    }
    return by_value;
  }

  // The value is the mex of the options' values, and the moves to each value are those options.
  void expect_follows_rules(const Ruleset& rules, const State& state) {
    SCOPED_TRACE(rules.print(to_heaps(state)));
    auto by_value = options(rules, state);
    BigInt mex = 0;
    while (by_value.contains(mex)) ++mex;
    ASSERT_EQ(value(rules, to_heaps(state)), mex);
    const BigInt last = by_value.empty() ? 1 : by_value.rbegin()->first + 2;
    for (BigInt target = 0; target <= last; ++target) {
      ASSERT_TRUE(moves_to(rules, to_heaps(state), target, 100'000) == by_value[target])
          << target.str();
      ASSERT_TRUE(complete);
    }
  }

  BigInt below(const BigInt& bound) {
    BigInt number = 0;
    for (std::uint64_t bits = 0; bits < bound.bit_length() + 32; bits += 64)
      number = (number << 64) + random();
    return number % bound;
  }

  Planner planner;
  std::mt19937_64 random{7};
  bool complete = false;
};

TEST_F(OneHeap, FormulasFollowTheRules) {
  Texts spellings = {"lasker"};
  for (const std::string& rule : restricted) {
    spellings.push_back("maximum:" + rule);
    spellings.push_back("minimum:" + rule);
  }
  for (const std::string& spelling : spellings) {
    const RulesetPtr rules = planner.ruleset(spelling);
    const Buffer<std::int64_t> table = *rules->sequence(5'000, planner);
    for (std::size_t heap = 0; heap < table.size(); ++heap)
      ASSERT_EQ(value(*rules, {heap}), table[heap]) << spelling;
    for (std::int64_t heap = 0; heap < 1100; heap += heap < 70 ? 1 : 59)
      expect_follows_rules(*rules, {heap});
  }
}

TEST_F(OneHeap, HugeRestrictedHeapsReachEverySmallerValueLegally) {
  for (const std::string& rule : restricted) {
    const RulesetPtr maximum = planner.ruleset("maximum:" + rule);
    const RulesetPtr minimum = planner.ruleset("minimum:" + rule);
    for (int trial = 0; trial < 20; ++trial) {
      const BigInt heap = below(BigInt(1) << (trial % 2 == 0 ? 64 : 150));
      for (const RulesetPtr& rules : {maximum, minimum}) {
        const BigInt own = value(*rules, {heap});
        EXPECT_TRUE(moves_to(*rules, {heap}, own, 3).empty());
        if (own.is_zero()) continue;
        const std::set<Heaps> moves = moves_to(*rules, {heap}, below(own), 3);
        ASSERT_FALSE(moves.empty()) << rules->print({heap});
        EXPECT_LT(moves.rbegin()->at(0), heap);
      }
    }
  }
}

TEST_F(OneHeap, MaximumNimMatchesItsPublishedSequenceAndIsFractal) {
  const Json figures = test::published("one-heap");
  std::size_t checked = 0;
  for (const Json& figure : figures.items()) {
    if (figure["ruleset"].as_string() != "maximum:half") continue;
    for (const Json& term : figure["data"]["grundy"].items()) {
      EXPECT_EQ(value(fmt::format("maximum:half {}", checked++)), term.as_big());
    }
  }
  EXPECT_GT(checked, 80U);
  for (const std::string rule : {"half", "sqrt", "2/5"}) {
    const Buffer<std::int64_t> values =
        *planner.ruleset("maximum:" + rule)->sequence(2000, planner);
    std::set<std::int64_t> seen;
    std::size_t kept = 0;
    for (const std::int64_t term : values) {
      if (seen.insert(term).second) continue;
      ASSERT_EQ(term, values[kept++]) << rule;
    }
  }
}

TEST_F(OneHeap, PartitionTablesFollowTheRules) {
  for (const std::string set : {"1,2", "1,2,7", "1,4,5", "1,4", "3,4", "1-3", "1,3"}) {
    for (std::int64_t heap = 0; heap <= 22; ++heap)
      expect_follows_rules(*planner.ruleset("cut:" + set), {heap});
  }
  for (const std::int64_t heap : {150, 160})
    expect_follows_rules(*planner.ruleset("cut:1,2"), {heap});
}

TEST_F(OneHeap, SolvedPartitionClassesMatchTheirTables) {
  int solved = 0;
  for (unsigned members = 1; members < 256; ++members) {
    State cuts;
    std::vector<std::size_t> part_counts;
    for (unsigned c = 1; c <= 8; ++c) {
      if ((members >> (c - 1) & 1) == 0) continue;
      cuts.push_back(c);
      part_counts.push_back(c + 1);
    }
    const std::string set = join(cuts, ",");
    PartitionValues table(part_counts, planner.budget());
    table.extend(200);
    std::optional<CutPattern> pattern = solved_class(read_set({set}));
    solved += pattern ? 1 : 0;
    if (!pattern) pattern = proved_pattern(table);
    ASSERT_EQ(!pattern, set == "1,2" || set == "1,2,8" || set == "1,2,7,8") << set;
    if (!pattern) continue;
    table.extend(250);
    for (std::size_t heap = 0; heap <= 250; ++heap)
      ASSERT_EQ(pattern->value(heap), table.values()[heap]) << set;
  }
  EXPECT_EQ(solved, 127 + 32 + 8 + 3 + 7);
}

TEST_F(OneHeap, PartitionPeriodsAreProvedOrLeftOpen) {
  const auto period = [&](const std::string& set) {
    const Periodicity found = *planner.ruleset("cut:" + set)->period({}, {}, 500, planner);
    return found.status == Periodicity::Status::proved
               ? fmt::format("{} {}", found.period, found.saltus)
               : "open";
  };
  EXPECT_EQ(period("1,2,4"), "12 8");
  EXPECT_EQ(period("1,2,7"), "28 16");
  EXPECT_EQ(period("1,4,5"), "4 2");
  EXPECT_EQ(period("1,6"), "36 8");
  EXPECT_EQ(period("1,2"), "open");
  EXPECT_EQ(test::run("solve cut:1,2 10^18").status, 3);
}

TEST_F(OneHeap, PeriodsFromFormulasMatchSearch) {
  for (const std::string game :
       {"lasker", "serial", "mixed-radix:3", "maximum:3", "maximum:1/1", "minimum:2", "minimum:1/1",
        "cut:1,3", "mum:7 3", "mum:9:stranded"}) {
    const Term term = read_family(game, planner.registry()).corner[0].terms[0];
    for (const bool misere : {false, true}) {
      const auto found = term.rules->period(term.heaps, {.misere = misere}, 100, planner);
      if (!found && game == "maximum:3" && misere) continue;  // the window test proves that one
      ASSERT_TRUE(found && found->status == Periodicity::Status::proved) << game;
      for (std::size_t i = 0; i < std::min<std::size_t>(found->values.size(), 14); ++i) {
        if (found->values[i] < 0) continue;
        const Solution plain = test::solve(fmt::format("{} {}", game, found->first + i),
                                           {.misere = misere, .search_only = true, .brief = true});
        EXPECT_EQ(misere ? BigInt(plain.outcome == Outcome::N ? 1 : 0) : *plain.grundy,
                  found->values[i])
            << game;
        if (found->first + i < found->preperiod || i + found->period >= found->values.size())
          continue;
        EXPECT_EQ(found->values[i + found->period], found->values[i] + found->saltus) << game;
      }
    }
  }
}

TEST_F(OneHeap, LargeCutsAreLegalAndMissNoValue) {
  for (const std::string set :
       {"2", "5,7", "1-3", "1,3,6", "1,4", "1,6,8", "1,2,4", "1,2,7", "1,4,5", "1,3"}) {
    SCOPED_TRACE(set);
    const RulesetPtr rules = planner.ruleset("cut:" + set);
    std::vector<std::size_t> part_counts;
    for (const auto& [first, last] : read_set({set})) {
      for (std::size_t c = first; c <= last; ++c) part_counts.push_back(c + 1);
    }
    const auto legal_moves = [&](const BigInt& heap, const BigInt& target) {
      const std::set<Heaps> moves = moves_to(*rules, {heap}, target, 5);
      for (const Heaps& parts : moves) {
        BigInt sum = 0;
        for (const BigInt& part : parts) sum += part;
        EXPECT_TRUE(sum == heap && parts[0] > 0 &&
                    std::count(part_counts.begin(), part_counts.end(), parts.size()) == 1);
      }
      return moves.size();
    };
    PartitionValues table(part_counts, planner.budget());
    table.extend(440);
    for (std::size_t heap = 401; heap <= 440; heap += 7) {
      for (std::int64_t target = 0; target < table.values()[heap] + 20; ++target) {
        const bool possible =
            !table.for_each_option(heap, target, 2, [](View /*parts*/) { return false; });
        ASSERT_EQ(legal_moves(heap, target) > 0, possible) << heap << " to " << target;
      }
    }
    for (int trial = 0; trial < 30; ++trial) {
      const BigInt heap = 2 * below(BigInt(1) << 100);
      EXPECT_GT(legal_moves(heap, below(value(*rules, {heap}))), 0U);
    }
  }
}

TEST_F(OneHeap, MixedRadixFollowsTheRules) {
  for (const std::string bases :
       {"2", "3,2", "2,3,2", "4", "3,2:max", "4:max", "2,4:max", "2:max", "5,3:max"}) {
    const RulesetPtr rules = planner.ruleset("mixed-radix:" + bases);
    for (int trial = 0; trial < 12; ++trial) {
      expect_follows_rules(*rules, *to_state({below(26), below(26)}));
      expect_follows_rules(*rules, *to_state({below(9), below(9), below(7)}));
    }
    const Heaps huge = {below(pow(10, 40)), below(pow(10, 40)), below(pow(10, 30))};
    EXPECT_FALSE(moves_to(*rules, huge, below(value(*rules, huge)), 10).empty());
  }
  std::set<std::string> distinct;
  const Solution example = test::solve("mixed-radix:3,2 4 5 2");
  for (const Move& move : example.winning_moves) distinct.insert(canonical_key(move.to));
  EXPECT_EQ(distinct.size(), 9U);
  EXPECT_EQ(value("mixed-radix:10 10^40-1 10^40-1"), (pow(10, 40) - 1) / 9 * 8);
  EXPECT_FALSE(options(*planner.ruleset("mixed-radix:4"), {1, 7})[0].contains({0, 0}));
  EXPECT_TRUE(options(*planner.ruleset("mixed-radix:4:max"), {1, 7})[0].contains({0, 0}));
}

TEST_F(OneHeap, MinimumMoveSetsExistForTheObservedBases) {
  const auto report = [](const std::string& bases, const std::string& flag = "") {
    return test::run("move-set mixed-radix:" + bases + ":max 2x0..17 --json" + flag).json();
  };
  for (const std::string bases : {"2", "3,2", "4,2"})
    EXPECT_TRUE(report(bases)["minimum"].as_bool()) << bases;
  for (const std::string bases : {"3", "2,4,2"})
    EXPECT_FALSE(report(bases, " --symmetric")["minimum"].as_bool()) << bases;
  EXPECT_EQ(report("3,2")["necessary"].items().size(), 2U * 17 + 1);  // Nim's moves, and (1,1)
  EXPECT_EQ(report("2,3,2")["gap"]["position"].as_string(), "mixed-radix:2,3,2:max 2 2");
  EXPECT_TRUE(report("2,3,2", " --symmetric")["minimum"].as_bool());
  EXPECT_EQ(test::run("move-set lasker 0..5").status, 2);
}

TEST_F(OneHeap, UnitsAreCountedAndRanked) {
  EXPECT_EQ(prime_factors(std::int64_t{2'147'483'647} * 1'000'000'007),
            (State{1'000'000'007, 2'147'483'647}));
  EXPECT_FALSE(is_prime(3'825'123'056'546'413'051));  // a strong pseudoprime to nine bases
  for (std::int64_t modulus = 2; modulus < 200; ++modulus) {
    const Units units(modulus);
    std::int64_t rank = 0;
    for (std::int64_t unit = 1; unit < modulus; ++unit) {
      if (gcd(unit, modulus) != 1) continue;
      ASSERT_EQ(units.rank(unit), rank);
      ASSERT_EQ(units.with_rank(rank++), unit);
      ASSERT_EQ(units.times(unit, units.inverse(unit)), 1);
    }
    EXPECT_EQ(units.count(), rank);
  }
}

TEST_F(OneHeap, FieldsMatchPublishedProductsAndCounts) {
  const Json figures = test::published("one-heap");
  int checked = 0;
  for (const Json& figure : figures.items()) {
    if (figure["ruleset"].as_string() != "mum-field:aes") continue;
    for (const Json& row : figure["data"]["products"].items()) {
      EXPECT_EQ(FiniteField(2, 283).times(row.at(0).as_int(), row.at(1).as_int()),
                row.at(2).as_int());
      ++checked;
    }
  }
  EXPECT_EQ(checked, 2);
  const auto irreducibles = [](std::int64_t prime, std::int64_t size) {
    int count = 0;
    for (std::int64_t low = 0; low < size; ++low)
      count += FiniteField(prime, size + low).irreducible() ? 1 : 0;
    return count;
  };
  // By Gauss's formula.
  EXPECT_EQ(irreducibles(2, 64), 9);
  EXPECT_EQ(irreducibles(2, 256), 30);
  EXPECT_EQ(irreducibles(3, 729), 116);
  EXPECT_EQ(irreducibles(5, 125), 40);
}

TEST_F(OneHeap, TheCounterexamplesInTheNotesHold) {
  for (const std::string text :
       {"mum:5:plain 2 2", "mum:5 2 + mum:5 2", "mum:3 2 + mum:5 2", "mum-field:2:11:plain 2 2",
        "pcg:5:1 2 2", "mum-field:aes 83 202"}) {
    EXPECT_TRUE(loses(text)) << text;
  }
  for (const std::string text : {"mum:5:plain 2 3", "mum:5 2 2", "mum:15 2"})
    EXPECT_FALSE(loses(text)) << text;
  EXPECT_EQ(value("mum:5:stranded 3 3"), 1);
  EXPECT_EQ(value("mum-field:2:11 2 6"), 4);
  EXPECT_EQ(test::solve("mixed-radix:2 2 2", {.misere = true}).outcome, Outcome::N);
}

TEST_F(OneHeap, ProductGamesAnswerBeyondMachineIntegers) {
  const Solution merged = test::solve("mum:1000003 999999 999998 999997 999996");
  ASSERT_EQ(merged.winning_moves.size(), 1U);
  EXPECT_TRUE(loses(to_string(merged.winning_moves[0].to)));
  EXPECT_TRUE(test::solve("pcg:5:1 10^30+1").over);
  EXPECT_FALSE(test::solve("pcg:5:3 10^30+1").over);
  EXPECT_FALSE(test::solve("minimum:10^30 10^30+1").over);
}

TEST_F(OneHeap, BadParametersAndHeapsAreRefused) {
  for (const std::string text :
       {"cut:0 5", "cut:10^7 5", "maximum:3/2 5", "maximum:0 5", "minimum:third 5", "mum:1 1",
        "mum:6 3", "mum:5 0", "mum:5:odd 2", "pcg:6:2 5", "pcg:5:6 2", "mum-field:4:21 1",
        "mum-field:2:9 1", "mum-field:3:20 1", "mum-field:aes 256", "mixed-radix:1 3"}) {
    EXPECT_EQ(test::run("solve " + text).status, 2) << text;
  }
}

}  // namespace
}  // namespace bouton
