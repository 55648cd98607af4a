// Random positions from the samples in a ruleset's Description.
#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "bouton/bigint.h"

namespace bouton::soak {

using Random = std::mt19937_64;

// The standard distributions differ between libraries, and a seed must mean the same everywhere.
inline std::uint64_t below(std::uint64_t bound, Random& random) { return random() % bound; }

// Replaces each {A..B} by a random number in that range.
std::string draw(const std::string& sample, Random& random);
// The same, but `shift` is added to most arguments and, one time in four, to most parameters.
std::string draw_shifted(const std::string& sample, const BigInt& shift, Random& random);
// The shift is next to one of the powers of two at which machine numbers give out.
std::string draw_huge(const std::string& sample, Random& random);

}  // namespace bouton::soak
