#include "engines/search/key_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <utility>

#include "bouton/error.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bouton {
namespace {

constexpr int least_slot_bits = 8;
constexpr std::size_t most_keys = std::size_t{1} << 30;

// Packs numbers into words. Each is raised by one, so that no byte of a key is zero.
class Packer {
 public:
  static std::size_t most_words(std::size_t numbers) { return 2 * numbers + 2; }

  explicit Packer(std::uint64_t* words) : first_(words), out_(words) {}

  void add(std::uint64_t number) {
    if (number < 0x7F) return append(number + 1, 8);
    while (number >= (std::uint64_t{1} << 56) - 1) {
      append(0x80 | ((number + 1) & 0x7F), 8);
      number = (number - 0x7F) >> 7;  // ((number + 1) >> 7) - 1, even where the sum would wrap
    }
    // Without a loop, whose end would be mispredicted: halve the digits' groups three times.
    const int length = (static_cast<int>(std::bit_width(++number)) + 6) / 7 * 8;
    number = (number & 0x0FFFFFFF) | (number >> 28) << 32;
    number = (number & 0x00003FFF00003FFF) | (number & 0x0FFFC0000FFFC000) << 2;
    number = (number & 0x007F007F007F007F) | (number & 0x3F803F803F803F80) << 1;
    append(number | 0x8080808080808080 >> (72 - length), length);
  }

  std::span<const std::uint64_t> finish() {
    out_[0] = word_;
    out_[1] = 0;
    return {first_, std::max<std::size_t>(2, static_cast<std::size_t>(out_ - first_) + 1)};
  }

 private:
  // A full word is kept back until more follows, so the last word is never empty.
  void append(std::uint64_t bytes, int length) {
    const int room = 64 - bits_;
    if (room > 0) word_ |= bytes << bits_;
    bits_ += length;
    if (length <= room) return;
    *out_++ = word_;
    word_ = bytes >> room;
    bits_ -= 64;
  }

  std::uint64_t* first_;
  std::uint64_t* out_;
  std::uint64_t word_ = 0;
  int bits_ = 0;
};

// Where a key of more than two words lies. Its first byte is zero, which tells it from a key.
struct Place {
  static constexpr int length_bits = 22;
  static constexpr int start_bits = 64 - 8 - length_bits;

  static bool is_in(std::uint64_t word) { return (word & 0xFF) == 0; }
  static Place from(std::uint64_t word) {
    return {static_cast<std::size_t>(word >> (8 + length_bits)),
            static_cast<std::size_t>(word >> 8 & ((1U << length_bits) - 1))};
  }
  std::uint64_t word() const {
    if (length >> length_bits != 0 || std::uint64_t{start} >> start_bits != 0) {
      throw LimitError("the positions are too long to be searched");
    }
    return (std::uint64_t{start} << length_bits | length) << 8;
  }

  std::size_t start;
  std::size_t length;
};

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

// Look-ups land anywhere in the index, so with small pages each one also misses the TLB.
void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t huge_page = 2 << 20;
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

KeyTable::KeyTable(Budget& budget)
    : budget_(budget),
      slots_(budget),
      first_words_(budget),
      second_words_(budget),
      long_keys_(budget) {}

template <typename Visit>
bool KeyTable::all_words(Id id, Visit visit) const {
  const Word first = first_words_[id];
  if (!Place::is_in(first)) return visit(first) && visit(second_words_[id]);
  const Place place = Place::from(first);
  for (std::size_t at = 0; at < place.length; ++at) {
    if (!visit(long_keys_[place.start + at])) return false;
  }
  return true;
}

inline bool KeyTable::matches(Id id, Key key) const {
  if (key.size() == 2) return first_words_[id] == key[0] && second_words_[id] == key[1];
  auto next = key.begin();
  return all_words(id, [&](Word word) { return next != key.end() && *next++ == word; }) &&
         next == key.end();
}

inline Id KeyTable::find_or_add(Key key, std::uint64_t hash) {
  std::size_t at = home(hash);
  for (; slots_[at] != 0; at = (at + 1) & id_mask_) {
    const std::uint32_t untagged = slots_[at] ^ tag(hash);
    if (untagged <= id_mask_ && matches(untagged, key)) return untagged;
  }
  const Id id = add(key);
  slots_[at] = tag(hash) | id;
  return id;
}

// Any write may reach the memory limit. They are ordered so that the next key then finds no trace.
Id KeyTable::add(Key key) {
  if (key.size() == 2) {
    first_words_.set(size_, key[0]);
    if (key[1] != 0) second_words_.set(size_, key[1]);
  } else {
    first_words_.set(size_, Place{long_keys_end_, key.size()}.word());
    for (std::size_t at = 0; at < key.size(); ++at) long_keys_.set(long_keys_end_ + at, key[at]);
    long_keys_end_ += key.size();
  }
  return static_cast<Id>(size_++);
}

inline void KeyTable::make_room(std::size_t count) {
  if (size_ + count < slots_.size() / 5 * 4) return;
  if (size_ + count > most_keys) throw LimitError("search holds at most 2^30 positions");
  const auto bits = static_cast<int>(std::bit_width((size_ + count) / 4 * 5 + 10));
  rebuild_index(std::max(bits, least_slot_bits));
}

// The old index goes first: the keys themselves are enough to make the new one.
void KeyTable::rebuild_index(int bits) {
  slots_ = Buffer<std::uint32_t>(budget_);
  Buffer<std::uint32_t> slots(budget_);
  const std::size_t count = std::size_t{1} << bits;
  slots.reserve(count);
  prefer_huge_pages(slots.data(), count * sizeof slots[0]);
  for (std::size_t cleared = 0; cleared < count; slots.resize(cleared)) {
    budget_.check();
    cleared = std::min(count, cleared + (1U << 24));
  }
  id_mask_ = static_cast<std::uint32_t>(count - 1);
  shift_ = 64 - bits;

  std::array<std::uint64_t, 32> hashes;
  for (Id first = 0; first < size_; first += hashes.size()) {
    if (first % 4096 == 0) budget_.check();
    const auto batch = static_cast<Id>(std::min(hashes.size(), size_ - first));
    for (Id index = 0; index < batch; ++index) {
      std::uint64_t& hash = hashes[index] = 0;
      all_words(first + index, [&](Word word) {
        hash = mix(hash, word);
        return true;
      });
      __builtin_prefetch(&slots[home(hash)]);
    }
    for (Id index = 0; index < batch; ++index) {
      std::size_t at = home(hashes[index]);
      while (slots[at] != 0) at = (at + 1) & id_mask_;
      slots[at] = tag(hashes[index]) | (first + index);
    }
  }
  slots_ = std::move(slots);
}

void KeyTable::stage(std::uint32_t head, View rest) {
  const std::size_t start = staged_.empty() ? 0 : staged_.back().end;
  const std::size_t most = start + Packer::most_words(rest.size() + 1);
  if (staged_words_.size() < most) staged_words_.resize(most);
  Packer packer(&staged_words_[start]);
  packer.add(head);
  for (const std::int64_t entry : rest) packer.add(static_cast<std::uint64_t>(entry));
  const Key key = packer.finish();
  std::uint64_t hash = 0;
  for (const Word word : key) hash = mix(hash, word);
  if (!slots_.empty()) __builtin_prefetch(&slots_[home(hash)]);
  staged_.push_back({hash, start + key.size()});
}

void KeyTable::intern_staged(std::vector<Id>& ids) {
  make_room(staged_.size());
  for (const Staged key : staged_) first_words_.prefetch(slots_[home(key.hash)] & id_mask_);
  ids.clear();
  std::size_t start = 0;
  for (const Staged key : staged_) {
    ids.push_back(find_or_add({&staged_words_[start], key.end - start}, key.hash));
    start = key.end;
  }
  unstage();
}

Id KeyTable::intern(std::uint32_t head, View rest) {
  unstage();
  stage(head, rest);
  make_room(1);
  const Staged key = staged_[0];
  unstage();
  return find_or_add({staged_words_.data(), key.end}, key.hash);
}

void KeyTable::unstage() { staged_.clear(); }

std::uint32_t KeyTable::read(Id id, State& rest) const {
  rest.clear();
  std::optional<std::uint32_t> head;
  std::uint64_t number = 0;
  int shift = 0;
  all_words(id, [&](Word bytes) {
    for (; bytes != 0; bytes >>= 8) {
      number |= (bytes & 0x7F) << shift;
      shift += 7;
      if ((bytes & 0x80) != 0) continue;
      if (head) {
        rest.push_back(static_cast<std::int64_t>(number - 1));
      } else {
        head = static_cast<std::uint32_t>(number - 1);
      }
      number = 0;
      shift = 0;
    }
    return true;
  });
  return *head;
}

}  // namespace bouton
