from fractions import Fraction

import pytest

import blockgames as bg

PAYOFFS = ((5, Fraction(-5, 2), 1), (-3, 4, 0))
NAMED, COUNTED = (("up", "down"), ("l", "m", "r")), (("1", "2"), ("1", "2", "3"))
NAMES = "Aggro", "Control", "Combo"
LOOKS_LIKE_A_LIST = [[0, 0, 1], [0, 1, 2], [1, 0, 3], [1, 1, 4]]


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
        ("0,35;0,6\n0,7;0,45", {}, [["0.35", "0.6"], ["0.7", "0.45"]]),
        ("3/7,1/9\n1/9,7/3", {}, [["3/7", "1/9"], ["1/9", "7/3"]]),
        ("# Source: Owen, Game Theory, 1995\n,L,R\nU,7,9\nD,8,6", {}, [[7, 9], [8, 6]]),
        ("# Source: Owen, Game Theory, 1995\n7,9,1\n8,6,2", {}, [[7, 9, 1], [8, 6, 2]]),
        ("12.500%\t3%", {}, [["0.125", "0.03"]]),
        ("1.430\t3", {"decimal": ","}, [[1430, 3]]),
        ("a,b,c\n0,0,1\n0,1,2\n1,0,3\n1,1,4", {"labels": "columns"}, LOOKS_LIKE_A_LIST),
        ("# After Smith, who gave it\n7,9\n8,6", {}, [[7, 9], [8, 6]]),
        ("# note,,\n7,9,1\n8,6,2", {}, [[7, 9, 1], [8, 6, 2]]),
        ("# 2 by 3\n7 9 1 0\n8 6 2 0", {}, [[7, 9, 1, 0], [8, 6, 2, 0]]),
        ('# a "note\n,l,r\n"# 1",7,9\n"# 2",8,6', {}, [[7, 9], [8, 6]]),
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
        ("1,1,3\n2,1,-2\n1,2,-1\n2,2,4", "one row for each cell.* read as a matrix"),
        ("3,2;1,5\n4,1;2,2", "read as decimals, and not as pairs"),
        (',C,D\nC,"3,3","0,5"\nD,"5,0",1', "not as pairs"),
        (";A;B\nA;5,0;6,5\nB;3,5;5,0", "not as pairs"),
        (",Share,A,B\nA,30,50,40\nB,70,60,50", "'Share' has no mirror"),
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
        ("5,7\n3", "line 2: 1 payoff, where another row has 2"),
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
        ('"1,-1",3\n"2,5",4', "'1,-1' is not a number"),
        ("1,000, 2,000\n3,000, -1,500", "'000' looks like part of a number"),
        ("3,1;\n2,4;", "line 1"),
        ("1.430\t3\n7\t4", "whether the mark in '1.430' .* --decimal"),
        ("1.430 | 3\n7 | 4", "whether the mark"),
        (",A,B\nA,50%,0% (0-0)\nB,0% (0-0),50%", r"line 2, column 3: '0% \(0-0\)' is not"),
        (",C1,C2,C3\nA1,-,4,6\nA2,5,-,7\nA3,3,6,-", "do not add up to one total"),
        ("row,column,payoff\n1,1,3\n2,1,-2\n1,2,-1\n2,2,4", "one row for each cell"),
        ("up,1,3\ndown,1,-2\nup,2,-1\ndown,2,4", "one row for each cell"),
        ("up,l,3,-3\ndown,l,-2,2\nup,r,-1,1\ndown,r,4,-4", "one row for each cell"),
        (",a,b,pay\n0,1,1,3\n1,2,1,-2\n2,1,2,-1\n3,2,2,4", "one row for each cell"),
        ("a,b,pay\n1,2,3\n1,3,4\n2,1,7\n2,3,5\n3,1,6\n3,2,5", "one row for each cell"),
        ("# Smith,1995\n5,7\n3,4", "line 1: .* delete it if it is a comment"),
        ("up,7\n# Smith,ibid\ndown,4", "line 2, column 2: .* delete it if it is a comment"),
        (",A,B,C\nA,-,12,3\nB,30,-,9\nC,1,1,-", "do not add up to one total"),
        (",A,B,C\nA,-,,0.6\nB,0.6,-,0.5\nC,0.4,0.5,-", "line 2, column 3: the cell is empty"),
    ],
)
def test_a_doubtful_or_faulty_table_is_refused(read, text, cause):
    with pytest.raises(bg.InputError, match=cause):
        read(text)


def test_a_table_past_the_limit_is_refused_before_it_is_read(read):
    with pytest.raises(bg.TooLargeError, match="more than 10,000,000 cells"):
        read(("1," * 3200 + "x\n") * 3200)


@pytest.mark.parametrize(
    ("text", "options", "payoffs", "fate"),
    [
        (",L,R\n# 1 seed,5,0\n# 2 seed,0,1\nother,0,0", {}, [[5, 0], [0, 1], [0, 0]], "a row"),
        (";L;R\n# 1;5;0\n# 2;0;1", {}, [[5, 0], [0, 1]], "a row"),
        ("# 1\t5\t0\n# 2\t0\t1", {"labels": "rows"}, [[5, 0], [0, 1]], "a row"),
        ("# of troops,10,20\n10,1,-1\n20,-1,2", {"labels": "both"}, [[1, -1], [-1, 2]], "a row"),
        ("# of troops,l,r\nfew,1,-1\nmany,-1,2", {}, [[1, -1], [-1, 2]], "a row"),
        ("5,0\n0,1\n# Smith, 1995", {}, [[5, 0], [0, 1]], "left out as a comment"),
        ("5,0\n# 7,7\n0,1", {}, [[5, 0], [0, 1]], "left out as a comment"),
    ],
)
def test_a_line_that_begins_with_a_hash_and_is_as_wide_as_the_table(
    read, text, options, payoffs, fate
):
    with pytest.warns(bg.Notice, match=f"begins with # .* {fate}"):
        assert read(text, **options).payoffs == bg.MatrixGame(payoffs).payoffs


def matchups(mirror, low, high):
    rows = [mirror, low, high], [high, mirror, low], [low, high, mirror]
    lines = [["", *NAMES], *([name, *row] for name, row in zip(NAMES, rows, strict=True))]
    return "\n".join(map(",".join, lines))


@pytest.mark.parametrize("mirror", ["", "-", "/", "\N{EM DASH}", "X", "N/A", "- (0-0)", "0% (0-0)"])
@pytest.mark.parametrize(
    ("low", "high", "even"),
    [
        ("0.35", "0.65", "1/2"),
        ("35%", "65% (13-7)", "1/2"),
        ("35.2", "64.7", "999/20"),
        ("4", "6", "5"),
        ("-2", "2", "0"),
    ],
)
def test_blank_mirror_cells_get_the_even_result(read, mirror, low, high, even):
    with pytest.warns(bg.Notice, match=f"mirror cells .* {even}$"):
        solution = bg.solve(read(matchups(mirror, low, high)))
    assert solution.value == Fraction(even)
    assert dict(solution.strategies[0]["row"]) == dict.fromkeys(NAMES, Fraction(1, 3))


@pytest.mark.parametrize(
    ("text", "payoffs"),
    [
        (",A,B,C\nA,,41,60\nB,58,,47\nC,43,52,", [[50, 41, 60], [58, 50, 47], [43, 52, 50]]),
        (",Ag,Co\nAggro,-,4\nControl,6,-", [[5, 4], [6, 5]]),
        (",b,a\nA,4,\nB,,6", [[4, 5], [5, 6]]),
        ("-,A,B\nA,5,4\nB,6,/", [[5, 4], [6, 5]]),
        (",4,7\n6,,2\n3,8,", [[5, 4, 7], [6, 5, 2], [3, 8, 5]]),
        ("/;4\n6;/", [[5, 4], [6, 5]]),
    ],
    ids=["sampled", "short names", "other order", "one blank", "no names", "slashes"],
)
def test_mirror_cells_are_found_by_name_or_on_the_diagonal(read, text, payoffs):
    with pytest.warns(bg.Notice, match="mirror cells"):
        assert read(text).payoffs == bg.MatrixGame(payoffs).payoffs


@pytest.mark.parametrize(
    "cell",
    ["65% (13-7)", "0.65 [13–7–2]", "65% (n=20)", "65%(20 games)", "13-7 (65%)", '"65%\n13-7"'],
)
def test_counts_beside_a_rate_are_passed_over(read, cell):
    assert read(matchups("50%", "35%", cell)).payoffs == read(matchups(".5", ".35", ".65")).payoffs


@pytest.mark.parametrize("text", ["X,0,2\nY,1,0", "x,y\n0,2\n1,0"])
def test_a_first_name_of_x_is_no_mirror_cell(read, text):
    with pytest.warns(bg.Notice, match="was read as payoffs"):
        assert read(text).payoffs == ((0, 2), (1, 0))


def test_a_column_that_is_no_opponent_is_named(read):
    with pytest.warns(bg.Notice) as notices:
        read(",A,B,Won\nA,-,4,4\nB,6,-,6")
    assert "'Won' has no mirror, and was read as an action" in str(notices[-1].message)


@pytest.mark.parametrize("mark", "-:/")
def test_cells_that_split_ten_games(read, mark):
    with pytest.warns(bg.Notice, match="the first number was read as the row's"):
        game = read(matchups("5-5", "3.5-6.5", "6.5-3.5").replace("-", mark))
    assert game.payoffs == read(matchups("5", "3.5", "6.5")).payoffs
