"""Teamball between whole players, as a game on the engine. Its matrix is never built."""

from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from blockgames._support.numbers import exact, spell
from blockgames.engine import (
    Enumerable,
    Savable,
    SavedStrategy,
    SequenceForm,
    Space,
    member,
)
from blockgames.engine.model.arrays import Floats, Indices
from blockgames.engine.model.game import Game
from blockgames.engine.model.ratios import Parts, RatioOperator
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.solution import Solution
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.matrices import GeneratedActions
from blockgames.errors import InputError, TooLargeError
from blockgames.games.lists import listed
from blockgames.progress import OnProgress
from blockgames.teamball.pitch import TEAMS, read_pair, read_sectors
from blockgames.teamball.rules import BallRule, Power, odds
from blockgames.teamball.whole import enumeration
from blockgames.teamball.whole.lineups import LineupLabels
from blockgames.teamball.whole.squad import Squad, read_size, squads

_MOST_GENERATED = 600


class Teamball(Game[Solution], Savable, Enumerable):
    """Each team picks a formation, and the payoff is A's chance of winning."""

    kind = "teamball"
    _total = Fraction(1)

    def __init__(self, sectors: object, players: object, rule: BallRule, *, empty: bool) -> None:
        self._sectors, self._least = read_sectors(sectors), 0 if empty else 1
        a, b = (
            read_size(given, team, self._sectors, self._least)
            for team, given in zip(TEAMS, read_pair(players, "players"), strict=True)
        )
        self._sizes = a, b
        xs, ys = (range(self._least, n - self._least * (self._sectors - 1) + 1) for n in (a, b))
        # A user's own rule is kept as this table, which can be saved and pickled where code cannot.
        self._odds = [[odds(rule, Fraction(x), Fraction(y)) for y in ys] for x in xs]
        self._power = rule if isinstance(rule, Power) else None

    def __repr__(self) -> str:
        return f"<{self.title}>"

    @property
    def title(self) -> str:
        return "Teamball: {} sectors, {} v {} players".format(self._sectors, *self._sizes)

    @property
    def players(self) -> tuple[str, str]:
        return TEAMS

    @cached_property
    def squads(self) -> tuple[Squad, Squad]:
        """A's formations and B's."""
        return squads(self._sectors, self._sizes, self._least, self._odds)

    def sequence_form(self) -> SequenceForm:
        a, b = self.squads
        spaces = Space([0, len(a)], [None]), Space([0, len(b)], [None])
        labels = LineupLabels(a), LineupLabels(b)
        return SequenceForm(spaces, _Chances(self.squads), Fraction(1), labels, is_dense=True)

    def guess(self, progress: OnProgress) -> tuple[Floats, Floats]:
        """Generate formations in floats, from each team's most even one."""
        a, b = (int(squad.spare.var(axis=1).argmin()) for squad in self.squads)
        return restrict_and_admit(
            _Pools(self.form, (a, b)), progress, stage="generating formations"
        )

    def describe(self) -> dict[str, Any]:
        rules = {"sectors": self._sectors, "players": list(self._sizes), "empty": not self._least}
        if self._power:
            return {**rules, "power": spell(self._power.exponent)}
        return {**rules, "chances": [list(map(spell, row)) for row in self._forward_chances()]}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        sectors, players = member(description, "sectors", int), member(description, "players", list)
        empty = member(description, "empty", bool)
        if "chances" in description:
            rule = _tabulated(member(description, "chances", list), least=0 if empty else 1)
        elif (rule := Power(member(description, "power", str))).exponent.denominator > 1:
            raise InputError('"power" should be a whole number, since no other gives exact chances')
        return cls(sectors, players, rule, empty=empty)

    def enumerate_guarantees(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> Certificate | None:
        pitch = enumeration.Pitch(self._sectors, self._least, self._forward_chances())
        return enumeration.guarantees(pitch, self._sizes, strategies, progress)

    def _forward_chances(self) -> list[list[Fraction]]:
        ratios = [[cell.ratio for cell in row if cell.ratio] for row in self._odds]
        return [[Fraction(on, on + back) for on, back in row] for row in ratios]


class _Chances(RatioOperator):
    """A earns its chance of winning, and B loses the same."""

    def __init__(self, squads: tuple[Squad, Squad]) -> None:
        self._squads, self.shape = squads, (len(squads[0]), len(squads[1]))

    def float_line(self, player: int, own: Indices, opposing: int) -> Floats:
        squad, other = self._squads[player], self._squads[1 - player].spare[opposing]
        among = slice(None) if len(own) == len(squad) else own
        chances = squad.float_chances(other, among, of_losing=player == 1)
        return -chances if player else chances

    def exact_line(self, player: int, own: Indices, opposing: int) -> Parts:
        other = self._squads[1 - player].spare[opposing]
        wins, total = self._squads[player].exact_chances(other, own)
        return wins - total if player else wins, total


class _Pools(GeneratedActions):
    def solve(self) -> tuple[Floats, Floats]:
        if max(map(len, self.pools)) > _MOST_GENERATED:
            raise TooLargeError(
                f"the solution needs more than {_MOST_GENERATED} formations to be tried; "
                "use fewer sectors, or no empty ones"
            )
        return super().solve()


def _tabulated(table: list[Any], least: int) -> BallRule:
    """The rule whose chances a file lists, from `least` players a side upwards."""
    rows = [listed(row, 'a row of "chances"') for row in table]

    def rule(a: Fraction, b: Fraction) -> Fraction:
        try:
            return exact(rows[int(a) - least][int(b) - least], '"chances"')
        except IndexError:
            raise InputError(f'"chances" has no entry for {a} against {b} players') from None

    return rule
