// Tests regions of Cram for one value. It is the method of engines/search/prover.h, its plain twin,
// with every position in a register: an option costs a few shifts and one look-up, and only the
// regions that have been tested are stored.
#pragma once

#include <memory>

#include "core/value_tester.h"

namespace bouton::cram {

// A part is the word of a canonical Region.
std::unique_ptr<ValueTester> make_tester(Budget& budget);

}  // namespace bouton::cram
