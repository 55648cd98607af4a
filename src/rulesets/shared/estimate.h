// Refusing, before it starts, work that could not end in time.
#pragma once

#include <string_view>

#include "bouton/bigint.h"
#include "bouton/budget.h"

namespace bouton {

// Whether so many steps could be made within the time limit.
bool fits_time(const BigInt& steps, const Budget& budget);

// Throws OutOfSteps if so many steps exceed the Allowance, and LimitError, naming `what`, if they
// exceed the time limit. An estimate should err on the low side.
void expect_work(const BigInt& steps, std::string_view what, const Budget& budget);

}  // namespace bouton
