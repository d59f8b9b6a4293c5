"""Pai Gow Poker, and what can be asked of it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, TypeAlias

from blockgames._support.documents import member
from blockgames._support.files import FilePath
from blockgames._support.numbers import Number, excerpt, spell, whole
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.equilibrium import Equilibrium
from blockgames.engine.results.solution import Solution
from blockgames.engine.results.verification import load, open_saved
from blockgames.errors import InputError, TooLargeError
from blockgames.games.hands import Hand
from blockgames.games.questions import solve
from blockgames.poker import advice, audits, ways
from blockgames.poker.audits import Audit
from blockgames.poker.cards import RANKS, named, read_hand
from blockgames.poker.chart import Chart, chart_against, fitted
from blockgames.poker.holdings import Holding
from blockgames.poker.rules import PokerRules, Wheel
from blockgames.poker.solution import PokerSolution
from blockgames.poker.ways import HOUSE_WAYS, Way
from blockgames.progress import OnProgress
from blockgames.tiles import Advice, Evaluation, Setting, built_in_name
from blockgames.tiles.game import Seat, read_commission, read_seat

GivenWay: TypeAlias = (
    FilePath | Strategy | Solution | Equilibrium | Chart | Callable[[Holding], object]
)

WAYS = (*HOUSE_WAYS, "chart", "equilibrium")
"""The names of the built-in ways of setting hands."""

_FEWEST_RANKS, _LONGEST_DENOMINATOR = 4, 10**9


@dataclass(frozen=True, init=False, repr=False)
class PaiGowPoker(PokerRules[PokerSolution]):
    """Pai Gow Poker from the side of one seat, whose wins pay `1 - commission`.

    `solve` finds what the seat can guarantee. The wheel, A-2-3-4-5, is the `second` best straight
    or the `lowest`. The deck has the top `ranks` ranks and the joker. The attribute `hands` counts
    the hands that a seat can be dealt, and `deals` the equally likely deals of two.

    Wherever a way of setting hands is asked for, it may be one of `foxwoods`, `high-first`,
    `low-first`, `chart` and `equilibrium`, a solution or the path of a saved one, a strategy, a
    chart, or a function from a `Holding` to its low.

    >>> print(bg.PaiGowPoker().setting("As Ah Kd Qc 9h 5s 3c", "foxwoods"))
    As Ah 9h 5s 3c / Kd Qc
    """

    kind = "paigow-poker"
    solution_type = PokerSolution

    commission: Fraction
    """The house's share of the seat's wins."""
    seat: Seat
    """Whose side is taken: `player` or `banker`."""
    wheel: Wheel
    """Where A-2-3-4-5 stands among the straights: `second` or `lowest`."""
    ranks: int
    """The number of ranks in the deck, from the ace down."""

    def __init__(
        self,
        *,
        commission: Number = "5%",
        seat: str = "player",
        wheel: str = "second",
        ranks: int = 13,
    ) -> None:
        if (share := read_commission(commission)).denominator > _LONGEST_DENOMINATOR:
            raise TooLargeError(
                f"commission may have up to nine decimal places, or be a fraction such as 1/3, "
                f"not {excerpt(str(commission))}"
            )
        if (place := str(wheel).strip().lower()) not in ("second", "lowest"):
            raise InputError(f"the wheel is 'second' or 'lowest', not {excerpt(repr(wheel))}")
        ranks = whole(ranks, "ranks", least=_FEWEST_RANKS, most=len(RANKS))
        vars(self).update(commission=share, seat=read_seat(seat), wheel=place, ranks=ranks)

    def __repr__(self) -> str:
        commission = repr(spell(self.commission)) if self.commission else 0
        wheel = ", wheel='lowest'" * (self.wheel == "lowest")
        ranks = f", ranks={self.ranks}" * (self.ranks < len(RANKS))
        return f"PaiGowPoker(commission={commission}, seat={self.seat!r}{wheel}{ranks})"

    def in_seat(self, seat: str) -> Self:
        """The same game from the side of the given seat, which then pays the commission."""
        return self if read_seat(seat) == self.seat else self._other_seat

    def read_hand(self, cards: object) -> Hand:
        """Seven cards, given as a text or a collection in any order, from the highest."""
        return named(read_hand(cards, self.ranks))

    def read_setting(self, setting: object) -> Setting:
        """A high and a low, given as a pair or as a text with a slash. A foul is refused."""
        return advice.as_setting(advice.read_setting(self, setting))

    def way(self, way: GivenWay, *, progress: OnProgress = None) -> Way:
        """Tabulate a way for this game's seat.

        `chart` is fitted against `foxwoods`. `equilibrium` is the strategy that guarantees the seat
        most, and takes a solve. Of a solution, the strategy that it has for the seat is taken.
        """
        if isinstance(way, Solution | Equilibrium):
            ways.require_same(self, way.game, "that solution")
            way = way.strategies[way.game.player_index(self.seat)]
        if isinstance(way, Chart):
            way = way.way
        if isinstance(way, Strategy):
            ways.require_same(self, way.game, "that strategy")
            return way if isinstance(way, Way) else Way(self, way.plan, "a strategy")
        if callable(way):
            return ways.from_function(self, way, getattr(way, "__name__", "the function"), progress)
        if (name := built_in_name(way)) in HOUSE_WAYS:
            return ways.from_rule(self, name)
        if name == "chart":
            return fitted(self, self._opposing("foxwoods", progress), progress)[1]
        if name == "equilibrium":
            return Way(self, self._solution(progress).strategies[0].plan, name)
        if name == "best-reply":
            raise InputError("best-reply needs a way to reply to; use best_reply(against)")
        if isinstance(way, os.PathLike) or (isinstance(way, str) and {*way} & {*"./\\"}):
            return ways.from_file(self, way)
        raise InputError(
            f"{excerpt(repr(way))} is not a file such as my.json, nor one of {', '.join(WAYS)}; "
            "a way of your own is a function, which the command takes as FILE.py:FUNCTION"
        )

    def setting(self, hand: object, way: GivenWay = "foxwoods") -> Setting:
        """How a way sets a hand. If it mixes, this is its likeliest setting."""
        cards = read_hand(hand, self.ranks)
        shares = advice.shares_of(self, cards, self.way(way).plan)
        return advice.as_setting(self.labels.settings(cards)[max(shares, key=shares.__getitem__)])

    def best_reply(self, against: GivenWay, *, progress: OnProgress = None) -> Way:
        """The seat's best way against a known one. Ties go to the better low."""
        self.require_room("replying")
        opposing = self._opposing(against, progress)
        return Way(
            self, self.reply_to(0, opposing.plan, progress), f"best reply to {opposing.name}"
        )

    def evaluate(
        self, way: GivenWay, *, against: GivenWay, progress: OnProgress = None
    ) -> Evaluation:
        """Count every deal when the seat plays `way`, which may also be `best-reply`."""
        replies = built_in_name(way) == "best-reply"
        self.require_room("replying" if replies else "counting")
        own = None if replies else self.way(way, progress=progress)
        opposing = self._opposing(against, progress)
        if own is None:
            own = self.best_reply(opposing, progress=progress)
        return audits.evaluate(self, own.plan, opposing.plan, progress)

    def audit(
        self,
        way: GivenWay,
        *,
        own: bool = False,
        solution: PokerSolution | FilePath | None = None,
        progress: OnProgress = None,
    ) -> Audit:
        """Meet a way with its best reply, and find the kinds of hand that it could set better.

        The way is the house's: it sits opposite this game's seat and collects the commission. With
        `own`, it is the way of the seat itself. The game is solved, unless a `solution` is given.
        """
        self.require_room("solving" if solution is None else "replying")
        tabulated = None
        if built_in_name(way) != "equilibrium":
            tabulated = self.way(way, progress=progress) if own else self._opposing(way, progress)
        solved = self._solution(progress) if solution is None else self._checked(solution, progress)
        player = 0 if own else 1
        if tabulated is None:
            tabulated = Way(self, solved.strategies[player].plan, "equilibrium")
        return audits.audit(self, tabulated, player, solved.value, progress)

    def advise(
        self,
        hand: object,
        *,
        against: GivenWay = "foxwoods",
        also: object = None,
        progress: OnProgress = None,
    ) -> tuple[Advice, ...]:
        """Each sensible setting of a hand against a way, best first.

        Those are the settings that no other beats in both high and low, the one that `foxwoods`
        plays, and any that is given as `also`.
        """
        if isinstance(hand, str) and {*hand} & {*advice.DIVIDERS}:
            raise InputError("give the seven cards without a slash, and your own setting as also=")
        cards = read_hand(hand, self.ranks)
        house = advice.shares_of(self, cards, self.way("foxwoods").plan)
        settings = advice.sensible_settings(self, cards, house)
        if also is not None:
            if sorted(given := advice.read_setting(self, also), reverse=True) != cards:
                raise InputError(f"{advice.as_setting(given)} is no setting of {named(cards)}")
            settings += [given] * (given not in settings)
        return advice.advise(self, settings, self._opposing(against, progress).plan, None)

    def chart(self, *, against: GivenWay = "foxwoods", progress: OnProgress = None) -> Chart:
        """Short rules for setting hands against a way, which can be printed or played."""
        self.require_room("replying")
        return chart_against(self, self._opposing(against, progress), progress)

    def _opposing(self, way: GivenWay, progress: OnProgress) -> Way:
        return self._other_seat.way(way, progress=progress)

    @cached_property
    def _other_seat(self) -> Self:
        return self.from_description(self.describe() | {"seat": self.players[1]})

    def _solution(self, progress: OnProgress) -> PokerSolution:
        if not self._solved:
            self._solved.append(solve(self, progress=progress))
        return self._solved[0]

    def _checked(self, solution: PokerSolution | FilePath, progress: OnProgress) -> PokerSolution:
        """A solution of this very game. A saved one is certified again."""
        if not isinstance(solution, Solution | str | os.PathLike):
            raise InputError(
                f"a solution is what solve returns, or its file, and not {excerpt(repr(solution))}"
            )
        game = solution.game if isinstance(solution, Solution) else open_saved(solution)[0]
        ways.require_same(self, game, "that solution", self.describe())
        checked = solution if isinstance(solution, Solution) else load(solution, progress=progress)
        assert isinstance(checked, PokerSolution)
        return checked

    @cached_property
    def _solved(self) -> list[PokerSolution]:
        return []

    def describe(self) -> dict[str, Any]:
        return {
            "commission": spell(self.commission),
            "seat": self.seat,
            "wheel": self.wheel,
            "ranks": self.ranks,
        }

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        return cls(
            commission=member(description, "commission", str),
            seat=member(description, "seat", str),
            wheel=member(description, "wheel", str),
            ranks=member(description, "ranks", int),
        )
