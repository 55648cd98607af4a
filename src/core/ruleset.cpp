// What a ruleset gets by saying nothing.
#include "bouton/ruleset.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/first_move.h"
#include "core/reader.h"
#include "core/text.h"

namespace bouton {
namespace {

std::string describe_change(const BigInt& from, const BigInt& to) {
  return to < from ? fmt::format("take {}, leaving {}", from - to, to)
                   : fmt::format("add {}, making {}", to - from, to);
}

// One heap becomes none, or several.
std::string describe_break(const BigInt& heap, const Option& option) {
  BigInt taken = heap;
  std::vector<std::string> parts;
  for (const Term& part : option.leaves) {
    taken -= part.heaps[0];
    parts.push_back(part.heaps[0].str());
  }
  if (taken.sign() > 0) {
    return fmt::format("take {}, leaving {}", taken, parts.empty() ? "nothing" : in_words(parts));
  }
  if (parts.empty()) return "remove it";
  return (taken.is_zero() ? "split into " : "replace it by ") + in_words(parts);
}

std::string describe_changes(const Heaps& from, const Heaps& to) {
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] == to[i]) continue;
    changes.push_back(fmt::format("heap {}: {}", i + 1, describe_change(from[i], to[i])));
  }
  return join(changes, "; ");
}

}  // namespace

bool Sink::leave_heaps(View heaps, Turn turn) {
  std::array<Piece, 4> few;
  std::vector<Piece> many(heaps.size() > few.size() ? heaps.size() : 0);
  Piece* pieces = many.empty() ? few.data() : many.data();
  for (std::size_t i = 0; i < heaps.size(); ++i) pieces[i].state = heaps.subspan(i, 1);
  return option({pieces, heaps.size()}, turn);
}

Ruleset::~Ruleset() = default;

std::string Ruleset::objection(const Heaps& /*heaps*/) const { return {}; }

bool Ruleset::finished(const Heaps& summand) const {
  const std::optional<State> state = to_state(summand);
  return state && !has_move(*this, *state);
}

void Ruleset::canonicalize(State& state) const {
  if (traits_.interchangeable) std::sort(state.begin(), state.end());
}

bool Ruleset::split(View /*state*/, Sink& /*parts*/) const { return false; }

Heaps Ruleset::read(Text arguments) const { return read_heaps(arguments); }

std::string Ruleset::print(const Heaps& heaps) const {
  std::string text = spelling_;
  std::array<char, 24> word{' '};
  for (const BigInt& heap : heaps) {
    if (heap.fits()) {
      text.append(word.data(),
                  std::to_chars(&word[1], &word.back(), heap.small()).ptr - word.data());
    } else {
      text += ' ' + heap.str();
    }
  }
  return text;
}

std::vector<Heaps> Ruleset::summands(const Heaps& heaps) const {
  if (!traits_.additive) return {heaps};
  std::vector<Heaps> summands;
  summands.reserve(heaps.size());
  for (const BigInt& heap : heaps) summands.push_back({heap});
  return summands;
}

std::string Ruleset::describe(const Heaps& from, const Option& option) const {
  const bool same_shape =
      traits_.plain_heaps &&
      std::all_of(option.leaves.begin(), option.leaves.end(), [&](const Term& part) {
        return part.rules->spelling() == spelling_ && part.heaps.size() == from.size();
      });
  if (same_shape && option.leaves.size() == 1) {
    const Heaps& to = option.leaves[0].heaps;
    return from.size() == 1 ? describe_change(from[0], to[0]) : describe_changes(from, to);
  }
  if (same_shape && from.size() == 1) return describe_break(from[0], option);
  std::vector<std::string> parts;
  for (const Term& part : option.leaves) parts.push_back(to_string(part));
  return parts.empty() ? "take it all" : "move to " + join(parts, " + ");
}

bool Ruleset::positions_of_size(std::int64_t /*size*/,
                                const std::function<bool(const Heaps&)>& /*visit*/) const {
  return false;
}

std::optional<Proved<BigInt>> Ruleset::value(const Heaps& /*heaps*/, Context& /*context*/) const {
  return std::nullopt;
}

std::optional<Proved<BigInt>> Ruleset::value_with_pass(const Heaps& /*heaps*/,
                                                       Context& /*context*/) const {
  return std::nullopt;
}

std::optional<Proved<Outcome>> Ruleset::outcome(const Heaps& /*heaps*/, Play /*play*/,
                                                Context& /*context*/) const {
  return std::nullopt;
}

Coverage Ruleset::moves_to_value(const Heaps& /*heaps*/, bool /*pass*/, const BigInt& /*target*/,
                                 MoveList& /*moves*/, Context& /*context*/) const {
  return Coverage::none;
}

Coverage Ruleset::winning_moves(const Heaps& /*heaps*/, Play /*play*/, MoveList& /*moves*/,
                                Context& /*context*/) const {
  return Coverage::none;
}

std::optional<bool> Ruleset::fickle(const Heaps& /*heaps*/, Context& /*context*/) const {
  return std::nullopt;
}

void Ruleset::explain(const Heaps& /*heaps*/, Play /*play*/, Working& /*working*/,
                      Context& /*context*/) const {}

std::optional<HeapRule> Ruleset::heap_rule() const { return std::nullopt; }

std::optional<std::vector<Cone>> Ruleset::cones(std::size_t /*heaps*/) const {
  return std::nullopt;
}

std::optional<Buffer<std::int64_t>> Ruleset::sequence(std::uint64_t /*count*/,
                                                      Context& /*context*/) const {
  return std::nullopt;
}

std::optional<Periodicity> Ruleset::period(const Heaps& /*fixed*/, Play /*play*/,
                                           std::uint64_t /*limit*/, Context& /*context*/) const {
  return std::nullopt;
}

std::optional<Score> Ruleset::score(const Heaps& /*heaps*/, std::size_t /*max_moves*/,
                                    Context& /*context*/) const {
  return std::nullopt;
}

}  // namespace bouton
