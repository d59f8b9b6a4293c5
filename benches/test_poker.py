"""Pai Gow Poker with the full deck. Each job is a whole command, from the start of Python."""

from statistics import median

import pytest

from command import cost
from first_calls import expert_seconds


@pytest.mark.parametrize(
    ("command", "rounds", "most_units", "most_megabytes"),
    [
        ("advise As Kh Ts 9h 8d 6c 5c", 5, 1, 600),
        ("evaluate foxwoods --against foxwoods", 3, 3, 600),
        ("evaluate best-reply --against foxwoods", 3, 8, 2_000),
        ("solve --commission 0", 1, 30, 2_000),
        ("solve --seat player", 1, 70, 2_000),
        ("solve --seat banker", 1, 70, 2_000),
    ],
    ids=["advise", "evaluate", "best reply", "solve", "solve, player at 5%", "solve, banker at 5%"],
)
def test_poker(note, command, rounds, most_units, most_megabytes):
    # The expert runs around each job, so that a change in the machine's load falls on both.
    turns = [
        (expert_seconds(), *cost(f"paigow-poker {command}"), expert_seconds())
        for _ in range(rounds)
    ]
    before, seconds, megabytes, after = zip(*turns, strict=True)
    unit, ours, peak = median(before + after), median(seconds), max(megabytes)
    note(
        f"{ours:.1f} s: {ours / unit:.2g} units of {unit:.2f} s (bar {most_units}), "
        f"{peak:,.0f} MB (bar {most_megabytes:,})"
    )
    assert ours / unit <= most_units
    assert peak <= most_megabytes
