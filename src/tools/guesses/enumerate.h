// Finds a short formula by enumeration with counterexamples: fit a few samples, test the fit on
// every example, add some of its errors to the samples, and start again.
#pragma once

#include <optional>

#include "tools/guesses/examples.h"

namespace bouton {

// A formula that is right on every example, if one is found within a fixed amount of work.
// `constants`, each below 2^31, are those that it may use.
std::optional<language::Expr> enumerate_formula(const Examples& examples, const State& constants,
                                                std::mt19937_64& random, Budget& budget);

}  // namespace bouton
