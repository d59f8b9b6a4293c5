"""The base class of every game that the engine solves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from blockgames.errors import InputError

if TYPE_CHECKING:
    from blockgames.progress import OnProgress
    from blockgames.zerosum.certificate import Certificate
    from blockgames.zerosum.form import SequenceForm
    from blockgames.zerosum.solution import Solution
    from blockgames.zerosum.storage import NamedStrategy

SolutionType = TypeVar("SolutionType", bound="Solution", covariant=True)


class Game(ABC, Generic[SolutionType]):
    """A two-player game in which the first player wins what the second loses.

    The members with a leading underscore are between a game and the engine, and may change.
    """

    _solution_type: type[SolutionType]

    @property
    @abstractmethod
    def players(self) -> tuple[str, str]:
        """The players' names, in the order of `Solution.strategies`."""

    @cached_property
    def _form(self) -> SequenceForm:
        return self._build_form()

    @abstractmethod
    def _build_form(self) -> SequenceForm:
        """Make the sequence form. It is called once, when it is first needed."""

    @abstractmethod
    def _description(self) -> dict[str, Any]:
        """What a saved solution holds of the game: JSON data with a `kind`."""

    @abstractmethod
    def _guarantees_by_enumeration(
        self, strategies: tuple[NamedStrategy, NamedStrategy], progress: OnProgress
    ) -> Certificate | None:
        """What saved strategies guarantee, found with no help from `_form`; None if too slow."""

    def _player_index(self, player: int | str) -> int:
        for index, name in enumerate(self.players):
            if player in (index, name):
                return index
        first, second = self.players
        raise InputError(f"the player is 0, 1, {first!r} or {second!r}, not {player!r}")

    def __getstate__(self) -> dict[str, Any]:
        # What is cached lives in Rust, and is rebuilt where it is needed.
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }
