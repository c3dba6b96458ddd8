# The program. With VIDA_STATIC it loads only the C library, and so starts in half the time.
add_executable(vida src/app/main.cpp)

set(archives "")
# Other versions of fmt leave other templates to their library, and Highway's assertions are in its own.
if(VIDA_STATIC AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT VIDA_SANITIZE
   AND Iconv_IS_BUILT_IN AND fmt_VERSION MATCHES "^9\\.")
  foreach(name edit tinfo bsd md png z zstd xxhash nettle utf8proc)
    find_library(VIDA_ARCHIVE_${name} lib${name}.a)
    list(APPEND archives ${VIDA_ARCHIVE_${name}})
  endforeach()
endif()
if(archives AND NOT archives MATCHES "-NOTFOUND")
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES -Wl,--whole-archive ${archives} -Wl,--no-whole-archive -static-libstdc++ -static-libgcc)
  check_cxx_source_compiles("int main() {}" VIDA_ARCHIVES_LINK)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()

if(NOT archives OR NOT VIDA_ARCHIVES_LINK)
  message(STATUS "vida is linked with shared libraries.")
  target_link_libraries(vida PRIVATE vida_app)
  return()
endif()

# Linking the targets by name would bring their shared libraries along.
add_dependencies(vida vida_app vida_library)
target_sources(vida PRIVATE src/app/static/libraries.cpp)
target_include_directories(vida PRIVATE include src)
target_include_directories(vida SYSTEM PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(vida PRIVATE TOML_HEADER_ONLY=0)
target_compile_options(vida PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(vida PROPERTIES UNITY_BUILD OFF)
target_link_libraries(vida PRIVATE $<TARGET_FILE:vida_app> $<TARGET_FILE:vida_library> ${archives} Threads::Threads
                      -Wl,--as-needed PkgConfig::HWY)
target_link_options(vida PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
