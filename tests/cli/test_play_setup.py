"""The menu and the manual set-up of `vida play`."""

import pathlib
import re
import tomllib

import pytest

from playing import PLAIN_RULE, SMALL_BITMAPS, conway, problems, script, turns

EVERYTHING = ["5", "6", "7", "4", "5", "4", "7", "ranked", "0,01", "2%", "0.03", "1 %", "0,5%", "100", "3", "42", "9",
              "1 2 3", "2,2,3", "(3, 2, 3)", "4 4 4 10 20 30", "inert 6 7 4", "random 30", ""]


def saved_setup(game=1):
    return tomllib.loads(pathlib.Path(f"vida-output/game-{game:03}/setup.toml").read_text())


def test_the_menu_describes_each_preset_and_switches_language(vida, root):
    english, spanish, again = vida(input=script("7", "English")).stdout.split("\nvida: ")[1:]
    for preset in root.glob("presets/[0-9].toml"):
        assert f"  {preset.stem}  {preset.read_text().splitlines()[0][2:]}\n" in english
    assert "Conway clásico" in spanish and "Español / English" in spanish
    assert not {line for line in english.splitlines()[1:7]} & set(spanish.splitlines())
    assert again.startswith(english.partition("Your choice")[0])
    assert not pathlib.Path("vida-output").exists()


def test_every_answer_reaches_the_saved_setup(play):
    start = turns(play(*EVERYTHING))[0]
    setup = saved_setup()
    assert (setup["size"], setup["rule"], setup["seed"]) == ([6, 7, 4], "B5/S4..7", 42)
    assert setup["genes"] == {"inheritance": "ranked", "mutation": 100}
    assert setup["sites"] == {"contaminated": 0.01, "poisoned": 0.02, "fertile": 0.03, "portal": 0.01,
                              "radioactive": 0.005, "fertile_birth": [3]}
    assert setup["start"]["cells"] == [[1, 2, 3], [2, 2, 3], [3, 2, 3], [4, 4, 4, 10, 20, 30]]
    assert start.text.startswith("Turn 0 of 9") and start.figure("Live cells") == "34"
    assert start.live > {(1, 2, 3), (2, 2, 3), (3, 2, 3), (4, 4, 4)} and start.glyphs[6, 7, 4] == "X"


def test_the_saved_setup_plays_the_same_game(play):
    typed = turns(play(*EVERYTHING, "3"))
    again = turns(play("3", flags=["vida-output/game-001/setup.toml", "--turns", 9]))
    assert [turn.bitmap.read_bytes() for turn in typed] == [turn.bitmap.read_bytes() for turn in again]
    assert len(typed) == 4 and typed[3].bitmap != again[3].bitmap


@pytest.mark.parametrize("language", ["en", "es"])
def test_input_may_end_after_any_answer(vida, language):
    answers = [*EVERYTHING, "", "cell", "1 1 1", "more", "5", "r", "2", "6", "glider"]
    for count in range(len(answers) + 1):
        done = vida("play", "--lang", language, *SMALL_BITMAPS, input=script(*answers[:count]))
        assert done.stderr == "" and done.stdout.endswith((": \n", "> \n")) and not problems(done.stdout)
    assert max(len(line) for line in done.stdout.splitlines()) <= 80


def test_a_word_at_any_question_is_explained_and_loses_nothing(play):
    play(*EVERYTHING)
    output = play(*[typed for answer in EVERYTHING for typed in ("abc", answer)])
    assert len(problems(output)) == len(EVERYTHING) and all("abc" in problem for problem in problems(output))
    assert saved_setup(2) == saved_setup(1)


@pytest.mark.parametrize("before, wrong, explanation", [
    (0, "10", "from 1 to 9"),
    (1, "0", "from 1 to 2,147,483,647"),
    (1, "2.5", "whole number"),
    (1, "100000x100000x100000", "memory"),
    (4, "27", "from 0 to 26"),
    (4, "B3/S23", "S2,3"),
    (6, "3", "X3 cannot be below X2, which is 4"),
    (7, "7", "from 1 to 6"),
    (8, "5", "did you mean 5%?"),
    (8, "150", "0% to 100%"),
    (9, "1", "did you mean 1%?"),
    (9, "99,5%", "only 99% is left"),
    (13, "256", "from 0 to 255"),
    (15, "-1", "whole number from 0"),
    (16, "0", "whole number from 1"),
    (17, "0 1 1", "rows go from 1 to 6"),
    (17, "1 8 1", "columns go from 1 to 7"),
    (17, "1 1 5", "planes go from 1 to 4"),
    (17, "1 1", "a row, a column and a plane"),
    (17, "1 1 1 5", "three genes or none"),
    (17, "1 1 1 0 256 0", "gene 2 is 256"),
    (17, "random 169", "from 0 to 168"),
    (17, "150%", "type 0% to 100%"),
    (17, "remove 1 1 1", "no cell at (1, 1, 1)"),
    (17, "(1, 1, 1) (2, 2)", "not a position"),
    (17, "undo", "no entry to take back"),
    (17, "gosper-gun", "does not fit"),
    (17, "\x1b[2J", "\\x1b[2J"),
    (22, "6 7 4", "is inert"),
])
def test_a_wrong_answer_is_explained_and_asked_again(play, before, wrong, explanation):
    output = play(*EVERYTHING[:before], wrong, *EVERYTHING[before:])
    [problem] = problems(output)
    assert explanation in problem and "\x1b" not in output
    assert turns(output)[0].figure("Live cells") == "34" and saved_setup()["size"] == [6, 7, 4]


def test_a_bare_1_is_told_to_be_100_percent_and_leaves_no_chance_to_ask(play):
    output = play(*EVERYTHING[:8], "1", "back", "1%", *EVERYTHING[9:])
    told, _, after = output.partition("If you meant 1%")
    assert "1 means 100%" in told and after.index("Seed") < after.index("Contaminated")
    assert "0 to 0%" not in output and saved_setup()["sites"]["contaminated"] == 0.01


@pytest.mark.parametrize("slip", ["r", "menu", "q"])
@pytest.mark.parametrize("before", [3, 19])
def test_one_slip_does_not_drop_the_set_up(play, slip, before):
    play(*EVERYTHING)
    play(*EVERYTHING[:before], slip, "", slip, "back", *EVERYTHING[before:])
    assert saved_setup(2) == saved_setup(1)
    dropped = play(*EVERYTHING[:before], slip, "yes", "1", "5").partition("Drop this set-up")[2]
    assert ("Your choice" in dropped) == (slip != "q")


@pytest.mark.parametrize("typed, number", [("carnival", 1), ("Incendio", 3), ("preset 2", 2), ("configuración 3", 3)])
def test_the_menu_knows_the_presets_by_name(play, typed, number):
    assert turns(play(typed, 5))[0].glyphs == turns(play(number, 5))[0].glyphs


def test_position_and_genes_may_each_be_in_brackets(play):
    play(*EVERYTHING[:17], "(2,2,2) (255,0,0)", "3 3 3 (1, 2, 3)", "(4,4,4), 5 6 7", "")
    assert saved_setup()["start"]["cells"] == [[2, 2, 2, 255, 0, 0], [3, 3, 3, 1, 2, 3], [4, 4, 4, 5, 6, 7]]


def test_removing_a_random_cell_leaves_the_others_as_they_were(play):
    before = turns(play(*EVERYTHING, "save before.csv"))[0].live
    gone = min(before)
    play(*EVERYTHING[:-1], f"remove {gone}", "", "save after.csv")
    lines = [set(pathlib.Path(name).read_text().split()) for name in ("before.csv", "after.csv")]
    assert lines[1] == {line for line in lines[0] if not line.startswith("{},{},{},".format(*gone))} != lines[0]


def test_every_pattern_listed_in_spanish_opens_by_that_name(play, root):
    listed = re.search(r"patrón incluido: (.*?)\.\n", play("español", "6"), re.S)[1]
    names = " ".join(listed.split()).split(", ")
    assert "planeador" in names and len(names) == len(list(root.glob("patterns/*.rle*")))
    output = play(*[typed for name in names for typed in (name, "menu")], flags=["--turns", 1])
    assert len(turns(output)) == len(names) and not problems(output)


def test_back_offers_the_earlier_answer(play):
    output = play("5", "8", "9", "3", "6", "back", "back", "back", "", "1", *PLAIN_RULE, "5", "none")
    assert "M, columns (1 or more) [9]" in output
    assert (saved_setup()["size"], saved_setup()["rule"]) == ([8, 9], "B3/S23")


def test_enter_at_every_question_gives_a_lively_game_with_genes(play, vida):
    assert "Turn 0 of 200" in play("5", *[""] * 16)
    setup = pathlib.Path("vida-output/game-001/setup.toml")
    scenario = tomllib.loads(setup.read_text())
    assert scenario["genes"]["inheritance"] == "crossover" and len(scenario["size"]) == 3
    assert scenario["sites"]["portal"] > 0 and scenario["sites"]["radioactive"] > 0
    for seed in range(10):
        last = vida("run", setup, "--seed", seed, "--turns", 200, "--stats", "-").stdout.splitlines()[-1].split(",")
        assert int(last[2]) > 10 and sum(map(float, last[-3:])) > 60


def test_a_flat_board_offers_conways_rule_and_needs_no_plane(play):
    start = turns(play("5", "6", "6", "1", *[""] * 11, "2 3", "3 3 9 8 7", "4 3 1", ""))[0]
    assert start.live == {(2, 3, 1), (3, 3, 1), (4, 3, 1)}
    assert saved_setup()["rule"] == "B3/S23" and "Plane" not in start.text


@pytest.mark.parametrize("size, typed, rule", [("9x9", "HighLife", "B36/S23"), ("9x9x9", "4555", "B5/S4..5"),
                                               ("9x9x9", "4/4/5/M", "B4/S4/C5")])
def test_any_spelling_of_a_rule_answers_all_three_counts(play, vida, size, typed, rule):
    output = play("5", size, typed, "none", "", "", "", "1", "5", "none")
    assert "X2, fewest" not in output and turns(output)
    shown = re.search(r"Rule: (\S+)", output).group(1)
    assert f"Rule: {shown}" in play(flags=["--size", size, "--rule", rule, "--count", 1, "--turns", 1])


@pytest.mark.parametrize("entries, alive", [
    (["none"], 0),
    (["fill", ""], 48),
    (["fill", "inert 1 1", "terminar"], 47),
    ([""], 12),
    (["50%", ""], 24),
    (["1 1", "1 1", ""], 1),
    (["random 40", "1 1", "undo", "inert 2 2", "undo", "random 8", ""], 48),
    ([f"{row} {column}" for row in (1, 2, 3) for column in range(1, 9)] + ["azar 20", ""], 44),
    (["20 al azar", "random 0.25", "2 random cells", "0.125", "empezar"], 40),
    (["1 1", "2 2", "3 3", "borrar 1 1", "quitar (2, 2)", "fin"], 1),
    (["fill", "inert 1 1", "remove 1 1", "remove 6 8", ""], 46),
    (["fill", "remove 1 1", "1 1", "undo", "undo", "undo", "2 2", ""], 1),
    (["1 1", "fill", "deshacer", ""], 1),
    (["1 1", "2 2", "atrás", ""], 1),
])
def test_from_no_cell_to_the_whole_board(play, entries, alive):
    output = play("4", "6", "8", "5", *entries)
    assert not problems(output)
    assert len(turns(output)[0].live) == alive == int(turns(output)[0].figure("Live cells"))


def test_patterns_are_placed_by_name_or_file(play):
    pathlib.Path("my block 2.rle").write_text("x = 2, y = 2, rule = B36/S23\n2o$2o!\n")
    output = play(*conway(12, 12, "glider 1 1", "my block 2.rle (9, 10)"))
    start = turns(output)[0]
    assert {at for at in start.live if at[0] > 3} == {(9, 10, 1), (9, 11, 1), (10, 10, 1), (10, 11, 1)}
    assert len(start.live) == 9 and output.count("It was made for the rule") == 1


def test_the_menu_opens_any_file_and_asks_again_for_a_wrong_one(play):
    pathlib.Path("año 1.rle").write_text("x = 3, y = 1, rule = B3/S23:T7,5\n3o!\n")
    pathlib.Path("broken.rle").write_text("x = 3, y = 3\nbo$2b?$3o!\n")
    output = play("6", "missing.rle", "broken.rle", "'año 1.rle' ", "7", "")
    assert ["missing.rle" in problems(output)[0], "broken.rle" in problems(output)[1]] == [True, True]
    assert "Board: 5x7" in output and len(turns(output)[1].live) == 3


@pytest.mark.parametrize("flags, asked", [
    (["--preset", 2], ["Turn limit"]),
    (["--preset", 2, "--turns", 5], []),
    (["glider", "--turns", 5], []),
    (["--size", "8x8", "--density", "0.3"], ["Turn limit"]),
    (["--turns", 5, "--seed", 3], ["Your choice"]),
    (["--size", "6x6x6", "--rule", "4555", "--inheritance", "peak", "--sites", "radioactive=0.1", "--seed", 3],
     ["Mutation strength", "Turn limit", "Cells"]),
    (["--size", "6x6", "--set", "genes.inheritance=none", "--set", "sites.portal=0.1", "--seed", 3, "--turns", 5],
     ["X1", "X2", "X3", "Contaminated", "Fertile", "Cells"]),
])
def test_flags_skip_the_questions_that_they_answer(play, flags, asked):
    before, started, _ = play(*[""] * len(asked), flags=flags).partition("Turn 0 of")
    assert started and re.findall(r"^([\w ]+?)(?:,|:| \(| \[).*\]: $", before, re.M) == asked


def test_wrong_flags_are_refused_before_any_question(vida):
    for flags in (["--size", "100000x100000x100000"], ["--size", "5x5x5", "--rule", "B3/S23"], ["missing.toml"]):
        done = vida("play", *flags, status=2)
        assert done.stdout == "" and done.stderr.startswith("vida: ")


@pytest.mark.parametrize("encoding, end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\r")])
def test_answers_read_the_same_however_they_were_saved(vida, encoding, end):
    answers = [*conway(5, 5, " 3 2\t", "3 3", "3 4", "1 1", "ATRÁS"), "", "reiniciar", "sí", "2"]
    output = vida("play", input=end.join(map(str, answers)).encode(encoding)).stdout.decode()
    assert not problems(output)
    assert [(turn.number, len(turn.live)) for turn in turns(output)] == [(0, 3), (1, 3), (0, 3), (1, 3), (2, 3)]
