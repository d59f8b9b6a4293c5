"""Checks the proof of a family, on its own. docs/teachers/es-proofs.md says why that is enough."""

from collections.abc import Callable
from functools import cache
from typing import Any

# A move as a transducer. In each phase: the letter read, the letter written and the next phase.
MOVE = {
    "top": [("E", "E", "top"), ("N", "N", "below"), ("E", "N", "cell")],
    "below": [("E", "E", "below"), ("N", "N", "below"), ("E", "N", "cell"), ("E", "N", "row")],
    "row": [("E", "E", "row"), ("N", "E", "end")],
    "cell": [("N", "E", "end"), ("N", "N", "column")],
    "column": [("N", "N", "column"), ("N", "E", "left")],
    "left": [("N", "N", "left"), ("E", "E", "end")],
    "end": [("E", "E", "end"), ("N", "N", "end")],
}

Runs = frozenset[tuple[int, str]]


def fault(proof: dict[str, Any], spend: Callable[[int], None] = lambda work: None) -> str | None:
    """Why a certificate fails, or None if it holds. `spend` is told of the work, and may raise."""
    states, a, b = proof["states"], proof["a"], proof["b"]

    def after(some: set[int], letter: str, times: int = 1) -> set[int]:
        for _ in range(times):
            spend(len(some))
            some = {states[state][letter] for state in some}
        return some

    def after_any(some: set[int], letter: str, least: int, step: int) -> set[int]:
        found, new = set[int](), after(some, letter, least)
        while new:
            found |= new
            new = after(new, letter, step) - found
        return found

    # Player 2 leaves the empty board, E^(a-1) N^(b-1). Player 1 leaves E^(a-2) N E N^(b-2).
    shaded = 2 - proof["winner"]
    top = after_any({0}, "E", a["least"] - 1 - shaded, a["step"])
    corner = after(after(top, "N", shaded), "E", shaded)
    openings = after_any(corner, "N", b["least"] - 1 - shaded, b["step"])
    if not all(states[state]["accepts"] for state in openings):
        return "the automaton rejects the winner's first position on a board of a claimed size"

    # A state that rejects and never leaves itself can be dropped, with every run that enters it.
    dead = {n for n, own in enumerate(states) if own == {"E": n, "N": n, "accepts": False}}

    @cache
    def advance(replies: Runs, letter: str) -> Runs:
        spend(len(replies))
        steps = ((state, step) for state, phase in replies for step in MOVE[phase])
        runs = ((states[s][written], then) for s, (read, written, then) in steps if read == letter)
        return frozenset(run for run in runs if run[0] not in dead)

    def is_done(state: int, phase: str) -> bool:
        return phase == "end" and states[state]["accepts"]

    # A node has the E's and N's that are missing for a claimed size, the automaton's state on the
    # word before the move, the move's phase, and the state and phase of every possible reply.
    queue = [(a["least"] - 1, b["least"] - 1, 0, "top", frozenset([(0, "top")]))]
    seen = set(queue)
    for node in queue:
        east, north, state, phase, replies = node
        spend(len(node))
        if east == north == 0 and is_done(state, phase) and not any(is_done(*r) for r in replies):
            return "some move from an accepted position has no reply to an accepted one"
        for read, written, then in MOVE[phase]:
            missing = {"E": east, "N": north}
            missing[read] = (missing[read] or (a if read == "E" else b)["step"]) - 1
            if missing[read] >= 0 and (target := states[state][read]) not in dead:
                new = (missing["E"], missing["N"], target, then, advance(replies, written))
                if new not in seen:
                    seen.add(new)
                    queue.append(new)
    return None
