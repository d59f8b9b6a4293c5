"""Bridge hands from a shuffled deck, judged card by card."""

from blockgames.bridge import Deal, Hand

RANKS = "AKQJT98765432"


def random_deal(chance):
    cards = chance.sample([(suit, rank) for suit in range(4) for rank in RANKS], 52)
    hands = (cards[at : at + 13] for at in range(0, 52, 13))
    return Deal(
        *(Hand(".".join("".join(r for s, r in h if s == suit) for suit in range(4))) for h in hands)
    )


def lengths(hand):
    return [len(suit) for suit in hand.suits]


def is_balanced(hand):
    return sorted(lengths(hand)) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])


def is_near(hits, trials, chance):
    """Within four standard deviations."""
    return (hits - trials * chance) ** 2 <= 16 * trials * chance * (1 - chance)
