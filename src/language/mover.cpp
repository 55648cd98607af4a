#include "language/mover.h"

#include "core/text.h"
#include "language/arithmetic.h"

namespace bouton::language {
namespace {

constexpr std::int64_t too_large = std::int64_t{1} << 62;
constexpr std::int64_t short_loop = 3;
constexpr std::uint64_t steps_to_evaluate_exactly = 50;

// The m of a test `m % v == 0`.
const Expr* multiple_of(const Expr& test, std::size_t slot, const Bounds& bounds) {
  if (test.op != Op::equal || !test[1].is(0) || test[0].op != Op::modulo) return nullptr;
  const Expr& multiple = test[0][0];
  const Expr& divisor = test[0][1];
  const bool divides = divisor.op == Op::variable && divisor.slot == slot;
  return divides && !multiple.mentions(slot) && total(test, bounds) ? &multiple : nullptr;
}

State strides_of(const Clause& clause, const Bounds& bounds) {
  State strides;
  for (const Expr& result : clause.results) {
    const auto stride =
        clause.loops.empty() ? std::nullopt : coefficient(result, clause.loops.back().slot);
    if (!stride || abs(*stride) > INT32_MAX || !total(result, bounds)) return {};
    strides.push_back(stride->small());
  }
  return strides;
}

}  // namespace

// The moves from one position. A condition without a value is not yet an error, since a later one
// may rule the move out: it is carried along as `doubt`, so that the order of tests never matters.
class Mover::Run {
 public:
  Run(const Mover& mover, View state, Sink& sink, Budget& budget)
      : sink_(sink), budget_(budget), memory_(mover.frame_size_ + mover.most_results_) {
    std::copy(state.begin(), state.end(), memory_.begin());
    frame_ = memory_.data();
    results_ = frame_ + mover.frame_size_;
    heaps_ = mover.heaps_;
  }

  // False if the sink has had enough.
  bool list(const Plan& plan) {
    plan_ = &plan;
    if (plan.results.size() > heaps_) {
      pieces_.resize(plan.results.size() / heaps_);
      for (std::size_t n = 0; n < pieces_.size(); ++n) {
        pieces_[n].state = View(results_ + n * heaps_, heaps_);
      }
    }
    const Condition* doubt = nullptr;
    return test(plan.conditions, doubt) != Verdict::holds || descend(0, doubt);
  }

 private:
  enum class Verdict : std::uint8_t { holds, fails, fails_from_now_on };

  // The value, or INT64_MIN or INT64_MAX for one beyond them.
  std::int64_t value(const Program& program) {
    std::int64_t result = 0;
    if (program.run(frame_, result)) return result;
    const BigInt exact = program.exact(frame_);
    budget_.step(steps_to_evaluate_exactly);
    budget_.check();  // long numbers can take far more
    return exact.fits() ? exact.small() : exact < 0 ? INT64_MIN : INT64_MAX;
  }

  Verdict test(const std::vector<Condition>& conditions, const Condition*& doubt) {
    for (const Condition& condition : conditions) {
      try {
        const std::int64_t result = value(condition.program);
        if (condition.floor ? result >= 0 : result != 0) continue;
        return condition.final ? Verdict::fails_from_now_on : Verdict::fails;
      } catch (const Undefined&) {
        budget_.step(steps_to_evaluate_exactly);
        doubt = &condition;
      }
    }
    return Verdict::holds;
  }

  bool descend(std::size_t depth, const Condition* doubt) {
    if (depth == plan_->stages.size()) return offer(doubt);
    const Stage& stage = plan_->stages[depth];
    const std::int64_t first = value(stage.first);
    const std::int64_t last = value(stage.last);
    if (first > last) return true;
    if (first >= too_large || first <= -too_large) {
      throw Undefined{"overflow: a range starts beyond 2^62"};
    }
    const std::int64_t multiple = stage.multiple && first >= 1 ? value(*stage.multiple) : 0;
    if (multiple > 0 && multiple < too_large && (last - first) / 2 > square_root(multiple)) {
      return try_divisors(depth, doubt, first, last, multiple);
    }
    if (depth + 1 == plan_->stages.size() && doubt == nullptr && last > first + short_loop &&
        !plan_->strides.empty() && results_fit_at(stage, last) && results_fit_at(stage, first)) {
      return stride(stage, first, last);
    }
    for (std::int64_t next = first; next <= last; ++next) {
      const Condition* inner_doubt = doubt;
      const Verdict verdict = enter(stage, next, inner_doubt);
      if (verdict == Verdict::fails_from_now_on) break;
      if (verdict == Verdict::holds && !descend(depth + 1, inner_doubt)) return false;
    }
    return true;
  }

  // The innermost loop, with the results kept up to date by addition.
  bool stride(const Stage& stage, std::int64_t first, std::int64_t last) {
    const View strides = plan_->strides;
    for (std::int64_t next = first; next <= last; ++next) {
      const Condition* doubt = nullptr;
      const Verdict verdict = enter(stage, next, doubt);
      if (verdict == Verdict::fails_from_now_on) break;
      if (verdict == Verdict::holds && !(doubt == nullptr ? hand_over() : offer(doubt)))
        return false;
      for (std::size_t n = 0; n < strides.size(); ++n) results_[n] += strides[n];
    }
    return true;
  }

  bool results_fit_at(const Stage& stage, std::int64_t at) {
    frame_[stage.slot] = at;
    return at < too_large && compute_results();
  }

  bool try_divisors(std::size_t depth, const Condition* doubt, std::int64_t first,
                    std::int64_t last, std::int64_t multiple) {
    for (std::int64_t small = 1; small * small <= multiple; ++small) {
      budget_.step();
      if (multiple % small != 0) continue;
      for (const std::int64_t divisor : {small, multiple / small}) {
        const Condition* inner_doubt = doubt;
        if (divisor >= first && divisor <= last &&
            enter(plan_->stages[depth], divisor, inner_doubt) == Verdict::holds &&
            !descend(depth + 1, inner_doubt)) {
          return false;
        }
      }
    }
    return true;
  }

  Verdict enter(const Stage& stage, std::int64_t next, const Condition*& doubt) {
    budget_.step();
    frame_[stage.slot] = next;
    return stage.conditions.empty() ? Verdict::holds : test(stage.conditions, doubt);
  }

  bool offer(const Condition* doubt) {
    if (doubt != nullptr) doubt->program.exact(frame_);  // throws, with the reason
    if (!compute_results()) throw Undefined{"overflow: a heap would reach 2^62"};
    return hand_over();
  }

  bool compute_results() {
    std::int64_t* result = results_;
    for (const Program& program : plan_->results) {
      *result = value(program);
      if (*result++ >= too_large) return false;
    }
    return true;
  }

  bool hand_over() {
    if (plan_->results.size() == heaps_) return sink_.leave(View(results_, heaps_));
    return sink_.option(pieces_, Turn::ends);
  }

  Sink& sink_;
  Budget& budget_;
  State memory_;
  std::int64_t* frame_ = nullptr;
  std::int64_t* results_ = nullptr;
  std::size_t heaps_ = 0;
  std::vector<Piece> pieces_;
  const Plan* plan_ = nullptr;
};

Mover::Mover(const Rule& rule) : heaps_(rule.heaps), slots_(rule.slots), frame_size_(rule.slots) {
  for (const Clause& clause : rule.clauses) {
    plans_.push_back(plan(clause, rule.bounds()));
    most_results_ = std::max(most_results_, clause.results.size());
  }
}

Program Mover::compile(Expr expr) {
  Program program(std::move(expr), slots_);
  frame_size_ = std::max(frame_size_, program.frame_size());
  return program;
}

Mover::Plan Mover::plan(const Clause& written, Bounds bounds) {
  Clause clause = written;
  clause.floors.insert(clause.floors.begin(), clause.results.begin(), clause.results.end());
  clause = narrowed(std::move(clause), bounds);

  Plan plan{.strides = strides_of(clause, bounds)};
  for (const Loop& loop : clause.loops) {
    plan.stages.push_back({loop.slot, compile(loop.first), compile(loop.last)});
  }
  for (const Expr& floor : clause.floors) {
    if (total(floor, bounds) && interval(floor, bounds).at_least(0)) continue;
    const auto loop = innermost_loop(floor, clause);
    const bool final = loop && falling(floor, clause.loops[*loop].slot, bounds);
    auto& conditions = loop ? plan.stages[*loop].conditions : plan.conditions;
    conditions.insert(final ? conditions.begin() : conditions.end(), {compile(floor), true, final});
  }
  for (const Expr& test : clause.tests) {
    const auto loop = innermost_loop(test, clause);
    (loop ? plan.stages[*loop].conditions : plan.conditions).push_back({compile(test)});
    if (const Expr* multiple =
            loop ? multiple_of(test, clause.loops[*loop].slot, bounds) : nullptr) {
      plan.stages[*loop].multiple = compile(*multiple);
    }
  }
  for (const Expr& result : clause.results) plan.results.push_back(compile(result));
  return plan;
}

void Mover::moves(View state, Sink& sink, Budget& budget) const {
  budget.step(plans_.size());
  Run run(*this, state, sink, budget);
  for (const Plan& plan : plans_) {
    if (!run.list(plan)) return;
  }
}

}  // namespace bouton::language
