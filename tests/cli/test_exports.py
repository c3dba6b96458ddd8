"""The shared library exports the names of the public headers, and no others."""

import re
import subprocess

import pytest

from conftest import BUILD, ROOT

pytestmark = pytest.mark.no_sanitizer

HEADERS = {path.name: re.sub("//.*", "", path.read_text()) for path in (ROOT / "include/vida").glob("*.h")}


@pytest.fixture(scope="module")
def exported():
    """Each symbol's qualified name, without its arguments."""
    if "CMAKE_BUILD_TYPE:STRING=Rel" not in (BUILD / "CMakeCache.txt").read_text():
        pytest.skip("a build for debugging keeps every name")
    listed = subprocess.run(["nm", "--dynamic", "--demangle", "--defined-only", "--format=just-symbols",
                             BUILD / "libvida.so"], check=True, capture_output=True, text=True).stdout
    return {re.sub(r"^.* for |[(\[<].*|::operator.*", "", symbol) for symbol in listed.splitlines()}


def test_no_inner_name_is_exported(exported):
    words = set(re.findall(r"\w+", "\n".join(HEADERS.values())))
    assert {name for name in exported if not name.startswith("vida::")} == set()
    assert {name for name in exported if not set(re.findall(r"\w+", name)) <= words} == set()
    assert not any(name.startswith("vida::Stepper") for name in exported)


def test_every_public_function_is_exported(exported):
    declaration = r"(?m)^(?!constexpr|inline|using|static_assert|template)\w[^(){}=;\n]*[ &](\w+)\((?:[^{]|{})*?\);"
    declared = {f"vida::{name}" for text in HEADERS.values() for name in re.findall(declaration, text)}
    assert {"vida::parse_rule", "vida::load_game"} <= declared
    assert (declared | {"vida::Game::advance", "vida::InputError"}) - exported == set()
