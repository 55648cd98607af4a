#include "rulesets/shared/lost_strings.h"

#include <algorithm>
#include <array>

namespace bouton {
namespace {

// The two middle letters differ, so the middle falls between two runs.
bool is_mirrored(const Runs& runs) {
  if (runs.size() % 2 == 1) return false;
  std::array<int, alphabet_size> image;
  std::array<int, alphabet_size> source;
  image.fill(-1);
  source.fill(-1);
  for (std::size_t at = 0; at < runs.size() / 2; ++at) {
    const LetterRun& left = runs[at];
    const LetterRun& right = runs[runs.size() - 1 - at];
    if (left.length != right.length || left.letter == right.letter) return false;
    int& to = image[static_cast<std::size_t>(left.letter)];
    int& from = source[static_cast<std::size_t>(right.letter)];
    if (to < 0 && from < 0) {
      to = right.letter;
      from = left.letter;
    }
    if (to != right.letter) return false;
  }
  return true;
}

// Each block takes all that is left of one run, and as much from the next. Reversing such a string
// and exchanging its letters gives another, so one direction is enough.
bool is_blocks(const Runs& runs, int a) {
  BigInt left = runs[0].length;
  for (std::size_t at = 0; at + 1 < runs.size(); ++at) {
    if (at >= 1 && runs[at + 1].letter != runs[at - 1].letter) return false;
    if (left > runs[at + 1].length || (runs[at].letter != a && left > 1)) return false;
    left = runs[at + 1].length - left;
  }
  return left == 0;
}

}  // namespace

bool is_alternating(const Runs& runs) {
  return std::all_of(runs.begin(), runs.end(),
                     [](const LetterRun& run) { return run.length == 1; });
}

std::optional<LostFamily> lost_family(const Runs& runs) {
  if (runs.size() % 2 == 0 && is_alternating(runs)) return LostFamily::alternating;
  if (is_mirrored(runs)) return LostFamily::mirrored;
  if (runs.size() >= 2 && (is_blocks(runs, runs[0].letter) || is_blocks(runs, runs[1].letter))) {
    return LostFamily::blocks;
  }
  return std::nullopt;
}

}  // namespace bouton
