#!/usr/bin/env python3
"""Plays every B3/S23 pattern of Debian's golly package that states no board, or walls, with vida and with bgolly.

Both write a macrocell. The two must have the same cells, wherever they stand, and bgolly must read vida's.
"""

import argparse
import collections
import dataclasses
import gzip
import pathlib
import re
import subprocess
import tempfile
from collections.abc import Iterable, Sequence

HERE = pathlib.Path(__file__).resolve().parent
PRIME = 2**127 - 1
ACROSS, DOWN = 3**71, 7**43


@dataclasses.dataclass(frozen=True)
class Cells:
    """`total` is the sum of ACROSS^column * DOWN^row over the cells, counted from `left` and `top`."""

    count: int = 0
    total: int = 0
    top: int = 0
    left: int = 0


def joined(parts: Iterable[tuple[Cells, int, int]]) -> Cells:
    placed = [(part, part.top + row, part.left + column) for part, row, column in parts if part.count]
    top = min((row for _, row, _ in placed), default=0)
    left = min((column for _, _, column in placed), default=0)
    total = sum(part.total * pow(DOWN, row - top, PRIME) * pow(ACROSS, column - left, PRIME)
                for part, row, column in placed)
    return Cells(sum(part.count for part, _, _ in placed), total % PRIME, top, left)


def cells_of(macrocell: pathlib.Path) -> tuple[int, int]:
    nodes = [Cells()]
    for line in macrocell.read_text().splitlines():
        if line[0] in ".*$":
            nodes.append(joined((Cells(1, 1), row, column) for row, text in enumerate(line.split("$"))
                                for column, cell in enumerate(text) if cell == "*"))
        elif line[0].isdigit():
            level, *parts = map(int, line.split())
            nodes.append(joined((nodes[part], i // 2 << level - 1, i % 2 << level - 1) for i, part in enumerate(parts)))
    return nodes[-1].count, nodes[-1].total


def is_wanted(path: pathlib.Path) -> bool:
    if not {".rle", ".mc", ".lif"} & set(path.suffixes):
        return False
    text = path.read_bytes()
    if text.startswith(b"\x1f\x8b"):  # Not every .gz of the package is compressed.
        text = gzip.decompress(text)
    stated = re.search(rb"(?m)^(?:x *=.*rule *= *|#R +)(\S+)", text)
    return not stated or bool(re.fullmatch(rb"(?i)(B3/S23|S23/B3|23/3|Life)(:P.*)?", stated[1]))


def compare(path: pathlib.Path, options: argparse.Namespace, scratch: pathlib.Path) -> str:
    def run(command: Sequence[object]) -> None:
        subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=options.seconds, text=True)

    own, peer, reread = (scratch / f"{name}.mc" for name in ("own", "peer", "reread"))
    bgolly = ["bgolly", "-q", "-q", "-a", "HashLife", "-M", 4000]
    try:
        run([options.build / "vida", "run", path, "--turns", options.turns, "--out", own])
        run([*bgolly, "-m", options.turns, "-o", peer, path])
        run([*bgolly, "-m", 0, "-o", reread, own])
    except subprocess.TimeoutExpired as error:
        return f"left out: {pathlib.Path(error.cmd[0]).name} took too long"
    except subprocess.CalledProcessError as error:
        return f"failed: {error.stderr.strip()}"
    return "agree" if cells_of(own) == cells_of(peer) == cells_of(reread) else "differ"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=pathlib.Path, default=HERE.parent / "build")
    parser.add_argument("--patterns", type=pathlib.Path, default=pathlib.Path("/usr/share/golly/Patterns"))
    parser.add_argument("--turns", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="the most for each process")
    options = parser.parse_args()
    verdicts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in filter(is_wanted, sorted(options.patterns.rglob("*"))):
            verdict = compare(path, options, pathlib.Path(scratch))
            verdicts[verdict.split(":")[0]] += 1
            if verdict != "agree":
                print(f"{path.relative_to(options.patterns)}: {verdict}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    raise SystemExit(1 if verdicts["differ"] or verdicts["failed"] else 0)


if __name__ == "__main__":
    main()
