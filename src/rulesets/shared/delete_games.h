// The Delete Nim family: discard some heaps and split others, so that their number never changes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bouton/ruleset.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {

// With two heaps every member is Delete Nim, which this class solves. `least` is the smallest legal
// heap: 0 in Delete Nim itself, where a split also removes a token, and 1 in the others.
class DeleteGame : public Ruleset {
 public:
  static constexpr std::size_t max_heaps = 1000;

  DeleteGame(std::string spelling, std::int64_t least);

  void moves(View state, Sink& sink) const override;
  bool finished(const Heaps& heaps) const override;
  std::string objection(const Heaps& heaps) const override;
  std::string describe(const Heaps& from, const Option& option) const override;

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override;
  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override;
  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override;
  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override;
  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override;

  // A move splits from `fewest` to `most` heaps into `parts` each, and discards enough others.
  struct Splits {
    std::size_t parts = 2;
    std::size_t fewest = 1;
    std::size_t most = 1;
  };

 protected:
  virtual Splits splits(std::size_t /*heaps*/) const { return {}; }

  // Normal play on three or more heaps. The other two are called only where the first answers.
  virtual std::optional<Proved<Outcome>> many_heap_outcome(const Heaps& heaps,
                                                           Budget& budget) const;
  // Adds at least one winning move of an N-position.
  virtual void add_winning(const Heaps& heaps, DistinctMoves& moves, Budget& budget) const;
  virtual void explain_many(const Heaps& heaps, Working& working, Budget& budget) const;

  // The position in which each heap has given way to its parts: none if it is discarded.
  static Heaps joined(const std::vector<Heaps>& parts);
  static std::vector<Heaps> unmoved(const Heaps& heaps);

 private:
  bool add_split(const BigInt& a, const BigInt& b, DistinctMoves& moves) const;
  void add_splits_of_value(const BigInt& heap, std::uint64_t value, DistinctMoves& moves,
                           Budget& budget) const;
  void add_cold_splits(const BigInt& heap, DistinctMoves& moves, Budget& budget) const;

  std::int64_t least_;
};

// Keep one heap in every `parts`, and split each into that many. With 0, one heap is kept.
class DeleteFraction final : public DeleteGame {
 public:
  DeleteFraction(std::string spelling, std::size_t parts)
      : DeleteGame(std::move(spelling), 1), parts_(parts) {}

  std::string objection(const Heaps& heaps) const override;

 private:
  Splits splits(std::size_t heaps) const override;
  std::optional<Proved<Outcome>> many_heap_outcome(const Heaps& heaps,
                                                   Budget& budget) const override;
  void add_winning(const Heaps& heaps, DistinctMoves& moves, Budget& budget) const override;
  void explain_many(const Heaps& heaps, Working& working, Budget& budget) const override;

  // The least power of the number of parts that exceeds more heaps than a move discards.
  BigInt deciding_power(const Heaps& heaps, Budget& budget) const;

  std::size_t parts_;
};

inline constexpr const char* delete_extensions = "Abuku, Sakai, Shinoda and Suetsugu (2023)";

// Completes the description of a many-heap form with what they all have in common.
Description describe_delete_form(Description form);

}  // namespace bouton
