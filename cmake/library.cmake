# The engine, as one static library.

# Writes a source file whose function `list` calls one function for each of the files, so that
# nobody keeps a list by hand. Self-registering statics would drop out of a static library.
function(bouton_write_list list type header pattern)
  set(declarations "")
  set(calls "")
  foreach(file ${ARGN})
    get_filename_component(stem ${file} NAME_WE)
    string(REPLACE "*" ${stem} function ${pattern})
    string(APPEND declarations "${type} ${function}();\n")
    string(APPEND calls "  all.push_back(${function}());\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/list.cpp.in generated/${list}.cpp @ONLY)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

set(rulesets ${sources})
list(FILTER rulesets INCLUDE REGEX "/src/rulesets/")
list(FILTER rulesets EXCLUDE REGEX "/src/rulesets/shared/")
bouton_write_list(built_in_rulesets Description bouton/ruleset.h "describe_*" ${rulesets})

if(EMSCRIPTEN)
  # A page has no command line, no files and no terminal.
  list(FILTER sources EXCLUDE REGEX "/src/api/(command_line|survey/.*|commands/survey)\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/src/api/(solver|value_table|commands/(completion|manual))\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/src/(tools/soak/.*|api/commands/soak)\\.cpp$")
  # The inner loops keep their speed. A precompiled header serves one level of optimisation only,
  # and em++ turns inlining off wherever it has seen -Oz.
  set(hot ${sources})
  list(FILTER hot INCLUDE REGEX "/src/engines/")
  set_source_files_properties(${hot} PROPERTIES
    COMPILE_OPTIONS "-O2;-finline-functions" SKIP_PRECOMPILE_HEADERS ON)
endif()
set(commands ${sources})
list(FILTER commands INCLUDE REGEX "/src/api/commands/")
if(EMSCRIPTEN)
  # Listing only the commands that the page asks for lets the linker leave the others out.
  list(FILTER commands INCLUDE REGEX "/(solve|options|rules|play|table|period|grow)\\.cpp$")
endif()
bouton_write_list(built_in_commands Command api/command.h "*_command" ${commands})

if(BOUTON_SANITIZE STREQUAL "thread")
  set_source_files_properties(src/core/parallel.cpp PROPERTIES
    COMPILE_DEFINITIONS BOUTON_PLAIN_THREADS SKIP_PRECOMPILE_HEADERS ON)
endif()

add_library(bouton_engine STATIC ${sources}
  ${PROJECT_BINARY_DIR}/generated/built_in_rulesets.cpp
  ${PROJECT_BINARY_DIR}/generated/built_in_commands.cpp)
set_target_properties(bouton_engine PROPERTIES OUTPUT_NAME bouton)
target_include_directories(bouton_engine PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(bouton_engine PUBLIC $<BUILD_INTERFACE:bouton_dependencies>)
target_compile_definitions(bouton_engine PUBLIC BOUTON_VERSION="${PROJECT_VERSION}")
bouton_precompile(bouton_engine)
