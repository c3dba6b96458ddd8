"""scripts/check-includes, on small trees. CI's lint stage runs it on the project."""

import subprocess

import pytest

pytestmark = pytest.mark.no_sanitizer


@pytest.fixture
def check(root, tmp_path):
    def run(source, header, spelling=None):
        for path, text in ((f"src/{header}", ""),
                           (source, f"#include <vector>\n#include {spelling or repr(header)}\n")):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text.replace("'", '"'))
        return subprocess.run([root / "scripts/check-includes", tmp_path], capture_output=True, text=True)

    return run


@pytest.mark.parametrize("source, header", [
    ("src/app/run/run.cpp", "text/words.h"),
    ("src/engine/game.cpp", "engine/dense/turn.h"),
    ("src/formats/saved/rows.cpp", "engine/access.h"),
    ("src/cluster/team.cpp", "engine/access.h"),
    ("src/app/play/menu.cpp", "app/console.h"),
])
def test_an_include_that_points_down_passes(check, source, header):
    done = check(source, header)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("source, header, spelling", [
    ("src/model/rule.cpp", "render/image.h", None),
    ("src/model/rule.cpp", "render/image.h", "<render/image.h>"),
    ("src/model/rule.cpp", "render/image.h", '"../render/image.h"'),
    ("src/terminal/screen.cpp", "cluster/team.h", None),
    ("src/app/bench.cpp", "engine/access.h", None),
    ("src/cluster/team.cpp", "engine/dense/turn.h", None),
    ("src/app/watch/stage.cpp", "app/run/plan.h", None),
    ("src/attic/old.cpp", "text/words.h", None),
    ("include/vida/game.h", "model/chance.h", None),
    ("python/module.cpp", "text/words.h", None),
    ("web/core/session.cpp", "text/words.h", None),
])
def test_any_other_is_named_with_its_line(check, source, header, spelling):
    done = check(source, header, spelling)
    assert done.returncode == 1
    assert done.stdout.startswith(f"{source}:2: ")
