"""Drops the parts of a condition that its variables have settled, such as `not ♣ is ♥`."""

import re
from functools import lru_cache

from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bidding.system import hands
from blockgames.errors import InputError

# From the loosest, each with what joins its parts.
_JOINS = {"expr": ", ", "either": " or ", "both": " and "}
_SUIT = r"(?:(?:above|below|other) )*[♣♦♥♠N]"
_NUMBERS = rf"(?:rank\({_SUIT}\)|[-+*<>=!≤≥.½()\d ])+"
_CONSTANT = re.compile(rf"{_SUIT} (?:is|in) (?:{_SUIT}|majors|minors|suits)|{_NUMBERS}")


@lru_cache(maxsize=4096)
def without_constants(condition: str) -> str:
    """A condition with signs for its suits, less what is true or false of every hand."""
    source = Source("the condition", condition)
    try:
        folded = _folded(source, source.parse("condition").children[0])
    except (InputError, RecursionError):  # A negative number, for one, has no spelling.
        return condition
    return folded[0] if isinstance(folded, tuple) else "any hand" if folded else condition


def _folded(source: Source, syntax: Syntax) -> bool | tuple[str, str]:
    """A constant, or else the text that is left with the name of its outermost operation."""
    if syntax.data == "negated":
        inner = _folded(source, syntax.children[0])
        return not inner if isinstance(inner, bool) else (f"not {_within(inner, 'not')}", "not")
    if syntax.data not in _JOINS:
        text = source.quote(syntax)
        is_constant = syntax.data != "shape" and _CONSTANT.fullmatch(text)
        return _is_true(text) if is_constant else (text, "")
    parts, decisive = [_folded(source, part) for part in syntax.children], syntax.data == "either"
    left = [part for part in parts if isinstance(part, tuple)]
    if decisive in parts or not left:
        return decisive if decisive in parts else not decisive
    if len(left) == 1:
        return left[0]
    return _JOINS[syntax.data].join(_within(part, syntax.data) for part in left), syntax.data


def _within(part: tuple[str, str], outer: str) -> str:
    """The text of a part, in brackets if it binds more loosely than what is around it."""
    (text, inner), order = part, [*_JOINS, "not", ""]
    return f"({text})" if order.index(inner) < order.index(outer) else text


@lru_cache(maxsize=1024)
def _is_true(constant: str) -> bool:
    return hands(constant).count > 0
