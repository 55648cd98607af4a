#include "tools/guesses/term_bank.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "language/arithmetic.h"

namespace bouton {
namespace {

using language::Op;

constexpr std::size_t index_size = 1 << 20;
constexpr std::size_t max_term_size = 15;

// Terms such as (a-b)/2 are rarely wanted, and would crowd out those that are.
constexpr bool needs_naturals(Op op) {
  return op == Op::divide || op == Op::modulo || op == Op::shift_right || op == Op::v2;
}

}  // namespace

TermBank::TermBank(const std::vector<View>& samples, const State& constants, Budget& budget)
    : budget_(budget),
      width_(samples.size()),
      terms_(budget),
      values_(budget),
      index_(index_size, 0, budget),
      first_of_(2),
      candidate_(width_) {
  values_.reserve(capacity * width_);
  for (Id slot = 0; slot < samples[0].size(); ++slot) {
    for (std::size_t n = 0; n < width_; ++n) {
      candidate_[n] = static_cast<std::int32_t>(samples[n][slot]);
      largest_ = std::max(largest_, std::min<std::int64_t>(4 * samples[n][slot], INT32_MAX));
    }
    keep({Op::variable, 1, slot, 0});
  }
  for (const std::int64_t constant : constants) {
    std::fill(candidate_.begin(), candidate_.end(), constant);
    keep({Op::number, 1, static_cast<Id>(constant), 0});
  }
  first_of_.push_back(count());
}

bool TermBank::grow() {
  const std::size_t size = first_of_.size() - 1;
  if (count() == capacity || size > max_term_size) return false;
  for (Id term = first_of_[size - 1]; term < first_of_[size]; ++term) attempt<Op::v2>(term, term);
  // Each unordered pair comes once, the larger term on the left.
  for (std::size_t small = 1; 2 * small < size; ++small) {
    const std::size_t large = size - 1 - small;
    for (Id left = first_of_[large]; left < first_of_[large + 1] && count() < capacity; ++left) {
      for (Id right = small == large ? left : first_of_[small]; right < first_of_[small + 1];
           ++right) {
        combine(left, right);
      }
    }
  }
  first_of_.push_back(count());
  return true;
}

void TermBank::combine(Id left, Id right) {
  budget_.step(4 * width_);
  attempt<Op::add>(left, right);
  attempt<Op::bit_xor>(left, right);
  attempt<Op::min>(left, right);
  attempt<Op::max>(left, right);
  attempt<Op::bit_and>(left, right);
  attempt<Op::bit_or>(left, right);
  attempt<Op::equal>(left, right);
  for (int turn = 0; turn < 2; ++turn, std::swap(left, right)) {
    attempt<Op::subtract>(left, right);
    attempt<Op::less>(left, right);
    attempt<Op::divide>(left, right);
    attempt<Op::modulo>(left, right);
    attempt<Op::shift_right>(left, right);
  }
  attempt<Op::dist>(left, right);
  attempt<Op::multiply>(left, right);
}

template <Op op>
void TermBank::attempt(Id left, Id right) {
  const std::int32_t* const a = values(left).data();
  const std::int32_t* const b = values(right).data();
  std::int32_t* const out = candidate_.data();
  for (std::size_t n = 0; n < width_; ++n) {
    std::int64_t value = 0;
    if (needs_naturals(op) && (a[n] | b[n]) < 0) return;
    if (!language::compute(op, a[n], b[n], value) || std::abs(value) > largest_) return;
    out[n] = static_cast<std::int32_t>(value);
  }
  keep({op, static_cast<std::uint8_t>(first_of_.size() - 1), left, right});
}

void TermBank::keep(Term term) {
  Id& entry = index_[slot_for(candidate_)];
  if (entry != 0 || count() == capacity) return;
  terms_.push_back(term);
  values_.insert(values_.end(), candidate_.begin(), candidate_.end());
  entry = count();
}

std::uint64_t TermBank::hash(Values values) {
  return XXH3_64bits(values.data(), values.size_bytes());
}

std::size_t TermBank::slot_for(Values wanted) const {
  auto slot = static_cast<std::size_t>(hash(wanted) % index_size);
  while (index_[slot] != 0 &&
         !std::equal(wanted.begin(), wanted.end(), values(index_[slot] - 1).begin())) {
    slot = (slot + 1) % index_size;
  }
  return slot;
}

std::optional<TermBank::Id> TermBank::find(Values wanted) const {
  const Id entry = index_[slot_for(wanted)];
  return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

language::Expr TermBank::expr(Id term) const {
  const Term& entry = terms_[term];
  if (entry.op == Op::variable) return language::variable(entry.left);
  if (entry.op == Op::number) return language::number(entry.left);
  if (unary(entry.op)) return language::tree(entry.op, {expr(entry.left)});
  return language::tree(entry.op, {expr(entry.left), expr(entry.right)});
}

}  // namespace bouton
