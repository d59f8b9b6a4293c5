"""Gathers what the page of notes shows, and fills in its templates."""

from collections.abc import Callable
from functools import partial

from blockgames._support.files import FilePath, writing
from blockgames._support.pages import new_environment
from blockgames.bidding.analysis.checking import check
from blockgames.bidding.documents.notes.filters import FILTERS
from blockgames.bidding.documents.notes.findings import place_findings
from blockgames.bidding.documents.notes.sections import Section, arrange
from blockgames.bidding.documents.notes.summary import summarise
from blockgames.bidding.documents.outline import CONTESTED_DEPTH, QUIET_DEPTH, Outline, outline
from blockgames.bidding.documents.wording import glossary, with_signs
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Line
from blockgames.bidding.system import System, as_system, rulebook_of
from blockgames.progress import OnProgress


def write_notes(
    system: System | FilePath,
    path: FilePath,
    *,
    depth: int | None = None,
    opponents: System | FilePath | None = None,
    own_only: bool = False,
    progress: OnProgress = None,
) -> None:
    """Write a web page with each table once, exact frequencies, examples and the findings.

    `depth` limits the side's calls. Without it every table is shown, however late it comes.
    `own_only` leaves out the rules of the bundled files that the system includes.
    """
    own, theirs = as_system(system), None if opponents is None else as_system(opponents)
    book, their_book = rulebook_of(own, theirs), theirs.rulebook if theirs else None
    tree = outline(book, depth=depth, opponents=their_book, repeat_tables=False, progress=progress)
    chapters = arrange(book, tree, progress, own_only=own_only)
    sections = [section for chapter in chapters for section in chapter.with_descendants()]
    checked = None
    if "opening" in book.table_numbers:
        book.forget()  # The checker keeps as much again of its own.
        checked = check(
            own,
            depth=depth or (CONTESTED_DEPTH if theirs else _quiet_depth(tree)),
            opponents=theirs or "silent",
            progress=progress,
        )

    def is_shown(line: Line | None) -> bool:
        return not own_only or (line is not None and book.is_own(line))

    found = [f for f in (checked.findings if checked else ()) if f.is_fault or is_shown(f.line)]
    findings = place_findings(book, found, sections)
    rules = [rule for s in sections for entry in s.entries for rule in entry.option.rules]
    terms = glossary(book, [rule.condition for rule in rules])

    environment = new_environment("blockgames.bidding.documents.notes")
    environment.filters |= FILTERS | {"table_name": partial(_table_name, book)}
    environment.globals |= {"reminders": tree.reminders, "terms": terms}
    page = environment.get_template("page.html").render(
        title=own.name,
        chapters=chapters,
        summary=summarise(sections),
        own_only=own_only,
        depth=depth,
        cut_short=sum(entry.is_cut_short for section in sections for entry in section.entries),
        left_out=_left_out(book, tree, sections, is_shown),
        opponents=theirs and theirs.name,
        checked=checked,
        findings=findings,
        has_drafts=any(rule.unfinished for rule in rules),
    )
    with writing(path) as file:
        file.writelines(line.lstrip(" ") for line in page.splitlines(keepends=True))


def _quiet_depth(tree: Outline) -> int:
    """How far to check against silent opponents: a finite tree is checked to its ends."""
    return tree.depth or max(QUIET_DEPTH, *(node.depth + 1 for node in tree.nodes))


def _left_out(
    book: Rulebook, tree: Outline, sections: list[Section], is_shown: Callable[[Line], bool]
) -> dict[Line, list[Line]]:
    """By the head of their table, the rows that no section shows."""
    shown = {section.table.number for section in sections}
    rows = {
        table.head: tree.unreached.get(at, []) + tree.reminders.get(at, []) * (at not in shown)
        for at, table in enumerate(book.tables)
    }
    return {head: own for head, lines in rows.items() if (own := [*filter(is_shown, lines)])}


def _table_name(book: Rulebook, section: Section) -> str:
    """A section's table, such as `over_major(♥)`. A condition goes by its parameter's name."""
    table = book.tables[section.table.number]
    given = zip(section.table.arguments, table.parameters, strict=True)
    arguments = ", ".join(with_signs(value) or parameter for value, parameter in given)
    return f"{table.name}({arguments})" if arguments else table.name
