set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Use MPI's C interface alone")
find_package(MPI REQUIRED COMPONENTS CXX)

add_executable(bouton-mpi main.cpp ranks.cpp ../cli/terminal.cpp)
target_include_directories(bouton-mpi PRIVATE ../cli)
target_link_libraries(bouton-mpi PRIVATE bouton_engine MPI::MPI_CXX)
set_target_properties(bouton-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
