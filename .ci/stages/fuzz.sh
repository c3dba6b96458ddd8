# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# Each fuzz target, for a few seeded seconds.
mapfile -t fuzzers < <(basename --suffix=.cpp tests/fuzz/*_fuzzer.cpp)
build_preset asan "${fuzzers[@]}"
for fuzzer in "${fuzzers[@]}"; do
  echo "$fuzzer"
  scratch=$root/build-asan/fuzzing/$fuzzer
  rm -rf "$scratch"
  mkdir -p "$scratch/corpus"
  (cd "$scratch" && "$root/build-asan/tests/$fuzzer" -seed=1 -max_total_time=5 -timeout=30 -verbosity=0 \
    -print_final_stats=1 corpus "$root/tests/fuzz/seeds/${fuzzer%_fuzzer}")
done
