"""Chooses what the one-page summary of a system's notes has room for."""

from collections.abc import Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from blockgames.bidding.documents.notes.sections import Entry, Section
from blockgames.bridge.auction import PASS

# As many as fit on a printed page, beside every opening bid.
_ANSWERS, _OTHERS = 130, 45


class Opening(NamedTuple):
    """An opening bid, with those answers to it that have names."""

    entry: Entry
    answers: list[list[Entry]]
    """Runs of answers that have one name."""
    has_more: bool


class Summary(NamedTuple):
    """The opening bids, and the first call that has each other name."""

    openings: list[Opening]
    others: list[Entry]
    has_more: bool


def summarise(sections: Sequence[Section]) -> Summary:
    """The summary of some sections, which are in the order of the page."""
    firsts = (e for s in sections if not s.node.calls for e in s.entries if e.option.call != PASS)
    by_call = {entry.option.call: entry for entry in reversed([*firsts])}
    openings, room = [], _ANSWERS // max(len(by_call), 1) + 1
    for _, entry in sorted(by_call.items()):
        quiet = (s for s in entry.leads_to if s.node.calls == entry.calls + bytes([PASS]))
        runs = groupby((one for section in quiet for one in section.entries), attrgetter("name"))
        answers = [list(run) for name, run in runs if name]
        openings.append(Opening(entry, answers[:room], len(answers) > room))
    said = {own.name for entry, answers, _ in openings for own in chain([entry], *answers)}
    named = [e for s in sections for e in s.entries if e.name and e.name not in said]
    # What is alerted comes first, since that is what a pair must remember.
    named.sort(key=lambda entry: (not entry.option.rules[0].alert, entry.section.node.depth))
    others: dict[str, Entry] = {}
    for entry in named:
        others.setdefault(entry.name, entry)
    chosen = sorted([*others.values()][:_OTHERS], key=lambda e: (e.section.number, e.option.call))
    return Summary(openings, chosen, len(others) > _OTHERS)
