#!/usr/bin/env python3
"""Measures vida beside the baselines of yardstick.cpp, bgolly and, if given, lifealg. Prints Markdown tables.

A rate is cell updates a second of a whole `vida run` less its `--turns 0` run. Everything in a table is run in turn,
several times over, and the best time of each is kept, because a shared machine's speed drifts. A ratio between two runs
of vida on one thread is the median of their processor times while they share a core.
"""

import argparse
import concurrent.futures
import dataclasses
import functools
import json
import math
import os
import pathlib
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence

HERE = pathlib.Path(__file__).resolve().parent
YARDSTICK_RUNS = 5  # It prints the best of so many, so vida gets as many in each round.
SITES = "--sites " + ",".join(f"{kind}=0.01" for kind in "contaminated poisoned fertile portal radioactive".split())
STATS = f"--stats {os.devnull}"
ACORN = "x = 4096, y = 4096, rule = B3/S23:T4096,4096\n2047$2046bo$2048bo$2045b2o2b3o!\n"
GLIDER = [(0, 0, 0), (1, 0, 0), (0, 1, 1), (1, 1, 1), (2, 1, 0), (0, 2, 1), (1, 2, 1), (2, 2, 0), (0, 3, 0), (1, 3, 0)]


@dataclasses.dataclass(frozen=True)
class Work:
    size: str
    rule: str
    turns: int
    flags: str = ""
    baseline: str = ""
    density: float = 0.25
    threads: int = 1

    @property
    def cells(self) -> int:
        return math.prod(map(int, self.size.split("x")))

    def label(self) -> str:
        details = self.flags.replace(" " + SITES, ", five sites at 0.01").replace(" --sites", ",")
        details = details.replace("--inheritance ", "").replace(" " + STATS, ", figures on every turn")
        return ", ".join(part for part in (self.size, self.rule, details) if part)

    def with_flags(self, flags: str) -> "Work":
        return dataclasses.replace(self, flags=f"{self.flags} {flags}")

    def arguments(self, turns: int) -> list[str]:
        return (f"run --size {self.size} --rule {self.rule} --density {self.density} --seed 1 --turns {turns} "
                f"--threads {self.threads} --quiet {self.flags}").split()


FLAT = Work("4096x4096", "B3/S23", 1000, baseline="bits-2d", density=0.5)
LARGE_FLAT = dataclasses.replace(FLAT, size="16384x16384", turns=200)
SOLID = Work("512x512x512", "B5/S4..6", 100, baseline="bits-3d")
AVERAGE = Work("256x256x256", "B5/S4..6", 40, "--inheritance average", "bytes-genes")
CROSSOVER = dataclasses.replace(AVERAGE, flags=f"--inheritance crossover {SITES}")
FLAT_GENES = dataclasses.replace(FLAT, turns=300, flags="--inheritance crossover", baseline="bytes-genes")
HEADLINES = [FLAT, LARGE_FLAT, SOLID, AVERAGE, CROSSOVER]
BOARDS = [FLAT, LARGE_FLAT, SOLID, Work("1024x1024x1024", "B5/S4..6", 40, baseline="bits-3d"),
          Work("487x499x470", "B6/S5..8", 100, baseline="bits-3d"),
          dataclasses.replace(SOLID, size="100x100x100", turns=5000),
          dataclasses.replace(SOLID, size="32x32x32", turns=100_000), FLAT_GENES, AVERAGE,
          AVERAGE.with_flags(STATS), CROSSOVER]
SETTLING = [dataclasses.replace(FLAT, turns=20000), Work("256x256x256", "5766", 1000)]
SPREADING = [dataclasses.replace(FLAT, size="700x700"), FLAT, dataclasses.replace(FLAT_GENES, size="128x128"),
             dataclasses.replace(FLAT_GENES, size="1024x1024"), dataclasses.replace(SOLID, size="64x64x64"),
             dataclasses.replace(SOLID, size="256x256x256"), SOLID, AVERAGE, CROSSOVER]
# Rules that keep the whole board busy, one for each kernel.
OTHER_RULES = {FLAT: ["B3/S1234", "B2/S78", "B36/S23", "B3678/S34678", "B24/S35H", "B13/S13V"],
               SOLID: ["B4/S3..5", "B6/S5..8", "B4/S13..18", "B4,5/S4,6", "B5,20/S4..6,22", "B3,9/S2..4E"]}
OTHER_SIZES = {FLAT: ["4001x4099", "12953x12953"], SOLID: ["500x500x500", "1103x1103x1103"]}


def others_like(usual: Work) -> list[Work]:
    shorter = dataclasses.replace(usual, turns=usual.turns // 2)
    return [shorter, *(dataclasses.replace(shorter, rule=rule, density=0.25) for rule in OTHER_RULES[usual]),
            *(dataclasses.replace(shorter, size=size) for size in OTHER_SIZES[usual])]


def timed(command: Sequence[object]) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def timed_together(command: Sequence[object], copies: int) -> float:
    start = time.perf_counter()
    with concurrent.futures.ThreadPoolExecutor(copies) as pool:
        list(pool.map(timed, [command] * copies))
    return time.perf_counter() - start


def seconds_on_one_core(*commands: Sequence[object]) -> list[float]:
    """The processor time of each. They take turns on a core, so that a shared machine's changes of speed hit all."""
    core = str(max(os.sched_getaffinity(0)))
    children = [os.spawnvp(os.P_NOWAIT, "taskset", ["taskset", "--cpu-list", core, *map(str, command)])
                for command in commands]
    ends = [os.wait4(child, 0) for child in children]
    if any(status != 0 for _, status, _ in ends):
        raise SystemExit(f"one of these failed: {commands}")
    return [usage.ru_utime + usage.ru_stime for _, _, usage in ends]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: pathlib.Path) -> None:
        self.build: pathlib.Path = options.build.resolve()
        self.vida = [str(self.build / "vida")]
        self.other: pathlib.Path | None = options.against
        self.repeats: int = options.repeats
        self.lifealg: pathlib.Path | None = options.lifealg
        self.march: str = options.march
        self.scratch = scratch

    def best(self, *trials: Callable[[], float]) -> list[float]:
        rounds = [[trial() for trial in trials] for _ in range(self.repeats)]
        return [min(times) for times in zip(*rounds)]

    def timer(self, *arguments: object, runs: int = 1) -> Callable[[], float]:
        return lambda: min(timed([*self.vida, *arguments]) for _ in range(runs))

    def rates(self, work: Work, *rivals: Callable[[], float], runs: int = 1) -> list[float]:
        """The rate of the work, then of each rival, which returns its seconds for one update."""
        timers = (self.timer(*work.arguments(turns), runs=runs) for turns in (work.turns, 0))
        whole, start, *others = self.best(*timers, *rivals)
        return [work.cells * work.turns / (whole - start), *(1 / seconds for seconds in others)]

    def time_ratio(self, work: Work, base: Work, program: pathlib.Path | None = None) -> float:
        """A work's time, in this program or another, against that of `base` in this one."""
        own = self.build / "vida"
        ratios = []
        for _ in range(self.repeats):
            wholes, starts = (seconds_on_one_core([program or own, *work.arguments(turns)],
                                                  [own, *base.arguments(base_turns)])
                              for turns, base_turns in ((work.turns, base.turns), (0, 0)))
            ratios.append((wholes[0] - starts[0]) / (wholes[1] - starts[1]))
        return statistics.median(ratios)

    def baselines(self) -> None:
        yardstick = self.scratch / "yardstick"
        subprocess.run(["g++", "-std=c++20", "-O3", f"-march={self.march}", HERE / "yardstick.cpp", "-o", yardstick],
                       check=True)
        heading("work", "turns", "G updates/s", "baseline", "its G updates/s", "ratio")
        for work in BOARDS:
            own, base = self.rates(
                work, lambda: 1 / float(subprocess.check_output([yardstick, work.baseline], text=True).split()[1]),
                runs=YARDSTICK_RUNS)
            row(work.label(), work.turns, f"{own / 1e9:.3g}", work.baseline, f"{base / 1e9:.3g}", f"{own / base:.2f}")

    def lifealg_seconds(self, work: Work) -> float:
        rows, columns = work.size.split("x")
        command = [str(self.lifealg), "-w", columns, "-h", rows, "-m", str(work.turns), "-r", "avx23"]
        printed = subprocess.check_output(command, text=True)
        return 1 / float(re.findall(r"cgps (\S+)", printed)[0])

    def peers(self) -> None:
        heading("work", "vida", "peer", "its figure", "vida is faster by")
        for work in (FLAT, LARGE_FLAT) if self.lifealg else ():
            own, theirs = self.rates(work, lambda: self.lifealg_seconds(work))
            row(work.label(), f"{own / 1e9:.3g} G/s", "lifealg `avx23`", f"{theirs / 1e9:.3g} G/s",
                f"{own / theirs:.2f}")
        if not shutil.which("bgolly"):
            print("\nbgolly is not installed, so the acorn is left out.")
            return
        # bgolly clips a pattern on a torus unless the header has the whole board's size.
        acorn = self.scratch / "acorn.rle"
        acorn.write_text(ACORN)
        own, theirs = self.best(self.timer("run", acorn, "--turns", 5000, "--threads", 1, "--quiet"),
                                lambda: timed(["bgolly", "-q", "-q", "-m", 5000, acorn]))
        row("an acorn on 4096x4096, 5000 turns, whole process", f"{own * 1e3:.0f} ms", "bgolly's QuickLife",
            f"{theirs * 1e3:.0f} ms", f"{theirs / own:.1f}")

    def rules(self) -> None:
        heading("work", "time a cell, against the default rule on 4096x4096 or 512x512x512")
        for usual in OTHER_RULES:
            base, *works = others_like(usual)
            for work in works:
                row(work.label(), f"{self.time_ratio(work, base) * base.cells / work.cells:.2f}")

    def variants(self) -> None:
        heading("work", "changed to", "times the time")
        walls = "--edges walls"
        clones = ["--inheritance clone", "--inheritance clone --selection 16"]
        for usual, changes in ((FLAT, [walls, "--rule B3-q4z/S23-k4w"]), (SOLID, [walls]), (AVERAGE, [walls]),
                               (dataclasses.replace(AVERAGE, flags="--inheritance crossover"), clones)):
            for change in changes:
                row(usual.label(), f"`{change}`", f"{self.time_ratio(usual.with_flags(change), usual):.2f}")

    def edgeless(self) -> None:
        heading("a soup without edges", "turns", "speed against a torus of its first size", "of its last size")
        for torus in SPREADING:
            soup = torus.with_flags("--edges none")
            box = json.loads(subprocess.check_output([*self.vida, *soup.arguments(soup.turns), "--json"]))["bounds"]
            last_size = "x".join(str(last - first + 1) for first, last in zip(box["first"], box["last"]))
            roomy = dataclasses.replace(torus, size=last_size).with_flags(f"--set start.box={torus.size}")
            row(torus.label(), torus.turns, *(f"{self.time_ratio(each, soup):.2f}" for each in (torus, roomy)))

    def small(self) -> None:
        program = self.scratch / "small_game"
        subprocess.run(["g++", "-std=c++20", "-O2", HERE / "small_game.cpp", f"-I{HERE.parent}/include", "-o", program,
                        f"-L{self.build}", "-lvida", f"-Wl,-rpath,{self.build}"], check=True)
        game, page = map(float, subprocess.check_output([program], text=True).split())
        heading("work", "microseconds", "times mapping one page")
        row("Making a 32x32 game, playing a turn and dropping it", f"{game:.1f}", f"{game / page:.1f}")

    def against(self) -> None:
        """For telling what a change has done."""
        if not self.other:
            return
        heading("work", "turns", f"times as fast as {self.other}")
        programs = [self.build / "vida", self.other / "vida"]
        for work in (*BOARDS, *SETTLING, *others_like(FLAT)[1:], *others_like(SOLID)[1:]):
            row(work.label(), work.turns, f"{self.time_ratio(work, work, programs[1]):.2f}")
        gif = ["run", "r-pentomino", "--turns", 400, "--threads", 1, "--quiet", "--out", self.scratch / "r.gif"]
        own, other = self.best(*(functools.partial(timed, [program, *gif]) for program in programs))
        row("a GIF of the R-pentomino, whole process", 400, f"{other / own:.2f}")

    def threads(self) -> None:
        cores = len(os.sched_getaffinity(0))
        heading("work", f"{cores} threads against one", f"{cores} separate games at once against one")
        small = [Work("64x64", "B3/S1234", 300000), Work("32x32x32", "B5/S4..6", 5000, "--inheritance crossover")]
        for work in (*HEADLINES, *small):
            shared = dataclasses.replace(work, threads=cores)
            times = self.best(
                *(self.timer(*each.arguments(turns)) for each in (work, shared) for turns in (0, work.turns)),
                *(functools.partial(timed_together, [*self.vida, *work.arguments(turns)], cores)
                  for turns in (0, work.turns)))
            one, many, apart = (whole - start for start, whole in zip(times[::2], times[1::2]))
            row(work.label(), f"{one / many:.2f}", f"{cores * one / apart:.2f}")

    def memory(self) -> None:
        heading("work", "peak bytes a cell", "the start, in turns")
        portals = "--inheritance crossover --sites portal=0.5,poisoned=0.5"
        for work in (dataclasses.replace(SOLID, size="1024x1024x1024", turns=10),
                     dataclasses.replace(SOLID, size="2200x2200x2200", turns=4),
                     dataclasses.replace(FLAT, size="70000x70000", turns=10),
                     dataclasses.replace(AVERAGE, size="512x512x512", turns=10),
                     dataclasses.replace(AVERAGE, size="1103x1103x1103", turns=3),
                     dataclasses.replace(AVERAGE, size="512x512x512", turns=3, flags=portals)):
            start, whole = self.best(self.timer(*work.arguments(0)), self.timer(*work.arguments(work.turns)))
            _, _, usage = os.wait4(os.spawnv(os.P_NOWAIT, self.vida[0], [*self.vida, *work.arguments(work.turns)]), 0)
            turn = (whole - start) / work.turns
            row(work.label(), f"{usage.ru_maxrss * 1024 / work.cells:.2f}", f"{start / turn:.1f}")

    def settling(self) -> None:
        heading("a soup that settles", "turns", "G updates/s")
        for work in SETTLING:
            row(work.label(), work.turns, f"{self.rates(work)[0] / 1e9:.3g}")

    def gliders(self) -> None:
        heading("four 4555 gliders on", "microseconds a turn")
        cells = [[1 + 60 * i + r, 1 + 60 * i + c, 1 + p] for i in range(4) for r, c, p in GLIDER]
        for side in (256, 1024, 2048):
            game = ["run", "--size", f"{side}x{side}x{side}", "--rule", "4555", "--set", f"start.cells={cells}",
                    "--threads", 1, "--quiet", "--turns"]
            played, idle = self.best(self.timer(*game, 10000), self.timer(*game, 0))
            row(f"{side}x{side}x{side}", f"{(played - idle) / 10000 * 1e6:.0f}")


def main() -> None:
    tables = ["baselines", "peers", "rules", "variants", "edgeless", "threads", "memory", "settling", "gliders",
              "small", "against"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=pathlib.Path, default=HERE.parent / "build")
    parser.add_argument("--against", type=pathlib.Path, metavar="BUILD", help="another build, to compare with")
    parser.add_argument("--lifealg", type=pathlib.Path, help="the path of lifealg's program, built elsewhere")
    parser.add_argument("--march", default="native", help="for the baselines; with VIDA_SIMD, compares a lesser set")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--tables", nargs="+", choices=tables, default=tables)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, pathlib.Path(scratch))
        print(subprocess.check_output([*bench.vida, "--version"], text=True).strip())
        for table in options.tables:
            getattr(bench, table)()


if __name__ == "__main__":
    main()
