"""Edges, placed patterns and forks, through the real program."""

import itertools
import json
import pathlib

import numpy
import pytest

GLIDER = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}


@pytest.fixture
def cells(vida):
    """The last board's rows, as tuples."""
    def last(*arguments, turns=0):
        vida("run", *arguments, "--turns", turns, "--out", "out.csv")
        return {tuple(map(int, line.split(","))) for line in pathlib.Path("out.csv").read_text().split()[1:]}
    return last


@pytest.fixture
def scenario(vida):
    return lambda *arguments: json.loads(vida("run", *arguments, "--turns", 0, "--json").stdout)["scenario"]


def write(name, text):
    pathlib.Path(name).write_text(text)
    return name


def flat(rows):
    return {row[:2] for row in rows}


def moved(points, *by):
    return {tuple(a + b for a, b in zip(point, by)) for point in points}


@pytest.mark.parametrize("arguments, edges", [
    ("glider", "none"), ("glider-4555", "none"), ("--place glider@1,1", "none"), ("glider --sites fertile=0.1", "none"),
    ("glider --size 9x9", "wrap"), ("glider --rule B03/S23", "wrap"), ("glider --sites portal=0.1", "wrap"),
    ("glider --density 0.1", "wrap"), ("glider --count 3", "wrap"), ("glider --edges walls", "walls"),
    ("glider --sites fertile=0.1 --set sites.fertile_birth=0", "wrap"), ("glider --count 3 --edges none", "none"),
    ("glider --rule Life:P9,8", "walls"), ("--size 9x9 --edges paredes", "walls"), ("walls.rle", "walls"),
    ("walls.rle --size 20x20", "walls"), ("walls.rle --edges wrap", "wrap"), ("walls.rle --rule Life:T9,9", "wrap"),
])
def test_which_edges_a_game_gets(scenario, arguments, edges):
    write("walls.rle", "x = 3, y = 3, rule = B3/S23:P7,5\nbo$2bo$3o!")
    assert scenario(*arguments.split())["edges"] == edges


def test_a_list_without_edges_may_reach_below_1(vida, cells):
    write("a.csv", "row,column\n-5,0\n-5,-1\n3,4000000000000\n")
    assert flat(cells("a.csv")) == {(-5, 0), (-5, -1), (3, 4 * 10**12)}
    assert flat(cells("a.csv", "--set", "start.at=11,1")) == {(5, 0), (5, -1), (13, 4 * 10**12)}
    assert "line 2: row is -5, but positions start at 1" in vida("run", "a.csv", "--size", "9x9", status=2).stderr


@pytest.mark.parametrize("name, game", [
    *((name, "--place glider@-300,-20:rotate=180 --place lwss@400,900") for name in ["a.rle", "a.cells", "a.csv"]),
    *((name, "glider --size 9x8 --edges walls") for name in ["a.rle", "a.cells"]),
    ("a.rle3", "glider-4555 --size 9x8x7 --edges walls"), ("a.rle3", "glider-4555"),
    ("a.rle3", "--place glider-4555@-9,200,-40"), ("a.rle", "--place glider@1,1 --place glider@1000000000000,5"),
    ("a.rle", "--size 9x9 --density 0.3 --seed 1 --rule B2ei3-k/S1e23/C4"),
])
def test_a_written_game_goes_on_the_same(cells, name, game):
    assert cells(*game.split(), "--out", name, turns=7) == cells(name)
    assert cells(*game.split(), turns=30) == cells(name, turns=23)
    assert ":T" not in pathlib.Path(name).read_text() or "density" in game


def test_an_array_covers_the_home_and_all_beyond(vida):
    vida("run", "--size", "4x5", "--edges", "none", "--set", "start.cells=[[-1,7]]", "--turns", 0, "--out", "a.npy")
    array = numpy.load("a.npy")
    assert array.shape == (1, 6, 7) and numpy.argwhere(array).tolist() == [[0, 0, 6]]


@pytest.mark.parametrize("name", ["a.cells", "a.npy", "a.vti"])
def test_an_absurd_box_is_refused_with_a_format_that_holds_it(vida, name):
    done = vida("run", "--place", "block@1,1", "--place", "block@9000000,9000000", "--turns", 0, "--out", name,
                status=2)
    assert name in done.stderr and ".rle" in done.stderr and not pathlib.Path(name).exists()


@pytest.mark.parametrize("options, turn", [
    ("", lambda r, c: (r, c)), (":rotate=90", lambda r, c: (c, 4 - r)), (":rotate=180", lambda r, c: (4 - r, 4 - c)),
    (":rotate=-90", lambda r, c: (4 - c, r)), (":flip=columns", lambda r, c: (r, 4 - c)),
    (":flip=rows:flip=columns", lambda r, c: (4 - r, 4 - c)), (":rotate=90:flip=rows", lambda r, c: (c, r)),
    (":girar=90:voltear=filas", lambda r, c: (c, r)),
])
def test_a_placed_pattern_is_flipped_then_turned(cells, options, turn):
    assert flat(cells("--place", "glider@10,12" + options)) == moved({turn(*cell) for cell in GLIDER}, 9, 11)


def test_a_phase_is_played_first(cells):
    assert flat(cells("--place", "glider@1,1:phase=1")) == {(1, 1), (1, 3), (2, 2), (2, 3), (3, 2)}
    assert flat(cells("--place", "glider@1,1:phase=2^30", "--size", "3x3")) == GLIDER
    assert flat(cells("--place", "blinker@1,1:phase=1:rotate=90")) == {(1, 1), (1, 2), (1, 3)}


def test_all_48_orientations_can_be_named(cells):
    write("a.csv", "1,1,1\n2,1,1\n1,3,1\n1,1,4\n")
    axes = ["rows", "columns", "planes"]
    places = [f"--place=a.csv@1,{10 * index + 1},1:axes={','.join(order)}" + "".join(f":flip={axis}" for axis in flips)
              for index, (order, flips) in enumerate(itertools.product(
                  itertools.permutations(axes),
                  [flips for n in range(4) for flips in itertools.combinations(axes, n)]))]
    laid = cells(*places)
    assert len({frozenset((r, c % 10, p) for r, c, p in laid if c // 10 == index) for index in range(48)}) == 48
    assert cells("--place", "a.csv@1,1,1:axes=planes,rows,columns") == {(1, 1, 1), (1, 2, 1), (1, 1, 3), (4, 1, 1)}


def test_a_scenario_places_after_its_pattern_and_flags_add_more(vida, cells):
    pathlib.Path("sub").mkdir()
    write("sub/a@b.rle", "2o!")
    write("sub/a.toml", 'size = [9, 9]\nseed = 3\n[start]\npattern = "block"\nat = [1, 1]\ngenes = [1, 1, 1]\n'
          '[[start.place]]\npattern = "a@b.rle"\nat = [2, 2]\nflip = ["rows"]\ngenes = [2, 2, 2]\n')
    game = ["sub/a.toml", "--place", "sub/a@b.rle@9,8:genes=3,3,3"]
    assert {(r, c, gene) for r, c, _, gene, _, _ in cells(*game)} == {
        (1, 1, 1), (1, 2, 1), (2, 1, 1), (2, 2, 2), (2, 3, 2), (9, 8, 3), (9, 9, 3)}
    assert vida("run", *game, "--turns", 2, "--out", "a.vida").stderr.count("overlaps") == 1
    assert cells("a.vida", turns=3) == cells(*game, turns=5)


def test_only_patterns_that_run_into_each_other_overlap(vida):
    assert "overlaps glider at (1, 1)" in vida("run", "--place", "glider@1,1", "--place", "glider@2,2").stderr
    assert "overlaps" not in vida("run", "--place", "gosper-gun@1,1", "--place", "block@8,30", "--turns", 0).stderr


@pytest.mark.parametrize("place, message", [
    ("glider@1", "a row, a column"), ("glider@1,x", "a row, a column"), ("glider:rotate=45", "not 45"),
    ("glider:rotat=90", 'did you mean "rotate"'), ("glider:flip=x", "rows, columns or planes"), ("glider:flip", "rows"),
    ("glider:phase=-1", "from 0"), ("glidr@1,1", 'did you mean "glider"'), ("@1,1", "names no pattern"),
    ("glider@8,1", "does not fit"), ("glider@0,1", "does not fit"), ("x3s0_1-1", "is 3D"),
    ("glider:axes=rows,rows,planes", "once"), ("glider:genes=1,2", "three genes"),
])
def test_a_wrong_place_is_refused(vida, place, message):
    error = vida("run", "--size", "9x9", "--place", place, status=2).stderr
    assert "--place: " in error and message in error


def test_a_code_is_a_pattern(cells, scenario):
    assert flat(cells("--place", "xq4_153@1,1")) == {(1, 1), (1, 2), (1, 3), (2, 3), (3, 2)}
    assert len(cells("xs4_33")) == 4 and scenario("x3s0_33")["size"][2] > 1
    assert len(cells("xs0_" + "1w" * 600)) == 600


def test_a_fork_starts_from_the_saved_board(vida, cells, scenario):
    game = ["--size", "9x12", "--density", 0.4, "--seed", 1, "--inheritance", "average", "--set", "start.inert=[[1,1]]"]
    saved = cells(*game, "--out", "a.vida", turns=3)
    assert cells("a.vida", "--fork", "--rule", "Seeds") == saved
    assert cells("a.vida", "--fork", turns=4) == cells(*game, turns=7)
    assert scenario("a.vida", "--fork", "--rule", "Seeds")["rule"] == "B2/S"
    assert "add --fork" in vida("run", "a.vida", "--rule", "Seeds", status=2).stderr
    assert ".vida" in vida("run", "glider", "--fork", status=2).stderr


def test_values_may_be_spanish(scenario):
    game = scenario("--size", "9x9", "--inheritance", "Jerarquía", "--set", "sites.redraw=partida",
                    "--sites", "radioactiva=0.1,procreadora=0,2;envenenada=3%")
    assert game == scenario("--size", "9x9", "--inheritance", "ranked", "--set", "sites.redraw=game", "--seed",
                            game["seed"], "--sites", "radiactiva=0.1,fértil=0.2,poisoned=0.03")
    assert (game["sites"]["radioactive"], game["sites"]["fertile"]) == (0.1, 0.2)


def test_selection_goes_with_clone(vida, scenario):
    assert scenario("--size", "9x9", "--set", "genes.selection=9")["genes"]["inheritance"] == "clone"
    assert "clone" in vida("run", "--size", "9x9", "--set", "selection=9", "--inheritance", "peak", status=2).stderr
