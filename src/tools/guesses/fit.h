// Assembles a formula that is right on the samples from two or three terms of a bank, and so
// reaches sizes far beyond the bank's own.
#pragma once

#include <optional>

#include "tools/guesses/term_bank.h"

namespace bouton {

constexpr std::size_t max_samples = 128;

// A term, two terms joined by +, - or xor, or a choice between two terms.
std::optional<language::Expr> fit_values(const TermBank& bank, TermBank::Values targets,
                                         Budget& budget);

// Up to three equations that all hold exactly where the target is 0. Those samples come first.
std::optional<language::Expr> fit_outcomes(const TermBank& bank, TermBank::Values targets,
                                           Budget& budget);

}  // namespace bouton
