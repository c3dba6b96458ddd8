"""Each lesson's commands run, and answer as the page shows.

A ```text block is a sitting of the game that the last ```sh block opens: what follows `> ` is typed, and the other
lines must be among those that it prints in reply.
"""

import re
import shlex

import pytest

from conftest import ROOT
from playing import problems, script

FOLDER = ROOT / "docs/lessons"
LESSONS = sorted(FOLDER.glob("[0-9]*.md"))
QUICK_BITMAPS = ["--view", "plane=1", "--scale", 1]


def test_the_index_lists_five_short_lessons_in_each_language():
    listed = re.findall(r"\]\((.*?)\)", (FOLDER / "README.md").read_text())
    assert sorted(listed) == [page.name for page in LESSONS] and len(listed) == 10
    assert sum("--lang es" in page.read_text() for page in LESSONS) == 5
    assert max(len(page.read_text().splitlines()) for page in LESSONS) <= 66


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_the_game_answers_as_the_page_shows(vida, page):
    text = page.read_text()
    sittings = re.findall(r"```sh\nvida (.*)\n```\n(?:.*\n)*?```text\n((?:.*\n)*?)```", text)
    assert 2 * len(sittings) == text.count("```\n") > 0
    for command, shown in sittings:
        exchanges = [exchange.splitlines() for exchange in re.split(r"(?m)^> ", shown)[1:]]
        output = vida(*shlex.split(command), *QUICK_BITMAPS, input=script(*(lines[0] for lines in exchanges))).stdout
        assert not problems(output)
        for lines, reply in zip(exchanges, re.split(r"(?m)^> ", output)[1:]):
            assert set(lines) <= set(reply.splitlines())
    for flags in re.findall(r"`(--[^`]*)`", text):
        vida(*shlex.split(sittings[0][0]), *shlex.split(flags), *QUICK_BITMAPS)
