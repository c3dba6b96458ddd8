"""vida identify, on patterns whose fate is well known."""

import json
import os

import pexpect
import pytest

STILL = [0, 0, 0]


def identity(vida, pattern, *flags):
    arguments = ["-", *flags] if "!" in pattern else [pattern, *flags]
    return json.loads(vida("identify", *arguments, "--json", input=pattern).stdout)


@pytest.mark.parametrize("pattern, kind, period, displacement", [
    ("block", "still", 1, STILL),
    ("beehive", "still", 1, STILL),
    ("blinker", "oscillator", 2, STILL),
    ("toad", "oscillator", 2, STILL),
    ("pulsar", "oscillator", 3, STILL),
    ("pentadecathlon", "oscillator", 15, STILL),
    ("glider", "spaceship", 4, [1, 1, 0]),
    ("lwss", "spaceship", 4, [0, 2, 0]),
    ("glider-4555", "spaceship", 4, [1, 1, 0]),
    ("glider-5766", "spaceship", 4, [1, 1, 0]),
    ("3o$o$bo!", "spaceship", 4, [-1, -1, 0]),
    ("x = 2, y = 2, rule = /2/3\nAB$AB!", "spaceship", 1, [0, -1, 0]),
    ("3D version=1 size=3\nx=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!", "spaceship", 4, [1, 1, 0]),
    ("diehard", "dies", None, None),
])
def test_classics(vida, pattern, kind, period, displacement):
    found = identity(vida, pattern)
    assert (found["kind"], found["period"], found["displacement"]) == (kind, period, displacement)


@pytest.mark.parametrize("pattern, turns, kind, turn", [
    ("glider", 4, "spaceship", 0), ("diehard", 130, "dies", 130),
    ("10o!", 17, "oscillator", 2), ("2o$o!", 2, "still", 1),
])
def test_the_limit_of_turns_is_exact(vida, pattern, turns, kind, turn):
    found = identity(vida, pattern, "--turns", turns)
    assert (found["kind"], found["turn"]) == (kind, turn)
    assert identity(vida, pattern, "--turns", turns - 1)["kind"] == "unknown"


@pytest.mark.parametrize("pattern, turns, alive", [
    ("r-pentomino", 1103, 116),
    pytest.param("acorn", 5206, 633, marks=pytest.mark.no_sanitizer),
    ("gun", 900, 186),
])
def test_space_grows_so_that_gliders_never_come_back(vida, pattern, turns, alive):
    found = identity(vida, pattern, "--turns", turns)
    assert (found["kind"], found["turn"], found["alive"]) == ("unknown", turns, alive)


def test_space_wraps_only_when_told_to(vida):
    stripe = "x = 6, y = 4, rule = B3/S23{}\n6o2$6o!"
    assert identity(vida, stripe.format(":T6,4"))["kind"] == "still"
    assert identity(vida, stripe.format(""), "--size", "4x6")["kind"] == "still"
    assert identity(vida, stripe.format(""), "--turns", 1)["kind"] == "unknown"


def test_a_spaceship_on_a_torus_has_a_lap(vida):
    found = identity(vida, "x = 7, y = 5, rule = B3/S23:T7,5\nbo$2bo$3o!")
    assert (found["kind"], found["period"], found["speed"], found["lap"]) == ("spaceship", 4, "c/4", 140)


def test_birth_on_0_needs_a_board(vida):
    assert "--size" in vida("identify", "block", "--rule", "B0/S", status=2).stderr
    found = json.loads(vida("identify", "--size", "4x4", "--rule", "B0/S", "--json").stdout)
    assert (found["kind"], found["period"]) == ("oscillator", 2)


def test_chance_makes_it_meaningless(vida):
    assert "redraw" in vida("identify", "block", "--size", "9x9", "--sites", "fertile=0.1", status=2).stderr


def test_it_answers_in_words(vida):
    assert vida("identify", "lwss").stdout.startswith("It travels at c/2, with period 4: 2 columns right.\n")
    assert vida("identify", "sapo", "--lang", "es").stdout.startswith("Oscila, con periodo 2.\n")


def test_a_long_search_shows_progress_on_a_terminal(program):
    arguments = ["identify", "--size", "300x300", "--density", "0.3", "--rule", "B2/S", "--turns", "1000000000"]
    child = pexpect.spawn(str(program), arguments, env={**os.environ, "TERM": "xterm"}, encoding="utf-8", timeout=120)
    try:
        child.expect(r"0%  turn [\d,]+  [^\r]* left")
    finally:
        child.close(force=True)


def test_a_pattern_across_the_edge_of_a_board_that_does_not_wrap_is_warned_of(vida):
    vida("run", "glider", "--size", "8x8", "--turns", 14, "--every", 14, "--out", "{turn}.cells")
    first, last = sorted(os.listdir())
    assert vida("identify", first).stderr == ""
    assert "add --size 8x8" in vida("identify", last).stderr
    wrapped = vida("identify", last, "--size", "8x8")
    assert wrapped.stderr == "" and "It travels" in wrapped.stdout
    cube = "3D version=1 size=5\nx=1 y=1 z=5 rule=3D4/5\no4/o!"
    assert "add --size 5x5x5" in vida("identify", "-", input=cube).stderr


SWITCH_ENGINE = "3obo$o$3b2o$b2obo$obobo!"
SPACE_RAKE = ("11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$"
              "18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!")


@pytest.mark.parametrize("pattern, fate", [
    ("r-pentomino", {"kind": "settles", "turn": 1103, "alive": 116}),
    ("gosper-gun", {"kind": "gun", "period": 30, "displacement": STILL, "name": None}),
    (SPACE_RAKE, {"kind": "rake", "period": 20, "displacement": [0, 10, 0], "name": None}),
    (SWITCH_ENGINE, {"kind": "puffer", "period": 288, "displacement": [-24, -24, 0],
                     "name": "Block-laying switch engine"}),
])
def test_what_never_repeats_has_a_fate_and_a_true_population(vida, pattern, fate):
    found = identity(vida, pattern, "--turns", 5003)
    assert (found["kind"], found["turn"], found["fate"]) == ("unknown", 5003, fate)
    run = vida("run", "-" if "!" in pattern else pattern, "--edges", "none", "--turns", 5003, "--json", input=pattern)
    assert found["alive"] == json.loads(run.stdout)["figures"]["alive"]


def test_a_known_fate_spares_the_turns(vida):
    assert identity(vida, "gosper-gun", "--turns", "1e12")["alive"] == 166_666_666_713


def test_a_gun_whose_stream_will_hit_something_is_not_yet_called_one(vida):
    def fate(block):
        flags = ["--size", "9x36", "--edges", "none", "--place", "gosper-gun@1,1", "--place", f"block@{block}"]
        return json.loads(vida("identify", *flags, "--turns", 600, "--json").stdout)["fate"]

    assert fate("2000,2014") is None
    assert fate("2000,1000")["kind"] == "gun"


def test_between_walls_nothing_travels(vida):
    found = identity(vida, "glider", "--size", "12x12", "--edges", "walls")
    assert (found["kind"], found["alive"], found["edges"], found["fate"]) == ("still", 4, "walls", None)
