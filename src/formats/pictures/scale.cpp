#include "formats/pictures/scale.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace bouton::picture {
namespace {

constexpr std::int64_t max_plain_number = 1'000'000'000;

// The least of 1, 2, 5, 10, 20... or 0.5, 0.2... that is not below `rough`.
double round_step(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double digit : {1, 2, 5}) {
    if (digit * power >= rough) return digit * power;
  }
  return 10 * power;
}

std::string number_text(double number, Scale::Numbers numbers) {
  if (numbers == Scale::Numbers::powers_of_ten) number = std::pow(10, number);
  if (numbers == Scale::Numbers::real || std::abs(number) >= 1e12)
    return fmt::format("{:g}", number);
  return std::to_string(std::llround(number));
}

}  // namespace

Scale Scale::of_cells(const std::string& label, const BigInt& first, std::int64_t count) {
  const bool plain = abs(first) < max_plain_number;
  const char sign = first < 0 ? '+' : '-';
  return {.label = plain ? label : fmt::format("{} {} {}", label, sign, brief(abs(first))),
          .least = -0.5,
          .most = static_cast<double>(count) - 0.5,
          .zero = plain ? first.small() : 0};
}

Scale Scale::padded(double share) const {
  Scale wider = *this;
  wider.least -= share * (most - least);
  wider.most += share * (most - least);
  return wider;
}

std::vector<Tick> Scale::ticks(double most_steps) const {
  const double rough = (most - least) / std::max(most_steps, 2.0);
  const double step = round_step(numbers == Numbers::real ? rough : std::max(rough, 1.0));
  const auto origin = static_cast<double>(zero);
  std::vector<Tick> all;
  for (std::int64_t index = std::llround(std::ceil((least + origin) / step));; ++index) {
    const double number = static_cast<double>(index) * step;
    if (number - origin > most) return all;
    all.push_back({number - origin, number_text(number, numbers)});
  }
}

}  // namespace bouton::picture
