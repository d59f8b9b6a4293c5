from itertools import combinations

import pytest

from blockgames import endings

PLACES = {"top": 0, "middle": 1, "bottom": 2}


@pytest.fixture(scope="module")
def solution():
    return endings.Ending().solve("block")


def test_the_rules_for_the_lead_say_what_the_strategy_does(solution):
    summary = solution.summary()
    assert summary.legend == "x is the 6 or the 4."
    rules = {
        holding: play.card
        for play in summary.plays
        if play.seat == "East"
        for holding in play.holdings.split()
    }
    leads = [d for d in solution.decisions() if d.seat == "East" and len(d.cards) == 1]
    assert len(leads) > 60
    for lead in leads:
        blurred = lead.holding.replace("6", "x").replace("4", "x")
        place = rules.get(lead.holding) or rules.get(blurred, "bottom")
        assert [lead.holding[PLACES[place]]] == list(lead.cards)


def test_the_answers_cover_every_lead(solution):
    summary = solution.summary_of_answers("4jq")
    assert {play.after for play in summary.plays} == {"Q", "J", "4"}
    assert str(summary).startswith("After Q, South plays ")
    assert summary._repr_html_().count("<tr>") == 1 + len(summary.plays)


def test_weights_from_a_file(tmp_path):
    (path := tmp_path / "weights.csv").write_text("East;Weight\r\nA;0\r\n")
    weights = endings.read_weights(path, dummy="K53")
    holdings = endings.Ending("K53", weights=weights).holdings
    assert holdings == tuple(map("".join, combinations("QJT98764", 3)))
