"""The turns of `vida play`: what it prints and writes, and its commands."""

import csv
import os
import pathlib
import re
import resource
import signal
import subprocess

import PIL.Image
import pytest

from playing import Terminal, conway, problems, script, turns

BLINKER = conway(5, 5, "3 2", "3 3", "3 4", limit=4)
PROMPT = "> "
EACH_SITE = """
size = [9, 12]
seed = 1
[genes]
inheritance = "crossover"
[sites]
jump = [0, -3]
pinned = [{at = [1, 2], kind = "contaminated"}, {at = [2, 2], kind = "poisoned"}, {at = [3, 2], kind = "radioactive"},
          {at = [6, 9], kind = "portal"}, {at = [8, 8], kind = "fertile"}]
[start]
cells = [[2, 1], [2, 2, 9, 9, 9], [2, 3], [7, 8, 200, 100, 50], [7, 9, 200, 100, 50], [7, 10, 200, 100, 50]]
inert = [[9, 5]]
"""


@pytest.fixture
def each_site():
    pathlib.Path("sites.toml").write_text(EACH_SITE)
    return ["sites.toml", "--turns", 5]


@pytest.fixture
def terminal(program, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    opened = []

    def start(*arguments, **size):
        opened.append(Terminal(program, "play", *arguments, **size))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


@pytest.mark.parametrize("preset", [1, 2, 3])
def test_each_of_several_turns_shows_the_board_and_figures_of_run(play, vida, preset):
    shown = turns(play("", "3", flags=["--preset", preset, "--turns", 9]))
    vida("run", "--preset", preset, "--turns", 4, "--stats", "stats.csv", "--out", "{turn}.csv")
    lists = sorted(pathlib.Path().glob("[0-9]*.csv"))
    rows = list(csv.DictReader(open("stats.csv")))
    assert [turn.number for turn in shown] == [0, 1, 2, 3, 4]
    for turn, row, cells in zip(shown, rows, lists, strict=True):
        assert turn.live == {tuple(map(int, line[:3])) for line in list(csv.reader(cells.open()))[1:]}
        assert turn.figure("Live cells") == row["alive"] and turn.bitmap.is_file()
    assert [shown[4].figure(label) for label in ("Births", "Deaths", "Mean births", "Mean deaths")] == [
        rows[4]["born"], rows[4]["died"], rows[4]["mean_born"][:-2], rows[4]["mean_died"][:-2]]


def test_a_game_in_spanish(play):
    output = play("español", "4", "5", "5", "2", "3 2", "3 3", "3 4", "listo", "", "célula 2 3", "5", "reiniciar", "sí",
                  "terminar", "1")
    assert [turn.number for turn in turns(output)] == [0, 1, 2, 0]
    labels = ("Células vivas", "Nacimientos", "Muertes", "Promedio de nacimientos", "Congelado")
    assert [turns(output)[1].figure(label) for label in labels] == ["3", "2", "2", "2,00", "no"]
    assert "Célula (2, 3): viva" in output and "límite de turnos, 2" in output


def test_what_each_site_did_is_told_and_marked(play, each_site):
    output = play("", "cell 6 6", "(6, 9)", "c", "9 5", flags=each_site)
    turn = turns(output)[1]
    labels = ("Portals' jump", "Copies", "Mutations", "Genes poisoned", "Births blocked", "Births helped")
    assert [turn.figure(label) for label in labels] == ["(0, -3)", "1", "1", "1", "1", "1"]
    places = [(1, 2), (2, 2), (3, 2), (6, 9), (8, 8), (6, 6), (9, 5), (7, 9), (1, 1)]
    assert "".join(turn.glyphs[row, column, 1] for row, column in places) == "cVRPF@X#."
    for entry in ("c contaminated", "v poisoned", "f fertile", "p portal", "r radioactive", "X inert", "@ portal's"):
        assert entry in turn.text
    assert "Cell (6, 6): alive, a portal's copy   Genes: 200, 100, 50   Site: plain" in output
    assert "Cell (6, 9): alive   Genes: 200, 100, 50   Site: portal" in output and "Cell (9, 5): inert" in output


def test_fading_cells_have_their_own_glyph(play):
    output = play("", "3 3", "2", flags=["--size", "6x6", "--rule", "B2/S/C4", "--set", "start.cells=[[3,3]]",
                                         "--turns", 9])
    assert [turn.glyphs[3, 3, 1] for turn in turns(output)] == ["#", "~", "~", "."]
    assert "~ fading" in output and "Cell (3, 3): fading, 1 of 2" in output


def test_frozen_comes_after_two_quiet_turns(play):
    shown = turns(play(*conway(5, 5, "1 1", "1 2", "2 1"), "3"))
    assert [turn.figure("Frozen") for turn in shown[1:]] == ["no", "no", "yes"]


def test_a_restart_zeroes_every_figure(play):
    last = turns(play(*BLINKER, "3", "r", "2", *conway(5, 5, "1 1", "1 2", "2 1", "2 2"), ""))[-1]
    assert last.number == 1 and len(last.live) == 4
    assert [last.figure(label) for label in ("Births", "Deaths", "Mean births", "Mean deaths")] == [
        "0", "0", "0.00", "0.00"]


def test_the_same_start_repeats_a_game_whose_seed_was_drawn(play):
    shown = turns(play("2", "r", "", "2", flags=["--size", "9x9", "--density", "0.4", "--turns", 5]))
    assert shown[2].text.partition("Bitmap")[0] == shown[5].text.partition("Bitmap")[0]


def pixels(path):
    with PIL.Image.open(path) as image:
        return list(image.convert("RGB").getdata())


def test_a_large_3d_board_gets_a_modest_bitmap(vida):
    bitmap = turns(vida("play", "--size", "66x67x68", "--density", 0.2, "--turns", 1).stdout)[0].bitmap
    assert bitmap.stat().st_size < 2e6


def test_a_saved_game_that_is_past_the_limit_says_so(vida, play):
    vida("run", "blinker", "--size", "5x5", "--turns", 5, "--out", "late.vida")
    output = play(1, flags=["late.vida", "--turns", 3])
    assert [turn.text.splitlines()[0] for turn in turns(output)] == ["Turn 5", "Turn 6 of 6"]
    assert "already past the turn limit, 3." in output


def test_the_player_is_told_when_the_bitmaps_will_take_much_room(play):
    assert "of disk" not in play(*BLINKER)
    for answers in (conway(5, 5, "3 2", limit=1000000), [*BLINKER, "more 999996"]):
        output = play(*answers)
        told = re.search(r"The bitmaps up to turn 1,000,000 will take ([\d.]+) GB of disk", output)
        assert float(told[1]) == pytest.approx(turns(output)[0].bitmap.stat().st_size / 1000, rel=0.02)


def test_the_turn_limit_stops_the_game_and_offers_more(play):
    output = play(*BLINKER, "1,000", "", "2", "more 3", "", "q", "")
    assert [turn.text.partition("\n")[0] for turn in turns(output)[4:]] == [
        "Turn 4 of 4", "Turn 5 of 6", "Turn 6 of 6", "Turn 7 of 9"]
    assert output.count("reached its turn limit, 4") == 2 and "[number] more turns  [r] restart  [q] quit" in output


@pytest.mark.parametrize("typed, played", [
    *[(word, 1) for word in "start empezar listo done s y sí play jugar continuar seguir".split()],
    *[(words, 3) for words in ("run 3", "3 turns", "jugar 3 turnos", "3 turnos más")],
    *[(word, None) for word in ("end", "fin", "terminar", "salir")]])
def test_only_clear_words_quit_and_the_rest_play(play, typed, played):
    output = play(*BLINKER, typed, "")
    assert turns(output)[-1].number == (played + 1 if played else 0) and not problems(output)


def test_yes_at_the_limit_plays_the_turns_that_it_asks_for(play):
    assert [turn.number for turn in turns(play(*BLINKER, "4", "sí", "2", "continuar 1"))] == list(range(8))


@pytest.mark.parametrize("to_menu", [["r", "2"], ["r", "menu"], ["r menu"], ["menu"]])
def test_the_game_waits_behind_the_menu_until_another_starts(play, to_menu):
    output = play(*BLINKER, "2", *to_menu, "5", "back", "1", "back", "back", "")
    assert output.count("Go on with the game in play") == 3
    assert [turn.number for turn in turns(output)] == [0, 1, 2, 2, 3]


def test_a_wrong_extension_is_told_all_that_work(play):
    [problem] = problems(play(*BLINKER, "save z.txt"))
    assert ".rle" in problem and ".toml" in problem


def test_bitmaps_of_a_board_that_vida_chose_keep_the_cells_large(vida):
    for turn in turns(vida("play", "glider", "--turns", 40, input="40").stdout)[::8]:
        assert pixels(turn.bitmap).count((236, 242, 250)) > 5 * 10 * 10


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_help_lists_commands_that_work(play, language):
    flags = ["--preset", 1, "--turns", 99, "--lang", language]
    keys = [line[2:].split("  ")[0] for line in play("?", flags=flags).splitlines()[-25:] if line[:2] == "  "]
    commands = [key.split(", ")[-1] for key in keys if key.startswith(("c", "v", "m", "ru", "reg")) and "[" not in key]
    assert len(commands) == 8 and not problems(play(*commands, flags=flags))


def test_a_wrong_command_changes_nothing(play):
    wrong = ["abc", "0", "-1", "1.5", "cell 9 9", "view 0 0", "view left", "load missing", "save no/such.vida",
             "save a.xyz", "more x", "r 3"]
    output = play(*BLINKER, "", *wrong, "r", "back", "")
    assert len(problems(output)) == len(wrong) and [turn.number for turn in turns(output)] == [0, 1, 2]


def test_a_saved_game_goes_on_as_if_it_had_not_stopped(play):
    flags = ["--turns", 9]
    whole = turns(play("3", "3", "save my game", "2", "load", "", "2", flags=flags))
    resumed = turns(play("6", "my game.vida", "2", "r", "", flags=flags))
    assert [turn.number for turn in whole + resumed] == [0, 1, 2, 3, 4, 5, 3, 4, 5, 3, 4, 5, 0]
    assert len({turn.text.partition("Bitmap")[0] for turn in (whole[5], whole[8], resumed[2])}) == 1
    assert resumed[3].live == whole[0].live


def test_saving_asks_before_it_replaces_a_file(play):
    for name in ("kept.csv", "replaced.csv"):
        pathlib.Path(name).write_text("precious")
    play(*BLINKER, "save kept.csv", "", "guardar replaced.csv", "sí", "save")
    assert pathlib.Path("kept.csv").read_text() == "precious"
    assert pathlib.Path("replaced.csv").read_text().split() == ["row,column,plane", "3,2,1", "3,3,1", "3,4,1"]
    assert pathlib.Path("vida-output/game-001/turn-0000.vida").is_file()


def test_saving_into_a_folder_or_a_pipe_takes_the_name_as_it_is(play):
    os.mkdir("saves")
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        play(*BLINKER, "", "save saves/", "save pipe")
        assert pipe.read() == pathlib.Path("saves/turn-0001.vida").read_bytes()
    assert sorted(os.listdir()) == ["pipe", "saves", "vida-output"]


def test_a_large_board_shows_the_part_that_is_chosen(play):
    flags = ["--size", "70x200x3", "--set", "start.cells=[[40,150,2],[70,200,3]]", "--turns", 1]
    output = play("view 40 150 2", "view 70 200 3", "ver plano 1", "view all", flags=flags)
    first, moved, corner, plane, whole = turns(output)
    assert "Only a part is shown" in first.text and "Only a part" not in whole.text
    assert moved.live == {(40, 150, 2)} and corner.live == {(70, 200, 3)}
    assert {at[2] for at in plane.glyphs} == {1}
    assert len(whole.glyphs) == 70 * 200 * 3 and whole.live == moved.live | corner.live
    assert max(map(len, output.splitlines())) <= 80


def test_a_small_pattern_on_a_large_board_is_in_view(play):
    assert len(turns(play(flags=["glider", "--size", "500x500", "--turns", 1]))[0].live) == 5


@pytest.mark.parametrize("glider, size, cells", [("glider", "100x200", 5), ("glider-4555", "70x70x12", 10)])
def test_the_part_follows_a_glider_until_the_player_chooses_one(play, glider, size, cells):
    *followed, chosen, kept, found, again = turns(
        play(60, "view 1 1 1", "", "view", "r 1", flags=[glider, "--size", size, "--turns", 99]))
    assert [len(turn.live) for turn in followed] == [cells] * 61
    assert len({min(turn.glyphs) for turn in followed}) < 10
    assert min(chosen.glyphs) == min(kept.glyphs) == (1, 1, 1)
    assert len(found.live) == cells and again.glyphs == followed[0].glyphs


@pytest.mark.parametrize("columns", [30, 45, 80, 200])
def test_planes_lie_side_by_side_to_the_width(play, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    turn = turns(play("", flags=["--preset", 1, "--turns", 1]))[1]
    assert len(turn.live) == int(turn.figure("Live cells"))
    assert turn.text.splitlines()[1].count("Plane") == {30: 2, 45: 3, 80: 6, 200: 6}[columns]
    assert max(len(line) for line in turn.text.splitlines() if not line.startswith("Bitmap")) <= columns


def test_each_turn_has_a_bitmap_in_its_genes_colours(vida, each_site):
    shown = turns(vida("play", *each_site, "--dir", "my pictures/año", input="2").stdout)
    folder = pathlib.Path("my pictures/año/game-001")
    assert sorted(os.listdir(folder)) == ["latest.bmp", "turn-0000.bmp", "turn-0001.bmp", "turn-0002.bmp"]
    assert (folder / "latest.bmp").read_bytes() == shown[2].bitmap.read_bytes() != shown[1].bitmap.read_bytes()
    assert {(9, 9, 9), (200, 100, 50)} <= set(pixels(shown[0].bitmap))


def test_the_bitmap_of_a_3d_game_has_the_cube_beside_the_planes(vida):
    bitmap = turns(vida("play", "--preset", 1, "--turns", 1, "--scale", 10).stdout)[0].bitmap
    vida("run", "--preset", 1, "--turns", 0, "--view", "both", "--scale", 10, "--out", "both.bmp")
    same = [a == b for a, b in zip(pixels(bitmap), pixels("both.bmp"), strict=True)]
    assert sum(same) > 0.7 * len(same)


def test_a_presets_bitmap_is_small_enough_for_a_long_game(vida):
    for preset in (1, 2, 3):
        assert turns(vida("play", "--preset", preset, "--turns", 0).stdout)[0].bitmap.stat().st_size < 100e6 / 201


def test_no_game_writes_over_another(program):
    pathlib.Path("answers").write_text(script(*BLINKER, *["r", ""] * 4))
    games = [subprocess.Popen([program, "play"], stdin=open("answers"), stdout=subprocess.PIPE, text=True)
             for _ in range(3)]
    bitmaps = [turn.bitmap for game in games for turn in turns(game.communicate()[0])]
    assert len(set(bitmaps)) == 15 and all(bitmap.is_file() for bitmap in bitmaps)


def test_a_folder_that_cannot_be_written_is_found_before_any_question(vida):
    pathlib.Path("file").write_text("")
    done = vida("play", "--dir", "file/below", status=2)
    assert done.stdout == "" and "file/below" in done.stderr and "--dir" in done.stderr


def test_a_bitmap_that_cannot_be_written_is_told_and_loses_no_game(vida):
    done = vida("play", input=script(*BLINKER, "2", "save"), status=1,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
    assert [len(turn.live) for turn in turns(done.stdout)] == [3, 3, 3]
    assert "turn-0002.bmp" in done.stderr and "could not be written" in turns(done.stdout)[2].text
    assert sorted(os.listdir("vida-output/game-001")) == ["setup.toml", "turn-0002.vida"]


def test_open_hands_the_latest_bitmap_to_the_viewer(play, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "latest.bmp" in problems(play(*BLINKER, "open"))[0]
    viewer = tmp_path / "xdg-open"
    viewer.write_text('#!/bin/sh\necho "$1" > opened\n')
    viewer.chmod(0o755)
    assert not problems(play(*BLINKER, "abrir"))
    assert pathlib.Path("opened").read_text() == f"{tmp_path}/vida-output/game-002/latest.bmp\n"


def test_a_terminal_shows_gene_colours_unless_told_not_to(terminal, each_site, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    screen = terminal(*each_site).until(PROMPT).screen
    assert [cell.data for row in screen.buffer.values() for cell in row.values() if cell.bg == "c86432"].count("#") == 3
    monkeypatch.setenv("NO_COLOR", "1")
    assert b"\x1b" not in terminal(*each_site).until("Bitmap").raw.partition(b"Board")[2]


def test_ctrl_c_returns_to_the_prompt_and_only_two_more_quit(terminal):
    game = terminal("glider", "--size", "8x8", "--turns", 10**9, "--scale", 1).until(PROMPT)
    game.type("1000000\r").until("Turn 3 of").type("\x03").until("Stopped at turn").until(PROMPT)
    game.type("\x03").until("Ctrl-C again").until(PROMPT).type("cell 1 1\r").until("Site: plain").until(PROMPT)
    assert game.type("\x03").until("Ctrl-C again").until(PROMPT).type("\x03").status() == 128 + signal.SIGINT


def test_a_terminal_has_editing_and_history_in_any_locale(terminal, each_site, monkeypatch):
    monkeypatch.setenv("LANG", "es_ES.ISO-8859-1")
    game = terminal(*each_site).until(PROMPT).type("célula 7 1\x7f8\r").until("Celula (7, 8): viva")
    game.until(PROMPT).type("\x1b[A\x7f9\r").until("Celula (7, 9): viva").until(PROMPT)
    assert game.type("\x04").status() == 0


def test_a_name_that_tab_completes_is_opened(terminal):
    pathlib.Path("p1=x (2).rle").write_text("x = 3, y = 1, rule = B3/S23:T7,5\n3o!\n")
    terminal("--turns", 1).until("[1]: ").type("p1\t").until(".rle").type("\r").until("Board: 5x7")


def test_a_pattern_on_standard_input_is_played_from_the_terminal(program, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    game = Terminal("/bin/sh", "-c", 'echo "3o!" | "$0" play - --size 5x5 --turns 3', program).until(PROMPT)
    assert game.type("\r").until("Turn 1 of 3").until(PROMPT).type("q\r").status() == 0


def test_sigterm_at_a_prompt_ends_the_game(terminal):
    game = terminal().until("[1]: ")
    game.child.kill(signal.SIGTERM)
    assert game.status() == 128 + signal.SIGTERM
