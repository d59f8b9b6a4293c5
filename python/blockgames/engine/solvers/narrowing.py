"""Sharpens a guess at a block game in which it is costly to weigh every action again.

With millions of hands, one settling freezes a few of them wrongly, and a linear program that lacks
those goes far astray. So the near ties are opened and settled again before any program is solved.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from blockgames._native import Anchor, settle_hands
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.model.sketch import Sketch, Sketches
from blockgames.engine.solvers.allowed import AllowedActions
from blockgames.engine.solvers.subgames import in_full, in_subgame, in_whole_game
from blockgames.progress import OnProgress, reporter

# How many times the usual rounds the first settling plays.
_FIRST_EFFORT = 2
# For each later one: how many times narrower its ties are than the first's, and its effort.
_NARROWINGS = (8, 4), (40, 6)


def guesses_near(
    choices: tuple[Indices, Indices], anchor: Anchor, unit: Fraction, progress: OnProgress
) -> Iterator[Sketches]:
    """Better and better guesses, among all the actions that an anchor at some choices has listed.

    Those hands are settled, and then the ones that are still nearly tied, for longer each time. The
    nearest are solved. No radius is enforced, so the last guess may be no equilibrium.
    """
    wide = anchor.subgame(anchor.widest)
    form = PayoffForm(wide.spaces, wide, unit, is_dense=True)
    inner = in_subgame(wide, (Sketch.pure(choices[0]), Sketch.pure(choices[1])))
    report = reporter(progress, "settling the hands in doubt")
    inner = settle_hands((wide, wide), wide.spaces, report, inner, _FIRST_EFFORT)
    for narrowing, effort in _NARROWINGS:
        yield in_whole_game(choices, wide, inner)
        report = reporter(progress, "settling the near ties")
        anchored = wide.spaces[0].heaviest(inner[0]), wide.spaces[1].heaviest(inner[1])
        near = Anchor(wide, wide.spaces, anchored).subgame(1 + anchor.widest // narrowing)
        plans = in_subgame(near, (Sketch.pure(anchored[0]), Sketch.pure(anchored[1])))
        plans = settle_hands((near, near), near.spaces, report, plans, effort)
        inner = in_full(form, in_whole_game(anchored, near, plans))
    last = AllowedActions(replace(form, spaces=near.spaces, operator=near), plans, progress)
    last.run()
    first, second = (plan.in_floats() for plan in last.profile.plans)
    inner = in_full(form, in_whole_game(anchored, near, (first, second)))
    yield in_whole_game(choices, wide, inner)
