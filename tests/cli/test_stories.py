"""Each story does what its two lines say, and fits a terminal of 80 by 24."""

import csv
import pathlib
import tomllib

import pytest

from conftest import ROOT
from playing import problems, script, turns

STORIES = {path.stem: tomllib.loads(path.read_text()) for path in sorted((ROOT / "presets").glob("[a-z]*.toml"))}
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def board(vida):
    """A story's live cells after so many turns, each with its genes."""

    def after(name, count, *flags):
        vida("run", "--preset", name, "--turns", count, "--out", "cells.csv", *flags)
        rows = [tuple(map(int, row)) for row in list(csv.reader(pathlib.Path("cells.csv").open()))[1:]]
        return {row[:3]: row[3:] for row in rows}

    return after


def moved(cells, by):
    return {tuple(part + step for part, step in zip(cell, by)) for cell in cells}


def test_the_gallery_lists_every_file_and_half_are_3d(play):
    listed = play("8").partition("Your choice")[2]
    for name in STORIES:
        assert (ROOT / f"presets/{name}.toml").read_text().splitlines()[0][2:40] in listed
    assert len(STORIES) >= 8 and 2 * sum(len(story["size"]) == 3 for story in STORIES.values()) >= len(STORIES)
    assert all("redraw" not in story.get("sites", {}) for story in STORIES.values())


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("number", range(1, len(STORIES) + 1))
def test_the_rules_and_every_turn_fit_the_terminal(vida, number, language):
    output = vida("play", "--lang", language, "--view", "plane=1", "--scale", 1, input=script(8, number, "", 6)).stdout
    opening = output.rpartition(f"[1]: {number}\n")[2].partition("Turn")[0]
    assert not problems(output) and len(opening.splitlines()) < 20 and max(map(len, output.splitlines())) <= 80
    shown = turns(output)
    assert max(len(turn.text.rstrip().splitlines()) for turn in shown) <= 24
    after_bitmap = shown[0].text.partition(".bmp\n")[2].partition("[Enter]")[0]
    assert len(after_bitmap.splitlines()) == 2


@pytest.mark.parametrize("typed", ["8\n7", "poison", "Veneno", "historias veneno", "stories 7"])
def test_the_menu_opens_a_story_by_number_or_title(play, typed):
    assert "Board: 8x16x4" in play(typed, "")


def test_a_file_keeps_the_name_of_a_story(play):
    pathlib.Path("portal").write_text("x = 3, y = 1, rule = B3/S23:T7,5\n3o!\n")
    assert "Board: 5x7" in play("portal", "")


def test_edge(board):
    assert {1, 10} <= {cell[0] for cell in board("edge", 20)} and board("edge", 40) == board("edge", 0)


def test_voyager(board):
    assert set(board("voyager", 4)) == moved(board("voyager", 0), (0, 1, 1)) and len(board("voyager", 4)) == 10


def test_colonies(board):
    assert set(board("colonies", 8).values()) == {RED, BLUE}
    assert any(red > 0 and blue > 0 for red, _, blue in board("colonies", 12).values())


def test_portal(board):
    glider = moved(board("portal", 0), (0, 6, 0))
    assert len(board("portal", 5)) == 4 and set(board("portal", 6)) == glider | moved(glider, (6, 0, 0))
    assert len(board("portal", 100)) == 8


def test_wall(board):
    def touches(cells):
        return any(row <= 7 and column == 14 for row, column, _ in cells)

    assert not touches(board("wall", 9)) and touches(board("wall", 10))
    assert max(cell[1] for cell in board("wall", 16)) <= 15 < max(cell[1] for cell in board("wall", 22))


def test_oasis(board):
    assert board("oasis", 2) == board("oasis", 0) != board("oasis", 3)
    assert board("oasis", 30, "--sites", "fertile=0") == board("oasis", 0)


def test_poison(board):
    assert set(board("poison", 10)) == set(board("poison", 0)) and len(set(board("poison", 40).values())) == 8
    assert set(board("poison", 400).values()) == {(0, 0, 0)}


def test_crystal(board):
    assert set(board("crystal", 5)) < set(board("crystal", 6)) and len(set(board("crystal", 6).values())) > 50


def test_selection(board):
    def red_share(cells):
        return sum(genes[0] == 255 for genes in cells.values()) / len(cells)

    drifted = board("selection", 30, "--set", "genes.selection=0")
    assert red_share(board("selection", 0)) == 1 / 17 and red_share(board("selection", 30)) == 1
    assert set(drifted) == set(board("selection", 30)) and red_share(drifted) < 0.1


def test_continents(board):
    start, end = board("continents", 0), board("continents", 100)
    assert len(set(start.values())) == len(start) and len(end) > 100 and len(set(end.values())) < 10
