"""What Tab offers, from the program and in each real shell."""

import os
import re
import shutil

import pexpect
import pytest


@pytest.fixture
def offers(vida):
    def words(*typed):
        return {line.split("\t")[0] for line in vida("__complete", *typed).stdout.splitlines()[1:]}

    return words


def test_every_command_and_its_flags(offers, helps):
    commands = set(helps) - {""}
    assert offers("") == commands >= {"play", "run"}
    for command in commands:
        assert offers(command, "--") == set(re.findall(r"(?m)^  (--[a-z-]+)", helps[command]))
    assert offers("--lang", "es", "w") == {"watch"}
    assert offers("ju") == {"jugar"}
    assert offers("ejecutar", "--check") == {"--checkpoint", "--checkpoint-seconds"}


def test_files_are_offered_only_where_one_can_stand(vida):
    for typed, kind in [("run ", "files"), ("run --out ", "files"), ("run --quiet ", "files"), ("run --out=", "files"),
                        ("run --turns ", "words"), ("bench ", "words"), ("run glider ", "words")]:
        assert vida("__complete", *typed.split(" ")).stdout == kind + "\n"


@pytest.mark.parametrize("flag", ["--inheritance", "--view", "--cut", "--edges", "--stepper"])
def test_the_values_are_those_that_the_help_names_and_work(offers, helps, vida, flag):
    entry = " ".join(re.search(rf"(?m)^  {flag} .*(\n   .*)*", helps["run"])[0].split())
    named = re.split(", | or ", entry.partition(": ")[2].partition(" (")[0].replace("=K", "=1"))
    assert offers("run", flag, "") == set(named)
    for value in named:
        vida("run", "glider-4555", "--turns", 0, flag, value)


SHELLS = {
    "bash": (["--norc", "--noprofile"], "source {packaging}/completion.bash"),
    "zsh": (["-f"], "cp {packaging}/completion.zsh ~/_vida; fpath+=(~); autoload compinit; compinit -u -D"),
    "fish": (["--no-config"], "set fish_autosuggestion_enabled 0; source {packaging}/completion.fish"),
}


@pytest.mark.no_sanitizer
@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(program, root, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/vida").write_text(f'#!/bin/sh\n[ "$1" = __complete ] && exec "{program}" "$@"\n'
                                       'IFS="|"; echo "<$*>"\n')
    (tmp_path / "bin/vida").chmod(0o755)
    (tmp_path / "my game.toml").touch()
    (tmp_path / "p1=x.rle").touch()
    flags, start = SHELLS[shell]
    variables = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "HOME": str(tmp_path), "TERM": "vt100"}
    child = pexpect.spawn(shell, flags, env=os.environ | variables, encoding="utf-8", timeout=60, dimensions=(24, 200))
    try:
        child.sendline(start.format(packaging=root / "packaging"))
        for keys, line in [("ru\t--inh\tcr\t", "run|--inheritance|crossover"),
                           ("run --until=fr\t", "run|--until=frozen"),
                           ("run --sites portal=0.1,rad\t0.2", "run|--sites|portal=0.1,radioactive=0.2"),
                           ("watch gosp\t", "watch|gosper-gun"),
                           ("run my\t--out=my\t", "run|my game.toml|--out=my game.toml"),
                           ("run p1\t", "run|p1=x.rle")]:
            child.send(f"vida {keys}\r")
            child.expect(r"<(\w+\|[^>]*)>")
            assert child.match[1] == line
    finally:
        child.close(force=True)
