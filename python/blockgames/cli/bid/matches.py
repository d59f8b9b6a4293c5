"""`bid compare`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from blockgames import bidding, duplicate
from blockgames._support.numbers import counted
from blockgames.cli.bid.formatting import auction_json
from blockgames.cli.bid.options import opponents_option
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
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

_SWINGS_SHOWN = 5


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option(
    "--pbn", "deals", type=PATH, metavar="FILE", help="Bid the deals of a PBN, LIN or USEBIO file."
)
@strict_option
@click.option("--count", "-n", type=int, metavar="N", help="Bid N deals.  [default: 1000, or all]")
@seed_option("1")
@opponents_option("silent")
@click.option(
    "--par-boards",
    default=50,
    metavar="N",
    help="Solve the first N boards in every strain, for the distance from par.",
)
@confidence_option
@all_option("every auction that won or lost")
@output_option("Write the boards as .pbn or .csv.", ".pbn", ".csv")
@checkpoint_option
@jobs_option
@scheduler_option
@json_option
def compare(
    first: str,
    second: str,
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
    """Find which of two systems wins IMPs.

    A and B bid the same deals, and the contracts are scored double dummy.

    Example: blockgames bid compare sayc tiny --count 200
    """
    protect_inputs(outputs, first, second, opponents, deals, checkpoint)
    opponents = opponents or "silent"
    with checkpoint_beside(outputs, checkpoint) as kept:
        with executor_for(scheduler, jobs) as executor, showing_progress() as progress:
            found = bidding.compare(
                first,
                second,
                deals,
                opponents=opponents,
                executor=executor,
                checkpoint=kept,
                progress=progress,
                **options,
            )
        for path in outputs:
            (found.write_csv if path.suffix.lower() == ".csv" else found.write_pbn)(path)
    if as_json:
        say_json(_comparison_json(found))
        return
    source = f"in {deals}" if deals else f"from seed {found.seed}"
    say(
        f"A: {first}",
        f"B: {second}",
        f"Each bid North-South on {counted(len(found.boards), 'deal')} {source}. "
        f"East-West: {opponents}.",
        "Contracts are played double dummy. The figures are sampled.",
        "",
    )
    _say_gains(found)
    _say_systems(found)
    won, lost = [s for s in found.swings if s.imps > 0], [s for s in found.swings if s.imps < 0]
    for heading, swings in (("Where A won most", won), ("Where A lost most", lost[::-1])):
        if swings:
            say("", f"{heading}:", "")
            _say_swings(swings[: None if everything else _SWINGS_SHOWN])
    say_written(outputs)


def _say_gains(found: bidding.Comparison) -> None:
    def row(name: str, boards: int, gain: duplicate.Estimate) -> list[str]:
        interval = "" if gain.low is None else f"{gain.low:+z.3f} to {gain.high:+z.3f}"
        return [name, f"{boards:,}", f"{gain.value:+z.3f}", interval]

    rows = [row("All", len(found.boards), found.imps)]
    if found.imps_in_system:
        rows.append(
            row("With nobody off-system", len(found.boards_in_system), found.imps_in_system)
        )
    level = f"{100 * found.confidence:g}%"
    say_table(["Boards", "Count", "IMPs a board to A", f"{level} interval"], rows)
    low, high, swings = found.imps.low, found.imps.high, sum(len(s.boards) for s in found.swings)
    if low is None or high is None or low <= 0 <= high:
        verdict = "These deals do not show that either is better."
    else:
        verdict = f"{'A' if low > 0 else 'B'} is better, with {level} confidence."
    say("", f"{verdict} IMPs changed hands on {swings:,} of them.", "")


def _say_systems(found: bidding.Comparison) -> None:
    def with_shares(counts: tuple[int, int]) -> list[str]:
        return [f"{count:,} ({count / len(found.boards):.1%})" for count in counts]

    rows = [["Boards off-system", *with_shares(found.boards_off_system)]]
    if any(found.opponents_off_system):
        rows.append(["Opponents off-system", *with_shares(found.opponents_off_system)])
    if distances := found.par_distance:
        name = f"Mean IMPs from par, on {counted(found.par_boards, 'board')}"
        rows.append([name, *(f"{distance:.2f}" for distance in distances)])
    say_table(["", "A", "B"], rows)


def _say_swings(swings: list[bidding.Swing]) -> None:
    def row(swing: bidding.Swing) -> list[str]:
        largest = swing.boards[0 if swing.imps > 0 else -1]
        contracts = f"{largest.first.auction.contract} v {largest.second.auction.contract}"
        return [
            " ".join(swing.auction) or "no bid",
            *(call or "off-system" for call in swing.calls),
            f"{largest.name}: {contracts}",
            f"{len(swing.boards):,}",
            f"{swing.imps:+,}",
        ]

    header = ["After", "A calls", "B calls", "Largest board", "Swings", "IMPs"]
    say_table(header, map(row, swings), labels=4)


def _comparison_json(found: bidding.Comparison) -> dict[str, Any]:
    in_system = found.imps_in_system
    return vars(found) | {
        "imps": asdict(found.imps),
        "boards_in_system": len(found.boards_in_system),
        "imps_in_system": in_system and asdict(in_system),
        "boards_off_system": found.boards_off_system,
        "opponents_off_system": found.opponents_off_system,
        "par_boards": found.par_boards,
        "par_distance": found.par_distance,
        "swings": [vars(s) | {"boards": [board.name for board in s.boards]} for s in found.swings],
        "boards": list(map(_board_json, found.boards)),
    }


def _board_json(board: bidding.ComparedBoard) -> dict[str, Any]:
    first, second = (
        vars(one) | auction_json(one.auction) | {"contract": one.auction.contract}
        for one in (board.first, board.second)
    )
    return vars(board) | {"deal": str(board.deal), "first": first, "second": second}
