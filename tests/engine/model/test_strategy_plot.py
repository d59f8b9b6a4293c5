from contextlib import contextmanager

import pytest
from matplotlib.figure import Figure

import blockgames as bg


@pytest.fixture
def drawn(monkeypatch):
    """The figure of the next plot."""
    figure = Figure(layout="constrained")
    keep = contextmanager(lambda *_: (yield figure))
    monkeypatch.setattr("blockgames.engine.model.strategy_plot.drawing", keep)
    return figure


def test_each_situation_has_a_panel_whose_bars_are_the_probabilities(drawn):
    bg.solve(bg.examples.kuhn()).strategies[1].plot("kuhn.png")
    assert [axes.get_title() for axes in drawn.axes] == ["B after check", "B after bet"]
    assert [tick.get_text() for tick in drawn.axes[1].get_xticklabels()] == ["1", "2", "3"]
    keys = [key.get_text() for key in drawn.legends[0].get_texts()]
    heights = [top - bottom for top, _, bottom in (p.get_data() for p in drawn.axes[1].patches)]
    assert heights[keys.index("call")] == pytest.approx([0, 1 / 3, 1])
    assert heights[keys.index("fold")] == pytest.approx([1, 2 / 3, 0])


def test_situations_can_be_chosen(drawn):
    solution = bg.solve(bg.examples.leduc())
    solution.plot("leduc.png", after=["bet", "check bet call 3"])
    titles = [axes.get_title() for axes in drawn.axes]
    assert titles == ["A after check, bet, call, 3", "B after bet"]
    assert "2 of 96 situations" in drawn.get_suptitle()
    with pytest.raises(bg.InputError, match="no move comes after 'raise'"):
        solution.plot("leduc.png", after=["raise"])


def test_a_tuple_is_one_situation(drawn):
    bg.solve(bg.examples.kuhn()).plot("kuhn.png", after=("check", "bet"))
    assert [axes.get_title() for axes in drawn.axes] == ["A after check, bet"]


def test_a_player_gets_the_panels_that_the_other_does_not_need(drawn):
    bg.solve(bg.examples.chemin_de_fer()).plot("baccarat.png")
    assert len(drawn.axes) == 12


def test_names_stay_text(tmp_path):
    game = bg.MatrixGame([[1, 0], [0, 1]], rows=[r"$\bad{$", "_<b>"], title="$^$")
    bg.solve(game).plot(path := tmp_path / "plot.svg")
    assert "_&lt;b&gt;" in path.read_text()


def test_too_many_actions_are_refused(tmp_path):
    with pytest.raises(bg.InputError, match="different actions are played"):
        bg.solve(bg.PaiKau(6)).strategies[0].plot(tmp_path / "plot.png")
