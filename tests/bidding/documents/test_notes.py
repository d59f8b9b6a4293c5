"""System notes, in a real browser."""

import re
from math import comb

import pytest

from blockgames import bidding
from blockgames.bridge import Auction

MARKUP = "</script><img src=x onerror=alert(1)> &amp; {{ 7 * 7 }}"
ROWS = """() => [...document.querySelectorAll("tr")].map((row) => ({
    ...row.closest("table").dataset,
    section: row.closest("details").id,
    cells: [...row.cells].map((cell) => cell.textContent.trim()),
}))"""
CALLS = {"Dbl": "X", "Rdbl": "XX", "?": None}


@pytest.fixture
def notes(open_page, tmp_path):
    def notes(system, device=None, **options):
        system = bidding.System(system) if "\n" in system else system
        bidding.write_notes(system, tmp_path / "notes.html", **options)
        return open_page(tmp_path / "notes.html", **(device or {}))

    return notes


def rows_after(page, auction):
    return {r["cells"][0]: r["cells"][1:] for r in page.evaluate(ROWS) if r["auction"] == auction}


@pytest.mark.slow
def test_every_example_makes_its_call_and_every_count_is_that_of_explain(notes):
    system = """
        include sayc
        table opening:
          1N  15-17 hcp, balanced -> over_1nt
          pass else
        table defence after (1H):
          use takeout_double(12)
        table later:
          pass any
    """
    rows, sayc, counts = notes(system, depth=3).evaluate(ROWS), bidding.System(system), {}
    assert len(rows) > 80
    for row in rows:
        printed, _, hand, figures = row["cells"]
        auction = Auction(row["auction"], vulnerable=row["vulnerable"])
        call = (
            CALLS.get(printed, printed)
            and Auction([*auction.calls, CALLS.get(printed, printed)]).calls[-1]
        )
        if auction not in counts:
            counts[auction] = {n.call: n for n in bidding.explain(sayc, auction).next_calls}
        hand = ".".join(suit[1:].strip("—") for suit in hand.split())
        for turn in range(len(auction), -1, -4):
            made = [*auction.calls, call][turn]
            assert sayc.bid(hand, auction.before(turn)).call == made
        percent, count = figures.strip("<>").split("%")
        assert int(count.replace(",", "")) == counts[auction][call].count
        assert float(percent) == pytest.approx(100 * counts[auction][call].share, abs=0.1)


def test_a_frequency_against_a_count_by_hand(notes):
    rows = rows_after(notes("table opening:\n 3S 7 S\n pass else"), "")
    sevens = comb(13, 7) * comb(39, 6)
    assert rows["3♠"][2] == f"{sevens / comb(52, 13):.2%}{sevens:,}"
    assert "7 spades" in rows["3♠"][0]


def test_a_shared_table_appears_once_and_its_link_unfolds_it(notes):
    page = notes("tiny")
    assert page.text_content("main").count("Table answers(3)") == 1
    assert rows_after(page, "1S Pass") == {}
    shared = page.locator('table[data-auction="1H Pass"]')
    assert not shared.is_visible()
    page.get_by_role("link", name="as after 1♥").click()
    assert shared.is_visible()
    caption = shared.locator("xpath=../p[1]").inner_text()
    assert "The figures hold after 1♥" in caption
    assert "also serves after 1♠" in caption
    assert set(rows_after(page, "1H X")) == {"Rdbl", "?"}


OVERCALLERS = """
    table opening:
      pass any
    table defence:
      1S  5+ S
      pass else
"""


@pytest.mark.parametrize("opponents", [None, bidding.System(OVERCALLERS)])
def test_no_finding_is_lost(notes, opponents):
    page = notes("tiny", depth=3, opponents=opponents)
    found = bidding.check("tiny", depth=3, opponents=opponents or "silent")
    faults = page.locator("details .fault").all_text_contents()
    assert len(faults) == len(found.faults) > 0
    assert page.locator(".remark").count() == len(found.findings) - len(found.faults)
    for fault in found.faults:
        assert any(f"{fault.count:,} hands" in text and str(fault.line) in text for text in faults)


def test_findings_stand_in_place(notes):
    page = notes("tiny")
    assert (
        "Gap after 1♠:"
        in page.locator('table[data-auction="1H Pass"]').locator("..").text_content()
    )
    assert "Forcing call with no answers" in rows_after(page, "")["2♣"][0]
    page = notes("table opening:\n 1C any\n 1D 12+ hcp")
    assert "Dead rule" in page.text_content("#s1")
    assert "1D 12+ hcp" in page.text_content("#left-out")


def test_rules_for_some_seats_and_vulnerabilities_are_shown(notes):
    page = notes("""
        let enough = 12+ hcp or (seat = 3, 9+ hcp)
        table opening:
          2S  not vulnerable, they.vulnerable, 5 S, 0-5 hcp
          1C  enough
          pass else
    """)
    assert set(rows_after(page, "Pass Pass")) >= {"1♣"}
    assert "9+ HCP" in rows_after(page, "Pass Pass")["1♣"][0]
    assert (
        "only they are vulnerable"
        in page.locator("details details", has_text="2♠").first.text_content()
    )
    page.check("#rules")
    page.get_by_role("link", name="enough").first.click()
    assert "seat = 3" in page.inner_text("#terms :target")


DRAFTS = """
    table opening:
      1N  15-17 hcp "strong" unfinished -> answers
      pass else
    table answers:
      2C  8+ hcp -> stayman
      unfinished "2D is to be agreed"
    table stayman:
      2H  4+ H
"""


def test_an_unfinished_rule_has_a_subtree_and_no_figures(notes):
    page = notes(DRAFTS)
    meaning, *figures = rows_after(page, "")["1NT"]
    assert ("unfinished" in meaning, "draft: 15-17 hcp" in meaning, figures) == (
        True,
        True,
        ["", ""],
    )
    assert "2♥" in rows_after(page, "1N Pass 2C Pass")
    assert "rest on unfinished rules" in page.text_content("#s3")
    assert "2D is to be agreed" in page.text_content("#s2")


def test_what_the_depth_left_out_is_said(notes):
    page = notes(DRAFTS, depth=2)
    assert "first 2 calls" in page.inner_text("#extent")
    assert "beyond the depth" in rows_after(page, "1N Pass")["2♣"][0]
    assert "2H 4+ H" in page.text_content("#left-out")


def test_users_text_stays_text(notes):
    rules = [
        f'1C 12+ hcp "{MARKUP}" forcing -> t',
        f'1D 40+ hcp "{MARKUP}"',
        f'unfinished "{MARKUP}"',
    ]
    page = notes("\n".join([f'system "{MARKUP}"', "table opening:", *rules, "table t:", "1H 4+ H"]))
    assert page.title() == page.inner_text("h1") == page.inner_text("strong") == MARKUP
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_it_fits_a_phone_and_prints_unfolded(notes):
    page = notes("tiny", device={"viewport": {"width": 320, "height": 640}})
    page.click("#unfold")
    page.check("#remarks")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.click("#fold")
    assert not page.locator("tr").first.is_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A5"))) > 2
    assert page.locator("details[open]").count() == 0


def test_the_command(run, tmp_path):
    assert "Wrote notes.html" in run("bid notes hermans --output notes.html")
    assert "Opening bids" in (tmp_path / "notes.html").read_text("utf-8")
    assert "must end in .html" in run("bid notes tiny --output notes.pdf", status=2)


OVER_TINY = """
    include tiny
    extend table over_notrump:
      3{s}  for s in majors: not s is C, s in majors, 10+ hcp, 1 s or s is D, 4 other s  "splinter"
"""


def test_words_come_first_and_the_source_has_no_constants(notes):
    page = notes(OVER_TINY)
    page.click("#unfold")
    row = page.locator("tr", has_text="splinter").first
    assert "10+ HCP, 4 spades, 1 heart" in row.inner_text()
    assert "hcp" not in row.inner_text()
    page.check("#rules")
    assert row.locator(".meaning small").inner_text().strip() == "10+ hcp, 1 ♥, 4 other ♥"


def test_the_search_finds_calls_by_auction_or_by_words(notes):
    page = notes("tiny")

    def found(query):
        page.fill("#search", query)
        return page.locator("tr:visible th").all_inner_texts()

    folded = found("")
    assert found("1n-2h") == ["2♥", "2♠"]
    assert found("TRANSFER spades")[0] == "2♥"
    assert found("no such words") == []
    assert page.inner_text("#found") == "No calls match."
    assert found("") == folded


def test_the_summary_has_the_openings_and_prints_on_one_page(notes):
    rows = (
        f"{level}{{s}} for s in C D H S N: hcp = {5 * level} + rank(s) -> t"
        for level in range(1, 5)
    )
    answers = ('step {n} for n in 1..14: hcp = n "answer number {n} of many"',)
    page = notes("\n".join(["table opening:", *rows, "table t:", *answers]), depth=2)
    assert page.locator("#openings dt").count() == 20
    page.evaluate("() => { window.print = () => {} }")
    page.click("#print-summary")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_only_the_systems_own_files(notes):
    page = notes(OVER_TINY, own_only=True)
    assert [
        (row["auction"], row["cells"][0]) for row in page.evaluate(ROWS) if row["cells"][0] != "?"
    ] == [
        ("1N Pass", "3♥"),
        ("1N Pass", "3♠"),
    ]
    links = page.evaluate("[...document.links].map((link) => link.hash)")
    assert all(page.locator(link).count() for link in links)
