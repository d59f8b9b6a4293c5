"""Duplicate tournaments between strategies of a block game."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, permutations
from typing import Any

import numpy as np

from blockgames._support.files import naming
from blockgames._support.numbers import whole
from blockgames.duplicate.results import Results
from blockgames.engine.model.plans import expected_payoff, read_strategy
from blockgames.engine.model.strategy import Strategy
from blockgames.errors import InputError, TooLargeError
from blockgames.games.blocks.game import BlockGame
from blockgames.games.hands import Seen
from blockgames.games.showdown.base import Showdown
from blockgames.progress import OnProgress, report

MOST_GAMES = 5_000_000


@dataclass(frozen=True)
class Simulation:
    """Sampled results, and the exact skills that a fit of them estimates."""

    results: Results
    """The games that were played."""
    skills: Mapping[str, Fraction]
    """Each player's exact skill, by his name."""


def simulate(
    game: BlockGame | Showdown[Any],
    players: Mapping[str, Any],
    *,
    deals: int,
    seed: int = 0,
    shared: bool = False,
    progress: OnProgress = None,
) -> Simulation:
    """Play a round robin in which every two players play `deals` deals from both seats.

    Args:
        players: By name, a strategy for both seats, or a tuple with one for each.
        shared: Whether all the matches have the same deals. Fit such results with `robust`.
    """
    if not isinstance(game, BlockGame | Showdown):
        raise InputError("only a block game has deals to duplicate")
    if len(players) < 2:
        raise InputError("a tournament needs two players")
    matches = list(combinations(players, 2))
    if 2 * len(matches) * whole(deals, "deals", least=1) > MOST_GAMES:
        raise TooLargeError(f"a simulation has at most {MOST_GAMES:,} games")
    seated = {name: _by_seat(game, name, given) for name, given in players.items()}
    chance, block = np.random.default_rng(abs(whole(seed, "seed"))), cache(game.block)
    sees_action = isinstance(game, BlockGame) and game.sees_action

    def choose(strategy: Strategy, known: object) -> Any:
        shares = strategy[known]
        ends = list(accumulate(map(float, shares.values())))
        return list(shares)[bisect_right(ends, chance.random() * ends[-1])]

    def play(hands: tuple[Any, Any], first: str, second: str) -> float:
        action = choose(seated[first][0], hands[0])
        reply = choose(seated[second][1], Seen(hands[1], action) if sees_action else hands[1])
        found = block(*hands)
        return float(found.payoffs[found.rows.index(action)][found.columns.index(reply)] or 0)

    def games() -> Iterator[tuple[int, str, str, float]]:
        count = deals if shared else deals * len(matches)
        for deal, hands in enumerate(game.random_deals(count, chance)):
            report(progress, "playing", deal, count)
            for match in matches if shared else [matches[deal // deals]]:
                for first, second in permutations(match, 2):
                    yield deal + 1, first, second, play(hands, first, second)

    skills = dict.fromkeys(map(str, players), Fraction(0))
    for first, second in permutations(players, 2):
        gain = expected_payoff(game.form, seated[first][0].plan, seated[second][1].plan)
        skills[str(first)] += gain / (2 * len(players))
        skills[str(second)] -= gain / (2 * len(players))
    return Simulation(Results(games()), skills)


def _by_seat(game: BlockGame | Showdown[Any], name: str, given: Any) -> list[Strategy]:
    pair = given if isinstance(given, tuple) and len(given) == 2 else (given, given)
    form = game.form
    with naming(name):
        plans = [read_strategy(form, seat, own) for seat, own in enumerate(pair)]
    return [Strategy(game, seat, plan) for seat, plan in enumerate(plans)]
