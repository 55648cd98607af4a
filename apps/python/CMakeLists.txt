find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# Not pybind11_add_module, whose link-time optimisation would only slow the build.
Python_add_library(bouton_python MODULE WITH_SOABI native.cpp)
target_link_libraries(bouton_python PRIVATE bouton_engine pybind11::module)

# The package is assembled in the build folder, for PYTHONPATH=build/python.
set(package ${PROJECT_BINARY_DIR}/python/bouton)
set_target_properties(bouton_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS bouton/*.py bouton/*.pyi bouton/py.typed)
foreach(source ${sources})
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

# For the wheel: see pyproject.toml.
install(TARGETS bouton_python LIBRARY DESTINATION bouton COMPONENT python EXCLUDE_FROM_ALL)
