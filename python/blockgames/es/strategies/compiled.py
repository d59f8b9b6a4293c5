"""A family in the form that proofs and strategies compute with.

It is compiled from the text that the family shows and saves, so that text is what gets proved.
"""

from functools import cache, cached_property
from weakref import WeakKeyDictionary

from blockgames.es.rules.grid import Grid
from blockgames.es.rules.pattern import Pattern, parse_pattern
from blockgames.es.strategies.automaton import Automaton, Shape, of_blocks, of_shapes
from blockgames.es.strategies.family import REJECT, Family


class CompiledFamily:
    """The grids that a family covers, and the automaton that accepts its boundary words."""

    def __init__(self, family: Family) -> None:
        self.winner = family.winner
        self.widths, self.heights = _sides(family.a), _sides(family.b)
        self._shapes, self._states, self._accept = family.shapes, family.states, family.accept

    def covers(self, grid: Grid) -> bool:
        """Whether the family claims a win on this grid, as it stands and not turned."""
        return self.widths.allows(grid.width) and self.heights.allows(grid.height)

    @cached_property
    def shapes(self) -> list[Shape]:
        """The family's shapes, of which an automaton has none."""
        gap = cache(parse_pattern)
        return [tuple(map(gap, shape.split())) for shape in self._shapes]

    @cached_property
    def automaton(self) -> Automaton:
        """The minimal automaton, which is built when first needed since that can take seconds."""
        if self.shapes:
            return of_shapes(self.shapes)
        table = {
            name: [None if target == REJECT else target for target in row.split()]
            for name, row in self._states.items()
        }
        return of_blocks(table, frozenset(self._accept.split()))


_COMPILED: WeakKeyDictionary[Family, CompiledFamily] = WeakKeyDictionary()


def compiled(family: Family) -> CompiledFamily:
    """A family's compiled form. It is made once, and kept as long as the family lives."""
    if family not in _COMPILED:
        _COMPILED[family] = CompiledFamily(family)
    return _COMPILED[family]


def _sides(lengths: str) -> Pattern:
    """The sides of the grids for a pattern of a or b. Each is one less."""
    return parse_pattern(lengths).plus(-1)
