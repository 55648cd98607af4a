#include "api/survey/csv.h"

#include <algorithm>
#include <map>

#include "api/survey/results.h"
#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"
#include "formats/fields.h"

namespace bouton::survey {
namespace {

struct Cell {
  std::string column;
  const Json* value = nullptr;
};

void add_cells(const std::string& column, const Json& value, std::vector<Cell>& cells) {
  if (value.type() != Json::Type::object) cells.push_back({column, &value});
  for (std::size_t i = 0; i < value.keys().size(); ++i) {
    add_cells(column + '.' + value.keys()[i], value.at(i), cells);
  }
}

// The fields of the result go by their own names, unless the record uses one of them itself.
std::vector<Cell> cells_of(const Json& record) {
  static const std::vector<std::string> own = {"index", "job", "exit", "seconds", "notes", "error"};
  std::vector<Cell> cells;
  for (const std::string& key : own) {
    if (record.has(key)) add_cells(key, record[key], cells);
  }
  const Json& result = record["result"];
  if (result.type() != Json::Type::object && !result.is_null()) add_cells("result", result, cells);
  for (const std::string& key : result.keys()) {
    const bool taken = std::find(own.begin(), own.end(), key) != own.end();
    add_cells(taken ? "result." + key : key, result[key], cells);
  }
  return cells;
}

std::string cell_text(const Json& value) {
  if (value.is_null()) return {};
  if (value.type() != Json::Type::string) return value.dump();
  // A spreadsheet would run such text as a formula.
  const std::string& text = value.as_string();
  const bool negative =
      text.starts_with('-') && std::all_of(text.begin() + 1, text.end(), is_digit);
  const bool formula = !negative && is_one_of(peek(text), "=+-@\t\r");
  return formula ? '\'' + text : text;
}

void write_row(std::vector<std::string> row, Writer& out) {
  for (std::string& field : row) field = csv_field(field);
  out << join(row, ",") << '\n';
}

// The first pass finds the columns, and where each row lies.
struct Outline {
  Outline(ResultsReader& reader, Budget& budget) : rows(budget) {
    std::map<std::string, Rank> first_seen;
    while (reader.next()) {
      const std::int64_t index = reader.record()["index"].as_int();
      rows.emplace_back(index, reader.offset());
      std::uint64_t place = 0;
      for (const Cell& cell : cells_of(reader.record())) {
        Rank& rank = first_seen.try_emplace(cell.column, index, place).first->second;
        rank = std::min(rank, Rank(index, place++));
      }
    }
    // Nothing may depend on the order in which the jobs happened to finish.
    std::sort(rows.begin(), rows.end());
    for (const auto& entry : first_seen) columns.push_back(entry.first);
    std::stable_sort(columns.begin(), columns.end(),
                     [&](const auto& a, const auto& b) { return first_seen[a] < first_seen[b]; });
  }

  using Rank = std::pair<std::int64_t, std::uint64_t>;

  Buffer<Rank> rows;  // a job's index, and the offset of its line
  std::vector<std::string> columns;
};

}  // namespace

bool write_csv(const std::string& results_path, std::vector<std::string> columns, Writer& out,
               Budget& budget) {
  ResultsReader reader(results_path, budget);
  const Outline outline(reader, budget);
  const bool torn = reader.torn();
  if (outline.rows.empty()) throw InputError(fmt::format("'{}' holds no results", results_path));
  for (const std::string& column : columns) {
    if (std::count(outline.columns.begin(), outline.columns.end(), column) == 0) {
      throw InputError(fmt::format("the results have no column {}; they have {}", quote(column),
                                   in_words(outline.columns)));
    }
  }
  if (columns.empty()) columns = outline.columns;

  write_row(columns, out);
  for (const auto& place : outline.rows) {
    reader.reread(place.second);
    std::map<std::string, const Json*> values;
    for (const Cell& cell : cells_of(reader.record())) values[cell.column] = cell.value;
    std::vector<std::string> row;
    for (const std::string& column : columns) {
      row.push_back(values[column] != nullptr ? cell_text(*values[column]) : "");
    }
    write_row(std::move(row), out);
  }
  return torn;
}

}  // namespace bouton::survey
