"""What each action of an information set is worth."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

AFTER_A_MISTAKE = (
    "only a mistake of the opponent leads here, so he is taken to pick evenly at each of his sets"
)


class ActionValues(dict[Any, Fraction]):
    """A dictionary from each action to what the player expects from it."""

    def __init__(
        self, values: Iterable[tuple[Any, Fraction]] = (), assumption: str | None = None
    ) -> None:
        super().__init__(values)
        self.assumption: str | None = assumption
        """What was assumed of the opponent, if it is not that he plays his optimal strategy."""

    def __repr__(self) -> str:
        return super().__repr__() + (f"  # {self.assumption}" if self.assumption else "")
