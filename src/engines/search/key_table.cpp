#include "engines/search/key_table.h"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <string_view>

#include "bouton/error.h"

namespace bouton {
namespace {

char* pack(char* out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
  *out++ = static_cast<char>(number);
  return out;
}

std::uint64_t unpack(const char*& in) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
}

}  // namespace

struct KeyTable::Store {
  // Hashes and compares keys, whether given as bytes or by their number.
  struct Lookup {
    using is_transparent = void;
    const Store* store;

    template <typename Key>
    std::size_t operator()(Key key) const {
      const std::string_view text = store->key(key);
      return boost::hash_range(text.data(), text.data() + text.size());
    }
    template <typename A, typename B>
    bool operator()(A a, B b) const {
      return store->key(a) == store->key(b);
    }
  };

  explicit Store(Budget& budget)
      : bytes(budget), starts(1, 0, budget), ids(0, Lookup{this}, Lookup{this}, budget) {}

  static std::string_view key(std::string_view packed) { return packed; }
  std::string_view key(Id id) const { return {&bytes[starts[id]], starts[id + 1] - starts[id]}; }

  Buffer<char> bytes;
  Buffer<std::uint32_t> starts;
  boost::unordered_flat_set<Id, Lookup, Lookup, Counted<Id>> ids;
  std::vector<char> scratch;
};

KeyTable::KeyTable(Budget& budget) : store_(std::make_unique<Store>(budget)) {}
KeyTable::~KeyTable() = default;

Id KeyTable::intern(std::uint32_t head, View rest) {
  Store& store = *store_;
  const std::size_t most = 10 * (rest.size() + 1);
  if (store.scratch.size() < most) store.scratch.resize(most);
  char* end = pack(store.scratch.data(), head);
  for (const std::int64_t entry : rest) end = pack(end, static_cast<std::uint64_t>(entry));
  const std::string_view packed(store.scratch.data(), end - store.scratch.data());
  if (const auto found = store.ids.find(packed); found != store.ids.end()) return *found;

  if (std::uint64_t{store.starts.back()} + packed.size() > UINT32_MAX) {
    throw LimitError("search has filled the 4 GB that it can hold of positions");
  }
  // Any of these may reach the memory limit; what they leave behind is then never referred to.
  store.bytes.resize(store.starts.back());
  store.bytes.insert(store.bytes.end(), packed.begin(), packed.end());
  store.starts.push_back(static_cast<std::uint32_t>(store.bytes.size()));
  const auto id = static_cast<Id>(store.starts.size() - 2);
  store.ids.insert(id);
  return id;
}

std::uint32_t KeyTable::read(Id id, State& rest) const {
  const std::string_view packed = store_->key(id);
  const char* in = packed.data();
  const auto head = static_cast<std::uint32_t>(unpack(in));
  rest.clear();
  while (in != packed.data() + packed.size()) rest.push_back(static_cast<std::int64_t>(unpack(in)));
  return head;
}

}  // namespace bouton
