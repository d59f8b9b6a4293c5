"""A row's description, as it stands at one auction."""

import re
from dataclasses import dataclass, field

from blockgames.bidding.documents.bml.descriptions.drafting import Draft, draft
from blockgames.bidding.documents.bml.descriptions.vocabulary import Context
from blockgames.bidding.documents.bml.markup.calls import Bindings, suit_of
from blockgames.bridge.auction import CALLS, FIRST_BID
from blockgames.bridge.cards import SIGNS

# In !strong and !STAY the mark is an alert. In !cs, !hxx and 5+!S it makes a suit.
_SUIT_MARK = re.compile(
    r"!([cdhs])(?!(?![sx]+\b)[a-z]{2})|(?<=[0-9+=])!([CDHS])|!([CDHS])(?![\w/])"
)


@dataclass(frozen=True)
class Description:
    """The author's words, and what could be read from them."""

    text: str = ""
    is_alert: bool = False
    draft: Draft = field(default_factory=Draft)

    def __bool__(self) -> bool:
        return bool(self.text or self.is_alert)


UNDESCRIBED = Description()


def describe(written: str, auction: bytes, bindings: Bindings, variable: str) -> Description:
    """Read what is written of an auction's last call, whose suit may come from a `variable`."""
    text = with_suit_signs(written)
    strains = [CALLS[call][1] for call in auction if call >= FIRST_BID]
    own = strains[-1] if auction[-1] >= FIRST_BID and strains[-1] in SIGNS else ""
    if variable:
        # A small x is a spot card, except after a length.
        small = f"|(?<=[+=]){variable.lower()}" if variable in "XYZ" else ""
        text = re.sub(rf"(?:(?<![^\W\d]){variable}{small})(?!\w)", SIGNS[own], text)
    is_alert, text = text.startswith("!"), text.removeprefix("!").lstrip()
    named = tuple(suit_of(name, bindings) for name in ("M", "oM", "m", "om"))
    context = Context(own, variable, named, frozenset(strains), is_alert)
    return Description(text, is_alert, draft(text, context))


def with_suit_signs(text: str) -> str:
    """Text with ♠ for BML's !s, and so on."""
    return _SUIT_MARK.sub(lambda found: SIGNS[found[0][1].upper()], text)
