"""vida census, on patterns whose ash is well known."""

import csv
import json
import os
import re

import pytest


def census(vida, *arguments, **options):
    return json.loads(vida("census", *arguments, "--json", **options).stdout)


def names(found):
    return {entry["name"]: entry["count"] for entry in found["objects"]}


def test_the_r_pentomino(vida):
    found = census(vida, "r-pentomino")
    assert (found["settled_at"], found["alive"]) == (1103, 116)
    assert names(found) == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}
    assert found["objects"][1] | {"displacement": None} == {
        "code": "xq4_153", "name": "Glider", "kind": "spaceship", "period": 4, "displacement": None, "speed": "c/4",
        "cells": 5, "count": 6}


@pytest.mark.no_sanitizer
def test_the_acorn_in_words(vida):
    text = vida("census", "acorn").stdout
    assert text.startswith("It settles at turn 5,206, with 633 cells.\n")
    assert re.search(r"(?m)^ +13  Glider +spaceship, c/4, period 4 +xq4_153$", text)


def test_what_dies_or_never_settles(vida):
    assert vida("census", "diehard").stdout.startswith("It dies at turn 130.\n")
    gun = census(vida, "gosper-gun", "--turns", 900)
    assert (gun["settled_at"], gun["turn"], gun["alive"]) == (None, 900, 186)
    assert names(gun)["Glider"] >= 29
    assert gun["other_cells"] + sum(entry["cells"] * entry["count"] for entry in gun["objects"]) == 186


def test_every_named_object_is_what_its_code_says(vida, root):
    table = re.findall(r'\{"(x\w+_[\w-]+)", "([^"]+)"', (root / "src/analysis/objects/names.cpp").read_text())
    flat = [(code, name) for code, name in table if not code.startswith("x3")]
    assert len(flat) >= 98
    still = [(code, name) for code, name in flat if not code.startswith("xq")]
    places = [f"--place={code}@{1 + 30 * (i // 10)},{1 + 30 * (i % 10)}" for i, (code, _) in enumerate(still)]
    found = census(vida, "--size", "300x300", *places)
    assert sorted((entry["code"], entry["name"]) for entry in found["objects"]) == sorted(still)
    for code, name in dict(reversed([entry for entry in table if entry not in still])).items():
        assert [(entry["code"], entry["name"]) for entry in census(vida, code)["objects"]] == [(code, name)]


@pytest.mark.parametrize("name, code", [("glider-4555", "x3q4_66-996"), ("glider-5766", "x3q4_153-153")])
def test_the_gliders_of_bays(vida, name, code):
    [glider] = census(vida, name)["objects"]
    assert glider["code"] == code and "Bays" in glider["name"]


@pytest.mark.parametrize("soup", [["--size", "64x64"],
                                  ["--size", "24x24x24", "--rule", "5766", "--inheritance", "average"]])
def test_a_torus_has_the_cells_of_its_run(vida, soup):
    soup = [*soup, "--density", 0.35, "--seed", 1]
    found = census(vida, *soup)
    assert found["objects"] and found["edges"] == "wrap"
    run = json.loads(vida("run", *soup, "--turns", found["settled_at"], "--json").stdout)
    assert run["figures"]["alive"] == found["alive"]


def test_between_walls_a_glider_becomes_a_block(vida):
    assert names(census(vida, "glider", "--size", "10x10", "--edges", "walls")) == {"Block": 1}


def test_outputs(vida):
    vida("census", "r-pentomino", "--out", "table.csv", "--out", "finds/{code}.rle", "--out", "sheet.png")
    with open("table.csv") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["code"], rows[0]["name"], rows[0]["count"]) == ("xs4_33", "Block", "8")
    assert sorted(os.listdir("finds")) == sorted(row["code"] + ".rle" for row in rows)
    assert names(census(vida, "finds/xq4_153.rle")) == {"Glider": 1}
    with open("sheet.png", "rb") as file:
        assert file.read(4) == b"\x89PNG"
    assert vida("census", "block", "--out", "-").stdout.splitlines()[1:] == ["xs4_33,Block,still,1,,4,1"]


@pytest.mark.parametrize("arguments, words", [
    ([], "needs a pattern"),
    (["glider", "--rule", "/2/3"], "fading states"),
    (["glider", "--size", "9x9", "--rule", "B0/S"], "birth on 0"),
    (["glider", "--size", "9x9", "--sites", "fertile=0.1"], "fertile"),
    (["glider", "--out", "all.rle"], "{code}.rle"),
    (["glider-4555", "--out", "{code}.rle"], ".rle3"),
    (["xs5_33"], "spells 4 cells"),
])
def test_refusals(vida, arguments, words):
    assert words in vida("census", *arguments, status=2).stderr


def test_in_spanish(vida):
    assert vida("censo", "r-pentomino", "--lang", "es").stdout.startswith("Se estabiliza en el turno 1.103, con 116")
