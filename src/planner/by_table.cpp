#include "planner/strategy.h"

namespace bouton {

std::unique_ptr<Strategy> by_table() { return std::make_unique<Strategy>(); }

}  // namespace bouton
