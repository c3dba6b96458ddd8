"""The package under test: that of $VIDA_BUILD (by default build/), or outside the checkout the installed one."""

import importlib
import json
import os
import pathlib
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).resolve().parent.parent.parent
BUILD = pathlib.Path(os.environ.get("VIDA_BUILD", ROOT / "build")).resolve()

if (ROOT / "pyproject.toml").exists():
    if not (BUILD / "python/vida").exists():
        pytest.skip("this build has no Python package; configure it with -DVIDA_PYTHON=ON", allow_module_level=True)
    sys.path.insert(0, str(BUILD / "python"))
vida = importlib.import_module("vida")

ENVIRONMENT = os.environ | {"PYTHONPATH": str(pathlib.Path(vida.__file__).parents[1]), "LC_ALL": "C.UTF-8",
                            "LANGUAGE": "en", "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}


def output_of(*command, folder=None):
    done = subprocess.run(list(map(str, command)), cwd=folder, env=ENVIRONMENT, capture_output=True, text=True,
                          timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def json_of(line):
    return json.loads(output_of("vida", *line.split(), "--json"))
