"""scripts/play, in a copy of scripts/ whose PATH has stand-ins for apt, sudo and CMake that record their calls."""

import pathlib
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.no_sanitizer

# Each one also reads its input, as the real ones may.
RECORD = 'echo "${0##*/} $*" >>"$CALLS"; cat >/dev/null; echo noise'
STAND_INS = {
    "apt-get": RECORD,
    "cmake": RECORD,
    "id": "echo 0",
    "dpkg-query": 'for p in "${@:3}"; do [[ " $MISSING " == *" $p "* ]] || printf " %s=installed " "$p"; done',
}
REAL = ["bash", "cat", "dirname", "env", "mkdir", "nproc", "readlink", "rm", "sed", "true"]


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/bash\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def play(root, program, tmp_path):
    project, tools, calls = tmp_path / "mi código", tmp_path / "tools", tmp_path / "calls"
    shutil.copytree(root / "scripts", project / "scripts")
    write_script(project / "build/vida", f'[[ $1 != help || $# != 2 ]] || exec "{program}" "$@"\n'
                 'echo "$PWD"; printf "[%s]" "$@"; echo; cat; exit 7')
    calls.touch()

    def run(*arguments, missing="", language="C", stand_ins={}):
        for name, body in (STAND_INS | stand_ins).items():
            write_script(tools / name, body)
        for name in REAL:
            (tools / name).symlink_to(shutil.which(name))
        done = subprocess.run([project / "scripts/play", *arguments], input="typed\n", capture_output=True, text=True,
                              env={"PATH": tools, "CALLS": calls, "MISSING": missing, "LANG": language})
        done.calls = calls.read_text()
        return done

    return run


@pytest.mark.parametrize("arguments, passed", [
    ([], "[play]"),
    (["mi partida.toml", "--lang", "es"], "[play][mi partida.toml][--lang][es]"),
    (["--lang", "es", "watch"], "[--lang][es][watch]"),
    (["--help"], "[--help]"),
    (["glider", "--turns", "3"], "[play][glider][--turns][3]"),
    *(([word], f"[{word}]") for word in "run identify bench census search sweep help jugar ayuda".split()),
])
def test_the_game_gets_the_folder_arguments_input_and_output(play, arguments, passed):
    done = play(*arguments, missing="cmake")
    assert (done.returncode, done.stdout) == (7, f"{pathlib.Path.cwd()}\n{passed}\ntyped\n")


def test_only_missing_packages_are_named_and_installed(play):
    done = play(missing="libfmt-dev libpng-dev golly")
    assert "installed: libfmt-dev libpng-dev\n" in done.stderr
    assert "--no-install-recommends libfmt-dev libpng-dev\n" in done.calls
    assert "-DVIDA_TESTS=OFF -DVIDA_MPI=OFF" in done.calls


def test_nothing_missing_needs_neither_apt_nor_root(play):
    done = play(stand_ins={"id": "echo 1000"})
    assert done.returncode == 7
    assert "apt-get" not in done.calls


def test_another_user_installs_through_sudo(play):
    done = play(missing="cmake", stand_ins={"id": "echo 1000", "sudo": RECORD})
    assert done.returncode == 7
    assert [call.split()[0] for call in done.calls.splitlines() if "apt-get" in call] == ["sudo", "sudo"]


@pytest.mark.parametrize("sudo", [{}, {"sudo": "exit 1"}], ids=["no sudo", "sudo refuses"])
def test_a_user_without_root_is_told_what_to_ask_for(play, sudo):
    done = play(missing="cmake", language="es_ES.UTF-8", stand_ins={"id": "echo 1000"} | sudo)
    assert (done.returncode, done.calls) == (1, "")
    assert "Hace falta ser root" in done.stderr
    assert "apt-get install --no-install-recommends cmake" in done.stderr


@pytest.mark.parametrize("broken", [{"apt-get": "exit 100"}, {"cmake": "exit 1"}, {"cmake": '[[ $1 != --build ]]'}])
def test_a_failed_step_starts_no_old_build(play, broken):
    done = play(missing="cmake", stand_ins=broken)
    assert (done.returncode, done.stdout) == (1, "")
