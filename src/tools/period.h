// The period of a game's values as one heap grows: proved where some test applies, else observed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/marks.h"
#include "engines/sequence/recurrence.h"
#include "planner/notation.h"
#include "planner/planner.h"

namespace bouton {

// The one term of a family that names a game whose last heap grows. Refuses sums and ranges.
const Term& growing_term(const Family& family);

// `fixed` holds every heap but the last, which grows: as far as `limit`, or without one for a fixed
// amount of work.
Periodicity find_period(const Term& fixed, Play play, std::optional<std::uint64_t> limit,
                        Planner& planner);

// Whether a heap's value differs from what the period, run backwards, would give it.
// Empty if the values stop too early to tell.
std::optional<bool> is_exception(const Periodicity& periodicity, std::uint64_t heap);

// What else the computed values show, for a nim-sequence in normal play with no saltus.
struct SequenceFacts {
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;  // the first heap that has it
  std::optional<RareHeaps> rare;
};

std::optional<SequenceFacts> sequence_facts(const Term& fixed, Play play,
                                            const Periodicity& periodicity, Planner& planner);

// Where a heap's value is not the mex of the values of the heaps that can move to it.
struct ReverseMex {
  std::vector<std::uint64_t> failures;  // the first few
  std::uint64_t count = 0;              // among the heaps checked
  std::uint64_t checked = 0;            // the heaps below this
  bool settled = false;                 // those cover a proved period, so later heaps repeat them
  std::optional<std::uint64_t> holds_from;
};

// For one heap of a finite subtraction game, in normal play; throws InputError for anything else.
ReverseMex check_reverse_mex(const Term& fixed, Play play, const Periodicity& periodicity,
                             Planner& planner);

}  // namespace bouton
