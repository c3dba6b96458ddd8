"""vida-mpi gives the bytes that vida gives. Every job stays on this machine, on shared memory."""

import filecmp
import json
import os
import pathlib
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from processes import FOR_EVER, started, wait_until

# Open MPI leaks at exit and is not instrumented, and the engine's slabs have sanitized tests of their own.
pytestmark = pytest.mark.no_sanitizer

SOUP = ["--size", "12x70x7", "--density", 0.25, "--seed", 5, "--inheritance", "crossover",
        "--sites", "portal=0.02,radioactive=0.05"]
OPEN_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "^tcp,openib,ofi,uct,usnic",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",  # Containers often forbid the faster way.
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


@pytest.fixture
def ranks(program, monkeypatch):
    """The start of a command that runs vida-mpi on that many ranks, each inside `wrapper`."""
    mpi = program.with_name("vida-mpi")
    if not mpi.exists() or not shutil.which("mpirun"):
        pytest.skip("vida-mpi was not built, or mpirun is missing")
    for name, value in OPEN_MPI.items():
        monkeypatch.setenv(name, value)
    return lambda count, *wrapper: ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", count, *wrapper, mpi]


def launch(*command, status=0, input="", **options):
    with started(*command, stdin=subprocess.PIPE, **options) as process:
        out, error = process.communicate(input, timeout=300)
    assert process.returncode == status, error
    return subprocess.CompletedProcess(command, status, out, error)


def messages(done):
    return re.findall(r"^vida: .*", done.stderr, re.M)


def files_in(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).iterdir()}


def random_scenario(number):
    """Numbers 0 to 8 cover every neighbourhood, flat and not, and every form of inheritance."""
    chance = random.Random(number)
    flat, rule = [(False, "B5/S4..6"), (False, "B1,3/S0..2F"), (False, "B3/S2..4E"), (False, "B2/S1..3C"),
                  (False, "B3/S2,3H"), (True, "B3/S23"), (True, "B13/S012V"), (True, "B2/S34H"),
                  (False, "B4/S3..5/C4")][number]
    size = [chance.randint(5, 23), chance.choice([7, 63, 65, 130]), 1 if flat else chance.randint(5, 11)]

    def place():
        return [chance.randint(1, side) for side in size]

    sites = "\n".join(f"{kind} = {chance.uniform(0.01, 0.06):.3f}"
                      for kind in ("contaminated", "poisoned", "fertile", "portal", "radioactive"))
    return f"""size = {size}
rule = "{rule}"
seed = {chance.getrandbits(62)}
[genes]
inheritance = "{["crossover", "average", "ranked", "peak", "none"][number % 5]}"
[sites]
{sites}
redraw = "{chance.choice(["turn", "turn", "game"])}"
pinned = [{{ at = {place()}, kind = "portal" }}]
[start]
{"density = 0.3" if number % 2 else f"count = {size[0] * size[1] * size[2] // 4}"}
cells = [{place()}, {place()}]
inert = [{place()}, {place()}]
"""


@pytest.mark.parametrize("number", range(9))
def test_random_scenarios_give_the_same_bytes(vida, ranks, tmp_path, monkeypatch, number):
    (tmp_path / "game.toml").write_text(random_scenario(number))
    arguments = ["run", "../game.toml", "--turns", 23, "--every", 6, "--threads", 1 + number % 2, "--json",
                 "--stats", "s.csv", "--out", "t{turn}.csv", "--out", "end.vida"]
    if number % 4 == 1:
        monkeypatch.setenv("VIDA_MPI_PIECE_BYTES", "97")
        arguments += ["--plot", "p.svg", "--out", "a.gif", "--out", "a.npy", "--out", "a.vti", "--out",
                      "a.rle" if number == 5 else "a.rle3"]
    else:
        arguments += ["--out", "a.png", "--image-size", 300, "--view", ["plane=1", "", "cube", "both"][number % 4]]
    os.mkdir("alone")
    alone = vida(*arguments, cwd="alone")
    assert json.loads(alone.stdout)["figures"]["total_born"] > 0
    for count in (1, 2, 3, 5):
        os.mkdir(f"{count}")
        done = launch(*ranks(count), *arguments, cwd=f"{count}")
        assert done.stdout == alone.stdout
        assert files_in(f"{count}") == files_in("alone")


def test_a_saved_game_resumes_on_any_number_of_ranks(vida, ranks):
    files = ["--turns", 10, "--every", 4, "--stats", "s.csv", "--checkpoint", "g.vida"]
    os.mkdir("whole")
    vida("run", *SOUP, *files, "--turns", 40, cwd="whole")
    os.mkdir("parts")
    launch(*ranks(3), "run", *SOUP, *files, cwd="parts")
    launch(*ranks(5), "run", "g.vida", *files, cwd="parts")
    vida("run", "g.vida", *files, cwd="parts")
    launch(*ranks(2), "run", "g.vida", *files, cwd="parts")
    assert files_in("parts") == files_in("whole")


@pytest.mark.parametrize("size, count", [("300x301x23", 3), ("5x400001", 2)])
def test_a_save_of_many_chunks_is_that_of_one_process(vida, ranks, size, count):
    vida("run", "--size", size, "--density", 0.3, "--inheritance", "peak", "--turns", 0, "--out", "one.vida")
    launch(*ranks(count), "run", "one.vida", "--turns", 0, "--threads", 1, "--out", "ranks.vida")
    assert filecmp.cmp("one.vida", "ranks.vida", shallow=False)


def test_standard_input_and_a_cycle(vida, ranks):
    arguments = ["run", "-", "--until", "cycle", "--turns", 1000, "--seed", 1, "--json"]
    glider = "x = 7, y = 5, rule = B3/S23:T7,5\nbo$2bo$3o!\n"
    done = launch(*ranks(3), *arguments, input=glider)
    assert json.loads(done.stdout)["period"] == 140
    assert done.stdout == vida(*arguments, input=glider).stdout


def test_standard_input_is_copied_to_tmpdir(ranks):
    done = launch(*ranks(2, "env", "TMPDIR=missing"), "run", "-", "--size", "9x9", input="3o!", status=1)
    assert len(messages(done)) == 1 and "temporary file" in messages(done)[0]


def test_a_game_without_edges_is_played_on_one_rank(vida, ranks):
    arguments = ["run", "acorn", "--turns", 5206, "--seed", 1, "--json", "--quiet"]
    done = launch(*ranks(3), *arguments)
    assert done.stdout == vida(*arguments).stdout and json.loads(done.stdout)["figures"]["alive"] == 633
    assert len(messages(done)) == 1 and "rank 0 plays it alone" in messages(done)[0]
    failed = launch(*ranks(2), *arguments, "--out", "missing/a.csv", status=2)
    assert "missing/" in messages(failed)[-1] and "MPI_ABORT" not in failed.stderr


@pytest.mark.parametrize("size, rule", [("12x70x7", "B5/S4..6"), ("23x130", "B2-a/S12")])
def test_walls_and_every_output_give_the_same_bytes(vida, ranks, size, rule):
    arguments = ["run", "--size", size, "--rule", rule, "--edges", "walls", "--density", 0.25, "--seed", 1, "--json",
                 "--inheritance", "clone", "--selection", 9, "--turns", 9, "--every", 4, "--mark", "changes",
                 "--image-size", 300, "--genotypes", "g.csv", "--plot", "p.png",
                 *(word for name in ("a.gif", "a.png", "a.stl", "a.vida") for word in ("--out", name))]
    os.mkdir("alone")
    os.mkdir("three")
    assert launch(*ranks(3), *arguments, cwd="three").stdout == vida(*arguments, cwd="alone").stdout
    assert files_in("three") == files_in("alone")


def test_one_failed_output_spoils_no_other(vida, ranks):
    os.symlink("/dev/full", "full.vida")
    files = ["--checkpoint", "full.vida", "--checkpoint-seconds", 0, "--turns", 5]
    assert len(messages(launch(*ranks(3), "run", *SOUP, *files, "--out", "three.csv", status=1))) == 1
    vida("run", *SOUP, "--turns", 5, "--out", "alone.csv")
    assert filecmp.cmp("three.csv", "alone.csv", shallow=False)


def test_the_ranks_share_a_drawn_seed_and_stop_together_when_frozen(vida, ranks, tmp_path):
    arguments = ["run", "--size", "40x40", "--rule", "B/S23", "--density", 0.4, "--until", "frozen", "--json"]
    done = launch(*ranks(3), *arguments, "--out", "{seed}.csv")
    summary = json.loads(done.stdout)
    seed = summary["scenario"]["seed"]
    assert summary["stopped"] == "frozen" and len(messages(done)) == 1
    assert vida(*arguments, "--seed", seed, "--out", "alone.csv").stdout == done.stdout
    assert (tmp_path / f"{seed}.csv").read_bytes() == (tmp_path / "alone.csv").read_bytes()


@pytest.mark.parametrize("arguments, status, words", [
    ("run --trns 3", 2, "--turns"),
    ("play", 2, "only run, search or sweep"),
    ("run missing.toml", 2, "missing.toml"),
    ("run --size 9x9x2 --density 0.3", 2, "at most 2, not 3"),
    ("run --size 2000000x2000000x3 --sites portal=0.1 --seed 1", 2, "at most 2^40 cells"),
    ("run --size 100000x100000x100000 --seed 1", 2, "memory"),
    ("run --out missing/a.csv", 2, "missing/"),
    ("run --out full.csv", 1, "full.csv"),
    ("run --checkpoint full.vida", 1, "full.vida"),
    ("run damaged.vida", 2, "damaged.vida"),
])
def test_a_failure_gives_one_message(vida, ranks, tmp_path, arguments, status, words):
    os.symlink("/dev/full", "full.csv")
    os.symlink("/dev/full", "full.vida")
    vida("run", *SOUP, "--out", "damaged.vida")
    saved = bytearray((tmp_path / "damaged.vida").read_bytes())
    saved[len(saved) * 3 // 4] ^= 1
    (tmp_path / "damaged.vida").write_bytes(saved)
    done = launch(*ranks(3), *arguments.split(), status=status)
    assert len(messages(done)) == 1 and words in messages(done)[0]
    assert "MPI_ABORT" not in done.stderr


@pytest.mark.parametrize("other, words", [(None, "rank 1: "), ("size = [8, 9]\nseed = 1", "not the file that rank 0")])
def test_a_file_that_differs_between_machines(ranks, tmp_path, other, words):
    for rank, text in enumerate(["size = [8, 8]\nseed = 1", other]):
        (tmp_path / f"{rank}").mkdir()
        if text:
            (tmp_path / f"{rank}/game.toml").write_text(text)
    done = launch(*ranks(2, "sh", "-c", 'cd "$OMPI_COMM_WORLD_RANK" && exec "$@"', "sh"), "run", "game.toml", status=2)
    assert len(messages(done)) == 1 and words in messages(done)[0]


def test_a_failure_that_the_other_ranks_do_not_expect_ends_the_job(ranks):
    spoiling_one = ["sh", "-c", '[ "$OMPI_COMM_WORLD_RANK" = 1 ] && export VIDA_MPI_PIECE_BYTES=0; exec "$@"', "sh"]
    done = launch(*ranks(2, *spoiling_one), "run", status=2)
    assert len(messages(done)) == 1 and "rank 1: VIDA_MPI_PIECE_BYTES" in messages(done)[0]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_stopping_one_rank_ends_the_job_and_the_checkpoint_resumes(vida, ranks, tmp_path, stop):
    files = ["--every", 30, "--stats", "s.csv", "--checkpoint", "g.vida"]
    noting_its_id = ["sh", "-c", 'echo $$ > "pid$OMPI_COMM_WORLD_RANK" && exec "$@"', "sh"]
    seconds = 0 if stop == signal.SIGKILL else 3600
    with started(*ranks(3, *noting_its_id), "run", *SOUP, *FOR_EVER, *files, "--checkpoint-seconds", seconds) as job:
        wait_until(lambda: os.path.exists("s.csv") and (tmp_path / "s.csv").read_text().count("\n") > 4, job)
        os.kill(int((tmp_path / "pid1").read_text()), stop)
        job.communicate(timeout=120)
    assert job.returncode == 128 + stop

    turn = json.loads(launch(*ranks(2), "run", "g.vida", *files, "--json").stdout)["figures"]["turn"]
    os.mkdir("whole")
    vida("run", *SOUP, *files, "--turns", turn, cwd="whole")
    assert files_in("whole") == {name: (tmp_path / name).read_bytes() for name in ("s.csv", "g.vida")}


def test_peak_memory_falls_with_the_number_of_ranks(ranks):
    measure = ("import os, sys; _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0);"
               "open(f'peak{os.getpid()}', 'w').write(str(usage.ru_maxrss)); sys.exit(status != 0)")

    def peak(count, arguments):
        launch(*ranks(count, sys.executable, "-c", measure), "run", "--threads", 1, *shlex.split(arguments))
        reports = list(pathlib.Path().glob("peak*"))
        assert len(reports) == count
        largest = max(int(report.read_text()) for report in reports) * 1024
        for report in reports:
            report.unlink()
        return largest

    # Every row has live cells, so that every page of the board is touched.
    game = "--size 256x512x256 --rule B/S0..26 --density 0.01 --inheritance crossover --seed 1 --turns 1"
    board = 256 * 512 * 256 * 3.125
    empty = peak(4, "--size 8x8x8 --density 0.1 --seed 1")
    assert peak(1, game) - empty > 0.9 * board
    assert peak(4, game + " --out g.vida --out cells.csv --out p.png --view plane=200") - empty < 0.45 * board
    assert peak(4, "g.vida --turns 1") - empty < 0.45 * board
    assert peak(4, "cells.csv --size 256x512x256 --turns 0") - empty < 0.45 * board
