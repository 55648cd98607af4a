// A survey's results as CSV: a row for each job, in the order of the job list.
#pragma once

#include <string>
#include <vector>

#include "formats/writer.h"

namespace bouton::survey {

// Nested fields become columns such as `method.kind`, and a list stays JSON in one cell. With no
// `columns`, writes all that occur. Returns whether a torn last line was left out.
bool write_csv(const std::string& results_path, std::vector<std::string> columns, Writer& out,
               Budget& budget);

}  // namespace bouton::survey
