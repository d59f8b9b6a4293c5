"""Ways that are written as rules: users' `.way` files, and our own in `house_ways`."""

import warnings
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.numbers import excerpt
from blockgames.errors import InputError, Notice
from blockgames.tiles.paigow.language.meanings import NO_SETTING
from blockgames.tiles.paigow.language.rulebook import Line, Rulebook, read_rulebook
from blockgames.tiles.paigow.layout import Whole, in_order
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Rule, Way, Wording, plan_of

MOST_BYTES = 10**6
_MOST_NOTICES = 8


def built_in_way(game: PaiGowRules, name: str) -> Way:
    """The way of one of our own files."""
    return _tabulated(game, _built_in(name), name)


def way_of_text(game: PaiGowRules, text: str, name: str) -> Way:
    """The way of rules that have been read before, or that we wrote."""
    return _tabulated(game, read_rulebook(text), name)


def read_worded_way(game: PaiGowRules, path: FilePath) -> Way:
    """Read a user's file, with a notice for each rule that takes no hand."""
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        book = read_rulebook(text)
        way = _tabulated(game, book, Path(path).name)
    # With tiles gone, a sound rule may have nothing to do.
    idle = [] if game.dominoes.gone else [rule for rule in way.rules if not rule.hands]
    notices = [_why_idle(game, way, book.lines[rule.number - 1]) for rule in idle[:_MOST_NOTICES]]
    if more := len(idle) - len(notices):
        notices[-1] += f" (and {more:,} more take none)"
    for notice in notices:
        warnings.warn(f"{path}: {notice}", Notice, stacklevel=3)
    return way


@cache
def _built_in(name: str) -> Rulebook:
    return read_rulebook((files(__package__) / "house_ways" / f"{name}.way").read_text("utf-8"))


def _tabulated(game: PaiGowRules, book: Rulebook, name: str) -> Way:
    takers, places = book.apply(game.layout)
    if len(left := np.flatnonzero(takers == NO_SETTING)):
        others = f", nor {len(left) - 1:,} more" * (len(left) > 1)
        raise InputError(
            f"no rule sets the hand {game.labels.information_set(left[-1])}{others}; after line "
            f'{book.lines[-1].number}, add a rule that fits every hand, such as "best low"'
        )
    rules = tuple(_rules(game, book, takers, places))
    wording = Wording(book.text, book.title, rules, takers.tolist())
    return Way(game, plan_of(game, places), name, wording)


def _rules(game: PaiGowRules, book: Rulebook, takers: Whole, places: Whole) -> Iterator[Rule]:
    layout = game.layout
    # The best example is a common hand with a real choice, which the last rule would set otherwise.
    merit = layout.pick(layout.low_first, places)
    by_last = layout.pick(layout.low_first, book.lines[-1].sentence.places(layout))
    aptness = in_order(merit != by_last, layout.has_choice, layout.weights)
    for at, line in enumerate(book.lines):
        hands, example = np.flatnonzero(takers == at), None
        if len(hands):
            apt = hands[aptness[hands] == aptness[hands].max()]
            hand = apt[len(apt) // 2]
            example = game.labels.actions(hand)[places[hand]]
        chance = Fraction(int(layout.weights[hands].sum()), int(layout.weights.sum()))
        yield Rule(at + 1, line.number, line.text, len(hands), chance, example)


def _why_idle(game: PaiGowRules, way: Way, line: Line) -> str:
    fault = f'line {line.number}: "{excerpt(line.text)}" takes no hand'
    fitted = np.flatnonzero(line.sentence.places(game.layout) != NO_SETTING)
    if not len(fitted):
        return f"{fault}, since none fits it; correct it or remove it"
    rules = map(way.rule_at, fitted.tolist())
    *others, last = sorted({rule.line for rule in rules if rule})
    takers = f"lines {excerpt(', '.join(map(str, others)), 30)} and {last} take" if others else ""
    return (
        f"{fault}, since {takers or f'line {last} takes'} all that it fits; move it up or remove it"
    )
