"""Keywords as the library's settings, which are text and count positions from 1."""

import dataclasses
import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from . import _arguments as check
from ._vida import InputError

TABLES = ("genes", "sites", "start")
STEPPERS = ("auto", "dense", "hashlife")


@dataclasses.dataclass(frozen=True)
class Request:
    file: bytes
    preset: str
    fork: bool
    settings: list[tuple[str, bytes]]
    threads: int
    stepper: int
    memory: int


def plain(value: Any) -> Any:
    """The same in Python's own lists, dictionaries, numbers and text."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(entry) for entry in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def shifted(key: str, value: Any, by: int) -> Any:
    """A key's value with `by` added to its positions. What is no position is left for the library to refuse."""
    if isinstance(value, dict):
        return {name: shifted(f"{key}.{name}".lstrip("."), entry, by) for name, entry in value.items()}
    if not isinstance(value, list):
        return value
    if any(isinstance(entry, list | dict) for entry in value):
        return [shifted(key, entry, by) for entry in value]
    if key not in ("start.at", "start.cells", "start.inert", "sites.pinned.at", "start.place.at", "place.at"):
        return value
    parts = 2 if len(value) == 5 else 3  # Genes may follow.
    return [part + by if index < parts and isinstance(part, int) else part for index, part in enumerate(value)]


def as_toml(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(name)} = {as_toml(key, entry)}" for name, entry in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_toml(key, entry) for entry in value) + "]"
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return str(int(value))
    if isinstance(value, int | float | str):
        return json.dumps(value, ensure_ascii=False)
    raise InputError(f"{key} cannot be {value!r:.60}")


def text_of(key: str, value: Any) -> bytes:
    """Text is left as it would be typed after a flag."""
    value = shifted(key, plain(value), 1)
    if key == "place" and isinstance(value, dict):
        pattern, at = value.pop("pattern", ""), value.pop("at", None)
        words = {name: as_toml(key, entry).strip('["]').replace(" ", "") for name, entry in value.items()}
        corner = "" if at is None else "@" + as_toml(key, at).strip("[]").replace(" ", "")
        value = f"{pattern}{corner}" + "".join(f":{name}={word}" for name, word in words.items())
    if key == "sites" and isinstance(value, dict):
        value = ",".join(f"{kind}={chance}" for kind, chance in value.items())
    return os.fsencode(value if isinstance(value, str) else as_toml(key, value))


def flattened(keywords: Mapping[str, Any], table: str = "") -> Iterator[tuple[str, bytes]]:
    for name, value in keywords.items():
        key = f"{table}{name}"
        if value is None:
            continue
        if isinstance(value, Mapping) and key in (*TABLES, "set"):
            yield from flattened(value, "" if key == "set" else f"{key}.")
        elif key in ("place", "set") and isinstance(value, list | tuple):
            yield from ((key, text_of(key, entry)) for entry in value)
        else:
            yield key, text_of(key, value)


def bytes_in(memory: int | str) -> int:
    if isinstance(memory, str):
        amount = memory.strip().upper().removesuffix("B")
        try:
            return check.whole("memory", round(float(amount[:-1]) * 1024 ** ("KMGT".index(amount[-1]) + 1)), 1)
        except (ValueError, IndexError, OverflowError):
            raise InputError(f"memory must be a number of bytes, or text such as '4G', not {memory!r}") from None
    return check.whole("memory", memory, 1)


def request(file: check.Path | None = None, *, preset: int | str | None = None, fork: bool = False,
            threads: int | None = None, stepper: str = "auto", memory: int | str | None = None,
            **settings: Any) -> Request:
    return Request(b"" if file is None else check.path(file), "" if preset is None else str(preset), bool(fork),
                   list(flattened(settings)), 0 if threads is None else check.whole("threads", threads, 1, 4096),
                   check.choice("stepper", stepper, STEPPERS), 0 if memory is None else bytes_in(memory))
