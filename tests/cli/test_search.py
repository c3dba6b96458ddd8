"""vida search."""

import json
import os
import pathlib
import re
import shlex
import signal

import pytest

from processes import started, wait_until
from test_mpi import launch, ranks  # noqa: F401

SOLID = ["--rule", "5766", "--seed", 1]


def search(vida, *arguments, **options):
    return json.loads(vida("search", *arguments, "--json", **options).stdout)


@pytest.mark.no_sanitizer
def test_the_soups_of_a_root_are_those_of_apgsearch(vida):
    """The first soups that gave these objects in a run of apgluxe 5.43."""
    expected = {"xs4_33": [0, 2, 3], "xq4_153": [3, 4, 5], "xs7_2596": [0, 1, 4], "xp2_7e": [11, 86, 97],
                "xs12_g8o653z11": [4, 69, 86], "xq4_6frc": [186, 326, 757], "xs7_178c": [259, 360, 387],
                "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": [3, 719], "xs6_bd": [531], "xs10_3215ac": [302]}
    found = {entry["code"]: entry["samples"][:3]
             for entry in search(vida, "--soup-root", "vida_", "--soups", 800)["objects"]}
    assert {code: found[code] for code in expected} == expected


@pytest.mark.parametrize("soups", [["--seed", 5, "--soups", 60], [*SOLID, "--soups", 1500]])
def test_threads_and_checkpoints_change_nothing(vida, soups):
    whole = search(vida, *soups, "--threads", 1)
    assert search(vida, *soups, "--threads", 2) == whole
    search(vida, *soups, "--soups", 7, "--checkpoint", "c.json")
    assert search(vida, "--checkpoint", "c.json", "--soups", whole["soups"]) == whole


@pytest.mark.no_sanitizer
def test_ranks_change_nothing(vida, ranks):  # noqa: F811
    soups = [*SOLID, "--soups", 3000, "--json"]
    done = launch(*ranks(3), "search", *soups, "--threads", 1, "--out", "table.csv")
    assert json.loads(done.stdout) == search(vida, *soups[:-1])
    assert os.path.exists("table.csv")


@pytest.mark.parametrize("soups", [
    [*SOLID, "--soups", 2000], ["--symmetry", "D4_+1", "--size", "5x5", "--seed", 1, "--soups", 50],
    [*SOLID, "--symmetry", "mirror", "--soups", 200], ["--soup-root", "vida_", "--soups", 4],
])
def test_a_find_comes_with_the_command_that_replays_it(vida, soups):
    code, command = re.search(r"Found [^\n]*?(x3?q\S+) .*\n  vida (.*)", vida("search", *soups).stderr).groups()
    vida(*shlex.split(command), "--out", "end.vida")
    found = json.loads(vida("census", "end.vida", "--json").stdout)
    assert code in [entry["code"] for entry in found["objects"]]
    assert f"--turns {found['settled_at']}" in command


def test_the_longest_lived_soup(vida):
    longest = search(vida, *SOLID, "--soups", 500)["longest_lived"]
    soup = ["--rule", "5766", "--size", "8x8x8", "--density", 0.5, "--edges", "none", "--seed", longest["sample"]]
    assert json.loads(vida("census", *soup, "--json").stdout)["settled_at"] == longest["turns"]


@pytest.mark.no_sanitizer
@pytest.mark.parametrize("rule", [["--rule", "Seeds"], ["--rule", "B3/S012345678"],
                                  ["--rule", "B4/S4..6", "--size", "8x8x8"]])
def test_a_rule_that_explodes_is_told_so(vida, rule):
    done = vida("search", *rule, "--seed", 1, "--soups", "1e9", "--json")
    found = json.loads(done.stdout)
    assert "explodes" in done.stderr and found["explodes"]
    assert found["objects"] == [] and found["unsettled"] == list(range(1, found["soups"] + 1))


def test_a_soup_that_has_not_settled_is_listed_and_not_counted(vida):
    found = search(vida, "--seed", 0, "--soups", 20, "--turns", 200)
    assert 0 < found["unsettled_count"] == len(found["unsettled"]) < 20
    assert not {sample for entry in found["objects"] for sample in entry["samples"]} & set(found["unsettled"])


def test_a_signal_stops_it_with_its_table(vida, program):
    flags = [*SOLID, "--checkpoint", "c.json", "--checkpoint-seconds", 0.01]
    with started(program, "search", *flags, "--soups", "1e12", "--out", "t.csv", "--quiet") as process:
        wait_until(lambda: os.path.exists("c.json"), process)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    soups = json.loads(pathlib.Path("c.json").read_text())["soups"]
    vida("search", *SOLID, "--soups", soups, "--out", "whole.csv")
    assert pathlib.Path("t.csv").read_text() == pathlib.Path("whole.csv").read_text()


def test_a_checkpoint_is_never_lost(vida):
    vida("search", *SOLID, "--soups", 50, "--checkpoint", "c.json")
    saved = pathlib.Path("c.json").read_text()
    assert "other soups" in vida("search", "--seed", 2, "--checkpoint", "c.json", status=2).stderr
    for text, words in [(saved[:-40], "damaged"), ("my notes\n", "not the checkpoint")]:
        pathlib.Path("c.json").write_text(text)
        assert words in vida("search", "--checkpoint", "c.json", status=2).stderr
        assert pathlib.Path("c.json").read_text() == text


@pytest.mark.parametrize("arguments, words", [
    (["--rule", "/2/3"], "fading states"),
    (["--rule", "B0/S8"], "birth on 0"),
    (["--rule", "MAPAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"],
     "turned or reflected"),
    (["--symmetry", "D3"], "D8_1"),
    (["--rule", "4555", "--symmetry", "rotate3", "--size", "8x8x4"], "equal sides"),
    (["--rule", "B2/S34H", "--symmetry", "C4_1"], "does not have the symmetry"),
    (["--size", "5000x5000"], "too large"),
    (["--soup-root", "a", "--rule", "4555"], "256 cells"),
    (["--soup-root", "a", "--seed", 1], "not both"),
    (["--seed", 2**63 - 1, "--soups", 2], "lower seed"),
    (["--set", "genes.mutation=3"], "a search has no"),
])
def test_refusals(vida, arguments, words):
    assert words in vida("search", *arguments, status=2).stderr


def test_the_phases_of_a_mirrored_oscillator_are_told_apart(vida):
    found = search(vida, "--rule", "4555", "--symmetry", "mirror", "--seed", 932797, "--soups", 1)
    assert found["unsettled"] == []
    assert sum(entry["count"] * entry["cells"] for entry in found["objects"]) == 42
