"""The game between whole players, by the double oracle method. The full matrix is never built.

1. Solve the game between a few formations in floats, and add best replies until none gains.
2. Solve the game between the formations that still matter exactly.
3. Value every formation of each team against the other's mixture, exactly. Any that gains joins
   at step 2. When none does, that is the certificate.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import count

import numpy as np

from blockgames.errors import SolverError, TooLargeError
from blockgames.progress import OnProgress, report
from blockgames.teamball.ball import Floats
from blockgames.teamball.pitch import Real
from blockgames.teamball.restricted import Weights, solve_exactly, solve_roughly
from blockgames.teamball.solution import Mixture, TeamballSolution
from blockgames.teamball.whole.squad import Indices, Squad

# Floats that are closer than this count as equal.
TOLERANCE = 1e-9
_NEW_A_ROUND = 4
_AT_ONCE = 50_000
_REMEMBERED_CHANCES = 15_000_000
_MOST_GENERATED = 600
_MOST_PAIRS = 10**9


def solve_players(squads: tuple[Squad, Squad], progress: OnProgress) -> TeamballSolution:
    """Solve the game, exactly if the rule is rational."""
    value: Real
    lower: Real
    upper: Real
    value, mixtures, chances = _generate(squads, progress)
    a, b = squads
    if a.is_exact:
        value, mixtures, replies = _certify(squads, mixtures, progress)
        lower = upper = value
    else:
        lower, upper = min(value, 1 - float(chances[1].max())), max(value, float(chances[0].max()))
        replies = [np.flatnonzero(own >= own.max() - TOLERANCE) for own in chances]
    pure = (
        _optimal_alone(a, b, replies[0], value, progress),
        _optimal_alone(b, a, replies[1], 1 - value, progress),
    )
    first, second = (
        _by_formation(squad, {alone[0]: Fraction(1)} if alone else mixture)
        for squad, mixture, alone in zip(squads, mixtures, pure, strict=True)
    )
    return TeamballSolution(
        value=value,
        strategies=(first, second),
        lower=lower,
        upper=upper,
        certified=a.is_exact,
        pure=(tuple(map(a.formation, pure[0])), tuple(map(b.formation, pure[1]))),
        formation_counts=(len(a), len(b)),
        saddle_point=None,
    )


def _generate(
    squads: tuple[Squad, Squad], progress: OnProgress
) -> tuple[float, list[Weights], list[Floats]]:
    """The value in floats, both mixtures, and every formation's chance against them."""
    pools = [[int(squad.spare.var(axis=1).argmin())] for squad in squads]
    a, b = squads
    for_a, for_b = _valuer(a, b), _valuer(b, a)
    for rounds in count():
        if len(pools[0]) > _MOST_GENERATED or len(pools[1]) > _MOST_GENERATED:
            raise TooLargeError(
                f"the solution needs more than {_MOST_GENERATED} formations to be tried; "
                "use fewer sectors, or no empty ones"
            )
        report(progress, "generating formations", rounds)
        value, weights = solve_roughly(
            np.transpose(
                [a.float_chances(b.spare[column], np.array(pools[0])) for column in pools[1]]
            )
        )
        mixtures = _in_squads(pools, weights)
        chances = [for_a(mixtures[1]), for_b(mixtures[0])]
        better = [
            [int(at) for at in _largest(own) if own[at] > due + TOLERANCE and at not in pool]
            for own, due, pool in zip(chances, (value, 1 - value), pools, strict=True)
        ]
        if not any(better):
            break
        pools = [pool + new for pool, new in zip(pools, better, strict=True)]
    return value, mixtures, chances


def _certify(
    squads: tuple[Squad, Squad], guesses: list[Weights], progress: OnProgress
) -> tuple[Fraction, list[Weights], list[Indices]]:
    """The exact value, both mixtures, and all of each team's best replies."""
    pools = [list(guess) for guess in guesses]
    a, b = squads
    while True:
        columns = [a.exact_chances(b.spare[column], np.array(pools[0])) for column in pools[1]]
        value, weights = solve_exactly(
            [
                [Fraction(wins[at], total[at]) for wins, total in columns]
                for at in range(len(pools[0]))
            ]
        )
        mixtures = _in_squads(pools, weights)
        checks = [
            _check(a, b, mixtures[1], value, progress),
            _check(b, a, mixtures[0], 1 - value, progress),
        ]
        if not any(better for better, _ in checks):
            return value, mixtures, [level for _, level in checks]
        for pool, (better, _) in zip(pools, checks, strict=True):
            if set(pool) & set(better):
                raise SolverError("the restricted game's solution is no equilibrium of it")
            pool.extend(better)


def _check(
    squad: Squad, other: Squad, mixture: Weights, due: Fraction, progress: OnProgress
) -> tuple[list[int], Indices]:
    """The best few formations that earn more than is due, and all that earn just that."""
    opposing, weights = other.spare[list(mixture)], list(mixture.values())
    gains: list[tuple[Fraction, int]] = []
    level = []
    for start in range(0, len(squad), _AT_ONCE):
        report(progress, "certifying", start, len(squad))
        among = np.arange(start, min(start + _AT_ONCE, len(squad)))
        tops, bottoms = squad.exact_expectations(opposing, weights, among)
        excess = tops * due.denominator - bottoms * due.numerator
        level.append(among[excess == 0])
        gains += [
            (Fraction(tops[at], bottoms[at]), start + int(at)) for at in np.flatnonzero(excess > 0)
        ]
    return [at for _, at in sorted(gains)[-_NEW_A_ROUND:]], np.concatenate(level)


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


def _valuer(squad: Squad, other: Squad) -> Callable[[Weights], Floats]:
    """Gives each formation's chance against a mixture, which changes little between rounds."""

    @lru_cache(maxsize=_REMEMBERED_CHANCES // len(squad))
    def column(index: int) -> Floats:
        return squad.float_chances(other.spare[index])

    def against(mixture: Weights) -> Floats:
        chances = np.zeros(len(squad))
        for index, share in mixture.items():
            chances += float(share) * column(index)
        return chances

    return against


def _largest(chances: Floats) -> Indices:
    few = min(_NEW_A_ROUND, len(chances))
    return np.sort(np.argpartition(chances, -few)[-few:])


def _in_squads(pools: list[list[int]], weights: list[Weights]) -> list[Weights]:
    return [
        {pool[at]: share for at, share in shares.items()}
        for pool, shares in zip(pools, weights, strict=True)
    ]


def _by_formation(squad: Squad, mixture: Weights) -> Mixture:
    return Mixture(
        {squad.formation(at): p if squad.is_exact else float(p) for at, p in mixture.items()}
    )
