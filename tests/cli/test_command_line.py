"""Commands, flags, help and language."""

import os
import re
import shlex
import subprocess

import pytest

COMMANDS = ["play", "run", "watch", "identify", "census", "search", "sweep", "bench"]


def test_help_lists_the_commands(vida):
    text = vida("--help").stdout
    assert re.findall(r"^  (\w+)  ", text.split("Commands:")[1], re.M) == COMMANDS
    assert vida("help").stdout == vida("-h").stdout == text


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("language, heading", [("en", "Examples:"), ("es", "Ejemplos:")])
def test_help_fits_a_terminal_and_ends_with_examples(vida, command, language, heading):
    text = vida(command, "--help", "--lang", language).stdout
    assert max(map(len, text.splitlines())) < 80
    examples = text.split(heading + "\n")[1].splitlines()
    assert examples and all(line.startswith("  vida") for line in examples)
    assert vida("--lang", language, "help", command).stdout == text


@pytest.mark.no_sanitizer
@pytest.mark.parametrize("command", ["run", "identify", "census", "search", "sweep"])
def test_the_examples_work(vida, command):
    for example in vida(command, "--help").stdout.split("Examples:\n")[1].splitlines():
        vida(*shlex.split(example)[1:], *(["--image-size", 100] if "cube" in example else []))


def test_every_flag_is_in_the_manual(vida, root):
    manual = (root / "docs/commands.md").read_text()
    flags = {flag for command in COMMANDS for flag in re.findall(r"^  (--[\w-]+)", vida(command, "-h").stdout, re.M)}
    assert len(flags) > 25
    assert [flag for flag in flags if not re.search(f"`{flag}[ `]", manual)] == []


def test_version_names_the_instruction_set_in_use(vida, monkeypatch):
    best = re.fullmatch(r"vida \d+\.\d+\.\d+ \((\w+)\)\n", vida("--version").stdout)[1]
    refusal = vida("--version", "--simd", "abacus", status=2).stderr
    assert best in refusal
    plainest = refusal.split()[-1]
    assert vida("--simd", plainest, "--version").stdout.endswith(f"({plainest})\n")
    monkeypatch.setenv("VIDA_SIMD", plainest)
    assert vida("--version").stdout.endswith(f"({plainest})\n")
    monkeypatch.setenv("VIDA_SIMD", "abacus")
    assert "VIDA_SIMD" in vida("run", status=2).stderr
    assert vida("--version", "--simd", best).stdout.endswith(f"({best})\n")


@pytest.mark.parametrize("arguments, words", [
    ("rnu", 'did you mean "run"'),
    ("frobnicate", "play, run, watch, identify, census, search, sweep or bench"),
    ("run --trns 3", "did you mean --turns"),
    ("run -turns 3", "did you mean --turns"),
    ("--sise 3x3", "did you mean --size"),
    ("--trns 3 run", "did you mean --turns"),
    ("run --frobnicate", "vida run --help"),
    ("play --out a.csv", "--out is a flag of run, census, search or sweep, not of play"),
    ("bench --size 3x3", "not of bench"),
    ("bench a.rle", "takes no file"),
    ("run a.rle b.rle", "one file"),
    ("run --out", "--out needs a value"),
    ("run --out --json", "--out needs a value"),
    ("run --stats= a.rle", "--stats needs a value"),
    ("run --json=no", "--json takes no value"),
    ("run --stats a.csv --stats b.csv", "only once"),
    ("run --turns -1", "--turns"),
    ("run --turns 1.5e0", "--turns"),
    ("run --turns 0x10", "--turns"),
    ("run --turns 10k", "--turns"),
    ("run --turns 9223372036854775808", "--turns"),
    ("run --turns 2^63", "--turns"),
    ("run --memory 4", "500M"),
    ("run --memory 4X", "500M"),
    ("run --stepper hashlfe", 'did you mean "hashlife"'),
    ("jugra", 'did you mean "jugar"'),
    ("run --every 0", "--every"),
    ("run --threads 0", "--threads"),
    ("run --checkpoint-seconds -1", "--checkpoint-seconds"),
    ("run --until frzen", 'did you mean "frozen"'),
    ("run --lang fr", "en or es"),
    ("run --seed -1", "seed"),
    ("run --view sphere", "--view"),
])
def test_wrong_flags_get_one_line_that_helps(vida, arguments, words):
    done = vida(*arguments.split(), status=2)
    assert words in done.stderr
    assert done.stderr.startswith("vida: ") and done.stderr.count("\n") == 1
    assert done.stdout == "" and os.listdir() == []


@pytest.mark.parametrize("spanish, command", [
    ("jugar", "play"), ("ejecutar", "run"), ("correr", "run"), ("mirar", "watch"), ("identificar", "identify"),
    ("censo", "census"), ("buscar", "search"), ("barrer", "sweep"), ("medir", "bench")])
def test_a_command_has_a_spanish_name(vida, spanish, command):
    assert vida("ayuda", spanish).stdout == vida(spanish, "--help").stdout == vida("help", command).stdout


def test_spanish_values_give_the_same_game_and_picture(vida, tmp_path):
    game = ["--size", "6x6x6", "--count", 50, "--seed", 1, "--turns", 2, "--image-size", 200, "--json"]
    english = vida("run", *game,
                   *"--inheritance average --sites radioactive=0.1 --until frozen --view cube --cut wedge "
                   "--out en.png".split()).stdout
    spanish = vida("ejecutar", *game, *"--inheritance promedio --sites radioactiva=0.1 --until congelado --view Cubo "
                   "--cut cuña --out es.png".split()).stdout
    assert english == spanish and (tmp_path / "en.png").read_bytes() == (tmp_path / "es.png").read_bytes()
    assert "plane" in vida("run", *game, "--view", "plano=7", "--out", "a.png", status=2).stderr


@pytest.mark.parametrize("typed, turns", [("2^5", 32), ("1e2", 100), ("2.5e1", 25)])
def test_turns_may_be_a_power(vida, typed, turns):
    assert f"Turn {turns}:" in vida("run", "--turns", typed).stdout


def test_a_file_without_a_command(vida, tmp_path):
    (tmp_path / "game.toml").write_text("size = [3, 3]\n")
    assert "vida play game.toml" in vida("game.toml", status=2).stderr
    assert "vida watch glider" in vida("glider", status=2).stderr


def test_flags_go_anywhere_and_the_last_one_counts(vida, tmp_path):
    (tmp_path / "--odd.rle").write_text("3o!\n")
    done = vida("--turns", 3, "run", "--size=9x9", "--turns", "010", "--stats", "-", "--", "--odd.rle")
    assert done.stdout.splitlines()[-1].startswith("10,3,")


@pytest.mark.parametrize("variables, flags, spanish", [
    ({"LANG": "es_ES.UTF-8"}, [], True),
    ({"LANG": "es"}, [], True),
    ({"LANG": "et_EE.UTF-8"}, [], False),
    ({"LANG": "es_MX.UTF-8", "LC_ALL": "C"}, [], False),
    ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "es_AR"}, [], True),
    ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ca:es:en"}, [], True),
    ({"LANG": "es_ES.UTF-8", "LANGUAGE": "en:es"}, [], False),
    ({"LANG": "C", "LANGUAGE": "es"}, [], False),
    ({"LANG": "es_ES.UTF-8"}, ["--lang", "en"], False),
    ({"LANG": "C"}, ["--lang=es"], True),
])
def test_errors_follow_the_language(vida, variables, flags, spanish):
    message = vida("run", "--trns", 3, *flags, status=2, env={**os.environ, **variables}).stderr
    assert ("opción desconocida" if spanish else "unknown flag") in message


def test_a_closed_standard_output_is_not_mistaken_for_a_file(program, tmp_path):
    done = subprocess.run([program, "run", "--turns", "2", "--stats", "s.csv"], preexec_fn=lambda: os.close(1),
                          stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "standard output" in done.stderr
    assert [line.split(",")[0] for line in (tmp_path / "s.csv").read_text().splitlines()] == ["turn", "0", "1", "2"]
