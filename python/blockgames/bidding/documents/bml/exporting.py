"""Writes a system in BML, the Bridge Bidding Markup Language.

BML tells a row from a directive or a comment by how its line begins, and has no escapes. So no line
begins with a user's text, except one that goes on with a description and cannot be a directive.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames.bidding.documents.bml.descriptions.drafting import Draft
from blockgames.bidding.documents.bml.descriptions.reading import describe
from blockgames.bidding.documents.bml.markup.scopes import SEAT_CONDITIONS
from blockgames.bidding.documents.outline import Node, Option, Outline, outline
from blockgames.bidding.documents.placings import Placing, in_words
from blockgames.bidding.documents.wording import before_our_turn, glossary, with_signs
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Line, Rule
from blockgames.bidding.system import System, as_system
from blockgames.bridge.auction import CALLS
from blockgames.bridge.cards import SIGNS
from blockgames.progress import OnProgress

_CALLS = ("P", "D", "R", *CALLS[3:])
_SIGNS = str.maketrans({sign: f"!{suit.lower()}" for suit, sign in SIGNS.items()})
_FORCES = {None: "", "round": "forcing", "game": "game forcing"}
_WORDS_OF_SCOPE = {*SEAT_CONDITIONS, "vulnerable", "they.vulnerable", "not", "or"}

_Row: TypeAlias = tuple[Option, set[Placing]]


class _Scope(NamedTuple):
    """The arguments of `#SEAT` and `#VUL`."""

    seat: str
    vul: str

    def holds(self, placing: Placing) -> bool:
        sides = zip(self.vul, ("NY"[placing.we], "NY"[placing.they]), strict=True)
        is_seated = self.seat == "0" or str(placing.seat) in self.seat
        return is_seated and all(wanted in ("0", side) for wanted, side in sides)


# The widest first.
_SCOPES = [
    _Scope(seat, vul)
    for vul, seat in product(
        ["00", "N0", "Y0", "0N", "0Y", "NN", "NY", "YN", "YY"], ["0", "12", "34", *"1234"]
    )
]


def to_bml(
    system: System | FilePath,
    *,
    depth: int | None = None,
    opponents: System | FilePath | None = None,
    progress: OnProgress = None,
) -> str:
    """The system as the text of a BML file, with a bid table for each auction.

    A finite tree is written whole, unless `depth` limits the side's calls.
    """
    own, theirs = as_system(system), None if opponents is None else as_system(opponents)
    book, their_book = own.rulebook, theirs.rulebook if theirs else None
    tree = outline(book, depth=depth, opponents=their_book, repeat_tables=True, progress=progress)
    blocks = [f"#+TITLE: {_text(own.name)}", _extent(tree), *_tables(tree), *_appendix(book, tree)]
    return "\n\n".join(blocks) + "\n"


def _extent(tree: Outline) -> str:
    if tree.depth is None:
        return "Each auction is followed to the last of its tables."
    lines = [
        f"Auctions are followed for the side's first {counted(tree.depth, 'call')}.",
        "A longer or a contested one may be left out if its rules stand at another.",
    ]
    if cut := len(tree.cut_short):
        lines.append(f"{counted(cut, 'call leads', 'calls lead')} further than is shown.")
    return "\n".join(lines)


def _tables(tree: Outline) -> Iterator[str]:
    rows, current, heading = _rows(tree), _SCOPES[0], None
    for calls in sorted(rows, key=lambda calls: (len(calls) % 2, calls)):
        if heading != (heading := "* They open" if len(calls) % 2 else "* We open"):
            yield heading
        by_scope: dict[_Scope, list[str]] = {}
        for option, placings in sorted(rows[calls], key=lambda row: row[0].call):
            for scope in _cover(placings, tree.placings):
                by_scope.setdefault(scope, []).append(_row(calls, option))
        for scope in sorted(by_scope, key=_SCOPES.index):
            yield from _change_of_scope(current, scope, tree.placings)
            yield "\n".join([*_prefix(calls), *by_scope[current := scope]])


def _rows(tree: Outline) -> dict[bytes, list[_Row]]:
    """The calls after each auction.

    A call is limited to some seats if a rule says so, but not just because no passed hand makes it.
    """
    rows: dict[bytes, dict[object, _Row]] = {}
    ways_in = Counter(node.calls for node in tree.nodes)
    holds_in: dict[Node | None, Sequence[Placing]] = {None: tree.placings}
    for node in tree.nodes:
        inherits = node.parent in holds_in and ways_in[node.calls] == 1
        is_placed = any(turn.is_placed for turn in node.turns)
        if not is_placed:
            holds_in[node] = holds_in[node.parent] if inherits else node.placings
        own = rows.setdefault(node.calls, {})
        for turn, placings in node.turns.items():
            for option in turn.options:
                if node.calls or option.call:
                    key = option.call, option.rules if is_placed else node
                    so_far, places = own.get(key, (option, set()))
                    own[key] = so_far.joined(option), places.union(holds_in.get(node, placings))
    return {calls: [*own.values()] for calls, own in rows.items() if own}


def _change_of_scope(old: _Scope, new: _Scope, among: Collection[Placing]) -> Iterator[str]:
    if new.seat != old.seat:
        yield f"#SEAT {new.seat}"
    if new.vul != old.vul:
        yield f"#VUL {new.vul}"
    if new != _SCOPES[0]:  # The directives do not show on a printed page.
        yield in_words([*filter(new.holds, among)], among).capitalize() + ":"


def _cover(placings: set[Placing], among: Collection[Placing]) -> Iterator[_Scope]:
    """Scopes that hold just these placings, and do not overlap."""
    rest = set(placings)
    for scope in _SCOPES:
        if not rest:
            return
        if (held := set(filter(scope.holds, among))) and held <= rest:
            rest -= held
            yield scope


def _prefix(calls: bytes) -> list[str]:
    return ["".join(f"{word}-" for word in before_our_turn(calls, _CALLS))] if calls else []


def _row(calls: bytes, option: Option) -> str:
    head, lines = f"{_CALLS[option.call]} = ", [""]
    for line in map(_text, _description(calls, option).split("\n")):
        if lines[-1] and line and not line.startswith("#"):
            lines.append(line)
        else:
            lines[-1] = f"{lines[-1]} {line}".strip()
    # An alert is a leading mark, which must not make a suit of the next letter.
    if option.rules[0].alert:
        lines[0] = "!" + " " * lines[0].startswith((*"cdhs",)) + lines[0]
    return (head + f"\n{' ' * len(head)}".join(lines)).rstrip()


def _description(calls: bytes, option: Option) -> str:
    """The author's words, and then whatever else the rules say."""
    auction, first = calls + bytes([option.call]), option.rules[0]
    drafts = {rule: describe(rule.meaning, auction, {}, "").draft for rule in option.rules}
    added = {rule: _unsaid_condition(rule, draft) for rule, draft in drafts.items()}
    cases = (": ".join(filter(None, [rule.meaning, added[rule]])) for rule in option.rules)
    parts = ["; or ".join(filter(None, cases))]
    if option.gives_way_to and any(added.values()):
        parts.append("unless " + ", ".join(CALLS[call] for call in option.gives_way_to))
    if (force := _FORCES[first.forcing]) not in drafts[first].notes:
        parts.append(force)
    return "; ".join(filter(None, parts))


def _unsaid_condition(rule: Rule, draft: Draft) -> str:
    """The condition, unless the meaning and the table's directives already say it."""
    if rule.condition in ("any", "else"):
        return "" if rule.meaning or rule.unfinished else rule.readable_condition
    # Only a whole part between commas is said: in `10+ hcp or vulnerable` the points are not.
    rest = f", {rule.condition}, "
    for said in draft.conditions:
        rest = rest.replace(f", {with_signs(said)}, ", ", ", 1)
    is_said = set(re.findall(r"[^\s,()]+", rest)) <= _WORDS_OF_SCOPE
    return "" if is_said and (rule.meaning or rule.unfinished) else rule.condition


def _appendix(book: Rulebook, tree: Outline) -> Iterator[str]:
    def quoted(lines: Mapping[int, list[Line]]) -> list[str]:
        heads = [table.head for table in book.tables]
        return [f"{heads[at].text}: {line.text}" for at, own in lines.items() for line in own]

    rules = {rule for node in tree.nodes for option in node.options for rule in option.rules}
    lists = {
        "Rules that apply at none of these auctions": quoted(tree.unreached),
        "Unfinished rows that are only text": quoted(tree.reminders),
        "Terms": [*glossary(book, (rule.condition for rule in rules)).values()],
    }
    for heading, items in lists.items():
        if items:
            yield f"* {heading}"
            yield "\n".join(f"- {_text(item)}" for item in items)


def _text(text: str) -> str:
    """Text on one line, with BML's marks for the suits."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text).translate(_SIGNS).strip()
