#include "planner/notation.h"

#include "core/text_file.h"
#include "planner/batch.h"
#include "support/support.h"

namespace bouton {
namespace {

using Texts = std::vector<std::string>;
using namespace std::string_literals;

Registry& registry() {
  static Registry shared;
  return shared;
}

// What a text is read as, or `!` and the refusal.
template <typename Read>
std::string outcome_of(const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    return "! "s + error.what();
  }
}

std::string printed(const Reading& reading) {
  return (reading.misere ? "misere " : "") + to_string(reading.position);
}

std::string read(const std::string& text) {
  return outcome_of([&] { return printed(read_position(text, registry())); });
}

std::string family(const std::string& text) {
  return outcome_of([&] { return to_string(read_family(text, registry())); });
}

void expect_read_as(const std::string& clean, const Texts& texts) {
  for (const std::string& text : texts) EXPECT_EQ(read(text), clean) << text;
  EXPECT_EQ(read(clean), clean);
}

void expect_refused(const std::string& reason, const Texts& texts,
                    std::string (*reader)(const std::string&) = read) {
  for (const std::string& text : texts) {
    const std::string result = reader(text);
    EXPECT_TRUE(result.starts_with("! ") && result.find(reason) != std::string::npos)
        << text.substr(0, 80) << " gave " << result.substr(0, 300);
  }
}

std::string repeated(const std::string& piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

TEST(Notation, ReadsLooseListsOfHeaps) {
  expect_read_as("nim 3 5 7",
                 {"3 5 7",           "3,5,7",           "3, 5, 7",           "3;5;7",
                  "3,5,7,",          "(3,5,7)",         "[3, 5, 7]",         "{3,5,7}",
                  "nim(3,5,7)",      "Nim 3 5 7",       "\"3 5 7\"",         "３，５，７",
                  "3、5、7",         "3\t5\t7",         "3\u00A05\u202F7",   "3\u30005 7",
                  "\uFEFF3 5 7\r\n", "\u200B“3 5 7”",   "3\n5\n7\n",         "nim: 3 5 7",
                  "NIM,3,5,7",       "['3', '5', '7']", "\"3\",\"5\",\"7\"", "*3 *5 *7",
                  "3 5 7.",          "([3,5,7])",       "3 , 5 , 7",         "3-5-7",
                  "[ 3 5 7 ]"});
  expect_read_as("nim 1 3 5 7", {"1-3-5-7", "1 - 3 - 5 - 7", "1–3–5–7", "1—3—5—7"});
  expect_read_as("nim 2 2", {"{2,2}"});
  expect_read_as("nim 7 0 3", {"7 0 3"});
  expect_read_as("nim 3 + nim 5 + nim 7",
                 {"3 + 5 + 7", "3+5+7", "3 ⊕ 5 ⊕ 7", "3⊕5⊕7", "*3 + *5 + *7", "(3)+(5+7)"});
}

TEST(Notation, RefusesDoubtfulLists) {
  expect_refused("no heaps given", {"", "  ", "nim", "[]", "()", "nim []", "3 5 +", "+ 3",
                                    "3 + + 5", "pass", "misere"});
  expect_refused("negative", {"-3", "3 -5", "3,-5", "−3", "3- 5", "nim -3", "2^3-9", "3--5"});
  expect_refused("column 3", {"3,,5", "３，，５"});
  expect_refused("column 1", {"(3,5", "[3,5", ",3"});
  expect_refused("column 4", {"(3,5]", "3,5)"});
  expect_refused("column 5", {"3 5 7x", "10² 7x"});
  expect_refused("write the heaps out", {"1..7", "1,3,...,7", "3x4", "1…7", "3×4"});
  expect_refused("may mean a range", {"1-3,5", "1 3-5"});
  expect_refused("decimal mark", {"3,5;7"});
  expect_refused("may mark thousands", {"1 200;7", "7\t1\u202F200", "wythoff 5;1 200"});
  expect_refused("invisible space", {"3\u200B5"});
  expect_refused("looks like a date",
                 {"03/05/2007", "2007-03-05", "2007-10-12", "3/5/7", "3-5-2007"});
}

TEST(Notation, ReadsNumbersExactly) {
  expect_read_as("nim 1000000000000000000", {"10^18", "10**18", "10¹⁸", "10^{18}", "10^(18)",
                                             "1e18", "1E+18", "1_000_000_000_000_000_000"});
  expect_read_as("nim 18446744073709551615", {"2^64-1", "2⁶⁴−1", "0xFFFFFFFFFFFFFFFF"});
  expect_read_as("nim 1000000007", {"10^9+7", "1e9+7", "[10^9+7]", "10^{9}+7", "1E+9+7"});
  expect_read_as("nim 1000000000 + nim 7", {"10^9 + 7", "10^9⊕7", "(10^9)+7", "10^9+nim 7"});
  expect_read_as("nim 243 5 31 2500 3 3000", {"3^5 0b101 0x1F 2.5e3 3.0 3*10^3"});
  expect_read_as("nim 30 + nim 5", {"0x1E+5"});
  expect_read_as("nim 4294967296 9007199254740993", {"2^32 9007199254740993"});
  EXPECT_EQ(read("10^99999"), "nim 1" + std::string(99'999, '0'));
}

TEST(Notation, RefusesDoubtfulNumbers) {
  expect_refused("one number or several", {"2^3-5-7", "2^3+2^4", "10^9+7+1"});
  expect_refused("Nim-sum", {"3^5^7", "10^10^10", "3 ^ 5"});
  expect_refused("thousands", {"1,000", "100 000", "1.000", "011", "00"});
  expect_refused("spreadsheet", {"1.23457E+17"});
  expect_refused("not a whole number", {"3.5", "1e-3", "½", "NaN", "inf", "1__0", "1_", "0x", "0b2",
                                        "3*5", "10^-1", "3 inf"});
}

TEST(Notation, RemarksOnSpellingsWithAnotherMeaning) {
  for (const std::string text : {"1,234", "100,200,300", "10^9 + 7", "2^64 - 1", "lasker 3 + 4"}) {
    EXPECT_EQ(read_position(text, registry()).notes.size(), 1U) << text;
  }
  for (const std::string text : {"1, 234", "1,234,5", "100 200", "10^9+7", "3 + 4"}) {
    EXPECT_TRUE(read_position(text, registry()).notes.empty()) << text;
  }
  EXPECT_EQ(read("1,234"), "nim 1 234");
  EXPECT_NE(read_position("1,234", registry()).notes[0].find("1234 or 1_234"), std::string::npos);
}

TEST(Notation, ReadsParameters) {
  expect_read_as("octal:0.77 12", {"octal:.77 12", "octal:·77 12", "octal:0·77 12", "octal:•77 12",
                                   "octal:0,77 12", "octal:0.770 12", "Octal: 0.77 12"});
  expect_read_as(
      "subtraction:1,3,4 100",
      {"subtraction:{1,3,4} 100", "subtraction:[4, 1, 3, 3] 100", "subtraction:1, 3, 4 100",
       "subtraction:{1 3 4} 100", "subtraction:(1,3,4) [100]", "(subtraction:1,3,4 10^2)"});
  expect_read_as("subtraction:1,2,3 9",
                 {"subtraction:1..3 9", "subtraction:1-3 9", "subtraction:1–3 9"});
  expect_read_as("subtraction:1-7,9 9", {"subtraction:9,3-2^3-1,1,2 9"});
  expect_read_as("wythoff 3 5", {"wythoff (3, 5)", "wythoff 3,5", "Wythoff(3,5)"});
  expect_read_as("mixed-radix:3,2:max 4 5", {"mixed_radix:3, 2:max 4 5"});
}

TEST(Notation, RefusesBadParametersHelpfully) {
  expect_refused(
      "", {"octal:77 3", "octal:1.7 3", "octal:0.333... 3", "octal:0.0³7 3", "subtraction:1-3-4 9",
           "subtraction:3..1 9", "subtraction:{} 9", "subtraction:0,1 9", "subtraction:{1,3 9"});
  expect_refused("octal:0.77 12", {"0.77 12", ".77 12", "·77 12"});
  expect_refused("subtraction:1,3,4 100", {"subtraction 1,3,4 100"});
  expect_refused("the shell has expanded", {"subtraction:1 subtraction:3 subtraction:4 100"});
  expect_refused("never guessed", {"subtraction:1,4,9,... 100"});
  expect_refused("a comma continues", {"subtraction:1,3,4, 100"});
  expect_refused("it takes", {"wythoff 3", "wythoff 3 5 7"});
  expect_refused("wythoff", {"whythoff 3 5"});
  expect_refused("subtraction", {"substraction:1 3"});
  expect_refused("+ is missing", {"nim 3 wythoff 4 7", "3 wythoff 4 7", "(3 5) (1 2)"});
}

TEST(Notation, LeavesOtherNotationsUntouched) {
  EXPECT_EQ(read("pnim 5x3 + 2"), read("pnim 5,5,5+nim 2"));
  EXPECT_EQ(read("undirected-geography:DQc 1"), read("undirected-geography:1-3,2-4,1-5,4-5 1"));
  EXPECT_EQ(read("(undirected-geography:C{ 1) + 2"),
            "undirected-geography:1-2,1-3,2-3,1-4 1 + nim 2");
  EXPECT_EQ(read("strnim misere"), "strnim misere");
}

TEST(Notation, ReadsPassAndMisere) {
  expect_read_as("misere nim 3 5", {"misère 3 5", "Misère nim 3 5", "mise\u0300re 3 5",
                                    "3 5 misere", "misere: (3,5)", "(3,5) misère", "3 5 --misere"});
  expect_read_as("pass nim 2 3 + nim 4", {"pass 2 3 + 4", "Pass(2,3)+4", "(pass nim 2 3) + 4"});
  expect_read_as("nim 1 + pass (nim 2 + lasker 3)", {"1+pass((2)+lasker 3)"});
  expect_refused("whole position",
                 {"3 + misere 5", "3 misere + 5", "(misere 3) + 5", "nim misere 3"});
  expect_refused("only one", {"pass pass 3", "pass (3 + pass 4)"});
}

TEST(Notation, ReadsFamilies) {
  EXPECT_EQ(family("pass nim 5 0..99, 0..10^2-1"), "pass nim 5 0..99 0..99");
  EXPECT_EQ(family("6x0..31"), "nim 6x0..31");
  EXPECT_EQ(family("nim"), "nim");
  EXPECT_EQ(family("pass subtraction:2,12,14"), "pass subtraction:2,12,14");
  EXPECT_EQ(family("wythoff 5"), "wythoff 5");
  const Family mixed = read_family("lasker 2 1..3 + pass (0..4 + 7 2x5..6)", registry());
  EXPECT_EQ(to_string(mixed), "lasker 2 1..3 + pass (nim 0..4 + nim 7 5..6 5..6)");
  EXPECT_EQ(to_string(member(mixed, State{3, 4, 5, 6})), "lasker 2 3 + pass (nim 4 + nim 7 5 6)");
  expect_refused("0..20", {"wythoff 0-20 0-20", "0–20", "3x0-20"}, family);
  expect_refused("upwards", {"9..3"}, family);
  expect_refused("at most", {"99999999999x0..1"}, family);
}

TEST(Notation, StatesItsLimits) {
  expect_refused("100000 digits", {"1e999999999", "10^100000", "9^999999", "2^99999999999999999999",
                                   std::string(100'001, '7')});
  expect_refused("nested", {std::string(100'000, '(') + "3"});
  expect_refused("numbers of more than", {repeated("2^20000 ", 201)});
  EXPECT_THROW(read_position("1e999999999", registry()), LimitError);
}

TEST(Notation, ReadsLongPositions) {
  constexpr std::size_t count = 100'000;
  EXPECT_EQ(read_position(repeated("1,234，", count), registry()).position[0].terms[0].heaps.size(),
            2 * count);
  EXPECT_EQ(read_position(repeated("lasker 2³ + ", count) + "1", registry()).position.size(),
            count + 1);
}

TEST(Notation, AnythingAcceptedPrintsAFormThatReadsBack) {
  const Texts pieces = {"3",    "10",   "0",      " ",    " ",   ",",   ";",   "-",    "+",
                        "(",    ")",    "[",      "}",    "{",   "^",   "e",   "x",    "..",
                        ".",    ":",    "*",      "\"",   "²",   "⊕",   "nim", "pass", "misere",
                        "cut:", "pnim", "serial", "\xFF", "\0"s, "\xE2"};
  std::mt19937_64 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    std::string text;
    for (std::uint64_t length = 1 + random() % 7; length > 0; --length)
      text += pieces[random() % pieces.size()];
    family(text);
    const std::string first = read(text);
    if (first.starts_with("! ")) continue;
    ++accepted;
    ASSERT_EQ(read(first), first) << text;
  }
  EXPECT_GT(accepted, 200);
}

TEST(TextFile, DecodesWhatEditorsAndSpreadsheetsSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBF"
                        "1\r\n2\r3\n"),
            "1\n2\n3\n");
  EXPECT_EQ(decode_text("\xFF\xFE"
                        "1\0\xE8\0\r\0\n\0\x3D\xD8\x00\xDE"s),
            "1è\n😀");
  EXPECT_EQ(decode_text("\xFE\xFF\0"
                        "1\0\n"s),
            "1\n");
  EXPECT_EQ(decode_text("1\0 \0"
                        "2\0"s),
            "1 2");
  EXPECT_EQ(decode_text("mis\xE8re 1\x96"
                        "2"),
            "misère 1–2");
  for (const std::string& bytes : {"\xFF\xFE\0\0"s, "PK\3\4"s,
                                   "\xFF\xFE"
                                   "1"s})
    EXPECT_THROW(decode_text(bytes), InputError);
}

// Each line that is not skipped, as its number and its reading, or `!` for a refusal.
Texts batch(const std::string& text) {
  BatchReader reader(text, registry());
  Texts rows;
  for (BatchLine line; reader.next(line);) {
    const std::string result = outcome_of([&] { return printed(reader.read(line)); });
    rows.push_back(std::to_string(line.number) + " " + (result.starts_with("!") ? "!" : result));
  }
  return rows;
}

TEST(Batch, KeepsLineNumbersAndGoesOnAfterABadLine) {
  EXPECT_EQ(batch("# games\n\n1 2\n  \n3 x\n,,,\nwords only\n4 # four"),
            (Texts{"3 nim 1 2", "5 !", "7 !", "8 nim 4"}));
}

TEST(Batch, ReadsSpreadsheetRows) {
  for (const std::string row : {"\"3\",\"5\",\"7\"", "3;5;7", "3,5,7,,", "3\t5\t7\t", "\"3,5,7\",,",
                                "nim;3;5;7;", "\"3\";\"5\";\"7\";\"\"", "\"nim 3 5 7\""}) {
    EXPECT_EQ(batch(row), Texts{"1 nim 3 5 7"}) << row;
  }
  EXPECT_EQ(batch("\"cut:1,2\",9\ncut:1,2;9"), (Texts{"1 cut:1,2 9", "2 cut:1,2 9"}));
  for (const std::string row :
       {"3,,5", "\"3\",\"\",\"5\"", "\"1,234\",5", "3,5;7", "3\t\t5", "#N/A,3,5"}) {
    EXPECT_EQ(batch(row), Texts{"1 !"}) << row;
  }
}

TEST(Batch, SkipsHeadingsButNotMisspeltPositions) {
  for (const std::string row :
       {"sep=;", "a,b,c", "Heap 1;Heap 2", "\"heap1\",\"heap2\"", "position", "Nim positions",
        "Homework for week 3", "1st heap,2nd heap"}) {
    EXPECT_EQ(batch(row + "\n3;5"), Texts{"2 nim 3 5"}) << row;
  }
  for (const std::string row : {"whythoff 3 5", "nmi,3,5", "foo 3 5", "nim", "wythoff", "3 5 7x",
                                "strnm abba", "NaN", "misere nim 3x", "cut:x y", "nim x 5"}) {
    EXPECT_EQ(batch(row + "\n3;5"), (Texts{"1 !", "2 nim 3 5"})) << row;
  }
  EXPECT_EQ(batch("```csv\n,x,y\n0,3,5\n```"), Texts{"3 nim 3 5"});
  const std::string text = "sep=;\nMy games\na;b\n1;2\na;b\n";
  EXPECT_EQ(batch(text), (Texts{"4 nim 1 2", "5 !"}));
  BatchReader reader(text, registry());
  BatchLine line;
  reader.next(line);
  EXPECT_EQ(reader.notes().size(), 3U);
}

}  // namespace
}  // namespace bouton
