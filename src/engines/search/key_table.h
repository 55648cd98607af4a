// Numbers lists of integers 0, 1, 2... in the order first seen. Keys are packed seven bits to a
// byte and compared whole, so a hash collision can never confuse two positions.
//
// A key of up to eight bytes costs its own word and a slot of the index: 18 to 28 bytes in all.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

using Id = std::uint32_t;

class KeyTable {
 public:
  explicit KeyTable(Budget& budget);

  // The number of the key made of `head` and `rest`.
  Id intern(std::uint32_t head, View rest);
  // Returns the head, and fills `rest`.
  std::uint32_t read(Id id, State& rest) const;
  std::size_t size() const { return words_.size(); }

 private:
  // The tag is the top of the key's hash. It places the slot, so growing never reads a key.
  struct Slot {
    std::uint32_t tag = 0;
    Id id = kVacant;
  };
  static constexpr Id kVacant = UINT32_MAX;

  template <typename Matches, typename Store>
  Id find_or_add(std::uint64_t hash, const Matches& matches, const Store& store);
  Id intern_long(std::string_view packed);
  std::string_view long_key(std::uint64_t word) const;
  void grow();

  Buffer<Slot> slots_;           // open addressing; a power of two in size
  int shift_;                    // from a tag to its slot
  Buffer<std::uint64_t> words_;  // a short key itself, or where a long one lies in `bytes_`
  Buffer<char> bytes_;
  std::vector<char> scratch_;
};

}  // namespace bouton
