import pytest
from matplotlib.figure import Figure

import blockgames as bg
from blockgames.teamball import plot_formations, plot_region


@pytest.fixture
def drawn(monkeypatch):
    """The axes of the figures that are saved."""
    axes = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: axes.extend(figure.axes))
    return axes


def test_each_team_lines_up_from_its_own_goal(drawn, tmp_path):
    plot_formations(tmp_path / "pitch.png", "3-1-0", "2-0-1")
    a, b = (dots.get_offsets()[:, 0].round().tolist() for dots in drawn[0].collections)
    assert (a, b) == ([0, 0, 0, 1], [0, 2, 2])


def test_divisible_strength_is_drawn_as_bars(drawn, tmp_path):
    plot_formations(tmp_path / "pitch.png", "0.5,2,1", "1,1,4")
    a, b = ([bar.get_height() for bar in bars] for bars in drawn[0].containers[-2:])
    assert [4 * height / b[0] for height in a + b] == pytest.approx([0.5, 2, 1, 4, 1, 1])


def test_the_edge_of_the_region_passes_through_the_limits(drawn, tmp_path):
    plot_region(tmp_path / "region.png", sectors=[5])
    ratios, powers = drawn[0].lines[0].get_data()
    assert powers[0] == pytest.approx(1.3319, abs=2e-3)
    assert ((powers > 1) == (ratios < 2.2129)).all()


@pytest.mark.parametrize("sectors", [5, [], [4]])
def test_bad_pitches(sectors, tmp_path):
    with pytest.raises(bg.InputError, match="sectors"):
        plot_region(tmp_path / "region.png", sectors=sectors)
