"""Opens a certificate, makes sure of its form, and hands it to the checker of its kind."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from blockgames import _native
from blockgames._support.documents import member, read_document
from blockgames._support.files import FilePath, naming
from blockgames._support.machine import require_memory
from blockgames._support.numbers import excerpt, whole
from blockgames.errors import InputError, TooLargeError
from blockgames.es.certificates import checker, files
from blockgames.es.rules.board import Cell
from blockgames.es.rules.game import Game, deciding_grid
from blockgames.es.rules.pattern import LARGEST, Pattern, claim
from blockgames.progress import OnProgress, report, reporter

CERTIFICATE_FORMATS = files.FAMILY_FORMAT, files.POSITIONS_FORMAT
"""The values of the key "format" in the files that `verify` checks."""
MOST_STEPS = 10_000_000

_COMMON_KEYS = "format", "version", "winner", "a", "b", "sha256"
_CHANGED = "it has been changed since it was written, for its SHA-256 does not match"


@dataclass(frozen=True)
class Verdict:
    """The verdict on a certificate. It is true if the certificate proves its claim."""

    claim: str
    """What the certificate claims, in words."""
    winner: int
    """The player who is claimed to win: 1 or 2."""
    method: Literal["automaton", "enumeration"]
    """How it was checked: a family by its automaton, and one game by listing the moves."""
    fault: str | None
    """Why the certificate is rejected, if it is."""

    @property
    def valid(self) -> bool:
        """Whether the proof holds, and the file is as it was written."""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid


def verify(certificate: FilePath | Mapping[str, Any], *, progress: OnProgress = None) -> Verdict:
    """Recheck what `Proof.save` or `Analysis.save` wrote, given as its file or as the JSON object.

    A file that cannot be understood raises `InputError`. One that is wrong gets a false verdict.
    """
    if isinstance(certificate, Mapping):
        return _verify(dict(certificate), progress)
    document = read_document(certificate, "certificate", *CERTIFICATE_FORMATS)
    with naming(certificate):
        return _verify(document, progress)


def _verify(document: dict[str, Any], progress: OnProgress) -> Verdict:
    if (kind := member(document, "format", str)) not in CERTIFICATE_FORMATS:
        raise InputError(f"{excerpt(kind)!r} is not the format of a certificate")
    if (version := member(document, "version", int)) != files.VERSION:
        raise InputError(
            f"format version {excerpt(str(version))} is unknown; a newer blockgames may read it"
        )
    winner, digest = _number(document, "winner", 1, 2), member(document, "sha256", str)
    check = _check_family if kind == files.FAMILY_FORMAT else _check_positions
    verdict = check(document, winner, progress)
    return (
        replace(verdict, fault=_CHANGED)
        if verdict and digest != files.digest(document)
        else verdict
    )


def _check_family(document: dict[str, Any], winner: int, progress: OnProgress) -> Verdict:
    _allow_only(document, *_COMMON_KEYS, "states")
    a, b = _sizes(document, "a"), _sizes(document, "b")
    if not (states := member(document, "states", list)):
        raise InputError('"states" is empty')
    for number, state in enumerate(states):
        with naming(f"state {number}"):
            if not isinstance(state, dict):
                raise InputError('it should be an object with the keys "E", "N" and "accepts"')
            _allow_only(state, "E", "N", "accepts")
            member(state, "accepts", bool)
            for letter in "EN":
                _number(state, letter, 0, len(states) - 1)
    spent = 0

    def spend(steps: int) -> None:
        nonlocal spent
        spent += steps
        if spent > MOST_STEPS:
            raise TooLargeError(f"checking the proof needs more than {MOST_STEPS:,} steps")
        if spent % 10_000 < steps:
            report(progress, "checking", spent)

    return Verdict(claim(winner, a, b), winner, "automaton", checker.fault(document, spend))


def _check_positions(document: dict[str, Any], winner: int, progress: OnProgress) -> Verdict:
    _allow_only(document, *_COMMON_KEYS, "normal", "positions")
    a, b = member(document, "a", int), member(document, "b", int)
    game = Game(a, b, normal=member(document, "normal", bool))
    files.require_savable(game)
    grid = deciding_grid(game)
    (height, width), size = sorted(grid), (grid.positions + 7) // 8
    require_memory(3 * size, f"checking {game}")
    bits = files.unpacked(member(document, "positions", str), size)

    # The empty board has the number 0. The board after the first move has 1.
    fault = None
    if not bits[0] >> (2 - winner) & 1:
        fault = f"Player {winner}'s first position is not in the strategy"
    elif flaw := _native.unanswered_move(width, height, bits, reporter(progress, "checking")):
        rows, cell = flaw
        fault = f"from the rows {excerpt(str(rows))}, the move {Cell(*cell)} has no reply"
    return Verdict(f"Player {winner} wins {game}", winner, "enumeration", fault)


def _sizes(document: dict[str, Any], key: str) -> Pattern:
    sizes = member(document, key, dict)
    with naming(f'"{key}"'):
        _allow_only(sizes, "least", "step")
        return Pattern(_number(sizes, "least", 2, LARGEST + 1), _number(sizes, "step", 0, LARGEST))


def _allow_only(document: dict[str, Any], *keys: str) -> None:
    """A reader might take any other key for something that has been checked."""
    if unknown := [key for key in document if key not in keys]:
        raise InputError(f"unknown key {excerpt(repr(unknown[0]))}")


def _number(document: dict[str, Any], key: str, least: int, most: int) -> int:
    return whole(member(document, key, int), f'"{key}"', least=least, most=most)
