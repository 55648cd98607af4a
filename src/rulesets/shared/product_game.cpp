#include "rulesets/shared/product_game.h"

#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

constexpr std::int64_t max_modulus = (std::int64_t{1} << 62) - 1;
constexpr std::size_t max_shown_heaps = 20;

}  // namespace

std::int64_t read_modulus(Text text) { return read_int(text, "the modulus", 2, max_modulus); }

std::string ProductGame::objection(const Heaps& heaps) const {
  for (const BigInt& heap : heaps) {
    if (heap.is_zero()) return "every heap must be positive; an exhausted heap is written 1";
    if (units_.contains(residue(heap))) continue;
    return fmt::format(
        "every heap must be coprime to the modulus, but {} and {} share the factor {}", brief(heap),
        modulus(), gcd(residue(heap), modulus()));
  }
  return {};
}

// Modulo 2 there is no other coprime residue to move to.
bool ProductGame::finished(const Heaps& heaps) const {
  return modulus() == 2 ||
         std::all_of(heaps.begin(), heaps.end(), [](const BigInt& heap) { return heap == 1; });
}

std::int64_t ProductGame::mumber(const Heaps& heaps) const {
  std::int64_t product = 1;
  for (const BigInt& heap : heaps) product = units_.times(product, residue(heap));
  return product;
}

bool ProductGame::list_ordinary_moves(View state, Sink& sink) const {
  State next(state.begin(), state.end());
  for (std::size_t place = 0; place < state.size(); ++place) {
    const std::int64_t least = std::max<std::int64_t>(1, state[place] - modulus() + 1);
    while (--next[place] >= least) {
      if (units_.contains(next[place]) && !sink.leave(next)) return false;
    }
    next[place] = state[place];
  }
  return true;
}

bool ProductGame::for_each_repair(const Heaps& heaps, std::int64_t target,
                                  const RepairVisitor& visit) const {
  const std::int64_t ratio = units_.times(target, units_.inverse(mumber(heaps)));
  if (ratio == 1) return true;
  for (std::size_t place = 0; place < heaps.size(); ++place) {
    const std::int64_t now = residue(heaps[place]);
    const std::int64_t taken = (now - units_.times(now, ratio) + modulus()) % modulus();
    if (taken < heaps[place] && !visit(place, heaps[place] - taken)) return false;
  }
  return true;
}

bool ProductGame::can_repair(const Heaps& heaps, std::int64_t target) const {
  return !for_each_repair(heaps, target,
                          [](std::size_t /*place*/, const BigInt& /*left*/) { return false; });
}

bool ProductGame::add_repairs(const Heaps& heaps, std::int64_t target, MoveList& moves,
                              Budget& budget) const {
  return for_each_repair(heaps, target, [&](std::size_t place, const BigInt& left) {
    Heaps next = heaps;
    next[place] = left;
    return add_whole_position(*this, std::move(next), moves, budget);
  });
}

void ProductGame::explain_mumber(const Heaps& heaps, Working& working) const {
  const std::int64_t product = mumber(heaps);
  working.sentences.push_back(
      fmt::format("The mumber, the product of the heaps modulo {}, is {}.", modulus(), product));
  State moduli = units_.prime_powers();
  if (moduli.size() > 1) {
    std::vector<std::string> parts;
    for (const std::int64_t power : moduli)
      parts.push_back(fmt::format("{} modulo {}", product % power, power));
    working.sentences.push_back(fmt::format(
        "By the Chinese remainder theorem that is the same as being {}. This splits the test, not "
        "the game: one move changes all these residues together.",
        in_words(parts)));
    moduli.insert(moduli.begin(), modulus());
  }
  if (heaps.size() < 2 || heaps.size() > max_shown_heaps) return;
  const auto row = [&](std::string label, std::int64_t number) {
    std::vector<std::string> cells = {std::move(label)};
    for (const std::int64_t divisor : moduli) cells.push_back(std::to_string(number % divisor));
    return cells;
  };
  Grid grid{.title = "Residues", .header = {"heap"}, .footer = {row("product", product)}};
  for (const std::int64_t divisor : moduli) grid.header.push_back(fmt::format("mod {}", divisor));
  for (const BigInt& heap : heaps) grid.rows.push_back(row(brief(heap), residue(heap)));
  working.grids.push_back(std::move(grid));
}

}  // namespace bouton
