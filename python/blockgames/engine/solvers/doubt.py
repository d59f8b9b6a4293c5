"""Solves a large block game among the few hands that are in doubt.

Each hand is anchored at the action that the guess prefers, and every action's payoff against the
anchors is found exactly, once. While the opponent moves the weight of no more than `radius` hands
off their anchors, an action that was far behind cannot become best. So an equilibrium among the
other actions holds in the whole game, provided that it stays within that radius.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import compress
from math import ceil
from typing import TypeAlias

import numpy as np

from blockgames._native import Anchor, Operator, SparseMatrix, Subgame
from blockgames.engine.model.arrays import PLAYERS, Floats, Indices
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.model.sketch import Sketch, Sketches
from blockgames.engine.solvers.allowed import AllowedActions, Round
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit
from blockgames.engine.solvers.replies import Profile
from blockgames.engine.solvers.subgames import hands_in_doubt, in_full, in_subgame, in_whole_game
from blockgames.progress import OnProgress, report

Anchoring: TypeAlias = Callable[[tuple[Indices, Indices], int, OnProgress], Anchor]
"""Gives the anchor at each player's choices, for subgames of at least some radius."""

# With fewer hands, too many of them are in doubt for this to save time.
_FEWEST_HANDS = 1_000
_LEAST_RADIUS = 4
# Plans that end this many radii away are anchored afresh, or most hands would be in doubt.
_FAR = 3
# Plans outside the radius are pursued only while the program has at most so many variables.
_CHEAP_PROGRAM = 400


def can_be_narrowed(form: PayoffForm) -> bool:
    """Whether a game is a large block game, on an operator of the core that stores no matrix."""
    is_large = all(space.sets >= _FEWEST_HANDS and space.is_flat() for space in form.spaces)
    operator = form.operator
    return is_large and isinstance(operator, Operator) and not isinstance(operator, SparseMatrix)


def solve_hands_in_doubt(
    form: PayoffForm,
    plans: tuple[Floats, Floats],
    progress: OnProgress,
    on_plans: OnPlans,
    most_pairs: int | None,
) -> Profile | None:
    """An equilibrium of the whole game near two guessed plans, unless too many actions mix."""

    def anchoring(choices: tuple[Indices, Indices], _radius: int, progress: OnProgress) -> Anchor:
        report(progress, "weighing every action")
        assert isinstance(form.operator, Operator)
        return Anchor(form.operator, form.spaces, choices)

    def on_sketches(sketches: Sketches) -> None:
        on_plans(in_full(form, sketches))

    first, second = map(Sketch.of, form.spaces, plans)
    return solve_near(form, (first, second), anchoring, progress, on_sketches, most_pairs)


def solve_near(
    form: PayoffForm,
    sketches: Sketches,
    anchoring: Anchoring,
    progress: OnProgress,
    on_sketches: Callable[[Sketches], object],
    most_pairs: int | None = None,
) -> Profile | None:
    """Like `solve_hands_in_doubt`, and with no number for each of the whole game's actions."""
    neighbourhood = _Neighbourhood(form, sketches, anchoring, progress, on_sketches, most_pairs)
    answer = restrict_and_admit(neighbourhood)
    return None if answer is None else neighbourhood.in_whole_game(answer)


class _Attempt(AllowedActions):
    """Solves one subgame, unless its plans leave the radius while its programs are costly."""

    def __init__(
        self,
        whole: PayoffForm,
        subgame: Subgame,
        radius: int,
        sketches: Sketches,
        progress: OnProgress,
    ) -> None:
        form = PayoffForm(subgame.spaces, subgame, whole.unit, is_dense=whole.is_dense)
        self.plans = in_subgame(subgame, sketches)
        """The latest plans, in floats."""
        super().__init__(form, self.plans, progress)
        self.subgame, self._radius = subgame, radius
        self._anchored = [subgame.anchored(player) for player in PLAYERS]
        self.moved: Fraction | float = 0
        """The most hands' worth of weight that a player's latest plan has moved."""

    def admit(self, answer: Round | None) -> bool:
        if answer is None:
            return False
        if answer.plans and len(answer.restricted.program.objective) > _CHEAP_PROGRAM:
            self.plans = answer.plans
            self.moved = max(float((1 - self.plans[p][self._anchored[p]]).sum()) for p in PLAYERS)
            if self.moved > self._radius:
                return False
        if super().admit(answer):
            return True
        first, second = exact = self.profile.plans
        self.plans = first.in_floats(), second.in_floats()
        self.moved = max(map(_moved, exact, self._anchored))
        return False


class _Neighbourhood:
    """A restriction to the actions that can be best within a radius, which grows if it must."""

    def __init__(
        self,
        form: PayoffForm,
        sketches: Sketches,
        anchoring: Anchoring,
        progress: OnProgress,
        on_sketches: Callable[[Sketches], object],
        most_pairs: int | None,
    ) -> None:
        self._form, self._sketches, self._anchoring = form, sketches, anchoring
        self._progress, self._on_sketches, self._most_pairs = progress, on_sketches, most_pairs
        # Few of the hands that the guess left open will move.
        self._radius = _LEAST_RADIUS + max(own.open_hands() for own in sketches) // 4
        self._anchor_afresh()

    def solve(self) -> _Attempt | None:
        subgame = self._subgame()
        # Where most actions are in doubt anyway, keeping all of them rules out a second attempt.
        if 2 * sum(subgame.shape) > sum(self._form.operator.shape):
            self._radius = max(space.sets for space in self._form.spaces)
            subgame = self._subgame()
        attempt = _Attempt(self._form, subgame, self._radius, self._sketches, self._progress)
        return attempt if attempt.run(self._most_pairs) else None

    def admit(self, answer: _Attempt | None) -> bool:
        if answer is None or (moved := answer.moved) <= self._radius:
            return False
        self._sketches = in_whole_game(self._choices, answer.subgame, answer.plans)
        self._on_sketches(self._sketches)
        if moved <= _FAR * self._radius:
            self._radius = ceil(2 * moved)
        else:
            self._radius *= 2
            self._anchor_afresh()
        return True

    def in_whole_game(self, answer: _Attempt) -> Profile:
        """A profile of the subgame, with every other hand at its anchor."""
        subgame, profile = answer.subgame, answer.profile
        first, second = (self._whole_plan(subgame, p, profile.plans[p]) for p in PLAYERS)
        constant = subgame.constant * self._form.unit
        return Profile((first, second), profile.lower + constant, profile.upper + constant)

    def _anchor_afresh(self) -> None:
        self._choices = self._sketches[0].choices, self._sketches[1].choices
        self._anchor = self._anchoring(self._choices, self._radius, self._progress)

    def _subgame(self) -> Subgame:
        if self._radius > self._anchor.widest:
            self._anchor_afresh()
        return self._anchor.subgame(self._radius)

    def _whole_plan(self, subgame: Subgame, player: int, plan: Plan) -> Plan:
        sequences, choices = subgame.sequences(player), self._choices[player]
        outside = np.delete(choices, hands_in_doubt(choices, subgame, player))
        inside = sequences[plan.pure[:-1]]
        pure = np.insert(outside, outside.searchsorted(inside), inside)
        count = self._form.spaces[player].sequences
        return Plan(count, pure, sequences[plan.mixed], plan.numerators, plan.denominator)


def _moved(plan: Plan, anchored: Indices) -> Fraction:
    """How many hands' worth of weight a plan puts elsewhere than on the anchored actions."""
    is_anchored = np.zeros(plan.sequences, bool)
    is_anchored[anchored] = True
    in_part = sum(compress(plan.numerators.tolist(), is_anchored[plan.mixed].tolist()))
    return len(anchored) - int(is_anchored[plan.pure].sum()) - Fraction(in_part, plan.denominator)
