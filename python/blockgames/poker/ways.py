"""A way of setting every hand, tabulated from a rule, a function or a saved solution."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import excerpt
from blockgames.engine.model.form import Plan
from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.verification import open_saved
from blockgames.errors import InputError
from blockgames.poker.cards import ACE, LOWEST, LOWS, RANKS, read_low
from blockgames.poker.holdings import Holding, Option
from blockgames.poker.rules import PokerRules
from blockgames.progress import OnProgress, report

HOUSE_WAYS = ("foxwoods", "high-first", "low-first")
_HOLDINGS_A_REPORT = 5_000


class Way(Strategy):
    """How each hand is set: a read-only mapping from seven cards to `{low: probability}`.

    It can be used in either seat, and with any commission.
    """

    def __init__(self, game: PokerRules[Any], plan: Plan, name: str) -> None:
        super().__init__(game, 0, plan)
        self.name: str = name
        """What reports call the way."""

    def __repr__(self) -> str:
        return f"<Way {self.name!r} of {self.game!r}>"


def from_rule(game: PokerRules[Any], name: str) -> Way:
    """One of the `HOUSE_WAYS`."""
    return Way(game, game.plan_of(game.labels.house_way(name)), name)


def from_function(
    game: PokerRules[Any], function: Callable[[Holding], object], name: str, progress: OnProgress
) -> Way:
    """The way of a function from a holding to its low, or to one of its `settings`."""
    holdings, choices = game.labels.holdings, bytearray()
    lows, starts = holdings.lows.tobytes(), holdings.starts.tolist()
    known: dict[object, int] = {}
    for index in range(len(holdings)):
        if index % _HOLDINGS_A_REPORT == 0:
            report(progress, f"asking {name}", index, len(holdings))
        chosen = function(holding := holdings[index])
        try:
            low = _remembered(chosen.low if isinstance(chosen, Option) else chosen, known)
            if (place := lows.find(low, starts[index], starts[index + 1])) < 0:
                raise InputError(_why_not(holding, LOWS[low]))
        except InputError as error:
            raise InputError(f"{name}, holding {holding}: {error}") from None
        choices.append(place - starts[index])
    sequences = game.labels.deck.sequences_of(np.frombuffer(choices, np.uint8))
    return Way(game, game.plan_of(sequences), name)


def _remembered(low: object, known: dict[object, int]) -> int:
    """`read_low`, which is slow beside most functions."""
    low = list(low) if isinstance(low, Iterator) else low
    key = low if isinstance(low, str) else repr(low)
    if key not in known:
        known[key] = read_low(low)
    return known[key]


def _why_not(holding: Holding, low: str) -> str:
    ranks = [RANKS.index(rank) + LOWEST for rank in low]
    if all(holding.ranks.count(rank) >= ranks.count(rank) for rank in ranks):
        return f"the low {low} is a foul, since the five cards that are left do not outrank it"
    hint = "; the joker counts as an ace" * (holding.joker and ACE not in ranks)
    return f"the hand has no {low} for its low{hint}"


def from_file(game: PokerRules[Any], path: FilePath) -> Way:
    """The strategy of the game's seat in a saved solution, whose claim is not checked."""
    if Path(path).suffix.lower() == ".csv":
        raise InputError(f"{path}: a way is read from a solution saved as .json, and not as .csv")
    if Path(path).suffix.lower() == ".way":
        raise InputError(f"{path}: .way files are for the tiles; write this way as a function")
    saved, _, strategies = open_saved(path)
    with naming(path):
        require_same(game, saved, "this solution")
        plan = game.unpack(strategies[saved.player_index(game.seat)])
    return Way(game, plan, str(path))


def require_same(
    game: PokerRules[Any], other: Game[Any], what: str, options: Iterable[str] = ("ranks", "wheel")
) -> None:
    """Refuse something of a game that differs in these options: by default, in its hands."""
    if not isinstance(other, PokerRules):
        raise InputError(f"{what} is for {excerpt(repr(other), 100)}, and not for Pai Gow Poker")
    theirs, ours = other.describe(), game.describe()
    for option in options:
        if theirs[option] != ours[option]:
            raise InputError(f"{what} is for {option} {theirs[option]}, and not for {ours[option]}")
