"""Opens a game file of any format."""

import re
import warnings
from fractions import Fraction
from pathlib import Path

from blockgames import _native
from blockgames._support.files import FilePath, naming, read_text
from blockgames.engine.model.game import Game
from blockgames.engine.model.labels import distinct_names
from blockgames.engine.results.solution import Solution
from blockgames.errors import InputError, Notice
from blockgames.gamefiles.spreadsheet import read_matrix
from blockgames.games.matrix import MatrixGame
from blockgames.games.trees.text import TreeGame
from blockgames.progress import OnProgress

MOST_BYTES = 250 * 10**6


def read_game(
    path: FilePath,
    *,
    labels: str | None = None,
    decimal: str | None = None,
    pairs: bool = False,
    progress: OnProgress = None,
) -> Game[Solution]:
    """Read a two-player game from an .efg, .nfg or CSV file.

    Whatever had to be assumed is in the game's `notices`, and is also issued as a `Notice` warning.

    >>> bg.write_efg(bg.examples.kuhn(), "kuhn.efg")
    >>> bg.solve(bg.read_game("kuhn.efg")).value
    Fraction(-1, 18)

    Args:
        labels: For CSV, where names are: "both", "rows", "columns" or "none". By default that is
            worked out, and a file that could be read two ways is refused.
        decimal: For CSV, the decimal mark: "." or ",". The other then separates thousands.
        pairs: For CSV, that pairs of payoffs are expected, so that a cell such as `3,2` is one.
    """
    text = read_text(path, most_bytes=MOST_BYTES)
    header = re.match(r"\s*(efg|nfg)\s+\d", text, re.IGNORECASE)
    kind = (header[1] if header else Path(path).suffix.lstrip(".")).lower()
    game: Game[Solution]
    with naming(path):
        if kind in ("efg", "nfg") and (labels or decimal):
            raise InputError("the options for labels and decimal marks are for CSV files only")
        if kind == "efg":
            game = TreeGame(text, progress=progress)
        elif kind == "nfg":
            game = _read_nfg(text)
        elif kind == "py":
            raise InputError("a game is .efg, .nfg or CSV; from Python, write_efg writes one")
        elif kind == "json":
            raise InputError("a game is .efg, .nfg or CSV; to recheck a saved solution use verify")
        else:
            game = read_matrix(text, labels=labels, decimal=decimal, expects_pairs=pairs)
    for notice in game.notices:
        warnings.warn(f"{path}: {notice}", Notice, stacklevel=2)
    return game


def _read_nfg(text: str) -> MatrixGame:
    file = _native.read_nfg(text)
    rows, columns = file.strategies
    firsts, seconds = (
        [top if bottom == 1 else Fraction(top, bottom) for top, bottom in own]
        for own in (file.payoffs, file.second_payoffs)
    )
    payoffs = list(zip(firsts, seconds, strict=True)) if seconds else firsts
    game = MatrixGame(
        [payoffs[row :: len(rows)] for row in range(len(rows))],
        rows=distinct_names(rows),
        columns=distinct_names(columns),
        players=distinct_names(file.players),
        title=file.title,
        total=0 if isinstance(file.total, str) else Fraction(*file.total),
    )
    if isinstance(file.total, str):
        game.why_no_total = file.total
    return game
