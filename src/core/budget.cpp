#include "bouton/budget.h"

#include <algorithm>
#include <chrono>

#include "bouton/error.h"
#include "core/limit_errors.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::uint64_t steps_between_polls = 1 << 16;
constexpr double seconds_between_reports = 0.2;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

LimitError time_limit_error(const Limits& limits) {
  return LimitError(fmt::format("the time limit of {} s was reached; raise it with --time-limit",
                                limits.seconds));
}

LimitError memory_limit_error(const Limits& limits) {
  return LimitError(fmt::format("the memory limit of {} was reached; raise it with --memory-limit",
                                bytes_in_words(limits.bytes)));
}

void Budget::start(const Limits& limits) {
  limits_ = limits;
  const double time = now();
  deadline_ = time + limits.seconds;
  next_report_ = time + seconds_between_reports;
  task_.clear();
  done_ = total_ = 0;
  cancelled_ = false;
}

void Budget::expect_steps(std::uint64_t count) const {
  if (rationed() && (steps_ > step_limit_ || count > step_limit_ - steps_)) throw OutOfSteps();
}

void Budget::check() const {
  if (cancelled_) throw Cancelled();
  if (deadline_ > 0 && now() > deadline_) throw time_limit_error(limits_);
}

void Budget::poll() {
  if (steps_ > step_limit_) throw OutOfSteps();
  next_poll_ = std::min(steps_ + steps_between_polls, step_limit_);
  check();
  if (on_progress && now() >= next_report_) {
    next_report_ = now() + seconds_between_reports;
    on_progress({task_, done_, total_});
  }
}

void Budget::progress(std::string_view task, std::uint64_t done, std::uint64_t total) {
  if (task_ != task) task_ = task;
  done_ = done;
  total_ = total;
  poll();
}

void Budget::charge(std::uint64_t bytes) {
  if (bytes <= limits_.bytes) {
    if ((bytes_ += bytes) <= limits_.bytes) return;
    bytes_ -= bytes;
  }
  throw memory_limit_error(limits_);
}

std::uint64_t Budget::bytes_free() const {
  return limits_.bytes - std::min<std::uint64_t>(bytes_, limits_.bytes);
}

void Budget::expect_bytes(std::uint64_t bytes, std::string_view what) const {
  if (bytes <= bytes_free()) return;
  throw LimitError(
      fmt::format("{} would need {}, beyond the memory limit of {}; raise it with --memory-limit",
                  what, bytes_in_words(bytes), bytes_in_words(limits_.bytes)));
}

Allowance::Allowance(Budget& budget, std::uint64_t steps)
    : budget_(budget), outer_(budget.step_limit_) {
  if (budget.steps_ < outer_ && steps < outer_ - budget.steps_) {
    budget.step_limit_ = budget.steps_ + steps;
  }
  budget.next_poll_ = std::min(budget.next_poll_, budget.step_limit_);
}

Allowance::~Allowance() { budget_.step_limit_ = outer_; }

}  // namespace bouton
