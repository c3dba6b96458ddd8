# shellcheck shell=bash disable=SC2034  # The lists are used by the scripts that source this file.
# What the scripts here and .ci/run share. The caller sets $root, the project's folder.
# Installing and building leave standard input and standard output alone: both belong to the game.

build=${root:?}/build
cmake=(cmake)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

build_packages=(
  g++ cmake ninja-build pkgconf libhwy-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev
  libpng-dev zlib1g-dev libzstd-dev libxxhash-dev libedit-dev libutf8proc-dev nettle-dev
)
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libopenmpi-dev openmpi-bin golly gettext dpkg-dev file groff-base
  python3-pytest python3-pytest-xdist python3-numpy python3-pil python3-vtk9 python3-pexpect python3-pyte python3-polib
  zsh fish pybind11-dev python3-dev python3-mypy python3-matplotlib
)
web_packages=(
  emscripten cmake ninja-build libhwy-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev libxxhash-dev
)

# say ENGLISH SPANISH
say() {
  case ${LC_ALL:-${LC_MESSAGES:-${LANG:-}}} in
    es*) echo "$2" ;;
    *) echo "$1" ;;
  esac >&2
}

fail() {
  say "$@"
  exit 1
}

missing_packages() {
  local installed package
  installed=$(dpkg-query --show --showformat=' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
  for package; do
    [[ $installed == *" $package=installed "* ]] || printf '%s ' "$package"
  done
}

# Installs those that are missing. Without apt it does nothing, and CMake names what it cannot find.
install_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  read -ra missing <<<"$(missing_packages "$@")"
  ((${#missing[@]} > 0)) || return 0

  say "These packages are missing, and will be installed: ${missing[*]}" \
      "Faltan estos paquetes, que se van a instalar: ${missing[*]}"
  if (($(id -u) != 0)); then
    local request="apt-get update; apt-get install --no-install-recommends ${missing[*]}"
    if ! command -v sudo >/dev/null || ! sudo true </dev/null; then
      fail "That needs root, and sudo is missing or refused. Have this run as root, then try again:"$'\n'"  $request" \
           "Hace falta ser root, y sudo falta o se niega. Hay que ejecutar esto como root y volver a intentar:"$'\n'"  $request"
    fi
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, although the others may have all that is needed.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "The packages could not be installed. They are in Debian 12, Ubuntu 24.04 (with universe) and later." \
         "No se pudieron instalar los paquetes. Están en Debian 12, Ubuntu 24.04 (con universe) y posteriores."
}

# Whether build/ is ready to build, and was made for this folder rather than before a move or a copy.
configured() {
  [[ -f $build/build.ninja || -f $build/Makefile ]] &&
    [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt" 2>/dev/null) -ef $root ]]
}

require_writable_build() {
  if ! mkdir -p "$build" 2>/dev/null || [[ ! -w $build ]]; then
    fail "Cannot write to $build. Make it yours, or copy the project to a folder of your own." \
         "No se puede escribir en $build. Hay que cambiar su dueño o copiar el proyecto a una carpeta propia."
  fi
}

# configure [CMAKE OPTIONS]: a build/ that exists keeps its generator and its other settings.
configure() {
  local log fresh=()
  if ! configured; then
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/build.ninja" "$build/Makefile"
    fresh=(-G Ninja -DCMAKE_UNITY_BUILD=ON)
  fi
  if ! log=$("${cmake[@]}" -S "$root" -B "$build" ${fresh[@]+"${fresh[@]}"} "$@" 2>&1 </dev/null); then
    echo "$log" >&2
    fail "CMake failed. docs/building.md lists what vida needs." \
         "CMake falló. En docs/building.md está lo que vida necesita."
  fi
}

# compile TARGET: silent if there is nothing to do.
compile() {
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "$1" </dev/null 2>&1 |
    while IFS= read -r line; do
      [[ $line == *'Re-checking globbed directories'* || $line == 'ninja: no work to do.' ]] || echo "$line"
    done >&2
}

# run_tests BUILD_FOLDER [PYTEST OPTIONS]: Debian's Python is named in full, as another on the PATH lacks its packages.
run_tests() {
  ctest --test-dir "$1" --parallel "$cores" --output-on-failure --no-tests=error --timeout 900 </dev/null
  (cd "$root" && VIDA_BUILD=$1 /usr/bin/python3 -m pytest -q --numprocesses="$cores" "${@:2}" </dev/null)
}
