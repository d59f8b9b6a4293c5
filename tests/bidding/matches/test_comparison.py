import csv
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest
from endplay import dds, types
from endplay.parsers import pbn
from scipy import stats

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Board, double_dummy, imps, read_pbn, write_pbn

OPENS = "table opening:\n  {}  15+ hcp -> stop\n  pass  else\ntable stop:\n  pass  else\n"
OPENS += "table later:\n  pass  else\n"
NOTRUMP, GAME = (bidding.System(OPENS.format(bid), name=f'say "{bid}"') for bid in ("1N", "3N"))

# North has 15 points, and the tags say that he takes nine tricks in notrump.
TAGGED = """\
[Board "5"]
[Dealer "N"]
[Vulnerable "NS"]
[Deal "N:AQ72.K5.KQ84.J63 KJ3.QT98.AT2.T98 T98.AJ7.J93.AKQ7 654.6432.765.542"]
[DoubleDummyTricks "9876A9876A3333333333"]
"""


@pytest.fixture
def asked(monkeypatch):
    """What the solver is asked. It says that nine tricks are made."""
    problems = []

    def solve(deal, strain, declarers):
        problems.append((deal, strain, declarers))
        return [9] * len(declarers)

    monkeypatch.setattr(double_dummy, "solve", solve)
    return problems


@pytest.fixture(scope="module")
def match():
    return bidding.compare("sayc", "tiny", count=12, opponents="sayc", par_boards=2)


def endplays_score(deal, auction):
    calls = [types.Bid(call) for call in auction.calls]
    contract = types.Contract.from_auction(types.Player.find(auction.dealer), calls)
    if contract.is_passout():
        return 0
    position = types.Deal(str(deal), first=contract.declarer.lho, trump=contract.denom)
    contract.result = dds.analyse_start(position) - 6 - contract.level
    score = contract.score(types.Vul.find(auction.vulnerable))
    return score if contract.declarer.abbr in "NS" else -score


def test_the_imps_and_their_interval_are_those_of_a_paired_t_test(match):
    gains = [
        imps(endplays_score(b.deal, b.first.auction) - endplays_score(b.deal, b.second.auction))
        for b in match.boards
    ]
    assert [board.imps for board in match.boards] == gains
    interval = stats.ttest_1samp(gains, 0).confidence_interval(0.95)
    assert (match.imps.value, match.imps.low, match.imps.high) == pytest.approx(
        (fmean(gains), *interval)
    )
    assert sum(swing.imps for swing in match.swings) == sum(gains) != 0


def test_each_call_is_the_systems_and_a_player_without_one_passes(match):
    systems = {"N": bidding.System.load("tiny"), "E": bidding.System.load("sayc")}
    systems |= {"S": systems["N"], "W": systems["E"]}
    for board in match.boards:
        auction = board.second.auction
        assert auction.is_over
        for at, call in enumerate(auction.calls):
            seat = auction.seat_of(at)
            made = systems[seat].bid(board.deal["NESW".index(seat)], auction.before(at)).call
            assert (made or "Pass", made is None) == (call, at in board.second.off_system_passes)
    assert match.boards_off_system[1] > match.boards_off_system[0]


def test_par_is_found_on_the_first_boards(match):
    assert [board.par is not None for board in match.boards] == [True] * 2 + [False] * 10
    distances = [abs(imps(board.second.score - board.par)) for board in match.boards[:2]]
    assert match.par_distance[1] == fmean(distances)


def test_the_result_without_the_boards_that_went_off_system(asked):
    match = bidding.compare("tiny", GAME, count=200, par_boards=0)
    kept = [board for board in match.boards if not board.first.off_system_passes]
    assert 0 < len(kept) == 200 - match.boards_off_system[0] < 200
    assert match.imps_in_system.value == pytest.approx(fmean(board.imps for board in kept))


def test_tags_that_two_records_dispute_are_solved_afresh(asked, tmp_path):
    (tmp_path / "two.pbn").write_text(TAGGED + "\n" + TAGGED.replace('"9876A', '"7876A'))
    with pytest.warns(bg.Notice, match="line 7: .* differs from an earlier one .* solved afresh"):
        [board] = bidding.compare(NOTRUMP, GAME, tmp_path / "two.pbn").boards
    assert (asked, board.second.tricks) == ([(str(board.deal), "N", "N")], 9)


def test_opponents_are_not_silent_for_their_name(asked):
    theirs = bidding.System('system "Silent"\ninclude sayc')
    bidding.compare(NOTRUMP, GAME, count=1, opponents=theirs)
    assert {declarers for _, _, declarers in asked} == {"NSEW"}


def test_only_what_decides_a_board_is_solved(asked):
    match = bidding.compare(NOTRUMP, GAME, count=100, par_boards=0)
    opened = [board for board in match.boards if board.first.auction.contract != "Pass"]
    assert asked == [(str(b.deal), "N", b.first.auction.contract[-1]) for b in opened]
    assert [(swing.auction, swing.calls) for swing in match.swings] == [((), ("1N", "3N"))]
    asked.clear()
    ties = bidding.compare(GAME, GAME, count=100, par_boards=0).imps
    assert (ties.value, ties.high) == (0, None)
    assert not asked


def test_a_files_own_tricks_need_no_solver(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    (tmp_path / "rooms.pbn").write_text(f'{TAGGED}\n{TAGGED}\n[Board "6"]\n')
    with pytest.warns(bg.Notice, match="no whole deal, the first at line 13"):
        match = bidding.compare(NOTRUMP, GAME, tmp_path / "rooms.pbn")
    [board] = match.boards
    assert (board.name, board.first.score, board.second.score, board.par) == ("5", 150, 600, 600)
    assert (match.imps.value, match.imps.low, match.par_distance) == (-10, None, (10, 0))
    with pytest.raises(bg.InputError, match=r'needs endplay.*pip install "\.\[bridge\]"'):
        bidding.compare(NOTRUMP, GAME, count=1)


def test_resuming_solves_nothing_twice(asked, tmp_path):
    def interrupt(progress):
        if progress.stage == "solving deals" and progress.done == 7:
            raise KeyboardInterrupt

    options = {"count": 60, "par_boards": 1, "checkpoint": tmp_path / "kept"}
    with pytest.raises(KeyboardInterrupt):
        bidding.compare(NOTRUMP, GAME, progress=interrupt, **options)
    assert len(asked) == 7
    resumed = bidding.compare(NOTRUMP, GAME, **options)
    bidding.compare(NOTRUMP, GAME, **options | {"count": 90})
    assert len(set(asked)) == len(asked)
    assert resumed == bidding.compare(NOTRUMP, GAME, count=60, par_boards=1)


def test_threads_give_the_same_result(match):
    with ThreadPoolExecutor(3) as pool:
        options = {"opponents": "sayc", "par_boards": 1, "executor": pool}
        threaded = bidding.compare("sayc", "tiny", count=4, **options)
    assert threaded.boards[0] == match.boards[0]
    assert [b.imps for b in threaded.boards] == [b.imps for b in match.boards[:4]]


def test_endplay_reads_what_we_write(match, tmp_path):
    match.write_pbn(tmp_path / "match.pbn")
    tables = [(board, one) for board in match.boards for one in (board.first, board.second)]
    for theirs, (board, one) in zip(
        pbn.loads((tmp_path / "match.pbn").read_text()), tables, strict=True
    ):
        assert (theirs.board_num, theirs.deal.to_pbn()) == (int(board.name), str(board.deal))
        assert theirs.auction == [types.Bid(call) for call in one.auction.calls]
        if one.tricks is not None:
            assert abs(theirs.contract.score(theirs.vul)) == abs(one.score)


@pytest.mark.parametrize("calls", ["", "1N P 2C", "P P P P"])
def test_endplay_reads_auctions_that_are_not_over(calls, tmp_path):
    auction = bg.bridge.Auction(calls, dealer="W", vulnerable="All")
    write_pbn(tmp_path / "deal.pbn", [Board(bidding.deal(seed=1)[0], auction)] * 2)
    _, theirs = pbn.loads((tmp_path / "deal.pbn").read_text())
    assert (theirs.dealer, theirs.vul) == (types.Player.west, types.Vul.both)
    assert theirs.auction == [types.Bid(call) for call in auction.calls]


def test_names_stay_text_in_the_files(asked, tmp_path):
    (tmp_path / "in.pbn").write_text(TAGGED.replace('"5"', '"=1+1"'))
    match = bidding.compare(NOTRUMP, GAME, tmp_path / "in.pbn")
    match.write_pbn(tmp_path / "out.pbn")
    match.write_csv(tmp_path / "out.csv")
    assert [r.tags["north"] for r in read_pbn(tmp_path / "out.pbn")] == ['say "1N"', 'say "3N"']
    [row] = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["board"], row["imps"], row["second_contract"]) == ("'=1+1", "-10", "3N by N")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count"),
        ({"count": 10**7}, "at most 1,000,000"),
        ({"deals": [], "seed": 1}, "seed is for random deals"),
        ({"deals": []}, "no deals"),
        ({"par_boards": -1}, "par"),
        ({"confidence": 95}, "confidence"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(bg.InputError, match=message):
        bidding.compare(NOTRUMP, GAME, **options)
