"""Makes a system from notes in BML."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from blockgames._support.files import FilePath
from blockgames._support.notices import Doubts
from blockgames.bidding.documents.bml.conversion.layout import lay_out
from blockgames.bidding.documents.bml.conversion.tables import tables_of
from blockgames.bidding.documents.bml.conversion.tree import grow
from blockgames.bidding.documents.bml.markup.document import read_document
from blockgames.bidding.language.definitions import MOST_BYTES
from blockgames.bidding.system import System
from blockgames.errors import InputError, TooLargeError


@dataclass(frozen=True)
class Imported:
    """A system drafted from notes. A table that several auctions share is counted once."""

    text: str = field(repr=False)
    """The system's text, in the bidding language."""
    tables: int
    """How many tables the system has."""
    finished: int
    """How many rules had their every word understood."""
    drafted: int
    """How many unfinished rules have a condition for part of their text."""
    undrafted: int
    """How many unfinished rules have no condition."""
    reminders: int
    """How many rows are only text: unreadable calls, second meanings, the opponents' calls."""
    yielding: int
    """How many finished rules leave some of their hands to a narrower one."""

    @property
    def unfinished(self) -> int:
        """How many rows `check` lists as unfinished."""
        return self.drafted + self.undrafted + self.reminders

    @cached_property
    def system(self) -> System:
        """The system that `text` compiles to."""
        return System(self.text, name="<imported>")


def import_bml(path: FilePath) -> Imported:
    """Read a BML file and those that it includes. What had to be assumed comes as a `Notice`."""
    doubts = Doubts()
    document = read_document(Path(path), doubts)
    if not document.tables:
        raise InputError(f"{path}: there is no bidding table, with rows such as 1N = 15-17 hcp")
    tables = tables_of(grow(document.tables, doubts))
    text = lay_out(document, tables)
    if len(text.encode()) > MOST_BYTES:
        raise TooLargeError(f"{path}: the system would be larger than {MOST_BYTES // 10**6} MB")
    doubts.warn()
    rules = [rule for table in tables for rule in table.contents.rules]
    drafts = [bool(rule.description.draft.conditions) for rule in rules if not rule.is_finished]
    return Imported(
        text,
        tables=len(tables),
        finished=len(rules) - len(drafts),
        drafted=sum(drafts),
        undrafted=len(drafts) - sum(drafts),
        reminders=sum(len(table.contents.reminders) for table in tables),
        yielding=sum(rule.is_finished and bool(rule.remark) for rule in rules),
    )
