from decimal import Decimal

import pytest
from matplotlib.figure import Figure

import blockgames as bg
from blockgames.bankroll import staking

WAGER = bg.Wager(win=0.29, loss=0.30, commission="4%")
DOUBLING = {"bank": 1000, "target": 2000}
FLAT = {"Flat": 100}


@pytest.fixture
def plot(tmp_path, monkeypatch):
    def plot(visits, stakings):
        figures = []
        monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
        WAGER.plot(tmp_path / "a.png", visits=visits, stakings=stakings)
        return figures[0].axes[0]

    return plot


def test_the_curve_ends_at_the_reference_figure(plot):
    [curve] = plot(DOUBLING | {"deals": 500}, {"Best": range(25, 501, 25)}).lines
    assert curve.get_xydata()[-1] == pytest.approx([2000, 0.456614101404], abs=1e-12)


@pytest.mark.parametrize("deals", [None, 0, 30])
@pytest.mark.parametrize("stakes", [100, [100, 250]])
def test_each_point_is_the_chance_of_its_target(plot, stakes, deals):
    [curve] = plot(DOUBLING | {"deals": deals}, {"Mine": stakes}).lines
    for target, chance in zip(*curve.get_data(), strict=True):
        expected = WAGER.outlook(bank=1000, target=target, stakes=stakes, deals=deals).chance
        assert chance == pytest.approx(expected or float("nan"), nan_ok=True)


def test_numbers_may_have_any_spelling_and_lists_may_be_iterators(plot):
    visits = iter([DOUBLING, {"bank": "1e3", "target": Decimal(2000), "deals": None}])
    lines = plot(visits, {"Text": iter(["100", "500/2"]), "Floats": (250.0, 100.0)}).lines
    assert [list(line.get_ydata()) for line in lines] == [list(lines[0].get_ydata())] * 4


def test_every_curve_of_many_stakings_looks_different(plot):
    stakings = {f"Flat {stake}": stake for stake in range(100, 1000, 100)}
    axes = plot([DOUBLING, DOUBLING | {"deals": 1}], stakings)
    assert len({(line.get_color(), line.get_linestyle()) for line in axes.lines}) == 18
    assert axes.get_legend().get_texts()[-1].get_text() == "Flat 900; bank 1,000, 1 deal"


def test_dollars_in_a_name_are_not_mathematics(tmp_path):
    WAGER.plot(tmp_path / "a.svg", visits=DOUBLING, stakings={"$100 ^^ $200": [100, 200]})
    assert "$100 ^^ $200" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_question_at_the_limit_can_be_plotted(plot, monkeypatch):
    monkeypatch.setattr(staking, "MOST_BANKS", 500)
    assert plot(DOUBLING, FLAT).lines


@pytest.mark.parametrize("target", [20_000, 1_000_000])
def test_a_logarithmic_axis_ends_at_1(plot, target):
    axes = plot(DOUBLING | {"target": target}, FLAT)
    assert axes.get_yscale() == "log"
    assert 0 < axes.get_ylim()[0] < axes.get_ylim()[1] == 1


@pytest.mark.parametrize(
    ("visits", "stakings", "cause"),
    [
        ([], FLAT, "there must be a visit"),
        ([(1000, 2000)], FLAT, "visit 1: expected a mapping"),
        (None, FLAT, "visit 1: expected a mapping"),
        ([DOUBLING, {"bank": 1000}], FLAT, "visit 2: .* the keys bank, target"),
        (DOUBLING | {"deal": 5}, FLAT, "perhaps deals, not .*'deal'"),
        (DOUBLING | {"bank": 0}, FLAT, "visit 1: the bank must be more than 0"),
        (DOUBLING | {"deals": 1.5}, FLAT, "deals must be a whole number"),
        (DOUBLING | {"deals": 10**9}, {"Best": [100, 200]}, "too many"),
        (DOUBLING | {"target": 10**12}, FLAT, "different banks"),
        (DOUBLING | {"bank": "1e400"}, FLAT, "a plot shows sums of at most"),
        (DOUBLING, {}, "stakings must name at least one"),
        (DOUBLING, [100, 200], "stakings must name at least one"),
        (DOUBLING, {"Mine": "lots"}, "staking 'Mine': a stake: 'lots' is not a number"),
    ],
)
def test_a_bad_question_is_refused_before_any_point_is_found(tmp_path, visits, stakings, cause):
    steps = []
    with pytest.raises(bg.InputError, match=cause):
        WAGER.plot(tmp_path / "a.png", visits=visits, stakings=stakings, progress=steps.append)
    assert not any(step.done for step in steps)
    assert not any(tmp_path.iterdir())
