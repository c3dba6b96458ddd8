# shellcheck shell=bash
# What the stages share. The caller sets $root, the project's folder.
# shellcheck source=scripts/common.sh
source "${root:?}/scripts/common.sh"

export UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS="suppressions='$root/.ci/leaks.txt':print_suppressions=0"
export TSAN_OPTIONS=halt_on_error=1

# build_preset PRESET [TARGETS]: one of the sanitized builds.
build_preset() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang llvm libclang-rt-dev
  cmake --preset "$1" --log-level=WARNING
  (($# == 1)) || cmake --build "build-$1" --parallel "$cores" --target "${@:2}"
}

# conda_environment FOLDER PACKAGES: installs those from conda-forge in FOLDER, unless it holds just them already.
conda_environment() {
  [[ $(cat "$1/requested" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null ||
    fail "This stage needs micromamba on the PATH, to install from conda-forge: ${*:2}" \
         "Esta etapa necesita micromamba en el PATH, para instalar desde conda-forge: ${*:2}"
  rm -rf "$1"
  local log
  log=$(micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" 2>&1) ||
    fail "$log"$'\n'"micromamba could not install: ${*:2}" "$log"$'\n'"micromamba no pudo instalar: ${*:2}"
  echo "${*:2}" >"$1/requested"
}
