"""Checks on arrays that go in and come out."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import LimitError

MAX_COST = 2**31 - 2


def whole_numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    """The values as an array, as long as nothing would have to be rounded."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; fill them, or leave them out")
    array = np.asarray(values)
    if array.dtype.kind == "O":
        try:
            array = array.astype(float)
        except ValueError:
            raise ValueError(f"{name} must hold whole numbers, not text or lists") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
    if array.dtype.kind == "f" and not (np.isfinite(array) & (array == np.trunc(array))).all():
        raise ValueError(f"{name} must hold finite whole numbers; scale and round them")
    return array


def unmasked(values: Any, stand_in: int) -> tuple[Any, NDArray[np.bool_] | None]:
    """The values with `stand_in` for each that is masked, and the mask if there is one."""
    if isinstance(values, (list, tuple)) and any(isinstance(row, np.ma.MaskedArray) for row in values):
        values = np.ma.asarray(values)
    if not np.ma.is_masked(values):
        return values, None
    return values.filled(stand_in), np.ma.getmaskarray(values)


def as_costs(values: ArrayLike, name: str) -> NDArray[np.uint32]:
    array = whole_numbers(values, name)
    if array.size and array.min() < 0:
        raise ValueError(f"{name} must be from 0, not {array.min()}")
    if array.size and int(array.max()) > MAX_COST:
        raise LimitError(f"{name}: {array.max()} is past the limit of {MAX_COST} for a cost")
    return np.require(array, np.uint32, "A")


def filled(
    out: NDArray[np.int32] | None, shape: tuple[int, ...], fill: Callable[[NDArray[np.int32]], object]
) -> NDArray[np.int32]:
    """`out`, or a new array, after `fill` has written to it or to a stand-in in C order."""
    if out is None:
        out = np.empty(shape, np.int32)
    elif not isinstance(out, np.ndarray) or out.dtype != np.int32 or out.shape != shape or not out.flags.writeable:
        raise ValueError(f"out must be a writeable int32 array of shape {shape}")
    if out.flags.c_contiguous and out.flags.aligned:
        fill(out)
    else:
        out[...] = filled(None, shape, fill)
    return out
