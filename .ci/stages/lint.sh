# shellcheck shell=bash disable=SC2154  # .ci/common.sh sets the variables.
# The checks that need no build.
install_packages git clang-format python3-flake8 python3-mypy python3-numpy shellcheck

# The project's files with those names, new ones included.
files() {
  git -c safe.directory="$root" ls-files --cached --others --exclude-standard -- "$@"
}

# The scripts whose first line names that interpreter.
scripts_for() {
  files | xargs -d '\n' grep -Ins -m1 '' | sed -n "s/:1:#!.*$1.*//p"
}

scripts/check-includes
files '*.h' '*.cpp' | xargs -d '\n' clang-format --dry-run --Werror
{ files '*.py' '*.pyi' && scripts_for python; } | sort -u | xargs -d '\n' /usr/bin/python3 -m flake8
{ files '*.py' '*.pyi' && scripts_for python; } | sort -u | grep -v '^tests/' | xargs -d '\n' /usr/bin/python3 -m mypy
{ files '*.sh' '*.bash' && scripts_for 'sh'; } | sort -u | xargs -d '\n' shellcheck --external-sources
