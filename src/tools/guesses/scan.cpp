#include "tools/guesses/scan.h"

#include <algorithm>

#include "bouton/error.h"
#include "engines/search/key_table.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

// Beyond this a Grundy value, such as the sum of the heaps, might not fit a cell.
constexpr std::uint64_t max_streamed_bits = 48;

}  // namespace

State Run::steps_at(std::size_t cell) const {
  State result(steps.begin(), steps.end());
  if (!result.empty()) result.back() += static_cast<std::int64_t>(cell);
  return result;
}

BigInt Run::number_at(std::size_t cell) const {
  if (cells[cell] > first_spelt_cell) return cells[cell];
  return BigInt::parse(spelt_[static_cast<std::size_t>(first_spelt_cell - cells[cell])]);
}

bool Run::values(const Formula& formula, State& out) const {
  // Another game is never asked about a position that was left out.
  if (formula.asks_games() && std::count(cells.begin(), cells.end(), no_position_cell) > 0)
    return false;
  out.resize(cells.size());
  return first_ && spelt_.empty() && formula.values_along(*first_, steps.size() - 1, out);
}

BigInt Run::value(const Formula& formula, std::size_t cell) const {
  budget_->step();
  if (cell % 16 == 0) budget_->check();  // long numbers can take far more than a step
  if (first_) {
    point_ = *first_;
    if (cell > 0) point_.back() += static_cast<std::int64_t>(cell);
    return formula.value(point_);
  }
  Heaps point = corner_;
  const State along = steps_at(cell);
  for (std::size_t axis = 0; axis < point.size(); ++axis) point[axis] += along[axis];
  return formula.value(point);
}

class Scanner {
 public:
  Scanner(const Domain& domain, Planner& planner, const std::function<void(const Run&)>& visit)
      : domain_(domain), planner_(planner), visit_(visit), flat_(domain.family) {
    const Box box(domain.family);
    run_.budget_ = &planner.budget();
    run_.corner_ = box.corner;
    huge_ = std::any_of(flat_.ranges.begin(), flat_.ranges.end(), [](const Range& range) {
      return range.last.bit_length() > max_streamed_bits;
    });
    if (!huge_) run_.first_ = origin_ = box.origin();
    if (domain.symmetry == Symmetry::none) return;
    if (huge_) throw LimitError("--unordered and --distinct take heaps below 2^48");
    if (domain.symmetry == Symmetry::unordered) return;
    if (only_term(domain.family) == nullptr) throw InputError("--distinct takes a single term");
    forms_.emplace(planner.budget());
  }

  Method scan(Quantity quantity) {
    if (!huge_) {
      return visit_cells(domain_.family, quantity, planner_, [&](View steps, View cells) {
        take(steps, cells);
        return true;
      });
    }
    const Table table = tabulate(domain_.family, quantity, planner_);
    run_.spelt_ = table.spelt;
    for (std::uint64_t cell = 0; cell < table.box.cells; ++cell) {
      take(table.box.steps_of(cell), State{table.cells[cell]});
    }
    return table.method;
  }

 private:
  void take(View steps, View cells) {
    planner_.budget().step(1 + cells.size() / 4);
    cells_.assign(cells.begin(), cells.end());
    run_.steps = steps;
    run_.cells = cells_;
    for (std::size_t axis = 0; axis < origin_.size(); ++axis) {
      (*run_.first_)[axis] = origin_[axis] + steps[axis];
    }
    if (domain_.symmetry == Symmetry::unordered && !keep_ascending()) return;
    if (domain_.symmetry == Symmetry::distinct) keep_new_forms();
    if (domain_.where) keep_where(*domain_.where);
    visit_(run_);
  }

  // False if none is left.
  bool keep_ascending() {
    const State& first = *run_.first_;
    if (first.size() < 2) return true;
    const std::int64_t too_small = first[first.size() - 2] - first.back();
    if (too_small >= std::ssize(cells_) || !std::is_sorted(first.begin(), first.end() - 1)) {
      return false;
    }
    std::fill_n(cells_.begin(), std::max<std::int64_t>(too_small, 0), no_position_cell);
    return true;
  }

  void keep_new_forms() {
    const Term& term = *only_term(domain_.family);
    State heaps = *to_state(term.heaps);
    for (std::size_t axis = 0; axis < origin_.size(); ++axis) {
      heaps[flat_.axes[axis]] = (*run_.first_)[axis];
    }
    State form;
    for (std::int64_t& cell : cells_) {
      if (cell != no_position_cell) {
        form = heaps;
        // An additive ruleset's own canonical form is that of one summand.
        if (term.rules->traits().additive) {
          term.rules->Ruleset::canonicalize(form);
        } else {
          term.rules->canonicalize(form);
        }
        if (forms_->intern(0, form) == form_count_) {
          ++form_count_;
        } else {
          cell = no_position_cell;
        }
      }
      if (!origin_.empty()) ++heaps[flat_.axes.back()];
    }
    planner_.budget().step(5 * cells_.size());
  }

  void keep_where(const Formula& where) {
    const bool fast = run_.values(where, truths_);
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      if (cells_[cell] != no_position_cell &&
          (fast ? truths_[cell] == 0 : run_.value(where, cell) == 0)) {
        cells_[cell] = no_position_cell;
      }
    }
  }

  const Domain& domain_;
  Planner& planner_;
  const std::function<void(const Run&)>& visit_;
  FlatFamily flat_;
  bool huge_ = false;
  State origin_;
  Run run_;
  State cells_;
  State truths_;
  std::optional<KeyTable> forms_;
  Id form_count_ = 0;
};

Method scan(const Domain& domain, Quantity quantity, Planner& planner,
            const std::function<void(const Run&)>& visit) {
  return Scanner(domain, planner, visit).scan(quantity);
}

}  // namespace bouton
