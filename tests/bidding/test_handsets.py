import random
from collections import Counter
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import blockgames as bg
from blockgames import bidding
from real_hands import is_balanced, is_near, lengths, random_deal

CHANCE = random.Random(7)
DEALS = [random_deal(CHANCE) for _ in range(4000)]
HANDS = [hand for deal in DEALS for hand in deal]
NOTRUMP = "15-17 hcp, all(s in suits: 2+ s)"


# From a separate program, which multiplies polynomials shape by shape.
@pytest.mark.parametrize(
    ("condition", "count"),
    [
        ("any", comb(52, 13)),
        ("15-17 hcp, shape(4333, 4432, 5332)", 30_897_212_184),
        (NOTRUMP, 41_586_681_672),
        ("12-19 hcp, 4+ C", 87_978_354_084),
        (f"{NOTRUMP}, 12-19 hcp, 4+ C", 15_597_282_465),
        ("12-21 hcp, 5+ S", 38_450_405_730),
        ("6-10 hcp, 6 H, top3(H) >= 2", 3_692_333_970),
        ("6-10 hcp, 6 H, 2 top3(H)", 3_511_175_850),
        ("balanced", 302_292_822_832),
        ("0 hcp", 2_310_789_600),
        ("10 hcp", 59_723_754_816),
        ("37 hcp", 4),
        ("38+ hcp", 0),
        ("0 hcp, 0 tens", comb(32, 13)),
        ("shape(4=4=1=4)", comb(13, 4) ** 3 * 13),
    ],
)
def test_exact_counts(condition, count):
    assert bidding.hands(condition).count == count


def losers(suit):
    return sum(card not in suit for card in "AKQ"[: len(suit)])


def stops(suit):
    return any(card in suit and len(suit) > guards for guards, card in enumerate("AKQJ"))


def cards(hand, ranks):
    return sum(card in ranks for card in str(hand))


ATOMS = {
    "11-14 hcp": lambda h: 11 <= h.hcp <= 14,
    "5+ S": lambda h: lengths(h)[0] >= 5,
    "♥ > ♦": lambda h: lengths(h)[1] > lengths(h)[2],
    "S+H - 2 * C <= 1": lambda h: sum(lengths(h)[:2]) - 2 * lengths(h)[3] <= 1,
    "losers < 8": lambda h: sum(map(losers, h.suits)) < 8,
    "losers(D) != 2": lambda h: losers(h.suits[2]) != 2,
    "3..5 controls": lambda h: 3 <= 2 * cards(h, "A") + cards(h, "K") <= 5,
    "tens = jacks": lambda h: cards(h, "T") == cards(h, "J"),
    "2+ top5(C)": lambda h: cards(h.suits[3], "AKQJT") >= 2,
    "queens(majors) == 1": lambda h: "".join(h.suits[:2]).count("Q") == 1,
    "12+points": lambda h: h.hcp + sum(max(0, n - 4) for n in lengths(h)) >= 12,
    "support_points(S) > 11": lambda h: (
        h.hcp + sum({0: 5, 1: 3, 2: 1}.get(n, 0) for n in lengths(h)[1:]) > 11
    ),
    "nth_longest(1) + nth_longest(2) >= 9": lambda h: sum(sorted(lengths(h))[2:]) >= 9,
    "longest(D)": lambda h: lengths(h)[2] == max(lengths(h)),
    "some(s in minors: stopper(s), s < 4)": lambda h: any(
        stops(s) and len(s) < 4 for s in h.suits[2:]
    ),
    "Balanced": is_balanced,
}


def joined(word, test):
    def join(parts):
        text = f" {word} ".join(f"({text})" for text, _ in parts)
        return text, lambda hand: test(meets(hand) for _, meets in parts)

    return join


conditions = st.recursive(
    st.sampled_from(list(ATOMS.items())),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map(joined(",", all))
        | st.lists(inner, min_size=2, max_size=3).map(joined("or", any))
        | inner.map(lambda part: (f"not ({part[0]})", lambda hand: not part[1](hand)))
    ),
    max_leaves=5,
)


@pytest.mark.parametrize(("text", "meets"), ATOMS.items(), ids=ATOMS)
def test_each_word_agrees_with_the_cards_and_with_sampling(text, meets):
    hands, found = bidding.hands(text), [meets(hand) for hand in HANDS]
    assert [hand in hands for hand in HANDS] == found
    assert is_near(sum(found[::4]), len(DEALS), hands.share)


@given(conditions)
def test_combinations_agree_with_the_cards(condition):
    text, meets = condition
    hands = bidding.hands(text)
    assert all((hand in hands) == meets(hand) for hand in HANDS[:200])
    assert hands.count + bidding.hands(f"not ({text})").count == comb(52, 13)
    assert not hands.count or all(map(meets, hands.sample(30, seed=1)))


def test_the_comma_binds_most_loosely():
    found = bidding.hands("5+ S, 5+ H or 5+ D and not 0 C")
    assert found.count == (bidding.hands("5+ S") & bidding.hands("5+ H or (5+ D, 1+ C)")).count


def test_ranges_are_exact():
    assert bidding.hands("37 hcp").ranges == {"hcp": (37, 37)} | dict.fromkeys("SHDC", (3, 4))
    assert bidding.hands("12+ S").ranges["hcp"] == (6, 14)


def test_every_hand_of_a_small_set_is_drawn_equally_often():
    hands = bidding.hands("36+ hcp")
    drawn = Counter(deal.west for deal in bidding.deal(west="36+ hcp", count=12_800, seed=3))
    assert len(drawn) == hands.count == 64
    assert stats.chisquare(list(drawn.values())).pvalue > 0.001


def test_dealing_agrees_with_plain_rejection():
    def features(deal):
        return min(lengths(deal.north)[0], 6), deal.south.hcp > 13, lengths(deal.east)[0] > 1

    plain = [
        rotated
        for deal in DEALS
        for at in range(4)
        for rotated in [type(deal)(*deal[at:], *deal[:at])]
        if lengths(rotated.north)[0] >= 5
        and lengths(rotated.south)[0] >= 4
        and rotated.south.hcp >= 10
    ]
    dealt = bidding.deal(north="5+ S", south="4+ S, 10+ hcp", count=20_000, seed=5)
    assert all(str(type(deal).parse(str(deal))) == str(deal) for deal in dealt[:50])
    tallies = [Counter(map(features, deals)) for deals in (plain, dealt)]
    table = [[tally[kind] for kind in tallies[1]] for tally in tallies]
    assert stats.chi2_contingency(table).pvalue > 0.001


def test_both_seats_feel_each_other():
    # Each holds five or more spades. By the hypergeometric law they must be alike.
    ways = {
        (n, s): comb(13, n) * comb(39, 13 - n) * comb(13 - n, s) * comb(26 + n, 13 - s)
        for n in range(5, 9)
        for s in range(5, 14 - n)
    }
    chance = sum(w for (n, _), w in ways.items() if n > 5) / sum(ways.values())
    deals = bidding.deal(north="5+ S", south="5+ S", count=20_000, seed=2)
    for seat in (0, 2):
        assert is_near(sum(lengths(deal[seat])[0] > 5 for deal in deals), len(deals), chance)


def test_partner_of_a_notrump_opener():
    # Of the pairs with North 15-17 balanced, 84,371,291,063,668,888,416 give South 10 or more.
    chance = 84_371_291_063_668_888_416 / (30_897_212_184 * comb(39, 13))
    deals = bidding.deal(north="15-17 hcp, balanced", count=30_000, seed=4)
    assert is_near(sum(deal.south.hcp >= 10 for deal in deals), len(deals), chance)


def test_a_seed_fixes_the_deals():
    first = bidding.deal(east="7+ C", count=5)
    assert list(bidding.deal(east="7+ C", count=9, seed=first.seed)[:5]) == list(first)


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ({"north": "14+ S"}, "no hand meets what is asked of North"),
        ({"north": "21+ hcp", "west": "20+ hcp"}, "cannot share the high-card points"),
        ({"east": "7+ H", "south": "7+ H"}, "cannot share the hearts"),
        (dict.fromkeys(["north", "east", "south", "west"], "0 aces"), "cannot share the aces"),
        pytest.param(
            {"north": "1 tens(S)", "south": "1 tens(S)"},
            "cannot go together",
            marks=pytest.mark.slow,
        ),
        ({"count": 10**9}, "at most"),
    ],
)
def test_impossible_requests_are_refused(seats, message):
    with pytest.raises(bg.InputError, match=message):
        bidding.deal(**seats)
