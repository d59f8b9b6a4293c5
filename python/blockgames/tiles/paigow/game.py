"""Pai Gow tiles as casinos play it; docs/casinos/pai-gow.md gives the rules."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, TypeAlias, cast

from blockgames._support.documents import member
from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import (
    Number,
    counted,
    exact,
    excerpt,
    percentage_hint,
    spell,
    whole,
)
from blockgames.engine.model.labels import distinct_names
from blockgames.engine.model.strategy import Strategy
from blockgames.errors import InputError
from blockgames.games.hands import Hand
from blockgames.games.questions import solve
from blockgames.progress import OnProgress
from blockgames.tiles.evaluation import Evaluation
from blockgames.tiles.game import Seat, read_commission, read_seat
from blockgames.tiles.paigow import cards, differences, evaluations, simulation, ways
from blockgames.tiles.paigow.audits import MOST_CHANGES, Audit, Auditor
from blockgames.tiles.paigow.cards import Card
from blockgames.tiles.paigow.csv_ways import read_csv_way
from blockgames.tiles.paigow.differences import Diff
from blockgames.tiles.paigow.dominoes import Dominoes
from blockgames.tiles.paigow.hands import Duo, PaiGowHand
from blockgames.tiles.paigow.reports import BEST_REPLY, COPY, Report
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.simulation import TableResult
from blockgames.tiles.paigow.ways import Way
from blockgames.tiles.setting import HAND_SIZE, read_tiles
from blockgames.tiles.solution import Advice, TileSolution, advise

GivenWay: TypeAlias = FilePath | Strategy | Mapping[Any, Any] | Callable[[Any], Any]

_WORDED = ("foxwoods", "jb-easy", "best-low", "best-high")
WAYS = (*_WORDED, "equilibrium")
"""The names of the built-in ways of setting hands."""


@dataclass(frozen=True, init=False, repr=False)
class PaiGow(PaiGowRules):
    """Pai Gow from the side of one seat, whose wins pay `1 - commission`.

    `solve` finds what the seat can guarantee. In an `equilibrium`, the other seat pays too.
    With `split_gee_joon`, the 2-4 outranks the fives as a single tile and the 1-2 does not.
    The tiles in `seen` are out of the deck, and both seats know it.

    Wherever a way of setting hands is asked for, it may be one of `foxwoods`, `jb-easy`,
    `best-low`, `best-high` and `equilibrium`, the path of a `.way` or CSV file, a function of the
    hand, or a strategy.

    >>> result = bg.PaiGow().evaluate("jb-easy", against="foxwoods")
    >>> f"{float(result.edge):.4%}"
    '1.8643%'
    """

    kind = "paigow"

    commission: Fraction
    """The house's share of the seat's wins."""
    seat: Seat
    """Whose side is taken: `player` or `banker`."""
    split_gee_joon: bool
    """Whether the 2-4 outranks the fives as a single tile."""
    seen: Hand
    """The tiles that cannot be dealt, best first."""

    def __init__(
        self,
        *,
        commission: Number = "5%",
        seat: str = "player",
        split_gee_joon: bool = False,
        seen: str | Iterable[object] = (),
    ) -> None:
        with naming("the seen tiles"):
            dominoes = Dominoes(bool(split_gee_joon)).without(seen)
            if (left := sum(dominoes.copies)) < 2 * HAND_SIZE:
                raise InputError(f"two hands need {2 * HAND_SIZE} tiles, and {left} are left")
        vars(self).update(
            commission=read_commission(commission),
            seat=read_seat(seat),
            split_gee_joon=dominoes.split_gee_joon,
            seen=Hand(dominoes.tiles[kind] for kind in dominoes.gone),
            dominoes=dominoes,
        )

    def __repr__(self) -> str:
        commission = repr(spell(self.commission)) if self.commission else 0
        variant = ", split_gee_joon=True" if self.split_gee_joon else ""
        seen = f", seen={str(self.seen)!r}" if self.seen else ""
        return f"PaiGow(commission={commission}, seat={self.seat!r}{variant}{seen})"

    def read_hand(self, tiles: object) -> PaiGowHand:
        """The hand that four tiles make, given as a text or a collection, in any order."""
        with naming(f"with {self.seen} seen") if self.seen else nullcontext():
            return cast(PaiGowHand, super().read_hand(tiles))

    def read_duo(self, tiles: object) -> Duo:
        """The duo that two tiles make, given as a text or a collection, in either order."""
        dominoes = self.dominoes.whole
        kinds = sorted(read_tiles(dominoes, tiles), reverse=True)
        if len(kinds) != 2:
            raise InputError(f"a duo has 2 tiles, not {len(kinds)}")
        return Duo(dominoes.tiles[kind] for kind in kinds)

    def score(self, duo: object) -> int:
        """The strength of two tiles. The greater wins, and the banker wins on equal ones."""
        return self.dominoes.duo_score(*map(self.dominoes.kind, self.read_duo(duo)))

    def way(self, way: GivenWay) -> Way:
        """Tabulate a way. `equilibrium` is the strategy that guarantees this game's seat most."""
        if isinstance(way, Strategy):
            return self._way_of_strategy(way)
        if isinstance(way, Mapping):
            unseen = PaiGow(split_gee_joon=self.split_gee_joon)
            by_hand = {unseen.read_hand(hand): setting for hand, setting in way.items()}
            return ways.from_function(self, lambda hand: by_hand.get(hand, {}), "the mapping")
        if callable(way):
            return ways.from_function(self, way, getattr(way, "__name__", "the function"))
        if built_in_name(way) in _WORDED:
            from blockgames.tiles.paigow.worded_ways import built_in_way

            return built_in_way(self, built_in_name(way))
        if built_in_name(way) == "equilibrium":
            return Way(self, self._solution.strategies[0].plan, "equilibrium")
        if isinstance(way, os.PathLike) or (isinstance(way, str) and {*way} & {*"./\\"}):
            if not ways.is_for_rules(way):
                return read_csv_way(self, way)
            from blockgames.tiles.paigow.worded_ways import read_worded_way

            return read_worded_way(self, way)
        raise InputError(
            f"{excerpt(repr(way))} is not a file such as my.way or my.csv, "
            f"nor one of {', '.join(WAYS)}"
        )

    def _way_of_strategy(self, strategy: Strategy) -> Way:
        game = strategy.game
        if not (isinstance(game, PaiGow) and game.dominoes.includes(self.dominoes)):
            raise InputError(f"that strategy is for {game!r}, which has other hands")
        way = strategy if isinstance(strategy, Way) else Way(game, strategy.plan, "a strategy")
        if game.dominoes == self.dominoes:
            return way
        if way.rules:
            from blockgames.tiles.paigow.worded_ways import way_of_text

            return way_of_text(self, way.text, way.name)
        return ways.from_wider(self, way, way.name)

    def best_reply(self, against: GivenWay) -> Way:
        """The seat's best way against a known one. Ties go to the better low duo."""
        return evaluations.best_reply(self, 0, self._other_seat.way(against))

    def evaluate(self, way: GivenWay, *, against: GivenWay) -> Evaluation:
        """Count every deal when the seat plays `way`, which may also be `best-reply`."""
        opposing = self._other_seat.way(against)
        own = self.best_reply(opposing) if built_in_name(way) == "best-reply" else self.way(way)
        return evaluations.evaluate(self, own, opposing)

    def banking_edge(self, way: GivenWay, *, against: GivenWay, share: Number) -> Fraction:
        """The house edge against someone who banks `share` of the hands, one against one."""
        banked = exact(share, "the share of hands banked")
        if not 0 <= banked <= 1:
            cause = f"the share of hands banked must be from 0 to 1, not {share}"
            raise InputError(cause + percentage_hint(share))
        player, banker = (
            self.in_seat(seat).evaluate(way, against=against) for seat in ("player", "banker")
        )
        return (1 - banked) * player.edge + banked * banker.edge

    def audit(
        self,
        way: GivenWay,
        *,
        own: bool = False,
        against: GivenWay | None = None,
        changes: int = 0,
        progress: OnProgress = None,
    ) -> Audit:
        """Meet a way with its best reply, and list the hands that it could set better.

        The way is the house's: it sits opposite this game's seat and collects the commission. With
        `own`, it is the way of the seat itself. With `against`, it meets that way instead.
        `changes` asks for the best choice of so many hands to set otherwise.
        """
        count = whole(changes, "the number of changes", least=0, most=MOST_CHANGES)
        player = 0 if own else 1
        auditor = Auditor(self, player, self._way_of(player, way), self._solution.value)
        is_reply = against is None or built_in_name(against) == "best-reply"
        opposing = None if is_reply else self._way_of(1 - player, cast(GivenWay, against))
        return auditor.audit(opposing, count, progress)

    def diff(
        self,
        first: GivenWay,
        second: GivenWay,
        *,
        against: GivenWay = "foxwoods",
        house: bool = False,
    ) -> Diff:
        """List the hands on which two ways part, with what the second gains on each.

        The ways are the seat's own, as in `evaluate`, and either may be `best-reply`. With `house`,
        they sit opposite the seat and collect the commission.
        """
        player = 1 if house else 0
        opposing = self._way_of(1 - player, against)
        one, other = (
            evaluations.best_reply(self, player, opposing)
            if built_in_name(way) == "best-reply"
            else self._way_of(player, way)
            for way in (first, second)
        )
        return differences.diff(self, player, (one, other), opposing)

    def card(
        self, *, against: GivenWay = "foxwoods", rules: int = 10, progress: OnProgress = None
    ) -> Card:
        """Find at most so many simple rules that do well for the seat against a way."""
        count = whole(rules, "the number of rules", least=1, most=cards.MOST_RULES)
        return cards.card_against(self, self._other_seat.way(against), count, progress)

    def report(
        self, way: GivenWay, *, own: bool = False, against: Iterable[GivenWay] = ()
    ) -> Report:
        """Evaluate and audit the house's way, with the customer in each seat.

        It meets itself, its best reply and each way in `against`. With `own` it is the customer's.
        """
        player = 0 if own else 1
        tabulated = self._way_of(player, way)
        others = [self._way_of(1 - player, one) for one in listed_ways(against)]
        names = distinct_names([COPY, BEST_REPLY, *(other.name for other in others)])
        audits, results = {}, {}
        for seat in ("player", "banker"):
            game = self.in_seat(seat)
            audits[seat] = game.audit(tabulated, own=own)
            met = zip(names, [tabulated, audits[seat].reply, *others], strict=True)
            results[seat] = {
                name: evaluations.meeting(game, player, tabulated, other) for name, other in met
            }
        return Report(self, tabulated, own, results, audits)

    def _way_of(self, player: int, way: GivenWay) -> Way:
        """A way for this game's seat (0) or the house (1). `equilibrium` solves this game."""
        if built_in_name(way) == "equilibrium":
            return Way(self, self._solution.strategies[player].plan, "equilibrium")
        return (self._other_seat if player else self).way(way)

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
        most = sum(self.dominoes.copies) // HAND_SIZE - 1
        if whole(players, "players", least=1) > most:
            raise InputError(f"one deck serves at most {counted(most, 'player')}, not {players}")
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
            **({"seen": list(self.seen)} if self.seen else {}),
        }

    @property
    def file_version(self) -> int:
        """2 if tiles have been seen, which version 1 cannot say, and otherwise 1."""
        return 2 if self.seen else 1

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        return cls(
            commission=member(description, "commission", str),
            seat=member(description, "seat", str),
            split_gee_joon=member(description, "split_gee_joon", bool),
            seen=member(description, "seen", list) if "seen" in description else (),
        )


def listed_ways(ways: Iterable[GivenWay]) -> list[GivenWay]:
    """Some ways, where one may also be given alone."""
    is_one = isinstance(ways, str | os.PathLike | Mapping) or callable(ways)
    return [cast(GivenWay, ways)] if is_one else list(ways)


def built_in_name(way: object) -> str:
    """A way's name as `WAYS` would spell it ("jb-easy" for "JB Easy"), or "" if it is no text."""
    return way.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(way, str) else ""
