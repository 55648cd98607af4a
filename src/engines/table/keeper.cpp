// A state is the hash of the moves, the end of the first range, the hash of the layout, and then
// whatever the engine and its caller save.
#include "engines/table/keeper.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "bouton/error.h"
#include "core/charge.h"
#include "core/checkpoint.h"

namespace bouton {
namespace {

std::uint64_t hash_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

[[noreturn]] void refuse(const std::string& fault) {
  throw InputError("the checkpoint " + fault + "; it was left as it is");
}

// A longer range may need wider cells than were saved.
void restore_cells(std::string_view& state, Cells& cells, std::uint64_t count,
                   std::int64_t largest) {
  constexpr std::uint64_t cells_at_once = 4096;
  const std::uint64_t width = take_number(state);
  if (width == 0 || width > sizeof(std::int64_t) || count > cells.size())
    refuse_damaged_checkpoint();
  std::vector<std::int64_t> run;
  for (std::uint64_t first = 0; first < count; first += cells_at_once) {
    run.assign(std::min(cells_at_once, count - first), 0);
    const char* bytes = take_bytes(state, run.size() * width).data();
    for (std::int64_t& value : run) {
      std::uint64_t bits = 0;
      for (std::uint64_t byte = 0; byte < width; ++byte) {
        bits |= std::uint64_t{static_cast<unsigned char>(*bytes++)} << (8 * byte);
      }
      if (bits > static_cast<std::uint64_t>(largest)) refuse_damaged_checkpoint();
      value = static_cast<std::int64_t>(bits);
    }
    cells.write(first, run);
  }
}

}  // namespace

void Snapshot::add_number(std::uint64_t number) {
  std::string text;
  append_number(text, number);
  add_text(std::move(text));
}

void Snapshot::add_text(std::string text) {
  parts_.emplace_back(texts_.emplace_back(std::move(text)));
}

std::string_view take_bytes(std::string_view& state, std::uint64_t count) {
  if (state.size() < count) refuse_damaged_checkpoint();
  const std::string_view bytes = state.substr(0, static_cast<std::size_t>(count));
  state.remove_prefix(bytes.size());
  return bytes;
}

void refuse_damaged_checkpoint() {
  throw IoError("the checkpoint is damaged: it holds what no run could have saved");
}

void refuse_longer_checkpoint() { refuse("is for a longer first range"); }

Resumable first_cells(Cells& cells, std::function<std::uint64_t()> count, std::int64_t largest) {
  return {[&cells, count](Snapshot& state) {
            state.add_number(cells.width());
            state.refer_to(cells.data(), count() * cells.width());
          },
          [&cells, count, largest](std::string_view& state) {
            restore_cells(state, cells, count(), largest);
          }};
}

std::string signature_of(const std::vector<Cone>& cones) {
  std::string text;
  const auto append = [&](View vector) {
    for (const std::int64_t entry : vector) append_number(text, entry);
  };
  for (const Cone& cone : cones) {
    append_number(text, cone.generators.size());
    append(cone.offset);
    for (const State& generator : cone.generators) append(generator);
  }
  return text;
}

Keeper::Keeper(Budget& budget, std::string job, const std::vector<Cone>& moves, std::uint64_t last)
    : budget_(budget),
      checkpoint_(std::make_unique<Checkpoint>(budget, std::move(job))),
      reserved_(budget),
      moves_(hash_of(signature_of(moves))),
      last_(last) {}

Keeper::~Keeper() = default;

void Keeper::resume(const Resumable& work) const {
  const std::optional<std::string> saved = checkpoint_->load();
  if (!saved) return;
  const Charge charge(budget_, saved->size());
  std::string_view state = *saved;
  if (take_number(state) != moves_) refuse("is for a game with other moves");
  const std::uint64_t last = take_number(state);
  if (take_number(state) == hash_of(work.layout)) return work.restore(state);
  if (last > last_) refuse_longer_checkpoint();
  if (last == last_) refuse("was laid out for another --memory-limit");
}

void Keeper::offer(const Resumable& work, bool finished) {
  if (!finished && !checkpoint_->due()) return;
  Snapshot state;
  for (const std::uint64_t number : {moves_, last_, hash_of(work.layout)}) state.add_number(number);
  work.save(state);
  checkpoint_->save(state.parts());
}

}  // namespace bouton
