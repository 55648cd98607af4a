#include "engines/search/key_table.h"

#include <array>
#include <bit>
#include <cstring>

#include "bouton/error.h"

namespace bouton {
namespace {

static_assert(std::endian::native == std::endian::little);

// The last byte of a key is below 0x80, which leaves the top bit of a word to mark long keys.
constexpr std::uint64_t kLong = std::uint64_t{1} << 63;
constexpr int kLengthBits = 26;
constexpr int kFirstSlotBits = 8;
constexpr std::size_t kMostKeys = std::size_t{1} << 30;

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
  for (; bits < 64; number >>= 7) {
    const bool last = number < 0x80;
    word |= (last ? number : (number & 0x7F) | 0x80) << bits;
    bits += 8;
    if (last) return true;
  }
  return false;
}

std::uint64_t mix(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15;
  return (word ^ word >> 29) * 0xBF58476D1CE4E5B9;
}

}  // namespace

KeyTable::KeyTable(Budget& budget)
    : slots_(std::size_t{1} << kFirstSlotBits, Slot{}, budget),
      shift_(32 - kFirstSlotBits),
      words_(budget),
      bytes_(budget) {}

// Any allocation may reach the memory limit, so the slot is filled last.
template <typename Matches, typename Store>
Id KeyTable::find_or_add(std::uint64_t hash, const Matches& matches, const Store& store) {
  if (words_.size() >= slots_.size() / 5 * 4) grow();
  const auto tag = static_cast<std::uint32_t>(hash >> 32);
  std::size_t at = tag >> shift_;
  for (; slots_[at].id != kVacant; at = (at + 1) & (slots_.size() - 1)) {
    if (slots_[at].tag == tag && matches(words_[slots_[at].id])) return slots_[at].id;
  }
  words_.push_back(store());
  slots_[at] = {tag, static_cast<Id>(words_.size() - 1)};
  return slots_[at].id;
}

void KeyTable::grow() {
  if (words_.size() >= kMostKeys) throw LimitError("search holds at most 2^30 positions");
  Buffer<Slot> wider(2 * slots_.size(), Slot{}, slots_.get_allocator());
  for (const Slot slot : slots_) {
    if (slot.id == kVacant) continue;
    std::size_t at = slot.tag >> (shift_ - 1);
    while (wider[at].id != kVacant) at = (at + 1) & (wider.size() - 1);
    wider[at] = slot;
  }
  slots_ = std::move(wider);
  --shift_;
}

Id KeyTable::intern(std::uint32_t head, View rest) {
  std::uint64_t word = 0;
  int bits = 0;
  bool fits = rest.size() < sizeof word && pack_short(word, bits, head);
  for (std::size_t at = 0; fits && at < rest.size(); ++at) {
    fits = pack_short(word, bits, static_cast<std::uint64_t>(rest[at]));
  }
  if (fits) {
    return find_or_add(
        mix(word), [word](std::uint64_t other) { return other == word; }, [word] { return word; });
  }
  const std::size_t most = 10 * (rest.size() + 1) + sizeof word;
  if (scratch_.size() < most) scratch_.resize(most);
  char* end = pack(scratch_.data(), head);
  for (const std::int64_t entry : rest) end = pack(end, static_cast<std::uint64_t>(entry));
  std::memset(end, 0, sizeof word);
  return intern_long({scratch_.data(), static_cast<std::size_t>(end - scratch_.data())});
}

// `packed` is followed by a word of zeros.
Id KeyTable::intern_long(std::string_view packed) {
  if (packed.size() >> kLengthBits != 0) throw LimitError("a position is too long to be searched");
  std::uint64_t hash = 0;
  for (std::size_t at = 0; at < packed.size(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, packed.data() + at, sizeof word);
    hash = mix(hash ^ word);
  }
  const auto matches = [&](std::uint64_t word) {
    return word >= kLong && long_key(word) == packed;
  };
  return find_or_add(hash, matches, [&] {
    const std::uint64_t start = bytes_.size();
    bytes_.insert(bytes_.end(), packed.begin(), packed.end());
    return kLong | start << kLengthBits | packed.size();
  });
}

std::string_view KeyTable::long_key(std::uint64_t word) const {
  return {&bytes_[static_cast<std::size_t>((word ^ kLong) >> kLengthBits)],
          static_cast<std::size_t>(word & ((1U << kLengthBits) - 1))};
}

std::uint32_t KeyTable::read(Id id, State& rest) const {
  const std::uint64_t word = words_[id];
  std::array<char, sizeof word> own;
  std::memcpy(own.data(), &word, sizeof word);
  const std::string_view packed =
      word >= kLong
          ? long_key(word)
          : std::string_view(own.data(), static_cast<std::size_t>(std::bit_width(word) + 7) / 8);
  const char* in = packed.data();
  const auto head = static_cast<std::uint32_t>(unpack(in));
  rest.clear();
  while (in != packed.data() + packed.size()) rest.push_back(static_cast<std::int64_t>(unpack(in)));
  return head;
}

}  // namespace bouton
