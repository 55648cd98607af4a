#include "rulesets/shared/estimate.h"

#include <cstdint>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::int64_t steps_per_second = 100'000'000;

}  // namespace

bool fits_time(const BigInt& steps, const Budget& budget) {
  const BigInt seconds = steps / steps_per_second;
  return seconds.fits() && static_cast<double>(seconds.small()) <= budget.limits().seconds;
}

void expect_work(const BigInt& steps, std::string_view what, const Budget& budget) {
  budget.expect_steps(steps.to_uint64().value_or(UINT64_MAX));
  if (fits_time(steps, budget)) return;
  throw LimitError(
      fmt::format("{} would take about {} s, beyond the time limit of {} s; raise it with "
                  "--time-limit",
                  what, brief(steps / steps_per_second), budget.limits().seconds));
}

}  // namespace bouton
