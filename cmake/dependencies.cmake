# What the whole library links.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy>=1.0.3)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
# Its pkg-config file passes on a definition that is meant for building utf8proc itself.
set_target_properties(PkgConfig::UTF8PROC PROPERTIES INTERFACE_COMPILE_OPTIONS "")

set(library_dependencies fmt::fmt tomlplusplus::tomlplusplus Threads::Threads PNG::PNG ZLIB::ZLIB Iconv::Iconv
    PkgConfig::HWY PkgConfig::ZSTD PkgConfig::XXHASH PkgConfig::NETTLE PkgConfig::UTF8PROC)
