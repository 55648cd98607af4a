// How the value of a heap follows from those of smaller heaps, and when that proves a period.
// There is one recurrence for each kind of rule; NimSequence drives them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "bouton/budget.h"
#include "bouton/position.h"
#include "bouton/structure.h"
#include "maths/periods.h"

namespace bouton {

using SequenceView = std::variant<std::span<const std::uint16_t>, std::span<const std::uint32_t>>;

struct PeriodProof {
  Repetition repetition;
  std::string test;  // "the Guy-Smith test"
};

// The non-empty heaps outside the sparse space of an octal game.
struct RareHeaps {
  std::uint64_t count = 0;
  std::uint64_t last = 0;
};

class Recurrence {
 public:
  virtual ~Recurrence() = default;

  virtual SequenceView values() const = 0;
  virtual void reserve(std::size_t count) = 0;
  // Computes the heaps below `count`. It counts no steps, so callers ask for a little at a time.
  // If it throws, the recurrence is spoilt.
  virtual void extend(std::size_t count) = 0;
  // Fills in the heaps below `count` from a proved period, after which extend() is never called.
  virtual void repeat(const Repetition& repetition, std::size_t count) = 0;
  // About how many steps each heap costs around this size, judging by the values so far.
  virtual std::uint64_t steps_per_heap(std::uint64_t heap) const = 0;

  // Whether prove_period can ever succeed.
  virtual bool has_period_test() const = 0;
  // Some period, not always the least. Unless `thorough`, very long ones may be overlooked.
  virtual std::optional<PeriodProof> prove_period(bool thorough) const = 0;
  virtual std::optional<RareHeaps> rare_heaps() const { return std::nullopt; }

  // A checkpoint holds the bytes of the values, and one number of the recurrence's choosing.
  virtual std::uint64_t summary() const { return 0; }
  // On a new recurrence. Returns false if the state belongs to another game.
  virtual bool restore(std::string_view bytes, std::uint64_t summary) = 0;
};

template <typename Value>
class StoredRecurrence : public Recurrence {
 public:
  explicit StoredRecurrence(Budget& budget) : values_(budget) {}

  SequenceView values() const final { return std::span<const Value>(values_); }
  void reserve(std::size_t count) override { values_.reserve(count); }

  void repeat(const Repetition& repetition, std::size_t count) final {
    const auto period = static_cast<std::size_t>(repetition.period);
    std::size_t heap = values_.size();
    values_.resize(count);
    for (; heap < count; ++heap) {
      values_[heap] = static_cast<Value>(values_[heap - period] + repetition.saltus);
    }
  }

  bool restore(std::string_view bytes, std::uint64_t /*summary*/) override {
    values_.resize(bytes.size() / sizeof(Value));
    if (!values_.empty()) std::memcpy(values_.data(), bytes.data(), values_.size() * sizeof(Value));
    return true;
  }

 protected:
  // The repetition by which the last `window` values occur earlier, at most `most` heaps back.
  std::optional<Repetition> recurring(std::size_t window, std::size_t most = SIZE_MAX) const {
    const auto value = [&](std::size_t heap) { return values_[heap]; };
    const auto period = least_recurrence(value, values_.size(), window, most);
    if (!period) return std::nullopt;
    return Repetition{*period, values_.size() - window - *period};
  }

  // Guy and Smith (1956), for moves that take at most `longest` and leave at most `parts` heaps:
  // a period p from heap e >= 1 goes on for ever once it holds in parts * (e + p) + longest values.
  std::optional<PeriodProof> guy_smith(std::size_t longest, std::size_t parts) const {
    if (values_.size() < longest + 2 * parts) return std::nullopt;
    const std::size_t start = (values_.size() - longest) / parts;  // e + p
    const auto repetition = recurring(values_.size() - start, start - 1);
    if (!repetition) return std::nullopt;
    return PeriodProof{*repetition, "the Guy-Smith test"};
  }

  Buffer<Value> values_;
};

// For codes without a repeating digit or a three-way split.
std::unique_ptr<Recurrence> sparse_space_recurrence(const TakeAndBreak& rule, Budget& budget);
// For any code.
std::unique_ptr<Recurrence> value_set_recurrence(const TakeAndBreak& rule, Budget& budget);
std::unique_ptr<Recurrence> subtraction_recurrence(const SubtractionSet& set, Play play,
                                                   Budget& budget);

}  // namespace bouton
