#include "planner/moves.h"

#include <algorithm>
#include <set>
#include <utility>

#include "bouton/error.h"
#include "core/entailing_rules.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

// Turns the pieces that a ruleset lists into options.
class OptionSink final : public Sink {
 public:
  OptionSink(const RulesetPtr& rules, std::size_t summand, Budget& budget,
             const std::function<bool(const Option&)>& visit)
      : rules_(rules), option_{{}, summand}, budget_(budget), visit_(visit) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    if (stopped) return false;
    option_.turn = turn;
    option_.leaves.resize(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Piece& piece = pieces[i];
      budget_.step(piece.state.size());
      option_.leaves[i].rules = piece.rules != nullptr ? piece.rules->shared_from_this() : rules_;
      option_.leaves[i].heaps.assign(piece.state.begin(), piece.state.end());
    }
    budget_.step(4);
    stopped = !visit_(option_);
    return !stopped;
  }

  bool stopped = false;

 private:
  const RulesetPtr& rules_;
  Option option_;
  Budget& budget_;
  const std::function<bool(const Option&)>& visit_;
};

// Where a summand lies among a term's arguments.
std::pair<Heaps::const_iterator, Heaps::const_iterator> slice(const Term& term,
                                                              std::size_t summand) {
  const Traits& traits = term.rules->traits();
  auto first = term.heaps.begin();
  if (!traits.additive) return {first, term.heaps.end()};
  if (traits.plain_heaps) {
    first += static_cast<std::ptrdiff_t>(summand);
    return {first, first + 1};
  }
  const std::vector<Heaps> summands = term.rules->summands(term.heaps);
  for (std::size_t i = 0; i < summand; ++i) first += std::ssize(summands[i]);
  return {first, first + std::ssize(summands[summand])};
}

// Neighbouring heaps of one additive ruleset are written as one term.
void append_piece(std::vector<Term>& terms, const Term& piece) {
  if (!terms.empty() && piece.rules->traits().additive &&
      terms.back().rules->spelling() == piece.rules->spelling()) {
    terms.back().heaps.insert(terms.back().heaps.end(), piece.heaps.begin(), piece.heaps.end());
  } else {
    terms.push_back(piece);
  }
}

std::uint64_t steps_to_copy(const Position& position) {
  std::uint64_t steps = 50;
  for (const Component& component : position) {
    for (const Term& term : component.terms) steps += 10 + term.heaps.size();
  }
  return steps;
}

// "term 2, " for a position of several terms.
std::string term_label(const Position& position, Place place) {
  if (position.size() == 1 && position[0].terms.size() == 1) return {};
  std::size_t number = place.term + 1;
  for (std::size_t i = 0; i < place.component; ++i) number += position[i].terms.size();
  return fmt::format("term {}, ", number);
}

std::string describe(const Position& position, Place place, const Option& option) {
  const Term& term = position[place.component].terms[place.term];
  const Traits& traits = term.rules->traits();
  const auto [first, last] = slice(term, option.summand);
  std::string text = term_label(position, place);
  if (traits.additive && traits.plain_heaps) {
    text += fmt::format("heap {}: ", option.summand + 1);
  } else if (last - first != std::ssize(term.heaps)) {
    text += fmt::format("part {}: ", option.summand + 1);
  }
  return text + term.rules->describe(Heaps(first, last), option);
}

// The summand in which the player to move must reply.
struct Forced {
  Place place;
  std::size_t summand;
  Term game;
};

std::optional<Forced> forced_reply(const Position& position) {
  std::optional<Forced> found;
  for (std::size_t component = 0; component < position.size(); ++component) {
    for (std::size_t index = 0; index < position[component].terms.size(); ++index) {
      const Term& term = position[component].terms[index];
      if (!term.rules->traits().entailing) continue;
      const std::vector<Heaps> summands = term.rules->summands(term.heaps);
      for (std::size_t summand = 0; summand < summands.size(); ++summand) {
        if (!is_forced(*term.rules, summands[summand])) continue;
        if (found) throw InputError("a sum can hold only one game in which the reply is forced");
        found = {{component, index}, summand, {term.rules, summands[summand]}};
      }
    }
  }
  return found;
}

// The summands of a term, split as far as they go, in canonical form, without finished ones.
class CanonicalParts final : public Sink {
 public:
  explicit CanonicalParts(std::vector<std::string>& keys) : keys_(keys) {}

  void add(const Term& term) {
    rules_ = term.rules.get();
    for (const Heaps& summand : rules_->summands(term.heaps)) {
      if (const std::optional<State> state = to_state(summand); !state) {
        Heaps heaps = summand;
        if (rules_->traits().interchangeable) std::sort(heaps.begin(), heaps.end());
        keys_.push_back(rules_->print(heaps));
      } else if (!rules_->split(*state, *this)) {
        leave(*state);
      }
    }
  }

  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    for (const Piece& piece : pieces) {
      const Ruleset& rules = piece.rules != nullptr ? *piece.rules : *rules_;
      State state(piece.state.begin(), piece.state.end());
      rules.canonicalize(state);
      const Heaps heaps = to_heaps(state);
      if (has_move(rules, state) || is_forced(rules, heaps)) keys_.push_back(rules.print(heaps));
    }
    return true;
  }

 private:
  std::vector<std::string>& keys_;
  const Ruleset* rules_ = nullptr;
};

}  // namespace

bool for_each_option(const Term& term, Budget& budget,
                     const std::function<bool(const Option&)>& visit) {
  const std::vector<Heaps> summands = term.rules->summands(term.heaps);
  for (std::size_t index = 0; index < summands.size(); ++index) {
    OptionSink sink(term.rules, index, budget, visit);
    term.rules->moves(listable_state(*term.rules, summands[index]), sink);
    if (sink.stopped) return false;
  }
  return true;
}

std::vector<Term> after(const Term& term, const Option& option) {
  const Traits& traits = term.rules->traits();
  if (!traits.additive) {
    std::vector<Term> terms;
    for (const Term& piece : option.leaves) append_piece(terms, piece);
    if (terms.empty()) terms.push_back({term.rules, {}});
    return terms;
  }
  const auto [first, last] = slice(term, option.summand);
  std::vector<Term> terms{{term.rules, {}}};
  Heaps heaps;
  heaps.reserve(term.heaps.size() + option.leaves.size());
  heaps.assign(term.heaps.begin(), first);
  for (const Term& piece : option.leaves) {
    if (piece.rules->spelling() == term.rules->spelling()) {
      heaps.insert(heaps.end(), piece.heaps.begin(), piece.heaps.end());
    } else {
      append_piece(terms, piece);
    }
  }
  heaps.insert(heaps.end(), last, term.heaps.end());
  if (heaps.empty() && terms.size() > 1) return {terms.begin() + 1, terms.end()};
  if (heaps.empty() && !traits.may_be_empty) heaps.emplace_back(0);
  terms[0].heaps = std::move(heaps);
  return terms;
}

Move make_move(const Position& position, Place place, const Option& option, bool with_text) {
  Move move{.turn = option.turn};
  if (with_text) move.text = describe(position, place, option);
  const Component& moved = position[place.component];
  const auto here = position.begin() + static_cast<std::ptrdiff_t>(place.component);
  const auto term = moved.terms.begin() + static_cast<std::ptrdiff_t>(place.term);
  std::vector<Term> terms(moved.terms.begin(), term);
  for (Term& left : after(*term, option)) terms.push_back(std::move(left));
  terms.insert(terms.end(), term + 1, moved.terms.end());

  move.to.reserve(position.size());
  move.to.assign(position.begin(), here);
  if (moved.pass) {
    move.to.push_back({std::move(terms), true});
  } else {
    for (Term& left : terms) move.to.emplace_back().terms.push_back(std::move(left));
  }
  move.to.insert(move.to.end(), here + 1, position.end());
  return move;
}

Move make_pass(const Position& position, std::size_t component, bool with_text) {
  Move move;
  if (with_text) {
    move.text = (position.size() > 1 ? term_label(position, {component, 0}) : "") + "use the pass";
  }
  for (std::size_t index = 0; index < position.size(); ++index) {
    if (index != component) {
      move.to.push_back(position[index]);
      continue;
    }
    for (const Term& term : position[index].terms) move.to.push_back({{term}});
  }
  return move;
}

std::string option_key(const Option& option) {
  std::vector<std::string> pieces;
  for (const Term& piece : option.leaves) pieces.push_back(to_string(piece));
  // A forced reply is in the first piece, so only there does their order matter.
  if (option.turn != Turn::forces) std::sort(pieces.begin(), pieces.end());
  return fmt::format("{} {} {}", option.summand, static_cast<int>(option.turn), join(pieces, "+"));
}

bool for_each_move_in(const Position& position, std::size_t component, bool with_text,
                      Budget& budget, const std::function<bool(const Move&)>& visit) {
  // The keys only guard against repeats that come close together, as those of a move list do.
  constexpr std::size_t max_keys = 1 << 17;
  std::uint64_t cost = 0;  // found at the first move, so that a finished game costs nothing
  const std::vector<Term>& terms = position[component].terms;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    std::set<std::string> seen;
    const auto offer = [&](const Option& option) {
      if (cost == 0) cost = steps_to_copy(position);
      budget.step(cost);
      if (seen.size() == max_keys) seen.clear();
      return !seen.insert(option_key(option)).second ||
             visit(make_move(position, {component, term}, option, with_text));
    };
    if (!for_each_option(terms[term], budget, offer)) return false;
  }
  return cost == 0 || !position[component].pass || visit(make_pass(position, component, with_text));
}

bool for_each_move(const Position& position, bool with_text, Budget& budget,
                   const std::function<bool(const Move&)>& visit) {
  if (const std::optional<Forced> forced = forced_reply(position)) {
    return for_each_option(forced->game, budget, [&](Option option) {
      option.summand = forced->summand;
      return visit(make_move(position, forced->place, option, with_text));
    });
  }
  for (std::size_t component = 0; component < position.size(); ++component) {
    if (!for_each_move_in(position, component, with_text, budget, visit)) return false;
  }
  return true;
}

bool is_over(const Term& term) {
  if (term.rules->traits().nim_heaps) {
    return std::all_of(term.heaps.begin(), term.heaps.end(),
                       [](const BigInt& heap) { return heap.is_zero(); });
  }
  const std::vector<Heaps> summands = term.rules->summands(term.heaps);
  return std::all_of(summands.begin(), summands.end(),
                     [&](const Heaps& summand) { return term.rules->finished(summand); });
}

bool is_over(const Position& position) {
  if (const std::optional<Forced> forced = forced_reply(position)) return is_over(forced->game);
  return std::all_of(position.begin(), position.end(), [](const Component& component) {
    return std::all_of(component.terms.begin(), component.terms.end(),
                       [](const Term& term) { return is_over(term); });
  });
}

std::string canonical_key(const Position& position) {
  std::vector<std::string> keys;
  for (const Component& component : position) {
    std::vector<std::string> shared;
    CanonicalParts parts(component.pass ? shared : keys);
    for (const Term& term : component.terms) parts.add(term);
    std::sort(shared.begin(), shared.end());
    if (!shared.empty()) keys.push_back("pass (" + join(shared, " + ") + ")");
  }
  std::sort(keys.begin(), keys.end());
  return join(keys, " + ");
}

}  // namespace bouton
