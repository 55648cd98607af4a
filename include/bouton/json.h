// A JSON value that keeps its keys in order. Big integers are always written as decimal strings.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/bigint.h"

namespace bouton {

class Json {
 public:
  enum class Type : std::uint8_t { null, boolean, integer, real, string, array, object };

  Json();
  Json(bool value);
  Json(double value);
  Json(const char* text);
  Json(std::string text);
  Json(std::string_view text);
  Json(const BigInt& number);  // as a string
  // A JSON number, for what cannot pass 2^53. Wrap anything that can in BigInt.
  template <std::integral T>
  Json(T value) : Json(integer(static_cast<std::int64_t>(value))) {}
  template <typename T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <typename T, typename A>
  Json(const std::vector<T, A>& items) : Json(array()) {
    for (const auto& item : items) push(item);
  }
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json array();
  static Json object();
  static Json parse(std::string_view text);  // throws InputError

  // Builders, which chain: Json().set("n", 3).set("count", total). Null becomes an object or array.
  Json& set(std::string_view key, Json value);
  Json& push(Json value);

  Type type() const { return type_; }
  bool is_null() const { return type_ == Type::null; }
  bool has(std::string_view key) const;
  const Json& operator[](std::string_view key) const;  // null if absent
  const Json& at(std::size_t index) const { return items_.at(index); }
  const std::vector<Json>& items() const { return items_; }  // of an array, or an object's values
  const std::vector<std::string>& keys() const { return keys_; }

  // Each throws InputError for a value of another type.
  bool as_bool() const;
  std::int64_t as_int() const;
  double as_real() const;
  BigInt as_big() const;  // an integer, or a string of digits
  const std::string& as_string() const;

  std::string dump() const;  // on one line

 private:
  static Json integer(std::int64_t value);
  void dump_to(std::string& out) const;

  Type type_ = Type::null;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string text_;
  std::vector<std::string> keys_;
  std::vector<Json> items_;
};

// Appends `text` as a quoted JSON string, for writers that stream.
void append_json_string(std::string& out, std::string_view text);

}  // namespace bouton
