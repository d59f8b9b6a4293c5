"""Pai Gow Poker as the engine sees it; docs/casinos/pai-gow-poker.md has its rules and method."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Any, Literal, TypeAlias

from blockgames._native import Anchor, Integers, PokerOperator
from blockgames._support.machine import require_memory
from blockgames._support.numbers import approximate, over_common_denominator
from blockgames.engine import Savable, SavedStrategy, SequenceForm
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import Plan
from blockgames.engine.model.game import Game, Solved
from blockgames.engine.model.sketch import Sketch, Sketches
from blockgames.engine.results.vast import Vast
from blockgames.engine.solvers.narrowing import guesses_near
from blockgames.poker import packing
from blockgames.poker.cards import HAND_SIZE, RANKS, SUITS
from blockgames.poker.labels import PokerLabels, labels_of
from blockgames.progress import OnProgress, reporter
from blockgames.tiles import Chances
from blockgames.tiles.game import Seat
from blockgames.tiles.solution import chances_from

Wheel: TypeAlias = Literal["second", "lowest"]

# Measured peaks with the full deck, with a margin.
MEGABYTES = {"advising": 300, "counting": 600, "replying": 750, "solving": 1_300}
# Once both seats heed suits, few payoffs move by more than this share of the opposing hands.
_SWAY_OF_SUITS = Fraction(1, 800)
# An action trails by four entries for each hand of the radius, and an entry is 24 opposing hands.
_HANDS_A_RADIUS = 96
# An anchor serves for this many times the radius that is asked for, since another is costly.
_SPARE_RADIUS = 8
_WEIGHING = "weighing every setting"


class PokerRules(Game[Solved], Savable, Vast):
    """The game from the side of one seat, which pays commission on its wins."""

    commission: Fraction
    seat: Seat
    wheel: Wheel
    ranks: int

    @property
    def title(self) -> str:
        """The game, its deck and its commission, in words."""
        deck = f" with {self.ranks} ranks" * (self.ranks < len(RANKS))
        share = f"{approximate(100 * self.commission)}%" if self.commission else "no"
        return (
            f"Pai Gow Poker{deck}{', wheel lowest' * (self.wheel == 'lowest')}, {share} commission"
        )

    @property
    def players(self) -> tuple[str, str]:
        """The named seat, and then the other."""
        return ("player", "banker") if self.seat == "player" else ("banker", "player")

    @property
    def hands(self) -> int:
        """The number of hands that a seat can be dealt."""
        return _hands(self.ranks)

    @property
    def deals(self) -> int:
        """The number of equally likely deals of two hands."""
        return self.hands * _hands(self.ranks, gone=HAND_SIZE)

    @cached_property
    def labels(self) -> PokerLabels:
        """The `Labels` of the classes of hands and their settings, for either seat."""
        self.require_room("advising")
        return labels_of(self.ranks, wheel_is_second=self.wheel == "second")

    @cached_property
    def operator(self) -> PokerOperator:
        """The payoffs to the named seat, in units of `unit`."""
        return self._operator_paying(over_common_denominator(self._payoffs)[0])

    @property
    def unit(self) -> Fraction:
        """The expected payoff that 1 in the operator stands for."""
        return Fraction(1, self.deals * self.commission.denominator)

    def require_room(self, work: str) -> None:
        """Raise at once if the machine lacks the memory for one of the `MEGABYTES`."""
        size = MEGABYTES[work] * 10**6 * self.hands // _hands(len(RANKS))
        require_memory(size, f"{work} in Pai Gow Poker")

    def sequence_form(self) -> SequenceForm:
        space = self.labels.deck.space()
        return SequenceForm(
            (space, space), self.operator, self.unit, (self.labels, self.labels), is_dense=True
        )

    def count_sets(self, player: int) -> int:
        return len(self.labels)

    def chances(self, own: Plan, opposing: Plan, progress: OnProgress = None) -> Chances:
        """How a deal ends when the named seat plays `own`."""
        deals = self.deals * own.denominator * opposing.denominator
        both, places = (
            self._operator_paying(paid).expected_payoff(own, opposing, reporter(progress, stage))
            for paid, stage in [([0, 0, 1], "counting wins"), ([0, 1, 2], "counting pushes")]
        )
        return chances_from(Fraction(both, deals), Fraction(places, deals))

    def reply_to(self, player: int, opposing: Plan, progress: OnProgress) -> Plan:
        """The best reply of the named seat (0) or of the other (1). Ties go to the better low."""
        return self.plan_of(
            self.operator.best_reply(player, opposing, reporter(progress, _WEIGHING))
        )

    def plan_of(self, choices: Indices) -> Plan:
        """The plan that plays one sequence of each class."""
        return Plan(self.labels.deck.sequences, choices, choices[:0], Integers([]), 1)

    def require_room_to_solve(self) -> None:
        self.require_room("solving")

    def sketches(self, progress: OnProgress) -> Iterator[Sketches]:
        yield (Sketch.pure(self.labels.house_way("foxwoods")),) * 2
        choices = self.operator.guess(reporter(progress, "settling hands by their ranks"))
        yield Sketch.pure(choices[0]), Sketch.pure(choices[1])
        radius = 1 + int(_SWAY_OF_SUITS * self.deals / self.hands / _HANDS_A_RADIUS)
        anchor = self.operator.anchor(choices, radius, reporter(progress, _WEIGHING))
        yield from guesses_near(choices, anchor, self.unit, progress)

    def anchor(self, choices: tuple[Indices, Indices], radius: int, progress: OnProgress) -> Anchor:
        report = reporter(progress, f"{_WEIGHING} again")
        return self.operator.anchor(choices, _SPARE_RADIUS * radius, report)

    def best_value(self, player: int, opposing: Plan, progress: OnProgress) -> Fraction:
        return self.reply_and_value(player, opposing, progress)[1]

    def reply_and_value(
        self, player: int, opposing: Plan, progress: OnProgress
    ) -> tuple[Plan, Fraction]:
        """The best reply of `reply_to`, and what it earns for its own player."""
        self.require_room("replying")
        reply = self.reply_to(player, opposing, progress)
        first, second = (opposing, reply) if player else (reply, opposing)
        chances = self.chances(first, second, progress)
        value = (1 - self.commission) * chances.win - chances.loss
        return reply, -value if player else value

    def pack(self, plan: Plan) -> dict[str, Any]:
        return packing.pack(self.labels, plan)

    def unpack(self, saved: SavedStrategy) -> Plan:
        return packing.unpack(self.labels, saved)

    @property
    def _payoffs(self) -> list[Fraction]:
        return [Fraction(-1), Fraction(0), 1 - self.commission]

    def _operator_paying(self, payoffs: list[int]) -> PokerOperator:
        return PokerOperator(self.labels.deck, payoffs, self.players.index("banker"))


def _hands(ranks: int, gone: int = 0) -> int:
    return comb(len(SUITS) * ranks + 1 - gone, HAND_SIZE)
