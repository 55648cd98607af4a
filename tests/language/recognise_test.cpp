// Random rules, interpreted as the manual says, against their compiled moves and their structure.
#include <algorithm>
#include <set>

#include "core/text.h"
#include "language/formula.h"
#include "planner/user_rules.h"
#include "support/support.h"

namespace bouton {
namespace {

using Strings = std::vector<std::string>;
using Result = std::vector<State>;  // its pieces, sorted
using Results = std::set<Result>;

struct PlainMove {
  std::vector<Strings> pieces;
  Strings range;  // of t: two ends, or three members
  std::string guard;

  std::string text() const {
    Strings parts;
    for (const Strings& piece : pieces) parts.push_back(join(piece, ","));
    return join(parts, " & ") +
           (range.empty()       ? ""
            : range.size() == 2 ? " for t in " + join(range, "..")
                                : " for t in {" + join(range, ",") + "}") +
           (guard.empty() ? "" : " if " + guard);
  }
};

struct PlainRule {
  Strings heaps;
  bool unordered = false;
  std::vector<PlainMove> moves;

  std::string text() const {
    Strings parts;
    for (const PlainMove& move : moves) parts.push_back(move.text());
    const std::string names = join(heaps, ",");
    return fmt::format("g: {} -> {}", unordered ? "{" + names + "}" : names, join(parts, " | "));
  }
};

Result tidy(Result pieces, bool drop_empty) {
  if (drop_empty) std::erase(pieces, State{0});
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

// Tries every value of every variable, with nothing narrowed.
class Interpreter {
 public:
  Interpreter(const PlainRule& rule, bool drop_empty) : rule_(rule), drop_empty_(drop_empty) {}

  Results moves(const State& position) {
    Results results;
    std::vector<std::size_t> order(position.size());
    std::iota(order.begin(), order.end(), 0);
    do {
      for (const PlainMove& move : rule_.moves) add(move, position, order, results);
    } while (rule_.unordered && std::next_permutation(order.begin(), order.end()));
    return results;
  }

 private:
  std::int64_t value(const std::string& text, const State& point) {
    if (!formulas_.contains(text)) {
      Strings names = {"i", "j", "t"};
      names.insert(names.end(), rule_.heaps.begin(), rule_.heaps.end());
      formulas_.emplace(text, Formula(text, names, {}, ""));
    }
    return formulas_.at(text).value(point).to_int64();
  }

  State values_of_t(const PlainMove& move, const State& point) {
    State values;
    for (const std::string& text : move.range) values.push_back(value(text, point));
    if (values.size() != 2) return values.empty() ? State{0} : values;
    State span(std::max<std::int64_t>(values[1] - values[0] + 1, 0));
    std::iota(span.begin(), span.end(), values[0]);
    return span;
  }

  void add(const PlainMove& move, const State& position, const std::vector<std::size_t>& order,
           Results& results) {
    State point(3);
    for (const std::size_t place : order) point.push_back(position[place]);
    const std::string text = " " + move.text() + " ";
    const auto last = [&](char name) {
      for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        if (text[at] == name && !std::isalpha(text[at - 1]) && !std::isalpha(text[at + 1])) {
          return std::accumulate(position.begin(), position.end(), std::int64_t{0});
        }
      }
      return std::int64_t{1};
    };
    const std::int64_t last_i = last('i');
    const std::int64_t last_j = last('j');
    for (point[0] = 1; point[0] <= last_i; ++point[0]) {
      for (point[1] = 1; point[1] <= last_j; ++point[1]) {
        for (const std::int64_t t : values_of_t(move, point)) {
          point[2] = t;
          bool legal = move.guard.empty() || value(move.guard, point) != 0;
          Result result;
          for (const Strings& piece : move.pieces) {
            result.emplace_back(piece.size());
            for (std::size_t n = 0; legal && n < piece.size(); ++n) {
              legal = (result.back()[order[n]] = value(piece[n], point)) >= 0;
            }
          }
          if (legal) results.insert(tidy(result, drop_empty_));
        }
      }
    }
  }

  const PlainRule& rule_;
  bool drop_empty_;
  std::map<std::string, Formula> formulas_;
};

Results compiled_moves(const Ruleset& rules, const State& position, bool drop_empty) {
  struct Collector final : Sink {
    bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
      all.emplace_back();
      for (const Piece& piece : pieces)
        all.back().emplace_back(piece.state.begin(), piece.state.end());
      return true;
    }
    std::vector<Result> all;
  } collector;
  rules.moves(position, collector);
  Results results;
  for (const Result& result : collector.all) results.insert(tidy(result, drop_empty));
  return results;
}

Results moves_of(const SubtractionSet& set, std::int64_t heap) {
  const auto listed = set.members ? set.members(40) : std::vector<std::uint64_t>();
  Results results;
  for (std::uint64_t taken = 1; taken <= static_cast<std::uint64_t>(heap); ++taken) {
    const bool in_ranges = std::any_of(set.ranges.begin(), set.ranges.end(), [&](auto range) {
      return range.first <= taken && taken <= range.second;
    });
    if (set.members ? std::count(listed.begin(), listed.end(), taken) > 0
                    : in_ranges != set.complement) {
      results.insert(tidy({{heap - static_cast<std::int64_t>(taken)}}, true));
    }
  }
  return results;
}

Results moves_of(const TakeAndBreak& code, std::int64_t heap) {
  Results results;
  for (std::int64_t a = 0; a <= heap; ++a) {
    for (std::int64_t b = a; a + b <= heap; ++b) {
      for (std::int64_t c = b; a + b + c <= heap; ++c) {
        const Result parts = tidy({{a}, {b}, {c}}, true);
        const auto taken = static_cast<std::size_t>(heap - a - b - c);
        const int digit = taken < code.digits.size() ? code.digits[taken] : code.repeating;
        const bool forbidden = code.unequal && parts.size() == 2 && b == c;
        if ((digit >> parts.size() & 1) != 0 && !forbidden) results.insert(parts);
      }
    }
  }
  return results;
}

void descend(State point, const State& step, const Cone& cone, std::set<State>& reached) {
  for (std::size_t n = 0; n < point.size(); ++n) {
    if ((point[n] -= step[n]) < 0) return;
  }
  if (!reached.insert(point).second) return;
  for (const State& generator : cone.generators) descend(point, generator, cone, reached);
}

Results moves_of(const std::vector<Cone>& cones, const State& position) {
  Results results;
  for (const Cone& cone : cones) {
    std::set<State> reached;
    descend(position, cone.offset, cone, reached);
    for (const State& point : reached) results.insert(tidy({point}, true));
  }
  return results;
}

class RandomRules : public testing::Test {
 protected:
  std::string pick(const Strings& choices) {
    return test::draw(choices[random_() % choices.size()], random_);
  }

  // Binds t if the move mentions it.
  PlainMove finish(PlainMove move, const std::string& heap) {
    if (move.text().find('T') == std::string::npos) return move;
    for (Strings& piece : move.pieces) {
      for (std::string& text : piece) std::replace(text.begin(), text.end(), 'T', 't');
    }
    std::replace(move.guard.begin(), move.guard.end(), 'T', 't');
    move.range = {pick({"{0..2}", "1"}), pick({"{0..6}", "300", heap, heap + "/2", heap + "+1"})};
    if (random_() % 4 == 0) move.range.push_back(pick({"{1..9}"}));
    return move;
  }

  void compare(const PlainRule& rule, std::int64_t largest) {
    SCOPED_TRACE(rule.text());
    define_rules(planner_, rule.text());
    const RulesetPtr rules = planner_.ruleset("g");
    const auto heap_rule = rules->heap_rule();
    const auto cones = rules->cones(rule.heaps.size());
    if (heap_rule) ++(std::holds_alternative<TakeAndBreak>(*heap_rule) ? codes_ : sets_);
    if (cones) ++cones_;
    const bool drop_empty = heap_rule || cones || rules->traits().may_be_empty;
    Interpreter plain(rule, drop_empty);
    for (std::int64_t round = 0; round <= largest; ++round) {
      State position(rule.heaps.size(), round);
      if (position.size() > 1) {
        for (std::int64_t& heap : position)
          heap = static_cast<std::int64_t>(random_() % (round + 1));
      }
      SCOPED_TRACE(join(position, " "));
      const Results expected = plain.moves(position);
      ASSERT_EQ(compiled_moves(*rules, position, drop_empty), expected);
      ASSERT_TRUE(!cones || moves_of(*cones, position) == expected);
      ASSERT_TRUE(!heap_rule ||
                  expected == std::visit([&](auto& r) { return moves_of(r, round); }, *heap_rule));
    }
  }

  PlainMove taking() {
    return finish({{{pick({"n-{0..6}",   "n-i",
                           "n-i",        "n-T",
                           "n-i^2",      "n-{1..3}*i",
                           "n-i-{0..3}", "n-i+1",
                           "n-2^i",      "n-2^(i-1)",
                           "n+1-2^i",    "n-i*(i+1)/2",
                           "n-i/2",      "n-(i+1)/2",
                           "n-T*T",      "n-i^2-j^2",
                           "n-2*i-3*j",  "n-i*j",
                           "n-i%3-1",    "n-(i-3)^2-1",
                           "n-i-T",      "n/(i+1)",
                           "n-max(i,3)", "n-isqrt(i)",
                           "n-12/i",     "n-(if i%2 then i else 2*i)"})}},
                   {},
                   pick({"",           "",
                         "",           "i<={0..5}",
                         "i!={1..4}",  "i>{0..4} and i!={1..7}",
                         "prime(i)",   "i%2",
                         "n>={0..4}",  "i<n",
                         "i<=n",       "2*i<=n",
                         "n%i==0",     "i==1 or i=={2..6}",
                         "i*i<=n",     "i*i>n",
                         "abs(i-4)<2", "i*i==4",
                         "T!=2",       "n%2",
                         "1<i<5",      "min(i,4)>=2"})},
                  "n");
  }

  PlainMove breaking() {
    const std::vector<Strings> shapes = {{"i-{0..1}", "n-i-{0..3}"},
                                         {"i", "n-i"},
                                         {"n-i-{0..2}", "i-{0..2}"},
                                         {"T", "n-T-{0..3}"},
                                         {"i-1", "n-i+1-T"},
                                         {"i-{0..1}", "j-{0..1}", "n-i-j-{0..2}"},
                                         {"i", "j-i", "n-j-{0..1}"},
                                         {"2*i", "n-2*i-1"},
                                         {"i", "n-2*i"},
                                         {"n-{1..3}"},
                                         {"0"},
                                         {"n-i"},
                                         {"1", "n-2"}};
    PlainMove move;
    for (const std::string& part : shapes[random_() % shapes.size()]) {
      move.pieces.push_back({pick({part})});
    }
    move.guard = pick({"", "", "", "", "2*i<n", "2*i<=n-{0..2}", "i<n-{0..2}", "i<n and 2*i!=n",
                       "2*i>n-{0..2}", "n=={0..3}", "n>{0..4}", "i>{0..2}", "i!=n-i-1", "i<=j"});
    return finish(move, "n");
  }

  PlainMove sliding(const Strings& heaps) {
    PlainMove move{{{}}};
    for (const std::string& heap : heaps) {
      move.pieces[0].push_back(heap + pick({"", "", "-i", "-i", "-j", "-{0..2}", "-2*i", "-i+1",
                                            "-i-j", "-T", "-i-{1..2}", "+i", "/2"}));
    }
    move.guard = pick({"", "", "", "", "", "abs(i-j)<{0..3}", "dist(i,j)<=1", "j==2*i", "i<=j",
                       "i<={1..3}", "i>1", "x>=i", "x>y", "x-i!=y", "i+j<=4", "x+y>=2"});
    return finish(move, "x");
  }

  std::mt19937_64 random_{7};
  Planner planner_;
  int sets_ = 0;
  int codes_ = 0;
  int cones_ = 0;
};

TEST_F(RandomRules, SubtractionSets) {
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    PlainRule rule{{"n"}, false, {taking()}};
    if (round % 3 == 0) rule.moves.push_back(taking());
    compare(rule, 14);
  }
  EXPECT_GT(sets_, 50);
}

TEST_F(RandomRules, TakeAndBreakCodes) {
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    PlainRule rule{{"n"}, false, {breaking()}};
    if (round % 2 == 0) rule.moves.push_back(breaking());
    compare(rule, 10);
  }
  EXPECT_GT(codes_, 25);
}

TEST_F(RandomRules, Cones) {
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    PlainRule rule{round % 4 == 0 ? Strings{"x", "y", "z"} : Strings{"x", "y"}, round % 3 == 0};
    for (int move = 0; move <= round % 2; ++move) rule.moves.push_back(sliding(rule.heaps));
    compare(rule, 6);
  }
  EXPECT_GT(cones_, 30);
}

}  // namespace
}  // namespace bouton
