#include "rulesets/shared/give_back.h"

#include <algorithm>
#include <array>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/give_back_table.h"

namespace bouton {
namespace {

constexpr std::int64_t max_parameter = 1'000'000'000'000'000'000;
constexpr const char* source_paper = "Kimura and Yamashita (2023)";

std::string usage_of(const std::string& name) {
  return name + "[:take=T][:give=G][:ratio=D][:diff=C] A B";
}

std::int64_t read_signed(Text text, std::string_view what) {
  if (!text.text.starts_with('-')) return read_int(text, what, 0, max_parameter);
  return -read_int({text.text.substr(1), text.column + 1}, what, 0, max_parameter);
}

}  // namespace

GiveBackRule read_give_back(const std::string& name, bool gives_exactly,
                            std::span<const Text> parameters) {
  GiveBackRule rule{.spelling = name, .gives_exactly = gives_exactly};
  std::span<const Text> rest = parameters;
  const auto read = [&](const std::string& key, std::int64_t least) -> std::optional<std::int64_t> {
    if (rest.empty() || !rest[0].text.starts_with(key + "=")) return std::nullopt;
    const Text text{rest[0].text.substr(key.size() + 1), rest[0].column + key.size() + 1};
    const std::int64_t number =
        least < 0 ? read_signed(text, key) : read_int(text, key, least, max_parameter);
    rule.spelling += fmt::format(":{}={}", key, number);
    rest = rest.subspan(1);
    return number;
  };
  const auto take = read("take", 1);
  rule.give = read("give", 0).value_or(1);
  rule.take = take.value_or(rule.give + 1);
  const auto ratio = read("ratio", 1);
  const auto diff = read("diff", -max_parameter);
  if (!rest.empty()) refuse(rest[0], "the parameters, in this order, are " + usage_of(name));
  if (rule.give >= rule.take) {
    refuse(parameters[0],
           fmt::format("take must exceed give, which is {}, or play might never end", rule.give));
  }
  rule.twist = ratio || diff;
  rule.ratio = ratio.value_or(1);
  rule.diff = diff.value_or(0);
  return rule;
}

Description describe_give_back(const std::string& name, const std::string& rules) {
  return {
      .name = name,
      .family = "few heaps",
      .usage = usage_of(name),
      .rules = rules +
               " By default G = 1 and T = G + 1. With ratio (default 1) or diff (default 0), the "
               "Wythoff twist, one may also take i >= 1 and j >= 1 from the two heaps if max(i, j) "
               "<= D min(i, j) + C.",
      .source =
          "Kimura and Yamashita, On variations of Yama Nim and Triangular Nim, arXiv:2310.06610.",
      .solved = {"Without the twist, heaps x <= y lose exactly when y - T is below the last "
                 "multiple of T - G up to x; by default, when they differ by at most 1."},
      .open = {"With parameters, no formula is known for the Grundy values."},
      .notes = {"The plain rule and diff=0 are the paper's. The other parameters are "
                "reconstructed; they give the sequences that its abstract reports."},
      .samples = {name + " {0..12} {0..12}", name + ":take={3..5}:give={0..2} {0..12} {0..12}",
                  name + ":diff={0..3} {0..9} {0..12}",
                  name + ":ratio={1..3}:diff=-{1..2} {0..9} {0..12}",
                  name + ":ratio={2..3}:diff={0..2} {0..3} {0..12}",
                  name + ":take=3:diff=0 {0..8} {0..8}"},
  };
}

GiveBackGame::GiveBackGame(GiveBackRule rule)
    : Ruleset(rule.spelling, {.interchangeable = true}), rule_(std::move(rule)) {}

bool GiveBackRule::give_moves(View state, Sink& sink) const {
  std::array<std::int64_t, 2> left{};
  for (const std::size_t from : {0, 1}) {
    for (std::int64_t taken = take; taken <= state[from]; ++taken) {
      left[from] = state[from] - taken;
      for (std::int64_t given = give; given <= (gives_exactly ? give : taken - 1); ++given) {
        left[1 - from] = state[1 - from] + given;
        if (!sink.leave(left)) return false;
      }
    }
  }
  return true;
}

void GiveBackRule::twist_moves(View state, Sink& sink) const {
  if (!twist) return;
  // The smaller amount is legal from some point on, so go down until it is not.
  for (std::int64_t less = std::min(state[0], state[1]); less >= 1; --less) {
    const __int128_t allowed = __int128_t{ratio} * less + diff;
    if (allowed < less) return;
    const auto most =
        static_cast<std::int64_t>(std::min<__int128_t>(allowed, std::max(state[0], state[1])));
    for (std::int64_t more = less; more <= most; ++more) {
      if (more <= state[1] && !sink.leave({state[0] - less, state[1] - more})) return;
      if (more <= state[0] && !sink.leave({state[0] - more, state[1] - less})) return;
    }
  }
}

void GiveBackGame::moves(View state, Sink& sink) const {
  if (rule_.give_moves(state, sink)) rule_.twist_moves(state, sink);
}

// If any twist is legal, so is taking the smaller heap's size from both.
bool GiveBackGame::finished(const Heaps& heaps) const {
  const auto [x, y] = std::minmax(heaps[0], heaps[1]);
  return y < rule_.take && !is_move({x, y}, {0, y - x});
}

bool GiveBackGame::is_move(const Heaps& from, const Heaps& to) const {
  const BigInt less = std::min(from[0] - to[0], from[1] - to[1]);
  const BigInt more = std::max(from[0] - to[0], from[1] - to[1]);
  if (less >= 1) return rule_.twist && more <= less * rule_.ratio + rule_.diff;
  const BigInt given = -less;
  if (more < rule_.take) return false;
  return rule_.gives_exactly ? given == rule_.give : given >= rule_.give && given < more;
}

std::string GiveBackGame::objection(const Heaps& heaps) const { return unless_heaps(heaps, 2); }

std::string GiveBackGame::describe(const Heaps& from, const Option& option) const {
  const Heaps& to = option.leaves[0].heaps;
  const std::size_t source = from[0] - to[0] >= from[1] - to[1] ? 0 : 1;
  const BigInt given = to[1 - source] - from[1 - source];
  return fmt::format("take {} from heap {} and {} {} {} heap {}", brief(from[source] - to[source]),
                     source + 1, given < 0 ? "take" : "add", brief(abs(given)),
                     given < 0 ? "from" : "to", 2 - source);
}

GiveBackGame::Mover::Mover(const GiveBackGame& game, const Heaps& heaps, MoveList& moves,
                           Budget& budget)
    : x(std::min(heaps[0], heaps[1])),
      y(std::max(heaps[0], heaps[1])),
      budget(budget),
      game_(game),
      heaps_(heaps),
      moves_(game, moves) {}

bool GiveBackGame::Mover::offer(const BigInt& p, const BigInt& q) {
  budget.step(16 + y.bit_length() / 64);
  if (p < 0 || q < 0) return true;
  const auto add = [&](const Heaps& to) { return !game_.is_move(heaps_, to) || moves_.add(to); };
  return add({p, q}) && add({q, p});
}

bool GiveBackGame::by_variant(Play play) const {
  return !play.pass && !by_squares(play) && rule_.usual_amounts() && solves(play.misere);
}

// With s = take - give, the P-positions fill the squares [ks, ks + take)^2.
BigInt GiveBackGame::square_end(const BigInt& x) const {
  return x - x % (rule_.take - rule_.give) + rule_.take;
}

void GiveBackGame::offer_squares(Mover& mover) const {
  // Only the smaller heap can receive: the result must not lie in an earlier square.
  const BigInt stride = rule_.take - rule_.give;
  for (BigInt raised = mover.x + rule_.give;; ++raised) {
    const BigInt first = std::max(BigInt(0), ((raised - rule_.take) / stride + 1) * stride);
    const BigInt end =
        std::min({square_end(raised), mover.y - rule_.take + 1, mover.x + mover.y - raised});
    if (first >= end) return;
    for (BigInt lowered = first; lowered < end; ++lowered) {
      if (!mover.offer(raised, lowered)) return;
    }
    if (rule_.gives_exactly) return;
  }
}

std::optional<Proved<BigInt>> GiveBackGame::tabled(const Heaps& heaps, bool misere,
                                                   Context& context) const {
  const auto [x, y] = std::minmax(heaps[0], heaps[1]);
  if (x + y > GiveBackTable::max_total) return std::nullopt;
  auto& table = context.cache<GiveBackTable>(spelling() + (misere ? " misere" : " normal"), rule_,
                                             misere, context.budget());
  return Proved<BigInt>{table.value(x.small(), y.small()),
                        {"a table of values by increasing total", MethodKind::table}};
}

std::optional<Proved<BigInt>> GiveBackGame::value(const Heaps& heaps, Context& context) const {
  if (!rule_.plain()) {
    const auto known = outcome(heaps, {}, context);
    if (known && known->value == Outcome::P) return Proved<BigInt>{0, known->method};
    return tabled(heaps, false, context);
  }
  const auto [x, y] = std::minmax(heaps[0], heaps[1]);
  return Proved<BigInt>{y - x <= 1 ? BigInt(0) : plain_value(x, y), {source_paper}};
}

std::optional<Proved<Outcome>> GiveBackGame::outcome(const Heaps& heaps, Play play,
                                                     Context& context) const {
  const auto [x, y] = std::minmax(heaps[0], heaps[1]);
  if (by_squares(play)) return Proved<Outcome>{lost_if(y < square_end(x)), {source_paper}};
  if (play.pass) return std::nullopt;
  if (!by_variant(play)) return outcome_by_value(tabled(heaps, play.misere, context));
  return Proved<Outcome>{lost_if(is_lost(x, y, play.misere, context.budget())),
                         {play.misere ? "the misère P-positions, by induction"
                                      : "the P-positions of the Wythoff twist"}};
}

Coverage GiveBackGame::moves_to_value(const Heaps& heaps, bool pass, const BigInt& target,
                                      MoveList& moves, Context& context) const {
  if (target == 0) return winning_moves(heaps, {.pass = pass}, moves, context);
  if (pass || !rule_.plain()) return Coverage::none;
  Mover mover(*this, heaps, moves, context.budget());
  offer_plain_value(mover, target);
  return Coverage::all;
}

Coverage GiveBackGame::winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                                     Context& context) const {
  Mover mover(*this, heaps, moves, context.budget());
  if (by_squares(play)) {
    offer_squares(mover);
  } else if (by_variant(play)) {
    offer_lost(mover, play.misere);
  } else {
    return Coverage::none;
  }
  return Coverage::all;
}

void GiveBackGame::explain(const Heaps& heaps, Play play, Working& working,
                           Context& context) const {
  const auto [x, y] = std::minmax(heaps[0], heaps[1]);
  auto& say = working.sentences;
  if (by_variant(play)) say.push_back(lost_in_words(x, play.misere, context.budget()));
  if (!by_squares(play)) return;
  say.push_back(fmt::format(
      "Close heaps lose, since any move pulls them apart: beside a smaller heap of {}, the other "
      "loses up to {}. It is {}, so the position is {}.",
      brief(x), brief(square_end(x) - 1), brief(y), verdict(y < square_end(x))));
  if (rule_.plain() && y - x >= 2) say.push_back(plain_value_in_words(x, y));
}

}  // namespace bouton
