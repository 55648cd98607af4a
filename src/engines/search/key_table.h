// Numbers lists of integers 0, 1, 2... in the order first seen. Keys are packed seven bits to a
// byte and compared whole, so a hash collision can never confuse two positions.
//
// A key of up to eight bytes costs its own word and a slot of the index: 18 to 28 bytes in all.
#pragma once

#include <cstdint>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

using Id = std::uint32_t;

class KeyTable {
 public:
  explicit KeyTable(Budget& budget);

  // The number of the key made of `head` and `rest`.
  Id intern(std::uint32_t head, View rest);
  // The same for many keys at once. A large table is bound by its cache misses, which then overlap.
  // intern_staged overwrites `ids`, in the order staged; both it and unstage empty the stage.
  void stage(std::uint32_t head, View rest);
  void intern_staged(std::vector<Id>& ids);
  void unstage();
  // Returns the head, and fills `rest`.
  std::uint32_t read(Id id, State& rest) const;
  std::size_t size() const { return words_.size(); }

 private:
  // The tag is the top of the key's hash. It places the slot, so growing never reads a key.
  struct Slot {
    std::uint32_t tag = 0;
    Id id = vacant;
  };
  static constexpr Id vacant = UINT32_MAX;

  struct Staged {
    std::uint64_t word;  // as in `words_`, but a long key lies in `staged_bytes_`
    std::uint32_t tag;
  };

  Staged pack_key(std::uint32_t head, View rest);
  Staged pack_long(std::uint32_t head, View rest);
  Id find_or_add(Staged key);
  void grow();

  Buffer<Slot> slots_;           // open addressing; a power of two in size
  int shift_;                    // from a tag to its slot
  Buffer<std::uint64_t> words_;  // a short key itself, or where a long one lies in `bytes_`
  Buffer<char> bytes_;
  std::vector<Staged> staged_;
  std::vector<char> staged_bytes_;
  std::size_t staged_end_ = 0;  // in `staged_bytes_`
};

}  // namespace bouton
