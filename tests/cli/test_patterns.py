"""Pattern files and cell lists through the real program."""

import gzip
import json
import os
import pathlib
import resource
import subprocess
import threading

import pytest

GLIDER = "bo$2bo$3o!\n"


def live_cells(vida, *arguments, turns=0, **options):
    vida("run", *arguments, "--turns", turns, "--out", "out.csv", **options)
    return [tuple(map(int, line.split(",")[:3])) for line in pathlib.Path("out.csv").read_text().split()[1:]]


def saved(content, name="pattern"):
    pathlib.Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def on_torus(runs):
    return saved("x = 7, y = 5, rule = B3/S23:T7,5\n" + runs)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def test_a_glider_comes_from_a_file_a_pipe_gzip_or_its_name(vida):
    expected = [(2, 3, 1), (3, 4, 1), (4, 2, 1), (4, 3, 1), (4, 4, 1)]
    assert live_cells(vida, saved(GLIDER, "wrong-extension.toml"), "--size", "5x5") == expected
    assert live_cells(vida, "-", "--size", "5x5", input=GLIDER) == expected
    assert live_cells(vida, "-", "--size", "5x5", input=gzip.compress(GLIDER.encode("utf-16"))) == expected
    assert live_cells(vida, saved(gzip.compress(b"bo$2") + gzip.compress(b"bo$3o!")), "--size", "5x5") == expected
    assert live_cells(vida, "Glider", "--size", "5x5") == expected
    os.mkfifo("fifo")
    writer = threading.Thread(target=saved, args=(GLIDER, "fifo"), daemon=True)
    writer.start()
    assert live_cells(vida, "fifo", "--size", "5x5") == expected


def test_a_long_pipe_is_read_twice_from_a_temporary_file(vida):
    comments = ("#C " + "words " * 100 + "\n") * 15_000
    assert len(live_cells(vida, "-", input=comments + GLIDER)) == 5


@pytest.mark.parametrize("rule", ["rule = B36 / S23", "Rule = B36/S23"])
def test_the_rule_of_the_header_is_played(vida, rule):
    summary = vida("run", saved(f"x = 3, y = 3, {rule}\n{GLIDER}"), "--turns", 0).stdout
    assert "B36/S23" in summary


@pytest.mark.parametrize("content, flags, cause", [
    ("", [], "empty"),
    ("x = 3, y = 3\nbo$2b?$3o!", [], "line 2, column 6"),
    ("x = 5000, y = 1\n4999bo!", ["--size", "20x80"], "x5000"),
    ("x = 1, y = 1, rule = B3/S23:K40,20\no!", [], "Klein bottle"),
    ("x = 1, y = 1, rule = B3/S23:T30+7,20\no!", [], "shifted torus"),
    ("x = 1, y = 1, rule = B3/S23:T0,68\no!", [], "infinite side"),
    ("row,column\n0,1\n", ["--size", "9x9"], "start at 1"),
    (gzip.compress(GLIDER.encode(), mtime=0)[:-5], [], "cut short"),
    (gzip.compress(GLIDER.encode(), mtime=0)[:-8] + bytes(8), [], "damaged"),
    (gzip.compress(b"x = 1, y = 1\no!\n" + bytes(range(32, 127)) * 3000, mtime=0)[:-8] + bytes(8), [], "damaged"),
], ids=lambda value: value[:30] if isinstance(value, str) else "")
def test_a_refusal_names_the_file_and_the_cause(vida, content, flags, cause):
    message = vida("run", saved(content), *flags, status=2).stderr
    assert "pattern" in message and cause in message


def test_a_device_without_an_end_is_refused(vida):
    assert "goes on for more than" in vida("run", "/dev/zero", status=2).stderr


def test_the_fourth_corner_of_a_torus_is_born(vida):
    assert live_cells(vida, on_torus("o5bo4$o!"), turns=1) == [(1, 1, 1), (1, 7, 1), (5, 1, 1), (5, 7, 1)]


def test_a_glider_goes_round_its_torus_in_140_turns(vida):
    assert live_cells(vida, on_torus(GLIDER), turns=140) == live_cells(vida, on_torus(GLIDER))
    figures = vida("run", on_torus(GLIDER), "--turns", 140, "--stats", "-").stdout.split()[1:]
    assert [row.split(",")[6] for row in figures] == ["0"] * 141
    summary = json.loads(vida("run", on_torus(GLIDER), "--until", "cycle", "--turns", 1000, "--json").stdout)
    assert summary["period"] == 140


def test_a_flat_pattern_lies_in_the_middle_plane(vida):
    assert {plane for _, _, plane in live_cells(vida, "glider", "--size", "9x9x9")} == {5}


@pytest.mark.parametrize("name, size", [("a.rle", "9x70"), ("a.cells.gz", "9x70"), ("a.rle3.gz", "4x5x6")])
def test_what_is_written_is_read_back_in_place(vida, name, size):
    cells = live_cells(vida, "--size", size, "--density", 0.1, "--seed", 1, "--out", name)
    assert cells and live_cells(vida, name) == cells


@pytest.mark.parametrize("content, flags, plain", [
    (GLIDER, [], "rle cells"),
    ("x = 8, y = 6\n$2b2o$3bo!", [], "rle cells"),
    ("x = 0, y = 0\n!", [], "rle cells"),
    ("#CXRLE Pos=-900000,7\n" + GLIDER, [], "rle cells"),
    ("#CXRLE Pos=-40,7\n" + GLIDER, [], "rle"),
    ("#Life 1.06\n5 5\n6 7\n", [], "rle"),
    ("row,column\n2,3\n", [], ""),
    (GLIDER, ["--set", "start.at=3,3"], ""),
    (GLIDER, ["--set", "start.cells=[[1,1]]"], ""),
])
def test_a_conversion_states_no_board_if_each_cell_comes_back_without_it(vida, content, flags, plain):
    cells = live_cells(vida, saved(content), *flags, "--out", "a.rle", "--out", "a.cells")
    for extension, mark in [("rle", "Home"), ("cells", "!Board")]:
        assert (mark not in pathlib.Path(f"a.{extension}").read_text()) == (extension in plain)
        assert live_cells(vida, f"a.{extension}") == cells


def test_a_converted_glider_is_small_and_a_played_one_keeps_its_board(vida):
    vida("run", "glider", "--turns", 0, "--out", "a.cells")
    assert pathlib.Path("a.cells").read_text() == "!Rule: B3/S23\n.O.\n..O\nOOO\n"
    vida("run", "block", "--turns", 1, "--out", "a.rle")
    assert "#C Home: 258x258\nx = 2, y = 2, rule = B3/S23\n" in pathlib.Path("a.rle").read_text()
    assert vida("run", "glider-4555", "--turns", 0, "--out", "a.rle3", "--quiet").stderr == ""


@pytest.mark.no_sanitizer
def test_bombs_are_refused_under_a_memory_cap(vida):
    blanks = gzip.compress(b" " * 10**7)
    tree = "[M2]\n#R B3/S23:P2000000000,2000000000\n*$\n" + "".join(f"{n}{f' {n - 3}' * 4}\n" for n in range(4, 31))
    for content, cause in [(gzip.compress(b"x = 1, y = 1\no") + blanks * 1000, "expands"), (tree, "memory"),
                           ("x = 1, y = 1, rule = /2/3\n2000000000000000A!", "limit")]:
        assert cause in vida("run", saved(content), status=2, preexec_fn=cap_memory).stderr


@pytest.mark.no_sanitizer
def test_a_large_pattern_is_not_held_in_memory(program):
    side = 4000
    saved(f"x = {side}, y = {side}, rule = B3/S23:T{side},{side}\n" + ("bo" * (side // 2) + "$\n") * side + "!")
    process = subprocess.Popen([program, "run", "pattern", "--turns", "0", "--stats", "figures.csv", "--quiet"])
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    assert pathlib.Path("figures.csv").read_text().split()[1].startswith(f"0,{side * side // 2},")
    # A child's peak counts what this process held when it forked. Eight million runs would take 400 MB.
    assert usage.ru_maxrss < max(100_000, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + 10_000)
