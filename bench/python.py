"""The package's and the sweep's speed, each against a baseline from the same run.

Usage: PYTHONPATH=build/python python3 bench/python.py build/vida
"""

import concurrent.futures
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import vida

SWEEP_GAMES = 400
SWEEP_TURNS = 200


def processor_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def best(work: Callable[[], object], repeats: int = 3) -> tuple[float, float]:
    """The least seconds on the clock, and of the processor."""
    times = []
    for _ in range(repeats):
        clock, processor = time.perf_counter(), processor_seconds()
        work()
        times.append((time.perf_counter() - clock, processor_seconds() - processor))
    return min(clock for clock, _ in times), min(processor for _, processor in times)


def report(name: str, measured: tuple[float, float], baseline_name: str, baseline: tuple[float, float]) -> None:
    print(f"{name}: {measured[0]:.3f} s, {measured[0] / baseline[0]:.2f} times {baseline_name} "
          f"(processor: {measured[1]:.3f} s, {measured[1] / baseline[1]:.2f} times)", flush=True)


def arrays() -> None:
    game = vida.Game(size=(512, 512, 512), density=0.25, seed=1)
    cells = game.cells()
    copy = best(cells.copy)
    report("512x512x512 cells out", best(game.cells), "NumPy's copy", copy)
    report("512x512x512 cells in", best(lambda: vida.Game.from_array(cells)), "NumPy's copy", copy)
    game = vida.Game.from_array(cells, inheritance="clone")
    genes = game.genes()
    copy = best(genes.copy)
    report("their genes out", best(game.genes), "NumPy's copy", copy)
    report("cells and genes in", best(lambda: game.write(cells, genes)), "NumPy's copy", copy)


def small_turns(calls: int = 100_000) -> None:
    game = vida.load("glider", size=(16, 16))

    def one_by_one() -> None:
        for _ in range(calls):
            game.advance(1)

    singly, together = best(one_by_one)[1] / calls * 1e6, best(lambda: game.advance(calls))[1] / calls * 1e6
    print(f"advance(1) on 16x16: {singly:.2f} us, {singly - together:.2f} us more than a turn inside one call")


def large_run(program: str) -> None:
    command = [program, *"run --size 256x256x256 --density 0.25 --seed 1 --turns 1000 --quiet".split()]
    measured = best(lambda: vida.Game(size=(256, 256, 256), density=0.25, seed=1).advance(1000))
    report("256x256x256 for 1,000 turns", measured, "vida run", best(lambda: subprocess.run(command, check=True)))


def sweep(program: str) -> None:
    flags = f"--size 64x64x64 --vary density=0.1:0.4:0.1 --seed 0 --seeds {SWEEP_GAMES // 4} --turns {SWEEP_TURNS}"

    def turns_alone() -> tuple[float, float]:
        games = [vida.Game(size=(64, 64, 64), density=(1 + number % 4) / 10, seed=number // 4, threads=1)
                 for number in range(SWEEP_GAMES)]
        with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            return best(lambda: list(pool.map(vida.Game.advance, games, [SWEEP_TURNS] * SWEEP_GAMES)), 1)

    report(f"vida sweep of {SWEEP_GAMES} games of 64x64x64, {SWEEP_TURNS} turns each",
           best(lambda: subprocess.run([program, "sweep", *flags.split(), "--quiet", "--out", os.devnull], check=True)),
           "their turns alone on all cores", min(turns_alone() for _ in range(3)))


if __name__ == "__main__":
    arrays()
    small_turns()
    large_run(sys.argv[1])
    sweep(sys.argv[1])
