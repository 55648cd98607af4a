#include "engines/search/dense_table.h"

#include <cstring>

namespace bouton {
namespace {

bool fits_bytes(const Ranking& ranking) { return ranking.most_options() <= UINT8_MAX; }

template <typename Value>
void fill(Buffer<Value>& table, Ranking& ranking, bool misere, Budget& budget) {
  table.resize(ranking.size());
  Buffer<std::uint32_t> options(ranking.most_options() + Ranking::slack, 0, budget);
  Buffer<std::uint8_t> marks(ranking.most_options() + 2, 0, budget);
  // Stores to bytes may alias anything, so the loops work on plain pointers.
  Value* const values = table.data();
  std::uint32_t* const ranks = options.data();
  std::uint8_t* const seen = marks.data();
  for (std::uint32_t rank = 0, size = ranking.size(); rank < size; ++rank) {
    const std::size_t count = ranking.next_options(ranks);
    budget.step(2 + count / 8);
    if (rank % 65536 == 0) budget.progress("filling a table of positions", rank, size);
    // Marks beyond `count` may be stale, but the mex is never among them.
    std::memset(seen, 0, count + 1);
#pragma GCC unroll 8
    for (std::size_t option = 0; option < count; ++option) seen[values[ranks[option]]] = 1;
    const auto mex = static_cast<std::uint8_t*>(std::memchr(seen, 0, count + 1)) - seen;
    values[rank] = static_cast<Value>(misere ? count == 0 || mex > 0 : mex);
  }
}

}  // namespace

DenseTable::DenseTable(std::unique_ptr<Ranking> ranking, bool misere, Budget& budget)
    : ranking_(std::move(ranking)), narrow_(budget), wide_(budget) {
  if (fits_bytes(*ranking_)) {
    fill(narrow_, *ranking_, misere, budget);
  } else {
    fill(wide_, *ranking_, misere, budget);
  }
}

std::uint64_t DenseTable::bytes_for(const Ranking& ranking) {
  constexpr std::uint64_t per_option = 16;  // its rank and mark, and the ranking's own tables
  return std::uint64_t{ranking.size()} * (fits_bytes(ranking) ? 1 : sizeof(std::uint32_t)) +
         per_option * ranking.most_options();
}

std::optional<std::uint32_t> DenseTable::find(View state) const {
  const std::optional<std::uint32_t> rank = ranking_->rank(state);
  if (!rank) return std::nullopt;
  return wide_.empty() ? narrow_[*rank] : wide_[*rank];
}

}  // namespace bouton
