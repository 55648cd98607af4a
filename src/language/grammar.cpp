// The grammar of rules and formulas. An expression is read as a flat row of operands and operators,
// so that only brackets make the parser recurse; meaning.cpp applies the precedence.
#include <tao/pegtl.hpp>

#include "bouton/error.h"
#include "core/text.h"
#include "language/syntax.h"

namespace bouton::language {
namespace {

using namespace tao::pegtl;

constexpr std::string_view format_version = "1";

struct Parse {
  const Source& source;
  Node& node;  // the one being filled
  std::size_t nesting = 0;
};

// Matches its parts in turn and records them as a node.
template <Shape shape, typename... Parts>
struct Keep : seq<Parts...> {
  template <apply_mode A, rewind_mode, template <typename...> class Action,
            template <typename...> class Control, typename Input>
  static bool match(Input& in, Parse& outer) {
    const char* const start = in.current();
    Node node{.shape = shape};
    Parse inner{outer.source, node, outer.nesting + (shape == Shape::expression ? 1 : 0)};
    if (inner.nesting > max_nesting) {
      outer.source.fail(std::string_view(start, in.current() - start),
                        fmt::format("expressions nest at most {} deep", max_nesting));
    }
    if (!seq<Parts...>::template match<A, rewind_mode::required, Action, Control>(in, inner)) {
      return false;
    }
    node.text = {start, static_cast<std::size_t>(in.current() - start)};
    outer.node.children.push_back(std::move(node));
    return true;
  }
};

// ---- Spaces and words ----

using If = TAO_PEGTL_KEYWORD("if");
using Then = TAO_PEGTL_KEYWORD("then");
using Else = TAO_PEGTL_KEYWORD("else");
using For = TAO_PEGTL_KEYWORD("for");
using In = TAO_PEGTL_KEYWORD("in");
using Not = TAO_PEGTL_KEYWORD("not");
struct WordOperator
    : sor<TAO_PEGTL_KEYWORD("and"), TAO_PEGTL_KEYWORD("or"), TAO_PEGTL_KEYWORD("xor")> {};
struct Reserved : sor<If, Then, Else, For, In, Not, WordOperator> {};

struct LineBreak : one<'\n', '\r'> {};
struct Blank : sor<blank, utf8::one<0xA0, 0x200B, 0x202F, 0x3000, 0xFEFF>,
                   seq<one<'#'>, star<not_one<'\n', '\r'>>>> {};
struct Gap : star<sor<Blank, LineBreak>> {};
// A rule ends with its line, unless the next one plainly continues it.
struct Continues : sor<one<'|', '&'>, If, Then, Else, For, WordOperator> {};
struct Space : seq<star<Blank>, opt<LineBreak, Gap, at<Continues>>> {};

template <typename Rule>
struct Token : seq<Rule, Space> {};
// A token after which something must follow, if need be on the next line.
template <typename Rule>
struct Joint : seq<Rule, Gap> {};

struct Comma : Joint<one<','>> {};
struct Open : Joint<one<'('>> {};
struct Close : Token<one<')'>> {};
struct CloseBrace : Token<one<'}'>> {};
struct Name : Token<Keep<Shape::word, not_at<Reserved>, identifier>> {};
struct Names : list_must<Name, Comma> {};

// ---- Expressions ----

struct Expression;
struct Expressions : list_must<Expression, Comma> {};

struct Minus : utf8::one<'-', 0x2212, 0x2013> {};
struct Number : Token<Keep<Shape::number, digit, star<identifier_other>>> {};
struct Bracketed : if_must<Open, Expression, Close> {};
struct Call : Keep<Shape::call, Name, Open, must<Expressions, Close>> {};

struct GameWord : seq<alpha, star<not_one<' ', '\t', '\r', '\n', '(', ')'>>> {};
struct GameName : Token<Keep<Shape::word, opt<TAO_PEGTL_STRING("pass "), star<blank>>, GameWord>> {
};
struct GameArgument : sor<Number, Name, Bracketed> {};
struct GameClose : Close {};
struct Game : Keep<Shape::game, Token<TAO_PEGTL_KEYWORD("grundy")>, Open,
                   must<GameName, GameArgument>, star<opt<Comma>, GameArgument>, must<GameClose>> {
};

struct ThenWord : Joint<Then> {};
struct ElseWord : Joint<Else> {};
struct Choice
    : Keep<Shape::choice, Token<If>, must<Expression, ThenWord, Expression, ElseWord, Expression>> {
};

struct Atom : sor<Number, Bracketed, Choice, Game, Call, Name> {};
struct Prefix : Token<Keep<Shape::prefix, sor<Minus, Not>>> {};
struct Symbol : sor<two<'*'>, two<'/'>, seq<one<'=', '!', '<', '>'>, one<'='>>,
                    seq<one<'<', '>'>, not_at<one<'<', '>'>>>, seq<Minus, not_at<one<'>'>>>,
                    utf8::one<'+', '*', '/', '%', '^', 0xD7, 0x2260, 0x2264, 0x2265, 0x2295>> {};
struct Infix : Token<Keep<Shape::infix, sor<Symbol, WordOperator>>> {};
struct Operand : seq<star<Prefix>, must<Atom>> {};
struct Expression : Keep<Shape::expression, list<Operand, Infix>> {};

struct FormulaEnd : eof {};
struct WholeFormula : seq<Gap, Expression, Gap, must<FormulaEnd>> {};

// ---- Rules ----

struct Dots : Token<two<'.'>> {};
struct InWord : Token<In> {};
struct Set : Keep<Shape::set, Joint<one<'{'>>, must<Expressions, CloseBrace>> {};
struct Span : Keep<Shape::span, Expression, must<Dots, Expression>> {};
struct Loop : Keep<Shape::loop, Token<For>, must<Name, InWord>, sor<Set, Span>> {};
struct Guard : Keep<Shape::guard, Token<If>, Expression> {};
struct Piece : Keep<Shape::piece, Expressions> {};
struct Move : Keep<Shape::move, list<Piece, Joint<seq<one<'&'>, not_at<one<'&'>>>>>, star<Loop>,
                   opt<Guard>> {};
struct Moves : list<Move, Joint<seq<one<'|'>, not_at<one<'|'>>>>> {};

struct RuleWord : seq<alpha, star<sor<identifier_other, seq<one<'-'>, at<alnum>>>>> {};
struct RuleName : Token<Keep<Shape::word, RuleWord>> {};
struct Parameters : Keep<Shape::parameters, Open, must<Names, Close>> {};
struct Colon : Joint<one<':'>> {};
struct Pattern : sor<Keep<Shape::unordered, Token<one<'{'>>, must<Names, CloseBrace>>,
                     Keep<Shape::ordered, Names>> {};
struct Arrow : Joint<sor<seq<Minus, one<'>'>>, utf8::one<0x2192>>> {};
struct Definition
    : Keep<Shape::rule, must<RuleName>, opt<Parameters>, must<Colon, Pattern, Arrow>, Moves> {};

struct Version : Keep<Shape::version, Token<TAO_PEGTL_KEYWORD("version")>, Number> {};
struct RuleEnd : sor<LineBreak, eof> {};
struct WholeFile : seq<Gap, until<eof, sor<Version, Definition>, must<RuleEnd>, Gap>> {};

// ---- Errors ----

// Rules that raise their own, closer errors need no entry.
template <typename Rule>
constexpr const char* expected = "an expression";
// clang-format off
template <> constexpr const char* expected<Atom> = "a number, a name or '('";
template <> constexpr const char* expected<Name> = "a name";
template <> constexpr const char* expected<Names> = "a name";
template <> constexpr const char* expected<Close> = "')'";
template <> constexpr const char* expected<CloseBrace> = "'}'";
template <> constexpr const char* expected<GameName> = "a ruleset, as in grundy(octal:0.07 a)";
template <> constexpr const char* expected<GameArgument> = "a number, a name or a bracketed expression";
template <> constexpr const char* expected<GameClose> = "')' (an argument such as (a+1) needs brackets)";
template <> constexpr const char* expected<ThenWord> = "'then'";
template <> constexpr const char* expected<ElseWord> = "'else'";
template <> constexpr const char* expected<FormulaEnd> = "an operator or the end of the formula";
template <> constexpr const char* expected<Dots> = "'..', as in 1..3";
template <> constexpr const char* expected<InWord> = "'in', as in 'for t in 1..3'";
template <> constexpr const char* expected<RuleName> = "the rule's name, as in 'mine: n -> n-1'";
template <> constexpr const char* expected<Colon> = "':' after the rule's name, as in 'mine: n -> n-1'";
template <> constexpr const char* expected<Pattern> = "names for the heaps, as in 'x,y' or '{x,y}'";
template <> constexpr const char* expected<Arrow> = "'->'";
template <> constexpr const char* expected<RuleEnd> = "an operator, '|' or the end of the rule";
// clang-format on

// What people bring from other languages, by the text at which parsing stopped.
std::string_view advice(std::string_view rest) {
  static constexpr std::pair<std::string_view, std::string_view> habits[] = {
      {"=>", ""},
      {"&&", "; write 'and'"},
      {"||", "; write 'or'"},
      {"!", "; write 'not'"},
      {"=", "; equality is '=='"},
      {"&", "; bitwise and is bitand(a,b)"},
      {"|", "; bitwise or is bitor(a,b)"},
      {"~", "; write bitnot(a)"},
      {">>", "; write shr(a,b)"},
      {"<<", "; write a*2**b"},
      {"mod", "; the remainder is '%'"},
      {"²", "; write a square as i^2"},
      {"(", "; a product needs '*'"},
      {"for ", "; 'for' belongs to a move, before its 'if'"},
      {"if ", "; join two conditions with 'and', and write a choice as (if C then A else B)"},
      {"then", "; inside a move, write (if C then A else B) in brackets"},
      {"else", "; inside a move, write (if C then A else B) in brackets"},
  };
  for (const auto& habit : habits) {
    if (rest.starts_with(habit.first)) return habit.second;
  }
  return "";
}

[[noreturn]] void fail_expecting(const Source& source, std::string_view rest, const char* what) {
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n"));
  source.fail(rest, fmt::format("expected {}, but found {}{}", what,
                                word.empty() ? "nothing more" : quote(word), advice(rest)));
}

template <typename Rule>
struct Errors : normal<Rule> {
  template <typename Input>
  [[noreturn]] static void raise(const Input& in, Parse& parse) {
    fail_expecting(parse.source, {in.current(), in.size()}, expected<Rule>);
  }
};

template <typename Whole>
std::vector<Node> parse_as(const Source& source) {
  if (source.text.size() > max_text_bytes) {
    throw InputError(fmt::format("{}: a text of rules or formulas is limited to {}", source.origin,
                                 bytes_in_words(max_text_bytes)));
  }
  Node root;
  Parse state{source, root};
  memory_input<tracking_mode::lazy> in(source.text.data(), source.text.size(), "");
  parse<Whole, nothing, Errors>(in, state);
  return std::move(root.children);
}

}  // namespace

Node parse_expression(const Source& source) { return parse_as<WholeFormula>(source).front(); }

std::vector<Node> parse_rules(const Source& source) {
  std::vector<Node> rules;
  for (Node& node : parse_as<WholeFile>(source)) {
    if (node.shape == Shape::rule) {
      rules.push_back(std::move(node));
    } else if (node.children[0].text != format_version) {
      source.fail(node.children[0].text,
                  fmt::format("this program reads version {} of the rule format", format_version));
    }
  }
  return rules;
}

}  // namespace bouton::language
