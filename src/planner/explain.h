// The words and tables for what the planner itself proves: Nim, and sums of values.
#pragma once

#include <functional>
#include <string>

#include "bouton/evidence.h"

namespace bouton {

// The binary table of some values. `name` is asked only about the rows that are shown.
Grid table_of_values(const Heaps& values, const std::function<std::string(std::size_t)>& name);

void explain_nim(const Heaps& heaps, bool misere, Working& working);
void explain_sum(const BigInt& total, Working& working);
void explain_finished(bool misere, Working& working);

}  // namespace bouton
