"""Writes any of our games in Gambit's .efg format, in the subset that OpenSpiel also reads.

So every definition is written in full, sets count from 1, outcomes are on leaves only, and names
are distinct plain ASCII.
"""

import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from blockgames._files import FilePath, writing
from blockgames._numbers import excerpt, spell
from blockgames.blocks.matrix import as_game
from blockgames.errors import Notice, TooLargeError
from blockgames.zerosum import Game
from blockgames.zerosum.labels import distinct_names
from blockgames.zerosum.nodes import Chance, Leaf, Move

MOST_LEAVES = 3_000_000

# OpenSpiel reads the two parts of a fraction as 32-bit integers.
_OPENSPIEL_LIMIT = 2**31


def write_efg(game: Game[Any] | Any, path: FilePath) -> None:
    """Write a game, or a matrix, as a tree with exact numbers."""
    game = as_game(game)
    if (leaves := game._leaves()) > MOST_LEAVES:
        raise TooLargeError(
            f"the tree has up to {leaves:,} leaves, and {MOST_LEAVES:,} is the most"
        )
    too_wide: list[str] = []
    with writing(path) as file:
        file.writelines(_lines(game, too_wide))
    if too_wide:
        notice = f"{path}: OpenSpiel will refuse {excerpt(too_wide[0])}, which is past its 32 bits"
        warnings.warn(notice, Notice, stacklevel=2)


def _lines(game: Game[Any], too_wide: list[str]) -> Iterator[str]:
    labels = game._form.labels
    set_names = [_quoted([own.information_set(at) for at in range(len(own))]) for own in labels]
    set_numbers: tuple[dict[int, int], dict[int, int]] = {}, {}
    outcomes: dict[Fraction | int, int] = {}
    lotteries = 0

    @cache
    def number(value: Fraction | int) -> str:
        if (
            value.denominator > 1
            and max(abs(value.numerator), value.denominator) >= _OPENSPIEL_LIMIT
        ):
            if decimal := _as_decimal(value):
                return decimal
            too_wide.append(spell(value))
        return spell(value)

    @cache
    def move(player: int, index: int) -> str:
        numbered = set_numbers[player].setdefault(index, len(set_numbers[player]) + 1)
        actions = " ".join(_quoted(labels[player].actions(index)))
        return f'p "" {player + 1} {numbered} {set_names[player][index]} {{ {actions} }} 0\n'

    @cache
    def leaf(payoff: Fraction | int) -> str:
        numbered = outcomes.setdefault(payoff, len(outcomes) + 1)
        return f't "" {numbered} "" {{ {number(payoff)} {number(game.total - payoff)} }}\n'

    yield f'EFG 2 R "{_plain(game.title)}" {{ {" ".join(_quoted(game.players))} }}\n""\n'
    for node in game._nodes():
        match node:
            case Leaf(payoff):
                yield leaf(payoff)
            case Move(player, index):
                yield move(player, index)
            case Chance(results, probabilities):
                lotteries += 1
                pairs = zip(_quoted(results), map(number, probabilities), strict=True)
                yield f'c "" {lotteries} "" {{ {" ".join(map(" ".join, pairs))} }} 0\n'


def _as_decimal(value: Fraction | int) -> str | None:
    """The exact decimal of a fraction, if it has one."""
    places = value.denominator.bit_length()
    scaled, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if remainder:
        return None
    digits = spell(scaled).zfill(places + 1)
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:].rstrip('0')}"


def _quoted(labels: Sequence[object]) -> list[str]:
    return [f'"{name}"' for name in distinct_names([_plain(str(label)) for label in labels])]


def _plain(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    text = " ".join("".join(letters).split()).replace('"', "'").replace("\\", "/")
    return "".join(c if " " <= c <= "~" else f"U+{ord(c):04X}" for c in text)
