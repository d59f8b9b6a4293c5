"""Reads results and schedules from CSV, and results from PBN."""

import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from blockgames._cell_numbers import NumberReader
from blockgames._cells import Table, read_table
from blockgames._files import FilePath, naming, read_text
from blockgames._numbers import excerpt
from blockgames.bridge import Record, read_pbn
from blockgames.bridge.pbn_reading import score_of
from blockgames.duplicate.results import LARGEST_SCORE, Results, Schedule
from blockgames.errors import InputError, Notice

MOST_BYTES, MOST_CELLS = 500 * 10**6, 50_000_000
COLUMNS = ("deal", "first", "second", "score", "second_score")

_NOBODY = re.compile(r"-*|bye|phantom|sit[ -]?out|sitter", re.IGNORECASE)
_NO_VALUE = re.compile(r"NaN|nan|NULL|[Nn]/[Aa]|#N/A|#[A-Z/0]+[!?]")
_LINES_NAMED = 8


class _Row(NamedTuple):
    line: int
    deal: str
    first: str
    second: str
    score: str = ""
    second_score: str = ""


def read_results(
    path: FilePath,
    *,
    columns: Mapping[str, str] | None = None,
    decimal: str | None = None,
    by_direction: bool = False,
    skip_unscored: bool = False,
) -> Results:
    """Read a CSV with the columns deal, first, second and score, or a .pbn file.

    Args:
        columns: The file's own names for those, and for `second_score` if the second seat's scores
            have a column of their own.
        decimal: The decimal mark, where the file does not show it.
        by_direction: Whether North-South and East-West pairs are numbered apart.
        skip_unscored: Leave out, with a notice, the games whose score is not a number.
    """
    if Path(path).suffix.lower() == ".pbn":
        if columns:
            raise InputError(f"{path}: a PBN file has no columns to name")
        records = read_pbn(path)
        with naming(path):
            rows, separator = list(_pbn_rows(records)), ","
    else:
        rows, separator = _csv_rows(path, COLUMNS, columns or {})
    with naming(path):
        rows = _played(rows, path, by_direction=by_direction)
        texts = {(row.score, row.second_score) for row in rows}
        number = NumberReader((text for pair in texts for text in pair), separator, decimal)
        scores = {pair: _score(number, *pair) for pair in texts}
        if bad := [row for row in rows if isinstance(scores[row[4:]], str)]:
            lines = (f"line {row.line}: {scores[row[4:]]}" for row in bad[:_LINES_NAMED])
            more = f"; and {len(bad) - _LINES_NAMED:,} more" * (len(bad) > _LINES_NAMED)
            if not skip_unscored:
                raise InputError(
                    f"{'; '.join(lines)}{more}. "
                    "If East-West's scores have their own column, "
                    "give --second-score; to leave these out, --skip-unscored"
                )
            warnings.warn(f"{path}: left out {'; '.join(lines)}{more}", Notice, 2)
        scored = ((row, scores[row[4:]]) for row in rows)
        return Results((*row[1:4], score) for row, score in scored if not isinstance(score, str))


def read_schedule(
    path: FilePath, *, columns: Mapping[str, str] | None = None, by_direction: bool = False
) -> Schedule:
    """Read a CSV with the columns deal, first and second."""
    rows, _ = _csv_rows(path, COLUMNS[:3], columns or {})
    with naming(path):
        return Schedule(row[1:4] for row in _played(rows, path, by_direction=by_direction))


def _csv_rows(
    path: FilePath, wanted: tuple[str, ...], columns: Mapping[str, str]
) -> tuple[list[_Row], str]:
    if unknown := columns.keys() - set(COLUMNS):
        raise InputError(f"{min(unknown)} is not one of the columns {', '.join(COLUMNS)}")
    names = [columns.get(column, column).strip().lower() for column in wanted]
    if len(set(names)) < len(names):
        raise InputError("one column is named for two purposes")
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        if hidden := re.search(r"(?m)^ *# +[0-9]+[,;\t].*", text):
            raise InputError(f"{excerpt(hidden[0])!r} could be a comment or a game; remove the #")
        needed = names if "second_score" in columns else names[:4]
        try:
            table = read_table(text, needed, names, most_cells=MOST_CELLS)
        except InputError as error:
            raise type(error)(f"{error}; --deal, --first and the like name other columns") from None
        records = _whole_scores(table, names[3]) if len(names) > 3 else table.records
        # Names and scores repeat, so one copy of each text saves most of the memory.
        empty = [""] * len(names)
        rows = [
            _Row(line, *map(sys.intern, map(cells.get, names, empty))) for line, cells in records
        ]
        return rows, table.separator


def _whole_scores(table: Table, column: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Refuses a score such as 1,430 whose comma has split it over two columns."""
    following = [*table.header.cells, ""][table.header.cells.index(column) + 1]
    if not following or table.separator != ",":
        yield from table.records
    for line, cells in table.records:
        rest = cells.get(following, "")
        if len(rest) == 3 and re.fullmatch(r"[-+]?[1-7],\d\d0", whole := f"{cells[column]},{rest}"):
            raise InputError(f"line {line}: {whole} may be one score; quote it, or drop the comma")
        yield line, cells


def _played(rows: list[_Row], path: FilePath, *, by_direction: bool) -> list[_Row]:
    """Without the sit-outs, and with one spelling for each name."""
    deals = _spellings((row.deal for row in rows), path)
    players = _spellings((name for row in rows for name in row[2:4]), path)
    nobody = {name for name in players if _NOBODY.fullmatch(name)}
    north_south, east_west = (
        {name: f"{side} {spelt}" if by_direction else spelt for name, spelt in players.items()}
        for side in ("NS", "EW")
    )
    missing = {"", *filter(_NO_VALUE.fullmatch, [*deals, *players])}
    sit_outs = []
    for at, (line, deal, first, second, score, second_score) in enumerate(rows):
        if first in nobody or second in nobody:
            if not (first and second) and re.search("[1-9]", score + second_score):
                raise InputError(f"line {line}: there is a score, but a player is missing")
            sit_outs.append(line)
        elif deal in missing or first in missing or second in missing:
            raise InputError(
                f"line {line}: {'the deal' if deal in missing else 'a player'} is missing"
            )
        elif north_south[first] == east_west[second]:
            cause = "if the two directions are numbered apart, give --by-direction"
            raise InputError(f"line {line}: {excerpt(first)} is in both seats; {cause}")
        else:
            row = _Row(
                line, deals[deal], north_south[first], east_west[second], score, second_score
            )
            rows[at - len(sit_outs)] = row
    if sit_outs:
        message = f"{path}: sit-outs left out: {len(sit_outs):,}, the first at line {sit_outs[0]}"
        warnings.warn(message, Notice, 3)
    return rows[: len(rows) - len(sit_outs)]


def _spellings(names: Iterable[str], path: FilePath) -> dict[str, str]:
    """The first spelling of each name, whatever its case, spaces, zeros or partners' order."""
    firsts: dict[str, str] = {}
    spelt = {}
    for name in dict.fromkeys(names):
        key = " ".join(normalize("NFKC", name).casefold().split())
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
    if "%" in first + second:  # An adjusted score, which is on another scale.
        return f"{excerpt(first or second)!r} is not a number of points"
    try:
        own, other = (number(text) if text else 0 for text in texts)
    except InputError as error:
        return str(error)
    if not any(texts):
        return "the score is missing"
    if own and other and own != -other:
        return f"the two seats' scores, {excerpt(first)} and {excerpt(second)}, disagree"
    score = Fraction(own or -other)
    return float(score) if abs(score) < LARGEST_SCORE else "the score is too large"


def _pbn_rows(records: list[Record]) -> Iterator[_Row]:
    names: dict[object, str] = {}
    taken: dict[str, int] = {}
    for record in records:
        board = record.tags.get("board", "")
        key = record.deal or (board, record.tags.get("event"), record.tags.get("date"))
        if key not in names:  # Sessions use the same numbers for other deals.
            taken[board] = taken.get(board, 0) + 1
            names[key] = (
                board if board and taken[board] == 1 else f"{board} ({taken[board]})".strip()
            )
        for line, cells in record.tables.get("scoretable", ()):
            section = cells.get("section", "")
            pairs = (cells.get(f"pairid_{side}", "") for side in ("ns", "ew"))
            first, second = (pair and section + pair for pair in pairs)
            scores = cells.get("score_ns", ""), cells.get("score_ew", "")
            if not any(scores):
                played = [cells.get(name, "") for name in ("contract", "declarer", "result")]
                try:
                    found = score_of(
                        played[0], played[1], played[2], record.tags.get("vulnerable", "?")
                    )
                except InputError:
                    found = None
                scores = " ".join(played).strip() if found is None else str(found), ""
            yield _Row(line, names[key], first, second, *scores)
        if "scoretable" not in record.tables:
            first, second = _pairs(record)
            score = "" if record.score is None else str(record.score)
            yield _Row(record.line, names[key], first, second, score)


def _pairs(record: Record) -> list[str]:
    """By the players' names, or else the teams'. The home team is North-South in the open room."""
    seats = [
        [record.tags.get(seat) for seat in pair] for pair in (("north", "south"), ("east", "west"))
    ]
    if all(map(all, seats)):
        return [" & ".join(sorted(map(str, pair))) for pair in seats]
    teams = [record.tags.get(team, "") for team in ("hometeam", "visitteam")]
    room = record.tags.get("room", "").lower()
    if not (all(teams) and room in ("open", "closed")):
        raise InputError(f"line {record.line}: the board names no players, nor teams and a room")
    return teams if room == "open" else teams[::-1]
