"""Three-card bridge endings in one suit, such as Truscott's.

>>> from blockgames import endings
>>> endings.Ending(dummy="A53", gone="2").solve().value
Fraction(1481, 840)
"""

from blockgames.endings.ending import Ending
from blockgames.endings.solution import Decision, EndingSolution, Lead
from blockgames.endings.sweeps import SweptEnding, sweep

__all__ = ["Decision", "Ending", "EndingSolution", "Lead", "SweptEnding", "sweep"]
