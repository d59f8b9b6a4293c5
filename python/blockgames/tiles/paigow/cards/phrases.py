"""The actions and tests that a card is made of, and the sentences that they make together."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

MOST_TESTS = 3
CLOSING_RULES = ("Play best low", "Play best high")

_TILES = (
    *("Teen or Day", "Gee Joon", "11", "10", "9", "8", "7", "6", "5", "4", "Teen", "Day"),
    *("H10", "L10", "H8", "L8", "H7", "L7", "H6", "L6", "H4", "L4"),
)
_PAIRS = ("any pair", "2s and 12s", "Gee Joon", "9s", "8s", "7s", "6s", "5s", "4s", "10s", "11s")
_POINTS = tuple(map(str, range(10)))
_TOTALS = tuple(map(str, range(20)))
_LOSSES = tuple(map(str, range(5)))


class Action(NamedTuple):
    """How a rule begins."""

    words: str
    free_tests: int
    """The tests that may follow. An action such as "Play Gong" is one test itself."""

    @property
    def effort(self) -> int:
        """How hard the action is to learn."""
        return 1 + (" or " in self.words)


class Test(NamedTuple):
    """A test, as the word that introduces it and the rest."""

    lead: str
    words: str
    subject: str
    """What the test is about. A rule speaks of no subject twice."""

    @property
    def effort(self) -> int:
        """How hard the test is to learn: 2, or 3 if it has two ends or names a particular tile."""
        is_particular = re.search(r"\d to |\d or (\d|Gong)|Gong or Wong|Chong|[HL]\d", self.words)
        return 3 if is_particular or self.words in ("Teen", "Day") else 2


def actions() -> Iterator[Action]:
    """Every action that a card may use."""
    yield from (Action(words, MOST_TESTS) for words in CLOSING_RULES)
    named = ("Gong", "Wong", "High Nine", "Wong or Gong", "the middle way")
    yield from (Action(f"Play {words}", MOST_TESTS - 1) for words in named)
    for verb in ("Keep", "Split"):
        yield from (Action(f"{verb} {pair}", MOST_TESTS - 1) for pair in _PAIRS)


def tests() -> Iterator[Test]:
    """Every test that a card may use, in the order in which a sentence has them."""
    for low, high in combinations_with_replacement((*_POINTS[1:], "Gong", "Wong"), 2):
        yield Test("to make", f"{low}-{high} or better", "the split")
    yield from (Test("holding", tile, tile) for tile in _TILES)
    yield from (Test("holding no", tile, tile) for tile in (*_TILES, "pair"))
    for subject in ("the low", "the high", "the best low", "the best high"):
        worths = _POINTS if "low" in subject else (*_POINTS, "Gong", "Wong", "a pair")
        # House ways draw their lines at the Chong, so players know it.
        lines = [text for n in _POINTS[2:] for text in (f"below Chong {n}", f"Chong {n} or better")]
        spans = [*_spans(worths, "or better"), *lines]
        yield from (Test("if", f"{subject} is {span}", subject) for span in spans)
    yield from (Test("if", f"the total is {span}", "total") for span in _spans(_TOTALS, "or more"))
    for duo in ("low", "high"):
        for span in _spans(_LOSSES, "or more"):
            lost = {"0": "nothing", "1": "1 point"}.get(span, span)
            yield Test("if", f"the {duo} loses {lost}", "loss")
        for tile in ("the top tile", "Teen or Day"):
            yield Test("with", f"{tile} in the {duo}", tile)


def suits(action: Action, test: Test) -> bool:
    """Whether a test reads well after an action."""
    return test.lead != "to make" or action.words.startswith("Split")


def sentence(action: Action, chosen: Sequence[Test]) -> str:
    """A rule's text, without its full stop."""
    in_order = sorted(chosen, key=list(tests()).index)
    held, lacked, made, placed, compared = (
        [test.words for test in in_order if test.lead == lead]
        for lead in ("holding", "holding no", "to make", "with", "if")
    )
    held = [f"({tile})" if " or " in tile and held[1:] else tile for tile in held]
    tiles = [_listed(held), _listed([f"no {tile}" for tile in lacked])]
    parts = [
        ("to make", " ".join(made)),
        ("with", " and with ".join(placed)),
        ("if", _listed(compared)),
    ]
    rule = " ".join([action.words, *(f"{lead} {words}" for lead, words in parts if words)])
    if not any(tiles):
        return rule
    # After the action, "without 9" would seem to say which tiles make the duo.
    return f"Holding {' but '.join(filter(None, tiles))}, {rule[0].lower()}{rule[1:]}"


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _spans(worths: Sequence[str], or_more: str) -> Iterator[str]:
    """Each run of the worths, in the fewest words. The last stands for all that are greater."""
    yield from (f"{worth} {or_more}".replace("pair or better", "pair") for worth in worths[1:])
    yield from (f"{worth} or less" for worth in worths[1:-1])
    yield from worths[:-1]
    for length in range(1, len(worths) - 2):
        for least, most in zip(worths[1:], worths[1 + length : -1], strict=False):
            yield f"{least} {'or' if length == 1 else 'to'} {most}"
