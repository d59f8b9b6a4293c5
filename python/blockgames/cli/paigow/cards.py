"""`paigow card`."""

from pathlib import Path
from textwrap import wrap

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_again, say_next
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.evaluations import figures, say_edges, say_whose_equilibrium
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PAGES, output_option
from blockgames.cli.options.ways import GivenWay, protect_ways
from blockgames.cli.paigow.arguments import (
    RULES,
    WAY,
    WAYS_HELP,
    say_caveat,
    with_game,
)
from blockgames.cli.paigow.columns import rule_json
from blockgames.cli.tiles import game_json

_WIDTH = 96


@click.command(epilog=WAYS_HELP)
@click.option("--against", type=WAY, default="foxwoods", help="The opponent's way.")
@click.option("--rules", default=10, metavar="N", help="The most rules, with the last: 1 to 30.")
@output_option("Write the card as .way, or as an .html page to print.", RULES, *PAGES)
@with_game()
@json_option
def card(
    game: bg.PaiGow, against: GivenWay, rules: int, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Find a few rules that do well against a way.

    \b
    Example: blockgames paigow card --against foxwoods --rules 10 --output card.html
    """
    protect_ways(outputs, against)
    with showing_progress() as progress:
        made = game.card(against=against, rules=rules, progress=progress)
    for path in outputs:
        (made.way.write if path.suffix.lower() == RULES else made.write_html)(path)
    steps = list(zip(made.way.rules, made.steps, strict=True))
    results = {"card": made.result, "best_reply": made.best, "copying": made.copying}
    if as_json:
        say_json(
            {
                "game": game_json(game),
                "against": str(against),
                **{name: figures(result) for name, result in results.items()},
                "closes": made.closes,
                "rules": [rule_json(rule) | {"edge": step.edge} for rule, step in steps],
            }
        )
        return
    say(f"{made.verdict} {made.advice}".strip(), "")
    say(game.title, f"A card for the {game.seat}, against {against}.", "")
    say_table(
        ["", "Use the first rule that fits", "Edge so far"],
        ([rule.number, f"{rule.text}.", percent(step.edge, 4)] for rule, step in steps),
        labels=2,
    )
    so_far = "The edge so far is exact, with the rules down to that one and the last rule."
    say("", *wrap(f"{so_far} {made.legend}", _WIDTH), "")
    say_edges(results)
    if len(steps) < rules:
        say("", "No further rule was worth learning.")
    say_whose_equilibrium(against)
    say_caveat(against)
    say_written(outputs)
    if saved := [path for path in outputs if path.suffix.lower() == RULES]:
        say_next("practise it", "paigow trainer", "--drill", saved[0], "--output", "trainer.html")
    else:
        say_again("save it as rules, to edit or to practise", "--output", "card.way")
