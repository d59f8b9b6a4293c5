"""`FunctionGame`: a game of several moves that a user writes as one function."""

from collections.abc import Callable, Sequence

from blockgames._support.numbers import Number, exact
from blockgames.engine.model.game import read_players
from blockgames.errors import InputError
from blockgames.games.payoffs import GivenPayoff
from blockgames.games.trees.exploring import SECONDS_A_PLAY, list_plays
from blockgames.games.trees.listed import ListedTree
from blockgames.games.trees.play import Play
from blockgames.progress import OnProgress


class FunctionGame(ListedTree):
    """A game of several moves, from a function that plays it once.

    The function is run along every path. It deals, shows and asks through its `Play`, and a player
    knows just what he was shown and what he did.

    >>> def bluff(play):
    ...     won = play.chance([1, -1], to="A")
    ...     if play.choose("A", ["check", "bet"]) == "check":
    ...         return won
    ...     return 2 * won if play.choose("B", ["fold", "call"]) == "call" else 1
    >>> bg.solve(bg.FunctionGame(bluff)).value
    Fraction(1, 3)

    Args:
        rules: A function of a `Play`, which returns what the first player wins, or a pair with
            what each player wins.
        total: What the two players' payoffs add up to, unless they are given as pairs.
        seconds_a_play: After so long in one play, the function is taken never to end.
    """

    kind = "function"

    def __init__(
        self,
        rules: Callable[[Play], GivenPayoff],
        *,
        players: Sequence[str] = ("A", "B"),
        title: str = "",
        total: Number = 0,
        seconds_a_play: float = SECONDS_A_PLAY,
        progress: OnProgress = None,
    ) -> None:
        if not callable(rules):
            raise InputError("rules must be a function of a Play, which returns the payoff")
        names, constant = read_players(players), exact(total, "total")
        self._adopt(list_plays([rules], names, seconds_a_play, progress), names, title, constant)
