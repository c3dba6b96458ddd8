# vida_library: all of the library or, with VIDA_CORE_ONLY, its core.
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
if(VIDA_CORE_ONLY)
  include(cmake/core.cmake)
else()
  include(cmake/dependencies.cmake)
endif()
add_library(vida_library STATIC ${library_sources} embedded.cpp)
if(NOT VIDA_CORE_ONLY)
  set_target_properties(vida_library PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(vida_library PRIVATE -fno-semantic-interposition)
endif()
target_include_directories(vida_library PUBLIC include PRIVATE src)
target_compile_definitions(vida_library PRIVATE VIDA_VERSION="${PROJECT_VERSION}")
target_link_libraries(vida_library PRIVATE ${library_dependencies})
vida_batch_by_folder(vida_library)
if(VIDA_SANITIZE MATCHES "address|undefined")
  # Once inlined, the kernels' checks take the optimiser many minutes; unoptimised, they compile in seconds.
  # Every vector then passes through the stack, so checking that and each pointer would be most of the tests' time.
  set(kernel_options -O0 -fno-sanitize=null,alignment,pointer-overflow -fno-sanitize-address-use-after-scope)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    list(APPEND kernel_options -mllvm -asan-stack=0)
  endif()
endif()
set(kernels ${library_sources})
list(FILTER kernels INCLUDE REGEX "/kernels/[^/]*$")
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "${kernel_options}")
if(VIDA_FUZZ)
  target_compile_options(vida_library PRIVATE -fsanitize=fuzzer-no-link
                         -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/cmake/fuzz-allowlist.txt)
endif()
