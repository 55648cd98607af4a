// Numbers lists of integers 0, 1, 2... in the order first seen. Keys are packed seven bits to a
// byte and compared whole, so a hash collision can never confuse two positions.
#pragma once

#include <cstdint>
#include <memory>

#include "bouton/ruleset.h"

namespace bouton {

using Id = std::uint32_t;

class KeyTable {
 public:
  explicit KeyTable(Budget& budget);
  ~KeyTable();

  // The number of the key made of `head` and `rest`.
  Id intern(std::uint32_t head, View rest);
  // Returns the head, and fills `rest`.
  std::uint32_t read(Id id, State& rest) const;

 private:
  struct Store;
  std::unique_ptr<Store> store_;
};

}  // namespace bouton
