target_compile_options(bouton_engine PUBLIC -fsanitize=fuzzer-no-link)

add_executable(bouton_fuzz main.cpp targets.cpp)
target_link_libraries(bouton_fuzz PRIVATE bouton_engine)
target_link_options(bouton_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(bouton_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
