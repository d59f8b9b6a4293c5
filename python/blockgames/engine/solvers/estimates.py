"""Best replies in floats, which guide the search and prove nothing."""

import numpy as np

from blockgames.engine.model.arrays import PLAYERS, Floats, Mask
from blockgames.engine.model.form import PayoffForm


class FloatReplies:
    """What each player could earn against the other's plan, in the operator's float units."""

    def __init__(
        self, form: PayoffForm, plans: tuple[Floats, Floats], least_scale: float = 0
    ) -> None:
        self._spaces = form.spaces
        self._payoffs = [form.float_payoffs(p, plans[1 - p]) for p in PLAYERS]
        replies = [form.spaces[p].float_values(self._payoffs[p]) for p in PLAYERS]
        self._action_values = [values for _, values in replies]
        self.earnings = [earned for earned, _ in replies]
        """What each player's best reply earns for him."""
        self.gap = sum(self.earnings)
        """What the two best replies gain together, which is zero at an equilibrium."""
        stakes = sum(float(np.abs(self._payoffs[p] * plans[p]).sum()) for p in PLAYERS) + max(
            float(np.abs(payoffs).max(initial=0)) for payoffs in self._payoffs
        )
        self.scale = max(stakes, least_scale)
        """The size of the payoffs, against which a gap counts as small."""

    def gap_within(self, allowed: tuple[Mask, Mask]) -> float:
        """What the two players could gain together with the allowed actions alone."""
        return sum(
            self._spaces[p].float_values(np.where(allowed[p], self._payoffs[p], -np.inf))[0]
            for p in PLAYERS
        )

    def gaining(self, player: int, allowed: Mask, margin: float = 0) -> Mask:
        """The actions that beat the allowed ones of their set, or come within `margin` of that."""
        return self._gains(player, allowed) > -margin

    def nearest(self, player: int, allowed: Mask, count: int) -> Mask:
        """So many of the actions that are not allowed: those that gain most, or lose least."""
        chosen = np.zeros(len(allowed), bool)
        chosen[np.argsort(-self._gains(player, allowed), kind="stable")[:count]] = True
        return chosen & ~allowed

    def _gains(self, player: int, allowed: Mask) -> Floats:
        space, values = self._spaces[player], self._action_values[player]
        best = np.maximum.reduceat(np.where(allowed, values, -np.inf), space.starts()[:-1])
        return np.where(allowed, -np.inf, values - best[space.owners()])


def at_random(form: PayoffForm) -> FloatReplies:
    """The replies to even play. They show the stakes even if all payoffs cancel at the optimum."""
    return FloatReplies(form, (form.spaces[0].even_plan(), form.spaces[1].even_plan()))
