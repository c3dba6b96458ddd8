"""Arrays of any type and layout as the contiguous bytes, [plane, row, column, depth], that the library takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._vida import InputError

Bytes = NDArray[np.uint8]


def numbers_in(name: str, given: ArrayLike) -> NDArray[Any]:
    """Whole numbers from 0, in whatever type they came."""
    try:
        array = np.asarray(given)
        array = array.astype(float) if array.dtype.kind == "O" else array
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} is not an array of numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold numbers or booleans, not {array.dtype}")
    if array.size == 0:
        raise InputError(f"{name} is empty: its shape is {array.shape}")
    if array.dtype.kind in "if" and not array.min() >= 0 or array.dtype.kind == "f" and (array != array.round()).any():
        raise InputError(f"{name} must hold whole numbers from 0; for a threshold, compare it, as in cells > 0.5")
    return array


def bytes_like(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> Bytes:
    if array.shape != shape:
        raise InputError(f"{name} must have the shape {shape} to match the cells, not {array.shape}")
    if array.itemsize > 1 and array.max() > 255:
        raise InputError(f"{name} must hold numbers from 0 to 255, not {array.max()}")
    return np.ascontiguousarray(array, np.uint8)


def layers(cells: ArrayLike, genes: ArrayLike | None, ages: ArrayLike | None,
           ) -> tuple[Bytes, Bytes | None, Bytes | None]:
    """The cells, their genes and their ages."""
    alive = numbers_in("cells", cells)
    if alive.ndim == 4 and alive.shape[3] == 4 and genes is None:
        alive, genes = alive[..., 0], alive[..., 1:]
    if alive.ndim not in (2, 3):
        raise InputError(f"cells must have the shape (rows, columns) or (planes, rows, columns), not {alive.shape}")
    shape = alive.shape
    box = shape if len(shape) == 3 else (1, *shape)
    colours = None if genes is None else numbers_in("genes", genes)
    if colours is not None and colours.shape == (3,):
        colours = np.broadcast_to(colours, (*shape, 3))
    alive = np.ascontiguousarray(alive if alive.itemsize == 1 else alive != 0).view(np.uint8)
    return (alive.reshape(*box, 1),
            None if colours is None else bytes_like("genes", colours, (*shape, 3)).reshape(*box, 3),
            None if ages is None else bytes_like("ages", numbers_in("ages", ages), shape).reshape(*box, 1))
