"""Reading and writing users' files."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from math import inf
from pathlib import Path
from typing import TextIO, TypeAlias

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames.errors import InputError, TooLargeError

FilePath: TypeAlias = str | os.PathLike[str]

_CHUNK = 2**20
# What a byte of a file typically takes, once it is parsed.
_MEMORY_A_BYTE = 10

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = {
    b"PK\x03\x04": "this is a workbook (.xlsx or .ods) or another zip archive, and not text; "
    "save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "this is a workbook (.xls) or another Office file, and not text; "
    "save the sheet as CSV",
}
_UNKNOWN_BYTES = (
    "this is not text in UTF-8, in Windows-1252, or in UTF-16 with a byte-order mark; "
    "save it as UTF-8"
)


def read_text(path: FilePath, *, most_bytes: int) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, of at most `most_bytes`."""
    from charset_normalizer import from_bytes

    data = _read_bytes(path, most_bytes)
    # Tables and code are too unlike prose for the library's limit on how odd a text may look.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if reading is None or re.match(r"[^\n\0]*+\0", str(reading)):
        raise InputError(f"{path}: {_NOT_TEXT.get(bytes(data[:4]), _UNKNOWN_BYTES)}")
    return str(reading).replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: FilePath, most_bytes: int) -> bytearray:
    try:
        size, data = Path(path).stat().st_size, bytearray()
        if size <= most_bytes:
            require_memory(size * _MEMORY_A_BYTE, f"{path}: reading it")
        with Path(path).open("rb") as file:
            # A pipe has no size until it is read.
            while size <= most_bytes and (chunk := file.read(_CHUNK)):
                data += chunk
                size = len(data)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if size > most_bytes:
        raise TooLargeError(f"{path}: the file is larger than {most_bytes // 10**6:,} MB")
    return data


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place` in front of the message of any input error."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


@contextmanager
def writing(path: FilePath) -> Iterator[TextIO]:
    """Open a text file that takes the place of `path` only once it is complete."""
    with _replacing(path) as draft, draft.open("x", encoding="utf-8", newline="") as file:
        yield file


def write_text(path: FilePath, text: str) -> None:
    """Write a text file whole or not at all."""
    with writing(path) as file:
        file.write(text)


def write_bytes(path: FilePath, data: bytes) -> None:
    """Write a file whole or not at all."""
    with _replacing(path) as draft:
        draft.write_bytes(data)


def keep_copy(path: FilePath, *, unless: bytes) -> Path | None:
    """Copy a file that is about to be replaced to a new name, `unless` it holds those bytes."""
    own = Path(path)
    if not own.is_file() or (data := own.read_bytes()) in (unless, b""):
        return None
    copies = (own.with_stem(f"{own.stem}.before-{number}") for number in count(1))
    write_bytes(copy := first_unused(copies), data)
    copy.chmod(own.stat().st_mode)
    return copy


def first_unused(paths: Iterable[Path]) -> Path:
    """The first of some names under which there is no file."""
    return next(path for path in paths if not os.path.lexists(path))


def check_writable(path: FilePath) -> None:
    """Refuse a path that cannot be written, before the work that would go there is done."""
    with _draft_of(path) as (draft, _):
        draft.touch()


@contextmanager
def _replacing(path: FilePath) -> Iterator[Path]:
    with _draft_of(path) as (draft, target):
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


@contextmanager
def _draft_of(path: FilePath) -> Iterator[tuple[Path, Path]]:
    try:
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot be written: it is not an ordinary file")
        draft = target.with_name(f".{os.urandom(8).hex()}.part")
        _native.add_draft(draft)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
            _native.forget_draft(draft)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error
