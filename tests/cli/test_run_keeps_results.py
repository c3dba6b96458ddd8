"""A run keeps what it played, whatever stops it or fails."""

import contextlib
import json
import os
import pathlib
import re
import resource
import select
import shutil
import subprocess
import tempfile

import pytest
from PIL import Image

from processes import FOR_EVER, started, wait_until

GAME = ["run", "--size", "40x40", "--density", "0.4", "--seed", "1", "--inheritance", "crossover"]
NOBODY = 65534


def limited(kind, limit):
    return lambda: resource.setrlimit(kind, (limit, limit))


@pytest.fixture
def saved_turn(vida):
    return lambda name: json.loads(vida("run", name, "--turns", 0, "--json").stdout)["figures"]["turn"]


@pytest.mark.no_sanitizer
def test_a_quiet_board_that_turns_busy_is_saved_and_stopped(program, saved_turn):
    # The first turns are free and the later ones slow, so any batch that was sized by them would be endless.
    with started(program, "run", "--size", "8000x8000", "--rule", "Seeds", *FOR_EVER, "--threads", 1,
                 "--checkpoint", "c.vida", "--checkpoint-seconds", 0.2,
                 "--set", "start.cells=[[100,1],[101,2],[102,2],[103,1],[101,3000],[102,3001]]") as process:
        saves = set()
        wait_until(lambda: os.path.exists("c.vida") and (saves.add(os.stat("c.vida").st_mtime_ns) or len(saves) > 4),
                   process)
        process.terminate()
        assert process.wait(120) == 143
    assert saved_turn("c.vida") > 0


def is_full(pipe):
    """Asked of a second writer, as a pipe that was filled in small pieces is full long before it holds its size."""
    with open(f"/proc/self/fd/{pipe.fileno()}", "wb", buffering=0) as writer:
        return not select.select([], [writer], [], 0)[1]


# The frames are small, so that turn 0 alone cannot fill the pipe.
@pytest.mark.parametrize("output", ["--stats -", "--out - --format gif --scale 1"])
@pytest.mark.parametrize("errors", [subprocess.PIPE, subprocess.STDOUT])
def test_a_signal_is_answered_while_a_pipe_is_full(program, saved_turn, output, errors):
    with started(program, *GAME, *FOR_EVER, *output.split(), "--checkpoint", "c.vida", "--plot", "p.svg",
                 stderr=errors) as process:
        wait_until(lambda: is_full(process.stdout), process)
        process.terminate()
        assert process.wait(120) == 143
        assert errors == subprocess.STDOUT or "The run was interrupted" in process.stderr.read()
    assert saved_turn("c.vida") > 0 and pathlib.Path("p.svg").read_text().rstrip().endswith("</svg>")


def test_a_timed_checkpoint_does_not_wait_for_a_pipes_reader(program, saved_turn):
    with started(program, *GAME, *FOR_EVER, "--stats", "-", "--checkpoint", "c.vida",
                 "--checkpoint-seconds", 1) as process:
        wait_until(lambda: os.path.exists("c.vida"), process)
    assert saved_turn("c.vida") > 0


def test_a_signal_is_answered_while_a_named_pipe_has_no_reader(program, saved_turn):
    os.mkfifo("stuck.bmp")
    with started(program, *GAME, "--out", "stuck.bmp", "--out", "end.vida") as process:
        wait_until(lambda: os.path.exists("end.vida"), process)
        process.terminate()
        assert process.wait(120) == 143
        assert "stuck.bmp" in process.stderr.read()
    assert saved_turn("end.vida") == 100


def test_figures_that_fail_leave_the_checkpoint_and_the_plot(vida, saved_turn):
    run = ["run", "--preset", 1, "--turns", 5000, "--stats", "s.csv", "--checkpoint", "c.vida", "--plot", "p.svg"]
    done = vida(*run, status=1, preexec_fn=limited(resource.RLIMIT_FSIZE, 102400))
    assert done.stderr.count("\n") == 1 and "s.csv" in done.stderr
    assert 0 < saved_turn("c.vida") < 5000 and pathlib.Path("p.svg").read_text().rstrip().endswith("</svg>")


OUTPUTS = {"c.vida": "--checkpoint", "s.csv": "--stats", "g.csv": "--genotypes", "p.svg": "--plot", "a.gif": "--out",
           "end.png": "--out", "end.vida": "--out", "end.csv": "--out"}


@pytest.mark.parametrize("broken", OUTPUTS)
def test_one_full_device_spoils_no_other_output(vida, broken):
    flags = [*GAME, "--turns", 6, "--checkpoint-seconds", 0, *(word for pair in OUTPUTS.items() for word in pair[::-1])]
    os.mkdir("whole")
    vida(*flags, cwd="whole")
    os.symlink("/dev/full", broken)
    error = vida(*flags, status=1).stderr
    assert error.count("\n") == 1 and broken in error
    for name in set(OUTPUTS) - {broken}:
        assert pathlib.Path(name).read_bytes() == pathlib.Path("whole", name).read_bytes(), name


def test_each_failed_output_is_named(vida):
    for name in ("a.csv", "b.png"):
        os.symlink("/dev/full", name)
    error = vida(*GAME, "--out", "a.csv", "--out", "b.png", status=1).stderr
    assert re.findall(r"cannot write (\S+):", error) == ["a.csv", "b.png"]


def test_a_run_ends_when_its_only_output_has_failed(vida):
    os.symlink("/dev/full", "c.vida")
    vida(*GAME, *FOR_EVER, "--checkpoint", "c.vida", "--checkpoint-seconds", 0, status=1)


@pytest.mark.no_sanitizer
def test_a_picture_that_runs_out_of_memory_spoils_no_other_output(vida, saved_turn):
    done = vida(*GAME, "--turns", 3, "--threads", 1, "--scale", 220, "--out", "big.png", "--out", "end.csv",
                "--out", "end.vida", status=1, preexec_fn=limited(resource.RLIMIT_AS, 200 << 20))
    assert "big.png: out of memory" in done.stderr
    assert sorted(os.listdir()) == ["end.csv", "end.vida"] and saved_turn("end.vida") == 3


@pytest.mark.parametrize("second", ["--stats s.csv", "--stats link.csv", "--out s.csv", "--genotypes s.csv"])
def test_a_file_of_figures_has_one_writer(program, vida, second):
    os.symlink("s.csv", "link.csv")
    with started(program, *GAME, *FOR_EVER, "--every", 1000, "--stats", "s.csv") as first:
        wait_until(lambda: os.path.exists("s.csv") and os.path.getsize("s.csv") > 300, first)
        assert "another run is writing it" in vida(*GAME, *second.split(), status=2).stderr
    turns = [int(line.split(",")[0]) for line in pathlib.Path("s.csv").read_text().splitlines()[1:-1]]
    assert turns == list(range(0, 1000 * len(turns), 1000))
    vida(*GAME, *second.split())


def test_a_result_that_cannot_take_its_place_is_kept_beside_it(program):
    os.mkfifo("t1.csv")  # It holds the run back while the animation is under way.
    with started(program, *GAME, "--turns", 1, "--out", "a.gif", "--out", "t{turn}.csv") as process:
        wait_until(lambda: os.path.exists("t0.csv"), process)
        os.mkdir("a.gif")
        pathlib.Path("t1.csv").read_text()
        assert process.wait(120) == 1
        kept = re.search(r"cannot replace a.gif: .*; the result is in (a\.kept-\w+\.gif)\n", process.stderr.read())[1]
    assert Image.open(kept).n_frames == 2
    assert sorted(os.listdir()) == ["a.gif", kept, "t0.csv", "t1.csv"]


@contextlib.contextmanager
def shared_folder(program, mode):
    """A folder that another user can enter, unlike pytest's own, and a way to run vida there as that user."""
    if os.geteuid() != 0:
        pytest.skip("only root can act as two users")
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, mode)
        copy = shutil.copy(program, name)
        yield pathlib.Path(name), lambda *flags, groups=(): subprocess.run(
            [copy, *GAME, *flags], cwd=name, capture_output=True, text=True, timeout=120, user=NOBODY, group=NOBODY,
            extra_groups=list(groups))


def test_another_users_file_in_a_sticky_folder_is_found_before_the_run(program):
    with shared_folder(program, 0o1777) as (folder, run):
        (folder / "a.csv").write_text("old")
        (folder / "a.csv").chmod(0o666)
        done = run(*FOR_EVER, "--out", "a.csv")
        assert done.returncode == 2 and "another user's" in done.stderr
        assert (folder / "a.csv").read_text() == "old"


def test_a_file_that_is_mounted_on_its_own_is_found_before_the_run(program):
    for name in ("outside.csv", "a.csv"):
        pathlib.Path(name).write_text("old")
    mounted = ["unshare", "--mount", "sh", "-c", 'mount --bind outside.csv a.csv && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode != 0:
        pytest.skip("this user may not mount")
    done = subprocess.run([*mounted, program, *GAME, *FOR_EVER, "--out", "a.csv"], capture_output=True, text=True,
                          timeout=120)
    assert done.returncode == 2 and "mount its folder" in done.stderr
    subprocess.run([*mounted, program, *GAME, "--stats", "a.csv"], check=True, capture_output=True)
    assert pathlib.Path("outside.csv").read_text().startswith("turn,")


def test_a_replaced_file_keeps_its_group_when_it_cannot_keep_its_owner(program):
    with shared_folder(program, 0o777) as (folder, run):
        (folder / "a.csv").write_text("old")
        os.chown(folder / "a.csv", 0, 4321)
        (folder / "a.csv").chmod(0o660)
        assert run("--out", "a.csv", groups=[4321]).returncode == 0
        status = (folder / "a.csv").stat()
        assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (NOBODY, 4321, 0o660)


@pytest.mark.parametrize("flag, name", [("--out", "x-{density}.csv"), ("--stats", "{rule}.csv"), ("--plot", "{}.svg"),
                                        ("--checkpoint", "{code}-{seed}.vida")])
def test_an_unknown_placeholder_gets_a_warning(vida, flag, name):
    error = vida(*GAME, "--turns", 1, "--quiet", flag, name).stderr
    assert error.count("\n") == 1 and "warning" in error and re.search(r"{\w*} stays in the name", error)
    assert os.listdir() == [name.replace("{seed}", "1")]


@pytest.mark.parametrize("output", ["-", "/dev/stdout", "- --format png", "- --format gif", "- --format vida"])
def test_a_closed_pipe_is_status_141_and_spoils_no_other_output(program, output):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([program, *GAME, "--turns", "0", "--out", *output.split(), "--out", "end.png"], stdout=writer,
                          stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert Image.open("end.png").width > 40
