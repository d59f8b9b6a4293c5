"""All of one team's formations of whole players, valued together against one of the other's."""

from collections.abc import Sequence
from itertools import chain, combinations
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames._support.numbers import whole
from blockgames.errors import InputError, TooLargeError
from blockgames.teamball import ball
from blockgames.teamball.ball import Floats, Integers
from blockgames.teamball.rules import Odds

Indices: TypeAlias = NDArray[np.intp]
Among: TypeAlias = NDArray[np.integer] | slice
"""Some of a squad's formations."""
Meeting: TypeAlias = tuple[Indices, Indices]
"""Own and opposing spare players, which index the tables of odds."""

MOST_PLAYERS = 100
MOST_FORMATIONS = 500_000


class Squad:
    """A team that sees the pitch from its own goal. Every chance here is its own.

    `logs` and `ratios` hold the odds for each number of own and opposing players, less `least`.
    """

    def __init__(
        self, sectors: int, players: int, least: int, logs: Floats, ratios: Integers | None
    ) -> None:
        self._least, self._logs, self._ratios = least, logs, ratios
        self._middle = middle = sectors // 2
        self.spare = _compositions(players - least * sectors, sectors)
        # Far fewer halves than formations differ, so each is walked once.
        self._own, self._own_of = _distinct(self.spare[:, :middle])
        self._far, self._far_of = _distinct(self.spare[:, :middle:-1])

    def __len__(self) -> int:
        return len(self.spare)

    @property
    def is_exact(self) -> bool:
        """Whether the rule gave only rational odds."""
        return self._ratios is not None

    def formation(self, index: int) -> tuple[int, ...]:
        """The players in each sector."""
        return tuple(int(spare) + self._least for spare in self.spare[index])

    def float_chances(
        self, opposing: Indices, among: Among = slice(None), *, of_losing: bool = False
    ) -> Floats:
        """Each formation's chance against a row of the other squad's `spare`.

        The chance `of_losing` is not found by subtraction, so it keeps its digits when it is tiny.
        """
        (own, own_of), midfield, (far, far_of) = self._meetings(opposing, among)
        own_resistance, own_trap = ball.float_half(-self._logs[own])
        far_resistance, far_trap = ball.float_half(self._logs[far])
        ours = own_resistance[own_of], own_trap[own_of]
        theirs = far_resistance[far_of], far_trap[far_of]
        if of_losing:
            return ball.float_chances(-self._logs[midfield], theirs, ours)
        return ball.float_chances(self._logs[midfield], ours, theirs)

    def exact_chances(
        self, opposing: Indices, among: Among = slice(None)
    ) -> tuple[Integers, Integers]:
        """The numerators and denominators of `float_chances`."""
        assert self._ratios is not None
        on, back = self._ratios
        (own, own_of), midfield, (far, far_of) = self._meetings(opposing, among)
        own_top, own_bottom, own_trap = ball.exact_half(back[own], on[own])
        far_top, far_bottom, far_trap = ball.exact_half(on[far], back[far])
        return ball.exact_chances(
            on[midfield],
            back[midfield],
            (own_top[own_of], own_bottom[own_of], own_trap[own_of]),
            (far_top[far_of], far_bottom[far_of], far_trap[far_of]),
        )

    def _meetings(
        self, opposing: Indices, among: Among
    ) -> tuple[tuple[Meeting, Indices], Meeting, tuple[Meeting, Indices]]:
        """The own half, midfield and the far half. With a half comes each formation's place."""
        middle = self._middle
        own, own_of = _needed(self._own, self._own_of[among])
        far, far_of = _needed(self._far, self._far_of[among])
        return (
            ((own, opposing[:middle:-1, None]), own_of),
            (self.spare[among, middle], opposing[middle]),
            ((far, opposing[:middle, None]), far_of),
        )


def squads(
    sectors: int, players: tuple[int, int], least: int, table: Sequence[Sequence[Odds]]
) -> tuple[Squad, Squad]:
    """A's squad and B's. The table has the odds in a sector, by A's and B's spare players."""
    a, b = players
    logs = np.array([[cell.logarithm for cell in row] for row in table])
    ratios = None
    if all(cell.ratio for row in table for cell in row):
        ratios = np.array([[cell.ratio for cell in row] for row in table], dtype=object)
    return (
        Squad(sectors, a, least, logs, None if ratios is None else ratios.transpose(2, 0, 1)),
        Squad(sectors, b, least, -logs.T, None if ratios is None else ratios.T[::-1]),
    )


def read_size(given: object, team: str, sectors: int, least: int) -> int:
    """The number of a team's players, who must fit the pitch and the limits."""
    players = whole(given, f"the number of {team}'s players", least=1)
    if players > MOST_PLAYERS:
        raise TooLargeError(
            f"{team} has more than {MOST_PLAYERS} players; treat its strength as divisible"
        )
    if players < least * sectors:
        raise InputError(
            f"{team} has too few players ({players}) for one in each of {sectors} sectors; "
            "allow empty sectors with --empty, or give fewer --sectors"
        )
    if (count := comb(players - least * sectors + sectors - 1, sectors - 1)) > MOST_FORMATIONS:
        raise TooLargeError(
            f"{team} has {count:,} formations, and the limit is {MOST_FORMATIONS:,}"
        )
    return players


def _compositions(total: int, parts: int) -> Indices:
    """Every way to write `total` as an ordered sum, by stars and bars."""
    places = total + parts - 1
    bars = np.fromiter(chain.from_iterable(combinations(range(places), parts - 1)), np.intp)
    return np.diff(bars.reshape(-1, parts - 1), prepend=-1, append=places) - 1


def _distinct(halves: Indices) -> tuple[Indices, Indices]:
    """The different rows as columns, and where each row went."""
    # The limit on formations keeps these codes within 64 bits.
    codes = np.ravel_multi_index(tuple(halves.T), tuple(halves.max(axis=0) + 1))
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return halves[first].T, inverse


def _needed(halves: Indices, chosen: Indices) -> tuple[Indices, Indices]:
    """The halves to walk and where the chosen ones are: for a few formations, only theirs."""
    if len(chosen) < halves.shape[1]:
        return halves[:, chosen], np.arange(len(chosen))
    return halves, chosen
