// The public facade: it checks what a caller hands in, starts the budget and asks the planner.
#include "bouton/solver.h"

#include <algorithm>
#include <cctype>

#include "api/family_flags.h"
#include "api/flags.h"
#include "api/guarded.h"
#include "core/text.h"
#include "planner/user_rules.h"
#include "tools/columns.h"
#include "tools/period.h"

namespace bouton {
namespace {

template <typename Work>
auto within(const Limits& limits, Planner& planner, Work work) {
  planner.budget().start(limits);
  planner.budget().checkpoint.clear();
  return guarded(planner, work);
}

// The last of a repeated flag counts, so these go first. A limit left at its default is not passed
// on, because a survey has defaults of its own.
Request with_limits(Request request, const Limits& limits) {
  constexpr double forever = 1e18;
  const auto prepend = [&](const char* name, std::string value) {
    request.flags.emplace(request.flags.begin(), name, std::move(value));
  };
  if (limits.seconds != Limits().seconds) {
    prepend("time-limit", fmt::format("{}", std::min(limits.seconds, forever)));
  }
  if (limits.bytes != Limits().bytes) prepend("memory-limit", std::to_string(limits.bytes));
  if (limits.threads != 0) prepend("threads", std::to_string(limits.threads));
  return request;
}

// A position that was built by hand has not been through the parser.
void expect_legal(const Term& term) {
  if (!term.rules) throw InputError("a term has no ruleset");
  const bool negative = term.rules->traits().plain_heaps &&
                        std::any_of(term.heaps.begin(), term.heaps.end(),
                                    [](const BigInt& heap) { return heap.sign() < 0; });
  const std::string objection =
      negative ? "a heap cannot be negative" : term.rules->objection(term.heaps);
  if (objection.empty()) return;
  throw InputError(fmt::format(
      "{}: {}", quote(term.rules->spelling() + ' ' + join(term.heaps, " ")), objection));
}

void expect_legal(const Position& position) {
  if (position.empty()) throw InputError("the position has no terms");
  for (const Component& component : position) {
    for (const Term& term : component.terms) expect_legal(term);
  }
}

bool is_name(const std::string& word) {
  const auto allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
  };
  return std::isalpha(static_cast<unsigned char>(word[0])) != 0 &&
         std::all_of(word.begin(), word.end(), allowed);
}

void expect_table_flags(const Request& request) {
  const std::vector<std::string> known = {"of",         "size",         "misere",
                                          "time-limit", "memory-limit", "threads"};
  for (const auto& flag : request.flags) {
    if (std::find(known.begin(), known.end(), flag.first) != known.end()) continue;
    throw InputError(
        fmt::format("a table in memory takes {}, but not {}; for a file or a format, use `run`",
                    in_words(known), quote(flag.first)));
  }
}

// Cells that the caller now owns, so they no longer count against the memory limit of later calls.
class HandedOver {
 public:
  HandedOver(std::shared_ptr<Planner> planner, Cells cells)
      : planner_(std::move(planner)), cells_(std::move(cells)) {
    planner_->budget().release(bytes());
  }
  HandedOver(const HandedOver&) = delete;
  HandedOver& operator=(const HandedOver&) = delete;
  // The allocator is about to release them again. Unlike charge(), a negated release cannot fail.
  ~HandedOver() { planner_->budget().release(0 - bytes()); }

  std::byte* data() { return cells_.data(); }

 private:
  std::uint64_t bytes() const { return cells_.size() * cells_.width(); }

  std::shared_ptr<Planner> planner_;
  Cells cells_;
};

ValueTable make_table(const Call& call, const std::shared_ptr<Planner>& planner) {
  const Selection selection = read_selection(call);
  const Column& column = read_column(call, selection.family.misere);
  Listing listing = list_column(column, selection, *planner);
  Table& table = listing.table;
  ValueTable result{.family = family_text(selection),
                    .of = column.name,
                    .misere = selection.family.misere,
                    .method = std::move(table.method),
                    .corner = std::move(table.box.corner),
                    .shape = std::move(table.box.sides),
                    .positions = std::move(listing.positions),
                    .spelt = std::move(table.spelt),
                    .size = table.cells.size(),
                    .width = table.cells.width()};
  const auto cells = std::make_shared<HandedOver>(planner, std::move(table.cells));
  result.data = std::shared_ptr<std::byte>(cells, cells->data());
  return result;
}

}  // namespace

std::string_view version() { return BOUTON_VERSION; }

Solver::Solver() : planner_(std::make_shared<Planner>()) {
  for (const Command& command : commands()) planner_->registry().reserve(command.name);
}

Position Solver::parse(std::string_view text) {
  Reading reading =
      within(limits_, *planner_, [&] { return read_position(text, planner_->registry()); });
  if (reading.misere)
    throw InputError("`misere` is no part of a position; ask for it as an option");
  return std::move(reading.position);
}

Solution Solver::solve(std::string_view text, SolveOptions options) {
  return within(limits_, *planner_, [&] {
    const Reading reading = read_position(text, planner_->registry());
    options.misere = options.misere || reading.misere;
    return planner_->solve(reading.position, options);
  });
}

Solution Solver::solve(const Position& position, const SolveOptions& options) {
  expect_legal(position);
  return within(limits_, *planner_, [&] { return planner_->solve(position, options); });
}

Proved<BigInt> Solver::value(const Position& position) {
  expect_legal(position);
  Proved<Entry> entry = within(
      limits_, *planner_, [&] { return measure_of(Quantity::grundy, false, *planner_)(position); });
  if (entry.value.number == moon_cell) {
    throw InputError(quote(to_string(position)) + " is loony, so it has no Grundy value");
  }
  return {std::move(entry.value.number), std::move(entry.method)};
}

Proved<Outcome> Solver::outcome(const Position& position, bool misere) {
  expect_legal(position);
  Proved<Entry> entry = within(limits_, *planner_, [&] {
    return measure_of(Quantity::outcome, misere, *planner_)(position);
  });
  return {entry.value.number.is_zero() ? Outcome::P : Outcome::N, std::move(entry.method)};
}

ValueTable Solver::table(std::string_view family, std::string_view of) {
  Request request{.command = "table", .input = std::string(family)};
  if (!of.empty()) request.flags.emplace_back("of", of);
  return table(request);
}

ValueTable Solver::table(const Request& request) {
  expect_table_flags(request);
  const Request limited = with_limits(request, limits_);
  StringOutput unused;
  const Call call(limited, *planner_, unused);
  return within(limits_of(call), *planner_, [&] { return make_table(call, planner_); });
}

Periodicity Solver::period(std::string_view game, std::optional<std::uint64_t> to) {
  return within(limits_, *planner_, [&] {
    const Family family = read_family(game, planner_->registry());
    const Term& fixed = growing_term(family);
    return find_period(fixed, {family.misere, family.corner[0].pass}, to, *planner_);
  });
}

int Solver::run(const Request& request, Output& output) {
  return execute(with_limits(request, limits_), *planner_, output);
}

void Solver::add(Description description) {
  if (!is_name(description.name)) {
    throw InputError(quote(description.name) +
                     " is no name for a ruleset: use a letter, then letters, digits, - and _");
  }
  if (!description.make) throw InputError(quote(description.name) + " has no `make` function");
  if (planner_->registry().add(std::move(description))) forget();
}

void Solver::define(std::string_view rules, std::string_view origin) {
  within(limits_, *planner_, [&] { define_rules(*planner_, rules, origin); });
}

RulesetPtr Solver::ruleset(std::string_view spelling) {
  return within(limits_, *planner_, [&] { return planner_->ruleset(spelling); });
}

std::vector<Description> Solver::rulesets() const {
  const auto& all = planner_->registry().descriptions();
  return {all.begin(), all.end()};
}

void Solver::cancel() noexcept { planner_->budget().cancel(); }

void Solver::on_progress(std::function<void(const Progress&)> callback) {
  planner_->budget().on_progress = std::move(callback);
}

Budget& Solver::budget() { return planner_->budget(); }

void Solver::forget() { planner_->forget(); }

}  // namespace bouton
