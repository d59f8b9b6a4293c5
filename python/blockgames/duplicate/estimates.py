"""What a fit reports: estimates with their intervals, and the test of equal skills."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """A number with its standard error and interval. Those are None if there are too few games."""

    value: float
    """The estimated number."""
    standard_error: float | None
    """The standard deviation of the estimate."""
    low: float | None
    """The lower end of the confidence interval."""
    high: float | None
    """The upper end of the confidence interval."""


@dataclass(frozen=True)
class SkillTest:
    """The F test of whether skills differ at all."""

    f: float
    """The F statistic."""
    degrees_of_freedom: tuple[int, int]
    """The degrees of freedom of the skills, and then of the noise."""
    p: float
    """The chance of so large a statistic if all skills are equal."""
