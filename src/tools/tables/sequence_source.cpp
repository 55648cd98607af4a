// The cells of one growing heap, from the sequence engine or from the ruleset's own sequence.
#include <algorithm>
#include <variant>

#include "planner/sequences.h"
#include "tools/tables/family.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

// A sequence starts at heap 0, so a range this many times shorter than its distance from 0 is left
// to the planner, which may know a period.
constexpr std::int64_t max_overshoot = 64;
constexpr Cost least_cost_per_heap = {3, 1};

// The sequence of Nim.
struct OwnSizes {
  std::int64_t operator[](std::int64_t heap) const { return heap; }
};

// Judges by the last values, since widening the cells later would hold two copies of them.
template <typename Values>
unsigned likely_width(const Family& family, const Demand& demand, const Values& values) {
  constexpr std::int64_t sampled_heaps = 1 << 16;
  if (demand.quantity == Quantity::outcome) return 1;
  const Range& range = family.axes[0].range;
  const std::int64_t last = range.last.small();
  std::int64_t largest = 0;
  for (auto heap = std::max(range.first.small(), last - sampled_heaps); heap <= last; ++heap) {
    largest = std::max(largest, static_cast<std::int64_t>(values[heap]));
  }
  return Cells::width_for(largest);
}

class SequenceSource final : public StoredSource {
 public:
  // The values are copied, since a visitor that asks the planner for more heaps would move them.
  template <typename Values>
  SequenceSource(const Family& family, const Demand& demand, const Values& values, Method method,
                 Planner& planner)
      : StoredSource(family, demand, std::move(method), planner,
                     likely_width(family, demand, values)) {
    Heaps heap(1);
    const Ruleset& rules = *only_term(family)->rules;
    const std::int64_t first = box_.corner[0].small();
    visit_runs({0}, 0, writer(cells_), [&](View steps, std::span<std::int64_t> run) {
      std::int64_t size = first + steps[0];
      for (std::int64_t& cell : run) {
        heap[0] = size;
        cell = rules.objection(heap).empty() ? as_demanded(values[size]) : no_position_cell;
        ++size;
      }
    });
  }
};

}  // namespace

SourcePtr sequence_source(const Family& family, const Demand& demand, Planner& planner) {
  const Term* term = only_term(family);
  if (term == nullptr || term->heaps.size() != 1) return nullptr;
  const Range& range = family.axes[0].range;
  if (size_of(range) * max_overshoot < range.last) return nullptr;
  const Family from_zero = with_range(family, 0, {0, range.last});
  if (!cost_per_cell(from_zero, least_cost_per_heap).fits(planner.budget())) return nullptr;

  const auto source = [&](const auto& values) -> SourcePtr {
    const Method method = term->rules->traits().nim_heaps && play_of(family).plain()
                              ? Method{"Bouton (1901)"}
                              : Method{"sequence of every smaller heap", MethodKind::table};
    return std::make_unique<SequenceSource>(family, demand, values, method, planner);
  };
  const std::uint64_t count = range.last.small() + 1;
  const Play play = play_of(family);
  if (play.plain()) {
    if (term->rules->traits().nim_heaps) return source(OwnSizes());
    if (const auto own = term->rules->sequence(count, planner)) return source(*own);
  }
  const std::optional<SequenceView> values = sequence_values(*term->rules, play, count, planner);
  return values ? std::visit(source, *values) : nullptr;
}

}  // namespace bouton
