"""How seldom a bundled system, bidding against itself, reaches a contract that no pair would."""

from collections import Counter

import pytest

from blockgames import bidding
from blockgames.bridge import Deal
from blockgames.bridge.auction import contract_parts, numbered_board

DEALS = 30_000
GAME_LEVELS = {"N": 3, "S": 4, "H": 4, "D": 5, "C": 5}


def disasters(system, deals):
    """How many numbered boards end in each kind of disaster, when both sides play the system."""
    book, starts = system.rulebook, [numbered_board(at + 1) for at in range(len(deals))]
    found = Counter()
    for deal, played in zip(deals, book.bid_deals(book, deals, starts, None), strict=True):
        found["off-system"] += bool(played.off_system_passes)
        bid, declarer = contract_parts(played.auction)
        if not declarer:
            continue
        level, strain, hands = int(bid[0]), bid[1], deal["NESW".index(declarer) % 2 :: 2]
        if level > 1 and strain != "N":
            trumps = sum(len(hand.suits["SHDC".index(strain)]) for hand in hands)
            found["few trumps"] += trumps <= 6
        if level < GAME_LEVELS[strain]:
            found["missed game"] += sum(hand.hcp for hand in hands) >= 27
    return +found


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sayc", "two_over_one"])
def test_disasters_are_rare(name):
    found = disasters(bidding.System.load(name), list(bidding.deal(count=DEALS, seed=1)))
    # In 3,000 deals, release 8909cf2 had 37 contracts with few trumps and 5 missed games.
    assert found["off-system"] == 0
    assert found["few trumps"] <= 37 / 4 * DEALS / 3_000
    assert found["missed game"] <= 2 * DEALS / 3_000


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("3N", {}),
        ("4S", {}),
        ("5D", {}),
        ("4H", {"few trumps": 2}),
        ("2N", {"missed game": 2}),
        ("4D", {"missed game": 2}),
        ("1H", {"missed game": 2}),
        ("2H", {"few trumps": 2, "missed game": 2}),
    ],
)
def test_the_counter_sees_each_disaster(opening, expected):
    # The dealer's side has 27 points, eight spades, six hearts and seven diamonds.
    hands = "AKQ2.AK2.A32.432 T98.QJT9.T98.AQJ J543.543.KQJ4.65 76.876.765.KT987"
    deals = [Deal.parse(f"{dealer}:{hands}") for dealer in "NE"]
    passes = "".join(f"table {name}:\n pass any\n" for name in ("defence", "later"))
    system = bidding.System(f"table opening:\n {opening} any\n{passes}")
    assert disasters(system, deals) == expected


def test_the_counter_sees_a_player_without_a_rule():
    found = disasters(
        bidding.System("table opening:\n 3N any"), list(bidding.deal(count=5, seed=1))
    )
    assert found == {"off-system": 5}
