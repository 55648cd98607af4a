#include "bouton/request.h"

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

void add_flag(Request& request, const std::string& name, const Json& value) {
  switch (value.type()) {
    case Json::Type::null:
      return;
    case Json::Type::boolean:
      if (value.as_bool()) request.flags.emplace_back(name, "");
      return;
    case Json::Type::string:
      request.flags.emplace_back(name, value.as_string());
      return;
    case Json::Type::array:
      for (const Json& item : value.items()) add_flag(request, name, item);
      return;
    case Json::Type::integer:
      request.flags.emplace_back(name, value.dump());
      return;
    case Json::Type::real:
    case Json::Type::object:
      break;
  }
  // Any other number may already have been rounded.
  if (name != "time-limit" || value.type() != Json::Type::real) {
    throw InputError(quote(name) + " takes a string, a whole number or true, not " +
                     quote(value.dump()));
  }
  request.flags.emplace_back(name, value.dump());
}

}  // namespace

Request Request::from_json(const Json& json) {
  if (json.type() != Json::Type::object) throw InputError("a request must be a JSON object");
  Request request;
  for (std::size_t index = 0; index < json.keys().size(); ++index) {
    const std::string& key = json.keys()[index];
    if (key == "command") {
      request.command = json.at(index).as_string();
    } else if (key == "input") {
      request.input = json.at(index).as_string();
    } else {
      add_flag(request, key, json.at(index));
    }
  }
  return request;
}

}  // namespace bouton
