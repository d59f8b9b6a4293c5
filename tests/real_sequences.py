"""The Erdős–Szekeres game on real sequences, with no board and no piles."""

from fractions import Fraction
from functools import cache
from itertools import pairwise


def cells(numbers):
    """The longest ascending and descending subsequences that end at each entry."""
    found = []
    for number in numbers:
        earlier = list(zip(numbers, found, strict=False))
        up = max((cell[0] for other, cell in earlier if other < number), default=0)
        down = max((cell[1] for other, cell in earlier if other > number), default=0)
        found.append((up + 1, down + 1))
    return found


def new_numbers(numbers):
    """One number of each relative rank."""
    ends = [min(numbers, default=0) - 2, *sorted(numbers), max(numbers, default=0) + 2]
    return [Fraction(low + high, 2) for low, high in pairwise(ends)]


def extensions(permutation):
    for rank in range(1, len(permutation) + 2):
        yield (*(entry + (entry >= rank) for entry in permutation), rank)


def is_over(numbers, game):
    return any(column >= game.a or row >= game.b for column, row in cells(numbers))


@cache
def best_play(permutation, game):
    """Whether the mover wins, and the entries to come."""
    if is_over(permutation, game):
        return not game.normal, 0
    results = [best_play(longer, game) for longer in extensions(permutation)]
    wins = [length for opponent_wins, length in results if not opponent_wins]
    return (True, min(wins) + 1) if wins else (False, max(length for _, length in results) + 1)


def in_play(game, permutation=()):
    """Every permutation at which the game is not over."""
    if not is_over(permutation, game):
        yield permutation
        for longer in extensions(permutation):
            yield from in_play(game, longer)
