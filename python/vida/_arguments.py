"""Checks on plain arguments. Each raises an InputError that names the keyword."""

import numbers
import operator
import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from ._results import Box, Position
from ._vida import InputError

Path = str | os.PathLike[str]
Region = Box | Sequence[Sequence[int]]

FARTHEST = 2**62
UNTIL = (None, "frozen", "cycle")


def whole(name: str, value: Any, low: int = 0, high: int = FARTHEST) -> int:
    """Also takes a float such as 1e9."""
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
        if low <= number <= high:
            return number
    except TypeError:
        pass
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}")


def real(name: str, value: Any, most: float) -> float:
    if not isinstance(value, numbers.Real) or not abs(float(value)) <= most:
        raise InputError(f"{name} must be a number from -{most} to {most}, not {value!r}")
    return float(value)


def choice(name: str, value: object, choices: Sequence[str | None]) -> int:
    """The value's place among the choices."""
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(f"{name} cannot be {value!r}: use {', '.join(map(repr, choices))}")
    return choices.index(value)


def path(value: Any) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike) or not os.fspath(value) or b"\0" in os.fsencode(value):
        raise InputError(f"{value!r:.60} is not a file's name; for an array use Game.from_array")
    return os.fsencode(value)


def extension(name: bytes) -> str:
    return os.path.splitext(os.fsdecode(name).lower().removesuffix(".gz"))[1]


def position(name: str, value: Any, flat: bool) -> Position:
    parts = list(value) if isinstance(value, Iterable) else []
    if len(parts) != 3 and not (flat and len(parts) == 2):
        raise InputError(f"{name} must be {'(row, column)' if flat else '(row, column, plane)'}, not {value!r}")
    row, column, plane = (whole(name, part, 1 - FARTHEST, FARTHEST - 1) for part in [*parts, 0][:3])
    return row, column, plane


def region(value: Any, flat: bool) -> Box:
    ends = list(value) if isinstance(value, Iterable) else []
    if len(ends) != 2:
        raise InputError(f"region must be a Box, or its first and last positions, not {value!r}")
    box = Box(position("a corner of region", ends[0], flat), position("a corner of region", ends[1], flat))
    if min(box.size) < 1:
        raise InputError(f"region must go from its first position to its last, not from {box.first} to {box.last}")
    return box


def warn(messages: Iterable[str]) -> None:
    """Blames the line that called the caller."""
    for message in messages:
        warnings.warn(message, stacklevel=3)
