add_executable(bouton main.cpp terminal.cpp watchdog.cpp)
# Sanitizers bring an allocator of their own.
if(NOT BOUTON_SANITIZE)
  target_sources(bouton PRIVATE allocator.cpp)
endif()
target_link_libraries(bouton PRIVATE bouton_engine)
set_target_properties(bouton PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
