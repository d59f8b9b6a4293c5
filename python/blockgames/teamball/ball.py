"""The ball's walk, for many pitches at once: in whole numbers, and in logarithms.

Seen from midfield, each half has a *resistance* R: a ball that enters it stays away with chance
1/R. From the goal line inwards, R becomes 1 + R * (odds of a step inwards). A's odds are then the
odds in midfield, times the resistance of A's half, over that of B's.

A sector that always sends the ball inwards makes R infinite. A nearer one that always sends it
outwards then *traps* it, which scores 1/2.
"""

from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.teamball.pitch import GivenFormation, Real, read_formations
from blockgames.teamball.rules import RATIO, BallRule, odds

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[Any]
"""Python's integers, which cannot overflow."""
ExactHalf: TypeAlias = tuple[Integers, Integers, Flags]
FloatHalf: TypeAlias = tuple[Floats, Flags]


def chance(a: GivenFormation, b: GivenFormation, *, rule: BallRule = RATIO) -> Real:
    """A's chance of winning: a `Fraction` if the rule is rational, and otherwise a float.

    Each formation is listed from its own goal, as numbers or as text such as "3-5-3". A ball that
    can reach neither goal counts as half a win.

    >>> bg.teamball.chance((3, 5, 3), (4, 4, 2))
    Fraction(75, 131)
    """
    return chance_between(*read_formations(a, b), rule)


def chance_between(a: tuple[Fraction, ...], b: tuple[Fraction, ...], rule: BallRule) -> Real:
    """`chance`, for formations that have been checked."""
    sectors = [odds(rule, x, y) for x, y in zip(a, reversed(b), strict=True)]
    middle = len(sectors) // 2
    left, right = np.s_[:middle], np.s_[:middle:-1]
    if all(sector.ratio for sector in sectors):
        on, back = np.array([sector.ratio for sector in sectors], dtype=object).T[:, :, None]
        halves = exact_half(back[left], on[left]), exact_half(on[right], back[right])
        [wins], [total] = exact_chances(on[middle], back[middle], *halves)
        return Fraction(wins, total)
    logs = np.array([[sector.logarithm] for sector in sectors])
    return float(float_chances(logs[middle], float_half(-logs[left]), float_half(logs[right]))[0])


def exact_half(outwards: Integers, inwards: Integers) -> ExactHalf:
    """The resistance's numerator and denominator, and whether a ball that stays is trapped.

    The rows are the sectors from the goal line inwards, and the columns are pitches.
    """
    top = bottom = np.ones(outwards.shape[1], dtype=object)
    trapped = np.zeros(outwards.shape[1], dtype=bool)
    for out, back in zip(outwards, inwards, strict=True):
        bottom = out * bottom
        top = bottom + back * top
        caught = top == 0
        top[caught] = bottom[caught] = 1
        trapped |= caught
    return top, bottom, trapped


def exact_chances(
    on: Integers, back: Integers, own: ExactHalf, far: ExactHalf
) -> tuple[Integers, Integers]:
    """Numerators and denominators of the chance, from the odds in midfield and the two halves."""
    (own_top, own_bottom, own_trap), (far_top, far_bottom, far_trap) = own, far
    ahead, behind = on * own_top * far_bottom, back * far_top * own_bottom
    wins, total = np.where(far_trap, ahead, 2 * ahead), 2 * (ahead + behind)
    wins[own_trap] += behind[own_trap]
    caught = total == 0
    wins[caught], total[caught] = 1, 2
    return wins, total


def float_half(outwards: Floats) -> FloatHalf:
    """`exact_half` in logarithms, so that long odds neither overflow nor pass for certainties."""
    resistance = np.zeros(outwards.shape[1])
    trapped = np.zeros(outwards.shape[1], dtype=bool)
    with np.errstate(invalid="ignore"):  # Infinity less infinity is a trap.
        for out in outwards:
            resistance = np.logaddexp(0, resistance - out)
            caught = np.isnan(resistance)
            resistance[caught] = 0
            trapped |= caught
    return resistance, trapped


def float_chances(midfield: Floats, own: FloatHalf, far: FloatHalf) -> Floats:
    """`exact_chances` from logarithms."""
    (own_resistance, own_trap), (far_resistance, far_trap) = own, far
    with np.errstate(invalid="ignore", over="ignore"):
        ahead = 1 / (1 + np.exp(far_resistance - own_resistance - midfield))
    chances = ahead * (1 - far_trap / 2) + (1 - ahead) * own_trap / 2
    return np.where(np.isnan(chances), 0.5, chances)
