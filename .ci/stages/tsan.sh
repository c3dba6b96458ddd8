# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# The engine's tests of threads and processes under ThreadSanitizer.
build_preset tsan engine_tests
VIDA_TRIALS_PERCENT=35 ctest --test-dir build-tsan --tests-regex '^threads$' --verbose --no-tests=error --timeout 900
