"""A game needs only its players and its form. Values are checked against the plain matrix."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import blockgames as bg
from blockgames import engine
from outside_games import Bare, Blotto, ByFormula, blotto_matrix, kuhn_form, matrix_form

MATRIX = [[3, -1, 0], [-2, 4, 1]]
matrices = st.integers(1, 6).flatmap(
    lambda width: st.lists(
        st.lists(st.integers(-9, 9), min_size=width, max_size=width), min_size=1, max_size=6
    )
)


@given(matrices, st.sampled_from([1, 10**30, 10**400]))
def test_an_operator_in_python_gives_the_value_of_its_matrix(matrix, scale):
    scaled = [[scale * payoff for payoff in row] for row in matrix]
    assert bg.solve(Bare(matrix_form(scaled))).value == scale * bg.solve(matrix).value


@pytest.mark.parametrize("rules", [(5, 4, 3), (7, 3, 4), (6, 6, 3), (2, 9, 2)])
def test_the_manuals_game_agrees_with_its_matrix(rules):
    assert bg.solve(Blotto(*rules)).value == bg.solve(blotto_matrix(*rules)).value


def test_a_player_may_move_twice():
    solution = bg.solve(Bare(kuhn_form()))
    assert solution.value == Fraction(-1, 18)  # Kuhn (1950).
    assert solution.strategies[1]["Q after a bet"]["call"] == Fraction(1, 3)
    assert solution.probability_range("J", "bet") == (0, Fraction(1, 3))
    assert bg.solve(bg.normal_form(solution.game)).value == solution.value


def test_hands_are_settled_through_an_operator_in_python():
    def payoff(own, stake, other, guess):
        return stake * (1 if own > other else -1) * (2 if guess == stake % 3 else 1) - guess

    cards = 60
    labels = engine.ListedLabels(range(cards), [range(3)] * cards)
    blocks = []

    class Counted(ByFormula):
        def block(self, rows, columns):
            blocks.append(len(rows))
            return super().block(rows, columns)

    def entry(row, column):
        return (row // 3 != column // 3) * payoff(*divmod(row, 3), *divmod(column, 3))

    operator, unit = Counted((3 * cards,) * 2, entry), Fraction(1, cards * (cards - 1))
    form = engine.SequenceForm((labels.space(),) * 2, operator, unit, (labels,) * 2)
    listed = bg.BlockGame(range(cards), 1, range(3), payoff)
    assert bg.solve(Bare(form)).value == bg.solve(listed).value
    assert max(blocks) < 2 * cards

    operator.float_payoffs = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        bg.solve(Bare(form))


def test_questions_that_need_no_ability(tmp_path):
    solution, plain = bg.solve(Bare(matrix_form(MATRIX))), bg.solve(MATRIX)
    assert solution.action_values("move") == plain.action_values("row")
    assert solution.best_reply({0: 1}).guarantee == -1
    assert solution.is_unique()
    assert repr(solution.game) == "<Bare>"
    assert solution.game != Bare(solution.game.form)

    kuhn = bg.solve(Bare(kuhn_form()))
    kuhn.write_csv(tmp_path / "kuhn.csv")
    assert "B,K after a bet,call,1,1,\n" in (tmp_path / "kuhn.csv").read_text()
    with pytest.raises(bg.InputError, match="give the SequenceForm a reach"):
        kuhn.action_values("J")


def test_a_missing_ability_is_named(tmp_path):
    game = Bare(matrix_form(MATRIX))
    with pytest.raises(bg.InputError, match=r"Bare cannot be saved.*Savable.*from_description"):
        bg.solve(game).save(tmp_path / "bare.json")
    with pytest.raises(bg.InputError, match="Exportable, and define count_leaves and nodes"):
        bg.write_efg(game, tmp_path / "bare.efg")
    with pytest.raises(bg.InputError, match=r"engine\.Prunable$"):
        bg.dominance(game)
    assert list(tmp_path.iterdir()) == []


def test_export_and_dominance_once_they_are_added(tmp_path):
    matrix = [[3, -1], [-2, 4], [-5, -3]]

    class Able(Bare, engine.Exportable, engine.Prunable):
        def count_leaves(self):
            return 6

        def nodes(self):
            yield engine.Move(0, 0)
            for row in matrix:
                yield from [engine.Move(1, 0), *map(engine.Leaf, row)]

    game = Able(matrix_form(matrix))
    assert bg.dominance(game) == ({"move": (0, 1)}, {"move": (0, 1)})
    bg.write_efg(game, tmp_path / "able.efg")
    assert bg.solve(bg.read_game(tmp_path / "able.efg")).value == 1


@pytest.mark.parametrize("weights", [0.0, -1.0, np.nan, 1.0])
def test_a_games_own_guess_may_be_as_bad_as_it_likes(weights):
    class Guessing(Bare):
        def guess(self, progress):
            return [weights] * 12, np.full(12, weights)

    assert bg.solve(Guessing(kuhn_form())).value == Fraction(-1, 18)
    with pytest.raises(bg.InputError, match="two plans, of 2 and 3 weights"):
        bg.solve(Guessing(matrix_form(MATRIX)))


class ForgetsTheSign(ByFormula):
    def exact_payoffs(self, player, own, against):
        payoffs = super().exact_payoffs(player, own, against).tolist()
        return engine.Integers([-payoff if player else payoff for payoff in payoffs])


class GivesAList(ByFormula):
    def exact_payoffs(self, player, own, against):
        return super().exact_payoffs(player, own, against).tolist()


class InMachineWords(ByFormula):
    def exact_payoffs(self, player, own, against):
        matrix = np.array(MATRIX) if player == 0 else -np.array(MATRIX).T
        return engine.Integers(matrix[own] @ np.array(against.tolist(), dtype=np.int64))


class IgnoresOwn(ByFormula):
    def exact_payoffs(self, player, own, against):
        return super().exact_payoffs(player, np.arange(self.shape[player]), against)


class GivesADenseBlock(ByFormula):
    def block(self, rows, columns):
        return np.zeros((len(rows), len(columns)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"unit": 0.5}, "a positive Fraction"),
        ({"operator": np.array(MATRIX)}, "derive from PayoffOperator"),
        ({"operator": ByFormula((3, 2), max)}, r"shape is \(2, 3\), not \(3, 2\)"),
        ({"operator": ForgetsTheSign((2, 3), max)}, "just what player 0 loses"),
        ({"operator": GivesAList((2, 3), max)}, "should return Integers"),
        ({"operator": InMachineWords((2, 3), max)}, "dtype=object"),
        ({"operator": IgnoresOwn((2, 3), max)}, "an entry for each of own"),
        ({"operator": GivesADenseBlock((2, 3), max)}, "should return a SparseMatrix"),
        ({"spaces": matrix_form(MATRIX).labels}, "a Space for each player"),
        ({"spaces": matrix_form(MATRIX).spaces[0]}, "a Space for each player"),
        ({"labels": (["move"], ["move"])}, "Labels for each player"),
        ({"labels": (engine.ListedLabels(["x"], ["abc"]),) * 2}, "2 sequences, and labels for 3"),
        ({"labels": (engine.ListedLabels("xy", "ab"),) * 2}, "1 sets, and labels for 2"),
    ],
)
def test_mistakes_in_a_form(change, cause):
    with pytest.raises(bg.InputError, match=f"Bare.sequence_form: .*{cause}"):
        bg.solve(Bare(replace(matrix_form(MATRIX), **change)))


@pytest.mark.parametrize("names", [("A",), ("A", "A"), "AB", ("A", "B", "C")])
def test_there_are_two_players(names):
    class Misnamed(Bare):
        players = names

    with pytest.raises(bg.InputError, match="Misnamed: players should be two different names"):
        bg.solve(Misnamed(matrix_form(MATRIX)))


@pytest.mark.parametrize(("leaves", "cause"), [(1, "ends before"), (3, "goes on after")])
def test_a_tree_with_the_wrong_number_of_children_is_not_written(leaves, cause, tmp_path):
    class Ragged(Bare, engine.Exportable):
        def count_leaves(self):
            return leaves

        def nodes(self):
            return iter([engine.Move(0, 0), *[engine.Leaf(0)] * leaves])

    with pytest.raises(bg.InputError, match=cause):
        bg.write_efg(Ragged(matrix_form(MATRIX)), tmp_path / "ragged.efg")
    assert list(tmp_path.iterdir()) == []


def test_spaces_and_matrices_take_what_numpy_gives():
    space = kuhn_form().spaces[0]
    assert engine.Space(space.starts(), space.parents()).parents().tolist() == [-1, 0, -1, 4, -1, 8]
    cells = np.array(MATRIX)
    operator = engine.SparseMatrix(cells.shape, *cells.nonzero(), cells[cells.nonzero()])
    game = Bare(replace(matrix_form(MATRIX), operator=operator))
    assert bg.solve(game).value == bg.solve(MATRIX).value
    with pytest.raises(bg.InputError, match="1 sets need as many parents, not 2"):
        game.form.labels[0].space([None, None])
