# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# The page, and with it the core alone: built, linted, type-checked, and driven in Chromium beside the native program.
install_packages "${build_packages[@]}" chromium fonts-dejavu-core
scripts/web -DVIDA_WERROR=ON
npm --prefix web run --silent lint
[[ -x $build/vida ]] || scripts/play --version
npm --prefix web test --silent
