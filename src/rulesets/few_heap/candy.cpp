// Candy Nim: win at Nim if you can and, subject to that, keep as many candies as possible.
// The score V is the candies of the Nim loser less those of the Nim winner.
#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "bouton/error.h"
#include "core/reader.h"
#include "core/text.h"
#include "maths/nimbers.h"
#include "rulesets/shared/estimate.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {
namespace {

using Key = __uint128_t;
constexpr std::uint64_t key_bits = 128;
constexpr std::int64_t max_searched_heap = std::int64_t{1} << 20;
// All the best moves are sought only if at most this many candies were scored by a theorem.
constexpr std::int64_t max_listed_total = 2048;

// An equal pair never changes the score of a P-position (Albert), so only the others are kept.
template <typename List>
void drop_pairs(List& heaps) {
  std::sort(heaps.begin(), heaps.end());
  std::size_t kept = 0;
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
    if (kept > 0 && heaps[kept - 1] == heaps[heap]) {
      --kept;
    } else if (heaps[heap] != 0) {
      heaps[kept++] = heaps[heap];
    }
  }
  heaps.resize(kept);
}

// The score of a P-position without pairs: 0 for none, and 2m for 1, 2m, 2m + 1.
std::optional<BigInt> known_score(const Heaps& core) {
  if (core.empty()) return 0;
  if (core.size() == 3 && core[0] == 1) return core[1];
  return std::nullopt;
}

// The scores of P-positions without pairs, of three or more heaps with at most `bits` bits.
class CandyTable {
 public:
  CandyTable(std::uint64_t bits, Budget& budget) : bits_(bits), budget_(budget), scores_(budget) {}

  std::int64_t score(const State& core) {
    std::vector<Frame> stack;
    if (!scores_.contains(key_of(core))) {
      // Two heaps fix a third, and each such position has a move for every candy.
      const auto largest = core.rbegin();
      expect_work(BigInt(largest[0]) * largest[1] * largest[2], "the table of scores", budget_);
      stack.push_back({core});
    }
    while (!stack.empty()) {
      if (advance(stack.back())) {
        scores_.emplace(key_of(stack.back().heaps), stack.back().best);
        stack.pop_back();
      } else {
        stack.push_back({reply_});
      }
    }
    return scores_.at(key_of(core));
  }

 private:
  // A position, and the loser's next move to try: `heap` down to `left`.
  struct Frame {
    State heaps;
    std::size_t heap = 0;
    std::int64_t left = 0;
    std::int64_t best = 0;
  };
  struct Hash {
    std::size_t operator()(Key key) const {
      const auto folded = static_cast<std::uint64_t>(key ^ (key >> 64) * 0x9E3779B97F4A7C15);
      return static_cast<std::size_t>(folded ^ folded >> 32);
    }
  };

  Key key_of(const State& core) const {
    Key key = 0;
    for (const std::int64_t heap : core) key = key << bits_ | static_cast<Key>(heap);
    return key;
  }

  // Tries the remaining moves. False if it must first know the score of reply_.
  bool advance(Frame& frame) {
    for (; frame.heap < frame.heaps.size(); ++frame.heap, frame.left = 0) {
      for (; frame.left < frame.heaps[frame.heap]; ++frame.left) {
        const auto score = after_best_reply(frame);
        if (!score) return false;
        frame.best = std::max(frame.best, *score);
      }
    }
    return true;
  }

  // Stops early once the move is shown to be no better than the best so far.
  std::optional<std::int64_t> after_best_reply(const Frame& frame) {
    const std::int64_t change = frame.heaps[frame.heap] ^ frame.left;
    const std::int64_t taken = frame.heaps[frame.heap] - frame.left;
    std::int64_t least = INT64_MAX;
    for (std::size_t heap = 0; heap < frame.heaps.size() && least > frame.best; ++heap) {
      const std::int64_t left = frame.heaps[heap] ^ change;
      if (heap == frame.heap || left > frame.heaps[heap]) continue;
      budget_.step(frame.heaps.size());
      reply_ = frame.heaps;
      reply_[frame.heap] = frame.left;
      reply_[heap] = left;
      drop_pairs(reply_);
      const auto known = scores_.find(key_of(reply_));
      if (known == scores_.end()) return std::nullopt;
      least = std::min(least, known->second + taken - (frame.heaps[heap] - left));
    }
    return least;
  }

  std::uint64_t bits_;
  Budget& budget_;
  boost::unordered_flat_map<Key, std::int64_t, Hash, std::equal_to<>,
                            Counted<std::pair<const Key, std::int64_t>>>
      scores_;
  State reply_;
};

// Visits what each move to a Nim-sum of 0 leaves, and what it takes, until `visit` returns false.
template <typename Visit>
void for_each_winning_move(const Heaps& heaps, const Visit& visit) {
  const BigInt sum = nim_sum(heaps);
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
    const BigInt left = heaps[heap] ^ sum;
    if (left < heaps[heap] && !visit(with_heap(heaps, heap, left), heaps[heap] - left)) return;
  }
}

// Scores any position, and remembers whether theorems were enough.
class Scorer {
 public:
  explicit Scorer(Context& context) : context_(context) {}

  bool searched() const { return searched_; }

  BigInt score(const Heaps& heaps) {
    context_.budget().step(16 * heaps.size());
    std::optional<BigInt> least;
    for_each_winning_move(heaps, [&](const Heaps& left, const BigInt& taken) {
      const BigInt score = lost_score(left) - taken;
      if (!least || score < *least) least = score;
      return true;
    });
    return least ? *least : lost_score(heaps);
  }

 private:
  BigInt lost_score(Heaps heaps) {
    context_.budget().step(16 * heaps.size());
    drop_pairs(heaps);
    if (const auto known = known_score(heaps)) return *known;
    searched_ = true;
    if (heaps.back() > max_searched_heap || heaps.back().bit_length() * heaps.size() > key_bits) {
      throw LimitError(
          fmt::format("no formula gives this score, and search takes unpaired heaps of at most {} "
                      "with at most {} binary digits in all",
                      max_searched_heap, key_bits));
    }
    // The widest digits that fit, so that all positions of up to six heaps share a table.
    const std::uint64_t bits = key_bits / std::max<std::size_t>(heaps.size(), 6);
    return context_.cache<CandyTable>(fmt::format("candy {}", bits), bits, context_.budget())
        .score(*to_state(heaps));
  }

  Context& context_;
  bool searched_ = false;
};

class Candy final : public Ruleset {
 public:
  Candy() : Ruleset("candy", {.interchangeable = true, .scoring = true}) {}

  // A player who can move to a Nim-sum of 0 must.
  void moves(View state, Sink& sink) const override {
    std::int64_t sum = 0;
    for (const std::int64_t heap : state) sum ^= heap;
    State left(state.begin(), state.end());
    for (std::size_t heap = 0; heap < left.size(); ++heap) {
      const std::int64_t last = sum == 0 ? state[heap] : state[heap] ^ sum;
      for (left[heap] = sum == 0 ? 0 : last; left[heap] <= last && left[heap] < state[heap];
           ++left[heap]) {
        if (!sink.leave(left)) return;
      }
      left[heap] = state[heap];
    }
  }

  std::optional<Score> score(const Heaps& heaps, std::size_t max_moves,
                             Context& context) const override {
    Scorer scorer(context);
    Score result{.score = scorer.score(heaps), .outcome = lost_if(nim_sum(heaps) == 0)};
    const bool listed = result.outcome == Outcome::P && is_listable(heaps, scorer.searched());
    result.method = listed || scorer.searched()
                        ? Method{"the scores of the P-positions below", MethodKind::table}
                        : Method{"Albert (2004)"};
    explain_score(heaps, result);
    MoveList moves(max_moves);
    if (result.outcome == Outcome::N) {
      for_each_winning_move(heaps, [&](const Heaps& left, const BigInt& taken) {
        return scorer.score(left) - taken != result.score || moves.add(*this, left);
      });
    } else if (listed) {
      add_best_losing_moves(heaps, result.score, scorer, moves);
    } else {
      if (!scorer.searched()) add_known_losing_move(heaps, moves);
      result.working.sentences.emplace_back(
          "There are too many moves to score them all, so some best moves may be missing.");
    }
    result.best_moves = moves.options();
    return result;
  }

 private:
  // Whether every move of a P-position can be scored too, and soon. A move may break up a pair,
  // which the score of the position itself leaves out.
  static bool is_listable(const Heaps& heaps, bool searched) {
    Heaps core = heaps;
    drop_pairs(core);
    if (searched) return total_of(heaps) - total_of(core) <= max_listed_total / 8;
    return total_of(heaps) <=
           (occupied(heaps).size() <= 3 ? max_listed_total : max_listed_total / 8);
  }

  void add_best_losing_moves(const Heaps& heaps, const BigInt& score, Scorer& scorer,
                             MoveList& moves) const {
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      for (BigInt take = 1; take <= heaps[heap]; ++take) {
        const Heaps left = with_heap(heaps, heap, heaps[heap] - take);
        if (take + scorer.score(left) == score && !moves.add(*this, left)) return;
      }
    }
  }

  void add_known_losing_move(const Heaps& heaps, MoveList& moves) const {
    Heaps core = heaps;
    drop_pairs(core);
    // Among pairs, take 1 where the fewest binary zeros trail: every reply then takes 1 too.
    // From 1, 2m, 2m + 1 alone, take 3 from the largest heap.
    if (!core.empty() && occupied(heaps).size() > 3) return;
    const auto before = [&](const BigInt& a, const BigInt& b) {
      if (!core.empty() || a == 0 || b == 0) return a > b;
      return a.trailing_zeros() < b.trailing_zeros();
    };
    const auto heap = static_cast<std::size_t>(
        std::min_element(heaps.begin(), heaps.end(), before) - heaps.begin());
    moves.add(*this, with_heap(heaps, heap, heaps[heap] - (core.empty() ? 1 : 3)));
  }

  static void explain_score(const Heaps& heaps, Score& result) {
    const BigInt total = total_of(heaps);
    const BigInt winner = (total - result.score) / 2;
    auto& say = result.working.sentences;
    say.push_back(result.outcome == Outcome::P
                      ? "The Nim-sum is 0, so the player to move loses the Nim game, but is free "
                        "to take any amount."
                      : fmt::format("The Nim-sum is {}, so the player to move wins the Nim game, "
                                    "and must bring it to 0 at every turn.",
                                    brief(nim_sum(heaps))));
    say.push_back(
        fmt::format("With best play the Nim winner keeps {} of the {} candies and the loser {}; "
                    "the score is the loser's lead, {}.",
                    brief(winner), brief(total), brief(total - winner), brief(result.score)));
  }
};

}  // namespace

Description describe_candy() {
  return {
      .name = "candy",
      .title = "Candy Nim",
      .family = "few heaps",
      .usage = "candy HEAP...",
      .rules =
          "Nim in which players keep what they take. A player who can move to a Nim-sum of 0 must; "
          "subject to that, each wants the most candies. The score is the Nim loser's candies less "
          "the winner's.",
      .source =
          "Albert, Candy Nim (2004); Mani, Nelakanti, Rubinstein-Salzedo and Tholen, P Play in "
          "Candy Nim, arXiv:1805.07019.",
      .solved = {"Where the Nim-sum is 0, an equal pair of heaps never changes the score, and only "
                 "heaps in equal pairs score 0.",
                 "Heaps 1, 2m and 2m + 1 score 2m."},
      .open = {"Other three-heap scores have bounds but no formula."},
      .notes = {"A scoring game has no Grundy value, misère form, pass or sum."},
      .examples = {"candy 1 2 4 8", "candy 7 8 15", "candy 1 10^18 10^18+1"},
      .samples = {"candy {0..9} {0..9} {0..9}", "candy {0..4} {0..4} {0..4} {0..4}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "candy HEAP...");
        return std::make_shared<Candy>();
      },
  };
}

}  // namespace bouton
