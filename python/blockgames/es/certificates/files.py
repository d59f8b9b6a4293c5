"""The two file formats of a certificate, as docs/teachers/es-proofs.md has them."""

import base64
import json
import zlib
from collections.abc import Iterable
from math import log10
from typing import Any

from blockgames._support.files import FilePath, write_text
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules.game import Game, deciding_grid
from blockgames.es.rules.pattern import Pattern
from blockgames.progress import OnProgress, report

FAMILY_FORMAT, POSITIONS_FORMAT, VERSION = "blockgames-es-proof", "blockgames-es-positions", 1

# A check tries about as many replies at a position as the board has rows and columns. This bound on
# their product admits normal (27,15), whose file comes near the limit on size.
MOST_REPLIES = 21 * 10**10

_CHUNK, _PIECE = 2**20, 2**15


def write_family(
    path: FilePath, winner: int, a: Pattern, b: Pattern, states: Iterable[tuple[int, int, bool]]
) -> None:
    """Write a claim, and an automaton as each state's two successors and whether it accepts."""
    table = [{"E": east, "N": north, "accepts": accepts} for east, north, accepts in states]
    claim = {"winner": winner, "a": a._asdict(), "b": b._asdict()}
    _write(path, FAMILY_FORMAT, claim | {"states": table})


def write_positions(
    path: FilePath, game: Game, winner: int, bits: bytes, progress: OnProgress
) -> None:
    """Write who wins a game, and a bit for each position that says whether he may move there."""
    claim = {"winner": winner, "a": game.a, "b": game.b, "normal": game.normal}
    _write(path, POSITIONS_FORMAT, claim | {"positions": packed(bits, progress)})


def require_savable(game: Game) -> None:
    """Refuse a game whose certificate would take too long to check."""
    grid = deciding_grid(game)
    if grid.log_positions > log10(MOST_REPLIES) or grid.positions * sum(grid) > MOST_REPLIES:
        raise TooLargeError(
            f"{game} is too large for a certificate: "
            f"its positions times its rows and columns are more than {MOST_REPLIES:,}"
        )


def packed(bits: bytes, progress: OnProgress = None) -> str:
    """Bytes as text: compressed by zlib, and then in Base64."""
    compressor, parts = zlib.compressobj(), []
    for start in range(0, len(bits), _CHUNK):
        report(progress, "compressing", start, len(bits))
        parts.append(compressor.compress(bits[start : start + _CHUNK]))
    return base64.b64encode(b"".join([*parts, compressor.flush()])).decode()


def unpacked(text: str, size: int) -> bytes:
    """The bytes that `packed` was given, of which there must be `size`."""
    decompressor, bits = zlib.decompressobj(), bytearray()
    try:
        data = base64.b64decode(text, validate=True)
        # zlib expands at most a thousandfold, so small pieces leave time for Ctrl-C.
        for start in range(0, len(data), _PIECE):
            if len(bits) > size or decompressor.eof:
                break
            bits += decompressor.decompress(data[start : start + _PIECE])
    except (ValueError, zlib.error):
        raise InputError('"positions" is damaged: it is not zlib data in Base64') from None
    if len(bits) != size or not decompressor.eof:
        raise InputError('"positions" does not hold one bit for each position of this game')
    return bytes(bits)


def digest(certificate: dict[str, Any]) -> str:
    """The SHA-256 of all that a certificate says, however its file is laid out."""
    import hashlib

    content = {key: value for key, value in certificate.items() if key != "sha256"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _write(path: FilePath, kind: str, content: dict[str, Any]) -> None:
    """Write one key to a line, and one state to a line."""

    def encoded(value: object) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"

    certificate = {"format": kind, "version": VERSION} | content
    certificate["sha256"] = digest(certificate)
    lines = (f'  "{key}": {encoded(value)}' for key, value in certificate.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")
