"""vida run: its turns, figures, files and summary."""

import csv
import gzip
import json
import os
import pathlib
import re
import signal
import tomllib

import pexpect
import pytest
from PIL import Image

from processes import FOR_EVER, started, wait_until

VECTORS = pathlib.Path(__file__).parents[1] / "vectors"
HEADER = "turn,alive,born,died,mean_born,mean_died,frozen,mean_gene1,mean_gene2,mean_gene3,sd_gene1,sd_gene2,sd_gene3"
SOUP = ["--size", "12x14x6", "--density", 0.25, "--seed", 5, "--inheritance", "crossover",
        "--sites", "portal=0.02,radioactive=0.05"]
GLIDER_ON_TORUS = "x = 7, y = 5, rule = B3/S23:T7,5\nbo$2bo$3o!\n"


def read(name):
    return pathlib.Path(name).read_bytes()


def turns_in(name):
    return [int(line.split(b",")[0]) for line in read(name).splitlines()[1:] if line.strip()]


def test_alone_it_plays_preset_1_for_100_turns(vida):
    summary = vida("run", "--json").stdout
    assert summary == vida("run", "--preset", 1, "--turns", 100, "--json").stdout
    assert json.loads(summary)["figures"]["turn"] == 100


def test_rows_and_files_fall_on_multiples_and_on_both_ends(vida):
    vida("run", *SOUP, "--turns", 10, "--stats", "all.csv")
    vida("run", *SOUP, "--turns", 10, "--every", 4, "--stats", "some.csv", "--out", "t{turn}-{seed}.csv",
         "--out", "p{turn:3}.rle3", "--out", "end.csv", "--out", "a.gif", "--out", "{other}.npy")
    every_row = read("all.csv").splitlines()
    assert read("some.csv").splitlines() == [every_row[i] for i in (0, 1, 5, 9, 11)]
    assert sorted(os.listdir()) == ["a.gif", "all.csv", "end.csv", "p000.rle3", "p004.rle3", "p008.rle3", "p010.rle3",
                                    "some.csv", "t0-5.csv", "t10-5.csv", "t4-5.csv", "t8-5.csv", "{other}.npy"]
    assert read("end.csv") == read("t10-5.csv")
    assert Image.open("a.gif").n_frames == 4
    vida("run", *SOUP, "--turns", 4, "--out", "four.csv")
    assert read("four.csv") == read("t4-5.csv")


def test_the_extension_picks_the_format(vida):
    starts = {"a.csv": b"row,column", "a.RLE": b"#", "a.cells": b"!", "a.vida": b"\x89VIDA", "a.bmp": b"BM",
              "a.png": b"\x89PNG", "a.gif": b"GIF89a", "a.npy": b"\x93NUMPY", "a.vti": b"<", "a.csv.gz": b"\x1f\x8b"}
    summary = vida("run", "glider", "--size", "9x9", "--turns", 0, "--plot", "a.svg",
                   *(word for name in starts for word in ("--out", name))).stdout
    for name, start in starts.items():
        assert read(name).startswith(start) and name in summary
    assert gzip.decompress(read("a.csv.gz")) == read("a.csv")
    assert b"<svg" in read("a.svg")


def test_a_format_that_leaves_genes_out_warns_once(vida):
    done = vida("run", *SOUP, "--turns", 3, "--out", "b{turn}.rle3", "--quiet")
    assert done.stderr.count("\n") == 1 and "genes" in done.stderr and done.stdout == ""


def test_standard_output_holds_the_figures_alone(vida):
    for name in ("-", "/dev/stdout"):
        done = vida("run", "glider", "--size", "9x9", "--turns", 1, "--stats", name)
        assert done.stdout == f"{HEADER}\n0,5,0,0,0.0000,0.0000,0,,,,,,\n1,5,2,2,2.0000,2.0000,0,,,,,,\n"
        assert "Turn 1: 5 live cells" in done.stderr


def test_files_do_not_depend_on_the_language(vida):
    arguments = ["run", *SOUP, "--turns", 3]
    assert vida(*arguments, "--stats", "-", "--lang", "es").stdout == vida(*arguments, "--stats", "-").stdout
    assert vida(*arguments, "--json", "--lang", "es").stdout == vida(*arguments, "--json").stdout
    assert "células vivas" in vida(*arguments, "--lang", "es").stdout


def test_json_holds_the_scenario_and_the_last_figures(vida):
    path = VECTORS / "everything.toml"
    summary = json.loads(vida("run", path, "--turns", 8, "--json", "--stats", "s.csv").stdout)
    assert summary["version"] in vida("--version").stdout
    assert (summary["stopped"], summary["period"]) == ("turns", None)
    scenario = tomllib.loads(path.read_text())
    scenario["edges"] = "wrap"
    scenario["genes"]["mutation"] = 64
    scenario["sites"].update(fertile_birth=[4], redraw="turn")
    assert summary["scenario"] == scenario
    for column, value in list(csv.DictReader(read("s.csv").decode().splitlines()))[-1].items():
        assert float(summary["figures"][column]) == pytest.approx(float(value), abs=1e-4)


def test_a_drawn_seed_is_shown_and_plays_the_game_again(vida):
    arguments = ["run", "--size", "20x20", "--density", 0.4, "--turns", 5]
    done = vida(*arguments, "--out", "first-{seed}.csv")
    seed = re.search(r"--seed (\d+)", done.stderr)[1]
    assert f"seed {seed}" in done.stdout
    assert vida(*arguments, "--seed", seed, "--out", "again.csv").stderr == ""
    assert read("again.csv") == read(f"first-{seed}.csv")


def test_until_frozen(vida):
    block = ["run", "-", "--size", "8x8", "--json", "--every", 50, "--stats", "s.csv", "--out", "t{turn}.csv"]
    summary = json.loads(vida(*block, "--until", "frozen", input="2o$o!").stdout)
    assert (summary["stopped"], summary["figures"]["turn"], summary["figures"]["alive"]) == ("frozen", 3, 4)
    assert turns_in("s.csv") == [0, 3] and os.path.exists("t3.csv")
    summary = json.loads(vida(*block, input="2o$o!").stdout)
    assert (summary["stopped"], summary["figures"]["turn"], summary["figures"]["frozen"]) == ("turns", 100, True)


@pytest.mark.parametrize("until, verdict", [("frozen", "has not frozen"), ("cycle", "No repeat was found within 20 ")])
def test_the_summary_says_that_until_was_not_reached(vida, until, verdict):
    assert verdict in vida("run", "-", "--until", until, "--turns", 20, input=GLIDER_ON_TORUS).stdout
    assert verdict not in vida("run", "-", "--turns", 20, input=GLIDER_ON_TORUS).stdout
    assert verdict not in vida("run", "block", "--until", until, "--turns", 20).stdout


def test_every_warns_when_nothing_is_written_on_the_way(vida):
    run = ["run", "-", "--turns", 4, "--every", 2]
    assert "--every does nothing" in vida(*run, "--out", "end.png", input=GLIDER_ON_TORUS).stderr
    for flags in (["--out", "a.gif"], ["--out", "{turn}.csv"], ["--stats", "s.csv"]):
        assert vida(*run, *flags, input=GLIDER_ON_TORUS).stderr == ""


@pytest.mark.parametrize("flag, value", [("--angle", "10,10"), ("--cut", "half"), ("--spin", 3)])
def test_the_cubes_flags_warn_without_a_cube(vida, flag, value):
    run = ["run", *SOUP, "--turns", 0, "--image-size", 100, "--out", "a.png", flag, value]
    assert "do nothing without --view cube" in vida(*run).stderr
    assert "do nothing" not in vida(*run, "--view", "cube").stderr


def test_until_cycle(vida):
    def summary(*flags):
        return json.loads(vida("run", "-", "--json", *flags, input=GLIDER_ON_TORUS).stdout)

    found = summary("--until", "cycle", "--turns", 1000)
    assert (found["stopped"], found["period"]) == ("cycle", 140)
    assert summary("--until", "cycle", "--turns", 139)["stopped"] == "turns"
    assert summary("--until", "frozen", "--turns", 1000)["stopped"] == "turns"
    assert "period 140" in vida("run", "-", "--until", "cycle", "--turns", 1000, input=GLIDER_ON_TORUS).stdout
    assert "sites.redraw=game" in vida("run", *SOUP, "--until", "cycle", status=2).stderr


def test_an_empty_start_warns(vida):
    assert "no live cell" in vida("run", "--size", "5x5", "--quiet").stderr
    assert vida("run", *SOUP, "--quiet").stderr == ""


@pytest.mark.parametrize("flags, words", [
    ("--out a.jpg", ".png"),
    ("--out a", ".csv"),
    ("--out a.svg", "--plot"),
    ("--out a.rle", ".rle3"),
    ("--out missing/a.csv", "missing/"),
    ("--out missing/{turn}.csv", "missing/"),
    ("--out {turn}/a.csv", "folder"),
    ("--out {trun}.csv", "{turn}"),
    ("--out {turn:x}.csv", "{turn:5}"),
    ("--out a.png --view plane=7", "plane"),
    ("--stats missing/a.csv", "missing/"),
    ("--stats .", "folder"),
    ("--stats game.toml", ".csv"),
    ("--stats {turn}.csv", "single file"),
    ("--checkpoint-seconds 600", "add --checkpoint"),
    ("--stats - --json", "standard output"),
    ("--plot a.jpg", ".svg or .png"),
    ("--plot missing/a.svg", "missing/"),
    ("--checkpoint a.csv", ".vida"),
    ("--checkpoint a.vida.gz", ".gz"),
    ("--out a.vida.gz", ".gz"),
    ("--checkpoint missing/a.vida", "missing/"),
    ("--out a.csv --out ./a.csv", "same file"),
    ("--out a.csv --stats a.csv", "same file"),
    ("--out a{seed}.csv --stats a5.csv", "same file"),
    ("--out a1{turn}.csv --stats a150.csv", "same file"),
    ("--out a{turn}.png --out a{turn}.png", "same file"),
])
def test_a_wrong_output_is_found_before_the_run(vida, flags, words):
    done = vida("run", *SOUP, *FOR_EVER, "--out", "fine{turn}.csv", *flags.split(), status=2)
    assert words in done.stderr and done.stderr.count("\n") == 1
    assert os.listdir() == []


def test_the_input_is_replaced_only_when_out_names_it(vida, tmp_path):
    blinker = b"row,column\n3,2\n3,3\n3,4\n"
    (tmp_path / "b1.csv").write_bytes(blinker)
    (tmp_path / "game.toml").write_text('size = [5, 5]\n[start]\npattern = "b1.csv"\n')
    (tmp_path / "link.csv").symlink_to("b1.csv")
    for arguments in ("b1.csv --stats b1.csv", "b1.csv --stats link.csv", "b1.csv --out b{turn}.csv",
                      "game.toml --out b1.csv"):
        assert "starts from" in vida("run", "--size", "5x5", *arguments.split(), status=2).stderr
    assert read("b1.csv") == blinker
    vida("run", "b1.csv", "--size", "5x5", "--turns", 1, "--out", "b1.csv")
    assert read("b1.csv") == b"row,column,plane\n2,3,1\n3,3,1\n4,3,1\n"


class TestResuming:
    @pytest.mark.parametrize("every", [1, 7, 20, 1000])
    def test_two_runs_equal_one(self, vida, every):
        vida("run", *SOUP, "--turns", 100, "--every", every, "--stats", "whole.csv", "--out", "whole.vida")
        vida("run", *SOUP, "--turns", 60, "--every", every, "--stats", "s.csv", "--out", "60.vida")
        for turns in (55, 40):  # The second has to cut back what the first added.
            vida("run", "60.vida", "--turns", turns, "--every", every, "--stats", "s.csv", "--out", "end.vida")
        assert read("s.csv") == read("whole.csv")
        assert read("end.vida") == read("whole.vida")

    def test_a_new_file_starts_at_the_saved_turn(self, vida):
        vida("run", *SOUP, "--turns", 60, "--checkpoint", "g.vida")
        done = vida("run", "g.vida", "--turns", 12, "--every", 7, "--stats", "s.csv", "--checkpoint", "g.vida")
        assert done.stderr == ""
        assert turns_in("s.csv") == [60, 63, 70, 72]

    @pytest.mark.parametrize("length", [0, 10, len(HEADER) + 1, len(HEADER) + 9, -3])
    def test_a_file_that_was_cut_in_mid_line(self, vida, tmp_path, length):
        vida("run", *SOUP, "--turns", 9, "--stats", "whole.csv")
        vida("run", *SOUP, "--turns", 6, "--stats", "s.csv", "--out", "g.vida")
        (tmp_path / "s.csv").write_bytes(read("s.csv")[:length])
        vida("run", "g.vida", "--turns", 3, "--stats", "s.csv")
        whole = read("whole.csv").splitlines()
        assert read("s.csv").splitlines() == (whole if length < 0 else whole[:1] + whole[7:])

    def test_a_file_that_an_editor_saved(self, vida, tmp_path):
        vida("run", *SOUP, "--turns", 6, "--stats", "s.csv", "--out", "g.vida")
        spaced = read("s.csv").replace(b"\n2,", b"\n \n2,") + b"\n"
        (tmp_path / "s.csv").write_bytes(b"\xef\xbb\xbf" + spaced.replace(b"\n", b"\r\n"))
        vida("run", "g.vida", "--turns", 2, "--stats", "s.csv")
        assert turns_in("s.csv") == list(range(9))

    @pytest.mark.parametrize("other", ["--seed 6 --turns 9", "--seed 6 --turns 3", "--rule B5/S4..7 --turns 9", ""])
    def test_another_games_file_is_left_alone(self, vida, tmp_path, other):
        vida("run", *SOUP, "--turns", 6, "--out", "g.vida")
        (tmp_path / "s.csv").write_text("my notes")
        if other:
            vida("run", *SOUP, *other.split(), "--stats", "s.csv")
        before = read("s.csv")
        assert "s.csv, line" in vida("run", "g.vida", "--stats", "s.csv", status=2).stderr
        assert read("s.csv") == before

    def test_starting_over_a_later_checkpoint_warns(self, vida):
        assert vida("run", *SOUP, "--checkpoint", "g.vida").stderr == ""
        assert "g.vida holds a game at turn 100" in vida("run", *SOUP, "--checkpoint", "g.vida").stderr

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
    def test_a_stopped_run_goes_on_to_the_same_result(self, vida, program, tmp_path, stop):
        files = ["--every", 70, "--stats", "s.csv", "--checkpoint", "g.vida"]
        (tmp_path / "old.csv").write_text("an earlier result")
        seconds = 0 if stop == signal.SIGKILL else 3600
        with started(program, "run", *SOUP, *FOR_EVER, *files, "--checkpoint-seconds", seconds, "--out", "old.csv",
                     "--json", preexec_fn=lambda: [signal.signal(s, signal.SIG_DFL) for s in (1, 2)]) as process:
            wait_until(lambda: os.path.exists("s.csv") and read("s.csv").count(b"\n") > 4, process)
            assert os.path.exists("g.vida") == (stop == signal.SIGKILL)
            process.send_signal(stop)
            out, error = process.communicate(timeout=120)
        if stop != signal.SIGKILL:
            assert process.returncode == 128 + stop
            assert json.loads(out)["stopped"] == "signal"
            assert json.loads(out)["figures"]["turn"] == turns_in("s.csv")[-1]
            assert "not written" in error and "old.csv" in error
        assert read("old.csv") == b"an earlier result"

        turn = json.loads(vida("run", "g.vida", "--turns", 100, *files, "--json").stdout)["figures"]["turn"]
        vida("run", *SOUP, "--turns", turn, "--every", 70, "--stats", "whole.csv", "--out", "whole.vida")
        assert read("s.csv") == read("whole.csv")
        assert read("g.vida") == read("whole.vida")


def test_an_interrupted_run_completes_its_animation_and_plot(program):
    files = ["--out", "a.gif", "--out", "t{turn}.csv", "--plot", "p.svg"]
    with started(program, "run", *SOUP, *FOR_EVER, *files) as process:
        wait_until(lambda: os.path.exists("t2.csv"), process)
        process.terminate()
        assert process.wait(120) == 143
    assert Image.open("a.gif").n_frames >= 3
    assert read("p.svg").rstrip().endswith(b"</svg>")


def test_a_long_run_shows_progress_on_a_terminal(program):
    arguments = ["run", *map(str, SOUP), *FOR_EVER]
    child = pexpect.spawn(str(program), arguments, env={**os.environ, "TERM": "xterm"}, dimensions=(24, 80),
                          encoding="utf-8", timeout=120)
    try:
        child.expect(r"\r(░+ +0%  turn [\d,]+  [\d.]+( \w)? turns/s  [^\r]* (left|so far) *)\r")
        assert len(child.match[1]) < 80
        child.kill(signal.SIGTERM)
        child.expect(r"\r +\rBoard 12x14x6")
        child.expect("interrupted")
    finally:
        child.close(force=True)


def test_compressed_figures_are_not_continued_and_the_message_says_why(vida, tmp_path):
    vida("run", "--preset", 1, "--turns", 3, "--stats", "figures.csv.gz", "--out", "game.vida")
    before = (tmp_path / "figures.csv.gz").read_bytes()
    refused = vida("run", "game.vida", "--turns", 2, "--stats", "figures.csv.gz", status=2)
    assert "figures.csv.gz is compressed" in refused.stderr
    assert (tmp_path / "figures.csv.gz").read_bytes() == before


def test_standard_output_and_devices_take_a_cell_list_or_the_format_named(vida):
    vida("run", *SOUP, "--out", "a.csv", "--out", "a.rle3", "--out", "a.png", "--out", "a.vida")
    for name in ("-", "/dev/stdout"):
        assert vida("run", *SOUP, "--out", name, input=b"").stdout == read("a.csv")
    for kind in ("rle3", "png", "vida"):
        assert vida("run", *SOUP, "--out", "-", "--format", kind, input=b"").stdout == read(f"a.{kind}")
    vida("run", *SOUP, "--out", "board", "--out", "b.csv", "--format", ".RLE3")
    assert (read("board"), read("b.csv")) == (read("a.rle3"), read("a.csv"))
    assert "--format" in vida("run", *SOUP, "--out", "nameless", status=2).stderr
    assert "--format does nothing" in vida("run", *SOUP, "--out", "c.csv", "--format", "rle").stderr
    assert "rle" in vida("run", *SOUP, "--out", "-", "--format", "rel", status=2).stderr


def test_to_turn_gives_a_resumed_game_one_end(vida):
    def last_turn(*arguments):
        return json.loads(vida("run", *arguments, "--json").stdout)["figures"]["turn"]

    assert last_turn(*SOUP, "--to-turn", 150, "--turns", 60, "--checkpoint", "g.vida") == 60
    for _ in range(2):
        assert last_turn("g.vida", "--to-turn", 190, "--checkpoint", "g.vida") == 190
    vida("run", *SOUP, "--turns", 190, "--out", "straight.vida")
    assert read("g.vida") == read("straight.vida")
    assert last_turn("g.vida", "--to-turn", 10) == 190
    assert "past --to-turn" in vida("run", "g.vida", "--to-turn", 10).stderr


def test_a_resumed_run_warns_before_it_replaces_a_plot_or_an_animation(vida):
    outputs = ["--turns", 2, "--plot", "p.svg", "--out", "a.gif", "--out", "g.vida"]
    for _ in range(2):
        assert "replaced" not in vida("run", *SOUP, *outputs).stderr
    warned = re.findall(r"(\S+) will be replaced by one that starts at turn 2", vida("run", "g.vida", *outputs).stderr)
    assert sorted(warned) == ["a.gif", "p.svg"]


def test_a_quiet_run_still_gives_the_seed_that_it_drew(vida):
    soup = ["--size", "20x20", "--density", 0.4, "--turns", 3, "--quiet"]
    seed = re.search(r"--seed (\d+)", vida("run", *soup, "--out", "drawn.csv").stderr)[1]
    assert vida("run", *soup, "--seed", seed, "--out", "again.csv").stderr == ""
    assert read("drawn.csv") == read("again.csv")


def test_a_repeat_that_awaits_confirmation_is_not_denied(vida):
    # On a board too large to keep, where the lone cell makes the first board one that never comes back.
    game = ["pentadecathlon", "--size", "16400x16400", "--set", "start.cells=[[1,1]]", "--until", "cycle"]
    assert "seems to repeat, with period 15" in vida("run", *game, "--turns", 16).stdout
    assert "The board repeats, with period 15" in vida("run", *game, "--turns", 31).stdout


def test_flags_that_would_be_half_obeyed_are_refused(vida):
    assert "only once" in vida("run", "--until", "frozen", "--until", "cycle", status=2).stderr
    assert ".csv" in vida("run", "--stats", "figures.json", status=2).stderr
