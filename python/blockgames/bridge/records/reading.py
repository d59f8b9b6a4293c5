"""Opens a file of records in any format, and decides what each fault in it costs."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.notices import FileNotices
from blockgames._support.numbers import counted
from blockgames.bridge.records import tricks
from blockgames.bridge.records.inheritance import with_inherited_values, with_their_boards
from blockgames.bridge.records.lin import lin_records
from blockgames.bridge.records.pbn import pbn_records
from blockgames.bridge.records.record import Draft, Record
from blockgames.bridge.records.tags import Tags
from blockgames.bridge.records.usebio import usebio_records
from blockgames.errors import TooLargeError

MOST_BYTES, MOST_RECORDS = 100 * 10**6, 1_000_000
REST_IS_USED = "the rest of the record is used"
SOLVED_AFRESH = "those tricks are solved afresh where they are needed"
SET_ASIDE = "the record is set aside"

_POSITION_SET_ASIDE = "it is set aside"
_TOO_MANY = f"there are more than {MOST_RECORDS:,} records"
# Counting these refuses most such files before they are parsed.
_OF_EACH_RECORD = ("\n\n[", "[Board ", "[Deal ", "qx|", "md|")
_EVERY_PART = ("board", "hands", "start", "auction", "contract", "tricks", "score", "scoretable")
_TRICK_TAGS = ("doubledummytricks", "optimumresulttable")
_SIGNS = {
    "usebio": re.compile(r"\s*+<[?!A-Za-z]"),
    "pbn": re.compile(r'^(% ?PBN|\[(Event|Board|Deal) ")', re.MULTILINE | re.IGNORECASE),
    "lin": re.compile(r"(^|\|) *(md\|[0-4]?([sS,][^|]*+)?\||vg\|[^|,]*+,)", re.MULTILINE),
}


def read_pbn(path: FilePath, *, strict: bool = False) -> list[Record]:
    """Every board of a PBN, LIN or USEBIO file.

    A record with a fault is set aside, with a `Notice` that gives the line and the cause. With
    `strict`, any fault is an error.
    """
    notices = FileNotices(path, strict=strict)
    records = read_records(path, _EVERY_PART, notices)
    notices.warn()
    return records


def read_records(path: FilePath, uses: Collection[str], notices: FileNotices) -> list[Record]:
    """The records that have no fault in the parts and tags that the caller `uses`.

    `Draft` lists the parts. With "double_dummy", the notices also tell of implausible tricks.
    """
    return records_in(read_text(path, most_bytes=MOST_BYTES), path, uses, notices)


def format_of(text: str, path: FilePath) -> str | None:
    """A file's format, `pbn`, `lin` or `usebio`: known by its text, or else by its name."""
    if _SIGNS["usebio"].match(text):
        return "usebio"
    head = text[:100_000]
    suffix = Path(path).suffix.lower()
    by_name = {".pbn": "pbn", ".lin": "lin", ".xml": "usebio"}.get(suffix)
    return next((name for name in ("pbn", "lin") if _SIGNS[name].search(head)), by_name)


def records_in(
    text: str, path: FilePath, uses: Collection[str], notices: FileNotices
) -> list[Record]:
    """The usable records in the text of a file, chosen as `read_records` chooses them."""
    with naming(path):
        if len(text) > MOST_BYTES:
            raise TooLargeError(f"the file is larger than {MOST_BYTES // 10**6} MB")
        if max(map(text.count, _OF_EACH_RECORD)) > MOST_RECORDS:
            raise TooLargeError(_TOO_MANY)
        kept: list[tuple[Record, list[tricks.Table]]] = []
        bare_scores = defaultdict(list)
        for count, tags in enumerate(_tags_in(text, format_of(text, path), notices), 1):
            if count > MOST_RECORDS:
                raise TooLargeError(_TOO_MANY)
            if _is_usable(draft := Draft(tags, notices), uses, notices):
                bare_scores[draft.bare_score].append(len(kept))
                kept.append((draft.record, draft.trick_tables))
        if not kept:
            notices.refuse_for(SET_ASIDE)
    records = list(_with_tricks(kept, notices if "double_dummy" in uses else None))
    if len(bare_scores["north-south"]) > len(bare_scores["declarer"]):
        for at in bare_scores["unknown"]:
            records[at] = replace(records[at], score=-(records[at].score or 0))
            if "score" in uses:
                notices.doubt(
                    records[at].line, "the score is taken as North-South's, as others are"
                )
    return records


def records_set_aside(notices: FileNotices) -> int:
    """How many of a file's records have been set aside for their faults."""
    return notices.fates[SET_ASIDE] + notices.fates[_POSITION_SET_ASIDE]


def is_title(record: Record) -> bool:
    """Whether a record only heads a file, with no board and no play."""
    of_play = ("board", "deal", "auction", "contract", "score")
    return record.tags.keys().isdisjoint(of_play) and "scoretable" not in record.tables


def doubt_assumed_boards(records: Iterable[Record], notices: FileNotices) -> None:
    """Note the records that leave out the dealer or the vulnerability."""
    lines = [
        record.line
        for record in records
        if "vulnerable" not in record.tags or record.tags.keys().isdisjoint(("dealer", "auction"))
    ]
    if lines:
        notices.note(
            f"{counted(len(lines), 'record lacks', 'records lack')} Dealer or Vulnerable, "
            f"the first at line {lines[0]}; the board's number gives them, and no number means 1"
        )


def _tags_in(text: str, kind: str | None, notices: FileNotices) -> Iterator[Tags]:
    if kind == "usebio":
        return usebio_records(text, notices)
    if kind == "lin":
        return with_their_boards(lin_records(text, notices), notices)
    return with_their_boards(with_inherited_values(pbn_records(text, notices)), notices)


def _is_usable(draft: Draft, uses: Collection[str], notices: FileNotices) -> bool:
    if draft.is_end_position:
        cause = f"line {draft.line}: this is an end position, with fewer than 13 cards a hand"
        notices.fault(cause, _POSITION_SET_ASIDE)
        return False
    if cause := next((draft.faults[part] for part in uses if part in draft.faults), ""):
        notices.fault(cause, SET_ASIDE)
        return False
    for part, cause in draft.faults.items():
        is_solved = part in _TRICK_TAGS and "double_dummy" in uses
        notices.fault(cause, SOLVED_AFRESH if is_solved else REST_IS_USED)
    for doubt in draft.auction_doubts() if "auction" in uses else ():
        notices.doubt(draft.line, doubt)
    return True


def _with_tricks(
    drafts: Sequence[tuple[Record, list[tricks.Table]]], notices: FileNotices | None
) -> Iterator[Record]:
    """Give each record the plausible entries on which its two kinds of table agree."""
    hands = [record.hands for record, _ in drafts]
    judged = (tricks.trusted([tables[kind] for _, tables in drafts], hands) for kind in (0, 1))
    for (record, tables), (packed, one), (listed, other) in zip(drafts, *judged, strict=True):
        agreed = {key: n for key, n in (packed | listed).items() if packed.get(key, n) == n}
        doubt = (
            "is given twice, and differs" if len(agreed) < len(packed | listed) else one or other
        )
        if notices and doubt and not agreed.keys() >= tables[0].keys() | tables[1].keys():
            notices.doubt(record.line, f"the double-dummy table {doubt}; {SOLVED_AFRESH}")
        yield replace(record, double_dummy=agreed) if agreed else record
