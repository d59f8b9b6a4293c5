"""Standard output and error on consoles that lack Unicode, and on disks that are full."""

import codecs
import io
import os
import sys
from contextlib import suppress
from unicodedata import combining, normalize

_NEAREST = "blockgames-nearest"
# A rule or a suit takes one character, so that the columns of a table stay in line.
_PLAIN = dict(zip("─–—♣♦♥♠", "---CDHS", strict=True))
_PLAIN |= {"≠": "!=", "≤": "<=", "≥": ">=", "≈": "~", "±": "+/-", "→": "->", "←": "<-", "…": "..."}


def allow_any_text() -> None:
    """Have both streams write the nearest character that their encoding has, and never fail."""
    codecs.register_error(_NEAREST, _nearest)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_NEAREST)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    bare = "".join(part for part in normalize("NFKD", character) if not combining(part))
    is_accented = character.isalpha() and bare.isascii()  # A stroke through a sign is no accent.
    escaped = character.encode("ascii", "backslashreplace").decode()
    return _PLAIN.get(character, bare if is_accented else escaped), error.start + 1


def drop_unwritten_output() -> None:
    """Python would try once more to write it as it exits, and print another error."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
