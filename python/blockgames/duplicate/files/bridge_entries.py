"""The games in the records of a bridge file: who played which deal, and what they scored."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from blockgames._support.notices import FileNotices
from blockgames.bridge import Record
from blockgames.bridge.records.reading import is_title
from blockgames.bridge.records.tags import PLAYERS, Rows
from blockgames.bridge.records.values import is_passed_out, score_of
from blockgames.duplicate.files.board_names import board_names
from blockgames.duplicate.files.entries import BY_DIRECTION, SET_ASIDE, Entry
from blockgames.errors import InputError

_TEAM_TAGS = ("hometeam", "visitteam", "room")
_PAIR_TAGS = (*PLAYERS, "pairns", "pairew", "section")
# A later segment of a match may have the carry-over after a team's name.
_CARRY_OVER = re.compile(r" [-+][0-9.]++$")


def parts_used(*, teams: bool) -> tuple[str, ...]:
    """The parts and tags of a record that a game is made from."""
    return ("board", "score", "scoretable", *(_TEAM_TAGS if teams else _PAIR_TAGS))


class Games:
    """A bridge file's games: an entry for each row of a traveller, and for each other record."""

    def __init__(self, records: Sequence[Record], notices: FileNotices, *, teams: bool) -> None:
        self._notices, self._teams = notices, teams
        self.names: dict[tuple[str, str], str] = {}
        """The players of each numbered pair, by its number and side."""
        self.is_pairs_event = False
        """Whether there are travellers, or tags that name the pairs."""
        self._numbered: dict[int, tuple[str, ...]] = {}
        """The event and date of each line whose pairs are known by number."""
        self._by_team: list[int] = []
        records = [record for record in records if not is_title(record)]
        self._has_sections = _have_numbers_in_common(records)
        self._are_renumbered = _are_renumbered(records)
        if self._are_renumbered:
            notices.note("some pair's number is also another's, so pairs are told apart by name")
        if not teams and _is_one_match(records):
            notices.note("each pair meets only one other, so the teams are ranked, as --teams does")
            self._teams = True
        self.entries = list(self._entries(records))
        if 0 < len(self._by_team) < len(self.entries) and not self._teams:
            for line in self._by_team:
                notices.doubt(line, "the record names no players, so their teams stand for them")

    def doubt_the_numbering(self, entries: Sequence[Entry]) -> None:
        """Note where one pair's number may be another's too."""
        numbered = [entry for entry in entries if entry.line in self._numbered]
        firsts = {(entry.deal, entry.first) for entry in numbered}
        for entry in numbered:
            if (entry.deal, entry.second) in firsts:
                self._notices.doubt(entry.line, f"a pair has both seats on a deal; {BY_DIRECTION}")
        for part in (0, 1):
            starts = {self._numbered[entry.line][part]: entry.line for entry in reversed(numbered)}
            for line in sorted(line for value, line in starts.items() if value)[1:]:
                doubt = "another event or date begins, and each number is taken for the same pair"
                self._notices.doubt(line, doubt)

    def _entries(self, records: Sequence[Record]) -> Iterator[Entry]:
        seen = set()
        for record, deal in zip(records, board_names(records), strict=True):
            rows = () if self._teams else record.tables.get("scoretable", ())
            if any(_pair_cell(cells, side) for _, cells in rows for side in ("ns", "ew")):
                self.is_pairs_event = True
                # Each table's record may repeat the whole traveller.
                table = deal, record.tags.get("section"), *(tuple(c.items()) for _, c in rows)
                yield from () if table in seen else self._traveller(record, deal, rows)
                seen.add(table)
            elif seats := self._seats(record):
                yield Entry(
                    record.line, deal, *seats, "" if record.score is None else str(record.score)
                )
            else:
                lack = "two teams and a room" if self._teams else "players, nor teams and a room"
                self._notices.fault(f"line {record.line}: the board names no {lack}", SET_ASIDE)

    def _traveller(self, record: Record, deal: str, rows: Rows) -> Iterator[Entry]:
        for line, cells in rows:
            pairs = []
            for side in ("ns", "ew"):
                pair = self._in_section(_pair_cell(cells, side), record, cells.get("section"), line)
                if self._are_renumbered:
                    pair = cells.get(f"names_{side}", pair)
                elif f"pairid_{side}" in cells and f"names_{side}" in cells:
                    self.names.setdefault((pair, side.upper()), cells[f"names_{side}"])
                pairs.append(pair)
            yield Entry(line, deal, pairs[0], pairs[1], *_scores(cells, record))

    def _in_section(self, pair: str, record: Record, section: str | None, line: int) -> str:
        """A pair's number, with its section if each section numbers its own."""
        if not _is_number(pair):
            return pair and (section or "") + pair
        self._numbered[line] = record.tags.get("event", ""), record.tags.get("date", "")
        section = section or (record.tags.get("section", "") if self._has_sections else "")
        return f"{section}{'-' * section[-1:].isdigit()}{pair}"

    def _seats(self, record: Record) -> tuple[str, str] | None:
        """North-South and East-West: by their players, or else as pairs, or else as teams."""
        tags = record.tags
        if not self._teams and (named := _named_pairs(record)):
            return named
        if not self._teams and tags.keys() >= {"pairns", "pairew"}:
            self.is_pairs_event = True
            first, second = (
                self._in_section(tags[name], record, None, record.line)
                for name in ("pairns", "pairew")
            )
            return first, second
        home, away, room = (_CARRY_OVER.sub("", tags.get(name, "")) for name in _TEAM_TAGS)
        if not (home and away and room.lower() in ("open", "closed")):
            return None
        self._by_team.append(record.line)
        return (home, away) if room.lower() == "open" else (away, home)


def _named_pairs(record: Record) -> tuple[str, str] | None:
    """Each side's two players. Where they are not known, some programs write the seats' names."""
    sides = PLAYERS[::2], PLAYERS[1::2]
    pairs = [tuple(record.tags.get(seat, "") for seat in side) for side in sides]
    if not all(map(all, pairs)) or any(tuple(map(str.lower, pair)) in sides for pair in pairs):
        return None
    first, second = (" & ".join(sorted(pair)) for pair in pairs)
    return first, second


def _is_one_match(records: Sequence[Record]) -> bool:
    """Whether the records are of teams whose pairs keep their seats, and so cannot be compared."""
    if not all(record.tags.keys() >= {*_TEAM_TAGS} for record in records):
        return False
    tables = {_named_pairs(record) for record in records}
    pairs = [pair for table in tables for pair in table or ()]
    return None not in tables and len(set(pairs)) == len(pairs) > 2


def _are_renumbered(records: Sequence[Record]) -> bool:
    """Whether the travellers give one number, in one section and direction, to different people."""
    people: dict[object, set[frozenset[str]]] = defaultdict(set)
    for record in records:
        for (_, cells), side in product(record.tables.get("scoretable", ()), ("ns", "ew")):
            if (number := cells.get(f"pairid_{side}")) and (names := cells.get(f"names_{side}")):
                section = cells.get("section") or record.tags.get("section")
                people[section, side, number].add(frozenset(re.findall(r"\w+", names.casefold())))
    return any(len(own) > 1 for own in people.values())


def _is_number(pair: str) -> bool:
    return re.fullmatch(r"[0-9]+ ?[A-Za-z]{0,2}", pair) is not None


def _pair_cell(cells: Mapping[str, str], side: str) -> str:
    return cells.get(f"pairid_{side}") or cells.get(f"names_{side}", "")


def _scores(cells: Mapping[str, str], record: Record) -> tuple[str, str]:
    """The two sides' scores in a traveller's row, or what its contract and tricks give."""
    given, bid = (cells.get("score_ns", ""), cells.get("score_ew", "")), cells.get("contract", "1")
    # Beside AVE or NP in place of a contract, a number only fills the column.
    if any(given) and (bid[0].isdigit() or is_passed_out(bid) or given[0].startswith("A")):
        return given
    contract, declarer, tricks = (
        cells.get(name, "") for name in ("contract", "declarer", "result")
    )
    try:
        found = score_of(contract, declarer, tricks, record.tags.get("vulnerable", "?"))
    except InputError:
        found = None
    return f"{contract} {declarer} {tricks}".strip() if found is None else str(found), ""


def _have_numbers_in_common(records: Sequence[Record]) -> bool:
    """Whether two sections of one session use the same number for a pair."""
    sections: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for record in (record for record in records if "section" in record.tags):
        rows = record.tables.get("scoretable", ())
        pairs = [_pair_cell(cells, side) for _, cells in rows for side in ("ns", "ew")]
        for pair in filter(
            _is_number, pairs + [record.tags.get(f"pair{s}", "") for s in ("ns", "ew")]
        ):
            sections[record.tags.get("session"), pair].add(record.tags["section"])
    return any(len(own) > 1 for own in sections.values())
