from fractions import Fraction

import pytest

import blockgames as bg

PAYOFFS = ((5, Fraction(-5, 2), 1), (-3, 4, 0))
NAMED, COUNTED = (("up", "down"), ("l", "m", "r")), (("1", "2"), ("1", "2", "3"))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "game.csv").write_bytes(text.encode())
        return bg.read_game(tmp_path / "game.csv", **options)

    return read


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("5,-2.5,1\n-3,4,0", COUNTED),
        ("\ufeff5;-2,5;1\r\n\r\n-3;4;0\r\n;;\r\n", COUNTED),
        ("5\t-5/2\t+1\r-3\t4.0\t0e0\r", COUNTED),
        (" 5  \N{MINUS SIGN}2.5  1\n-3   4    0\n", COUNTED),
        ('"5","-2,5","1",\n"-3","4","0",\n', COUNTED),
        ("5,(2.50),1\n(3),4,0", COUNTED),
        ("My game\n# from a book, p. 3\n5,-2.5,1\n-3,4,0", COUNTED),
        ("My game; first draft\n\n5,-2.5,1\n-3,4,0", COUNTED),
        (",1,2,3\n1,5,-2.5,1\n2,-3,4,0", COUNTED),
        (",l,m,r\nup,5,-2.5,1\ndown,-3,4,0", NAMED),
        ("l,m,r\nup,5,-2.5,1\ndown,-3,4,0", NAMED),
        ("A \\ B | l | m | r\nup | 5 | -2.5 | 1\ndown | -3 | 4 | 0", NAMED),
        ("sep=;\nPayoffs;;;;\n;;;;\n;;l;m;r\n;up;5;-2,50;1\n;down;-3;4;0", NAMED),
        ("# 2 by 3\n\t5,-2.5,1\n\t-3,4,0\t", COUNTED),
        (",l,m,r\nup; a,5,-2.5,1\ndown; b,-3,4,0", (("up; a", "down; b"), NAMED[1])),
    ],
)
def test_the_same_matrix_however_it_is_saved(read, text, names):
    game = read(text)
    assert (game.payoffs, (game.rows, game.columns)) == (PAYOFFS, names)


@pytest.mark.parametrize(
    ("text", "options", "payoffs"),
    [
        ("7", {}, [[7]]),
        ("gain\n7\n9", {"labels": "columns"}, [[7], [9]]),
        ("up,7\ndown,9", {}, [[7], [9]]),
        ("l,r\n7,9", {}, [[7, 9]]),
        ('"1,200.5",3\n"2,000",4', {}, [["1200.5", 3], [2000, 4]]),
        ("1.200,5;3\n2.000;4", {}, [["1200.5", 3], [2000, 4]]),
        ("1.200,3\n7,4", {}, [["1.2", 3], [7, 4]]),
        ("1,200;3\n7;4", {"decimal": ","}, [["1.2", 3], [7, 4]]),
        ("1,200;3\n7;4", {"decimal": "."}, [[1200, 3], [7, 4]]),
        ("bid,10,20\n10,7,9\n20,8,6", {"labels": "both"}, [[7, 9], [8, 6]]),
        ("0,1\n7,9", {"labels": "columns"}, [[7, 9]]),
        ("#,l,r\n1,3,-1\n2,-2,4", {"labels": "both"}, [[3, -1], [-2, 4]]),
        ("l,r\n1,3,-1\n2,-2,4", {"labels": "both"}, [[3, -1], [-2, 4]]),
        ("up,3,-1\ndown,-2,4", {"labels": "rows"}, [[3, -1], [-2, 4]]),
        ("3,1\t\n2,4\t", {}, [[3, 1], [2, 4]]),
        ("3,7;6,4", {"decimal": ","}, [["3.7", "6.4"]]),
        ("0,1\n7,9", {"labels": "none"}, [[0, 1], [7, 9]]),
    ],
)
def test_small_shapes_marks_and_options(read, text, options, payoffs):
    assert read(text, **options).payoffs == bg.MatrixGame(payoffs).payoffs


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("0,1,2\n5,-2,1\n-3,4,0", r"first row \(0, 1, 2\)"),
        ("bid,10,25\nlow,7,9\nhigh,8,6", "first row .* was read as payoffs"),
        ("bid,low,high\n10,7,9\n25,8,6", "first column .* was read as payoffs"),
        (",l,r,Row min\nup,3,-1,-1\ndown,-2,4,-2", "'Row min' was read as an action"),
        (",l,r\nup,7,9\nTotal,7,9", "'Total' was read as an action"),
    ],
)
def test_what_may_have_been_misread_gets_a_notice(read, text, doubt):
    with pytest.warns(bg.Notice, match=doubt):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no payoffs"),
        ("a,b\nc,d", "no payoffs"),
        ("5,7\n3", "line 2: 1 payoffs, where another row has 2"),
        ("5,7,9\n3,,4", "line 2, column 2: the cell is empty"),
        (",7,9\n3,5,4", "the first cell is empty"),
        ("5,7\n3,x", "line 2, column 2: 'x' is not a number"),
        ("S,7\n3,4", "'S' is not a number; if names are meant"),
        ("NaN,7\nNaN,4", "line 1, column 1: 'NaN' is not a number"),
        ("inf,#DIV/0!\n3,4", "line 1, column 1"),
        ("$5,7\n$3,4", r"line 1, column 1: '\$5'"),
        ("1,200;3\n7;4", "whether the mark in '1,200' is a decimal one"),
        ("1.200;3\n7;4", "whether the mark"),
        ("1.5;2,5\n7;4", "whether the mark"),
        (",l,m\nup,7,9,1\ndown,8,6,1", "2 names for 3 columns"),
        ('5,"7\n3,4', "not valid CSV"),
        ("1e9999,1", "exponent"),
        (",B,B\n,1,2\nU,3,-1\nD,-2,4", "line 2: the row has no name"),
        (",L,R\nX,5k,2k\nU,3,-1", "line 2, column 2: '5k'"),
        (",L,R\nX,,\nU,3,-1", "line 2: 0 payoffs"),
        ('"3,7","6,4"\n"5,5","2,8"', "both players' payoffs"),
        ('"1,-1",3\n"2,5",4', "'1,-1' is not a number"),
        ("1,000, 2,000\n3,000, -1,500", "'000' looks like part of a number"),
        ("3,1;\n2,4;", "line 1"),
    ],
)
def test_a_doubtful_or_faulty_table_is_refused(read, text, cause):
    with pytest.raises(bg.InputError, match=cause):
        read(text)


def test_a_table_past_the_limit_is_refused_before_it_is_read(read):
    with pytest.raises(bg.TooLargeError, match="more than 10,000,000 cells"):
        read(("1," * 3200 + "x\n") * 3200)
