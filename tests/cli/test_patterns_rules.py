"""Hensel's notation and MAP in RLE, against bgolly: the same cells, and a spelling that it reads and writes alike."""

import base64
import pathlib
import random
import re
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs bgolly")

LETTERS = ["", "ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz", "ceaiknjqry", "ceaikn", "ce", ""]


def hensel(chance, lowest):
    return "".join(
        f"{count}{chance.choice(['', '-']) if letters else ''}{letters}"
        for count in range(lowest, 9) if chance.random() < 0.7
        for letters in ["".join(letter for letter in LETTERS[count] if chance.random() < 0.5)])


def map_rule(chance, size, padded):
    bits = bytearray(chance.randbytes(size))
    bits[0] &= 0x7F
    return "MAP" + base64.b64encode(bits).decode().rstrip("" if padded else "=")


def rules():
    chance = random.Random(1)
    yield from (f"B{hensel(chance, 1)}/S{hensel(chance, 0)}" for _ in range(8))
    yield from (f"{hensel(chance, 0)}/{hensel(chance, 1)}/{states}" for states in (3, 30))
    yield from (map_rule(chance, size, padded) for size in (64, 4) for padded in (False, True))
    yield map_rule(chance, 64, False) + "/4"


def rule_in(name):
    return re.search(r"rule = ([^:\s]+)", pathlib.Path(name).read_text())[1]


@pytest.mark.parametrize("rule", rules())
@pytest.mark.parametrize("board", [":T21,14", ":P21,14"])
def test_a_rule_plays_as_in_golly(vida, rule, board):
    algorithm = "Generations" if re.fullmatch(r"(MAP.{86}|[^BM]*/.*)/\d+", rule) else "QuickLife"
    pathlib.Path("given.rle").write_text(f"x = 9, y = 4, rule = {rule}{board}\nob2o3b2o$b4obo$o3b3obo$2obo2bo!\n")
    vida("run", "given.rle", "--turns", 0, "--out", "start.rle")
    vida("run", "start.rle", "--turns", 12, "--out", "ours.rle")
    for source in ["given.rle", "start.rle"]:
        subprocess.run(["bgolly", "-q", "-q", "-a", algorithm, "-m", "12", "-o", "golly.rle", source],
                       check=True, capture_output=True, timeout=60)
        ours, golly = (re.split(r"rule = .*\n", pathlib.Path(name).read_text())[1].replace("\n", "")
                       for name in ["ours.rle", "golly.rle"])
        assert ours == golly
    assert rule_in("golly.rle") == rule_in("ours.rle")
