// Cells asked of the planner one at a time: slow for each, but at any offset and in any game.
#include "bouton/error.h"
#include "core/text.h"
#include "tools/tables/family.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

constexpr std::uint64_t cells_per_report = 256;
constexpr std::uint64_t bytes_per_spelling = sizeof(std::string) + 16;

class CellSource final : public Source {
 public:
  CellSource(const Family& family, const Demand& demand, Measure measure, Planner& planner)
      : Source(family, demand, planner), measure_(std::move(measure)), position_(family.corner) {
    // The far corner is the hardest as a rule. Asked first, it fails early or fills the caches.
    entry_at(box_.steps_of(box_.cells - 1));
  }

  Method visit_cells(const RunVisitor& visit) override {
    return visit_entries(visit, [&](const Entry& entry) {
      if (entry.number.fits()) return entry.number.small();
      throw LimitError(fmt::format("the value of {} is 2^63 or more, too large for this command",
                                   quote(to_string(position_))));
    });
  }

  Method visit_matches(const MatchVisitor& visitor) override {
    State steps(box_.sides.size());
    do {
      if (entry_at(steps).number == demand_.match && !visitor.each(steps)) break;
    } while (next_cell(steps, box_.sides));
    return method_or_rules(method_);
  }

  Table table() override {
    Table table{box_, Cells(box_.cells, 1, budget())};
    std::uint64_t spelt_bytes = 0;
    const auto store = [&](const Entry& entry) {
      const std::int64_t cell = cell_for(entry, table.spelt);
      if (cell <= first_spelt_cell) {
        spelt_bytes += bytes_per_spelling + table.spelt.back().size();
        budget().expect_bytes(spelt_bytes, "the table");
      }
      return cell;
    };
    table.method = visit_entries(writer(table.cells), store);
    return table;
  }

 private:
  Method visit_entries(const RunVisitor& visit,
                       const std::function<std::int64_t(const Entry&)>& cell_of) {
    State steps;
    visit_runs(State(box_.sides.size()), 0, visit, [&](View first, std::span<std::int64_t> run) {
      steps.assign(first.begin(), first.end());
      for (std::int64_t& cell : run) {
        cell = cell_of(entry_at(steps));
        if (!steps.empty()) ++steps.back();
      }
    });
    return method_or_rules(method_);
  }

  Entry entry_at(View steps) {
    if (++asked_ % cells_per_report == 0)
      budget().progress("solving positions", asked_, box_.cells);
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
      heap_at(position_, family_.axes[axis]) = box_.corner[axis] + steps[axis];
      // A long number is slow to print.
      if (!box_.corner[axis].fits()) budget().check();
    }
    if (!objection_to(position_).empty()) return {no_position_cell};
    Proved<Entry> entry = measure_(position_);
    merge_method(method_, entry.method);
    return std::move(entry.value);
  }

  Measure measure_;
  Position position_;
  std::optional<Method> method_;
  std::uint64_t asked_ = 0;
};

}  // namespace

SourcePtr cell_source(const Family& family, const Demand& demand, Measure measure,
                      Planner& planner) {
  return std::make_unique<CellSource>(family, demand, std::move(measure), planner);
}

}  // namespace bouton
