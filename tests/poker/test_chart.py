"""The chart plays as its page reads."""

from collections import Counter

import numpy as np
import pytest

import blockgames as bg

RANKS = "23456789TJQKA"
MADE = "a straight", "a flush", "a straight flush"


def following(chart):
    """A reader of the page, who has only its words and its grids."""
    no_pair, one_pair, two_pairs, sets = (rule.grid for rule in chart.rules[:4])

    def cell(grid, row, column):
        if row not in grid.rows or column not in grid.columns:
            return grid.usual
        return grid.rows[row][grid.columns.index(column)]

    def reaches(side, entry):
        if entry[0] not in RANKS:
            return entry == "any"
        return [RANKS.index(rank) for rank in side] >= [RANKS.index(rank) for rank in entry]

    def low(holding):
        counts = Counter(RANKS[rank - 2] for rank in holding.ranks)
        singles, pairs, threes, fours, fives = (
            "".join(rank for rank, held in counts.items() if held == n) for n in range(1, 6)
        )
        made = next((option.low for option in holding.settings if option.high in MADE), None)
        side = singles[:2]
        if fives:
            return "KK" if pairs == "K" else "AA"
        if fours and (pairs or threes):
            return (pairs + threes) * 2
        if fours:
            return side if reaches(side, cell(sets, "Four of a kind", fours)) else fours * 2
        if len(threes) == 2 or len(threes + pairs) == 3:
            return (pairs or threes)[0] * 2
        if threes and pairs:
            return (
                side if reaches(side, cell(sets, "Full house, by its pair", pairs)) else pairs * 2
            )
        if threes:
            is_whole = reaches(side, cell(sets, "Three of a kind", threes))
            return made or (side if is_whole else threes + side[0])
        if len(pairs) == 2:
            return (
                side if reaches(side, cell(two_pairs, pairs[0] * 2, pairs[1] * 2)) else pairs[1] * 2
            )
        if pairs and made:
            top = "pair" if made[0] == made[1] else made[0]
            return side if reaches(side, cell(one_pair, pairs * 2, top)) else made
        if pairs:
            return side
        return made or [singles[int(at) - 1] for at in cell(no_pair, side, singles[2]).split("+")]

    return low


def check_words(game, chart):
    assert np.array_equal(game.way(following(chart)).plan.pure, chart.way.plan.pure)


@pytest.mark.parametrize(("seat", "against"), [("player", "foxwoods"), ("banker", "high-first")])
def test_the_chart_is_the_way_that_it_describes(seat, against):
    game = bg.PaiGowPoker(ranks=8, seat=seat)
    chart = game.chart(against=against)
    check_words(game, chart)
    assert chart.result == game.evaluate(chart, against=against)
    assert chart.copying.value < chart.result.value < chart.best.value
    assert 0 < chart.closes < 1


def test_a_chart_that_loses_to_copying_says_so():
    game = bg.PaiGowPoker(ranks=6, commission=0)
    chart = game.chart(against=bg.solve(game).strategies[0])
    assert chart.result.value < chart.copying.value
    assert "worse than copying" in chart.verdict
    assert chart.verdict in chart._repr_html_()


def test_the_page_has_the_edges_and_keeps_a_name_as_text(tmp_path, open_page):
    def opponent(holding):
        return holding.settings[0]

    opponent.__name__ = "<script>alert(1)</script>"
    chart = bg.PaiGowPoker(ranks=7).chart(against=opponent)
    chart.write_html(path := tmp_path / "chart.html")
    page = open_page(path, viewport={"width": 360, "height": 700})
    text = page.inner_text("body")
    assert all(f"{float(result.edge):.4%}" in text for result in (chart.result, chart.best))
    assert opponent.__name__ in text
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.slow
def test_the_full_chart_closes_nine_tenths_of_the_gap_on_one_sheet(tmp_path, open_page):
    game = bg.PaiGowPoker()
    chart = game.chart()
    check_words(game, chart)
    assert chart.closes > 0.9
    chart.write_html(path := tmp_path / "chart.html")
    for paper in ("A4", "Letter"):
        assert b"/Count 1\n" in open_page(path).pdf(format=paper, prefer_css_page_size=True)
