"""The arrays that the engine passes about."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.uint32]
"""Numbers of sequences or of information sets, in ascending order."""
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
"""A flag for each of one player's sequences."""

PLAYERS = (0, 1)
