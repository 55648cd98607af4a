// One libFuzzer program for every target; BOUTON_FUZZ_TARGET chooses. Run it by scripts/fuzz.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "bouton/budget.h"
#include "bouton/error.h"
#include "targets.h"

namespace {

bouton::fuzz::Target chosen_target() {
  const char* name = std::getenv("BOUTON_FUZZ_TARGET");
  if (const auto target = bouton::fuzz::target_named(name != nullptr ? name : "")) return target;
  std::fputs("set BOUTON_FUZZ_TARGET to the name of a file in tests/fuzz/seeds\n", stderr);
  std::exit(2);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const bouton::fuzz::Target target = chosen_target();
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const bouton::Error&) {
    return 0;
  } catch (const bouton::OutOfSteps&) {
    return 0;
  }
  return 0;
}
