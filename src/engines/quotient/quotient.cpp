#include "engines/quotient/quotient.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::uint32_t max_copies = 256;
constexpr std::size_t max_order = 100'000;

}  // namespace

Quotient::Class Quotient::times(Class a, Class b) const {
  for (const std::uint32_t heap : representatives[b]) a = adding.at(heap_classes[heap])[a];
  return a;
}

QuotientBuilder::QuotientBuilder(bool misere, Budget& budget)
    : budget_(budget),
      diagrams_(budget),
      options_(1),
      finished_(misere ? Diagrams::everything : Diagrams::nothing),
      quotient_(classes_of(misere ? Diagrams::nothing : Diagrams::everything)) {}

void QuotientBuilder::add_heap(std::vector<HeapSum> options) {
  const std::uint32_t heap = largest_heap() + 1;
  if (heap > max_heap)
    throw LimitError(fmt::format("quotients are limited to heaps up to {}", max_heap));
  const Set finished =
      options.empty() ? finished_ : diagrams_.node(heap, {finished_, Diagrams::nothing}, 1);
  losing_memo_.resize(heap + 1);
  moving_memo_.resize(heap + 1);
  options_.push_back(std::move(options));
  try {
    quotient_ = classes_of(losing_sums(heap, finished));
  } catch (...) {
    options_.pop_back();
    throw;
  }
  finished_ = finished;
}

// The P-positions among sums of heaps up to this size, when those in `won` are wins regardless:
// they stand beside larger heaps, in which there is a winning move.
QuotientBuilder::Set QuotientBuilder::losing_sums(std::uint32_t heap, Set won) {
  if (won == Diagrams::everything) return Diagrams::nothing;
  if (heap == 0) return Diagrams::everything;
  if (const auto found = losing_memo_[heap].find(won); found != losing_memo_[heap].end())
    return found->second;

  const Diagrams::Shape shape = diagrams_.shape(won, heap);
  const std::uint32_t period = shape.length - shape.loop;
  std::vector<Set> losing;  // with 0, 1, 2... heaps of this size
  for (std::uint32_t count = 0; count <= max_copies; ++count) {
    const Set by_moving = count == 0 ? Diagrams::nothing : won_by_moving(heap, losing.back());
    const Set next =
        losing_sums(heap - 1, diagrams_.unite(diagrams_.child(won, heap, count), by_moving));
    for (std::uint32_t back = period; back + shape.loop <= count; back += period) {
      if (losing[count - back] != next) continue;
      return losing_memo_[heap][won] = diagrams_.node(heap, std::move(losing), count - back);
    }
    losing.push_back(next);
  }
  throw LimitError(
      fmt::format("no pattern closes within {} heaps of size {}, so the quotient may be infinite",
                  max_copies, heap));
}

// The sums beside which some move in one heap of this size leads into `losing`.
QuotientBuilder::Set QuotientBuilder::won_by_moving(std::uint32_t heap, Set losing) {
  if (const auto found = moving_memo_[heap].find(losing); found != moving_memo_[heap].end())
    return found->second;
  std::vector<Set> targets;
  for (const HeapSum& option : options_[heap]) {
    budget_.step(4);
    Set target = losing;
    for (const std::uint32_t part : option) target = diagrams_.shift(target, part);
    targets.push_back(target);
  }
  // A fixed order lets different heaps share their partial unions.
  std::sort(targets.begin(), targets.end());
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  Set won = Diagrams::nothing;
  for (const Set target : targets) won = diagrams_.unite(won, target);
  return moving_memo_[heap][losing] = won;
}

Quotient QuotientBuilder::classes_of(Set losing) {
  Quotient quotient;
  std::vector<Set> sets;
  std::map<Set, Quotient::Class> numbers;
  const auto class_of = [&](Set set, HeapSum sum, std::uint32_t added) {
    const auto [entry, is_new] =
        numbers.try_emplace(set, static_cast<Quotient::Class>(sets.size()));
    if (is_new) {
      if (sets.size() == max_order)
        throw LimitError(fmt::format("the quotient has more than {} classes", max_order));
      if (added > 0) sum.insert(std::upper_bound(sum.begin(), sum.end(), added), added);
      sets.push_back(set);
      quotient.losing.push_back(diagrams_.has_empty_sum(set));
      quotient.representatives.push_back(std::move(sum));
    }
    return entry->second;
  };

  HeapSum generators;  // the smallest heap of each class
  for (std::uint32_t heap = 0; heap < options_.size(); ++heap) {
    quotient.heap_classes.push_back(class_of(diagrams_.shift(losing, heap), {}, heap));
    if (sets.size() > generators.size()) generators.push_back(heap);
  }
  for (std::size_t from = 0; from < sets.size(); ++from) {
    for (const std::uint32_t heap : generators) {
      budget_.step(10);
      const Quotient::Class to =
          class_of(diagrams_.shift(sets[from], heap), quotient.representatives[from], heap);
      quotient.adding[quotient.heap_classes[heap]].push_back(to);
    }
  }
  return quotient;
}

}  // namespace bouton
