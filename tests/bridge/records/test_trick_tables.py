"""The tables in data/double_dummy.tsv are of random deals, and were solved by DDS."""

from itertools import product
from pathlib import Path

import pytest

_, *LINES = (Path(__file__).parents[2] / "data/double_dummy.tsv").read_text("utf-8").splitlines()
SOLVED = [(deal, [int(n, 16) for n in tricks]) for deal, tricks in (s.split("\t") for s in LINES)]
ENTRIES = list(product("NSEW", "NSHDC"))


@pytest.mark.parametrize(
    ("text", "tricks"),
    [
        ('[DoubleDummyTricks "a4FFFFFFFFFFFFFFFFF1"]', {"NN": 10, "NS": 4, "WC": 1}),
        ('[DoubleDummyTricks "911111A1111111111111"]', {"NN": 9, "SS": 10}),
        ('[OptimumResultTable "Result;Declarer;Denomination"]\n5 E NT\n9 w h', {"EN": 5, "WH": 9}),
        (
            '[DoubleDummyTricks "99FFFFFFFFFFFFFFFFFF"]\n'
            '[OptimumResultTable "Declarer;Denomination;Result"]\nN NT 8',
            {"NS": 9},
        ),
    ],
    ids=["packed", "only what makes", "listed", "at odds"],
)
def test_double_dummy_tags(read, text, tricks):
    [record] = read(text)
    assert {"".join(key): count for key, count in record.double_dummy.items()} == tricks


def packed(tricks):
    return f'[DoubleDummyTricks "{"".join(f"{n:X}" for n in tricks)}"]'


def listed(tricks):
    rows = (f"\n{seat} {strain} {n}" for (seat, strain), n in zip(ENTRIES, tricks, strict=True))
    return '[OptimumResultTable "Declarer;Denomination;Result"]' + "".join(rows)


def wrong_and_right(read, boards, tag, change):
    """How many of the entries that are trusted are so."""
    records = read("\n\n".join(f'[Deal "{deal}"]\n{tag(change(true))}' for deal, true in boards))
    verdicts = [
        count == true[ENTRIES.index(entry)]
        for record, (_, true) in zip(records, boards, strict=True)
        for entry, count in record.double_dummy.items()
    ]
    return verdicts.count(False), verdicts.count(True)


@pytest.mark.parametrize("tag", [packed, listed])
def test_true_tables_are_trusted(read, tag):
    assert wrong_and_right(read, SOLVED, tag, list) == (0, 20 * len(SOLVED))


@pytest.mark.parametrize("tag", [packed, listed])
@pytest.mark.parametrize("floor", [3, 4, 5, 6])
def test_tables_that_stop_counting_lose_only_that_count(read, tag, floor):
    above = sum(n > floor for _, true in SOLVED for n in true)
    assert wrong_and_right(read, SOLVED, tag, lambda t: [max(floor, n) for n in t]) == (0, above)


@pytest.mark.parametrize("filler", [0, 1, 4, 6])
def test_one_table_of_the_contracts_that_make_shows_itself(read, filler):
    for board in SOLVED:
        found = wrong_and_right(
            read, [board], packed, lambda t: [n if n > 6 else filler for n in t]
        )
        assert found == (0, sum(n > 6 for n in board[1]))


@pytest.mark.parametrize("order", [(0, 2, 1, 3), (2, 3, 0, 1)], ids=["NESW", "sides swapped"])
def test_tables_with_the_seats_in_another_order(read, order):
    def change(true):
        return [n for seat in order for n in true[5 * seat : 5 * seat + 5]]

    assert wrong_and_right(read, SOLVED, packed, change) == (0, 0)
