// The matches that a list has given so far, for its checkpoint. A resumed run gives them again
// before it goes on, so its output is whole wherever it goes and whatever its format.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "engines/table/keeper.h"
#include "tools/tabulate.h"

namespace bouton {

class MatchLog {
 public:
  MatchLog(Box box, Budget& budget);

  // In rising order.
  void add(View steps);
  void save(Snapshot& state) const;
  // Visits the saved matches until `visit` returns false.
  void restore(std::string_view& state, const std::function<bool(View steps)>& visit);

 private:
  Box box_;
  State strides_;
  Budget& budget_;
  // The number of cells skipped before each match, seven bits to a byte, the lowest first. The top
  // bit says that more follow.
  Buffer<std::uint8_t> gaps_;
  std::uint64_t next_ = 0;  // the cell after the last match
};

}  // namespace bouton
