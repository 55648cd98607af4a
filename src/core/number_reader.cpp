// Whole numbers, exactly, in every accepted spelling:
//
//   number = 0xHEX | 0bBINARY | decimal | scaled [(+|-) integer]
//   scaled = decimal e [+] digits | [integer *] integer (^ | **) exponent | integer superscripts
//
// A number's size is estimated before it is built, so that 1e999999999 costs nothing to refuse.
#include <algorithm>

#include "core/reader.h"
#include "core/scanning.h"
#include "core/text.h"
#include "core/unicode.h"

namespace bouton {
namespace {

// The bit length of 10^max_digits.
constexpr std::uint64_t max_bits = 332'193;

bool is_hex_digit(char c) { return is_digit(c) || is_one_of(c, "abcdefABCDEF"); }
bool is_binary_digit(char c) { return c == '0' || c == '1'; }
bool is_hexadecimal(std::string_view word) {
  return word.starts_with("0x") || word.starts_with("0X");
}

// Removes leading superscript digits, and returns them as ordinary ones.
std::string take_superscripts(std::string_view& rest) {
  std::string digits;
  for (std::string_view ahead = rest; !ahead.empty(); rest = ahead) {
    const int value = superscript_value(take_character(ahead));
    if (value < 0) break;
    digits += static_cast<char>('0' + value);
  }
  return digits;
}

class NumberReader {
 public:
  explicit NumberReader(Text text) : whole_(text), rest_(text.text) {}

  BigInt read() {
    if (rest_.empty()) refuse(whole_, "a number is missing");
    if (rest_[0] == '-' && is_digit(peek(rest_, 1))) refuse(whole_, "it cannot be negative");
    BigInt value = eat("0x") || eat("0X")   ? in_base(16, is_hex_digit)
                   : eat("0b") || eat("0B") ? in_base(2, is_binary_digit)
                                            : in_decimal();
    if (!rest_.empty()) not_a_number();
    const std::uint64_t bits = value.bit_length();
    if (bits > max_bits || (bits == max_bits && value >= pow(10, max_digits))) too_long();
    return value;
  }

 private:
  [[noreturn]] void not_a_number() const {
    refuse(whole_, rest_.starts_with("\u200B")
                       ? "an invisible space (U+200B) stands between two digits; type the number "
                         "again, or part two heaps by a plain space"
                       : "not a whole number");
  }
  [[noreturn]] void too_long() const {
    refuse_size(whole_, fmt::format("a number may have at most {} digits", max_digits));
  }

  bool eat(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  // One digit or more, without the underscores that may stand between two of them.
  std::string digits(bool (*wanted)(char) = is_digit) {
    std::string result;
    while (wanted(peek(rest_))) {
      result += rest_[0];
      rest_.remove_prefix(peek(rest_, 1) == '_' && wanted(peek(rest_, 2)) ? 2 : 1);
    }
    if (result.empty()) not_a_number();
    return result;
  }

  std::string integer_digits() {
    std::string result = digits();
    if (result.size() > max_digits) too_long();
    if (result.size() > 1 && result[0] == '0') {
      refuse(whole_,
             "a leading zero may mean thousands or binary; write one thousand as 1000 or 1_000, "
             "binary as 0b11, and any other number without the zero");
    }
    return result;
  }

  BigInt in_base(int base, bool (*wanted)(char)) {
    const std::string text = digits(wanted);
    if (text.size() > max_bits / (base == 16 ? 4 : 1) + 1) too_long();
    return BigInt::parse(text, base);
  }

  BigInt in_decimal() {
    const std::string integer = integer_digits();
    if (is_one_of(peek(rest_), ".eE")) return with_point_or_exponent(integer);
    BigInt value = BigInt::parse(integer);
    if (rest_.empty()) return value;
    if (!rest_.starts_with("**") && eat("*")) {
      return with_offset(value * power_of(BigInt::parse(integer_digits())));
    }
    return with_offset(power_of(value));
  }

  BigInt with_point_or_exponent(const std::string& integer) {
    const std::string fraction = eat(".") && !rest_.empty() ? digits() : "";
    if (!eat("e") && !eat("E")) {
      if (fraction == "000" && integer != "0") {
        refuse(whole_, fmt::format("the point may mark thousands; write {0}000 or {0}",
                                   brief(BigInt::parse(integer))));
      }
      return scaled(integer, fraction, 0);
    }
    if (eat("+") && !fraction.empty()) {
      refuse(whole_,
             "a spreadsheet has rounded this number; format the cell as text and enter "
             "all its digits, or leave out the + if it is exact");
    }
    return with_offset(scaled(integer, fraction, exponent_of(digits())));
  }

  // integer.fraction times 10^exponent.
  BigInt scaled(const std::string& integer, std::string fraction, std::uint64_t exponent) const {
    fraction.erase(fraction.find_last_not_of('0') + 1);
    if (fraction.size() > exponent) not_a_number();
    if (exponent > max_digits) too_long();
    return BigInt::parse(integer + fraction) * pow(10, exponent - fraction.size());
  }

  std::uint64_t exponent_of(std::string_view text) const {
    std::uint64_t exponent = 0;
    for (const char digit : text) {
      exponent = 10 * exponent + static_cast<std::uint64_t>(digit - '0');
      if (exponent > max_bits) too_long();
    }
    return exponent;
  }

  std::string exponent_digits() {
    if (!eat("^") && !eat("**")) {
      std::string raised = take_superscripts(rest_);
      if (raised.empty()) not_a_number();
      return raised;
    }
    const std::string_view closing = eat("{") ? "}" : eat("(") ? ")" : "";
    std::string result = digits();
    if (!eat(closing)) not_a_number();
    return result;
  }

  BigInt power_of(const BigInt& base) {
    const std::string raised = exponent_digits();
    if (eat("^") || eat("**")) {
      refuse(whole_,
             "^ is a power here, and a power cannot be raised again; for a Nim-sum, write "
             "the heaps with spaces between them, as in 3 5 7");
    }
    const std::uint64_t exponent = exponent_of(raised);
    if (base.is_zero() && exponent == 0) refuse(whole_, "0^0 has no agreed value");
    if (base > 1 && (base.bit_length() - 1) * exponent > max_bits) too_long();
    return pow(base, exponent);
  }

  BigInt with_offset(BigInt value) {
    const bool plus = eat("+");
    if (!plus && !eat("-")) return value;
    const BigInt offset = BigInt::parse(integer_digits());
    if (!rest_.empty()) {
      refuse(whole_,
             "this may be one number or several; one number is a power with a single plain "
             "offset, as in 2^64-1, and separate heaps have spaces between them");
    }
    if (!plus && offset > value) refuse(whole_, "it cannot be negative");
    return plus ? value + offset : value - offset;
  }

  Text whole_;
  std::string_view rest_;
};

}  // namespace

bool takes_offset(std::string_view word) {
  if (contains(word, "^") || contains(word, "**")) return true;
  if (is_digit(peek(word)) && !is_hexadecimal(word) &&
      (contains(word, "e") || contains(word, "E"))) {
    return true;
  }
  while (!word.empty()) {
    if (superscript_value(take_character(word)) >= 0) return true;
  }
  return false;
}

BigInt read_number(Text text) {
  if (is_ascii(text.text)) return NumberReader(trim(text)).read();
  const std::string plain = normalize(text.text);
  return NumberReader(trim({plain, text.column})).read();
}

std::int64_t read_int(Text text, std::string_view what, std::int64_t least, std::int64_t most) {
  text = trim(text);
  if (text.text.empty()) refuse(text, fmt::format("{} is missing", what));
  Text magnitude = text;
  const bool negative = skip(magnitude, "-");
  // The sign of -2^3+1 would otherwise apply to the offset too.
  if (negative && magnitude.text.find_first_of("+-") != std::string_view::npos) {
    refuse(text, "write a negative number in plain digits");
  }
  const BigInt value = negative ? -read_number(magnitude) : read_number(text);
  if (value < least || value > most) {
    refuse(text, fmt::format("{} must be from {} to {}", what, least, most));
  }
  return value.small();
}

}  // namespace bouton
