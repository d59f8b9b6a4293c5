"""Checks two mixtures by meeting them with every formation, one pitch at a time.

This is the second opinion behind `verify`. It is written to be obviously right, and uses neither
the payoff operator nor the resistances of `ball`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from blockgames.engine import SavedStrategy
from blockgames.engine.results.certificate import Certificate
from blockgames.progress import OnProgress, report
from blockgames.teamball.pitch import ONLY_SET
from blockgames.teamball.whole.lineups import Lineup

MOST_SECTORS_WALKED = 1_000_000
"""The most pairs of formations times sectors, which keeps the check to several seconds."""


@dataclass(frozen=True)
class Pitch:
    """The sectors, and how the ball moves in each."""

    sectors: int
    least: int
    """The fewest players that a team may put in a sector."""
    forward: Sequence[Sequence[Fraction]]
    """The chance of a move towards B's goal, by A's and B's players there beyond `least`."""

    def chance(self, a: Lineup, b: Lineup) -> Fraction:
        """A's chance of winning, where a ball that reaches neither goal counts as half a win."""
        on = [self.forward[x - self.least][y - self.least] for x, y in zip(a, b[::-1], strict=True)]
        middle = self.sectors // 2
        a_scores, back_from_front = _excursion(on[:middle:-1])
        b_scores, back_from_rear = _excursion([1 - chance for chance in on[:middle]])
        forward, backward = on[middle], 1 - on[middle]
        ends = 1 - forward * back_from_front - backward * back_from_rear
        lead = (forward * a_scores - backward * b_scores) / ends if ends else Fraction(0)
        return (1 + lead) / 2


def guarantees(
    pitch: Pitch,
    sizes: tuple[int, int],
    strategies: tuple[SavedStrategy, SavedStrategy],
    progress: OnProgress,
) -> Certificate | None:
    """What each team's mixture guarantees against every formation, unless they are too many."""
    of_a, of_b = lineups = [
        list(map(Lineup, _spreads(n, pitch.sectors, pitch.least))) for n in sizes
    ]
    first, second = (
        {one: p for one, p in zip(own, saved.distribution(ONLY_SET, own), strict=True) if p}
        for own, saved in zip(lineups, strategies, strict=True)
    )
    if (len(of_a) * len(second) + len(of_b) * len(first)) * pitch.sectors > MOST_SECTORS_WALKED:
        return None
    report(progress, "enumerating formations")
    return Certificate(
        lower=Fraction(min(sum(p * pitch.chance(a, b) for a, p in first.items()) for b in of_b)),
        upper=Fraction(max(sum(p * pitch.chance(a, b) for b, p in second.items()) for a in of_a)),
    )


def _excursion(outwards: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    """The chances that a ball which enters a half crosses its goal line, and that it comes back.

    `outwards` has each sector's chance of a move towards that line, from the line inwards.
    """
    scores, returns = Fraction(1), Fraction(0)
    for out in outwards:
        leaves = 1 - out * returns
        scores, returns = (
            (out * scores / leaves, (1 - out) / leaves) if leaves else (leaves, leaves)
        )
    return scores, returns


def _spreads(players: int, sectors: int, least: int) -> Iterator[tuple[int, ...]]:
    if sectors == 1:
        yield (players,)
        return
    for here in range(least, players - least * (sectors - 1) + 1):
        yield from ((here, *rest) for rest in _spreads(players - here, sectors - 1, least))
