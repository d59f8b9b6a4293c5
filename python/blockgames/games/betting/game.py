"""`BettingGame`: private hands, and one tree of moves that is the same for every deal."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from blockgames._native import TreeForm
from blockgames._support.machine import require_memory
from blockgames._support.numbers import Number, counted
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.game import read_players
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.nodes import Move, Node
from blockgames.errors import InputError
from blockgames.games.betting.form import betting_form
from blockgames.games.betting.holdings import GivenHands, Holdings
from blockgames.games.hands import History, distinct_histories
from blockgames.games.payoff_block import deal_nodes
from blockgames.games.payoffs import GivenPayoff
from blockgames.games.trees.exploring import SECONDS_A_PLAY, list_plays
from blockgames.games.trees.listed import ListedGame
from blockgames.games.trees.play import Play
from blockgames.games.trees.stored import TreeLabels, nodes_of, sees_moves
from blockgames.progress import OnProgress

# What the rules are told when the first player's hand is weaker, equal and stronger.
_RESULTS = -1, 0, 1
_BYTES_A_SEQUENCE = 600


class BettingGame(ListedGame):
    """Each player is dealt a private hand. They bet, and the stronger hand wins a showdown.

    The tree of every deal is never built, so a player may have thousands of hands.

    >>> def betting(play, won):
    ...     if play.choose("A", ["check", "bet"]) == "check":
    ...         return won
    ...     return 2 * won if play.choose("B", ["fold", "call"]) == "call" else 1
    >>> bg.solve(bg.BettingGame([1, 2, 3], betting)).value
    Fraction(1, 18)

    Args:
        hands: The hands, or a mapping from each to its weight. A hand is a card, a tuple of them,
            or a text such as "AsKs". Every card of the deck has a name of its own.
        betting: A function as for `FunctionGame`, called as `betting(play, won)`. `won` is 1, 0 or
            -1 as the first player's hand is stronger, equal or weaker. Only the payoff may use it.
        strength: A function from a hand to any value that can be ordered. By default, the hand.
        second_hands: The second player's hands, where they or their weights differ from `hands`.
        card_removal: Whether two hands that share a card are never dealt together.
        total: What the two players' payoffs add up to, unless they are given as pairs.
        seconds_a_play: After so long in one play, `betting` is taken never to end.
    """

    kind = "betting"
    _cases = len(_RESULTS)

    def __init__(
        self,
        hands: GivenHands,
        betting: Callable[[Play, int], GivenPayoff],
        *,
        strength: Callable[[Any], Any] | None = None,
        second_hands: GivenHands | None = None,
        card_removal: bool = True,
        players: Sequence[str] = ("A", "B"),
        title: str = "",
        total: Number = 0,
        seconds_a_play: float = SECONDS_A_PLAY,
        progress: OnProgress = None,
    ) -> None:
        if not callable(betting):
            raise InputError("betting must be a function of a Play and of who has won")

        def case(won: int) -> Callable[[Play], GivenPayoff]:
            return lambda play: betting(play, won)

        holdings = Holdings.read(hands, second_hands, strength, card_removal=card_removal)
        names = read_players(players)
        listing = list_plays(list(map(case, _RESULTS)), names, seconds_a_play, progress)
        self._adopt(listing, names, title, total)
        self._deal(holdings)

    def _deal(self, holdings: Holdings) -> None:
        self._holdings, actions = holdings, self._listing.actions
        sequences = sum(len(self.hands[p]) * sum(map(len, actions[p])) for p in PLAYERS)
        require_memory(sequences * _BYTES_A_SEQUENCE, f"a game of {sequences:,} sequences")

    def __repr__(self) -> str:
        (first, second), lines = map(len, self.hands), counted(self._trees[0].leaves, "line")
        return f"{super().__repr__()[:-1]}: {first:,} by {second:,} hands, {lines} of play>"

    @property
    def hands(self) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        """Each player's hands, from the weakest to the strongest."""
        return self._holdings.names

    @property
    def sees_moves(self) -> bool:
        return sees_moves(self._tree_forms[0])

    def _form_paying(self, player: int) -> SequenceForm:
        trees = [tree.sequence_form(player) for tree in self._trees] if player else self._tree_forms
        return betting_form(self._holdings, trees, self._labels)

    def count_leaves(self) -> int:
        return len(self.hands[0]) * len(self.hands[1]) * self._trees[0].leaves

    def nodes(self) -> Iterator[Node]:
        trees = [list(nodes_of(tree, in_pairs=self.total is None)) for tree in self._trees]
        sets = self._listing.sets

        def play(*hands: int) -> Iterator[Node]:
            for node in trees[_RESULTS.index(self._holdings.result(*hands))]:
                if isinstance(node, Move):
                    player, index = node
                    yield Move(player, hands[player] * len(sets[player]) + index)
                else:
                    yield node

        return deal_nodes(self.hands, self._holdings.weights_of_pairs(), play)

    def describe(self) -> dict[str, Any]:
        return super().describe() | self._holdings.describe()

    def _read(self, description: dict[str, Any]) -> None:
        super()._read(description)
        if not all(isinstance(name, History) for sets in self._listing.sets for name in sets):
            raise InputError('"sets" should be histories')
        self._deal(Holdings.from_description(description))

    @cached_property
    def _tree_forms(self) -> list[TreeForm]:
        return [tree.sequence_form(0) for tree in self._trees]

    @cached_property
    def _labels(self) -> tuple[Labels, Labels]:
        first, second = (
            _labels_of(self.hands[p], self._listing.sets[p], self._listing.actions[p])
            for p in PLAYERS
        )
        return first, second


def _labels_of(
    hands: Sequence[Hashable], sets: Sequence[Any], actions: Sequence[Sequence[Hashable]]
) -> TreeLabels:
    return TreeLabels(
        len(hands) * len(sets),
        lambda: distinct_histories([History((hand, *seen)) for hand, seen in product(hands, sets)]),
        lambda index: actions[index % len(sets)],
    )
