"""Imported systems against the .bss files that bridge-markup wrote for the same notes."""

import re
from collections import defaultdict
from contextlib import suppress

import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction

pytestmark = [pytest.mark.corpus, pytest.mark.filterwarnings("ignore::blockgames.Notice")]

EXAMPLES = ["example", "test", *(f"example{number}" for number in range(1, 9))]
ROOTS = [(f"examples/data/{name}", f"examples/expected/{name}") for name in EXAMPLES] + [
    (f"jdh8/{name}", f"jdh8/expected/{name}") for name in ("wj", "blue", "defense")
]
SEATS = ["1234", "1", "2", "3", "4", "12", "34"]
VULNERABILITIES = ["00", "NN", "YN", "NY", "YY", "N0", "Y0", "0N", "0Y"]
SPELLINGS = {"P": "Pass", "D": "X", "R": "XX"}
# Each seat and each vulnerability, with the opener's seat first and our side's before theirs.
BOARDS = [("1", "NN"), ("2", "YN"), ("3", "NY"), ("4", "YY")]


def start(they_open, seat, vulnerability):
    """The passes before the opening bid, with North and South as our side."""
    dealer = "NESW"[(they_open - int(seat) + 1) % 4]
    sides = {"NN": "None", "YN": "NS", "NY": "EW", "YY": "All"}[vulnerability]
    return Auction(["P"] * (int(seat) - 1), dealer=dealer, vulnerable=sides)


def expected(path, they_open, seat, vulnerability):
    """The legal sequences that end with a call of ours, each with the texts that may apply."""
    texts = defaultdict(set)
    for line in path.read_text("utf-8").splitlines()[1:]:
        found = re.fullmatch(r"(\*?)(\d)(\d)(\w+)=[YN]{7}.(.*)", line)
        calls = tuple(SPELLINGS.get(call, call) for call in re.findall(r"\d.|.", found[4]))
        applies = (
            bool(found[1]) == they_open
            and seat in SEATS[int(found[2])]
            and re.fullmatch(VULNERABILITIES[int(found[3])].replace("0", "."), vulnerability)
        )
        with suppress(bg.InputError):  # The reference accepts insufficient bids.
            if applies and Auction(calls):
                # It gives no line to a pass of ours that is only implied.
                for length in range(1 + they_open, len(calls) + 1, 2):
                    texts[calls[:length]] |= set()
                if len(calls) % 2 != they_open:
                    texts[calls].add(found[5][2 * (calls[-1][1:] in tuple("CDHS")) :])
    return texts


def walk(system, auction, opening):
    """Every call that the system makes from here on, whatever the opponents do."""
    for rule in system.rules(auction):
        after = auction.then(rule.call)
        if set(after.calls) != {"Pass"}:
            yield after.calls[opening:], rule.meaning
            yield from walk_their_calls(system, after, opening)


def walk_their_calls(system, auction, opening):
    for call in bg.bridge.auction.CALLS:
        with suppress(bg.InputError):
            if set((after := auction.then(call)).calls) != {"Pass"} and not after.is_over:
                yield from walk(system, after, opening)


def letters(text):
    marks = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", "!": None})
    return "".join(text.replace("\\n", "").translate(marks).split())


@pytest.mark.parametrize(("notes", "reference"), ROOTS, ids=[notes for notes, _ in ROOTS])
def test_the_loaded_system_has_the_sequences_and_texts_of_the_reference(corpus, notes, reference):
    system = bidding.import_bml(corpus / f"bml/{notes}.bml").system
    path, compared = corpus / f"bml/{reference}.bss", 0
    has_cases = re.search(r"^\*?(?!00)\d\d", path.read_text("utf-8"), re.MULTILINE)
    for board in BOARDS if has_cases else BOARDS[:1]:
        for they_open, steps in (False, walk), (True, walk_their_calls):
            passes = start(they_open, *board)
            calls = list(steps(system, passes, len(passes)))
            wanted = expected(path, they_open, *board)
            assert sorted(sequence for sequence, _ in calls) == sorted(wanted)
            for sequence, meaning in calls:
                texts = {letters(text) for text in wanted[sequence] if text} or {""}
                # The reference garbles a variable that follows a digit, as in 5M.
                assert letters(meaning) in texts or "\x01" in "".join(texts), sequence
            compared += len(calls)
    assert compared


@pytest.mark.parametrize("name", ["jdh8/wj", "jdh8/defense", "loose/2club-opening"])
def test_no_words_are_lost(corpus, name):
    def lines_of(path):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("#INCLUDE"):
                yield from lines_of(root.parent / line.split()[1])
            elif not line.startswith("#"):
                yield line

    root = corpus / f"bml/{name}.bml"
    kept = letters(bidding.import_bml(root).text.replace('\\"', '"'))
    for line in lines_of(root):
        if " = " in line and not re.search("[MmXYZ] ", line.partition("= ")[0]):
            assert letters(line.partition(" = ")[2]) in kept


def test_the_loose_dialect_loads_with_a_few_notices(corpus):
    with pytest.warns(bg.Notice) as notices:
        imported = bidding.import_bml(corpus / "bml/loose/2club-opening.bml")
    assert len(notices) < 8
    rules = imported.system.rules("2C 2D X P")
    assert [rule.call for rule in rules] == ["2H", "2S", "2N", "3C"]
    assert len(bidding.check(imported.system, depth=1).unfinished_rules) == imported.unfinished
