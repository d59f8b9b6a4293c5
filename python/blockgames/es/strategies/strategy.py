"""Winning play without search: always move back into a family of safe positions."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain
from math import log10
from typing import NamedTuple

from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules.board import Board, Cell, after_legal
from blockgames.es.rules.game import Game, closing_entries, deciding_grid
from blockgames.es.rules.grid import Grid
from blockgames.es.rules.position import Position
from blockgames.es.strategies.automaton import Automaton
from blockgames.es.strategies.compiled import CompiledFamily, compiled
from blockgames.es.strategies.family import Family
from blockgames.es.strategies.family_files import as_family, families
from blockgames.es.strategies.proof import prove
from blockgames.progress import OnProgress, report

# Limits on finding lengths. With up to three rows our strategies reach few positions at any width.
MOST_POSITIONS, LARGEST_TALL_BOARD = 300_000, 5_000_000


class Lengths(NamedTuple):
    """The fewest and the most entries in a game that is played until the deciding board is full."""

    shortest: int
    """The number of entries in the shortest game."""
    longest: int
    """The number of entries in the longest game."""


class Strategy:
    """A proved way to win `game`. It uses one of our families, or your own once that is proved."""

    def __init__(self, game: Game, family: Family | str | None = None) -> None:
        family = None if family is None else as_family(family)
        self.game: Game = game
        """The game that the strategy wins."""
        self.family: Family | None = None
        """The family of safe positions that the strategy keeps to.

        It is None in normal play with a or b of 2, where Player 2 just ends the game.
        """
        self.is_turned: bool = False
        """Whether the family applies with the rows and the columns exchanged."""
        self._grid = deciding_grid(game)
        if family is not None or min(self._grid) > 0:
            self.family, self.is_turned = _choose(game, family)
        if family is not None and not prove(family).holds:
            raise InputError(f"{family.name} is no strategy; proving it shows where it fails")
        self.winner: int = 2 if self.family is None else self.family.winner
        """The player whose strategy it is: 1 or 2."""
        self._compiled = None if self.family is None else compiled(self.family)
        self._upright_grid = self._grid.transposed() if self.is_turned else self._grid

    def reply(self, at: Board | Position) -> Cell | None:
        """A winning move, or None if the strategy has none. It has one wherever it was followed."""
        board = self.game.board_in_play(at)
        if not self._grid.holds(board):
            return self.game.ending_moves(board)[0]
        if self._compiled is None:
            return None
        moves = _safe_moves(self._compiled.automaton, self._upright_grid, self._upright(board))
        move = next(moves, None)
        return move.transposed() if move and self.is_turned else move

    def is_safe(self, at: Board | Position) -> bool:
        """Whether the position is in the family, and so is lost for the player to move."""
        board = self.game.board_in_play(at)
        if not self._grid.holds(board):
            return False
        if self._compiled is None:
            return True
        automaton, runs = self._compiled.automaton, self._upright_grid.runs(self._upright(board))
        return automaton.run(0, *chain(*runs)) in automaton.accepting

    def lengths(self, *, progress: OnProgress = None) -> Lengths:
        """The shortest and longest games, found by playing against every defence."""
        moves = Lengths(0, 0)
        if self._compiled is not None:
            moves = _moves_to_fill(self._compiled, self._upright_grid, progress)
        return Lengths(*(count + closing_entries(self.game) for count in moves))

    def _upright(self, board: Board) -> Board:
        """The board the way round that the family describes it."""
        return board.transposed() if self.is_turned else board

    def __repr__(self) -> str:
        return f"<Strategy for Player {self.winner} in {self.game}>"


def _choose(game: Game, own: Family | None) -> tuple[Family, bool]:
    """A family that covers the deciding board, and whether the board must be turned for it."""
    grid = deciding_grid(game)
    turned = grid.transposed()
    for family in [own] if own else families().values():
        covers = compiled(family).covers
        if covers(grid) or covers(turned):
            return family, not covers(grid)
    if own:
        raise InputError(f"{own.name} does not cover {game}. It claims: {own.claim}")
    raise InputError(
        f"no strategy is known for {game}. There is one if a or b is at most "
        + ("6, or both are even" if game.normal else "5, or both are odd")
    )


def _moves_to_fill(family: CompiledFamily, grid: Grid, progress: OnProgress) -> Lengths:
    """The fewest and the most moves in which the family's owner fills the grid."""
    if grid.height > 3 and grid.log_positions > log10(LARGEST_TALL_BOARD):
        raise TooLargeError(
            f"lengths are found on boards of up to {LARGEST_TALL_BOARD:,} positions"
        )

    @cache
    def answered(board: Board) -> Board:
        if (visited := answered.cache_info().currsize) % 1000 == 0:
            report(progress, "playing every defence", visited)
            if visited >= MOST_POSITIONS:
                raise TooLargeError(f"the games go through over {MOST_POSITIONS:,} positions")
        return after_legal(board, next(_safe_moves(family.automaton, grid, board)))

    # Moves add cells, so a position's counts are final once those with fewer cells are done.
    opening = 2 - family.winner
    moves = Lengths(opening, opening)
    by_cells = {opening: {Board([opening]): moves}}
    while by_cells:
        for board, moves in by_cells.pop(min(by_cells)).items():
            found = Lengths(moves.shortest + 2, moves.longest + 2)
            for safe in {answered(after_legal(board, cell)) for cell in grid.moves(board)}:
                level = by_cells.setdefault(sum(safe.rows), {})
                known = level.get(safe, found)
                level[safe] = Lengths(min(*found, *known), max(*found, *known))
    return moves


def _safe_moves(automaton: Automaton, grid: Grid, board: Board) -> Iterator[Cell]:
    """The moves to an accepted word. Each changes the runs at one corner, and no others."""
    corners = list(grid.corners(board))
    states = accumulate(corners, lambda s, c: automaton.run(s, c.east, c.north), initial=0)
    rejected: set[tuple[int, int]] = set()

    def accepts(first: int, state: int) -> bool:
        # Runs that meet go on alike, so the work is bounded by the corners times the states.
        path = []
        for at in range(first, len(corners)):
            if state in automaton.dead or (at, state) in rejected:
                break
            path.append((at, state))
            state = automaton.run(state, corners[at].east, corners[at].north)
        else:
            if state in automaton.accepting:
                return True
        rejected.update(path)
        return False

    for at, (corner, state) in enumerate(zip(corners, states, strict=False)):
        for cell in corner.moves():
            across, down = cell.column - corner.column + 1, cell.row - corner.row + 1
            runs = corner.east - across, down, across, corner.north - down
            if accepts(at + 1, automaton.run(state, *runs)):
                yield cell
