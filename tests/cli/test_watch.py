"""`vida watch` through a pseudo-terminal. Every test waits for what the screen shows, never for a length of time.

The board and its figures come from the playing thread, and the rest of the screen from the keys, a frame or more
sooner. So a test that has waited for one of the two must wait again before it judges the other.
"""

import os
import pathlib
import random
import re
import resource
import shlex
import signal
import termios
import time

import pexpect
import pyte
import pytest
from PIL import Image

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PAGE_DOWN, SHIFT_RIGHT = "\x1b[6~", "\x1b[1;2C"
LIVE = "ecf2fa"
GLIDER = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}
PATIENCE = 120
FRAME_START, FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"


class Terminal:
    """A program in an emulated terminal."""

    def __init__(self, command, rows, columns, environment):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.output = self.unread = b""
        self.child = pexpect.spawn(command[0], command[1:], dimensions=(rows, columns), env=environment,
                                   preexec_fn=self.prepare)
        self.child.delaybeforesend = None

    @staticmethod
    def prepare():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
            signal.signal(number, signal.SIG_DFL)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self):
        """Takes in at most one frame, so that none goes unseen. False once the program has closed the terminal."""
        try:
            self.unread = self.unread or self.child.read_nonblocking(1 << 16, timeout=0.1)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        frame, end, self.unread = self.unread.partition(FRAME_END)
        self.output += frame + end
        self.stream.feed(frame + end)
        return True

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while self.output.count(FRAME_START) > self.output.count(FRAME_END) or not (found := condition()):
            assert self.read() and time.monotonic() < deadline, self.text
        return found

    def shows(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def press(self, keys, then=None):
        self.child.send(keys)
        return then and self.shows(then)

    def mouse(self, action, cell, released=False):
        """At a cell of a board that is drawn whole at 2:1."""
        top, left = self.corner()
        self.child.send(f"\x1b[<{action};{left + 2 * cell[1] - 1};{top + cell[0]}{'m' if released else 'M'}")

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def papers(self):
        """The background of each character between the top line and the three at the bottom."""
        return {(y, x): self.screen.buffer[y][x].bg for y in range(1, self.screen.lines - 3)
                for x in range(self.screen.columns)}

    def corner(self):
        return min(place for place, paper in self.papers().items() if paper != "0d1117")

    def cells(self, colour=LIVE):
        top, left = self.corner()
        return {(y - top + 1, (x - left) // 2 + 1) for (y, x), paper in self.papers().items() if paper == colour}

    def shows_cells(self, cells, colour=LIVE):
        self.until(lambda: self.cells(colour) == cells)

    def is_given_back(self):
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        changed = {int(mode) for mode, state in modes.items() if (state == b"h") != (mode in (b"7", b"25"))}
        cooked = termios.ICANON | termios.ECHO
        return b"1049" in modes and not changed and termios.tcgetattr(self.child.child_fd)[3] & cooked == cooked

    def ends(self):
        """The exit status, or minus the signal, once the terminal has been given back."""
        deadline = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < deadline, self.text
        assert self.is_given_back()
        self.child.wait()
        return self.child.exitstatus if self.child.signalstatus is None else -self.child.signalstatus


@pytest.fixture
def terminal():
    opened = []

    def open_terminal(*command, rows=24, columns=80, **variables):
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **variables}
        opened.append(Terminal([str(word) for word in command], rows, columns, environment))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def watch(terminal, program):
    def start(*arguments, **options):
        screen = terminal(program, "watch", *arguments, **options)
        screen.shows(r"turno? \d")
        return screen

    return start


def scenario(cells, size=(16, 30), more=""):
    pathlib.Path("game.toml").write_text(f"size = {list(size)}\nseed = 1\n{more}\n[start]\n"
                                         f"cells = {sorted(map(list, cells))}\n")
    return "game.toml"


def moved(cells, by):
    return {(row + by, column + by) for row, column in cells}


def cells_in(vida, *arguments):
    vida("run", *arguments, "--out", "cells.csv")
    return [tuple(map(int, line.split(","))) for line in pathlib.Path("cells.csv").read_text().splitlines()[1:]]


def test_steps_forward_and_back_and_restarts(watch):
    screen = watch(scenario(GLIDER), "--turns", 0)
    screen.shows(r"paused +turn 0 +alive 5")
    assert screen.cells() == GLIDER
    screen.press("n" * 8, then=r"turn 8 +alive 5 +born 2 +died 2")
    assert screen.cells() == moved(GLIDER, 2)
    screen.press("bbbb", then="turn 4 ")
    assert screen.cells() == moved(GLIDER, 1)
    screen.press("r", then=r"turn 0 +alive 5 +born 0")
    assert screen.cells() == GLIDER
    screen.press("b", then="no earlier turn")


def test_plays_at_any_speed_to_the_turn_asked_for_and_on(watch, vida):
    game = ("--size", "16x30", "--density", 0.4, "--seed", 5)
    screen = watch(*game, "--turns", 3000)
    screen.press("-", then=" 5 turns/s")
    screen.press("+" * 12, then=r"paused +turn 3,000 .*top speed")
    assert screen.cells() == {cell[:2] for cell in cells_in(vida, *game, "--turns", 3000)}
    screen.press("b", then="turn 2,999 ")
    assert screen.cells() == {cell[:2] for cell in cells_in(vida, *game, "--turns", 2999)}
    screen.press("n", then="turn 3,000 ")
    screen.press(" ", then=r"playing +turn (?!3,000 )")
    screen.press(" ", then="paused")


def test_shows_the_population_and_that_the_game_is_frozen(watch):
    screen = watch(scenario({(2, 2), (2, 3), (3, 2)}), "--turns", 0)
    screen.press("nnn", then=r"turn 3 +alive 4 +frozen")
    screen.shows("population ▁███ +3 to 4")
    screen.press("i", then=r"mean births +0\.33")


def test_leaves_out_the_range_of_a_population_past_64_bits(watch):
    # A block in every 8x8 square of a square of 2^36 cells a side.
    levels = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 37))
    pathlib.Path("blocks.mc").write_text(f"[M2]\n#R B3/S23\n**$**$\n{levels}")
    screen = watch("blocks.mc", "--turns", 0)
    screen.shows(rf"alive {4 * 4**33}(.|\n)*population [▁-█]+ *\n")


def test_draws_with_the_keys_on_an_empty_board(watch):
    screen = watch("--size", "16x30")
    screen.shows(r"paused +turn 0 +alive 0(.|\n)*Draw with the mouse")
    screen.press("\r", then=r"\(9, 16\) +live cell")
    screen.press(DOWN + "d" + RIGHT + RIGHT + "d" + UP)
    screen.shows_cells({(9, 16), (10, 16), (10, 17), (10, 18)})
    screen.press("u")
    screen.shows_cells({(9, 16)})
    screen.press("e" + LEFT + LEFT, then="alive 0")


def test_draws_erases_and_reads_with_the_mouse(watch):
    screen = watch("--size", "16x30")
    screen.mouse(0, (2, 3))
    screen.mouse(32, (2, 8))
    screen.mouse(0, (2, 8), released=True)
    screen.shows_cells({(2, column) for column in range(3, 9)})
    screen.mouse(0, (2, 3))
    screen.mouse(2, (2, 8))
    screen.mouse(34, (2, 7))
    screen.shows_cells({(2, 4), (2, 5), (2, 6)})
    screen.mouse(35, (16, 30))
    screen.shows(r"\(16, 30\) +dead cell")
    screen.press("n")
    screen.shows_cells({(1, 5), (2, 5), (3, 5)})


def test_stepping_back_keeps_earlier_drawing_and_forgets_later(watch):
    screen = watch("--size", "16x30")
    screen.press("dllld" + "nnn" + "jjjjj\r" + "nn", then=r"turn 5 +alive 6")
    screen.press("bb", then=r"turn 3 +alive 7")
    screen.press("b", then=r"turn 3 +alive 7(.|\n)*would be lost.*b again")
    screen.press("b", then=r"turn 2 +alive 6")
    screen.press("n", then=r"turn 3 +alive 6")
    screen.press("r", then=r"turn 0 +alive 4")
    assert screen.cells() == {(9, column) for column in range(16, 20)}


def test_a_restart_warns_before_it_loses_a_drawing_and_quitting_then_does_not(watch):
    screen = watch("--size", "16x30")
    screen.press("n" + "dllld" + "n" + "r", then=r"turn 2 +alive 6(.|\n)*would be lost.*r again")
    screen.press("nr", then=r"turn 3 (.|\n)*would be lost")
    screen.press("r", then="turn 0 +alive 0")
    screen.press("q")
    assert screen.ends() == 0


def test_a_drawing_that_is_saved_or_undone_needs_no_warning(watch):
    screen = watch("--size", "16x30")
    screen.press("n\rs", then="Saved")
    screen.press("r", then="turn 0 ")
    screen.press("\r", then="alive 1")
    screen.press("u", then="alive 0")
    screen.press("q")
    assert screen.ends() == 0


@pytest.mark.parametrize("glider", ["glider", "glider-4555"])
def test_the_view_follows_the_cells_until_it_is_panned(watch, glider):
    def cells_are_seen():
        return any(glyph.bg == LIVE or (glyph.fg == LIVE and glyph.data != " ")
                   for y in range(1, 21) for glyph in screen.screen.buffer[y].values())

    screen = watch(glider, "--turns", 110, "--inheritance", "none")
    screen.press("+" * 4, then="paused +turn 110 ")
    screen.until(cells_are_seen)
    screen.press("K" * 30)
    screen.until(lambda: not cells_are_seen())
    screen.press("n", then=r"turn 111 (.|\n)*out of view")
    assert not cells_are_seen()
    screen.press("a")
    screen.until(cells_are_seen)


def test_view_planes_says_that_it_shows_one(watch):
    watch("--preset", 1, "--view", "planes", "--turns", 0).shows("one plane at a time")


def test_the_panel_names_the_inheritance_in_spanish(watch):
    watch("--preset", 3, "--turns", 0, "--lang", "es").press("i", then="herencia +jerarquía")


def test_cells_have_their_genes_as_colour_and_tell_their_site(watch):
    game = scenario({(9, 16, 1, 200, 100, 50), (9, 16, 2, 0, 0, 0)}, size=(16, 30, 3),
                    more='[sites]\npinned = [{ at = [9, 16, 1], kind = "portal" }]')
    screen = watch(game, "--turns", 0, "--view", "plane=1")
    assert screen.cells("c86432") == {(9, 16)}
    screen.press(UP + DOWN, then=r"\(9, 16, 1\) +live cell, genes 200, 100, 50 +site: portal.*plane 1/3")
    screen.press(PAGE_DOWN, then=r"genes 0, 0, 0 .*plane 2/3")
    screen.shows_cells({(9, 16)}, "404040")
    screen.press("<<g\r", then=r"genes 255, 0, 0 .*plane 3/3")
    screen.shows_cells({(9, 16)}, "ff0000")


def test_inert_cells_cannot_be_drawn_on(watch):
    screen = watch("--size", "16x30", "--set", "start.inert=[[9, 16]]")
    screen.press("\r", then="Inert cells never change")
    screen.press(UP + DOWN, then=r"\(9, 16\) +inert cell")


def test_the_cube_turns_stops_and_opens(watch):
    screen = watch("--preset", 1, "--turns", 0, "--view", "cube")
    first = screen.papers()
    assert len(set(first.values())) > 50
    screen.until(lambda: screen.papers() != first)
    screen.press("t~", then="does nothing")
    for key in ("o", RIGHT, "z"):
        before = screen.papers()
        screen.press(key)
        screen.until(lambda: screen.papers() != before)
    screen.press("c", then="plane 1/6")


def test_zooms_and_pans_over_a_large_board(watch):
    screen = watch(scenario({(1, 1), (4000, 8000)}, size=(4000, 8000)), "--turns", 0)
    screen.shows("zoom 1:100")
    assert screen.screen.buffer[1][0].data == screen.screen.buffer[20][79].data == "▀"
    screen.press("\x1b[<0;41;11M\x1b[<0;41;11m", then=r"\(1851, 4051\) +dead cell.*zoom 2:1")
    screen.press(SHIFT_RIGHT + "\x1b[<35;41;11M", then=r"\(1851, 4055\)")
    screen.press("\x1b[<64;41;11M", then=r"\(1851, 4055\).*zoom 4:1")
    screen.press("xxx", then="zoom 1:2")
    screen.press("f", then="zoom 1:100")


def test_follows_a_resize_even_to_nothing(watch):
    screen = watch(scenario(GLIDER), "--turns", 0)
    screen.resize(40, 130)
    screen.shows("zoom 4:1")
    assert "q quit" in screen.screen.display[39]
    for size in ((1, 1), (3, 7), (9, 2)):
        sent = len(screen.output)
        screen.resize(*size)
        screen.until(lambda: len(screen.output) > sent)
        screen.press("?" + DOWN + "?iccizx" + UP + DOWN)
    screen.resize(24, 80)
    screen.press("f", then="zoom 2:1")
    screen.shows_cells(GLIDER)


def test_sends_only_what_changes(watch):
    screen = watch(scenario(GLIDER), "--turns", 0)
    first = len(screen.output)
    screen.press("n", then="turn 1 ")
    assert len(screen.output) - first < first / 10
    assert not re.search(rb"\x1b\[\d*[JK]", screen.output)


def test_falls_back_to_256_colours(watch):
    screen = watch(scenario({(2, 2, 1, 250, 5, 5)}), "--turns", 0, COLORTERM="")
    assert b"48;5;196m" in screen.output and b"8;2;" not in screen.output


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"LANG": "C"}])
def test_falls_back_to_plain_characters(watch, variables):
    screen = watch(scenario(GLIDER), "--turns", 0, **variables)
    assert [line.strip()[:8] for line in screen.screen.display[3:6]] == [". ##. . ", ". . ##. ", "######. "]
    screen.press("xi", then=r'o88?|"o')
    screen.press("c", then="cube")
    assert screen.output.isascii()
    assert (b"[38;" in screen.output) == ("LANG" in variables)


def test_saves_without_overwriting_and_resumes(watch, vida):
    screen = watch(scenario(GLIDER), "--turns", 0, "--dir", "my games")
    screen.press("nnnns", then="Saved my games/turn-4.vida")
    screen.press("\r\rspp" + "q")
    assert screen.ends() == 0
    assert sorted(os.listdir("my games")) == ["turn-4-2.png", "turn-4-2.vida", "turn-4.png", "turn-4.vida"]
    assert b"Saved my games/turn-4-2.png" in screen.output.split(b"\x1b[?1049l")[-1]
    assert tuple(bytes.fromhex(LIVE)) in set(Image.open("my games/turn-4.png").convert("RGB").getdata())
    assert {cell[:2] for cell in cells_in(vida, "my games/turn-4.vida", "--turns", 0)} == moved(GLIDER, 1)
    assert {cell[:2] for cell in cells_in(vida, "my games/turn-4-2.vida", "--turns", 0)} != moved(GLIDER, 1)

    resumed = watch("my games/turn-4.vida", "--turns", 4)
    resumed.shows(r"paused +turn 8 ")
    resumed.press("r", then="turn 4 ")
    assert resumed.cells() == moved(GLIDER, 1)


def test_a_drawing_is_not_lost_to_a_failed_save_or_a_stray_key(watch):
    pathlib.Path("taken").write_text("")
    screen = watch("--size", "16x30", "--dir", "taken")
    screen.press("\x1b[200~qq\r\x1b[201~" + "\rq", then=r"alive 1(.|\n)*not saved")
    screen.press("s", then="Not saved: cannot write in taken")
    screen.press("q", then="Your drawing is not saved")
    screen.press("q")
    assert screen.ends() == 0


def test_a_new_seed_gives_the_game_of_that_seed(watch, vida):
    game = ("--size", "16x30", "--density", 0.3)
    screen = watch(*game, "--seed", 1, "--turns", 0)
    seed = screen.press("nR", then=r"with seed (\d+)").group(1)
    screen.shows_cells({cell[:2] for cell in cells_in(vida, *game, "--seed", seed, "--turns", 0)})


@pytest.mark.parametrize("language, words", [("en", ("paused", "Keys and mouse", "save a picture", "quit")),
                                             ("es", ("en pausa", "Teclas y mouse", "guardar una imagen", "salir"))])
def test_speaks_both_languages_and_its_help_fits(watch, language, words):
    screen = watch("--turns", 0, "--lang", language)
    screen.shows(words[0])
    screen.press("?", then=words[1])
    assert words[2] in screen.text and words[3] in screen.screen.display[22]
    screen.press("\x1b", then=words[0])


def test_a_piped_pattern_opens_readable_and_is_followed_at_any_speed(terminal, program):
    screen = terminal("sh", "-c", f"echo 'bo$2bo$3o!' | {shlex.quote(str(program))} watch - --turns 2^50")
    screen.shows(r"alive 5(.|\n)*zoom 4:1")
    screen.press("+" * 48, then="paused +turn 1,125,899,906,842,624 ")
    screen.until(lambda: len(screen.cells()) == 5 * 4)
    screen.press("w", then=r"\(281474976710\d+, 281474976710\d+\)(.|\n)*")
    screen.press("q")
    assert screen.ends() == 0


def test_the_view_widens_as_the_cells_spread_and_pans_to_negative_positions(watch):
    screen = watch("gosper-gun", "--turns", "2^30")
    screen.press("+" * 30, then=r"paused +turn 1,073,741,824 +alive 178,957,0\d\d(.|\n)*zoom 1:2\^2[34]")
    screen.press("r", then="turn 0 (.|\n)*zoom [12]:1")
    screen.press("K" * 99 + "H" * 99 + UP, then=r"\(-\d+, -\d+\) +dead cell")


def test_says_why_the_cell_under_the_cursor_lives_and_marks_changes(watch):
    screen = watch(scenario({(9, 15), (9, 16), (9, 17)}), "--turns", 0)
    screen.press("w", then=r"Next turn it survives: it has 2 live neighbours, at \(9, 15\) and \(9, 17\)")
    screen.press("n" + UP, then=r"Born in this turn: it had 3 live neighbours(.|\n)*dies of loneliness")
    screen.press("w\x1b")
    screen.press("v", then=r"\+ *\n +- +- *\n +\+")


def test_lays_a_pattern_clears_the_board_and_changes_the_rule(watch):
    screen = watch("--size", "16x30")
    screen.press("P", then="Choose a pattern(.|\n)*gosper-gun +9x36")
    screen.press("gosp\r", then="does not fit")
    screen.press("Pnothing\r", then="nothing")
    screen.press("Pglider\r")
    screen.shows_cells({(row + 7, column + 14) for row, column in GLIDER})
    screen.press("nC", then="turn 1 +alive 0")
    screen.press("u", then="turn 1 +alive 5")
    screen.press("/", then="X1 = 3")
    screen.press("B9/S\r", then="Choose a rule(.|\n)*B9/S_ *\n +[a-zA-Z\"]")
    screen.press("\x7f" * 4 + "seeds\r", then="turn 0 +alive 5(.|\n)*under the rule B2/S")
    screen.press("n", then=r"turn 1 .*died 5")
    screen.press("q", then="not saved")


def test_a_story_opens_with_what_to_look_for(watch):
    watch("--preset", "muro", "--lang", "es").shows("En las celdas contaminadas")


def test_the_text_game_lends_its_game_and_takes_it_back(terminal, program):
    screen = terminal(program, "play", "--preset", "edge", "--turns", 50, "--scale", 1)
    screen.shows(r"\[q\] quit")
    screen.press("3\r", then="Turn 3 of 50")
    screen.press("watch\r", then="playing")
    turn = int(screen.press(" ", then=r"paused +turn (\d+)").group(1))
    screen.press("nn", then=f"turn {turn + 2} ")
    screen.press("q")
    screen.until(lambda: f"Turn {turn + 2} of 50".encode() in screen.output.split(b"\x1b[?1049l")[-1])
    screen.screen.reset()
    screen.press("menu\r", then="Your choice")
    screen.press("9\r8\r4\r", then=r"playing +turn \d+ +alive 4")
    screen.child.kill(signal.SIGTERM)
    assert screen.ends() == 143


def test_without_a_terminal_it_says_to_use_run(vida, terminal, program):
    done = vida("watch", status=2)
    assert "vida run" in done.stderr and done.stdout == ""
    terminal(program, "watch", TERM="dumb").shows("`vida run`")


def test_bad_input_never_takes_the_terminal(terminal, program):
    screen = terminal(program, "watch", "--size", "4x4x4", "--view", "plane=5")
    screen.shows("vida: .*plane")
    assert b"\x1b" not in screen.output


@pytest.mark.parametrize("how, status", [("q", 0), ("\x03", 130), ("\x1c", -signal.SIGQUIT), (signal.SIGTERM, 143),
                                         (signal.SIGHUP, 129), (signal.SIGABRT, -signal.SIGABRT),
                                         pytest.param(signal.SIGSEGV, -signal.SIGSEGV, marks=pytest.mark.no_sanitizer)])
def test_gives_the_terminal_back_however_it_ends(watch, how, status):
    screen = watch(scenario(GLIDER))
    assert not screen.is_given_back()
    screen.press(how) if isinstance(how, str) else screen.child.kill(how)
    assert screen.ends() == status


@pytest.mark.no_sanitizer
def test_gives_the_terminal_back_before_it_reports_an_error(watch):
    screen = watch("--size", "24000x24000", "--count", 1, "--set", "start.box=[9, 9]", "--turns", 0, "--threads", 1)
    resource.prlimit(screen.child.pid, resource.RLIMIT_AS, (1 << 25, 1 << 25))
    screen.press("R")
    assert screen.ends() in (1, 2)
    assert b"memory" in screen.output.split(b"\x1b[?1049l")[-1]


def test_ends_when_its_terminal_closes(watch):
    screen = watch(scenario(GLIDER))
    screen.child.ptyproc.fileobj.close()
    assert screen.child.wait() == 129 or screen.child.signalstatus == signal.SIGHUP


def test_suspends_and_resumes_under_a_shell(terminal, program):
    shell = terminal("bash", "--norc", "--noediting", "-i", PS1="ready$ ", HISTFILE="")
    shell.shows(r"ready\$")
    shell.press(f"stty -g > before; {shlex.quote(str(program))} watch {scenario(GLIDER)} --turns 0\n", then="paused")
    shell.press("\x1a", then="Stopped")
    assert shell.is_given_back()
    shell.screen.reset()
    shell.press("bg; echo $((6 * 7))\n", then="42")
    assert shell.is_given_back()
    shell.press("fg\n", then="paused")
    shell.press("nnnn", then="turn 4 ")
    assert shell.cells() == moved(GLIDER, 1)
    shell.press("q")
    shell.until(shell.is_given_back)
    shell.press("stty -g > after; exit\n")
    assert shell.ends() == 0
    assert pathlib.Path("after").read_text() == pathlib.Path("before").read_text()


def test_keys_answer_while_the_game_is_busy(watch):
    # The steps would take far longer than the test; Esc calls them off.
    screen = watch("--size", "200x200x200", "--density", 0.25, "--turns", 0, "--threads", 1)
    screen.press("n" * 3000 + "?", then="Keys and mouse")
    assert int(screen.press("?", then=r"turn ([\d,]+) ").group(1).replace(",", "")) < 3000
    screen.press("\x1b", then="paused")
    screen.press("q")
    assert screen.ends() == 0


@pytest.mark.parametrize("game", [("--preset", 3), ("--size", "1x1"), ("--size", "1x3000x2", "--density", 0.5),
                                  ("--size", "700x3", "--density", 0.5, "--rule", "B2/S/C4", "--lang", "es")])
def test_survives_any_keys_mouse_and_sizes(watch, game):
    screen = watch(*game, NO_COLOR="1" if "1x1" in game else "")
    chance = random.Random(1)
    for _ in range(40):
        screen.resize(chance.randint(1, 30), chance.randint(1, 90))
        for _ in range(12):
            action = chance.choice((0, 1, 2, 16, 32, 33, 34, 35, 64, 65))
            screen.press(chance.choice(" nb-rRhjklHJKL<>zxfctomidegu?\r"))
            screen.press(f"\x1b[<{action};{chance.randint(1, 95)};{chance.randint(1, 33)}{chance.choice('MMm')}")
        assert screen.read(), screen.text
    screen.press("~qq")
    assert screen.ends() == 0
