// The shape of a text in the language, before its names mean anything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bouton::language {

constexpr std::size_t max_nesting = 50;  // of brackets, calls and if-then-else
constexpr std::size_t max_text_bytes = 1 << 20;

struct Source {
  std::string text;
  std::string origin;  // a file's name, or a flag

  // Throws InputError with the line and column of `where`, a piece of `text`, and a caret under it.
  [[noreturn]] void fail(std::string_view where, std::string_view reason) const;
};

enum class Shape : std::uint8_t {
  word,        // a name
  number,      //
  prefix,      // `-` or `not`
  infix,       //
  expression,  // operands, prefixes and infixes, in a row
  call,        // a word and the arguments
  game,        // the game's name and the arguments
  choice,      // three expressions
  version,     // a number
  rule,        // a word, perhaps the parameters, the pattern and the moves
  parameters,  // words
  ordered,     // a pattern: words
  unordered,   // a pattern in braces
  move,        // pieces, loops and perhaps a guard
  piece,       // expressions
  loop,        // a word, and a span or a set
  span,        // two expressions
  set,         // expressions
  guard,       // an expression
};

// Its text is a piece of a Source, which must stay where it is.
struct Node {
  Shape shape = Shape::word;
  std::string_view text;
  std::vector<Node> children;
};

Node parse_expression(const Source& source);
// The rules of a file, or of one --rule.
std::vector<Node> parse_rules(const Source& source);

}  // namespace bouton::language
