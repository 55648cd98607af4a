#include "engines/table/lines.h"

#include <algorithm>

#include "core/checkpoint.h"
#include "core/parallel.h"
#include "engines/table/line_kernel.h"

namespace bouton {
namespace {

// The lines through a square tile of this side fit the second-level cache.
constexpr std::int64_t tile_side = 64;
// With threads, this many rows go forward together, each tile one behind the tile above it.
constexpr std::int64_t rows_in_a_wave = 4 * tile_side;
constexpr std::int64_t columns_for_threads = 16 * tile_side;
constexpr std::size_t set_words_per_step = 400;

std::size_t set_words(const ConeGame& game) {
  const auto words = static_cast<std::size_t>(game.value_bound() / word_bits) + 1;
  // A search reads a little beyond its answer. That may be in the next set, unless another thread
  // could be writing there.
  const std::size_t spare = game.sides.back() < columns_for_threads ? 0 : scan_words;
  if (words + spare <= vector_words) return vector_words;
  // An odd number of cache lines, so that the first words of the sets do not share a cache set.
  return ((words + spare + line_words - 1) / line_words | 1) * line_words;
}

unsigned value_width(const ConeGame& game) {
  return std::max(2U, Cells::width_for(game.value_bound()));
}

std::int64_t steps_per_cell(const ConeGame& game) {
  const std::size_t cones = game.cones.size();
  // A line that leaves the plane is fetched from memory for every cell.
  const auto distant = std::count_if(game.cones.begin(), game.cones.end(), [&](const Cone& cone) {
    return !cone.generators.empty() && leading_axis(cone.generators[0]) + 2 < game.sides.size();
  });
  return distant + static_cast<std::int64_t>(1 + (cones + 1) / 2 +
                                             cones * set_words(game) / set_words_per_step);
}

// A cell's slot is its row-major index modulo that of the generator, which is the same all along
// a line. Cells that are solved out of row-major order, within a wave, must not share a slot by
// accident, so rows count as longer than they are, or each row of the wave has slots of its own.
State slot_strides(const State& generator, State sides) {
  const std::int64_t wave_rows = std::min(rows_in_a_wave, sides[sides.size() - 2]);
  if (leading_axis(generator) + 1 == sides.size()) {
    State strides(sides.size());
    strides.end()[-2] = 1;
    strides.back() = wave_rows;
    return strides;
  }
  if (leading_axis(generator) + 2 == sides.size()) {
    sides.back() += wave_rows * generator.back();
    return row_major_strides(sides);
  }
  // Within a plane each cell has its own slot. Those of a column lie together, as they are used.
  std::swap(sides.end()[-2], sides.back());
  State strides = row_major_strides(sides);
  std::swap(strides.end()[-2], strides.back());
  return strides;
}

// If the box is a square and swapping its axes leaves the game as it is: for each cone of lines,
// the one that it is swapped with.
std::optional<std::vector<std::size_t>> mirror_images(const ConeGame& game) {
  if (game.sides.size() != 2 || game.sides[0] != game.sides[1]) return std::nullopt;
  std::vector<std::size_t> images;
  for (Cone swapped : game.cones) {
    std::swap(swapped.offset[0], swapped.offset[1]);
    for (State& generator : swapped.generators) std::swap(generator[0], generator[1]);
    const auto image = std::find_if(game.cones.begin(), game.cones.end(), [&](const Cone& cone) {
      return cone.offset == swapped.offset && cone.generators == swapped.generators;
    });
    if (image == game.cones.end()) return std::nullopt;
    if (swapped.generators.empty()) continue;
    images.push_back(std::count_if(game.cones.begin(), image,
                                   [](const Cone& cone) { return !cone.generators.empty(); }));
  }
  return images;
}

class LineTable {
 public:
  LineTable(const ConeGame& game, Budget& budget)
      : game_(game), budget_(budget), strides_(row_major_strides(game.sides)) {
    for (int table = game.play.pass ? 2 : 1; table > 0; --table) {
      tables_.emplace_back(cells_, value_width(game), budget);
    }
    plane_ = {
        .width = value_width(game), .columns = game.sides.back(), .set_words = set_words(game)};
    for (const Cone& cone : game.cones) {
      if (cone.generators.empty()) continue;
      const State strides = slot_strides(cone.generators[0], game.sides);
      const auto slots = static_cast<std::uint64_t>(dot(cone.generators[0], strides));
      stores_.push_back({strides, Words(slots * plane_.set_words + scan_words, budget),
                         Buffer<std::uint32_t>(slots, 0, budget)});
    }
  }

  Cells solve(Keeper* keeper) && {
    const Resumable progress{[&](Snapshot& state) { save(state); },
                             [&](std::string_view& state) { restore(state); }, signature()};
    if (keeper != nullptr) keeper->resume(progress);
    const std::uint64_t all = tables_.size() * cells_;
    while (solved_ < all) {
      budget_.progress("solving the table", solved_, all);
      solve_next_wave();
      if (keeper != nullptr) keeper->offer(progress, solved_ == all);
    }
    return std::move(tables_.back());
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

  // The sizes of the sets, and so the slots, depend on every side.
  std::string signature() const {
    std::string text = "lines";
    for (const std::size_t heap : game_.order) append_number(text, heap);
    for (const std::int64_t side : game_.sides) append_number(text, side);
    return text + signature_of(game_.cones);
  }

  Resumable solved_cells(std::size_t table) {
    const std::uint64_t count = std::min(cells_, solved_ - std::min(solved_, table * cells_));
    return first_cells(tables_[table], [count] { return count; }, game_.value_bound());
  }

  void save(Snapshot& state) {
    state.add_number(wave_rows_);
    state.add_number(solved_);
    for (std::size_t table = 0; table < tables_.size(); ++table) solved_cells(table).save(state);
    for (const Store& store : stores_) {
      state.refer_to(store.sets.data(), store.sets.size());
      state.refer_to(store.full_words.data(), store.full_words.size());
    }
  }

  // The waves keep their height, which mirror_lines relies on, whatever the threads are now.
  void restore(std::string_view& state) {
    wave_rows_ = take_number(state) == tile_side ? tile_side : rows_in_a_wave;
    solved_ = take_number(state);
    if (solved_ > tables_.size() * cells_ ||
        solved_ % plane_cells_ % (wave_rows_ * plane_.columns) != 0)
      refuse_damaged_checkpoint();
    for (std::size_t table = 0; table < tables_.size(); ++table) solved_cells(table).restore(state);
    for (Store& store : stores_) {
      take_array(state, store.sets.data(), store.sets.size());
      take_array(state, store.full_words.data(), store.full_words.size());
    }
  }

  // Turns to the plane whose first cell is number `first` of a table.
  void enter_plane(std::size_t table, std::uint64_t first) {
    plane_.values = tables_[table].data() + first * plane_.width;
    if (table > 0) plane_.without_pass = tables_[0].data() + first * plane_.width;
    State corner(game_.sides.size());
    for (std::size_t axis = 0; axis < corner.size(); ++axis) {
      corner[axis] = static_cast<std::int64_t>(first) / strides_[axis] % game_.sides[axis];
    }
    aim_at(corner);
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

  void solve_next_wave() {
    const std::uint64_t in_plane = solved_ % plane_cells_;
    if (in_plane == 0 || plane_.values == nullptr) {
      enter_plane(solved_ / cells_, solved_ % cells_ - in_plane);
    }
    const std::int64_t row = static_cast<std::int64_t>(in_plane) / plane_.columns;
    const std::int64_t end = std::min(game_.sides.end()[-2], row + wave_rows_);
    if (images_) {
      plane_.width == sizeof(std::int16_t) ? mirror_values<std::int16_t>(row, end)
                                           : mirror_values<std::int32_t>(row, end);
      mirror_lines(row, end);
    }
    solve_wave(row, end);
    solved_ += (end - row) * plane_.columns;
  }

  // In a symmetric game a wave starts at the column of its first row. This fills those before it.
  template <typename Value>
  void mirror_values(std::int64_t first_row, std::int64_t end_row) const {
    auto* const cells = static_cast<Value*>(plane_.values);
    const std::int64_t side = plane_.columns;
    for (std::int64_t left = 0; left < first_row; left += tile_side) {
      for (std::int64_t x = first_row; x < end_row; ++x) {
        for (std::int64_t y = left; y < left + tile_side; ++y)
          cells[x * side + y] = cells[y * side + x];
      }
    }
  }

  // A line that comes out of the skipped cells has seen what its mirror image has.
  void mirror_lines(std::int64_t first_row, std::int64_t end_row) const {
    for (std::size_t cone = 0; cone < plane_.lines.size(); ++cone) {
      const PlaneLines& lines = plane_.lines[cone];
      const PlaneLines& image = plane_.lines[(*images_)[cone]];
      const Quadrant step = lines.continued;
      for (std::int64_t x = std::max(first_row, step.x); x < end_row; ++x) {
        const std::int64_t skipped_before = (x - step.x) / wave_rows_ * wave_rows_;
        const std::int64_t end = std::min(plane_.columns, skipped_before + step.y);
        for (std::int64_t y = std::max(first_row, step.y); y < end; ++y) {
          const std::uint64_t from = image.slot_at(y, x);
          const std::uint64_t to = lines.slot_at(x, y);
          std::copy_n(image.sets + from * plane_.set_words, plane_.set_words,
                      lines.sets + to * plane_.set_words);
          lines.full_words[to] = image.full_words[from];
        }
      }
    }
  }

  // The tiles on an antidiagonal share no line, so they can be solved at the same time.
  void solve_wave(std::int64_t first_row, std::int64_t end_row) {
    const std::int64_t tiles_down = (end_row - first_row - 1) / tile_side + 1;
    const std::int64_t skipped = images_ ? first_row : 0;
    const std::int64_t tiles_across = (plane_.columns - skipped - 1) / tile_side + 1;
    const std::int64_t tile_steps = std::min(end_row - first_row, tile_side) *
                                    std::min(plane_.columns, tile_side) * steps_per_cell_;
    for (std::int64_t diagonal = 0; diagonal < tiles_down + tiles_across - 1; ++diagonal) {
      const std::int64_t top = std::max<std::int64_t>(0, diagonal - tiles_across + 1);
      const std::int64_t count = std::min(tiles_down, diagonal + 1) - top;
      budget_.step(count * tile_steps);
      parallel_for(count, threads_, [&](std::size_t index) {
        const std::int64_t down = top + static_cast<std::int64_t>(index);
        const std::int64_t x = first_row + down * tile_side;
        const std::int64_t y = skipped + (diagonal - down) * tile_side;
        solve_tile(plane_, {x, std::min(end_row, x + tile_side), y,
                            std::min(plane_.columns, y + tile_side)});
      });
    }
  }

  const ConeGame& game_;
  Budget& budget_;
  State strides_;
  std::uint64_t cells_ = strides_[0] * game_.sides[0];
  std::uint64_t plane_cells_ = game_.sides.end()[-2] * game_.sides.back();
  unsigned threads_ = game_.sides.back() < columns_for_threads ? 1 : thread_count(budget_);
  std::int64_t wave_rows_ = threads_ == 1 ? tile_side : rows_in_a_wave;
  std::int64_t steps_per_cell_ = steps_per_cell(game_);
  std::optional<std::vector<std::size_t>> images_ = mirror_images(game_);
  std::vector<Cells> tables_;  // the values of the plain game, and then those under a pass
  std::uint64_t solved_ = 0;   // cells, through both tables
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
    if (static_cast<double>(generator.back()) * game.cells() > max_cone_cells) return std::nullopt;
    const auto slots = static_cast<double>(dot(generator, slot_strides(generator, game.sides)));
    cost.bytes += slots * static_cast<double>(set_words(game) + 1) * sizeof(Word);
  }
  return cost;
}

Cells values_by_lines(const ConeGame& game, Budget& budget, Keeper* keeper) {
  return LineTable(game, budget).solve(keeper);
}

}  // namespace bouton
