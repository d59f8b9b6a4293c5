"""Runs a game's function along every path, and lists the tree."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod
from typing import TypeAlias

from blockgames._native import Replay
from blockgames._support.numbers import Number, exact, excerpt, spell
from blockgames._support.watchdog import Stalled, watchdog
from blockgames.engine.model.arrays import PLAYERS
from blockgames.errors import InputError, TooLargeError
from blockgames.games.trees.listing import Listing, Pick, refuse_if_vast
from blockgames.games.trees.play import Play
from blockgames.games.trees.referee import MOST_STEPS, Referee, acts_differently
from blockgames.progress import OnProgress

Rules: TypeAlias = Callable[[Play], Number]

SECONDS_A_PLAY = 10.0
# A play's last steps and its payoff are run only once, so some plays are repeated to test them:
# so many at the start, and then one in so many.
_ALL_REPEATED, _ONE_REPEATED_IN = 2_000, 32


def list_plays(
    cases: Sequence[Rules], players: tuple[str, str], seconds_a_play: float, progress: OnProgress
) -> Listing:
    """The tree of some functions that make the same calls, with each one's payoff at every leaf."""
    if not (isinstance(seconds_a_play, int | float) and seconds_a_play > 0):
        raise InputError(f"seconds_a_play must be a positive number, not {seconds_a_play!r}")
    runner = _Runner(cases, players, progress)
    try:
        with watchdog(lambda: runner.runs, seconds_a_play):
            # Going through the plays would come slowly to a loop in which the last option goes on.
            runner.probe(lambda options: options - 1)
            refuse_if_vast(runner.probe)
            runner.explore()
    except Stalled as stall:
        raise TooLargeError(
            f"{runner.place()}: the function seems never to end: one play has taken "
            f"{seconds_a_play:g} seconds; if it needs longer, raise seconds_a_play"
        ).with_traceback(stall.__traceback__) from None
    except RecursionError:
        raise TooLargeError(
            f"{runner.place()}: the function seems never to end: it calls itself too deeply"
        ) from None
    except InputError as error:
        error.args = (f"{runner.place()}: {error}",)
        raise
    except (Exception, KeyboardInterrupt) as error:
        error.add_note(f"This was {runner.place()}.")
        raise
    return runner.listing()


class _Runner:
    def __init__(
        self, cases: Sequence[Rules], players: tuple[str, str], progress: OnProgress
    ) -> None:
        self.runs = 0
        self._rules, *self._other_cases = cases
        self._listing = Listing(progress)
        self._referee = Referee(players, self._listing)
        self._begin(None)

    def probe(self, pick: Pick) -> int:
        """Play once as `pick` says, and return the product of the numbers of options."""
        self._begin(pick)
        self._confirm(self._run(self._rules))
        return prod(len(step.options) for step, _ in self._replay.path())

    def explore(self) -> None:
        """Go through every play."""
        self._begin(None)
        listing, has_more = self._listing, True
        while has_more:
            payoffs: tuple[int | Fraction, ...] = (self._run(self._rules),)
            if listing.plays < _ALL_REPEATED or listing.plays % _ONE_REPEATED_IN == 0:
                self._confirm(payoffs[0])
            if self._other_cases:
                payoffs += self._in_other_cases()
            has_more = self._replay.next_play(listing.leaf(payoffs))

    def listing(self) -> Listing:
        """The tree that has been gone through."""
        nodes, sets = self._replay.listed()
        self._listing.nodes.frombytes(nodes.tobytes())
        for player in PLAYERS:
            for found in sets[player]:
                self._listing.new_set(player, *self._referee.named(found))
        return self._listing

    def place(self) -> str:
        """Where the present run has got to."""
        return self._referee.place(self._replay.path())

    def _begin(self, pick: Pick | None) -> None:
        self._replay = Replay(self._referee, self._referee.steps, MOST_STEPS, pick)
        self._play = Play(self._replay.answer)

    def _run(self, rules: Rules) -> int | Fraction:
        self.runs += 1
        payoff = rules(self._play)
        self._replay.finish()
        if type(payoff) is int:
            return payoff
        if payoff is None:
            raise InputError("the function returned None, and not what the first player wins")
        return exact(payoff, "what the first player wins")

    def _run_again(self, rules: Rules) -> int | Fraction:
        self._replay.begin_again()
        return self._run(rules)

    def _confirm(self, payoff: int | Fraction) -> None:
        if (second := self._run_again(self._rules)) != payoff:
            raise acts_differently(*(f"returned {excerpt(spell(n))}" for n in (payoff, second)))

    def _in_other_cases(self) -> tuple[int | Fraction, ...]:
        self._referee.is_winner_changed = True
        payoffs = tuple(map(self._run_again, self._other_cases))
        self._referee.is_winner_changed = False
        return payoffs
