# Cuts library_sources down to the core: games, their analysis and pixels, and patterns and scenarios as text.
# It needs no threads or /proc, and no compiled library but utf8proc, for which a browser can stand in.
list(FILTER library_sources EXCLUDE REGEX "/src/analysis/(search|sweep)")
set(formats ${library_sources})
list(FILTER library_sources EXCLUDE REGEX "/src/formats/")
list(FILTER formats INCLUDE REGEX "/src/formats/(patterns/|scenario/|io/|setup|named_source)")
list(FILTER formats EXCLUDE REGEX "/src/formats/io/(output_|destination)")
list(APPEND library_sources ${formats})

# Each file in src/core_only/ stands in for the file of its name, which needs more than that.
file(GLOB_RECURSE stand_ins CONFIGURE_DEPENDS src/core_only/*.cpp)
if(NOT EMSCRIPTEN)
  list(FILTER stand_ins EXCLUDE REGEX "/core_only/browser/")
endif()
foreach(stand_in IN LISTS stand_ins)
  cmake_path(GET stand_in FILENAME name)
  list(FILTER library_sources EXCLUDE REGEX "/src/(system|text|formats/io)/${name}$")
endforeach()
list(APPEND library_sources ${stand_ins})

# These libraries work as headers alone, so this machine's copies serve for any other. They are gathered in one folder,
# apart from this machine's C library.
set(gathered ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${gathered})
foreach(header fmt/format.h hwy/highway.h nlohmann/json.hpp toml++/toml.h xxhash.h)
  string(REGEX MATCH "^[^/]+" top ${header})
  find_path(VIDA_FOLDER_OF_${top} ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${VIDA_FOLDER_OF_${top}}/${top} ${gathered}/${top} SYMBOLIC)
endforeach()
add_library(vida_headers INTERFACE)
target_include_directories(vida_headers SYSTEM INTERFACE ${gathered})
target_compile_definitions(vida_headers INTERFACE FMT_HEADER_ONLY XXH_INLINE_ALL HWY_COMPILE_ONLY_STATIC)
set(library_dependencies vida_headers)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
  # Only the kernels are worth code that is larger and slower to compile. With -Os Emscripten would inline nothing.
  set(CMAKE_CXX_FLAGS_RELEASE "-Os -finline-functions -DNDEBUG")
  set(kernel_options -O3)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
  list(APPEND library_dependencies PkgConfig::UTF8PROC)
endif()
