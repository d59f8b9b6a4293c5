from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import blockgames as bg
from blockgames._support.numbers import approximate, exact, parse, spell, whole


@pytest.mark.parametrize(
    "spelling",
    [
        *["0.04", ".04", "4%", " 4 % ", "4.%", "1/25", "2 / 50", "4e-2", "+.4E-1", "0.004e+1"],
        *[0.04, np.float64(0.04), np.float32(0.04), Decimal("0.04"), Fraction(1, 25)],
    ],
)
def test_every_spelling_is_the_same_exact_number(spelling):
    assert exact(spelling, "it") == Fraction(1, 25)


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        *[(text, "not a number") for text in ["", ".", "%", "1/-2", "1.5/2", "1e", "1_0", "1 2"]],
        *[(value, "not a number") for value in [float("nan"), float("inf"), None, 1j, [1]]],
        ("0,04", "decimal mark"),
        ("1/0", "divides by zero"),
        ("1e999999999", "exponent"),
        pytest.param("1" * 100_001, "digits", id="long"),
    ],
)
def test_what_is_no_number_is_refused_with_the_cause(spelling, cause):
    with pytest.raises(bg.InputError, match=f"^it: .*{cause}"):
        exact(spelling, "it")


@given(st.fractions())
def test_spelling_reads_back(number):
    assert spell(number) == str(number)
    assert parse(spell(number)) == number


def test_numbers_beyond_pythons_limits_on_text_and_floats():
    number = Fraction(10**5000 + 1, 3)
    assert parse(spell(number)) == number
    assert approximate(number) == "3.33333e+4999"


@pytest.mark.parametrize("sign", [1, -1])
def test_a_long_number_out_of_range_is_cut_short_in_the_message(sign):
    with pytest.raises(bg.InputError, match=r"^it must be at \w+ \d, not -?10{1,40}…0{1,40}$"):
        whole(sign * 10**5000, "it", least=0, most=9)
