"""Searches the relaxed game's optimal defences for one that real defenders can play.

East may mix his lead. Every later card gets a 0/1 variable for what its player really knows, and a
sequence can have weight only if its variable is 1. The search is in floats, so it only suggests.
"""

from collections import defaultdict
from typing import TypeAlias

import highspy
import numpy as np

from blockgames.endings.relaxed import DEFENCE, Relaxed
from blockgames.zerosum import highs
from blockgames.zerosum.optima import Optima

Suggestion: TypeAlias = dict[int, dict[int, float]]
"""A `Behaviour` in floats."""

# Nearly every search ends at the first node. A limit on time would make results vary by machine.
_MOST_NODES = 100


class LegalSearch:
    """The mixed integer program."""

    def __init__(self, relaxed: Relaxed, optima: Optima) -> None:
        self._side, program = optima.polytope()
        self._moves = list(relaxed.moves(DEFENCE))
        self._columns = {sequence: at for at, sequence in enumerate(self._side.free.tolist())}
        self._highs = highs.model_of(program)
        self._highs.setOptionValue("mip_max_nodes", _MOST_NODES)
        self._highs.setOptionValue("mip_heuristic_run_feasibility_jump", False)

        self._switches: dict[int, dict[int, int]] = defaultdict(dict)
        for sequence in sorted([*self._side.forced.tolist(), *self._columns]):
            choice, card = self._moves[sequence]
            if choice.parent is not None:
                switch = self._switch(choice.knowledge, card)
                if sequence in self._columns:
                    self._add_row({switch: 1, self._columns[sequence]: -1}, 0, np.inf)
                else:
                    self._highs.changeColBounds(switch, 1, 1)
        for cards in self._switches.values():
            self._add_row(dict.fromkeys(cards.values(), 1), 1, 1)

    def find(self, gains: dict[int, int]) -> Suggestion | None:
        """A legal defence that makes the most of these gains on its sequences, if one is found."""
        costs = np.zeros(self._highs.getNumCol())
        for sequence in gains.keys() & self._columns.keys():
            costs[self._columns[sequence]] = gains[sequence]
        self._highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)
        highs.run_until_interrupted(self._highs)
        if self._highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return None
        values = np.array(self._highs.getSolution().col_value)
        found: Suggestion = {
            knowledge: {card: round(values[switch]) for card, switch in cards.items()}
            for knowledge, cards in self._switches.items()
        }
        for (choice, card), weight in zip(self._moves, self._side.float_plan(values), strict=True):
            if choice.parent is None:
                found.setdefault(choice.knowledge, {})[card] = weight
        return found

    def _switch(self, knowledge: int, card: int) -> int:
        if card not in self._switches[knowledge]:
            self._switches[knowledge][card] = column = self._highs.getNumCol()
            self._highs.addVar(0, 1)
            self._highs.changeColIntegrality(column, highspy.HighsVarType.kInteger)
        return self._switches[knowledge][card]

    def _add_row(self, entries: dict[int, int], least: float, most: float) -> None:
        columns, values = np.array([*entries], np.int32), np.array([*entries.values()], float)
        self._highs.addRow(least, most, len(entries), columns, values)
