"""`blockgames example`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import over_common_denominator, spell
from blockgames.cli.console.output import say, say_json, say_table, say_written
from blockgames.cli.options.flags import json_option
from blockgames.cli.solving import say_solution, solution_json, solution_option, solved


@click.group()
def example() -> None:
    """Richard Cowan's small block games, written out and solved.

    Example: blockgames example odds-evens
    """


@example.command("odds-evens")
@click.option("--cards", default=8, metavar="N", help="The deck is the cards 1 to N.")
@click.option("--hand", default=3, metavar="K", help="Each player holds K of them.")
@solution_option
@json_option
def odds_evens(cards: int, hand: int, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Both show a card, and A wins if the sum is odd.

    Example: blockgames example odds-evens --cards 8 --hand 3
    """
    _report(bg.examples.odds_evens(cards, hand), outputs, as_json=as_json)


@example.command()
@solution_option
@json_option
def mod3(outputs: tuple[Path, ...], as_json: bool) -> None:
    """Both show a card, and A wins (a + b) mod 3 - 1.

    Example: blockgames example mod3
    """
    _report(bg.examples.mod3(), outputs, as_json=as_json)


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
    say(game.title, "", "Blocks: the payoff to A (rows) for the card that each shows", "")
    say_table(["A holds", "shows", *names], _block_rows(solution, blocks), labels=2)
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
    say_written(outputs)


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
