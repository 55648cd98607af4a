// The values of Nimstring positions: coins, numbered from 1, and strings that tie them to each
// other or to the ground, 0.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/entailing_rules.h"
#include "rulesets/shared/graph_text.h"

namespace bouton {

// Keeps its memos between questions, since the options of a position are asked about next.
class StringValues {
 public:
  static constexpr std::size_t most_connected_strings = 128;

  explicit StringValues(Budget& budget) : budget_(budget) {}

  // Throws LimitError if more than most_connected_strings hang together.
  Affine value(std::vector<Edge> strings);

 private:
  class Web;

  Affine connected_value(const std::vector<Edge>& strings);

  Budget& budget_;
  std::map<Edge, std::shared_ptr<Web>> webs_;  // the latest that holds each string
};

}  // namespace bouton
