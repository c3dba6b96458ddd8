"""A game in play."""

import dataclasses
import pathlib
import tempfile
import tomllib
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays, _pictures, _settings, _vida
from ._results import Box, Columns, Diversity, Figures, Position, SiteFigures, columns_in
from ._vida import InputError

Until = Literal["frozen", "cycle"] | None
Placement = str | Mapping[str, Any]

EDGES = ("wrap", "walls", "none")
LAYERS = ("cells", "genes", "ages", "inert", "sites")


class Game:
    """A game at turn 0, or a saved game at its saved turn. With no file and no setting but the seed it is preset 1.

    Args:
        file: A scenario, a pattern, a cell list, an array or a saved game; a built-in pattern; or an object's code.
        preset: A preset's number or a story's name.
        size: (rows, columns), or (rows, columns, planes).
        rule: Such as "B3/S23", "B5/S4..6" or "4555".
        edges: "wrap", "walls" or "none".
        seed: Decides everything random. If it is left out one is drawn, which `seed` then gives.
        density: Each cell's chance to start alive.
        count: The exact number of random cells.
        inheritance: "average", "ranked", "peak", "crossover", "clone" or "none".
        selection: With "clone", the advantage of gene 1, from 0 to 255.
        mutation: The most that radiation moves a gene, from 0 to 255.
        sites: The keys of a scenario's [sites], such as {"radioactive": 0.01}.
        start: The keys of a scenario's [start], such as {"box": (8, 8, 8)} or {"cells": [(0, 0), (0, 1)]}.
        place: One or more patterns to lay, each like {"pattern": "glider", "at": (9, 11), "rotate": 90}.
        set: Any keys of a scenario, such as {"sites.redraw": "game"}.
        fork: Starts a new game from a saved game's board, so that settings may change it.
        threads: At most this many; by default every core.
        stepper: "auto", "dense" or "hashlife". Like `threads`, it changes no result.
        memory: The bytes that HashLife may use, or text such as "4G".

    Positions count from 0. A value that is given as text is read as the program reads its flag, so there from 1.
    """

    def __init__(self, file: check.Path | None = None, *, preset: int | str | None = None,
                 size: Sequence[int] | str | None = None, rule: str | int | None = None, edges: str | None = None,
                 seed: int | None = None, density: float | None = None, count: int | None = None,
                 inheritance: str | None = None, selection: int | None = None, mutation: int | None = None,
                 sites: Mapping[str, Any] | str | None = None, start: Mapping[str, Any] | None = None,
                 place: Placement | Sequence[Placement] | None = None, set: Mapping[str, Any] | None = None,
                 fork: bool = False, threads: int | None = None, stepper: str = "auto",
                 memory: int | str | None = None, **keys: Any) -> None:
        request = _settings.request(
            file, preset=preset, fork=fork, threads=threads, stepper=stepper, memory=memory, size=size, rule=rule,
            edges=edges, seed=seed, density=density, count=count, inheritance=inheritance, selection=selection,
            mutation=mutation, sites=sites, start=start, place=place, set=set, **keys)
        game, warnings = _vida.start(request, False)
        self._hold(game, request)
        check.warn(warnings)

    def _hold(self, game: _vida.Game, request: _settings.Request, written: bool = False) -> None:
        self._game = game
        self._request = dataclasses.replace(request, file=b"", preset="", fork=False, settings=[])
        self._written = written
        self._figures: weakref.ref[Figures] | None = None
        (rows, columns, planes), self._rule, self._seed, edges, self._has_genes = game.outline()
        self._size, self._edges, self._flat = (rows, columns, planes), EDGES[edges], planes == 1

    @classmethod
    def from_array(cls, cells: ArrayLike, genes: ArrayLike | None = None, *, ages: ArrayLike | None = None,
                   at: Sequence[int] | None = None, **settings: Any) -> "Game":
        """A game at turn 0 with those cells, which are given as for `write`, and the settings of `Game`.

        The board has the array's size, unless `size` gives a larger one: then the cells are centred, or have their
        corner `at` a position. With genes, the inheritance is "crossover" unless another is named.
        """
        layers = _arrays.layers(cells, genes, ages)
        planes, rows, columns, _ = layers[0].shape
        if settings.get("size") is None:
            settings["size"] = (rows, columns, planes)
        if settings.get("inheritance") is None and layers[1] is not None:
            settings["inheritance"] = "crossover"
        game = cls(**settings)
        centred = [board // 2 - side // 2 for board, side in zip(game.size, (rows, columns, planes))]
        game._write(layers, centred if at is None else at)
        return game

    @property
    def size(self) -> Position:
        """The board's rows, columns and planes; without edges, those of its home."""
        return self._size

    @property
    def rule(self) -> str:
        """The rule, in a spelling that `Game` reads back."""
        return self._rule

    @property
    def seed(self) -> int:
        """The seed, given or drawn."""
        return self._seed

    @property
    def edges(self) -> str:
        """What lies beyond the board: "wrap", "walls" or "none"."""
        return self._edges

    @property
    def scenario(self) -> dict[str, Any]:
        """The keys of the game's scenario file, with positions from 0. `Game(**game.scenario)` starts it again."""
        return dict(_settings.shifted("", tomllib.loads(self._game.scenario_text()), -1))

    @property
    def figures(self) -> Figures:
        """The figures of the present turn."""
        figures = self._figures and self._figures()
        if not figures:
            found = self._game.figures()
            figures = Figures(*found[:9], SiteFigures(*found[9]), self._game.gene_figures)
            self._figures = weakref.ref(figures)
        return figures

    def _changing(self) -> _vida.Game:
        """The game, once any figures that somebody still holds no longer need its board."""
        if figures := self._figures and self._figures():
            figures._complete()
        self._figures = None
        return self._game

    def advance(self, turns: int = 1, *, until: Until = None) -> None:
        """Plays that many turns, or fewer if the game is "frozen" or repeats a "cycle" sooner and `until` says so.

        Other threads run meanwhile. Ctrl-C stops it between turns, and the game can go on from there.
        """
        self._changing().advance(check.whole("turns", turns), check.choice("until", until, check.UNTIL) if until else 0)

    def run(self, turns: int = 100, *, every: int = 1, until: Until = None, genotypes: bool = False) -> Columns:
        """Plays as `advance` does, and returns the columns of `--stats`, as `pandas.DataFrame` takes them.

        There is a row for the first turn, for each multiple of `every` and for the last. Genes' figures that do not
        exist are NaN. With `genotypes`, the columns "genotypes", "entropy" and "largest_share" are added.
        """
        records, counts = self._changing().run(check.whole("turns", turns), check.choice("until", until, check.UNTIL),
                                               check.whole("every", every, 1), bool(genotypes))
        if not genotypes:
            return columns_in(records)
        kinds, entropy, share = np.frombuffer(counts).reshape(-1, 3).T.copy()
        return columns_in(records) | {"genotypes": kinds.astype(np.int64), "entropy": entropy, "largest_share": share}

    def reset(self, seed: int | None = None) -> None:
        """Goes back to the scenario's turn 0, with that seed or the same one. Cells that were written are gone."""
        self._changing().reset(self.seed if seed is None else check.whole("seed", seed, 0, 2**63 - 1))
        self._hold(self._game, self._request)

    def clone(self) -> "Game":
        """An independent game in the same state."""
        other = object.__new__(type(self))
        other._hold(self._game.clone(), self._request, self._written)
        return other

    def hash(self) -> int:
        """A hash of every cell's state and genes, the same on every machine."""
        return self._game.hash()

    def genotypes(self, commonest: int = 10) -> Diversity:
        """The diversity of the live cells' genes, with the counts of that many of the commonest genotypes."""
        return Diversity(*self._game.genotypes(check.whole("commonest", commonest)))

    def bounds(self) -> Box | None:
        """The smallest box around the live and fading cells, or None if there are none."""
        ends = self._game.bounds()
        return check.region(ends, self._flat) if ends else None

    def box(self) -> Box:
        """What an array covers by default: the board, or without edges the home and every cell beyond it."""
        home = Box((0, 0, 0), (self.size[0] - 1, self.size[1] - 1, self.size[2] - 1))
        cells = self.bounds() if self.edges == "none" else None
        if not cells:
            return home
        return check.region((np.minimum(home.first, cells.first), np.maximum(home.last, cells.last)), False)

    def _on_board(self, name: str, box: Box) -> Box:
        limited = range(3) if self.edges != "none" else [2] if self._flat else []
        if any(box.first[axis] < 0 or box.last[axis] >= self.size[axis] for axis in limited):
            raise InputError(f"{name} from {box.first} to {box.last} would leave the board, which has {self.size[0]} "
                             f"rows, {self.size[1]} columns and {self.size[2]} planes; an array's shape is "
                             + ("(rows, columns)" if self._flat else "(planes, rows, columns)"))
        return box

    def _read(self, layer: str, region: check.Region | None) -> NDArray[np.uint8]:
        box = self.box() if region is None else self._on_board("the region", check.region(region, self._flat))
        rows, columns, planes = box.size
        try:
            array = np.zeros((planes, rows, columns, 3 if layer == "genes" else 1), np.uint8)
        except (MemoryError, ValueError):
            raise InputError(f"an array of {rows:,} rows, {columns:,} columns and {planes:,} planes does not fit in "
                             "memory: give a region, or use positions()") from None
        self._game.read(LAYERS.index(layer), box.first, array)
        return array.reshape(array.shape[self._flat:4 if layer == "genes" else 3])

    def cells(self, region: check.Region | None = None) -> NDArray[np.bool_]:
        """A new array, True where a cell lives, of shape (planes, rows, columns), or (rows, columns) if flat.

        `region` is a `Box`, or its first and last positions. By default it is `box()`.
        """
        return self._read("cells", region).view(np.bool_)

    def genes(self, region: check.Region | None = None) -> NDArray[np.uint8]:
        """As `cells`, with a last axis for the three genes, which are 0 where nothing lives."""
        self._need_genes()
        return self._read("genes", region)

    def ages(self, region: check.Region | None = None) -> NDArray[np.uint8]:
        """As `cells`: the turns for which a cell has been fading, and 0 for any other."""
        return self._read("ages", region)

    def inert(self, region: check.Region | None = None) -> NDArray[np.bool_]:
        """As `cells`, True where a cell is inert."""
        return self._read("inert", region).view(np.bool_)

    def sites(self, region: check.Region | None = None) -> NDArray[np.uint8]:
        """As `cells`, the turn's sites: 0 plain, 1 contaminated, 2 poisoned, 3 fertile, 4 portal, 5 radioactive."""
        return self._read("sites", region)

    def positions(self) -> NDArray[np.int64]:
        """A row for each live cell, with its row, column and plane. Its size follows the cells, however far apart."""
        try:
            return np.frombuffer(self._game.positions(), np.int64).reshape(-1, 3).copy()
        except MemoryError:
            raise InputError(f"the positions of {self.figures.alive:,} cells do not fit in memory") from None

    def _need_genes(self) -> None:
        if not self._has_genes:
            raise InputError('this game has no genes: give it a form of inheritance, such as inheritance="clone"')

    def write(self, cells: ArrayLike, genes: ArrayLike | None = None, *, ages: ArrayLike | None = None,
              at: Sequence[int] = (0, 0, 0)) -> None:
        """Replaces a box of the board, which has its corner `at` a position. That is no birth or death.

        Args:
            cells: Of shape (planes, rows, columns) or (rows, columns), and of any numeric type. 0 is dead. An array
                that vida saved as .npy with its genes works too. Inert cells stay as they are.
            genes: With a last axis of 3, or three genes for all. If they are left out, they are drawn from the seed.
            ages: Of fading cells, as `ages` gives them.
        """
        self._write(_arrays.layers(cells, genes, ages), at)

    def _write(self, layers: tuple[_arrays.Bytes, _arrays.Bytes | None, _arrays.Bytes | None], at: Any) -> None:
        planes, rows, columns, _ = layers[0].shape
        row, column, plane = first = check.position("at", at, self._flat)
        last = check.position("the last cell", (row + rows - 1, column + columns - 1, plane + planes - 1), False)
        self._on_board("the cells", Box(first, last))
        if layers[1] is not None:
            self._need_genes()
        self._written = True
        self._changing().write(first, *layers)

    def clear(self, region: check.Region | None = None) -> None:
        """Makes every cell of a region dead, or every cell of the board."""
        if box := self.bounds() if region is None else self._on_board("the region", check.region(region, self._flat)):
            self._written = True
            self._changing().clear(*box)

    def _options(self, picture: dict[str, Any], moving: bool = False) -> _pictures.Options:
        options = _pictures.options(self._flat, self._request.threads, **picture)
        if options.mark and not moving:
            raise InputError("mark needs the turn before, which only animate keeps")
        return options

    def save(self, path: check.Path, **picture: Any) -> None:
        """Writes the game in the format of the extension, whole or not at all, and warns of what that leaves out.

        .vida is the whole game, and .toml its scenario. .csv, .rle, .rle3, .cells, .mc, .npy and .vti hold the board.
        .png, .bmp and .gif are pictures, and .stl and .glb meshes, with these keywords:

        Args:
            view: "planes", "cube", "both" or "sections".
            plane: The one plane to show.
            region: All that is drawn, as for `cells`.
            follow: Keeps the cells in the middle.
            theme: "dark" or "light".
            caption: False leaves out the headline and the legend.
            scale: The pixels along a cell's side.
            image_size: The side of the cube's picture, and the most that the planes take.
            angle: The camera's degrees (around, above).
            cut: "corner", "wedge", "half" or "none".
            orbit: The frames of a GIF in which the camera goes round the board.
            fps: The frames a second of a GIF.
        """
        name = check.path(path)
        extension = check.extension(name)
        if extension in _pictures.EXTENSIONS:
            return self._game.save_picture(name, self._options(picture))
        if picture:
            raise InputError(f"{', '.join(picture)}: only for {', '.join(_pictures.EXTENSIONS)}, not for {path}")
        check.warn(self._game.save(name, extension == ".toml"))
        if extension == ".toml" and self._written:
            check.warn(["a scenario leaves out the cells that were written; .vida holds them"])

    def image(self, **picture: Any) -> NDArray[np.uint8]:
        """The board's picture as an array of (height, width, 3), with the keywords of `save`."""
        height, width, pixels = self._game.draw(self._options(picture), False)
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3).copy()

    def animate(self, path: check.Path, turns: int = 100, *, every: int = 1, **picture: Any) -> None:
        """Plays that many turns into a GIF, with a frame for each row that `run` would give.

        It takes the keywords of `save`, `spin` (degrees a frame) and mark="changes" (newborn and dead cells).
        """
        if check.extension(check.path(path)) != ".gif":
            raise InputError(f"an animation is a .gif, not {path}")
        self._changing().animate(check.path(path), check.whole("turns", turns), check.whole("every", every, 1),
                                 self._options(picture, True))

    def _repr_png_(self) -> bytes:
        return self._game.draw(self._options({"image_size": 512, "view": None if self._flat else "both"}), True)[2]

    def __repr__(self) -> str:
        board = "no edges" if self.edges == "none" else "x".join(map(str, self.size[:3 - self._flat]))
        return f"<vida.Game {self.rule}, {board}, turn {self.figures.turn:,}: {self.figures.alive:,} alive>"

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    # A pickle holds a saved game, so it opens in every later release.
    def __getstate__(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "game.vida")
            self.save(path)
            options = {"threads": self._request.threads or None, "memory": self._request.memory or None,
                       "stepper": _settings.STEPPERS[self._request.stepper]}
            return {"game": path.read_bytes(), "written": self._written, "options": options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "game.vida")
            path.write_bytes(state["game"])
            request = _settings.request(path, **state["options"])
            self._hold(_vida.start(request, False)[0], request, state["written"])


Game.__module__ = "vida"


def load(file: check.Path, **settings: Any) -> Game:
    """The game in any file that vida reads, or that of a built-in pattern or a code, with the settings of `Game`."""
    return Game(file, **settings)
