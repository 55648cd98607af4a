#include "language/formula.h"

#include "core/text.h"
#include "planner/formulas.h"
#include "support/support.h"

namespace bouton {
namespace {

Formula formula(const std::string& text) { return {text, {"a", "b"}, {}, "--where"}; }

std::string value(const std::string& text, std::int64_t a = 0, std::int64_t b = 0) {
  return formula(text).value(State{a, b}).str();
}

std::string refusal(const std::string& text) {
  try {
    value(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Formula, FollowsPythonsPrecedence) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 + 2*3 - 4", "3"},     {"-2^2", "-4"},
      {"2**3**2", "512"},       {"7 - 2 - 1", "4"},
      {"5 xor 5 == 0", "1"},    {"1 + 2 xor 3 + 1", "7"},
      {"not 1 == 2", "1"},      {"1 or 0 and 0", "1"},
      {"3 and 4", "1"},         {"3 > 2 > 1", "1"},
      {"1 < 3 < 2", "0"},       {"-7/2", "-4"},
      {"-7 % 3", "2"},          {"7 % -3", "-2"},
      {"2 * -3 + 1", "-5"},     {"if 0 then 1 else if 1 then 2 else 3", "2"},
      {"min(4, 2, 3)", "2"},    {"dist(2,9) + abs(-1)", "8"},
      {"gcd(12, 18)", "6"},     {"isqrt(99) + popcount(7) + v2(24)", "15"},
      {"shr(-5, 1)", "-3"},     {"bitand(bitnot(1), bitor(5, 2))", "6"},
      {"1_000 + 0x10", "1016"}, {"2 × 3 − 1 ≤ 5", "1"},
      {"prime(2^61 - 1)", "1"}, {"prime(3215031751)", "0"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(value(text), expected) << text;
}

TEST(Formula, IsExactBeyondMachineIntegers) {
  EXPECT_EQ(value("a**b", 10, 30), "1" + std::string(30, '0'));
  EXPECT_EQ(value("a*a*a % 1000", 4'000'000'007), "343");
  EXPECT_EQ(formula("a xor b").value(Heaps{pow(BigInt(2), 100), 1}), pow(BigInt(2), 100) + 1);
  EXPECT_THROW(value("10**10**10"), LimitError);
}

TEST(Formula, IsLazy) {
  EXPECT_EQ(value("if a == 0 then 7 else 1/a"), "7");
  EXPECT_EQ(value("a != 0 and v2(a) > 1"), "0");
  EXPECT_EQ(value("a == 0 or 1/0"), "1");
  EXPECT_EQ(refusal("v2(a)"), "--where has no value at a = 0, b = 0: v2(0)");
}

TEST(Formula, PointsAtTheMistake) {
  EXPECT_EQ(refusal("a + * b"), "--where, column 5: expected a number, a name or '(', but found " +
                                    quote("*") + "\n  a + * b\n      ^");
  const std::pair<std::string, const char*> cases[] = {
      {"a^b", "a xor b"},
      {"a^1", "column 2"},
      {"a = b", "'=='"},
      {"a && b", "'and'"},
      {"2a", "2*a"},
      {"a + c", "column 5: unknown name"},
      {"sqrt(a)", "isqrt"},
      {"(a + b", "')'"},
      {"abs(a, b)", "1 argument"},
      {"", "nothing more"},
      {"a ≤ b b", "column 7"},
      {std::string(5000, '(') + "a", "nest at most"},
      {std::string(5000, '-') + "a", "nest at most"},
      {join(std::vector<std::string>(5000, "a"), "+"), "too large"},
  };
  for (const auto& [text, part] : cases) {
    EXPECT_NE(refusal(text).find(part), std::string::npos) << refusal(text);
  }
}

TEST(Formula, AsksOtherGames) {
  Planner planner;
  const Formula both = read_formula(planner, "grundy(nim a (b+1)) + grundy(pass nim 1)", 2, "");
  EXPECT_EQ(both.value(State{5, 2}), 6 + 2);
  EXPECT_EQ(both.text(), "grundy(nim a (b+1))+grundy(pass nim 1)");
  EXPECT_THROW(read_formula(planner, "grundy(nim (a-1))", 1, "").value(State{0}), InputError);
  EXPECT_THROW(read_formula(planner, "grundy(unheard a)", 1, ""), InputError);
}

std::string random_formula(std::mt19937_64& random, int depth) {
  static const char* const leaves[] = {
      "a", "b", "a", "b", "0", "1", "2", "3", "4611686018427387904"};
  static const char* const shapes[] = {"(#+#)",       "(#-#)",       "(#*#)",
                                       "(#/#)",       "(#%#)",       "(#**(#%5))",
                                       "(# xor #)",   "(#<#)",       "(#>=#)",
                                       "(#==#)",      "(# and #)",   "(# or #)",
                                       "(not #)",     "(-#)",        "abs(#)",
                                       "dist(#,#)",   "min(#,#)",    "gcd(#,#)",
                                       "isqrt(#)",    "v2(#)",       "popcount(#)",
                                       "bitand(#,#)", "bitor(#,#)",  "bitnot(#)",
                                       "shr(#,#)",    "prime(#%99)", "(if # then # else #)"};
  if (depth == 0) return leaves[random() % std::size(leaves)];
  std::string text;
  for (const char letter : std::string_view(shapes[random() % std::size(shapes)])) {
    text += letter == '#' ? random_formula(random, static_cast<int>(random() % depth))
                          : std::string(1, letter);
  }
  return text;
}

template <typename Point>
std::optional<BigInt> attempt(const Formula& formula, const Point& point) {
  try {
    return formula.value(point);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

TEST(Formula, MachineLinesAndPrintedTextAgreeWithBigIntegers) {
  std::mt19937_64 random(1);
  int whole_lines = 0;
  for (int round = 0; round < 1500; ++round) {
    const std::string text = random_formula(random, 5);
    const Formula typed = formula(text);
    const Formula printed = formula(typed.text());
    const auto a = static_cast<std::int64_t>(random() % 6);
    State line(7);
    const bool fast = typed.values_along(State{a, 0}, 1, line);
    whole_lines += fast;
    for (std::int64_t b = 0; b < 7; ++b) {
      const auto exact = attempt(typed, Heaps{a, b});
      ASSERT_EQ(attempt(typed, State{a, b}), exact) << text;
      ASSERT_EQ(attempt(printed, State{a, b}), exact) << text << " as " << typed.text();
      ASSERT_TRUE(!fast || exact == line[b]) << text;
    }
  }
  EXPECT_GT(whole_lines, 750);
}

}  // namespace
}  // namespace bouton
