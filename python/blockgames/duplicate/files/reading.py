"""Reads results and schedules from CSV, and results from the formats of bridge."""

import warnings
from collections.abc import Mapping

from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.notices import FileNotices
from blockgames.bridge.records.reading import MOST_BYTES as RECORDS_MOST_BYTES
from blockgames.bridge.records.reading import REST_IS_USED, format_of, records_in
from blockgames.duplicate.files import bridge_entries
from blockgames.duplicate.files.csv_entries import COLUMNS, column_names, csv_entries
from blockgames.duplicate.files.entries import SET_ASIDE, played, scores_of, seated
from blockgames.duplicate.results import Results, Schedule
from blockgames.errors import InputError, Notice

MOST_BYTES = 500 * 10**6

_LINES_NAMED = 8


def read_results(
    path: FilePath,
    *,
    columns: Mapping[str, str] | None = None,
    decimal: str | None = None,
    by_direction: bool = False,
    skip_unscored: bool = False,
    teams: bool = False,
    strict: bool = False,
) -> Results:
    """Read a CSV with the columns deal, first, second and score, or a PBN, LIN or USEBIO file.

    In those three formats, a game with a fault or with no score is set aside with a notice.

    Args:
        columns: A CSV's own names for its columns, and for `second_score` if the second seat's
            scores have a column of their own.
        decimal: The decimal mark, where the file does not show it.
        by_direction: Whether North-South and East-West pairs are numbered apart.
        skip_unscored: Leave out, with a notice, the games whose score is not a number.
        teams: Take the teams of a match as its players, and not their pairs.
        strict: Refuse a PBN, LIN or USEBIO file that has any fault.
    """
    names = column_names(COLUMNS, columns or {})
    text = _text_of(path)
    if format_of(text, path):
        return _from_records(text, path, columns, by_direction, skip_unscored, teams, strict)
    if teams:
        raise InputError(
            f"{path}: a CSV has no teams; name their columns with --first and --second"
        )
    notices = FileNotices(path, strict=True)
    with naming(path):
        has_second = "second_score" in (columns or ())
        entries, separator = csv_entries(text, names, notices, has_second_score=has_second)
        del text
        entries = played(entries, path, notices, by_direction=by_direction)
        notices.warn()
        scored = list(scores_of(entries, separator, decimal))
        if bad := [at for at, score in enumerate(scored) if isinstance(score, str)]:
            lines = "; ".join(f"line {entries[at].line}: {scored[at]}" for at in bad[:_LINES_NAMED])
            lines += f"; and {len(bad) - _LINES_NAMED:,} more" * (len(bad) > _LINES_NAMED)
            if not skip_unscored:
                raise InputError(
                    f"{lines}. To leave these out, give --skip-unscored; "
                    "if East-West's scores have their own column, --second-score"
                )
            warnings.warn(f"{path}: left out {lines}", Notice, 2)
        games = zip(entries, scored, strict=True)
        return Results((*entry[1:4], score) for entry, score in games if not isinstance(score, str))


def _text_of(path: FilePath) -> str:
    return read_text(path, most_bytes=RECORDS_MOST_BYTES if format_of("", path) else MOST_BYTES)


def _from_records(
    text: str,
    path: FilePath,
    columns: Mapping[str, str] | None,
    by_direction: bool,
    skip_unscored: bool = False,
    teams: bool = False,
    strict: bool = False,
) -> Results:
    if columns:
        raise InputError(f"{path}: a PBN, LIN or USEBIO file has no columns to name")
    notices = FileNotices(path, strict=strict)
    unscored = FileNotices(path, strict=False) if strict and skip_unscored else notices
    records = records_in(text, path, bridge_entries.parts_used(teams=teams), notices)
    with naming(path):
        found = bridge_entries.Games(records, notices, teams=teams)
        entries, games = played(found.entries, path, notices, by_direction=by_direction), []
        for entry, score in zip(entries, scores_of(entries, ",", None), strict=True):
            if isinstance(score, str):
                unscored.fault(f"line {entry.line}: {score}", SET_ASIDE)
            else:
                games.append((*entry[1:4], score))
        if not games:
            notices.refuse_for(SET_ASIDE)
            notices.refuse_for(REST_IS_USED)
        found.doubt_the_numbering(entries)
        for own in dict.fromkeys([notices, unscored]):
            own.warn()
        names = {
            seated(pair, side, by_direction=by_direction): own
            for (pair, side), own in found.names.items()
        }
        return Results(games, names=names, is_pairs_event=found.is_pairs_event)


def read_schedule(
    path: FilePath, *, columns: Mapping[str, str] | None = None, by_direction: bool = False
) -> Schedule:
    """Read a CSV with the columns deal, first and second, or the games of a file of bridge."""
    names, notices = column_names(COLUMNS[:3], columns or {}), FileNotices(path, strict=True)
    text = _text_of(path)
    if format_of(text, path):
        return _from_records(text, path, columns, by_direction)
    with naming(path):
        entries, _ = csv_entries(text, names, notices)
        entries = played(entries, path, notices, by_direction=by_direction)
        return Schedule(entry[1:4] for entry in entries)
