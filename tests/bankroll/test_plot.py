from fractions import Fraction

import pytest
from matplotlib.figure import Figure

import blockgames as bg
from blockgames.bankroll import staking
from blockgames.bankroll.plot import plot_chances

WAGER = bg.Wager(win=0.29, loss=0.30, commission="4%")


@pytest.fixture
def plot(tmp_path, monkeypatch):
    def plot(target, deals, stakes):
        figures = []
        monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
        visit = Fraction(1000), Fraction(target), deals
        plot_chances(tmp_path / "a.png", WAGER, [visit], {"": list(map(Fraction, stakes))}, None)
        return figures[0].axes[0]

    return plot


def test_the_curve_ends_at_the_reference_figure(plot):
    [curve] = plot(2000, 500, range(25, 501, 25)).lines
    assert curve.get_xydata()[-1] == pytest.approx([2000, 0.456614101404], abs=1e-12)


def test_a_question_at_the_limit_can_be_plotted(plot, monkeypatch):
    monkeypatch.setattr(staking, "MOST_BANKS", 500)
    assert plot(2000, None, [100]).lines


@pytest.mark.parametrize("target", [20_000, 1_000_000])
def test_a_logarithmic_axis_ends_at_1(plot, target):
    axes = plot(target, None, [100])
    assert axes.get_yscale() == "log"
    assert 0 < axes.get_ylim()[0] < axes.get_ylim()[1] == 1
