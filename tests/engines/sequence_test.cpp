// The sequence engine against its plain twin, and the twin against a mex over the plain rules.
#include <hwy/targets.h>

#include "core/text.h"
#include "engines/sequence/heap_moves.h"
#include "maths/heap_rules.h"
#include "planner/sequences.h"
#include "rulesets/shared/take_and_break.h"
#include "support/support.h"

namespace bouton {
namespace {

using Values = std::vector<std::uint32_t>;

Values copy_of(const SequenceView& view) {
  return std::visit([](auto values) { return Values(values.begin(), values.end()); }, view);
}

// The first heap at which two lists differ, or -1.
std::int64_t first_difference(const Values& a, const Values& b) {
  if (a == b) return -1;
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

TakeAndBreak code_of(const std::string& text) {
  return text == "grundy" ? TakeAndBreak{.digits = {4}, .unequal = true} : read_code({text});
}

TakeAndBreak random_code(std::mt19937_64& random, unsigned base) {
  TakeAndBreak code{{static_cast<std::uint8_t>(random() % 4 == 0 ? random() % base & 12 : 0)}};
  for (std::size_t places = 1 + random() % 4; places > 0; --places) {
    code.digits.push_back(static_cast<std::uint8_t>(random() % base));
  }
  code.unequal = random() % 8 == 0;
  return code;
}

std::string name_of(const TakeAndBreak& code) {
  return print_code(code) + (code.unequal ? ", unequal" : "");
}

// Straight from Ruleset::moves. `after_pass` holds the values without the pass, if there is one.
Values plain_mex(const Ruleset& rules, std::size_t count, bool misere = false,
                 const Values& after_pass = {}) {
  struct Options final : Sink {
    bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
      std::uint32_t total = 0;
      for (const Piece& piece : pieces) total ^= values[piece.state[0]];
      seen.insert(total);
      return true;
    }
    Values values;
    std::set<std::uint32_t> seen;
  } options;
  for (std::int64_t heap = 0; options.values.size() < count; ++heap) {
    options.seen.clear();
    rules.moves({&heap, 1}, options);
    std::uint32_t value = misere && options.seen.empty() ? 1 : 0;
    if (!after_pass.empty() && !options.seen.empty()) options.seen.insert(after_pass[heap]);
    while (options.seen.contains(value)) ++value;
    options.values.push_back(value);
  }
  return options.values;
}

Values twin_values(const TakeAndBreak& code, std::size_t count) {
  Budget budget;
  const auto twin = value_set_recurrence(code, budget);
  twin->extend(count);
  return copy_of(twin->values());
}

// Extends in uneven pieces, and never takes the short cut of a period.
Values sparse_values(const TakeAndBreak& code, std::size_t count, unsigned threads) {
  Budget budget;
  budget.start({.threads = threads});
  const auto sparse = sparse_space_recurrence(code, budget);
  for (const std::size_t size : {count / 7, count / 2 + 1, count / 2 + 2, count - 333, count}) {
    sparse->extend(size);
  }
  return copy_of(sparse->values());
}

void expect_random_codes_agree(int codes, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  for (int i = 0; i < codes; ++i) {
    const TakeAndBreak code = random_code(random, 8);
    EXPECT_EQ(first_difference(sparse_values(code, count, 1), twin_values(code, count)), -1)
        << name_of(code);
  }
}

TEST(ValueSets, FollowThePlainRules) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 150; ++i) {
    TakeAndBreak code = random_code(random, 16);
    if (i % 3 == 0) code.repeating = static_cast<std::uint8_t>(random() % 16);
    const std::size_t count = code.repeating == 0 ? 45 : 25;
    EXPECT_EQ(twin_values(code, count), plain_mex(TakeAndBreakGame("code", code), count))
        << name_of(code);
  }
  const TakeAndBreak wide = code_of("0.FF");
  const Values values = twin_values(wide, 170);
  ASSERT_GE(*std::max_element(values.begin(), values.end()), 128U);
  EXPECT_EQ(values, plain_mex(TakeAndBreakGame("code", wide), 170));
}

TEST(SparseSpace, RandomCodesAgreeWithTheTwin) {
  expect_random_codes_agree(300, 1500, 2);
  expect_random_codes_agree(30, 13000, 3);
}

TEST(SlowSparseSpace, RandomCodesAgreeWithTheTwin) { expect_random_codes_agree(200, 24000, 4); }

// These reach batches, late rare heaps, a flipped mask, shared splits and sets of several words.
TEST(SparseSpace, EveryInstructionSetAgreesWithTheTwin) {
  const std::vector<std::pair<std::string, std::size_t>> games = {
      {"0.161", 30000}, {"0.376", 34000}, {"0.127", 36000}, {"0.6", 28000},
      {"0.354", 20000}, {"0.061", 14000}, {"4.776", 14000}, {"grundy", 12000}};
  for (const auto& [name, count] : games) {
    const Values expected = twin_values(code_of(name), count);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(first_difference(sparse_values(code_of(name), count, 1), expected), -1)
          << name << " with " << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(SlowSparseSpace, LateRareHeapsAgreeWithTheTwin) {
  for (const std::string name : {"grundy", "0.014", "0.376"}) {
    EXPECT_EQ(first_difference(sparse_values(code_of(name), 130000, 2),
                               twin_values(code_of(name), 130000)),
              -1)
        << name;
  }
}

TEST(SparseSpace, ThreadsGiveTheSameValues) {
  for (const std::string name : {"0.161", "0.376", "grundy"}) {
    EXPECT_EQ(first_difference(sparse_values(code_of(name), 400000, 3),
                               sparse_values(code_of(name), 400000, 1)),
              -1)
        << name;
  }
}

// With unequal parts only the sparse-space test applies.
TEST(NimSequence, ProvedPeriodsGoOn) {
  std::mt19937_64 random(5);
  int proved = 0;
  for (int i = 0; i < 240; ++i) {
    TakeAndBreak code = random_code(random, i % 4 == 0 ? 16 : 8);
    code.unequal = i % 8 == 1;
    Budget budget;
    const auto sequence = NimSequence::make(code, {}, "code", budget);
    sequence->seek_period(code.unequal ? 9000 : 400);
    if (!sequence->proof()) continue;
    ++proved;
    const std::size_t count = 2 * sequence->proof_size() + 100;
    sequence->tabulate(count);
    EXPECT_EQ(first_difference(copy_of(sequence->values()), twin_values(code, count)), -1)
        << name_of(code);
  }
  EXPECT_GT(proved, 60);
}

TEST(NimSequence, SubtractionFollowsThePlainRulesInEveryPlay) {
  std::mt19937_64 random(6);
  for (const std::string sample :
       {"subtraction:{1..9},{1..9},{1..20}", "subtraction:{1..3},{5..9}-{30..70}",
        "all-but:{1..9},{1..9},{1..9},{1..9}", "all-but:{1..4}-{4..9}", "subtraction:squares",
        "subtraction:primes", "subtraction:fibonacci", "octal:0.0303"}) {
    const bool varies = sample.find('{') != std::string::npos;
    for (int i = 0; i < (varies ? 6 : 1); ++i) {
      Planner planner;
      const RulesetPtr rules = planner.ruleset(test::draw(sample, random));
      const std::size_t count = !varies ? 700 : sample.starts_with("all") ? 200 : 400;
      for (const bool misere : {false, true}) {
        if (misere && rules->traits().may_be_empty) continue;  // plain_mex reads no heap as 0
        const Values plain = plain_mex(*rules, count, misere);
        EXPECT_EQ(copy_of(*sequence_values(*rules, {misere, false}, count, planner)), plain)
            << rules->spelling();
        EXPECT_EQ(copy_of(*sequence_values(*rules, {misere, true}, count, planner)),
                  plain_mex(*rules, count, misere, plain))
            << "pass " << rules->spelling();
      }
    }
  }
}

// The squares outgrow the values that fit a bit each; the primes do not.
TEST(NimSequence, ScatteredAmountsAgreeWithAPlainMex) {
  for (const std::string name : {"subtraction:squares", "subtraction:primes"}) {
    Planner planner;
    const RulesetPtr rules = planner.ruleset(name);
    const Values values = copy_of(*sequence_values(*rules, {}, 12000, planner));
    const auto amounts = std::get<SubtractionSet>(*rules->heap_rule()).members(values.size());
    for (std::size_t heap = 0; heap < values.size(); heap += 7) {
      std::set<std::uint32_t> seen;
      for (const std::uint64_t amount : amounts) {
        if (amount <= heap) seen.insert(values[heap - amount]);
      }
      std::uint32_t mex = 0;
      while (seen.contains(mex)) ++mex;
      ASSERT_EQ(values[heap], mex) << name << ' ' << heap;
    }
  }
}

TEST(NimSequence, RangesAreNeverExpanded) {
  Planner planner;
  const RulesetPtr rules = planner.ruleset("subtraction:1-300000,900000");
  const Values values = copy_of(*sequence_values(*rules, {}, 900000, planner));
  for (const std::size_t heap : {299999, 300000, 300001, 899999}) {
    EXPECT_EQ(values[heap], heap % 300001);
  }
}

// A sequence that stopped at its proof must list the same moves as the rules do.
TEST(HeapMoves, APeriodGivesEveryMove) {
  for (const std::string name : {"kayles", "octal:0.15", "octal:4.3", "octal:0.B", "octal:0.F1",
                                 "octal:0.B7", "subtraction:1,4,10", "all-but:2,3,6,8"}) {
    Planner planner;
    const RulesetPtr rules = planner.ruleset(name);
    NimSequence& sequence = *nim_sequence(*rules, {}, planner);
    sequence.seek_period(400);
    ASSERT_TRUE(sequence.proof()) << name;
    for (const std::int64_t heap : {150, 403, 404}) {
      struct ByValue final : Sink {
        explicit ByValue(const NimSequence& known) : sequence(known) {}
        bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
          std::uint64_t total = 0;
          Heaps parts;
          for (const Piece& piece : pieces) {
            total ^= sequence.at(static_cast<std::uint64_t>(piece.state[0]));
            if (piece.state[0] > 0) parts.emplace_back(piece.state[0]);
          }
          moves[total].insert(join(parts, " "));
          return true;
        }
        const NimSequence& sequence;
        std::map<std::uint64_t, std::multiset<std::string>> moves;
      } expected(sequence);
      rules->moves({&heap, 1}, expected);
      for (std::uint64_t target = 0; target < 200; target += 1 + target / 16) {
        std::multiset<std::string> found;
        for_each_move_to(sequence, heap, target, planner.budget(), [&](const Heaps& parts) {
          found.insert(join(parts, " "));
          return true;
        });
        EXPECT_EQ(found, expected.moves[target]) << name << ' ' << heap << " to " << target;
        const auto count = count_moves_to(sequence, heap, target, planner.budget());
        EXPECT_TRUE(count.value_or(found.size()) == found.size()) << name << ' ' << heap;
      }
    }
  }
}

}  // namespace
}  // namespace bouton
