"""Writes tables and prose as a file in the bidding language."""

import re
from collections import Counter
from collections.abc import Iterator
from textwrap import dedent, wrap

from blockgames.bidding.documents.bml.conversion.tables import Rule, Table
from blockgames.bidding.documents.bml.conversion.tree import Node
from blockgames.bidding.documents.bml.descriptions.reading import with_suit_signs
from blockgames.bidding.documents.bml.markup.document import Document
from blockgames.bidding.documents.bml.markup.lines import Line
from blockgames.bidding.documents.bml.markup.scopes import SEAT_CONDITIONS
from blockgames.bidding.language.parsing import quoted
from blockgames.bridge.auction import CALLS, PASS

# A longer cell runs over, and does not push its whole column to the right.
_WIDEST_COLUMN, _AUCTIONS_LISTED = 64, 12


def lay_out(document: Document, tables: list[Table]) -> str:
    """The text of the system, with its tables and comments in the order of the document."""
    # Of two tables that start at one row, the one that leads to the other goes first.
    tables = sorted(tables, key=lambda table: -table.order)[::-1]
    names = _names(tables)
    blocks = [(lines[0].order, _comment(lines)) for lines in document.prose]
    blocks += [(table.order, list(_table(table, names))) for table in tables]
    head = ["language 1", *([f"system {quoted(document.title)}"] * bool(document.title))]
    if any("opened_" in rule.condition for table in tables for rule in table.contents.rules):
        head += ["", "# The seat in which the bidding was opened."]
        head += (f"let {name:<13} = {condition}" for name, condition in SEAT_CONDITIONS.items())
    parts = [head, *(lines for _, lines in sorted(blocks, key=lambda block: block[0]))]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _comment(lines: list[Line]) -> list[str]:
    text = dedent("\n".join(re.sub(r"^\s*//", "", line.text) for line in lines))
    return [f"# {line}".rstrip() for line in with_suit_signs(text).split("\n")]


def _names(tables: list[Table]) -> dict[Table, str]:
    """Each table's name, such as `after_1C_they_1H_X`. One for other boards adds `_v2`."""
    names, seen = {}, Counter[str]()
    for table in tables:
        name = table.entry or "_".join(["after", *_calls(table.auctions[0], "they_{}")])
        seen[name] += 1
        names[table] = name if seen[name] == 1 else f"{name}_v{seen[name]}"
    return names


def _calls(node: Node, theirs: str) -> Iterator[str]:
    """An auction, without the opponents' passes unless it ends with one."""
    for at, call in enumerate(node.calls, 1):
        if ((len(node.calls) - at) % 2 == 0) == node.is_ours:
            yield _call(call)
        elif call != PASS or at == len(node.calls):
            yield theirs.format(_call(call))


def _table(table: Table, names: dict[Table, str]) -> Iterator[str]:
    after, rules, branches, reminders = table.contents
    _, *others = dict.fromkeys("-".join(_calls(node, "({})")) for node in table.auctions) or [""]
    if others:
        more = len(others) - _AUCTIONS_LISTED
        listed = ", ".join(others[:_AUCTIONS_LISTED]) + f" and {more:,} more" * (more > 0)
        lines = wrap(f"Also after {listed}.", 98, break_long_words=False, break_on_hyphens=False)
        yield from (f"# {line}" for line in lines)
    yield f"table {names[table]}{f' after {_pattern(after)}' * (after != (PASS,))}:"
    yield from _aligned([_cells(rule, names) for rule in rules])
    yield from _aligned([(f"use {names[b.table]}", f"if {_pattern(b.calls)}:") for b in branches])
    yield from (f"  unfinished {quoted(text)}" for text in reminders)


def _cells(rule: Rule, names: dict[Table, str]) -> tuple[str, ...]:
    text, notes = rule.description.text, rule.description.draft.notes
    flags = (
        ["alert"] * rule.description.is_alert + [*notes] + ["unfinished"] * (not rule.is_finished)
    )
    return (
        _call(rule.call),
        rule.condition,
        text and quoted(text),
        " ".join(flags),
        f"-> {names[rule.then]}" if rule.then else "",
        rule.remark and f"# {rule.remark}",
    )


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[str]:
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    widths = [
        max((len(c) for c in cells if len(c) <= _WIDEST_COLUMN), default=0) for cells in columns
    ]
    for cells in zip(*columns, strict=True):
        line, end = "", 0
        for cell, width in zip(cells, widths, strict=True):
            end += 2 + width
            line = f"{line}  {cell}".rstrip().ljust(end)
        yield line.rstrip()


def _pattern(calls: tuple[int, ...]) -> str:
    return f"({' | '.join(map(_call, calls))})"


def _call(call: int) -> str:
    return "pass" if call == PASS else CALLS[call]
