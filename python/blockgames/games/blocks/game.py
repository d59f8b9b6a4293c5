"""`BlockGame`: a block game that a user defines by functions or by arrays."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, islice
from math import comb, prod
from typing import Any, Self, TypeAlias

import numpy as np

from blockgames._support.documents import member
from blockgames._support.numbers import (
    Number,
    exact,
    over_common_denominator,
    random_below,
    spell,
    whole,
)
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.labels import Labels, require_distinct
from blockgames.engine.model.nodes import Node
from blockgames.engine.model.plans import distribution_fault
from blockgames.errors import InputError, TooLargeError
from blockgames.games import saved_names as names
from blockgames.games.blocks.arrays import table_from_arrays
from blockgames.games.blocks.table import Table
from blockgames.games.deck import Deck, GivenDeck, Held, every_hand, in_order
from blockgames.games.explicit import ExplicitGame
from blockgames.games.hands import Hand
from blockgames.games.lists import listed, mapping_of
from blockgames.games.payoff_block import Block
from blockgames.games.payoffs import GivenPayoff, saved_total, spell_payoff

MOST_HAND_PAIRS = 2_000_000
_MOST_BITS_OF_WEIGHTS = 500_000_000

_Actions: TypeAlias = Iterable[Any] | Callable[[Hand], Iterable[Any]]
_Replies: TypeAlias = Iterable[Any] | Callable[[Hand, Any], Iterable[Any]]


class BlockGame(ExplicitGame):
    """Each player is dealt a private hand from one deck, and picks an action.

    >>> def odd_wins(hand, shown, other_hand, other_shown):
    ...     return (shown + other_shown) % 2
    >>> bg.solve(bg.BlockGame(range(1, 9), 3, lambda hand: hand, odd_wins)).value
    Fraction(18, 35)

    Args:
        deck: The copies of each kind of card, or a list of every card.
        hand_size: One size for both players, or one each.
        actions: The actions open to a hand: a list, or a function of the hand. Repeats count once.
        payoff: What the first player wins, as `payoff(hand, action, other_hand, other_action)`.
            It may instead return a pair, with what each player wins.
        second_actions: The second player's actions, where they differ from `actions`.
        replies: In place of `second_actions`, if the second player first sees the other's action:
            a list, or a function of his hand and the action seen.
        total: What the two players' payoffs add up to, unless they are given as pairs.
    """

    kind = "blocks"

    def __init__(
        self,
        deck: GivenDeck,
        hand_size: int | tuple[int, int],
        actions: _Actions,
        payoff: Callable[[Hand, Any, Hand, Any], GivenPayoff],
        *,
        second_actions: _Actions | None = None,
        replies: _Replies | None = None,
        players: Sequence[str] = ("A", "B"),
        title: str = "",
        total: Number = 0,
    ) -> None:
        if second_actions is not None and replies is not None:
            raise InputError("give second_actions or replies, not both")
        if not callable(payoff):
            raise InputError("payoff must be a function of hand, action, other hand, other action")
        (first, second), weights = _deal(Deck(deck), hand_size)
        open_to_first = _as_function(actions)
        given = replies if second_actions is None else second_actions
        open_to_second = open_to_first if given is None else _as_function(given)
        own = [open_to_first(hand) for hand in first]
        table = Table(
            (first, second),
            weights,
            own,
            lambda g, seen: open_to_second(second[g], *([] if replies is None else [seen])),
            lambda h, at, g, columns: [payoff(first[h], own[h][at], second[g], b) for b in columns],
            sees_action=replies is not None,
        )
        self._adopt(table, players, title, total)

    @staticmethod
    def from_blocks(
        hands: Sequence[Sequence[Hashable]],
        probabilities: Any,
        blocks: Any,
        *,
        actions: Any = None,
        sees_action: bool = False,
        players: Sequence[str] = ("A", "B"),
        title: str = "",
        total: Number = 0,
    ) -> "BlockGame":
        """The game with Cowan's two arrays, each with a row for each of the first player's hands.

        Args:
            hands: Each player's hands.
            probabilities: The joint chance of each two hands.
            blocks: The payoff matrix of each two hands. Its entries may be pairs. It is not read
                where their chance is 0.
            actions: For each player, the actions of each hand. By default they count from 0.
            sees_action: Whether the second player sees the first one's action. One of his hands
                may then have a mapping, from the action seen to the replies.
        """
        first, second = _read_hands(hands)
        chances = [
            exact(chance, f"the chance of {hand} and {other}")
            for hand, row in zip(
                first, listed(probabilities, "probabilities", len(first)), strict=True
            )
            for other, chance in zip(
                second, listed(row, f"the chances of {hand}", len(second)), strict=True
            )
        ]
        if fault := distribution_fault(chances):
            raise InputError(fault)
        flat, _ = over_common_denominator(chances)
        weights = [flat[at : at + len(second)] for at in range(0, len(flat), len(second))]
        table = table_from_arrays(
            (first, second), weights, blocks, actions, sees_action=sees_action
        )
        return BlockGame.from_table(table, players, title, total)

    @classmethod
    def from_table(cls, table: Table, players: Sequence[str], title: str, total: Number) -> Self:
        """The game with a table that this package has built. Users want `from_blocks`."""
        game = super().__new__(cls)
        game._adopt(table, players, title, total)
        return game

    def _adopt(self, table: Table, players: Sequence[str], title: str, total: Number) -> None:
        self._table = table
        self._introduce(players, title, table.settle_total(total))

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<{type(self).__name__}{title}: {self._size()}>"

    def _size(self) -> str:
        return f"{len(self.hands[0]):,} by {len(self.hands[1]):,} hands"

    @property
    def hands(self) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        """Each player's hands."""
        first, second = self._table.hands
        return tuple(first), tuple(second)

    @property
    def probabilities(self) -> tuple[tuple[Fraction, ...], ...]:
        """The joint chance of each two hands, with a row for each of the first player's."""
        deals = self._table.deals
        return tuple(tuple(Fraction(n, deals) for n in row) for row in self._table.weights)

    def block(self, first: object, second: object) -> Block:
        """The payoffs to the first player for every two actions of these hands."""
        return self._table.block(first, second)

    @property
    def sees_action(self) -> bool:
        """Whether the second player sees the first one's action before he picks his own."""
        return self._table.sees_action

    @property
    def sees_moves(self) -> bool:
        return self.sees_action

    def random_deals(self, count: int, chance: "np.random.Generator") -> Iterator[tuple[Any, Any]]:
        """Deal the two hands `count` times, each pair with its exact chance."""
        (first, second), deals = self._table.hands, self._table.deals
        ends = list(accumulate(weight for row in self._table.weights for weight in row))
        for _ in range(count):
            own, other = divmod(bisect_right(ends, random_below(deals, chance)), len(second))
            yield first[own], second[other]

    @property
    def _labels(self) -> tuple[Labels, Labels]:
        return self._table.labels

    def _form_paying(self, player: int) -> SequenceForm:
        return self._table.sequence_form(player)

    def count_leaves(self) -> int:
        return self._table.leaves

    def nodes(self) -> Iterator[Node]:
        return self._table.nodes()

    def describe(self) -> dict[str, Any]:
        table = self._table
        replies: list[Any] = [[] for _ in table.hands[1]]
        for (g, seen), actions in table.replies.items():
            encoded = list(map(names.encode, actions))
            replies[g] += [[names.encode(seen), encoded]] if table.sees_action else encoded
        return self._describe_introduction() | {
            "hands": [list(map(names.encode, hands)) for hands in table.hands],
            "actions": [list(map(names.encode, actions)) for actions in table.actions],
            "sees_action": table.sees_action,
            "replies": replies,
            "deals": [list(map(spell, row)) for row in table.weights],
            "blocks": [
                [
                    [list(map(spell_payoff, row)) for row in table.blocks.get((h, g), [])]
                    for g in range(len(row))
                ]
                for h, row in enumerate(table.weights)
            ],
        }

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        def decoded(key: str) -> list[Any]:
            return [
                listed(names.decode(entry), f'"{key}"') for entry in member(description, key, list)
            ]

        hands, replies = _read_hands(decoded("hands")), decoded("replies")
        if sees_action := member(description, "sees_action", bool):
            replies = [mapping_of(pairs, '"replies"') for pairs in replies]
        deals = [
            [exact(count, '"deals"') for count in listed(row, 'a row of "deals"', len(hands[1]))]
            for row in listed(member(description, "deals", list), '"deals"', len(hands[0]))
        ]
        if any(n < 0 or n.denominator > 1 for row in deals for n in row) or not any(
            map(any, deals)
        ):
            raise InputError('"deals" should be counts, and not all 0')
        weights = [list(map(int, row)) for row in deals]
        blocks, actions = member(description, "blocks", list), [decoded("actions"), replies]
        table = table_from_arrays(hands, weights, blocks, actions, sees_action=sees_action)
        players, title = member(description, "players", list), member(description, "title", str)
        return cls.from_table(table, players, title, saved_total(description))


def _read_hands(hands: object) -> tuple[list[Hashable], list[Hashable]]:
    first, second = (listed(own, "each player's hands") for own in listed(hands, "hands", 2))
    for own in (first, second):
        if not own:
            raise InputError("each player needs a hand")
        require_distinct(own, "hands")
    return first, second


def _deal(
    deck: Deck, hand_size: int | tuple[int, int]
) -> tuple[tuple[list[Hand], list[Hand]], list[list[int]]]:
    """Each player's hands, and the number of physical deals for each two."""
    given = (
        listed(hand_size, "hand_size", 2)
        if isinstance(hand_size, tuple | list)
        else [hand_size] * 2
    )
    own_size, other_size = (whole(size, "hand_size", least=0) for size in given)
    deck.require_room_for(own_size, other_size)
    # The two lists grow together, so that a game far too large is refused at once.
    lists: tuple[list[Held], list[Held]] = [], []
    sources = every_hand(deck.copies, own_size), every_hand(deck.copies, other_size)
    while any(batches := [list(islice(source, 100)) for source in sources]):
        for hands, batch in zip(lists, batches, strict=True):
            hands += batch
        if len(lists[0]) * len(lists[1]) > MOST_HAND_PAIRS:
            raise TooLargeError(
                f"there are more than {MOST_HAND_PAIRS:,} pairs of hands; "
                "count cards that play alike as copies of one kind"
            )

    deals = comb(deck.size, own_size) * comb(deck.size - own_size, other_size)
    if len(lists[0]) * len(lists[1]) * deals.bit_length() > _MOST_BITS_OF_WEIGHTS:
        raise TooLargeError(
            f"the counts of the deals would fill more than {_MOST_BITS_OF_WEIGHTS // 8e6:.0f} MB; "
            "use a smaller deck or smaller hands"
        )

    def ways(held: Held, gone: Mapping[int, int]) -> int:
        return prod([comb(deck.copies[kind] - gone.get(kind, 0), n) for kind, n in held.items()])

    weights = [
        [weight * ways(other, own) for other in lists[1]]
        for own, weight in ((own, ways(own, {})) for own in lists[0])
    ]
    return (list(map(deck.name, lists[0])), list(map(deck.name, lists[1]))), weights


def _as_function(actions: Iterable[Any] | Callable[..., Iterable[Any]]) -> Callable[..., list[Any]]:
    def distinct(given: Iterable[Any]) -> list[Any]:
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise InputError(f"the actions of a hand should be a list, not {given!r}")
        ordered = in_order(given)
        try:
            return list(dict.fromkeys(ordered))
        except TypeError:
            raise InputError("actions must be hashable, such as numbers, texts or tuples") from None

    if callable(actions):
        return lambda *known: distinct(actions(*known))
    fixed = distinct(actions)
    return lambda *_known: fixed
