"""Scores as match points or as IMPs, each against the other results on the deal."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.bridge.scoring import IMP_STEPS
from blockgames.duplicate.results import Results
from blockgames.errors import InputError

Scale: TypeAlias = Literal["raw", "matchpoints", "imps"]
"""What a fit is made to: the scores as they are, or as match points, or as IMPs."""

UNITS = {"raw": "points", "matchpoints": "per cent", "imps": "IMPs"}


def rescaled(
    scores: NDArray[np.float64], deals: NDArray[np.intc], scale: Scale
) -> NDArray[np.float64]:
    """Each game's score on a scale, given the raw scores and the index of each game's deal.

    Match points are the per cent of the other results beaten, and IMPs the mean against them.
    """
    if scale not in UNITS:
        raise InputError(f"the scale is {', '.join(UNITS)}, not {scale!r}")
    if scale == "raw":
        return scores
    # Complex numbers sort by their real part first, so one search counts within a deal.
    keys = deals + 1j * scores
    distinct, place, copies = np.unique(keys, return_inverse=True, return_counts=True)
    before = np.concatenate([[0], np.cumsum(copies)])
    tables = np.bincount(deals)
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


def percentages(results: Results) -> dict[str, float]:
    """Each player's match points, as a percentage of those that he could have won.

    A deal with fewer results than the others is scaled up to them by Neuberg's formula.
    """
    deals, first, second = results.indices.T
    tables = np.bincount(deals)
    own, most = tables[deals], tables.max()
    neuberg = most * (own - 1) / (own * max(most - 1, 1))
    leads = (rescaled(np.array(results.scores), deals, "matchpoints") - 50) * neuberg
    seats = np.concatenate([first, second])
    means = np.bincount(seats, np.concatenate([leads, -leads])) / np.bincount(seats)
    return dict(zip(results.players, (50 + means).tolist(), strict=True))
