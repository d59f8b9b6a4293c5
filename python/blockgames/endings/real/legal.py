"""Searches the relaxed game's optimal defences for one that real defenders can play.

East may mix his lead. Every later card gets a 0/1 variable for what its player really knows, and a
sequence can have weight only if its variable is 1. The search is in floats, so it only suggests.
"""

from collections import defaultdict
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from blockgames.endings.real.relaxed import DEFENCE, Relaxed
from blockgames.engine.programs.floats import FloatSolver, Row, rounded
from blockgames.engine.solvers.optima import Optima

Suggestion: TypeAlias = dict[int, dict[int, float]]
"""A `Behaviour` in floats."""

# Nearly every search ends at the first node. A limit on time would make results vary by machine.
_MOST_NODES = 100


class LegalSearch:
    """The mixed integer program whose solutions are the optimal legal defences."""

    def __init__(self, relaxed: Relaxed, optima: Optima) -> None:
        self._side, program = optima.polytope()
        self._moves = list(relaxed.moves(DEFENCE))
        self._columns = {sequence: at for at, sequence in enumerate(self._side.free.tolist())}
        self._solver = FloatSolver(
            rounded(replace(program, objective=[0] * len(program.objective)))
        )

        forced = set(self._side.forced.tolist())
        later = [
            s for s in sorted([*forced, *self._columns]) if self._moves[s][0].parent is not None
        ]
        cards = dict.fromkeys((self._moves[s][0].knowledge, self._moves[s][1]) for s in later)
        columns = self._solver.add_switches(len(cards))
        self._switches: dict[int, dict[int, int]] = defaultdict(dict)
        for (knowledge, card), column in zip(cards, columns, strict=True):
            self._switches[knowledge][card] = column

        rows = [Row(1, 1, dict.fromkeys(own.values(), 1)) for own in self._switches.values()]
        for sequence in later:
            choice, card = self._moves[sequence]
            switch = {self._switches[choice.knowledge][card]: 1}
            is_forced = sequence in forced
            rows.append(
                Row(1, 1, switch)
                if is_forced
                else Row(0, np.inf, switch | {self._columns[sequence]: -1})
            )
        self._solver.add_rows(rows)

    def find_with(self, sequence: int, least: float, most: float) -> Suggestion | None:
        """An optimal legal defence in which a free sequence has a weight between these."""
        self._solver.set_bounds(self._columns[sequence], least, most)
        try:
            return self.find()
        finally:
            self._solver.set_bounds(self._columns[sequence], 0, np.inf)

    def find(self) -> Suggestion | None:
        """Any optimal legal defence, if one is found."""
        if (values := self._solver.feasible_point(most_nodes=_MOST_NODES)) is None:
            return None
        found: Suggestion = {
            knowledge: {card: round(values[switch]) for card, switch in cards.items()}
            for knowledge, cards in self._switches.items()
        }
        for (choice, card), weight in zip(self._moves, self._side.float_plan(values), strict=True):
            if choice.parent is None:
                found.setdefault(choice.knowledge, {})[card] = weight
        return found
