// Where the pieces of a term end. A `+` or a space can belong to a number or to a parameter, and
// graph6 text holds unmatched brackets, so this is decided before any piece is read.
#pragma once

#include <cstddef>
#include <string_view>

namespace bouton {

inline constexpr std::string_view circled_plus = "⊕";

// Each returns how many bytes at the start of `text` the piece takes.

// A ruleset's name: a letter, then letters, digits, hyphens and underscores.
std::size_t name_extent(std::string_view text);
// Parameters, from their first colon. Spaces end them, except around a comma or within brackets.
std::size_t parameters_extent(std::string_view text);
// Arguments, which run to the next sum sign or to the parenthesis that closes their group.
std::size_t arguments_extent(std::string_view text);

}  // namespace bouton
