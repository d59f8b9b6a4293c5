from itertools import product

import pytest

from blockgames.bridge import Contract, imps


# From the scoring table of the Laws of Duplicate Bridge.
@pytest.mark.parametrize(
    ("contract", "tricks", "scores"),
    [
        ("1C", 7, (70, 70)),
        ("3NT", 10, (430, 630)),
        ("2HX", 8, (470, 670)),
        ("1NTXX", 8, (760, 1160)),
        ("6D", 12, (920, 1370)),
        ("7NTXX", 13, (2280, 2980)),
        ("4S", 8, (-100, -200)),
        ("4SX", 6, (-800, -1100)),
        ("7CXX", 0, (-7000, -7600)),
    ],
)
def test_scores(contract, tricks, scores):
    assert tuple(Contract(contract, "S").score(tricks, sides) for sides in ("EW", "NS")) == scores
    assert Contract(contract.lower(), "west").score(tricks, "All") == -scores[1]


def test_imps():
    differences = [0, 10, 20, -40, -50, 420, 430, 3990, 4000, 9000]
    assert list(map(imps, differences)) == [0, 0, 1, -1, -2, 9, 10, 23, 24, 24]


def test_every_score_agrees_with_endplay():
    types = pytest.importorskip("endplay.types")
    sides = {"None": types.Vul.none, "NS": types.Vul.ns, "EW": types.Vul.ew, "All": types.Vul.both}
    for level, strain, risk, seat, tricks in product(
        range(1, 8), ["C", "D", "H", "S", "NT"], ["", "X", "XX"], "NE", range(14)
    ):
        theirs = types.Contract(f"{level}{strain}{seat}{risk}")
        theirs.result = tricks - 6 - level
        for name, vulnerable in sides.items():
            expected = theirs.score(vulnerable) * (1 if seat == "N" else -1)
            assert Contract(f"{level}{strain}{risk}", seat).score(tricks, name) == expected


@pytest.mark.parametrize(
    ("text", "plain"), [("4C*", "4CX"), ("3NR", "3NXX"), ("3nt rdbl", "3NXX"), ("2DD", "2DX")]
)
def test_other_spellings_of_a_doubled_contract(text, plain):
    assert Contract(text, "N") == Contract(plain, "N")
