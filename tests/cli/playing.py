"""Reads what `vida play` prints."""

import dataclasses
import pathlib
import re

import pexpect
import pyte

# The answers of the manual set-up on a flat board, from X1 to the seed, that leave Conway's rule and no genes.
PLAIN_RULE = ["", "", "", "none", "", "", "", "1"]
# Drawing the cube would take most of the tests' time.
SMALL_BITMAPS = ["--view", "planes", "--scale", 2]


def script(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def conway(rows, columns, *cells, limit=50):
    """The answers from the menu to the first turn of a classic game."""
    return ["4", rows, columns, limit, *cells, "done"]


@dataclasses.dataclass
class Turn:
    number: int
    text: str

    def figure(self, label):
        return re.search(rf"(?:^|  ){label}: (.+?)(?:   |$)", self.text, re.M).group(1)

    @property
    def bitmap(self):
        return pathlib.Path(self.figure("(?:Bitmap|Imagen)"))

    @property
    def glyphs(self):
        """Each printed cell by (row, column, plane), found by the numbers that are printed around it."""
        found, planes, starts, first, step = {}, [1], [], 1, 1
        for line in self.text.splitlines()[1:]:
            if re.match(r" +Plan[eo] -?\d", line):
                planes = [int(number) for number in re.findall(r"-?\d+", line)]
            elif re.fullmatch(r" +-?\d[-\d ]*", line) and "  " in line:
                numbers = [(match.start(), int(match.group())) for match in re.finditer(r"-?\d+", line)]
                first = numbers[0][1]
                starts = [start for start, number in numbers if number == first]
                if len(numbers) > len(starts):
                    step = (numbers[1][0] - numbers[0][0]) // (numbers[1][1] - first)
                else:
                    step = 2
            elif row := re.match(r" *(-?\d+) [-+.#@~XcvfprCVFPR]", line):
                for plane, start, end in zip(planes, starts, starts[1:] + [None]):
                    for offset, glyph in enumerate(line[start:end:step].rstrip()):
                        found[int(row.group(1)), first + offset, plane] = glyph
            else:
                break
        return found

    @property
    def live(self):
        return {at for at, glyph in self.glyphs.items() if glyph in "#@+CVFPR"}


def turns(output):
    parts = re.split(r"^(?=Turno? [\d,.]+(?: of | de |$))", output, flags=re.M)[1:]
    return [Turn(int(re.sub(r"\D", "", part.split()[1])), part) for part in parts]


def problems(output):
    return [" ".join(text.split()) for text in re.findall(r"^  ! (.*(?:\n    .*)*)", output, re.M)]


class Terminal:
    """vida on a pseudo-terminal, and the screen that it leaves."""

    def __init__(self, program, *arguments, rows=24, columns=80):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.child = pexpect.spawn(str(program), list(map(str, arguments)), dimensions=(rows, columns), timeout=120)

    def until(self, text):
        self.child.expect_exact(text.encode())
        self.raw += self.child.before + self.child.after
        self.stream.feed(self.child.before + self.child.after)
        return self

    def type(self, keys):
        self.child.send(keys.encode())
        return self

    def status(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus
