"""The exact chances of each setting of one hand."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from blockgames.engine.model.form import Plan
from blockgames.errors import InputError
from blockgames.poker.cards import HIGH_SIZE, LOW_SIZE, LOWS, named, read_cards, read_hand
from blockgames.poker.rules import PokerRules
from blockgames.tiles import Advice, Chances, Setting

DIVIDERS = "/|"


def read_setting(game: PokerRules[Any], setting: object) -> list[int]:
    """The high and then the low of a setting, whose parts may be given in either order."""
    parts = re.split(f"[{DIVIDERS}]", setting) if isinstance(setting, str) else setting
    if not isinstance(parts, list | tuple) or len(parts) != len(Setting._fields):
        raise InputError("a setting is five cards and two, as in As Ts 8d 6c 5c / Kh 9h")
    low, high = sorted((sorted(read_cards(p, game.ranks), reverse=True) for p in parts), key=len)
    if (len(high), len(low)) != (HIGH_SIZE, LOW_SIZE):
        raise InputError(f"a setting has five cards and two, not {len(high)} and {len(low)}")
    read_hand(named(high + low), game.ranks)
    if game.labels.deck.rank(high + low)[2]:
        raise InputError(f"{as_setting(high + low)} is a foul: the five cards must outrank the two")
    return high + low


def as_setting(cards: list[int]) -> Setting:
    """The high and the low in seven cards, by their names."""
    return Setting(named(cards[:HIGH_SIZE]), named(cards[HIGH_SIZE:]))


def shares_of(game: PokerRules[Any], cards: list[int], plan: Plan) -> dict[str, Fraction]:
    """The lows that a plan plays with a hand, and how often."""
    labels = game.labels
    lows = labels.actions(index := labels.deck.find(cards))
    first = labels.holdings.sequence(index, LOWS.index(lows[0]))
    assert first is not None
    ends = np.array([first, first + len(lows)], np.uint32)
    pure, mixed = (range(*own.searchsorted(ends)) for own in (plan.pure, plan.mixed))
    return {lows[plan.pure[at] - first]: Fraction(1) for at in pure} | {
        lows[plan.mixed[at] - first]: Fraction(plan.numerators[at], plan.denominator)
        for at in mixed
    }


def sensible_settings(
    game: PokerRules[Any], cards: list[int], lows: Collection[str]
) -> list[list[int]]:
    """The settings that no other beats in both high and low, and those with the given lows."""
    best_high, settings = -1, []
    for low, order in game.labels.settings(cards).items():
        high = game.labels.deck.rank(order)[0]
        if high > best_high or low in lows:
            settings.append(order)
        best_high = max(best_high, high)
    return settings


def chances_of(
    game: PokerRules[Any], player: int, settings: list[list[int]], opposing: Plan
) -> list[Chances]:
    """How the deal ends for a player with each of some settings of one hand."""
    weights = [opposing.denominator, *opposing.numerators.tolist()]
    parts = [opposing.pure, *opposing.mixed[:, None]]
    takes_ties = game.players[player] == "banker"
    counts = sum(
        weight * np.array(game.labels.deck.outcomes(settings, takes_ties, part), object)
        for weight, part in zip(weights, parts, strict=True)
    )
    hands = game.deals // game.hands * opposing.denominator
    return [Chances(*(Fraction(n, hands) for n in own[::-1])) for own in np.asarray(counts)]


def advise(
    game: PokerRules[Any],
    settings: list[list[int]],
    opposing: Plan,
    shares: Mapping[str, Fraction] | None,
) -> tuple[Advice, ...]:
    """Some settings of a hand, best first. Without `shares`, the best is the one to play."""
    chances = chances_of(game, 0, settings, opposing)
    gains = [(1 - game.commission) * own.win - own.loss for own in chances]
    if shares is None:
        played = [Fraction(at == gains.index(max(gains))) for at in range(len(gains))]
    else:
        played = [shares.get(LOWS[game.labels.deck.rank(own)[1]], Fraction(0)) for own in settings]
    advice = map(Advice, map(as_setting, settings), gains, played, chances)
    return tuple(sorted(advice, key=lambda way: (-way.gain, -way.probability)))
