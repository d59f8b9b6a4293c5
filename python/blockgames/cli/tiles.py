"""The options and reports that the tile games share, with each other and with Pai Gow Poker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, astuple
from fractions import Fraction
from itertools import islice
from operator import sub
from pathlib import Path
from typing import Any, TypeAlias

import click

import blockgames as bg
from blockgames._support.numbers import counted, spell
from blockgames.cli import equilibria
from blockgames.cli.console.next_step import say_next, say_verify
from blockgames.cli.console.output import (
    by_name,
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.options.flags import Decorator, all_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.solving import CERTIFIED, SETS_SHOWN, Result, computed, solved
from blockgames.cli.value_bounds import report_bounds
from blockgames.engine import Savable
from blockgames.tiles import Advice, Chances, Setting, TileEquilibrium, TileSolution

TileGame: TypeAlias = "bg.PaiKau | bg.PaiGow"
_Solution: TypeAlias = "TileSolution | bg.poker.PokerSolution"
_Mixed: TypeAlias = Mapping[str, Mapping[Any, Mapping[Any, Fraction]]]
"""For each seat, the hands that mix."""

_HANDS_SHOWN = 3
_NO_COMMISSION = "With no commission the game is zero-sum. Macau takes --commission 4%."
COMMISSION_HELP = "The house's share of a win: 4%, 0.04 or 1/25."


def commission_option(default: str) -> Decorator:
    """`--commission`, whose default depends on the game."""
    return click.option("--commission", default=default, metavar="SHARE", help=COMMISSION_HELP)


seat_option = click.option(
    "--seat",
    default="player",
    metavar="player|banker",
    help="Whose side to take. The banker wins ties.",
)
both_pay_option = click.option(
    "--equilibrium",
    "both_pay",
    is_flag=True,
    help="Use the equilibrium in which both seats pay the commission.",
)
mixed_option = all_option("every hand that mixes")
equilibrium_option = output_option(
    "Save the equilibrium as .json, or both strategies as .csv.", ".json", ".csv"
)


def game_json(game: Savable) -> dict[str, Any]:
    """A game's rules, as a saved solution holds them."""
    return {"kind": game.kind, **game.describe()}


def report_solution(
    game: TileGame,
    outputs: Sequence[Path],
    time_limit: float | None,
    *,
    everything: bool,
    as_json: bool,
) -> None:
    """Solve, write the files that were asked for, and print the solution."""
    solution = solved(game, outputs, time_limit)
    if isinstance(solution, bg.ValueBounds):
        report_bounds(solution, outputs, sets_shown=SETS_SHOWN, as_json=as_json)
        return
    hands = len(solution.strategies[0])
    if as_json:
        say_json(solution_json(solution, hands, solution.chances))
        return
    say_value(solution, hands, solution.chances)
    if game.commission:
        say("The command equilibrium finds what they play when both pay.")
    _say_rest(game, solution, outputs, everything=everything)


def solution_json(solution: _Solution, hands: int, chances: Chances) -> dict[str, Any]:
    """The value, the chances and the hands that mix."""
    return {
        "game": game_json(solution.game),
        "hands": hands,
        "value": solution.value,
        **asdict(chances),
        "certified": True,
        "certificate": asdict(solution.certificate),
        "mixed": {seat: by_name(own) for seat, own in mixed_hands(solution).items()},
    }


def say_value(solution: _Solution, hands: int, chances: Chances) -> None:
    """Print the value and the chances."""
    game = solution.game
    seat, other = game.players
    say(
        f"With best play the {seat} {_gains(solution.value)} of each bet, on average.",
        "",
        f"{game.title}: {hands:,} hands a side",
        f"Value to the {seat}: {spell(solution.value)} ({percent(solution.value, 5)} of the bet)",
        f"With these strategies: win {percent(chances.win)}, push {percent(chances.push)}, "
        f"loss {percent(chances.loss)}",
        CERTIFIED,
    )
    if game.commission:
        say(f"The {other}'s strategy is the worst for the {seat}, and may not be his own best.")


def _gains(value: Fraction) -> str:
    return f"{'loses' if value < 0 else 'wins'} {percent(abs(value), 5)}"


def report_equilibrium(
    game: TileGame, outputs: Sequence[Path], *, everything: bool, as_json: bool
) -> None:
    """Find an equilibrium in which both seats pay, write its files, and print it."""
    found = computed(game, outputs, bg.equilibrium)
    assert isinstance(found, TileEquilibrium)
    with showing_progress() as progress:
        guarantees = [found.guarantee(seat, progress=progress) for seat in game.players]
    margins = list(map(sub, found.payoffs, guarantees))
    hands = len(found.strategies[0])
    if as_json:
        mixed = mixed_hands(found)
        figures = {"cut": found.cut, "guarantees": guarantees, "above_guarantees": margins}
        say_json(
            {
                "game": game_json(game),
                "hands": hands,
                **equilibria.payoffs_json(found),
                **figures,
                **asdict(found.chances),
                "mixed": {seat: by_name(distributions) for seat, distributions in mixed.items()},
            }
        )
        return

    own, other = (f"the {s} {_gains(n)}" for s, n in zip(game.players, found.payoffs, strict=True))
    say(f"In this equilibrium {own} of each bet, and {other}.", "")
    say(f"{game.title}{' from both seats' * bool(game.commission)}: {hands:,} hands a side", "")
    say_table(
        ["Seat", "Expected gain", "Guarantee", "Above it by", "Gain exactly"],
        (
            [seat, *(percent(n, 5, signed=True) for n in (gain, sure)), percent(margin, 5), gain]
            for seat, gain, sure, margin in zip(
                game.players, found.payoffs, guarantees, margins, strict=True
            )
        ),
    )
    win, push, loss = map(percent, astuple(found.chances))
    say(
        "",
        "The guarantee is the most that a seat can be sure of against any play, as solve finds it.",
        f"The casino's cut: {spell(found.cut)} ({percent(found.cut, 5)} of the bet)",
        f"For the {game.seat}: win {win}, push {push}, loss {loss}",
        equilibria.CERTIFIED,
        equilibria.MAY_BE_OTHERS if game.commission else _NO_COMMISSION,
    )
    _say_rest(game, found, outputs, everything=everything)


def report_equilibrium_advice(game: TileGame, hand: bg.Hand, *, as_json: bool) -> None:
    """Print the advice of the equilibrium that `equilibrium` reports, for either seat."""
    found = computed(game.in_seat("player"), (), bg.equilibrium)
    assert isinstance(found, TileEquilibrium)
    opponent = "the equilibrium in which both seats pay"
    report_advice(game, hand, found.advise(hand, seat=game.seat), opponent, as_json=as_json)


def report_advice(
    game: TileGame, hand: bg.Hand, advice: Sequence[Advice], opponent: str | None, *, as_json: bool
) -> None:
    """Print each setting of a hand, with its chances, its gain and how often to play it."""
    if as_json:
        settings = [
            {
                **way.setting._asdict(),
                **{heading.lower(): worth for heading, worth in _worth(game, way.setting).items()},
                **asdict(way.chances),
                "gain": way.gain,
                "probability": way.probability,
            }
            for way in advice
        ]
        say_json({"game": game_json(game), "hand": hand, "settings": settings})
        return
    seat, other = game.players
    opponent = opponent or "as well as he can"
    say(*_verdict(advice), "")
    say(game.title, f"The {seat} holds {hand}, and the {other} plays {opponent}.", "")
    labels = ["High / low", *_worth(game, advice[0].setting)]
    say_table(
        [*labels, "Win", "Push", "Loss", "Expected gain", "Gain exactly", "Played"],
        (
            [
                way.setting,
                *_worth(game, way.setting).values(),
                *(percent(chance, 2) for chance in astuple(way.chances)),
                percent(way.gain, signed=True),
                way.gain,
                _how_often(way.probability),
            ]
            for way in advice
        ),
        labels=len(labels),
    )
    if isinstance(game, bg.PaiKau):
        say("", game.why_higher(advice[0].setting))


def _verdict(advice: Sequence[Advice]) -> Iterator[str]:
    played = sorted((way for way in advice if way.probability), key=lambda way: -way.probability)
    if played[1:]:
        shares = (f"{way.setting} ({percent(way.probability, 1)})" for way in played)
        yield f"Set it at random, as {' or '.join(shares)}."
        return
    yield f"Set it as {played[0].setting}."
    if equals := [way for way in advice if way.gain == played[0].gain and not way.probability]:
        yield f"Against this opponent {' or '.join(str(way.setting) for way in equals)} is as good."


def _worth(game: Savable, setting: Setting) -> dict[str, str]:
    """The column that names a setting's duos, in the game that has names for them."""
    return {"Worth": bg.tiles.worth_of(setting)} if game.kind == "paigow" else {}


def mixed_hands(result: Result) -> _Mixed:
    """For each seat, the hands that mix."""
    return {seat: s.mixed() for seat, s in zip(result.game.players, result.strategies, strict=True)}


def _say_rest(game: TileGame, result: Result, outputs: Sequence[Path], *, everything: bool) -> None:
    """Print the hands that mix, the files that were written, and what to try next."""
    mixed = mixed_hands(result)
    most = None if everything else _HANDS_SHOWN
    shown = {seat: dict(islice(hands.items(), most)) for seat, hands in mixed.items()}
    if rows := list(_mixes(game, shown)):
        counts = ", ".join(f"{len(mixed[name])} for the {name}" for name in mixed)
        say("", f"Hands that mix, setting at random: {counts}.", "")
        labels = ["Seat", "Hand", "High / low", *_worth(game, rows[0][2])]
        say_table([*labels, "Played", "Exactly"], rows, labels=len(labels))
        if more := sum(len(mixed[seat]) - len(shown[seat]) for seat in mixed):
            say(f"and {counted(more, 'more hand')}; --all lists them")
        if isinstance(game, bg.PaiKau):
            say("", game.why_higher(rows[0][2]))
    else:
        say("No hand mixes.")
    say_written(outputs)
    if not say_verify(outputs):
        hand: Any = rows[0][1] if rows else next(iter(result.strategies[0]))
        both_pay = ["--equilibrium"] * isinstance(result, bg.Equilibrium)
        say_next("weigh the settings of any hand", f"{game.kind} advise", *hand, *both_pay)


def _mixes(game: TileGame, mixed: _Mixed) -> Iterator[list[Any]]:
    for seat, distributions in mixed.items():
        for hand, distribution in distributions.items():
            heading = [seat, hand]
            for setting, share in distribution.items():
                if share:
                    yield [
                        *heading,
                        setting,
                        *_worth(game, setting).values(),
                        percent(share, 1),
                        share,
                    ]
                    heading = ["", ""]


def _how_often(share: Fraction) -> str:
    if share.denominator == 1:
        return "always" if share else "never"
    return f"{percent(share, 1)} ({spell(share)})"
