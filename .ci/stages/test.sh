# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# The optimised build and all its tests.
scripts/test -DVIDA_WERROR=ON
