# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# The tests under AddressSanitizer and UndefinedBehaviorSanitizer.
build_preset asan all
VIDA_TRIALS_PERCENT=10 run_tests "$root/build-asan" -m 'not no_sanitizer'
