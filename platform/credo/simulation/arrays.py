"""Names for the kinds of array that the engine passes around."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Counts: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Words: TypeAlias = NDArray[np.uint64]

# Unsigned, so that compiled code does not test every subscript for wrapping around.
Indices: TypeAlias = NDArray[np.uint32]

NONE = 2**32 - 1
"""In an array of indices, the absence of one."""
