// Integer partitions as runs of equal parts, longest first: 5,5,5,2 is the list 5 3 2 1.
// The templates serve both BigInt, for theorems, and machine integers, for search.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

// Adds `count` parts, no longer than the last, to the partition that starts at runs[first].
template <typename Int>
void append_parts(std::vector<Int>& runs, const Int& part, const Int& count,
                  std::size_t first = 0) {
  if (part == 0 || count == 0) return;
  if (runs.size() > first && runs[runs.size() - 2] == part) {
    runs.back() += count;
  } else {
    runs.push_back(part);
    runs.push_back(count);
  }
}

template <typename Runs>
auto row_count(const Runs& runs) {
  typename Runs::value_type rows = 0;
  for (std::size_t at = 1; at < runs.size(); at += 2) rows += runs[at];
  return rows;
}

// Appends the partition whose rows are the columns of `runs`.
template <typename Runs, typename Int>
void append_conjugate(const Runs& runs, std::vector<Int>& out) {
  Int height = row_count(runs);
  Int covered = 0;
  for (std::size_t end = runs.size(); end > 0; end -= 2) {
    out.push_back(height);
    out.push_back(runs[end - 2] - covered);
    covered = runs[end - 2];
    height -= runs[end - 1];
  }
}

Heaps conjugate(const Heaps& runs);
// Replaces the partition that starts at state[first] by its conjugate, if that is the wider.
void orient_partition(State& state, std::size_t first);
// The partition with these (part, count) pairs, given longest first; empty ones are dropped.
Heaps partition_of(const Heaps& pairs);

// `4,2,1` in any order; `5x3` is three parts of 5.
Heaps read_partition(Text word);
std::string print_partition(const Heaps& runs);

// Visits the partitions of `cells` until `visit` returns false.
void for_each_partition(std::int64_t cells, const std::function<bool(const Heaps&)>& visit);

}  // namespace bouton
