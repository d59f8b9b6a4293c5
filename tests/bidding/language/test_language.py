import pickle
import re
from pathlib import Path

import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction
from blockgames.bridge.auction import CALLS

ANY_HAND = "AQ72.K5.T984.J63"
TINY = Path(bidding.__file__).with_name("systems") / "tiny.bids"

# It makes whatever call is asked of it, so that any auction can be tried on a last table.
OBLIGING = "table anything:\n" + "\n".join(
    f"{call} (me.bids = 0, {n} hcp) or (me.bids = 1, {n} = H + 6 * tens)"
    for n, call in enumerate(CALLS[:28])
)


def calls_at(auction, *rows, **board):
    """The calls of some rows, at the end of an auction."""
    calls = auction.split()[::-1]
    theirs, ours = (sum(call != "P" for call in calls[side::2]) for side in (0, 1))
    lines = [f"let now = we.bids = {ours}, they.bids = {theirs}, seat = {len(calls) % 4 + 1}"]
    for name in ("opening", "defence", "later"):
        lines += [f"table {name} after (any):", "use probe when now", "use anything when not now"]
    system = bidding.System("\n".join([*lines, OBLIGING, "table probe:", *rows]))
    return [rule.call for rule in system.rules(Auction(auction, **board))]


@pytest.mark.parametrize(
    ("auction", "row", "calls"),
    [
        ("1H P", "raise 2 any", ["3H"]),
        ("1H 2S", "raise 1 any", []),
        ("1N P", "raise 1 any", []),
        ("1H 2S", "step {1 + 2} any", ["3D"]),
        ("", "step 1 any", ["1C"]),
        ("1H 2D", "cheapest{s} for s in unbid: any", ["2S", "3C"]),
        ("1H P", "jump{s} for s in up(unbid): any", ["3C", "3D", "2S"]),
        ("1H P", "double jump{other partner.suit} any", ["3S"]),
        ("1C P", "game{s} for s in N partner.suit majors: any", ["3N", "5C", "4S", "4H"]),
        ("1D P", "2{above t} for s in minors: for t in s: t is C", ["2D"]),
        ("1D P", "2{below C} any", []),
        ("1D P", "cheapest{s} for s in suits: level = 1, jump = 0", ["1S", "1H"]),
        ("1D X", "XX if (X): any", ["XX"]),
        ("1D 1S", "X if (X | 1C..1H): any", []),
        ("1D 1S", "X if (1major): rank(rho.suit) > rank(partner.suit)", ["X"]),
        ("1D P 1H P 2H P", "4{agreed} agreed", ["4H"]),
        ("1D P 1H P 1S P", "4N agreed", []),
        (
            "1D P 1H P 1S P",
            "3{s} for s in partner.first_suit partner.suit me.suit: any",
            ["3D", "3S", "3H"],
        ),
        ("1D 1S 2C P", "3{s} for s in they.suits: lho.last(1suit), we.opened(1minor)", ["3S"]),
        ("1D 1S X 2S", "X partner.ever(X), contract.level = 2, they.declaring, not doubled", ["X"]),
        ("P P 1S P", "2C me.passed, not partner.passed, seat = 1", ["2C"]),
        ("1S", "X partner.suit >= 0", []),
    ],
)
def test_references_to_the_auction(auction, row, calls):
    assert calls_at(auction, row) == calls


@pytest.mark.parametrize(
    ("dealer", "sides", "calls"),
    [("N", "NS", ["2C"]), ("W", "NS", ["1C"]), ("S", "All", ["1C", "2C"])],
)
def test_vulnerability(dealer, sides, calls):
    rows = "1C vulnerable", "2C they.vulnerable"
    assert calls_at("P", *rows, dealer=dealer, vulnerable=sides) == calls


def test_what_partner_has_shown_includes_denials():
    system = bidding.System("""
        table opening:
          2C  20+ hcp
          1S  12+ hcp, 5+ S
          1C  12+ hcp  artificial -> answers
        table answers:
          step {partner.hcp.max}  any
          step {partner.S.max}    partner.shows(S < 5), not partner.shows(balanced)
          raise 1                 any
          3N                      hcp + partner.min(hcp) >= 22
    """)
    assert [rule.call for rule in system.rules("1C P")] == ["4N", "1N", "3N"]


def test_an_agreed_suit_switches_a_convention_on():
    system = bidding.System("""
        table opening:
          1{s} for s in majors: 5+ s -> answers(s, 4+ s)
        table answers(s, support):
          2N  support  "a raise of {s}" alert game forcing agree s
          1N  else
        table later:
          use keycards(agreed) when agreed
          pass not forced
        table keycards(s):
          4N  1+ kings(s)
    """)
    rule = system.bid(ANY_HAND, "1S P").rule
    assert (rule.meaning, rule.forcing, rule.alert) == ("a raise of S", "game", True)
    assert [(r.call, r.condition) for r in system.rules("1H P 2N P")] == [("4N", "1+ kings(H)")]
    assert [r.call for r in system.rules("1H P 1N P")] == ["Pass"]


@pytest.mark.parametrize(
    ("hand", "auction", "reason"),
    [
        (ANY_HAND, "1S", "no table after 1S"),
        (ANY_HAND, "1S 2H", "no table after 1S 2H"),
        (ANY_HAND, "3C P", "never calls 3C as dealer"),
        ("AKQ72.K5.K98.J63", "1S P", r"no rule of table answers\(fit\) \(tiny.bids, line 20\)"),
    ],
)
def test_off_system_is_never_a_pass(hand, auction, reason):
    bid = bidding.System.load("tiny").bid(hand, auction)
    assert bid.call is None
    assert re.search(reason, bid.off_system)


def openings(system):
    return {found.call: found.count for found in bidding.explain(system, "").next_calls}


def test_includes_can_be_overridden_and_extended(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "base.bids").write_text("include tiny\nlet good(s) = 3 top3(s)\n")
    (tmp_path / "ours.bids").write_text(
        'include "parts/base.bids"\ninclude tiny\nextend table opening:\n7N 37 hcp\n'
        "table over_notrump:\n3N any"
    )
    system = bidding.System.load(tmp_path / "ours.bids")
    found = openings(system)
    assert (found["7N"], found["2C"]) == (4, 2_690_418_908 - 4)
    assert found["2H"] == 3_692_333_970 - 3_511_175_850
    assert system.bid(ANY_HAND, "1N P").call == "3N"
    assert openings(pickle.loads(pickle.dumps(system))) == found


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\t").replace("\n", " \n\n").rstrip(),
        lambda text: text.replace("hcp", "HCP").replace("pass", "Pass").replace("table", "TABLE"),
        lambda text: text.replace("1N ", "1nt ").replace("15-17", "15–17").replace("6 H", "6\xa0♥"),
        lambda text: text.replace(", balanced", ", \\\n balanced").replace(
            '"transfer"', "“transfer”"
        ),
    ],
)
def test_other_ways_of_typing_a_system(tmp_path, change):
    (tmp_path / "mine.bids").write_bytes(change(TINY.read_text()).encode())
    assert openings(tmp_path / "mine.bids") == openings("tiny")


def test_a_version_1_system_still_opens():
    assert openings(Path(__file__).parents[2] / "data" / "system-v1.bids")["1N"] == 30_897_212_184


def test_building_from_python():
    built = bidding.SystemBuilder('Hermans "three"').let("flat", "all(s in suits: 2+ s)")
    built.table("opening").rule("1N", "15-17 hcp, flat", meaning="#1")
    built.rule("1C", "12-19 hcp, 4+ C", then="over_clubs")
    built.table("over_clubs", after=["pass"]).use("support", when="any")
    built.table("support").rule("raise 1", "6-9 hcp")
    assert openings(built.build()) == openings("hermans")
    assert built.build().bid("AQ72.95.T984.J63", "1C P").call == "2C"
    with pytest.raises(bg.InputError, match="one line"):
        built.rule("pass", "any\ntable opening:")


@pytest.mark.parametrize(
    ("row", "column", "message"),
    [
        ("1N 15-17 hcp balanced", 14, "put a comma between"),
        ("1N 15-17 hpc", 10, "did you mean hcp"),
        ("1N 17-15 hcp", 4, "smaller number first"),
        ("1N hcp 15-17", 8, "a range comes first"),
        ("1N 15 <= hcp <= 17", 14, "a range comes first"),
        ("1N hcp >= 12-14", 4, "is a range"),
        ("1N 5+ S & 4+ H", 9, "join conditions"),
        ("1N 22+ hcp, forcing", 13, "no comma before it"),
        ("1N contract.strain = N", 22, "is N"),
        ("let N = 5", 1, "built in"),
        ("1S 5+ s", 7, "the suit is S"),
        ("1S hcp", 4, "compare it"),
        ("1S 5+ balanced", 7, "a number is needed"),
        ("1S", 3, "give a condition"),
        ("8S any", 1, "start a rule with a call"),
        ("1N shape(4334)", 10, "add up to 13"),
        ("1N (5+ S, 5+ H", 15, r"a \) is missing"),
        ("1N stopper", 4, "takes 1 in brackets"),
        ("1N stopper (S)", 12, "no space"),
        ("1N any -> openin", 11, "did you mean opening"),
        ('1N any "to {t}"', 8, "not a variable"),
        ('1N any "strong', 8, "close the quotation"),
        ("1N any -> opening -> opening", 19, "already has its ->"),
        ("1{s} for s in S H 5+ s", 20, "a : is missing"),
        ("X if (1Z): any", 7, "names no calls"),
        ("1N partner.hcp > 3", 4, r"partner.hcp.min"),
        ("1N they.hcp.min > 3", 4, "not one of me, rho, partner, lho"),
        ("1N north.hcp > 3", 4, "only a condition for dealing"),
        ("1N 2.25 quick_tricks", 4, "neither a whole number nor a half"),
        ("1N shape(5(432))", 10, "add up to 13"),
        ("1N count(hcp) = 1", 10, "a condition is needed"),
        ("1N max(balanced) = 1", 8, "a number is needed"),
        ("step {n} for n in 5..1: any", 19, "smaller number first"),
        ("step {n} for n in 1..99: any", 19, "at most 41 numbers"),
        ("1N for n in balanced: any", 13, "this is a condition"),
        ("remove 1N", 1, "belongs under `extend table opening:`"),
        ("replace 1N 12-14 hcp", 21, "write replace CALL with RULE"),
        ("1N 99999999 hcp", 4, "at most 10,000"),
        ("use opening", 5, "use each other: opening -> opening"),
        ("table opening:", 7, "already defined at line 1"),
        ("let a = a", 1, "a -> a"),
        ("language 3", 10, "newer blockgames"),
        ("include sayk", 9, "did you mean sayc"),
        ('include "missing.bids"', 9, "cannot be read"),
        ("include tiny", 1, "replaces your opening"),
    ],
)
def test_errors_give_the_place_and_the_mend(row, column, message):
    with pytest.raises(bg.InputError, match=f"^mine, line 2, column {column}: .*{message}"):
        bidding.System(f"table opening:\n{row}\n", name="mine")


def test_a_wrong_argument_is_named_where_it_is_used():
    with pytest.warns(bg.Notice, match="line 4, column 3: this must be a suit"):
        system = bidding.System("table opening:\nuse other(3)\ntable other(s):\n1{s} any")
    with pytest.raises(bg.InputError, match="line 4, column 3: this must be a suit"):
        system.rules()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1{s} for s in majors: s = H", "write `is`"),
        ("1N stopper(majors)", "line 2, column 4: prelude.bids"),
        ("use others when level = 1", "only a rule with a call"),
    ],
)
def test_what_could_never_be_meant_is_refused(row, message):
    with pytest.warns(bg.Notice, match=message):
        system = bidding.System(f"table opening:\n{row}\ntable others:\npass any")
    with pytest.raises(bg.InputError, match=message):
        system.rules()


def test_a_range_may_follow_an_equals_sign():
    assert bidding.hands("hcp = 15-17") == bidding.hands("15-17 hcp") != bidding.hands("15+ hcp")


def test_a_condition_on_its_own_has_no_auction():
    with pytest.raises(bg.InputError, match="cannot refer to the auction"):
        bidding.deal("tiny", "1N P", south="hcp + partner.hcp.min >= 25")


def test_include_cycles_are_refused(tmp_path):
    (tmp_path / "a.bids").write_text('include "b.bids"')
    (tmp_path / "b.bids").write_text('\ninclude "./a.bids"')
    with pytest.raises(bg.InputError, match=r"b.bids, line 2.*a.bids -> b.bids -> a.bids"):
        bidding.System.load(tmp_path / "a.bids")


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"table t{n}:\nuse t{n + 1}\nuse t{n + 1}\n" for n in range(25))
        + "table t25:\npass any",
        "".join(f"table t{n}:\nuse t{n + 1}\n" for n in range(2000)) + "table t2000:\npass any",
        "".join(f"let a{n} = a{n + 1} or a{n + 1}\n" for n in range(35)) + "let a35 = forced",
        "".join(f"let a{n} = a{n + 1}\n" for n in range(2000)) + "let a2000 = any",
        "let a = " + "not " * 5000 + "any",
        "let a = " + "S + " * 5000 + "H",
        "table opening:\npass " + "".join(f"for s{n} in suits: " for n in range(40)) + "any",
    ],
    ids=range(7),
)
def test_runaway_expansion_is_refused(text):
    with pytest.raises(bg.TooLargeError, match="line"):
        bidding.System(text)


def test_a_meaning_may_hold_any_text():
    system = bidding.System('table opening:\n 1{s} for s in S: any "\\"{s}\\" \\{s}\\n\\\\n \\d"')
    assert system.rules()[0].meaning == '"S" {s}\n\\n \\d'


def test_a_row_of_unfinished_text_is_listed_and_is_no_rule():
    system = bidding.System('table opening:\n unfinished "ask Ann"\n pass else')
    assert [rule.call for rule in system.rules()] == ["Pass"]
    assert [line.line for line in bidding.check(system).unfinished_rules] == [2]


def test_a_message_cuts_a_very_long_name_short():
    with pytest.raises(bg.InputError, match=r"there is no table x{35}…x{35}\b"):
        bidding.System("table opening:\n  1N any -> " + "x" * 5000)
