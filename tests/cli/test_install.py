"""What `cmake --install` and the Debian packages put on a machine works there, away from the checkout."""

import os
import pathlib
import re
import subprocess

import pytest
from PIL import Image

from conftest import BUILD, ROOT

pytestmark = pytest.mark.no_sanitizer


def output_of(*command, input="", **options):
    done = subprocess.run(command, input=input, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An installation that was then moved, so that nothing in it can lean on its first place."""
    folder = tmp_path_factory.mktemp("installed")
    output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "mi instalación")


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return {path.name.split("_")[0]: path for path in folder.glob("*.deb")}


def assert_plays_its_presets(program):
    for preset in "123":
        for language, words in (("en", "live cells"), ("es", "células vivas")):
            folder = pathlib.Path(f"{preset} {language}")
            text = output_of(program, "play", "--preset", preset, "--lang", language, "--turns", "3", "--dir", folder,
                             input="3\nq\n")
            assert words in text.lower()
            assert len([path for path in folder.rglob("*.bmp") if path.name != "latest.bmp"]) == 4


def test_the_installed_program_plays_its_presets_in_both_languages(installed):
    assert_plays_its_presets(installed / "bin/vida")


def test_the_packages_play_and_name_the_libraries_that_they_need(packages):
    for name, package in packages.items():
        output_of("dpkg-deb", "--extract", package, name)
        depends = set(re.findall(r"(?:^|, )([^ ,\n]+)", output_of("dpkg-deb", "--field", package, "Depends")))
        libraries = re.findall(r"NEEDED +(lib\S+)", output_of("objdump", "-p", f"{name}/usr/bin/{name}"))
        assert libraries
        for library in libraries:
            assert depends & set(re.findall(r"(?m)^[^:]+", output_of("dpkg", "--search", f"*/{library}"))), library
        assert not any(dependency.endswith("-dev") for dependency in depends)
        assert any("mpi" in dependency for dependency in depends) == (name == "vida-mpi")
    assert_plays_its_presets("vida/usr/bin/vida")
    assert os.path.exists("vida/usr/share/vida/vida.html") == (BUILD / "web/vida.html").exists()
    assert ("vida-mpi" in packages) == (BUILD / "vida-mpi").exists()


def test_the_static_program_loads_only_the_c_library():
    cache = (BUILD / "CMakeCache.txt").read_text()
    if "VIDA_STATIC:BOOL=ON" not in cache or "VIDA_ARCHIVES_LINK:INTERNAL=1" not in cache:
        pytest.skip("this build links shared libraries")
    libraries = re.findall(r"NEEDED +(lib[^.]+)", output_of("objdump", "-p", BUILD / "vida"))
    assert set(libraries) - {"libm"} == {"libc"}


def test_the_example_builds_with_find_package_and_plays_the_programs_game(installed, vida):
    output_of("cmake", "-S", installed / "share/doc/vida/examples", "-B", "example", "-G", "Ninja",
              f"-DCMAKE_PREFIX_PATH={installed}")
    output_of("cmake", "--build", "example")
    figures = vida("run", "--size", "64x64x64", "--inheritance", "crossover", "--density", 0.25, "--seed", 0,
                   "--stats", "-", "--out", "program.png").stdout
    turn, alive = figures.splitlines()[-1].split(",")[:2]
    assert output_of("example/soup") == f"{alive} cells live at turn {turn}\n"
    assert Image.open("soup.png").size == Image.open("program.png").size


def test_the_library_pages_snippets_run(installed):
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    snippets = [body for body in re.findall(r"(?ms)^```cpp\n(.*?)^```$", page) if "int main" not in body]
    assert snippets
    pathlib.Path("page.cpp").write_text("#include <vida/vida.h>\n#include <bit>\n#include <iostream>\n"
                                        "int main() {\n" + "".join(snippets) + "}\n", encoding="utf-8")
    libraries = next(installed.rglob("libvida.so")).parent
    output_of("c++", "-std=c++20", "-Wall", "-Werror", "page.cpp", f"-I{installed}/include", f"-L{libraries}", "-lvida",
              f"-Wl,-rpath,{libraries}", "-o", "page")
    promised = re.findall(r"// Prints: (.*)", page)
    assert output_of("./page").splitlines() == promised


def test_each_public_header_stands_alone_and_is_documented(installed):
    headers = sorted((installed / "include/vida").iterdir())
    output_of("c++", "-std=c++20", "-fsyntax-only", "-xc++", f"-I{installed}/include", *headers)
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    whole = (installed / "include/vida/vida.h").read_text()
    for header in headers:
        assert f"vida/{header.name}" in page
        assert f"vida/{header.name}" in whole or header.name == "vida.h"


def test_the_man_pages_have_no_faults(installed):
    for page in (installed / "share/man/man1").iterdir():
        done = subprocess.run(["groff", "-k", "-man", "-Tutf8", "-ww", "-z", page], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")


def test_the_man_page_has_every_command_flag_and_example(installed, helps):
    page = output_of("groff", "-k", "-man", "-Tascii", "-P-cbou", "-rLL=2000n", installed / "share/man/man1/vida.1")
    page = " ".join(page.split())
    for command, text in helps.items():
        if command:
            flags, examples = text[text.index("\n  --"):].split("Examples:\n")
            entries = re.findall(r"(?m)^  --.*(?:\n   .*)*", flags)
            for part in [text.splitlines()[0].removeprefix("Usage: "), *entries, *examples.splitlines()]:
                assert " ".join(part.split()) in page


def test_each_shell_has_its_completion(installed):
    for path in ("bash-completion/completions/vida", "zsh/site-functions/_vida", "fish/vendor_completions.d/vida.fish"):
        assert "__complete" in (installed / "share" / path).read_text()
