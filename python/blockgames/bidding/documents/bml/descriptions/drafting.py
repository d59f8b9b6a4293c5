"""Drafts a condition from a description.

A draft may say less than the text, and never more. So where the text can be read in two ways, the
draft is the weaker reading, and where unknown words may change what a term means, there is none.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple, TypeAlias

from blockgames.bidding.documents.bml.descriptions.vocabulary import (
    PATTERN,
    STRENGTH,
    Context,
    Kind,
    Phrase,
    phrases,
)

_LONGEST_TEXT, _MOST_TERMS = 1_000, 20
_SEPARATORS = Kind.COMMA, Kind.OR, Kind.BREAK
_NAMED_CALL = re.compile(r"[1-7]nt?|4sfg?")

_Phrases: TypeAlias = list[Phrase]


class Draft(NamedTuple):
    """What a description certainly says."""

    conditions: tuple[str, ...] = ()
    """Conditions in the bidding language, all of which hold."""
    notes: tuple[str, ...] = ()
    is_complete: bool = False
    """Whether the description says nothing more than the draft does."""


@lru_cache(maxsize=4096)
def draft(text: str, context: Context) -> Draft:
    """Draft the conditions and the notes that a description states."""
    whole = [] if len(text) > _LONGEST_TEXT else list(phrases(text, context))
    if _count(whole, Kind.CAVEAT) or _count(whole, Kind.TERM) > _MOST_TERMS:
        return Draft()
    stated, aside = _split_at_hedge(whole)
    if not _is_harmless(aside) or any(map(_is_garbled, _split(stated, *_SEPARATORS))):
        return Draft()
    is_natural = not context.is_alert and not any(
        phrase.kind is Kind.UNKNOWN or phrase.text in ("convention", "artificial")
        for phrase in whole
    )
    doubted = _subjects(aside)
    if doubted - {STRENGTH}:
        doubted |= {PATTERN, *"SHDC"} if PATTERN in doubted else {PATTERN}

    def is_trusted(phrase: Phrase) -> bool:
        return (is_natural or not phrase.presumes_natural) and not phrase.subjects & doubted

    trusted = [phrase if is_trusted(phrase) else Phrase(Kind.TAG, "") for phrase in stated]
    found = _read(_with_breaks_settled(trusted))
    return found._replace(is_complete=found.is_complete and not aside)


def _split_at_hedge(whole: _Phrases) -> tuple[_Phrases, _Phrases]:
    """What is stated outright, and the rest."""
    at = next((at for at, phrase in enumerate(whole) if phrase.kind is Kind.HEDGE), len(whole))
    clause = list(takewhile(lambda phrase: phrase.kind not in _SEPARATORS, whole[at:]))
    if len(clause) == 1 and (at == 0 or whole[at - 1].kind in _SEPARATORS):
        return [], whole  # In "5+♥, usually" it may be about anything.
    # In "5+♥ usually" and "5+♥ not needed" the hedge looks back.
    if clause and not _count(clause, Kind.TERM):
        while at and whole[at - 1].kind not in _SEPARATORS:
            at -= 1
    return whole[:at], whole[at:]


def _is_harmless(aside: _Phrases) -> bool:
    """Whether hedged words can hide no alternative to the terms before them."""
    if _count(aside, Kind.OR, Kind.BREAK):
        return not _count(aside, Kind.UNKNOWN, Kind.TAG, Kind.NOTE, Kind.BREAK) and (
            STRENGTH not in _subjects(aside)
        )
    return not any(map(_is_unknown_number, aside))


def _is_garbled(clause: _Phrases) -> bool:
    """Whether a clause has numbers, or terms, among unknown words."""
    has_unknown = _count(clause, Kind.UNKNOWN)
    return any(map(_is_unknown_number, clause)) or bool(has_unknown and _count(clause, Kind.TERM))


def _is_unknown_number(phrase: Phrase) -> bool:
    is_number = phrase.kind is Kind.UNKNOWN and re.search(r"\d", phrase.text)
    return bool(is_number and not _NAMED_CALL.fullmatch(phrase.text))


def _with_breaks_settled(stated: _Phrases) -> _Phrases:
    """The phrases with each break as a comma after a mere name or at the end, or else "or"."""

    def kind_of_break(at: int) -> Kind:
        follows_name = all(p.kind is Kind.UNKNOWN or p.text == "convention" for p in stated[:at])
        return Kind.COMMA if follows_name or at + 1 == len(stated) else Kind.OR

    return [
        phrase._replace(kind=kind_of_break(at)) if phrase.kind is Kind.BREAK else phrase
        for at, phrase in enumerate(stated)
    ]


def _read(stated: _Phrases) -> Draft:
    if not _count(stated, Kind.OR):
        return _all_of(stated)
    clauses = _split(stated, Kind.COMMA)
    for at in 0, len(clauses) - 1:
        if _is_simple_choice(clauses[at], _joined(clauses[:at] + clauses[at + 1 :])):
            return _all_of(_joined([*clauses[:at], [_either(clauses[at])], *clauses[at + 1 :]]))
    # "A, B or C" may be a list of three. Of "A or B, C", the reading with C inside is the weaker.
    parts = _split(stated, Kind.OR)
    if len(parts) <= _count(stated, Kind.OR) or any(map(_may_be_a_list, parts[:-1])):
        return Draft()
    options = [", ".join(_all_of(part).conditions) for part in parts]
    return Draft((" or ".join(map(_bracketed, options)),)) if all(options) else Draft()


def _may_be_a_list(part: _Phrases) -> bool:
    def is_a_label(clause: _Phrases) -> bool:
        return all(phrase.kind is Kind.NOTE or phrase.text == "convention" for phrase in clause)

    return not all(map(is_a_label, _split(part, Kind.COMMA)[:-1]))


def _joined(clauses: list[_Phrases]) -> _Phrases:
    return [phrase for clause in clauses for phrase in (*clause, Phrase(Kind.COMMA, ","))]


def _is_simple_choice(clause: _Phrases, rest: _Phrases) -> bool:
    """Whether a clause is like "6+♥ or 6+♠" beside "5-9 hcp", which must hold for both."""
    terms, joints = clause[::2], clause[1::2]
    if _count(rest, Kind.OR) or len(terms) != len(joints) + 1 or not joints:
        return False
    if _count(terms, Kind.TERM) < len(terms) or any(joint.text != "or" for joint in joints):
        return False
    kinds = {STRENGTH in term.subjects for term in terms}
    others = {STRENGTH in term.subjects for term in rest if term.kind is Kind.TERM}
    # "12-14, balanced or 5+♣" is how a two-way opening is written, too.
    is_lopsided = others and any(term.text.endswith("balanced") for term in terms)
    return not rest or (len(kinds) == 1 and not kinds & others and not is_lopsided)


def _either(choice: _Phrases) -> Phrase:
    terms = choice[::2]
    condition = " or ".join(_bracketed(term.text) for term in terms)
    return Phrase(Kind.TERM, condition, _subjects(terms), all(term.is_exact for term in terms))


def _all_of(stated: _Phrases) -> Draft:
    terms = [phrase for phrase in stated if phrase.kind is Kind.TERM]
    subjects = [subject for term in terms for subject in term.subjects if subject != PATTERN]
    if len(subjects) > len(set(subjects)) or sum("shape(" in term.text for term in terms) > 1:
        return Draft()  # Two ranges for one thing, or two shapes, are a list of cases.
    notes = {phrase.text for phrase in stated if phrase.kind is Kind.NOTE and phrase.text}
    if "game forcing" in notes:
        notes.discard("forcing")
    is_complete = (
        bool(terms)
        and all(term.is_exact for term in terms)
        and not _count(stated, Kind.TAG, Kind.UNKNOWN)
        # A force to game promises strength, which only a range can make exact.
        and ("game forcing" not in notes or STRENGTH in subjects)
    )
    # Among unknown words, as in "asks for a forcing reply", a note may be about another call.
    for clause in _split(stated, Kind.COMMA):
        if _count(clause, Kind.UNKNOWN):
            notes -= {phrase.text for phrase in clause}
    return Draft(tuple(term.text for term in terms), tuple(sorted(notes)), is_complete)


def _bracketed(condition: str) -> str:
    return f"({condition})" if "," in re.sub(r"shape\(.*?\)", "", condition) else condition


def _split(some: _Phrases, *kinds: Kind) -> list[_Phrases]:
    return [list(run) for is_cut, run in groupby(some, lambda p: p.kind in kinds) if not is_cut]


def _count(some: Iterable[Phrase], *kinds: Kind) -> int:
    return sum(phrase.kind in kinds for phrase in some)


def _subjects(some: Iterable[Phrase]) -> frozenset[str]:
    return frozenset().union(*(phrase.subjects for phrase in some))
