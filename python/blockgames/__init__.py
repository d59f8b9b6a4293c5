"""Solve games exactly, and see why each answer holds.

>>> import blockgames as bg
>>> bg.solve(bg.PaiKau(pairs=5)).value
Fraction(-7, 75)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from blockgames import _native, engine, examples
from blockgames.bankroll import Wager
from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.bounds import Bounds
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.solution import BestReply, Range, Solution
from blockgames.engine.results.verification import Verification, load, verify
from blockgames.errors import (
    CertificateError,
    Error,
    InputError,
    Notice,
    SolverError,
    TooLargeError,
)
from blockgames.gamefiles import read_game, write_efg
from blockgames.games.blocks.game import BlockGame
from blockgames.games.hands import Hand, Seen
from blockgames.games.matrix import MatrixGame
from blockgames.games.normal_form import normal_form
from blockgames.games.payoff_block import Block
from blockgames.games.questions import dominance, expected_payoff, solve
from blockgames.games.showdown.game import ShowdownGame
from blockgames.games.tree import TreeGame
from blockgames.progress import Progress
from blockgames.tiles import PaiGow, PaiKau

if TYPE_CHECKING:
    from blockgames import bidding, bridge, duplicate, endings, es, teamball
else:

    def __getattr__(name: str) -> object:
        # Programs about other games should not wait for these to load.
        subjects = ("bidding", "bridge", "duplicate", "endings", "es", "teamball")
        if name in (*subjects, "blocks", "questions", "saved", "zerosum"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__version__ = _native.VERSION

__all__ = [
    "BestReply",
    "Block",
    "BlockGame",
    "Bounds",
    "Certificate",
    "CertificateError",
    "Error",
    "Game",
    "Hand",
    "InputError",
    "MatrixGame",
    "Notice",
    "PaiGow",
    "PaiKau",
    "Progress",
    "Range",
    "Seen",
    "ShowdownGame",
    "Solution",
    "SolverError",
    "Strategy",
    "TooLargeError",
    "TreeGame",
    "Verification",
    "Wager",
    "bidding",
    "bridge",
    "dominance",
    "duplicate",
    "endings",
    "engine",
    "es",
    "examples",
    "expected_payoff",
    "load",
    "normal_form",
    "read_game",
    "solve",
    "teamball",
    "verify",
    "write_efg",
]
