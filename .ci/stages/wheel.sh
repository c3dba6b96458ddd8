# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# pip installs the package from a git URL and from a wheel, with NumPy 2, and its tests pass outside the checkout.
install_packages "${build_packages[@]}" git
tools=$root/build-conda/wheel
conda_environment "$tools" python=3.13 pip 'numpy>=2' 'pybind11>=2.12' 'scikit-build-core>=0.10' pytest

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# The checkout as it is, committed or not.
git init --quiet source
git -C source --work-tree="$root" add --all
git -C source -c user.name=ci -c user.email=ci@localhost commit --quiet --message 'The checkout'

# install_into ENVIRONMENT WHAT
install_into() {
  "$tools/bin/python" -m venv --system-site-packages --without-pip "$1"
  CMAKE_BUILD_PARALLEL_LEVEL=$cores "$1/bin/python" -m pip install --quiet --no-index --no-build-isolation \
    --cache-dir cache --config-settings=cmake.build-type=None \
    --config-settings=cmake.define.CMAKE_CXX_FLAGS='-O0 -DVIDA_FEW_TARGETS' "$2"
}

# pip keeps the wheel that it builds from a named commit, so the library is compiled once.
install_into from-git "git+file://$scratch/source@$(git -C source rev-parse HEAD)"
install_into from-wheel "$(find cache -name 'vida-*.whl')"

cp "$root"/tests/python/{package,test_python_game,test_python_arrays}.py .
for environment in from-git from-wheel; do
  "$environment/bin/python" -c '
import pathlib, sys, numpy, vida
package = pathlib.Path(vida.__file__).parent
assert package.is_relative_to(sys.prefix) and int(numpy.__version__.split(".")[0]) >= 2
assert (package / "py.typed").exists() and (package / "_vida.pyi").exists()
assert vida.identify("glider").period == 4'
done
from-wheel/bin/python -m pytest -q test_*.py
