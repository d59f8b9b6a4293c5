"""The base class of every game that the engine solves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar

from blockgames._support.files import naming
from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.form_checks import check_form, check_second_form
from blockgames.errors import InputError
from blockgames.progress import OnProgress

Solved = TypeVar("Solved", covariant=True)


class Game(ABC, Generic[Solved]):
    """A two-player game.

    A new game needs only `players` and `sequence_form`. Give `players`, and `title` or `total` if
    you like, as attributes of the class or as properties. One player's gain is the other's loss,
    unless you write `second_form`. Saving, plain verification, export and dominance are further
    abilities, each a base class in `blockgames.engine`.
    """

    solution_type: type[Solved] | None = None
    """The subclass of `Solution` that solving the game returns, if it has one of its own."""

    equilibrium_type: type[Any] | None = None
    """The subclass of `Equilibrium` that `equilibrium` returns, if the game has one of its own."""

    why_no_total: str = "it has a second_form"
    """If the game is not constant-sum, the words with which a refusal shows that."""

    _title: str = ""
    _total: Fraction | None = Fraction(0)
    _notices: tuple[str, ...] = ()

    @property
    @abstractmethod
    def players(self) -> tuple[str, str]:
        """The players' names, in the order of `Solution.strategies`."""

    @property
    def title(self) -> str:
        """The game's name, which may be empty."""
        return self._title

    @property
    def total(self) -> Fraction | None:
        """What the two players' payoffs add up to, or None if the game is not constant-sum."""
        return self._total if self._second_form is None else None

    def require_total(self) -> Fraction:
        """What the two players' payoffs add up to. Raises `InputError` if that varies."""
        if self.total is None:
            raise InputError(
                f"the game is not constant-sum: {self.why_no_total}; "
                "use equilibrium, which finds a Nash equilibrium"
            )
        return self.total

    @property
    def notices(self) -> tuple[str, ...]:
        """What had to be assumed in reading the game."""
        return self._notices

    @property
    def sees_moves(self) -> bool:
        """Whether a player ever moves after seeing a move, so that he may have a mistake to answer.

        By default it is true only if a player can move twice.
        """
        return not self.form.is_flat

    @abstractmethod
    def sequence_form(self) -> SequenceForm:
        """Build the game's strategy spaces and payoff operator. It is called once, for `form`."""

    @cached_property
    def form(self) -> SequenceForm:
        """The game's sequence form, which is built and checked when it is first needed."""
        with naming(type(self).__name__):
            read_players(self.players)
        built = self.sequence_form()
        with naming(f"{type(self).__name__}.sequence_form"):
            return check_form(built)

    def second_form(self) -> SequenceForm | None:
        """If the game is not constant-sum, build `form` again with what the second player pays.

        So it is the zero-sum game in which he has his own payoffs. It is called only once.
        """
        return None

    @property
    def payoff_forms(self) -> tuple[SequenceForm, SequenceForm]:
        """For each player, the sequence form that has his payoffs, but for any constant `total`."""
        return self.form, self._second_form or self.form

    @cached_property
    def _second_form(self) -> SequenceForm | None:
        if (built := self.second_form()) is None:
            return None
        first = self.form
        with naming(f"{type(self).__name__}.second_form"):
            return check_second_form(built, first)

    def guess(self, progress: OnProgress) -> tuple[Floats, Floats] | None:
        """Each player's plan in floats, for the solver to start from. By default it finds its own.

        Only the speed depends on it, since every action is checked in the end.
        """
        return None

    def count_sets(self, player: int) -> int:
        """The number of a player's information sets.

        A game with a large form overrides this, so that a file which lacks sets is refused at once.
        """
        return len(self.form.labels[player])

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<{type(self).__name__}{title}>"

    def player_index(self, player: int | str) -> int:
        """0 for the first player and 1 for the second, who may be given by number or by name."""
        for index, name in enumerate(self.players):
            if player in (index, name):
                return index
        first, second = self.players
        raise InputError(f"the player is 0, 1, {first!r} or {second!r}, not {player!r}")

    def __getstate__(self) -> dict[str, Any]:
        return without_caches(self)


def without_caches(owner: object) -> dict[str, Any]:
    """The state to pickle. What is cached may live in Rust, and is rebuilt where it is needed."""
    return {
        name: value
        for name, value in vars(owner).items()
        if not isinstance(getattr(type(owner), name, None), cached_property)
    }


def is_built_in(game: object) -> bool:
    """Whether a game's class is one of this package's, and not a user's."""
    return type(game).__module__.startswith("blockgames.")


def lacking(game: object, ability: type, purpose: str) -> InputError:
    """The error that tells the author of a game how to give it an ability."""
    if is_built_in(game):
        return InputError(f"{type(game).__name__} cannot be {purpose}")
    needed = " and ".join(sorted(getattr(ability, "__abstractmethods__", ())))
    return InputError(
        f"{type(game).__name__} cannot be {purpose}; for that it must also derive from "
        f"blockgames.engine.{ability.__name__}" + (f", and define {needed}" if needed else "")
    )


def read_players(players: Sequence[str]) -> tuple[str, str]:
    """The players' names as a user gave them, which must be two and different."""
    match players:
        case [str(first), str(second)] if first != second:
            return first, second
    raise InputError(f"players should be two different names, not {players!r}")
