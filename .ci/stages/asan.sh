# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# Under AddressSanitizer and UndefinedBehaviorSanitizer: the C++ tests, and the program on what people give it.
build_preset asan all
VIDA_TRIALS_PERCENT=10 run_tests "$root/build-asan" -m 'not no_sanitizer' --durations=10 \
  tests/cli/test_{patterns*,scenarios,saved_games,command_line,play_setup,play_why,run,meshes,plots_and_arrays}.py
