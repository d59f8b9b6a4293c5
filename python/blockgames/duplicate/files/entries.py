"""Games as a file writes them, and how they become players and scores."""

import re
import warnings
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from blockgames._support.cell_numbers import NumberReader, UnknownMarkError
from blockgames._support.files import FilePath
from blockgames._support.notices import FileNotices
from blockgames._support.numbers import excerpt
from blockgames.duplicate.results import LARGEST_SCORE
from blockgames.errors import InputError, Notice

SET_ASIDE = "the game is set aside"
BY_DIRECTION = "if the two directions are numbered apart, give --by-direction"

_NOBODY = re.compile(r"-*|bye|phantom|sit[ -]?out|sitter", re.IGNORECASE)
_NO_VALUE = re.compile(r"NaN|nan|NULL|[Nn]/[Aa]|#N/A|#[A-Z/0]+[!?]")


class Entry(NamedTuple):
    """One game as a file writes it, with its names and scores still in text."""

    line: int
    deal: str
    first: str
    second: str
    score: str = ""
    second_score: str = ""


def played(
    entries: list[Entry], path: FilePath, notices: FileNotices, *, by_direction: bool
) -> list[Entry]:
    """The games that were played, without the sit-outs and with one spelling for each name."""
    deals = _spellings((entry.deal for entry in entries), path)
    players = _spellings((name for entry in entries for name in entry[2:4]), path)
    nobody = {name for name in players if _NOBODY.fullmatch(name)}
    north_south, east_west = (
        {name: seated(spelt, side, by_direction=by_direction) for name, spelt in players.items()}
        for side in ("NS", "EW")
    )
    missing = {"", *filter(_NO_VALUE.fullmatch, [*deals, *players])}
    sit_outs, kept, in_both_seats = [], 0, dict[str, str]()
    for line, deal, first, second, score, second_score in entries:
        if first in nobody or second in nobody:
            if not (first and second) and re.search("[1-9]", score + second_score):
                notices.fault(f"line {line}: there is a score, but a player is missing", SET_ASIDE)
            else:
                sit_outs.append(line)
        elif deal in missing or first in missing or second in missing:
            what = "the deal" if deal in missing else "a player"
            notices.fault(f"line {line}: {what} is missing", SET_ASIDE)
        elif north_south[first] == east_west[second]:
            cause = f"line {line}: {excerpt(first)} is in both seats; {BY_DIRECTION}"
            notices.fault(cause, SET_ASIDE)
            if first[0].isdigit():
                in_both_seats.setdefault(first, cause)
            if len(in_both_seats) > 1:  # One may be a slip, but two are how the pairs are numbered.
                raise InputError(next(iter(in_both_seats.values())))
        else:
            # In place, since a file may have millions of games.
            seats = north_south[first], east_west[second]
            entries[kept], kept = Entry(line, deals[deal], *seats, score, second_score), kept + 1
    if sit_outs:
        message = f"{path}: sit-outs left out: {len(sit_outs):,}, the first at line {sit_outs[0]}"
        warnings.warn(message, Notice, 3)
    return entries[:kept]


def seated(name: str, side: str, *, by_direction: bool) -> str:
    """A pair's name in the results."""
    return f"{side} {name}" if by_direction else name


def scores_of(entries: list[Entry], separator: str, decimal: str | None) -> Iterator[float | str]:
    """Each game's score to the first seat, or why there is none."""
    texts = {entry[4:] for entry in entries}
    number = NumberReader((text for pair in texts for text in pair), separator, decimal)
    scores: dict[tuple[str, ...], float | str] = {}
    for entry in entries:
        if (pair := entry[4:]) not in scores:
            try:
                scores[pair] = _score(number, *pair)
            except UnknownMarkError as error:
                raise InputError(f"line {entry.line}: {error}") from None
        yield scores[pair]


def _spellings(names: Iterable[str], path: FilePath) -> dict[str, str]:
    """Each name's first spelling, whatever its case, spaces, zeros, last dot or order."""
    firsts: dict[str, str] = {}
    spelt = {}
    for name in dict.fromkeys(names):
        key = " ".join(normalize("NFKC", name).casefold().split()).rstrip(".")
        if number := re.fullmatch(r"(\d+)(\.0)?", key):
            key = number[1].lstrip("0") or "0"
        key = " & ".join(sorted(part.strip() for part in key.split("&")))
        spelt[name] = firsts.setdefault(key, name)
    if others := [name for name, first in spelt.items() if name != first]:
        more = f", and likewise {len(others) - 1:,} more" * (len(others) > 1)
        warnings.warn(f"{path}: {others[0]!r} is taken for {spelt[others[0]]!r}{more}", Notice, 4)
    return spelt


def _score(number: NumberReader, first: str, second: str) -> float | str:
    """The score to the first seat, or why there is none."""
    texts = [text if text.strip("-") else "" for text in (first, second)]
    texts = ["0" if text.lower() in ("pass", "passed out") else text for text in texts]
    if re.fullmatch(r"A\d\d/?\d\d|[456]0 ?/ ?[456]0", first):  # Each side's percentage.
        return f"{first} is an adjusted score"
    if "%" in first + second:  # An adjusted score, which is on another scale.
        return f"{excerpt(first or second)!r} is not a number of points"
    try:
        own, other = (number(text) if text else 0 for text in texts)
    except UnknownMarkError:
        raise
    except InputError as error:
        return str(error)
    if not any(texts):
        return "the score is missing"
    if own and other and own != -other:
        return f"the two seats' scores, {excerpt(first)} and {excerpt(second)}, disagree"
    score = Fraction(own or -other)
    return float(score) if abs(score) < LARGEST_SCORE else "the score is too large"
