"""Checks a family for all its board sizes at once.

A family wins if the opening leads into it, and every move out of it has a reply back in. Play is
finite, so its owner fills the board. A move is a finite transducer on boundary words. So the words
on which the claim fails are a regular language, and a finite search shows that it is empty.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from blockgames._support.files import FilePath
from blockgames.errors import InputError, TooLargeError
from blockgames.es.certificates.files import write_family
from blockgames.es.rules.board import Board, Cell, after_legal
from blockgames.es.rules.game import Game
from blockgames.es.rules.pattern import Pattern
from blockgames.es.strategies.automaton import E, N
from blockgames.es.strategies.compiled import CompiledFamily, compiled
from blockgames.es.strategies.family import Family
from blockgames.es.strategies.family_files import as_family
from blockgames.es.strategies.latex import proof_tex
from blockgames.progress import OnProgress, report

MOST_STATES = 2_000_000

# A move swaps an E with a later N. By state and letter read: the letter written and the next state.
_MOVE: dict[tuple[str, int], list[tuple[int, str]]] = {
    ("first row", E): [(E, "first row"), (N, "in column")],
    ("first row", N): [(N, "lower row")],
    ("lower row", E): [(E, "lower row"), (N, "in column"), (N, "along row")],
    ("lower row", N): [(N, "lower row")],
    ("along row", E): [(E, "along row")],
    ("along row", N): [(E, "done")],
    ("in column", E): [],
    ("in column", N): [(E, "done"), (N, "down column")],
    ("down column", E): [],
    ("down column", N): [(N, "down column"), (E, "unless first column")],
    ("unless first column", E): [(E, "done")],
    ("unless first column", N): [(N, "unless first column")],
    ("done", E): [(E, "done")],
    ("done", N): [(N, "done")],
}

# The words that the winner must begin with: E+ N+ for Player 2, and E* NE N* for Player 1.
_OPENING: dict[int, dict[tuple[str, int], str]] = {
    2: {("start", E): "start", ("start", N): "done", ("done", N): "done"},
    1: {("start", E): "start", ("start", N): "cell", ("cell", E): "done", ("done", N): "done"},
}


@dataclass(frozen=True)
class Counterexample:
    """Where a family fails, on a board with the least a + b."""

    game: Game
    """The size of game at which the family fails."""
    board: Board
    """A position of the family; or, with no `move`, the opening that the family lacks."""
    move: Cell | None
    """The opponent's move from `board`, to which no reply is in the family."""


@dataclass(frozen=True)
class Proof:
    """The verdict on a family's claim."""

    family: Family
    """The family that was checked."""
    counterexample: Counterexample | None
    """Where the family fails, or None if its claim holds."""
    states: int
    """How many states the search went through."""

    @property
    def holds(self) -> bool:
        """Whether the claim is proved."""
        return self.counterexample is None

    def save(self, path: FilePath) -> None:
        """Write the proof as a certificate, which `verify` rechecks."""
        family = compiled(self._proved())
        automaton, a, b = family.automaton, family.widths.plus(1), family.heights.plus(1)
        states = ((*row, state in automaton.accepting) for state, row in enumerate(automaton.next))
        write_family(path, family.winner, a, b, states)

    def tex(self) -> str:
        """A LaTeX document that proves the claim of a family of shapes by a table of cases."""
        return proof_tex(self._proved())

    def _proved(self) -> Family:
        if not self.holds:
            raise InputError(f"{self.family.name} fails, so there is no proof to write")
        return self.family


class _Sizes(NamedTuple):
    """How many more E's and N's can follow, if the board is to be of a claimed size."""

    east: Pattern
    north: Pattern

    @property
    def is_claimed(self) -> bool:
        return self.east.least == 0 == self.north.least


@cache
def _after(sizes: _Sizes, letter: int) -> _Sizes | None:
    fewer = sizes[letter].less_one()
    return fewer and (_Sizes(fewer, sizes.north) if letter == E else _Sizes(sizes.east, fewer))


# Where each possible reply has got to: the automaton's state, and the transducer's.
_Replies: TypeAlias = frozenset[tuple[int, str]]
_Node = TypeVar("_Node", bound=Hashable)


def prove(family: Family | str, *, progress: OnProgress = None) -> Proof:
    """Prove the family's claim for every size that it covers, or find a counterexample.

    >>> bg.es.prove("b5").holds
    True
    """
    family = as_family(family)
    checker = _Checker(compiled(family), progress)
    if flaws := [
        words for words in (checker.missing_opening(), checker.unanswered_move()) if words
    ]:
        words = min(flaws, key=lambda words: len(words[0]))
        before, after = map(Board.from_word, words)
        game = Game(words[0].count("E") + 1, words[0].count("N") + 1)
        move = next((c for c in game.moves(before) if after_legal(before, c) == after), None)
        return Proof(family, Counterexample(game, before, move), checker.states)
    return Proof(family, None, checker.states)


class _Checker:
    """Searches for the shortest words on which a family fails, and counts the states it visits."""

    def __init__(self, family: CompiledFamily, progress: OnProgress) -> None:
        self.states = self._replies = 0
        self._automaton, self._opening = family.automaton, _OPENING[family.winner]
        self._sizes = _Sizes(family.widths, family.heights)
        self._progress = progress

    def missing_opening(self) -> tuple[str, str] | None:
        """The word of an opening that the family rejects, as both the word before and after."""
        node: TypeAlias = tuple[_Sizes, int, str]

        def steps(at: node) -> Iterator[tuple[int, int, node]]:
            sizes, state, phase = at
            for letter in (E, N):
                if (left := _after(sizes, letter)) and (then := self._opening.get((phase, letter))):
                    yield letter, letter, (left, self._automaton.next[state][letter], then)

        def fails(at: node) -> bool:
            sizes, state, phase = at
            return sizes.is_claimed and phase == "done" and state not in self._automaton.accepting

        return self._search((self._sizes, 0, "start"), steps, fails)

    def unanswered_move(self) -> tuple[str, str] | None:
        """A word of the family, and the word after a move that has no reply."""
        node: TypeAlias = tuple[_Sizes, int, str, _Replies]
        following, dead = self._automaton.next, self._automaton.dead
        accepting = self._automaton.accepting

        @cache
        def advance(replies: _Replies, letter: int) -> _Replies:
            self._replies += len(replies)
            return frozenset(
                (following[state][written], then)
                for state, phase in replies
                for written, then in _MOVE[phase, letter]
                if following[state][written] not in dead
            )

        def steps(at: node) -> Iterator[tuple[int, int, node]]:
            sizes, state, phase, replies = at
            for read in (E, N):
                if (left := _after(sizes, read)) and (target := following[state][read]) not in dead:
                    for written, then in _MOVE[phase, read]:
                        yield read, written, (left, target, then, advance(replies, written))

        def fails(at: node) -> bool:
            sizes, state, phase, replies = at
            is_move = sizes.is_claimed and state in accepting and phase == "done"
            return is_move and not any(s in accepting and p == "done" for s, p in replies)

        start: node = (self._sizes, 0, "first row", frozenset([(0, "first row")]))
        return self._search(start, steps, fails)

    def _search(
        self,
        start: _Node,
        steps: Callable[[_Node], Iterator[tuple[int, int, _Node]]],
        fails: Callable[[_Node], bool],
    ) -> tuple[str, str] | None:
        """The letters read and written on a shortest way to a failure."""
        queue = [start]
        reached_by: dict[_Node, tuple[int, int, _Node] | None] = {start: None}
        for at in queue:
            self._count_state()
            if fails(at):
                before = after = ""
                while step := reached_by[at]:
                    read, written, at = step
                    before, after = "EN"[read] + before, "EN"[written] + after
                return before, after
            for read, written, target in steps(at):
                if target not in reached_by:
                    reached_by[target] = (read, written, at)
                    queue.append(target)
        return None

    def _count_state(self) -> None:
        self.states += 1
        if self.states % 1000 == 0:
            report(self._progress, "proving", self.states)
            # A state that tracks many replies takes the room of several.
            if self.states + self._replies // 4 >= MOST_STATES:
                raise TooLargeError(f"the proof needs more than {MOST_STATES:,} states")
