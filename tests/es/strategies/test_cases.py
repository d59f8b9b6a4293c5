"""The table is read back from the LaTeX, and played out on real boards."""

import re
import shutil
import subprocess
from itertools import combinations_with_replacement

import pytest

import blockgames as bg
from blockgames import es
from real_families import matches

B3 = es.families()["b3"].shapes
FAMILIES = {
    **{name: family for name, family in es.families().items() if family.shapes},
    "one width": es.Family(a=7, b=3, shapes=[*B3, "9 9 any", "1 0 1"]),
    "even widths": es.Family(a="3+2k", b=3, shapes=[*B3, "even even odd"]),
    "steps of 2 and 3": es.Family(
        a="5+",
        b=5,
        shapes=[*es.families()["b5"].shapes, "1+2k 1 1+3k 1 even", "0 0 1+3k 1 1+2k"],
    ),
    "discovered": es.discover(4, period=4).family,
    "second player": es.discover(2, odd=True).family,
}


def read_gaps(text):
    found = re.findall(r"(\d+)(\^\{\+(\d*)\})?", text)
    return [least + (f"+{step or 1}k" if more else "") for least, more, step in found]


def read_tables(tex):
    """The shapes, and the lines of the opening's table and of each shape's."""
    sections = tex.split("\\subsubsection*")[1:]
    shapes = [read_gaps(section.split("$ = $")[1].split("$")[0]) for section in sections[1:]]
    line = r"(?m)^(none|rows? [\d-]+) & \$(.*?)\$ & (.*?) & (?:\$S_\{(\d+)\}\$)? &$"
    return shapes, [re.findall(line, section) for section in sections]


def gaps_of(game, board):
    return [len(run) for run in game.word(board).split("N")]


def grown(before, after):
    rows = [n + 1 for n, length in enumerate(after.rows) if (length,) != before.rows[n : n + 1]]
    return f"row {rows[0]}" if len(rows) == 1 else f"rows {rows[0]}--{rows[-1]}"


def replied(game, board, reply):
    """The one legal move that the words describe."""

    def descriptions(after):
        rows = grown(board, after)
        last = int(re.search(r"\d+$", rows)[0])
        cells = after.rows[last - 1] - sum(board.rows[last - 1 : last])
        left = gaps_of(game, after)[last - 1]
        return f"{rows} by {cells}", f"{rows} until $g_{{{last - 1}}} = {left}$"

    (after,) = (b for b in map(board.after, game.moves(board)) if reply in descriptions(b))
    return after


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_every_move_has_one_case_whose_reply_reaches_its_shape(family):
    shapes, (opening, *tables) = read_tables(es.prove(family).tex())
    assert len(shapes) == len(family.shapes)

    def fits(game, board, shape):
        return all(map(matches, shape, gaps_of(game, board)))

    def follow(game, table, move, board):
        cases = [c for c in table if c[0] == move and fits(game, board, read_gaps(c[1]))]
        ((_, _, reply, reached),) = cases
        after = board if reply == "none" else replied(game, board, reply)
        assert fits(game, after, shapes[int(reached) - 1])
        assert (reply == "none") == (move == "none" and family.winner == 2)

    for game in (es.Game(a, int(family.b)) for a in range(2, 11) if matches(family.a, a)):
        follow(game, opening, "none", es.Board())
        for rows in combinations_with_replacement(range(game.a - 1, -1, -1), game.b - 1):
            board = es.Board(rows)
            for shape, table in zip(shapes, tables, strict=True):
                for cell in game.moves(board) if fits(game, board, shape) else ():
                    follow(game, table, grown(board, board.after(cell)), board.after(cell))


def test_an_automaton_has_no_table():
    with pytest.raises(bg.InputError, match="automaton"):
        es.prove("odd").tex()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX with TikZ")
def test_latex_compiles_the_proofs_and_the_boards(tmp_path):
    boards = [(2, 2, []), (9, 5, [3, 5, 1, 7]), (3, 3, [1, 2, 3]), (1001, 1001, range(900))]
    documents = [es.Game(a, b).tikz(es.Position(n), standalone=True) for a, b, n in boards]
    for document in documents + [es.prove(family).tex() for family in FAMILIES.values()]:
        (tmp_path / "one.tex").write_text(document, "ascii")
        command = ["pdflatex", "-halt-on-error", "one.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
