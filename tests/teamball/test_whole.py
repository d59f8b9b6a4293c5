"""The tabled values were found independently, from the whole matrix."""

import pickle
from fractions import Fraction
from itertools import product

import pytest

import blockgames as bg
from blockgames.engine.model import ratios
from blockgames.engine.programs.floats import FloatSolver
from blockgames.teamball import Difference, Power, chance, solve
from blockgames.teamball.whole import game
from blockgames.teamball.whole import solver as players


def formations(text):
    return tuple(tuple(map(int, formation.split("-"))) for formation in text.split())


@pytest.mark.parametrize(
    ("sectors", "teams", "value", "a", "b"),
    [
        (3, (10, 10), "1/2", "2-5-3 3-5-2", None),
        (3, (11, 11), "1/2", "2-6-3 3-5-3", None),
        (3, (11, 10), "6/11", "2-6-3 3-5-3 3-6-2", "2-5-3"),
        (5, (10, 10), "1/2", "1-2-4-2-1 1-3-3-2-1 2-2-3-2-1", None),
        (5, (11, 11), "1/2", "1-2-4-3-1 2-3-3-2-1", None),
        (5, (11, 10), "4/7", "1-3-4-2-1 2-2-4-2-1 2-3-3-2-1", "1-2-3-3-1"),
        (7, (10, 10), "1/2", "1-1-2-2-2-1-1", None),
        (7, (11, 11), "1/2", "1-1-2-3-2-1-1 1-2-2-2-2-1-1", None),
        (7, (11, 10), "3/5", "1-1-2-3-2-1-1 1-2-2-2-2-1-1", "1-1-2-2-2-1-1"),
    ],
)
def test_the_table_of_optimal_formations(sectors, teams, value, a, b):
    solution = solve(sectors=sectors, players=teams)
    assert solution.certified
    assert solution.lower == solution.value == solution.upper == Fraction(value)
    assert solution.pure == (formations(a), formations(b or a))
    if sectors < 7:
        assert solve(sectors=sectors, players=teams, empty=True).value == solution.value


@pytest.mark.parametrize(("sectors", "value"), [(3, "5/9"), (5, "4/7"), (7, "8/13")])
def test_ten_against_nine(sectors, value):
    assert solve(sectors=sectors, players=(10, 9)).value == Fraction(value)


@pytest.mark.parametrize(("b", "count", "value"), [(10, 8008, 0.572727273), (8, 3003, 0.752156330)])
def test_seven_sectors_with_empty_ones(b, count, value):
    solution = solve(sectors=7, players=(11, b), empty=True)
    assert solution.certified
    assert solution.formation_counts == (12376, count)
    assert solution.value == pytest.approx(value, abs=1e-9)
    assert solution.pure == ((), ())


def home_advantage(a, b):
    return (2 * a + 1) / (2 * a + b + 2)


def majority(a, b):
    return Fraction(1, 2) if a == b else int(a > b)


def check_against_the_whole_matrix(sectors, teams, rule, empty):
    rows, columns = (
        [f for f in product(range(not empty, total + 1), repeat=sectors) if sum(f) == total]
        for total in teams
    )
    chances = {(a, b): chance(a, b, rule=rule) for a in rows for b in columns}
    value = bg.solve([[chances[a, b] for b in columns] for a in rows]).value
    solution = solve(sectors=sectors, players=teams, rule=rule, empty=empty)
    assert solution.certified == isinstance(chances[rows[0], columns[0]], Fraction)
    slack = 0 if solution.certified else 1e-9
    first, second = solution.strategies
    lower = min(sum(p * chances[a, b] for a, p in first.items()) for b in columns)
    upper = max(sum(p * chances[a, b] for b, p in second.items()) for a in rows)
    for figure in (lower, upper, solution.value, solution.lower, solution.upper):
        assert abs(figure - value) <= slack
    assert solution.pure == (
        tuple(a for a in rows if all(chances[a, b] >= value - slack for b in columns)),
        tuple(b for b in columns if all(chances[a, b] <= value + slack for a in rows)),
    )


@pytest.mark.parametrize(
    "rule", [Power(1), Power(4), Power(2.5), Difference(1), home_advantage, majority]
)
@pytest.mark.parametrize(
    ("sectors", "teams", "empty"),
    [(3, (6, 5), True), (5, (2, 3), True), (5, (8, 7), False), (3, (3, 3), False)],
)
def test_the_whole_matrix_agrees(sectors, teams, rule, empty):
    check_against_the_whole_matrix(sectors, teams, rule, empty)


def test_the_exact_check_finds_what_floats_cannot_see(monkeypatch):
    def faint(a, b):
        return Fraction(1, 2) + (majority(a, b) - Fraction(1, 2)) / 10**30

    monkeypatch.setattr(ratios, "_AT_ONCE", 5)
    check_against_the_whole_matrix(3, (6, 5), faint, empty=True)


def test_a_solution_is_a_read_only_value():
    stages = []
    solution = solve(sectors=5, players=(11, 10), progress=lambda p: stages.append(p.stage))
    assert "certifying" in stages
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert "1-2-3-3-1" in solution._repr_html_()
    with pytest.raises(TypeError):
        solution.strategies[0][1, 1, 7, 1, 1] = 1


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"sectors": 4, "players": (11, 10)}, bg.InputError, "must be odd"),
        ({"sectors": 1, "players": (11, 10)}, bg.InputError, "at least 3"),
        ({"sectors": 5}, bg.InputError, "either players or strength"),
        ({"sectors": 5, "players": 11}, bg.InputError, "is a pair"),
        ({"sectors": 5, "players": (11, 9.5)}, bg.InputError, "B's players must be a whole"),
        ({"sectors": 5, "players": (11, 4)}, bg.InputError, "B has too few players"),
        ({"sectors": 3, "players": (10**9, 4)}, bg.TooLargeError, "more than 100 players"),
        ({"sectors": 11, "players": (60, 60)}, bg.TooLargeError, "the limit is 500,000"),
    ],
)
def test_refusals(options, error, cause):
    with pytest.raises(error, match=cause):
        solve(**options)


def test_too_many_ties_to_list(monkeypatch):
    monkeypatch.setattr(players, "_MOST_PAIRS", 1000)
    with pytest.raises(bg.TooLargeError, match="tie for best"):
        solve(sectors=5, players=(11, 10), rule=lambda a, b: Fraction(1, 2))


def test_exact_pivots_take_over_if_highs_finds_no_optimum(monkeypatch):
    monkeypatch.setattr(FloatSolver, "optimum", lambda _solver: None)
    check_against_the_whole_matrix(3, (6, 5), Power(2.5), empty=True)


def test_a_search_that_grows_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(game, "_MOST_GENERATED", 5)
    with pytest.raises(bg.TooLargeError, match="more than 5 formations"):
        solve(sectors=7, players=(11, 10), empty=True)
