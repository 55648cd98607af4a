#include "rulesets/shared/known_games.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>

#include "core/text.h"
#include "rulesets/shared/reduction.h"
#include "rulesets/shared/solved_circles.h"

namespace bouton {
namespace {

std::optional<KnownGame> as_auxiliary(const SetFamily& sets, std::size_t n) {
  if (sets.size() + 1 != n || sets[0].size() != 2) return std::nullopt;
  for (const std::size_t hub : sets[0]) {
    const auto holds_hub = [&](const HeapSet& set) { return contains(set, {hub}); };
    if (!std::all_of(sets.begin(), sets.end(), holds_hub)) continue;
    HeapSet others = first_places(n);
    std::erase(others, hub);
    KnownGame game{"auxiliary", one_each(others), n == 3 ? SetFamily{others} : SetFamily{}};
    game.origins.insert(game.origins.begin(), HeapSet{hub});
    return game;
  }
  return std::nullopt;
}

// Walks along the row from an end window, dropping one heap and gaining one at each step.
std::optional<KnownGame> as_path(const SetFamily& sets, std::size_t n) {
  const std::size_t width = sets[0].size();
  if (sets.size() + width != n + 1) return std::nullopt;
  SetFamily holders(n);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    for (const std::size_t place : sets[i]) holders[place].push_back(i);
  }
  const auto end = std::find_if(holders.begin(), holders.end(),
                                [](const HeapSet& held) { return held.size() == 1; });
  if (end == holders.end()) return std::nullopt;

  // A heap's place in the row follows from the first and the last window that hold it.
  std::vector<std::pair<std::size_t, std::size_t>> extent(n, {SIZE_MAX, 0});
  std::vector<bool> walked(sets.size());
  for (std::size_t rank = 0, window = end->front(); rank < sets.size(); ++rank) {
    walked[window] = true;
    std::vector<std::size_t> shared(sets.size());
    for (const std::size_t place : sets[window]) {
      extent[place] = {std::min(extent[place].first, rank), rank};
      for (const std::size_t other : holders[place]) shared[other] += walked[other] ? 0 : 1;
    }
    window =
        static_cast<std::size_t>(std::max_element(shared.begin(), shared.end()) - shared.begin());
  }
  HeapSet order = first_places(n);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return extent[a] < extent[b]; });
  if (induced(sets, order) != row_windows(n, width)) return std::nullopt;
  KnownGame game{fmt::format("path:{}", width), one_each(order)};
  if (n <= 2 * width) {
    game.invariants = {{std::min(order[0], order.back()), std::max(order[0], order.back())}};
  }
  return game;
}

constexpr std::size_t largest_circle = 8;
// Bit m says whether one move may take from all the heaps in the mask m.
using Faces = std::bitset<1U << largest_circle>;

Faces faces_of(const SetFamily& sets) {
  Faces faces;
  for (const HeapSet& set : sets) {
    const auto mask = static_cast<unsigned>(mask_of(set));
    for (unsigned face = mask; face != 0; face = (face - 1) & mask) faces[face] = true;
  }
  return faces;
}

// Seats our heaps in a circle one by one, so that the same sets of them are faces in both games.
class Seating {
 public:
  Seating(const SetFamily& sets, std::size_t n, const SolvedCircle& circle, Budget& budget)
      : ours_(faces_of(sets)), theirs_(faces_of(circle.sets())), n_(n), budget_(budget) {
    origins.resize(circle.heaps);
  }

  bool seat(std::size_t heap = 0) {
    if (heap == n_) return true;
    // The circle can be turned, so the first heap may as well take the first seat.
    for (std::size_t place = 0; place < (heap == 0 ? 1 : origins.size()); ++place) {
      if (!origins[place].empty() || !fits(heap, place)) continue;
      origins[place] = {heap};
      if (seat(heap + 1)) return true;
      origins[place].clear();
    }
    return false;
  }

  SetFamily origins;

 private:
  bool fits(std::size_t heap, std::size_t place) {
    const unsigned bit = 1U << heap;
    budget_.step(1 + bit / 16);
    for (unsigned earlier = 0; earlier < bit; ++earlier) {
      image_[earlier | bit] = image_[earlier] | 1U << place;
      if (ours_[earlier | bit] != theirs_[image_[earlier | bit]]) return false;
    }
    return true;
  }

  Faces ours_;
  Faces theirs_;
  std::size_t n_;
  Budget& budget_;
  std::array<unsigned, Faces().size()> image_{};
};

SetFamily seated_invariants(const SolvedCircle& circle, const SetFamily& origins) {
  SetFamily invariants;
  for (const std::string& digits : circle.invariants) {
    for (const std::vector<std::size_t>& reading : circle_readings(circle.heaps)) {
      HeapSet ones;
      bool applies = true;
      for (std::size_t i = 0; i < digits.size(); ++i) {
        const HeapSet& origin = origins[reading[i]];
        if (digits[i] == (origin.empty() ? '1' : '-')) applies = false;
        if (digits[i] == '1') ones.insert(ones.end(), origin.begin(), origin.end());
      }
      std::sort(ones.begin(), ones.end());
      if (applies) invariants.push_back(ones);
    }
  }
  return distinct(invariants);
}

std::optional<KnownGame> find_circle(const SetFamily& sets, std::size_t n, bool misere,
                                     Budget& budget) {
  for (const SolvedCircle& circle : solved_circles()) {
    if (circle.heaps < n || (misere && !circle.misere)) continue;
    Seating seating(sets, n, circle, budget);
    if (!seating.seat()) continue;
    return KnownGame{circle.spelling(), seating.origins,
                     seated_invariants(circle, seating.origins)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<KnownGame> known_family(const SetFamily& sets, std::size_t n) {
  const std::size_t width = sets[0].size();
  const auto other_size = [&](const HeapSet& set) { return set.size() != width; };
  if (std::any_of(sets.begin(), sets.end(), other_size)) return std::nullopt;
  if (sets.size() == capped_binomial(n, width)) {
    return KnownGame{width == 1 ? "nim" : fmt::format("moore:{}", width), one_each(first_places(n)),
                     n == width + 1 ? SetFamily{first_places(n)} : SetFamily{}};
  }
  const std::optional<KnownGame> auxiliary = as_auxiliary(sets, n);
  return auxiliary ? auxiliary : as_path(sets, n);
}

std::optional<KnownGame> known_circle(const SetFamily& sets, std::size_t n, bool misere,
                                      Context& context) {
  if (n > largest_circle) return std::nullopt;
  auto& found = context.cache<std::map<SetFamily, std::optional<KnownGame>>>(
      misere ? "circles in misere play" : "circles");
  const auto entry = found.find(sets);
  if (entry != found.end()) return entry->second;
  return found.emplace(sets, find_circle(sets, n, misere, context.budget())).first->second;
}

}  // namespace bouton
