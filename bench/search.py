#!/usr/bin/env python3
"""Measures vida search beside yardstick.cpp's bits-2d. Prints a Markdown table.

apgluxe 5.43 played 42 soups a second for each 10^9 cell updates a second of bits-2d on the same core. Each figure is
of a whole process, and the best of several taken in turn.
"""

import argparse
import json
import pathlib
import subprocess
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
APGLUXE_SOUPS_PER_UPDATE = 42 / 1e9


def soups_a_second(program: pathlib.Path, soups: int, threads: int, *flags: str) -> float:
    command = [str(program), "search", "--soups", str(soups), "--threads", str(threads), "--quiet", "--json", *flags]
    start = time.perf_counter()
    played = int(json.loads(subprocess.check_output(command))["soups"])
    return played / (time.perf_counter() - start)


def seconds_to_a_spaceship(program: pathlib.Path, rule: str, seed: int) -> float:
    command = [str(program), "search", "--rule", rule, "--seed", str(seed), "--soups", "1e9", "--threads", "1",
               "--lang", "en"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr is not None
        next(line for line in process.stderr if "spaceship" in line)
        seconds = time.perf_counter() - start
        process.kill()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=pathlib.Path, default=HERE.parent / "build")
    parser.add_argument("--soups", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    program = options.build / "vida"
    conway = ("--soup-root", "vida_")
    with tempfile.TemporaryDirectory() as scratch:
        yardstick = pathlib.Path(scratch) / "yardstick"
        subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", HERE / "yardstick.cpp", "-o", yardstick],
                       check=True)
        rounds = [(float(subprocess.check_output([yardstick, "bits-2d"], text=True).split()[1]),
                   soups_a_second(program, options.soups, 1, *conway),
                   soups_a_second(program, options.soups, 2, *conway),
                   soups_a_second(program, 5 * options.soups, 1, "--rule", "4555", "--seed", "0"),
                   soups_a_second(program, 5 * options.soups, 1, "--rule", "5766", "--seed", "0"))
                  for _ in range(options.repeats)]
    updates, one, two, bays_4555, bays_5766 = (float(max(figures)) for figures in zip(*rounds))
    glider = max(seconds_to_a_spaceship(program, "4555", seed * 10**6) for seed in range(10))
    print("| work | result |\n|---|---|")
    print(f"| B3/S23, one thread | {one:,.0f} soups a second |")
    print(f"| The same against apgluxe, with `bits-2d` at {updates / 1e9:.0f} G | "
          f"{one / (updates * APGLUXE_SOUPS_PER_UPDATE):.1f} times |")
    print(f"| Two threads against one | {two / one:.2f} times |")
    print(f"| 4555 and 5766, one thread | {bays_4555:,.0f} and {bays_5766:,.0f} soups a second |")
    print(f"| The first spaceship of 4555, at worst in ten searches | {glider:.2f} s |")


if __name__ == "__main__":
    main()
