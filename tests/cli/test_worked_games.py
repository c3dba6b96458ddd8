"""The worked games in tests/vectors, through the real program: every figure of every turn, and the last board."""

import pathlib
import re

import pytest

VECTORS = pathlib.Path(__file__).resolve().parents[1] / "vectors"
GAMES = sorted(path.stem for path in VECTORS.glob("*.toml"))


def figures(path):
    return [float(field) if "." in field else field for field in re.split("[,\n]", pathlib.Path(path).read_text())]


def assert_as_worked(game):
    assert figures("stats.csv") == pytest.approx(figures(VECTORS / f"{game}.stats.csv"), abs=0.00011)
    assert pathlib.Path("cells.csv").read_text() == (VECTORS / f"{game}.cells.csv").read_text()


def test_there_are_games():
    assert len(GAMES) >= 36


@pytest.mark.parametrize("game", GAMES)
def test_in_one_go(vida, game):
    vida("run", VECTORS / f"{game}.toml", "--turns", 8, "--stats", "stats.csv", "--out", "cells.csv")
    assert_as_worked(game)


@pytest.mark.parametrize("game", GAMES)
def test_saved_on_the_way(vida, game):
    vida("run", VECTORS / f"{game}.toml", "--turns", 3, "--stats", "stats.csv", "--out", "game.vida")
    vida("run", "game.vida", "--turns", 5, "--stats", "stats.csv", "--out", "cells.csv")
    assert_as_worked(game)
