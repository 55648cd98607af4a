// One route to the cells of a family. tabulate.h is the way in; this is what lies behind it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engines/table/cone_game.h"
#include "engines/table/keeper.h"
#include "tools/tabulate.h"

namespace bouton {

// Runs of cells are at most this long.
constexpr std::int64_t max_run = 4096;

// What will be asked of a Source.
struct Demand {
  enum class Form : std::uint8_t { table, cells, matches };

  // The P-positions, or those of a Grundy value.
  static Demand matching(const std::optional<BigInt>& value);

  Form form = Form::table;
  Quantity quantity = Quantity::grundy;
  BigInt match;  // the cell that is looked for
  // If not empty, a table or matches that come from cones are kept in the checkpoint, by this name.
  std::string job;
};

struct MatchVisitor {
  std::function<bool(View steps)> each;  // false stops the visit
  // If set, this may be called in place of `each`, for many matches at once.
  std::function<void(std::uint64_t count)> many;
  // What has been made of the matches, which a Demand with a job keeps. If restoring it leaves the
  // visitor `satisfied`, there is no more to do.
  Resumable results;
  std::function<bool()> satisfied;
};

class Source {
 public:
  Source(Family family, Demand demand, Planner& planner)
      : family_(std::move(family)), box_(family_), demand_(std::move(demand)), planner_(planner) {}
  virtual ~Source() = default;

  // Call one of these, once: the one that the Demand named. The last two default to the first.
  virtual Method visit_cells(const RunVisitor& visit) = 0;
  virtual Method visit_matches(const MatchVisitor& visitor);
  virtual Table table();
  // Whether the job that the Demand named will be kept in the checkpoint.
  virtual bool keeps_job() const { return false; }

 protected:
  // Visits the cells that agree with `steps` before axis `from`; read(steps, run) fills each run.
  // Returns whether `visit` wants more.
  bool visit_runs(State steps, std::size_t from, const RunVisitor& visit,
                  const std::function<void(View, std::span<std::int64_t>)>& read) const;
  // Stores each run after the last, from cell `first` on.
  static RunVisitor writer(Cells& cells, std::uint64_t first = 0);
  // What a cell holds, given its Grundy value or mark.
  std::int64_t as_demanded(std::int64_t value) const {
    return demand_.quantity == Quantity::outcome && value != 0 && value != no_position_cell ? 1
                                                                                            : value;
  }
  Budget& budget() const { return planner_.budget(); }

  Family family_;
  Box box_;
  Demand demand_;
  Planner& planner_;
};

// A source that fills all its cells before any is asked for.
class StoredSource : public Source {
 public:
  StoredSource(const Family& family, const Demand& demand, Method method, Planner& planner,
               unsigned width = 1)
      : Source(family, demand, planner),
        cells_(box_.cells, width, budget()),
        method_(std::move(method)) {}

  Method visit_cells(const RunVisitor& visit) override;
  Table table() override { return {box_, std::move(cells_), method_}; }

 protected:
  Cells cells_;
  Method method_;
};

using SourcePtr = std::unique_ptr<Source>;

// The fastest of the routes below.
SourcePtr source_for(const Family& family, const Demand& demand, Planner& planner);

// Each of these is null where it does not apply.
SourcePtr sum_source(const Family& family, const Demand& demand, Planner& planner);
SourcePtr sequence_source(const Family& family, const Demand& demand, Planner& planner);
SourcePtr moves_source(const Family& family, const Demand& demand, Planner& planner);
// This applies where it has a cost that fits the budget.
std::optional<Cost> cone_cost(const Family& family, const Demand& demand, const Budget& budget);
SourcePtr cone_source(const Family& family, const Demand& demand, Planner& planner);
// This always applies.
SourcePtr cell_source(const Family& family, const Demand& demand, Measure measure,
                      Planner& planner);

// The cell for an entry, which goes into `spelt` if it is no small number.
std::int64_t cell_for(const Entry& entry, std::vector<std::string>& spelt);
// Keeps the method that rests on the most computation: a search rather than a theorem. Between
// equals it keeps the later, which is about the larger position.
void merge_method(std::optional<Method>& method, const Method& other);
// Where no position was solved, the answer rests on the rules alone.
inline Method method_or_rules(const std::optional<Method>& method) {
  return method.value_or(Method{"the rules"});
}

}  // namespace bouton
