"""Deterministic automata on boundary words."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeAlias, TypeVar

from blockgames.errors import TooLargeError
from blockgames.es.rules.pattern import Pattern

E, N = 0, 1
BLOCKS = ("EE", "EN", "NE", "NN")
MOST_STATES = 50_000
MOST_STEPS = 10_000_000
_STEPS_A_REMAINDER = 20

Shape: TypeAlias = tuple[Pattern, ...]
_State = TypeVar("_State", bound=Hashable)


class Automaton:
    """A minimal automaton, which starts in state 0."""

    def __init__(
        self,
        start: _State,
        step: Callable[[_State, int], _State],
        accepts: Callable[[_State], bool],
    ) -> None:
        states, numbers, table = [start], {start: 0}, []
        for state in states:
            targets = step(state, E), step(state, N)
            for target in targets:
                if numbers.setdefault(target, len(states)) == len(states):
                    states.append(target)
            if len(states) > MOST_STATES:
                raise TooLargeError(f"the family's automaton has more than {MOST_STATES:,} states")
            table.append((numbers[targets[E]], numbers[targets[N]]))
        accepting = list(map(accepts, states))
        merged = _equivalent_states(table, accepting)
        rows = {merged[s]: (merged[east], merged[north]) for s, (east, north) in enumerate(table)}
        self.next = [rows[state] for state in range(len(rows))]
        self.accepting = frozenset(merged[s] for s, accepted in enumerate(accepting) if accepted)
        self.dead = frozenset(s for s, row in rows.items() if row == (s, s)) - self.accepting
        self._orbits: dict[tuple[int, int], tuple[list[int], int]] = {}

    def run(self, state: int, *runs: int) -> int:
        """The state after so many E's, then so many N's, then E's, and so on."""
        for at, count in enumerate(runs):
            path, loop = self._orbits.get((state, at % 2)) or self._orbit(state, at % 2)
            state = path[count if count < loop else loop + (count - loop) % (len(path) - loop)]
        return state

    def _orbit(self, start: int, letter: int) -> tuple[list[int], int]:
        """The states that one letter leads through, and where they start to repeat."""
        places: dict[int, int] = {}
        state = start
        while state not in places:
            places[state] = len(places)
            state = self.next[state][letter]
        return self._orbits.setdefault((start, letter), (list(places), places[state]))


def _equivalent_states(table: Sequence[tuple[int, int]], accepting: Sequence[bool]) -> list[int]:
    """Each state's class by Hopcroft's refinement, numbered in the order of their first states."""
    sources: dict[tuple[int, int], list[int]] = defaultdict(list)
    for state, targets in enumerate(table):
        for letter, target in enumerate(targets):
            sources[target, letter].append(state)
    class_of = list(map(int, accepting))
    classes = [{state for state, own in enumerate(class_of) if own == kind} for kind in (0, 1)]
    splitters = [1]
    while splitters:
        splitter = list(classes[splitters.pop()])
        for letter in (E, N):
            touched = defaultdict(set)
            for state in (source for target in splitter for source in sources[target, letter]):
                touched[class_of[state]].add(state)
            for old, part in touched.items():
                # The smaller part becomes the new class, and only it need split others.
                if smaller := part if 2 * len(part) <= len(classes[old]) else classes[old] - part:
                    classes[old] -= smaller
                    for state in smaller:
                        class_of[state] = len(classes)
                    splitters.append(len(classes))
                    classes.append(smaller)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(own, len(numbers)) for own in class_of]


def of_shapes(shapes: Iterable[Shape]) -> Automaton:
    """The automaton of the words whose runs of E, between the N's, fit one of the shapes."""
    # A state is the set of what is left of the shapes. Equal remainders get one number, and each
    # is its first gap with the number of the rest.
    remainders: list[tuple[Pattern, int | None]] = []
    steps = 0

    @cache
    def number(gap: Pattern, rest: int | None) -> int:
        remainders.append((gap, rest))
        return len(remainders) - 1

    def whole(shape: Shape) -> int:
        rest = None
        for gap in shape[:0:-1]:
            rest = number(gap, rest)
        return number(shape[0], rest)

    @cache
    def after(remainder: int, letter: int) -> int | None:
        gap, rest = remainders[remainder]
        if letter == N:
            return rest if gap.least == 0 else None
        shorter = gap.less_one()
        return None if shorter is None else number(shorter, rest)

    def step(state: frozenset[int], letter: int) -> frozenset[int]:
        nonlocal steps
        steps += len(state)
        if steps + _STEPS_A_REMAINDER * len(remainders) > MOST_STEPS:
            raise TooLargeError(f"the family's automaton needs more than {MOST_STEPS:,} steps")
        return frozenset(left for part in state if (left := after(part, letter)) is not None)

    def accepts(state: frozenset[int]) -> bool:
        return any(rest is None and gap.least == 0 for gap, rest in (remainders[p] for p in state))

    return Automaton(frozenset(map(whole, shapes)), step, accepts)


def of_blocks(table: Mapping[str, Sequence[str | None]], accept: frozenset[str]) -> Automaton:
    """The automaton of a table that reads two letters at a time, from its first state.

    A successor of None rejects the word.
    """

    def step(state: tuple[str | None, int | None], letter: int) -> tuple[str | None, int | None]:
        name, first = state
        if name is None:
            return state
        return (name, letter) if first is None else (table[name][2 * first + letter], None)

    start: tuple[str | None, int | None] = (next(iter(table)), None)
    return Automaton(start, step, lambda state: state[0] in accept and state[1] is None)
