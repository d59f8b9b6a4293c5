"""Richard Cowan's two small block games."""

from blockgames._support.numbers import whole
from blockgames.games.blocks.game import BlockGame


def odds_evens(cards: int = 8, hand: int = 3) -> BlockGame:
    """Each player holds `hand` of the cards 1 to `cards`, and shows one. A wins on an odd sum.

    Only parity matters, so there are two kinds, E and O. The payoff is 1 to the winner, which
    makes the value A's chance of winning.
    """
    evens = whole(cards, "cards", least=2) // 2
    return BlockGame(
        deck={"E": evens, "O": cards - evens},
        hand_size=whole(hand, "hand", least=1),
        actions=lambda held: held,
        payoff=lambda _held, shown, _other, other_shown: shown != other_shown,
        total=1,
        title=f"Odds & Evens, {cards} cards, {hand} each",
    )


def mod3() -> BlockGame:
    """From three each of 1, 2 and 3, each holds three and shows one. A wins (a + b) mod 3 - 1."""
    return BlockGame(
        deck={1: 3, 2: 3, 3: 3},
        hand_size=3,
        actions=lambda held: held,
        payoff=lambda _held, a, _other, b: (a + b) % 3 - 1,
        title="3x3 mod(3)",
    )
