"""`paigow report` and `paigow trainer`."""

from pathlib import Path

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
)
from blockgames.cli.evaluations import audit_json, figures, own_option, say_whose_equilibrium
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PAGES, output_option
from blockgames.cli.options.ways import GivenWay, protect_ways
from blockgames.cli.paigow.arguments import (
    WAY,
    WAYS_HELP,
    say_caveat,
    with_game,
)
from blockgames.tiles import write_trainer


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@own_option
@click.option("--against", type=WAY, multiple=True, help="A further opponent. Repeatable.")
@output_option("Write the report as .html.", *PAGES, required=True)
@with_game(seated=False)
@json_option
def report(
    game: bg.PaiGow,
    way: GivenWay,
    own: bool,
    against: tuple[GivenWay, ...],
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Write a report on a way, to print or to file.

    WAY is the house's. The customer takes each seat in turn, and pays the commission.

    Example: blockgames paigow report foxwoods --output report.html
    """
    protect_ways(outputs, way, *against)
    made = game.in_seat("player").report(way, own=own, against=against)
    for path in outputs:
        made.write_html(path)
    if as_json:
        seats = {
            seat: {
                **audit_json(game.in_seat(seat), way, audit),
                "results": {name: figures(result) for name, result in made.results[seat].items()},
            }
            for seat, audit in made.audits.items()
        }
        say_json({"way": str(way), "fingerprint": made.way.fingerprint, **seats})
        return
    user, other = ("customer", "house") if own else ("house", "customer")
    conceded = (
        f"{percent(a.concedes, 4)} with the customer as {s}" for s, a in made.audits.items()
    )
    say(f"The way concedes {', and '.join(conceded)}.", "")
    say(game.title, f"The {user} plays {way}. These are the house edges:", "")
    say_table(
        [f"The {other} plays", *(f"Customer as {seat}" for seat in made.results)],
        (
            [name, *(percent(results[name].edge, 4) for results in made.results.values())]
            for name in made.results["player"]
        ),
    )
    say_whose_equilibrium(way, *against, payer="player")
    say_caveat(way, *against)
    say_written(outputs)
    say_next("find the best changes", "paigow audit", way, *["--own"] * own, "--changes", 10)


@click.command(epilog=WAYS_HELP)
@output_option("Write the page as .html.", *PAGES, required=True)
@click.option("--against", type=WAY, multiple=True, help="A further opponent. Repeatable.")
@click.option("--drill", type=WAY, help="A way or a card to practise following.")
@with_game()
def trainer(
    game: bg.PaiGow,
    outputs: tuple[Path, ...],
    against: tuple[GivenWay, ...],
    drill: GivenWay | None,
) -> None:
    """Write a web page for practice, which works offline.

    Example: blockgames paigow trainer --output trainer.html
    """
    protect_ways(outputs, *against, *filter(None, [drill]))
    for path in outputs:
        write_trainer(game, path, opponents=against, drill=drill)
    say_written(outputs, alone=True)
