"""`bid compare`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from blockgames import bidding
from blockgames.cli.bid.match_report import comparison_json, say_comparison, verdict_of
from blockgames.cli.bid.options import opponents_option
from blockgames.cli.bid.table_report import say_table_comparison, table_comparison_json
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_written, showing_progress
from blockgames.cli.jobs.executors import executor_for, jobs_option, scheduler_option
from blockgames.cli.options.flags import (
    all_option,
    confidence_option,
    json_option,
    seed_option,
    strict_option,
)
from blockgames.cli.options.paths import (
    PATH,
    checkpoint_beside,
    checkpoint_option,
    output_option,
    protect_inputs,
)

# The parameters that belong to one kind of comparison only.
_OF_TWO_SYSTEMS = {
    "deals": "--pbn does not go with --table, whose files give the deals",
    "seed": "--seed is for random deals, so it does not go with --table",
    "par_boards": "--par-boards is for two systems, so it does not go with --table",
}
_OF_THE_TABLE = {
    name: f"--{name} goes only with --table" for name in ("side", "player", "contested")
}


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="[B]", required=False)
@click.option(
    "--table",
    "tables",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="Compare A with the contracts reached in a PBN or LIN file. Repeatable.",
)
@click.option("--side", metavar="SIDE", help="With --table: sit only for NS or EW.")
@click.option("--player", metavar="NAME", help="With --table: sit only for this player's side.")
@click.option(
    "--contested", is_flag=True, help="With --table: also take the tables where both sides bid."
)
@click.option(
    "--pbn", "deals", type=PATH, metavar="FILE", help="Bid the deals of a PBN, LIN or USEBIO file."
)
@strict_option
@click.option("--count", "-n", type=int, metavar="N", help="Bid N boards.  [default: 1000, or all]")
@seed_option("1")
@opponents_option("silent, or A at contested tables")
@click.option(
    "--par-boards",
    default=50,
    metavar="N",
    help="Solve the first N boards in every strain, for the distance from par.",
)
@confidence_option
@all_option("every auction that won or lost, or with --table every rule")
@output_option("Write the boards as .pbn or .csv.", ".pbn", ".csv")
@checkpoint_option
@jobs_option
@scheduler_option
@json_option
def compare(
    first: str,
    second: str | None,
    tables: tuple[Path, ...],
    deals: Path | None,
    opponents: str | None,
    everything: bool,
    outputs: tuple[Path, ...],
    checkpoint: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Find whether a system wins IMPs from another, or from the table.

    A and B bid the same deals, and the contracts are scored double dummy.

    With --table FILE in place of B, A bids the file's deals in the seats of the side that bid, and
    is scored against the contracts reached there. The report shows which rules lose most.

    Example: blockgames bid compare sayc tiny --count 200
    """
    _check_usage(second, tables, opponents, contested=options["contested"])
    protect_inputs(outputs, first, second, opponents, deals, checkpoint, *tables)
    foreign = _OF_TWO_SYSTEMS if tables else _OF_THE_TABLE
    options = {name: value for name, value in options.items() if name not in foreign}
    found: bidding.Comparison | bidding.TableComparison
    with checkpoint_beside(outputs, checkpoint) as kept:
        with executor_for(scheduler, jobs) as executor, showing_progress() as progress:
            options |= {"executor": executor, "checkpoint": kept, "progress": progress}
            if second is None:
                found = bidding.compare_with_table(first, tables, opponents=opponents, **options)
            else:
                opponents = opponents or "silent"
                found = bidding.compare(first, second, deals, opponents=opponents, **options)
        for path in outputs:
            (found.write_csv if path.suffix.lower() == ".csv" else found.write_pbn)(path)
    if isinstance(found, bidding.TableComparison):
        if as_json:
            say_json(table_comparison_json(found))
        else:
            say_table_comparison(found, everything=everything)
    elif as_json:
        say_json(comparison_json(found))
    else:
        say(verdict_of(found), "", f"A: {first}", f"B: {second}")
        say_comparison(found, opponents or "silent", deals, everything=everything)
    if not as_json:
        say_written(outputs)
        say_next("look for hands that it cannot bid", "bid check", first)


def _check_usage(
    second: str | None, tables: tuple[Path, ...], opponents: str | None, *, contested: bool
) -> None:
    """Refuse what is given for the other kind of comparison."""
    if second is None and not tables:
        raise click.UsageError("missing argument 'B', or else --table FILE")
    if second is not None and tables:
        raise click.UsageError(
            f"--table takes the place of a second system, so {second!r} is one too many; "
            "each file needs its own --table"
        )
    context = click.get_current_context()
    for name, refusal in (_OF_TWO_SYSTEMS if tables else _OF_THE_TABLE).items():
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(refusal)
    if tables and opponents is not None and not contested:
        raise click.UsageError(
            "with --table, --opponents needs --contested: only there do they bid"
        )
