"""Solves the game between whole players on the engine, and lists the formations that need no mix.

Under a rule that is not rational there is nothing to certify, and the engine's guess is the answer.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.errors import TooLargeError
from blockgames.progress import OnProgress, report
from blockgames.teamball.ball import Floats
from blockgames.teamball.pitch import Real
from blockgames.teamball.solution import Mixture, TeamballSolution
from blockgames.teamball.whole.game import Teamball
from blockgames.teamball.whole.squad import Indices, Squad

TOLERANCE = 1e-9
"""Under a rule that is not rational, a formation is optimal if it concedes less than this."""
_MOST_PAIRS = 10**9


class _Answer(NamedTuple):
    value: Real
    lower: Real
    upper: Real
    mixtures: list[dict[int, Real]]
    best_replies: list[Indices]
    """All of each team's best replies to the other's mixture."""


def solve_players(game: Teamball, progress: OnProgress) -> TeamballSolution:
    """Solve the game, exactly if the rule is rational."""
    a, b = game.squads
    found = _certified(game, progress) if a.is_exact else _numerical(game, progress)
    pure = (
        _optimal_alone(a, b, found.best_replies[0], found.value, progress),
        _optimal_alone(b, a, found.best_replies[1], 1 - found.value, progress),
    )
    always = Fraction(1) if a.is_exact else 1.0
    first, second = (
        Mixture(
            {squad.formation(alone[0]): always}
            if alone
            else {squad.formation(at): share for at, share in mixture.items()}
        )
        for squad, mixture, alone in zip(game.squads, found.mixtures, pure, strict=True)
    )
    return TeamballSolution(
        value=found.value,
        strategies=(first, second),
        lower=found.lower,
        upper=found.upper,
        certified=a.is_exact,
        pure=(tuple(map(a.formation, pure[0])), tuple(map(b.formation, pure[1]))),
        formation_counts=(len(a), len(b)),
        saddle_point=None,
        game=game if a.is_exact else None,
    )


def _certified(game: Teamball, progress: OnProgress) -> _Answer:
    profile = find_equilibrium(game.form, progress, game.guess(progress))
    mixtures: list[dict[int, Real]] = [
        {at: plan.weight(at) for at in np.flatnonzero(plan.played).tolist()}
        for plan in profile.plans
    ]
    replies = profile.replies(game.form)
    best = [replies[p].best_actions(game.form.spaces[p]).nonzero()[0] for p in PLAYERS]
    return _Answer(profile.lower, profile.lower, profile.upper, mixtures, best)


def _numerical(game: Teamball, progress: OnProgress) -> _Answer:
    plans = game.guess(progress)
    of_a, of_b = payoffs = [game.form.float_payoffs(p, plans[1 - p]) for p in PLAYERS]
    value = float(plans[0] @ of_a)
    return _Answer(
        value,
        lower=min(value, -float(of_b.max())),
        upper=max(value, float(of_a.max())),
        mixtures=[{at: float(plan[at]) for at in plan.nonzero()[0].tolist()} for plan in plans],
        best_replies=[np.flatnonzero(own >= own.max() - TOLERANCE) for own in payoffs],
    )


def _optimal_alone(
    squad: Squad, other: Squad, candidates: Indices, due: Real, progress: OnProgress
) -> list[int]:
    """Those of the best replies to an optimal mixture that earn what is due against everything."""
    optimal: list[int] = []
    total = len(candidates)
    while len(candidates):
        report(progress, "listing optimal formations", total - len(candidates), total)
        beaters = np.flatnonzero(_excess(other, squad.spare[candidates[0]], 1 - due) > 0)
        if len(beaters):
            # The best answer to one candidate usually disposes of many.
            best = beaters[other.float_chances(squad.spare[candidates[0]], beaters).argmax()]
            rest = candidates[1:]
            candidates = rest[_excess(squad, other.spare[best], due, rest) >= 0]
            continue
        optimal.append(int(candidates[0]))
        candidates = candidates[1:]
        if len(optimal) > 10 and len(candidates) * len(other) > _MOST_PAIRS:
            raise TooLargeError(
                f"{len(candidates):,} formations tie for best, which is too many to check "
                f"against each of the other team's {len(other):,}"
            )
    return optimal


def _excess(
    squad: Squad, opposing: Indices, due: Real, among: Indices | slice = slice(None)
) -> Floats:
    """The sign of each formation's chance less what is due."""
    if isinstance(due, Fraction):
        wins, total = squad.exact_chances(opposing, among)
        return np.array(np.sign(wins * due.denominator - total * due.numerator), dtype=float)
    excess = squad.float_chances(opposing, among) - due
    return np.where(abs(excess) > TOLERANCE, np.sign(excess), 0)
