// The nim-sequence of a ruleset that declares a heap_rule: its values in bulk, and its period.
// Both are kept in the context's cache, and saved in Budget::checkpoint if there is one.
#pragma once

#include <cstdint>
#include <optional>

#include "bouton/ruleset.h"
#include "engines/sequence/nim_sequence.h"

namespace bouton {

// The sequence itself. Null if the ruleset has no heap_rule, or if heaps split and the play is not
// plain.
NimSequence* nim_sequence(const Ruleset& rules, Play play, Context& context);

// The Grundy values of the single heaps 0 to count - 1; in misère play their misère Grundy values,
// which are 0 exactly at P-positions. Empty if there is no sequence. Throws LimitError if the
// values do not fit the budget. Read the view with std::visit, before asking for more heaps.
std::optional<SequenceView> sequence_values(const Ruleset& rules, Play play, std::uint64_t count,
                                            Context& context);

// The period of those values (of the outcomes, in misère play), looking as far as heap `limit`, or
// without one for a fixed amount of work. Empty if there is no sequence.
std::optional<Periodicity> sequence_period(const Ruleset& rules, Play play,
                                           std::optional<std::uint64_t> limit, Context& context);

}  // namespace bouton
