#include "engines/table/lines.h"

#include <algorithm>
#include <set>

#include "core/parallel.h"
#include "engines/table/line_kernel.h"

namespace bouton {
namespace {

constexpr std::int64_t kTileColumns = 256;
// With threads, this many bands go forward together, each one tile behind the band above.
constexpr std::int64_t kBandsInWave = 8;
constexpr std::int64_t kColumnsForThreads = 4 * kTileColumns;
constexpr std::size_t kSetWordsPerStep = 400;

std::size_t set_words(const ConeGame& game) {
  // An odd number of cache lines, so that the first words of the sets do not share a cache set.
  const auto words = static_cast<std::size_t>(game.value_bound() / kWordBits) + kScanWords;
  return (words + 7) / 16 * 16 + 8;
}

unsigned value_width(const ConeGame& game) {
  return std::max(2U, Cells::width_for(game.value_bound()));
}

std::int64_t steps_per_cell(const ConeGame& game) {
  const std::size_t cones = game.cones.size();
  return static_cast<std::int64_t>(1 + cones / 3 + cones * set_words(game) / kSetWordsPerStep);
}

// A cell's slot is its row-major index modulo that of the generator, which is the same all along
// a line. Cells that are solved out of row-major order, within a wave, must not share a slot by
// accident, so rows count as longer than they are, or each row of the wave has slots of its own.
State slot_strides(const State& generator, State sides) {
  const std::int64_t wave_rows = std::min(kBandRows * kBandsInWave, sides[sides.size() - 2]);
  if (leading_axis(generator) + 1 == sides.size()) {
    State strides(sides.size());
    strides.end()[-2] = 1;
    strides.back() = wave_rows;
    return strides;
  }
  if (leading_axis(generator) + 2 == sides.size()) sides.back() += wave_rows * generator.back();
  return row_major_strides(sides);
}

// Whether swapping the last two axes leaves the game as it is.
bool symmetric(const ConeGame& game) {
  if (game.sides.end()[-2] != game.sides.back()) return false;
  std::set<std::vector<State>> cones;
  std::set<std::vector<State>> swapped;
  for (const Cone& cone : game.cones) {
    std::vector<State> vectors = cone.generators;
    vectors.push_back(cone.offset);
    cones.insert(vectors);
    for (State& vector : vectors) std::swap(vector.end()[-2], vector.back());
    swapped.insert(vectors);
  }
  return cones == swapped;
}

class LineTable {
 public:
  LineTable(const ConeGame& game, Budget& budget)
      : game_(game), budget_(budget), strides_(row_major_strides(game.sides)) {
    plane_ = {.width = value_width(game),
              .columns = game.sides.back(),
              .set_words = set_words(game),
              .symmetric = symmetric(game)};
    for (const Cone& cone : game.cones) {
      if (cone.generators.empty()) continue;
      const State strides = slot_strides(cone.generators[0], game.sides);
      const auto slots = static_cast<std::uint64_t>(dot(cone.generators[0], strides));
      stores_.push_back({strides, Words(slots * plane_.set_words, budget),
                         Buffer<std::uint32_t>(slots, 0, budget)});
    }
  }

  // With the values of the plain game, finds those under a pass.
  Cells solve(const Cells* without_pass) {
    const std::uint64_t cells = strides_[0] * game_.sides[0];
    Cells values(cells, plane_.width, budget_);
    State corner(game_.sides.size());
    do {
      const std::uint64_t first = dot(corner, strides_);
      plane_.values = values.data() + first * plane_.width;
      if (without_pass != nullptr)
        plane_.without_pass = without_pass->data() + first * plane_.width;
      aim_at(corner);
      solve_plane(first, cells);
    } while (next_cell(std::span(corner).first(corner.size() - 2), game_.sides));
    return values;
  }

 private:
  struct Store {
    State slot_strides;
    Words sets;
    Buffer<std::uint32_t> full_words;
  };

  static Quadrant quadrant(View vector, View corner) {
    const bool fits =
        std::equal(vector.begin(), vector.end() - 2, corner.begin(), std::less_equal<>());
    return {fits ? vector.end()[-2] : INT64_MAX, vector.back()};
  }

  // Describes the moves as they look from the plane at `corner`.
  void aim_at(View corner) {
    plane_.lines.clear();
    plane_.single_moves.clear();
    plane_.movable.clear();
    for (const Cone& cone : game_.cones) {
      const PlaneMove offset{quadrant(cone.offset, corner), dot(cone.offset, strides_)};
      if (plane_.without_pass != nullptr) plane_.movable.push_back(offset.from);
      if (cone.generators.empty()) {
        plane_.single_moves.push_back(offset);
        continue;
      }
      Store& store = stores_[plane_.lines.size()];
      const std::uint64_t slots = store.full_words.size();
      plane_.lines.push_back({.offset = offset,
                              .continued = quadrant(cone.generators[0], corner),
                              .sets = store.sets.data(),
                              .full_words = store.full_words.data(),
                              .slots = slots,
                              .origin = dot(corner, store.slot_strides) % slots,
                              .per_row = store.slot_strides.end()[-2] % slots,
                              .per_column = store.slot_strides.back() % slots});
    }
  }

  void solve_plane(std::uint64_t cells_done, std::uint64_t cells) {
    const std::int64_t rows = game_.sides.end()[-2];
    const unsigned threads = plane_.columns < kColumnsForThreads ? 1 : thread_count(budget_);
    const std::int64_t wave_rows = kBandRows * (threads == 1 ? 1 : kBandsInWave);
    for (std::int64_t row = 0; row < rows; row += wave_rows) {
      budget_.progress("solving the table", cells_done + row * plane_.columns, cells);
      solve_wave(row, std::min(rows, row + wave_rows), threads);
    }
  }

  // The tiles on an antidiagonal share no line, so they can be solved at the same time.
  void solve_wave(std::int64_t first_row, std::int64_t end_row, unsigned threads) {
    const std::int64_t bands = (end_row - first_row - 1) / kBandRows + 1;
    const std::int64_t tiles = (plane_.columns - 1) / kTileColumns + 1;
    const std::int64_t tile_steps = std::min(end_row - first_row, kBandRows) *
                                    std::min(plane_.columns, kTileColumns) * steps_per_cell_;
    for (std::int64_t diagonal = 0; diagonal < bands + tiles - 1; ++diagonal) {
      const std::int64_t top = std::max<std::int64_t>(0, diagonal - tiles + 1);
      const std::int64_t count = std::min(bands, diagonal + 1) - top;
      budget_.step(count * tile_steps);
      parallel_for(count, threads, [&](std::size_t index) {
        const std::int64_t band = top + static_cast<std::int64_t>(index);
        const std::int64_t x = first_row + band * kBandRows;
        const std::int64_t y = (diagonal - band) * kTileColumns;
        solve_tile(plane_, {x, std::min(end_row, x + kBandRows), y,
                            std::min(plane_.columns, y + kTileColumns), first_row});
      });
    }
  }

  const ConeGame& game_;
  Budget& budget_;
  State strides_;
  std::int64_t steps_per_cell_ = steps_per_cell(game_);
  std::vector<Store> stores_;
  Plane plane_;
};

}  // namespace

std::optional<Cost> cost_by_lines(const ConeGame& game) {
  if (game.value_bound() > INT32_MAX) return std::nullopt;
  const double tables = game.play.pass ? 2 : 1;
  Cost cost{tables * game.cells() * value_width(game),
            tables * game.cells() * static_cast<double>(steps_per_cell(game))};
  for (const Cone& cone : game.cones) {
    if (cone.generators.size() > 1) return std::nullopt;
    if (cone.generators.empty()) continue;
    // Slots are numbered in 64 bits, with room for the products that find them.
    const State& generator = cone.generators[0];
    if (static_cast<double>(generator.back()) * game.cells() > kMaxConeCells) return std::nullopt;
    const auto slots = static_cast<double>(dot(generator, slot_strides(generator, game.sides)));
    cost.bytes += slots * static_cast<double>(set_words(game) + 1) * sizeof(Word);
  }
  return cost;
}

Cells values_by_lines(const ConeGame& game, Budget& budget) {
  LineTable table(game, budget);
  Cells plain = table.solve(nullptr);
  if (!game.play.pass) return plain;
  return table.solve(&plain);
}

}  // namespace bouton
