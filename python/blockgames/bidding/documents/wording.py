"""The words of a system's conditions, as its documents print them."""

import re
from collections.abc import Iterable, Sequence

from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.vocabulary import NAME
from blockgames.bridge.cards import SIGNS


def with_signs(condition: str) -> str:
    """A condition or a call with ♠ for S, and so on."""
    return re.sub(r"\b([1-7]?)([CDHS])\b", lambda suit: suit[1] + SIGNS[suit[2]], condition)


def before_our_turn(calls: bytes, names: Sequence[str]) -> list[str]:
    """An auction in the calls' `names`. The opponents' are in brackets, less their passes."""
    are_ours = [(len(calls) - at) % 2 == 0 for at in range(len(calls))]
    return [
        names[call] if is_ours else f"({names[call]})"
        for call, is_ours in zip(calls, are_ours, strict=True)
        if is_ours or call
    ]


def glossary(book: Rulebook, conditions: Iterable[str]) -> dict[str, str]:
    """The definition of each name that the conditions use, directly or through another."""
    lets, entries, unread = book.definitions.lets, {}, [*conditions]
    while unread:
        for name in re.findall(NAME, unread.pop().lower()):
            if name in lets and name not in entries:
                source, syntax, _ = lets[name]
                entries[name] = with_signs(source.quote(syntax).split(maxsplit=1)[1])
                unread.append(entries[name])
    return dict(sorted(entries.items()))
