"""The base class of every game that the engine solves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from blockgames.errors import InputError

if TYPE_CHECKING:
    from blockgames.engine.model.form import Mask, SequenceForm
    from blockgames.engine.model.nodes import Node
    from blockgames.engine.results.certificate import Certificate
    from blockgames.engine.results.file_format import NamedStrategy
    from blockgames.engine.results.solution import Solution
    from blockgames.progress import OnProgress

SolutionType = TypeVar("SolutionType", bound="Solution", covariant=True)


class Game(ABC, Generic[SolutionType]):
    """A two-player game in which one player's gain is the other's loss.

    The members with a leading underscore are between a game and the engine, and may change.
    """

    _title: str = ""
    _total: Fraction = Fraction(0)
    _notices: tuple[str, ...] = ()
    _solution_type: type[SolutionType]

    @property
    @abstractmethod
    def players(self) -> tuple[str, str]:
        """The players' names, in the order of `Solution.strategies`."""

    @property
    def title(self) -> str:
        """The game's name, which may be empty."""
        return self._title

    @property
    def total(self) -> Fraction:
        """What the two players' payoffs add up to."""
        return self._total

    @property
    def notices(self) -> tuple[str, ...]:
        """What had to be assumed in reading the game."""
        return self._notices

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

    @abstractmethod
    def _count_sets(self, player: int) -> int:
        """The number of a player's labelled sets, found without building anything large."""

    @abstractmethod
    def _leaves(self) -> int:
        """The number of leaves in `_nodes`, or a little more."""

    @abstractmethod
    def _nodes(self) -> Iterator[Node]:
        """The game as a tree."""

    @abstractmethod
    def _undominated(self, sharp: bool, report: Callable[[int, int], None]) -> tuple[Mask, Mask]:
        """The sequences that survive dominance, where both spaces are flat."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self._description() == other._description()

    def __hash__(self) -> int:
        return hash(self.players)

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


def read_players(players: Sequence[str]) -> tuple[str, str]:
    """Two different names, checked."""
    match players:
        case [str(first), str(second)] if first != second:
            return first, second
    raise InputError(f"players should be two different names, not {players!r}")
