"""The package gives what the program gives, and its manual, stubs and examples are true."""

import collections
import csv
import dataclasses
import doctest
import json
import re
import sys

import numpy as np
import pytest
from PIL import Image

from package import ROOT, json_of, output_of, vida


def as_json(result):
    return json.loads(json.dumps(dataclasses.asdict(result)))


def check_columns(columns, table):
    rows = list(csv.DictReader(table.splitlines()))
    assert list(columns) == list(rows[0])
    for name, column in columns.items():
        texts = [row[name] for row in rows]
        if column.dtype.kind == "U":
            assert column.tolist() == texts
        else:
            assert 1.0 * column == pytest.approx([float(text or "nan") for text in texts], abs=6e-5, nan_ok=True)


def test_figures_and_history_are_those_of_run():
    flags = "--size 9x10x11 --density 0.25 --inheritance clone --sites radioactive=0.1,portal=0.05 --seed 7 --turns 12"
    game = vida.Game(size=(9, 10, 11), density=0.25, inheritance="clone", sites={"radioactive": 0.1, "portal": 0.05},
                     seed=7)
    check_columns(game.run(12), output_of("vida", "run", *flags.split(), "--stats", "-"))
    assert as_json(game.figures) | {"sites": game.figures.sites._asdict()} == json_of(f"run {flags}")["figures"]


def test_genotypes_are_counted():
    game = vida.Game(size=(12, 12, 12), density=0.25, inheritance="clone", seed=1)
    game.advance(30)
    counts = collections.Counter(map(tuple, game.genes()[game.cells()].tolist()))
    found = game.genotypes(5)
    assert found.genotypes == len(counts) > 5
    assert list(found.commonest.items()) == sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))[:5]


def test_genotypes_of_millions_of_cells_are_counted():
    genes = np.zeros((3000, 3000, 3), np.uint8)
    genes[:750], genes[750:1500] = (255, 255, 255), (0, 1, 0)
    found = vida.Game.from_array(np.ones((3000, 3000), bool), genes).genotypes()
    assert (found.genotypes, found.entropy, found.largest_share) == (3, pytest.approx(1.5), 0.5)
    assert found.commonest == {(0, 0, 0): 4_500_000, (0, 1, 0): 2_250_000, (255, 255, 255): 2_250_000}


@pytest.mark.parametrize("name, settings", [("glider", {}), ("glider", {"size": "5x7"}), ("diehard", {}),
                                            ("gosper-gun", {"turns": 400}), ("glider-4555", {})])
def test_identify_has_the_keys_of_its_json(name, settings):
    expected = json_of(" ".join(["identify", name, *(f"--{key} {value}" for key, value in settings.items())]))
    found = as_json(vida.identify(name, **settings))
    assert (expected.pop("fate") or {}).items() <= (found.pop("fate") or {}).items()
    assert {key: found[key] for key in expected.keys() - {"version", "seed"}}.items() <= expected.items()


def test_census_and_search_list_the_objects_of_their_commands():
    for result, line in ((vida.census("r-pentomino"), "census r-pentomino"),
                         (vida.search(rule="4555", soups=200, seed=1), "search --rule 4555 --soups 200 --seed 1")):
        found, expected = as_json(result), json_of(line)
        assert expected["objects"] and len(found["objects"]) == len(expected["objects"])
        assert all(theirs.items() <= ours.items() for ours, theirs in zip(found["objects"], expected["objects"]))
        for key in expected.keys() - {"objects", "longest_lived", "seed", "version"}:
            assert found[key] == expected[key]


def test_sweep_has_the_columns_of_its_table(tmp_path):
    columns = vida.sweep(size=(8, 8, 8), vary={"density": np.array([0.1, 0.2]), "inheritance": "none,clone"}, seeds=3,
                         seed=5, turns=20, plot=tmp_path / "map.png")
    check_columns(columns, output_of("vida", *"sweep --size 8x8x8 --vary density=0.1,0.2 --vary inheritance=none,clone "
                                              "--seeds 3 --seed 5 --turns 20".split()))
    assert Image.open(tmp_path / "map.png").format == "PNG"


def test_sweep_warns_of_what_it_skips():
    with pytest.warns(UserWarning, match="1 of 3 combinations"):
        columns = vida.sweep(density=0.3, vary={"size": [(4, 4), (0, 4), (4, 5, 6)]}, turns=1)
    assert columns["size"].tolist() == ["[4, 4]", "[4, 5, 6]"]
    for wrong in ({"vary": {"density": 0.1}}, {"vary": {"density": []}}, {"vary": {"densty": [0.1]}}, {"seeds": 0},
                  {"vary": {"density": [0.1]}, "plot": "a.png", "figure": "alve"}, {"vary": ["density"]}):
        with pytest.raises(vida.InputError):
            vida.sweep(size=(4, 4), **wrong)


def test_the_stubs_describe_the_compiled_module():
    stubs = (ROOT / "python/vida/_vida.pyi").read_text()
    compiled = [*vars(vida._vida), *vars(vida._vida.Game), *vars(vida._vida.Sweep)]
    assert set(re.findall(r"(?m)^ *(?:def |class |(?=version))([A-Za-z]\w*)", stubs)) == {
        name for name in compiled if not name.startswith("_")}


def test_the_manual_and_the_docstring_are_true(tmp_path):
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text())
    (tmp_path / "manual.py").write_text("\n".join(blocks))
    printed = output_of(sys.executable, "manual.py", folder=tmp_path)
    assert printed.splitlines() == re.findall(r"# Prints: (.*)", (tmp_path / "manual.py").read_text())
    assert doctest.testmod(vida) == (0, 5)


def test_the_density_example_finds_a_plateau_and_extinction(tmp_path):
    output_of(ROOT / "examples/density.sh", folder=tmp_path)
    table = np.genfromtxt(tmp_path / "density.csv", delimiter=",", names=True)
    start, final = table["density"], table["alive"] / 64**3
    assert final[(start >= 0.06) & (start <= 0.45)] == pytest.approx(0.205, abs=0.01)
    assert final[start >= 0.56].max() == 0 and Image.open(tmp_path / "density.png").width > 1000


def test_the_genotypes_example_loses_diversity_under_every_form(tmp_path):
    printed = output_of(sys.executable, ROOT / "examples/genotypes.py", folder=tmp_path)
    found = re.findall(r"from (\d+) genotypes to (\d+)", printed)
    assert len(found) == 5 and all(int(last) < int(first) / 2 for first, last in found)
    assert Image.open(tmp_path / "genotypes.png").width > 1000


def test_the_selection_example_sweeps_gene_1_only_under_selection(tmp_path):
    printed = output_of(sys.executable, ROOT / "examples/selection.py", folder=tmp_path)
    strong, weak, drift = ([int(mean) for mean in line.split()[2:]] for line in printed.splitlines())
    assert min(strong) > 240 and min(weak) > 230 and abs(np.mean(drift) - 127.5) < 25 and max(drift) < 180
    assert Image.open(tmp_path / "selection.png").width > 1000
