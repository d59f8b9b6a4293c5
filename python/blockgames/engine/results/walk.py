"""Checks two strategies by walking every play of a game.

This is the second opinion behind `verify` for games given by their payoffs. It is written to be
obviously right, and uses neither the payoff operator nor the linear programs.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.nodes import Chance, Leaf, Move, Node
from blockgames.engine.results.certificate import Certificate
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


def guarantees(
    nodes: Iterable[Node],
    labels: tuple[Labels, Labels],
    strategies: tuple[SavedStrategy, SavedStrategy],
    progress: OnProgress,
) -> Certificate:
    """What each strategy guarantees against the best reply."""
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
            case Leaf(payoff):
                for player, (chance, last) in enumerate(views):
                    if chance:
                        earned[player][last] += chance * payoff

    # With perfect recall a set is first met after its parent, so this goes from the leaves up.
    for player, best in enumerate([max, min]):
        for where, parent in reversed(parents[player].items()):
            actions = range(len(shares[player][where]))
            earned[player][parent] += best(earned[player][where, action] for action in actions)
    return Certificate(lower=earned[1][None], upper=earned[0][None])
