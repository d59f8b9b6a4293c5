"""The report of `bid compare A B`, in text and in JSON."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.cli.bid.formatting import gain_cells, outcome_json
from blockgames.cli.console.output import say, say_table

_SWINGS_SHOWN = 5


def say_comparison(
    found: bidding.Comparison, opponents: str, deals: Path | None, *, everything: bool
) -> None:
    """Print a match, with the opponents and the file of deals named as the user named them."""
    source = f"in {deals}" if deals else f"from seed {found.seed}"
    say(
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


def _say_gains(found: bidding.Comparison) -> None:
    rows = [gain_cells("All", len(found.boards), found.imps)]
    if in_system := found.imps_in_system:
        rows.append(gain_cells("With nobody off-system", len(found.boards_in_system), in_system))
    level = f"{100 * found.confidence:g}%"
    say_table(["Boards", "Count", "IMPs a board to A", f"{level} interval"], rows)
    say("")


def verdict_of(found: bidding.Comparison) -> str:
    """Which system is better, if the deals show it."""
    low, high, swings = found.imps.low, found.imps.high, sum(len(s.boards) for s in found.swings)
    if low is None or high is None or low <= 0 <= high:
        verdict = "These deals do not show that either is better."
    else:
        verdict = (
            f"{'A' if low > 0 else 'B'} is better, with {100 * found.confidence:g}% confidence."
        )
    return f"{verdict} IMPs changed hands on {counted(swings, 'board')}."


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


def comparison_json(found: bidding.Comparison) -> dict[str, Any]:
    """The whole match. A swing lists its boards by name."""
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
    first, second = outcome_json(board.first), outcome_json(board.second)
    return vars(board) | {"deal": str(board.deal), "first": first, "second": second}
