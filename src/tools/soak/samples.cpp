#include "tools/soak/samples.h"

#include <array>

namespace bouton::soak {
namespace {

// Replaces each {A..B} by what `rewrite` makes of a number in that range, given the text before it.
template <typename Rewrite>
std::string fill(const std::string& sample, Random& random, Rewrite rewrite) {
  std::string text;
  std::string range;
  for (const char letter : sample) {
    if (letter == '}') {
      const std::uint64_t least = std::stoull(range.substr(1));
      const std::uint64_t most = std::stoull(range.substr(range.rfind('.') + 1));
      text += rewrite(BigInt(least + below(most - least + 1, random)), text).str();
      range.clear();
    } else {
      (letter == '{' || !range.empty() ? range : text) += letter;
    }
  }
  return text;
}

bool ends_in_parameters(const std::string& text) {
  const std::size_t mark = text.find_last_of(" :");
  return mark != std::string::npos && text[mark] == ':';
}

}  // namespace

std::string draw(const std::string& sample, Random& random) {
  return fill(sample, random, [](BigInt number, const std::string& /*text*/) { return number; });
}

std::string draw_shifted(const std::string& sample, const BigInt& shift, Random& random) {
  const std::uint64_t small_in_four = below(3, random);
  const bool small_parameters = below(4, random) > 0;
  return fill(sample, random, [&](const BigInt& number, const std::string& text) {
    const bool stays =
        (small_parameters && ends_in_parameters(text)) || below(4, random) < small_in_four;
    return stays ? number : number + shift;
  });
}

std::string draw_huge(const std::string& sample, Random& random) {
  constexpr std::array<std::uint64_t, 6> exponents = {31, 32, 53, 62, 63, 64};
  const BigInt edge = BigInt(1) << exponents[below(exponents.size(), random)];
  return draw_shifted(sample, edge - below(8, random), random);
}

}  // namespace bouton::soak
