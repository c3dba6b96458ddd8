"""The presets show the game off."""

import csv
import io
import tomllib

import numpy
import pytest

from playing import script, turns

NAMES = ["1", "2", "3"]
SITES = {"contaminated", "poisoned", "fertile", "portal", "radioactive"}


def test_each_has_its_own_inheritance_and_together_they_have_every_site(root):
    presets = [tomllib.loads(path.read_text()) for path in root.glob("presets/[0-9].toml")]
    sites = [{site for site in SITES if preset["sites"].get(site, 0) > 0} for preset in presets]
    assert len({preset["genes"]["inheritance"] for preset in presets} - {"none"}) == len(presets) == len(NAMES)
    assert all({"portal", "radioactive"} <= own for own in sites) and set.union(*sites) == SITES


@pytest.mark.parametrize("name", NAMES)
def test_each_keeps_changing_and_keeps_its_colours_to_turn_200(vida, name):
    done = vida("run", "--preset", name, "--turns", 200, "--stats", "-", "--out", "last.csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert len(rows) == 201
    for row in rows[1:]:
        assert int(row["born"]) >= 20 and int(row["died"]) >= 20
        assert sum(float(row[f"sd_gene{gene}"]) for gene in (1, 2, 3)) >= 60
    genes = numpy.loadtxt("last.csv", delimiter=",", skiprows=1)[:, 3:]
    far_from_the_usual_colour = abs(genes - numpy.median(genes, axis=0)).max(axis=1) > 32
    assert far_from_the_usual_colour.mean() >= 0.25


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", NAMES)
def test_a_whole_turn_fits_a_terminal_of_80_by_24(vida, name, language):
    turn = turns(vida("play", "--lang", language, "--view", "plane=1", input=script(name, "", "")).stdout)[1]
    lines = turn.text.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert len(turn.live) == int(turn.figure("(?:Live cells|Células vivas)"))
