// What `check` and `discover` share: the positions that a guess is about, and its counterexamples.
#pragma once

#include <string>
#include <vector>

#include "api/command.h"
#include "tools/guesses/check.h"

namespace bouton {

// `own`, and then the flags that read_domain reads.
std::vector<Flag> with_domain_flags(std::vector<Flag> own);
Domain read_domain(const Call& call, Family family);
// --of, or without it the outcome if `outcomes` and else the Grundy value.
Quantity read_quantity(const Call& call, bool outcomes);

// "nim 0..7 0..7 with a <= b, in misère play".
std::string to_string(const Domain& domain);

Json to_json(const Counterexample& counterexample);
// "nim 1 2 is worth 3, but the formula says 0", where `guess` is "the formula".
std::string to_text(const Counterexample& counterexample, Quantity quantity,
                    std::string_view guess);

}  // namespace bouton
