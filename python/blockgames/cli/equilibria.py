"""The reports on one Nash equilibrium of any game, and on all its extreme ones."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import blockgames as bg
from blockgames._support.numbers import counted, spell_mixture
from blockgames.cli.console.next_step import say_again, say_verify
from blockgames.cli.console.output import say, say_json, say_table, say_written
from blockgames.cli.solving import (
    briefly,
    computed,
    exactly_and_about,
    say_answer,
    say_strategies,
    strategies_json,
)

CERTIFIED = "Certified: in exact arithmetic, neither player's best reply earns him more."
MAY_BE_OTHERS = "The game may have other equilibria, with other payoffs."

_CONSTANT_SUM = "The game is constant-sum, so every equilibrium has these payoffs."
_LINES = "Where two share one player's strategy, every blend of them is an equilibrium too."
_NO_OTHERS = "The game has no others."
_QUICK_SIDE = 12


def payoffs_json(found: bg.Equilibrium) -> dict[str, Any]:
    """An equilibrium's payoffs, and their proof."""
    return {"payoffs": found.payoffs, "certified": True, "certificate": vars(found.certificate)}


def report_equilibrium(
    game: bg.Game[Any], heading: str, outputs: Sequence[Path], *, as_json: bool
) -> None:
    """Find one equilibrium, write its files, and print it."""
    found = computed(game, outputs, bg.equilibrium)
    if as_json:
        say_json(_game_json(game) | payoffs_json(found) | strategies_json(found))
        return
    say_answer(found)
    say(heading)
    for name, payoff in zip(game.players, found.payoffs, strict=True):
        say(f"Payoff to {name}: {exactly_and_about(payoff)}")
    say(CERTIFIED, MAY_BE_OTHERS if game.total is None else _CONSTANT_SUM)
    say_strategies(found, "--output FILE.csv has them all")
    say_written(outputs)
    if say_verify(outputs):
        return
    if isinstance(game, bg.MatrixGame) and max(len(game.rows), len(game.columns)) <= _QUICK_SIDE:
        say_again("find every equilibrium", "--all")
    else:
        say_again("save the equilibrium for anyone to recheck", "--output", "equilibrium.json")


def report_extreme_equilibria(
    game: bg.Game[Any], heading: str, outputs: Sequence[Path], *, as_json: bool
) -> None:
    """Find every extreme equilibrium, write their files, and print them."""
    if lone := [path for path in outputs if path.suffix.lower() not in (".csv", ".efg")]:
        raise bg.InputError(f"{lone[0]} can hold only one equilibrium; with --all, write .csv")
    found = computed(game, outputs, bg.extreme_equilibria)
    for path in outputs:
        if path.suffix.lower() == ".csv":
            found.write_csv(path)
    if as_json:
        listed = [
            payoffs_json(one) | strategies_json(one) | {"component": component}
            for one, component in zip(found, found.components, strict=True)
        ]
        say_json(_game_json(game) | {"equilibria": listed})
        return
    count, components = len(found), found.components[-1]
    are_linked = components < count
    say(
        counted(count, "extreme equilibrium", "extreme equilibria")
        + f", in {counted(components, 'component')}" * are_linked
        + f". {_LINES if are_linked else _NO_OTHERS}",
        "",
        heading,
        CERTIFIED,
        "",
    )
    plays, gets = ([f"{name} {verb}" for name in game.players] for verb in ("plays", "gets"))
    header = ["", *plays, *gets, *["Component"] * are_linked]
    say_table(header, (row[: len(header)] for row in _rows(found)), labels=3)
    say_written(outputs)
    say_again("keep them all for a program", "--json")


def _game_json(game: bg.Game[Any]) -> dict[str, Any]:
    named = {"title": game.title, "players": game.players}
    return named | {"constant_sum": game.total is not None, "notices": game.notices}


def _rows(found: bg.ExtremeEquilibria) -> Iterator[Sequence[object]]:
    for number, (one, component) in enumerate(zip(found, found.components, strict=True), 1):
        lines = zip_longest(*map(_choices, one.strategies), fillvalue="")
        yield [number, *next(lines), *map(briefly, one.payoffs), component]
        yield from (["", *line] for line in lines)


def _choices(strategy: bg.Strategy) -> list[str]:
    """A line for each information set, with the actions that are played there."""
    lines = [
        f"{where}: " * (len(strategy) > 1) + spell_mixture(shares, briefly)
        for where, shares in strategy.played()
    ]
    return lines or [""]
