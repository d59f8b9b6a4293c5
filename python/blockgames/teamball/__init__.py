"""Cowan's Teamball: two teams spread their strength over the sectors of a pitch.

>>> from blockgames import teamball
>>> teamball.solve(sectors=5, players=(11, 10)).value
Fraction(4, 7)
"""

from blockgames.teamball.ball import chance
from blockgames.teamball.divisible.region import SaddleLimits, saddle_limits
from blockgames.teamball.divisible.saddle import saddle_point
from blockgames.teamball.pitch import read_formations, spell_formation
from blockgames.teamball.plots import USUAL_PITCHES, plot_formations, plot_region
from blockgames.teamball.rules import Difference, Power
from blockgames.teamball.solution import Deviation, SaddlePoint, TeamballSolution
from blockgames.teamball.solver import solve
from blockgames.teamball.whole.solver import TOLERANCE

__all__ = [
    "TOLERANCE",
    "USUAL_PITCHES",
    "Deviation",
    "Difference",
    "Power",
    "SaddleLimits",
    "SaddlePoint",
    "TeamballSolution",
    "chance",
    "plot_formations",
    "plot_region",
    "read_formations",
    "saddle_limits",
    "saddle_point",
    "solve",
    "spell_formation",
]
