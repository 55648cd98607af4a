// Reads JSON through nlohmann's event interface, which shows a number's own digits.
#include <nlohmann/json.hpp>

#include "bouton/error.h"
#include "bouton/json.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_depth = 64;
constexpr std::size_t max_keys = 10000;

class Builder {
 public:
  bool null() { return add(Json()); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) {
    return add(value <= INT64_MAX ? Json(value) : Json(BigInt(value)));
  }
  // An integer beyond 64 bits arrives here, rounded, so keep its digits instead.
  bool number_float(double value, const std::string& digits) {
    return add(digits.find_first_of(".eE") == std::string::npos ? Json(digits) : Json(value));
  }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& name) {
    if (open_.back().value.keys().size() == max_keys) {
      throw LimitError(fmt::format("a JSON object may have at most {} keys", max_keys));
    }
    open_.back().key = std::move(name);
    return true;
  }
  static bool parse_error(std::size_t position, const std::string& token,
                          const nlohmann::json::exception& /*error*/) {
    throw InputError(fmt::format("invalid JSON at byte {}, near {}", position, quote(token)));
  }

  Json result;

 private:
  struct Open {
    Json value;
    std::string key;
  };

  bool add(Json value) {
    if (open_.empty()) {
      result = std::move(value);
    } else if (Open& parent = open_.back(); parent.value.type() == Json::Type::array) {
      parent.value.push(std::move(value));
    } else {
      parent.value.set(parent.key, std::move(value));
    }
    return true;
  }

  bool open(Json container) {
    if (open_.size() == max_depth) {
      throw LimitError(fmt::format("JSON may be nested at most {} deep", max_depth));
    }
    open_.push_back({std::move(container), {}});
    return true;
  }

  bool close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(value));
  }

  std::vector<Open> open_;
};

}  // namespace

Json Json::parse(std::string_view text) {
  Builder builder;
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return std::move(builder.result);
}

}  // namespace bouton
