// Random positions from the samples in a ruleset's Description.
#pragma once

#include <cstdint>
#include <random>
#include <string>

namespace bouton::soak {

using Random = std::mt19937_64;

// The standard distributions differ between libraries, and a seed must mean the same everywhere.
inline std::uint64_t below(std::uint64_t bound, Random& random) { return random() % bound; }

// Replaces each {A..B} by a random number in that range.
std::string draw(const std::string& sample, Random& random);
// The same, but most arguments are moved next to one of the powers of two at which machine numbers
// give out. Parameters stay small.
std::string draw_huge(const std::string& sample, Random& random);

}  // namespace bouton::soak
