// Solves a position, then adds a ruleset, which at once works in sums, tables and misère play.
#include <bouton/bouton.h>

#include <iostream>

namespace {

// Take one counter from a heap, or cut an even heap into two halves.
class Halving final : public bouton::Ruleset {
 public:
  Halving() : Ruleset("halving", {.additive = true, .interchangeable = true}) {}

  void moves(bouton::View state, bouton::Sink& sink) const override {
    const std::int64_t heap = state[0];
    if (heap == 0 || !sink.leave({heap - 1})) return;
    if (heap % 2 == 0) sink.leave_heaps({heap / 2, heap / 2});
  }
};

bouton::RulesetPtr make_halving(std::span<const bouton::Text> parameters, bouton::Catalogue&) {
  if (!parameters.empty()) throw bouton::InputError("halving takes no parameters");
  return std::make_shared<Halving>();
}

void print(const bouton::Solution& solution) {
  const bool wins = solution.outcome == bouton::Outcome::N;
  std::cout << to_string(solution.position) << (solution.misere ? ", misère" : "")
            << ": the player to move " << (wins ? "wins" : "loses") << '\n';
  for (const bouton::Move& move : solution.winning_moves) {
    std::cout << "  move to " << to_string(move.to) << '\n';
  }
}

}  // namespace

int main() try {
  bouton::Solver solver;
  print(solver.solve("1 3 5"));

  solver.add({.name = "halving",
              .title = "Halving",
              .usage = "halving HEAP...",
              .rules = "Take one counter from a heap, or cut an even heap into two halves.",
              .make = make_halving});
  print(solver.solve("halving 6 + nim 3"));
  print(solver.solve("halving 2", {.misere = true}));

  const bouton::ValueTable table = solver.table("halving 0..12");
  std::cout << table.family << ':';
  for (std::uint64_t heap = 0; heap < table.size; ++heap) std::cout << ' ' << table[heap];
  std::cout << '\n';
} catch (const bouton::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
