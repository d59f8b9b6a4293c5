"""The staking that gives the best chance of the target, by dynamic programming over banks.

No betting system can do better, since the bank and the deals left are all that matter.
"""

from fractions import Fraction
from math import ceil, gcd
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames._support.numbers import over_common_denominator
from blockgames.bankroll.outlook import Outlook
from blockgames.bankroll.visit import Visit
from blockgames.errors import TooLargeError
from blockgames.progress import OnProgress, report

MOST_BANKS = 1_000_000
MOST_STEPS = 2 * 10**10

# A larger stake must beat a smaller one by more than rounding could.
_CLEARLY = 1 + 1e-13
# About this many passes over the banks take as long as one linear solve.
_PASSES_A_SOLVE = 3_000
_CHANCE, _RUIN, _UNFINISHED, _DEALS = range(4)

_Floats: TypeAlias = NDArray[np.float64]
_Places: TypeAlias = NDArray[np.intp]


class Banks:
    """Every bank that the stakes can lead to, from the least that is not negative.

    Those in `playing` can cover a stake and are short of the target. The last stands for success.
    """

    def __init__(self, visit: Visit) -> None:
        prizes = [stake * visit.payout for stake in visit.stakes]
        steps, denominator = over_common_denominator([*visit.stakes, *prizes])
        common = gcd(*steps)
        unit = Fraction(common, denominator)
        self.start, least = divmod(visit.bank, unit)
        self.success = ceil((visit.target - least) / unit)
        if self.success > MOST_BANKS:
            raise TooLargeError(
                f"these stakes and this commission lead to more than {MOST_BANKS:,} different "
                "banks; use rounder stakes or a rounder commission"
            )
        moves = zip(steps[: len(prizes)], steps[len(prizes) :], strict=True)
        affordable = [
            (down // common, up // common) for down, up in moves if down // common < self.success
        ]
        self.downs, self.ups = np.array(affordable).T
        self.playing = np.arange(self.downs[0], self.success)
        self.win, self.loss = float(visit.win), float(visit.loss)
        self.push = float(1 - visit.win - visit.loss)

    def endings(self) -> _Floats:
        """The four parts of an outlook at each bank, with no deals left."""
        outlook = np.zeros((4, self.success + 1))
        outlook[_CHANCE, -1] = 1
        outlook[_RUIN, : self.downs[0]] = 1
        outlook[_UNFINISHED, self.playing] = 1
        return outlook

    def look_ahead(self, chances: _Floats, steps: int, *, pushes: bool) -> _Floats:
        """The best `chances` with more deals to play, or without `pushes`, more decided bets."""
        share = 1 if pushes else self.win + self.loss
        chances = np.append(chances, np.ones(self.ups[-1]))
        playing, least = chances[self.downs[0] : self.success], self.downs[0]
        for _ in range(steps):
            if_won, if_lost = self.win / share * chances, self.loss / share * chances
            best = np.zeros(self.success)
            for down, up in zip(self.downs.tolist(), self.ups.tolist(), strict=True):
                chance = if_won[down + up : self.success + up] + if_lost[: self.success - down]
                np.maximum(best[down:], chance, out=best[down:])
            if pushes:
                best[least:] += self.push * playing
            if (best[least:] <= playing).all():
                break
            playing[:] = best[least:]
        return chances[: self.success + 1]

    def best_stakes(self, chances: _Floats, chosen: _Places) -> _Places:
        """Change the chosen stake at each bank where another clearly leads to better `chances`."""
        won, lost = self.after(chosen)
        best, chosen = self.win * chances[won] + self.loss * chances[lost], chosen.copy()
        if_won = self.win * np.append(chances, np.ones(self.ups[-1]))
        if_lost = self.loss * chances
        for stake, (down, up) in enumerate(zip(self.downs, self.ups, strict=True)):
            covered = slice(down - self.downs[0], None)
            chance = if_won[down + up : self.success + up] + if_lost[: self.success - down]
            better = chance > best[covered] * _CLEARLY
            np.copyto(best[covered], chance, where=better)
            np.copyto(chosen[covered], stake, where=better)
        return chosen

    def after(self, chosen: _Places) -> tuple[_Places, _Places]:
        """The banks after a win and after a loss."""
        won = np.minimum(self.playing + self.ups[chosen], self.success)
        return won, self.playing - self.downs[chosen]


def limited(visit: Visit, deals: int, progress: OnProgress) -> Outlook:
    """The outlook of the best staking with limited deals, by backward induction on those left."""
    banks = Banks(visit)
    _require_few_steps(banks, deals)
    outlook, least = banks.endings(), np.zeros_like(banks.playing)
    playing = outlook[:, banks.downs[0] : banks.success]
    for done in range(deals):
        report(progress, "finding the best stakes", done, deals)
        won, lost = banks.after(banks.best_stakes(outlook[_CHANCE], least))
        decided = banks.win * outlook.take(won, axis=1) + banks.loss * outlook.take(lost, axis=1)
        playing[:] = banks.push * playing + decided
        playing[_DEALS] += 1
    return Outlook(*outlook[:, banks.start].tolist())


def limited_chance(visit: Visit, deals: int) -> float:
    """The chance of the target alone. It costs far less than `limited`, as no stake is named."""
    banks = Banks(visit)
    _require_few_steps(banks, deals)
    return float(banks.look_ahead(banks.endings()[_CHANCE], deals, pushes=True)[banks.start])


def _require_few_steps(banks: Banks, deals: int) -> None:
    # The constant stands for the fixed cost of each pass over an array.
    if deals * (len(banks.downs) + 4) * (banks.success + 2_000) > MOST_STEPS:
        raise TooLargeError(f"{deals:,} deals are too many for these stakes; try unlimited deals")


def unlimited(visit: Visit, progress: OnProgress) -> Outlook:
    """The outlook with unlimited deals, by policy iteration. One stake needs one linear solve.

    A gain may spread by only one bank a round, so each round looks many bets ahead. Stakes that
    are still the best then do at least as well as that look, and so cannot be improved.
    """
    banks = Banks(visit)
    steps = _PASSES_A_SOLVE // (len(banks.downs) + 4) if len(banks.downs) > 1 else 0
    chosen = np.zeros_like(banks.playing)
    seen: set[int] = set()
    # Rounding could make two equally good policies take turns, so stop at any repeat.
    while hash(chosen.tobytes()) not in seen:
        report(progress, "finding the best stakes", len(seen))
        seen.add(hash(chosen.tobytes()))
        outlook = _follow(banks, chosen)
        chosen = banks.best_stakes(banks.look_ahead(outlook[_CHANCE], steps, pushes=False), chosen)
    return Outlook(*outlook[:, banks.start].tolist())


def _follow(banks: Banks, chosen: _Places) -> _Floats:
    """The outlook at each bank when these stakes are played to the end."""
    from scipy.sparse import csc_array, eye_array
    from scipy.sparse.linalg import splu

    size, decided = banks.success + 1, banks.win + banks.loss
    shares = np.repeat([banks.win / decided, banks.loss / decided], len(chosen))
    cells = np.tile(banks.playing, 2), np.concatenate(banks.after(chosen))
    system = eye_array(size, format="csc") - csc_array((shares, cells), shape=(size, size))
    known = banks.endings()
    known[_DEALS], known[_UNFINISHED] = known[_UNFINISHED] / decided, 0
    # Pivots on the diagonal of an M-matrix keep every sign, so tiny chances do not cancel away.
    factors = splu(
        system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, panel_size=1, options={"SymmetricMode": True}
    )
    outlook: _Floats = factors.solve(known.T).T
    # Over millions of bets rounding leaks a little chance, from both endings alike.
    outlook /= outlook[_CHANCE] + outlook[_RUIN]
    return outlook
