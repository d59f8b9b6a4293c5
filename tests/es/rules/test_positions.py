from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blockgames as bg
import real_sequences
from blockgames import es

permutations = st.integers(0, 14).flatmap(lambda n: st.permutations(range(1, n + 1)))


def pile_tops(numbers, covers):
    tops = []
    for number in numbers:
        pile = next((at for at, top in enumerate(tops) if covers(number, top)), len(tops))
        tops[pile : pile + 1] = [number]
    return set(tops)


@given(permutations)
def test_cells_and_rows_follow_the_definition(numbers):
    position, cells = es.Position(numbers), real_sequences.cells(numbers)
    assert list(position.cells) == cells
    rows = range(1, max((row for _, row in cells), default=0) + 1)
    assert position.board.rows == tuple(max(c for c, r in cells if r >= row) for row in rows)
    assert es.Position([-n for n in numbers]).board == position.board.transposed()


@given(permutations)
def test_the_ternary_word_lists_the_tops_of_the_piles(numbers):
    rising, falling = pile_tops(numbers, int.__lt__), pile_tops(numbers, int.__gt__)
    word = "".join(" RBP"[(n in rising) + 2 * (n in falling)] for n in sorted(rising | falling))
    board = es.Position(numbers).board
    assert board.ternary == word
    assert es.Board.from_ternary(word.lower()) == board


@given(permutations)
def test_every_form_converts_back(numbers):
    position, game = es.Position(numbers), es.Game(16, 15)
    assert es.Position(Fraction(n, 7) for n in numbers).permutation == tuple(numbers)
    assert es.Board.from_word(game.word(position.board)) == position.board
    assert es.Position.from_cells(position.cells).cells == position.cells
    assert es.Position.from_board(position.board).board == position.board


@given(permutations)
def test_legal_cells_are_those_that_some_number_shades(numbers):
    position = es.Position(numbers)
    game = es.Game(position.board.ascending + 1 + (len(numbers) < 1), position.board.descending + 2)
    shades = {
        n: real_sequences.cells([*numbers, n])[-1] for n in real_sequences.new_numbers(numbers)
    }
    legal = game.moves(position.board) + game.ending_moves(position.board)
    assert sorted(legal) == sorted(set(shades.values()))
    for cell in ((c, r) for c in range(1, game.a + 2) for r in range(1, game.b + 2)):
        if cell not in legal:
            with pytest.raises(bg.InputError):
                position.number_for(cell)
            continue
        assert real_sequences.cells([*numbers, position.number_for(cell)])[-1] == cell
        low, high = position.interval(cell)
        for number, shaded in shades.items():
            inside = (low is None or low < number) and (high is None or number < high)
            assert inside == (shaded == cell)


def test_only_ternary_words_of_permutations_are_read():
    real = {es.Position(p).board.ternary for p in real_sequences.in_play(es.Game(4, 4))}
    for word in (a + b + c for a in "RBP" for b in "RBP" for c in "RBP"):
        if word not in real:
            with pytest.raises(bg.InputError, match="no permutation"):
                es.Board.from_ternary(word)


def test_chosen_numbers_are_short_decimals():
    assert es.Position([1, 2]).number_for((2, 2)) == Fraction("1.5")
    assert es.Position(["1/3", "0.34"]).number_for((2, 2)) == Fraction("0.337")
    assert str(es.Position(["1/3", -0.25, 100])) == "1/3 -0.25 100"


def test_playing_leaves_the_earlier_position_alone():
    position = es.Position([2, 1])
    assert position.play(3) == es.Position([2, 1, 3])
    assert (position.numbers, position.board.rows, position.mover) == ((2, 1), (1, 1), 1)


@pytest.mark.parametrize(("normal", "winner"), [(False, 2), (True, 1)])
def test_the_entry_that_ends_the_game_decides_it(normal, winner):
    game = es.Game(3, 4, normal=normal)
    assert game.winner(es.Position([1, 2])) is None
    assert game.winner(es.Position([1, 2, 3])) == winner


def test_the_ending_entry_is_found_whatever_follows_it():
    game = es.Game(3, 4)
    assert game.ending_entry(es.Position([1, 2])) is None
    assert game.ending_entry(es.Position([5, 1, 2, 3, 4])) == 4


def test_only_a_game_that_goes_on_has_a_board_in_play():
    game = es.Game(4, 3)
    assert game.board_in_play(es.Position([2, 1])) == es.Board([1, 1])
    with pytest.raises(bg.InputError, match="the game is over: 3 entries descend"):
        game.board_in_play(es.Position([3, 2, 1]))


def test_drawings_tell_shaded_from_eliminated():
    game, position = es.Game(4, 4), es.Position([2, 3, 2.5])
    assert game.text(position).split("\n") == ["  1 2 3", "1 # # o", "2 x # o", "3 o o ."]
    tags = [element.tag.split("}")[1] for element in ElementTree.XML(game.svg(position)).iter()]
    assert (tags.count("rect") - 1, tags.count("circle")) == (3, 4)


def test_a_board_serves_for_a_position_and_a_text_for_numbers():
    game, position = es.Game(25, 4), es.Position("20 30 25")
    assert (game.moves(position), game.text(position)) == (
        game.moves(position.board),
        game.text(position.board),
    )
    assert es.Position("10").numbers == (10,)
    assert all(len(es.Game(a, 4).text(position).split("\n")[0]) < 80 for a in range(3, 50))


def test_a_huge_board_is_drawn_near_the_play():
    lines = es.Game(10_000, 10_000).text(es.Position(range(500))).split("\n")
    assert len(lines) < 12
    assert "… 494 495" in lines[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: es.Game(1, 5), "a must be at least 2"),
        (lambda: es.Game(4, 5, normal="false"), "True or False"),
        (lambda: es.Game(4.0, 5), "whole number"),
        (lambda: es.Game(10**7, 5), "at most 1,000,000"),
        (lambda: es.Position([1, "1.0"]), "1 has already been played"),
        (lambda: es.Board([1, 2]), "longer than the one above"),
        (lambda: es.Board().after((2, 1)), r"first move is \(1,1\)"),
        (lambda: es.Board([2]).after((1, 1)), "already eliminated"),
        (lambda: es.Board([1]).after((2, 2)), "out of reach"),
        (lambda: es.Board.from_word("ENS"), "no 'S'"),
        (lambda: es.Game(3, 3).word(es.Board([3])), "3 entries ascend"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(bg.InputError, match=message):
        call()
