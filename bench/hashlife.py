#!/usr/bin/env python3
"""Measures HashLife beside bgolly, on the patterns of Debian's golly package. Prints Markdown tables.

Every time is that of a whole process. The programs of a row are run in turn, and the best time of each is kept.
"""

import argparse
import dataclasses
import json
import pathlib
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence

from compare import heading, row

HERE = pathlib.Path(__file__).resolve().parent
# Each with the power of two of its turns.
PATTERNS = {
    "HashLife/metapixel-galaxy.mc.gz": 20,
    "HashLife/jagged.mc": 21,
    "HashLife/unlimited-novelty.mc": 17,
    "HashLife/mosquito5.mc": 22,
    "HashLife/demonoid-c512-hashlife-friendly.mc.gz": 20,
    "Life/Breeders/breeder.lif": 30,
    "HashLife/catacryst.mc": 22,
    "HashLife/gotts-dots.mc": 24,
    "HashLife/hexadecimal.mc.gz": 17,
    "HashLife/linear-propagator-p237228340.mc.gz": 22,
    "HashLife/logarithmic-width.mc": 24,
    "HashLife/totalperiodic.mc": 19,
}
SOUP = "--density 0.4 --seed 1 --edges none --size"


@dataclasses.dataclass(frozen=True, order=True)
class Run:
    seconds: float
    megabytes: float
    output: str


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program: pathlib.Path = options.build / "vida"
        self.golly: pathlib.Path = options.patterns
        self.repeats: int = options.repeats
        self.processor_time: bool = options.processor_time
        self.only: list[str] = options.only
        self.with_memory = False

    def clock(self) -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if self.processor_time else time.perf_counter()

    def measure(self, command: Sequence[object]) -> Run:
        with tempfile.NamedTemporaryFile("r") as peak:
            # The peak memory of a child of this process would start at Python's.
            meter = ["/usr/bin/time", "-f", "%M", "-o", peak.name] if self.with_memory else []
            start = self.clock()
            output = subprocess.check_output([*meter, *map(str, command)], stdin=subprocess.DEVNULL, text=True)
            return Run(self.clock() - start, int(peak.read() or 0) / 1024, output)

    def best(self, *commands: Sequence[object], repeats: int = 0) -> list[Run]:
        rounds = [[self.measure(command) for command in commands] for _ in range(repeats or self.repeats)]
        return [min(runs) for runs in zip(*rounds)]

    def vida(self, game: str, turns: int, *flags: object, threads: int = 1) -> list[object]:
        words = [self.golly / word if word in PATTERNS else word for word in game.split()]
        return [self.program, "run", *words, "--turns", turns, "--threads", threads, "--json", *flags]

    def patterns(self) -> None:
        heading("pattern", "turns", "alive", "vida, s", "bgolly, s", "times as fast", "vida, MB", "bgolly, MB")
        speeds, memories = [], []
        for name, power in PATTERNS.items():
            if self.only and not any(word in name for word in self.only):
                continue
            own, peer = self.best(self.vida(name, 2**power), ["bgolly", "-a", "HashLife", "-M", 4000, "-m", 2**power,
                                                              "-i", 2**power, self.golly / name])
            alive = f"{json.loads(own.output)['figures']['alive']:,}"
            if peer.output.split()[-1] != alive:
                raise SystemExit(f"{name}: vida has {alive} cells, and bgolly {peer.output.split()[-1]}")
            speeds.append(peer.seconds / own.seconds)
            memories.append(own.megabytes / peer.megabytes)
            row(pathlib.Path(name).name.split(".")[0], f"2^{power}", alive, f"{own.seconds:.3f}", f"{peer.seconds:.3f}",
                f"{speeds[-1]:.1f}", f"{own.megabytes:.0f}", f"{peer.megabytes:.0f}")
        print(f"\nGeometric means: {statistics.geometric_mean(speeds):.1f} times as fast (the least is "
              f"{min(speeds):.1f}), in {statistics.geometric_mean(memories):.2f} of the memory.")

    def small(self) -> None:
        heading("game", "turns", "ms")
        acorn = HERE.parent / "patterns" / "acorn.rle"
        games = {"acorn": ("acorn", 5206), "Gosper gun": ("gosper-gun", 10**6), "4555 glider": ("glider-4555", 2**40),
                 "32x32x32 soup of 5766": (f"--rule 5766 {SOUP} 32x32x32", 10**9)}
        runs = self.best(*(self.vida(*game) for game in games.values()), self.vida("acorn", 0),
                         ["bgolly", "-q", "-q", "-a", "QuickLife", "-m", 5206, acorn], repeats=5 * self.repeats)
        labels = [*((name, turns) for name, (_, turns) in games.items()), ("acorn", 0), ("acorn, QuickLife", 5206)]
        for (name, turns), run in zip(labels, runs):
            row(name, f"{turns:,}", f"{run.seconds * 1000:.1f}")

    def auto(self) -> None:
        heading("game", "turns", "dense, s", "hashlife, s", "auto, s")
        for game, turns in ((f"{SOUP} 2048x2048", 2000), (f"--rule B2/S {SOUP} 256x256", 1000),
                            (f"--rule B5/S4..6 {SOUP} 64x64x64", 200), (f"{SOUP} 512x512", 100_000),
                            ("Life/Breeders/breeder.lif", 20_000), ("HashLife/metapixel-galaxy.mc.gz", 500)):
            runs = self.best(*(self.vida(game, turns, "--stepper", name) for name in ("dense", "hashlife", "auto")))
            row(game.replace(SOUP, "soup"), f"{turns:,}", *(f"{run.seconds:.2f}" for run in runs))

    def threads(self) -> None:
        heading("game", "turns", "one thread, s", "two, s", "times as fast")
        for game, turns in ((f"{SOUP} 2048x2048", 4096), (f"--rule 5766 {SOUP} 256x256x256", 4096),
                            ("HashLife/hexadecimal.mc.gz", 2**19), ("HashLife/unlimited-novelty.mc", 2**17)):
            one, two = self.best(*(self.vida(game, turns, "--stepper", "hashlife", threads=count) for count in (1, 2)))
            row(game.replace(SOUP, "soup"), f"{turns:,}", f"{one.seconds:.2f}", f"{two.seconds:.2f}",
                f"{one.seconds / two.seconds:.2f}")

    def memory(self) -> None:
        heading("--memory", "s", "MB of the whole process")
        limits = ["4G", "128M", "64M"]
        game = "HashLife/demonoid-c512-hashlife-friendly.mc.gz"
        commands = [self.vida(game, 2**20, "--stepper", "hashlife", "--memory", limit) for limit in limits]
        for limit, run in zip(limits, self.best(*commands, repeats=1)):
            row(limit, f"{run.seconds:.2f}", f"{run.megabytes:.0f}")


def main() -> None:
    tables = ["patterns", "small", "auto", "threads", "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=pathlib.Path, default=HERE.parent / "build")
    parser.add_argument("--patterns", type=pathlib.Path, default=pathlib.Path("/usr/share/golly/Patterns"))
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--processor-time", action="store_true", help="in place of the clock's, on a busy machine")
    parser.add_argument("--tables", nargs="+", choices=tables, default=tables)
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD", help="the patterns with these in their names")
    options = parser.parse_args()
    bench = Bench(options)
    for table in options.tables:
        bench.with_memory = table in ("patterns", "memory")
        getattr(bench, table)()


if __name__ == "__main__":
    main()
