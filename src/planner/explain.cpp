#include "planner/explain.h"

#include <algorithm>

#include "core/text.h"
#include "maths/nimbers.h"

namespace bouton {
namespace {

constexpr std::size_t max_labels = 64;
constexpr std::size_t max_label_length = 48;

void explain_normal_nim(const Heaps& heaps, Working& working) {
  const BigInt total = nim_sum(heaps);
  if (total.is_zero()) {
    working.sentences.emplace_back(
        "Write the heaps in binary. Every column has an even number of ones, so the Nim-sum is 0.");
    working.sentences.emplace_back(
        "Any move changes one heap, which makes some column odd; the opponent can then make every "
        "column even again, and so on to the end.");
    return;
  }
  const std::uint64_t top = total.bit_length() - 1;
  const auto heap =
      std::find_if(heaps.begin(), heaps.end(), [&](const BigInt& h) { return h.bit(top); });
  working.sentences.push_back(fmt::format(
      "Write the heaps in binary. {} an odd number of ones, so the Nim-sum is {}, not 0.",
      total.popcount() == 1 ? "One column has" : fmt::format("{} columns have", total.popcount()),
      brief(total)));
  working.sentences.push_back(fmt::format(
      "To win, pick a heap with a 1 in the leftmost odd column and flip its digits in all the odd "
      "columns: heap {} goes from {} to {}. Every column is then even, and whatever the opponent "
      "does, you can make them even again.",
      heap - heaps.begin() + 1, brief(*heap), brief(*heap ^ total)));
}

void explain_misere_nim(const Heaps& heaps, Working& working) {
  const auto singles = std::count(heaps.begin(), heaps.end(), BigInt(1));
  const auto is_large = [](const BigInt& heap) { return heap > 1; };
  const auto large = std::count_if(heaps.begin(), heaps.end(), is_large);
  if (large > 1) {
    explain_normal_nim(heaps, working);
    working.sentences.emplace_back(
        "At least two heaps are larger than 1, so misère play changes nothing yet. The switch "
        "comes "
        "on the move that would leave only single objects: leave an odd number of them.");
  } else if (large == 1) {
    const auto heap = std::find_if(heaps.begin(), heaps.end(), is_large);
    working.sentences.push_back(fmt::format(
        "Only heap {} is larger than 1, so the misère rule applies: leave an odd number of single "
        "objects, and the opponent will take the last.",
        heap - heaps.begin() + 1));
    working.sentences.push_back(
        fmt::format("That means leaving {} in that heap, where normal play would leave {}.",
                    1 - singles % 2, singles % 2));
  } else {
    working.sentences.push_back(fmt::format(
        "No heap is larger than 1, so the misère rule reverses the normal verdict: each move takes "
        "one heap, and with an {} number of them ({}) the {} takes the last.",
        singles % 2 == 1 ? "odd" : "even", singles,
        singles % 2 == 1 ? "player to move" : "opponent"));
  }
}

}  // namespace

Grid table_of_values(const Heaps& values, const std::function<std::string(std::size_t)>& name) {
  std::vector<std::string> labels;
  for (std::size_t index = 0; index < std::min(values.size(), max_labels); ++index) {
    std::string label = name(index);
    if (label.size() > max_label_length) label.replace(max_label_length - 3, label.size(), "...");
    labels.push_back(fmt::format("{} = {}", label, brief(values[index])));
  }
  return binary_table(labels, values);
}

void explain_nim(const Heaps& heaps, bool misere, Working& working) {
  if (std::all_of(heaps.begin(), heaps.end(), [](const BigInt& heap) { return heap.is_zero(); })) {
    explain_finished(misere, working);
  } else if (misere) {
    explain_misere_nim(heaps, working);
  } else {
    explain_normal_nim(heaps, working);
  }
  working.grids.push_back(
      table_of_values(heaps, [](std::size_t index) { return fmt::format("heap {}", index + 1); }));
}

void explain_sum(const BigInt& total, Working& working) {
  working.sentences.push_back(fmt::format(
      "By the Sprague-Grundy theorem each independent part plays like a Nim heap the size of its "
      "value, and the values add in binary without carrying. Their Nim-sum is {}, so {}.",
      brief(total),
      total.is_zero()
          ? "every move leaves a Nim-sum that the opponent can return to 0"
          : "a move wins if it changes one part's value so that the Nim-sum becomes 0"));
}

void explain_finished(bool misere, Working& working) {
  working.sentences.emplace_back(
      misere ? "The game is over. The opponent made the last move, which loses in misère play."
             : "The game is over. The player to move has no move, and has lost.");
}

}  // namespace bouton
