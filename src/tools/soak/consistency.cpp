// Checks that need no search. A winning move is legal and leaves a P-position, and any move that
// leaves a P-position is a winning move, of which a P-position has none.
#include <algorithm>

#include "core/text.h"
#include "planner/moves.h"
#include "planner/optional_work.h"
#include "tools/soak/checks.h"

namespace bouton::soak {
namespace {

constexpr std::size_t moves_checked = 6;
constexpr std::size_t moves_listed = 200;
constexpr std::uint64_t steps_per_question = 300'000;

// Takes as many copies of a cone's generator off `heaps` as `choose` makes of the most that fit.
template <typename Choose>
void take_generator(const State& generator, Heaps& heaps, Choose choose) {
  std::optional<BigInt> most;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    if (generator[i] == 0) continue;
    const BigInt fit = heaps[i] / generator[i];
    if (!most || fit < *most) most = fit;
  }
  const BigInt copies = choose(most.value_or(0));
  for (std::size_t i = 0; i < heaps.size(); ++i) heaps[i] -= copies * generator[i];
}

// What is left after the offset and each generator in turn; empty if the offset does not fit.
template <typename Choose>
std::optional<Heaps> take_cone(const Cone& cone, Heaps heaps, Choose choose) {
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    if ((heaps[i] -= cone.offset[i]) < 0) return std::nullopt;
  }
  for (const State& generator : cone.generators) take_generator(generator, heaps, choose);
  return heaps;
}

// Taking each generator greedily decides membership only if no two of them share a heap.
bool has_disjoint_generators(const Cone& cone) {
  for (std::size_t i = 0; i < cone.offset.size(); ++i) {
    const auto touches = [&](const State& generator) { return generator[i] != 0; };
    if (std::count_if(cone.generators.begin(), cone.generators.end(), touches) > 1) return false;
  }
  return true;
}

// The moves of a position, as far as they can be known: the first few that the rules list, and all
// those of a single game that is made of cones.
class KnownMoves {
 public:
  KnownMoves(const Position& position, Budget& budget) : term_(position[0].terms[0]) {
    const Allowance allowance(budget, steps_per_question);
    attempt(budget, [&] {
      complete_ = for_each_move(position, false, budget, [&](const Move& move) {
        listed_.push_back(move);
        return listed_.size() < moves_listed;
      });
    });
    if (position.size() == 1 && !position[0].pass && !term_.rules->traits().additive) {
      cones_ = term_.rules->cones(term_.heaps.size()).value_or(std::vector<Cone>());
    }
  }

  bool rule_out(const Move& move) const {
    if (complete_) return !has_target(listed_, move.to);
    if (cones_.empty() || !std::all_of(cones_.begin(), cones_.end(), has_disjoint_generators)) {
      return false;
    }
    const Heaps& left = move.to[0].terms[0].heaps;
    Heaps taken = term_.heaps;
    if (left.size() != taken.size()) return true;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (left[i] < 0) return true;
      taken[i] -= left[i];
    }
    return std::none_of(cones_.begin(), cones_.end(), [&](const Cone& cone) {
      return take_cone(cone, taken, [](BigInt most) { return most; }) == Heaps(taken.size());
    });
  }

  std::optional<Move> pick(Random& random) const {
    if (!cones_.empty()) {
      // Multiples near either end are the likeliest to reach a P-position.
      const auto choose = [&](const BigInt& most) {
        const BigInt some =
            BigInt(below(2, random) == 0 ? random() : below(8, random)) % (most + 1);
        return below(2, random) == 0 ? some : most - some;
      };
      const auto left = take_cone(cones_[below(cones_.size(), random)], term_.heaps, choose);
      if (left) return Move{position_of(term_.rules->term(*left))};
    }
    if (listed_.empty()) return std::nullopt;
    return listed_[below(listed_.size(), random)];
  }

  static bool has_target(const std::vector<Move>& moves, const Position& target) {
    const std::string key = canonical_key(target);
    return std::any_of(moves.begin(), moves.end(),
                       [&](const Move& move) { return canonical_key(move.to) == key; });
  }

 private:
  Term term_;
  std::vector<Move> listed_;
  bool complete_ = false;
  std::vector<Cone> cones_;
};

class Examiner {
 public:
  Examiner(bool misere, Planner& planner, Random& random)
      : misere_(misere), planner_(planner), random_(random) {}

  // Returns the winning moves.
  std::vector<Move> examine(const Position& position) {
    const Solution solution = solve(position);
    const auto fail = [&](std::string_view fault, const Move& move) {
      throw Disagreement(fmt::format("in {}, the move to {} {} ({})", to_string(position),
                                     to_string(move.to), fault, solution.method.name));
    };
    const KnownMoves known(position, planner_.budget());
    for (const Move& move : solution.winning_moves) {
      if (known.rule_out(move)) fail("is listed but illegal", move);
      if (wins(move) == false) fail("is listed but loses", move);
    }
    if (!solution.moves_complete) return solution.winning_moves;
    for (std::size_t tried = 0; tried < moves_checked; ++tried) {
      const std::optional<Move> move = known.pick(random_);
      if (move && wins(*move) == true &&
          !KnownMoves::has_target(solution.winning_moves, move->to)) {
        fail("wins but is not listed", *move);
      }
    }
    if (solution.outcome == Outcome::N && !solution.over && solution.winning_moves.empty()) {
      throw Disagreement(to_string(position) + " is an N-position without a winning move");
    }
    return solution.winning_moves;
  }

 private:
  Solution solve(const Position& position) {
    const Allowance allowance(planner_.budget(), steps_per_question);
    Solution solution;
    const SolveOptions options{
        .misere = misere_, .effort = Effort::quick, .max_moves = moves_checked};
    if (!attempt(planner_.budget(), [&] { solution = planner_.solve(position, options); })) {
      throw OutOfSteps();
    }
    return solution;
  }

  std::optional<bool> wins(const Move& move) {
    const Allowance allowance(planner_.budget(), steps_per_question);
    const Outcome wanted = move.turn == Turn::again ? Outcome::N : Outcome::P;
    std::optional<bool> result;
    attempt(planner_.budget(),
            [&] { result = planner_.outcome_of(move.to, misere_).value == wanted; });
    return result;
  }

  bool misere_;
  Planner& planner_;
  Random& random_;
};

}  // namespace

void check_consistency(const Position& position, bool misere, Planner& planner, Random& random) {
  if (is_for_points(position)) return check_score_consistency(position, planner);
  Examiner examiner(misere, planner, random);
  const std::vector<Move> moves = examiner.examine(position);
  if (moves.empty()) return;
  // Random positions are seldom P, but a winning move leaves one.
  attempt(planner.budget(), [&] { examiner.examine(moves[below(moves.size(), random)].to); });
}

}  // namespace bouton::soak
