# Third-party libraries, all from the system, gathered in the target bouton_dependencies.

add_library(bouton_dependencies INTERFACE)

if(EMSCRIPTEN)
  # The host's include folder would bring glibc's headers along, so link to the libraries alone.
  set(BOUTON_HOST_INCLUDE /usr/include CACHE PATH "Where the header-only libraries are")
  set(links ${PROJECT_BINARY_DIR}/host-include)
  file(MAKE_DIRECTORY ${links})
  foreach(name boost fmt hwy nlohmann tao xxhash.h)
    file(CREATE_LINK ${BOUTON_HOST_INCLUDE}/${name} ${links}/${name} SYMBOLIC)
  endforeach()
  target_include_directories(bouton_dependencies SYSTEM INTERFACE ${links})
  return()
endif()

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pegtl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(bouton_dependencies INTERFACE Boost::headers fmt::fmt hwy::hwy
  nlohmann_json::nlohmann_json taocpp::pegtl CLI11::CLI11 Threads::Threads)

find_package(TBB QUIET)
if(TBB_FOUND)
  target_link_libraries(bouton_dependencies INTERFACE TBB::tbb)
  target_compile_definitions(bouton_dependencies INTERFACE BOUTON_HAS_TBB)
endif()

find_package(PNG QUIET)
if(PNG_FOUND)
  target_link_libraries(bouton_dependencies INTERFACE PNG::PNG)
  target_compile_definitions(bouton_dependencies INTERFACE BOUTON_HAS_PNG)
endif()
