"""What worked in release 1.0 still works, with the same cells and figures. Wording and the look of pictures are free.

The cases are in tests/promises. To record new ones, run this file with the path of that release's program.
"""

import gzip
import hashlib
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib

import pexpect
import pytest
from PIL import Image

PROMISES = pathlib.Path(__file__).resolve().parents[1] / "promises"
RECORDED = PROMISES / "recorded.json"
INPUTS = {path.name for path in (PROMISES / "inputs").iterdir()}
PICTURES = {".png", ".bmp", ".gif"}
# Flags of `vida watch`, and keys that end by saving a file.
WATCHED = [
    "--preset 2 --seed 1 --view both --angle 10,10 --cut half --spin 3 --lang es --quiet | nn.b,ns",
    "--size 9x9 --count 30 --seed 1 --rule HighLife --threads 1 --simd portable | nnrns",
    "--size 5x5x5 --density 0.3 --seed 1 --inheritance peak --sites portal=0.1 --set genes.mutation=1 | ns",
    "glider --size 9x9 --seed 1 --scale 3 --image-size 64 | np",
]
BENCH = "vida bench --json --threads 2 --quiet --lang es"


def cases(name):
    return [line for line in (PROMISES / name).read_text().splitlines() if line and not line.startswith("#")]


def spellings(line):
    choice = re.search(r"\{(.*)\}", line)
    return [line.replace(choice[0], word) for word in choice[1].split("|")] if choice else [line]


def results_in(text):
    """The JSON that was printed. Of what differs between machines or releases, only the type is kept."""
    unsteady = {"version", "instruction_set", "seconds", "updates_per_second"}
    return [json.loads(line, object_hook=lambda found: found | {key: type(found[key]).__name__
                                                                for key in unsteady & found.keys()})
            for line in text.splitlines() if line.startswith("{")]


def content_of(path, program):
    if path.suffix in PICTURES:
        with Image.open(path) as image:
            image.load()
            return [image.format, getattr(image, "n_frames", 1), image.info.get("duration")]
    if path.suffix == ".svg":
        return "<svg" in path.read_text()
    if path.suffix == ".toml":
        return tomllib.loads(path.read_text())
    if path.suffix == ".vida":
        done = subprocess.run([program, "run", path, "--turns", "0", "--json"], capture_output=True, text=True)
        return results_in(done.stdout)
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return hashlib.sha256(re.sub(rb"(?m)^(#C |!).*\n", b"", data)).hexdigest()[:16]


def files_in(folder, program):
    made = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.name not in INPUTS]
    return {str(path.relative_to(folder)): content_of(path, program) for path in made}


def run_line(line, program, typed=""):
    with tempfile.TemporaryDirectory() as name:
        folder, tools = pathlib.Path(name, "work"), pathlib.Path(name, "tools")
        shutil.copytree(PROMISES / "inputs", folder)
        tools.mkdir()
        (tools / "vida").symlink_to(program)
        (tools / "xdg-open").symlink_to(shutil.which("true"))
        environment = os.environ | {"PATH": f"{tools}:{os.environ['PATH']}", "LANG": "C.UTF-8"}
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", line], input=typed, capture_output=True, text=True,
                              cwd=folder, env=environment, timeout=600)
        print(done.stdout[-3000:], done.stderr)
        pictures = {path.read_bytes() for path in folder.iterdir() if path.suffix in PICTURES}
        return {"status": done.returncode, "json": results_in(done.stdout), "files": files_in(folder, program),
                "different pictures": len(pictures), "refused answers": done.stdout.count("\n  ! "),
                "plays in Spanish": "\nTurno " in done.stdout}


def type_answers(line, program):
    return run_line("vida play --seed 1 --view plane=1 --scale 1", program, line.replace(";", "\n") + "\n")


def press_keys(line, program):
    flags, keys = line.split(" | ")
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        child = pexpect.spawn(str(program), ["watch", *flags.split(), "--turns", "0", "--dir", name], timeout=60,
                              env=os.environ | {"TERM": "xterm-256color"})
        child.expect_exact("\x1b[?2026l")  # The first frame has ended.
        child.send(keys)
        deadline = time.monotonic() + 60
        while not [path for path in folder.glob("turn-*") if path.suffix in (".vida", ".png")]:
            assert time.monotonic() < deadline, "nothing was saved"
            child.expect([".+", pexpect.TIMEOUT], timeout=0.05)
        child.send("q")
        child.expect(pexpect.EOF)
        child.close()
        return {"status": child.exitstatus, "files": files_in(folder, program)}


def as_released(found, recorded):
    """`found` without the keys and the files that were added since."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: as_released(found[key], recorded[key]) for key in recorded if key in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(as_released, found, recorded))
    return found


@pytest.fixture(scope="module")
def recorded():
    return json.loads(RECORDED.read_text())


def check(found, expected):
    assert as_released(found, expected) == expected
    assert expected["files"] or not found["files"], "it went on where the release stopped"


@pytest.mark.parametrize("line", [*cases("commands.txt"), pytest.param(BENCH, marks=pytest.mark.no_sanitizer)])
def test_a_command_gives_what_it_gave(line, program, recorded):
    check(run_line(line, program), recorded[line])


@pytest.mark.parametrize("line", cases("answers.txt"))
def test_typed_answers_mean_what_they_meant(line, program, recorded):
    for typed in spellings(line):
        print(typed)
        check(type_answers(typed, program), recorded[line])


@pytest.mark.parametrize("line", WATCHED)
def test_watch_takes_the_flags_and_keys_that_it_took(line, program, recorded):
    check(press_keys(line, program), recorded[line])


def record(program):
    known = json.loads(RECORDED.read_text())
    ways = dict.fromkeys([*cases("commands.txt"), BENCH], run_line) | dict.fromkeys(WATCHED, press_keys)
    ways |= dict.fromkeys(cases("answers.txt"), lambda line, program: type_answers(spellings(line)[0], program))
    entries = [f"{json.dumps(line)}:\n  {json.dumps(known.get(line) or way(line, program), separators=(',', ':'))}"
               for line, way in ways.items()]
    RECORDED.write_text("{\n" + ",\n".join(entries) + "\n}\n")


if __name__ == "__main__":
    record(pathlib.Path(sys.argv[1]).resolve())
