import csv
import subprocess
import sys
import warnings
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

import blockgames as bg
from blockgames import bidding, duplicate, endings, es, teamball

RESULTS = Path(__file__).parents[1] / "data/files/name_with_space.pbn"

WRITTEN = {
    "solution": lambda: bg.solve(bg.examples.kuhn()),
    "tiles": lambda: bg.solve(bg.PaiKau(5)),
    "ending": lambda: endings.Ending().solve("block"),
    "survey": lambda: es.survey([3, 4], [3]),
    "analysis": lambda: es.Analysis(es.Game(6, 4)),
    "schedule": lambda: duplicate.howell(2),
    "results": lambda: duplicate.read_results(RESULTS),
    "fit": lambda: duplicate.fit(duplicate.read_results(RESULTS)),
    "comparison": lambda: bidding.compare("tiny", "silent", count=3, par_boards=0),
}


@pytest.mark.parametrize("name", WRITTEN)
def test_the_frame_has_what_the_csv_file_has(name, tmp_path):
    with warnings.catch_warnings(action="ignore", category=bg.Notice):
        result = WRITTEN[name]()
    result.write_csv(path := tmp_path / "table.csv")
    header, *rows = csv.reader(path.read_text("utf-8").splitlines())
    frame = result.to_frame()
    assert (list(frame), len(frame)) == (header, len(rows))
    for written, cells in zip(rows, frame.astype(object).to_numpy(), strict=True):
        for text, cell in zip(written, cells, strict=True):
            if cell is None or cell != cell:
                assert text == ""
            else:
                assert text == str(cell) or float(text) == pytest.approx(cell)
    assert "<table>" in result._repr_html_()


def test_a_strategy_keeps_its_probabilities_in_a_frame():
    strategy = bg.solve(bg.examples.kuhn()).strategies[1]
    frame = strategy.to_frame()
    pd.testing.assert_frame_equal(pd.DataFrame(strategy), frame)
    found = {(at, action): p for at, action, p, _ in frame.itertuples(index=False)}
    assert found == {(str(at), a): p for at, shares in strategy.items() for a, p in shares.items()}
    assert found["2, bet", "call"] == Fraction(1, 3)


def test_names_of_any_type_are_written_as_text(tmp_path):
    game = bg.MatrixGame([[1, 0], [0, 1]], rows=[None, Fraction(-1, 2)], columns=[-1e-7, -3])
    bg.solve(game).write_csv(path := tmp_path / "table.csv")
    actions = [row["action"] for row in csv.DictReader(path.read_text().splitlines())]
    assert actions == ["None", "'-1/2", "'-1e-07", "-3"]


def test_other_tables():
    block = bg.examples.odds_evens().block("E E O", "E O O").to_frame()
    assert block.to_dict("index") == {"E": {"E": 0, "O": 1}, "O": {"E": 1, "O": 0}}
    audit = bg.PaiGow().audit("best-low")
    assert list(audit.to_frame().overall) == [leak.overall for leak in audit.leaks]
    teams = teamball.solve(sectors=3, players=(5, 4)).to_frame()
    assert teams.groupby("team").probability.sum().tolist() == [1, 1]


def test_the_view_is_short_and_names_stay_text(full_solution):
    assert full_solution.strategies[0]._repr_html_().count("<tr>") == 62
    strategy = bg.solve(bg.MatrixGame([[1]], rows=["<b>"])).strategies[0]
    assert "<td>&lt;b&gt;</td>" in strategy._repr_html_()


def test_pandas_and_openspiel_are_needed_only_where_they_are_used():
    script = """
import sys
sys.modules["pandas"] = sys.modules["open_spiel"] = sys.modules["pyspiel"] = None
import blockgames as bg
strategy = bg.solve(bg.examples.kuhn()).strategies[0]
strategy._repr_html_()
for needing in strategy.to_frame, lambda: bg.from_openspiel("kuhn_poker"):
    try:
        needing()
    except bg.InputError as error:
        print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "pip install pandas" in printed
    assert "pip install open_spiel" in printed
