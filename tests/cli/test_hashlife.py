"""HashLife through the real program: huge numbers of turns, macrocells, stops and the memory."""

import json
import pathlib
import shutil
import signal
import subprocess
import time

import pytest

SOUP = "--size 300x300 --density 0.4 --seed 3 --edges none".split()


@pytest.fixture
def figures(vida):
    def run(*arguments):
        result = json.loads(vida("run", *arguments, "--json").stdout)
        return result["figures"] | {"bounds": result["bounds"]}

    return run


def test_a_gun_fills_open_space(figures):
    assert figures("gosper-gun", "--turns", "1e6")["alive"] == 166_713


@pytest.mark.parametrize("game", [SOUP, "--size 20x20x20 --density 0.3 --rule 5766 --seed 3 --edges none".split()])
def test_no_stepper_changes_a_figure_or_a_saved_byte(figures, game):
    ways = {"dense": [], "hashlife": ["--memory", "2M"], "auto": []}
    results = [figures(*game, "--turns", 700, "--stepper", name, *flags, "--out", f"{name}.vida")
               for name, flags in ways.items()]
    assert results[0]["alive"] > 0 and results[0] == results[1] == results[2]
    assert len({pathlib.Path(f"{name}.vida").read_bytes() for name in ways}) == 1


@pytest.mark.parametrize("name", ["huge.mc", "huge.mc.gz", "huge.vida"])
def test_a_file_holds_more_cells_than_could_be_listed(figures, name):
    written = figures("gosper-gun", "--turns", "2^55", "--out", name)
    assert written["alive"] > 10**15
    read = figures(name, "--turns", 30)
    expected = figures("gosper-gun", "--turns", 2**55 + 30)
    assert (read["alive"], read["bounds"]) == (expected["alive"], expected["bounds"])


@pytest.mark.parametrize("flags", ["--edges wrap", "--edges walls", "--edges none", "--edges none --rule 345/2/4"])
def test_a_macrocell_keeps_each_cell_in_its_place(vida, flags):
    vida("run", "--size", "37x70", "--density", 0.3, "--seed", 1, *flags.split(), "--turns", 9, "--out", "a.mc",
         "--out", "a.rle")
    vida("run", "a.mc", "--turns", 0, "--out", "b.rle")
    assert pathlib.Path("a.rle").read_text() == pathlib.Path("b.rle").read_text()


def test_an_empty_board_is_a_macrocell_too(figures):
    figures("diehard", "--turns", 200, "--out", "empty.mc")
    assert figures("empty.mc", "--turns", 1)["alive"] == 0


@pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly, of the package golly, is not installed")
@pytest.mark.parametrize("rule, algorithm", [("B3/S23", "HashLife"), ("B2-a/S12", "HashLife"), ("B2/S34H", "HashLife"),
                                             ("345/2/4", "Generations")])
def test_golly_goes_on_from_a_macrocell(vida, rule, algorithm):
    game = ["--size", "20x20", "--density", 0.4, "--seed", 2, "--edges", "none", "--rule", rule]
    vida("run", *game, "--turns", 20, "--out", "own.mc")
    subprocess.run(["bgolly", "-q", "-q", "-a", algorithm, "-m", "60", "-o", "golly.mc", "own.mc"], check=True,
                   capture_output=True, timeout=60)
    vida("run", "golly.mc", "--turns", 0, "--out", "golly.rle")
    vida("run", *game, "--turns", 80, "--out", "own.rle")
    own, golly = (pathlib.Path(name).read_text() for name in ("own.rle", "golly.rle"))
    assert own[own.index("x = "):] == golly[golly.index("x = "):] and "x = 0" not in own


def test_a_huge_step_is_saved_as_it_goes_and_answers_a_signal(program, figures):
    chaos = [*SOUP, "--rule", "B34/S34"]
    command = [program, "run", *chaos, "--turns", "2^50", "--stepper", "hashlife", "--memory", "200M", "--checkpoint",
               "c.vida", "--checkpoint-seconds", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 120
            while not pathlib.Path("c.vida").exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            process.send_signal(signal.SIGTERM)
            process.wait(timeout=120)
        finally:
            process.kill()
    saved = figures("c.vida", "--turns", 0)
    assert saved["turn"] > 2 and saved == figures(*chaos, "--turns", saved["turn"], "--stepper", "dense")


def test_too_little_memory_is_named(vida):
    done = vida("run", *SOUP, "--size", "1500x1500", "--stepper", "hashlife", "--memory", "1M", status=2)
    assert "HashLife needs more than" in done.stderr
