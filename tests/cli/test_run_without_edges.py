"""vida run on boards with walls or without edges, and over very many turns."""

import csv
import json
import os
import pathlib

import pexpect
import pytest
from PIL import Image, ImageChops, ImageSequence

from processes import started, wait_until

# A soup that stays chaotic, so that a long step of HashLife never ends.
CHAOS = ["--size", "64x64", "--density", 0.4, "--seed", 1, "--edges", "none", "--rule", "B34/S34", "--turns", "2^40",
         "--stepper", "hashlife", "--memory", "200M"]


@pytest.fixture
def summary(vida):
    return lambda *arguments, **options: json.loads(vida("run", *arguments, "--json", **options).stdout)


def read(name):
    return pathlib.Path(name).read_bytes()


def rows_of(name):
    return list(csv.DictReader(read(name).decode().splitlines()))


def test_a_pattern_has_no_edges_and_keeps_none_when_saved(vida, summary):
    done = vida("run", "acorn", "--turns", 2000, "--out", "a.vida")
    assert "Board without edges" in done.stdout and "warning" not in done.stderr
    resumed = summary("a.vida", "--to-turn", 5206)
    assert (resumed["scenario"]["edges"], resumed["figures"]["alive"]) == ("none", 633)
    assert resumed["figures"] == summary("acorn", "--turns", 5206)["figures"]


@pytest.mark.parametrize("edges, alive", [("wrap", 5), ("walls", 4), ("none", 5)])
def test_json_gives_the_edges_and_the_bounds(summary, edges, alive):
    found = summary("glider", "--size", "9x9", "--edges", edges, "--turns", 72, "--out", "end.csv")
    cells = [[int(cell[axis]) for cell in rows_of("end.csv")] for axis in ("row", "column", "plane")]
    assert (found["scenario"]["edges"], found["figures"]["alive"]) == (edges, alive)
    assert found["bounds"] == {"first": list(map(min, cells)), "last": list(map(max, cells))}
    assert (found["bounds"]["last"][0] > 9) == (edges == "none")
    assert summary("diehard", "--turns", 130)["bounds"] is None


def test_a_huge_run_has_a_plot_and_rows_of_figures(vida, summary):
    start = summary("glider", "--turns", 0)["bounds"]["first"]
    found = summary("glider", "--turns", "2^40", "--every", "2^38", "--stats", "s.csv", "--plot", "p.svg")
    assert found["bounds"]["first"] == [start[0] + 2**38, start[1] + 2**38, 1]
    assert [(int(row["turn"]), row["alive"]) for row in rows_of("s.csv")] == [(i << 38, "5") for i in range(5)]
    assert read("p.svg").rstrip().endswith(b"</svg>")


def test_turns_go_up_to_2_to_the_62(vida, summary):
    assert summary("blinker", "--turns", "2^62")["figures"]["total_born"] == 2**63
    assert "2^62" in vida("run", "blinker", "--turns", 2**62 + 1, status=2).stderr
    assert summary("block", "--turns", 2**63 - 1, "--until", "frozen")["figures"]["turn"] == 2


def test_a_row_for_each_of_very_many_turns_gets_a_warning(program):
    with started(program, "run", "glider", "--turns", "2^40", "--stats", "s.csv", "--quiet") as process:
        assert "--every 2^30" in process.stderr.readline()


def test_alive_is_exact_past_64_bits_and_other_counts_are_left_empty(vida, summary):
    # Under this rule a cell becomes the full square of side 2t + 1.
    flood = ["-", "--rule", "B12345678/S012345678"]
    files = ["--every", "2^39", "--stats", "s.csv", "--checkpoint", "g.vida"]
    figures = summary(*flood, "--turns", "2^39", *files, input="o!")["figures"]
    assert (figures["alive"], figures["born"], figures["total_born"], figures["mean_born"], figures["total_died"]) == (
        (2**40 + 1)**2, 8 * 2**39, None, None, 0)
    assert f"{(2**41 + 1)**2:,} live cells" in vida("run", "g.vida", "--turns", "2^39", *files).stdout
    assert [(int(row["alive"]), row["mean_born"]) for row in rows_of("s.csv")] == [
        (1, "0.0000"), ((2**40 + 1)**2, ""), ((2**41 + 1)**2, "")]


def test_a_huge_step_is_saved_on_time_and_on_a_signal(program, summary):
    with started(program, "run", *CHAOS, "--checkpoint", "g.vida", "--checkpoint-seconds", 0.1, "--json") as process:
        wait_until(lambda: os.path.exists("g.vida"), process)
        process.terminate()
        stopped = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, stopped["stopped"]) == (143, "signal")
    assert summary("g.vida", "--turns", 0)["figures"] == stopped["figures"]
    assert summary(*CHAOS, "--stepper", "dense", "--turns", stopped["figures"]["turn"])["figures"] == stopped["figures"]


def test_a_huge_step_shows_progress(program):
    child = pexpect.spawn(str(program), ["run", *map(str, CHAOS)], env={**os.environ, "TERM": "xterm"},
                          encoding="utf-8", timeout=120)
    try:
        for _ in range(2):
            child.expect(r"0%  turn [1-9][\d,]* [^\r]* so far")
    finally:
        child.close(force=True)


def test_a_stepper_that_cannot_play_the_game_is_refused_before_any_file(vida):
    assert "HashLife" in vida("run", "--preset", 1, "--stepper", "hashlife", "--stats", "s.csv", status=2).stderr
    assert os.listdir() == []


def frames_of(name):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(name))]


def test_frames_and_files_start_at_from_turn_and_figures_do_not(vida):
    run = ["run", "glider", "--size", "12x12", "--turns", 10, "--every", 4]
    vida(*run, "--from-turn", 5, "--out", "a.gif", "--out", "t{turn}.csv", "--stats", "s.csv")
    assert sorted(os.listdir()) == ["a.gif", "s.csv", "t10.csv", "t5.csv", "t8.csv"]
    assert len(frames_of("a.gif")) == 3 and [row["turn"] for row in rows_of("s.csv")] == ["0", "4", "8", "10"]
    assert "--turns" in vida(*run, "--from-turn", 11, "--out", "a.gif", status=2).stderr


def test_an_orbit_shows_the_final_board(vida):
    done = vida("run", "glider-4555", "--turns", 40, "--orbit", 6, "--image-size", 160, "--out", "a.gif")
    assert len(frames_of("a.gif")) == 6 and "warning" not in done.stderr


@pytest.mark.parametrize("flags", [[], ["--every", 3], ["--until", "cycle"]])
def test_marks_are_of_the_last_turn_however_it_is_reached(vida, flags):
    run = ["run", "blinker", "--size", "9x9", "--no-caption", "--turns"]
    vida(*run, 2, "--out", "plain.png")
    vida(*run, 2, "--mark", "changes", "--out", "two.png")
    vida(*run, 6, *flags, "--mark", "changes", "--out", "six.png")
    plain, two, six = (Image.open(f"{name}.png").convert("RGB") for name in ("plain", "two", "six"))
    assert ImageChops.difference(two, plain).getbbox() and not ImageChops.difference(two, six).getbbox()


@pytest.mark.parametrize("flags", ["--orbit 8", "--from-turn 3", "--follow", "--mark changes"])
def test_a_picture_flag_that_does_nothing_gets_a_warning(vida, flags):
    error = vida("run", "glider", "--quiet", "--out", "a.rle", *flags.split()).stderr
    assert error.count("\n") == 1 and flags.split()[0] in error and " nothing " in error
