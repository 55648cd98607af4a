#include "tools/soak/samples.h"

#include <array>

#include "bouton/bigint.h"

namespace bouton::soak {
namespace {

// Replaces each {A..B} by what `rewrite` makes of a number in that range and of its place.
template <typename Rewrite>
std::string fill(std::string text, Random& random, Rewrite rewrite) {
  for (std::size_t close = text.find('}'); close != std::string::npos; close = text.find('}')) {
    const std::size_t open = text.rfind('{', close);
    const std::uint64_t least = std::stoull(text.substr(open + 1));
    const std::uint64_t most = std::stoull(text.substr(text.find("..", open) + 2));
    const BigInt number = least + below(most - least + 1, random);
    text.replace(open, close + 1 - open, rewrite(number, text, open).str());
  }
  return text;
}

bool is_parameter(const std::string& text, std::size_t at) {
  const std::size_t mark = text.find_last_of(" :", at);
  return mark != std::string::npos && text[mark] == ':';
}

}  // namespace

std::string draw(std::string sample, Random& random) {
  return fill(
      std::move(sample), random,
      [](BigInt number, const std::string& /*text*/, std::size_t /*at*/) { return number; });
}

std::string draw_huge(std::string sample, Random& random) {
  constexpr std::array<std::uint64_t, 6> exponents = {31, 32, 53, 62, 63, 64};
  const BigInt edge = BigInt(1) << exponents[below(exponents.size(), random)];
  const BigInt shift = edge - below(8, random);
  const std::uint64_t small_in_four = below(3, random);
  return fill(std::move(sample), random,
              [&](const BigInt& number, const std::string& text, std::size_t at) {
                const bool stays = is_parameter(text, at) || below(4, random) < small_in_four;
                return stays ? number : number + shift;
              });
}

}  // namespace bouton::soak
