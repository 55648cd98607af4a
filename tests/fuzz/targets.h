// What the fuzzer feeds its bytes to. A target may throw Error; anything else is a finding.
#pragma once

#include <string_view>

namespace bouton::fuzz {

using Target = void (*)(std::string_view bytes);

// Null for an unknown name.
Target target_named(std::string_view name);

}  // namespace bouton::fuzz
