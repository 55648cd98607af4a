#include "engines/quotient/diagrams.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <numeric>

namespace bouton {
namespace {

using Set = Diagrams::Set;

constexpr std::uint64_t steps_per_node = 40;

std::uint64_t pair_of(std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; }

// Shortens a sequence that repeats from `loop` to its least period and preperiod.
void shorten(std::vector<Set>& children, std::uint32_t& loop) {
  const std::size_t period = children.size() - loop;
  for (std::size_t step = 1; step < period; ++step) {
    const auto start = children.begin() + loop;
    if (period % step == 0 &&
        std::equal(start + static_cast<std::ptrdiff_t>(step), children.end(), start)) {
      children.resize(loop + step);
      break;
    }
  }
  for (; loop > 0 && children[loop - 1] == children.back(); --loop) children.pop_back();
}

}  // namespace

struct Diagrams::Store {
  // A set is the index of its words: its heap, its length, its loop, then its children.
  static constexpr std::size_t header = 3;

  struct Lookup {
    const Store* store;
    std::size_t operator()(Set set) const {
      const auto words = store->words_of(set);
      return boost::hash_range(words.begin(), words.end());
    }
    bool operator()(Set a, Set b) const {
      const auto first = store->words_of(a);
      const auto second = store->words_of(b);
      return std::equal(first.begin(), first.end(), second.begin(), second.end());
    }
  };
  using Memo =
      boost::unordered_flat_map<std::uint64_t, Set, boost::hash<std::uint64_t>, std::equal_to<>,
                                Counted<std::pair<const std::uint64_t, Set>>>;

  // The first two words give `nothing` and `everything` the heap 0.
  explicit Store(Budget& limit)
      : budget(limit),
        words(2, 0, limit),
        nodes(0, Lookup{this}, Lookup{this}, limit),
        unions(limit),
        shifts(limit) {}

  std::span<const std::uint32_t> words_of(Set set) const {
    return {&words[set], header + words[set + 1]};
  }

  Budget& budget;
  Buffer<std::uint32_t> words;
  boost::unordered_flat_set<Set, Lookup, Lookup, Counted<Set>> nodes;
  Memo unions;
  Memo shifts;
};

Diagrams::Diagrams(Budget& budget) : store_(std::make_unique<Store>(budget)) {}
Diagrams::~Diagrams() = default;

Set Diagrams::node(std::uint32_t heap, std::vector<Set> children, std::uint32_t loop) {
  store_->budget.step(steps_per_node);
  shorten(children, loop);
  if (children.size() == 1) return children[0];
  Buffer<std::uint32_t>& words = store_->words;
  const auto fresh = static_cast<Set>(words.size());
  words.insert(words.end(), {heap, static_cast<std::uint32_t>(children.size()), loop});
  words.insert(words.end(), children.begin(), children.end());
  const auto [found, is_new] = store_->nodes.insert(fresh);
  if (!is_new) words.resize(fresh);
  return *found;
}

Diagrams::Shape Diagrams::shape(Set set, std::uint32_t heap) const {
  const Buffer<std::uint32_t>& words = store_->words;
  return words[set] < heap ? Shape{} : Shape{words[set + 1], words[set + 2]};
}

Set Diagrams::child(Set set, std::uint32_t heap, std::uint32_t count) const {
  if (store_->words[set] < heap) return set;
  const Shape form = shape(set, heap);
  if (count >= form.length) count = form.loop + (count - form.loop) % (form.length - form.loop);
  return store_->words[set + Store::header + count];
}

Set Diagrams::unite(Set a, Set b) {
  if (a > b) std::swap(a, b);
  if (a == nothing || a == b) return b;
  if (a == everything) return a;
  if (const auto found = store_->unions.find(pair_of(a, b)); found != store_->unions.end())
    return found->second;
  const std::uint32_t heap = std::max(store_->words[a], store_->words[b]);
  const Shape first = shape(a, heap);
  const Shape second = shape(b, heap);
  const std::uint32_t loop = std::max(first.loop, second.loop);
  std::vector<Set> children(loop +
                            std::lcm(first.length - first.loop, second.length - second.loop));
  for (std::uint32_t count = 0; count < children.size(); ++count) {
    children[count] = unite(child(a, heap, count), child(b, heap, count));
  }
  const Set united = node(heap, std::move(children), loop);
  store_->unions.emplace(pair_of(a, b), united);
  return united;
}

Set Diagrams::shift(Set set, std::uint32_t heap) {
  const std::uint32_t top = store_->words[set];
  if (top < heap || heap == 0) return set;
  if (const auto found = store_->shifts.find(pair_of(set, heap)); found != store_->shifts.end())
    return found->second;
  const Shape form = shape(set, top);
  std::vector<Set> children(form.length);
  for (std::uint32_t count = 0; count < form.length; ++count) {
    children[count] =
        top == heap ? child(set, top, count + 1) : shift(child(set, top, count), heap);
  }
  const Set shifted = node(top, std::move(children), form.loop);
  store_->shifts.emplace(pair_of(set, heap), shifted);
  return shifted;
}

bool Diagrams::has_empty_sum(Set set) const {
  while (set > everything) set = store_->words[set + Store::header];
  return set == everything;
}

}  // namespace bouton
