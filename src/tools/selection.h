// Which positions of a family `find` lists and `count` counts.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "language/formula.h"
#include "tools/tables/source.h"

namespace bouton {

// Sizes beyond this are refused. There are 10^31 partitions of 1000 already.
constexpr std::int64_t max_size = 1000;

struct Selection {
  // In words: "P-positions with a < b".
  std::string describe() const;
  // Names some work on these positions in the checkpoint; empty if there is none. The end of the
  // first range is left out, so that the work can be extended.
  std::string job(std::string_view work, const Budget& budget) const;
  // How many variables a formula has: one for each range, or the size alone.
  std::size_t variables() const { return sizes ? 1 : family.axes.size(); }

  Family family;
  // In place of ranges: every position of the family's ruleset that has one of these sizes.
  std::optional<Range> sizes;
  std::optional<BigInt> value;   // the Grundy value; empty for the P-positions
  std::optional<Formula> where;  // over the ranges, or over the size
  bool unordered = false;        // only a <= b <= c...
  bool distinct = false;         // only the first position with each canonical form
  bool first_few = false;        // the visit will stop early, so one range may be of any length
};

// Throws InputError if the parts of a selection do not go together.
void validate(const Selection& selection);

// A selected position, which is only built if it is asked for.
class Match {
 public:
  Match(const Family& family, const Heaps& corner, View steps, View small)
      : family_(family), corner_(corner), steps_(steps), small_(small) {}

  Position position() const { return position_at(family_, family_.axes.empty() ? View() : steps_); }
  Heaps coordinates() const;
  BigInt evaluate(const Formula& formula) const {
    return is_small() ? formula.value(small_) : formula.value(coordinates());
  }
  // The coordinates in machine integers, if they all fit.
  bool is_small() const { return small_.size() == steps_.size(); }
  View small() const { return small_; }

 private:
  const Family& family_;
  const Heaps& corner_;
  View steps_;
  View small_;
};

// Visits the selected positions in order until `visit` returns false. `extras` may offer what else
// a MatchVisitor can do; that is used where the selection allows. Under a `job`, the checkpoint
// keeps the results in `extras`, or failing those the matches, which are then visited again.
Method visit_selected(const Selection& selection, Planner& planner,
                      const std::function<bool(const Match&)>& visit, const std::string& job = {},
                      MatchVisitor extras = {});

// Visits every position of these sizes, the smallest first, until `visit` returns false.
// The family must be a ruleset's name alone, perhaps with a pass.
void visit_sizes(const Family& family, const Range& sizes, Budget& budget,
                 const std::function<bool(std::int64_t size, const Position&)>& visit);

}  // namespace bouton
