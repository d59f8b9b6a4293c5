"""`paigow evaluate` and `paigow diff`: the exact edges of ways."""

from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import approximate, counted, exact
from blockgames.cli.console.next_step import say_again, say_next
from blockgames.cli.console.output import percent, say, say_json, say_table, say_written
from blockgames.cli.evaluations import (
    evaluation_json,
    figures,
    say_evaluation,
    say_next_audit,
    say_whose_equilibrium,
)
from blockgames.cli.options.flags import all_option, json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.options.ways import GivenWay, WayType, protect_ways
from blockgames.cli.paigow.arguments import CSV, WAY, WAYS_HELP, say_caveat, top_option, with_game
from blockgames.cli.paigow.columns import as_plain, named, rule_number
from blockgames.cli.tiles import game_json
from blockgames.tiles import Diff


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WayType())
@click.option("--against", type=WAY, default="foxwoods", help="The opponent's way.")
@click.option(
    "--banking", metavar="SHARE", help="Also give the edge when banking this share of hands."
)
@with_game(seen=True)
@json_option
def evaluate(
    game: bg.PaiGow, way: GivenWay, against: GivenWay, banking: str | None, as_json: bool
) -> None:
    """Count the deals that one way wins against another.

    WAY may also be best-reply.

    \b
    Example: blockgames paigow evaluate jb-easy --against foxwoods --banking 50%
    """
    result = game.evaluate(way, against=against)
    blended = None if banking is None else game.banking_edge(way, against=against, share=banking)
    if as_json:
        say_json(evaluation_json(game, way, against, result) | {"banking_edge": blended})
        return
    say_evaluation(game, way, against, result)
    if blended is not None:
        share = approximate(100 * exact(banking, "banking"))
        say(f"House edge when banking {share}% of hands: {percent(blended, 4)}")
    say_whose_equilibrium(way, against)
    say_caveat(way, against)
    say_next_audit(game, way, against)


@click.command(epilog=WAYS_HELP)
@click.argument("first", metavar="WAY_A", type=WayType())
@click.argument("second", metavar="WAY_B", type=WayType())
@click.option("--against", type=WAY, default="foxwoods", help="The opponent's way.")
@click.option("--house", is_flag=True, help="A and B are the house's ways, opposite the seat.")
@top_option
@all_option("every difference")
@output_option("Write every difference as .csv.", *CSV)
@with_game()
@json_option
def diff(
    game: bg.PaiGow,
    first: GivenWay,
    second: GivenWay,
    against: GivenWay,
    house: bool,
    top: int,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """List where two ways part, and what each difference is worth.

    A and B are the seat's own ways, unless --house is given. Either may be best-reply.

    Example: blockgames paigow diff foxwoods jb-easy
    """
    protect_ways(outputs, first, second, against)
    found = game.diff(first, second, against=against, house=house)
    for path in outputs:
        found.write_csv(path)
    shown = len(found.differences) if everything else top
    if as_json:
        ways = {"first": (first, found.first), "second": (second, found.second)}
        say_json(
            {
                "game": game_json(game),
                "against": str(against),
                **{key: {"way": str(w), **figures(r)} for key, (w, r) in ways.items()},
                "gain": found.gain,
                "hands": len(found.differences),
                "differences": as_plain(found.differences[:shown]),
            }
        )
        return
    user, other = game.players[::-1] if house else game.players
    say(*_verdict(found, first, second), "")
    say(game.title, f"The {user} plays A or B, and the {other} {against}.", "")
    say_table(
        ["", "Way", f"House edge against the {game.seat}"],
        [
            ["A", str(first), percent(found.first.edge, 4)],
            ["B", str(second), percent(found.second.edge, 4)],
        ],
        labels=2,
    )
    _say_differences(found, shown)
    say_whose_equilibrium(first, second, against, payer=game.seat)
    say_caveat(first, second, against)
    say_written(outputs)
    if not (everything or outputs) and shown < len(found.differences):
        say_again("list them all in a spreadsheet", "--output", "differences.csv")
    else:
        say_next("see what the opponent concedes", "paigow audit", against, *["--own"] * house)


def _verdict(found: Diff, first: GivenWay, second: GivenWay) -> list[str]:
    if not (differences := found.differences):
        return ["The two ways set every hand so that its duos rank alike."]
    better, worse = (sum(sign * one.overall > 0 for one in differences) for sign in (1, -1))
    return [
        f"{second} (B) does {'worse' if found.gain < 0 else 'better'} than {first} (A), "
        f"by {percent(abs(found.gain), 4)} of each bet.",
        f"They part on {counted(len(differences), 'hand')}: B is better on {better:,} and worse on "
        f"{worse:,}.",
    ]


def _say_differences(found: Diff, shown: int) -> None:
    if not (differences := found.differences[:shown]):
        return
    say(
        "",
        "The greatest differences (--all lists every one):"
        if found.differences[shown:]
        else "The differences:",
        "",
    )
    say_table(
        ["A plays (high / low)", "Rule", "B plays", "Rule", "B gains when held", "Overall"],
        (
            [
                *(named(*one.first), rule_number(one.rules[0])),
                *(named(*one.second), rule_number(one.rules[1])),
                percent(one.gain, 2, signed=True),
                percent(one.overall, 5, signed=True),
            ]
            for one in differences
        ),
        labels=4,
    )
