"""A Game of Life in 2D and 3D, with genes and sites.

>>> import vida
>>> game = vida.Game(size=(32, 32, 32), density=0.25, inheritance="clone", seed=7)
>>> game.advance(100)
>>> game.cells().shape
(32, 32, 32)
>>> vida.identify("glider").period
4

Keywords are the names of the program's flags. A size is (rows, columns, planes) and a position (row, column, plane),
counted from 0. Arrays are indexed [plane, row, column], or [row, column] if the board is flat.
"""

from . import _arguments, _vida
from ._game import Game, load
from ._results import Box, Census, Diversity, Fate, Figures, Identity, Lifespan, Object, Search, SiteFigures
from ._studies import census, identify, search, sweep
from ._vida import Error, InputError

__all__ = ["Box", "Census", "Diversity", "Error", "Fate", "Figures", "Game", "Identity", "InputError", "Lifespan",
           "Object", "Search", "SiteFigures", "census", "identify", "load", "patterns", "search", "set_language",
           "sweep"]
__version__: str = _vida.version


def patterns() -> list[str]:
    """The names of the built-in patterns, which work wherever a file's name does."""
    return _vida.patterns()


def set_language(language: str) -> None:
    """Sets the language of pictures, plots and the library's messages: "en", as at first, or "es"."""
    _vida.set_language(_arguments.choice("language", language, ("en", "es")))
