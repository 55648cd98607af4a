// Lists of heaps in their loose spellings, and the limits on how much one position may hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/reader.h"

namespace bouton {

inline constexpr std::size_t max_heaps = 10'000'000;
inline constexpr std::size_t max_ranges = 1'000'000;
// A few characters can spell a long number, so the length of the text bounds neither memory (all
// digits together) nor time (numbers of more than long_digits).
inline constexpr std::uint64_t max_total_digits = 100'000'000;
inline constexpr std::uint64_t long_digits = 5'000;
inline constexpr std::size_t max_long_numbers = 200;

// The commonest input, quickly: short decimal numbers parted by spaces or single commas, with
// nothing to remark on. For anything else it returns no heaps.
Heaps read_plain_heaps(std::string_view text);

// Reads the lists of one position, whose limits and notes they share.
class ListReader {
 public:
  struct RangeAt {
    Range range;
    std::size_t heap = 0;
  };

  explicit ListReader(std::vector<std::string>* notes) : notes_(notes) {}

  // Ranges are refused unless `ranges` is given; each then stands in the list as its first value.
  Heaps read(Text text, std::vector<RangeAt>* ranges = nullptr);
  // Counts a number against the limits. read() counts its own.
  void count(const BigInt& number, Text where);
  // Keeps a remark for the user, unless it is a repeat or there are several already.
  void note(std::string remark);

 private:
  void read_family_item(Text item, Heaps& heaps, std::vector<RangeAt>& ranges);

  std::vector<std::string>* notes_;
  std::size_t heaps_ = 0;
  std::size_t ranges_ = 0;
  std::size_t long_numbers_ = 0;
  std::uint64_t digits_ = 0;
};

}  // namespace bouton
