"""Reads the deals, auctions and results of a PBN file."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import product

from blockgames._files import FilePath, naming, read_text
from blockgames._numbers import counted, excerpt
from blockgames.bridge.auction import STRAINS, Auction, numbered_board
from blockgames.bridge.cards import SEATS
from blockgames.bridge.hands import Deal, Hand, read_hands
from blockgames.bridge.pbn_tags import Tag, read_records
from blockgames.bridge.scoring import Contract
from blockgames.errors import InputError, Notice

MOST_BYTES = 100 * 10**6

# A later record of the same board may leave these out.
_OF_THE_BOARD = ("deal", "dealer", "vulnerable")
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")
_UNKNOWN = ("", "?", "-")


@dataclass(frozen=True)
class Record:
    """One board of a PBN file. What it does not give is None."""

    line: int
    """Where it begins in the file."""
    tags: Mapping[str, str]
    """By their names in lower case."""
    hands: Mapping[str, Hand]
    """Those that are known, by seat."""
    deal: Deal | None
    """None unless all four hands are known."""
    auction: Auction
    """Any calls. A dealer or vulnerability that is not given is that of the board's number."""
    contract: Contract | None
    """None also where the board was passed out."""
    tricks: int | None
    """Those that declarer took."""
    score: int | None
    """To North-South: as given, or else from the contract and the tricks."""
    tables: Mapping[str, tuple[tuple[int, Mapping[str, str]], ...]]
    """Such as `scoretable`: each row's line, and its cells by their columns in lower case."""
    double_dummy: Mapping[tuple[str, str], int]
    """The tricks that its tags give, by declarer and strain."""


def read_pbn(path: FilePath) -> list[Record]:
    """Every board of a file."""
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        if not (records := [_record(tags) for tags in _completed(read_records(text))]):
            raise InputError('there is no tag such as [Deal "..."], so this is not PBN')
    return records


def notice_assumed_boards(path: FilePath, records: Sequence[Record]) -> None:
    """Say if some records leave out the dealer or the vulnerability."""
    lines = [
        record.line
        for record in records
        if "vulnerable" not in record.tags or record.tags.keys().isdisjoint(("dealer", "auction"))
    ]
    if lines:
        warnings.warn(
            f"{path}: {counted(len(lines), 'record lacks', 'records lack')} Dealer or Vulnerable, "
            f"the first at line {lines[0]}; the board's number gives them, and no number means 1",
            Notice,
            3,
        )


def score_of(contract: str, declarer: str, tricks: str, vulnerable: str) -> int | None:
    """The score to North-South, if these texts settle it."""
    if contract.lower() == "pass":
        return 0
    if {contract, declarer, tricks} & {*_UNKNOWN} or vulnerable == "?":
        return None
    played = Contract(contract, declarer.lstrip("^"))
    return played.score(_result(tricks, played.declarer), vulnerable)


def _completed(records: Iterator[dict[str, Tag]]) -> Iterator[dict[str, Tag]]:
    previous: dict[str, Tag] = {}
    boards: dict[str, dict[str, Tag]] = {}
    for tags in records:
        for name, tag in tags.items():
            if tag.value == "#":
                tag.value = previous[name].value if name in previous else ""
        if "board" in tags:
            earlier = boards.get(tags["board"].value, {})
            given = {name: tag for name, tag in tags.items() if tag.value not in ("", "?")}
            shared = given.keys() & earlier.keys() & {"deal", "event", "date"}
            if all(_is_same(name, given[name], earlier[name]) for name in shared):
                tags |= {n: earlier[n] for n in _OF_THE_BOARD if n in earlier and n not in given}
            boards[tags["board"].value] = tags
        previous = tags
        yield tags


def _is_same(name: str, one: Tag, other: Tag) -> bool:
    """A deal may be written from any seat."""

    def hands(tag: Tag) -> dict[str, Hand]:
        with naming(f"line {tag.line}"):
            return {} if tag.value in _UNKNOWN else read_hands(tag.value)

    return one.value == other.value or (name == "deal" and hands(other) == hands(one))


def _record(tags: dict[str, Tag]) -> Record:
    known = {name: tag.value for name, tag in tags.items() if tag.value not in _UNKNOWN}
    if "vulnerable" in tags and tags["vulnerable"].value == "-":
        known["vulnerable"] = "None"
    line = (tags.get("board") or next(iter(tags.values()))).line

    def at(name: str) -> AbstractContextManager[None]:
        return naming(f"line {tags[name].line if name in tags else line}")

    with at("deal"):
        hands = read_hands(known["deal"]) if "deal" in known else {}
        deal = Deal(*hands.values()) if len(hands) == len(SEATS) else None
    number = known.get("board", "")
    usual = numbered_board(int(number) if re.fullmatch("[0-9]{1,9}", number) else 1)
    with at("vulnerable"):
        vulnerable = Auction(vulnerable=known.get("vulnerable", usual.vulnerable)).vulnerable
    with at("auction" if "auction" in known else "dealer"):
        dealer = known.get("auction") or known.get("dealer", usual.dealer)
        auction = _auction(tags.get("auction"), dealer, vulnerable)
    with at("contract"):
        bid, by = auction._bid_and_declarer
        text, declarer = known.get("contract", bid), known.get("declarer", by).lstrip("^")
        contract = (
            Contract(text, declarer) if declarer and text.lower() not in ("", "pass") else None
        )
    with at("result"):
        result = known.get("result", "")
        tricks = _result(result, contract.declarer) if contract and result else None
        score = score_of(text, declarer, result, known.get("vulnerable", "?"))
    with at("score"):
        score = _score(known["score"], declarer) if "score" in known else score
    tables = {
        name: _table(tag) for name, tag in tags.items() if name.endswith("table") and tag.words
    }
    with at("doubledummytricks"):
        packed = _packed_tricks(known["doubledummytricks"]) if "doubledummytricks" in known else {}
    listed = _listed_tricks(tables.get("optimumresulttable", ()))
    agreed = {key: n for key, n in (packed | listed).items() if packed.get(key, n) == n}
    return Record(line, known, hands, deal, auction, contract, tricks, score, tables, agreed)


def _packed_tricks(text: str) -> dict[tuple[str, str], int]:
    """A hexadecimal digit for each declarer and strain, where F is unknown."""
    if not re.fullmatch("[0-9A-DF]{20}", text.upper()):
        raise InputError(f"{excerpt(text)!r} is not 20 numbers of tricks, from 0 to D")
    digits = zip(product("NSEW", STRAINS[::-1]), text.upper(), strict=True)
    return _without_fillers({key: int(digit, 16) for key, digit in digits if digit != "F"})


def _listed_tricks(rows: Iterable[tuple[int, Mapping[str, str]]]) -> dict[tuple[str, str], int]:
    tricks = {}
    for line, row in rows:
        if row.keys() >= {"declarer", "denomination", "result"}:
            with naming(f"line {line}"):
                contract = Contract("1" + row["denomination"], row["declarer"])
                tricks[contract.declarer, contract.strain] = _tricks(row["result"])
    return _without_fillers(tricks)


def _without_fillers(tricks: dict[tuple[str, str], int]) -> dict[tuple[str, str], int]:
    """Some programs list only the contracts that make, and write 0 or 1 for all the others."""
    makeable = {key: count for key, count in tricks.items() if count >= 7}
    return tricks if any(1 < count < 7 for count in tricks.values()) else makeable


def _auction(tag: Tag | None, dealer: str, vulnerable: str) -> Auction:
    words = _ANNOTATION.sub(" ", " ".join(word for _, word in tag.words) if tag else "")
    written, *beyond = re.split(r"[*+]", words.upper())
    if any(part.strip(" -") for part in beyond):
        raise InputError("calls follow a * or +, which ends an auction; an alert is written !")
    calls = written.split()
    # A dash stands for each player before the dealer.
    skipped = next((at for at, call in enumerate(calls) if call != "-"), 0)
    calls, first = calls[skipped:], Auction(dealer=dealer).seat_of(skipped)
    if "AP" in calls[-1:]:
        calls[-1] = "P"
        while not Auction(calls).is_over:
            calls.append("P")
    return Auction(calls, dealer=first, vulnerable=vulnerable)


def _result(text: str, declarer: str) -> int:
    """Declarer's tricks, which may be given as those of a side, or of both: NS 10 EW 3."""
    if not re.fullmatch(r"( *(NS|EW) *[0-9]+){1,2}", text.upper()):
        return _tricks(text)
    sides = re.findall(r"(NS|EW) *([0-9]+)", text.upper())
    counts = {_tricks(n) if declarer in side else 13 - _tricks(n) for side, n in sides}
    if len(counts) > 1:
        raise InputError(f"the tricks in {text!r} do not add up to 13")
    return counts.pop()


def _tricks(text: str) -> int:
    if not re.fullmatch(r"\^?(0?[0-9]|1[0-3])", text):
        raise InputError(f"{excerpt(text)!r} is not declarer's tricks, from 0 to 13")
    return int(text.lstrip("^"))


def _score(text: str, declarer: str) -> int:
    """A score that names no side is declarer's."""
    found = re.fullmatch(r"(NS|EW)? *([-+]?[0-9]{1,9})(?: +(?:NS|EW) *[-+]?[0-9]+)?", text.upper())
    if found is None or not (found[1] or declarer or int(found[2]) == 0):
        raise InputError(f"{excerpt(text)!r} is not a score, such as NS -100")
    return int(found[2]) * (1 if (found[1] or declarer)[:1].upper() in "NS" else -1)


def _table(tag: Tag) -> tuple[tuple[int, Mapping[str, str]], ...]:
    columns = [part.partition("\\")[0].strip(" +-").lower() for part in tag.value.split(";")]
    if len(tag.words) % len(columns):
        raise InputError(
            f"line {tag.line}: the rows of this table do not all have {len(columns)} cells"
        )
    rows = (tag.words[at : at + len(columns)] for at in range(0, len(tag.words), len(columns)))
    return tuple(
        (
            row[0][0],
            {
                name: word
                for name, (_, word) in zip(columns, row, strict=True)
                if word not in _UNKNOWN
            },
        )
        for row in rows
    )
