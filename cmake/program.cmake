# The program. With VIDA_STATIC it loads only the C library, and so starts in half the time.
add_executable(vida src/app/main.cpp)

set(archives "")
# Debian's and Ubuntu's archives suit a position-independent program, and their compilers come with a C++ one.
if(VIDA_STATIC AND EXISTS /etc/debian_version AND NOT VIDA_SANITIZE AND fmt_VERSION VERSION_LESS 13)
  foreach(name edit tinfo bsd md png z zstd xxhash nettle utf8proc)
    find_library(VIDA_ARCHIVE_${name} lib${name}.a)
    list(APPEND archives ${VIDA_ARCHIVE_${name}})
  endforeach()
endif()

if(NOT archives OR archives MATCHES "-NOTFOUND")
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
target_link_libraries(vida PRIVATE $<TARGET_FILE:vida_app> $<TARGET_FILE:vida_library> ${archives} Threads::Threads)
target_link_options(vida PRIVATE -static-libstdc++ -static-libgcc)
