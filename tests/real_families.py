"""What a family of positions means, by enumeration of small boards."""

import re
from functools import cache
from itertools import combinations_with_replacement

from blockgames import es


@cache
def matches(token, number):
    """The meaning of a pattern, apart from the product's reading of it."""
    token = {"any": "0+", "even": "0+2k", "odd": "1+2k"}.get(token, token)
    least, plus, step = re.fullmatch(r"(\d+)(\+?)(\d*)k?", token).groups()
    return number in range(int(least), number + 1 if plus else int(least) + 1, int(step or 1))


def contains(family, game, board):
    word = game.word(board)
    if family.shapes:
        gaps = [len(run) for run in word.split("N")]
        return any(all(map(matches, shape.split(), gaps)) for shape in family.shapes)
    state = next(iter(family.states))
    for block in re.findall("..", word):
        if state != "-":
            state = family.states[state].split()[["EE", "EN", "NE", "NN"].index(block)]
    return len(word) % 2 == 0 and state in family.accept.split()


def has_reply(family, game, board):
    return any(contains(family, game, board.after(cell)) for cell in game.moves(board))


def works_by_enumeration(family, game):
    boards = map(es.Board, combinations_with_replacement(range(game.a - 1, -1, -1), game.b - 1))
    return contains(family, game, es.Board([2 - family.winner])) and all(
        has_reply(family, game, board.after(cell))
        for board in boards
        if contains(family, game, board)
        for cell in game.moves(board)
    )


def check_verdict(family, sizes):
    """A counterexample must be a real one, and a proof must hold on small boards."""
    flaw = es.prove(family).counterexample
    if flaw is None:
        games = [es.Game(a, b) for a, b in sizes if matches(family.a, a) and matches(family.b, b)]
        assert all(works_by_enumeration(family, game) for game in games)
        return True
    assert matches(family.a, flaw.game.a)
    assert matches(family.b, flaw.game.b)
    assert contains(family, flaw.game, flaw.board) == (flaw.move is not None)
    if flaw.move:
        assert not has_reply(family, flaw.game, flaw.board.after(flaw.move))
    else:
        assert flaw.board == es.Board([2 - family.winner])
    return False
