#include "planner/entailing.h"

#include "bouton/error.h"

namespace bouton {

Solution solve_entailing(const Position& /*position*/, const SolveOptions& /*options*/,
                         Planner& /*planner*/) {
  throw InputError("entailing moves are not supported");
}

}  // namespace bouton
