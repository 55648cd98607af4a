#include "bouton/json.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "bouton/error.h"
#include "core/text.h"
#include "core/unicode.h"

namespace bouton {
namespace {

// The bytes that stand for themselves in a JSON string.
constexpr std::array<bool, 256> plain_bytes = [] {
  std::array<bool, 256> plain{};
  for (int byte = ' '; byte <= '~'; ++byte) plain[byte] = byte != '"' && byte != '\\';
  return plain;
}();

// The length of the well-formed character of several bytes that starts `text`, or 0.
std::size_t character_length(std::string_view text) {
  const std::size_t before = text.size();
  take_character(text);
  return before - text.size() > 1 ? before - text.size() : 0;
}

[[noreturn]] void wrong_type(const Json& value, std::string_view expected) {
  throw InputError(fmt::format("expected {} in the JSON, not {}", expected, quote(value.dump())));
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const auto* stop = std::find_if_not(text.begin(), text.end(),
                                        [](unsigned char byte) { return plain_bytes[byte]; });
    std::size_t length = stop - text.begin();
    if (length > 0 || (length = character_length(text)) > 0) {
      out.append(text.substr(0, length));
      text.remove_prefix(length);
      continue;
    }
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte == '"' || byte == '\\' || byte == '\n') {
      out += '\\';
      out += byte == '\n' ? 'n' : text[0];
    } else {
      // A stray byte of the user's must not make the whole answer unreadable.
      out += fmt::format("\\u{:04x}", byte < 0x80 ? byte : 0xFFFD);
    }
    text.remove_prefix(1);
  }
  out += '"';
}

Json::Json() = default;
Json::Json(bool value) : type_(Type::boolean), integer_(value ? 1 : 0) {}
Json::Json(double value) : type_(Type::real), real_(value) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(std::string text) : type_(Type::string), text_(std::move(text)) {}
Json::Json(std::string_view text) : Json(std::string(text)) {}
Json::Json(const BigInt& number) : Json(number.str()) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  type_ = other.type_;
  integer_ = other.integer_;
  real_ = other.real_;
  text_.swap(other.text_);
  keys_.swap(other.keys_);
  items_.swap(other.items_);
  return *this;
}

Json Json::integer(std::int64_t value) {
  Json json;
  json.type_ = Type::integer;
  json.integer_ = value;
  return json;
}

Json Json::array() {
  Json json;
  json.type_ = Type::array;
  return json;
}

Json Json::object() {
  Json json;
  json.type_ = Type::object;
  return json;
}

Json& Json::set(std::string_view key, Json value) {
  type_ = Type::object;
  const auto found = std::find(keys_.begin(), keys_.end(), key);
  if (found != keys_.end()) {
    items_[found - keys_.begin()] = std::move(value);
  } else {
    keys_.emplace_back(key);
    items_.push_back(std::move(value));
  }
  return *this;
}

Json& Json::push(Json value) {
  type_ = Type::array;
  items_.push_back(std::move(value));
  return *this;
}

bool Json::has(std::string_view key) const {
  return std::find(keys_.begin(), keys_.end(), key) != keys_.end();
}

const Json& Json::operator[](std::string_view key) const {
  static const Json null;
  const auto found = std::find(keys_.begin(), keys_.end(), key);
  return found == keys_.end() ? null : items_[found - keys_.begin()];
}

bool Json::as_bool() const {
  if (type_ != Type::boolean) wrong_type(*this, "true or false");
  return integer_ != 0;
}

std::int64_t Json::as_int() const {
  if (type_ != Type::integer) wrong_type(*this, "a whole number");
  return integer_;
}

double Json::as_real() const { return type_ == Type::real ? real_ : static_cast<double>(as_int()); }

BigInt Json::as_big() const { return type_ == Type::string ? BigInt::parse(text_) : as_int(); }

const std::string& Json::as_string() const {
  if (type_ != Type::string) wrong_type(*this, "a string");
  return text_;
}

std::string Json::dump() const {
  std::string out;
  dump_to(out);
  return out;
}

void Json::dump_to(std::string& out) const {
  switch (type_) {
    case Type::null:
      out += "null";
      return;
    case Type::boolean:
      out += integer_ != 0 ? "true" : "false";
      return;
    case Type::integer:
      out += std::to_string(integer_);
      return;
    case Type::real:
      out += std::isfinite(real_) ? fmt::format("{}", real_) : "null";
      return;
    case Type::string:
      append_json_string(out, text_);
      return;
    case Type::array:
    case Type::object:
      break;
  }
  const bool keyed = type_ == Type::object;
  out += keyed ? '{' : '[';
  for (std::size_t i = 0; i < items_.size(); ++i) {
    if (i > 0) out += ',';
    if (keyed) {
      append_json_string(out, keys_[i]);
      out += ':';
    }
    items_[i].dump_to(out);
  }
  out += keyed ? '}' : ']';
}

}  // namespace bouton
