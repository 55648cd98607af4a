#include "planner/sequences.h"

namespace bouton {

std::optional<SequenceView> sequence_values(const Ruleset& /*rules*/, Play /*play*/,
                                            std::uint64_t /*count*/, Context& /*context*/) {
  return std::nullopt;
}

std::optional<Periodicity> sequence_period(const Ruleset& /*rules*/, Play /*play*/,
                                           std::optional<std::uint64_t> /*limit*/,
                                           Context& /*context*/) {
  return std::nullopt;
}

}  // namespace bouton
