"""vida run --genotypes."""

import collections
import csv
import math
import pathlib
import re

import pytest
from PIL import Image

SOUP = ["--size", "10x70x6", "--density", 0.25, "--inheritance", "clone", "--seed", 3]


def read(name):
    return pathlib.Path(name).read_text()


@pytest.mark.parametrize("edges", ["wrap", "none"])
def test_rows_are_the_counts_of_the_cell_lists(vida, edges):
    vida("run", *SOUP, "--edges", edges, "--turns", 9, "--every", 4, "--genotypes", "g.csv", "--out", "{turn}.csv")
    header, *rows = csv.reader(read("g.csv").splitlines())
    assert header == ["turn", "genotypes", "entropy", "largest_share"] and [row[0] for row in rows] == list("0489")
    for turn, *figures in rows:
        cells = [line for line in read(f"{turn}.csv").splitlines() if re.match(r"-?\d", line)]
        shares = [count / len(cells) for count in collections.Counter(cell.split(",", 3)[3] for cell in cells).values()]
        expected = [len(shares), -sum(share * math.log2(share) for share in shares), max(shares)]
        assert list(map(float, figures)) == pytest.approx(expected, rel=2e-5)


def test_an_empty_board_has_no_genotypes(vida):
    done = vida("run", "--size", "5x5", "--count", 1, "--inheritance", "clone", "--turns", 1, "--genotypes", "-")
    assert done.stdout.splitlines()[1:] == ["0,1,0.0000,1", "1,0,0.0000,0"]


def test_a_resumed_game_continues_its_table_and_no_other(vida):
    vida("run", *SOUP, "--turns", 12, "--every", 3, "--genotypes", "whole.csv")
    for stop in (6, 7):
        vida("run", *SOUP, "--turns", stop, "--every", 3, "--genotypes", "g.csv", "--out", "g.vida")
        vida("run", "g.vida", "--to-turn", 12, "--every", 3, "--genotypes", "g.csv")
        assert read("g.csv") == read("whole.csv")
    vida("run", *SOUP, "--seed", 4, "--turns", 6, "--out", "other.vida")
    assert "g.csv, line 4" in vida("run", "other.vida", "--genotypes", "g.csv", status=2).stderr
    assert read("g.csv") == read("whole.csv")


def test_the_chart_has_each_lineage_in_its_own_colour(vida):
    colours = {0: [200, 10, 20], 5: [10, 20, 200], 10: [10, 20, 200]}
    blocks = [[row, column + far, *genes] for far, genes in colours.items() for row in (1, 2) for column in (1, 2)]
    vida("run", "--size", "6x20", "--set", f"start.cells={blocks}", "--inheritance", "clone", "--turns", 2000,
         "--genotypes", "g.png", "--genotypes", "g.svg")
    pixels = collections.Counter(Image.open("g.png").convert("RGB").getdata())
    assert pixels[10, 20, 200] / pixels[200, 10, 20] == pytest.approx(2, rel=0.05)
    assert 'id="genes-200-10-20"' in read("g.svg") and len(read("g.svg")) < 100_000


@pytest.mark.parametrize("flags, message", [(["glider", "--genotypes", "g.csv"], "no genes"),
                                            ([*SOUP, "--genotypes", "g.gif"], ".svg or .png")])
def test_what_cannot_be_counted_is_refused_before_the_run(vida, flags, message):
    assert message in vida("run", *flags, status=2).stderr and not list(pathlib.Path().iterdir())
