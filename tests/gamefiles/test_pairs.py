import warnings
from fractions import Fraction

import pytest

import blockgames as bg

DILEMMA = ((3, 0), (5, 1)), ((3, 5), (0, 1))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "game.csv").write_bytes(text.encode())
        with warnings.catch_warnings(action="ignore"):
            return bg.read_game(tmp_path / "game.csv", **options)

    return read


def tables(game):
    return game.payoffs, game.second_payoffs


@pytest.mark.parametrize("expected", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "(3,3),(0,5)\n(5,0),(1,1)",
        ",C,D\r\nC,(3, 3),(0, 5),\r\n\r\nD,(5, 0),(1, 1),\r\n",
        "Prisoners\n\n, Keep quiet, Confess\nKeep quiet, (3,3), (0,5)\nConfess, (5,0), (1,1)",
        ',C,D\nC,"(3,3)","(0,5)"\nD,"(5,0)","(1,1)"',
        ',C,D\nC,"3, 3","0, 5"\nD,"5, 0","1, 1"',
        ";C;D\nC;(3;3);(0;5)\nD;(5;0);(1;1)",
        ';C;D\nC;"3;3";"0;5"\nD;"5;0";"1;1"',
        "\tC\tD\nC\t3,0; 3,0\t0; 5\nD\t5; 0\t1; 1",
        "  C      D\nC [3, 3] [0, 5]\nD [5, 0] [1, 1]",
        "| | C | D |\n| C | 3, 3 | 0, 5 |\n| D | 5, 0 | 1, 1 |",
        ',C,D\n"Stay, quiet",(3,3) ,(0,5) \nD            ,(5,0) ,(1,1)',
        "|   | C      | D      |\n| C | (3, 3) | (0, 5) |\n| D | (5, 0) | (1, 1) |",
        "3.0,6/2;0,500%\n+5,0e0;1,1",
    ],
)
def test_pairs_as_they_are_typed(text, expected, read):
    game = read(text, pairs=expected)
    assert (tables(game), game.notices) == (DILEMMA, ())


@pytest.mark.parametrize(
    "text",
    [
        ',C,D\nC,"3,3","0,5"\nD,"5,0","1,1"',
        "3,3;0,5\n5,0;1,1",
        "3,3\t0,5\n5,0\t1,1",
    ],
)
def test_pairs_that_could_be_decimals_get_a_notice_until_the_mark_is_given(text, read):
    assert tables(read(text)) == tables(read(text, pairs=True)) == DILEMMA
    assert read(text).notices == read(text, pairs=True).notices
    assert "may be pairs of payoffs or decimals" in read(text).notices[0]
    assert (tables(read(text, decimal=".")), read(text, decimal=".").notices) == (DILEMMA, ())
    assert read(text, decimal=",").payoffs[0] == (Fraction(33, 10), Fraction(1, 2))


@pytest.mark.parametrize(
    ("text", "second"), [("3,2;1,5\n4,1;2,2", (2, 5)), ("100,100;0,0\n0,0;200,200", (100, 0))]
)
def test_cells_that_look_more_like_decimals_are_pairs_if_those_are_expected(text, second, read):
    assert read(text).total == 0
    assert read(text, pairs=True).second_payoffs[0] == second
    assert "may be pairs" in read(text, pairs=True).notices[0]


@pytest.mark.parametrize("text", ["3,0\n5,1\n\n3,5\n0,2", "0,35;0,65\n0,5;0,25", "(3,5);2\n1;(4)"])
def test_single_numbers_get_a_notice_where_pairs_are_expected(text, read):
    game = read(text, pairs=True)
    assert game.total == 0
    assert "Column pays what Row wins" in game.notices[-1]


def test_counts_in_brackets_are_no_pairs(read):
    text = ";A;B\nA;50%;65% (1,200)\nB;35%;50% (1,100)"
    assert read(text).payoffs[0] == (Fraction(1, 2), Fraction(13, 20))


@pytest.mark.parametrize(
    "text",
    [
        "  C    D\nC 3,3  0,5\nD 5,0  1,1",
        ",C,D\nC,3;3,0;5\nD,5;0,1;1",
        ",C,D\nC,3|3,0|5\nD,5|0,1|1",
    ],
)
def test_bare_pairs_are_not_split_where_pairs_are_expected(text, read):
    assert tables(read(text, pairs=True)) == DILEMMA


@pytest.mark.parametrize("decimal", [None, "."])
@pytest.mark.parametrize(("cell", "notices"), [("({},{})", 0), ('"{},{}"', 1)])
def test_expected_pairs_are_not_thousands(cell, notices, decimal, read):
    text = ",".join([cell] * 2).format(300, 300, 100, 500)
    game = read(text, pairs=True, decimal=decimal)
    assert (tables(game), len(game.notices)) == ((((300, 100),), ((300, 500),)), notices)


@pytest.mark.parametrize(
    ("text", "name", "payoff"),
    [
        ("\tA\tB\nSplit (2,1)\t(1,5%)\t(2,5%)\nX\t(3,5%)\t(1,2%)", "Split (2,1)", "-0.015"),
        (";A;B\nSplit (2,1);(1, 5);(2, 5)\nX;(3, 5);(1, 2)", "Split (2,1)", "1"),
        ("1 200,1 200,2\n2,2 100,1", "1", "1200"),
        ('"-0,5","1,5"\n"2,5","0,5"', "1", "-0.5"),
    ],
)
def test_what_only_looks_like_a_pair_is_left_alone(text, name, payoff, read):
    assert (read(text).rows[0], read(text).payoffs[0][0]) == (name, Fraction(payoff))


def test_pairs_with_a_constant_sum_are_solved(read):
    solution = bg.solve(read('"3,7","6,4"\n"5,5","2,8"'))
    assert (solution.value, solution.game.total) == (4, 10)
    assert bg.solve(read('"1,-1","-1,1"\n"-1,1","1,-1"')).value == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"3, 3","0, 5"\n"5, 0",1', "line 2, column 2: '1' is no pair"),
        ('"3, 3",,"0, 5"\n"5, 0","1, 1","2, 2"', "line 1, column 2: the cell is empty"),
        ("(3,3),(0,5)\n(5,0)", "line 2: 1 payoff, where another row has 2"),
        (',R,P,S\nR,-,"0,1","1,0"\nP,"1,0",-,"0,1"\nS,"0,1","1,0",-', "column 2: '-' is no pair"),
        ("(3,3,1),(0,5,2)\n(5,0,1),(1,1,1)", "line 1, column 1: .* for 3 players"),
        ("(3,3),(0,5)\n(5,0),(1,1/0)", "line 2, column 2: .* divides by zero"),
        (",C,D\nC,3,3,0,5\nD,5,0,1,1", "2 names for 4 columns.* in brackets"),
        (",C,D\nC,(3,3),(0,5)\nD,(5,O),(1,1)", r"line 3, column 2: '\(5,O\)' is no pair"),
        ('"3, 3, -1","0, 5, 10"', "for 3 players"),
    ],
)
def test_faulty_pairs_are_refused(text, cause, read):
    with pytest.raises(bg.InputError, match=cause):
        read(text, pairs=True)


@pytest.mark.parametrize(
    "body", ["3 3  5 1  0 5  1 1", '{ { "" 3 3 } { "" 5 1 } { "" 0 5 } { "" 1 1 } } 1 2 3 4']
)
def test_an_nfg_whose_sum_varies_after_some_cells(body, read):
    game = read('NFG 1 R "" { "R" "C" } { 2 2 }\n' + body)
    assert tables(game) == (((3, 0), (5, 1)), ((3, 5), (1, 1)))
    with pytest.raises(bg.InputError, match=r"add up to 6 at line 2, .* to 5 at line 2"):
        bg.solve(game)
