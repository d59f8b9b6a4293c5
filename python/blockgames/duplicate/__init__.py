"""Duplicate tournaments: skill apart from the luck of the deal, after Yu and Cowan (1995).

>>> from blockgames import duplicate
>>> duplicate.Design(duplicate.mitchell(7)).is_connected
False
"""

from blockgames.duplicate.design import Design
from blockgames.duplicate.estimates import Estimate, SkillTest
from blockgames.duplicate.files.reading import read_results, read_schedule
from blockgames.duplicate.fitting import Fit, fit
from blockgames.duplicate.movements import howell, mitchell, round_robin
from blockgames.duplicate.results import Results, Schedule
from blockgames.duplicate.scales import Scale
from blockgames.duplicate.simulation import Simulation, simulate

__all__ = [
    "Design",
    "Estimate",
    "Fit",
    "Results",
    "Scale",
    "Schedule",
    "Simulation",
    "SkillTest",
    "fit",
    "howell",
    "mitchell",
    "read_results",
    "read_schedule",
    "round_robin",
    "simulate",
]
