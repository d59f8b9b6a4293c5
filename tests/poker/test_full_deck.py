"""All 13 ranks. But for the Wizard of Odds' figures, these come from a separate C++ program."""

from fractions import Fraction

import pytest

import blockgames as bg

pytestmark = pytest.mark.slow

VALUE = Fraction(
    -212438919066493411136419703182729252563570732967691849741843,
    16700857575797777352077608392327792185504102615872320657221200,
)


@pytest.mark.parametrize(
    ("way", "wheel", "counts"),
    [
        ("high-first", "second", (2756874816456780, 2591726374503560, 2901857840254060)),
        ("low-first", "second", (2882572797735748, 2380510542433908, 2987375691044744)),
        ("foxwoods", "second", (2402482226669052, 3341113289015576, 2506863515529772)),
        ("foxwoods", "lowest", (2402491783820756, 3341087256920524, 2506879990473120)),
    ],
)
def test_a_way_against_itself(way, wheel, counts):
    result = bg.PaiGowPoker(wheel=wheel).evaluate(way, against=way)
    assert (result.win, result.push, result.loss) == counts


@pytest.mark.parametrize(
    ("way", "published", "with_wheel_second"),
    [
        ("foxwoods", [0.291195, 0.404958, 0.303847, 0.027212], 0.027211),
        ("best-reply", [0.292486, 0.404529, 0.302984, 0.025122], 0.025126),
    ],
)
def test_the_wizard_of_odds(way, published, with_wheel_second):
    result = bg.PaiGowPoker(wheel="lowest").evaluate(way, against="foxwoods")
    shares = [count / result.deals for count in (result.win, result.push, result.loss)]
    assert [round(float(share), 6) for share in (*shares, result.edge)] == published
    assert way == "foxwoods" or result.value == Fraction(-39859585143577, 1586626736772000)
    edge = bg.PaiGowPoker().evaluate(way, against="foxwoods").edge
    assert round(float(edge), 6) == with_wheel_second


@pytest.mark.parametrize(
    ("seat", "commission", "value"),
    [
        ("player", 0, VALUE),
        ("player", "5%", -0.027353641513023),
        ("banker", "5%", -0.002547431688767),
    ],
)
def test_what_a_seat_can_guarantee(seat, commission, value, tmp_path):
    solution = bg.solve(bg.PaiGowPoker(seat=seat, commission=commission))
    assert solution.value == (pytest.approx(value, abs=1e-15) if commission else value)
    solution.save(path := tmp_path / "solution.json")
    assert path.stat().st_size < 3 * 10**6
    assert bg.verify(path).certificate == solution.certificate
