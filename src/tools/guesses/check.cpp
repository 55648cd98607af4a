#include "tools/guesses/check.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "bouton/error.h"

namespace bouton {
namespace {

// With its position and its line of the report.
constexpr std::uint64_t bytes_per_counterexample = 700;

// Judges cells, and keeps the smallest that fail.
class Judge {
 public:
  Judge(Quantity quantity, std::size_t shown, const Budget& budget)
      : quantity_(quantity), shown_(shown), budget_(budget) {}

  // `guess` is what the cell should hold.
  void judge(const Run& run, std::size_t cell, const std::optional<BigInt>& guess) {
    ++report_.checked;
    if (run.cells[cell] == moon_cell || run.number_at(cell) != guess) fail(run, cell, guess);
  }

  // The same for a whole run, whose numbers all fit their cells.
  void judge(const Run& run, View guesses) {
    std::uint64_t skipped = 0;
    for (std::size_t cell = 0; cell < guesses.size(); ++cell) {
      const std::int64_t actual = run.cells[cell];
      if (actual == guesses[cell] && actual >= 0) continue;
      if (actual == no_position_cell) {
        ++skipped;
      } else {
        fail(run, cell, BigInt(guesses[cell]));
      }
    }
    report_.checked += guesses.size() - skipped;
  }

  CheckReport report(const Family& family, Method method) {
    for (auto& entry : smallest_) {
      entry.second.position = position_at(family, entry.first.second);
      report_.counterexamples.push_back(std::move(entry.second));
    }
    report_.method = std::move(method);
    return std::move(report_);
  }

 private:
  void fail(const Run& run, std::size_t cell, const std::optional<BigInt>& guess) {
    ++report_.failures;
    const std::int64_t size =
        std::accumulate(run.steps.begin(), run.steps.end(), static_cast<std::int64_t>(cell));
    if (smallest_.size() == shown_) {
      if (shown_ == 0 || size >= smallest_.rbegin()->first.first) return;
      smallest_.erase(std::prev(smallest_.end()));
    }
    budget_.expect_bytes(smallest_.size() * bytes_per_counterexample, "the counterexamples");
    const std::string actual = run.cells[cell] == moon_cell ? "moon" : spell(run.number_at(cell));
    smallest_[{size, run.steps_at(cell)}] = {{}, actual, guess ? spell(*guess) : "no value"};
  }

  std::string spell(const BigInt& value) const {
    if (quantity_ == Quantity::grundy || value < 0 || value > 1) return value.str();
    return value == 0 ? "P" : "N";
  }

  Quantity quantity_;
  std::size_t shown_;
  const Budget& budget_;
  std::map<std::pair<std::int64_t, State>, Counterexample> smallest_;
  CheckReport report_;
};

}  // namespace

CheckReport check_formula(const Domain& domain, Quantity quantity, const Formula& guess,
                          std::size_t shown, Gaps gaps, Planner& planner) {
  const bool outcomes = quantity == Quantity::outcome;
  Judge judge(quantity, shown, planner.budget());
  State guesses;
  const Method method = scan(domain, quantity, planner, [&](const Run& run) {
    if (run.values(guess, guesses)) {
      if (outcomes) {
        for (std::int64_t& value : guesses) value = value == 0;
      }
      judge.judge(run, guesses);
      return;
    }
    for (std::size_t cell = 0; cell < run.cells.size(); ++cell) {
      if (run.cells[cell] == no_position_cell) continue;
      try {
        const BigInt value = run.value(guess, cell);
        judge.judge(run, cell, outcomes ? BigInt(int{value == 0}) : value);
      } catch (const InputError&) {
        if (gaps == Gaps::refuse) throw;
        judge.judge(run, cell, std::nullopt);
      }
    }
  });
  return judge.report(domain.family, method);
}

CheckReport check_terms(const Domain& domain, Quantity quantity, const TermAt& term_at,
                        std::size_t shown, Planner& planner) {
  Judge judge(quantity, shown, planner.budget());
  const Method method = scan(domain, quantity, planner, [&](const Run& run) {
    for (std::size_t cell = 0; cell < run.cells.size(); ++cell) {
      const BigInt* term =
          run.cells[cell] == no_position_cell ? nullptr : term_at(run.steps_at(cell));
      if (term != nullptr) judge.judge(run, cell, *term);
    }
  });
  return judge.report(domain.family, method);
}

}  // namespace bouton
