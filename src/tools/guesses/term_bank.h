// Expressions in order of size, keeping only the first with given values on a few sample points.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bouton/ruleset.h"
#include "language/expression.h"

namespace bouton {

class TermBank {
 public:
  using Id = std::uint32_t;
  using Values = std::span<const std::int32_t>;  // one for each sample

  static constexpr std::size_t capacity = 400'000;

  // Starts with the terms of size 1: the variables and the constants.
  TermBank(const std::vector<View>& samples, const State& constants, Budget& budget);

  // Adds the terms of the next size. False once the bank is full.
  bool grow();

  Id count() const { return static_cast<Id>(terms_.size()); }
  std::size_t size(Id term) const { return terms_[term].size; }
  Values values(Id term) const { return Values(values_).subspan(term * width_, width_); }
  std::optional<Id> find(Values wanted) const;
  language::Expr expr(Id term) const;

  static std::uint64_t hash(Values values);

 private:
  // A variable's `left` is its slot, and a number's is the number.
  struct Term {
    language::Op op;
    std::uint8_t size;
    Id left;
    Id right;
  };

  std::size_t slot_for(Values wanted) const;
  void combine(Id left, Id right);
  template <language::Op op>
  void attempt(Id left, Id right);
  void keep(Term term);

  Budget& budget_;
  std::size_t width_;
  std::int64_t largest_ = INT16_MAX;  // a term that passes this on a sample is dropped
  Buffer<Term> terms_;
  Buffer<std::int32_t> values_;
  Buffer<Id> index_;          // open addressing; a term's number plus 1
  std::vector<Id> first_of_;  // the first term of each size, and then the count
  std::vector<std::int32_t> candidate_;
};

}  // namespace bouton
