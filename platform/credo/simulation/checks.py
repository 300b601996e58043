"""What the engine accepts, and the error that it raises for anything else."""

from collections.abc import Callable
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from credo.model.errors import CredoError
from credo.simulation.arrays import Counts, Floats


class SimulationError(CredoError, ValueError):
    """A graph or an option that cannot be simulated."""


def as_floats(values: ArrayLike) -> Floats:
    """Copy what are meant to be probabilities into a flat array."""
    try:
        if np.ma.is_masked(values) or getattr(values, "dtype", None) == np.complex128:
            raise TypeError("these are masked or complex")
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise SimulationError(f"probabilities must be numbers: {error}") from None
    if array.ndim != 1:
        raise SimulationError(f"probabilities must be a flat sequence, not of shape {array.shape}")
    return array


def check_probabilities(array: Floats, owner: Callable[[int], str]) -> None:
    """Insist on numbers from 0 to 1. `owner` names whatever has the one at a position."""
    valid = (array >= 0) & (array <= 1)
    if not valid.all():
        at = int(valid.argmin())
        raise SimulationError(f"{owner(at)} has probability {array[at]}, which is not from 0 to 1")


def as_integers(values: ArrayLike, name: str) -> Counts:
    """View `values` as a flat array of integers."""
    array = np.asarray(values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise SimulationError(f"{name} must be a flat sequence of integers")
    return array.astype(np.int64, copy=False)


def as_nodes(values: ArrayLike, name: str, size: int) -> Counts:
    """View `values` as indices of the nodes of a graph that has `size` of them."""
    array = as_integers(values, name)
    outside = array.view(np.uint64) >= size
    if outside.any():
        node = array[outside.argmax()]
        raise SimulationError(f"{name} include {node}, but the graph has {size} nodes, from 0 on")
    return array


def as_positive(value: int, name: str) -> int:
    """Insist on a whole number from 1 up."""
    if not isinstance(value, Integral) or value < 1:
        raise SimulationError(f"{name} must be a whole number from 1 up, not {value!r}")
    return int(value)


def check_edge_columns(**lengths: int) -> None:
    """Insist that the named sequences are equally long."""
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{length} {name}" for name, length in lengths.items())
        raise SimulationError(f"every edge needs one of each, but there are {found}")
