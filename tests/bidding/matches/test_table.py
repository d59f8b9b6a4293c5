"""A system against the table. Expected scores are from the scoring table of the Laws."""

import csv
import pickle
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest
from endplay import dds, types
from scipy import stats

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction, Board, Deal, double_dummy, read_pbn, write_lin, write_pbn

# The first hand has 15 points and its partner 15, and the other two have 10 and 0.
HANDS = "AQ72.K5.KQ84.J63 KJ3.QT98.AT2.T98 T98.AJ7.J93.AKQ7 654.6432.765.542"
TEXT = """\
table opening:
  1N    15+ hcp  -> answer
  pass  else
table answer:
{}
table stop:
  pass  else
table choice:
  7N    25+ hcp
  pass  else
table defence:
  pass  else
table later:
  pass  else
table interference:
  X     25+ hcp
  pass  else
"""


def answering(*rules):
    """A system that opens 1N, and whose answers begin at line 5."""
    return bidding.System(TEXT.format("\n".join(f"  {rule}" for rule in rules)), name="ours")


TIMID, GAME = answering("pass else", "3N 20+ hcp"), answering("3N any -> stop")
OVERCALLS = bidding.System("table opening:\n  pass else\ntable defence:\n  2H 10+ hcp\n  pass else")


def record(calls, *, first="N", vulnerable="None", hands=HANDS, **tags):
    """A table at which `first` deals, and holds the first hand."""
    tags = {"Dealer": first, "Vulnerable": vulnerable, "Deal": f"{first}:{hands}"} | tags
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return text + (f'[Auction "{first}"]\n{calls}\n' if calls else "")


@pytest.fixture
def file_of(tmp_path):
    def file_of(*records, name="tables.pbn"):
        (tmp_path / name).write_text("\n".join(records))
        return tmp_path / name

    return file_of


@pytest.fixture
def asked(monkeypatch):
    """What the solver is asked. It says that nine tricks are made."""
    problems = []

    def solve(deal, strain, declarers):
        problems.append((strain, declarers))
        return [9] * len(declarers)

    monkeypatch.setattr(double_dummy, "solve", solve)
    return problems


@pytest.mark.parametrize(
    ("first", "vulnerable", "side", "scores", "imps"),
    [
        ("N", "EW", "NS", (150, 400), -6),
        ("S", "NS", "NS", (150, 600), -10),
        ("E", "NS", "EW", (-150, -400), -6),
        ("W", "EW", "EW", (-150, -600), -10),
    ],
)
def test_the_system_sits_for_the_side_that_bid(
    first, vulnerable, side, scores, imps, asked, file_of
):
    path = file_of(record("1N P 3N AP", first=first, vulnerable=vulnerable, Result="3"))
    [board] = bidding.compare_with_table(TIMID, path).boards
    assert (board.side, board.ours.auction.contract) == (side, f"1N by {first}")
    assert ((board.ours.score, board.table.score), board.imps) == (scores, imps)


def test_the_other_side_is_silent_whatever_the_system_would_do_there(asked, file_of):
    [board] = bidding.compare_with_table(TIMID, file_of(record("P 1H AP"))).boards
    assert (board.side, board.our_kind, board.imps) == ("EW", "passed out", -4)


def test_the_imps_are_those_that_endplay_gives(tmp_path):
    contracts = ["3N", "P 2S", "P P 4H", "P P P 1N", "6C", "P 5D", "1H P 2H", "P 1S P 4S"]
    write_pbn(
        path := tmp_path / "random.pbn",
        [
            Board(deal, Auction(f"{calls} P P P", dealer="NESW"[at // 2], vulnerable=vulnerable))
            for at, (deal, calls, vulnerable) in enumerate(
                zip(bidding.deal(count=8, seed=3), contracts, ["NS", "EW"] * 4, strict=True)
            )
        ],
    )

    def score(board, auction):
        calls = list(map(types.Bid, auction.calls))
        contract = types.Contract.from_auction(types.Player.find(auction.dealer), calls)
        if contract.is_passout():
            return 0
        assert contract.declarer.abbr in board.side
        position = types.Deal(str(board.deal), first=contract.declarer.lho, trump=contract.denom)
        contract.result = dds.analyse_start(position) - 6 - contract.level
        return contract.score(types.Vul.find(auction.vulnerable))

    with ThreadPoolExecutor(2) as pool:
        boards = bidding.compare_with_table("tiny", path, executor=pool).boards
    gains = [bg.bridge.imps(score(b, b.ours.auction) - score(b, b.table.auction)) for b in boards]
    assert [board.imps for board in boards] == gains
    assert {board.side for board in boards if board.imps} == {"NS", "EW"}


def tables_of(contracts_by_deal):
    deals = bidding.deal(count=len(contracts_by_deal), seed=5)
    for deal, contracts in zip(deals, contracts_by_deal, strict=True):
        yield from (record(f"{bid} AP", hands=str(deal)[2:]) for bid in contracts.split())


def test_a_second_table_with_the_same_result_does_not_narrow_the_interval(asked, file_of):
    records = list(tables_of(["3N", "1C", "6S", "2H", "4S", "3N", "7N"]))
    once = bidding.compare_with_table(TIMID, file_of(*records))
    twice = bidding.compare_with_table(TIMID, [file_of(*records, name=n) for n in "ab"])
    interval = stats.ttest_1samp([b.imps for b in once.boards], 0).confidence_interval(0.95)
    assert (len(twice.boards), twice.deals) == (14, 7)
    for found in (once, twice):
        assert (found.imps.low, found.imps.high) == pytest.approx(interval)


def test_the_interval_is_the_cluster_robust_one_of_liang_and_zeger(asked, file_of):
    path = file_of(*tables_of(["3N 3N 2N", "1C", "6S 7S", "2H 3H", "4S", "7N 6N 6N 5C"]))
    found = bidding.compare_with_table(TIMID, path, confidence="90%")
    mean, excess = fmean(board.imps for board in found.boards), Counter()
    for board in found.boards:
        excess[board.deal] += board.imps - mean
    error = (6 / 5 * sum(total**2 for total in excess.values())) ** 0.5 / 13
    expected = mean, *stats.t.interval(0.9, 5, mean, error)
    assert (found.imps.value, found.imps.low, found.imps.high) == pytest.approx(expected)


def test_one_deal_gives_no_interval(asked, file_of):
    found = bidding.compare_with_table(TIMID, file_of(record("3N AP"), record("1N AP")))
    assert (found.imps.value, found.imps.low) == (pytest.approx(-3), None)


def test_totals_by_kind(asked, file_of):
    bids = ["2N", "3S", "4D", "3N", "4H", "5C", "5N", "6C", "7N"]
    found = bidding.compare_with_table(GAME, file_of(*(record(f"{bid} AP") for bid in bids)))
    # 400 against 150, 140 and -50; against 400, -50, -100 and -100; against -150 and -200.
    assert [(t.table, t.ours, len(t.boards), t.imps) for t in found.by_kind] == [
        ("partscore", "game", 3, 6 + 6 + 10),
        ("game", "game", 4, 0 + 10 + 11 + 11),
        ("slam", "game", 2, 11 + 12),
    ]
    assert [found.reached(kind) for kind in ("partscore", "game", "slam")] == [
        (3, 3),
        (4, 4),
        (0, 2),
    ]
    with pytest.raises(bg.InputError, match="partscore, game or slam"):
        found.reached("slams")


@pytest.mark.parametrize(
    ("answer", "table", "seat", "call", "line", "last_bid"),
    [
        pytest.param("2N any -> choice", "3N", "N", "Pass", 10, 5, id="a refused invitation"),
        pytest.param("2N any -> stop", "3N", "S", "2N", 5, None, id="a sign-off"),
        pytest.param("3N any -> choice", "1N", "S", "3N", 5, None, id="too high"),
        pytest.param("3N any -> choice", "4S", "S", "3N", 5, None, id="another game"),
        pytest.param("6N any -> choice", "7N", "N", "Pass", 10, 5, id="a missed grand slam"),
        pytest.param("3N 20+ hcp", "1C", "S", "Pass", None, 2, id="off-system"),
    ],
)
def test_the_call_that_answers_for_a_board(
    answer, table, seat, call, line, last_bid, asked, file_of
):
    [board] = bidding.compare_with_table(answering(answer), file_of(record(f"{table} AP"))).boards
    made = board.decision
    assert (made.auction.seat, made.call, made.hand) == (seat, call, board.deal["NESW".index(seat)])
    assert [rule and rule.line.line for rule in (made.rule, made.last_bid)] == [line, last_bid]
    assert (made.off_system is None) == (line is not None)


def test_the_stronger_hand_answers_for_a_board_that_is_passed_out(asked, file_of):
    weak_first = "654.6432.765.542 AQ72.K5.KQ84.J63 KJ3.QT98.AT2.T98 T98.AJ7.J93.AKQ7"
    path = file_of(record("P P 1H AP", hands=weak_first))
    [board] = bidding.compare_with_table(TIMID, path).boards
    assert (board.decision.auction.seat, board.decision.rule.line.line) == ("S", 3)


def test_totals_by_rule(asked, file_of):
    bids = ["3N", "6N", "3N", "1N", "2C"]
    path = file_of(*(record(f"{bid} AP") for bid in bids))
    passing, inviting = bidding.compare_with_table(answering("2N any -> choice"), path).by_rule
    # 150 against 400, -150 and 400; against 150 and 110.
    assert (passing.line.line, passing.calls) == (10, ("Pass",))
    assert [board.imps for board in passing.boards] == [-6, -6, 7]
    assert [(t.line.line, t.calls, t.imps) for t in passing.by_last_bid] == [(5, ("2N",), -5)]
    assert (inviting.line.line, inviting.calls, inviting.imps) == (5, ("2N",), 1)
    assert inviting.by_last_bid == ()


def test_off_system_passes_are_totalled_apart(asked, file_of):
    path = file_of(record("3N AP"), record("P 1H AP"))
    found = bidding.compare_with_table(bidding.System("table opening:\n  1N 15+ hcp"), path)
    assert [(t.line and t.line.line, t.calls, t.is_off_system, t.imps) for t in found.by_rule] == [
        (2, ("1N",), True, -6),
        (None, (), True, -4),
    ]
    assert (found.boards_off_system, found.opponents_off_system) == (2, 0)
    assert found.imps_in_system is None


def test_every_record_is_taken_or_counted(asked, file_of):
    path = file_of(
        '[Event "Only a title"]\n',
        record("1N AP", hands="AQ72.K5.KQ84.J63 - - -"),
        record("", Contract="3NT", Declarer="N"),
        record("1N P 3N", Contract="3NT", Declarer="N"),
        record("AP"),
        record("1N X AP"),
        record("1N 2H 3N AP"),
        record("P 1H AP"),
        record("1N 1C AP"),
        record("3N AP", Contract="4S"),
        record("3N AP", Declarer="S"),
        record("3N AP", Contract="Pass"),
        record("3N AP", Board="8"),
        record("2N AP"),
    )
    with pytest.warns(bg.Notice) as notices:
        found = bidding.compare_with_table(TIMID, path, side="n-s", count=1)
    assert [board.name for board in found.boards] == ["8"]
    assert found.left_out == {
        "faulty": 4,
        "no whole deal": 1,
        "no auction": 1,
        "unfinished auction": 1,
        "passed out": 1,
        "other players": 1,
        "contested": 2,
        "past the count": 1,
    }
    assert len(notices) == 4


def test_a_contract_that_contradicts_its_auction_is_a_fault(file_of):
    path = file_of(record("3N AP", Contract="4S"))
    message = (
        "tables.pbn: line 1: the auction ends in 3N by N, but the contract is given as 4S by N"
    )
    with pytest.raises(bg.InputError, match=message):
        bidding.compare_with_table(TIMID, path, strict=True)


def test_a_player_is_followed_from_seat_to_seat(asked, file_of):
    path = file_of(
        record("3N AP", South="Ann", East="Bo"),
        record("P 1H AP", South="Ann", East="Bo"),
        record("3N AP", first="E", West="Ann", North="Bo"),
    )
    found = bidding.compare_with_table(TIMID, path, player="ann")
    assert ([b.side for b in found.boards], found.left_out) == (["NS", "EW"], {"other players": 1})


def test_contested_tables(asked, file_of):
    path = file_of(record("1N 4H X AP"), record("3N AP"))
    found = bidding.compare_with_table(TIMID, path, contested=True, opponents=OVERCALLS)
    fought, quiet = found.boards
    assert (fought.side, fought.ours.auction.contract) == ("NS", "2H by E")
    assert (fought.ours.score, fought.table.score, fought.imps) == (-140, 100, -6)
    assert (fought.our_kind, fought.table_kind) == ("defence", "defence")
    assert (fought.decision.auction.calls, fought.decision.call) == (("1N", "2H"), "Pass")
    assert quiet.ours.auction.contract == "1N by N"
    assert (found.contested_boards, found.imps_contested.value) == ((fought,), -6)

    [theirs] = bidding.compare_with_table(TIMID, path, contested=True, side="EW").boards
    assert (theirs.ours.auction.contract, theirs.table_kind) == ("1N by N", "game")
    assert theirs.imps == -2  # -150 against -100


def test_the_tricks_of_any_record_of_the_deal_need_no_solver(file_of, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    hands = file_of(record("", DoubleDummyTricks="9876A9876A3333333333"), name="hands.pbn")
    found = bidding.compare_with_table(TIMID, [file_of(record("4S AP")), hands])
    assert (found.solved, found.boards[0].table.tricks, found.imps.value) == (0, 8, 6)


def test_tricks_that_two_files_dispute_are_solved_afresh(asked, file_of):
    paths = [
        file_of(record("3N AP", DoubleDummyTricks=f"{tricks}876A9876A3333333333"), name=name)
        for name, tricks in (("a.pbn", 7), ("b.pbn", 8), ("c.pbn", 7))
    ]
    with pytest.warns(bg.Notice, match="b.pbn: line 1: .* differs from an earlier one"):
        found = bidding.compare_with_table(TIMID, paths)
    assert (asked, [board.table.tricks for board in found.boards]) == ([("N", "N")], [9] * 3)


def test_another_system_uses_the_checkpoint(asked, file_of, tmp_path):
    path, kept = file_of(record("P P 3H AP")), tmp_path / "kept"
    bidding.compare_with_table(TIMID, path, checkpoint=kept)
    assert sorted(asked) == [("H", "S"), ("N", "N")]
    hearts = bidding.System("table opening:\n  4H any")
    resumed = bidding.compare_with_table(hearts, path, checkpoint=kept)
    assert asked[2:] == [("H", "N")]
    assert resumed == bidding.compare_with_table(hearts, path)


def test_lin_gives_what_pbn_gives(asked, tmp_path):
    auction = Auction("1N P 3N P P P", dealer="W", vulnerable="EW")
    for write, name in ((write_pbn, "a.pbn"), (write_lin, "a.lin")):
        write(tmp_path / name, [Board(Deal.parse(f"W:{HANDS}"), auction)])
        [board] = bidding.compare_with_table(TIMID, tmp_path / name).boards
        assert (board.table.auction, board.side, board.imps) == (auction, "EW", -10)


def test_the_files_that_are_written(asked, file_of, tmp_path):
    path = file_of(record("3N AP", first="E", Board="=1+1"), record("2N AP", Board="=1+1"))
    found = bidding.compare_with_table(GAME, path)
    found.write_csv(tmp_path / "out.csv")
    _, row = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert None not in {*row, *row.values()}
    cells = [row[name] for name in ("board", "imps", "table_score", "deciding_call", "rule_line")]
    assert cells == ["'=1+1", "6", "150", "3N", "5"]
    found.write_pbn(tmp_path / "out.pbn")
    rooms = read_pbn(tmp_path / "out.pbn", strict=True)
    assert [(r.tags["board"], r.tags["east"], r.score) for r in rooms] == [
        ("1", "ours", None),
        ("1", "Table", None),
        ("2", "Silent", 400),
        ("2", "Table", 150),
    ]
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, r"tables.pbn: no table can be compared: passed out \(1\), contested \(1\)"),
        ({"player": "Cy"}, "no record has a player called 'Cy'"),
        ({"player": " "}, "name is empty"),
        ({"side": "N"}, "a side is NS or EW"),
        ({"opponents": "tiny"}, "only at contested tables"),
        ({"count": 0}, "count"),
        ({"confidence": 95}, "confidence"),
        ({"files": []}, "no file"),
        ({"files": ["a.pbn", "./a.pbn"]}, "given twice"),
    ],
)
def test_bad_requests(options, message, file_of):
    options = {"files": file_of(record("AP"), record("1N X AP"))} | options
    with pytest.raises(bg.InputError, match=message):
        bidding.compare_with_table(TIMID, **options)


@pytest.mark.corpus
def test_every_record_of_a_championship_is_accounted_for(asked, corpus):
    path = corpus / "experts" / "bermuda_bowl_2003.pbn"
    found = bidding.compare_with_table("tiny", path)
    assert len(found.boards) + sum(found.left_out.values()) == path.read_text().count("[Deal ")
    for totals in (found.by_kind, found.by_rule):
        assert sum(t.imps for t in totals) == pytest.approx(found.imps.value * len(found.boards))
