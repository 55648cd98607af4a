#include "planner/user_rules.h"

#include "bouton/error.h"

namespace bouton {

void define_rules(Planner& /*planner*/, std::string_view /*text*/, std::string_view /*origin*/) {
  throw InputError("user rules are not supported");
}

}  // namespace bouton
