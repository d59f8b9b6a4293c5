"""Searches the relaxed game's optimal defences for one that real defenders can play.

East may mix his lead. Every later card gets a 0/1 variable for what its player really knows, and a
sequence can have weight only if its variable is 1. The search is in floats, so it only suggests.
"""

from collections import defaultdict
from dataclasses import replace
from typing import TypeAlias

import highspy
import numpy as np

from blockgames.endings.real.relaxed import DEFENCE, Relaxed
from blockgames.engine.programs import floats as highs
from blockgames.engine.solvers.optima import Optima

Suggestion: TypeAlias = dict[int, dict[int, float]]
"""A `Behaviour` in floats."""

_Row: TypeAlias = tuple[float, float, dict[int, int]]

# Nearly every search ends at the first node. A limit on time would make results vary by machine.
_MOST_NODES = 100


class LegalSearch:
    """The mixed integer program."""

    def __init__(self, relaxed: Relaxed, optima: Optima) -> None:
        self._side, program = optima.polytope()
        self._moves = list(relaxed.moves(DEFENCE))
        self._columns = {sequence: at for at, sequence in enumerate(self._side.free.tolist())}
        self._highs = highs.model_of(replace(program, objective=[0] * len(program.objective)))
        self._highs.setOptionValue("mip_max_nodes", _MOST_NODES)

        forced = set(self._side.forced.tolist())
        later = [
            s for s in sorted([*forced, *self._columns]) if self._moves[s][0].parent is not None
        ]
        cards = dict.fromkeys((self._moves[s][0].knowledge, self._moves[s][1]) for s in later)
        columns = np.arange(len(cards), dtype=np.int32) + self._highs.getNumCol()
        self._highs.addVars(len(cards), np.zeros(len(cards)), np.ones(len(cards)))
        whole = np.full(len(cards), highspy.HighsVarType.kInteger, dtype=np.uint8)
        self._highs.changeColsIntegrality(len(cards), columns, whole)
        self._switches: dict[int, dict[int, int]] = defaultdict(dict)
        for (knowledge, card), column in zip(cards, columns.tolist(), strict=True):
            self._switches[knowledge][card] = column

        rows: list[_Row] = [
            (1, 1, dict.fromkeys(own.values(), 1)) for own in self._switches.values()
        ]
        for sequence in later:
            choice, card = self._moves[sequence]
            switch = {self._switches[choice.knowledge][card]: 1}
            is_forced = sequence in forced
            rows.append(
                (1, 1, switch) if is_forced else (0, np.inf, switch | {self._columns[sequence]: -1})
            )
        self._add_rows(rows)

    def find_with(self, sequence: int, least: float, most: float) -> Suggestion | None:
        """An optimal legal defence in which a free sequence has a weight between these."""
        self._highs.changeColBounds(self._columns[sequence], least, most)
        try:
            return self.find()
        finally:
            self._highs.changeColBounds(self._columns[sequence], 0, np.inf)

    def find(self) -> Suggestion | None:
        """Any optimal legal defence, if one is found."""
        self._highs.clearSolver()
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

    def _add_rows(self, rows: list[_Row]) -> None:
        """Each row is its least, its most and its entries."""
        least, most = np.array([row[:2] for row in rows], dtype=float).reshape(-1, 2).T.copy()
        starts = np.cumsum([0, *(len(entries) for _, _, entries in rows)], dtype=np.int32)
        columns = np.array([at for _, _, entries in rows for at in entries], dtype=np.int32)
        values = np.array([x for _, _, entries in rows for x in entries.values()], dtype=float)
        self._highs.addRows(len(rows), least, most, len(columns), starts[:-1], columns, values)
