// Nimstring: cut a string, and move again if that frees a coin. A state lists the two ends of each
// string. A board of dots and boxes is a ruleset of its own, whose moves leave lists of strings.
#include <algorithm>

#include "bouton/error.h"
#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/string_values.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "nimstring [STRINGS] | nimstring:ROWSxCOLUMNS [LINES]";
constexpr std::size_t most_strings = 2'000;
constexpr std::int64_t longest_side = 30;
constexpr Traits game_traits{.plain_heaps = false, .may_be_empty = true, .entailing = true};

std::vector<Edge> strings_of(View state) {
  std::vector<Edge> strings;
  for (std::size_t at = 0; at < state.size(); at += 2)
    strings.push_back({state[at], state[at + 1]});
  return strings;
}

State state_of(const std::vector<Edge>& strings) {
  State state;
  for (const Edge string : strings) state.insert(state.end(), {string.from, string.to});
  return state;
}

// The coins that cutting the string at state[at] frees.
std::size_t coins_freed(View state, std::size_t at) {
  return static_cast<std::size_t>(std::count_if(&state[at], &state[at] + 2, [&](std::int64_t coin) {
    return coin != 0 && std::count(state.begin(), state.end(), coin) == 1;
  }));
}

void cut_strings(View state, const Ruleset* rules, Sink& sink) {
  State left;
  for (std::size_t at = 0; at < state.size(); at += 2) {
    left.assign(state.begin(), state.end());
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(at),
               left.begin() + static_cast<std::ptrdiff_t>(at + 2));
    const Piece piece{left, rules};
    if (!sink.option({&piece, 1}, coins_freed(state, at) > 0 ? Turn::again : Turn::ends)) return;
  }
}

// Where in `state` the string stands that an option lacks.
std::size_t cut_place(View state, const Option& option) {
  const Heaps& left = option.leaves[0].heaps;
  const auto differs = std::mismatch(left.begin(), left.end(), state.begin()).first;
  return static_cast<std::size_t>(differs - left.begin()) / 2 * 2;
}

std::string consequence(std::size_t freed, std::string_view noun) {
  return freed == 0 ? "" : fmt::format(", taking {} {}", freed == 1 ? "one" : "two", noun);
}

// What both notations share, given the strings of a position.
class StringGame : public Ruleset, public EntailingRules {
 public:
  using Ruleset::Ruleset;

  Proved<Affine> affine_value(const Heaps& summand, Context& context) const override {
    auto& values = context.cache<StringValues>("nimstring", context.budget());
    return {values.value(strings_of(ends(*to_state(summand)))),
            {"the mex rule, with the shortcut of Winning Ways", MethodKind::search}};
  }

  void explain(const Heaps& /*heaps*/, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    working.sentences.emplace_back(
        "Strings are loony when the player to move may either take a chain of two coins or decline "
        "it. Any other free coin can be taken without changing the value, which is then the least "
        "number that no cut leaves.");
  }

 protected:
  virtual State ends(View state) const = 0;
};

class Nimstring final : public StringGame {
 public:
  Nimstring() : StringGame("nimstring", game_traits) {}

  void moves(View state, Sink& sink) const override { cut_strings(state, nullptr, sink); }

  void canonicalize(State& state) const override {
    std::vector<Edge> strings = strings_of(state);
    for (Edge& string : strings) {
      if (string.from > string.to) std::swap(string.from, string.to);
    }
    std::sort(strings.begin(), strings.end());
    state = state_of(strings);
  }

  Heaps read(Text arguments) const override {
    if (trim(arguments).text.empty()) return {};
    const std::vector<Edge> strings = read_edge_list(trim(arguments), 0);
    if (strings.size() > most_strings) {
      throw LimitError(fmt::format("nimstring takes at most {} strings", most_strings));
    }
    for (const Edge string : strings) {
      if (string.from != string.to) continue;
      refuse(arguments, fmt::format("the string {0}-{0} has the same two ends", string.from));
    }
    return to_heaps(state_of(strings));
  }

  std::string print(const Heaps& heaps) const override {
    return heaps.empty() ? spelling() : "nimstring " + print_edges(strings_of(*to_state(heaps)));
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const State state = *to_state(from);
    const std::size_t at = cut_place(state, option);
    const std::size_t freed = coins_freed(state, at);
    return fmt::format("cut {}-{}{}", state[at], state[at + 1],
                       consequence(freed, freed == 1 ? "coin" : "coins"));
  }

 private:
  State ends(View state) const override { return {state.begin(), state.end()}; }
};

// A state lists the lines drawn, by their place in `lines_`.
class DotsAndBoxes final : public StringGame {
 public:
  DotsAndBoxes(std::int64_t rows, std::int64_t columns, RulesetPtr strings)
      : StringGame(fmt::format("nimstring:{}x{}", rows, columns), game_traits),
        strings_(std::move(strings)) {
    const auto box = [&](std::int64_t row, std::int64_t column) {
      const bool inside = row >= 0 && row < rows && column >= 0 && column < columns;
      return inside ? row * columns + column + 1 : 0;
    };
    for (const int down : {1, 0}) {
      for (std::int64_t row = 0; row < rows + down; ++row) {
        for (std::int64_t column = 0; column <= columns - down; ++column) {
          const std::int64_t near = box(row - down, column - 1 + down);
          lines_.push_back({fmt::format("{}{}.{}", down == 1 ? 'h' : 'v', row, column),
                            {std::min(near, box(row, column)), std::max(near, box(row, column))}});
        }
      }
    }
  }

  void moves(View state, Sink& sink) const override {
    cut_strings(ends(state), strings_.get(), sink);
  }

  Heaps read(Text arguments) const override {
    if (trim(arguments).text.empty()) return {};
    Heaps drawn;
    for (const Text piece : split_at_commas(arguments)) {
      const auto line = std::find_if(lines_.begin(), lines_.end(),
                                     [&](const Line& each) { return each.name == piece.text; });
      if (line == lines_.end()) {
        refuse(piece,
               "the board has no such line: hR.C is the top and vR.C the left side of the "
               "box in row R and column C, counted from 0");
      }
      if (std::count(drawn.begin(), drawn.end(), line - lines_.begin()) > 0) {
        refuse(piece, "this line is drawn twice");
      }
      drawn.emplace_back(line - lines_.begin());
    }
    return drawn;
  }

  std::string print(const Heaps& heaps) const override {
    std::vector<std::string> names;
    for (const BigInt& line : heaps) {
      names.push_back(lines_[static_cast<std::size_t>(line.small())].name);
    }
    return heaps.empty() ? spelling() : spelling() + " " + join(names, ",");
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const State drawn = *to_state(from);
    const State state = ends(drawn);
    const std::size_t at = cut_place(state, option);
    const std::size_t freed = coins_freed(state, at);
    return fmt::format("draw {}{}", open_lines(drawn)[at / 2]->name,
                       consequence(freed, freed == 1 ? "box" : "boxes"));
  }

 private:
  struct Line {
    std::string name;
    Edge string;  // the one that crosses it
  };

  static std::vector<Text> split_at_commas(Text list) {
    std::vector<Text> pieces = bouton::split(list, ',');
    for (Text& piece : pieces) piece = trim(piece);
    return pieces;
  }

  // In the order of their strings.
  std::vector<const Line*> open_lines(View drawn) const {
    std::vector<const Line*> open;
    for (const Line& line : lines_) open.push_back(&line);
    for (const std::int64_t line : drawn) open[static_cast<std::size_t>(line)] = nullptr;
    std::erase(open, nullptr);
    std::stable_sort(open.begin(), open.end(),
                     [](const Line* a, const Line* b) { return a->string < b->string; });
    return open;
  }

  State ends(View drawn) const override {
    std::vector<Edge> strings;
    for (const Line* line : open_lines(drawn)) strings.push_back(line->string);
    return state_of(strings);
  }

  RulesetPtr strings_;
  std::vector<Line> lines_;
};

RulesetPtr make_nimstring(std::span<const Text> parameters, Catalogue& catalogue) {
  expect_parameters(parameters, 0, 1, usage_line);
  if (parameters.empty()) return std::make_shared<Nimstring>();
  const std::vector<Text> sides = split(parameters[0], 'x');
  if (sides.size() != 2)
    refuse(parameters[0], "write a board as its rows and columns of boxes: 2x3");
  const std::int64_t rows = read_int(sides[0], "the number of rows", 1, longest_side);
  const std::int64_t columns = read_int(sides[1], "the number of columns", 1, longest_side);
  return std::make_shared<DotsAndBoxes>(rows, columns, catalogue.ruleset("nimstring"));
}

}  // namespace

Description describe_nimstring() {
  return {
      .name = "nimstring",
      .title = "Nimstring",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "STRINGS such as 0-1,1-2 tie coins, numbered from 1, to each other or to the "
          "ground, 0. Cut a string; if that frees a coin, move again, so whoever frees the "
          "last coin loses. On a board of dots and boxes, LINES such as h0.0,v1.3 are already "
          "drawn: hR.C is the top and vR.C the left of the box in row R, column C, from 0.",
      .source =
          "Berlekamp, Conway and Guy, Winning Ways; U. Larsson, R. Nowakowski and C. Santos, "
          "Impartial games with entailing moves, arXiv:2101.11699.",
      .solved = {"A position is loony if a chain of two coins can be either taken or declined. "
                 "Otherwise freeing a coin keeps the value, and the mex rule gives the rest."},
      .open = {"Deciding the winner is PSPACE-complete (arXiv:2101.06361), so each connected part "
               "is searched.",
               "Misère play and the pass are outside the theory, and are refused."},
      .examples = {"nimstring 0-1,1-2,0-2", "nimstring:2x3", "nimstring:2x2 h0.0,v1.2 + nim 1"},
      .samples = {"nimstring 0-{1..4},{0..1}-2,{0..2}-3,{0..3}-4,{0..2}-{3..4},{0..1}-{2..4}",
                  "nimstring:1x2 h{0..1}.{0..1},v0.{0..2}", "nimstring 1-2,{0..2}-3"},
      .make = make_nimstring,
  };
}

}  // namespace bouton
