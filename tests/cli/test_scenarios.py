"""From a scenario, a pattern and flags to a game: defaults, overrides, placement and refusals."""

import json
import os
import pathlib

import pytest

GLIDER = "bo$2bo$3o!"
SCENARIO = """\
# Un año de prueba
size = [8, 9, 4]
rule = "B5/S4..6"
seed = 7

[genes]
inheritance = "peak"

[sites]
portal = 0.01

[start]
density = 0.25
cells = [
  [1, 1, 1],
  [2, 1, 1, 255, 0, 0],
]
"""


def write(name, text):
    pathlib.Path(name).parent.mkdir(exist_ok=True)
    pathlib.Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def resolved(vida):
    return lambda *arguments, **options: json.loads(
        vida("run", *arguments, "--turns", 0, "--json", **options).stdout)["scenario"]


@pytest.fixture
def cells(vida):
    def start(*arguments):
        vida("run", *arguments, "--turns", 0, "--out", "cells.csv")
        return [tuple(map(int, line.split(","))) for line in pathlib.Path("cells.csv").read_text().split()[1:]]
    return start


@pytest.fixture
def refused(vida):
    return lambda *arguments: vida("run", *arguments, status=2).stderr


@pytest.mark.parametrize("saved", [
    SCENARIO.encode("utf-8-sig"), SCENARIO.encode("utf-16"), SCENARIO.encode("utf-16-be"), SCENARIO.encode("latin-1"),
    SCENARIO.replace("\n", "\r\n").encode(), SCENARIO.replace("\n", "\r").encode(),
    SCENARIO.replace("\n", " \n\t").encode(), SCENARIO.replace(" = ", "\u00a0=\u00a0").encode(),
    SCENARIO.replace("peak", "Peak").rstrip().encode(),
], ids=["mark", "utf-16", "utf-16-unmarked", "latin-1", "crlf", "cr", "indented", "no-break", "capital"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(resolved, saved):
    pathlib.Path("saved.txt").write_bytes(saved)
    assert resolved("saved.txt") == resolved(write("clean.toml", SCENARIO))


def test_standard_input(resolved):
    assert resolved("-", input=SCENARIO) == resolved(write("a.toml", SCENARIO))


@pytest.mark.parametrize("old, new, message", [
    ("seed", "sead", 'line 4: unknown key "sead"; did you mean "seed"?'),
    ("[sites]", "[site]", 'line 9: unknown key "site"; did you mean "sites"?'),
    ("portal", "portl", 'line 10: unknown key "sites.portl"; did you mean "portal"?'),
    ("portal", "count", 'line 10: unknown key "sites.count"; count goes under [start]'),
    ("portal", "seed", "seed goes at the top"),
    ("seed = 7", 'seed = "7"',
     'line 4: seed: it must be a whole number from 0 to 9223372036854775807, not text; write 7 without'),
    ("seed = 7", "seed = -1", "line 4: seed: it must be from 0"),
    ("seed = 7", "seed = 7.0", "not 7.0"),
    ("seed = 7", "seed = 7\nseed = 8", 'line 5: "seed = 8" is not valid TOML: that key or table was given before'),
    ("seed = 7", 'seed = 7\n"sites.portal" = 0.5', "line 5: sites.portal: that key or table was given before"),
    ('"B5/S4..6"', "4555", "line 3: rule: it must be text between quotes, not 4555"),
    ('"B5/S4..6"', "B5/S4..6", "text goes between quotes"),
    ('"B5/S4..6"', "“B5/S4..6”", "straight quotes"),
    ("S4..6", "S6..4", "line 3: rule: the rule"),
    ("[8, 9, 4]", "8x9x4", "write a size as a list"),
    ("[8, 9, 4]", "[8, 9, 4, 1]", "line 2: size: it must be rows, columns and planes"),
    ("[8, 9, 4]", "[8, 2147483648, 4]", "line 2: size: a side must be from 1 to 2147483647"),
    ("size = [8, 9, 4]", "", "size: it is missing"),
    ("peak", "peek", 'line 7: genes.inheritance: "peek" is unknown; did you mean "peak"?'),
    ("0.25", "0,25", "write a number as in 7 or 0.25"),
    ("0.25", "25", "line 13: start.density: it must be from 0 to 1, not 25"),
    ("0.25", "nan", "not nan"),
    ("0.25", "0.25\ncount = 3", "line 14: start.count: give either density or count"),
    ("density = 0.25", "count = 9\nbox = [2, 2, 2]", "9 cells do not fit in 2x2x2"),
    ("0.01", "0.6\nfertile = 0.5", "line 11: sites: the chances add up to 1.1"),
    ("0.01", "0.01\nfertile_birth = [27]", "line 11: sites.fertile_birth: it must be from 0 to 26"),
    ("0.01", "0.01\npinned = [{ at = [1, 1, 1] }]", "needs both at and kind"),
    ("0.01", '0.01\npinned = [{ at = [1, 1, 1], kind = "portl" }]', 'did you mean "portal"?'),
    ("[2, 1, 1,", "[0, 1, 1,", "line 16: start.cells: (0, 1, 1) is off the board; positions start at 1"),
    ("[2, 1, 1,", "[2, 1,", "line 16: start.cells: the board of 8x9x4 is 3D, so give a third number"),
    ("255", "256", "line 16: start.cells: a gene must be from 0 to 255"),
    ("[1, 1, 1]", "1, 1, 1", "line 15: start.cells: it must be a position"),
    ("density = 0.25", 'pattern = "gone.rle"', "line 13: start.pattern: "),
    ("density = 0.25", 'pattern = "glidr"', 'did you mean "glider"?'),
    ("density = 0.25", r'pattern = "C:\Users\a.rle"', "write a path with /"),
    ("seed", '"\\u001b[2J"', r'unknown key "\x1b[2J"'),
    ("[sites]", "[=]", "line 9"),
    ("density = 0.25", 'density = "0.25"', "write 0.25 without the quotes"),
    pytest.param("portal", "a." * 100_000 + "a", "too many tables", id="deep-key"),
    pytest.param("0.25", "[" * 100_000, "not valid TOML", id="deep-list"),
])
def test_a_fault_is_named_with_its_line(refused, old, new, message):
    error = refused(write("a.toml", SCENARIO.replace(old, new)))
    assert error.startswith("vida: a.toml")
    assert message in error


def test_a_flag_overrides_its_key_and_leaves_the_rest(resolved):
    expected = resolved(write("a.toml", SCENARIO))
    expected.update(size=[9, 9, 9], rule="B5/S4,5", seed=10)
    expected["genes"].update(inheritance="ranked", mutation=8)
    expected["sites"].update(fertile=0.02, poisoned=0.03, jump=[0, 1, -2], fertile_birth=[3], redraw="game")
    expected["start"].update(density=0.5, box=[2, 3, 4], inert=[[3, 3, 3]])
    assert expected == resolved(
        "a.toml", "--size", "9x9x9", "--rule", "4555", "--seed", "010", "--inheritance", "ranked", "--density", "50%",
        "--sites", "fertile=0,02,poisoned=3%", "--set", "genes.mutation=8", "--set", "sites.jump=0,1,-2",
        "--set", "sites.fertile_birth=[3]", "--set", 'sites.redraw="game"', "--set", "start.box=2x3x4",
        "--set", "start.inert=[[3,3,3]]")


def test_density_and_count_displace_each_other(cells, refused):
    assert len(cells(write("a.toml", "size = [6, 6]\nstart.density = 1"), "--count", 5)) == 5
    assert len(cells(write("b.toml", "size = [6, 6]\nstart.count = 5"), "--density", 1)) == 36
    assert "not both" in refused("a.toml", "--count", 5, "--density", 1)


@pytest.mark.parametrize("flags, message", [
    ("--size 9", '--size: "9" is not a size'),
    ("--density 0.5", "give --size"),
    ("--size 9x9 --seed -1", "--seed: it must be from 0"),
    ("--size 9x9 --seed 9223372036854775808", "--seed: it must be a whole number"),
    ("--size 9x9 --count 82", "--count: 82 cells do not fit"),
    ("--size 9x9 --sites portals=0.1", 'did you mean "portal"?'),
    ("--size 9x9 --sites portal", "needs a site and a chance"),
    ("--size 9x9 --set redraw=game", 'did you mean "sites.redraw"?'),
    ("--size 9x9 --set genes.mutation", "needs a key and a value"),
    ("--size 9x9 --set genes.mutation=256", "--set genes.mutation: it must be from 0 to 255"),
    ("--size 9x9 --rule Life:T9,8", "give only one"),
    ("--size 9x9x9 --rule B3/S23", "S2,3"),
    ("--preset 4", "use 1, 2"),
    ("glider --preset 1", "not both"),
])
def test_a_wrong_flag_is_named(refused, flags, message):
    assert message in refused(*flags.split())


def test_defaults(resolved):
    assert resolved("--size", "9x9")["rule"] == "B3/S23"
    assert resolved("--size", "9x9x9")["rule"] == "B5/S4..6"
    assert resolved() == resolved("--preset", 1)
    assert resolved("--seed", 99) == {**resolved(), "seed": 99}
    assert len({resolved("--size", "9x9")["seed"] for _ in range(3)}) > 1


@pytest.mark.parametrize("setting, inheritance", [
    ("sites.portal=0.1", "none"),
    ("start.cells=[[1,1,1]]", "none"),
    ("start.cells=[[1,1,1,0,0,0]]", "crossover"),
    ("sites.poisoned=0.1", "crossover"),
    ("sites.radioactive=0.1", "crossover"),
    ('sites.pinned=[{at=[1,1,1],kind="radioactive"}]', "crossover"),
    ("start.pattern=genes.csv", "crossover"),
])
def test_genes_come_with_what_needs_them(resolved, setting, inheritance):
    write("genes.csv", "row,column,plane,gene1,gene2,gene3\n1,1,1,9,9,9\n")
    assert resolved("--size", "9x9x9", "--set", setting)["genes"]["inheritance"] == inheritance


def test_a_size_that_changes_flatness_never_changes_the_rule(vida, refused, resolved):
    write("flat.toml", 'size = [9, 9]\nrule = "B3/S23"')
    write("deep.toml", 'size = [9, 9, 9]\nrule = "B3/S10"')
    assert "makes this flat scenario 3D, so give --rule too" in refused("flat.toml", "--size", "9x9x9")
    assert "would mean other counts" in refused("deep.toml", "--size", "9x9")
    assert resolved("deep.toml", "--size", "9x9", "--rule", "HighLife")["rule"] == "B36/S23"
    assert "its rule stays B5/S456" in vida("run", write("a.toml", SCENARIO), "--size", "9x9").stderr


def test_the_board_comes_from_the_flag_then_the_scenario_then_the_pattern(resolved):
    write("sub/torus.rle", "x = 3, y = 3, rule = B36/S23:T7,5\n" + GLIDER)
    write("sub/bare.toml", 'start.pattern = "torus.rle"')
    write("sub/sized.toml", 'rule = "Seeds:T12,11"\nstart.pattern = "torus.rle"')
    for arguments, size, rule in [
        (["sub/torus.rle"], [5, 7, 1], "B36/S23"),
        (["sub/bare.toml"], [5, 7, 1], "B36/S23"),
        (["sub/sized.toml"], [11, 12, 1], "B2/S"),
        (["sub/sized.toml", "--rule", "Life"], [11, 12, 1], "B3/S23"),
        (["sub/sized.toml", "--rule", "Life:T14,13"], [13, 14, 1], "B3/S23"),
        (["sub/sized.toml", "--size", "8x9"], [8, 9, 1], "B2/S"),
        (["sub/sized.toml", "--set", "start.pattern=sub/torus.rle"], [11, 12, 1], "B2/S"),
    ]:
        scenario = resolved(*arguments)
        assert (scenario["size"], scenario["rule"]) == (size, rule), arguments


def test_without_a_size_there_is_room_around_the_pattern(vida, resolved):
    assert resolved("glider")["size"] == [259, 259, 1]
    assert "the board is 259x259; --size changes it" in vida("run", "glider", "--edges", "walls").stderr
    assert vida("run", "glider", "--turns", 1000).stderr == ""
    assert resolved(write("far.rle", "#CXRLE Pos=-900000,7\nx = 3, y = 3\n" + GLIDER))["size"] == [259, 259, 1]
    assert resolved(write("a.csv", "row,column,plane\n4,5,1\n"))["size"] == [260, 261, 1]
    assert resolved(write("b.csv", "row,column,plane\n4,5,2\n"))["size"] == [69, 69, 69]
    assert resolved(write("c.csv", "row,column,plane\n4,50,2\n"))["size"] == [68, 114, 66]


def test_a_list_in_plane_1_is_3d_if_it_has_planes_and_its_rule_is(resolved, refused):
    write("a.csv", "row,column,plane\n4,5,1\n")
    assert resolved("a.csv", "--rule", "4555")["size"] == [69, 69, 69]
    assert resolved("a.csv", "--rule", "B36/S2")["size"] == [260, 261, 1]
    assert "for 3D boards" in refused(write("b.csv", "row,column\n4,5\n"), "--rule", "4555")


def test_a_size_replaces_a_board_that_is_no_torus(vida, refused, resolved):
    write("a.rle", "x = 3, y = 3, rule = B36/S23:K20,20\n" + GLIDER)
    assert "--size plays the pattern on a torus" in refused("a.rle", "--rule", "Life")
    assert "played on a torus of 20x20" in vida("run", "a.rle", "--size", "20x20").stderr
    assert resolved("a.rle", "--size", "20x20")["rule"] == "B36/S23"
    assert resolved("a.rle", "--rule", "Life:T9,9")["rule"] == "B3/S23"


def test_a_rule_that_was_assumed_is_named(vida, refused):
    assert "so B5/S4..6 is played" in vida("run", write("a.rle3", "3D version=1 size=9\nx=1 y=1 z=1\no!")).stderr
    write("a.cells", "!Rule: the usual one\nOOO\n")
    assert "line 1: \"the usual one\" was taken for a remark" in vida("run", "a.cells").stderr
    assert vida("run", "a.cells", "--rule", "Life", "--quiet").stderr == ""
    assert "rule table" in refused(write("b.cells", "!Rule: Langton's Ant\nOOO\n"))


def test_where_a_pattern_sits(cells):
    assert cells(write("a.rle", "o!"), "--size", "4x4") == [(3, 3, 1)]
    assert cells(write("b.rle", "#CXRLE Pos=-2,1\nx = 1, y = 1\no!"), "--size", "4x4") == [(4, 1, 1)]
    assert cells("b.rle", "--size", "4x4", "--set", "start.at=1,2") == [(1, 2, 1)]
    assert cells(write("c.csv", "row,column\n2,3\n"), "--size", "9x9") == [(2, 3, 1)]


def test_a_flat_pattern_in_a_3d_board_takes_that_games_rule(cells, resolved):
    write("a.rle", "x = 1, y = 1, rule = B3/S23:T7,5\no!")
    assert cells("a.rle", "--size", "4x4x4") == [(3, 3, 3)]
    assert cells("a.rle", "--size", "4x4x4", "--set", "start.at=1,1,2") == [(1, 1, 2)]
    assert resolved("a.rle", "--size", "4x4x4")["rule"] == "B5/S4..6"


def test_a_pattern_that_does_not_fit_gives_the_size_needed(vida, refused):
    assert "at least 1x5000" in refused(write("a.rle", "x = 5000, y = 1\n4999bo!"), "--size", "20x80")
    assert "at least 10x3" in refused(write("b.rle", GLIDER), "--size", "9x9", "--set", "start.at=8,1")
    error = refused(write("c.rle", "#CXRLE Pos=-6,4\nx = 3, y = 3\n" + GLIDER), "--size", "9x9")
    assert "at least 13x12" in error and error.endswith("start.at=4,4\n")
    vida("run", "c.rle", "--size", "13x12")
    refused("c.rle", "--size", "12x12")
    refused("c.rle", "--size", "13x11")


def test_fading_cells_need_their_states(refused):
    assert "at least 4 states" in refused(write("a.rle", "x = 3, y = 1, rule = 345/2/4\nABC!"), "--rule", "Life")


def test_a_file_wins_over_a_built_in_name_but_a_folder_does_not(cells):
    os.mkdir("acorn")
    assert len(cells("acorn")) == 7
    assert len(cells(write("glider", "3o!"))) == 3


def test_a_key_that_does_nothing_is_warned_of(vida):
    write("a.toml", "size = [9, 9]\nstart.box = [2, 2]")
    assert "line 2: start.box: it does nothing" in vida("run", "a.toml").stderr


@pytest.mark.parametrize("flags, warning", [
    (["--sites", "radioactive=.5"], "--sites radioactive: poison and radiation do nothing"),
    (["--sites", "poisoned=.5"], "--sites poisoned: poison and radiation do nothing"),
    (["--set", 'sites.pinned=[{at=[1,1],kind="poisoned"}]'], "sites.pinned: poison and radiation do nothing"),
    (["--set", "start.cells=[[1,1,1,9,9,9]]"], "start.cells: the genes are not used"),
    (["glider", "--set", "start.genes=9,9,9"], "start.genes: the genes are not used"),
    (["genes.csv"], "genes.csv: the genes are not used"),
])
def test_what_needs_genes_is_warned_of_without_them(vida, flags, warning):
    write("genes.csv", "1,1,1,9,9,9\n")
    assert warning in vida("run", *flags, "--size", "9x9", "--inheritance", "none").stderr
    assert "inheritance is none" not in vida("run", *flags, "--size", "9x9").stderr
