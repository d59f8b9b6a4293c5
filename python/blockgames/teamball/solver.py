"""One way in to the games with whole players and with divisible strength."""

from fractions import Fraction

from blockgames._support.numbers import Number
from blockgames.errors import InputError
from blockgames.progress import OnProgress
from blockgames.teamball.divisible.mixed import solve_mixed
from blockgames.teamball.divisible.saddle import read_strengths, saddle_point
from blockgames.teamball.rules import RATIO, BallRule, Power
from blockgames.teamball.solution import Mixture, TeamballSolution
from blockgames.teamball.whole.game import Teamball
from blockgames.teamball.whole.solver import solve_players


def solve(
    *,
    sectors: int,
    players: tuple[int, int] | None = None,
    strength: tuple[Number, Number] | None = None,
    rule: BallRule = RATIO,
    empty: bool = False,
    progress: OnProgress = None,
) -> TeamballSolution:
    """A's chance with best play, and how each team should line up.

    Give either whole `players`, at least one a sector unless `empty` is set, or a `strength` that
    each team divides as it likes. For the latter the answer is the closed form if no deviation
    from it is found, and otherwise a numerical mixture.

    >>> bg.teamball.solve(sectors=5, players=(11, 10)).value
    Fraction(4, 7)
    """
    if (players is None) == (strength is None):
        raise InputError("give either players or strength")
    if strength is None:
        return solve_players(Teamball(sectors, players, rule, empty=empty), progress)
    strength = read_strengths(strength)
    saddle = saddle_point(sectors=sectors, strength=strength, rule=rule)
    if isinstance(rule, Power) and not saddle.holds:
        return solve_mixed(saddle, strength, float(rule.exponent), progress)
    first, second = (Mixture({formation: Fraction(1)}) for formation in saddle.formations)
    return TeamballSolution(
        value=saddle.value,
        strategies=(first, second),
        lower=saddle.value,
        upper=saddle.value,
        certified=saddle.proved and isinstance(saddle.value, Fraction),
        pure=None,
        formation_counts=None,
        saddle_point=saddle,
    )
