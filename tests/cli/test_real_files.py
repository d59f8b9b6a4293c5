"""Small files of the kinds that people really have, from start to end."""

import shutil
from pathlib import Path

import pytest

import blockgames as bg
from blockgames.bridge import read_pbn

FILES = Path(__file__).parents[1] / "data" / "files"


@pytest.fixture(autouse=True)
def _files(run, tmp_path):
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)


def numbered(*skills):
    return {str(pair): skill for pair, skill in enumerate(skills, 1)}


@pytest.mark.parametrize(
    ("arguments", "games", "skills", "notice"),
    [
        ("latin1_event.pbn", 12, numbered(12.5, -55, -142.5, 185), None),
        ("title_record.pbn", 12, numbered(7.5, 137.5, -197.5, 52.5), None),
        ("name_with_space.pbn", 12, numbered(-65, 192.5, -62.5, -65), None),
        ("club_usebio.xml", 12, numbered(-81.25, -46.25, -131.25, 258.75), None),
        ("second_room_bare.pbn", 8, {"Reds one & Reds two": -96.875}, "takes those above it"),
        ("teams_named_players.pbn --teams", 8, {"Reds": -84.375, "Blues": 84.375}, None),
        ("teams_named_players.pbn", 8, {"Reds": -84.375}, "so the teams are ranked"),
        ("hash2.pbn", 2, {"Reds": 62.5}, None),
        ("section.pbn", 4, dict.fromkeys(s + n for s in "AB" for n in "1234"), None),
        ("pairs.pbn", 2, dict.fromkeys("1234"), None),
        (
            "hash_player_games_dropped.csv",
            10,
            {"# 3 Cy": -125},
            "line 3 (and 2 more) begins with #",
        ),
        ("results_tab_thousands_points.tsv --decimal ,", 10, {"Ann Lee": 372.5}, None),
        ("ew_score_column_ignored.csv", 6, {"A": 135}, "'ew score' was read as East-West's"),
        ("results_cp1252.csv", 10, {"Zoë Müller": 372.5}, None),
        ("results_utf16.txt", 10, {"Zoë Müller": 372.5}, None),
    ],
)
def test_results(run, arguments, games, skills, notice):
    found = run(f"duplicate fit {arguments} --json", notice=notice)
    assert found["games"] == games
    assert {name: found["skills"][name] for name in skills} == pytest.approx(skills)
    assert f"{games} games" in run(f"duplicate fit {arguments}", notice=notice)


@pytest.mark.parametrize(
    ("arguments", "value", "notice"),
    [
        ("mirror_blank.csv", "1/2", "the even result, 1/2"),
        ("cells_with_counts.csv", "1/2", None),
        ("hash_rows_dropped.csv", "5/6", "read as a row"),
        ("hash_header_dropped.csv --labels both", "1/5", "read as a row"),
        ("matrix_utf16.txt", "12161/17864", None),
    ],
)
def test_matrices(run, arguments, value, notice):
    assert run(f"solve {arguments} --json", notice=notice)["value"] == value


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve one_row_a_cell.csv", "one row for each cell"),
        ("solve prisoners_dilemma_pairs.csv", "may be pairs"),
        ("duplicate fit results_tab_thousands_points.tsv --skip-unscored", "--decimal"),
        ("duplicate fit results_cp1252.csv --teams", "a CSV has no teams"),
        ("duplicate fit club_usebio.xml --teams", "names no two teams"),
        ("duplicate fit pairs.pbn -o ranking.png", "nothing to plot"),
        ("bid compare tiny tiny --pbn one_bad_call.pbn --strict", "line 15: 'XS' is not a call"),
        ("bid review tiny one_bad_call.pbn --strict", "line 15: 'XS' is not a call"),
        ("duplicate fit one_bad_call.pbn --strict", "line 15: 'XS' is not a call"),
    ],
)
def test_refusals(run, command, cause):
    assert cause in run(command, status=2)


def test_a_table_that_stops_at_six_does_not_decide_a_match(run):
    command = "bid compare bold.bids silent --pbn tricks_floor_6.pbn --par-boards 0 -j 1 --json"
    found = run(command, notice="line 1 (and 3 more): the double-dummy table stops at 6")
    assert [board["imps"] for board in found["boards"]] == [-10, -9, 10, -2]


def test_a_bad_call_costs_a_comparison_nothing(run):
    command = "bid compare tiny tiny --pbn one_bad_call.pbn --par-boards 0 -j 1 --json"
    assert len(run(command, notice="line 15: 'XS' is not a call")["boards"]) == 4


@pytest.mark.parametrize("name", ["hash2_names.pbn", "hash_gap.pbn"])
def test_an_inherited_player_is_reviewed(run, name):
    assert run(f"bid review tiny {name} --player Alpha --json")["auctions"] == 2


@pytest.mark.parametrize(
    ("name", "calls", "contract", "score"),
    [
        ("alert_star.pbn", 8, "2H by N", None),
        ("dash_padding.pbn", 5, "None", None),
        ("redoubled_r.pbn", 6, "3NXX by N", 800),
        ("online_board.lin", 6, "3N by N", None),
        ("repeated_tag.pbn", 0, "4S by N", 620),
        ("partial_result.pbn", 0, "4S by N", None),
        ("caret_result.pbn", 0, "4S by N", 420),
        ("tag_over_lines.pbn", 0, "None", None),
    ],
)
def test_records(name, calls, contract, score):
    [record] = read_pbn(name, strict=True)
    assert record.deal
    assert (len(record.auction), str(record.contract), record.score) == (calls, contract, score)


@pytest.mark.parametrize(
    ("name", "notice", "deals"),
    [
        ("insufficient.pbn", "insufficient bid", 1),
        ("skipped.pbn", "call out of turn", 1),
        ("end_position.pbn", "an end position", 0),
    ],
)
def test_legal_pbn_that_is_not_all_used(name, notice, deals):
    with pytest.warns(bg.Notice, match=notice):
        assert [bool(record.deal) for record in read_pbn(name)] == [True] * deals


@pytest.mark.parametrize(
    ("name", "rules"), [("linked_calls.bml", 3), ("auction_in_heading.bml", 4)]
)
def test_notes(run, name, rules):
    assert run(f"bid import {name} --json")["finished"] == rules


def test_a_clubs_ranking_has_names_and_percentages(run):
    assert "Van Elm-Fir   +192.5   -359.2 to +744.2       66.67%" in run(
        "duplicate fit name_with_space.pbn -o ranking.csv"
    )
    header, best, *_ = Path("ranking.csv").read_text("utf-8").splitlines()
    assert header.endswith(",high,percentage,names")
    assert best.endswith(",66.66666666666667,Van Elm-Fir")
