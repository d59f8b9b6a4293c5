"""What a game's function deals, shows and asks through."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Self, TypeAlias, TypeVar

from blockgames._native import Chooser, Replay
from blockgames._support.numbers import Number, excerpt
from blockgames.errors import InputError
from blockgames.games.deck import Deck, GivenDeck, in_order
from blockgames.games.hands import Hand
from blockgames.games.lists import require_unambiguous

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Request: TypeAlias = tuple[Any, ...]
"""The name of a method and its arguments, none of which can change afterwards."""
Answer: TypeAlias = Callable[[Request], Any]

MOST_OPTIONS = 1_000_000


class Weighted(tuple[tuple[Any, ...], ...]):
    """The keys and the values of a mapping, in a request."""

    __slots__ = ()

    def as_dict(self) -> dict[Any, Any]:
        return dict(zip(*self, strict=True))


class Play(Chooser):
    """One play of a game, which its function is given.

    A player is 0, 1 or his name. `to` says who sees something: a player, "both" or "nobody".
    """

    _answer: Answer

    def __new__(cls, replay: Replay) -> Self:
        play = super().__new__(cls, replay, _fixed)
        play._answer = replay.answer
        return play

    def choose_together(
        self, first: Iterable[T], second: Iterable[U], *, secretly: bool = False
    ) -> tuple[T, U]:
        """Ask both players at once. Then each sees the other's action, unless `secretly`."""
        own, other = self.choose(0, first, secretly=True), self.choose(1, second, secretly=True)
        if not secretly:
            self.show(other, to=0)
            self.show(own, to=1)
        return own, other

    def chance(self, results: Mapping[T, Number] | Iterable[T], *, to: int | str) -> T:
        """One of the results, at random. They are equally likely, or are mapped to weights."""
        result: T = self._answer(("chance", _fixed(results), to))
        return result

    def shuffle(self, deck: GivenDeck) -> "Pile":
        """A pile to deal from. The deck lists every card, or maps each kind to its copies."""
        return Pile(self._answer, self._answer(("shuffle", _fixed(deck))))

    def show(self, value: Hashable | list[Any], *, to: int | str = "both") -> None:
        """Let players know a value, such as a number, a text, a tuple or a list."""
        self._answer(("show", tuple(value) if isinstance(value, list) else value, to))


class Pile:
    """Shuffled cards, from `Play.shuffle`. A card that has been dealt does not come again."""

    def __init__(self, answer: Answer, deck: Deck) -> None:
        self._answer, self._deck = answer, deck
        self._dealt: tuple[Hashable, ...] = ()

    def __len__(self) -> int:
        return self._deck.size - len(self._dealt)

    def deal(self, *, to: int | str) -> Any:
        """The next card, which is shown `to` a player, to "both" or to "nobody"."""
        card = self._answer(("deal", self._deck, self._dealt, to))
        self._dealt += (card,)
        return card

    def deal_hand(self, size: int, *, to: int | str) -> Hand:
        """The next few cards at once, in the order of the deck. This makes a smaller tree."""
        hand: Hand = self._answer(("deal_hand", self._deck, self._dealt, size, to))
        self._dealt += hand
        return hand


def _fixed(given: Any) -> Sequence[Any]:
    """Any collection in a form that cannot change."""
    if (kind := type(given)) is range or kind is tuple or kind is list:
        return given if kind is range else tuple(given)
    if kind is dict or isinstance(given, Mapping):
        return Weighted((tuple(given), tuple(given.values())))
    if isinstance(given, str):
        words = given.split() if " " in given else list(given)
        raise InputError(f"give a list, as in {excerpt(str(words))}, and not a text")
    if not isinstance(given, Iterable):
        raise InputError(f"give a list, and not {excerpt(repr(given))}")
    require_unambiguous(given)
    items = in_order(given) if isinstance(given, set | frozenset) else given
    return tuple(islice(items.tolist() if hasattr(items, "tolist") else items, MOST_OPTIONS + 1))
