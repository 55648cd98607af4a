#include "planner/strategy.h"

namespace bouton {

std::unique_ptr<Strategy> by_sequence() { return std::make_unique<Strategy>(); }

}  // namespace bouton
