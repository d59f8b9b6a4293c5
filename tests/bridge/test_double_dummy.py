import pytest
from endplay import dds, types

from blockgames import bidding
from blockgames.bridge import Auction, double_dummy, read_pbn
from blockgames.bridge.auction import STRAINS, numbered_board

VULNERABLE = dict(zip(["None", "All", "NS", "EW"], types.Vul, strict=True))


def entries(table):
    return {
        (seat, strain): table[types.Denom.find(strain), types.Player.find(seat)]
        for seat in "NESW"
        for strain in STRAINS
    }


@pytest.fixture(scope="module")
def tables():
    deals = map(str, bidding.deal(count=6, seed=3))
    return {deal: dds.calc_dd_table(types.Deal(deal)) for deal in deals}


def test_single_strains_agree_with_whole_tables(tables):
    deal, table = next(iter(tables.items()))
    for strain in STRAINS:
        expected = [entries(table)[seat, strain] for seat in "WNSE"]
        assert double_dummy.solve(deal, strain, "WNSE") == expected


def test_par_agrees_with_endplay(tables):
    for table in tables.values():
        for board in map(numbered_board, range(1, 17)):
            theirs = dds.par(table, VULNERABLE[board.vulnerable], types.Player.find(board.dealer))
            assert double_dummy.par(entries(table), board) == theirs.score


def test_the_dealer_wins_the_race_when_both_sides_make_the_same_bid():
    tricks = {(seat, strain): 6 + (strain == "N") for seat in "NESW" for strain in STRAINS}
    assert [double_dummy.par(tricks, Auction(dealer=seat)) for seat in "NESW"] == [90, -90] * 2


def test_unopposed_par_takes_the_better_declarer_and_may_pass():
    tricks = {(seat, strain): 6 for seat in "NS" for strain in STRAINS}
    assert double_dummy.par_unopposed(tricks, Auction()) == 0
    tricks |= {("S", "N"): 9, ("N", "D"): 10}
    assert double_dummy.par_unopposed(tricks, Auction(vulnerable="NS")) == 600


def test_boards_are_numbered_as_in_the_laws():
    for number in range(1, 34):
        board = numbered_board(number)
        assert VULNERABLE[board.vulnerable] == types.Vul.from_board(number)
        assert types.Player.find(board.dealer) == types.Player.from_board(number)


@pytest.mark.corpus
def test_the_tricks_and_par_of_a_real_file(corpus):
    records = [r for r in read_pbn(corpus / "pbn" / "endplay_example2.pbn") if r.double_dummy]
    assert len(records) > 250
    for record in records:
        side, score = record.tags["optimumscore"].split()
        expected = int(score) * (1 if side == "NS" else -1)
        assert double_dummy.par(record.double_dummy, record.auction) == expected
    solved = dds.calc_dd_table(types.Deal(str(records[0].deal)))
    assert records[0].double_dummy == entries(solved)
