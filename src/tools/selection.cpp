#include "tools/selection.h"

#include <algorithm>
#include <unordered_set>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/moves.h"
#include "tools/tables/family.h"
#include "tools/tables/match_log.h"

namespace bouton {
namespace {

constexpr std::uint64_t bytes_per_key = 80;
constexpr std::int64_t first_part = 1024;

const Term& term_of(const Family& family, const Axis& axis) {
  return family.corner[axis.component].terms[axis.term];
}

bool can_swap(const Family& family, const Axis& a, const Axis& b) {
  const Ruleset& rules = *term_of(family, a).rules;
  if (&term_of(family, a) == &term_of(family, b)) {
    return rules.traits().interchangeable || rules.traits().additive;
  }
  const bool share_passes = a.component == b.component ||
                            !(family.corner[a.component].pass || family.corner[b.component].pass);
  return rules.traits().additive && term_of(family, b).rules.get() == &rules && share_passes;
}

void validate_unordered(const Selection& selection) {
  if (selection.sizes) throw InputError("--unordered needs ranges; with --size use --distinct");
  const Family& family = selection.family;
  for (const Axis& axis : family.axes) {
    const Axis& first = family.axes[0];
    if (axis.range.first != first.range.first || axis.range.last != first.range.last) {
      throw InputError(
          "--unordered needs equal ranges; for others use --where 'a <= b' or --distinct");
    }
    if (&axis != &first && !can_swap(family, first, axis)) {
      throw InputError(fmt::format(
          "--unordered needs interchangeable heaps, but their order matters in {}; use --distinct "
          "to keep one position of each symmetry class",
          quote(to_string(family))));
    }
  }
}

// Applies --where and --distinct.
class Sieve {
 public:
  Sieve(const Selection& selection, Budget& budget) : selection_(selection), budget_(budget) {}

  bool keeps(const Match& match) {
    if (selection_.where && match.evaluate(*selection_.where).is_zero()) return false;
    return !selection_.distinct || is_new(canonical_key(match.position()));
  }

 private:
  bool is_new(std::string key) {
    const std::size_t length = key.size();
    if (!keys_.insert(std::move(key)).second) return false;
    bytes_ += bytes_per_key + length;
    budget_.expect_bytes(bytes_, "--distinct");
    return true;
  }

  const Selection& selection_;
  Budget& budget_;
  std::unordered_set<std::string> keys_;
  std::uint64_t bytes_ = 0;
};

// Passes the selected matches of one box after another to a visitor.
class SelectedVisit {
 public:
  SelectedVisit(const Selection& selection, Planner& planner,
                const std::function<bool(const Match&)>& visit, MatchVisitor extras)
      : selection_(selection),
        planner_(planner),
        visit_(visit),
        extras_(std::move(extras)),
        sieve_(selection, planner.budget()) {}

  bool wanted() const { return wanted_; }

  Method visit_box(const Family& family, const std::string& job) {
    Demand demand = Demand::matching(selection_.value);
    demand.job = job;
    const SourcePtr source = source_for(family, demand, planner_);
    const Box box(family);
    const State origin = to_state(box.corner).value_or(State());
    State small = origin;
    const auto pass_on = [&](View steps, MatchLog* log) {
      if (selection_.unordered && !std::is_sorted(steps.begin(), steps.end())) return true;
      for (std::size_t axis = 0; axis < origin.size(); ++axis)
        small[axis] = origin[axis] + steps[axis];
      const Match match(family, box.corner, steps, small);
      if (!sieve_.keeps(match)) return true;
      if (log != nullptr) log->add(steps);
      return wanted_ = visit_(match);
    };

    MatchLog log(box, planner_.budget());
    // The state of --distinct is its matches, so totals alone would not do.
    const bool logged = source->keeps_job() && (selection_.distinct || !extras_.results.save);
    MatchVisitor visitor = extras_;
    visitor.each = [&](View steps) { return pass_on(steps, logged ? &log : nullptr); };
    visitor.satisfied = [&] { return !wanted_; };
    if (logged) {
      const auto replay = [&pass_on](View steps) { return pass_on(steps, nullptr); };
      visitor.results = {[&](Snapshot& state) { log.save(state); },
                         [&log, replay](std::string_view& state) { log.restore(state, replay); }};
    }
    return source->visit_matches(visitor);
  }

 private:
  const Selection& selection_;
  Planner& planner_;
  const std::function<bool(const Match&)>& visit_;
  MatchVisitor extras_;
  Sieve sieve_;
  bool wanted_ = true;
};

Method visit_by_size(const Selection& selection, Planner& planner,
                     const std::function<bool(const Match&)>& visit) {
  const Demand demand = Demand::matching(selection.value);
  const Measure measure = measure_of(demand.quantity, selection.family.misere, planner);
  Sieve sieve(selection, planner.budget());
  std::optional<Method> method;
  const Heaps zero(1);
  visit_sizes(selection.family, *selection.sizes, planner.budget(),
              [&](std::int64_t size, const Position& position) {
                const Family alone{position};
                const Match match(alone, zero, {&size, 1}, {&size, 1});
                if (!sieve.keeps(match)) return true;
                const Proved<Entry> entry = measure(position);
                merge_method(method, entry.method);
                return entry.value.number != demand.match || visit(match);
              });
  return method_or_rules(method);
}

}  // namespace

std::string Selection::describe() const {
  std::string text = value ? fmt::format("positions of Grundy value {}", *value) : "P-positions";
  if (where) text += " where " + where->text();
  return text;
}

std::string Selection::job(std::string_view work, const Budget& budget) const {
  if (budget.checkpoint.empty() || family.axes.empty()) return {};
  Family open = family;
  open.axes.erase(open.axes.begin());
  return fmt::format("{} in {}{}, with the first range from that size up{}{}", work,
                     family.misere ? "misere " : "", to_string(open),
                     unordered ? ", unordered" : "", distinct ? ", distinct" : "");
}

void validate(const Selection& selection) {
  if (selection.value && selection.family.misere) {
    throw InputError(
        "--value asks for a Grundy value, which belongs to normal play, not misère play");
  }
  if (selection.unordered) validate_unordered(selection);
}

Heaps Match::coordinates() const {
  Heaps coordinates = corner_;
  for (std::size_t axis = 0; axis < steps_.size(); ++axis) coordinates[axis] += steps_[axis];
  return coordinates;
}

Method visit_selected(const Selection& selection, Planner& planner,
                      const std::function<bool(const Match&)>& visit, const std::string& job,
                      MatchVisitor extras) {
  validate(selection);
  if (selection.sizes) return visit_by_size(selection, planner, visit);
  if (selection.where || selection.unordered || selection.distinct) extras.many = nullptr;
  SelectedVisit selected(selection, planner, visit, std::move(extras));
  const Family& family = selection.family;
  if (!selection.first_few || family.axes.size() != 1) return selected.visit_box(family, job);

  // Parts that double in length cost at most twice as much as the part that turns out to be needed.
  std::optional<Method> method;
  Range rest = family.axes[0].range;
  for (BigInt length = first_part; selected.wanted() && rest.first <= rest.last;
       rest.first += length, length *= 2) {
    const BigInt last = std::min(rest.last, rest.first + length - 1);
    merge_method(method, selected.visit_box(with_range(family, 0, {rest.first, last}), {}));
  }
  return *method;
}

void visit_sizes(const Family& family, const Range& sizes, Budget& budget,
                 const std::function<bool(std::int64_t size, const Position&)>& visit) {
  const Term* term = only_term(family);
  if (term == nullptr || !term->heaps.empty()) {
    throw InputError("--size goes with the name of a ruleset alone, as in `pnim --size 0..10`");
  }
  if (sizes.last > max_size) throw LimitError(fmt::format("--size goes up to {}", max_size));
  Position position = family.corner;
  bool wanted = true;
  for (std::int64_t size = sizes.first.small(); wanted && size <= sizes.last; ++size) {
    budget.progress("solving positions by size", size, sizes.last.small() + 1);
    const bool has_sizes = term->rules->positions_of_size(size, [&](const Heaps& heaps) {
      budget.step(1 + heaps.size());
      position[0].terms[0].heaps = heaps;
      return wanted = visit(size, position);
    });
    if (!has_sizes) {
      throw InputError(fmt::format("the positions of {} have no size; {}", term->rules->spelling(),
                                   term->rules->traits().plain_heaps
                                       ? "give its heaps as ranges, such as 0..20"
                                       : "list them for `solve --batch`"));
    }
  }
}

}  // namespace bouton
