// What `table`, `find` and `count` share: their flags, and where their data goes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/command.h"
#include "formats/sheet.h"
#include "tools/columns.h"

namespace bouton {

// --size, --format with these choices, -o and --offset.
std::vector<Flag> family_flags(const std::vector<std::string>& formats);
// Those, with --value, --where, --unordered and --distinct.
std::vector<Flag> selection_flags(const std::vector<std::string>& formats);

// The family, with --misere and whichever of the flags above were given.
Selection read_selection(const Call& call);
// The choices of `table --of`, and the one that was made: outcomes in misère play, unless told.
std::vector<std::string> column_names();
const Column& read_column(const Call& call, bool misere);
// The family as it was understood, with its sizes; then with its convention in words too.
std::string family_text(const Selection& selection);
std::string family_line(const Selection& selection);
std::string method_line(const Method& method);
// The fields that every JSON answer about a family starts with.
Json family_fields(const Selection& selection, const Method& method);
// Whether the order of the heaps matters and whether empty heaps count, as sentences.
std::string counting_rules(const Selection& selection);

// A flag's value as a number of any size, or as a range.
std::optional<BigInt> number_flag(const Call& call, const std::string& flag);
std::optional<Range> range_flag(const Call& call, const std::string& flag);

// By --format, or else by the name of the file, --json or --offset. The first is the default.
std::string read_format(const Call& call, const std::vector<std::string>& formats);
// The first index of a b-file, which may be negative.
std::optional<BigInt> read_offset(const Call& call);

// By --order: how the cells of a family with this many ranges become one sequence.
Flattening read_order(const Call& call, std::size_t axes);

// Sends what `write` writes to the file that -o names, or else to the output. The file is opened
// first, so that a bad name costs no work, and replaced only if all goes well.
// With --json the output then names the file, after whatever `write` has put in `fields`.
void deliver(const Call& call, const std::function<void(Writer&)>& write, const Json& fields = {});

}  // namespace bouton
