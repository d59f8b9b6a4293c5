"""Checks two strategies by walking every play of a game.

This is the second opinion behind `verify` for games given by their payoffs. It is written to be
obviously right, and uses neither the payoff operator nor the linear programs.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias

from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.nodes import Chance, Leaf, Move, Node
from blockgames.engine.results.certificate import NashCertificate
from blockgames.engine.results.file_format import SavedStrategy
from blockgames.progress import OnProgress, report

MOST_LEAVES = 1_000_000

_LastMove: TypeAlias = tuple[int, int] | None
"""An information set and an action there."""


class _View(NamedTuple):
    """A node as one player sees it who may play as he likes against the other's strategy."""

    chance: Fraction
    """That chance and the opponent lead here."""
    last: _LastMove


def earnings(
    nodes: Iterable[Node],
    total: Fraction | None,
    labels: tuple[Labels, Labels],
    strategies: tuple[SavedStrategy, SavedStrategy],
    progress: OnProgress,
) -> NashCertificate:
    """What each strategy earns, and what the best reply to the other would."""
    report(progress, "walking the tree")
    shares = [strategy.distributions(own) for strategy, own in zip(strategies, labels, strict=True)]
    earned: list[dict[_LastMove, Fraction]] = [defaultdict(Fraction) for _ in PLAYERS]
    parents: list[dict[int, _LastMove]] = [{} for _ in PLAYERS]

    ahead = [[_View(Fraction(1), None)] * 2]
    for node in nodes:
        views = ahead.pop()
        match node:
            case Chance(_, probabilities):
                for probability in reversed(probabilities):
                    ahead.append([_View(chance * probability, last) for chance, last in views])
            case Move(mover, where):
                own, other = views[mover], views[1 - mover]
                parents[mover][where] = own.last
                for action, share in reversed(list(enumerate(shares[mover][where]))):
                    after = [
                        _View(own.chance, (where, action)),
                        _View(other.chance * share, other.last),
                    ]
                    ahead.append(after if mover == 0 else after[::-1])
            case Leaf(first, second):
                payoffs = first, -first if second is None else second
                for player, (chance, last) in enumerate(views):
                    if chance:
                        earned[player][last] += chance * payoffs[player]

    # With perfect recall a set is first met after its parent, so this goes from the leaves up.
    def expected(player: int, *, at_best: bool) -> Fraction:
        onwards = earned[player].copy()
        for where, parent in reversed(parents[player].items()):
            own = shares[player][where]
            worth = [onwards[where, action] for action in range(len(own))]
            onwards[parent] += max(worth) if at_best else sum(map(mul, own, worth))
        return onwards[None] + player * (total or 0)

    return NashCertificate(
        payoffs=(expected(0, at_best=False), expected(1, at_best=False)),
        best_replies=(expected(0, at_best=True), expected(1, at_best=True)),
    )
