"""The report of `bid compare --table`, in text and in JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.cli.bid.formatting import SEAT_NAMES, auction_json, gain_cells, outcome_json, place
from blockgames.cli.console.output import say, say_table

_RULES_SHOWN, _BIDS_SHOWN, _CALLS_NAMED = 8, 3, 4


def say_table_comparison(found: bidding.TableComparison, *, everything: bool) -> None:
    """Print the mean, what it was measured on, and the totals by kind and by rule."""
    say(*_verdict(found), "", *_scope(found), "")
    _say_gains(found)
    _say_kinds(found)
    _say_rules(found, everything=everything)


def table_comparison_json(found: bidding.TableComparison) -> dict[str, Any]:
    """The whole comparison. A total names its boards by their places in `boards`."""
    places = {id(board): at for at, board in enumerate(found.boards)}

    def total_json(total: bidding.KindTotal | bidding.RuleTotal) -> dict[str, Any]:
        return vars(total) | {"boards": [places[id(board)] for board in total.boards]}

    def rule_json(total: bidding.RuleTotal) -> dict[str, Any]:
        return total_json(total) | {"line": total.line and asdict(total.line)}

    reached = {kind: found.reached(kind) for kind in ("game", "slam")}
    return {
        "system": found.system,
        "opponents": found.opponents,
        "files": found.files,
        "confidence": found.confidence,
        "solved": found.solved,
        "left_out": dict(found.left_out),
        "deals": found.deals,
        "imps": asdict(found.imps),
        "boards_in_system": len(found.boards_in_system),
        "imps_in_system": found.imps_in_system and asdict(found.imps_in_system),
        "contested_boards": len(found.contested_boards),
        "imps_contested": found.imps_contested and asdict(found.imps_contested),
        "boards_off_system": found.boards_off_system,
        "opponents_off_system": found.opponents_off_system,
        "reached": {kind: {"ours": n, "table": of} for kind, (n, of) in reached.items()},
        "by_kind": list(map(total_json, found.by_kind)),
        "by_rule": [
            rule_json(total) | {"by_last_bid": list(map(rule_json, total.by_last_bid))}
            for total in found.by_rule
        ],
        "boards": list(map(_board_json, found.boards)),
    }


def _verdict(found: bidding.TableComparison) -> Iterator[str]:
    gain, level = found.imps, f"{100 * found.confidence:g}%"
    if sum(board.imps for board in found.boards):  # The fitted mean has rounding errors.
        verb, to = ("gains", "on") if gain.value > 0 else ("loses", "to")
        yield f"{found.system} {verb} {abs(gain.value):.2f} IMPs a board {to} the table."
    else:
        yield f"{found.system} is level with the table."
    if gain.low is None or gain.high is None:
        cause = "there is only one deal" if found.deals == 1 else "every board scores the same"
        yield f"There is no interval, since {cause}."
    elif gain.high < 0:
        yield f"With {level} confidence, it loses between {-gain.high:.2f} and {-gain.low:.2f}."
    elif gain.low > 0:
        yield f"With {level} confidence, it gains between {gain.low:.2f} and {gain.high:.2f}."
    else:
        yield (
            f"The {level} interval runs from a loss of {abs(gain.low):.2f} to a gain of "
            f"{gain.high:.2f}, so these deals do not show that either is better."
        )


def _scope(found: bidding.TableComparison) -> Iterator[str]:
    source = found.files[0] if len(found.files) == 1 else counted(len(found.files), "file")
    boards, contested = len(found.boards), len(found.contested_boards)
    yield (
        f"It bid {counted(boards, 'board')}, on {counted(found.deals, 'deal')} from {source}. "
        "Both contracts are played double dummy."
    )
    if contested < boards:
        yield "Where one side only passed, it sat for the other, against silent opponents."
    if contested:
        yield f"Where both sides bid, it sat for one of them, against {found.opponents}."
    if found.left_out:
        causes = ", ".join(f"{reason} ({count:,})" for reason, count in found.left_out.items())
        yield f"Left out {counted(sum(found.left_out.values()), 'record')}: {causes}."
    if "contested" in found.left_out:
        yield "--contested also takes the tables where both sides bid."


def _say_gains(found: bidding.TableComparison) -> None:
    """Print the mean on those parts of the boards that differ from the whole."""
    parts = [
        (name, len(boards), gain)
        for name, boards, gain in (
            ("With nobody off-system", found.boards_in_system, found.imps_in_system),
            ("Contested at the table", found.contested_boards, found.imps_contested),
        )
        if gain and len(boards) < len(found.boards)
    ]
    if parts:
        header = ["Boards", "Count", "IMPs a board", f"{100 * found.confidence:g}% interval"]
        rows = [("All", len(found.boards), found.imps), *parts]
        say_table(header, (gain_cells(*row) for row in rows))
        say("")
    if ours := found.boards_off_system:
        say(f"It was off-system on {counted(ours, 'board')}, and passed.")
    if theirs := found.opponents_off_system:
        say(f"Its opponents were off-system on {counted(theirs, 'board')}, and passed.")
    if ours or theirs:
        say("")


def _say_kinds(found: bidding.TableComparison) -> None:
    def row(table: str, ours: str, totals: Sequence[bidding.KindTotal]) -> list[str]:
        boards, imps = sum(len(t.boards) for t in totals), sum(t.imps for t in totals)
        return [table, ours, f"{boards:,}", _signed(imps), f"{imps / boards:+z.2f}"]

    rows = []
    for kind, group in groupby(found.by_kind, lambda total: total.table):
        totals = list(group)
        if len(totals) == 1:
            rows.append(row(kind, totals[0].ours, totals))
        else:
            rows += [row(kind, "any", totals), *(row("", t.ours, [t]) for t in totals)]
    say_table(["The table", "The system", "Boards", "IMPs", "IMPs a board"], rows, labels=2)
    sentences = []
    for kind, height in (("game", "game or slam"), ("slam", "slam")):
        matched, count = found.reached(kind)
        if count:
            sentences.append(
                f"It bid {height} on {matched:,} of the table's {counted(count, kind)}."
            )
    if sentences:
        say("", *sentences)


def _say_rules(found: bidding.TableComparison, *, everything: bool) -> None:
    losing = [total for total in found.by_rule if total.imps < 0]
    shown = found.by_rule if everything else losing[:_RULES_SHOWN]
    say(
        "",
        "The rules that ended its auctions, worst first:" if shown else "No rule has a net loss.",
    )
    for total in shown:
        say("", *_rule_lines(total, None if everything else _BIDS_SHOWN))
    if rest := found.by_rule[len(shown) :]:
        imps = _signed(sum(total.imps for total in rest))
        others = counted(len(rest), "other rule" if shown else "rule")
        say("", f"{imps} IMPs came from {others}; --all lists every rule.")


def _rule_lines(total: bidding.RuleTotal, most_bids: int | None) -> Iterator[str]:
    calls = _calls_text(total)
    if total.is_off_system:
        calls = f"an off-system pass after {calls}" if calls else "an off-system pass, with no bid"
    lost = sum(board.imps < 0 for board in total.boards)
    boards = f"{counted(len(total.boards), 'board')} ({lost:,} lost)"
    yield f"{_signed(total.imps)} IMPs on {boards}: {calls}"
    if total.line:
        yield f"  {place(total.line)}: {total.line.text}"
    for bid in total.by_last_bid[:most_bids]:
        if bid.line and (bid.imps < 0 or most_bids is None):
            share = f"{_signed(bid.imps)} on {counted(len(bid.boards), 'board')}"
            yield f"  {share} came after {_calls_text(bid)} ({place(bid.line)})"
    worst, decision = total.boards[0], total.boards[0].decision
    yield (
        f"  Worst, at {_signed(worst.imps)}: board {worst.name} ({worst.file}, line {worst.line}), "
        f"where {SEAT_NAMES[decision.auction.seat]} held {decision.hand}"
    )
    yield f"    System: {_outcome_text(worst.ours, worst)}"
    yield f"    Table:  {_outcome_text(worst.table, worst)}"
    if decision.off_system:
        yield f"    Off-system: {decision.off_system}"


def _calls_text(total: bidding.RuleTotal) -> str:
    return ", ".join(total.calls[:_CALLS_NAMED]) + " and others" * (len(total.calls) > _CALLS_NAMED)


def _outcome_text(outcome: bidding.Outcome, board: bidding.TableBoard) -> str:
    """The side's calls with any of the opponents' in brackets, and what came of them."""
    auction = outcome.auction
    if auction.contract == "Pass":
        return "passed out"
    calls = [
        call if auction.seat_of(at) in board.side else f"({call})"
        for at, call in enumerate(auction.calls[:-3])
        if board.is_contested or auction.seat_of(at) in board.side
    ]
    text = f"{' '.join(calls)}; {auction.contract}"
    if outcome.tricks is None or outcome.score is None:
        return text
    score = outcome.score if board.side == "NS" else -outcome.score
    return f"{text} takes {counted(outcome.tricks, 'trick')}, {score:+}"


def _signed(imps: int) -> str:
    return f"{imps:+,}" if imps else "0"


def _board_json(board: bidding.TableBoard) -> dict[str, Any]:
    decision = board.decision
    return vars(board) | {
        "deal": str(board.deal),
        "ours": outcome_json(board.ours) | {"kind": board.our_kind},
        "table": outcome_json(board.table) | {"kind": board.table_kind},
        "decision": vars(decision)
        | auction_json(decision.auction)
        | {"seat": decision.auction.seat, "hand": str(decision.hand)}
        | {"rule": decision.rule and asdict(decision.rule)}
        | {"last_bid": decision.last_bid and asdict(decision.last_bid)},
    }
