#include "tools/guesses/fit.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace bouton {
namespace {

using language::Expr;
using language::Op;
using language::tree;
using Id = TermBank::Id;
using Values = TermBank::Values;
using Mask = __uint128_t;  // a set of samples

constexpr std::size_t first_branches = 50;
constexpr std::size_t second_branches = 4;  // for each first one
constexpr std::size_t paired_equations = 2000;
constexpr std::size_t tripled_equations = 200;

template <typename Predicate>
Mask mask_of(std::size_t samples, Predicate holds) {
  std::uint64_t words[2] = {};
  for (std::size_t n = 0; n < samples; ++n) words[n / 64] |= std::uint64_t{holds(n)} << (n % 64);
  return Mask{words[1]} << 64 | words[0];
}

int count_of(Mask mask) {
  return std::popcount(static_cast<std::uint64_t>(mask)) +
         std::popcount(static_cast<std::uint64_t>(mask >> 64));
}

// The smallest formula offered so far.
struct Best {
  std::size_t size = SIZE_MAX;
  std::optional<Expr> formula;

  template <typename Make>
  void offer(std::size_t offered, Make make) {
    if (offered >= size) return;
    size = offered;
    formula = make();
  }
};

// For each term t, looks up the term s that makes `s op t` the target.
void fit_pairs(const TermBank& bank, Values targets, Best& best) {
  std::vector<std::int32_t> wanted(targets.size());
  for (Id right = 0; right < bank.count() && 2 * bank.size(right) + 1 < best.size; ++right) {
    const Values values = bank.values(right);
    for (const Op op : {Op::add, Op::bit_xor, Op::subtract}) {
      for (std::size_t n = 0; n < wanted.size(); ++n) {
        const std::int64_t target = targets[n];
        wanted[n] = static_cast<std::int32_t>(op == Op::add       ? target - values[n]
                                              : op == Op::bit_xor ? target ^ values[n]
                                                                  : target + values[n]);
      }
      if (const auto left = bank.find(wanted)) {
        best.offer(bank.size(*left) + bank.size(right) + 1,
                   [&] { return tree(op, {bank.expr(*left), bank.expr(right)}); });
      }
    }
  }
}

void fit_choice(const TermBank& bank, Values targets, Best& best) {
  std::vector<Mask> wrong(bank.count());
  std::vector<Mask> truth(bank.count());
  std::vector<std::pair<int, Id>> ranked;
  for (Id term = 0; term < bank.count(); ++term) {
    const Values values = bank.values(term);
    wrong[term] = mask_of(values.size(), [&](std::size_t n) { return values[n] != targets[n]; });
    truth[term] = mask_of(values.size(), [&](std::size_t n) { return values[n] != 0; });
    ranked.emplace_back(count_of(wrong[term]), term);
  }
  const std::size_t kept = std::min(first_branches, ranked.size());
  std::partial_sort(ranked.begin(), ranked.begin() + kept, ranked.end());

  const auto separate = [&](Id first, Id second) {
    const std::size_t branches = bank.size(first) + bank.size(second) + 1;
    const Mask decided = wrong[first] | wrong[second];
    for (Id test = 0; test < bank.count() && branches + bank.size(test) < best.size; ++test) {
      const Mask yes = truth[test] & decided;
      if (yes != wrong[first] && yes != wrong[second]) continue;
      if (yes == wrong[first]) std::swap(first, second);
      best.offer(branches + bank.size(test), [&] {
        return tree(Op::choose, {bank.expr(test), bank.expr(first), bank.expr(second)});
      });
    }
  };
  for (std::size_t rank = 0; rank < kept; ++rank) {
    const Id first = ranked[rank].second;
    std::size_t tried = 0;
    for (Id second = 0; second < bank.count() && tried < second_branches; ++second) {
      if ((wrong[first] & wrong[second]) != 0) continue;
      separate(first, second);
      ++tried;
    }
  }
}

// An equation that holds on every P sample.
struct Equation {
  std::size_t size;
  Id left;
  Id right;
  Mask refutes;  // the N samples on which it fails
};

// Terms that agree on the P samples hash alike, and each is equated with the first such term.
std::vector<Equation> equations_of(const TermBank& bank, std::size_t losing) {
  std::vector<Id> firsts(std::bit_ceil<std::size_t>(2 * bank.count()), bank.count());
  std::map<Mask, Equation> cheapest;
  for (Id term = 0; term < bank.count(); ++term) {
    const Values values = bank.values(term);
    auto slot = static_cast<std::size_t>(TermBank::hash(values.first(losing)) % firsts.size());
    while (firsts[slot] != bank.count() && !std::equal(values.begin(), values.begin() + losing,
                                                       bank.values(firsts[slot]).begin())) {
      slot = (slot + 1) % firsts.size();
    }
    if (firsts[slot] == bank.count()) {
      firsts[slot] = term;
      continue;
    }
    const Values first = bank.values(firsts[slot]);
    const Equation equation{
        bank.size(term) + bank.size(firsts[slot]) + 1, term, firsts[slot],
        mask_of(values.size(), [&](std::size_t n) { return values[n] != first[n]; })};
    Equation& kept = cheapest.emplace(equation.refutes, equation).first->second;
    if (equation.size < kept.size) kept = equation;
  }
  std::vector<Equation> all;
  for (const auto& entry : cheapest) all.push_back(entry.second);
  std::sort(all.begin(), all.end(), [](const Equation& a, const Equation& b) {
    return std::pair(a.size, a.left) < std::pair(b.size, b.left);
  });
  return all;
}

Expr as_expr(const TermBank& bank, const Equation& equation) {
  Expr left = bank.expr(equation.left);
  Expr right = bank.expr(equation.right);
  if (right.is(1) && (left.op == Op::equal || left.op == Op::less)) return left;
  if (left.constant() || (left.op == Op::variable && !right.constant())) std::swap(left, right);
  return tree(Op::equal, {left, right});
}

}  // namespace

std::optional<Expr> fit_values(const TermBank& bank, Values targets, Budget& budget) {
  budget.step(std::uint64_t{bank.count()} * targets.size() * 2);
  if (const auto term = bank.find(targets)) return bank.expr(*term);
  Best best;
  fit_pairs(bank, targets, best);
  fit_choice(bank, targets, best);
  return best.formula;
}

std::optional<Expr> fit_outcomes(const TermBank& bank, Values targets, Budget& budget) {
  budget.step(std::uint64_t{bank.count()} * targets.size());
  const auto losing = static_cast<std::size_t>(std::count(targets.begin(), targets.end(), 0));
  if (losing == 0 || losing == targets.size()) return language::number(losing == 0 ? 0 : 1);
  const Mask winning = mask_of(targets.size(), [&](std::size_t n) { return n >= losing; });
  const std::vector<Equation> all = equations_of(bank, losing);

  Best best;
  const auto consider = [&](std::initializer_list<const Equation*> chosen) {
    Mask refuted = 0;
    std::size_t size = chosen.size() - 1;
    for (const Equation* equation : chosen) {
      refuted |= equation->refutes;
      size += equation->size;
    }
    if (refuted != winning) return;
    best.offer(size, [&] {
      return std::accumulate(chosen.begin() + 1, chosen.end(), as_expr(bank, **chosen.begin()),
                             [&](const Expr& so_far, const Equation* next) {
                               return tree(Op::logical_and, {so_far, as_expr(bank, *next)});
                             });
    });
  };
  for (std::size_t c = 0; c < all.size() && all[c].size < best.size; ++c) {
    consider({&all[c]});
    for (std::size_t b = 0; b < c && c < paired_equations; ++b) {
      consider({&all[b], &all[c]});
      for (std::size_t a = 0; a < b && c < tripled_equations; ++a) {
        consider({&all[a], &all[b], &all[c]});
      }
    }
  }
  return best.formula;
}

}  // namespace bouton
