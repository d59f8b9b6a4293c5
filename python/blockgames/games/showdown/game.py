"""A user's own set-your-hand game, on the operator that solves Pai Kau."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Self

from blockgames import _native
from blockgames._support.documents import member
from blockgames._support.machine import require_memory
from blockgames._support.numbers import excerpt, whole
from blockgames.engine.model.game import read_players
from blockgames.engine.results.solution import Solution
from blockgames.errors import InputError, TooLargeError
from blockgames.games import saved_names as names
from blockgames.games.deck import Deck, GivenDeck, every_hand
from blockgames.games.hands import Hand, HandLabels
from blockgames.games.lists import listed, mapping_of
from blockgames.games.payoffs import GivenPayoff, first_of, read_payoff, spell_payoff, total_of
from blockgames.games.showdown.base import Showdown
from blockgames.games.showdown.enumeration import PlainHand, Rules

MOST_HANDS_LISTED = 5_000_000
LARGEST_HAND_TO_SET = 12
MOST_PLACES = 4
MOST_RANKS = 65_535


class ShowdownGame(Showdown[Solution]):
    """Each player sets his hand, and the two settings meet place by place.

    >>> def settings(hand):
    ...     return {f"{card} alone": (card, sum(hand) - card) for card in hand}
    >>> bg.ShowdownGame(dict.fromkeys(range(1, 14), 4), 3, settings, [-1, 0, 1], takes_ties="B")
    <ShowdownGame: 455 hands a side>

    Args:
        deck: The copies of each kind of card, or a list of every card.
        hand_size: The cards that each player is dealt.
        settings: A function from a hand to `{name: ranks}`, with one rank for each place. Ranks
            are any values that can be ordered, and the greater wins.
        payoffs: What the first player wins with 0, 1, 2, ... places. Each may instead be a pair,
            with what each player wins.
        takes_ties: The player who wins a place on equal ranks: 0, 1 or a name.
    """

    kind = "showdown"

    def __init__(
        self,
        deck: GivenDeck,
        hand_size: int,
        settings: Callable[[Hand], Mapping[Any, Sequence[Any]]],
        payoffs: Sequence[GivenPayoff],
        *,
        takes_ties: int | str = 1,
        players: Sequence[str] = ("A", "B"),
        title: str = "",
    ) -> None:
        self._players, self._title = read_players(players), str(title)
        self._deck, size = Deck(deck), whole(hand_size, "hand_size", least=1)
        self._deck.require_room_for(size, size)
        by_places_won = [read_payoff(payoff, "payoffs") for payoff in listed(payoffs, "payoffs")]
        places = len(by_places_won) - 1
        if not 1 <= places <= MOST_PLACES:
            raise InputError(
                f"payoffs needs one entry for each count of places won, from 0, "
                f"and a setting has 1 to {MOST_PLACES} places"
            )
        if isinstance(total := total_of(by_places_won, 0), str):
            self.why_no_total = total
        firsts = [Fraction(first_of(payoff)) for payoff in by_places_won]
        seconds = [Fraction(pair[1]) for pair in by_places_won if isinstance(pair, tuple)] or None
        self._given = Rules(self._deck.copies, size, firsts, self.player_index(takes_ties), seconds)
        count = _count_hands(self._deck, size)
        require_memory(count * 3_000, f"a game of {count:,} hands")

        hands = [self._deck.name(held) for held in every_hand(self._deck.copies, size)]
        ways = [_read_settings(hand, settings(hand), places) for hand in hands]
        self._listed = HandLabels(hands, [list(own) for own in ways])
        numbering = [_numbered(ways, place) for place in range(places)]
        self._ranks = [
            [tuple(map(dict.__getitem__, numbering, ranks)) for ranks in own.values()]
            for own in ways
        ]

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<ShowdownGame{title}: {len(self._listed):,} hands a side>"

    @property
    def players(self) -> tuple[str, str]:
        """The players' names, the first player's first."""
        return self._players

    @property
    def total(self) -> Fraction | None:
        """What the two players' payoffs add up to, or None if the game is not constant-sum."""
        return self._given.total

    @property
    def _rules(self) -> Rules:
        return self._given

    @property
    def _labels(self) -> HandLabels:
        return self._listed

    @cached_property
    def _settings(self) -> _native.Settings:
        rules = self._rules
        starts = list(accumulate(map(len, self._ranks), initial=0))
        ranks = [rank for own in self._ranks for setting in own for rank in setting]
        hands = _native.Hands(rules.copies, rules.hand_size)
        return _native.Settings(hands, starts, len(rules.payoffs) - 1, ranks)

    def _plain_hands(self) -> list[PlainHand]:
        labels = self._listed
        return [
            PlainHand(
                str(labels.information_set(index)),
                held,
                dict(zip(map(str, labels.actions(index)), self._ranks[index], strict=True)),
            )
            for index, held in enumerate(every_hand(self._rules.copies, self._rules.hand_size))
        ]

    def describe(self) -> dict[str, Any]:
        rules, labels = self._rules, self._listed
        pairs = zip(rules.payoffs, rules.second_payoffs or (), strict=False)
        return {
            "title": self.title,
            "players": list(self.players),
            "deck": list(zip(map(names.encode, self._deck.kinds), rules.copies, strict=True)),
            "hand_size": rules.hand_size,
            "payoffs": list(map(spell_payoff, pairs if rules.second_payoffs else rules.payoffs)),
            "takes_ties": rules.takes_ties,
            "settings": {
                str(labels.information_set(index)): list(
                    zip(map(names.encode, labels.actions(index)), ranks, strict=True)
                )
                for index, ranks in enumerate(self._ranks)
            },
        }

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        def pairs(owner: dict[str, Any], key: str) -> dict[Any, Any]:
            return mapping_of(names.decode(member(owner, key, list)), f'"{key}"')

        settings = member(description, "settings", dict)
        deck, size = pairs(description, "deck"), member(description, "hand_size", int)
        # The rules could name far more hands than the file holds.
        if _count_hands(Deck(deck), whole(size, '"hand_size"', least=1)) != len(settings):
            raise InputError('"settings" should have every hand of the deck')
        return cls(
            deck,
            size,
            lambda hand: pairs(settings, str(hand)),
            member(description, "payoffs", list),
            takes_ties=member(description, "takes_ties", int),
            players=member(description, "players", list),
            title=member(description, "title", str),
        )


def _count_hands(deck: Deck, size: int) -> int:
    """The number of different hands, which must be within the limits."""
    if size > LARGEST_HAND_TO_SET:
        raise TooLargeError(f"a hand to be set has at most {LARGEST_HAND_TO_SET} cards")
    hands = _native.Hands.count(deck.copies, size)
    if hands > MOST_HANDS_LISTED:
        raise TooLargeError(
            f"there are {hands:,} hands, and at most {MOST_HANDS_LISTED:,} can be listed"
        )
    return hands


def _read_settings(hand: Hand, given: object, places: int) -> dict[Hashable, list[Any]]:
    if not isinstance(given, Mapping):
        raise InputError(
            f"the settings of {hand} should be {{name: ranks}}, not {excerpt(repr(given))}"
        )
    return {
        name: listed(ranks, f"the ranks of {hand} set as {name}, one a place,", places)
        for name, ranks in given.items()
    }


def _numbered(ways: Sequence[Mapping[Hashable, Sequence[Any]]], place: int) -> dict[Any, int]:
    """The ranks that occur in a place, each with its position from the lowest."""
    try:
        ranks = sorted({ranks[place] for own in ways for ranks in own.values()})
        if not all(lower < higher for lower, higher in pairwise(ranks)):
            raise TypeError("some are neither equal, greater nor less")
    except TypeError as error:
        raise InputError(f"the ranks in place {place + 1} cannot be ordered: {error}") from None
    if len(ranks) > MOST_RANKS:
        raise TooLargeError(f"a place has at most {MOST_RANKS:,} different ranks")
    return {rank: position for position, rank in enumerate(ranks)}
