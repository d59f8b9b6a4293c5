"""BML out, as bridge-markup reads it."""

import re
import warnings
from contextlib import suppress
from itertools import product

import pytest
from bml import bml, bss, html

import blockgames as bg
from blockgames import bidding
from blockgames.bidding.documents import outline
from blockgames.bridge import Auction
from blockgames.bridge.auction import CALLS

SEATS = {code: seats.replace("0", "1234") for seats, code in bss.SEAT_DICT.items()}
VULNERABILITIES = {code: sides for sides, code in bss.VUL_DICT.items()}
BOARDS = [*product("1234", ["NN", "NY", "YN", "YY"])]


def read(notes):
    """What bridge-markup finds in a text or a file: each sequence's description on each board."""
    parse = bml.content_from_string if isinstance(notes, str) else bml.content_from_file
    found, rows = {}, bss.to_systemdata(parse(notes))
    for row in sorted(rows, key=lambda row: (bool(row.desc), row.seat != "0", row.vul != "0")):
        for seat, sides in BOARDS:
            wanted = zip(VULNERABILITIES[row.vul], sides, strict=True)
            if seat in SEATS[row.seat] and all(one in ("0", side) for one, side in wanted):
                found.setdefault(" ".join(row.sequence), {})[seat, sides] = row.desc
    return {calls: boards for calls, boards in found.items() if not calls.endswith(")")}


def exported(text, **options):
    return read(bidding.to_bml(bidding.System(text), **options))


def explained(system, calls=()):
    """Every sequence that `explain` knows, whatever the opponents do."""
    for following in bidding.explain(system, Auction(calls)).next_calls:
        if following.call and (calls or following.call != "Pass"):
            own = (*calls, following.call)
            words = [{"Pass": "P", "X": "D", "XX": "R"}.get(call, call) for call in own]
            yield " ".join(f"({word})" if at % 2 else word for at, word in enumerate(words))
            for theirs in CALLS:
                with suppress(bg.InputError):  # The call is illegal, or ends the auction.
                    if system.rules(Auction([*own, theirs])):
                        yield from explained(system, (*own, theirs))


def test_a_finite_tree_is_whole_with_the_interference_that_it_expects():
    found = read(bidding.to_bml("tiny"))
    assert set(found) == set(explained(bidding.System.load("tiny")))
    assert set(found["1C (D) R"]) == set(BOARDS)
    assert found["1N (P) 2H"]["1", "NN"] == "!transfer: 5+ !s"
    assert found["1H"]["1", "NN"] == "12+ hcp, 5+ !h, longest(!h); unless 1S, 1N, 2C"


def test_sayc_keeps_its_defence_its_seats_and_every_rule(tmp_path):
    text = bidding.to_bml("sayc", depth=1)
    found = read(text)
    assert {seat for seat, _ in found["2S"]} == set("123")
    assert "takeout" in found["(1H) D"]["1", "NN"]
    assert "any one suit" in found["(1N) 2C"]["1", "NN"]
    assert '- table blackwood: 4N any "Blackwood" artificial forcing -> show_aces' in text
    assert "- notrump_range = 15-17 hcp" in text
    assert "the side's first 1 call" in text
    (tmp_path / "sayc.bml").write_text(text, "utf-8")
    html.bml2html(str(tmp_path / "sayc.bml"), str(tmp_path / "sayc.html"))
    assert "Standard American" in (tmp_path / "sayc.html").read_text("utf-8")


def test_seat_and_vulnerability_become_directives():
    found = exported("""
        table opening:
          1N  vulnerable, 15-17 hcp                       "strong"
          1N  not vulnerable, they.vulnerable, 10-12 hcp  "mini"
          1H  12+ hcp, 5+ H -> answers
          pass else
        table answers:
          2C  me.passed, 10+ hcp  "Drury" -> drury
          2C  not me.passed, 13+ hcp  "natural"
        table drury:
          2D  any  "light"
        table defence after (1S):
          X   vulnerable, not they.vulnerable, 14+ hcp
    """)

    def boards(calls, word):
        return {board for board, text in found[calls].items() if word in text}

    assert boards("1N", "strong") == {board for board in BOARDS if board[1][0] == "Y"}
    assert boards("1N", "mini") == {board for board in BOARDS if board[1] == "NY"}
    later_seats = {board for board in BOARDS if board[0] in "34"}
    assert boards("1H (P) 2C", "Drury") == boards("1H (P) 2C (P) 2D", "light") == later_seats
    assert boards("1H (P) 2C", "natural") == set(BOARDS) - later_seats
    assert boards("(1S) D", "14+") == {board for board in BOARDS if board[1] == "YN"}


RELAYS = "table opening:\n 1C any -> t0\n" + "".join(
    f'table t{n}:\n step 1  10+ hcp "relay {n}" unfinished -> t{n + 1}\n' for n in range(8)
)


def test_unfinished_rules_are_kept_however_deep():
    system = RELAYS + "table t8:\n pass any"
    found = exported(system)
    assert len(found) == 10
    assert found["1C (P) 1D (P) 1H"]["1", "NN"] == "relay 1: 10+ hcp"
    shallow = bidding.to_bml(bidding.System(system), depth=3)
    assert len(read(shallow)) == 3
    assert "1 call leads further" in shallow
    assert '"relay 7"' in shallow


def test_a_loop_of_tables_stops_at_the_usual_depth():
    found = exported("table opening:\n 1C any -> relay\ntable relay:\n step 1 any -> relay")
    assert max(found, key=len) == "1C (P) 1D (P) 1H (P) 1S"


def test_the_calls_of_an_opposing_system_are_followed():
    system = "table opening:\n 1C any\ntable interference:\n cheapest{N} any"
    theirs = bidding.System("table defence:\n 3S 7+ S\n pass else")
    assert "1C (3S) 3N" not in exported(system)
    assert "1C (3S) 3N" in exported(system, opponents=theirs)


@pytest.mark.parametrize(
    "words",
    [
        "#INCLUDE missing.bml",
        r"a\n#INCLUDE missing.bml",
        r"a\n\n#SEAT 4\n\n2C = false",
        r"a\n  #PASTE nothing\n#HIDE\n",
        r"\n// a\n// b\n2C = false",
        "a\u20282C = false\x852D = false\x0c#VUL YY",
        "= 1C 1D 1H 1S",
    ],
)
def test_users_text_stays_text(words):
    text = bidding.to_bml(
        bidding.System(f"""
            system "{words}"
            table opening:
              1C any "{words}"
              1D 40+ hcp "{words}"
              unfinished "{words}"
        """)
    )
    found = read(text)
    assert set(found) == {"1C"}
    assert set(found["1C"]) == set(BOARDS)
    assert found["1C"]["1", "NN"].replace(r"\n", " ").split() == words.replace(r"\n", " ").split()
    assert len(text.splitlines()) == text.count("\n")


def test_too_many_auctions_are_refused(monkeypatch):
    monkeypatch.setattr(outline, "MOST_AUCTIONS", 10)
    with pytest.raises(bg.TooLargeError, match="over 10 auctions to write; use a smaller depth"):
        bidding.to_bml("tiny")


def test_the_progress_callback_can_end_the_walk():
    def stop(progress):
        if progress.done > 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bidding.to_bml("sayc", progress=stop)


def test_the_command(run, tmp_path):
    assert run("bid export tiny --output tiny.bml") == "Wrote tiny.bml\n"
    assert run("bid export tiny") == (tmp_path / "tiny.bml").read_text("utf-8")
    assert "must end in .bml" in run("bid export tiny --output tiny.txt", status=2)
    assert "depth" in run("bid export tiny --depth 0", status=2)
    (tmp_path / "empty.bids").write_text("")
    assert "no call" in run("bid export empty.bids", status=2)


def imported(path):
    with warnings.catch_warnings(action="ignore"):
        return bidding.import_bml(path).system


def test_import_then_export_keeps_the_descriptions(tmp_path):
    blocks = [
        "1C = !F, either\n     (a) 12--14 HCP\n     (b) 18+ HCP\n1H = 11--17 HCP, 5+!h\n"
        "  1S = 4+!s, F\n  2C = natural\n1N = 15-17 hcp, balanced\n  (D)\n    R = !Rescue",
        "(1N)-\nD = penalty\n  P =",
        "#SEAT 34",
        "1H-\n2C = !Drury\n  2D = light",
    ]
    (tmp_path / "ours.bml").write_text(text := "\n\n".join(blocks) + "\n")
    assert read(bidding.to_bml(imported(tmp_path / "ours.bml"))) == read(text)


def is_legal(sequence):
    calls = [{"D": "X", "R": "XX"}.get(call, call) for call in re.findall(r"\w+", sequence)]
    with suppress(bg.InputError):
        return bool(Auction(calls))
    return False


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["wj", "blue", "defense"])
def test_real_notes_come_back(corpus, name):
    path = corpus / "bml" / "jdh8" / f"{name}.bml"
    before, after = read(path), read(bidding.to_bml(imported(path)))
    legal = [*filter(is_legal, before)]
    assert set(legal) <= set(after)
    assert sum(before[calls] == after[calls] for calls in legal) > 0.95 * len(legal)


@pytest.mark.parametrize(
    ("condition", "meaning"),
    [("7+ C, 10+ hcp or not vulnerable", "7+♣, 10+ hcp"), ("5+ S or 5+ H", "5+♠, 5+♥")],
)
def test_a_meaning_does_not_stand_for_a_condition_with_an_or(condition, meaning):
    system = bidding.System(f'table opening:\n  3C  {condition}  "{meaning}"')
    rows = [row for row in bidding.to_bml(system).splitlines() if row.startswith("3C")]
    assert {" or " in row for row in rows} == {True}
