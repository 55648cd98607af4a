// Star Nim: Nim in which only one heap may ever be emptied. Square 0, the hub, holds one token.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "maths/nim_box.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/nim_like.h"
#include "rulesets/shared/star_pairs.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "star-nim SQUARE...";
const Method by_theorem{"Farr and Ho (2017)"};

// The Nim heaps that the tokens are, if no two of them can compete for the hub.
std::optional<Heaps> as_nim(Heaps squares) {
  if (squares.size() == 1) return squares;
  if (std::find(squares.begin(), squares.end(), 0) == squares.end()) return std::nullopt;
  for (BigInt& square : squares) square = std::max(BigInt(0), square - 1);
  return squares;
}

// The square that makes a lost pair with this one.
BigInt losing_partner(const BigInt& square, bool misere) {
  const int terminal = misere ? 2 : 1;
  return square == 0 ? terminal : square == terminal ? 0 : square;
}

// The normal or the misère Grundy value of tokens off the hub, from a table of all lower squares.
std::optional<Proved<BigInt>> tabulated_value(const Heaps& heaps, bool misere, Context& context) {
  constexpr std::size_t most_tokens = 6;  // the table repeats each position in every order
  std::optional<State> squares = to_state(heaps);
  if (!squares || squares->size() > most_tokens || !NimBox::fits(*squares)) return std::nullopt;
  std::sort(squares->rbegin(), squares->rend());
  auto& box = context.cache<std::optional<NimBox>>(
      fmt::format("star-nim {} tokens {}", squares->size(), misere));
  if (!box ||
      !std::equal(squares->begin(), squares->end(), box->corner().begin(), std::less_equal<>())) {
    // A second question suggests a sweep, which should not start afresh at every step.
    State corner = *squares;
    for (std::size_t token = 0; box && token < corner.size(); ++token) {
      corner[token] =
          std::clamp(box->corner()[token], corner[token] * 5 / 4, 2 * corner[token] + 8);
    }
    const auto hub_taken = [misere](View cell) { return nim_value(cell, misere, 1); };
    box.emplace(NimBox::fits(corner) ? corner : *squares, hub_taken, context.budget());
  }
  return Proved<BigInt>{box->at(*squares), {"a table of all lower squares", MethodKind::table}};
}

class StarNim final : public Ruleset {
 public:
  StarNim() : Ruleset("star-nim", {.interchangeable = true}) {}

  void moves(View state, Sink& sink) const override {
    const std::int64_t floor = std::find(state.begin(), state.end(), 0) == state.end() ? 0 : 1;
    State next(state.begin(), state.end());
    for (std::size_t token = 0; token < next.size(); ++token) {
      for (next[token] = floor; next[token] < state[token]; ++next[token]) {
        if (!sink.leave(next)) return;
      }
      next[token] = state[token];
    }
  }

  std::string objection(const Heaps& heaps) const override {
    return std::count(heaps.begin(), heaps.end(), 0) > 1 ? "square 0 holds one token at most" : "";
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    if (const auto nim = as_nim(heaps)) return Proved<BigInt>{nim_sum(*nim), by_theorem};
    if (heaps.size() == 2) return star_value(heaps[0], heaps[1], context);
    if (heaps.size() == 3 && nim_sum(heaps) == 0) return Proved<BigInt>{0, by_theorem};
    return tabulated_value(heaps, false, context);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.misere && !play.pass && heaps.size() > 2 && !as_nim(heaps)) {
      return outcome_by_value(tabulated_value(heaps, true, context));
    }
    if (!decides(heaps, play)) return std::nullopt;
    const bool lost =
        heaps.size() == 2 ? losing_partner(heaps[0], play.misere) == heaps[1] : nim_sum(heaps) == 0;
    return Proved<Outcome>{lost ? Outcome::P : Outcome::N, by_theorem};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (const auto nim = as_nim(heaps)) {
      for_each_nim_move(*nim, target, [&](std::size_t token, const BigInt& size) {
        return moves.add(*this, with_heap(heaps, token, heaps[token] - (*nim)[token] + size));
      });
      return Coverage::all;
    }
    if (heaps.size() != 2 || target == 0) return Coverage::none;
    const auto found = star_moves(heaps[0], heaps[1], target, context);
    if (!found) return Coverage::none;
    for (const StarMove& move : *found) moves.add(*this, with_heap(heaps, move.token, move.square));
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& /*context*/) const override {
    if (!decides(heaps, play)) return Coverage::none;
    const auto lower = [&](std::size_t token, const BigInt& square) {
      return square >= heaps[token] || moves.add(*this, with_heap(heaps, token, square));
    };
    if (heaps.size() == 3) {
      for_each_nim_move(heaps, 0, lower);
    } else {
      lower(0, losing_partner(heaps[1], play.misere));
      lower(1, losing_partner(heaps[0], play.misere));
    }
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    const auto nim = as_nim(heaps);
    return nim ? std::optional(nim_is_fickle(*nim)) : std::nullopt;
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                    Context& context) const override {
    if (!play.plain() || fixed.size() != 1 || fixed[0] == 0) return std::nullopt;
    return star_row_period(fixed[0], limit, context);
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    if (as_nim(heaps)) {
      working.sentences.emplace_back(
          heaps.size() == 1 ? "A lone token is a Nim heap."
                            : "The hub is taken, so each other token is a Nim heap of its square "
                              "less one.");
    } else if (!decides(heaps, play)) {
      working.sentences.emplace_back(
          "Once the hub is taken the game is Nim. Every other value is the least that is missing "
          "from the lines through it in a table over the tokens' squares.");
    } else if (heaps.size() == 3) {
      working.sentences.push_back(fmt::format(
          "Three tokens lose exactly when three Nim heaps do, because a winning Nim move never "
          "empties a second heap while play goes on. Their Nim-sum is {}.",
          brief(nim_sum(heaps))));
    } else {
      working.sentences.emplace_back(
          play.misere
              ? "In misère play two tokens lose on 0 and 2, or on equal squares other than 2."
              : "Two tokens lose on 0 and 1, or on equal squares from 2 on.");
      if (!play.misere) explain_value(heaps, working, context);
    }
  }

 private:
  static bool decides(const Heaps& heaps, Play play) {
    return !play.pass && (heaps.size() == 2 || (heaps.size() == 3 && !play.misere));
  }

  static void explain_value(const Heaps& heaps, Working& working, Context& context) {
    constexpr int largest_quick_period = 16;
    if (abs(heaps[0] - heaps[1]) > largest_quick_period + 1) return;
    for (int value = 1; value <= largest_quick_period; ++value) {
      if (!star_has_value(heaps[0], heaps[1], value, context)->value) continue;
      const Periodicity pairs = *star_pair_period(value, context);
      working.sentences.push_back(fmt::format(
          "This pair is worth {}. The pairs of that value repeat when both tokens move up by {}, "
          "once the smaller is on {} or beyond.",
          value, pairs.period, pairs.preperiod));
    }
  }
};

}  // namespace

Description describe_star_nim() {
  return {
      .name = "star-nim",
      .title = "Star Nim",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Each token has its own strip, and the strips share square 0, the hub, which holds "
          "one token at most. Move one token to a lower square.",
      .source =
          "G. Farr and N. B. Ho, The Sprague-Grundy function for some nearly disjunctive "
          "sums of Nim and Silver Dollar games, arXiv:1702.07068.",
      .solved = {"Once the hub is taken, the other tokens are Nim heaps of their squares less one.",
                 "Two tokens lose on 0 and 1 or on equal squares from 2 on; in misère play, on 0 "
                 "and 2 or on equal squares other than 2.",
                 "For two tokens each row of values is additively periodic, and so are the pairs "
                 "of each value. The periods are computed and certified as needed.",
                 "Three tokens lose exactly when their Nim-sum is 0."},
      .open = {"No formula is known for the value of two tokens, or for the outcome of four."},
      .notes = {"The rule is reconstructed from the paper's abstract. It reproduces the 40 entries "
                "of the paper's table that were compared."},
      .examples = {"star-nim 6 10", "star-nim 10^18+5 10^18+10 + nim 9", "star-nim 3 5 7"},
      .samples = {"star-nim {0..20} {1..20}", "star-nim {0..3} {1..3}", "star-nim {0..9}",
                  "star-nim {0..7} {1..7} {1..7}", "star-nim {0..1} {1..4} {1..3} {1..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<StarNim>();
      },
  };
}

}  // namespace bouton
