// Memoised depth-first evaluation of a game graph. The stack is explicit because a game may be
// millions of moves long, and a browser allows a few thousand calls.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engines/search/memo.h"

namespace bouton {

// Each option is a position with options of its own, so more than this could never be finished.
constexpr std::size_t most_options = std::size_t{1} << 22;
[[noreturn]] void refuse_options(const std::string& position);

class Walk;

class Graph {
 public:
  virtual ~Graph() = default;
  // Gives each option of a node to walk.option(), until that returns false.
  virtual void expand(Id node, Walk& walk) = 0;
  // Light nodes are evaluated first, which keeps the stack short and finds wins early.
  virtual std::int64_t weight(Id node) = 0;
  virtual std::string name(Id node) const = 0;
};

class Walk {
 public:
  enum class Goal : std::uint8_t {
    value,           // the Grundy value
    misere_outcome,  // 0 for P, 1 for N; stops at the first winning move
  };

  Walk(Graph& graph, Memo& memo, Goal goal, Budget& budget);

  std::uint32_t evaluate(Id root);

  // An option worth `known` xor the values of `nodes`. For outcomes it is exactly one node.
  bool option(std::span<const Id> nodes, std::uint32_t known = 0);

 private:
  struct Frame {
    Id node;
    std::size_t first_option;  // in options_
    std::size_t first_task;    // in tasks_
    bool won;
    bool has_option;
  };
  struct Task {
    std::int64_t weight;
    Id node;
  };

  void run();
  void open(Id node);
  void close();
  std::uint32_t mex_of_options(const Frame& frame);
  [[noreturn]] void refuse_cycle(Id node) const;

  Graph& graph_;
  Goal goal_;
  Budget& budget_;
  Memo& memo_;
  Buffer<Frame> frames_;
  Buffer<std::uint32_t> options_;  // for each: the known value, a count, that many unknown nodes
  Buffer<Task> tasks_;             // the nodes that the open frames wait for
  Buffer<std::uint8_t> seen_;
  std::size_t listed_ = 0;  // options of the node being expanded
};

}  // namespace bouton
