// Tables as a researcher would compute them by hand, for heaps below SIDE.
//   table_baseline circular|exact|wythoff3|scan|lines SIDE
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using Count = std::uint64_t;

// Counts the P-positions of a game that takes at least `least` from both heaps of a pair, by
// marking everything that can move to each of them.
Count sieve_pairs(int heaps, int side, bool neighbours_only, int least) {
  std::vector<std::array<int, 2>> pairs;
  for (int second = 1; second < heaps; ++second) {
    for (int first = 0; first < second; ++first) {
      const int gap = second - first;
      if (!neighbours_only || gap == 1 || gap == heaps - 1) pairs.push_back({second, first});
    }
  }
  std::vector<long> strides{1};
  for (int heap = 0; heap < heaps; ++heap) strides.push_back(strides.back() * side);
  std::vector<std::uint8_t> won(strides.back());
  Count lost = 0;
  for (auto cell = won.begin(); (cell = std::find(cell, won.end(), 0)) != won.end(); ++cell) {
    ++lost;
    for (const auto& pair : pairs) {
      const long outer = strides[pair[0]];
      const long inner = strides[pair[1]];
      const long rows = side - (cell - won.begin()) / outer % side;
      const long columns = side - (cell - won.begin()) / inner % side;
      for (long row = least; row < rows; ++row) {
        for (long column = least; column < columns; ++column)
          cell[row * outer + column * inner] = 1;
      }
    }
  }
  return lost;
}

// The sum of x + y + z over the P-positions x <= y <= z of three-heap Wythoff, by the same sieve.
Count sieve_wythoff(long side) {
  std::vector<std::uint64_t> won(side * side * side / 64 + 1);
  Count total = 0;
  for (long cell = 0; cell < side * side * side; ++cell) {
    if ((won[cell / 64] >> (cell % 64) & 1) != 0) continue;
    const std::array<long, 3> at{cell / side / side, cell / side % side, cell % side};
    if (std::is_sorted(at.begin(), at.end())) total += at[0] + at[1] + at[2];
    for (int heaps = 1; heaps < 8; ++heaps) {
      long stride = 0;
      long largest = 0;
      for (int heap = 0; heap < 3; ++heap) {
        stride = stride * side + (heaps >> heap & 1);
        largest = std::max(largest, at[heap] * (heaps >> heap & 1));
      }
      for (long step = 1, to = cell + stride; largest + step < side; ++step, to += stride) {
        won[to / 64] |= Count{1} << (to % 64);
      }
    }
  }
  return total;
}

// The sum of the Grundy values of Wythoff's game, visiting every option.
Count scan_wythoff(long side) {
  std::vector<std::uint16_t> values(side * side);
  std::vector<int> stamps(3 * side, -1);
  Count total = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    const long x = cell / side;
    const long y = cell % side;
    const auto mark = [&](long steps, long stride) {
      for (long step = 1; step <= steps; ++step) stamps[values[cell - step * stride]] = cell;
    };
    mark(x, side);
    mark(y, 1);
    mark(std::min(x, y), side + 1);
    const auto gap =
        std::find_if(stamps.begin(), stamps.end(), [&](int stamp) { return stamp != cell; });
    total += values[cell] = static_cast<std::uint16_t>(gap - stamps.begin());
  }
  return total;
}

// The same, with a bit set of values for each row, column and diagonal.
Count lines_wythoff(long side) {
  const long words = 3 * side / 64 + 1;
  std::vector<std::uint64_t> columns(side * words);
  std::vector<std::uint64_t> diagonals(2 * side * words);
  Count total = 0;
  for (long x = 0; x < side; ++x) {
    std::vector<std::uint64_t> row(words);
    for (long y = 0; y < side; ++y) {
      std::uint64_t* column = &columns[y * words];
      std::uint64_t* diagonal = &diagonals[(side + x - y) * words];
      long word = 0;
      while (~(row[word] | column[word] | diagonal[word]) == 0) ++word;
      const int bit = std::countr_one(row[word] | column[word] | diagonal[word]);
      for (std::uint64_t* line : {row.data(), column, diagonal}) line[word] |= Count{1} << bit;
      total += 64 * word + bit;
    }
  }
  return total;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string job = argv[1];
  const int side = std::stoi(argv[2]);
  Count answer = 0;
  if (job == "circular") answer = sieve_pairs(6, side, true, 0);
  if (job == "exact") answer = sieve_pairs(5, side, false, 1);
  if (job == "wythoff3") answer = sieve_wythoff(side);
  if (job == "scan") answer = scan_wythoff(side);
  if (job == "lines") answer = lines_wythoff(side);
  std::puts(std::to_string(answer).c_str());
  return 0;
}
