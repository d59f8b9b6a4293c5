"""Which rules a `remove` or a `replace` can mean."""

import re

from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bidding.language.vocabulary import LISTS
from blockgames.bridge.auction import CALLS, FIRST_BID, STRAINS, call_number
from blockgames.bridge.cards import SYMBOLS

_BIDS = frozenset(range(FIRST_BID, len(CALLS)))


def selects(source: Source, removal: Syntax, rule_source: Source, rule: Syntax) -> bool:
    """Whether a rule can make a removal's call, and has any meaning or condition quoted there."""
    (_, _, quoted, *_), (_, _, condition, notes) = removal.children, rule.children
    if not _calls(source, removal) & _calls(rule_source, rule):
        return False
    if quoted is None:
        return True
    if getattr(quoted, "type", None) != "TEXT":
        return _parts(source, quoted) <= _parts(rule_source, condition)
    meanings = (note for note in notes.children if getattr(note, "type", None) == "TEXT")
    return any(_is_same_meaning(quoted[1:-1], meaning[1:-1]) for meaning in meanings)


def _calls(source: Source, row: Syntax) -> frozenset[int]:
    """The calls that a row may stand for, as far as that shows without an auction."""
    call, limits = row.children[:2]
    if call.data == "plain_call":
        return frozenset([call_number(call.children[0])])
    if call.data != "level_call":
        return _BIDS
    loops = {own.children[0]: own.children[1] for own in limits.children if own.data == "loop"}
    written = source.quote(call.children[1])
    words = (
        (source.quote(loops[written]) if written in loops else written).translate(SYMBOLS).split()
    )
    strains = "".join(LISTS.get(word, word if word in [*STRAINS] else STRAINS) for word in words)
    return frozenset(call_number(call.children[0][0] + strain) for strain in strains)


def _parts(source: Source, condition: Syntax) -> set[str]:
    """What stands between a condition's commas, whatever its spaces and letter case."""
    if not hasattr(condition, "data"):
        return {"else"}
    parts = condition.children if condition.data == "expr" else [condition]
    return {_plain(source.quote(part)) for part in parts}


def _is_same_meaning(quoted: str, written: str) -> bool:
    """Whether a meaning is quoted as it is written, or with a suit or number for each variable."""
    pieces = map(re.escape, re.split(r"\{\w+\}", _plain(written)))
    return re.fullmatch(r"(\{\w+\}|[cdhsn]|[0-9.]{1,7})".join(pieces), _plain(quoted)) is not None


def _plain(text: str) -> str:
    return "".join(text.translate(SYMBOLS).replace("–", "-").lower().split())
