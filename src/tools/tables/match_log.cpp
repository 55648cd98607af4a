#include "tools/tables/match_log.h"

#include <utility>

#include "core/checkpoint.h"
#include "engines/table/cone_game.h"

namespace bouton {
namespace {

constexpr unsigned digit_bits = 7;
constexpr unsigned more_digits = 1U << digit_bits;

std::uint64_t take_gap(std::string_view& bytes) {
  std::uint64_t gap = 0;
  for (unsigned shift = 0; shift < 64; shift += digit_bits) {
    const auto byte = static_cast<std::uint8_t>(take_bytes(bytes, 1)[0]);
    gap |= std::uint64_t{byte % more_digits} << shift;
    if (byte < more_digits) return gap;
  }
  refuse_damaged_checkpoint();
}

}  // namespace

MatchLog::MatchLog(Box box, Budget& budget)
    : box_(std::move(box)),
      strides_(row_major_strides(box_.sides)),
      budget_(budget),
      gaps_(budget) {}

void MatchLog::add(View steps) {
  const auto cell = static_cast<std::uint64_t>(dot(steps, strides_));
  std::uint64_t gap = cell - std::exchange(next_, cell + 1);
  for (; gap >= more_digits; gap >>= digit_bits) {
    gaps_.push_back(static_cast<std::uint8_t>(gap | more_digits));
  }
  gaps_.push_back(static_cast<std::uint8_t>(gap));
}

void MatchLog::save(Snapshot& state) const {
  state.add_number(gaps_.size());
  state.refer_to(gaps_.data(), gaps_.size());
}

void MatchLog::restore(std::string_view& state, const std::function<bool(View steps)>& visit) {
  const std::uint64_t size = take_number(state);
  std::string_view bytes = take_bytes(state, size);
  gaps_.assign(bytes.begin(), bytes.end());
  while (!bytes.empty()) {
    budget_.step();
    const std::uint64_t gap = take_gap(bytes);
    if (gap >= box_.cells - next_) refuse_damaged_checkpoint();
    next_ += gap + 1;
    if (!visit(box_.steps_of(next_ - 1))) return;
  }
}

}  // namespace bouton
