"""Which actions a restricted game allows, from one round to the next.

Actions that would do better are admitted. Where players have many hands, two more things keep the
game small. Actions that are no longer played are dropped, and if a great many hands would gain,
they are settled again instead of admitted.
"""

import numpy as np

from blockgames._native import settle_hands
from blockgames.engine.model.arrays import PLAYERS, Floats, Indices, Mask
from blockgames.engine.model.form import Forms
from blockgames.progress import OnProgress, reporter

TOLERANCE = 1e-11
"""A gain below this share of the largest payoff is left for exact arithmetic to judge."""
_NEW_A_ROUND = 32
# With more hands than this that gain, settling is quicker than pivots.
_MANY_GAIN = 200
# Each settling plays twice as many rounds as the last.
_MOST_SETTLINGS = 3


class Admission:
    """Each player's allowed actions, which at first are those that two plans play."""

    allowed: tuple[Mask, Mask]
    played: tuple[Mask, Mask]
    """What is likely to be played, from which the next round may start."""

    def __init__(self, forms: Forms, plans: tuple[Floats, Floats], progress: OnProgress) -> None:
        self._forms, self._spaces, self._progress = forms, forms[0].spaces, progress
        self._has_hands, self._settlings = forms[0].has_hands, 0
        # An action is dropped only once, so that the rounds cannot go in circles.
        self._was_dropped = [np.zeros(space.sequences, bool) for space in self._spaces]
        self._start_from(plans)

    def mixing(self, player: int, played: Mask) -> int:
        """How many actions are played beyond one for each hand."""
        return int(np.count_nonzero(played)) - self._spaces[player].sets

    def _start_from(self, plans: tuple[Floats, Floats]) -> None:
        self.allowed = plans[0] > 0, plans[1] > 0
        self.played = plans[0] > 0.5, plans[1] > 0.5

    def admit_in_floats(self, plans: tuple[Floats, Floats]) -> bool:
        """Allow the actions that gain against two plans, and say whether any do."""
        payoffs = [self._forms[p].float_payoffs(p, plans[1 - p]) for p in PLAYERS]
        gains = [self._gains(p, payoffs[p]) for p in PLAYERS]
        many_gain = self._has_hands and max(map(len, gains)) > _MANY_GAIN
        if many_gain and self._settlings < _MOST_SETTLINGS:
            self._settle_again(plans)
            return True
        if not self.allow([self._reply(p, payoffs[p], gains[p]) for p in PLAYERS]):
            return False
        self.played = plans[0] > 0, plans[1] > 0
        if self._has_hands:
            for player in PLAYERS:
                self._drop_unplayed(player, payoffs[player])
        return True

    def _settle_again(self, plans: tuple[Floats, Floats]) -> None:
        self._settlings += 1
        operators = self._forms[0].operator, self._forms[1].operator
        report = reporter(self._progress, "settling hands again")
        self._start_from(settle_hands(operators, self._spaces, report, plans, 2**self._settlings))

    def _gains(self, player: int, payoffs: Floats) -> Floats:
        """What hands would gain by an action that is not allowed, in order; none in a tree."""
        space = self._spaces[player]
        if not space.is_flat():
            return np.empty(0)
        starts, allowed = space.starts()[:-1], self.allowed[player]
        best_allowed = np.maximum.reduceat(np.where(allowed, payoffs, -np.inf), starts)
        gains = np.maximum.reduceat(payoffs, starts) - best_allowed
        return np.sort(gains[gains > _negligible(payoffs)])

    def _reply(self, player: int, payoffs: Floats, gains: Floats) -> Indices:
        # One wrongly frozen hand can make thousands of the opponent's look wrong. Take only the
        # largest gains, so that the program at most doubles in a round.
        space, allowed = self._spaces[player], self.allowed[player]
        least = _negligible(payoffs)
        if len(gains) > (most := max(_NEW_A_ROUND, self.mixing(player, allowed))):
            least = gains[-most] - least
        return space.float_best_reply(payoffs + allowed * least, allowed)

    def _drop_unplayed(self, player: int, payoffs: Floats) -> None:
        """Keep a few of the allowed actions that are not played: those that lose least."""
        space, played = self._spaces[player], self.played[player]
        allowed, starts = self.allowed[player], space.starts()[:-1]
        [unplayed] = (allowed & ~played & ~self._was_dropped[player]).nonzero()
        best_played = np.maximum.reduceat(np.where(played, payoffs, -np.inf), starts)
        losses = best_played[space.owners()[unplayed]] - payoffs[unplayed]
        as_good = np.count_nonzero(losses <= _negligible(payoffs))
        kept = as_good + _NEW_A_ROUND + 2 * self.mixing(player, played)
        dropped = unplayed[np.argsort(losses, kind="stable")[kept:]]
        allowed[dropped], self._was_dropped[player][dropped] = False, True

    def allow(self, choices: list[Indices]) -> bool:
        """Allow each player's choices, and say whether any is new."""
        any_new = False
        for mask, chosen in zip(self.allowed, choices, strict=True):
            any_new |= not mask[chosen].all()
            mask[chosen] = True
        return any_new


def _negligible(payoffs: Floats) -> float:
    return TOLERANCE * float(np.abs(payoffs).max())
