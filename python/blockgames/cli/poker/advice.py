"""`paigow-poker advise`."""

from dataclasses import asdict, astuple

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import percent, say, say_json, say_table, showing_progress
from blockgames.cli.evaluations import say_whose_equilibrium
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.ways import GivenWay
from blockgames.cli.poker.arguments import WAYS_HELP, against_option, with_game
from blockgames.cli.tiles import game_json
from blockgames.tiles import Advice


@click.command(epilog=WAYS_HELP)
@click.argument("cards", nargs=-1, required=True)
@against_option
@with_game
@json_option
def advise(game: bg.PaiGowPoker, cards: tuple[str, ...], against: GivenWay, as_json: bool) -> None:
    """Show each sensible setting of a hand, with its chances and gain.

    Give seven cards, such as As, 10h, T♥ or joker. To see a setting of your own too, put a slash
    between its high and its low.

    \b
    Example: blockgames paigow-poker advise As Kh Ts 9h 8d 6c 5c
    """
    text = " ".join(cards)
    yours = game.read_setting(text) if {*text} & {*"/|"} else None
    hand = game.read_hand(yours.high + yours.low if yours else text)
    with showing_progress() as progress:
        advice = game.advise(hand, against=against, also=yours, progress=progress)
    house = game.setting(hand, "foxwoods")
    if as_json:
        settings = [
            {**way.setting._asdict(), **asdict(way.chances), "gain": way.gain} for way in advice
        ]
        named = {"house_way": house._asdict(), "yours": yours and yours._asdict()}
        heading = {"game": game_json(game), "hand": hand, "against": str(against)}
        say_json({**heading, "settings": settings, **named})
        return

    def note(way: Advice) -> str:
        marks = {"best": way.gain == advice[0].gain, "foxwoods": way.setting == house}
        return ", ".join(
            name for name, is_so in (marks | {"yours": way.setting == yours}).items() if is_so
        )

    seat, other = game.players
    say(f"Set it as {advice[0].setting}.", "")
    say(game.title, f"The {seat} holds {hand}, and the {other} plays {against}.", "")
    say_table(
        ["High / low", "", "Win", "Push", "Loss", "Expected gain"],
        (
            [
                way.setting,
                note(way),
                *(percent(c, 2) for c in astuple(way.chances)),
                percent(way.gain, signed=True),
            ]
            for way in advice
        ),
        labels=2,
    )
    [cost] = [advice[0].gain - way.gain for way in advice if way.setting == house]
    verdict = f"which costs {percent(cost, 4)} of the bet" if cost else "which is best"
    say("", f"The foxwoods house way sets {house}, {verdict}.", "--json gives the exact fractions.")
    say_whose_equilibrium(against)
    say_next("get rules for every hand", "paigow-poker chart", "--against", against)
