import ast
import inspect
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockgames import es
from blockgames.es.certificates import checker
from blockgames.es.strategies.compiled import compiled

TOKENS = ["0", "1", "2", "3", "any", "1+", "2+", "odd", "even", "2+2k", "1+3k"]


def unproved_certificate(family):
    own = compiled(family)
    rows, accepting = own.automaton.next, own.automaton.accepting
    return {
        "winner": family.winner,
        "a": own.widths.plus(1)._asdict(),
        "b": own.heights.plus(1)._asdict(),
        "states": [{"E": e, "N": n, "accepts": s in accepting} for s, (e, n) in enumerate(rows)],
    }


def test_the_checker_is_a_page_that_needs_nothing_of_ours():
    source = inspect.getsource(checker)
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert {node.module for node in imports} == {"collections.abc", "functools", "typing"}
    assert len(source.splitlines()) <= 80


@pytest.mark.parametrize(("a", "b"), [(2, 2), (7, 2), (2, 6), (6, 6), (4, 7)])
def test_the_transducer_makes_the_moves_of_the_board(a, b):
    game = es.Game(a, b)
    for board in map(es.Board, combinations_with_replacement(range(a - 1, -1, -1), b - 1)):
        runs = [("", "top")]
        for letter in game.word(board):
            steps = ((word, *step) for word, phase in runs for step in checker.MOVE[phase])
            runs = [(word + written, then) for word, read, written, then in steps if read == letter]
        moved = {word for word, phase in runs if phase == "end"}
        assert moved == {game.word(board.after(cell)) for cell in game.moves(board)}


@given(st.data())
def test_the_checker_and_the_prover_agree_on_changed_families(data):
    family = es.families()[data.draw(st.sampled_from(["b2-even", "b2-odd", "b3", "b4", "b5"]))]
    shapes = [shape.split() for shape in family.shapes]
    changed = data.draw(st.sampled_from(shapes)).copy()
    changed[data.draw(st.integers(0, len(changed) - 1))] = data.draw(st.sampled_from(TOKENS))
    a = data.draw(st.sampled_from([family.a, "2+", "6", "7+2k", "4+3k"]))
    mutant = es.Family(
        a=a, b=family.b, winner=family.winner, shapes=map(" ".join, [*shapes, changed])
    )
    assert (checker.fault(unproved_certificate(mutant)) is None) == es.prove(mutant).holds


def test_the_odd_family_is_proved_at_odd_sizes_for_player_1_only():
    odd = es.families()["odd"]
    for a, b, winner in product(["3+2k", "5+4k", "3+", "4"], ["3+2k", "7", "3+3k"], [1, 2]):
        family = es.Family(a=a, b=b, winner=winner, states=odd.states, accept=odd.accept)
        is_true = a in ("3+2k", "5+4k") and b in ("3+2k", "7") and winner == 1
        assert (checker.fault(unproved_certificate(family)) is None) == is_true


def test_a_flaw_on_a_wide_board_alone_is_found():
    family = es.Family(a="3+", b=3, shapes=[*es.families()["b3"].shapes, "700 0 any"])
    assert "no reply" in checker.fault(unproved_certificate(family))
