cmake_minimum_required(VERSION 3.22)
project(vida VERSION 1.0.0 LANGUAGES CXX DESCRIPTION "A Game of Life in 2D and 3D, with genes and sites")

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/batches.cmake)

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} po/es/*.po presets/*.toml patterns/*.rle*)
string(REPLACE ";" "|" embedded_argument "${embedded}")
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_argument} -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} cmake/embed.cmake
  COMMENT "Embedding translations, presets and patterns"
  VERBATIM)

# The programs link the library statically, so that they run from wherever they are copied.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
     src/text/*.cpp src/system/*.cpp src/model/*.cpp src/circuits/*.cpp src/engine/*.cpp src/analysis/*.cpp
     src/render/*.cpp src/formats/*.cpp)
set(library_dependencies fmt::fmt tomlplusplus::tomlplusplus Threads::Threads PNG::PNG ZLIB::ZLIB Iconv::Iconv
                         PkgConfig::HWY PkgConfig::ZSTD PkgConfig::XXHASH PkgConfig::CGIF PkgConfig::UTF8PROC)
add_library(vida_library STATIC ${library_sources} embedded.cpp)
set_target_properties(vida_library PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(vida_library PRIVATE -fno-semantic-interposition)
target_include_directories(vida_library PUBLIC include PRIVATE src)
target_compile_definitions(vida_library PRIVATE VIDA_VERSION="${PROJECT_VERSION}")
target_link_libraries(vida_library PRIVATE ${library_dependencies})
vida_batch_by_folder(vida_library)
if(VIDA_SANITIZE MATCHES "address|undefined")
  # Once inlined, the kernels' checks take the optimiser many minutes; unoptimised, they compile in seconds.
  set(kernels ${library_sources})
  list(FILTER kernels INCLUDE REGEX "/kernels/[^/]*$")
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O0)
endif()
if(VIDA_FUZZ)
  target_compile_options(vida_library PRIVATE -fsanitize=fuzzer-no-link
                         -fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/cmake/fuzz-ignorelist.txt)
endif()

# Other projects get the same objects as a shared library, so that they need none of its dependencies' headers.
add_library(vida_shared SHARED $<TARGET_OBJECTS:vida_library>)
add_library(vida::vida ALIAS vida_shared)
set_target_properties(vida_shared PROPERTIES OUTPUT_NAME vida EXPORT_NAME vida VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(vida_shared PUBLIC cxx_std_20)
target_include_directories(vida_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vida_shared PRIVATE ${library_dependencies})
if(NOT APPLE)
  target_link_options(vida_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()

# For the programs and tests, which also use the library's inner headers.
add_library(vida_internal INTERFACE)
target_include_directories(vida_internal INTERFACE src)
target_link_libraries(vida_internal INTERFACE vida_library fmt::fmt Threads::Threads)

file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS src/app/*.cpp src/terminal/*.cpp src/cluster/*.cpp)
list(FILTER app_sources EXCLUDE REGEX "/src/app/main.cpp$|/src/(app|cluster)/mpi/")
add_library(vida_app STATIC ${app_sources})
target_link_libraries(vida_app PUBLIC vida_internal PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::EDIT)
vida_batch_by_folder(vida_app)

add_executable(vida src/app/main.cpp)
target_link_libraries(vida PRIVATE vida_app)

vida_find_for(VIDA_MPI MPI COMPONENTS CXX)
if(VIDA_MPI AND MPI_FOUND)
  file(GLOB mpi_sources CONFIGURE_DEPENDS src/app/mpi/*.cpp src/cluster/mpi/*.cpp)
  add_executable(vida-mpi ${mpi_sources})
  target_link_libraries(vida-mpi PRIVATE vida_app MPI::MPI_CXX)
  vida_batch_by_folder(vida-mpi)
else()
  message(STATUS "vida-mpi is not built. It needs MPI and -DVIDA_MPI=ON.")
endif()

include(cmake/python.cmake OPTIONAL)
include(cmake/install.cmake)

vida_find_for(VIDA_TESTS GTest CONFIG)
vida_find_for(VIDA_TESTS rapidcheck CONFIG)
if(VIDA_TESTS AND TARGET GTest::gmock AND rapidcheck_FOUND)
  enable_testing()
  add_subdirectory(tests)
elseif(VIDA_TESTS STREQUAL "AUTO" OR NOT VIDA_TESTS)
  message(STATUS "The tests are not built. They need GoogleTest, GoogleMock, RapidCheck and -DVIDA_TESTS=ON.")
else()
  message(FATAL_ERROR "The tests need GoogleMock, which this GoogleTest lacks.")
endif()
