"""Questions about a pattern, and studies of many games."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _pictures, _settings, _vida
from ._game import Game, Until
from ._results import Census, Columns, Fate, Identity, Lifespan, Object, Search, columns_in
from ._vida import InputError

STOPS = np.array(["turns", "frozen", "cycle"])
FATES = np.array(["dies", "settles", "grows", "churns"])


def game_of(pattern: Game | check.Path | None, settings: dict[str, Any]) -> Game:
    if not isinstance(pattern, Game):
        if pattern is None and not settings:
            raise InputError('give a pattern, such as "glider", a Game, or the settings of one')
        request = _settings.request(pattern, **settings)
        started, warnings = _vida.start(request, True)
        check.warn(warnings)
        game = object.__new__(Game)
        game._hold(started, request)
        return game
    if settings:
        raise InputError(f"a Game has its settings already, so it takes no {', '.join(settings)}")
    return pattern


def board_of(game: Game) -> dict[str, Any]:
    size = None if game.edges == "none" else game.size
    return {"rule": game.rule, "edges": game.edges, "size": size, "seed": game.seed}


def identify(pattern: Game | check.Path | None = None, *, turns: int | None = None, **settings: Any) -> Identity:
    """Whether a pattern dies, is still, oscillates or travels, and otherwise its fate.

    `pattern` is a `Game`, which stays as it is, or what `load` takes, with the settings of `Game`. The first repeat
    must be complete within `turns`, 10,000 by default.
    """
    game = game_of(pattern, settings)
    found = _vida.identify(game._game, None if turns is None else check.whole("turns", turns))
    found["fate"] = found["fate"] and Fate(**found["fate"])
    return Identity(**found, **board_of(game))


def census(pattern: Game | check.Path | None = None, *, turns: int | None = None, **settings: Any) -> Census:
    """Plays a pattern or a soup, given as for `identify`, until it has settled, and lists its objects.

    It plays at most `turns`, 100,000 by default.
    """
    game = game_of(pattern, settings)
    found = _vida.census(game._game, None if turns is None else check.whole("turns", turns))
    return Census(objects=[Object(**entry) for entry in found.pop("objects")], **found, **board_of(game))


def search(*, rule: str | int | None = None, soups: int = 10_000, seed: int | None = None,
           size: Iterable[int] | str | None = None, density: float | None = None, symmetry: str = "C1",
           soup_root: str | None = None, turns: int | None = None, threads: int | None = None) -> Search:
    """The census of many random soups, the same on any number of threads.

    Args:
        rule: Of two states, flat or 3D; Conway's by default.
        soups: How many.
        seed: Soup i is the game without edges that has the seed `seed + i`.
        size: Of a soup. By default, like `density`, it suits the rule.
        density: Each cell's chance to start alive.
        symmetry: Such as "D4_+1". "C1" is none.
        soup_root: Makes the soups apgsearch's, from that text.
        turns: The most that a soup may take to settle.
        threads: At most this many; by default every core.
    """
    request = _settings.request(rule=rule, seed=seed, size=size, density=density, threads=threads)
    found = _vida.search(request, check.whole("soups", soups, 1), str(symmetry),
                         None if soup_root is None else str(soup_root),
                         None if turns is None else check.whole("turns", turns))
    if found["explodes"]:
        check.warn([f"the search ended after {found['soups']:,} soups, as none of them settles"])
    found["longest_lived"] = found["longest_lived"] and Lifespan(*found["longest_lived"])
    return Search(objects=[Object(**entry) for entry in found.pop("objects")], **found)


def values_of(key: str, values: Any) -> tuple[list[bytes], NDArray[Any]]:
    """A variation's values as settings, and as its column shows them."""
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise InputError(f"vary[{key!r}] must be a list of values, or text such as '0.1:0.5:0.1', not {values!r}")
    given = _vida.values_in(f"{key}={values}") if isinstance(values, str) else _settings.plain(list(values))
    texts = [_settings.text_of(key, value) for value in given]
    words = np.array([os.fsdecode(text) for text in texts])
    if key != "rule" and isinstance(values, str):
        for kind in (np.int64, np.float64):
            try:
                return texts, words.astype(kind)
            except (ValueError, OverflowError):
                pass
    return texts, np.array(given) if all(isinstance(value, int | float) for value in given) else words


def sweep(file: check.Path | None = None, *, vary: Mapping[str, Iterable[Any]] | None = None, seeds: int = 1,
          turns: int = 100, until: Until = None, plot: check.Path | None = None, figure: str = "alive",
          theme: str = "dark", caption: bool = True, **settings: Any) -> Columns:
    """Plays every combination of some settings with several seeds, one game to a core.

    A combination that is no valid game is skipped, with a warning.

    Args:
        file: What the games start from, as for `Game`, whose settings it takes too.
        vary: For each setting or key of a scenario, its values: a list, or text as after `--vary`.
        seeds: How many, from `seed` on.
        turns: Of each game.
        until: Stops a game that is "frozen", or repeats a "cycle", sooner.
        plot: A .svg or .png of the mean of `figure`, against one varied key or as a heat map of two.
        figure: A column of the figures, "density", or a fate.
        theme: Of the plot: "dark" or "light".
        caption: False leaves out the plot's title.

    Returns:
        Columns with a row for each game, as `pandas.DataFrame` takes them: each varied key, "seed", those of
        `Game.run` for the last turn, "stopped" and "fate" ("dies", "settles", "grows" or "churns").
    """
    if not isinstance(vary, Mapping | None):
        raise InputError(f"vary must be a dictionary, such as {{'density': [0.1, 0.2]}}, not {vary!r}")
    varied = {str(key): values_of(key, values) for key, values in (vary or {}).items()}
    look = _pictures.options(True, 0, theme=theme, caption=caption and not settings.pop("no_caption", False))
    study = _vida.Sweep(_settings.request(file, **settings), [(key, texts) for key, (texts, _) in varied.items()],
                        check.whole("seeds", seeds, 1), check.whole("turns", turns),
                        check.choice("until", until, check.UNTIL))
    if plot is not None:
        if check.extension(check.path(plot)) not in (".svg", ".png"):
            raise InputError(f"a plot is .svg or .png, not {plot}")
        if not os.access(os.path.dirname(os.path.abspath(plot)), os.W_OK):
            raise InputError(f"the plot cannot be written: the folder of {plot} is missing or forbidden")
        study.plot(str(figure))
    check.warn(study.warnings())
    records, labels = study.play()
    if plot is not None:
        try:
            study.save_plot(check.path(plot), look.theme, look.caption)
        except _vida.Error as error:
            check.warn([f"the plot was not written: {error}"])
    seed, stopped, fate, *choices = np.frombuffer(labels, np.int64).reshape(-1, 3 + len(varied)).T.copy()
    keys = {key: column[chosen] for (key, (_, column)), chosen in zip(varied.items(), choices)}
    return {**keys, "seed": seed, **columns_in(records), "stopped": STOPS[stopped], "fate": FATES[fate]}
