#include "rulesets/shared/cram_region.h"

#include <array>

#include "rulesets/shared/cram_cells.h"
#include "rulesets/shared/cram_tester.h"

namespace bouton {

void CramRegion::moves(View state, Sink& sink) const {
  constexpr std::size_t most_regions = 6;  // a domino has six neighbours
  std::array<std::int64_t, most_regions> words{};
  std::array<Piece, most_regions> pieces;
  const cram::Region from(state[0]);
  cram::for_each_move(from, [&](cram::Cells left) {
    std::size_t count = 0;
    for (; left != 0; ++count) {
      words[count] = cram::take_region(left, from.stride()).word();
      pieces[count].state = {&words[count], 1};
    }
    return sink.option({pieces.data(), count}, Turn::ends);
  });
}

void CramRegion::canonicalize(State& state) const {
  state[0] = cram::canonical(cram::Region(state[0])).word();
}

std::int64_t CramRegion::weight(View state) const { return cram::weight(cram::Region(state[0])); }

std::unique_ptr<ValueTester> CramRegion::value_tester(Budget& budget) const {
  return cram::make_tester(budget);
}

}  // namespace bouton
