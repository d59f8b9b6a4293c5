"""The library of conventions. Each hand is a plain example, and North deals."""

from functools import cache

import pytest

from blockgames import bidding
from blockgames.bidding.language.definitions import bundled_files
from blockgames.errors import InputError

NAMES = sorted(name.split(".")[1] for name in bundled_files() if name.startswith("conventions."))
BASES = ["sayc", "two_over_one"]

# Calls that plain sayc does not make with these hands.
NEW_CALLS = {
    "bergen": [
        ("K852.94.QJ63.Q72", "1S P", "3C"),
        ("KJ85.94.AQ63.J72", "1S P", "3D"),
        ("Q852.94.Q7632.72", "1S P", "3S"),
        ("AQ963.KJ4.Q82.73", "1S P 3C P", "3S"),
    ],
    "control_bids": [
        ("AKJ963.KQ4.72.AQ", "1S P 3S P", "4C"),
        ("AKJ963.KQ4.AQ.72", "1S P 3S P", "4D"),
        ("Q852.J83.AK63.J4", "1S P 3S P 4C P", "4D"),
    ],
    "drury": [
        ("K85.A942.KJ63.72", "P P 1S P", "2C"),
        ("AQ963.KJ4.K82.73", "P P 1S P 2C P", "2D"),
    ],
    "inverted_minors": [
        ("A4.K83.KQ852.972", "1D P", "2D"),
        ("4.983.KQ852.J972", "1D P", "3D"),
        ("KJ5.QJ4.AJ63.J84", "1D P 2D P", "2N"),
    ],
    "keycard_blackwood": [
        ("Q985.A94.QJ63.J2", "1S P 3S P 4N P", "5C"),
        ("Q985.KQ4.KJ63.72", "1S P 3S P 4N P", "5D"),
        ("K985.A94.QJ63.72", "1S P 3S P 4N P", "5H"),
        ("KQ85.A94.J763.72", "1S P 3S P 4N P", "5S"),
    ],
    "new_minor_forcing": [
        ("AQ852.K94.Q63.J2", "1C P 1S P 1N P", "2D"),
        ("AQ852.K94.J2.Q63", "1D P 1S P 1N P", "2C"),
        ("K74.A832.K7.AT84", "1C P 1S P 1N P 2D P", "3S"),
        ("K7.Q83.K742.KJ84", "1D P 1S P 1N P 2C P", "2N"),
    ],
    "smolen": [
        ("AQ852.KJ94.Q3.72", "1N P 2C P 2D P", "3H"),
        ("KJ94.AQ852.Q3.72", "1N P 2C P 2D P", "3S"),
        ("KJ4.A3.AK84.J963", "1N P 2C P 2D P 3H P", "3S"),
    ],
    "splinters": [
        ("KJ85.A942.KJ63.2", "1S P", "4C"),
        ("2.KJ85.A942.KJ63", "1H P", "3S"),
        ("AQ85.KQ4.AKJ63.2", "1D P 1S P", "4C"),
    ],
    "texas": [
        ("KQJ852.94.A63.72", "1N P", "4H"),
        ("94.KQJ852.A63.72", "1N P", "4D"),
        ("94.KJ9852.Q63.72", "2N P", "4D"),
        ("A74.K53.KQ84.KJ3", "1N P 4H P", "4S"),
    ],
}
# Calls of the convention with which plain sayc may agree, and hands that it leaves alone.
OTHER_CALLS = {
    "bergen": [("K85.942.KJ63.J72", "1S P", "2S"), ("AQ963.AK4.K82.73", "1S P 3D P", "4S")],
    "control_bids": [("AQJ63.KQ4.Q72.73", "1S P 3S P", "4S")],
    "drury": [
        ("K85.9842.KJ63.72", "P P 1S P", "2S"),
        ("AQ963.KJ4.982.73", "P P 1S P 2C P", "2S"),
        ("AKJ63.KQ4.A82.73", "P P 1S P 2C P", "4S"),
    ],
    "inverted_minors": [("KJ5.AQ4.AJ63.K84", "1D P 2D P", "3N")],
    "keycard_blackwood": [("AKQ963.AK4.KQ2.3", "1S P 3S P 4N P 5C P", "6S")],
    "new_minor_forcing": [("K74.Q83.K72.KJ84", "1C P 1S P 1N P 2D P", "2S")],
    "smolen": [("K4.A73.AK84.QT63", "1N P 2C P 2D P 3H P", "3N")],
    "splinters": [("KJ85.A94.AQ63.72", "1S P", "2N")],
    "texas": [("J98652.94.T63.72", "1N P", "2H"), ("KQJ852.94.A63.72", "1N P 4H P 4S P", "Pass")],
}


@cache
def system(base, *names):
    lines = [f"include conventions.{name}" for name in names]
    return bidding.System("\n".join([f"include {base}", *lines]))


def cases(calls):
    rows = [(name, *case) for name, own in calls.items() for case in own]
    return pytest.mark.parametrize(("name", "hand", "auction", "call"), rows)


def test_there_are_twelve_and_the_contested_ones_are_tested_apart():
    assert sorted([*NEW_CALLS, "lebensohl", "multi", "support_doubles"]) == NAMES


@cases(NEW_CALLS)
def test_a_convention_changes_the_call(name, hand, auction, call):
    assert system("sayc", name).bid(hand, auction).call == call
    assert system("sayc").bid(hand, auction).call != call


@cases(OTHER_CALLS)
def test_other_textbook_calls(name, hand, auction, call):
    assert system("sayc", name).bid(hand, auction).call == call


@pytest.mark.parametrize("base", ["sayc", pytest.param("two_over_one", marks=pytest.mark.slow)])
def test_all_together_have_no_fault_and_no_table_is_called_unused(base):
    check = bidding.check(system(base, *NAMES))
    assert (check.faults, check.unused_tables) == ((), ())


@pytest.mark.slow
@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("name", NAMES)
def test_each_alone_has_no_fault(base, name):
    # Not cached, since a checked system holds all that the check worked out.
    check = bidding.check(system.__wrapped__(base, name))
    assert (check.faults, check.unused_tables) == ((), ())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("text", "line"), [("include tiny\n{}", 2), ("{}\ninclude sayc", 1), ("{}", 1)]
)
def test_a_convention_must_come_after_sayc(name, text, line):
    with pytest.raises(InputError) as refusal:
        bidding.System(text.format(f"include conventions.{name}"))
    assert str(refusal.value) == (
        f"<text>, line {line}, column 9: the convention {name} builds on sayc's tables, "
        "so `include sayc` or `include two_over_one` must come first"
    )


def test_a_convention_that_is_named_wrongly_gets_a_hint():
    with pytest.raises(InputError, match=r"did you mean conventions\.texas"):
        bidding.System("include sayc\ninclude texas")
    with pytest.raises(InputError, match=r"only a part of a system; write `include conventions"):
        bidding.System.load("conventions.texas")


def test_only_the_tables_that_the_user_leaves_unused_are_listed():
    def unused(text):
        check = bidding.check(bidding.System(f"include sayc\n{text}"), depth=1)
        return [line.text for line in check.unused_tables]

    keycard, own = "include conventions.keycard_blackwood", "table {}:\n pass any"
    assert unused(keycard) == []
    assert unused(own.format("blackwood")) == ["table show_aces"]
    # two_over_one has its own answers to a minor, which leave sayc's notrump answers unused.
    assert unused("include two_over_one") == []
    assert "table notrump_answers" in unused(
        f"include two_over_one\n{own.format('notrump_answers')}"
    )


def test_an_unknown_convention_gets_the_list():
    with pytest.raises(InputError, match=", ".join(NAMES)):
        bidding.System("include sayc\ninclude conventions.rkcb")


def test_a_system_cannot_switch_off_an_earlier_convention():
    with pytest.raises(InputError, match=r"would switch off conventions/bergen\.bids; include the"):
        bidding.System("include sayc\ninclude conventions.bergen\ninclude two_over_one")


@pytest.mark.parametrize(
    ("convention", "hand", "auction", "call"),
    [
        # Over an overcall of 4N, a double shows no keycard and a pass shows one.
        ("keycard_blackwood", "Q985.KQ4.KJ63.72", "1S P 3S P 4N 5C", "X"),
        ("keycard_blackwood", "Q985.A94.QJ63.J2", "1S P 3S P 4N 5C", "Pass"),
        ("keycard_blackwood", "K985.A94.QJ63.72", "1S P 3S P 4N 5C", "5D"),
        # Partner's transfer and raise is a mild try for slam.
        ("texas", "AKJ.A62.93.A7432", "1N P 2H P 2S P 4S P", "4N"),
        ("texas", "J3.KQ62.KQ3.AJ72", "1N P 2H P 2S P 4S P", "Pass"),
        # Hearts that were opened are not shown again.
        ("new_minor_forcing", "43.AKQ74.QJ7.863", "1H P 1S P 1N P 2C P", "2N"),
        # A limit raise with three trumps starts with a new suit.
        ("bergen", "Q94.A862.KQ93.32", "1S P", "2D"),
        # The slow 3N needs a stopper.
        ("lebensohl", "KQ974.84.Q32.Q83", "1N 2H 2N P 3C P", "3S"),
    ],
)
def test_continuations(convention, hand, auction, call):
    system = bidding.System(f"include sayc\ninclude conventions.{convention}")
    assert system.bid(hand, auction).call == call
