"""The keywords of pictures."""

import dataclasses
import difflib
import re
from collections.abc import Sequence
from typing import Any

from . import _arguments as check
from ._results import Box
from ._vida import InputError

VIEWS = (None, "planes", "plane", "cube", "both", "sections")
CUTS = ("none", "corner", "wedge", "half")
THEMES = ("dark", "light")
MARKS = ("none", "changes")
EXTENSIONS = (".png", ".bmp", ".gif", ".stl", ".glb")
MOST = 2**31 - 1


@dataclasses.dataclass(frozen=True)
class Options:
    view: int
    plane: int
    scale: int | None
    image_size: int | None
    angle: tuple[float, float] | None
    cut: int
    theme: int
    caption: bool
    mark: int
    region: Box | None
    follow: bool
    spin: float
    orbit: int
    fps: int
    threads: int


def camera(angle: Any) -> tuple[float, float]:
    if not isinstance(angle, Sequence) or len(angle) != 2:
        raise InputError(f"angle must be the degrees (around, above), not {angle!r}")
    return check.real("angle", angle[0], 360), check.real("angle", angle[1], 90)


def options(flat: bool, threads: int, /, *, view: str | None = None, plane: int | None = None, scale: int | None = None,
            image_size: int | None = None, angle: Sequence[float] | None = None, cut: str = "none", theme: str = "dark",
            caption: bool = True, no_caption: bool = False, mark: str = "none", region: check.Region | None = None,
            follow: bool = False, spin: float = 0, orbit: int = 0, fps: int = 10, **unknown: Any) -> Options:
    for name in unknown:
        known = [field.name for field in dataclasses.fields(Options)][:-1]
        raise InputError(f"pictures have no {name}: use {', '.join(difflib.get_close_matches(name, known) or known)}")
    if typed := re.fullmatch(r"plane=(\d+)", str(view)):
        view, plane = "plane", int(typed[1]) - 1
    return Options(
        view=check.choice("view", "plane" if view is None and plane is not None else view, VIEWS),
        plane=check.whole("plane", plane or 0, -check.FARTHEST),
        scale=None if scale is None else check.whole("scale", scale, 0, MOST),
        image_size=None if image_size is None else check.whole("image_size", image_size, 0, MOST),
        angle=None if angle is None else camera(angle),
        cut=check.choice("cut", cut, CUTS),
        theme=check.choice("theme", theme, THEMES),
        caption=bool(caption) and not no_caption,
        mark=check.choice("mark", mark, MARKS),
        region=None if region is None else check.region(region, flat),
        follow=bool(follow),
        spin=check.real("spin", spin, 180),
        orbit=check.whole("orbit", orbit, 0, MOST),
        fps=check.whole("fps", fps, 1, 50),
        threads=threads)
