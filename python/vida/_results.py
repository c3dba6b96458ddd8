"""What games and studies give. Attributes are the keys of the commands' JSON."""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Position = tuple[int, int, int]
Columns = dict[str, NDArray[Any]]

COUNTS = ("turn", "alive", "born", "died")
GENE_FIGURES = tuple(f"{figure}_gene{gene}" for figure in ("mean", "sd") for gene in (1, 2, 3))
FIGURES = np.dtype([*((name, "u8") for name in COUNTS), ("mean_born", "f8"), ("mean_died", "f8"), ("frozen", "u8"),
                    *((name, "f8") for name in GENE_FIGURES)])


def columns_in(records: bytes) -> Columns:
    table = np.frombuffer(records, FIGURES)
    columns = {name: table[name].copy() for name in FIGURES.names or ()}
    # Signed where they fit, so that born - died does not wrap.
    columns |= {name: columns[name].view(np.int64) for name in COUNTS if columns[name].max() < 2**63}
    return columns | {"frozen": columns["frozen"] != 0}


class Box(NamedTuple):
    """The cells from the position `first` to the position `last`, both included."""

    first: Position
    last: Position

    @property
    def size(self) -> Position:
        """Its rows, columns and planes."""
        rows, columns, planes = (last - first + 1 for first, last in zip(self.first, self.last))
        return rows, columns, planes


class SiteFigures(NamedTuple):
    """What the sites did in one turn: portals' copies, mutations, genes poisoned, and births blocked and helped."""

    copies: int
    mutations: int
    poisoned: int
    blocked: int
    helped: int


@dataclasses.dataclass
class Figures:
    """The figures of one turn, which stay as they are when the game goes on.

    `born`, `died` and `sites` are of that turn alone, and the means and totals of all turns so far. `mean_gene1` to
    `mean_gene3` and `sd_gene1` to `sd_gene3` are over the live cells, and None without genes or live cells.
    """

    turn: int
    alive: int
    born: int
    died: int
    mean_born: float
    mean_died: float
    frozen: bool
    total_born: int
    total_died: int
    sites: SiteFigures
    mean_gene1: float | None = dataclasses.field(init=False)
    mean_gene2: float | None = dataclasses.field(init=False)
    mean_gene3: float | None = dataclasses.field(init=False)
    sd_gene1: float | None = dataclasses.field(init=False)
    sd_gene2: float | None = dataclasses.field(init=False)
    sd_gene3: float | None = dataclasses.field(init=False)
    read_genes: dataclasses.InitVar[Callable[[], list[list[float]] | None]]

    def __post_init__(self, read_genes: Callable[[], list[list[float]] | None]) -> None:
        self._read_genes = read_genes

    def _complete(self) -> None:
        """The genes take a pass over the board, so they are read only when asked for, or before the board changes."""
        if read := self.__dict__.get("_read_genes"):
            found = read()
            self.__dict__.update(zip(GENE_FIGURES, found[0] + found[1] if found else [None] * 6))
            self.__dict__.pop("_read_genes", None)

    if not TYPE_CHECKING:  # It would make any misspelt name a figure.
        def __getattr__(self, name):
            if name not in GENE_FIGURES:
                raise AttributeError(f"the figures have no {name!r}", name=name, obj=self)
            self._complete()
            return self.__dict__[name]

    def __getstate__(self) -> dict[str, Any]:
        self._complete()
        return self.__dict__


@dataclasses.dataclass(frozen=True)
class Diversity:
    """How many genotypes live, their entropy in bits, the largest share, and the cells of the commonest ones."""

    turn: int
    genotypes: int
    entropy: float
    largest_share: float
    commonest: dict[tuple[int, int, int], int]


@dataclasses.dataclass(frozen=True)
class Fate:
    """What becomes of a pattern that never repeats: it settles at `turn`, or emits with a `period`."""

    kind: Literal["settles", "gun", "puffer", "rake"]
    turn: int | None
    alive: int | None
    period: int | None
    displacement: Position | None
    name: str | None


@dataclasses.dataclass(frozen=True)
class Identity:
    """What a pattern does. `turn` is when it died or began to repeat, or how far the search went.

    `displacement` is that of one period, and `lap` the turns until a spaceship on a torus is back in its place.
    """

    kind: Literal["dies", "still", "oscillator", "spaceship", "unknown"]
    period: int | None
    displacement: Position | None
    speed: str | None
    lap: int | None
    turn: int
    alive: int
    fate: Fate | None
    rule: str
    wraps: bool
    edges: str
    size: Position | None
    seed: int


@dataclasses.dataclass(frozen=True)
class Object:
    """A kind of object and its count. Its `code` works as a pattern, and `samples` are the first soups that gave it."""

    code: str
    name: str | None
    kind: Literal["still", "oscillator", "spaceship"]
    period: int
    displacement: Position
    speed: str | None
    cells: int
    count: int
    samples: list[int]


@dataclasses.dataclass(frozen=True)
class Census:
    """The objects at `turn`, commonest first. That is `settled_at`, unless the board did not settle in time."""

    settled_at: int | None
    turn: int
    alive: int
    objects: list[Object]
    other_cells: int
    rule: str
    edges: str
    size: Position | None
    seed: int


class Lifespan(NamedTuple):
    """A soup, and the turns until it settles."""

    sample: int
    turns: int


@dataclasses.dataclass(frozen=True)
class Search:
    """The objects of many soups, commonest first. `unsettled` lists the first soups that the search gave up on."""

    rule: str
    size: Position
    density: float
    symmetry: str
    seed: int | None
    root: str | None
    turns: int
    soups: int
    objects: list[Object]
    unsettled: list[int]
    unsettled_count: int
    longest_lived: Lifespan | None
    explodes: bool
