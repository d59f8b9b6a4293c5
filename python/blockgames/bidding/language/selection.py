"""Which rules a `remove` or a `replace` can mean."""

import re

from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bridge.auction import CALLS, FIRST_BID, STRAINS, call_number
from blockgames.bridge.cards import SYMBOLS

_BIDS = frozenset(range(FIRST_BID, len(CALLS)))


def selects(source: Source, removal: Syntax, rule_source: Source, rule: Syntax) -> bool:
    """Whether a rule can make a removal's call, and has any meaning or condition quoted there."""
    (call, _, quoted, *_), (own_call, _, condition, notes) = removal.children, rule.children
    if not _calls(source, call) & _calls(rule_source, own_call):
        return False
    if quoted is None:
        return True
    if getattr(quoted, "type", None) != "TEXT":
        return _parts(source, quoted) <= _parts(rule_source, condition)
    meanings = (note for note in notes.children if getattr(note, "type", None) == "TEXT")
    return any(_is_same_meaning(quoted[1:-1], meaning[1:-1]) for meaning in meanings)


def _calls(source: Source, call: Syntax) -> frozenset[int]:
    """The calls that a row's head may stand for, as far as that shows without an auction."""
    if call.data == "plain_call":
        return frozenset([call_number(call.children[0])])
    if call.data != "level_call":
        return _BIDS
    level, strain = call.children[0][0], source.quote(call.children[1]).translate(SYMBOLS)
    return frozenset(
        call_number(level + own) for own in ([strain] if strain in [*STRAINS] else STRAINS)
    )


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
