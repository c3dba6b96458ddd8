# The Python package, in python/vida of the build folder. pip builds the same through pyproject.toml.
option(VIDA_PYTHON "Build the Python package" OFF)
if(NOT VIDA_PYTHON)
  return()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS python/binding/*.cpp)
pybind11_add_module(vida_python NO_EXTRAS ${binding_sources})
target_link_libraries(vida_python PRIVATE vida_library)
# One batch, as pybind11's headers take most of the time.
set_target_properties(vida_python PROPERTIES OUTPUT_NAME _vida LIBRARY_OUTPUT_DIRECTORY python/vida UNITY_BUILD ON)

if(SKBUILD)
  install(TARGETS vida_python LIBRARY DESTINATION vida COMPONENT python)
else()
  file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} python/vida/*.py* python/vida/py.typed)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/vida)
  foreach(name IN LISTS package_files)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
  endforeach()
endif()
