// Numbers lists of integers 0, 1, 2... in the order first seen. Keys are packed seven bits to a
// byte and compared whole, so a hash collision can never confuse two positions.
//
// A key of up to 16 bytes costs one or two words, and 5 to 10 bytes of the index. Nothing is held
// twice while the table grows, so that is also its peak.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bouton/ruleset.h"
#include "engines/search/paged.h"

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
  std::size_t staged() const { return staged_.size(); }
  // Returns the head, and fills `rest`.
  std::uint32_t read(Id id, State& rest) const;
  std::size_t size() const { return size_; }

 private:
  using Word = std::uint64_t;
  using Key = std::span<const Word>;  // padded with zeros to whole words, and to two at least

  struct Staged {
    std::uint64_t hash;
    std::size_t end;  // in `staged_words_`
  };

  // Visits the words of a key until `visit` returns false, and returns whether it never did.
  template <typename Visit>
  bool all_words(Id id, Visit visit) const;
  bool matches(Id id, Key key) const;
  Id find_or_add(Key key, std::uint64_t hash);
  Id add(Key key);
  void make_room(std::size_t count);
  void rebuild_index(int bits);

  std::size_t home(std::uint64_t hash) const { return static_cast<std::size_t>(hash >> shift_); }
  std::uint32_t tag(std::uint64_t hash) const {
    return (static_cast<std::uint32_t>(hash) | 1U << 31) & ~id_mask_;
  }

  Budget& budget_;
  // Open addressing. A slot is 0, or a key's number with a tag from its hash in the bits to
  // spare. Empty if a limit cut the last rebuilding short.
  Buffer<std::uint32_t> slots_;
  std::uint32_t id_mask_ = 0;  // the number of slots, a power of two, less one
  int shift_ = 63;             // from a hash to its slot
  std::size_t size_ = 0;

  Paged<Word> first_words_;  // or, for a key of more than two, its place in `long_keys_`
  Paged<Word> second_words_;
  Paged<Word> long_keys_;
  std::size_t long_keys_end_ = 0;

  std::vector<Staged> staged_;
  std::vector<Word> staged_words_;
};

}  // namespace bouton
