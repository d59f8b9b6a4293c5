"""Runs a game's function along every path, and lists the tree."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import prod
from typing import TypeAlias

from blockgames._native import Replay
from blockgames._support.watchdog import Stalled, watchdog
from blockgames.engine.model.arrays import PLAYERS
from blockgames.errors import InputError, TooLargeError
from blockgames.games.payoffs import GivenPayoff, Payoff, read_payoff, text_of
from blockgames.games.trees.listing import Listing, Payoffs, Pick, refuse_if_vast
from blockgames.games.trees.play import Play
from blockgames.games.trees.referee import MOST_STEPS, Referee, acts_differently
from blockgames.progress import OnProgress

Rules: TypeAlias = Callable[[Play], GivenPayoff]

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
    runner = _Runner(cases, players, seconds_a_play, progress)
    # Going through the plays would come slowly to a loop in which the last option goes on.
    runner.probe(lambda options: options - 1)
    refuse_if_vast(runner.probe)
    return runner.explore()


class _Runner:
    def __init__(
        self, cases: Sequence[Rules], players: tuple[str, str], seconds: float, progress: OnProgress
    ) -> None:
        self._rules, *self._other_cases = cases
        self._seconds_a_play, self._runs = seconds, 0
        self._listing = Listing(progress)
        self._referee = Referee(players, self._listing)

    def probe(self, pick: Pick) -> int:
        """Play once as `pick` says, and return the product of the numbers of options."""
        with self._replaying(pick):
            self._confirm(self._run(self._rules))
        return prod(len(step.options) for step, _ in self._replay.path())

    def explore(self) -> Listing:
        """Go through every play."""
        listing, has_more = self._listing, True
        with self._replaying(None):
            while has_more:
                payoffs: Payoffs = (self._run(self._rules),)
                if listing.plays < _ALL_REPEATED or listing.plays % _ONE_REPEATED_IN == 0:
                    self._confirm(payoffs[0])
                if self._other_cases:
                    payoffs += self._in_other_cases()
                has_more = self._replay.next_play(listing.leaf(payoffs))
        nodes, sets = self._replay.listed()
        listing.nodes.frombytes(nodes.tobytes())
        for player in PLAYERS:
            for found in sets[player]:
                listing.new_set(player, *self._referee.named(found))
        return listing

    @contextmanager
    def _replaying(self, pick: Pick | None) -> Iterator[None]:
        """Begin at the root, and give the path with anything that goes wrong."""
        self._replay = Replay(self._referee, self._referee.steps, MOST_STEPS, pick)
        self._play = Play(self._replay)
        try:
            with watchdog(self._headway, self._seconds_a_play):
                yield
        except Stalled as stall:
            raise TooLargeError(
                f"{self._place()}: the function seems never to end: one play has taken "
                f"{self._seconds_a_play:g} seconds; if it needs longer, raise seconds_a_play"
            ).with_traceback(stall.__traceback__) from None
        except RecursionError:
            raise TooLargeError(
                f"{self._place()}: the function seems never to end: it calls itself too deeply"
            ) from None
        except InputError as error:
            error.args = (f"{self._place()}: {error}",)
            raise
        except (Exception, KeyboardInterrupt) as error:
            error.add_note(f"This was {self._place()}.")
            raise

    def _headway(self) -> object:
        """A value that stays the same only while the function itself takes its time over a play."""
        return object() if self._referee.is_working else self._runs

    def _place(self) -> str:
        return self._referee.place(self._replay.path())

    def _run(self, rules: Rules) -> Payoff:
        self._runs += 1
        payoff = rules(self._play)
        self._replay.finish()
        if type(payoff) is int:
            return payoff
        if payoff is None:
            raise InputError("the function returned None, and not what the first player wins")
        return read_payoff(payoff, "what the function returned")

    def _run_again(self, rules: Rules) -> Payoff:
        self._replay.begin_again()
        return self._run(rules)

    def _confirm(self, payoff: Payoff) -> None:
        if (second := self._run_again(self._rules)) != payoff:
            raise acts_differently(*(f"returned {text_of(n)}" for n in (payoff, second)))

    def _in_other_cases(self) -> Payoffs:
        self._referee.is_winner_changed = True
        payoffs = tuple(map(self._run_again, self._other_cases))
        self._referee.is_winner_changed = False
        return payoffs
