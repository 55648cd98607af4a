#include "engines/search/walk.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::uint32_t unknown = UINT32_MAX;
constexpr std::uint32_t in_progress = UINT32_MAX - 1;
// Each option is a position with options of its own, so more than this could never be finished.
constexpr std::size_t max_options = std::size_t{1} << 22;
constexpr std::uint64_t steps_per_option = 8;

}  // namespace

Walk::Walk(Graph& graph, Goal goal, Budget& budget)
    : graph_(graph),
      goal_(goal),
      budget_(budget),
      memo_(budget),
      frames_(budget),
      options_(budget),
      tasks_(budget),
      seen_(budget) {}

std::uint32_t& Walk::memo(Id node) {
  if (node >= memo_.size()) memo_.resize(std::size_t{node} + 1, unknown);
  return memo_[node];
}

std::uint32_t Walk::evaluate(Id root) {
  // A limit may have ended the last walk half-way.
  for (const Frame& frame : frames_) memo_[frame.node] = unknown;
  frames_.clear();
  options_.clear();
  tasks_.clear();

  if (memo(root) == unknown) open(root);
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (frame.won || tasks_.size() == frame.first_task) {
      close();
      continue;
    }
    const Id node = tasks_.back().node;
    const std::uint32_t known = memo_[node];
    if (known == in_progress) refuse_cycle(node);
    if (known == unknown) {
      open(node);
    } else {
      frame.won = goal_ == Goal::misere_outcome && known == 0;
      tasks_.pop_back();
    }
  }
  return memo_[root];
}

void Walk::open(Id node) {
  budget_.step(steps_per_option);
  if (node % 4096 == 0) budget_.progress("searching positions", memo_.size(), 0);
  const std::size_t first_task = tasks_.size();
  frames_.push_back({node, options_.size(), first_task, false, false});
  memo_[node] = in_progress;
  listed_ = 0;
  graph_.expand(node, *this);
  std::sort(tasks_.begin() + static_cast<std::ptrdiff_t>(first_task), tasks_.end(),
            [](const Task& a, const Task& b) {
              return a.weight != b.weight ? a.weight > b.weight : a.node > b.node;
            });
}

bool Walk::option(std::span<const Id> nodes, std::int64_t weight, std::uint32_t known) {
  budget_.step(steps_per_option);
  Frame& frame = frames_.back();
  if (++listed_ > max_options) {
    throw LimitError(fmt::format("{} has more than {} moves, which is too many to search",
                                 quote(graph_.name(frame.node)), max_options));
  }
  frame.has_option = true;
  const std::size_t first_new = tasks_.size();
  for (const Id node : nodes) {
    if (const std::uint32_t value = memo(node); value < in_progress) {
      known ^= value;
    } else {
      tasks_.push_back({weight, node});
    }
  }
  const std::size_t waiting = tasks_.size() - first_new;
  if (goal_ == Goal::misere_outcome) {
    frame.won = frame.won || (waiting == 0 && known == 0);
    return !frame.won;
  }
  options_.push_back(known);
  options_.push_back(static_cast<std::uint32_t>(waiting));
  for (std::size_t i = first_new; i < tasks_.size(); ++i) options_.push_back(tasks_[i].node);
  return true;
}

void Walk::close() {
  const Frame frame = frames_.back();
  memo_[frame.node] =
      goal_ == Goal::value ? mex_of_options(frame) : (frame.won || !frame.has_option ? 1 : 0);
  options_.resize(frame.first_option);
  tasks_.resize(frame.first_task);
  frames_.pop_back();
}

std::uint32_t Walk::mex_of_options(const Frame& frame) {
  // An option takes at least two entries, and the mex cannot exceed the number of options.
  seen_.assign((options_.size() - frame.first_option) / 2 + 1, 0);
  for (std::size_t at = frame.first_option; at < options_.size();) {
    std::uint32_t value = options_[at++];
    for (std::uint32_t count = options_[at++]; count > 0; --count) value ^= memo_[options_[at++]];
    if (value < seen_.size()) seen_[value] = 1;
  }
  return static_cast<std::uint32_t>(std::find(seen_.begin(), seen_.end(), 0) - seen_.begin());
}

void Walk::refuse_cycle(Id node) const {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> path;
  auto frame = std::find_if(frames_.begin(), frames_.end(),
                            [&](const Frame& open) { return open.node == node; });
  for (; frame != frames_.end() && path.size() < most_shown; ++frame) {
    path.push_back(graph_.name(frame->node));
  }
  if (frame != frames_.end()) path.emplace_back("...");
  path.push_back(graph_.name(node));
  throw InputError("the game can return to a position, so it need never end; the cycle is " +
                   join(path, " -> "));
}

}  // namespace bouton
