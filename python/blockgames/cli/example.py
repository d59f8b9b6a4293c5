"""`blockgames example`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames._support.numbers import over_common_denominator, spell
from blockgames.cli.console.output import say, say_json, say_table
from blockgames.cli.game_report import report_options, say_ending, solve_and_report
from blockgames.cli.options.flags import json_option
from blockgames.cli.solving import (
    say_answer,
    say_solution,
    solution_json,
    solution_or_plot_option,
    solved,
)


@click.group()
def example() -> None:
    """Games from the literature, such as poker, solved.

    Example: blockgames example kuhn
    """


@example.command("odds-evens")
@click.option("--cards", default=8, metavar="N", help="The deck is the cards 1 to N.")
@click.option("--hand", default=3, metavar="K", help="Each player holds K of them.")
@solution_or_plot_option
@json_option
def odds_evens(cards: int, hand: int, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Both show a card, and A wins if the sum is odd.

    Example: blockgames example odds-evens --cards 8 --hand 3
    """
    _report(bg.examples.odds_evens(cards, hand), outputs, as_json=as_json)


@example.command()
@solution_or_plot_option
@json_option
def mod3(outputs: tuple[Path, ...], as_json: bool) -> None:
    """Both show a card, and A wins (a + b) mod 3 - 1.

    Example: blockgames example mod3
    """
    _report(bg.examples.mod3(), outputs, as_json=as_json)


@example.command("kuhn")
@click.option("--cards", default=3, metavar="N", help="The deck is the cards 1 to N.")
@report_options
def kuhn(cards: int, **options: Any) -> None:
    """Poker with one card each and one bet.

    Each antes 1. A checks or bets 1, and after a check B may bet. A bet is called or folded to. If
    nobody folds, the higher card wins.

    Example: blockgames example kuhn --cards 3 --ranges
    """
    solve_and_report(bg.examples.kuhn(cards), **options)


@example.command("leduc")
@click.option("--ranks", default=3, metavar="N", help="The deck has two each of 1 to N.")
@report_options
def leduc(ranks: int, **options: Any) -> None:
    """Poker with a private card, a public one and two rounds.

    Example: blockgames example leduc --ranks 3 --output leduc.png
    """
    solve_and_report(bg.examples.leduc(ranks), **options)


@example.command("von-neumann")
@click.option("--hands", default=20, metavar="N", help="Each draws a number from 1 to N.")
@report_options
def von_neumann(hands: int, **options: Any) -> None:
    """Poker in which one player may bet, and the other may call.

    Example: blockgames example von-neumann --hands 100 --output bluffs.png
    """
    solve_and_report(bg.examples.von_neumann(hands), **options)


@example.command("river")
@click.option(
    "--ranks", default=6, metavar="N", help="The deck has the top N ranks; 13 is the whole."
)
@report_options
def river(ranks: int, **options: Any) -> None:
    """The last round of no-limit Texas hold'em.

    Example: blockgames example river --ranks 13
    """
    solve_and_report(bg.examples.river(ranks), **options)


@example.command("liars-dice")
@click.option("--faces", default=4, metavar="N", help="Each die has N faces, at most 8.")
@report_options
def liars_dice(faces: int, **options: Any) -> None:
    """Liar's Dice, with one die each.

    Example: blockgames example liars-dice --faces 6
    """
    solve_and_report(bg.examples.liars_dice(faces), **options)


@example.command("goofspiel")
@click.option("--cards", default=4, metavar="N", help="Each holds the cards 1 to N, at most 6.")
@report_options
def goofspiel(cards: int, **options: Any) -> None:
    """Both bid cards for prizes, and learn only who won.

    Example: blockgames example goofspiel --cards 5
    """
    solve_and_report(bg.examples.goofspiel(cards), **options)


@example.command("le-her")
@report_options
def le_her(**options: Any) -> None:
    """Keep a card or swap it: the first mixed strategy, of 1713.

    Example: blockgames example le-her --all
    """
    solve_and_report(bg.examples.le_her(), **options)


@example.command("chemin-de-fer")
@report_options
def chemin_de_fer(**options: Any) -> None:
    """Baccarat: whether to draw a third card.

    Example: blockgames example chemin-de-fer --all
    """
    solve_and_report(bg.examples.chemin_de_fer(), **options)


def _report(game: bg.BlockGame, outputs: Sequence[Path], *, as_json: bool) -> None:
    solution = solved(game, outputs)
    (firsts, seconds), chances = game.hands, game.probabilities
    blocks = [
        [
            game.block(own, other) if chance else None
            for other, chance in zip(seconds, row, strict=True)
        ]
        for own, row in zip(firsts, chances, strict=True)
    ]
    if as_json:
        arrays = {
            "hands": [list(map(str, hands)) for hands in game.hands],
            "probabilities": chances,
            "blocks": [[block and block.payoffs for block in row] for row in blocks],
        }
        say_json({**solution_json(solution, ranges=True), **arrays})
        return

    names = [_joined(hand) for hand in seconds]
    say_answer(solution)
    say(game.title, "", "Blocks: the payoff to A (rows) for the card that each shows", "")
    say_table(["A holds", "shows", *names], _block_rows(solution, blocks), labels=2)
    if not all(map(all, chances)):
        say("A dot marks two hands that cannot be dealt together.")
    counts, total = over_common_denominator([chance for row in chances for chance in row])
    say("", f"Probabilities of the two hands, times {spell(total)}", "")
    say_table(
        ["A holds", *names],
        (
            [_joined(own), *map(spell, counts[at * len(names) : (at + 1) * len(names)])]
            for at, own in enumerate(firsts)
        ),
    )
    say("")
    say_solution(solution, ranges=True, everything=True)
    say_ending(solution, outputs, has_ranges=True)


def _block_rows(solution: bg.Solution, blocks: list[list[bg.Block | None]]) -> Iterator[list[str]]:
    def spaced(cells: Sequence[object]) -> str:
        return " ".join(f"{cell!s:>2}" for cell in cells)

    mine, theirs = solution.strategies
    yield ["", "B shows", *(spaced(list(actions)) for actions in theirs.values())]
    for (hand, actions), row in zip(mine.items(), blocks, strict=True):
        yield []
        for at, action in enumerate(actions):
            cells = [spaced(block.payoffs[at]) if block else "·" for block in row]
            yield ["" if at else _joined(hand), str(action), *cells]


def _joined(hand: bg.Hand) -> str:
    return "".join(map(str, hand))
