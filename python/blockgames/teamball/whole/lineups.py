"""The names of whole formations, as the engine's solutions and saved files hold them."""

from collections.abc import Sequence
from typing import Any

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError
from blockgames.teamball.pitch import ONLY_SET
from blockgames.teamball.whole.squad import Squad


class Lineup(tuple[int, ...]):
    """A formation of whole players. It equals the plain tuple, and prints as 1-3-4-2-1."""

    __slots__ = ()

    def __str__(self) -> str:
        return "-".join(map(str, self))


class LineupLabels:
    """One team's `Labels`."""

    def __init__(self, squad: Squad) -> None:
        self._lineups = _Lineups(squad)

    def __len__(self) -> int:
        return 1

    def information_set(self, index: int) -> str:
        return ONLY_SET

    def actions(self, index: int) -> Sequence[Lineup]:
        return self._lineups

    def find(self, information_set: object) -> int:
        if str(information_set) != ONLY_SET:
            raise InputError(
                f"a team's one set is {ONLY_SET!r}, not {excerpt(repr(information_set))}"
            )
        return 0


class _Lineups(Sequence[Lineup]):
    """Every formation of a squad, made only when it is asked for."""

    def __init__(self, squad: Squad) -> None:
        self._squad = squad

    def __len__(self) -> int:
        return len(self._squad)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return Lineup(self._squad.formation(index))
