#include "rulesets/shared/delete_games.h"

#include <algorithm>

#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

// Gives each heap a role in turn. The recursion is at most twice as deep as there are heaps.
class SplitLister {
 public:
  SplitLister(View heaps, std::size_t parts, std::int64_t least, Sink& sink)
      : heaps_(heaps), parts_(parts), least_(least), sink_(sink), splittable_(heaps.size() + 1) {
    left_.reserve(heaps.size());
    for (std::size_t heap = heaps.size(); heap-- > 0;) {
      splittable_[heap] = splittable_[heap + 1] + (can_split(heap) ? 1 : 0);
    }
  }

  // Lists the moves that split and discard this many of the heaps from `heap` on.
  bool assign(std::size_t heap, std::size_t splits, std::size_t discards) {
    if (splits > splittable_[heap] || splits + discards > heaps_.size() - heap) return true;
    if (heap == heaps_.size()) return sink_.leave(left_);
    if (splits > 0 && can_split(heap) &&
        !divide(tokens(heap), parts_, least_, {heap + 1, splits - 1, discards}))
      return false;
    if (discards > 0 && !assign(heap + 1, splits, discards - 1)) return false;
    left_.push_back(heaps_[heap]);
    const bool more = assign(heap + 1, splits, discards);
    left_.pop_back();
    return more;
  }

 private:
  struct Rest {
    std::size_t heap;
    std::size_t splits;
    std::size_t discards;
  };

  std::int64_t tokens(std::size_t heap) const { return heaps_[heap] - 1 + least_; }
  bool can_split(std::size_t heap) const {
    return tokens(heap) >= least_ * static_cast<std::int64_t>(parts_);
  }

  // Ascending parts of at least `smallest` each.
  bool divide(std::int64_t tokens, std::size_t parts, std::int64_t smallest, Rest rest) {
    const std::int64_t most = tokens / static_cast<std::int64_t>(parts);
    bool more = true;
    for (std::int64_t part = parts == 1 ? tokens : smallest; more && part <= most; ++part) {
      left_.push_back(part);
      more = parts == 1 ? assign(rest.heap, rest.splits, rest.discards)
                        : divide(tokens - part, parts - 1, part, rest);
      left_.pop_back();
    }
    return more;
  }

  View heaps_;
  std::size_t parts_;
  std::int64_t least_;
  Sink& sink_;
  std::vector<std::size_t> splittable_;  // how many heaps from each place on
  State left_;
};

// In misère Delete Nim, two cold heaps lose unless both are empty.
bool is_cold(const BigInt& heap) { return heap == 0 || heap % 3 == 1; }

std::string listed(const Heaps& heaps) {
  std::vector<std::string> sizes;
  for (const BigInt& heap : heaps) sizes.push_back(brief(heap));
  return in_words(sizes);
}

Heaps only_in(const Heaps& heaps, const Heaps& others) {
  const Heaps a = ascending(heaps);
  const Heaps b = ascending(others);
  Heaps difference;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(difference));
  return difference;
}

}  // namespace

DeleteGame::DeleteGame(std::string spelling, std::int64_t least)
    : Ruleset(std::move(spelling), {.interchangeable = true}), least_(least) {}

void DeleteGame::moves(View state, Sink& sink) const {
  const Splits shape = splits(state.size());
  SplitLister lister(state, shape.parts, least_, sink);
  for (std::size_t count = shape.fewest; count <= shape.most; ++count) {
    if (!lister.assign(0, count, count * (shape.parts - 1))) return;
  }
}

bool DeleteGame::finished(const Heaps& heaps) const {
  return !has_move_by_small_heaps(*this, heaps);
}

std::string DeleteGame::objection(const Heaps& heaps) const {
  if (least_ == 0) return unless_heaps(heaps, 2);
  if (heaps.size() < 2 || heaps.size() > max_heaps) {
    return fmt::format("it takes from 2 to {} heaps, not {}", max_heaps, heaps.size());
  }
  if (std::find(heaps.begin(), heaps.end(), BigInt(0)) != heaps.end())
    return "every heap must hold at least 1";
  return {};
}

std::string DeleteGame::describe(const Heaps& from, const Option& option) const {
  const Heaps& to = option.leaves[0].heaps;
  const Splits shape = splits(from.size());
  if (shape.most == 1 && shape.parts == from.size()) {
    return fmt::format("keep only the heap of {}, {}and split it into {}",
                       brief(total_of(to) + 1 - least_), least_ == 0 ? "remove one token " : "",
                       listed(to));
  }
  if (shape.most == 1) {
    const BigInt discarded = total_of(from) - total_of(to);
    const Heaps kept = only_in(from, {discarded});
    return fmt::format("discard the heap of {}, and split {} into {}", brief(discarded),
                       listed(only_in(kept, to)), listed(only_in(to, kept)));
  }
  return fmt::format("discard and split, so that {} {} way to {}", listed(only_in(from, to)),
                     only_in(from, to).size() == 1 ? "gives" : "give", listed(only_in(to, from)));
}

std::optional<Proved<BigInt>> DeleteGame::value(const Heaps& heaps, Context& /*context*/) const {
  if (heaps.size() != 2) return std::nullopt;
  const BigInt either = (heaps[0] - least_) | (heaps[1] - least_);
  return Proved<BigInt>{(either + 1).trailing_zeros(), {"Abuku and Suetsugu, Delete Nim"}};
}

std::optional<Proved<Outcome>> DeleteGame::outcome(const Heaps& heaps, Play play,
                                                   Context& context) const {
  if (heaps.size() > 2 && play.plain()) return many_heap_outcome(heaps, context.budget());
  if (heaps.size() > 2 || play.pass || !play.misere) return std::nullopt;
  const BigInt a = heaps[0] - least_;
  const BigInt b = heaps[1] - least_;
  return Proved<Outcome>{lost_if(is_cold(a) && is_cold(b) && a + b > 0),
                         {"misère Delete Nim, by induction"}};
}

bool DeleteGame::add_split(const BigInt& a, const BigInt& b, DistinctMoves& moves) const {
  return moves.add(ascending({a + least_, b + least_}));
}

// The parts must cover every bit below `value` between them and both lack that bit. The sum then
// fixes which low bits they share; the other low bits, and the high part, divide freely.
void DeleteGame::add_splits_of_value(const BigInt& heap, std::uint64_t value, DistinctMoves& moves,
                                     Budget& budget) const {
  if (!heap.bit(value)) return;
  const BigInt low_bits = (BigInt(1) << value) - 1;
  const BigInt shared = heap & low_bits;
  const BigInt single = low_bits ^ shared;
  for (BigInt high = 0; 2 * high <= heap >> (value + 1); ++high) {
    for (BigInt mine = single;; mine = (mine - 1) & single) {
      budget.step(32 + heap.bit_length() / 64);
      const BigInt part = (high << (value + 1)) + shared + mine;
      if (!add_split(part, heap - 1 - part, moves)) return;
      if (mine == 0) break;
    }
  }
}

void DeleteGame::add_cold_splits(const BigInt& heap, DistinctMoves& moves, Budget& budget) const {
  if (heap % 3 == 2) add_split(0, heap - 1, moves);
  if (heap % 3 != 0) return;
  for (BigInt part = 1; 2 * part < heap && add_split(part, heap - 1 - part, moves); part += 3) {
    budget.step(32 + heap.bit_length() / 64);
  }
}

Coverage DeleteGame::moves_to_value(const Heaps& heaps, bool pass, const BigInt& target,
                                    MoveList& moves, Context& context) const {
  if (pass) return Coverage::none;
  DistinctMoves distinct(*this, moves);
  if (heaps.size() == 2) {
    for (const BigInt& heap : heaps) {
      if (target >= heap.bit_length()) continue;
      add_splits_of_value(heap - least_, *target.to_uint64(), distinct, context.budget());
    }
    return Coverage::all;
  }
  const auto known = target == 0 ? many_heap_outcome(heaps, context.budget()) : std::nullopt;
  if (!known) return Coverage::none;
  if (known->value == Outcome::P) return Coverage::all;
  add_winning(heaps, distinct, context.budget());
  return Coverage::some;
}

Coverage DeleteGame::winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                                   Context& context) const {
  if (!play.misere) return moves_to_value(heaps, play.pass, 0, moves, context);
  if (play.pass || heaps.size() > 2) return Coverage::none;
  DistinctMoves distinct(*this, moves);
  for (const BigInt& heap : heaps) add_cold_splits(heap - least_, distinct, context.budget());
  return Coverage::all;
}

void DeleteGame::explain(const Heaps& heaps, Play play, Working& working, Context& context) const {
  if (heaps.size() > 2) {
    if (play.plain() && many_heap_outcome(heaps, context.budget()))
      explain_many(heaps, working, context.budget());
    return;
  }
  const Heaps pair{heaps[0] - least_, heaps[1] - least_};
  auto& say = working.sentences;
  if (least_ == 1) {
    say.push_back(fmt::format("With two heaps this is Delete Nim on one token fewer in each: {}.",
                              listed(pair)));
  }
  if (play.pass) return;
  if (play.misere) {
    say.push_back(
        fmt::format("Call a heap cold if it is empty or one more than a multiple of 3. Only the "
                    "other heaps split into two cold ones, so in misère play two cold heaps lose, "
                    "unless both are empty. Here {} is {} and {} is {}.",
                    brief(pair[0]), is_cold(pair[0]) ? "cold" : "warm", brief(pair[1]),
                    is_cold(pair[1]) ? "cold" : "warm"));
    return;
  }
  say.push_back(fmt::format(
      "A heap has a split of value v exactly when its binary digit for 2^v is 1. So the value is "
      "the lowest place where both heaps have a 0, here {}, and two even heaps lose.",
      value(heaps, context)->value));
}

std::optional<Proved<Outcome>> DeleteGame::many_heap_outcome(const Heaps& /*heaps*/,
                                                             Budget& /*budget*/) const {
  return std::nullopt;
}

void DeleteGame::add_winning(const Heaps& /*heaps*/, DistinctMoves& /*moves*/,
                             Budget& /*budget*/) const {}

void DeleteGame::explain_many(const Heaps& /*heaps*/, Working& /*working*/,
                              Budget& /*budget*/) const {}

Heaps DeleteGame::joined(const std::vector<Heaps>& parts) {
  Heaps heaps;
  for (const Heaps& group : parts) {
    const Heaps sorted = ascending(group);
    heaps.insert(heaps.end(), sorted.begin(), sorted.end());
  }
  return heaps;
}

std::vector<Heaps> DeleteGame::unmoved(const Heaps& heaps) {
  std::vector<Heaps> parts;
  for (const BigInt& heap : heaps) parts.push_back({heap});
  return parts;
}

Description describe_delete_form(Description form) {
  form.family = "few heaps";
  form.rules += " Every heap and every part holds at least 1.";
  form.source +=
      "Abuku, Sakai, Shinoda and Suetsugu, Some extensions of Delete Nim, arXiv:2301.12964.";
  form.solved.emplace_back(
      "Two heaps are Delete Nim on one token fewer in each, in either convention.");
  form.open.emplace_back(
      "With three or more heaps, no formula is known for values or misère outcomes.");
  if (form.notes.empty()) {
    form.notes.emplace_back(
        "The rule and its theorem are reconstructed from the paper's abstract, and agree with each "
        "other by exhaustive search.");
  }
  return form;
}

}  // namespace bouton
