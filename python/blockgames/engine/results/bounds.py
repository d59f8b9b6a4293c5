"""What all results share that place a game's value between two figures."""

from fractions import Fraction
from typing import Generic, TypeVar

Figure = TypeVar("Figure", Fraction, Fraction | float)


class Bounds(Generic[Figure]):
    """A result that places a value between two figures, each guaranteed by one side's strategy."""

    lower: Figure
    """The least that the value can be."""
    upper: Figure
    """The most that the value can be."""

    @property
    def gap(self) -> Figure:
        """The distance between the bounds, which is what the two best replies gain together."""
        return self.upper - self.lower

    @property
    def is_exact(self) -> bool:
        """Whether both bounds are proved in exact arithmetic. If not, they are numerical."""
        return isinstance(self.lower, Fraction) and isinstance(self.upper, Fraction)
