# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# The other systems that the manual names: today's g++, fmt and Highway without batches, which hide a missing include,
# and a libc++ as old as Apple's. Nothing is optimised, as only the sources are in doubt.
install_packages "${build_packages[@]}" python3-pytest python3-pytest-xdist python3-pexpect python3-pyte
conda=$root/build-conda/portable
conda_environment "$conda" gxx_impl_linux-64 'fmt>=12.2' libhwy clangxx=18 libcxx-devel=18

# conda's compilers look for the other libraries in a system folder of their own, and these are Debian's.
multiarch=$(g++ -print-multiarch)
flags="-DVIDA_FEW_TARGETS --sysroot=/ -B/usr/lib/$multiarch -idirafter /usr/include/$multiarch"

# configure_with FOLDER COMPILER [CMAKE OPTIONS]
configure_with() {
  cmake -S . -B "$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="$2" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="$flags -isystem $conda/include" -DCMAKE_LIBRARY_ARCHITECTURE="$multiarch" \
    -Dfmt_ROOT="$conda" -DIconv_ROOT="$conda" -DCMAKE_SKIP_RPATH=ON -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$conda/lib" \
    -DVIDA_WERROR=ON -DVIDA_TESTS=OFF -DVIDA_MPI=OFF "${@:3}"
}
export PKG_CONFIG_PATH=$conda/lib/pkgconfig

configure_with build-libc++ "$conda/bin/clang++" -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_CXX_FLAGS_NONE="-fsyntax-only -stdlib=libc++ -include $root/.ci/macos.h"
ninja -C build-libc++ -t targets all | sed -n 's/\.o: .*/.o/p' | xargs ninja -C build-libc++ -j "$cores" -k 0

configure_with build-portable "$(echo "$conda"/bin/*-linux-gnu-g++)"
ninja -C build-portable -j "$cores" -k 0 vida
VIDA_BUILD=build-portable /usr/bin/python3 -m pytest -q --numprocesses="$cores" tests/cli/test_worked_games.py
