"""What each action and test of a card does to every hand, as tables for the search."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Mask
from blockgames.tiles.paigow.cards import phrases
from blockgames.tiles.paigow.cards.phrases import Action, Test
from blockgames.tiles.paigow.language.conditions import Condition
from blockgames.tiles.paigow.language.meanings import NO_SETTING
from blockgames.tiles.paigow.language.sentences import read_sentence
from blockgames.tiles.paigow.layout import Layout, Whole

NO_TEST = 0
"""The number that stands for leaving a test out."""


@dataclass(frozen=True, eq=False)
class Options:
    """An action, and the distinct tests that may follow it."""

    action: Action
    hands: Whole
    """The hands that the action fits, less those that any sound play sets as it does."""
    worth: Whole
    """What every hand of the game is worth after the action, or less than any if it cannot."""
    tests: list[Test]
    """The tests, which are numbered from 1."""
    subjects: NDArray[np.str_]
    efforts: Whole
    passes: Mask
    """For each test's number and each of `hands`, whether it passes."""
    columns: NDArray[np.float32]
    """The same with a row for each hand, for summing gains."""

    def fitted(self, tests: tuple[int, ...]) -> Whole:
        """The hands that pass some tests."""
        return self.hands[self.passes[list(tests)].all(axis=0)]

    def text(self, tests: tuple[int, ...]) -> str:
        """The rule with these tests."""
        chosen = [self.tests[number - 1] for number in {*tests} - {NO_TEST}]
        return phrases.sentence(self.action, chosen)


class Draft(NamedTuple):
    """A rule as the search holds it."""

    options: Options
    tests: tuple[int, ...]
    hands: Whole

    @property
    def effort(self) -> int:
        """How hard the rule is to learn."""
        return self.options.action.effort + int(self.options.efforts[list(self.tests)].sum())


def all_options(layout: Layout, worth: Whole) -> list[Options]:
    """The tables of each action that can matter, given what each setting is worth."""
    tests = sorted(phrases.tests(), key=lambda test: test.effort)
    anywhere = np.ones(layout.tiles.shape, bool)
    usual = {test: _condition(test).holds(layout, anywhere) for test in tests}
    found = []
    for action in phrases.actions():
        sentence = read_sentence(action.words)
        places, spare = sentence.places(layout), sentence.action.offer(layout).spare
        fits = places != NO_SETTING
        own = np.where(fits, layout.pick(worth, places), worth.min() - 1)
        hands = np.flatnonzero(fits & (layout.has_choice | (own < 0)))
        distinct = {np.ones(len(hands), bool).tobytes(): tests[0]}
        for test in (test for test in tests if phrases.suits(action, test)):
            passes = usual[test][hands, places[hands]]
            if test.lead.startswith("holding") and not spare.all():
                # A player should not have to ask whether the pair's own tiles count.
                of_the_rest = _condition(test).holds(layout, spare)[hands, places[hands]]
                if not np.array_equal(passes, of_the_rest):
                    continue
            if passes.any():
                distinct.setdefault(passes.tobytes(), test)
        if len(hands):
            passes, kept = (
                np.array([np.frombuffer(row, bool) for row in distinct]),
                [*distinct.values()],
            )
            subjects = np.array(["", *(test.subject for test in kept[1:])])
            efforts = np.array([0, *(test.effort for test in kept[1:])])
            columns = np.ascontiguousarray(passes.T, np.float32)
            found.append(Options(action, hands, own, kept[1:], subjects, efforts, passes, columns))
    return found


@cache
def _condition(test: Test) -> Condition:
    [condition] = read_sentence(f"best low {test.lead} {test.words}").conditions
    return condition
