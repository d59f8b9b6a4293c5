"""The closed form for divisible strength, and the test of whether it is a saddle point.

With m sectors in each half and s = (X/Y)**power, both teams put the same share in each sector:
1/(m+1) in midfield, and (s**j + ... + s**m) / (1 + ... + s**m) of that j sectors nearer A's goal.
Towards B's goal, 1/s takes the place of s. A's odds are s**(m+1).
"""

import math
from fractions import Fraction

import numpy as np

from blockgames._support.numbers import Number
from blockgames.errors import InputError, SolverError, TooLargeError
from blockgames.teamball.ball import Floats, chance_between
from blockgames.teamball.divisible import ascent
from blockgames.teamball.pitch import (
    TEAMS,
    Formation,
    Real,
    read_pair,
    read_sectors,
    read_strength,
)
from blockgames.teamball.rules import RATIO, BallRule, Difference, Power
from blockgames.teamball.solution import Deviation, SaddlePoint

LEAST_GAIN = 1e-10
"""A smaller rise in the log odds is put down to rounding."""
# Beyond these odds the stronger team's chance is too near 1 for a float.
_LONGEST_ODDS = 1e12
_RANDOM_STARTS = 64
_STRENGTH_DIGITS = 30


def saddle_point(
    *, sectors: int, strength: tuple[Number, Number], rule: BallRule = RATIO
) -> SaddlePoint:
    """The closed form for teams that divide their strength freely, tested against deviations."""
    sectors, (x, y) = read_sectors(sectors), read_strengths(strength)
    if isinstance(rule, Difference):
        # Strength t multiplies the odds by exp(rate * t) in midfield, and by no more elsewhere.
        flank = (Fraction(0),) * (sectors // 2)
        a, b = (*flank, x, *flank), (*flank, y, *flank)
        return SaddlePoint((a, b), chance_between(a, b, rule), (), proved=True)
    if not isinstance(rule, Power):
        raise InputError(
            "divisible strength needs Power(exponent) or Difference(rate), "
            "since other rules have no closed form; they work with whole players"
        )
    if abs(math.log(x / y)) * rule.exponent * (sectors // 2 + 1) > math.log(_LONGEST_ODDS) + 1e-9:
        raise TooLargeError(
            f"the teams are too unequal: the closed form's odds are beyond {_LONGEST_ODDS:g} to 1"
        )
    is_exact = rule.exponent.denominator == 1
    edge: Real = (x / y) ** int(rule.exponent) if is_exact else float(x / y) ** float(rule.exponent)
    shares = closed_form(sectors, edge)
    formations = tuple(x * w for w in shares), tuple(y * w for w in reversed(shares))
    odds = edge ** (sectors // 2 + 1)
    value = odds / (1 + odds)
    if is_concave(sectors, rule.exponent):
        return SaddlePoint(formations, value, (), proved=True)
    found = (_deviation(team, (x, y), formations, value, rule) for team in range(2))
    deviations = tuple(filter(None, found))
    return SaddlePoint(formations, value, deviations, proved=is_exact and bool(deviations))


def read_strengths(strength: object) -> tuple[Fraction, Fraction]:
    """Both teams' total strengths."""
    totals = []
    for team, given in zip(TEAMS, read_pair(strength, "strength"), strict=True):
        if not (total := read_strength(given, f"{team}'s strength")):
            raise InputError(f"{team}'s strength must be more than 0")
        if total.denominator > 10**_STRENGTH_DIGITS:
            raise TooLargeError(f"{team}'s strength has more than {_STRENGTH_DIGITS} decimals")
        totals.append(total)
    return totals[0], totals[1]


def closed_form(sectors: int, edge: Real) -> list[Real]:
    """The shares, from the goal of the team whose odds are `edge` in every sector."""
    terms = [edge**j for j in range(sectors // 2 + 1)]
    unit = sum(terms) * len(terms)
    rear = [sum(terms[j:]) / unit for j in reversed(range(len(terms)))]
    return rear + [sum(terms[:j]) / unit for j in reversed(range(1, len(terms)))]


def is_concave(sectors: int, power: Real) -> bool:
    """Whether the log odds are concave in a team's strengths, which proves the saddle point.

    Midfield and the far half always are. The own half's resistance is a sum of products of up to m
    strengths, each to the power, and those are concave if m * power is at most 1.
    """
    return power * (sectors // 2) <= 1


def _deviation(
    team: int,
    strengths: tuple[Fraction, Fraction],
    formations: tuple[Formation, Formation],
    value: Real,
    rule: Power,
) -> Deviation | None:
    total, opposing = strengths[team], tuple(Fraction(s) for s in formations[1 - team])
    own, other = (
        np.log([float(s / strengths[t]) for s in formations[t]]) for t in (team, 1 - team)
    )
    lead = math.log(total / strengths[1 - team])
    opposition = ascent.Opposition(other[None], np.ones(1), lead, float(rule.exponent))
    starts = np.concatenate([ascent.variations(own), ascent.scattered(len(own), _RANDOM_STARTS)])
    summits, heights = ascent.climb(opposition, starts)
    [due], _ = opposition.log_odds(own[None])
    if (gain := heights.max() - due) < LEAST_GAIN:
        return None
    # The fewest decimals that keep nearly all the gain make an example that a reader can check.
    for decimals in range(2, 16):
        parts = _apportion(np.exp(summits[heights.argmax()]), 10**decimals)
        logs = [math.log(part / 10**decimals) if part else ascent.EMPTY for part in parts]
        if opposition.log_odds(np.array([logs]))[0][0] - due > 0.98 * gain:
            break
    formation = tuple(total * part / 10**decimals for part in parts)
    a, b = (opposing, formation) if team else (formation, opposing)
    chance = chance_between(a, b, rule)
    if isinstance(chance, Fraction) and not (chance < value if team else chance > value):
        raise SolverError("a deviation that gains in floats does not gain exactly")
    return Deviation(TEAMS[team], formation, chance)


def _apportion(shares: Floats, total: int) -> list[int]:
    """Whole numbers in proportion, by largest remainders."""
    fractions = list(map(Fraction, shares.tolist()))
    quotas = [share * total / sum(fractions) for share in fractions]
    parts = [int(quota) for quota in quotas]
    for at in sorted(range(len(parts)), key=lambda at: -(quotas[at] % 1))[: total - sum(parts)]:
        parts[at] += 1
    return parts
