#include "planner/strategy.h"

namespace bouton {

std::unique_ptr<Strategy> by_quotient() { return std::make_unique<Strategy>(); }

}  // namespace bouton
