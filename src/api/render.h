// Solutions and working as text and as JSON.
#pragma once

#include <string>
#include <vector>

#include "bouton/solution.h"

namespace bouton {

// Appends one JSON object. It builds no tree, since a batch may hold millions.
void append_json(std::string& out, const Solution& solution, bool brief,
                 const std::vector<std::string>& notes = {});

// The same bytes as append_json gives for the brief solution of these Nim heaps, without building
// one. Returns false, having written nothing, if the heaps are too many or too large for it.
bool append_brief_nim_json(std::string& out, const Heaps& heaps, bool misere);

std::string_view kind_name(MethodKind kind);
Json to_json(const Method& method);
Json to_json(const Grid& grid);
std::string to_text(const Grid& grid);

// "normal play, in which taking the last object wins".
std::string convention_in_words(const Position& position, bool misere);

}  // namespace bouton
