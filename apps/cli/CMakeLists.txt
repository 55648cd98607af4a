file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bouton ${sources})
target_link_libraries(bouton PRIVATE bouton_engine)
set_target_properties(bouton PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
