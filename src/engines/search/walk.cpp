#include "engines/search/walk.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::uint64_t steps_per_node = 20;

}  // namespace

void refuse_options(const std::string& position) {
  throw LimitError(fmt::format("{} has more than {} moves, which is too many to search",
                               quote(position), most_options));
}

Walk::Walk(Graph& graph, Memo& memo, Goal goal, Budget& budget)
    : graph_(graph),
      goal_(goal),
      budget_(budget),
      memo_(memo),
      frames_(budget),
      options_(budget),
      tasks_(budget),
      seen_(budget) {}

std::uint32_t Walk::evaluate(Id root) {
  try {
    if (!memo_.known(root)) open(root);
    run();
  } catch (...) {
    // The memo outlives a limit, and must not take the open nodes for a cycle next time.
    for (const Frame& frame : frames_) memo_.abandon(frame.node);
    frames_.clear();
    options_.clear();
    tasks_.clear();
    throw;
  }
  return memo_.value(root);
}

void Walk::run() {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (frame.won || tasks_.size() == frame.first_task) {
      close();
      continue;
    }
    const Id node = tasks_.back().node;
    if (memo_.in_progress(node)) refuse_cycle(node);
    if (!memo_.known(node)) {
      open(node);
    } else {
      frame.won = goal_ == Goal::misere_outcome && memo_.value(node) == 0;
      tasks_.pop_back();
    }
  }
}

void Walk::open(Id node) {
  budget_.step(steps_per_node);
  if (node % entries_per_page == 0) budget_.progress("searching positions", memo_.size(), 0);
  const std::size_t first_task = tasks_.size();
  frames_.push_back({node, options_.size(), first_task, false, false});
  memo_.begin(node);
  listed_ = 0;
  graph_.expand(node, *this);
  const auto tasks = std::span(tasks_).subspan(first_task);
  if (frames_.back().won || tasks.size() < 2) return;
  for (Task& task : tasks) task.weight = graph_.weight(task.node);
  std::sort(tasks.begin(), tasks.end(), [](const Task& a, const Task& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.node > b.node;
  });
}

bool Walk::option(std::span<const Id> nodes, std::uint32_t known) {
  Frame& frame = frames_.back();
  if (++listed_ > most_options) refuse_options(graph_.name(frame.node));
  frame.has_option = true;
  const std::size_t first_new = tasks_.size();
  for (const Id node : nodes) {
    if (memo_.known(node)) {
      known ^= memo_.value(node);
    } else {
      tasks_.push_back({0, node});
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
  const std::uint32_t outcome = frame.won || !frame.has_option ? 1 : 0;
  memo_.set(frame.node, goal_ == Goal::value ? mex_of_options(frame) : outcome);
  options_.resize(frame.first_option);
  tasks_.resize(frame.first_task);
  frames_.pop_back();
}

std::uint32_t Walk::mex_of_options(const Frame& frame) {
  // An option takes at least two entries, and the mex cannot exceed the number of options.
  seen_.assign((options_.size() - frame.first_option) / 2 + 1, 0);
  for (std::size_t at = frame.first_option; at < options_.size();) {
    std::uint32_t value = options_[at++];
    for (std::uint32_t count = options_[at++]; count > 0; --count)
      value ^= memo_.value(options_[at++]);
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
