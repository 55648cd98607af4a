find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(bouton_tests ${sources})
target_include_directories(bouton_tests PRIVATE .)
target_link_libraries(bouton_tests PRIVATE bouton_engine GTest::gtest_main rapidcheck)
# The engine does the work, so optimising the tests would only slow their build.
target_compile_options(bouton_tests PRIVATE -O0)
set_target_properties(bouton_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
bouton_precompile(bouton_tests <random> <gtest/gtest.h>)

include(GoogleTest)
gtest_discover_tests(bouton_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
