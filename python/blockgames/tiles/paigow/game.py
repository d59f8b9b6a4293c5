"""Pai Gow tiles as casinos play it; docs/pai-gow.md gives the rules."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, TypeAlias

from blockgames._support.files import FilePath
from blockgames._support.numbers import Number, exact, excerpt, spell, whole
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.file_format import member
from blockgames.errors import InputError
from blockgames.games.questions import solve
from blockgames.progress import OnProgress
from blockgames.tiles.game import Seat, read_commission, read_seat
from blockgames.tiles.paigow import audits, house_ways, simulation, ways
from blockgames.tiles.paigow.audits import Audit, Evaluation
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.simulation import TableResult
from blockgames.tiles.paigow.way_file import read_way
from blockgames.tiles.paigow.ways import Way
from blockgames.tiles.setting import read_tiles
from blockgames.tiles.solution import Advice, TileSolution, advise

GivenWay: TypeAlias = FilePath | Strategy | Mapping[Any, Any] | Callable[[Any], Any]

WAYS = (*house_ways.RULES, "equilibrium")
"""The names of the built-in ways of setting hands."""


@dataclass(frozen=True, init=False, repr=False)
class PaiGow(PaiGowRules):
    """Pai Gow from the side of one seat, whose wins pay `1 - commission`.

    `solve` finds what the seat can guarantee. In an `equilibrium`, the other seat pays too.
    With `split_gee_joon`, the 2-4 outranks the fives as a single tile and the 1-2 does not.

    Wherever a way of setting hands is asked for, it may be one of `foxwoods`, `jb-easy`,
    `best-low`, `best-high` and `equilibrium`, the path of a CSV file, a function of the hand, or a
    strategy.
    """

    kind = "paigow"

    commission: Fraction
    """The house's share of the seat's wins."""
    seat: Seat
    """Whose side is taken: `player` or `banker`."""
    split_gee_joon: bool
    """Whether the 2-4 outranks the fives as a single tile."""

    def __init__(
        self, *, commission: Number = "5%", seat: str = "player", split_gee_joon: bool = False
    ) -> None:
        vars(self).update(
            commission=read_commission(commission),
            seat=read_seat(seat),
            split_gee_joon=bool(split_gee_joon),
        )

    def __repr__(self) -> str:
        commission = repr(spell(self.commission)) if self.commission else 0
        variant = ", split_gee_joon=True" if self.split_gee_joon else ""
        return f"PaiGow(commission={commission}, seat={self.seat!r}{variant})"

    def score(self, duo: object) -> int:
        """The strength of two tiles. The greater wins, and the banker wins on equal ones."""
        kinds = read_tiles(self.dominoes, duo)
        if len(kinds) != 2:
            raise InputError(f"a duo has 2 tiles, not {len(kinds)}")
        return self.dominoes.duo_score(max(kinds), min(kinds))

    def way(self, way: GivenWay) -> Way:
        """Tabulate a way. `equilibrium` is the strategy that guarantees this game's seat most."""
        if isinstance(way, Strategy):
            if getattr(way.game, "dominoes", None) != self.dominoes:
                raise InputError(f"that strategy is for {way.game!r}, which has other hands")
            return way if isinstance(way, Way) else Way(self, way.plan, "a strategy")
        if isinstance(way, Mapping):
            by_hand = {self.read_hand(hand): setting for hand, setting in way.items()}
            return ways.from_function(self, lambda hand: by_hand.get(hand, {}), "the mapping")
        if callable(way):
            return ways.from_function(self, way, getattr(way, "__name__", "the function"))
        if built_in_name(way) in house_ways.RULES:
            return ways.from_rule(self, built_in_name(way))
        if built_in_name(way) == "equilibrium":
            return Way(self, self._solution.strategies[0].plan, "equilibrium")
        if isinstance(way, os.PathLike) or (isinstance(way, str) and {*way} & {*"./\\"}):
            return read_way(self, way)
        raise InputError(
            f"{excerpt(repr(way))} is not a file such as my.csv, nor one of {', '.join(WAYS)}"
        )

    def best_reply(self, against: GivenWay) -> Way:
        """The seat's best way against a known one. Ties go to the better low duo."""
        return audits.best_reply(self, 0, self._other_seat.way(against))

    def evaluate(self, way: GivenWay, *, against: GivenWay) -> Evaluation:
        """Count every deal when the seat plays `way`, which may also be `best-reply`."""
        opposing = self._other_seat.way(against)
        own = self.best_reply(opposing) if built_in_name(way) == "best-reply" else self.way(way)
        return audits.evaluate(self, own, opposing)

    def banking_edge(self, way: GivenWay, *, against: GivenWay, share: Number) -> Fraction:
        """The house edge against someone who banks `share` of the hands, one against one."""
        banked = exact(share, "the share of hands banked")
        if not 0 <= banked <= 1:
            raise InputError(f"the share of hands banked must be from 0 to 1, not {share}")
        player, banker = (
            self.in_seat(seat).evaluate(way, against=against) for seat in ("player", "banker")
        )
        return (1 - banked) * player.edge + banked * banker.edge

    def audit(self, way: GivenWay, *, own: bool = False) -> Audit:
        """Meet a way with its best reply, and list the hands that it could set better.

        The way is the house's: it sits opposite this game's seat and collects the commission. With
        `own`, it is the way of the seat itself.
        """
        player = 0 if own else 1
        if built_in_name(way) == "equilibrium":
            way = Way(self, self._solution.strategies[player].plan, "equilibrium")
        tabulated = (self if own else self._other_seat).way(way)
        return audits.audit(self, tabulated, player, self._solution.value)

    def advise(self, hand: object, *, against: GivenWay | None = None) -> tuple[Advice, ...]:
        """Each setting of a hand, best first: against a way, or by default the worst opponent."""
        held = self.read_hand(hand)
        if against is None:
            return self._solution.advise(held)
        opposing = self._other_seat.way(against)
        return advise(self, held, self.best_reply(opposing), opposing.plan)

    def table(
        self,
        way: GivenWay = "foxwoods",
        *,
        against: GivenWay = "foxwoods",
        players: int = 7,
        rounds: int = 1_000_000,
        seed: int = 0,
        progress: OnProgress = None,
    ) -> TableResult:
        """Simulate the banker, whatever this game's seat, against players who each bet 1."""
        if whole(players, "players", least=1) > simulation.MOST_PLAYERS:
            raise InputError(
                f"one deck serves at most {simulation.MOST_PLAYERS} players, not {players}"
            )
        rounds, seed = (
            whole(rounds, "rounds", least=simulation.FEWEST_ROUNDS),
            whole(seed, "seed", least=0),
        )
        tabulated = self.in_seat("banker").way(way), self.in_seat("player").way(against)
        return simulation.simulate(self, tabulated, players, rounds, seed, progress)

    @cached_property
    def _solution(self) -> TileSolution:
        return solve(self)

    def describe(self) -> dict[str, Any]:
        return {
            "commission": spell(self.commission),
            "seat": self.seat,
            "split_gee_joon": self.split_gee_joon,
        }

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        return cls(
            commission=member(description, "commission", str),
            seat=member(description, "seat", str),
            split_gee_joon=member(description, "split_gee_joon", bool),
        )


def built_in_name(way: object) -> str:
    """A way's name as `WAYS` would spell it ("jb-easy" for "JB Easy"), or "" if it is no text."""
    return way.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(way, str) else ""
