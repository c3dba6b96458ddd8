# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# clang-tidy, with the sanitized build's commands: they are clang's, in batches, and cover the fuzz targets too.
install_packages clang-tidy
build_preset asan embedded.cpp
sed -n 's/^ *"file": "\(.*\)".*/\1/p' build-asan/compile_commands.json |
  xargs -d '\n' -n1 -P "$cores" clang-tidy --quiet -p build-asan
clang-tidy --quiet examples/*.cpp bench/small_game.cpp -- -std=c++20 -Iinclude
# The yardstick uses a builtin that only g++ has, so an expression of the same type stands in for it.
clang-tidy --quiet bench/yardstick.cpp -- -std=c++20 '-D__builtin_shuffle(words,order)=((words)+(order))'
