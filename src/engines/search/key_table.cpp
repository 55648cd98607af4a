#include "engines/search/key_table.h"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <string_view>

#include "bouton/error.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bouton {
namespace {

static_assert(std::endian::native == std::endian::little);

// The last byte of a key is below 0x80, which leaves the top bit of a word to mark long keys.
constexpr std::uint64_t long_flag = std::uint64_t{1} << 63;
constexpr int length_bits = 26;
constexpr int first_slot_bits = 8;
constexpr std::size_t most_keys = std::size_t{1} << 30;

// Numbers are raised by one, so that a short key ends with its last byte that is not zero.
char* pack(char* out, std::uint64_t number) {
  for (++number; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
  *out++ = static_cast<char>(number);
  return out;
}

std::uint64_t unpack(const char*& in) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number - 1;
  }
}

// Appends a number to a short key that has `bits` bits so far. False if it does not fit.
bool pack_short(std::uint64_t& word, int& bits, std::uint64_t number) {
  if (++number == 0) return false;
  int length = 8;
  if (number >= 0x80) {
    // Without a loop, whose end would be mispredicted: halve the digits' groups three times.
    length = (static_cast<int>(std::bit_width(number)) + 6) / 7 * 8;
    if (length > 64) return false;
    number = (number & 0x0FFFFFFF) | (number >> 28) << 32;
    number = (number & 0x00003FFF00003FFF) | (number & 0x0FFFC0000FFFC000) << 2;
    number = (number & 0x007F007F007F007F) | (number & 0x3F803F803F803F80) << 1;
    number |= 0x8080808080808080 >> (72 - length);
  }
  if (bits + length > 64) return false;
  word |= number << bits;
  bits += length;
  return true;
}

std::uint64_t mix(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15;
  return (word ^ word >> 29) * 0xBF58476D1CE4E5B9;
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

std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }

std::string_view long_key(const char* bytes, std::uint64_t word) {
  return {bytes + static_cast<std::size_t>((word ^ long_flag) >> length_bits),
          static_cast<std::size_t>(word & ((1U << length_bits) - 1))};
}

}  // namespace

KeyTable::KeyTable(Budget& budget)
    : slots_(std::size_t{1} << first_slot_bits, Slot{}, budget),
      shift_(32 - first_slot_bits),
      words_(budget),
      bytes_(budget) {}

// Any allocation may reach the memory limit, so the slot is filled last.
inline Id KeyTable::find_or_add(Staged key) {
  if (words_.size() >= slots_.size() / 5 * 4) grow();
  const auto matches = [&](std::uint64_t word) {
    if (word < long_flag || key.word < long_flag) return word == key.word;
    return long_key(bytes_.data(), word) == long_key(staged_bytes_.data(), key.word);
  };
  std::size_t at = key.tag >> shift_;
  for (; slots_[at].id != vacant; at = (at + 1) & (slots_.size() - 1)) {
    if (slots_[at].tag == key.tag && matches(words_[slots_[at].id])) return slots_[at].id;
  }
  if (key.word >= long_flag) {
    const std::string_view packed = long_key(staged_bytes_.data(), key.word);
    key.word = long_flag | std::uint64_t{bytes_.size()} << length_bits | packed.size();
    bytes_.insert(bytes_.end(), packed.begin(), packed.end());
  }
  words_.push_back(key.word);
  slots_[at] = {key.tag, static_cast<Id>(words_.size() - 1)};
  return slots_[at].id;
}

void KeyTable::grow() {
  if (words_.size() >= most_keys) throw LimitError("search holds at most 2^30 positions");
  Buffer<Slot> wider(slots_.get_allocator());
  wider.reserve(2 * slots_.size());
  prefer_huge_pages(wider.data(), wider.capacity() * sizeof(Slot));
  wider.resize(2 * slots_.size());
  for (const Slot slot : slots_) {
    if (slot.id == vacant) continue;
    std::size_t at = slot.tag >> (shift_ - 1);
    while (wider[at].id != vacant) at = (at + 1) & (wider.size() - 1);
    wider[at] = slot;
  }
  slots_ = std::move(wider);
  --shift_;
}

inline KeyTable::Staged KeyTable::pack_key(std::uint32_t head, View rest) {
  std::uint64_t word = 0;
  int bits = 0;
  bool fits = rest.size() < sizeof word && pack_short(word, bits, head);
  for (std::size_t at = 0; fits && at < rest.size(); ++at) {
    fits = pack_short(word, bits, static_cast<std::uint64_t>(rest[at]));
  }
  return fits ? Staged{word, tag_of(mix(word))} : pack_long(head, rest);
}

KeyTable::Staged KeyTable::pack_long(std::uint32_t head, View rest) {
  const std::size_t start = staged_end_;
  const std::size_t most = start + 10 * (rest.size() + 1) + sizeof(std::uint64_t);
  if (staged_bytes_.size() < most) staged_bytes_.resize(most);
  char* const first = &staged_bytes_[start];
  char* end = pack(first, head);
  for (const std::int64_t entry : rest) end = pack(end, static_cast<std::uint64_t>(entry));
  const auto length = static_cast<std::size_t>(end - first);
  if (length >> length_bits != 0) throw LimitError("a position is too long to be searched");
  staged_end_ += length;

  std::uint64_t hash = 0;
  std::memset(end, 0, sizeof hash);
  for (const char* at = first; at < end; at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    hash = mix(hash ^ word);
  }
  return {long_flag | std::uint64_t{start} << length_bits | length, tag_of(hash)};
}

Id KeyTable::intern(std::uint32_t head, View rest) {
  unstage();
  return find_or_add(pack_key(head, rest));
}

void KeyTable::stage(std::uint32_t head, View rest) {
  const Staged key = pack_key(head, rest);
  __builtin_prefetch(&slots_[key.tag >> shift_]);
  staged_.push_back(key);
}

void KeyTable::intern_staged(std::vector<Id>& ids) {
  for (const Staged key : staged_) {
    const Slot slot = slots_[key.tag >> shift_];
    __builtin_prefetch(words_.data() + (slot.tag == key.tag && slot.id != vacant ? slot.id : 0));
  }
  ids.resize(staged_.size());
  for (std::size_t index = 0; index < ids.size(); ++index) ids[index] = find_or_add(staged_[index]);
  unstage();
}

void KeyTable::unstage() {
  staged_.clear();
  staged_end_ = 0;
}

std::uint32_t KeyTable::read(Id id, State& rest) const {
  const std::uint64_t word = words_[id];
  std::array<char, sizeof word> own;
  std::memcpy(own.data(), &word, sizeof word);
  const std::string_view packed =
      word >= long_flag
          ? long_key(bytes_.data(), word)
          : std::string_view(own.data(), static_cast<std::size_t>(std::bit_width(word) + 7) / 8);
  const char* in = packed.data();
  const auto head = static_cast<std::uint32_t>(unpack(in));
  rest.clear();
  while (in != packed.data() + packed.size()) rest.push_back(static_cast<std::int64_t>(unpack(in)));
  return head;
}

}  // namespace bouton
