import re
import socket
from xml.etree import ElementTree

import pytest

import blockgames as bg
from blockgames import duplicate

DEAL = "N:AQ72.K5.T984.J63 KJ3.QT98.AK2.T98 T98.AJ7.QJ3.AKQ7 654.6432.765.542"
DOCTYPE = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE USEBIO SYSTEM "{}">\n'


def element(name, *children, attributes="", **texts):
    inner = "".join(f"<{tag.upper()}>{text}</{tag.upper()}>" for tag, text in texts.items())
    return f"<{name} {attributes}>{inner}{''.join(children)}</{name}>\n"


def line(north_south, east_west, score, **play):
    pairs = {"ns_pair_number": north_south, "ew_pair_number": east_west}
    return element("TRAVELLER_LINE", **pairs, score=score, **play)


def board(number, *lines):
    return element("BOARD", *lines, board_number=number)


def event(*children, after="", **texts):
    return element("USEBIO", element("EVENT", *children, **texts), after)


def hands(number):
    suits = ("spades", "hearts", "diamonds", "clubs")
    seats = zip(("North", "East", "South", "West"), DEAL[2:].split(), strict=True)
    written = (
        element("HAND", direction=seat, **dict(zip(suits, hand.split("."), strict=True)))
        for seat, hand in seats
    )
    return element("HANDSET", board(number, *sorted(written)))


TRAVELLER = board(2, line(1, 2, 620), line(3, 4, -100))


@pytest.fixture
def results(tmp_path):
    def results(text, **options):
        (tmp_path / "club.xml").write_text(text, "utf-8")
        return duplicate.read_results(tmp_path / "club.xml", **options)

    return results


def test_a_board_has_its_deal_and_its_traveller(read):
    [record] = read(event(TRAVELLER, after=hands(2), date="01/02/2026"), "club.xml")
    assert (str(record.deal), record.auction.dealer, record.auction.vulnerable) == (DEAL, "E", "NS")
    assert record.tables["scoretable"] == (
        (1, {"pairid_ns": "1", "pairid_ew": "2", "score_ns": "620"}),
        (2, {"pairid_ns": "3", "pairid_ew": "4", "score_ns": "-100"}),
    )


def test_hands_alone_are_boards_too(read):
    assert str(read(element("USEBIO", hands(1)), "hands.xml")[0].deal) == DEAL


def test_two_winners_with_the_same_numbers_are_different_pairs(results):
    pairs = [
        element("PAIR", element("PLAYER", player_name=name), pair_number=1, direction=side)
        for name, side in [("Oak", "NS"), ("Zo&euml;", "EW")]
    ]
    lines = board(1, line(1, 1, 50), line(2, 2, 90))
    found = results(DOCTYPE + event(element("PARTICIPANTS", *pairs), lines, winner_type=2))
    assert found.players == ("1NS", "1EW", "2NS", "2EW")
    assert found.names == {"1NS": "Oak", "1EW": "Zoë"}


def test_sections_number_their_pairs_apart(results):
    sections = (element("SECTION", TRAVELLER, attributes=f'SECTION_ID="{s}"') for s in "AB")
    found = results(event(element("SESSION", *sections)))
    assert (found.deals, found.players[::4]) == (("2",), ("A1", "B1"))


def test_sessions_number_their_boards_apart(results):
    sessions = (element("SESSION", TRAVELLER, attributes=f'SESSION_ID="{s}"') for s in "12")
    with pytest.warns(bg.Notice, match="two sessions have this board"):
        found = results(event(*sessions, after=hands(2)))
    assert (found.deals, len(found.players)) == (("2", "2 (2)"), 4)


def test_swiss_pairs_are_named_by_the_match(results):
    only = board(1, element("TRAVELLER_LINE", score=50))
    matches = (element("MATCH", only, ns_pair_number=n, ew_pair_number=n + 1) for n in (1, 3))
    assert list(results(event(*matches)).games()) == [("1", "1", "2"), ("1", "3", "4")]


def test_a_team_match(results):
    play = {"contract": "4 H", "played_by": "E", "tricks": 10}
    lines = [
        element("TRAVELLER_LINE", direction="NS", score=-170),
        element("TRAVELLER_LINE", direction="EW", score=-420, **play),
    ]
    teams = element("PARTICIPANTS", element("TEAM", attributes='TEAM_ID="1" TEAM_NAME="Reds"'))
    found = results(event(teams, element("MATCH", board(1, *lines), team=1, opposing_team=2)))
    assert list(found.games()) == [("1", "Reds", "2"), ("1", "2", "Reds")]
    assert (found.scores, found.is_pairs_event) == ([-170, -420], False)


@pytest.mark.parametrize(
    ("odd", "cause"), [("A6040", "A6040 is an adjusted score"), (0, "the score is missing")]
)
def test_an_adjusted_score_is_set_aside(results, odd, cause):
    text = event(board(1, line(1, 2, 0, contract="PASS"), line(3, 4, odd), line(5, 6, 90)))
    with pytest.warns(bg.Notice, match=f"line 2: {cause}; the game is set aside"):
        assert results(text).scores == [0, 90]
    with pytest.raises(bg.InputError, match=cause):
        results(text, strict=True)
    with pytest.warns(bg.Notice, match=cause):
        assert len(results(text, strict=True, skip_unscored=True)) == 2


def test_a_score_with_the_wrong_sign_is_doubted(results):
    with pytest.warns(bg.Notice, match="gives this score to the other side"):
        results(event(board(1, line(1, 2, 420, contract="4S", played_by="E", tricks=10))))


def test_the_dtd_is_never_fetched(read, tmp_path):
    (tmp_path / "local.dtd").write_text("not a DTD <")
    with socket.create_server(("127.0.0.1", 0)) as server:
        for place in (f"http://127.0.0.1:{server.getsockname()[1]}/u.dtd", tmp_path / "local.dtd"):
            assert len(read(DOCTYPE.format(place) + event(TRAVELLER), "club.xml")) == 1
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n<USEBIO>\n<CLUB>Elm & Oak</CLUB>", "line 3: not valid XML"),
        ('<!DOCTYPE USEBIO [<!ENTITY a "aa">]><USEBIO>&a;</USEBIO>', "may not be declared"),
        ("<html></html>", "not USEBIO"),
        (event(), "only totals"),
        ("<USEBIO>" + "<A>" * 100_000, "nest over 50 deep"),
    ],
    ids=["broken", "entity", "other", "no boards", "deep"],
)
def test_files_that_are_refused(read, text, cause):
    with pytest.raises(bg.InputError, match=cause):
        read(text, "club.xml")


def test_a_board_played_less_often_is_scaled_by_neubergs_formula(results):
    full = board(1, *(line(n, n + 10, 10 * n) for n in range(1, 6)))
    found = duplicate.fit(results(event(full, board(2, line(6, 16, 50), line(7, 17, 90)))))
    # A top of 2 from two results is worth (2 + 1) * 5 / 2 - 1 = 6.5 out of 8.
    assert [found.percentages[pair] for pair in ("5", "7", "17")] == [100, 81.25, 18.75]


@pytest.mark.corpus
def test_real_percentages_are_the_files_own(corpus):
    path = corpus / "usebio/mp_pairs_mitchell_03.xml"
    pairs = ElementTree.parse(path).iter("PAIR")
    own = {pair.findtext("PAIR_NUMBER"): float(pair.findtext("PERCENTAGE")) for pair in pairs}
    found = duplicate.fit(duplicate.read_results(path, strict=True))
    assert dict(found.percentages) == pytest.approx(own, abs=0.005)


@pytest.mark.corpus
@pytest.mark.filterwarnings("ignore:.* is an adjusted score")
@pytest.mark.parametrize("name", ["cross_imp_howell", "mp_pairs_mitchell_adjusted"])
def test_real_files_give_every_score(corpus, name):
    path = corpus / f"usebio/{name}.xml"
    written = re.findall(r"<SCORE>(-?\d+)<", path.read_text("utf-8"))
    assert duplicate.read_results(path).scores == list(map(int, written))


@pytest.mark.parametrize("contract", ["NP", "-", "4S"])
def test_only_a_passed_board_scores_nothing(results, contract):
    lines = line(1, 2, 0, contract=contract), line(3, 4, 90, contract="1NT")
    with pytest.warns(bg.Notice, match="line 1: .* the game is set aside"):
        assert results(event(board(1, *lines))).scores == [90]


def test_sessions_that_give_a_number_to_other_people(results):
    def session(number, *names):
        pairs = (
            element("PAIR", element("PLAYER", player_name=name), pair_number=at)
            for at, name in enumerate(names, 1)
        )
        inner = element("PARTICIPANTS", *pairs), board(1, line(1, 2, 50))
        return element("SESSION", *inner, attributes=f'SESSION_ID="{number}"')

    with pytest.warns(bg.Notice, match="told apart by name"):
        found = results(event(session(1, "Oak", "Elm"), session(2, "Elm", "Oak")))
    assert [game[1:] for game in found.games()] == [("Oak", "Elm"), ("Elm", "Oak")]
