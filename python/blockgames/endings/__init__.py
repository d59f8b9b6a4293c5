"""Three-card bridge endings in one suit, such as Truscott's.

>>> from blockgames import endings
>>> endings.Ending(dummy="A53", gone="2").solve().value
Fraction(1481, 840)
"""

from blockgames.endings.decisions import Decision, Lead
from blockgames.endings.ending import Ending
from blockgames.endings.solution import EndingSolution
from blockgames.endings.summary import Play, Summary
from blockgames.endings.sweeps import SweptEnding, sweep
from blockgames.endings.weights import read_weights

__all__ = [
    "Decision",
    "Ending",
    "EndingSolution",
    "Lead",
    "Play",
    "Summary",
    "SweptEnding",
    "read_weights",
    "sweep",
]
