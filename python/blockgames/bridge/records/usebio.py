"""USEBIO, the XML in which clubs' scoring programs report results.

A BOARD holds a TRAVELLER_LINE for each table, and may lie in a SESSION, a SECTION or a MATCH. The
deals are apart, in a HANDSET.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from blockgames._support.notices import FileNotices
from blockgames.bridge.auction import numbered_board
from blockgames.bridge.cards import SEATS
from blockgames.bridge.records.tags import UNKNOWN, Tag, Tags, tags_at
from blockgames.bridge.records.values import is_passed_out, score_of
from blockgames.bridge.records.xml_tree import Node, read_xml
from blockgames.errors import InputError

_SUITS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")
_SIDES = ("NS", "EW")


class _Place(NamedTuple):
    """What the elements round a board say of it."""

    tags: Tags
    handset: int
    """Which HANDSET the `deals` come from, or 0 if there is none."""
    deals: dict[str, Tag]
    """The Deal tag of each board, by the board's number."""
    names: dict[tuple[str, str], str]
    """The names of pairs and teams, by number and by any fixed direction."""
    has_two_winners: bool
    match: Node | None


def usebio_records(text: str, notices: FileNotices) -> Iterator[Tags]:
    """The tags of each board of a pairs event, or of each table of a team match."""
    root = read_xml(text)
    if root.name != "USEBIO":
        raise InputError("this is XML, but its outermost element is not USEBIO")
    boards = list(_boards(root, _Place({}, 0, {}, {}, False, None)))
    if not boards:
        raise InputError(
            "there is no BOARD, so the file has only totals; export it with travellers"
        )
    travelled = {_number(board) for board, _ in boards if board.all("TRAVELLER_LINE")}
    sessions: dict[tuple[int, str], set[str]] = defaultdict(set)
    for board, place in boards:
        if board.all("TRAVELLER_LINE") and "session" in place.tags:
            sessions[place.handset, _number(board)].add(place.tags["session"].value)
    are_apart = _are_numbered_apart(boards)
    every_line = (line for board, _ in boards for line in board.all("TRAVELLER_LINE"))
    has_contracts = any(_play(line)["contract"] for line in every_line)
    for board, place in boards:
        tags = _board_tags(board, place)
        is_shared = len(sessions[place.handset, _number(board)]) > 1
        if is_shared and "deal" in tags and not board.all("HAND"):
            del tags["deal"]
            notices.doubt(board.line, "two sessions have this board, so its hands are left out")
        lines = board.all("TRAVELLER_LINE")
        if place.match and place.match.text_of("OPPOSING_TEAM"):
            yield from (
                tags | _team_table(line, place.match, place, has_contracts) for line in lines
            )
        elif lines:
            rows = [(line.line, _row(line, place, are_apart, has_contracts)) for line in lines]
            for line, row in rows:
                _doubt_the_sign(line, row, tags, notices)
            yield tags | {"scoretable": Tag(board.line, "", rows=tuple(rows))}
        elif _number(board) not in travelled:
            yield tags


def _boards(node: Node, place: _Place) -> Iterator[tuple[Node, _Place]]:
    """Each BOARD at or below an element."""
    if node.name == "BOARD":
        yield node, place
        return
    if node.name == "EVENT":
        event, date = (
            node.text_of("EVENT_DESCRIPTION") or node.text_of("TITLE"),
            node.text_of("DATE"),
        )
        place = place._replace(tags=place.tags | tags_at(node.line, event=event, date=date))
    elif node.name in ("SESSION", "SECTION"):
        name = node.value_of(f"{node.name}_ID") or f"at line {node.line}"
        place = place._replace(tags=place.tags | tags_at(node.line, **{node.name.lower(): name}))
    elif node.name == "MATCH":
        stage = tags_at(node.line, stage=node.text_of("ROUND_NUMBER"))
        place = place._replace(tags=place.tags | stage, match=node)
    if sets := node.all("HANDSET"):
        boards = (board for own in sets for board in own.all("BOARD"))
        place = place._replace(
            handset=id(node), deals={_number(board): _deal(board) for board in boards}
        )
    if lists := node.all("PARTICIPANTS"):
        place = place._replace(names=_names([one for own in lists for one in own.children]))
    if winners := node.text_of("WINNER_TYPE"):
        place = place._replace(has_two_winners=winners == "2")
    for child in node.children:
        yield from _boards(child, place) if child.children else ()


def _number(board: Node) -> str:
    return board.value_of("BOARD_NUMBER").lstrip("0")


def _deal(board: Node) -> Tag:
    hands = {
        hand.text_of("DIRECTION")[:1].upper(): ".".join(
            "".join(hand.text_of(suit).split()).strip("-") for suit in _SUITS
        )
        for hand in board.all("HAND")
    }
    written = [hands[seat] if hands.get(seat, "").strip(".") else "-" for seat in SEATS]
    return Tag(board.line, "N:" + " ".join(written) if set(written) != {"-"} else "")


def _board_tags(board: Node, place: _Place) -> Tags:
    number = _number(board)
    tags = {"board": Tag(board.line, number)} | place.tags
    if number.isascii() and number.isdecimal() and len(number) < 10:
        usual = numbered_board(int(number))
        tags |= tags_at(board.line, dealer=usual.dealer, vulnerable=usual.vulnerable)
    deal = _deal(board) if board.all("HAND") else place.deals.get(number)
    return tags | ({"deal": deal} if deal and deal.value else {})


def _names(entrants: list[Node]) -> dict[tuple[str, str], str]:
    names = {}
    for pair in (one for one in entrants if one.name == "PAIR"):
        players = filter(None, (player.text_of("PLAYER_NAME") for player in pair.all("PLAYER")))
        side = pair.text_of("DIRECTION").upper().replace("/", "").replace("-", "")
        names[pair.value_of("PAIR_NUMBER"), side if side in _SIDES else ""] = " & ".join(players)
    teams = {one.value_of("TEAM_ID"): one.value_of("TEAM_NAME") for one in entrants}
    uses = Counter(teams.values())
    return names | {(team, "team"): name for team, name in teams.items() if uses[name] == 1}


def _pair(line: Node, place: _Place, side: str) -> str:
    """The number of a side's pair. In a Swiss event the match gives it, once for all boards."""
    name = f"{side}_PAIR_NUMBER"
    return line.text_of(name) or (place.match.text_of(name) if place.match else "")


def _are_numbered_apart(boards: list[tuple[Node, _Place]]) -> bool:
    """Whether one number is two pairs: with a winner each way, nobody changes direction."""
    lines = [
        (line, place)
        for board, place in boards
        for line in board.all("TRAVELLER_LINE")
        if place.has_two_winners
    ]
    north_south, east_west = ({_pair(*line, side) for line in lines} for side in _SIDES)
    return bool(north_south & east_west - {""})


def _row(line: Node, place: _Place, are_apart: bool, has_contracts: bool) -> dict[str, str]:
    """A traveller's line, as a row of PBN's ScoreTable."""
    row = _play(line)
    row["score_ns"] = _score(line, has_contracts)
    for side in _SIDES:
        pair, column = _pair(line, place, side), side.lower()
        row[f"pairid_{column}"] = pair and pair + side * are_apart
        sides = (side, "") if are_apart else (side, "", *_SIDES)
        known = (place.names[pair, own] for own in sides if (pair, own) in place.names)
        row[f"names_{column}"] = next(known, "")
    return {name: cell for name, cell in row.items() if cell}


def _score(line: Node, has_contracts: bool) -> str:
    """A line's score. Only a passed-out board scores 0, but some programs write it if unplayed."""
    score, contract = line.text_of("SCORE"), _play(line)["contract"]
    is_unplayed = score == "0" and (contract or has_contracts) and not is_passed_out(contract)
    return "" if is_unplayed else score


def _play(line: Node) -> dict[str, str]:
    texts = map(line.text_of, ("CONTRACT", "PLAYED_BY", "TRICKS"))
    named = zip(("contract", "declarer", "result"), texts, strict=True)
    return {name: "" if text in UNKNOWN else text for name, text in named}


def _doubt_the_sign(line: int, row: dict[str, str], tags: Tags, notices: FileNotices) -> None:
    contract, declarer, tricks = (row.get(name, "") for name in ("contract", "declarer", "result"))
    with suppress(InputError, KeyError):
        earned = score_of(contract, declarer, tricks, tags["vulnerable"].value)
        if earned and row["score_ns"] == str(-earned):
            notices.doubt(line, "the contract gives this score to the other side; SCORE counts")


def _team_table(line: Node, match: Node, place: _Place, has_contracts: bool) -> Tags:
    """The tags of one table of a match. The first team is at home, and North-South if Open."""
    teams = match.text_of("TEAM"), match.text_of("OPPOSING_TEAM")
    home, away = (place.names.get((team, "team")) or team for team in teams)
    room = {"N": "Open", "E": "Closed"}.get(line.text_of("DIRECTION")[:1].upper(), "")
    play, score = _play(line), _score(line, has_contracts)
    # With a contract, the record finds the side that a bare score belongs to.
    if score.lstrip("-+").isdecimal() and not all(play.values()):
        score = f"NS {score}"
    return tags_at(line.line, hometeam=home, visitteam=away, room=room, score=score, **play)
