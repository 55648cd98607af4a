// Answers a position whose moves are cones by solving the whole box below it. A small box is kept
// for the next question; a large one is streamed, noting only the position's own options.
#include <algorithm>
#include <numeric>
#include <set>

#include "core/text.h"
#include "engines/table/sweep.h"
#include "engines/table/values.h"
#include "planner/by_search.h"
#include "planner/optional_work.h"
#include "planner/strategy.h"

namespace bouton {
namespace {

// Outcomes are kept, at a bit each, for a box of at most this many bytes.
constexpr double max_kept_bytes = 32 << 20;
// A streamed box remembers this many winning moves.
constexpr std::size_t max_streamed_moves = 100'000;
// A table of this many steps costs too little to weigh against anything else.
constexpr double cheap_steps = 1e5;
// A position of few heaps is refused, after a short search, if search would need this many times
// the memory there is. Many small heaps often have structure that the estimate cannot see.
constexpr double search_leeway = 20;
constexpr std::size_t max_heaps_refused = 8;
constexpr std::uint64_t steps_for_luck = 10'000'000;

// An empty list of extents holds nothing.
bool within(const State& heaps, const State& extents) {
  return std::equal(heaps.begin(), heaps.end(), extents.begin(), extents.end(), std::less<>());
}

// Gathers distinct options, keeping the first `limit` in lexicographic order.
struct OptionSet {
  void add(State heaps) {
    options.insert(std::move(heaps));
    if (options.size() <= limit) return;
    options.erase(std::prev(options.end()));
    complete = false;
  }

  std::size_t limit = max_streamed_moves;
  std::set<State> options;
  bool complete = true;
};

// What is known of one ruleset, number of heaps, way of playing and quantity.
struct Known {
  explicit Known(Budget& budget) : losing(budget) {}

  bool covers(const State& heaps) const { return within(heaps, extents); }
  // The value, or 0 for P and 1 for N.
  std::int64_t at(View cell) const {
    const auto index = static_cast<std::uint64_t>(dot(cell, strides));
    return values ? (*values)[index] : test_bit(losing.data(), index) ? 0 : 1;
  }

  void drop_tables() {
    extents.clear();
    values.reset();
    losing = Buffer<Word>(losing.get_allocator());
    streamed.clear();
    streamed_moves = {};
  }

  // A box around the earlier questions, and the steps that they took.
  State asked;
  double spent = 0;

  // The kept box.
  std::optional<ConeGame> game;
  State extents;
  State strides;
  std::optional<Cells> values;
  Buffer<Word> losing;

  // A box that search does better, and whose options it will be asked about next.
  State left_to_search;

  // The position streamed last.
  State streamed;
  bool streamed_is_lost = false;
  OptionSet streamed_moves;
};

// The longest side goes first, for small slabs, and the next longest last, for long rows.
ConeGame game_on(const std::vector<Cone>& cones, const State& extents, Play play) {
  std::vector<std::size_t> order(extents.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return extents[a] < extents[b]; });
  std::rotate(order.begin(), order.end() - 1, order.end());
  return {cones, extents, order, play};
}

double kept_bytes(const ConeGame& game) {
  return static_cast<double>(Layout(game.sides).slab_words() * sizeof(Word)) *
         static_cast<double>(game.sides[0]);
}

// A box for both the old questions and the new, with room for more in the same direction.
State grown(State extents, const State& old) {
  for (std::size_t heap = 0; heap < old.size(); ++heap) {
    const std::int64_t room = extents[heap] / std::ssize(old);
    extents[heap] = extents[heap] > old[heap] ? extents[heap] + room : old[heap];
  }
  return extents;
}

// Search visits each order of interchangeable heaps once, which can outweigh everything else.
Cost cost_of_search(const ConeGame& game, const Traits& traits) {
  const auto longest = static_cast<double>(*std::max_element(game.sides.begin(), game.sides.end()));
  double sorted = 1;
  for (std::size_t i = 0; i < game.order.size(); ++i) {
    sorted *= (longest + static_cast<double>(i)) / static_cast<double>(i + 1);
  }
  const double positions = traits.interchangeable ? std::min(sorted, game.cells()) : game.cells();
  double options = 1;
  for (const Cone& cone : game.cones) {
    double moves = 1;
    for (const State& generator : cone.generators) {
      const std::size_t axis = leading_axis(generator);
      moves *=
          (1 + static_cast<double>(game.sides[axis]) / static_cast<double>(generator[axis])) / 2;
    }
    options += moves;
  }
  constexpr double bytes_per_position = 32;
  constexpr double steps_per_option = 5;
  return {positions * bytes_per_position, positions * options * steps_per_option};
}

// One question about one term.
class Question {
 public:
  Question(const Term& term, Play play, bool values, Context& context)
      : rules_(*term.rules),
        play_(play),
        values_(values),
        context_(context),
        budget_(context.budget()) {
    if (!rules_.traits().plain_heaps || term.heaps.empty() || term.heaps.size() > max_cone_heaps)
      return;
    const std::optional<State> heaps = to_state(term.heaps);
    if (!heaps) return;
    heaps_ = *heaps;
    const std::string key = fmt::format("table {} {} {:d}{:d}{:d}", rules_.spelling(),
                                        heaps_.size(), play.misere, play.pass, values);
    Known& known = context.cache<Known>(key, budget_);
    if (known.covers(heaps_) || known.streamed == heaps_ || solve(known)) known_ = &known;
  }

  bool answered() const { return known_ != nullptr; }

  std::int64_t answer() const {
    if (known_->covers(heaps_)) return known_->at(known_->game->cell_of(heaps_));
    return known_->streamed_is_lost ? 0 : 1;
  }

  Coverage moves_to(std::int64_t target, MoveList& moves) const {
    const OptionSet found =
        known_->covers(heaps_) ? kept_options(target, moves.room()) : known_->streamed_moves;
    for (const State& option : found.options) {
      if (!add_move(option, moves)) break;
    }
    return found.complete ? Coverage::all : Coverage::some;
  }

 private:
  Cost cost(const ConeGame& game) const {
    return values_ ? cost_of_values(game, budget_) : Sweep::cost(game, 0);
  }

  bool keepable(const ConeGame& game) const {
    const double kept = values_ ? 0 : kept_bytes(game);
    return kept <= max_kept_bytes && cost(game).fits_memory(budget_, kept);
  }

  // One box for all the questions so far is built once they have cost as much one by one.
  bool worth_building(const Cost& wide, const Known& known) const {
    return wide.steps <= cheap_steps + 2 * known.spent &&
           attempt(budget_, [&] { budget_.expect_steps(2 * wide.whole_steps()); });
  }

  bool solve(Known& known) {
    State extents = heaps_;
    for (std::int64_t& extent : extents) ++extent;
    if (within(heaps_, known.left_to_search)) return false;
    const std::optional<std::vector<Cone>> cones = rules_.cones(heaps_.size());
    if (!cones) return false;
    ConeGame game = game_on(*cones, extents, play_);
    const Cost search = cost_of_search(game, rules_.traits());
    const Cost needed = game.cells() > max_cone_cells ? beyond_reach : cost(game);
    if (needed.steps > 10 * cheap_steps && search.steps < needed.steps &&
        search.fits_memory(budget_)) {
      known.left_to_search = extents;
      return false;
    }
    if (game.cells() > max_cone_cells) return give_up(game, search);
    budget_.expect_steps(needed.whole_steps());

    known.drop_tables();
    if (!needed.fits(budget_)) return give_up(game, search);
    if (!keepable(game)) {
      stream(game, known);
      return true;
    }

    known.asked = grown(extents, known.asked);
    known.spent += needed.steps;
    if (known.asked != extents) {
      ConeGame wide = game_on(*cones, known.asked, play_);
      if (wide.cells() > max_cone_cells || !keepable(wide)) {
        known.asked = extents;
      } else if (worth_building(cost(wide), known)) {
        game = std::move(wide);
        extents = known.asked;
      }
    }
    keep(game, known);
    known.extents = extents;
    known.game = std::move(game);
    return true;
  }

  // Leaves the term to search, unless that would only spend the whole budget to fail.
  bool give_up(const ConeGame& game, const Cost& search) const {
    const bool unbounded = std::any_of(game.cones.begin(), game.cones.end(),
                                       [](const Cone& cone) { return !cone.generators.empty(); });
    const bool hopeless = unbounded && heaps_.size() <= max_heaps_refused &&
                          !Cost{search.bytes / search_leeway}.fits_memory(budget_);
    if (!hopeless || budget_.rationed()) return false;
    // The game may still fall apart, or be won at the first try.
    const Position position = position_of(rules_.term(to_heaps(heaps_)), play_.pass);
    const bool found = attempt(budget_, [&] {
      const Allowance allowance(budget_, steps_for_luck);
      if (values_) {
        searched_value(position, context_);
      } else {
        searched_outcome(position, play_.misere, context_);
      }
    });
    if (found) return false;
    throw LimitError(fmt::format(
        "no theorem gives the {} of {}, and the positions below it are too many for the memory "
        "limit of {} or the time limit of {} s; raise them with --memory-limit and --time-limit",
        values_ ? "Grundy value" : "outcome", quote(to_string(position)),
        bytes_in_words(budget_.limits().bytes), budget_.limits().seconds));
  }

  void keep(const ConeGame& game, Known& known) const {
    if (values_) {
      known.values = grundy_values(game, budget_);
      known.strides = row_major_strides(game.sides);
      return;
    }
    Sweep sweep(game, 0, budget_);
    const std::size_t words = sweep.layout().slab_words();
    known.strides = sweep.layout().strides;
    known.losing.reserve(words * game.sides[0]);
    while (!sweep.finished()) {
      sweep.advance_some([&](std::int64_t /*value*/, const Word* cells, std::uint64_t /*count*/) {
        known.losing.insert(known.losing.end(), cells, cells + words);
      });
    }
  }

  void stream(const ConeGame& game, Known& known) const {
    const State position = game.cell_of(heaps_);
    Sweep sweep(game, 0, budget_);
    const Layout& layout = sweep.layout();
    while (!sweep.finished()) {
      sweep.advance_some([&](std::int64_t /*value*/, const Word* cells, std::uint64_t /*count*/) {
        // The last slab is the position's own.
        known.streamed_is_lost = test_bit(cells, layout.bit_in_slab(position));
        game.for_each_option(position, sweep.slab(), budget_, [&](View option) {
          if (test_bit(cells, layout.bit_in_slab(option)))
            known.streamed_moves.add(game.heaps_of(option));
        });
      });
    }
    known.streamed = heaps_;
  }

  OptionSet kept_options(std::int64_t target, std::size_t room) const {
    const ConeGame& game = *known_->game;
    const State position = game.cell_of(heaps_);
    // One more than fits tells the list that it was cut short.
    OptionSet found{.limit = std::max(room, room + 1)};
    for (std::int64_t slab = 0; slab <= position[0]; ++slab) {
      game.for_each_option(position, slab, budget_, [&](View option) {
        if (known_->at(option) == target) found.add(game.heaps_of(option));
      });
    }
    return found;
  }

  bool add_move(const State& option, MoveList& moves) const {
    if (!rules_.traits().additive) return moves.add(rules_, to_heaps(option));
    const auto heap = std::mismatch(option.begin(), option.end(), heaps_.begin()).first;
    return moves.add(rules_, {*heap}, heap - option.begin());
  }

  const Ruleset& rules_;
  Play play_;
  bool values_;
  Context& context_;
  Budget& budget_;
  State heaps_;
  const Known* known_ = nullptr;
};

class ByTable final : public Strategy {
 public:
  std::optional<Proved<BigInt>> value(const Term& term, bool pass, Context& context) override {
    const Question question(term, {.pass = pass}, true, context);
    if (!question.answered()) return std::nullopt;
    return Proved<BigInt>{question.answer(), cone_method()};
  }

  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    const Question question(term, play, false, context);
    if (!question.answered()) return std::nullopt;
    return Proved<Outcome>{question.answer() == 0 ? Outcome::P : Outcome::N, cone_method()};
  }

  Coverage moves_to_value(const Term& term, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) override {
    if (target.is_zero()) return winning_moves(term, {.pass = pass}, moves, context);
    const Question question(term, {.pass = pass}, true, context);
    if (!question.answered()) return Coverage::none;
    return target.fits() ? question.moves_to(target.small(), moves) : Coverage::all;
  }

  Coverage winning_moves(const Term& term, Play play, MoveList& moves, Context& context) override {
    const Question question(term, play, false, context);
    return question.answered() ? question.moves_to(0, moves) : Coverage::none;
  }

  void explain(const Term& term, Play /*play*/, Working& working, Context& /*context*/) override {
    BigInt positions = 1;
    for (const BigInt& heap : term.heaps) positions *= heap + 1;
    working.sentences.push_back(fmt::format(
        "The table holds the {} with no larger heap than these, each solved from its options.",
        counted(positions, "position")));
  }
};

}  // namespace

std::unique_ptr<Strategy> by_table() { return std::make_unique<ByTable>(); }

}  // namespace bouton
