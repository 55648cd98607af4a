#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

fmt::appender fmt::formatter<bouton::BigInt>::format(const bouton::BigInt& number,
                                                     fmt::format_context& context) const {
  return fmt::formatter<fmt::string_view>::format(number.str(), context);
}

namespace bouton {
namespace {

template <typename Items, typename Print>
std::string join_with(const Items& items, std::string_view separator, Print print) {
  std::string text;
  bool first = true;
  for (const auto& item : items) {
    if (!first) text += separator;
    text += print(item);
    first = false;
  }
  return text;
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  return join_with(words, separator, [](const std::string& word) -> auto& { return word; });
}

std::string join(const Heaps& numbers, std::string_view separator) {
  return join_with(numbers, separator, [](const BigInt& number) { return number.str(); });
}

std::string join(std::span<const std::int64_t> numbers, std::string_view separator) {
  return join_with(numbers, separator, [](std::int64_t number) { return std::to_string(number); });
}

std::string in_words(const std::vector<std::string>& items) {
  if (items.size() < 2) return join(items, "");
  return join(std::vector<std::string>(items.begin(), items.end() - 1), ", ") + " and " +
         items.back();
}

std::string counted(const BigInt& count, std::string_view noun) {
  return fmt::format("{} {}{}", brief(count), noun, count == 1 ? "" : "s");
}

std::string brief(const BigInt& number) {
  std::string digits = number.str();
  if (digits.size() <= 40) return digits;
  return fmt::format("{}...{} ({} digits)", digits.substr(0, 12), digits.substr(digits.size() - 12),
                     digits.size());
}

std::string quote(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && continues_character(text[length])) --length;
  std::string quoted = "'";
  for (const char byte : text.substr(0, length)) {
    quoted += static_cast<unsigned char>(byte) < ' ' || byte == '\x7f' ? '?' : byte;
  }
  return quoted + (length < text.size() ? "...'" : "'");
}

std::string bytes_in_words(std::uint64_t bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  auto amount = static_cast<double>(bytes) / 1024;
  const char* unit = "KMGTPE";
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}B", amount, *unit);
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  std::string best;
  std::size_t least = std::max<std::size_t>(word.size() / 3, 1) + 1;
  if (word.size() > 64) return best;
  for (const std::string& candidate : candidates) {
    // A swap of two letters costs two edits, and an abbreviation many, yet both are near misses.
    const bool near =
        (word.size() >= 4 && candidate.starts_with(word)) ||
        std::is_permutation(word.begin(), word.end(), candidate.begin(), candidate.end());
    const std::size_t distance = near ? 1 : edit_distance(word, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string wrap(std::string_view paragraph, std::size_t indent, std::size_t width) {
  std::string text;
  const std::size_t room = width - indent;
  while (!paragraph.empty()) {
    std::size_t end = paragraph.find('\n');
    if (std::min(end, paragraph.size()) > room) {
      end = paragraph.rfind(' ', room);
      if (end == std::string_view::npos) end = paragraph.find_first_of(" \n");
    }
    if (end != 0) text.append(indent, ' ').append(paragraph.substr(0, end));
    text += '\n';
    paragraph.remove_prefix(end == std::string_view::npos ? paragraph.size() : end + 1);
  }
  return text;
}

}  // namespace bouton
