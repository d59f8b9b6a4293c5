import random
from functools import cache

import pytest

import blockgames as bg
import real_sequences
from blockgames import es
from real_families import contains

SIZES = [(2, 2), (7, 2), (8, 2), (9, 3), (10, 4), (5, 5), (12, 5), (13, 5), (9, 7), (15, 11)]


@pytest.mark.parametrize("normal", [False, True])
@pytest.mark.parametrize(("a", "b"), SIZES + [(b, a) for a, b in SIZES])
def test_strategies_beat_random_play_with_real_numbers(a, b, normal):
    game = es.Game(a + normal, b + normal, normal=normal)
    strategy, chance = es.Strategy(game), random.Random(a * b)
    assert strategy.winner == es.solve(game).winner
    for _ in range(3):
        position = es.Position()
        while not real_sequences.is_over(position.numbers, game):
            board = position.board
            if position.mover == strategy.winner:
                cell = strategy.reply(board)
            else:
                assert strategy.is_safe(board)
                careful = [c for c in game.moves(board) if c.column < a and c.row < b]
                cell = chance.choice(careful or game.moves(board) or game.ending_moves(board))
            position = position.play(position.number_for(cell))
        assert (position.mover == strategy.winner) != normal


def test_normal_play_with_b_of_two_needs_no_family():
    strategy = es.Strategy(es.Game(9, 2, normal=True))
    assert (strategy.winner, strategy.family, strategy.lengths()) == (2, None, (2, 2))
    assert (strategy.reply(es.Board()), strategy.reply(es.Board([1]))) == (None, (1, 2))


@pytest.mark.parametrize("sides", [(10_000, 3), (10_000, 4), (10_000, 5)])
def test_a_whole_game_ten_thousand_wide(sides):
    game, chance = es.Game(*sides), random.Random(1)
    strategy, board = es.Strategy(game), es.Board([1])
    while moves := game.moves(board):
        board = board.after(chance.choice(moves))
        board = board.after(strategy.reply(board))
    assert board.rows == (9_999,) * (game.b - 1)


def test_the_automaton_answers_on_a_huge_ragged_board():
    game = es.Game(10_001, 10_001)
    strategy, board = es.Strategy(game), es.Board(2 * (n // 2) for n in range(7_999, 1, -1))
    assert strategy.is_safe(board)
    for cell in game.moves(board)[::3000]:
        after = board.after(cell)
        assert contains(strategy.family, game, after.after(strategy.reply(after)))


@pytest.mark.parametrize("game", [es.Game(7, 2), es.Game(4, 7), es.Game(8, 6, normal=True)])
def test_lengths_against_the_whole_tree(game):
    strategy, (width, height) = es.Strategy(game), game.deciding_size

    @cache
    def lengths(board, mover):
        if game.is_over(board):
            return {0}
        inside = [c for c in game.moves(board) if c.column <= width and c.row <= height]
        cells = inside or game.moves(board) or game.ending_moves(board)
        cells = [strategy.reply(board)] if mover == strategy.winner else cells
        return {n + 1 for cell in cells for n in lengths(board.after(cell), 3 - mover)}

    assert strategy.lengths() == (min(lengths(es.Board(), 1)), max(lengths(es.Board(), 1)))


@pytest.mark.parametrize(
    "a", [*range(5, 21), *(pytest.param(a, marks=pytest.mark.slow) for a in range(21, 42))]
)
def test_the_lengths_in_the_docs(a):
    two, three, four, five = (es.Strategy(es.Game(a, b)).lengths() for b in (2, 3, 4, 5))
    assert (two, three, four) == ((a, a), (2 * a - 2, 2 * a - 2), (2 * a - 2, 2 * a))
    assert abs(3 * five.shortest - 5 * a) <= 6
    assert five.longest == 4 * a - 6


@pytest.mark.parametrize(("a", "b", "shortest"), [(7, 7, 14), (9, 7, 16), (11, 7, 18), (9, 9, 18)])
def test_the_automatons_lengths_in_the_docs(a, b, shortest):
    assert es.Strategy(es.Game(a, b)).lengths() == (shortest, (a - 2) * (b - 1) + 2)


def test_strategies_that_do_not_apply_are_refused():
    with pytest.raises(bg.InputError, match="no strategy is known"):
        es.Strategy(es.Game(24, 10))
    with pytest.raises(bg.InputError, match="does not cover"):
        es.Strategy(es.Game(9, 4), es.families()["b3"])
    with pytest.raises(bg.InputError, match="is no strategy"):
        es.Strategy(es.Game(9, 3), es.Family(a="3+", b=3, shapes=["any any any"]))
    with pytest.raises(bg.TooLargeError):
        es.Strategy(es.Game(10_000, 5)).lengths(progress=pytest.fail)
