"""vida sweep: its values, rows, fates, plots, and going on where it stopped."""

import csv
import json
import os
import pathlib
import re
import signal
import subprocess
import time

import pytest
from PIL import Image

SMALL = ["--size", "8x9x10", "--vary", "density=0.1:0.3:0.1", "--seeds", 3, "--turns", 20]


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def read(name):
    return pathlib.Path(name).read_text()


@pytest.mark.parametrize("typed, values", [
    ("density=0.05:0.3:0.05", ["0.05", "0.1", "0.15", "0.2", "0.25", "0.3"]),
    ("density=30%:10%:10%", ["0.3", "0.2", "0.1"]),
    ("count=1:10:4", ["1", "5", "9"]),
    ("count=2:4", ["2", "3", "4"]),
    ("inheritance=average, clone", ["average", "clone"]),
    ("rule=B{4..5}/S{3..4}..{6,7}", [f"B{b}/S{low}..{high}" for b in (4, 5) for low in (3, 4) for high in (6, 7)]),
    ("rule=B{5,{6..10..2}}/S4,5", ["B5/S4,5", "B6/S4,5", "B8/S4,5", "B10/S4,5"]),
    ("start.cells=[[1,1,1]],[[1,1,1],[2,2,2]]", ["[[1,1,1]]", "[[1,1,1],[2,2,2]]"]),
    ('sites.pinned=[{at=[1,1,1],kind="portal"}]', ['[{at=[1,1,1],kind="portal"}]']),
])
def test_values_are_ranges_lists_or_braces(vida, typed, values):
    rows = rows_of(vida("sweep", "--size", "4x4x4", "--vary", typed, "--turns", 0).stdout)
    assert [row[typed.partition("=")[0]] for row in rows] == values


@pytest.mark.parametrize("flags", [["--turns", 70], ["--turns", 300, "--until", "frozen"],
                                   ["--turns", 300, "--until", "cycle"], ["--turns", 70, "--edges", "none"]])
def test_each_row_is_the_run_of_its_settings_and_seed(vida, flags):
    rows = rows_of(vida("sweep", "--size", "7x8", "--vary", "density=0.2,0.5", "--vary", "genes.inheritance=none,clone",
                        "--seeds", 2, "--seed", 41, *flags).stdout)
    assert [tuple(row.values())[:3] for row in rows] == [
        (density, form, seed) for density in ("0.2", "0.5") for form in ("none", "clone") for seed in ("41", "42")]
    for row in rows:
        run = vida("run", "--size", "7x8", "--density", row["density"], "--inheritance", row["genes.inheritance"],
                   "--seed", row["seed"], *flags, "--stats", "s.csv", "--json")
        assert list(row.items())[3:-2] == list(rows_of(read("s.csv"))[-1].items())
        assert row["stopped"] == json.loads(run.stdout)["stopped"]


@pytest.mark.no_sanitizer
def test_threads_and_ranks_change_nothing(vida, program):
    flags = ["sweep", *map(str, SMALL), "--seed", "1", "--vary", "inheritance=none,peak"]
    vida(*flags, "--threads", 1, "--out", "one.csv", "--plot", "one.svg")
    assert vida(*flags, "--threads", 4).stdout == read("one.csv")
    allowed = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    subprocess.run(["mpiexec", "--oversubscribe", "-n", "3", program.with_name("vida-mpi"), *flags,
                    "--out", "ranks.csv", "--plot", "ranks.svg"],
                   env=os.environ | allowed, stdin=subprocess.DEVNULL, check=True, timeout=300)
    assert (read("ranks.csv"), read("ranks.svg")) == (read("one.csv"), read("one.svg"))


@pytest.mark.parametrize("flags, fate", [
    ("diehard --turns 200", "dies"),
    ("block --turns 5", "settles"),
    ("glider --turns 20", "settles"),
    ("pentadecathlon --turns 40", "settles"),
    ("gosper-gun --turns 600", "grows"),
    ("--size 16x16x16 --density 0.1 --turns 100", "churns"),
    ("--size 16x16x16 --density 0.3 --set start.box=6x6x6 --turns 300", "grows"),
    ("--size 16x16x16 --density 0.3 --set start.box=6x6x6 --rule B4/S2..9 --turns 300", "grows"),
    ("r-pentomino --turns 1200", "settles"),
    ("--size 8x8 --rule B0/S --turns 40", "settles"),
])
def test_fate(vida, flags, fate):
    assert rows_of(vida("sweep", *flags.split(), "--seeds", 1, "--seed", 1).stdout)[0]["fate"] == fate


def test_a_combination_that_is_no_game_is_skipped_and_counted(vida):
    done = vida("sweep", "--size", "5x5x5", "--count", 30, "--vary", "rule=B5/S{4..6}..{4,5}", "--turns", 2, "--json")
    report = json.loads(done.stdout)
    assert [row["rule"] for row in report["rows"]] == ["B5/S4..4", "B5/S4..5", "B5/S5..5"]
    assert (report["games"], report["skipped"], report["rows"][0]["turn"]) == (3, 3, 2)
    assert "3 of 6 combinations" in done.stderr and "rule=B5/S5..4" in done.stderr


def test_a_scenario_can_come_from_a_pipe_and_presets_can_vary(vida):
    rows = rows_of(vida("sweep", "-", "--vary", "count=3,4", "--turns", 0, input="size = [5, 5]\nseed = 9\n").stdout)
    assert [(row["alive"], row["seed"]) for row in rows] == [("3", "9"), ("4", "9")]
    assert len({row["alive"] for row in rows_of(vida("sweep", "--vary", "preset=1:3", "--turns", 0).stdout)}) == 3


def test_a_table_cut_anywhere_is_completed_with_its_own_seed(vida):
    vida("sweep", *SMALL, "--out", "whole.csv", "--plot", "whole.svg")
    whole = read("whole.csv")
    second_row = len("".join(whole.splitlines(True)[:2]))
    for cut in (second_row, second_row + 7, len(whole) - 1, len(whole)):
        pathlib.Path("cut.csv").write_text(whole[:cut])
        assert "already has" in vida("sweep", *SMALL, "--out", "cut.csv", "--plot", "cut.svg").stderr
        assert (read("cut.csv"), read("cut.svg")) == (whole, read("whole.svg"))
    pathlib.Path("cut.csv").write_text(whole[:9])
    vida("sweep", *SMALL, "--seed", rows_of(whole)[0]["seed"], "--out", "cut.csv")
    assert read("cut.csv") == whole


@pytest.mark.parametrize("change", [["--rule", "B5/S4..7"], ["--size", "8x9x11"], ["--seed", 2], ["--turns", 21],
                                    ["--seeds", 2], ["--vary", "mutation=1,2"]])
def test_the_table_of_another_sweep_is_left_alone(vida, change):
    vida("sweep", *SMALL, "--seed", 1, "--out", "runs.csv")
    before = read("runs.csv")
    assert "runs.csv, line" in vida("sweep", *SMALL, "--seed", 1, *change, "--out", "runs.csv", status=2).stderr
    assert read("runs.csv") == before


def test_rows_are_written_as_they_finish_and_a_signal_keeps_them(program):
    child = subprocess.Popen([program, "sweep", "--size", "16x16x16", "--vary", "density=0,1,0.25", "--seed", "1",
                              "--turns", "1e15", "--until", "frozen", "--out", "runs.csv", "--plot", "runs.svg"],
                             stderr=subprocess.PIPE, text=True)
    try:
        deadline = time.monotonic() + 120
        while not os.path.exists("runs.csv") or len(rows_of(read("runs.csv"))) < 2:
            assert time.monotonic() < deadline and child.poll() is None
            time.sleep(0.02)
    finally:
        child.send_signal(signal.SIGTERM)
    assert "2 of 3 games" in child.communicate(timeout=120)[1] and child.returncode == 128 + signal.SIGTERM
    assert [row["fate"] for row in rows_of(read("runs.csv"))] == ["dies", "dies"] and not os.path.exists("runs.svg")


def test_the_plot_is_means_for_one_key_and_a_heat_map_for_two(vida):
    vida("sweep", *SMALL, "--plot", "one.svg", "--figure", "density")
    assert {"starting density", "final density", "At turn 20: mean and standard deviation of 3 seeds"} <= set(
        re.findall(r">([^<]+)<", read("one.svg")))
    vida("sweep", *SMALL, "--vary", "rule=4555,5766", "--plot", "two.svg", "--figure", "dies", "--no-caption")
    assert "5766" in read("two.svg") and "share of games that die" in read("two.svg")
    assert "At turn" not in read("two.svg")
    vida("sweep", *SMALL, "--plot", "one.png", "--theme", "light")
    assert min(Image.open("one.png").convert("RGB").getpixel((0, 0))) > 240


def test_a_plot_that_fails_leaves_the_table(vida):
    os.symlink("/dev/full", "full.svg")
    vida("sweep", *SMALL, "--out", "runs.csv", "--plot", "full.svg", status=1)
    assert len(rows_of(read("runs.csv"))) == 9


@pytest.mark.parametrize("flags, message", [
    ("", "needs --vary"),
    ("--vary density", "KEY=VALUES"),
    ("--vary density=0.1,,0.2", "empty"),
    ("--vary density=0:1:0", "step above 0"),
    ("--vary density=0.1:0.5", "low:high:step"),
    ("--vary density=0:1:1e-12", "more than 1,000,000"),
    ("--vary rule=B{1..999}{1..999}{1..999}", "more than 1,000,000"),
    ("--vary count=1:9999 --vary mutation=0:255", "at most 1,000,000"),
    ("--vary rule=B{3/S23", "not closed"),
    ("--vary rule=B{3}/S23", "a list or a range"),
    ("--vary densty=0.1", "density"),
    ("--vary density=2,3", '--vary density: "2"'),
    ("--vary density=0.1 --vary start.density=0.2", "twice"),
    ("--vary seed=1,2", "seed cannot be varied"),
    ("--seeds 3 --seed 9223372036854775806", "2^63"),
    ("--vary size=4x4,99999999x99999999", "memory"),
    ("--seeds 2 --plot a.svg", "one or two settings"),
    ("--vary count=1,2 --plot a.svg --figure alve", '"alive"'),
    ("--vary count=1,2 --plot a.pdf", ".svg or .png"),
    ("--vary count=1,2 --figure born", "needs --plot"),
    ("--vary count=1,2 --out a.png", "--plot"),
    ("--vary count=1,2 --out missing/a.csv", "missing"),
])
def test_wrong_input_is_refused_before_any_file_is_made(vida, flags, message):
    assert message in vida("sweep", "--size", "4x4", *flags.split(), status=2).stderr
    assert os.listdir() == []
