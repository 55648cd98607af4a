// The grammar of positions and families:
//
//   position = [misere] sum [misere]
//   sum      = part {+ part}
//   part     = [pass] (term | "(" sum ")")
//   term     = NAME{:PARAMETER} ARGUMENTS | HEAPS
#include "planner/notation.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/list_reader.h"
#include "core/scanning.h"
#include "core/text.h"
#include "core/unicode.h"
#include "planner/term_extent.h"

namespace bouton {
namespace {

constexpr std::size_t max_bytes = 100'000'000;
constexpr std::size_t max_terms = 2'000'000;
constexpr int max_nesting = 100;

constexpr std::string_view misere_rule =
    "misere applies to the whole position, never to one term; write it once, at the start";

bool same_word(std::string_view text, std::string_view lower) {
  return text.size() == lower.size() && lower_case(text) == lower;
}

Text without_quotes(Text text) {
  text = trim(text);
  while (is_one_of(peek(text.text), "\"'`") &&
         text.text.find(text.text[0], 1) == text.text.size() - 1) {
    take(text, 1);
    text.text.remove_suffix(1);
    text = trim(text);
  }
  return text;
}

// Removes a last word `misere` from trimmed text, and returns whether there was one.
bool drop_misere(Text& text) {
  for (const std::string_view word : {"misere", "--misere", "(misere)"}) {
    if (text.text.size() < word.size()) continue;
    const std::string_view before = text.text.substr(0, text.text.size() - word.size());
    if (!before.empty() && !is_space(before.back()) && !is_one_of(before.back(), ",;")) continue;
    if (!same_word(text.text.substr(before.size()), word)) continue;
    text = trim({before, text.column});
    return true;
  }
  return false;
}

// `0.77 12` is an octal game that lacks its name, while `4.0 12` is two heaps.
void refuse_bare_octal_code(Text arguments) {
  std::string_view code = first_word(arguments).text;
  if (is_one_of(peek(code), "04")) code.remove_prefix(1);
  if (peek(code) != '.' ||
      code.find_first_not_of("0123456789ABCDEFabcdef", 1) != std::string_view::npos ||
      code.find_first_not_of('0', 1) == std::string_view::npos) {
    return;
  }
  const std::string named =
      fmt::format("octal:{}{}", arguments.text[0] == '.' ? "0" : "", arguments.text);
  refuse(first_word(arguments),
         fmt::format("not a whole number; for the octal game write {}", quote(named)));
}

// `*3` is the Nim heap of 3, and `*` that of 1. Blanking the stars keeps the columns.
std::string without_stars(std::string_view heaps) {
  std::string plain(heaps);
  for (std::size_t at = 0; at < heaps.size(); ++at) {
    if (heaps[at] != '*' || (at > 0 && !is_one_of(heaps[at - 1], " ,"))) continue;
    if (is_digit(peek(heaps, at + 1))) plain[at] = ' ';
  }
  return heaps == "*" ? "1" : plain;
}

bool is_hexadecimal(const Ruleset& rules) {
  // Reading the spelling first spares most lines of a batch the copy of their rule.
  if (rules.spelling().find_first_of("89ABCDEF") == std::string::npos) return false;
  const std::optional<HeapRule> rule = rules.heap_rule();
  const auto* code = rule ? std::get_if<TakeAndBreak>(&*rule) : nullptr;
  return code != nullptr &&
         (code->repeating > 7 || std::any_of(code->digits.begin(), code->digits.end(),
                                             [](int digit) { return digit > 7; }));
}

class Parser {
 public:
  // Ranges are accepted, and rulesets' objections ignored, if `axes` is given.
  Parser(Registry& registry, std::vector<Axis>* axes)
      : registry_(registry), axes_(axes), lists_(&reading_.notes) {}

  Reading read(std::string_view text) {
    if (text.size() > max_bytes) {
      throw LimitError(fmt::format("a position may be at most {} bytes long", max_bytes));
    }
    std::string normalized;
    if (!is_ascii(text)) text = normalized = normalize(text);
    rest_ = without_quotes({text});
    if (skip_keyword("misere")) reading_.misere = true;
    if (rest_.text.empty()) refuse(rest_, "no heaps given; write a position such as 3 5 7");
    sum(0);
    if (drop_misere(rest_)) reading_.misere = true;
    if (rest_.text.starts_with(')')) refuse(take(rest_, 1), "this bracket matches no opening one");
    if (rest_.text.find_first_not_of(",; ") != std::string_view::npos) {
      refuse(first_word(rest_), "a + is missing before this");
    }
    return std::move(reading_);
  }

 private:
  bool at_keyword(std::string_view keyword) const {
    return same_word(rest_.text.substr(0, name_extent(rest_.text)), keyword);
  }

  bool skip_keyword(std::string_view keyword) {
    if (!at_keyword(keyword)) return false;
    take(rest_, keyword.size());
    take_while(rest_, [](char c) { return is_space(c) || is_one_of(c, ",;:"); });
    return true;
  }

  void sum(int depth) {
    do {
      skip_spaces(rest_);
      part(depth);
      skip_spaces(rest_);
    } while (skip(rest_, "+") || skip(rest_, circled_plus));
  }

  void part(int depth) {
    const bool passes = skip_keyword("pass");
    if (at_keyword("misere")) refuse(first_word(rest_), misere_rule);
    if (passes) {
      if (under_pass_ || at_keyword("pass")) {
        refuse(first_word(rest_), "this already has a pass, and a term can have only one");
      }
      reading_.position.push_back({.terms = {}, .pass = true});
      under_pass_ = true;
    }
    if (rest_.text.starts_with('(')) {
      group(depth + 1);
    } else {
      term();
    }
    if (passes) under_pass_ = false;
  }

  void group(int depth) {
    const Text opening = take(rest_, 1);
    if (depth > max_nesting) {
      refuse_size(opening, fmt::format("brackets may be nested at most {} deep", max_nesting));
    }
    sum(depth);
    if (rest_.text.empty()) refuse(opening, "this bracket is never closed");
    if (!skip(rest_, ")")) refuse(first_word(rest_), "a + or a ) is missing before this");
  }

  void term() {
    if (++terms_ > max_terms) {
      refuse_size(first_word(rest_), fmt::format("a sum may have at most {} terms", max_terms));
    }
    if (!under_pass_) reading_.position.emplace_back();
    Term term = is_letter(peek(rest_.text)) ? named_term() : bare_term();
    reading_.position.back().terms.push_back(std::move(term));
  }

  Term bare_term() {
    const Text arguments = take_arguments(true);
    if (arguments.text.empty()) refuse(arguments, "no heaps given; a term is missing here");
    refuse_bare_octal_code(arguments);
    refuse_word_among_heaps(arguments, {});
    if (!nim_) nim_ = registry_.ruleset("nim");
    if (after_other_game_) {
      lists_.note("Bare numbers after a + are Nim heaps. Repeat the name for another ruleset.");
    }
    Heaps heaps = arguments.text[0] == '*'
                      ? read_list({without_stars(arguments.text), arguments.column})
                      : read_list(arguments);
    if (heaps.empty()) refuse(arguments, "no heaps given");
    return {nim_, std::move(heaps)};
  }

  Term named_term() {
    Text whole = rest_;
    const Text name = take(rest_, name_extent(rest_.text));
    const RulesetPtr rules = take_ruleset(name);
    const Traits& traits = rules->traits();
    after_other_game_ = after_other_game_ || !traits.nim_heaps;
    if (is_hexadecimal(*rules)) {
      lists_.note("This is a hexadecimal game: a digit above 7 lets a move leave three heaps.");
    }
    skip_spaces(rest_);
    if (!skip(rest_, ",")) skip(rest_, ";");  // the name had a spreadsheet cell to itself
    const Text arguments = take_arguments(traits.plain_heaps);
    whole.text.remove_suffix(rest_.text.size());

    Heaps heaps;
    if (traits.plain_heaps) {
      refuse_word_among_heaps(arguments, name);
      heaps = read_list(arguments);
    } else if (axes_ == nullptr || !arguments.text.empty()) {
      heaps = rules->read(arguments);
      for (const BigInt& number : heaps) lists_.count(number, arguments);
    }
    if (axes_ == nullptr) check(*rules, heaps, trim(whole));
    return {rules, std::move(heaps)};
  }

  RulesetPtr take_ruleset(Text name) {
    std::string spelling(name.text);
    if (registry_.find(spelling) == nullptr) spelling = known_name(name);
    const bool colon = rest_.text.starts_with(':');
    if (colon && !is_space(peek(rest_.text, 1))) return with_parameters(spelling, name);
    try {
      RulesetPtr rules = registry_.ruleset(Text{spelling, name.column});
      skip(rest_, ":");  // mere punctuation, as in `nim: 3 5 7`
      return rules;
    } catch (const InputError&) {
      if (colon) return with_parameters(spelling, name);
      refuse_missing_colon(name, *registry_.find(spelling));
    }
  }

  RulesetPtr with_parameters(std::string spelling, Text name) {
    spelling += take(rest_, parameters_extent(rest_.text)).text;
    return registry_.ruleset(Text{spelling, name.column});
  }

  std::string known_name(Text name) const {
    std::string lower = lower_case(name.text);
    if (registry_.find(lower) != nullptr) return lower;
    if (lower == "nan" || lower == "inf" || lower == "infinity") refuse(name, "not a whole number");
    std::replace(lower.begin(), lower.end(), '_', '-');
    return registry_.description({lower, name.column}).name;
  }

  [[noreturn]] void refuse_missing_colon(Text name, const Description& description) const {
    const Text arguments = trim({rest_.text.substr(0, arguments_extent(rest_.text))});
    std::string reason = fmt::format("it needs a parameter after a colon ({})", description.usage);
    if (!arguments.text.empty() && (axes_ != nullptr || contains(arguments.text, " "))) {
      reason += fmt::format("; did you mean {}?",
                            quote(fmt::format("{}:{}", description.name, arguments.text)));
    }
    refuse(name, reason);
  }

  // A lone `misere` is left to a ruleset with a notation of its own: it is a string for strnim.
  Text take_arguments(bool plain_heaps) {
    Text arguments = trim(take(rest_, arguments_extent(rest_.text)));
    Text shorter = arguments;
    if (drop_misere(shorter) && (plain_heaps || !shorter.text.empty())) {
      if (!rest_.text.empty()) refuse(arguments, misere_rule);
      reading_.misere = true;
      return shorter;
    }
    if (rest_.text.starts_with('+') && ends_with_power(arguments.text)) {
      lists_.note("A + with spaces makes a sum of games. One number is written as in 10^9+7.");
    }
    return arguments;
  }

  // Whether `10^9 + 7` is being read: a power, and a short plain number after the sum sign.
  bool ends_with_power(std::string_view arguments) const {
    const std::string_view next = first_word({rest_.text.substr(1, 20)}).text;
    return !next.empty() && std::all_of(next.begin(), next.end(), is_digit) &&
           takes_offset(arguments.substr(arguments.find_last_of(" ,") + 1));
  }

  // Explains a keyword or a ruleset's name that stands among the heaps.
  void refuse_word_among_heaps(Text arguments, Text name) const {
    for (skip_spaces(arguments); !arguments.text.empty(); skip_spaces(arguments)) {
      const Text word = take_while(arguments, [](char c) { return !is_space(c); });
      if (!is_letter(word.text[0])) continue;
      const std::string lower = lower_case(word.text.substr(0, name_extent(word.text)));
      if (lower == "misere") refuse(word, misere_rule);
      if (lower == "pass") refuse(word, "pass goes before its term, as in pass nim 3 5");
      if (lower == name.text && peek(word.text, lower.size()) == ':') {
        refuse(word, fmt::format("the shell has expanded a set in braces; quote it, as in "
                                 "'{}:{{1,3,4}}', or leave the braces out",
                                 lower));
      }
      if (registry_.find(lower) != nullptr) {
        refuse(word, "a + is missing before this (in a link, write it as %2B)");
      }
    }
  }

  Heaps read_list(Text arguments) {
    if (axes_ == nullptr) return lists_.read(arguments);
    std::vector<ListReader::RangeAt> ranges;
    Heaps heaps = lists_.read(arguments, &ranges);
    const Position& position = reading_.position;
    for (const auto& [range, heap] : ranges) {
      axes_->push_back({range, position.size() - 1, position.back().terms.size(), heap});
    }
    return heaps;
  }

  static void check(const Ruleset& rules, const Heaps& heaps, Text term) {
    if (heaps.empty() && rules.traits().plain_heaps && !rules.traits().may_be_empty) {
      refuse(term, contains(term.text, ",") && contains(term.text, ":")
                       ? "no heaps given; a comma continues a parameter, so put only a space "
                         "before the heaps"
                       : "no heaps given");
    }
    if (const std::string objection = rules.objection(heaps); !objection.empty()) {
      refuse(term, objection);
    }
  }

  Registry& registry_;
  std::vector<Axis>* axes_;
  Reading reading_;
  ListReader lists_;
  Text rest_;
  RulesetPtr nim_;
  std::size_t terms_ = 0;
  bool under_pass_ = false;
  bool after_other_game_ = false;
};

}  // namespace

Reading read_position(std::string_view text, Registry& registry) {
  Heaps heaps = read_plain_heaps(text.starts_with("nim ") ? text.substr(4) : text);
  if (heaps.empty()) return Parser(registry, nullptr).read(text);
  Reading reading;
  reading.position = position_of({registry.ruleset("nim"), std::move(heaps)});
  return reading;
}

Family read_family(std::string_view text, Registry& registry) {
  Family family;
  Reading reading = Parser(registry, &family.axes).read(text);
  family.corner = std::move(reading.position);
  family.misere = reading.misere;
  return family;
}

}  // namespace bouton
