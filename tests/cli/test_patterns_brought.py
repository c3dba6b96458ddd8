"""Files as people bring them: those in tests/data/trouble, and NumPy's arrays."""

import gzip
import json
import os
import pathlib
import subprocess

import numpy
import pytest

TROUBLE = pathlib.Path(__file__).resolve().parents[1] / "data" / "trouble"
GLIDER = [(2, 3, 1), (3, 4, 1), (4, 2, 1), (4, 3, 1), (4, 4, 1)]


def played(vida, *arguments, turns=0):
    """The summary, and the last board's cells."""
    summary = json.loads(vida("run", *arguments, "--turns", turns, "--json", "--out", "out.csv").stdout)
    return summary, [tuple(map(int, line.split(","))) for line in pathlib.Path("out.csv").read_text().split()[1:]]


@pytest.mark.parametrize("name, rule, turns, alive", [
    ("fence-header.rle", "B36/S23", 12, 24),
    ("forum-tag.rle", "B36/S23", 12, 24),
    ("fence-first-row.cells", "B3/S23", 0, 5),
    ("catagolue-rule.rle", "B2/S345/C4", 0, 2),
    ("super.rle", "B3/S23", 4, 5),
])
def test_a_pattern_keeps_its_rule_and_cells(vida, name, rule, turns, alive):
    summary, cells = played(vida, TROUBLE / name, turns=turns)
    assert (summary["scenario"]["rule"], len(cells)) == (rule, alive)


@pytest.mark.parametrize("path", sorted(TROUBLE.glob("grid-*")), ids=lambda path: path.name)
def test_a_grid_is_its_board(vida, path):
    summary, cells = played(vida, path)
    assert (summary["scenario"]["size"], cells) == ([6, 7, 1], GLIDER)
    assert played(vida, path, turns=4 * 6 * 7)[1] == GLIDER


@pytest.mark.parametrize("name, words", [
    ("pairs.json", ["JSON", "row,column"]), ("keywords.txt", ["format", "scenario"]), ("script.lua", ["Golly script"]),
])
def test_a_refusal_names_the_true_cause(vida, name, words):
    message = vida("run", TROUBLE / name, status=2).stderr
    assert all(word in message.split(name)[1] for word in words)


def test_a_name_means_softology_s_rule_in_3d(vida):
    assert played(vida, TROUBLE / "amoeba-3d.toml")[0]["scenario"]["rule"] == "B5..7,12,13,15/S9..26/C5"


def test_birth_on_0_is_played_as_written_with_a_warning(vida):
    assert "Golly" in vida("run", TROUBLE / "birth-on-0.rle").stderr
    assert len(played(vida, TROUBLE / "birth-on-0.rle", turns=1)[1]) > 390


def test_an_unsupported_rule_comes_before_an_unsupported_board(vida):
    assert "rule table" in vida("run", "-", input="x = 1, y = 1, rule = WireWorld:K9*,9\nA!", status=2).stderr
    assert "Investigator rules" in vida("run", "-", input="x = 1, y = 1, rule = LifeInvestigator\nA!", status=2).stderr


@pytest.mark.parametrize("text", ["```toml\nsize = [4, 5]\n```\n", "```size = [4, 5]```", "[code]size = [4, 5][/code]"])
def test_a_fenced_scenario_reads(vida, text):
    pathlib.Path("a").write_text(text)
    assert played(vida, "a")[0]["scenario"]["size"] == [4, 5, 1]


def test_a_scenario_may_have_many_pinned_sites_but_not_many_tables(vida):
    pins = "".join(f'[[sites.pinned]]\nat = [{row}, 1]\nkind = "portal"\n' for row in range(1, 2001))
    vida("run", "-", "--turns", 1, input="size = [2000, 3]\n" + pins)
    for table in ["[t{}]", "[[t{}]]", "t{}.a = 1"]:
        tables = "\n".join(table.format(number) for number in range(100_000))
        assert "too many tables" in vida("run", "-", input="size = [3, 3]\n" + tables, status=2).stderr


def test_standard_input_may_be_non_blocking(program):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with subprocess.Popen([program, "run", "-", "--turns", "0", "--json"], stdin=reader, stdout=subprocess.PIPE) as run:
        os.close(reader)
        # Far more than a pipe holds, so the reader finds it empty many times before the end.
        for _ in range(2000):
            os.write(writer, b"#C " + b"words " * 20 + b"\n")
        os.write(writer, b"bo$2bo$3o!")
        os.close(writer)
        assert json.loads(run.stdout.read())["figures"]["alive"] == 5


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", ">i2", "int64", "float32", ">f8"])
@pytest.mark.parametrize("order", "CF")
def test_an_array_is_read_as_numpy_saves_it(vida, dtype, order):
    for shape in [(5, 7), (3, 5, 4)]:
        board = numpy.random.default_rng(1).random(shape) < 0.4
        numpy.save("a.npy", numpy.array(board, dtype=dtype, order=order))
        summary, cells = played(vida, "a.npy")
        deep = board.reshape(-1, *shape[-2:])
        assert summary["scenario"]["size"] == [*shape[-2:], len(deep)]
        assert cells == [(row + 1, column + 1, plane + 1) for plane, row, column in numpy.argwhere(deep)]


@pytest.mark.parametrize("size", ["5x7", "4x5x6"])
def test_an_array_comes_back_with_its_genes(vida, size):
    _, cells = played(vida, "--size", size, "--density", 0.4, "--inheritance", "average", "--out", "a.npy")
    numpy.save("f.npy", numpy.asfortranarray(numpy.load("a.npy")))
    pathlib.Path("a.gz").write_bytes(gzip.compress(pathlib.Path("a.npy").read_bytes()))
    assert len(cells[0]) == 6
    for name in ["a.npy", "f.npy", "a.gz"]:
        assert played(vida, name)[1] == cells


@pytest.mark.parametrize("array, cause", [
    (numpy.zeros(5), "shape is (5,)"), (numpy.zeros((2, 2, 2, 3)), "shape"), (numpy.zeros((0, 2)), "shape"),
    (numpy.full((2, 2), 0.5), "holds 0.5"), (numpy.full((2, 2), 2), "holds 2"), (numpy.full((2, 2), -1), "holds -1"),
    (numpy.full((2, 2), numpy.nan), "holds nan"), (numpy.full((2, 2), "a"), "type"),
])
def test_a_wrong_array_is_refused(vida, array, cause):
    numpy.save("a.npy", array)
    assert cause in vida("run", "a.npy", status=2).stderr


def test_an_array_that_is_cut_short_is_refused(vida):
    numpy.save("a.npy", numpy.zeros((9, 9), "uint8"))
    pathlib.Path("a.npy").write_bytes(pathlib.Path("a.npy").read_bytes()[:-1])
    assert "cut short" in vida("run", "a.npy", status=2).stderr
