"""Writes any of our games in Gambit's .efg format, in the subset that OpenSpiel also reads.

So every definition is written in full, sets count from 1, outcomes are on leaves only, and names
are distinct plain ASCII.
"""

import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from blockgames._support.files import FilePath, writing
from blockgames._support.numbers import excerpt, spell
from blockgames.engine.model.game import Game, lacking
from blockgames.engine.model.labels import distinct_names
from blockgames.engine.model.nodes import Chance, Exportable, Leaf, Move, Node
from blockgames.errors import InputError, Notice, TooLargeError
from blockgames.games.matrix import as_game

MOST_LEAVES_WRITTEN = 3_000_000

# OpenSpiel reads the two parts of a fraction as 32-bit integers.
_OPENSPIEL_LIMIT = 2**31
_PLACES = 50


class _TooWideError(Exception):
    """A fraction is past OpenSpiel's limit, and has no exact decimal."""


def write_efg(game: object, path: FilePath, *, exact: bool = False) -> None:
    """Write a game, or a matrix, as a tree that both Gambit and OpenSpiel load.

    Numbers are exact unless one is too wide for OpenSpiel. Then all are rounded to 50 decimal
    places, with a `Notice`. With `exact` they never are, and only Gambit may load the file.

    >>> bg.write_efg(bg.PaiKau(pairs=4), "paikau.efg")
    """
    checked = as_game(game)
    if not isinstance(checked, Exportable):
        raise lacking(checked, Exportable, "written as a tree")
    if (leaves := checked.count_leaves()) > MOST_LEAVES_WRITTEN:
        raise TooLargeError(f"the tree has up to {leaves:,} leaves, over {MOST_LEAVES_WRITTEN:,}")
    try:
        with writing(path) as file:
            file.writelines(
                _lines(checked, checked.nodes(), spell if exact else _portable, Fraction)
            )
    except _TooWideError as error:
        with writing(path) as file:
            file.writelines(
                _lines(
                    checked,
                    checked.nodes(),
                    _portable,
                    lambda number: round(Fraction(number), _PLACES),
                )
            )
        notice = (
            f"{path}: OpenSpiel cannot read {error}, so numbers were rounded to {_PLACES} places; "
            "write_efg(..., exact=True) keeps them"
        )
        warnings.warn(notice, Notice, stacklevel=2)


def _lines(
    game: Game[Any],
    nodes: Iterable[Node],
    written: Callable[[Fraction], str],
    rounded: Callable[[Fraction | int], Fraction],
) -> Iterator[str]:
    labels = game.form.labels
    set_names = [_quoted([own.information_set(at) for at in range(len(own))]) for own in labels]
    set_numbers: tuple[dict[int, int], dict[int, int]] = {}, {}
    outcomes: dict[Leaf, int] = {}
    lotteries = 0

    @cache
    def move(player: int, index: int) -> str:
        numbered = set_numbers[player].setdefault(index, len(set_numbers[player]) + 1)
        actions = " ".join(_quoted(labels[player].actions(index)))
        return f'p "" {player + 1} {numbered} {set_names[player][index]} {{ {actions} }} 0\n'

    @cache
    def leaf(node: Leaf) -> str:
        numbered, first = outcomes.setdefault(node, len(outcomes) + 1), rounded(node.payoff)
        if game.total is not None:
            second = rounded(game.total) - first
        elif node.second is not None:
            second = rounded(node.second)
        else:
            raise InputError(f"{type(game).__name__}.nodes must give both payoffs at each leaf")
        return f't "" {numbered} "" {{ {written(first)} {written(second)} }}\n'

    yield f'EFG 2 R "{_plain(game.title)}" {{ {" ".join(_quoted(game.players))} }}\n""\n'
    awaited = 1
    for node in nodes:
        if not awaited:
            raise InputError(f"{type(game).__name__}.nodes goes on after the tree is complete")
        awaited -= 1
        match node:
            case Leaf():
                yield leaf(node)
            case Move(player, index):
                awaited += len(game.form.sequences_at(player, index))
                yield move(player, index)
            case Chance(results, probabilities):
                awaited += len(results)
                lotteries += 1
                # Rounding the running total keeps the sum at 1.
                totals = map(rounded, accumulate(probabilities, initial=Fraction(0)))
                shares = (written(after - before) for before, after in pairwise(totals))
                pairs = zip(_quoted(results), shares, strict=True)
                yield f'c "" {lotteries} "" {{ {" ".join(map(" ".join, pairs))} }} 0\n'
    if awaited:
        raise InputError(f"{type(game).__name__}.nodes ends before every move has its children")


def _portable(value: Fraction) -> str:
    """A number as both programs read it exactly: a short fraction, or else a decimal."""
    if value.denominator == 1 or max(abs(value.numerator), value.denominator) < _OPENSPIEL_LIMIT:
        return spell(value)
    places = value.denominator.bit_length()
    scaled, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if remainder:
        raise _TooWideError(excerpt(spell(value)))
    digits = spell(scaled).zfill(places + 1)
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:].rstrip('0')}"


def _quoted(labels: Sequence[object]) -> list[str]:
    return [f'"{name}"' for name in distinct_names([_plain(str(label)) for label in labels])]


def _plain(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    text = " ".join("".join(letters).split()).replace('"', "'").replace("\\", "/")
    return "".join(c if " " <= c <= "~" else f"U+{ord(c):04X}" for c in text)
