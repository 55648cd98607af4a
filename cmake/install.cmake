# `cmake --install`, find_package(bouton) and the Debian package.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# ---- The command, with the manual page and the completions that it writes itself ----

set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share})
add_custom_command(OUTPUT ${share}/bouton.1.gz ${share}/bouton ${share}/_bouton
  COMMAND bouton manual > bouton.1
  COMMAND gzip -9nf bouton.1
  COMMAND bouton completion bash > ${share}/bouton
  COMMAND bouton completion zsh > ${share}/_bouton
  DEPENDS bouton WORKING_DIRECTORY ${share} VERBATIM
  COMMENT "Writing the manual page and the completions")
add_custom_target(bouton_share ALL DEPENDS ${share}/bouton.1.gz)

install(TARGETS bouton COMPONENT command)
install(FILES ${share}/bouton.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
install(FILES ${share}/bouton
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT command)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command
  PATTERN build EXCLUDE)
# Debian's zsh looks for a package's completions in a folder of its own.
install(FILES ${share}/_bouton DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions
  COMPONENT zsh)
install(FILES ${share}/_bouton DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
  COMPONENT debian EXCLUDE_FROM_ALL)
if(BOUTON_MPI)
  install(TARGETS bouton-mpi COMPONENT mpi)
endif()

# ---- The library, as the target bouton::bouton ----

# Its users link to the compiled dependencies, and need none of the header-only ones.
set(find_dependencies "")
get_target_property(dependencies bouton_dependencies INTERFACE_LINK_LIBRARIES)
foreach(dependency ${dependencies})
  get_target_property(type ${dependency} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY" OR dependency STREQUAL "Threads::Threads")
    target_link_libraries(bouton_engine INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${dependency}>>)
    string(REGEX REPLACE "::.*" "" package ${dependency})
    string(APPEND find_dependencies "find_dependency(${package})\n")
  endif()
endforeach()
target_compile_features(bouton_engine INTERFACE cxx_std_20)
set_target_properties(bouton_engine PROPERTIES EXPORT_NAME bouton)
add_library(bouton::bouton ALIAS bouton_engine)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bouton)
install(TARGETS bouton_engine EXPORT bouton-targets COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/bouton TYPE INCLUDE COMPONENT library)
install(EXPORT bouton-targets NAMESPACE bouton:: DESTINATION ${package_folder} COMPONENT library)
configure_file(cmake/bouton-config.cmake.in ${share}/bouton-config.cmake @ONLY)
write_basic_package_version_file(${share}/bouton-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${share}/bouton-config.cmake ${share}/bouton-config-version.cmake
  DESTINATION ${package_folder} COMPONENT library)

# ---- The Debian package of the command ----

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
  ${PROJECT_BINARY_DIR} bouton command / ${PROJECT_BINARY_DIR} bouton debian /)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The bouton maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, graphviz")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Says who wins an impartial game, with which moves, and why. Computes tables,
periods and counts of losing positions, for its own rulesets and for yours.")
include(CPack)
