import pytest

import blockgames as bg
from blockgames.bankroll import FLOOR, Outlook, chance_of_all


def outlooks(*chances):
    return (Outlook(chance, 1 - chance, 0.0, 1.0) for chance in chances)


@pytest.mark.parametrize(
    ("chances", "expected"),
    [((0.5, 0.25), 0.125), ((), 1.0), ((1e-200, 1e-200), FLOOR), ((FLOOR, 0.0), 0.0)],
)
def test_chances_multiply_down_to_the_floor(chances, expected):
    assert chance_of_all(outlooks(*chances)) == expected


@pytest.mark.parametrize(
    ("given", "cause"), [([0.5], "each visit, not float"), (*outlooks(0.5), "a list of outlooks")]
)
def test_only_a_list_of_outlooks_is_taken(given, cause):
    with pytest.raises(bg.InputError, match=cause):
        chance_of_all(given)
