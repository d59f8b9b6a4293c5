"""Solves a large block game among the few hands that are in doubt.

Each hand is anchored at the action that the guess prefers, and every action's payoff against the
anchors is found exactly, once. While the opponent moves the weight of no more than `radius` hands
off their anchors, an action that was far behind cannot become best. So an equilibrium among the
other actions holds in the whole game, provided that it stays within that radius.
"""

from fractions import Fraction
from itertools import compress
from math import ceil

import numpy as np

from blockgames._native import Anchor, Operator, SparseMatrix, Subgame
from blockgames.engine.model.arrays import PLAYERS, Floats, Indices
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.solvers.allowed import AllowedActions, Round
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit
from blockgames.engine.solvers.replies import Profile
from blockgames.progress import OnProgress, report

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
    neighbourhood = _Neighbourhood(form, plans, progress, on_plans, most_pairs)
    answer = restrict_and_admit(neighbourhood)
    return None if answer is None else neighbourhood.in_whole_game(answer)


class _Attempt(AllowedActions):
    """Solves one subgame, unless its plans leave the radius while its programs are costly."""

    def __init__(
        self,
        whole: PayoffForm,
        subgame: Subgame,
        radius: int,
        plans: tuple[Floats, Floats],
        progress: OnProgress,
    ) -> None:
        form = PayoffForm(subgame.spaces, subgame, whole.unit, is_dense=whole.is_dense)
        first, second = (np.append(plans[p][subgame.sequences(p)], 1.0) for p in PLAYERS)
        super().__init__(form, (first, second), progress)
        self.subgame, self._radius = subgame, radius
        self._anchored = [subgame.anchored(player) for player in PLAYERS]
        self.moved: Fraction | float = 0
        """The most hands' worth of weight that a player's latest plan has moved."""
        self.plans = first, second
        """The latest plans, in floats."""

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
        plans: tuple[Floats, Floats],
        progress: OnProgress,
        on_plans: OnPlans,
        most_pairs: int | None,
    ) -> None:
        self._form, self._plans, self._progress = form, plans, progress
        self._on_plans, self._most_pairs = on_plans, most_pairs
        self._anchor = self._anchored()
        # Few of the hands that the guess left open will move.
        left_open = max(np.count_nonzero(plans[p][self._anchor.choices(p)] < 1) for p in PLAYERS)
        self._radius = _LEAST_RADIUS + int(left_open) // 4

    def solve(self) -> _Attempt | None:
        subgame = self._anchor.subgame(self._radius)
        # Where most actions are in doubt anyway, keeping all of them rules out a second attempt.
        if 2 * sum(subgame.shape) > sum(self._form.operator.shape):
            self._radius = max(space.sets for space in self._form.spaces)
            subgame = self._anchor.subgame(self._radius)
        attempt = _Attempt(self._form, subgame, self._radius, self._plans, self._progress)
        return attempt if attempt.run(self._most_pairs) else None

    def admit(self, answer: _Attempt | None) -> bool:
        if answer is None or (moved := answer.moved) <= self._radius:
            return False
        for player, plan in enumerate(answer.plans):
            self._plans[player][answer.subgame.sequences(player)] = plan[:-1]
        self._on_plans(self._plans)
        if moved <= _FAR * self._radius:
            self._radius = ceil(2 * moved)
        else:
            self._radius *= 2
            self._anchor = self._anchored()
        return True

    def in_whole_game(self, answer: _Attempt) -> Profile:
        """A profile of the subgame, with every other hand at its anchor."""
        subgame, profile = answer.subgame, answer.profile
        first, second = (self._whole_plan(subgame, p, profile.plans[p]) for p in PLAYERS)
        constant = subgame.constant * self._form.unit
        return Profile((first, second), profile.lower + constant, profile.upper + constant)

    def _anchored(self) -> Anchor:
        report(self._progress, "weighing every action")
        assert isinstance(self._form.operator, Operator)
        return Anchor(self._form.operator, self._form.spaces, self._plans)

    def _whole_plan(self, subgame: Subgame, player: int, plan: Plan) -> Plan:
        sequences, choices = subgame.sequences(player), self._anchor.choices(player)
        is_pure = np.zeros(self._form.spaces[player].sequences, bool)
        is_pure[choices], is_pure[sequences], is_pure[sequences[plan.pure[:-1]]] = True, False, True
        pure = is_pure.nonzero()[0].astype(np.uint32)
        return Plan(len(is_pure), pure, sequences[plan.mixed], plan.numerators, plan.denominator)


def _moved(plan: Plan, anchored: Indices) -> Fraction:
    """How many hands' worth of weight a plan puts elsewhere than on the anchored actions."""
    is_anchored = np.zeros(plan.sequences, bool)
    is_anchored[anchored] = True
    in_part = sum(compress(plan.numerators.tolist(), is_anchored[plan.mixed].tolist()))
    return len(anchored) - int(is_anchored[plan.pure].sum()) - Fraction(in_part, plan.denominator)
