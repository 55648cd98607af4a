// The contract between a game and the engines. A ruleset must give its moves; the rest is optional.
//
// A term falls into *summands*, its independent games: each heap of `kayles 4 7`, but the whole of
// `wythoff 3 5`. Moves are always listed for one summand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/context.h"
#include "bouton/evidence.h"
#include "bouton/position.h"
#include "bouton/structure.h"

namespace bouton {

// A summand in machine integers, each below 2^62, for listing moves.
using State = std::vector<std::int64_t>;
using View = std::span<const std::int64_t>;

// A summand that a move leaves. `rules` is null for the ruleset that is moving; any other must be
// owned by a RulesetPtr.
struct Piece {
  View state;
  const Ruleset* rules = nullptr;
};

// Receives moves. Every call returns false when the listing must stop. Repeats are harmless.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual bool option(std::span<const Piece> pieces, Turn turn) = 0;

  // The summand becomes `state`.
  bool leave(View state) {
    const Piece piece{state};
    return option({&piece, 1}, Turn::ends);
  }
  bool leave(std::initializer_list<std::int64_t> state) {
    return leave(View(state.begin(), state.size()));
  }
  // The summand becomes these independent heaps, perhaps none.
  bool leave_heaps(View heaps, Turn turn = Turn::ends);
  bool leave_heaps(std::initializer_list<std::int64_t> heaps, Turn turn = Turn::ends) {
    return leave_heaps(View(heaps.begin(), heaps.size()), turn);
  }
};

// A piece of the user's input, which remembers where it stood so that errors can point at it.
struct Text {
  std::string_view text;
  std::size_t column = 1;
};

struct Traits {
  // The arguments are heap sizes: loose spellings and ranges apply, and read() is not called.
  bool plain_heaps = true;
  // Writing arguments side by side makes their sum. With plain heaps, each heap is a summand.
  bool additive = false;
  // The order of the heaps is immaterial. The default canonical form then sorts them.
  bool interchangeable = false;
  // Play can empty the argument list, so none at all is the finished game.
  bool may_be_empty = false;
  // Some moves have a Turn other than `ends`.
  bool entailing = false;
  // Played for points: answered by score(), and refused in sums, misère play and under a pass.
  bool scoring = false;
  // Each heap is a Nim heap, which the planner answers without asking for theorems.
  bool nim_heaps = false;
  // The rules might let a position return, so search must watch for it.
  bool may_cycle = false;
};

class Ruleset : public std::enable_shared_from_this<Ruleset> {
 public:
  // `spelling` is the name with its parameters in canonical form, such as `subtraction:1-4,7`.
  Ruleset(std::string spelling, Traits traits) : spelling_(std::move(spelling)), traits_(traits) {}
  virtual ~Ruleset();

  const std::string& spelling() const { return spelling_; }
  const Traits& traits() const { return traits_; }
  Term term(Heaps heaps) const { return {shared_from_this(), std::move(heaps)}; }

  // ---- The rules ----

  // Lists the moves of one summand. This is the reference that everything else is tested against.
  virtual void moves(View state, Sink& sink) const = 0;
  // Why these arguments are no position of the game ("it takes two heaps"); empty if they are one.
  virtual std::string objection(const Heaps& heaps) const;
  // Whether a summand has no move. One with an entry of 2^62 or more cannot list its moves, and by
  // default counts as still in play. A ruleset whose theorems reach that far overrides this if such
  // a summand can be finished.
  virtual bool finished(const Heaps& summand) const;
  // Maps a summand to the representative of those with the same game tree.
  virtual void canonicalize(State& state) const;
  // If a summand has fallen into independent parts, passes them to `parts` as one option and
  // returns true. Only search uses this, so the parts need not print as typed.
  virtual bool split(View state, Sink& parts) const;

  // ---- Notation; the defaults serve plain heaps ----

  virtual Heaps read(Text arguments) const;
  // The whole term, name included.
  virtual std::string print(const Heaps& heaps) const;
  // Consecutive slices of the arguments of an additive ruleset.
  virtual std::vector<Heaps> summands(const Heaps& heaps) const;
  // A move in words, given the summand it is made in: "take 3, leaving 2".
  virtual std::string describe(const Heaps& from, const Option& option) const;
  // Visits every position of a given size (cells, letters) until `visit` returns false.
  // Returns false if the ruleset has no notion of size.
  virtual bool positions_of_size(std::int64_t size,
                                 const std::function<bool(const Heaps&)>& visit) const;

  // ---- Theorems: each declines, by returning nothing, where its hypotheses fail ----
  // In plain play `heaps` is one summand. In misère play or under a pass values do not add, so it
  // is all the arguments of the term, and each move names its summand. Never list the pass itself.

  // The Grundy value.
  virtual std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const;
  virtual std::optional<Proved<BigInt>> value_with_pass(const Heaps& heaps, Context& context) const;
  // The outcome, where it is known without the value.
  virtual std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                                 Context& context) const;
  // The moves to a given value, which may exceed the present one, found without listing options.
  virtual Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target,
                                  MoveList& moves, Context& context) const;
  // The moves to P-positions, where moves_to_value and the tame rule do not already give them.
  virtual Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                                 Context& context) const;
  // For one summand that is proved tame with all its followers: whether it is fickle (its normal
  // and misère values are 0 and 1, in some order) or firm (they are equal). Solves misère sums.
  virtual std::optional<bool> fickle(const Heaps& heaps, Context& context) const;
  // Teaches the theorem that answered: called only after one of the above has.
  virtual void explain(const Heaps& heaps, Play play, Working& working, Context& context) const;

  // ---- Structure, for the fast engines ----

  virtual std::optional<HeapRule> heap_rule() const;
  // The moves of a term with this many heaps, if they are exactly a union of cones.
  virtual std::optional<std::vector<Cone>> cones(std::size_t heaps) const;

  // ---- Algorithms of the ruleset's own ----

  // The values of single heaps 0 to count - 1, faster than one at a time; -1 stands for the moon.
  virtual std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count, Context& context) const;
  // The period as one more heap after `fixed` grows, looking no further than heap `limit`.
  virtual std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                            Context& context) const;
  virtual std::optional<Score> score(const Heaps& heaps, std::size_t max_moves,
                                     Context& context) const;

 private:
  std::string spelling_;
  Traits traits_;
};

// A ruleset's entry in the catalogue. Help, JSON, the page, the reference and the tests read it.
struct Description {
  std::string name;
  std::string title;   // "Wythoff's Nim"
  std::string family;  // "one heap", "few heaps", "many heaps", "structures"
  std::string usage;   // "wythoff[:R] A B"
  std::string rules;
  std::string source;
  std::vector<std::string> solved;    // the theorems that answer, a sentence each
  std::vector<std::string> open;      // what is unsolved, or only observed
  std::vector<std::string> notes;     // what is reconstructed, and where a published claim fails
  std::vector<std::string> examples;  // positions that are answered at once
  // Small positions that between them cover the kinds of parameters. Generic tests draw random
  // positions from them, replacing each `{A..B}` by a number in that range: "moore:{1..3} {0..7}".
  // Search must finish on any of them in a few milliseconds, in misère play too.
  std::vector<std::string> samples;
  // `parameters` are the colon-separated words after the name. Throws InputError for bad ones.
  std::function<RulesetPtr(std::span<const Text> parameters, Catalogue& catalogue)> make;
};

// Conversions between the two forms of a summand. to_state is empty if an entry reaches 2^62.
std::optional<State> to_state(const Heaps& heaps);
Heaps to_heaps(View state);

}  // namespace bouton
