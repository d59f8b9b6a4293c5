"""Solve games exactly, and see why each answer holds.

>>> import blockgames as bg
>>> bg.solve(bg.PaiKau(pairs=5)).value
Fraction(-7, 75)
"""

from typing import TYPE_CHECKING

from blockgames import _native, engine
from blockgames._support.on_demand import on_demand
from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.action_values import ActionValues
from blockgames.engine.results.bounds import Bounds
from blockgames.engine.results.certificate import Certificate, NashCertificate
from blockgames.engine.results.equilibrium import Equilibrium
from blockgames.engine.results.kinds import reserve_kinds
from blockgames.engine.results.solution import BestReply, Range, Solution
from blockgames.engine.results.value_bounds import ValueBounds
from blockgames.engine.results.verification import Verification, load, verify
from blockgames.errors import (
    CertificateError,
    Error,
    InputError,
    Notice,
    SolverError,
    TooLargeError,
)
from blockgames.games.hands import Hand, History, Seen
from blockgames.games.matrix import MatrixGame
from blockgames.games.payoff_block import Block
from blockgames.games.questions import dominance, equilibrium, expected_payoff, solve
from blockgames.progress import Progress
from blockgames.tiles import PaiKau

if TYPE_CHECKING:
    from blockgames import bidding, bridge, duplicate, endings, es, examples, poker, teamball
    from blockgames.bankroll import Wager
    from blockgames.gamefiles import read_game, write_efg
    from blockgames.gamefiles.openspiel import OpenSpielGame, from_openspiel
    from blockgames.games.betting.game import BettingGame
    from blockgames.games.blocks.game import BlockGame
    from blockgames.games.extreme import ExtremeEquilibria, extreme_equilibria
    from blockgames.games.normal_form import normal_form
    from blockgames.games.showdown.game import ShowdownGame
    from blockgames.games.trees.function import FunctionGame
    from blockgames.games.trees.play import Pile, Play
    from blockgames.games.trees.text import TreeGame
    from blockgames.poker import PaiGowPoker
    from blockgames.tiles import PaiGow
else:
    # A program should not wait for what it does not use.
    __getattr__, __dir__ = on_demand(
        __name__,
        {
            **dict.fromkeys(["bankroll", "bidding", "bridge", "duplicate", "endings", "es"]),
            **dict.fromkeys(["examples", "gamefiles", "poker", "teamball"]),
            **dict.fromkeys(["blocks", "questions", "saved", "zerosum"]),
            "BettingGame": "games.betting.game",
            "BlockGame": "games.blocks.game",
            **dict.fromkeys(["ExtremeEquilibria", "extreme_equilibria"], "games.extreme"),
            "FunctionGame": "games.trees.function",
            "OpenSpielGame": "gamefiles.openspiel",
            "PaiGow": "tiles",
            "PaiGowPoker": "poker",
            "Pile": "games.trees.play",
            "Play": "games.trees.play",
            "ShowdownGame": "games.showdown.game",
            "TreeGame": "games.trees.text",
            "Wager": "bankroll",
            "from_openspiel": "gamefiles.openspiel",
            "normal_form": "games.normal_form",
            "read_game": "gamefiles",
            "write_efg": "gamefiles",
        },
    )

# The kinds of saved game whose classes are among those.
reserve_kinds(
    betting="blockgames.games.betting.game",
    blocks="blockgames.games.blocks.game",
    function="blockgames.games.trees.function",
    openspiel="blockgames.gamefiles.openspiel",
    paigow="blockgames.tiles.paigow.game",
    showdown="blockgames.games.showdown.game",
    teamball="blockgames.teamball.whole.game",
    tree="blockgames.games.trees.text",
    **{"paigow-poker": "blockgames.poker.game"},
)

__version__ = _native.VERSION

__all__ = [
    "ActionValues",
    "BestReply",
    "BettingGame",
    "Block",
    "BlockGame",
    "Bounds",
    "Certificate",
    "CertificateError",
    "Equilibrium",
    "Error",
    "ExtremeEquilibria",
    "FunctionGame",
    "Game",
    "Hand",
    "History",
    "InputError",
    "MatrixGame",
    "NashCertificate",
    "Notice",
    "OpenSpielGame",
    "PaiGow",
    "PaiGowPoker",
    "PaiKau",
    "Pile",
    "Play",
    "Progress",
    "Range",
    "Seen",
    "ShowdownGame",
    "Solution",
    "SolverError",
    "Strategy",
    "TooLargeError",
    "TreeGame",
    "ValueBounds",
    "Verification",
    "Wager",
    "bidding",
    "bridge",
    "dominance",
    "duplicate",
    "endings",
    "engine",
    "equilibrium",
    "es",
    "examples",
    "expected_payoff",
    "extreme_equilibria",
    "from_openspiel",
    "load",
    "normal_form",
    "poker",
    "read_game",
    "solve",
    "teamball",
    "verify",
    "write_efg",
]
