# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# Each fuzz target, for a few seeded seconds.
mapfile -t fuzzers < <(basename --suffix=.cpp tests/fuzz/*_fuzzer.cpp)
build_preset asan "${fuzzers[@]}"

fuzz() {
  local scratch=$root/build-asan/fuzzing/$1
  rm -rf "$scratch"
  mkdir -p "$scratch/corpus"
  cd "$scratch" || return
  "$root/build-asan/tests/$1" -seed=1 -max_total_time=5 -timeout=30 -verbosity=0 -print_final_stats=1 \
    corpus "$root/tests/fuzz/seeds/${1%_fuzzer}" &>log || { cat log && return 1; }
  echo "$1: $(grep executed_units log)"
}
export root
export -f fuzz
# shellcheck disable=SC2016  # The inner shell expands it.
printf '%s\n' "${fuzzers[@]}" | xargs -n1 -P "$cores" bash -c 'fuzz "$0"'
