#include "planner/answer.h"

#include <algorithm>

#include "planner/footprint.h"
#include "planner/optional_work.h"

namespace bouton {
namespace {

constexpr std::size_t usual_moves = 100;
// Each move carries the whole position that it leaves.
constexpr std::uint64_t usual_bytes = 256 << 20;
// Besides that position: its words, and what the allocator adds to each small block.
constexpr std::uint64_t bytes_per_move = 500;
// Writing a number in decimal costs the square of its length. This is about a second's worth: nine
// numbers of 100,000 digits, or a hundred of 30,000.
constexpr std::uint64_t usual_squared_bits = 1'000'000'000'000;

}  // namespace

std::size_t move_limit(const Position& position, const SolveOptions& options, std::size_t usual,
                       const Budget& budget) {
  const Footprint each(position);
  const std::uint64_t bytes = bytes_per_move + each.held;
  usual = std::clamp<std::uint64_t>(usual_squared_bits / each.longest / each.longest, 1, usual);
  // Half of the memory is left for the position itself and for the engines.
  std::uint64_t fit = budget.limits().bytes / 2 / (bytes + each.printed);
  if (!options.max_moves) fit = std::min(fit, usual_bytes / std::max(bytes, each.printed / 2));
  return std::min<std::uint64_t>(options.max_moves.value_or(usual),
                                 std::max<std::uint64_t>(fit, 1));
}

Answer::Answer(const Position& asked, const SolveOptions& given, Planner& by)
    : position(asked),
      options(given),
      planner(by),
      solution{.position = asked, .misere = given.misere, .over = is_over(asked)},
      limit_(move_limit(asked, given, usual_moves, by.budget())),
      first_step_(by.budget().steps()) {}

void Answer::set_verdict(Proved<Outcome> verdict) {
  solution.outcome = verdict.value;
  solution.method = std::move(verdict.method);
  // A verdict that took long deserves its moves, which cost about as much again.
  const std::uint64_t now = planner.budget().steps();
  last_step_ = now + std::max(steps_for(options.effort), 3 * (now - first_step_));
}

bool Answer::optionally(const std::function<void()>& work) {
  Budget& budget = planner.budget();
  if (options.search_only) {
    work();
    return true;
  }
  // A little is always left, for the theorems that cost next to nothing.
  const std::uint64_t left = last_step_ - std::min(last_step_, budget.steps());
  const Allowance allowance(budget, std::max<std::uint64_t>(left, 20'000));
  return attempt(budget, work);
}

bool Answer::add(Move move) {
  full_ = full_ || room() == 0;
  if (full_) {
    solution.moves_complete = false;
  } else {
    solution.winning_moves.push_back(std::move(move));
  }
  return !full_;
}

void Answer::add_found(const std::vector<Site>& sites,
                       const std::function<Coverage(MoveList&)>& find) {
  MoveList found(room());
  Coverage coverage = Coverage::none;
  optionally([&] { coverage = find(found); });
  for (Option option : found.options()) {
    planner.budget().check();
    const Site& site = sites[option.summand];
    option.summand = site.summand;
    add(make_move(position, site.place, option, !options.brief));
  }
  full_ = full_ || found.cut_short();
  if (full_ || coverage != Coverage::all) solution.moves_complete = false;
}

void Answer::add_by_listing(std::size_t component,
                            const std::function<bool(const Position&)>& is_lost) {
  const auto keep = [&](const Move& move) { return !is_lost(move.to) || add(move); };
  if (!optionally(
          [&] { for_each_move_in(position, component, !options.brief, planner.budget(), keep); })) {
    solution.moves_complete = false;
  }
}

void Answer::add_pass(std::size_t component) {
  add(make_pass(position, component, !options.brief));
}

}  // namespace bouton
