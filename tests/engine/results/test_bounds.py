from fractions import Fraction

import blockgames as bg
from blockgames import endings, teamball


def test_bounded_results_share_one_type():
    exact = [
        bg.Certificate(Fraction(1, 3), Fraction(1, 2)),
        endings.SweptEnding("A53", *map(Fraction, ["2", "2", "3/2", "7/4"])),
        endings.Ending().solve("block"),
        teamball.solve(sectors=3, players=(5, 4)),
    ]
    numerical = [
        teamball.solve(sectors=3, players=(5, 4), rule=teamball.Power(1.5)),
        # Its figures are fractions, but only a search says that no deviation gains.
        teamball.solve(sectors=5, strength=(11, 10)),
    ]
    assert all(isinstance(result, bg.Bounds) for result in exact + numerical)
    assert [result.gap for result in exact] == [Fraction(1, 6), Fraction(1, 4), 0, 0]
    assert [result.is_exact for result in exact + numerical] == [True] * 4 + [False] * 2
