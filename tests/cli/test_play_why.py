"""What `vida play` explains, and its ways back, to a new seed and to other edges."""

import fcntl
import os
import pathlib
import re
import subprocess
import time
import tomllib

import pytest

from playing import PLAIN_RULE, SMALL_BITMAPS, conway, problems, turns

BLINKER = conway(5, 5, "3 2", "3 3", "3 4", limit=50)


def prose(output):
    return " ".join(output.split())


def saved_setup():
    return tomllib.loads(pathlib.Path("vida-output/game-001/setup.toml").read_text())


def test_a_cell_tells_what_happened_and_what_will(play):
    told = prose(play(*BLINKER, "3 2", "", "2 3", "why 3 2", "español", "por qué 2 3"))
    assert "Next turn it dies of loneliness: it has 1 live neighbour, at (3, 3), and it needs 2 to 3." in told
    assert "Born in this turn: it had 3 live neighbours, at (3, 2), (3, 3) and (3, 4). Next turn it dies" in told
    assert "Died of loneliness in this turn: it had 1 live neighbour, at (3, 3), and it needs 2 to 3." in told
    assert "Nació en este turno: tenía 3 vecinas vivas, en (3, 2), (3, 3) y (3, 4). En el próximo turno muere" in told


def test_a_game_opens_with_its_rules_and_says_them_again(play):
    opening, _, rest = prose(play("3", "", "rules")).partition("Turn limit")
    for words in ("X1 = 5", "X2 = 4 to X3 = 6", "the highest red", "Contaminated site:", "Poisoned site:",
                  "Fertile site: the count for a birth on it is 4.", "Portal:", "move by up to 255", "on every turn"):
        assert words in opening and rest.count(words) == 1


def test_extinction_is_announced_once(play):
    shown = turns(play(*conway(6, 6, "1 1", "2 2", "3 3"), "3"))
    assert ["Extinction" in turn.text for turn in shown] == [False, False, True, False]


def test_a_run_prints_a_frozen_board_once_and_keeps_every_bitmap(play):
    shown = turns(play(*conway(5, 5, "1 1", "1 2", "2 1"), "20", ""))
    assert [(turn.number, len(turn.live)) for turn in shown[3:]] == [(3, 4), (20, 0), (21, 4)]
    assert "not printed again" in shown[3].text and shown[4].figure("Live cells") == "4"
    assert len(list(pathlib.Path("vida-output/game-001").glob("turn-*.bmp"))) == 22


def test_a_board_that_thaws_is_printed_again(play):
    flags = ["--preset", "oasis", "--sites", "fertile=0.002", "--turns", 60]
    run, singly = turns(play(60, flags=flags)), turns(play(*[""] * 60, flags=flags))
    thawed = [turn.number for turn in singly[1:] if turn.figure("Frozen") == "no"]
    assert len(run) < len(singly) and max(thawed) > 5 and set(thawed) <= {turn.number for turn in run if turn.live}


def test_back_gives_earlier_turns_as_they_were(play):
    output = play("5", "back", "atrás 3", "b 2", "b", "b", "", flags=["--preset", 3, "--turns", 9])
    shown = turns(output)
    assert [turn.number for turn in shown] == [0, 1, 2, 3, 4, 5, 4, 1, 0, 1]
    assert len({turn.text.partition("Bitmap")[0] for turn in shown}) == 6
    assert "from 1 to 1" in problems(output)[0] and "no earlier turn" in problems(output)[1]


def test_a_restart_offers_a_new_seed_where_it_matters(play):
    flags = ["--size", "9x9", "--density", "0.4", "--turns", 5]
    output = play("r", "3", "r 1", flags=[*flags, "--seed", 1])
    first, second, again = turns(output)
    seed = re.findall(r"Seed: (\d+)", output)[1]
    assert first.live != second.live == again.live == turns(play(flags=[*flags, "--seed", seed]))[0].live
    assert "new seed" not in play(*BLINKER, "r")


def test_births_and_deaths_can_be_marked(play):
    plain, marked, unmarked = turns(play(*BLINKER, "", "marks", "marcas"))[1:]
    assert [marked.glyphs[at] for at in ((2, 3, 1), (3, 2, 1), (3, 3, 1))] == ["+", "-", "#"]
    assert "+ newborn" in marked.text and plain.glyphs == unmarked.glyphs
    assert turns(play(*BLINKER, "", flags=["--mark", "changes"]))[1].glyphs == marked.glyphs


def test_no_glyph_touches_the_next(play):
    flags = ["--size", "9x9", "--rule", "B2/S/C4", "--density", 0.3, "--sites", "portal=0.5", "--seed", 1, "--turns", 3]
    rows = re.findall(r"(?m)^\d ((?:\S ){8}\S)$", play(3, flags=flags))
    assert len(rows) == 4 * 9 and {"@", "~", "P"} <= set("".join(rows))


def test_a_gun_that_touches_itself_is_offered_a_board_that_suits_it(play):
    told = prose(play(*conway(14, 36, "gosper-gun")))
    size = re.search(r'touches itself across the edge.*"no edges".*"(size \d+x\d+)"', told)[1]
    for change in (size, "no edges", "sin bordes"):
        assert turns(play(*conway(14, 36, "gosper-gun", change), 30))[-1].figure("Live cells") == "41"
    assert "touches itself" not in play(*conway(14, 36, "glider"))


def test_patterns_that_overlap_get_a_warning(play):
    assert "overlaps" not in play(*conway(12, 12, "block 1 1", "block 1 5"))
    assert "block overlaps cells that" in play(*conway(12, 12, "block 1 1", "block 2 2"))


def test_a_side_of_2_is_explained_when_it_is_typed(play):
    assert "counts twice" in prose(play("5", 6, 6, 2)) and "counts twice" not in prose(play("5", "walls", 6, 6, 2))


@pytest.mark.parametrize("typed, edges", [("walls", "walls"), ("paredes", "walls"), ("no edges", "none"),
                                          ("edges none", "none")])
def test_the_edges_are_named_before_the_size(play, typed, edges):
    assert not problems(play("5", typed, 6, 7, 1, *PLAIN_RULE, 9, "1 1", ""))
    assert (saved_setup()["edges"], saved_setup()["size"]) == (edges, [6, 7])


def test_clone_is_asked_its_selection(play):
    assert not problems(play("5", "6x6x6", "", "", "", "clon", 7, *[""] * 9))
    assert saved_setup()["genes"]["inheritance"] == "clone" and saved_setup()["genes"]["selection"] == 7


def test_without_edges_the_window_follows_the_cells_to_negative_positions(play):
    output = play("4", "no edges", 6, 6, 99, "1 1", "1 2", "1 3", "2 1", "3 2", "done", 60, "-14,-14", "view -20 -20")
    *followed, chosen = turns(output)
    assert not problems(output) and [len(turn.live) for turn in followed] == [5] * 61
    assert min(followed[-1].live) == (-14, -14, 1) and "Cell (-14, -14): alive" in output
    assert min(chosen.glyphs) == (-20, -20, 1)


def test_a_name_is_taken_as_tab_completes_it(play):
    pathlib.Path("p1=x;$@.rle").write_text("x = 3, y = 1, rule = B3/S23:T7,5\n3o!\n")
    assert "Board: 5x7" in play("6", r"p1\=x\;\$\@.rle ", "")


def test_a_non_blocking_input_is_waited_for(program):
    reader, writer = os.pipe()
    fcntl.fcntl(reader, fcntl.F_SETFL, os.O_NONBLOCK)
    with open("output", "w") as output:
        game = subprocess.Popen([program, "play", *map(str, SMALL_BITMAPS), "--preset", "edge", "--turns", "5"],
                                stdin=reader, stdout=output)
    while not pathlib.Path("output").read_text().endswith("> ") and game.poll() is None:
        time.sleep(0.05)
    time.sleep(0.2)
    os.write(writer, b"2\n")
    os.close(writer)
    assert game.wait() == 0 and "Turn 2 of 5" in pathlib.Path("output").read_text()
