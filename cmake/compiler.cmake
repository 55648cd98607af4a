# Flags and build accelerators shared by every target.

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

if(EMSCRIPTEN)
  # The page has to be downloaded, so everything but the engines is optimised for size.
  set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions)
else()
  add_compile_options(-fvisibility=hidden -fvisibility-inlines-hidden)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 sees overlaps in std::string concatenation that are not there.
    add_compile_options(-Wno-restrict)
  endif()
  find_program(MOLD mold)
  if(MOLD AND NOT BOUTON_SANITIZE)
    add_link_options(-fuse-ld=mold)
  endif()
endif()

if(BOUTON_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${BOUTON_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${BOUTON_SANITIZE})
endif()

# Relative paths and these relaxations let checkouts in different folders share one cache.
find_program(CCACHE ccache)
if(CCACHE AND EMSCRIPTEN)
  # em++ is slow to start, so ccache reads dependency files instead of running the preprocessor.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_COMPILERTYPE=clang CCACHE_DEPEND=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
elseif(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# Parsing the standard library is a third of the time that a small file takes.
function(bouton_precompile target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR EMSCRIPTEN OR BOUTON_FUZZ)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <bit> <deque>
      <functional> <map> <memory> <numeric> <optional> <set> <span> <stdexcept> <string>
      <unordered_map> <variant> <vector> <fmt/core.h> ${ARGN})
    target_compile_options(${target} PRIVATE
      "$<IF:$<CXX_COMPILER_ID:GNU>,-fpch-preprocess,SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endfunction()
