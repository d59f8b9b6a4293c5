"""Cards and reports, as results and as pages in a real browser."""

import hashlib
import random
import re
from itertools import pairwise

import pytest

import blockgames as bg
from blockgames.tiles.paigow.cards import phrases
from blockgames.tiles.paigow.language.sentences import read_sentence

GAME = bg.PaiGow()
MARKUP = "</title></table><img src=x onerror=alert(1)> # version 1"


@pytest.fixture(scope="module")
def card():
    foxwoods = GAME.way("foxwoods")
    foxwoods.name = MARKUP + "\nplay best high"
    return GAME.card(against=foxwoods, rules=10)


def check(card, game, against, most, tmp_path):
    """The file gives the card's figures, and every rule is short and helps."""
    texts = [rule.text for rule in card.way.rules]
    assert len(texts) <= most
    card.way.write(tmp_path / "card.way")
    assert game.evaluate(tmp_path / "card.way", against=against) == card.result == card.steps[-1]
    assert all(a.edge > b.edge for a, b in pairwise(card.steps[:-1]))
    for text in texts:
        assert len(read_sentence(text).conditions) + ("lay best" not in text) <= 3
    (tmp_path / "part.way").write_text("\n".join([*texts[:-1][:2], texts[-1]]))
    assert game.evaluate(tmp_path / "part.way", against=against) == card.steps[:2][-1]


def sheets(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_ten_rules_close_four_fifths_of_the_gap(card, tmp_path):
    check(card, GAME, "foxwoods", 10, tmp_path)
    assert card.closes >= 0.8
    enough = int(re.search(r"from rule (\d+) on", card.advice)[1])
    assert card.steps[enough - 1].edge < card.copying.edge <= card.steps[enough - 2].edge
    assert f"{float(card.closed_by(GAME.evaluate('jb-easy', against='foxwoods'))):.0%}" == "73%"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seat", "rules", "least"), [("player", 20, 0.9), ("banker", 10, 0.8), ("banker", 30, 0.9)]
)
def test_longer_cards_and_the_other_seat(seat, rules, least, tmp_path, open_page):
    game = bg.PaiGow(seat=seat)
    check(made := game.card(rules=rules), game, "foxwoods", rules, tmp_path)
    assert made.closes >= least
    made.write_html(tmp_path / "card.html")
    assert sheets(open_page(tmp_path / "card.html"), "Letter") == 1


@pytest.mark.slow
def test_a_card_for_other_rules_is_the_same_each_time(tmp_path):
    game = bg.PaiGow(seat="banker", split_gee_joon=True, commission=0, seen="12 2 H8 H8 9 5 11")
    first, second = (game.card(against="equilibrium", rules=2) for _ in range(2))
    check(first, game, "equilibrium", 2, tmp_path)
    assert first.way.text == second.way.text
    assert "worse than copying" in first.verdict


def test_any_sentence_of_a_card_is_read_with_all_its_tests():
    rng, layout, tests = random.Random(0), GAME.layout, list(phrases.tests())
    leads = [[one for one in tests if one.lead == lead] for lead in sorted({t.lead for t in tests})]
    for action in [*phrases.actions()] * 10:
        drawn = (rng.choice(rng.choice(leads)) for _ in range(action.free_tests))
        chosen = list({one.subject: one for one in drawn if phrases.suits(action, one)}.values())
        whole = read_sentence(phrases.sentence(action, chosen)).places(layout) >= 0
        parts = [read_sentence(phrases.sentence(action, [one])).places(layout) for one in chosen]
        assert all((part[whole] >= 0).all() for part in parts)


def test_one_rule_is_the_better_of_two():
    edges = [GAME.evaluate(way, against="foxwoods").edge for way in ("best-low", "best-high")]
    assert GAME.card(rules=1).result.edge == min(edges)


def test_the_cards_page(card, open_page, tmp_path):
    card.write_html(tmp_path / "card.html")
    page = open_page(tmp_path / "card.html", java_script_enabled=False)
    for row, rule, step in zip(
        page.locator("tbody tr").all(), card.way.rules, card.steps, strict=True
    ):
        assert rule.text in row.inner_text()
        assert f"{float(step.edge):.4%}" in row.inner_text()
        pips = [svg.get_attribute("aria-label").split()[-1] for svg in row.locator("svg").all()]
        assert GAME.read_tiles(pips) == rule.example.high + rule.example.low
        assert row.locator("circle").count() == sum(map(int, re.findall(r"\d", "".join(pips))))
    assert MARKUP in page.inner_text("main")
    assert page.locator("img").count() == 0
    assert sheets(page, "A4") == sheets(page, "Letter") == 1


def test_a_report_on_rules(open_page, tmp_path):
    title, text = MARKUP.partition(" #")[0], GAME.way("foxwoods").text.partition("\n")[2]
    (tmp_path / "<b>.way").write_text(f"{title}\n{text}")
    report = GAME.report(tmp_path / "<b>.way", against="jb-easy")
    assert report.results["banker"]["jb-easy"] == GAME.in_seat("banker").evaluate(
        "jb-easy", against="foxwoods"
    )
    report.write_html(tmp_path / "report.html")
    page = open_page(tmp_path / "report.html", viewport={"width": 360, "height": 640})
    assert page.title() == page.inner_text("h1") == f"Pai Gow: {title}"
    assert "<b>.way" in page.inner_text("main")
    assert page.locator("img, script, a").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("#rules tbody tr").count() == len(report.way.rules)
    for seat, figures in [
        ("player", ["216,908,016", "2.4228%", "1.6557%", "60952673/3681405000", "0.561465"]),
        ("banker", ["222,723,720", "\N{MINUS SIGN}0.1856%"]),
        ("leaks-player", ["0.7193%", "1.4746%", "H10 9 / H4 L7 (9 / 1)"]),
    ]:
        assert [one for one in figures if one not in page.inner_text(f"#{seat}")] == []
    report.way.write_csv(tmp_path / "way.csv")
    assert hashlib.sha256((tmp_path / "way.csv").read_bytes()).hexdigest() in page.inner_text(
        "main"
    )
    assert f"blockgames {bg.__version__}" in page.inner_text("main")
    assert sheets(page, "A4") <= 4


def test_a_report_gives_a_way_without_rules_in_full(open_page, tmp_path):
    report = GAME.report("equilibrium", own=True)
    report.write_html(tmp_path / "report.html")
    way = dict(GAME.way("best-low"))
    for line in open_page(tmp_path / "report.html").locator(".hands li").all_inner_texts():
        shares = dict(
            re.fullmatch(r"(.*?)(?: \((.*)\))?", one).groups("1") for one in line.split(", ")
        )
        way[GAME.read_hand(next(iter(shares)))] = shares
    assert GAME.diff(report.way, way).differences == ()
    assert report.audits["player"].concedes == 0
