"""Solving, saving and printing, for any game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

import click

import blockgames as bg
from blockgames._support.numbers import approximate, counted, excerpt, spell, spell_mixture
from blockgames._support.plots import PLOTS
from blockgames.cli.console.output import by_name, percent, say, say_table, showing_progress
from blockgames.cli.options.paths import output_option

T = TypeVar("T")
Result: TypeAlias = bg.Solution | bg.Equilibrium
_Ranges: TypeAlias = Callable[..., bg.Range] | None
SolutionType = TypeVar("SolutionType", bound=bg.Solution)

CERTIFIED = "Certified: in exact arithmetic, the best reply to each strategy gives this value."

_REFINED = "Refined: of all optimal strategies, these win most against an opponent who errs."
_NOT_REFINED = (
    "Not refined: these may let a mistake go unpunished. --refine mends that, given time."
)
_EXPECTS = "Expects is the average payoff of the action there, against the other's strategy."
_ASSUMED = "*"

SETS_SHOWN = 20
_WIDEST_FRACTION, _WIDEST_MIXTURE = 40, 80


solution_option = output_option(
    "Save the solution as .json, both strategies as .csv, or the game as .efg.",
    ".json",
    ".csv",
    ".efg",
)
solution_or_plot_option = output_option(
    "Save the result as .json, both strategies as .csv, a plot of them as .png, .svg or .pdf, "
    "or the game as .efg.",
    ".json",
    ".csv",
    ".efg",
    *PLOTS,
)
refine_option = click.option(
    "--refine/--no-refine",
    default=None,
    help="Choose the optimal strategies that win most against mistakes.  [default: where a player "
    "moves after seeing a move, up to 3,000 sequences a side and 500 moves a play]",
)
ranges_option = click.option(
    "--ranges",
    is_flag=True,
    help="Show how often each action can be played in any optimal strategy.",
)
time_limit_option = click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Stop solving after this long, and give exact bounds on the value instead. "
    "Reading and reporting are not counted.",
)


@overload
def solved(game: bg.Game[SolutionType], outputs: Sequence[Path] = ()) -> SolutionType: ...
@overload
def solved(
    game: bg.Game[SolutionType],
    outputs: Sequence[Path],
    time_limit: float | None,
    refine: bool | None = None,
) -> SolutionType | bg.ValueBounds: ...
def solved(
    game: bg.Game[SolutionType],
    outputs: Sequence[Path] = (),
    time_limit: float | None = None,
    refine: bool | None = None,
) -> SolutionType | bg.ValueBounds:
    """Solve with progress shown, and write those of the files that there is a result for."""

    def solve(game: bg.Game[SolutionType], progress: Any) -> SolutionType | bg.ValueBounds:
        return bg.solve(game, progress=progress, time_limit=time_limit, refine=refine)

    return computed(game, outputs, solve)


def computed(game: bg.Game[Any], outputs: Sequence[Path], compute: Callable[..., T]) -> T:
    """Call `compute(game, progress=...)`, and write those of the files that its result has."""
    trees, tables, saved, plots = (
        [path for path in outputs if path.suffix.lower() in suffixes]
        for suffixes in ([".efg"], [".csv"], [".json"], PLOTS)
    )
    with showing_progress() as progress:

        def write(paths: Sequence[Path], writer: Callable[[Path], None]) -> None:
            for path in paths:
                if progress:
                    progress(bg.Progress("writing", 0, None))
                writer(path)

        # What may be refused for its size comes before the solving, which can take minutes.
        if saved:
            bg.engine.check_savable(game)
        write(trees, lambda path: bg.write_efg(game, path))
        result = compute(game, progress=progress)
        if isinstance(result, bg.Solution | bg.Equilibrium):
            write(tables, result.write_csv)
            write(saved, result.save)
            write(plots, result.plot)
    return result


def strategies_json(result: Result) -> dict[str, Any]:
    """Both strategies at every information set, and the sets that play never reaches."""
    return {
        "strategies": [by_name(strategy) for strategy in result.strategies],
        "unreached": [sorted(map(str, sets)) for sets in result.unreached],
    }


def solution_json(solution: bg.Solution, *, ranges: bool) -> dict[str, Any]:
    """A solution with every information set."""
    document = {
        "title": solution.game.title,
        "players": solution.game.players,
        "value": solution.value,
        "certified": True,
        "refined": solution.refined,
        "certificate": asdict(solution.certificate),
        **strategies_json(solution),
        "notices": solution.game.notices,
    }
    if ranges:
        document["unique"] = solution.is_unique()
        document["ranges"] = [
            by_name(
                {
                    where: {a: solution.probability_range(where, a, player=player) for a in actions}
                    for where, actions in strategy.items()
                }
            )
            for player, strategy in enumerate(solution.strategies)
        ]
    return document


def heading_of(game: bg.Game[Any], file: Path | None = None) -> str:
    """A game's file, its title and its size."""
    size = repr(game).removesuffix(">").rpartition(": ")[2]
    return ": ".join(str(part) for part in (file, excerpt(game.title), size) if part)


def say_answer(result: Result) -> None:
    """In words, what each player expects, and how he plays if that is soon said."""
    first, second = result.game.players
    if isinstance(result, bg.Equilibrium):
        own, other = map(approximate, result.payoffs)
        say(f"In this equilibrium {first} expects {own}, and {second} {other}.")
    elif result.game.total:
        other = approximate(result.game.total - result.value)
        say(f"With best play {first} expects {approximate(result.value)}, and {second} {other}.")
    elif result.value:
        verb, amount = "wins" if result.value > 0 else "loses", approximate(abs(result.value))
        say(f"With best play {first} {verb} {amount} a game, on average.")
    else:
        say("The game is fair: with best play neither player wins anything, on average.")
    if all(len(strategy) == 1 for strategy in result.strategies):
        for name, strategy in zip(result.game.players, result.strategies, strict=True):
            [(_, shares)] = strategy.played()
            words = spell_mixture(shares, briefly)
            is_short = len(words) <= _WIDEST_MIXTURE or len(shares) == 1
            say(f"{name} plays {words}." if is_short else f"{name} mixes {len(shares):,} actions.")
    say("")


def say_solution(solution: bg.Solution, *, ranges: bool, everything: bool) -> None:
    """Print the value, and each strategy with what its actions are worth."""
    value, players = solution.value, solution.game.players
    say(f"Value to {players[0]}: {exactly_and_about(value)}", CERTIFIED)
    if solution.refined or solution.game.sees_moves:
        say(_REFINED if solution.refined else _NOT_REFINED)
    if ranges:
        free = [name for name in players if not solution.is_unique(player=name)]
        say(
            f"Other optimal strategies exist for {' and '.join(free)}."
            if free
            else "The solution is unique."
        )
    rest = None if everything else "--all lists them"
    say_strategies(solution, rest, solution.probability_range if ranges else None)


def exactly_and_about(number: Fraction) -> str:
    """A number in full, and then rounded."""
    return spell(number) + (f" (about {approximate(number)})" if number.denominator > 1 else "")


def say_strategies(result: Result, rest: str | None, ranges: _Ranges = None) -> None:
    """Print what each action is worth. With words on how to see the `rest`, long lists are cut."""
    players = result.game.players
    for player, strategy in enumerate(result.strategies):
        shown = list(islice(strategy, SETS_SHOWN if rest else None))
        if not shown:
            say("", f"{players[player]} never moves.")
            continue
        rows = [row for where in shown for row in _rows(result, player, where, ranges)]
        header = [f"{players[player]} knows", "Action", "Played", "Exactly", "Expects"]
        header += ["Optimal range"] * bool(ranges)
        say("")
        if shown in (["row"], ["column"]):  # In a table there is nothing to know.
            say_table([players[player], *header[2:]], (row[1:] for row in rows))
        else:
            say_table(header, rows, labels=2)
        if len(shown) < len(strategy):
            more = counted(len(strategy) - len(shown), "more information set")
            say(f"and {more}; {rest}")
        if any(row[4].endswith(_ASSUMED) for row in rows):
            say(f"{_ASSUMED} Only a mistake leads here, so the opponent is taken to pick evenly.")
    say("", _EXPECTS)


def _rows(result: Result, player: int, where: object, ranges: _Ranges) -> Iterator[list[str]]:
    try:
        worth = result.action_values(where, player=player)
    except bg.InputError:  # Nothing can be expected where no deal leads.
        worth = bg.ActionValues()
    heading = f"{where} (never reached)" if where in result.unreached[player] else str(where)
    for action, share in result.strategies[player][where].items():
        row = [heading, str(action), percent(share, 1), briefly(share)]
        row.append(briefly(worth[action]) + _ASSUMED * bool(worth.assumption) if worth else "")
        if ranges:
            least, most = ranges(where, action, player=player)
            row.append(briefly(least) if least == most else f"{briefly(least)} to {briefly(most)}")
        yield row
        heading = ""


def briefly(number: Fraction) -> str:
    """A number as a fraction, unless that is too long for a table."""
    text = spell(number)
    return text if len(text) <= _WIDEST_FRACTION else f"about {approximate(number, 12)}"
