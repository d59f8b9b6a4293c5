"""What a fit reports: estimates with their intervals, and the test of equal skills."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """A number with its standard error and interval. Those are None if there are too few games."""

    value: float
    """The estimate."""
    standard_error: float | None
    """Its standard deviation."""
    low: float | None
    """The interval's lower end."""
    high: float | None
    """Its upper end."""


@dataclass(frozen=True)
class SkillTest:
    """The F test of whether skills differ at all."""

    f: float
    """The statistic."""
    degrees_of_freedom: tuple[int, int]
    """Those of the skills, and those of the noise."""
    p: float
    """The chance of so large a statistic if all skills are equal."""
