// StrNim: delete adjacent equal letters from a string, which closes up. A state lists each run's
// letter and length: abbb is 0 1 1 3.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/reader.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "rulesets/shared/lost_strings.h"
#include "rulesets/shared/nim_like.h"
#include "rulesets/shared/star_pairs.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "strnim [STRING]";
constexpr int shortest_counted_run = 10;
constexpr std::size_t family_search_work = 2'000'000;  // runs times the runs tried
constexpr int largest_middle_tried = 64;
const Method by_theorem{"Mizuno, Yoshinaka and Shinohara (2025)"};

// Shortens a run; if nothing is left of it, its neighbours may merge.
template <typename Int>
void shorten(std::vector<Int>& string, std::size_t run, const Int& length) {
  const auto at = string.begin() + static_cast<std::ptrdiff_t>(2 * run);
  at[1] = length;
  if (length != 0) return;
  const bool merges = run > 0 && at + 2 != string.end() && at[-2] == at[2];
  if (merges) at[-1] += at[3];
  string.erase(at, at + (merges ? 4 : 2));
}

Heaps shortened(Heaps string, std::size_t run, const BigInt& length) {
  shorten(string, run, length);
  return string;
}

void append(Heaps& string, int letter, const BigInt& length) {
  if (!string.empty() && string[string.size() - 2] == letter) {
    string.back() += length;
  } else if (length > 0) {
    string.insert(string.end(), {letter, length});
  }
}

Runs runs_of(const Heaps& string) {
  Runs runs;
  runs.reserve(string.size() / 2);
  for (std::size_t at = 0; at < string.size(); at += 2) {
    runs.push_back({static_cast<int>(string[at].small()), string[at + 1]});
  }
  return runs;
}

// The lengths of the runs, if no two of them can ever merge.
std::optional<Heaps> as_nim(const Heaps& string) {
  std::array<bool, alphabet_size> seen{};
  Heaps lengths;
  for (std::size_t at = 0; at < string.size(); at += 2) {
    if (std::exchange(seen[static_cast<std::size_t>(string[at].small())], true)) return {};
    lengths.push_back(string[at + 1]);
  }
  return lengths;
}

// a^i b^j a^k plays as `star-nim i k` beside a Nim heap of j - 1.
bool is_sandwich(const Heaps& string) { return string.size() == 6 && string[0] == string[4]; }

// An option in a lost family. In each family a run's length is tied to that of a neighbour or of
// its mirror image, so few lengths need trying. Runs are tried from both ends inwards.
std::optional<Heaps> move_into_family(const Heaps& string, Budget& budget) {
  const Runs runs = runs_of(string);
  const std::size_t tried = std::min(runs.size(), 2 + family_search_work / (runs.size() + 1));
  for (std::size_t turn = 0; turn < tried; ++turn) {
    const std::size_t run = turn % 2 == 0 ? runs.size() - 1 - turn / 2 : turn / 2;
    std::set<BigInt> lengths{0, 1, 2, runs[runs.size() - 1 - run].length};
    for (const std::size_t beside : {run - 1, run + 1}) {
      if (beside >= runs.size()) continue;
      lengths.insert({runs[beside].length - 1, runs[beside].length, runs[beside].length + 1});
    }
    for (const BigInt& length : lengths) {
      if (length >= runs[run].length) break;
      budget.step(2 * runs.size());
      Heaps option = shortened(string, run, length);
      if (lost_family(runs_of(option))) return option;
    }
  }
  return std::nullopt;
}

// Renames the letters in the order of their first appearance.
void rename_letters(std::span<std::int64_t> string) {
  std::array<std::int8_t, alphabet_size> names{};
  std::int8_t used = 0;
  for (std::size_t at = 0; at < string.size(); at += 2) {
    std::int8_t& name = names[static_cast<std::size_t>(string[at])];
    if (name == 0) name = ++used;
    string[at] = name - 1;
  }
}

std::string reason(LostFamily family) {
  switch (family) {
    case LostFamily::alternating:
      return "has an even length and no two equal neighbours. The second player restores that "
             "after each move, by deleting one of a new double, or else an end letter.";
    case LostFamily::mirrored:
      return "has a second half that is its first half reversed, with every letter renamed. The "
             "second player mirrors each move.";
    case LostFamily::blocks:
      break;
  }
  return "is made of blocks ba and a..ab..b with as many of each letter, in some naming. The "
         "second player deletes as many of the other letter from the same blocks.";
}

class StrNim final : public Ruleset, public SearchHints {
 public:
  StrNim() : Ruleset("strnim", {.plain_heaps = false, .may_be_empty = true}) {}

  void moves(View state, Sink& sink) const override {
    State next;
    for (std::size_t run = 0; 2 * run < state.size(); ++run) {
      for (std::int64_t length = 0; length < state[2 * run + 1]; ++length) {
        next.assign(state.begin(), state.end());
        shorten(next, run, length);
        if (!sink.leave(next)) return;
      }
    }
  }

  void canonicalize(State& state) const override {
    // The reversal is built behind the string, in room that search then reuses.
    const std::size_t size = state.size();
    state.resize(2 * size);
    const auto own = std::span(state).first(size);
    const auto reversed = std::span(state).last(size);
    for (std::size_t at = 0; at < size; ++at) reversed[at] = own[(size - 1 - at) ^ 1];
    rename_letters(own);
    rename_letters(reversed);
    if (std::lexicographical_compare(reversed.begin(), reversed.end(), own.begin(), own.end())) {
      std::copy(reversed.begin(), reversed.end(), own.begin());
    }
    state.resize(size);
  }

  Heaps read(Text arguments) const override {
    const Text word = trim(arguments);
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    Heaps string;
    for (std::size_t at = 0; at < word.text.size();) {
      std::size_t end = at + 1;
      while (end < word.text.size() && !is_letter(word.text[end])) ++end;
      const Text count{word.text.substr(at + 1, end - at - 1), word.column + at + 1};
      if (!is_letter(word.text[at]) ||
          count.text.find_first_not_of("0123456789^+-_") != std::string_view::npos) {
        refuse({word.text.substr(at, end - at), word.column + at},
               "a string is one word of letters a-z, each perhaps with a count: abb or a3b1000");
      }
      append(string, word.text[at] - 'a', count.text.empty() ? BigInt(1) : read_number(count));
      at = end;
    }
    return string;
  }

  std::string print(const Heaps& heaps) const override {
    std::string text = heaps.empty() ? "strnim" : "strnim ";
    for (const LetterRun& run : runs_of(heaps)) {
      const bool counted = run.length >= shortest_counted_run;
      text.append(counted ? 1 : static_cast<std::size_t>(run.length.small()),
                  static_cast<char>('a' + run.letter));
      if (counted) text += run.length.str();
    }
    return text;
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const Heaps& to = option.leaves[0].heaps;
    auto run = static_cast<std::size_t>(
        std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin());
    // A run that has grown has merged across the next one.
    if (run % 2 == 1 && to[run] > from[run]) ++run;
    run /= 2;
    const BigInt left = to.size() == from.size() ? to[2 * run + 1] : 0;
    return fmt::format("run {}: delete {}, leaving {}", run + 1, from[2 * run + 1] - left, left);
  }

  // The strings of a and b.
  bool positions_of_size(std::int64_t size,
                         const std::function<bool(const Heaps&)>& visit) const override {
    std::vector<bool> letters(static_cast<std::size_t>(size));
    while (true) {
      Heaps string;
      for (const bool letter : letters) append(string, letter ? 1 : 0, 1);
      const auto last_a = std::find(letters.rbegin(), letters.rend(), false);
      if (!visit(string) || last_a == letters.rend()) return true;
      std::fill(letters.rbegin(), last_a, false);
      *last_a = true;
    }
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    const auto nim = as_nim(heaps);
    if (!nim) return std::nullopt;
    return Proved<BigInt>{nim_sum(*nim), by_theorem};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    const auto nim = as_nim(heaps);
    if (pass || !nim) return Coverage::none;
    for_each_nim_move(*nim, target, [&](std::size_t run, const BigInt& length) {
      return moves.add(*this, shortened(heaps, run, length));
    });
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    const auto nim = as_nim(heaps);
    return nim ? std::optional(nim_is_fickle(*nim)) : std::nullopt;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (!play.plain() || as_nim(heaps)) return std::nullopt;
    if (is_sandwich(heaps)) {
      if (const auto lost = star_has_value(heaps[1], heaps[5], heaps[3] - 1, context)) {
        return Proved<Outcome>{lost->value ? Outcome::P : Outcome::N, lost->method};
      }
    }
    if (lost_family(runs_of(heaps))) return Proved<Outcome>{Outcome::P, by_theorem};
    if (move_into_family(heaps, context.budget())) return Proved<Outcome>{Outcome::N, by_theorem};
    return std::nullopt;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (!play.plain()) return Coverage::none;
    if (is_sandwich(heaps)) {
      const Coverage coverage = sandwich_moves(heaps, moves, context);
      if (!moves.options().empty() || coverage == Coverage::all) return coverage;
    }
    auto option = move_into_family(heaps, context.budget());
    if (!option) return Coverage::none;
    moves.add(*this, std::move(*option));
    return Coverage::some;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    if (as_nim(heaps)) {
      working.sentences.emplace_back("No letter has two runs, so the runs are Nim heaps.");
    } else if (const auto family = lost_family(runs_of(heaps))) {
      working.sentences.push_back("The string " + reason(*family));
    } else if (is_sandwich(heaps)) {
      working.sentences.push_back(fmt::format(
          "Merging the outer runs loses, and only one of them can be emptied without leaving a "
          "single run. So the string is lost exactly when star-nim {} {} is worth {}.",
          brief(heaps[1]), brief(heaps[5]), brief(heaps[3] - 1)));
    } else if (const auto option = move_into_family(heaps, context.budget())) {
      working.sentences.push_back(fmt::format("One move leaves {}, which {}", quote(print(*option)),
                                              reason(*lost_family(runs_of(*option)))));
    }
  }

  // Merges and symmetry leave about length + 1/2 distinct choices for each run.
  std::uint64_t estimate(View state) const override {
    std::uint64_t steps = 16;
    for (std::size_t at = 1; at < state.size(); at += 2) {
      steps = saturating_product(steps, 2 * static_cast<std::uint64_t>(state[at]) + 1);
      if (steps < UINT64_MAX) steps = steps / 2 + 1;
    }
    return steps;
  }
  std::uint64_t steps_per_option(View state) const override { return 8 + state.size() / 2; }

 private:
  Coverage sandwich_moves(const Heaps& heaps, MoveList& moves, Context& context) const {
    const BigInt middle = heaps[3] - 1;
    const auto outer = star_moves(heaps[1], heaps[5], middle, context);
    if (!outer) return Coverage::none;
    for (const StarMove& move : *outer)
      moves.add(*this, shortened(heaps, 2 * move.token, move.square));

    if (middle > largest_middle_tried) {
      const auto worth = star_value(heaps[1], heaps[5], context);
      if (worth && worth->value < middle) moves.add(*this, shortened(heaps, 1, worth->value + 1));
      return worth ? Coverage::all : Coverage::some;
    }
    for (BigInt value = 0; value < middle; ++value) {
      const auto matches = star_has_value(heaps[1], heaps[5], value, context);
      if (!matches) return Coverage::some;
      if (matches->value) moves.add(*this, shortened(heaps, 1, value + 1));
    }
    return Coverage::all;
  }
};

}  // namespace

Description describe_strnim() {
  return {
      .name = "strnim",
      .title = "StrNim",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Delete adjacent equal letters from a string; the two sides close up. A number "
          "repeats the letter before it: a3b1000a2.",
      .source =
          "S. Mizuno, R. Yoshinaka and A. Shinohara, StrNim: a variant of Nim played on "
          "strings, arXiv:2503.16781.",
      .solved = {"If no letter has two runs, the runs are Nim heaps.",
                 "With no two equal neighbours, a string is lost exactly when its length is even.",
                 "A string is lost if its second half is its first half reversed and renamed, with "
                 "no letter staying itself.",
                 "Any string of blocks ba and a^k b^k is lost, and so is each even prefix of the "
                 "Thue-Morse word.",
                 "a^i b^j a^k is lost exactly when star-nim i k is worth j - 1."},
      .open = {"Other strings, and misère play where runs can merge, are searched."},
      .notes = {"The family of blocks and the link to Star Nim are reconstructed from a summary of "
                "the paper's results."},
      .examples = {"strnim abbbacc", "strnim a1000003b8a1000007"},
      .samples = {"strnim a{0..5}b{0..5}c{0..4}", "strnim a{1..8}b{1..7}a{1..8}",
                  "strnim a{0..2}b{1..3}a{1..3}b{1..2}a{0..2}b{0..1}",
                  "strnim a{1..2}b{0..1}c{1..2}a{1..2}c{0..1}b{1..2}", "strnim abcab{0..1}c"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<StrNim>();
      },
  };
}

}  // namespace bouton
