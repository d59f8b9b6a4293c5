"""Solves a game that is too large for pivots, by interior points among the actions worth keeping.

Regret matching says which actions to keep. Interior-point steps solve the game among those, and any
other action that gains is admitted. Once it is plain which actions are played, the plans are made
exact from that support, and are certified.

At a set that the opponent's kept actions never reach, a player goes on with what regret matching
taught him, since that is what deters the opponent.
"""

from collections import deque
from math import ceil, inf, log10

import numpy as np

from blockgames._native import Interior
from blockgames._support.machine import memory_up_to
from blockgames.engine.model.arrays import PLAYERS, Floats, Mask
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.model.plans import pure_plan
from blockgames.engine.solvers.estimates import FloatReplies, at_random
from blockgames.engine.solvers.guess import kept_actions, learn_shares
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit
from blockgames.engine.solvers.replies import Profile, profile_of, reply_to
from blockgames.engine.solvers.support import Supports
from blockgames.progress import OnProgress, report, reporter

_STAGE = "taking interior steps"
# Steps stop for more actions once the whole game's gap is this many times the restricted one.
_OUTGROWN = 100
# The support is tried below the first gap whenever it looks settled. The second is only rounding.
_CLOSE, _ROUNDING = 1e-8, 1e-15
# Steps that have not halved the gap in this many are stuck.
_PATIENCE = 12
_MOST_ROUNDS, _MOST_TRIES = 30, 4
# With each try, weights keep this many more digits than the lightest needs.
_SPARE_DIGITS = 4
# The probability at which an admitted action starts.
_NEWCOMER = 1e-3
# Where players move once, a round adds at least this share to the actions that can mix.
_GROWTH = 0.1
# What is added to every probability for a second attempt, further from the boundary.
_RETREAT = 0.1


class KeptActions:
    """A restriction that is solved by interior points. Floats may fail, and leave no `profile`."""

    def __init__(self, form: PayoffForm, progress: OnProgress, on_plans: OnPlans) -> None:
        self._form, self._progress, self._on_plans = form, progress, on_plans
        self._least_scale, self._newcomer = at_random(form).scale / 4, _NEWCOMER
        self._shares = learn_shares(form, progress, on_plans)
        self.allowed = kept_actions(form, self._shares)
        """The actions that have been kept or admitted."""
        self.profile: Profile | None = None
        """The equilibrium, once it is certified."""

    def run(self) -> None:
        """Go on until there is a `profile`, or floats can do no more."""
        restrict_and_admit(self, self._progress, stage=_STAGE, most_rounds=_MOST_ROUNDS)
        # Along a tree's paths, small probabilities multiply into weights that floats cannot follow.
        if not (self.profile or self._form.is_flat):
            self._shares = self._shares[0] + _RETREAT, self._shares[1] + _RETREAT
            self._newcomer = _RETREAT
            restrict_and_admit(self, self._progress, stage=_STAGE, most_rounds=_MOST_ROUNDS)

    def solve(self) -> list[Mask]:
        """Take steps until they end. Returns each player's actions that were found to gain."""
        supports = Supports(self._form, self.allowed)
        # The factors could at worst be dense, and as much again is left for everything else.
        room = memory_up_to(16 * sum(len(side.free) for side in supports.sides) ** 2) // 2
        interior = Interior(supports.game, supports.on_free(self._shares), room)
        gaps, tries = deque([inf], maxlen=_PATIENCE), 0
        while True:
            has_moved = interior.step(reporter(self._progress, _STAGE))
            self._on_plans(plans := supports.in_whole_game(interior.plans()))
            replies = FloatReplies(self._form, plans, self._least_scale)
            inner, rounding = replies.gap_within(self.allowed), _ROUNDING * replies.scale
            if replies.gap > _OUTGROWN * max(inner, rounding):
                break
            is_last = not (has_moved and rounding < inner < gaps[0] / 2)
            gaps.append(inner)
            if replies.gap <= _CLOSE * replies.scale and (is_last or not interior.undecided):
                tries += 1
                profile = self._exact_profile(supports, interior.plans(limit=True), tries)
                if profile and profile.lower == profile.upper:
                    self.profile = profile
                    return []
                # A gain at a set that is hardly ever reached does not show in the gap.
                missed = self._new_replies(profile.plans) if profile else []
                if any(new.any() for new in missed):
                    return list(map(np.logical_or, missed, self._gaining(replies)))
            if is_last or tries == _MOST_TRIES:
                break
        return self._gaining(replies)

    def admit(self, answer: list[Mask]) -> bool:
        for player, gaining in enumerate(answer):
            self.allowed[player][gaining], self._shares[player][gaining] = True, self._newcomer
        return any(gaining.any() for gaining in answer)

    def _gaining(self, replies: FloatReplies) -> list[Mask]:
        gaining = [replies.gaining(player, self.allowed[player]) for player in PLAYERS]
        if self._form.is_flat and any(own.any() for own in gaining):
            # Near misses come in too, or each might cost a round.
            for player, allowed in enumerate(self.allowed):
                further = int(allowed.sum()) - self._form.spaces[player].sets
                gaining[player] |= replies.nearest(player, allowed, ceil(_GROWTH * further))
        return gaining

    def _new_replies(self, plans: tuple[Plan, Plan]) -> list[Mask]:
        """The actions that an exact best reply to the plans needs, and that are not yet allowed."""
        return [
            pure_plan(space, reply_to(self._form, p, plans[1 - p], allowed).choices).played
            & ~allowed
            for p, space, allowed in zip(PLAYERS, self._form.spaces, self.allowed, strict=True)
        ]

    def _exact_profile(
        self, supports: Supports, plans: tuple[Floats, Floats], tries: int
    ) -> Profile | None:
        lightest = min(float(plan.min(initial=1, where=plan > 0)) for plan in plans)
        digits = ceil(-log10(lightest)) + _SPARE_DIGITS * tries
        exact = supports.exact_plans(plans, digits, self._progress)
        report(self._progress, "certifying")
        return exact and profile_of(self._form, exact, (exact[0].played, exact[1].played))
