// Periods of lists of numbers. Nothing here proves that a period goes on: that takes a theorem
// about the game. A list is anything with size() and [], and is never copied.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace bouton {

// values[n + period] = values[n] + saltus for every index n >= preperiod.
struct Repetition {
  std::uint64_t period = 1;
  std::uint64_t preperiod = 0;
  std::int64_t saltus = 0;
};

// least_recurrence in linear time, whatever the items: a rolling hash proposes shifts, and each is
// confirmed item by item.
template <typename Item>
std::optional<std::size_t> recurrence_by_hash(const Item& item, std::size_t end, std::size_t window,
                                              std::size_t most) {
  constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  const auto at = [&](std::size_t index) { return static_cast<std::uint64_t>(item(index)); };
  const std::size_t start = end - window;
  std::uint64_t wanted = 0;
  std::uint64_t leaving_weight = 1;
  for (std::size_t index = end; index-- > start;) {
    wanted = wanted * base + at(index);
    leaving_weight *= base;
  }
  std::uint64_t hash = wanted;
  for (std::size_t shift = 1; shift <= start && shift <= most; ++shift) {
    hash = hash * base + (at(start - shift) - at(end - shift) * leaving_weight);
    if (hash != wanted) continue;
    std::size_t index = start;
    while (index < end && at(index) == at(index - shift)) ++index;
    if (index == end) return shift;
  }
  return std::nullopt;
}

// The least shift, up to `most`, by which the `window` items before `end` repeat earlier ones.
// A glance at three places rules out nearly every shift. They are those where shifts last failed,
// so in a list that is nearly periodic they settle on its exceptions.
template <typename Item>
std::optional<std::size_t> least_recurrence(const Item& item, std::size_t end, std::size_t window,
                                            std::size_t most = SIZE_MAX) {
  constexpr std::size_t shifts_at_once = 64;
  if (window >= end) return std::nullopt;
  const std::size_t start = end - window;
  most = std::min(most, start);
  if (window < 3 || most < shifts_at_once) return recurrence_by_hash(item, end, window, most);

  std::array places = {end - 1, end - 2, end - 3};
  const auto passes_glance = [&](std::size_t shift, std::size_t less) {
    const auto same = [&](std::size_t at) -> std::uint16_t {
      return item(at - shift + less) == item(at);
    };
    return same(places[0]) & same(places[1]) & same(places[2]);
  };
  std::size_t compared = 0;
  for (std::size_t done = 0; done < most; done += shifts_at_once) {
    const std::size_t top = std::min(most, done + shifts_at_once);
    // Without a branch, so that the compiler can take many shifts at once.
    std::uint16_t any = 0;
    for (std::size_t less = 0; less < shifts_at_once; ++less) any |= passes_glance(top, less);
    for (std::size_t shift = done + 1; any != 0 && shift <= top; ++shift) {
      if (passes_glance(shift, 0) == 0) continue;
      std::size_t index = end;
      while (index > start && item(index - 1) == item(index - 1 - shift)) --index;
      if (index == start) return shift;
      places = {index - 1, places[0], places[1]};
      compared += end - index;
    }
    if (compared > window + most / 8) return recurrence_by_hash(item, end, window, most);
  }
  return std::nullopt;
}

// The least period, then the least preperiod, of a sequence for which `known` holds for ever.
// The list must hold a whole period: at least known.preperiod + known.period values.
template <typename List>
Repetition least_repetition(const List& values, Repetition known) {
  const auto at = [&](std::uint64_t index) {
    return static_cast<std::int64_t>(values[static_cast<std::size_t>(index)]);
  };
  // The least period divides every other, so take out one prime factor at a time.
  const auto divide_by = [&](std::uint64_t factor) {
    if (known.saltus % static_cast<std::int64_t>(factor) != 0) return;
    const std::uint64_t period = known.period / factor;
    const std::int64_t saltus = known.saltus / static_cast<std::int64_t>(factor);
    for (std::uint64_t n = known.preperiod; n + period < known.preperiod + known.period; ++n) {
      if (at(n + period) != at(n) + saltus) return;
    }
    known.period = period;
    known.saltus = saltus;
  };
  std::uint64_t rest = known.period;
  for (std::uint64_t factor = 2; factor * factor <= rest; ++factor) {
    for (; rest % factor == 0; rest /= factor) divide_by(factor);
  }
  if (rest > 1) divide_by(rest);

  while (known.preperiod > 0 &&
         at(known.preperiod - 1 + known.period) == at(known.preperiod - 1) + known.saltus) {
    --known.preperiod;
  }
  return known;
}

// The least repetition that covers the second half of the list, at least twice over.
template <typename List>
std::optional<Repetition> observe_repetition(const List& values) {
  constexpr std::size_t fewest_values = 8;
  const std::size_t size = values.size();
  if (size < fewest_values) return std::nullopt;
  const auto at = [&](std::size_t index) { return static_cast<std::int64_t>(values[index]); };
  const auto rise = [&](std::size_t index) { return at(index + 1) - at(index); };
  const std::size_t half = size / 2;
  const auto period = least_recurrence(rise, size - 1, size - 1 - half, half / 2);
  if (!period) return std::nullopt;
  return least_repetition(values, {*period, half, at(half + *period) - at(half)});
}

}  // namespace bouton
