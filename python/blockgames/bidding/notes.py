"""A released import path. The notes are written by `blockgames.bidding.documents.notes`."""

from blockgames.bidding.documents.notes.writing import write_notes

__all__ = ["write_notes"]
