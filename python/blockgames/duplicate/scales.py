"""Scores as match points or as IMPs, each against the other results on the deal."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.bridge.scoring import IMP_STEPS
from blockgames.duplicate.results import Results
from blockgames.errors import InputError

Scale: TypeAlias = Literal["raw", "matchpoints", "imps"]

UNITS = {"raw": "points", "matchpoints": "per cent", "imps": "IMPs"}


def rescaled(results: Results, scale: Scale) -> NDArray[np.float64]:
    """Match points are the per cent of the other results beaten, and IMPs the mean against them."""
    if scale not in UNITS:
        raise InputError(f"the scale is {', '.join(UNITS)}, not {scale!r}")
    if scale == "raw":
        return results._scores
    # Complex numbers sort by their real part first, so one search counts within a deal.
    keys = results._deal + 1j * results._scores
    distinct, place, copies = np.unique(keys, return_inverse=True, return_counts=True)
    before = np.concatenate([[0], np.cumsum(copies)])
    tables = np.bincount(results._deal)
    deal = distinct.real.astype(int)
    ends = np.cumsum(tables)[deal]

    def lead(margin: float) -> NDArray[np.int64]:
        """How many results each beats by the margin, less how many beat it so."""
        beaten = before[np.searchsorted(distinct, distinct - 1j * margin, "right")]
        beating = ends - before[np.searchsorted(distinct, distinct + 1j * margin, "left")]
        return np.asarray(beaten - (ends - tables[deal]) - beating)

    others = np.maximum(tables[deal] - 1, 1)
    total = sum(map(lead, IMP_STEPS)) / others if scale == "imps" else 50 + 50 * lead(0) / others
    return np.asarray(total[place])
